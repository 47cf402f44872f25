/* A crowd with holes in it: pure systems, timing, changes to whole families, and compaction. */
#include "game.weft.h"

#include <stdio.h>

GAME_SYSTEM(Move, it)
{
    it.position->x += it.velocity->x * it.dt;
}

GAME_SYSTEM(Share, it)
{
    /* A hole may have the default, which is no carriers. */
    it.load->each = it.load->carriers > 0 ? it.load->crates / it.load->carriers : 0;
}

static void follow(GameWorld *world, WeftEntity from, WeftEntity to, void *selected)
{
    (void)world;
    if (*(WeftEntity *)selected == from)
        *(WeftEntity *)selected = to;
}

/* Prints a table, and writes a trace to open at ui.perfetto.dev. */
static void time_a_second(GameWorld *world)
{
    game_timing_enable(world, true);
    for (int frame = 0; frame < 60; frame++)
        game_update(world, 1.0f / 60);
    game_timing_enable(world, false);

    game_timing_print(world);
    if (game_timing_write_trace(world, "trace.json") == WEFT_OK)
        puts("Wrote trace.json");
}

int main(void)
{
    static WeftEntity ants[10000];
    GameWorld *world = game_world_create(&(WeftWorldDesc){.threads = 2});
    GameAnt ant = game_ant_default();
    ant.load = (GameLoad){.crates = 12, .carriers = 4};
    game_ant_spawn_many(world, &ant, 10000, ants);

    size_t frozen = game_frozen_add_all(world, GAME_FAMILY_ANT);
    for (int i = 99; i < 10000; i += 100)
        game_frozen_remove(world, ants[i]);
    time_a_second(world);
    size_t lost = game_entity_destroy_all(world, GAME_FAMILY_FROZEN);
    printf("%zu froze, and %zu were lost\n", frozen, lost);

    WeftEntity selected = ants[9999];
    if (game_world_compact(world, follow, &selected) != WEFT_OK)
        return 1;
    printf("the selected ant is at %.1f, with a share of %d\n", game_position_get(world, selected)->x,
           (int)game_load_get(world, selected)->each);
    game_world_destroy(world);
}
