#include "game.weft.h"
#include "suite.h"

#include "game_code.h"

static void open_with(BenchTrial *trial, const WeftWorldDesc *desc)
{
    GameWorld *world = trial->state = game_world_create(desc);
    bench_require(world != NULL, "a world");
    for (size_t i = 0; i < trial->size; i++)
        trial->handles[i] = game_entity_spawn(world, kinds[kind_of(i)], NULL);
    bench_require(game_entity_count(world) == trial->size, "every spawn to succeed");
}

static void open_world(BenchTrial *trial)
{
    open_with(trial, NULL);
}

static void open_counted(BenchTrial *trial)
{
    open_with(trial, &(WeftWorldDesc){.allocator = {bench_allocate, bench_release, trial}});
}

static void open_timed(BenchTrial *trial)
{
    open_world(trial);
    bench_require(game_timing_enable(trial->state, true), "timing to start");
}

static void open_once_timed(BenchTrial *trial)
{
    open_timed(trial);
    game_timing_enable(trial->state, false);
}

static void frame(BenchTrial *trial)
{
    game_update(trial->state, BENCH_DT);
}

static uint64_t checksum(BenchTrial *trial)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++) {
        const void *parts[RULE_COUNT];
        get_written(trial->state, trial->handles[i], parts);
        for (size_t part = 0; part < RULE_COUNT; part++)
            sum += parts[part] ? bench_digest(parts[part], sizeof(Part)) : 0;
    }
    return sum;
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

const BenchContender frame_weft = {open_world, NULL, frame, checksum, close_world};
const BenchContender frame_weft_timed = {open_timed, NULL, frame, checksum, close_world};
const BenchContender frame_weft_once_timed = {open_once_timed, NULL, frame, checksum, close_world};
const BenchContender frame_weft_counted = {open_counted, NULL, frame, checksum, close_world};
