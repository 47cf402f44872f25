/* Hits become damage, now or later, and a defeat reaches two systems that know nothing of each other. */
#include "game.weft.h"

#include <stdio.h>
#include <string.h>

GAME_SYSTEM(Damage, it)
{
    GameHealth *health = game_health_get(it.world, it.hit->target);
    if (!health)
        return; /* an earlier hit finished it */
    if (game_shielded_has(it.world, it.hit->target)) {
        printf("  %s is shielded\n", health->name);
        return;
    }
    health->points -= it.hit->damage;
    printf("  %s takes %d\n", health->name, (int)it.hit->damage);
    game_sound_emit(it.world, (GameSound){"thud.wav"});
    if (health->points <= 0) {
        GameDefeated defeated;
        memcpy(defeated.name, health->name, sizeof defeated.name);
        game_defeated_emit(it.world, defeated);
        game_entity_destroy(it.world, it.hit->target);
    }
}

GAME_SYSTEM(Reward, it)
{
    it.score->points += 100;
}

GAME_SYSTEM(Announce, it)
{
    printf("  %s is defeated\n", it.defeated->name);
    game_sound_emit(it.world, (GameSound){"fanfare.wav"});
}

/* No system reads Sound, so each waits until the program clears it. */
static void play_sounds(GameWorld *world)
{
    GAME_EACH_EVENT (world, Sound, it) {
        printf("  playing %s\n", it.sound->file);
    }
    game_sound_clear(world);
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;
    WeftEntity goblin = game_entity_create(world);
    WeftEntity troll = game_entity_create(world);
    game_health_set(world, goblin, (GameHealth){"goblin", 5});
    game_health_set(world, troll, (GameHealth){"troll", 20});

    /* Nothing here counts down: the shield wears off, and the bomb that is not defused goes off. */
    game_shielded_add_for(world, troll, 1.5F);
    WeftTimer fuse = game_hit_emit_after(world, (GameHit){.target = goblin, .damage = 9}, 1);
    game_hit_emit_after(world, (GameHit){.target = troll, .damage = 9}, 3);
    game_hit_cancel(world, fuse);

    for (int round = 1; round <= 3; round++) {
        printf("Round %d\n", round);
        game_hit_emit(world, (GameHit){.target = goblin, .damage = 3});
        game_hit_emit(world, (GameHit){.target = troll, .damage = 8});
        game_update(world, 1);
        play_sounds(world);
    }
    printf("Score: %d\n", (int)game_score_get(world)->points);

    game_world_destroy(world);
    return 0;
}
