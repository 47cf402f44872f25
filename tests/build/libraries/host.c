/* Lets a plug-in visit twice, and unloads it each time: without a buffer of its own, and then with one. */
#include "game.weft.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    GameWorld *world = game_world_create(NULL);
    game_timing_enable(world, true);
    for (int round = 0; round < 2; round++) {
        void *plugin = dlopen(argv[argc - 1], RTLD_NOW);
        void *symbol = dlsym(plugin, "visit");
        void (*visit)(GameWorld *);
        memcpy(&visit, &symbol, sizeof visit);
        visit(world);
        GameCommands *own = round ? game_commands_create(world) : NULL;
        game_update(world, 0);
        dlclose(plugin);
        if (own)
            game_ball_defer_spawn(own, NULL);
        game_commands_submit(own);
        game_update(world, 0);
    }
    printf("%zu balls\n", game_ball_count(world));
    game_world_destroy(world);
}
