#include "storage/slot.h"

#include "base/memory.h"

static bool grow_tables(WeftManager *manager, uint32_t blocks)
{
    for (WeftTypeId type = 0; type <= manager->schema->type_count; type++) {
        if (!WEFT_GROW(manager, manager->open[type].words, weft_words_for(blocks)))
            return false;
    }
    return WEFT_GROW(manager, manager->block_types, blocks) &&
           WEFT_GROW(manager, manager->used_columns, (size_t)blocks * manager->used_words);
}

bool weft_slots_grow(WeftManager *manager, uint32_t blocks)
{
    uint32_t before = weft_view(manager, WEFT_ENTITIES)->length;
    if (blocks <= before)
        return true;
    if (!grow_tables(manager, blocks) || !weft_column_grow(manager, WEFT_ENTITIES, blocks))
        return false;
    for (uint32_t block = before; block < blocks; block++)
        weft_block_set_add(weft_empty_blocks(manager), block);
    return true;
}

void weft_slots_rebuild(WeftManager *manager)
{
    uint32_t length = weft_view(manager, WEFT_ENTITIES)->length;
    for (WeftTypeId type = 0; type <= manager->schema->type_count; type++) {
        for (uint32_t word = 0; word < weft_words_for(length); word++)
            manager->open[type].words[word] = 0;
    }
    for (uint32_t block = 0; block < length; block++) {
        uint64_t taken = weft_slots_taken(manager, block);
        if (!taken)
            weft_block_set_add(weft_empty_blocks(manager), block);
        else if (taken != UINT64_MAX)
            weft_block_set_add(&manager->open[manager->block_types[block]], block);
    }
}

bool weft_slot_vacate_slowly(WeftManager *manager, uint32_t slot)
{
    uint32_t block = slot / 64;
    uint64_t bit = weft_bit(slot);
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        if (weft_cell(manager, each.id, block)->mask & bit)
            weft_column_erase(manager, each.id, slot);
    }
    weft_slot_freed(manager, block);
    manager->edits++;
    return true;
}

bool weft_slot_vacate(WeftManager *manager, uint32_t slot)
{
    if (WEFT_UNLIKELY(weft_has_stamps(manager)))
        return weft_slot_vacate_slowly(manager, slot);
    if (manager->used_words == 1)
        return weft_slot_vacate_quickly(manager, slot, 1);
    return weft_slot_vacate_quickly(manager, slot, manager->used_words);
}
