/* What per-system timing has measured. */
#ifndef WEFT_TIMING_H
#define WEFT_TIMING_H

#include <weft/types.h>

/* Totals since timing was first switched on, or last reset. */
typedef struct WeftSystemTiming {
    const char *name;     /* NULL: no such system */
    uint64_t calls;       /* a run that is split over threads counts once */
    uint64_t visits;      /* how often its body ran */
    uint64_t nanoseconds; /* summed over threads; includes sorting for order_by */
} WeftSystemTiming;

#endif
