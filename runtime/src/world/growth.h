/* Finding a slot for a new entity, and growing the world when it has none. */
#ifndef WEFT_GROWTH_H
#define WEFT_GROWTH_H

#include "storage/slot.h"

/* Gives the world that many blocks, at most its block_limit. False: out of memory, not yet reported. */
bool weft_world_grow(WeftManager *manager, uint32_t blocks);

/* For a type with no open block: an empty block, a new one, or else any with a hole. Reports failure. */
uint32_t weft_slots_find_block(WeftManager *manager);

/* The lowest hole in the type's blocks, or else elsewhere; WEFT_NO_SLOT on failure, which is reported. */
static inline uint32_t weft_slot_find(WeftManager *manager, WeftTypeId type)
{
    uint32_t block = weft_block_set_first(&manager->open[type]);
    if (WEFT_UNLIKELY(block == WEFT_NO_BLOCK)) {
        if ((block = weft_slots_find_block(manager)) == WEFT_NO_BLOCK)
            return WEFT_NO_SLOT;
        if (!weft_slots_taken(manager, block))
            manager->block_types[block] = type;
    }
    return block * 64 + weft_lowest_bit(~weft_slots_taken(manager, block));
}

#endif
