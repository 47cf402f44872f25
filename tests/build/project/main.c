#include "game.weft.h"

#include <stdio.h>

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    WeftEntity walker = game_entity_create(world);
    const GamePosition *position = game_position_add(world, walker);
    const GameHealth *health = game_health_add(world, walker);
    game_velocity_add(world, walker);
    game_update(world, 2);
    printf("x %g, health %d\n", position->x, (int)health->points);
    game_world_destroy(world);
    return 0;
}
