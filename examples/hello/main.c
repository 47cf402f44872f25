/* One system moves one ship for a second. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Movement, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    WeftEntity ship = game_entity_create(world);
    game_position_add(world, ship);
    game_velocity_set(world, ship, (GameVelocity){.x = 3, .y = 4});

    for (int frame = 0; frame < 60; frame++)
        game_update(world, 1.0f / 60);

    GAME_EACH (world, Position, it) {
        printf("at %.1f, %.1f\n", it.position->x, it.position->y);
    }
    game_world_destroy(world);
}
