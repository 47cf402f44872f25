#include "game.weft.h"

#include <stdio.h>

/* Runs in every update, for each entity that has both components. */
GAME_SYSTEM(Movement, it)
{
    it.position->x += it.velocity->x * it.dt;
    it.position->y += it.velocity->y * it.dt;
}

/* Runs once. What must outlast a hot reload goes in the world, as a reload restarts static variables. */
static bool start(GameWorld *world, int argc, char **argv)
{
    (void)argc;
    (void)argv;
    WeftEntity ship = game_entity_create(world);
    game_position_add(world, ship);
    game_velocity_set(world, ship, (GameVelocity){.x = 3, .y = 4});
    game_session_get(world)->ship = ship;
    return true;
}

/* Runs until it returns false. A real game also reads input, draws, and waits for the screen here. */
static bool frame(GameWorld *world)
{
    game_update(world, 1.0f / 60);
    return ++game_session_get(world)->frames < 60;
}

static void stop(GameWorld *world)
{
    const GamePosition *position = game_position_get(world, game_session_get(world)->ship);
    printf("After one second the ship is at %.1f, %.1f\n", position->x, position->y);
}

static const GameWorld_Program program = {.start = start, .frame = frame, .stop = stop};
GAME_MAIN(program)
