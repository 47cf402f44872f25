#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Collide, it)
{
    GAME_EACH (it.world, Alien, alien) {
        /* The two can swap rows in one turn, so having passed counts too. */
        if (it.position->x == alien.position->x && it.position->y <= alien.position->y) {
            game_hit_emit(it.world, (GameHit){.row = alien.position->y});
            game_entity_destroy(it.world, alien.entity);
            game_entity_destroy(it.world, it.entity);
            return;
        }
    }
}

GAME_SYSTEM(Reward, it)
{
    it.score->points += 50 - 10 * it.hit->row;
    printf("Hit! Score: %d\n", (int)it.score->points);
}

GAME_SYSTEM(Win, it)
{
    if (!it.round->over && it.wave->waiting == 0 && game_alien_count(it.world) == 0) {
        puts("The sky is clear.");
        it.round->over = true;
    }
}
