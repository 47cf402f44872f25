/* Loading the entities: their slots, their handles and the blocks' types. */
#include "state/load/load.h"
#include "world/backlog.h"

static bool check_handles(WeftLoad *load)
{
    const unsigned char *next = load->handles;
    uint64_t issued = load->next_handle - WEFT_MAX_SLOTS;
    bool sound = true;
    for (uint32_t block = 0; block < load->blocks; block++) {
        uint64_t mask = weft_load_mask(load, block);
        if (mask)
            weft_extent_include(&load->targets[WEFT_ENTITIES].extent, block);
        for (; mask; mask &= mask - 1, next += 8) {
            WeftEntity handle = weft_little_get(next, 8);
            sound &= (weft_slot(handle) == block * 64 + weft_lowest_bit(mask)) &
                     (handle - WEFT_MAX_SLOTS < issued);
        }
    }
    return sound || weft_load_damaged(load, "a handle was never issued for its slot");
}

static void fill_handles(WeftLoad *load)
{
    WeftManager *manager = load->manager;
    const unsigned char *next = load->handles;
    manager->next_handle = load->next_handle;
    for (uint32_t block = 0; block < load->blocks; block++) {
        uint64_t mask = weft_load_mask(load, block);
        /* The save's own number for the type, until weft_load_block_types: it keeps a type's chunks together.
         */
        manager->block_types[block] = (WeftTypeId)weft_little_get(load->block_types + (size_t)block * 4, 4);
        WeftEntity *handles =
            mask ? (WeftEntity *)weft_overwrite_place(manager, WEFT_ENTITIES, block, mask) : NULL;
        for (; mask; mask &= mask - 1, next += 8) {
            handles[weft_lowest_bit(mask)] = weft_little_get(next, 8);
            if (manager->listener_count)
                weft_backlog_touch(&manager->backlog, block * 64 + weft_lowest_bit(mask), WEFT_NO_COLUMN);
        }
    }
}

static bool check_room(WeftLoad *load, uint64_t count)
{
    const WeftManager *manager = load->manager;
    if (count <= weft_view(manager, WEFT_ENTITIES)->limit && load->blocks <= manager->block_limit)
        return true;
    return weft_load_fail(
        load, WEFT_ERROR_CAPACITY,
        "the save's %lu entities, spread over %lu slots, need more than the capacity of %lu",
        (unsigned long)count, (unsigned long)load->blocks * 64, (unsigned long)manager->schema->capacity);
}

bool weft_load_entities(WeftLoad *load)
{
    load->item = "its entities";
    if (!weft_load_u64(load, &load->next_handle) || !weft_load_u32(load, &load->blocks, 4))
        return false;
    load->masks = weft_load_bytes(load, load->blocks, 8 + 4);
    if (!load->masks)
        return false;
    load->block_types = load->masks + (size_t)load->blocks * 8;
    uint64_t count = 0;
    for (uint32_t block = 0; block < load->blocks; block++)
        count += weft_bit_count(weft_load_mask(load, block));
    load->handles = weft_load_bytes(load, count, 8);
    if (!load->handles)
        return false;
    if (load->filling) {
        fill_handles(load);
        return true;
    }
    if (weft_slot(load->next_handle) || !load->next_handle || load->next_handle > WEFT_DEFERRED)
        return weft_load_damaged(load, "the next handle is impossible");
    if (load->blocks > WEFT_MAX_SLOTS / 64 || (load->blocks && !weft_load_mask(load, load->blocks - 1)))
        return weft_load_damaged(load, "the number of blocks is wrong");
    return check_handles(load) && check_room(load, count);
}

bool weft_load_block_types(WeftLoad *load)
{
    load->item = "its entities";
    for (uint32_t block = 0; block < load->blocks; block++) {
        uint64_t type = weft_little_get(load->block_types + (size_t)block * 4, 4);
        if (type > load->type_count)
            return weft_load_damaged(load, "a block belongs to no entity type");
        if (load->filling)
            load->manager->block_types[block] = type ? load->types[type - 1] : 0;
    }
    return true;
}
