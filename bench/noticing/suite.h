/* A frame: move some entities, then visit those that have changed. A row's setting is the percentage that
 * moves. */
#ifndef BENCH_NOTICING_H
#define BENCH_NOTICING_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Position {
    float x, y;
} Position;

/* The entities that move one by one, chosen at random. At 100% a loop moves them instead. */
static inline size_t movers_by_handle(const BenchTrial *trial)
{
    return trial->setting == 100 ? 0 : trial->size * (size_t)trial->setting / 100;
}

static inline uint64_t tally_alone(BenchTrial *trial)
{
    return trial->tally;
}

extern const BenchContender notice_system, notice_watch, notice_entt, notice_memcmp;
extern const BenchContender tracked_system, tracked_watch;

/* These only write, with a system of the kind that the setting names. */
enum { ORDINARY, PURE };
extern const BenchContender write_tracked, write_untracked;

#ifdef __cplusplus
}
#endif

#endif
