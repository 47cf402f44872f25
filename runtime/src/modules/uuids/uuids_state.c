/* UUIDs in snapshots, saves, loads and compaction, and their validation. */
#include "base/error.h"
#include "base/hash_table.h"
#include "modules/uuids/uuids.h"
#include "state/compact/compact.h"
#include "state/load/load.h"
#include "state/save/encode.h"
#include "state/snapshot/snapshot.h"

#include <weft/internal/walk.h>

/* The origins follow it, unless the world has stamps. Then they are an array. */
typedef struct Taken {
    uint64_t key[2];
    uint32_t stored;
    uint32_t later_count;
    size_t origin_count;
    WeftLaterKey later[];
} Taken;

static size_t take(const WeftManager *manager, void *to)
{
    const WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    WeftOrigins origins = weft_has_stamps(manager) ? (WeftOrigins){NULL, 0} : weft_origins(manager);
    Taken *taken = to;
    if (taken)
        *taken = (Taken){{keys->key[0], keys->key[1]},
                         weft_view(manager, weft_uuid_column(manager))->count,
                         (uint32_t)keys->later_count,
                         weft_origins(manager).count};
    for (size_t i = 0; taken && i < keys->later_count; i++)
        taken->later[i] = keys->later[i];
    if (taken && origins.count)
        memcpy(taken->later + keys->later_count, origins.all, origins.count * sizeof(WeftOrigin));
    return sizeof(Taken) + keys->later_count * sizeof(WeftLaterKey) + origins.count * sizeof(WeftOrigin);
}

static bool reserve_for_restore(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    return weft_uuid_reserve(manager, taken->stored) &&
           WEFT_GROW(manager, weft_uuids(manager)->origins, taken->origin_count) &&
           WEFT_GROW_AHEAD(manager, weft_uuids(manager)->keys.later, taken->later_count);
}

static void restore(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    *keys = (WeftUuidKeys){{taken->key[0], taken->key[1]}, keys->later, taken->later_count};
    for (size_t i = 0; i < keys->later_count; i++)
        keys->later[i] = taken->later[i];
    if (!weft_has_stamps(manager))
        weft_origins_replace(manager, (WeftOrigins){(const WeftOrigin *)(taken->later + taken->later_count),
                                                    taken->origin_count});
    if (taken->stored && weft_overwritten_since(manager))
        weft_uuid_index_written(manager, weft_overwritten_since(manager));
    else if (taken->stored)
        weft_uuid_reindex(manager);
}

static uint32_t array_count(const WeftSchema *schema)
{
    return schema->columns[WEFT_ENTITIES].tracked;
}

/* Origins change only when everything counts as written. */
static void take_origins(const WeftManager *manager, WeftArrays *arrays)
{
    WeftKeptArray kept = weft_array_to_take(arrays, weft_origins(manager).count * sizeof(WeftOrigin));
    if (kept.bytes && kept.size && !kept.since)
        memcpy(kept.bytes, weft_origins(manager).all, kept.size);
}

static void restore_origins(WeftManager *manager, WeftArrays *arrays)
{
    WeftKeptArray kept = weft_array_to_restore(arrays);
    WeftOrigins now = weft_origins(manager);
    if (kept.since || (kept.size == now.count * sizeof(WeftOrigin) &&
                       (!kept.size || memcmp(kept.bytes, now.all, kept.size) == 0)))
        return;
    weft_origins_replace(manager,
                         (WeftOrigins){(const WeftOrigin *)kept.bytes, kept.size / sizeof(WeftOrigin)});
    weft_stamp_everything(manager);
}

const WeftSnapshotter weft_uuids_snapshotter = {.take = take,
                                                .reserve = reserve_for_restore,
                                                .restore = restore,
                                                .array_count = array_count,
                                                .take_arrays = take_origins,
                                                .restore_arrays = restore_origins};

/* UUIDs are saved, and not hashed. */

static void encode_uuids(WeftWriter *writer, const WeftManager *manager)
{
    if (writer->purpose == WEFT_TO_HASH)
        return;
    WeftComponentId id = weft_uuid_column(manager);
    weft_put(writer, weft_uuids(manager)->keys.key[0], 8);
    weft_put(writer, weft_uuids(manager)->keys.key[1], 8);
    weft_put(writer, weft_view(manager, id)->count, 4);
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);) {
        weft_put(writer, walk.slot, 4);
        weft_put_bytes(writer, weft_stored_uuid(manager, walk.slot), sizeof(WeftUuid));
    }
}

static void encode_section(WeftWriter *writer, const WeftManager *manager)
{
    if (writer->purpose == WEFT_TO_HASH)
        return;
    const WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    size_t key_count = weft_uuid_keys_reached(keys, manager->next_handle - 1);
    WeftOrigins origins = weft_origins(manager);
    size_t first = 0;
    while (first < origins.count && !weft_alive(manager, weft_origin_handle(&origins.all[first])))
        first++;
    if (!key_count && first == origins.count)
        return;
    weft_put(writer, key_count, 4);
    for (size_t i = 0; i < key_count; i++) {
        weft_put(writer, keys->later[i].first, 8);
        weft_put(writer, keys->later[i].key, 8);
    }
    for (size_t i = first; i < origins.count; i++) {
        if (weft_alive(manager, weft_origin_handle(&origins.all[i])))
            memcpy(weft_room(writer, sizeof(WeftOrigin)), &origins.all[i], sizeof(WeftOrigin));
    }
}

const WeftSaver weft_uuids_saver = {
    .section_name = "uuids", .section = encode_section, .after_entities = encode_uuids};

/* Loading the keys and origins from which UUIDs are derived, and the UUIDs that the user gave. */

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

/* Scratch is a hash table of indexes plus one. */
static bool check_distinct(WeftLoad *load, const SavedUuids *uuids)
{
    size_t size = (size_t)uuids->count * 2;
    if (!weft_load_scratch(load, size))
        return false;
    for (uint32_t i = 0; i < uuids->count; i++) {
        WeftUuid uuid = uuid_at(uuids, i);
        if (weft_uuid_equal(uuid, (WeftUuid){{0}}))
            return weft_load_damaged(load, "one is nil");
        uint32_t *entry;
        WEFT_FIND_ENTRY(entry, load->scratch, size, weft_uuid_hash(load->manager, uuid),
                        weft_uuid_equal(uuid, uuid_at(uuids, *entry - 1)));
        if (*entry)
            return weft_load_damaged(load, "two entities share one");
        *entry = i + 1;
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

static bool check_origins(WeftLoad *load, WeftOrigins origins)
{
    for (size_t i = 0; i < origins.count; i++) {
        const WeftOrigin *origin = &origins.all[i];
        if (!weft_load_has_entity(load, weft_origin_handle(origin)) ||
            (i && weft_origin_age(origin) <= weft_origin_age(origin - 1)))
            return weft_load_damaged(load, "a moved entity is dead or out of order");
        if (weft_little_get(origin->first_slot, 4) >= WEFT_MAX_SLOTS ||
            weft_load_has_entity(load, weft_origin_first_handle(origin)))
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
            (weft_load_has_entity(load, twin) && !is_stored(uuids, weft_slot(twin))))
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
        weft_overwrite_chunk(manager, id, slot / 64, weft_mask(manager, id, slot / 64) | weft_bit(slot));
        *weft_stored_uuid(manager, slot) = uuid_at(uuids, i);
    }
    weft_uuid_reindex(manager);
}

static SavedUuids *saved_uuids(const WeftLoad *load)
{
    return load->module_data[WEFT_MODULE_UUIDS];
}

static bool reserve_saved_uuids(WeftLoad *load, size_t later_count)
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
    if (!reserve_saved_uuids(load, 0))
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
    if (load->filling || !reserve_saved_uuids(load, count))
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
        !(weft_load_index_handles(load) && check_origins(load, uuids->origins) &&
          check_underived(load, uuids)))
        return false;
    if (uuids->keys.later_count && !drop_unused_keys(load, &uuids->keys))
        return false;
    add_own_key(load, uuids);
    return true;
}

static bool reserve_for_load(WeftLoad *load)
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
    .reserve = reserve_for_load,
};

/* Each entity keeps its UUID: a derived one through its origin, and a stored one through a new index. */

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* By the index of `moves`. One with a stored UUID needs no origin, so it counts as made where it ends up. */
static void find_first_slots(const WeftManager *manager, const WeftMoves *moves, uint32_t *slots)
{
    uint32_t index = 0;
    for (uint32_t block = 0; block < moves->old_block_count; block++) {
        uint64_t stored = weft_mask(manager, weft_uuid_column(manager), block);
        for (uint64_t mask = moves->old_blocks[block].alive; mask; mask &= mask - 1, index++) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            slots[index] = stored & weft_bit(slot) ? weft_slot(moves->handles[index]) : slot;
        }
    }
    WeftOrigins old = weft_origins(manager);
    for (size_t i = 0; i < old.count; i++) {
        WeftEntity entity = weft_origin_handle(&old.all[i]);
        if (weft_moves_find(moves, entity) != WEFT_NO_ENTITY)
            slots[weft_moves_index(moves, weft_slot(entity))] =
                weft_slot(weft_origin_first_handle(&old.all[i]));
    }
}

static void sort_by_digit(const WeftOrigin *from, WeftOrigin *to, size_t count, uint64_t oldest, int shift)
{
    uint32_t places[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[((weft_origin_age(&from[i]) - oldest) >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[places[((weft_origin_age(&from[i]) - oldest) >> shift) % DIGITS]++] = from[i];
}

/* A radix sort. False: out of memory. */
static bool sort_by_age(WeftMemory *memory, WeftOrigin **origins, size_t count)
{
    uint64_t oldest = UINT64_MAX;
    uint64_t youngest = 0;
    bool sorted = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t age = weft_origin_age(&(*origins)[i]);
        sorted &= age >= youngest;
        oldest = age < oldest ? age : oldest;
        youngest = age > youngest ? age : youngest;
    }
    WeftOrigin *spare = sorted ? NULL : weft_allocate(memory, count * sizeof *spare, 0);
    for (int shift = 0; spare && (youngest - oldest) >> shift; shift += DIGIT_BITS) {
        WeftOrigin *from = *origins;
        sort_by_digit(from, spare, count, oldest, shift);
        *origins = spare;
        spare = from;
    }
    weft_release(memory, spare);
    return sorted || spare;
}

static bool prepare(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    uint32_t *first_slots = weft_allocate(manager->memory, moves->count * sizeof *first_slots, 0);
    if (!first_slots)
        return false;
    find_first_slots(manager, moves, first_slots);
    size_t count = 0;
    for (uint32_t i = 0; i < moves->count; i++)
        count += first_slots[i] != weft_slot(moves->handles[i]);
    WeftOrigin *origins = count ? weft_allocate(manager->memory, count * sizeof *origins, 0) : NULL;
    for (uint32_t i = 0, listed = 0; origins && i < moves->count; i++) {
        if (first_slots[i] == weft_slot(moves->handles[i]))
            continue;
        weft_little_put(origins[listed].handle, moves->handles[i], 8);
        weft_little_put(origins[listed++].first_slot, first_slots[i], 4);
    }
    weft_release(manager->memory, first_slots);
    bool ok = !count || (origins && sort_by_age(manager->memory, &origins, count));
    *prepared = origins;
    return ok;
}

/* If there is no memory for a smaller index, the old one serves. */
static void shrink_index(WeftManager *manager)
{
    WeftUuids *uuids = weft_uuids(manager);
    uint32_t size = weft_view(manager, weft_uuid_column(manager))->count * 4;
    uint32_t *index = NULL;
    if (weft_reserves_capacity(manager) || size >= uuids->index_size || !WEFT_GROW(manager, index, size))
        return;
    weft_release(manager->memory, uuids->index);
    uuids->index = index;
    uuids->index_size = size;
    uuids->index_used = 0;
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    WeftUuids *uuids = weft_uuids(manager);
    WeftOrigin *old = uuids->origins;
    uuids->origins = *prepared;
    uuids->origin_count = weft_allocated_size(*prepared) / sizeof(WeftOrigin);
    *prepared = old;
    shrink_index(manager);
    weft_uuid_reindex(manager);
}

const WeftCompactor weft_uuids_compactor = {.prepare = prepare, .finish = finish};

bool weft_uuids_validate(const WeftManager *manager)
{
    const WeftUuids *uuids = weft_uuids(manager);
    WeftComponentId id = weft_uuid_column(manager);
    uint32_t entries = 0;
    for (uint32_t place = 0; place < uuids->index_size; place++)
        entries += uuids->index[place] != 0;
    if (!WEFT_CHECK(manager, entries <= uuids->index_used && (!entries || entries < uuids->index_size),
                    "the index of UUIDs is full, or miscounted"))
        return false;
    for (size_t i = 0; i < uuids->keys.later_count; i++) {
        WeftEntity first = uuids->keys.later[i].first;
        if (!WEFT_CHECK(manager,
                        first <= manager->next_handle && (!i || first > uuids->keys.later[i - 1].first),
                        "the keys of UUIDs are out of order"))
            return false;
    }
    for (size_t i = 1; i < uuids->origin_count; i++) {
        if (!WEFT_CHECK(manager,
                        weft_origin_age(&uuids->origins[i - 1]) < weft_origin_age(&uuids->origins[i]),
                        "the origins of moved entities are out of order"))
            return false;
    }
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);) {
        if (!WEFT_CHECK(manager,
                        weft_uuid_find(manager, *weft_stored_uuid(manager, walk.slot)) ==
                            weft_handle(manager, walk.slot),
                        "the UUID in slot %lu does not find its entity", (unsigned long)walk.slot))
            return false;
    }
    return true;
}
