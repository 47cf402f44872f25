/* Changes. What a system has seen is a hidden column, so snapshots and compaction need nothing more.
 *
 * A chunk's bytes are compared first, and fields only where those differ. With stamps, a system looks where
 * any column of its query has one, so it needs no list of the entities that did not match. */
#ifndef WEFT_CHANGES_H
#define WEFT_CHANGES_H

#include "value/compare.h"
#include "world/module.h"

#include <weft/internal/modules/changes.h>

/* Beside each WeftSeenInfo. */
typedef struct WeftSeen {
    WeftScanner scanner;
    const struct WeftSeen *next; /* of the same component */
    WeftComponentId column;
} WeftSeen;

typedef struct WeftChangedSystem {
    uint32_t first; /* its part of the table */
    uint32_t end;
    bool has_lists;
    bool by_stamps;
    bool restored; /* since its last turn, so what it has seen may have been written too */
    WeftDue due;
    WeftTime began;             /* its present turn; 0 if the next must look at all its members */
    unsigned long long settled; /* if the world's `edits` is one less, it has room for every member */
} WeftChangedSystem;

typedef struct WeftChanges {
    WeftModule module;
    WeftSeen *seen;
    const WeftSeen **of_component; /* by column */
    WeftChangedSystem *systems;    /* by id */
} WeftChanges;

static inline WeftChanges *weft_changes(const WeftManager *manager)
{
    return (WeftChanges *)manager->modules[WEFT_MODULE_CHANGES];
}

static inline const WeftChangesTable *weft_changes_table(const WeftManager *manager)
{
    return manager->schema->modules[WEFT_MODULE_CHANGES].table;
}

/* As weft_walk_block, for a system of any kind. `ahead` becomes the members that it may have to visit. */
bool weft_changes_walk(WeftWalk *walk, WeftSystemId id);

/* Makes what was seen equal the present value. False: out of memory, not yet reported. */
bool weft_changes_copy(WeftManager *manager, const WeftSeenInfo *info, uint32_t slot, bool is_first);

/* The members whose value differs from what was seen. All of them have been seen. */
uint64_t weft_changes_unread(const WeftManager *manager, uint32_t index, uint32_t block, uint64_t members);

#endif
