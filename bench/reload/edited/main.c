/* Runs a frame each millisecond, and prints the number in move.c whenever that changes. */
#include "game.weft.h"

#include <stdio.h>
#include <threads.h>

static bool start(GameWorld *world, int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return game_mover_spawn(world, &(GameMover){.position = {.y = -1}}) != WEFT_NO_ENTITY;
}

static bool frame(GameWorld *world)
{
    const GamePosition *position = game_position_get(world, game_mover_first(world));
    int before = (int)position->y;
    game_update(world, 1);
    if ((int)position->y != before) {
        printf("%d\n", (int)position->y);
        (void)fflush(stdout);
    }
    return thrd_sleep(&(struct timespec){.tv_nsec = 1000000}, NULL) == 0;
}

static const GameWorld_Program program = {.start = start, .frame = frame};
GAME_MAIN(program)
