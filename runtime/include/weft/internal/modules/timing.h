/* Internal. Per-system timing, which only a program that calls one of these links. */
#ifndef WEFT_INTERNAL_TIMING_H
#define WEFT_INTERNAL_TIMING_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

bool weft_timing_enable(WeftManager *manager, bool enabled);
bool weft_timing_keep(WeftManager *manager, size_t slices);
void weft_timing_reset(WeftManager *manager);
WeftSystemTiming weft_timing_of(const WeftManager *manager, WeftSystemId id);
void weft_timing_print(const WeftManager *manager);
WeftStatus weft_timing_write_trace(const WeftManager *manager, const char *path);

WEFT_END_C
#endif
