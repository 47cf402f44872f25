/* What the core copies whole in each take and restore: the clocks and the systems' switches; and in a world
 * without stamps, before those, each column's summary, masks and chunks, and the singletons. */
#ifndef WEFT_SNAPSHOT_WHOLE_H
#define WEFT_SNAPSHOT_WHOLE_H

#include "state/snapshot/image.h"

/* Returns its size. With `snapshot` NULL, only measures. */
size_t weft_whole_take(WeftManager *manager, WeftSnapshot *snapshot);
void weft_whole_restore(WeftManager *manager, const WeftSnapshot *snapshot);

/* The last part of that alone: the creation count, the clocks and the switches. `to` may be NULL. */
size_t weft_counters_take(WeftManager *manager, void *to);
void weft_counters_restore(WeftManager *manager, const void *from);

/* The entities' column of such a snapshot. Masks and handles come block by block. */
typedef struct WeftWholeHandles {
    const uint64_t *summary;
    const uint64_t *masks;
    const WeftEntity *values;
} WeftWholeHandles;

WeftWholeHandles weft_whole_handles(const WeftSnapshot *snapshot);

#endif
