/* Writes a save of that many Movers with Health, for `weft dump` to read: write_save COUNT PATH. */
#include "motion/motion_weft.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    GameWorld *world = argc == 3 ? game_world_create_bare(NULL) : NULL;
    if (!world)
        return 1;
    for (size_t i = 0, count = strtoul(argv[1], NULL, 10); i < count; i++)
        give_health(world, spawn_mover(world, i), i);
    WeftStatus status = game_world_save(world, argv[2]);
    game_world_destroy(world);
    return status != WEFT_OK;
}
