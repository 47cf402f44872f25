/* Loading the keys and origins from which UUIDs are derived, and the UUIDs that the user gave. */
#include "base/mix.h"
#include "modules/uuids/index.h"
#include "state/load/load.h"

enum { ENTRY_SIZE = 4 + sizeof(WeftUuid) };

typedef struct SavedUuids {
    WeftUuidKeys keys;
    uint32_t count;
    const unsigned char *entries;
    WeftOrigins origins;
    WeftLaterKey later[]; /* with room for one more */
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

/* Makes scratch the number of handles before each block, for is_alive. */
static bool index_handles(WeftLoad *load)
{
    if (!weft_load_scratch(load, load->blocks))
        return false;
    for (uint32_t block = 1; block < load->blocks; block++)
        load->scratch[block] = load->scratch[block - 1] + weft_bit_count(weft_load_mask(load, block - 1));
    return true;
}

static bool is_alive(const WeftLoad *load, WeftEntity entity)
{
    uint32_t slot = weft_slot(entity);
    if (!weft_load_alive(load, slot))
        return false;
    size_t index =
        load->scratch[slot / 64] + weft_bit_count(weft_load_mask(load, slot / 64) & (weft_bit(slot) - 1));
    return weft_little_get(load->handles + index * 8, 8) == entity;
}

static bool check_origins(WeftLoad *load, WeftOrigins origins)
{
    for (size_t i = 0; i < origins.count; i++) {
        const WeftOrigin *origin = &origins.all[i];
        if (!is_alive(load, weft_origin_handle(origin)) ||
            (i && weft_origin_age(origin) <= weft_origin_age(origin - 1)))
            return weft_load_damaged(load, "a moved entity is dead or out of order");
        if (weft_little_get(origin->first_slot, 4) >= WEFT_MAX_SLOTS ||
            is_alive(load, weft_origin_first_handle(origin)))
            return weft_load_damaged(load, "a moved entity's first slot is impossible");
    }
    return true;
}

/* No entity, alive or to come, may derive a stored UUID. */
static bool check_underived(WeftLoad *load, const SavedUuids *uuids)
{
    for (uint32_t i = 0; i < uuids->count; i++) {
        WeftEntity twin =
            weft_present_handle(uuids->origins, weft_uuid_to_handle(&uuids->keys, uuid_at(uuids, i)));
        if ((twin >= load->next_handle && !(twin & WEFT_DEFERRED)) ||
            (is_alive(load, twin) && !is_stored(uuids, weft_slot(twin))))
            return weft_load_damaged(load, "two entities share one");
    }
    return true;
}

static void fill(WeftManager *manager, const SavedUuids *uuids)
{
    WeftComponentId id = weft_uuid_column(manager);
    WeftUuids *own = weft_uuids(manager);
    WeftLaterKey *room = own->keys.later;
    own->keys = uuids->keys;
    own->keys.later = room;
    for (size_t i = 0; i < uuids->keys.later_count; i++)
        room[i] = uuids->later[i];
    weft_origins_replace(manager, uuids->origins);
    own->own_key = weft_mix(own->own_key + 1);
    for (uint32_t i = 0; i < uuids->count; i++) {
        uint32_t slot = slot_at(uuids, i);
        weft_overwrite_place(manager, id, slot / 64, weft_mask(manager, id, slot / 64) | weft_bit(slot));
        *weft_stored_uuid(manager, slot) = uuid_at(uuids, i);
    }
    weft_uuid_reindex(manager);
}

static SavedUuids *saved_uuids(const WeftLoad *load)
{
    return load->module_data[WEFT_MODULE_UUIDS];
}

static bool make_room(WeftLoad *load, size_t later_count)
{
    if (!weft_load_grow(load, &load->module_data[WEFT_MODULE_UUIDS],
                        sizeof(SavedUuids) + (later_count + 1) * sizeof(WeftLaterKey), 1))
        return false;
    saved_uuids(load)->keys.later = saved_uuids(load)->later;
    return true;
}

static bool read_uuids(WeftLoad *load)
{
    load->item = "its UUIDs";
    if (!make_room(load, 0))
        return false;
    SavedUuids *uuids = saved_uuids(load);
    if (!weft_load_u64(load, &uuids->keys.key[0]) || !weft_load_u64(load, &uuids->keys.key[1]) ||
        !weft_load_u32(load, &uuids->count, 4))
        return false;
    uuids->entries = weft_load_bytes(load, uuids->count, ENTRY_SIZE);
    if (!uuids->entries)
        return false;
    if (load->filling)
        fill(load->manager, uuids);
    return load->filling || !uuids->count || (check_slots(load, uuids) && check_distinct(load, uuids));
}

static bool read_section(WeftLoad *load)
{
    uint32_t count;
    const unsigned char *next = weft_load_u32(load, &count, 4) ? weft_load_bytes(load, count, 16) : NULL;
    if (!next)
        return false;
    size_t moved = (size_t)(load->end - load->next) / sizeof(WeftOrigin);
    const unsigned char *origins = weft_load_bytes(load, moved, sizeof(WeftOrigin));
    if (load->filling || !make_room(load, count))
        return load->filling;
    SavedUuids *uuids = saved_uuids(load);
    uuids->origins = (WeftOrigins){(const WeftOrigin *)origins, moved};
    for (size_t i = 0; i < count; i++, next += 16) {
        uuids->later[i] = (WeftLaterKey){weft_little_get(next, 8), weft_little_get(next + 8, 8)};
        if (uuids->later[i].first >= load->next_handle ||
            (i && uuids->later[i].first <= uuids->later[i - 1].first))
            return weft_load_damaged(load, "a key is out of order");
    }
    uuids->keys.later_count = count;
    return true;
}

/* Drops the later keys whose entities have all died, except the one in force. Scratch marks those in use. */
static bool drop_unused_keys(WeftLoad *load, WeftUuidKeys *keys)
{
    if (!weft_load_scratch(load, keys->later_count + 1))
        return false;
    const unsigned char *next = load->handles;
    for (uint32_t block = 0; block < load->blocks; block++) {
        for (uint32_t left = weft_bit_count(weft_load_mask(load, block)); left; left--, next += 8)
            load->scratch[weft_uuid_keys_reached(keys, weft_little_get(next, 8))] = 1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < keys->later_count; i++) {
        if (load->scratch[i + 1] || i + 1 == keys->later_count)
            keys->later[kept++] = keys->later[i];
    }
    keys->later_count = kept;
    return true;
}

static bool would_derive_a_stored_uuid(const WeftLoad *load, const SavedUuids *uuids)
{
    for (uint32_t i = 0; i < uuids->count; i++) {
        WeftEntity twin = weft_uuid_to_handle(&uuids->keys, uuid_at(uuids, i));
        if (twin >= load->next_handle && !(twin & WEFT_DEFERRED))
            return true;
    }
    return false;
}

/* Without a seed, each load begins a history of its own. A world with one goes on as the saved world would.
 */
static void add_own_key(const WeftLoad *load, SavedUuids *uuids)
{
    const WeftUuids *own = weft_uuids(load->manager);
    if (own->seeded)
        return;
    WeftLaterKey *added = &uuids->later[uuids->keys.later_count++];
    *added = (WeftLaterKey){load->next_handle, own->own_key};
    do
        added->key = weft_mix(added->key + 1);
    while (would_derive_a_stored_uuid(load, uuids));
}

static bool settle_keys(WeftLoad *load)
{
    SavedUuids *uuids = saved_uuids(load);
    load->item = "its UUIDs";
    if (load->filling)
        return true;
    if ((uuids->count || uuids->origins.count) &&
        !(index_handles(load) && check_origins(load, uuids->origins) && check_underived(load, uuids)))
        return false;
    if (uuids->keys.later_count && !drop_unused_keys(load, &uuids->keys))
        return false;
    add_own_key(load, uuids);
    return true;
}

static bool reserve(WeftLoad *load)
{
    WeftManager *manager = load->manager;
    return weft_uuid_reserve(manager, saved_uuids(load)->count) &&
           WEFT_GROW(manager, weft_uuids(manager)->origins, saved_uuids(load)->origins.count) &&
           WEFT_GROW_AHEAD(manager, weft_uuids(manager)->keys.later, saved_uuids(load)->keys.later_count);
}

const WeftLoader weft_uuids_loader = {
    .section_name = "uuids",
    .section = read_section,
    .after_entities = read_uuids,
    .finish = settle_keys,
    .reserve = reserve,
};
