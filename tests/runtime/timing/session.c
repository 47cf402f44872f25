/* Prints a table and writes traces into the working directory, for check_output.py. */
#include "systems.h"

#include <locale.h>

int main(void)
{
    /* A locale with a decimal comma, where one is installed; Windows always has one. */
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        (void)setlocale(LC_NUMERIC, "German");

    GameWorld *world = game_world_create(&(WeftWorldDesc){.threads = 2});
    int failures = game_timing_write_trace(world, "never.json") != WEFT_OK;

    populate(world, MASSES, SPINS);
    make_system(world, "\"quoted\" \\ %s%n\n\t\x01 caf\xC3\xA9");
    make_system(world, NULL);
    game_timing_enable(world, true);
    witness_begin(true);
    for (int frame = 0; frame < 3; frame++)
        game_update(world, 0.25f);
    failures += !witness_end();
    game_timing_enable(world, false);
    game_timing_print(world);
    failures += game_timing_write_trace(world, "frames.json") != WEFT_OK;

    game_timing_reset(world);
    failures += game_timing_write_trace(world, "reset.json") != WEFT_OK;

    game_timing_enable(world, true);
    GAME_RUN_SYSTEM(world, Idle, 0);
    failures += game_timing_write_trace(world, "resumed.json") != WEFT_OK;

    game_timing_keep(world, 4);
    for (int run = 0; run < 10; run++) {
        populate(world, 1, 0);
        GAME_RUN_SYSTEM(world, Weigh, 0);
    }
    failures += game_timing_write_trace(world, "latest.json") != WEFT_OK;

    game_world_destroy(world);
    return failures;
}
