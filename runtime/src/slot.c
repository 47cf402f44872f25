#include "slot.h"

#include "backlog.h"
#include "listener.h"
#include "memory.h"
#include "report.h"

/* Whatever is kept per slot or block grows here, so that destroying and notifying never have to allocate. */
static bool grow_tables(WeftManager *manager, uint32_t blocks)
{
    for (WeftTypeId home = 0; home <= manager->schema->type_count; home++) {
        if (!WEFT_GROW(manager, manager->open[home].words, weft_words_for(blocks)))
            return false;
    }
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        if (!WEFT_GROW(manager, manager->listeners[i].told, blocks))
            return false;
    }
    return WEFT_GROW(manager, manager->homes, blocks) &&
           WEFT_GROW(manager, manager->present, (size_t)blocks * manager->present_words) &&
           (!manager->reactive || WEFT_GROW(manager, manager->backlog.nodes, (size_t)blocks * 64));
}

bool weft_slots_grow(WeftManager *manager, uint32_t blocks)
{
    uint32_t before = weft_view(manager, WEFT_ENTITIES)->length;
    if (blocks <= before)
        return true;
    if (!grow_tables(manager, blocks) || !weft_column_lengthen(manager, WEFT_ENTITIES, blocks))
        return false;
    for (uint32_t block = before; block < blocks; block++)
        weft_block_set_add(weft_empty_blocks(manager), block);
    return true;
}

void weft_slots_rebuild(WeftManager *manager)
{
    uint32_t length = weft_view(manager, WEFT_ENTITIES)->length;
    for (WeftTypeId home = 0; home <= manager->schema->type_count; home++) {
        for (uint32_t word = 0; word < weft_words_for(length); word++)
            manager->open[home].words[word] = 0;
    }
    for (uint32_t block = 0; block < length; block++) {
        uint64_t taken = weft_slots_taken(manager, block);
        if (!taken)
            weft_block_set_add(weft_empty_blocks(manager), block);
        else if (taken != UINT64_MAX)
            weft_block_set_add(&manager->open[manager->homes[block]], block);
    }
}

uint32_t weft_slots_find_block(WeftManager *manager)
{
    uint32_t length = weft_view(manager, WEFT_ENTITIES)->length;
    uint32_t found = weft_block_set_first(weft_empty_blocks(manager), length);
    if (found != WEFT_NO_BLOCK)
        return found;
    if (length < manager->block_limit) {
        /* Small tables grow fast, to be copied less; big ones slowly, to waste less. */
        uint32_t wanted = length + (length < 16384 ? length / 2 : length / 16) + 4;
        if (weft_slots_grow(manager, wanted < manager->block_limit ? wanted : manager->block_limit))
            return length;
        weft_out_of_memory(manager, "more entities");
        return WEFT_NO_BLOCK;
    }
    for (WeftTypeId home = 0; home < manager->schema->type_count; home++) {
        uint32_t block = weft_block_set_first(&manager->open[home], length);
        if (block < found)
            found = block;
    }
    if (found == WEFT_NO_BLOCK)
        weft_fail(manager, WEFT_ERROR_CAPACITY,
                  "the world is at its capacity: every slot holds a live or dying entity");
    return found;
}
