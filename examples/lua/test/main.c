/* Runs test.lua in a bare world of schema/reference.yaml. */
#include "binding/script.h"
#include "reference.weft.h"

#include <stdio.h>
#include <string.h>

static void report(const char *message)
{
    const char *text = strstr(message, "on purpose");
    printf("error: %s\n", text ? text : message);
}

int main(int argc, char **argv)
{
    GameWorld *world = game_world_create_bare(NULL);
    Script *script = world && argc == 2 ? script_open(game_world_manager(world), report) : NULL;
    if (!script)
        return 1;
    bool ok = script_run(script, argv[1], NULL);
    for (int frame = 0; frame < 2; frame++)
        ok &= game_update(world, 1) && game_phase_run(world, GAME_PHASE_DRAW, 1);
    script_close(script);

    /* Nothing of the script is left to call. */
    game_drone_spawn(world, NULL);
    ok &= game_phase_run(world, GAME_PHASE_DRAW, 1) && weft_world_validate(game_world_manager(world));
    game_world_destroy(world);
    return !ok;
}
