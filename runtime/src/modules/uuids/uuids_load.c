/* Loading the key from which UUIDs are derived, and the UUIDs that the user gave. */
#include "modules/uuids/derive.h"
#include "modules/uuids/index.h"
#include "state/load/load.h"

enum { ENTRY_SIZE = 4 + sizeof(WeftUuid) };

typedef struct SavedUuids {
    uint64_t key[2];
    uint32_t count;
    const unsigned char *entries;
} SavedUuids;

static uint32_t slot_at(const SavedUuids *uuids, size_t index)
{
    return (uint32_t)weft_little_get(uuids->entries + index * ENTRY_SIZE, 4);
}

static WeftUuid uuid_at(const SavedUuids *uuids, size_t index)
{
    WeftUuid uuid;
    memcpy(&uuid, uuids->entries + index * ENTRY_SIZE + 4, sizeof uuid);
    return uuid;
}

static bool check_slots(WeftLoad *load, const SavedUuids *uuids)
{
    WeftLoadTarget *target = &load->targets[weft_uuid_column(load->manager)];
    target->count = uuids->count;
    for (uint32_t i = 0; i < uuids->count; i++) {
        if (!weft_load_alive(load, slot_at(uuids, i)) || (i && slot_at(uuids, i) <= slot_at(uuids, i - 1)))
            return weft_load_damaged(load, "a slot is empty or out of order");
        weft_extent_include(&target->extent, slot_at(uuids, i) / 64);
    }
    return true;
}

/* Scratch is an open-addressed table of indexes plus one. */
static bool check_distinct(WeftLoad *load, const SavedUuids *uuids)
{
    size_t size = (size_t)uuids->count * 2;
    if (!weft_load_scratch(load, size))
        return false;
    for (uint32_t i = 0; i < uuids->count; i++) {
        WeftUuid uuid = uuid_at(uuids, i);
        if (weft_uuid_equal(uuid, (WeftUuid){{0}}))
            return weft_load_damaged(load, "one is nil");
        size_t place = (size_t)(weft_uuid_hash(load->manager, uuid) % size);
        for (; load->scratch[place]; place = (place + 1) % size) {
            if (weft_uuid_equal(uuid, uuid_at(uuids, load->scratch[place] - 1)))
                return weft_load_damaged(load, "two entities share one");
        }
        load->scratch[place] = i + 1;
    }
    return true;
}

static bool is_stored(const SavedUuids *uuids, uint32_t slot)
{
    uint32_t low = 0;
    for (uint32_t high = uuids->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (slot_at(uuids, middle) < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low < uuids->count && slot_at(uuids, low) == slot;
}

/* No entity, alive or to come, may derive a stored UUID. Scratch counts the handles before each block. */
static bool check_underived(WeftLoad *load, const SavedUuids *uuids)
{
    if (!weft_load_scratch(load, load->blocks))
        return false;
    for (uint32_t block = 1; block < load->blocks; block++)
        load->scratch[block] = load->scratch[block - 1] + weft_bit_count(weft_load_mask(load, block - 1));
    for (uint32_t i = 0; i < uuids->count; i++) {
        WeftEntity twin = weft_uuid_to_handle(uuids->key, uuid_at(uuids, i));
        uint32_t slot = weft_slot(twin);
        bool taken = twin >= load->next_handle && !(twin & WEFT_DEFERRED);
        if (!taken && twin != WEFT_NO_ENTITY && weft_load_alive(load, slot) && !is_stored(uuids, slot)) {
            size_t index = load->scratch[slot / 64] +
                           weft_bit_count(weft_load_mask(load, slot / 64) & (weft_bit(slot) - 1));
            taken = weft_little_get(load->handles + index * 8, 8) == twin;
        }
        if (taken)
            return weft_load_damaged(load, "two entities share one");
    }
    return true;
}

static void fill(WeftManager *manager, const SavedUuids *uuids)
{
    WeftComponentId id = weft_uuid_column(manager);
    memcpy(weft_uuids(manager)->key, uuids->key, sizeof uuids->key);
    for (uint32_t i = 0; i < uuids->count; i++) {
        uint32_t slot = slot_at(uuids, i);
        weft_overwrite_place(manager, id, slot / 64, weft_mask(manager, id, slot / 64) | weft_bit(slot));
        *weft_stored_uuid(manager, slot) = uuid_at(uuids, i);
    }
    weft_uuid_reindex(manager);
}

static bool read_uuids(WeftLoad *load)
{
    SavedUuids uuids;
    load->item = "its UUIDs";
    if (!weft_load_u64(load, &uuids.key[0]) || !weft_load_u64(load, &uuids.key[1]) ||
        !weft_load_u32(load, &uuids.count, 4))
        return false;
    uuids.entries = weft_load_bytes(load, uuids.count, ENTRY_SIZE);
    if (!uuids.entries)
        return false;
    if (load->filling)
        fill(load->manager, &uuids);
    return load->filling || !uuids.count ||
           (check_slots(load, &uuids) && check_distinct(load, &uuids) && check_underived(load, &uuids));
}

static bool reserve(WeftLoad *load)
{
    return weft_uuid_reserve(load->manager, (uint32_t)load->targets[weft_uuid_column(load->manager)].count);
}

const WeftLoader weft_uuids_loader = {.after_entities = read_uuids, .reserve = reserve};
