/* What timing records: totals per system, and the latest slices for a trace. The module joins the world when
 * it is first used, and rests while it is switched off. */
#ifndef WEFT_TIMING_MODULE_H
#define WEFT_TIMING_MODULE_H

#include "schedule/system.h"
#include "world/module.h"

#include <weft/internal/modules/timing.h>

/* One stretch of one thread's work for one system. */
typedef struct WeftSlice {
    uint64_t start; /* in nanoseconds, like the duration */
    uint64_t duration;
    uint64_t visits;
    WeftSystemId system;
    uint16_t generation; /* of that system */
    uint8_t thread_index;
    bool sorting;
} WeftSlice;

typedef struct WeftTotals {
    WeftSystemTiming figures; /* without the name */
    uint16_t generation;      /* of the system that they are for */
} WeftTotals;

typedef struct WeftTimingLog {
    WeftModule module;
    WeftTotals *totals; /* by id */
    uint32_t total_count;
    WeftSlice *slices; /* a ring */
    size_t slice_limit;
    size_t slice_count;
    size_t next_slice;
} WeftTimingLog;

/* NULL if timing has never been used. */
static inline WeftTimingLog *weft_timing_log(const WeftManager *manager)
{
    return (WeftTimingLog *)manager->modules[WEFT_MODULE_TIMING];
}

#endif
