/* Internal. Visiting a system's entities in the order of its keys. */
#ifndef WEFT_INTERNAL_ORDER_H
#define WEFT_INTERNAL_ORDER_H

#include <weft/internal/budget.h>
#include <weft/internal/state.h>
#include <weft/internal/walk.h>

WEFT_BEGIN_C

/* A number inside a component or, if `size` is 0, the depth in a relation. */
typedef struct WeftOrderKey {
    WeftComponentId column;
    WeftKind kind;
    size_t offset;
    size_t size;
    bool descending;
    WeftTableId table; /* of a reference, which goes by its key */
} WeftOrderKey;

/* The module's table is one of these for each system, by id. */
typedef struct WeftOrderInfo {
    const WeftOrderKey *keys;
    uint32_t key_count;
    bool unseen; /* its only key is a relation and it is pure, so any order will do that puts targets first */
} WeftOrderInfo;

#define WEFT_MOST_LEVEL_PARTS 64
#define WEFT_ORDER_HEADER_BYTES (160 + 8 * WEFT_MOST_LEVEL_PARTS)
#define WEFT_DEPTHS_HEADER_BYTES 48
#define WEFT_DEPTH_PAGE_BYTES 304

/* An ordered system needs one of the first two, and the third for each key that is a relation. */
#define WEFT_ORDER_BYTES(blocks, keys)                                                              \
    ((blocks)*64 * (20 + 16 * (keys)) + WEFT_ORDER_HEADER_BYTES + (keys)*WEFT_DEPTHS_HEADER_BYTES + \
     10 * WEFT_ALLOCATION_BYTES(16))
#define WEFT_LEVELS_BYTES(blocks)                                                                    \
    ((blocks)*64 * 2 * sizeof(WeftLevelBatch) + WEFT_ORDER_HEADER_BYTES + WEFT_DEPTHS_HEADER_BYTES + \
     5 * WEFT_ALLOCATION_BYTES(16))
#define WEFT_DEPTH_BYTES(blocks) \
    (2 * WEFT_ALLOCATION_BYTES(WEFT_DEPTH_PAGE_BYTES) + (blocks) * (WEFT_DEPTH_PAGE_BYTES + 8))

/* The members of one block that have the same depth. */
typedef struct WeftLevelBatch {
    uint64_t mask;
    uint32_t block;
    uint32_t level; /* rises along the order */
} WeftLevelBatch;

typedef struct WeftBatches {
    const WeftLevelBatch *all;
    uint32_t end;
    uint32_t next;
    bool scattered; /* they are many, and neighbours have targets that lie far apart */
} WeftBatches;

/* For a system whose only key is a relation: all of them, unless the run's `blocks` says how many to take
 * from `first_block` on. */
WeftBatches weft_order_batches(const WeftRun *run);

/* As weft_walk_block, in their order. Until the walk is stale, all of `ahead` are members. */
WEFT_INLINE bool weft_walk_batch(WeftWalk *walk, WeftBatches *batches)
{
    walk->edits = walk->manager->edits;
    if (walk->again) {
        walk->again = false;
        walk->ahead &= batches->all[batches->next - 1].mask;
        return true;
    }
    if (batches->next >= batches->end)
        return false;
    walk->block = batches->all[batches->next].block;
    walk->ahead = batches->all[batches->next++].mask;
    return true;
}

/* Asks the cache for a column's values on the targets of the next batch, which the processor cannot foresee.
 */
void weft_order_prefetch(const WeftManager *manager, const WeftLevelBatch *batch, WeftComponentId relation,
                         WeftComponentId id);

/* For a relation's chunk that is full. */
WEFT_INLINE bool weft_have_one_target(const WeftEntity *targets)
{
    if (targets[0] != targets[63])
        return false;
    WeftEntity differing = 0;
    for (size_t i = 0; i < 64; i++)
        differing |= targets[i] ^ targets[0];
    return !differing;
}

/* Those of `ahead` that are still the same entities, and still match. */
WEFT_INLINE uint64_t weft_order_remaining(const WeftWalk *walk)
{
    uint64_t mask = walk->ahead & weft_query_mask(walk->manager, walk->query, walk->block);
    return weft_older_than(walk->manager, walk->block, mask, walk->first_new);
}

typedef struct WeftSorted {
    const uint32_t *order; /* of slots, a name that Qt takes */
    uint32_t count;
} WeftSorted;

/* For any other ordered system: as sorted just before this run. */
WeftSorted weft_order_sorted(const WeftRun *run);

/* Whether a slot that matched when the walk began still holds the same entity, and it still matches. */
WEFT_INLINE bool weft_order_still_matches(const WeftWalk *walk, uint32_t slot)
{
    return walk->manager->edits == walk->edits ||
           ((weft_query_mask(walk->manager, walk->query, slot / 64) & weft_bit(slot)) &&
            weft_handle(walk->manager, slot) < walk->first_new);
}

extern const WeftModuleOps weft_ordering_module;

WEFT_END_C
#endif
