/* Components that mods declare, beside the schema's own. All have two floats. */
#ifndef BENCH_MODS_H
#define BENCH_MODS_H

#include "harness/bench.h"

typedef struct Pair {
    float x;
    float y;
} Pair;

extern const BenchContender mods_flecs_get, mods_flecs_toggle, mods_flecs_toggle_sparse;

static inline Pair pair_of(size_t index)
{
    return (Pair){(float)(index % 100), 1};
}

static inline uint64_t only_the_tally(BenchTrial *trial)
{
    bench_require(trial->tally != 0, "some work");
    return 0;
}

#endif
