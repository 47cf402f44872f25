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
