/* How a snapshot holds its bytes. They begin with the pieces that stay from one take to the next, and a
 * directory of those. All that is copied each time follows them. */
#ifndef WEFT_SNAPSHOT_IMAGE_H
#define WEFT_SNAPSHOT_IMAGE_H

#include "state/snapshot/snapshot.h"

/* One that outgrows its room moves to the top, and leaves a gap until the snapshot is laid out anew. */
typedef struct WeftPiece {
    size_t at;
    size_t size;
    size_t room;
} WeftPiece;

struct WeftSnapshot {
    struct WeftMemory *memory;
    WeftManager *maker; /* perhaps destroyed, but still in that memory; NULL if it never was */
    const WeftSchema *schema;
    const WeftSchema *layout;
    void (*on_error)(WeftStatus status, const char *message, void *user);
    void *user;

    unsigned char *bytes;
    size_t capacity;
    size_t top; /* of the pieces */
    bool taken;
    bool reserved;                         /* the game has said how much room it is to have */
    bool clearing;                         /* as the world was */
    WeftPast past;                         /* its branches lie in `bytes` */
    size_t module_starts[WEFT_MODULE_END]; /* in the order of the caller's list */
    WeftExtent extents[];                  /* by column */
};

/* One pass over a snapshot's pieces. */
struct WeftArrays {
    unsigned char *bytes; /* NULL: it has none, or they are to be laid out anew and are only measured */
    uint32_t next;        /* in the directory */
    size_t top;
    bool writing;
    bool roomy; /* a piece that is placed gets room to grow */
    uint64_t since;
};

/* Overwrites a bare world that is only ever read, so nothing needs to follow. False: out of memory, not yet
 * reported. */
bool weft_snapshot_show(WeftManager *manager, const WeftSnapshotter *const *modules,
                        const WeftSnapshot *snapshot);

#endif
