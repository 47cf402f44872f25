/* The same as weft.c, with Position tracked. */
#include "suite.h"
#include "tracked.weft.h"

#include <stdlib.h>

typedef struct State {
    TrackedWorld *world;
    TrackedPosition_Watch *watch;
} State;

TRACKED_SYSTEM(Notice, it)
{
    it.sum->value += (uint64_t)(int32_t)it.position->x;
}

TRACKED_SYSTEM(Move, it)
{
    it.position->x += 1;
}

TRACKED_SYSTEM(MovePure, it)
{
    it.position->x += 1;
}

static void move_some(BenchTrial *trial, TrackedWorld *world)
{
    for (size_t i = 0; i < movers_by_handle(trial); i++) {
        WeftEntity entity = trial->handles[bench_random(trial, trial->size)];
        TrackedPosition position = *tracked_position_get(world, entity);
        position.x += 1;
        tracked_position_set(world, entity, position);
    }
    if (trial->setting == 100)
        TRACKED_RUN_SYSTEM(world, Move, BENCH_DT);
}

static void run_system(BenchTrial *trial)
{
    const State *state = trial->state;
    move_some(trial, state->world);
    tracked_update(state->world, BENCH_DT);
    trial->tally = tracked_sum_get(state->world)->value;
}

static void read_watch(BenchTrial *trial)
{
    const State *state = trial->state;
    move_some(trial, state->world);
    TRACKED_EACH_CHANGE (state->watch, Position, it)
        trial->tally += (uint64_t)(int32_t)it.position->x;
}

/* The watch's beginning is a look, so each frame's stamps are new ones. */
static void write_all(BenchTrial *trial)
{
    const State *state = trial->state;
    weft_watch_begin((WeftWatch *)state->watch);
    if (trial->setting == PURE)
        TRACKED_RUN_SYSTEM(state->world, MovePure, BENCH_DT);
    else
        TRACKED_RUN_SYSTEM(state->world, Move, BENCH_DT);
}

static uint64_t sum_positions(BenchTrial *trial)
{
    uint64_t sum = 0;
    TRACKED_EACH (((const State *)trial->state)->world, Position, it)
        sum += (uint64_t)(int32_t)it.position->x;
    return sum;
}

static void open_world(BenchTrial *trial)
{
    State *state = trial->state = bench_array(1, sizeof *state);
    state->world = tracked_world_create(NULL);
    bench_require(state->world != NULL, "a world");
    for (size_t i = 0; i < trial->size; i++) {
        trial->handles[i] = tracked_entity_create(state->world);
        tracked_position_add(state->world, trial->handles[i]);
    }
    state->watch = tracked_position_watch(state->world);
    tracked_update(state->world, BENCH_DT);
    TRACKED_EACH_CHANGE (state->watch, Position, it)
        bench_require(!it.old, "every value to be new");
}

static void close_world(BenchTrial *trial)
{
    tracked_world_destroy(((State *)trial->state)->world);
    free(trial->state);
}

const BenchContender tracked_system = {open_world, NULL, run_system, tally_alone, close_world};
const BenchContender tracked_watch = {open_world, NULL, read_watch, tally_alone, close_world};
const BenchContender write_tracked = {open_world, NULL, write_all, sum_positions, close_world};
