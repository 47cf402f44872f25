#include "suite.h"

/* clang-format off */
#define CONTENDERS(way) \
    {"weft", &state_weft.way}, {"entt", BENCH_ENTT(state_entt.way)}, {"memcpy", &state_memcpy.way}
/* clang-format on */

enum { WORK = 2000000 };

const BenchRow bench_rows[] = {
    {"snapshot-take", SNAPSHOT, WORK, 1, {CONTENDERS(copy_out)}},
    {"snapshot-restore", SNAPSHOT, WORK, 1, {CONTENDERS(copy_in)}},
    {"save", SAVE, WORK, 1, {CONTENDERS(copy_out)}},
    {"load", SAVE, WORK, 1, {CONTENDERS(copy_in)}},
    {0},
};
