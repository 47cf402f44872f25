/* How a snapshot holds its bytes. They begin with the pieces that stay from one take to the next, and a
 * directory of those. All that is copied each time follows them. */
#ifndef WEFT_SNAPSHOT_IMAGE_H
#define WEFT_SNAPSHOT_IMAGE_H

#include "state/snapshot/snapshot.h"
#include "world/extended.h"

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
    uint64_t extension_digest;
    void (*on_error)(WeftStatus status, const char *message, void *user);
    void *user;

    unsigned char *bytes;
    size_t capacity;
    size_t top;     /* of the pieces */
    uint64_t world; /* the id of the one that it was taken from, if that has stamps, */
    WeftTime time;  /* and when */
    WeftKeptKeys keys;
    bool shares_ids; /* with every world that uses it */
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
    WeftTime since;
    const WeftListCopier *lists;
};

static inline size_t weft_round_up(size_t size, size_t align)
{
    return (size + align - 1) / align * align;
}

/* As weft_array_to_take, for a piece that is listed elsewhere. */
WeftKeptArray weft_piece_to_take(WeftArrays *arrays, WeftPiece *piece, size_t size, size_t align);

/* A chunk that is less than half used is copied from its first member to its last, and others whole. */
WEFT_INLINE WeftSpan weft_copied_part(uint64_t mask)
{
    if (mask == UINT64_MAX || weft_bit_count(mask) >= 32)
        return (WeftSpan){0, 64};
    return (WeftSpan){weft_lowest_bit(mask), weft_bit_length(mask) - weft_lowest_bit(mask)};
}

/* A pass from the first array on, for a world that was equal to the snapshot at that time. */
static inline WeftArrays weft_arrays_begin(const WeftSnapshot *snapshot,
                                           const WeftSnapshotter *const *modules, WeftTime since)
{
    WeftArrays arrays = {.bytes = snapshot->bytes, .top = snapshot->top, .roomy = true, .since = since};
    for (; *modules; modules++)
        arrays.lists = (*modules)->lists ? (*modules)->lists : arrays.lists;
    return arrays;
}

/* NULL if the schema has no rows to refer to. */
static inline const WeftKeyKeeper *weft_key_keeper(const WeftSnapshotter *const *modules)
{
    while (*modules && !(*modules)->keys)
        modules++;
    return *modules ? (*modules)->keys : NULL;
}

static inline uint32_t weft_array_count(const WeftSchema *schema, const WeftSnapshotter *module)
{
    return module->array_count ? module->array_count(schema) : 0;
}

/* snapshots.c. These two report why the world may not take or restore it. */
bool weft_snapshot_fits(const WeftManager *manager, const WeftSnapshot *snapshot, bool restoring);
bool weft_snapshot_spares_resources(const WeftManager *manager, const WeftSnapshot *snapshot, bool restoring);

/* False: out of memory, not yet reported. Else it holds nothing, unless it had that capacity already. */
bool weft_snapshot_grow(WeftSnapshot *snapshot, size_t capacity);

/* vanishing.c. For a restore across a compaction. False: out of memory, not yet reported. */
bool weft_restore_list_survivors(const WeftManager *manager, WeftRestore *restore);

/* restore.c. Overwrites a bare world that is only ever read, so nothing needs to follow. False: out of
 * memory, not yet reported. */
bool weft_snapshot_show(WeftManager *manager, const WeftSnapshotter *const *modules,
                        const WeftSnapshot *snapshot);

#endif
