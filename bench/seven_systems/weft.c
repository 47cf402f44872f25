#include "simulation.h"
#include "suite.h"

static void open_world(BenchTrial *trial)
{
    trial->state = simulation_create((uint32_t)trial->size);
    bench_require(trial->state != NULL, "a world");
}

static void frame(BenchTrial *trial)
{
    actors_update(trial->state, FRAME_SECONDS);
}

static uint64_t checksum(BenchTrial *trial)
{
    return simulation_checksum(trial->state);
}

static void close_world(BenchTrial *trial)
{
    actors_world_destroy(trial->state);
}

const BenchContender frame_weft = {open_world, NULL, frame, checksum, close_world};
