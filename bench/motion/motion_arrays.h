/* The plain-array side of game.yaml: an entity is an index. A trial's `state` is its MotionArrays. */
#ifndef BENCH_MOTION_ARRAYS_H
#define BENCH_MOTION_ARRAYS_H

#include "motion.h"

typedef struct MotionArrays {
    size_t count;
    Position *positions;
    Velocity *velocities;
} MotionArrays;

/* Makes room for `size` entities. */
void motion_arrays_open(BenchTrial *trial);
/* Appends `size` entities, and keeps their indices as handles. */
void motion_arrays_fill(BenchTrial *trial);
void motion_arrays_move(BenchTrial *trial);
uint64_t motion_arrays_checksum(BenchTrial *trial);
void motion_arrays_close(BenchTrial *trial);

static inline void motion_arrays_put(MotionArrays *arrays, size_t index, size_t id)
{
    arrays->positions[index] = position_of(id);
    arrays->velocities[index] = velocity_of(id);
}

#endif
