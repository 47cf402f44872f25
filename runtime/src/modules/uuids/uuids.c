/* UUIDs: as values, derived from handles, and stored. */
#include "modules/uuids/uuids.h"

#include "base/error.h"
#include "base/hash_table.h"
#include "base/random.h"
#include "world/copy.h"
#include "world/entity.h"

#include <weft/internal/walk.h>

#include <string.h>

/* UUIDs as values, apart from any world. */

static const char digits[] = "0123456789abcdef0123456789ABCDEF";
static const char layout[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

WeftUuid weft_uuid_new(void)
{
    WeftUuid uuid;
    weft_random_bytes(uuid.bytes, sizeof uuid.bytes);
    return weft_uuid_stamp(uuid);
}

bool weft_uuid_equal(WeftUuid a, WeftUuid b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

char *weft_uuid_format(WeftUuid uuid, char text[WEFT_UUID_TEXT_SIZE])
{
    memcpy(text, layout, sizeof layout);
    for (size_t place = 0, nibble = 0; layout[place]; place++) {
        if (layout[place] == '-')
            continue;
        text[place] = digits[uuid.bytes[nibble / 2] >> (nibble % 2 ? 0 : 4) & 15];
        nibble++;
    }
    return text;
}

bool weft_uuid_parse(const char *text, WeftUuid *uuid)
{
    if (strlen(text) != sizeof layout - 1)
        return false;
    WeftUuid parsed = {{0}};
    for (size_t place = 0, nibble = 0; layout[place]; place++) {
        const char *digit = strchr(digits, text[place]);
        if (layout[place] == '-' ? text[place] != '-' : !digit)
            return false;
        if (layout[place] == '-')
            continue;
        parsed.bytes[nibble / 2] = (uint8_t)(parsed.bytes[nibble / 2] * 16 + (digit - digits) % 16);
        nibble++;
    }
    *uuid = parsed;
    return true;
}

/* The bytes of a UUID that hold the scrambled handle, and those that hold a check on it. Bytes 6 and 8 give
 * up some bits to the version and the variant. */
static const uint8_t handle_bytes[8] = {0, 1, 2, 3, 4, 5, 7, 9};
static const uint8_t check_bytes[8] = {6, 8, 10, 11, 12, 13, 14, 15};

static uint64_t gather(WeftUuid uuid, const uint8_t places[8])
{
    uint64_t value = 0;
    for (int i = 0; i < 8; i++)
        value |= (uint64_t)uuid.bytes[places[i]] << (8 * i);
    return value;
}

size_t weft_uuid_keys_reached(const WeftUuidKeys *keys, WeftEntity entity)
{
    size_t low = 0;
    for (size_t high = keys->later_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (keys->later[middle].first <= entity)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

WeftUuid weft_uuid_derive(const WeftUuidKeys *keys, WeftEntity entity)
{
    size_t later = weft_uuid_keys_reached(keys, entity);
    uint64_t scrambled = weft_mix(entity ^ keys->key[0]);
    uint64_t check = weft_mix(scrambled ^ (later ? keys->later[later - 1].key : keys->key[1]));
    /* So that all of a UUID depends on a later key, and the handle can still be found without knowing which.
     */
    if (later)
        scrambled ^= weft_mix((check & ~(uint64_t)0xC0F0) | 0x8040);
    WeftUuid uuid;
    for (int i = 0; i < 8; i++) {
        uuid.bytes[handle_bytes[i]] = (uint8_t)(scrambled >> (8 * i));
        uuid.bytes[check_bytes[i]] = (uint8_t)(check >> (8 * i));
    }
    return weft_uuid_stamp(uuid);
}

WeftEntity weft_uuid_to_handle(const WeftUuidKeys *keys, WeftUuid uuid)
{
    uint64_t scrambled = gather(uuid, handle_bytes);
    WeftEntity entity = weft_unmix(scrambled) ^ keys->key[0];
    if (weft_uuid_equal(weft_uuid_derive(keys, entity), uuid))
        return entity;
    entity = weft_unmix(scrambled ^ weft_mix(gather(uuid, check_bytes))) ^ keys->key[0];
    return keys->later_count && weft_uuid_equal(weft_uuid_derive(keys, entity), uuid) ? entity
                                                                                      : WEFT_NO_ENTITY;
}

uint64_t weft_uuid_hash(const WeftManager *manager, WeftUuid uuid)
{
    uint64_t halves[2];
    memcpy(halves, &uuid, sizeof halves);
    return weft_mix(weft_mix(halves[0] ^ (uintptr_t)manager) ^ halves[1]);
}

/* The UUID's entry, or the empty one where it belongs. The index has a size. */
static uint32_t *uuid_entry(const WeftManager *manager, WeftUuid uuid)
{
    const WeftUuids *uuids = weft_uuids(manager);
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, uuids->index, uuids->index_size, weft_uuid_hash(manager, uuid),
                    weft_holds(manager, weft_uuid_column(manager), *entry - 1) &&
                        memcmp(weft_stored_uuid(manager, *entry - 1), &uuid, sizeof uuid) == 0);
    return entry;
}

/* Enters the UUID that the slot has. There is room. */
static void uuid_enter(WeftManager *manager, uint32_t slot)
{
    *uuid_entry(manager, *weft_stored_uuid(manager, slot)) = slot + 1;
    weft_uuids(manager)->index_used++;
}

void weft_uuid_reindex(WeftManager *manager)
{
    WeftUuids *uuids = weft_uuids(manager);
    if (uuids->index_used)
        memset(uuids->index, 0, uuids->index_size * sizeof *uuids->index);
    uuids->index_used = 0;
    WeftComponentId id = weft_uuid_column(manager);
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);)
        uuid_enter(manager, walk.slot);
}

void weft_uuid_index_written(WeftManager *manager, WeftTime since)
{
    const WeftUuids *uuids = weft_uuids(manager);
    WeftComponentId id = weft_uuid_column(manager);
    for (WeftWritten each = weft_written(id, since); weft_written_next(manager, &each);) {
        for (uint64_t mask = each.mask & weft_mask(manager, id, each.block); mask; mask &= mask - 1) {
            uint32_t slot = each.block * 64 + weft_lowest_bit(mask);
            if (uuids->index_used >= uuids->index_size / 4 * 3) {
                weft_uuid_reindex(manager);
                return;
            }
            if (!*uuid_entry(manager, *weft_stored_uuid(manager, slot)))
                uuid_enter(manager, slot);
        }
    }
}

bool weft_uuid_reserve(WeftManager *manager, uint32_t count)
{
    WeftUuids *uuids = weft_uuids(manager);
    if (count <= uuids->index_size / 2)
        return true;
    if (!WEFT_GROW(manager, uuids->index, (size_t)count * 4))
        return false;
    uuids->index_size = count * 4;
    weft_uuid_reindex(manager);
    return true;
}

/* The one with this handle's creation count, or NULL. */
static const WeftOrigin *find(WeftOrigins origins, WeftEntity entity)
{
    uint64_t age = entity >> WEFT_SLOT_BITS;
    for (size_t low = 0, high = origins.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (weft_origin_age(&origins.all[middle]) == age)
            return &origins.all[middle];
        if (weft_origin_age(&origins.all[middle]) < age)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

WeftEntity weft_first_handle(WeftOrigins origins, WeftEntity entity)
{
    const WeftOrigin *origin = find(origins, entity);
    return origin && weft_origin_handle(origin) == entity ? weft_origin_first_handle(origin) : entity;
}

WeftEntity weft_present_handle(WeftOrigins origins, WeftEntity first)
{
    const WeftOrigin *origin = find(origins, first);
    if (origin && weft_origin_first_handle(origin) == first)
        return weft_origin_handle(origin);
    return origin && weft_origin_handle(origin) == first ? WEFT_NO_ENTITY : first;
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    WeftUuids *uuids = weft_uuids(manager);
    uuids->keys.key[0] = weft_mix(desc->uuid_seed);
    uuids->keys.key[1] = weft_mix(~desc->uuid_seed);
    if (!desc->uuid_seed)
        weft_random_bytes(uuids->keys.key, sizeof uuids->keys.key);
    uuids->own_key = uuids->keys.key[1];
    uuids->seeded = desc->uuid_seed != 0;
    if (!weft_reserves_capacity(manager))
        return true;
    uuids->index_size = manager->block_limit * 64 * 2;
    return WEFT_GROW(manager, uuids->index, uuids->index_size);
}

const WeftModuleOps weft_uuids_module = {.data_size = sizeof(WeftUuids), .staged = true, .create = create};

/* From an entity to its UUID and back, and adding an entity under a UUID. */

WeftUuid weft_uuid_of(const WeftManager *manager, WeftEntity entity)
{
    if (weft_readable(manager, weft_uuid_column(manager), entity))
        return *weft_stored_uuid(manager, weft_slot(entity));
    return weft_readable(manager, WEFT_ENTITIES, entity)
               ? weft_uuid_derive(&weft_uuids(manager)->keys,
                                  weft_first_handle(weft_origins(manager), entity))
               : (WeftUuid){{0}};
}

WeftEntity weft_uuid_find(const WeftManager *manager, WeftUuid uuid)
{
    uint32_t entry = weft_uuids(manager)->index_used ? *uuid_entry(manager, uuid) : 0;
    if (entry)
        return weft_handle(manager, entry - 1);
    WeftEntity entity =
        weft_present_handle(weft_origins(manager), weft_uuid_to_handle(&weft_uuids(manager)->keys, uuid));
    return weft_alive(manager, entity) && !weft_has(manager, weft_uuid_column(manager), entity)
               ? entity
               : WEFT_NO_ENTITY;
}

/* Makes room in the index for that many more, or reports why there is none. */
static bool make_room(WeftManager *manager, uint32_t count)
{
    if (!weft_uuid_reserve(manager, weft_view(manager, weft_uuid_column(manager))->count + count))
        return weft_out_of_memory(manager, "a UUID");
    if (weft_uuids(manager)->index_used + count > weft_uuids(manager)->index_size / 4 * 3)
        weft_uuid_reindex(manager);
    return true;
}

/* Gives a UUID that no entity has to one that has room in the column. */
static void store_uuid(WeftManager *manager, uint32_t slot, WeftUuid uuid)
{
    weft_column_insert(manager, weft_uuid_column(manager), slot);
    *weft_stored_uuid(manager, slot) = uuid;
    uuid_enter(manager, slot);
    /* After time was rewound, this may be what a handle yet to come would derive. That handle is skipped. */
    WeftEntity twin = weft_uuid_to_handle(&weft_uuids(manager)->keys, uuid);
    if (twin >= manager->next_handle && !(twin & WEFT_DEFERRED))
        manager->next_handle = (twin | (WEFT_MAX_SLOTS - 1)) + 1;
}

static bool give_uuid(WeftManager *manager, WeftEntity entity, WeftUuid uuid)
{
    if (!weft_make_room(manager, weft_uuid_column(manager), weft_slot(entity) / 64))
        return false;
    store_uuid(manager, weft_slot(entity), uuid);
    return true;
}

bool weft_uuids_keep(WeftCopy *copy)
{
    bool ok = make_room(copy->to, copy->count);
    for (uint32_t place = 0; ok && place < copy->count; place++)
        ok = give_uuid(copy->to, copy->made[place], weft_uuid_of(copy->from, copy->sources[place]));
    copy->status = ok ? WEFT_OK : WEFT_ERROR_MEMORY;
    return ok;
}

bool weft_uuids_offer(WeftCopy *copy, const WeftUuid *uuids)
{
    bool ok = make_room(copy->to, copy->count);
    for (uint32_t place = 0; ok && place < copy->count; place++) {
        if (!weft_uuid_equal(uuids[place], (WeftUuid){{0}}) &&
            weft_uuid_find(copy->to, uuids[place]) == WEFT_NO_ENTITY)
            ok = give_uuid(copy->to, copy->made[place], uuids[place]);
    }
    copy->status = ok ? WEFT_OK : WEFT_ERROR_MEMORY;
    return ok;
}

/* Each entity's slot is its place. The staging world borrows the source's key for handles to come, so that
 * none of those derives one of these UUIDs. It is only saved, so it needs no index. */
bool weft_uuids_stage(const WeftCopy *copy)
{
    WeftComponentId id = weft_uuid_column(copy->to);
    for (uint32_t slot = 0; slot < copy->count; slot++) {
        if (slot % 64 == 0 && !weft_column_ensure_chunk(copy->to, id, slot / 64))
            return false;
        weft_column_insert(copy->to, id, slot);
        *weft_stored_uuid(copy->to, slot) = weft_uuid_of(copy->from, copy->sources[slot]);
    }
    WeftUuidKeys *keys = &weft_uuids(copy->to)->keys;
    *keys = weft_uuids(copy->from)->keys;
    if (keys->later_count) {
        keys->later += keys->later_count - 1;
        keys->later_count = 1;
    }
    return true;
}

/* No entity has the UUID. Hooks, on_create and listeners see it already. */
static WeftEntity spawn(WeftManager *manager, WeftUuid uuid, WeftTypeId type, const void *values)
{
    if (manager->clearing || !weft_require_changeable(manager))
        return WEFT_NO_ENTITY;
    if (weft_uuid_equal(uuid, (WeftUuid){{0}})) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot add an entity under the nil UUID");
        return WEFT_NO_ENTITY;
    }
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    uint32_t slot = make_room(manager, 1) ? weft_slot_find(manager, type) : WEFT_NO_SLOT;
    /* The entity begins in that same slot. */
    if (slot == WEFT_NO_SLOT || !weft_make_room(manager, weft_uuid_column(manager), slot / 64) ||
        weft_entity_begin(manager, type, info->columns, info->column_count) == WEFT_NO_SLOT)
        return WEFT_NO_ENTITY;
    store_uuid(manager, slot, uuid);
    if (!values && type)
        values = info->values->defaults;
    if (info->write)
        info->write(manager, slot, values);
    return weft_entity_finish(manager, slot, type, values);
}

WeftEntity weft_uuid_add(WeftManager *manager, WeftUuid uuid)
{
    WeftEntity found = weft_uuid_find(manager, uuid);
    return found != WEFT_NO_ENTITY ? found : spawn(manager, uuid, 0, NULL);
}

WeftEntity weft_uuid_add_as(WeftManager *manager, WeftUuid uuid, WeftComponentId type, const void *values)
{
    const WeftColumnInfo *columns = manager->schema->columns;
    if (type >= manager->schema->column_count || (type && columns[type].kind != WEFT_COLUMN_TYPE)) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot add an entity of type %u, which does not exist",
                  (unsigned)type);
        return WEFT_NO_ENTITY;
    }
    WeftEntity found = weft_uuid_find(manager, uuid);
    if (found == WEFT_NO_ENTITY)
        return spawn(manager, uuid, columns[type].index, values);
    WeftComponentId own = weft_type_column(manager, found);
    if (own == type)
        return found;
    weft_fail(manager, WEFT_ERROR_MISUSE,
              "cannot add an entity of type %s under a UUID that one of type %s has",
              type ? columns[type].name : "none", own ? columns[own].name : "none");
    return WEFT_NO_ENTITY;
}
