/* Internal. Going through a family in slot order while the world may change underfoot. */
#ifndef WEFT_INTERNAL_WALK_H
#define WEFT_INTERNAL_WALK_H

#include <weft/internal/access.h>

WEFT_BEGIN_C

/* Up to 64 neighbouring blocks, the first of them `base`. */
typedef struct WeftBlocks {
    uint64_t bits;
    uint32_t base;
    bool last; /* there are no more after these */
} WeftBlocks;

/* The first blocks from `from` and before `end` that may have members; no bits if there are none. */
WEFT_PURE WeftBlocks weft_query_blocks(const WeftManager *manager, const WeftQuery *query, uint32_t from,
                                       uint32_t end);
WEFT_PURE uint64_t weft_query_mask(const WeftManager *manager, const WeftQuery *query, uint32_t block);
WEFT_PURE size_t weft_query_count(const WeftManager *manager, const WeftQuery *query);
WEFT_PURE uint64_t weft_older_than(const WeftManager *manager, uint32_t block, uint64_t mask,
                                   WeftEntity first_new);

/* Reports a compaction inside a loop. */
void weft_walk_fail(const WeftManager *manager);

/* Whether the world was compacted inside a loop that began at those `edits`. That is reported, and ends the
 * loop: which entities have had their visit was known only by their slots. */
WEFT_INLINE bool weft_loop_compacted(const WeftManager *manager, unsigned long long edits)
{
    if (!WEFT_UNLIKELY(manager->history.compacted_at > edits))
        return false;
    weft_walk_fail(manager);
    return true;
}

/* Its address never leaves inline code, so it lives in registers. */
typedef struct WeftWalk {
    const WeftManager *manager;
    const WeftQuery *query;
    unsigned long long edits; /* as last seen */
    WeftEntity first_new;     /* entities from here up were made after the walk began */
    WeftBlocks blocks;        /* those next in line */
    uint32_t block;
    uint32_t next_block;
    uint32_t end_block;
    uint64_t ahead; /* the slots of this block whose turn is still to come */
    size_t visits;
    bool stale; /* the structure has changed since the walk began */
    bool again; /* this block must be matched anew */

    /* For going by entities or spans. */
    bool matched;  /* the last step matched a block, so chunks must be fetched anew */
    uint64_t mask; /* the members among `ahead` */
    const WeftEntity *entities;
    size_t index;   /* in the block */
    size_t run_end; /* the slots before this one are all members, and are not in `mask` */
    uint32_t slot;
    uint32_t count; /* of the span at `slot` */
} WeftWalk;

WEFT_INLINE WeftWalk weft_walk_blocks(const WeftManager *manager, const WeftQuery *query, uint32_t first,
                                      uint32_t end)
{
    WeftWalk walk = WEFT_ZERO;
    walk.manager = manager;
    walk.query = query;
    walk.edits = manager->edits;
    walk.first_new = manager->next_handle;
    walk.next_block = first;
    walk.end_block = end;
    return walk;
}

/* Of the blocks that the run lists, during which the structure cannot change. */
WEFT_INLINE WeftWalk weft_walk_given(const WeftRun *run)
{
    WeftWalk walk = weft_walk_blocks(run->manager, run->query, 0, 0);
    walk.blocks.bits = run->blocks;
    walk.blocks.base = run->first_block;
    walk.blocks.last = true;
    return walk;
}

WEFT_INLINE WeftWalk weft_walk(const WeftManager *manager, const WeftQuery *query)
{
    return weft_walk_blocks(manager, query, 0, UINT32_MAX);
}

WEFT_INLINE WeftWalk weft_walk_family(const WeftManager *manager, WeftFamilyId declared)
{
    return weft_walk(manager, &manager->schema->families[declared].query);
}

/* Moves to the next block to match, which every required column reaches. */
WEFT_INLINE bool weft_walk_block(WeftWalk *walk)
{
    walk->edits = walk->manager->edits;
    if (walk->again) {
        walk->again = false;
        return true;
    }
    if (!walk->blocks.bits) {
        if (walk->blocks.last)
            return false;
        walk->blocks = weft_query_blocks(walk->manager, walk->query, walk->next_block, walk->end_block);
        if (!walk->blocks.bits)
            return false;
    }
    walk->block = walk->blocks.base + weft_lowest_bit(walk->blocks.bits);
    walk->blocks.bits &= walk->blocks.bits - 1;
    walk->next_block = walk->block + 1;
    walk->ahead = UINT64_MAX;
    return true;
}

/* Whether the members are the block's first eight slots or more, and no others, as in a type's newest block.
 */
WEFT_INLINE bool weft_is_one_run(uint64_t mask)
{
    return !((mask & (mask + 1)) | (~mask & 0xFF));
}

/* How many bits in a row are set, from the lowest. */
WEFT_INLINE uint32_t weft_run_length(uint64_t mask)
{
    return ~mask ? weft_lowest_bit(~mask) : 64;
}

/* Has all that follows the block's slot `index` matched anew. */
WEFT_INLINE void weft_walk_again(WeftWalk *walk, size_t index)
{
    walk->ahead = (UINT64_MAX - 1) << index;
    walk->blocks.bits = 0;
    walk->blocks.last = false;
    walk->stale = true;
    walk->again = true;
}

/* Call after visiting the block's slot `index`. True if the structure changed: go back to weft_walk_block. */
WEFT_INLINE bool weft_walk_interrupted(WeftWalk *walk, size_t index)
{
    if (walk->manager->edits == walk->edits)
        return false;
    weft_walk_again(walk, index);
    return true;
}

/* Makes `mask` the members still ahead in the first block that has any. */
WEFT_INLINE bool weft_walk_refill(WeftWalk *walk, size_t last_visited)
{
    if (WEFT_UNLIKELY(weft_walk_interrupted(walk, last_visited))) {
        if (weft_loop_compacted(walk->manager, walk->edits))
            return false;
    } else if (!WEFT_UNLIKELY(!walk->mask)) {
        return true;
    }
    do {
        if (!weft_walk_block(walk))
            return false;
        walk->mask = walk->ahead & weft_query_mask(walk->manager, walk->query, walk->block);
    } while (!walk->mask);
    walk->entities = (const WeftEntity *)weft_cell(walk->manager, WEFT_ENTITIES, walk->block)->chunk;
    walk->matched = true;
    return true;
}

/* Moves `index` and `slot` to the next member. */
WEFT_INLINE bool weft_walk_entity(WeftWalk *walk)
{
    walk->matched = false;
    if (!WEFT_UNLIKELY(walk->index + 1 >= walk->run_end || walk->manager->edits != walk->edits)) {
        walk->index++;
        walk->slot++;
        return true;
    }
    do {
        if (!weft_walk_refill(walk, walk->index))
            return false;
        walk->index = weft_lowest_bit(walk->mask);
        if (walk->matched) {
            walk->run_end = walk->mask == UINT64_MAX && !walk->stale ? 64 : 0;
            walk->mask = walk->run_end ? 0 : walk->mask;
        }
        walk->mask &= walk->mask - 1;
    } while (walk->stale && walk->entities[walk->index] >= walk->first_new);
    walk->slot = walk->block * 64 + (uint32_t)walk->index;
    return true;
}

/* Moves those and `count` to the next run of members. */
WEFT_INLINE bool weft_walk_span(WeftWalk *walk)
{
    size_t last = (walk->index + walk->count - 1) % 64;
    walk->mask &= (UINT64_MAX - 1) << last;
    do {
        if (!weft_walk_refill(walk, last))
            return false;
        if (walk->stale)
            walk->mask = weft_older_than(walk->manager, walk->block, walk->mask, walk->first_new);
    } while (!walk->mask);
    walk->index = weft_lowest_bit(walk->mask);
    walk->slot = walk->block * 64 + (uint32_t)walk->index;
    walk->count = weft_run_length(walk->mask >> walk->index);
    return true;
}

/* Ends the span where an optional column's presence first differs. */
WEFT_INLINE void weft_walk_split(WeftWalk *walk, WeftComponentId id)
{
    uint64_t present = weft_mask(walk->manager, id, walk->block) >> walk->index;
    uint64_t differs = present & 1 ? ~present : present;
    if (differs && weft_lowest_bit(differs) < walk->count)
        walk->count = weft_lowest_bit(differs);
}

WEFT_END_C
#endif
