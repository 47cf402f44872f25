/* The limit: one memcpy of the component values, and nothing about the entities. */
#include "motion/motion_arrays.h"
#include "suite.h"

#include <stdlib.h>
#include <string.h>

#define ENTITY_BYTES (sizeof(Position) + sizeof(Velocity) + sizeof(Health))

typedef struct State {
    MotionArrays arrays; /* first, so that a State is a MotionArrays too */
    Health *healths;
    void *live; /* holds all three arrays */
    void *copy;
} State;

static void copy_out(BenchTrial *trial)
{
    State *state = trial->state;
    memcpy(state->copy, state->live, trial->size * ENTITY_BYTES);
}

static void copy_in(BenchTrial *trial)
{
    State *state = trial->state;
    memcpy(state->live, state->copy, trial->size * ENTITY_BYTES);
}

static void open_state(BenchTrial *trial)
{
    State *state = trial->state = bench_array(1, sizeof(State));
    state->live = bench_array(trial->size, ENTITY_BYTES);
    state->copy = bench_array(trial->size, ENTITY_BYTES);
    state->arrays.positions = state->live;
    state->arrays.velocities = (Velocity *)(state->arrays.positions + trial->size);
    state->healths = (Health *)(state->arrays.velocities + trial->size);
    motion_arrays_fill(trial);
    for (size_t i = 0; i < trial->size; i++)
        state->healths[i] = health_of(i);
    copy_out(trial);
}

static uint64_t checksum(BenchTrial *trial)
{
    const State *state = trial->state;
    uint64_t sum = motion_arrays_checksum(trial);
    for (size_t i = 0; i < trial->size; i++)
        sum += bench_digest(&state->healths[i], sizeof(Health));
    return sum;
}

static uint64_t checksum_copy(BenchTrial *trial)
{
    motion_arrays_move(trial);
    copy_in(trial);
    return checksum(trial);
}

static void close_state(BenchTrial *trial)
{
    State *state = trial->state;
    free(state->live);
    free(state->copy);
    free(state);
}

const StateLibrary state_memcpy = {
    .copy_out = {open_state, motion_arrays_move, copy_out, checksum_copy, close_state},
    .copy_in = {open_state, motion_arrays_move, copy_in, checksum, close_state},
};
