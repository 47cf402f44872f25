/* A system and a watch that each hear only of what has changed. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Flinch, it)
{
    if (it.old.health && it.health->points < it.old.health->points) {
        it.sprite->flash = 0.2F;
        printf("flinches, and has lost %d\n", it.old.health->points - it.health->points);
    }
}

static void draw_health_bars(GameHealth_Watch *watch)
{
    GAME_EACH_CHANGE (watch, Health, it) {
        if (!it.old)
            printf("new bar: %d\n", it.health->points);
        else if (it.health)
            printf("bar: %d to %d\n", it.old->points, it.health->points);
        else
            printf("bar removed\n");
    }
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    GameHealth_Watch *watch = game_health_watch(world);
    WeftEntity knight = game_unit_spawn(world, NULL);
    WeftEntity archer = game_unit_spawn(world, NULL);
    game_update(world, 0);
    draw_health_bars(watch);

    WeftSnapshot *undo = game_snapshot_create(world);
    game_snapshot_take(world, undo);
    puts("-- a fight");
    game_health_get(world, knight)->points -= 3;
    game_entity_destroy(world, archer);
    game_update(world, 0);
    draw_health_bars(watch);

    puts("-- nothing happens");
    game_update(world, 0);
    draw_health_bars(watch);

    puts("-- undo");
    game_snapshot_restore(world, undo);
    game_update(world, 0);
    draw_health_bars(watch);

    game_snapshot_destroy(undo);
    game_world_destroy(world);
}
