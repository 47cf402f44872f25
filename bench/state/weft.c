#include "motion/motion_weft.h"
#include "suite.h"

#include <stdlib.h>

typedef struct State {
    GameWorld *world;
    WeftSnapshot *snapshot;
    WeftBuffer save;
} State;

static void copy_out(BenchTrial *trial)
{
    State *state = trial->state;
    WeftStatus status = trial->setting == SNAPSHOT ? game_snapshot_take(state->world, state->snapshot)
                                                   : game_world_save_memory(state->world, &state->save);
    bench_require(status == WEFT_OK, "the world to be copied out");
}

static void copy_in(BenchTrial *trial)
{
    State *state = trial->state;
    WeftStatus status = trial->setting == SNAPSHOT
                            ? game_snapshot_restore(state->world, state->snapshot)
                            : game_world_load_memory(state->world, state->save.data, state->save.size);
    bench_require(status == WEFT_OK, "the world to be copied in");
}

static void open_state(BenchTrial *trial)
{
    GameWorld *world = game_world_create(NULL);
    bench_require(world != NULL, "a world");
    for (size_t i = 0; i < trial->size; i++)
        give_health(world, spawn_mover(world, i), i);
    State *state = trial->state = bench_array(1, sizeof(State));
    *state = (State){.world = world, .snapshot = game_snapshot_create(world)};
    bench_require(state->snapshot != NULL, "a snapshot");
    copy_out(trial);
}

static void move_on(BenchTrial *trial)
{
    game_update(((State *)trial->state)->world, BENCH_DT);
}

static uint64_t checksum(BenchTrial *trial)
{
    return motion_world_checksum(((State *)trial->state)->world);
}

static uint64_t checksum_copy(BenchTrial *trial)
{
    move_on(trial);
    copy_in(trial);
    return checksum(trial);
}

static void close_state(BenchTrial *trial)
{
    State *state = trial->state;
    game_buffer_release(state->world, &state->save);
    game_snapshot_destroy(state->snapshot);
    game_world_destroy(state->world);
    free(state);
}

const StateLibrary state_weft = {
    .copy_out = {open_state, move_on, copy_out, checksum_copy, close_state},
    .copy_in = {open_state, move_on, copy_in, checksum, close_state},
};
