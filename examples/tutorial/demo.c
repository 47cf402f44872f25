#include "board.h"

#include <unistd.h>
#include <weft/inspector.h>

/* Follows the first alien. */
GAME_SYSTEM(Steer, it)
{
    const GamePosition *alien = game_position_get(it.world, game_alien_first(it.world));
    if (alien && alien->x != it.position->x)
        it.position->x += alien->x > it.position->x ? 1 : -1;
}

static bool place_level(GameWorld *world)
{
    WeftScene *level = weft_scene_open(game_world_manager(world), "level.scene");
    if (!level)
        return false;
    game_world_restart(world);
    bool placed = weft_scene_place(level);
    weft_scene_close(level);
    return placed;
}

static bool start(GameWorld *world, int argc, char **argv)
{
    (void)argc;
    (void)argv;
    return weft_inspector_start(game_world_manager(world), NULL) && place_level(world);
}

static bool frame(GameWorld *world)
{
    draw(world);
    (void)fflush(stdout);
    usleep(700000);
    if (game_round_get(world)->over)
        place_level(world); /* if that fails, the next frame tries again */
    else
        game_update(world, 1);
    return true;
}

static const GameWorld_Program program = {.start = start, .frame = frame};
GAME_MAIN(program)
