/* The floor: the size is known beforehand, a handle is an index, and a new entity overwrites a dead one. */
#include "motion/motion_arrays.h"
#include "suite.h"

static void renew_empty(BenchTrial *trial)
{
    motion_arrays_close(trial);
    settle_heap(trial);
    motion_arrays_open(trial);
}

static void open_shuffled(BenchTrial *trial)
{
    motion_arrays_open(trial);
    motion_arrays_fill(trial);
    bench_shuffle(trial, trial->size);
}

static void get(BenchTrial *trial)
{
    const MotionArrays *arrays = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < trial->size; i++)
        sum += (uint64_t)(int)arrays->positions[trial->handles[i]].x;
    trial->tally += sum;
}

static void churn(BenchTrial *trial)
{
    for (size_t i = 0, count = churn_count(trial); i < count; i++)
        motion_arrays_put(trial->state, (size_t)trial->handles[i], i);
    motion_arrays_move(trial);
}

const BenchContender create_arrays = {NULL, renew_empty, motion_arrays_fill, motion_arrays_checksum,
                                      motion_arrays_close};
const BenchContender get_arrays = {open_shuffled, NULL, get, motion_arrays_checksum, motion_arrays_close};
const BenchContender churn_arrays = {open_shuffled, choose_churn_victims, churn, motion_arrays_checksum,
                                     motion_arrays_close};
