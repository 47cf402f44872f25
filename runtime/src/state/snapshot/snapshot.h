/* A module's part in snapshots. Its columns are copied like any other, so this is for the rest of its state.
 */
#ifndef WEFT_SNAPSHOT_H
#define WEFT_SNAPSHOT_H

#include <weft/internal/state.h>

/* Any function may be NULL. */
struct WeftSnapshotter {
    /* Returns how many bytes it writes to `to`, which is aligned to 8. With `to` NULL, only measures. */
    size_t (*take)(const WeftManager *manager, void *to);
    /* Makes sure that `restore` cannot fail. False: out of memory, not yet reported. */
    bool (*reserve)(WeftManager *manager, const void *from);
    /* Nothing can fail any more, and nothing is overwritten yet. */
    void (*before_restore)(WeftManager *manager, const WeftSnapshot *snapshot);
    /* The columns and the core's state are restored by then. */
    void (*restore)(WeftManager *manager, const void *from);
};

/* Calls `visit` for each block with live entities that the snapshot does not hold, by their handles. */
void weft_snapshot_each_missing(WeftManager *manager, const WeftSnapshot *snapshot,
                                void (*visit)(WeftManager *manager, uint32_t block, uint64_t mask));

#endif
