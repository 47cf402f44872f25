/* A module's part in snapshots. Its columns are copied like any other, so this is for the rest of its state.
 */
#ifndef WEFT_SNAPSHOT_H
#define WEFT_SNAPSHOT_H

#include "state/overwrite.h"

#include <weft/internal/stamps.h>
#include <weft/internal/state.h>

typedef struct WeftBlockMask {
    uint32_t block;
    uint64_t mask;
} WeftBlockMask;

/* A restore that is under way. */
typedef struct WeftRestore {
    const WeftSnapshot *snapshot;
    WeftSurvivors survivors;
    WeftTime since;           /* when the world was equal to it; 0 if that is not known */
    uint64_t *scratch;        /* for any module to grow, and to use within one call */
    WeftBlockMask *returning; /* if a module has asked: the snapshot's entities that the world lacks */
    size_t returning_count;
} WeftRestore;

/* Large things go in arrays, which stay in a snapshot from one take to the next. So a module need only copy
 * what differs. It goes through all of its arrays in order. Each starts on a cache line. */
typedef struct WeftArrays WeftArrays;

typedef struct WeftKeptArray {
    unsigned char *bytes; /* NULL while a take only measures */
    size_t size;
    size_t kept;    /* so many hold what the module last wrote there, from whichever world */
    WeftTime since; /* when this world was equal to those; 0 if that is not known */
} WeftKeptArray;

WeftKeptArray weft_array_to_take(WeftArrays *arrays, size_t size);
WeftKeptArray weft_array_to_restore(WeftArrays *arrays);

/* An array of the world's, with stamps that the module sets for each item that it writes. */
typedef struct WeftPagedItems {
    unsigned char *const *pages;
    uint32_t page_shift; /* a page has two to the power of this many items; 32 for an array in one piece */
    size_t item_size;
    size_t count;
    WeftStamps *stamps; /* NULL: all are copied each time */
} WeftPagedItems;

/* Each serves as the next array, and copies what was written. For the second, `count` is still the world's,
 * and the pages and stamps have room for the snapshot's. */
void weft_items_to_snapshot(WeftArrays *arrays, const WeftPagedItems *items);
void weft_items_from_snapshot(const WeftManager *manager, WeftArrays *arrays, const WeftPagedItems *items);

/* In a world with stamps, the core keeps each list's items, and has their owner copy them. */
typedef struct WeftListCopier {
    void (*take)(const WeftManager *manager, const WeftType *item, const WeftList *list, WeftKeptArray items);
    /* Notes that a list, or with NULL a new one, is to hold that many bytes. */
    void (*expect)(WeftManager *manager, const WeftType *item, const WeftList *list, size_t size);
    /* Makes room for all those. False: out of memory, not yet reported. */
    bool (*reserve)(WeftManager *manager);
    /* Returns whether that changed the list. */
    bool (*restore)(WeftManager *manager, const WeftType *item, WeftList *list, WeftKeptArray items);
} WeftListCopier;

/* What the ids in a snapshot's references mean. */
typedef struct WeftKeptKeys {
    const struct WeftRowKeys *all; /* NULL: what they mean in the world that restores it */
    struct WeftRowKeys *copy;      /* the same, if it is the snapshot's own */
} WeftKeptKeys;

typedef struct WeftKeyKeeper {
    /* False: out of memory, not yet reported. */
    bool (*keep)(const WeftManager *manager, WeftSnapshot *snapshot, WeftKeptKeys *kept);
    /* False, which is reported, if the world lacks one of its rows. */
    bool (*admit)(WeftManager *manager, const WeftSnapshot *snapshot, bool *must_renumber);
    /* Gives the restored state the world's ids. */
    void (*renumber)(WeftManager *manager, const WeftSnapshot *snapshot);
} WeftKeyKeeper;

/* Any function may be NULL. Only a take may write to a snapshot, as several threads can read one. */
struct WeftSnapshotter {
    /* Returns how many bytes it writes to `to`, which is aligned to 8. With `to` NULL, only measures. */
    size_t (*take)(const WeftManager *manager, void *to);
    /* Makes sure that `restore` cannot fail. False: out of memory, not yet reported. */
    bool (*reserve)(WeftManager *manager, const void *from);
    /* The same for `before_restore`. */
    bool (*prepare)(WeftManager *manager, WeftRestore *restore);
    /* Nothing can fail any more, and nothing is overwritten yet. */
    void (*before_restore)(WeftManager *manager, const WeftRestore *restore);
    /* Comes after all of those, and so after the last hook. */
    void (*before_overwrite)(WeftManager *manager, const WeftRestore *restore);
    /* The columns and the core's state are restored by then. */
    void (*restore)(WeftManager *manager, const void *from);
    /* The world is whole again. It is called only if there are `returning` entities. */
    void (*after_restore)(WeftManager *manager, const WeftRestore *restore);

    /* Each of the last three comes right after its namesake. The first of them is called to measure too. */
    uint32_t (*array_count)(const WeftSchema *schema);
    void (*take_arrays)(const WeftManager *manager, WeftArrays *arrays);
    bool (*reserve_arrays)(WeftManager *manager, WeftArrays *arrays);
    void (*restore_arrays)(WeftManager *manager, WeftArrays *arrays);

    const WeftListCopier *lists;
    const WeftKeyKeeper *keys;

    /* For weft_snapshot_open, after all is restored: adds what the module's saver needs, and a restore leaves
     * out. It may point into the snapshot. False: out of memory, not yet reported. */
    bool (*show)(WeftManager *manager, const void *from, WeftArrays *arrays);
};

/* Gives a bare world that has the snapshot's state, only to be read, until it is closed. Any thread may call
 * these. A failure is reported, and gives NULL. */
WeftStatus weft_snapshot_open(const WeftSnapshot *snapshot, const WeftSnapshotParts *parts,
                              WeftManager **shown);
void weft_snapshot_close(const WeftSnapshot *snapshot, WeftManager *shown);

const WeftSchema *weft_snapshot_schema(const WeftSnapshot *snapshot);

/* As weft_snapshot_create, in other memory than the world's. It keeps no keys, so it serves only worlds with
 * the same ids for their rows. */
WeftSnapshot *weft_snapshot_create_in(struct WeftMemory *memory, const WeftManager *manager);

/* Fills `returning`, for a `prepare`. False: out of memory, not yet reported. */
bool weft_restore_list_returning(WeftManager *manager, WeftRestore *restore);

/* Calls `visit` for each block with live entities that the snapshot does not hold. */
void weft_restore_each_vanishing(WeftManager *manager, const WeftRestore *restore,
                                 void (*visit)(WeftManager *manager, uint32_t block, uint64_t mask));

#endif
