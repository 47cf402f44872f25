#include "game.weft.h"

#include <stdio.h>

/* Runs in every update, for each entity that has both components. */
GAME_SYSTEM(Movement, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    if (!world)
        return 1;

    WeftEntity ship = game_entity_create(world);
    game_position_add(world, ship);
    game_velocity_set(world, ship, (GameVelocity){.x = 3, .y = 4});

    for (int frame = 0; frame < 60; frame++)
        game_update(world, 1.0f / 60);

    const GamePosition *position = game_position_get(world, ship);
    printf("After one second the ship is at %.1f, %.1f\n", position->x, position->y);

    game_world_destroy(world);
    return 0;
}
