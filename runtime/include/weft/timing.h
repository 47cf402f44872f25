/* Per-system timing. */
#ifndef WEFT_TIMING_H
#define WEFT_TIMING_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Totals since timing was first switched on, or last reset. */
typedef struct WeftSystemTiming {
    const char *name;     /* NULL: no such system */
    uint64_t calls;       /* a run that is split over threads counts once */
    uint64_t visits;      /* how often its body ran */
    uint64_t nanoseconds; /* summed over threads; includes sorting for order_by */
} WeftSystemTiming;

/* Each acts as the game_timing_ call of the same name. */
bool weft_timing_enable(WeftManager *manager, bool enabled);
bool weft_timing_keep(WeftManager *manager, size_t slices);
void weft_timing_reset(WeftManager *manager);
WeftSystemTiming weft_timing_of(const WeftManager *manager, WeftSystemId id);
void weft_timing_print(const WeftManager *manager);
WeftStatus weft_timing_write_trace(const WeftManager *manager, const char *path);

#ifdef __cplusplus
}
#endif
#endif
