/* Finding entities by name, and by the tile that they stand on. */
#include "game.weft.h"

#include <stdio.h>

static void step_east(GameWorld *world, WeftEntity walker)
{
    GameTile next = *game_tile_get(world, walker);
    next.x++;
    GAME_EACH_AT (world, OnTile, it, next.x, next.y) {
        printf("blocked by the %s\n", game_name_get(world, it.entity)->text);
    }
    if (game_on_tile_count(world, next.x, next.y) == 0)
        game_tile_set(world, walker, next);
    printf("at %d\n", game_tile_get(world, walker)->x);
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    WeftEntity hero = game_thing_spawn(world, &(GameThing){{"hero"}, {0, 0}});
    game_thing_spawn(world, &(GameThing){{"gate"}, {1, 0}});

    step_east(world, hero);
    game_solid_remove(world, game_by_name_find(world, "gate"));
    step_east(world, hero);
    game_world_destroy(world);
}
