#include "modules/timers/pool.h"

#include "base/hash_table.h"

#include <string.h>

bool weft_timer_pool_reserve(WeftMemory *memory, WeftTimerPool *pool, uint32_t slots)
{
    if (slots < pool->room)
        return true;
    /* A block to spare, so that one is always open. */
    uint32_t blocks = slots / 64 + 1;
    if (!weft_item_stamps_reserve(&pool->record_stamps, slots) ||
        !weft_item_stamps_reserve(&pool->mask_stamps, blocks) ||
        !weft_grow(memory, &pool->taken, blocks, sizeof *pool->taken, false) ||
        !weft_grow(memory, &pool->full, blocks / 64 + 1, sizeof *pool->full, false) ||
        !weft_grow(memory, &pool->records, slots, pool->stride, false))
        return false;
    pool->room = slots;
    return true;
}

void weft_timer_pool_set_head(WeftTimerPool *pool, WeftTimerPoolHead head)
{
    for (uint32_t block = head.blocks; block < pool->head.blocks; block++) {
        *weft_timer_mask_to_write(pool, block) = 0;
        pool->full[block / 64] &= ~weft_bit(block);
    }
    pool->head = head;
}

void weft_timer_pool_close_block(WeftTimerPool *pool, uint32_t block)
{
    pool->full[block / 64] |= weft_bit(block);
    /* When a timer takes the place of one that has gone, there is often no other gap to search for. */
    uint32_t last = pool->head.blocks - 1;
    bool dense = pool->head.count == last * 64 + weft_bit_count(pool->taken[last]);
    uint32_t word = (dense ? last : pool->head.open) / 64;
    while (pool->full[word] == UINT64_MAX)
        word++;
    pool->head.open = word * 64 + weft_lowest_bit(~pool->full[word]);
}

static uint64_t hash_of_timer(const WeftTimerPool *pool, WeftTimer timer)
{
    return weft_mix(timer ^ pool->head.salt);
}

uint32_t *weft_timer_table_entry(const WeftTimerPool *pool, WeftTimer timer)
{
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, pool->table, pool->head.table_size, hash_of_timer(pool, timer),
                    weft_timer_record(pool, *entry - 1)->timer == timer);
    return entry;
}

static uint32_t position_in_table(const WeftTimerPool *pool, uint32_t slot)
{
    return (uint32_t)(weft_timer_table_entry(pool, weft_timer_record(pool, slot)->timer) - pool->table);
}

static void write_table(WeftTimerPool *pool, uint32_t position, uint32_t entry)
{
    weft_stamp_item(&pool->table_stamps, position);
    pool->table[position] = entry;
}

void weft_timer_table_add(WeftTimerPool *pool, uint32_t slot)
{
    write_table(pool, position_in_table(pool, slot), slot + 1);
    pool->head.deferred++;
}

/* Moves back each later entry that a search would no longer reach. */
void weft_timer_table_remove(WeftTimerPool *pool, uint32_t slot)
{
    uint32_t wrap = pool->head.table_size - 1;
    uint32_t gap = position_in_table(pool, slot);
    for (uint32_t at = (gap + 1) & wrap; pool->table[at]; at = (at + 1) & wrap) {
        uint64_t hash = hash_of_timer(pool, weft_timer_record(pool, pool->table[at] - 1)->timer);
        uint32_t home = (uint32_t)((hash >> 32) * pool->head.table_size >> 32);
        if (((at - home) & wrap) >= ((at - gap) & wrap)) {
            write_table(pool, gap, pool->table[at]);
            gap = at;
        }
    }
    write_table(pool, gap, 0);
    pool->head.deferred--;
}

static uint32_t table_size_for(uint32_t count)
{
    uint32_t size = 16;
    while (size < 2 * count)
        size *= 2;
    return size;
}

bool weft_timer_table_reserve(WeftMemory *memory, WeftTimerPool *pool, uint32_t count)
{
    uint32_t size = table_size_for(count);
    return !count || (weft_item_stamps_reserve(&pool->table_stamps, size) &&
                      weft_grow(memory, &pool->table, size, sizeof *pool->table, false));
}

bool weft_timer_table_grow(WeftMemory *memory, WeftTimerPool *pool, uint32_t count)
{
    if (2 * count <= pool->head.table_size)
        return true;
    if (!weft_timer_table_reserve(memory, pool, count))
        return false;
    pool->head.table_size = table_size_for(count);
    pool->head.salt = weft_mix((uintptr_t)pool->table);
    pool->head.deferred = 0;
    for (uint32_t position = 0; position < pool->head.table_size; position++)
        write_table(pool, position, 0);
    for (uint32_t slot = 0, end = weft_timer_pool_end(pool); slot < end; slot++) {
        if (weft_timer_pool_holds(pool, slot) && weft_timer_record(pool, slot)->timer >= WEFT_DEFERRED_TIMER)
            weft_timer_table_add(pool, slot);
    }
    return true;
}

const char *weft_timer_pool_fault(const WeftTimerPool *pool)
{
    const WeftTimerPoolHead *head = &pool->head;
    uint32_t count = 0;
    uint32_t deferred = 0;
    for (uint32_t block = 0; block <= pool->room / 64; block++) {
        uint64_t mask = pool->taken[block];
        bool is_full = mask == UINT64_MAX;
        if (is_full != (pool->full[block / 64] >> block % 64 & 1) ||
            (block <= head->open && is_full != (block < head->open)) ||
            (block + 1 >= head->blocks && !mask != (block >= head->blocks)))
            return "the set of free slots is wrong";
        for (; mask; mask &= mask - 1, count++) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            if (weft_timer_pool_find(pool, weft_timer_record(pool, slot)->timer) != slot)
                return "one cannot be found";
            deferred += weft_timer_record(pool, slot)->timer >= WEFT_DEFERRED_TIMER;
        }
    }
    return count == head->count && deferred == head->deferred ? NULL : "they are miscounted";
}
