#include "game.weft.h"

#include <stdio.h>

int rules_version(void);

int main(void)
{
    GameWorld *world = game_world_create(NULL);
    const GamePosition *position = game_position_get(world, game_ball_spawn(world, NULL));
    game_update(world, 100);
    printf("x %g, version %d\n", (double)position->x, rules_version());
    game_world_destroy(world);
}
