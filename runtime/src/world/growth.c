#include "world/growth.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/backlog.h"
#include "world/listener.h"

/* All that is kept per slot or block grows here, so that destroying and notifying never have to allocate. */
bool weft_world_grow(WeftManager *manager, uint32_t blocks)
{
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        if (!WEFT_GROW(manager, manager->listeners[i]->told, blocks))
            return false;
    }
    return (!manager->has_callbacks || weft_backlog_grow(manager, blocks)) &&
           weft_slots_grow(manager, blocks);
}

uint32_t weft_slots_find_block(WeftManager *manager)
{
    uint32_t length = weft_view(manager, WEFT_ENTITIES)->length;
    uint32_t found = weft_block_set_first(weft_empty_blocks(manager));
    if (found != WEFT_NO_BLOCK)
        return found;
    if (length < manager->block_limit) {
        /* Small tables grow fast, to be copied less; big ones slowly, to waste less. */
        uint32_t wanted = length + (length < 16384 ? length / 2 : length / 16) + 4;
        if (weft_world_grow(manager, wanted < manager->block_limit ? wanted : manager->block_limit))
            return length;
        weft_out_of_memory(manager, "more entities");
        return WEFT_NO_BLOCK;
    }
    for (WeftTypeId type = 0; type < manager->schema->type_count; type++) {
        uint32_t block = weft_block_set_first(&manager->open[type]);
        if (block < found)
            found = block;
    }
    if (found == WEFT_NO_BLOCK)
        weft_fail(manager, WEFT_ERROR_CAPACITY,
                  "the world is at its capacity: every slot holds a live or dying entity");
    return found;
}
