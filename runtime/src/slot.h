/* Which slot a new entity gets. That follows from the slots in use and each block's home alone, so a world
 * that is loaded or restored goes on to make the same handles. */
#ifndef WEFT_SLOT_H
#define WEFT_SLOT_H

#include "column.h"

/* Gives the world that many blocks, at most its block_limit. False: out of memory, not yet reported. */
bool weft_slots_grow(WeftManager *manager, uint32_t blocks);

/* Sorts every block into its set again, after the entities' masks and the homes were written directly. */
void weft_slots_rebuild(WeftManager *manager);

/* Where a home with no open block goes: an empty block, a new one, or else any with a hole. Reports failure.
 */
uint32_t weft_slots_find_block(WeftManager *manager);

static inline WeftBlockSet *weft_empty_blocks(const WeftManager *manager)
{
    return &manager->open[manager->schema->type_count];
}

/* A dying entity keeps its slot. */
static inline uint64_t weft_slots_taken(const WeftManager *manager, uint32_t block)
{
    const WeftColumn *entities = weft_view(manager, WEFT_ENTITIES);
    return entities->cells[block].mask | (entities->marks ? entities->marks[block].lingering : 0);
}

/* The lowest hole in the home's blocks, or else elsewhere; WEFT_NO_SLOT on failure, which is reported. */
static inline uint32_t weft_slot_find(WeftManager *manager, WeftTypeId home)
{
    uint32_t block = weft_block_set_first(&manager->open[home], weft_view(manager, WEFT_ENTITIES)->length);
    if (WEFT_UNLIKELY(block == WEFT_NO_BLOCK) && (block = weft_slots_find_block(manager)) == WEFT_NO_BLOCK)
        return WEFT_NO_SLOT;
    return block * 64 + weft_lowest_bit(~weft_slots_taken(manager, block));
}

/* Gives the slot a new handle. The entities' column admits it. */
static inline void weft_slot_take(WeftManager *manager, uint32_t slot, WeftTypeId home)
{
    uint32_t block = slot / 64;
    uint64_t taken = weft_slots_taken(manager, block);
    if (WEFT_UNLIKELY(!taken)) {
        manager->homes[block] = home;
        weft_block_set_remove(weft_empty_blocks(manager), block);
        weft_block_set_add(&manager->open[home], block);
    } else if ((taken | weft_bit(slot)) == UINT64_MAX) {
        weft_block_set_remove(&manager->open[manager->homes[block]], block);
    }
    weft_column_insert(manager, WEFT_ENTITIES, slot);
    *(WeftEntity *)weft_value(manager, WEFT_ENTITIES, slot, sizeof(WeftEntity)) = manager->next_handle | slot;
    manager->next_handle += WEFT_MAX_SLOTS;
}

/* Call once a slot of the block is no longer taken. */
static inline void weft_slot_freed(WeftManager *manager, uint32_t block)
{
    WeftBlockSet *home = &manager->open[manager->homes[block]];
    if (WEFT_UNLIKELY(!weft_slots_taken(manager, block))) {
        weft_block_set_remove(home, block);
        weft_block_set_add(weft_empty_blocks(manager), block);
    } else {
        weft_block_set_add(home, block);
    }
}

#endif
