#include "suite.h"

/* clang-format off */
#define BOTH(way) {"weft", &standing_tracked.way}, {"untracked", &standing_untracked.way}
/* clang-format on */

enum { STEPS = 32 };

const BenchRow bench_rows[] = {
    {"standing-frame", ONE_SNAPSHOT, STEPS, 1, {BOTH(frame)}},
    {"standing-take", ONE_SNAPSHOT, STEPS, 1, {BOTH(take)}},
    {"standing-restore", ONE_SNAPSHOT, STEPS, 1, {BOTH(restore)}},
    {"standing-ring", RING, STEPS, RING, {BOTH(take)}},
    {"standing-tile", RING, 32 * STEPS, RING, {BOTH(tile)}},
    {"save-pause",
     ONE_SNAPSHOT,
     2,
     1,
     {{"weft", &standing_untracked.pause},
      {"tracked", &standing_tracked.pause},
      {"world-save", &standing_untracked.save}}},
    {0},
};
