/* The events of one kind that wait for their time. Each takes the lowest free slot, so slots follow from the
 * state alone, and a WeftTimer can hold one. One that a command was given is found in a hash table. */
#ifndef WEFT_TIMER_POOL_H
#define WEFT_TIMER_POOL_H

#include "base/memory.h"
#include "modules/timers/stamped.h"
#include "storage/extent.h"

#include <weft/internal/modules/timers.h>

/* A WeftTimer, from the top bit down:
 *   set at once              0, a count (39 bits), its slot plus one (24)
 *   by a system's command    1, 0, a hash (62)
 *   by a user's buffer       1, 1, a hash (62), which follows from no state and so is not hashed
 */
#define WEFT_DEFERRED_TIMER ((WeftTimer)2 << 62)
#define WEFT_USERS_TIMER ((WeftTimer)3 << 62)
#define WEFT_MOST_TIMERS (WEFT_MAX_SLOTS - 1)

/* The event follows it. */
typedef struct WeftTimerRecord {
    WeftDeadline deadline;
    WeftTimer timer;
} WeftTimerRecord;

/* Plain data. */
typedef struct WeftTimerPoolHead {
    uint32_t count;
    uint32_t blocks;     /* the last has a timer */
    uint32_t open;       /* the first block with a free slot */
    uint32_t deferred;   /* how many are in the table */
    uint32_t table_size; /* a power of two, or 0 */
    uint64_t salt;       /* so that no file can be made of timers that collide */
} WeftTimerPoolHead;

typedef struct WeftTimerPool {
    WeftTimerPoolHead head;
    unsigned char *records; /* by slot; a free one means nothing */
    uint64_t *taken;        /* a bit for each slot */
    uint64_t *full;         /* a bit for each block */
    uint32_t *table;        /* slots plus one */
    size_t stride;
    uint32_t room;
    WeftItemStamps record_stamps;
    WeftItemStamps mask_stamps;
    WeftItemStamps table_stamps;
} WeftTimerPool;

/* These three return false when out of memory, and leave the report to the caller. */
bool weft_timer_pool_reserve(WeftMemory *memory, WeftTimerPool *pool, uint32_t slots);
/* The first allocates for that many deferred timers. The second also makes the table that large. */
bool weft_timer_table_reserve(WeftMemory *memory, WeftTimerPool *pool, uint32_t count);
bool weft_timer_table_grow(WeftMemory *memory, WeftTimerPool *pool, uint32_t count);

/* Frees the slots past the head's blocks. The caller writes what lies below. */
void weft_timer_pool_set_head(WeftTimerPool *pool, WeftTimerPoolHead head);

/* The table's entry for a deferred timer, or the empty one where it belongs. The table has a size. */
uint32_t *weft_timer_table_entry(const WeftTimerPool *pool, WeftTimer timer);
/* Each is for the timer that this slot's record names. Adding needs room. */
void weft_timer_table_add(WeftTimerPool *pool, uint32_t slot);
void weft_timer_table_remove(WeftTimerPool *pool, uint32_t slot);

/* The slow part of weft_timer_pool_take. */
void weft_timer_pool_close_block(WeftTimerPool *pool, uint32_t block);

/* NULL if it is sound. */
const char *weft_timer_pool_fault(const WeftTimerPool *pool);

WEFT_INLINE const WeftTimerRecord *weft_timer_record(const WeftTimerPool *pool, uint32_t slot)
{
    return (const WeftTimerRecord *)(pool->records + slot * pool->stride);
}

WEFT_INLINE WeftTimerRecord *weft_timer_record_to_write(WeftTimerPool *pool, uint32_t slot)
{
    weft_stamp_item(&pool->record_stamps, slot);
    return (WeftTimerRecord *)(pool->records + slot * pool->stride);
}

WEFT_INLINE uint64_t *weft_timer_mask_to_write(WeftTimerPool *pool, uint32_t block)
{
    weft_stamp_item(&pool->mask_stamps, block);
    return &pool->taken[block];
}

WEFT_INLINE bool weft_timer_pool_holds(const WeftTimerPool *pool, uint32_t slot)
{
    return slot / 64 < pool->head.blocks && (pool->taken[slot / 64] & weft_bit(slot));
}

/* One past the last slot that is taken. */
static inline uint32_t weft_timer_pool_end(const WeftTimerPool *pool)
{
    uint32_t blocks = pool->head.blocks;
    return blocks ? (blocks - 1) * 64 + weft_bit_length(pool->taken[blocks - 1]) : 0;
}

WEFT_INLINE uint32_t weft_timer_pool_next(const WeftTimerPool *pool)
{
    return pool->head.open * 64 + weft_lowest_bit(~pool->taken[pool->head.open]);
}

/* The slot is free, and below the pool's room. */
WEFT_INLINE void weft_timer_pool_take(WeftTimerPool *pool, uint32_t slot)
{
    uint32_t block = slot / 64;
    pool->head.count++;
    pool->head.blocks = block < pool->head.blocks ? pool->head.blocks : block + 1;
    if ((*weft_timer_mask_to_write(pool, block) |= weft_bit(slot)) == UINT64_MAX)
        weft_timer_pool_close_block(pool, block);
}

WEFT_INLINE void weft_timer_pool_free(WeftTimerPool *pool, uint32_t slot)
{
    uint32_t block = slot / 64;
    if (pool->head.deferred && weft_timer_record(pool, slot)->timer >= WEFT_DEFERRED_TIMER)
        weft_timer_table_remove(pool, slot);
    pool->head.count--;
    pool->head.open = block < pool->head.open ? block : pool->head.open;
    pool->full[block / 64] &= ~weft_bit(block);
    if (WEFT_UNLIKELY(!(*weft_timer_mask_to_write(pool, block) &= ~weft_bit(slot)))) {
        while (pool->head.blocks && !pool->taken[pool->head.blocks - 1])
            pool->head.blocks--;
    }
}

/* WEFT_NO_SLOT if it is not waiting. */
WEFT_INLINE uint32_t weft_timer_pool_find(const WeftTimerPool *pool, WeftTimer timer)
{
    if (timer >= WEFT_DEFERRED_TIMER)
        return pool->head.deferred ? *weft_timer_table_entry(pool, timer) - 1 : WEFT_NO_SLOT;
    uint32_t slot = weft_slot(timer) - 1;
    return weft_timer_pool_holds(pool, slot) && weft_timer_record(pool, slot)->timer == timer ? slot
                                                                                              : WEFT_NO_SLOT;
}

#endif
