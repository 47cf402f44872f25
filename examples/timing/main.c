/* Finds out where a frame goes: a table on the terminal, and a trace to open at ui.perfetto.dev. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
}

GAME_SYSTEM(Cool, it)
{
    it.heat->degrees += (20 - it.heat->degrees) * it.dt;
}

GAME_SYSTEM(Count, it)
{
    it.census->escaped += it.position->x > 50;
}

/* The same figures as the table's, for an overlay or a log. */
static const char *slowest_system(const GameWorld *world)
{
    WeftSystemTiming slowest = game_timing_of(world, 1);
    for (WeftSystemId id = 2; game_timing_of(world, id).name; id++) {
        if (game_timing_of(world, id).nanoseconds > slowest.nanoseconds)
            slowest = game_timing_of(world, id);
    }
    return slowest.name;
}

int main(void)
{
    GameWorld *world = game_world_create(&(WeftWorldDesc){.threads = 2});
    if (!world)
        return 1;
    GameSpark spark = game_spark_default();
    for (int i = 0; i < 20000; i++) {
        spark.velocity.x = (float)(i % 100);
        game_spark_spawn(world, &spark);
    }

    game_timing_enable(world, true);
    for (int frame = 0; frame < 60; frame++)
        game_update(world, 1.0f / 60);
    game_timing_enable(world, false);

    game_timing_print(world);
    WeftStatus status = game_timing_write_trace(world, "trace.json");

    printf("Slowest: %s\n", slowest_system(world));
    if (status == WEFT_OK)
        puts("Wrote trace.json");
    game_world_destroy(world);
    return status != WEFT_OK;
}
