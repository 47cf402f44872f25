#include "motion_arrays.h"

#include <stdlib.h>

void motion_arrays_open(BenchTrial *trial)
{
    MotionArrays *arrays = trial->state = bench_array(1, sizeof(MotionArrays));
    *arrays = (MotionArrays){.positions = bench_array(trial->size, sizeof(Position)),
                             .velocities = bench_array(trial->size, sizeof(Velocity))};
}

void motion_arrays_fill(BenchTrial *trial)
{
    MotionArrays *arrays = trial->state;
    size_t size = arrays->count = trial->size;
    for (size_t i = 0; i < size; i++) {
        motion_arrays_put(arrays, i, i);
        trial->handles[i] = i;
    }
}

static void move(Position *restrict positions, const Velocity *restrict velocities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        positions[i].x += velocities[i].x * BENCH_DT;
        positions[i].y += velocities[i].y * BENCH_DT;
    }
}

void motion_arrays_move(BenchTrial *trial)
{
    MotionArrays *arrays = trial->state;
    move(arrays->positions, arrays->velocities, arrays->count);
}

uint64_t motion_arrays_checksum(BenchTrial *trial)
{
    const MotionArrays *arrays = trial->state;
    uint64_t sum = 0;
    for (size_t i = 0; i < arrays->count; i++)
        sum += bench_digest(&arrays->positions[i], sizeof(Position));
    return sum;
}

void motion_arrays_close(BenchTrial *trial)
{
    MotionArrays *arrays = trial->state;
    if (arrays) {
        free(arrays->positions);
        free(arrays->velocities);
        free(arrays);
    }
    trial->state = NULL;
}
