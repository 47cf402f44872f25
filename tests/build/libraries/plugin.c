/* Has its own copy of the runtime, and ends all that it begins. */
#include "game.weft.h"

static void rest(GameWorld *world, float dt, void *user)
{
    (void)world, (void)dt, (void)user;
}

void visit(GameWorld *world)
{
    game_timing_enable(world, true);
    game_system_destroy(world, game_system_create(world, &(GameSystemDesc){.update = rest}));
    GameCommands *commands = game_commands_create(world);
    game_ball_defer_spawn(commands, NULL);
    game_commands_submit(commands);
    game_commands_destroy(commands);
}
