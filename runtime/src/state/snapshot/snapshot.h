/* A module's part in snapshots. Its columns are copied like any other, so this is for the rest of its state.
 */
#ifndef WEFT_SNAPSHOT_H
#define WEFT_SNAPSHOT_H

#include <weft/internal/state.h>

struct WeftSnapshotter {
    /* Returns how many bytes it writes to `to`, which is aligned to 8. With `to` NULL, only measures. */
    size_t (*take)(const WeftManager *manager, void *to);
    /* Makes sure that `restore` cannot fail. False: out of memory, not yet reported. May be NULL. */
    bool (*reserve)(WeftManager *manager, const void *from);
    /* The columns and the core's state are restored by then. */
    void (*restore)(WeftManager *manager, const void *from);
};

#endif
