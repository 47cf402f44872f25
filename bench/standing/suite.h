/* A forest in which little happens, with `tracked` and without. */
#ifndef BENCH_STANDING_H
#define BENCH_STANDING_H

#include "harness/bench.h"

/* A row's setting: how many snapshots are used in turn. */
enum { ONE_SNAPSHOT = 1, RING = 8 };

typedef struct StandingLibrary {
    BenchContender frame, take, restore, tile, save, pause;
} StandingLibrary;

extern const StandingLibrary standing_tracked, standing_untracked;

#endif
