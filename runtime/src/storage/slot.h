/* Which slot a new entity gets. That follows from the slots in use and each block's type alone, so a world
 * that is loaded or restored goes on to make the same handles. */
#ifndef WEFT_SLOT_H
#define WEFT_SLOT_H

#include "storage/column.h"

/* The storage's part of weft_world_grow. */
bool weft_slots_grow(WeftManager *manager, uint32_t blocks);

/* Sorts every block into its set again, after the entities' masks and the block_types were written directly.
 */
void weft_slots_rebuild(WeftManager *manager);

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

/* Gives the slot a new handle. The entities' column has room for it, and an empty block has this type. */
static inline void weft_slot_take(WeftManager *manager, uint32_t slot, WeftTypeId type)
{
    uint32_t block = slot / 64;
    uint64_t taken = weft_slots_taken(manager, block);
    if (WEFT_UNLIKELY(!taken)) {
        weft_block_set_remove(weft_empty_blocks(manager), block);
        weft_block_set_add(&manager->open[type], block);
    } else if ((taken | weft_bit(slot)) == UINT64_MAX) {
        weft_block_set_remove(&manager->open[manager->block_types[block]], block);
    }
    weft_column_insert(manager, WEFT_ENTITIES, slot);
    *(WeftEntity *)weft_value(manager, WEFT_ENTITIES, slot, sizeof(WeftEntity)) = manager->next_handle | slot;
    manager->next_handle += WEFT_MAX_SLOTS;
}

/* Call once a slot of the block is no longer taken. */
static inline void weft_slot_freed(WeftManager *manager, uint32_t block)
{
    WeftBlockSet *type = &manager->open[manager->block_types[block]];
    if (WEFT_UNLIKELY(!weft_slots_taken(manager, block))) {
        weft_block_set_remove(type, block);
        weft_block_set_add(weft_empty_blocks(manager), block);
    } else {
        weft_block_set_add(type, block);
    }
}

#endif
