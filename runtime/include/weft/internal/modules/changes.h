/* Internal. Systems that visit only what has changed. */
#ifndef WEFT_INTERNAL_CHANGES_H
#define WEFT_INTERNAL_CHANGES_H

#include <weft/internal/budget.h>
#include <weft/internal/differ.h>
#include <weft/internal/stamps.h>
#include <weft/internal/state.h>
#include <weft/internal/walk.h>

WEFT_BEGIN_C

/* One name in one system's `changed`. */
typedef struct WeftSeenInfo {
    WeftSystemId system;
    WeftComponentId component;
    WeftComponentId seen; /* hidden; each value as it was when the system last finished with its entity */
    bool by_stamps;       /* the system looks only at slots that are due */
} WeftSeenInfo;

typedef struct WeftChangesTable {
    const WeftSeenInfo *seen; /* by rising system */
    uint32_t count;
} WeftChangesTable;

/* For each of those, beside its pool; and in a save, beside its values and the description of their type. */
#define WEFT_SEEN_BYTES(type) (WEFT_SCANNER_BYTES(type) + WEFT_ALLOCATION_BYTES(64))
#define WEFT_SAVE_SEEN_BYTES(blocks) ((blocks)*24 + 320)

/* The index of the block's first member that is new to the system or has changed, or 64. */
uint32_t weft_changes_next(const WeftRun *run, uint32_t block, uint64_t members);

/* Call after the body has had this entity. */
void weft_changes_note(const WeftRun *run, WeftEntity entity);

/* If all of a system's `changed` are tracked, a slot is due when a column of the query has been stamped there
 * since the system's last turn began. Any other member is as the system saw it. */
typedef struct WeftDue {
    WeftTime since;
    unsigned long long count; /* of the world's stamps, as the body was called */
    uint32_t fetched;         /* what the blocks before this one need is on its way to the cache */
    bool has_more;            /* than those stamps tell, so ask weft_changes_due_slots */
    bool plain;               /* weft_plainly_differ serves each type, */
    bool has_floats;          /* with this */
} WeftDue;

WeftDue weft_changes_due(const WeftRun *run);
WEFT_PURE uint64_t weft_changes_due_slots(const WeftManager *manager, WeftSystemId id, uint32_t block);
/* As weft_query_blocks, for those that may have a slot that is due. */
WEFT_PURE WeftBlocks weft_changes_due_blocks(const WeftManager *manager, WeftSystemId id, uint32_t from,
                                             uint32_t end);

/* As weft_walk_block, for those. */
WEFT_INLINE bool weft_walk_due(WeftWalk *walk, WeftSystemId id)
{
    if (!walk->again && !walk->blocks.bits) {
        walk->blocks = weft_changes_due_blocks(walk->manager, id, walk->next_block, walk->end_block);
        walk->blocks.last = !walk->blocks.bits;
    }
    return weft_walk_block(walk);
}

/* Scattered slots would miss the cache one after another. This fetches several, from that block on, and
 * returns the block after them. */
uint32_t weft_changes_fetch(const WeftRun *run, uint32_t block, uint32_t end);

WEFT_INLINE void weft_fetch_due(const WeftRun *run, WeftDue *due, const WeftWalk *walk)
{
    if (WEFT_UNLIKELY(walk->block >= due->fetched))
        due->fetched = weft_changes_fetch(run, walk->block, walk->end_block);
}

/* Call after the body has had the block's slot `index`. True if it has stamped anything, and so may have made
 * more slots due: go back to weft_walk_due. */
WEFT_INLINE bool weft_walk_disturbed(WeftWalk *walk, const WeftDue *due, size_t index)
{
    if (!WEFT_UNLIKELY(walk->manager->stamping.count != due->count))
        return false;
    weft_walk_again(walk, index);
    return true;
}

/* The next two are for a member of the component. */

WEFT_INLINE bool weft_plainly_changed(const WeftManager *manager, const WeftDue *due, WeftComponentId id,
                                      WeftComponentId seen, uint32_t slot, size_t size)
{
    return due->plain && weft_holds(manager, seen, slot) &&
           weft_plainly_differ(weft_value(manager, id, slot, size), weft_value(manager, seen, slot, size),
                               size, due->has_floats);
}

/* As weft_changes_note, for a plain value that has been seen before. A parallel system's stamps wait for the
 * end of its turn. */
WEFT_INLINE void weft_see_again(WeftManager *manager, WeftComponentId id, WeftComponentId seen, uint32_t slot,
                                size_t size, bool parallel)
{
    memcpy(weft_value(manager, seen, slot, size), weft_value(manager, id, slot, size), size);
    if (!parallel)
        weft_stamp(manager, seen, slot);
}

extern const WeftModuleOps weft_changes_module;

WEFT_END_C
#endif
