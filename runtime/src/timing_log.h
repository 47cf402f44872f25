/* What timing records: totals per system, and the latest slices for a trace. */
#ifndef WEFT_TIMING_LOG_H
#define WEFT_TIMING_LOG_H

#include "system.h"

#include <weft/internal/timing.h>

/* One stretch of one thread's work for one system. */
typedef struct WeftSlice {
    uint64_t start; /* in nanoseconds, like the duration */
    uint64_t duration;
    uint64_t visits;
    WeftSystemId system;
    uint8_t lane;
    bool sorting;
} WeftSlice;

typedef struct WeftTimingLog {
    WeftTiming hooks;
    WeftSystemTiming *totals; /* by id, without names */
    uint32_t total_count;
    WeftSlice *slices; /* a ring */
    size_t slice_limit;
    size_t slice_count;
    size_t next_slice;
} WeftTimingLog;

#endif
