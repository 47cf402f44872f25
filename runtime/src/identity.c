#include "identity.h"

#include "entity.h"
#include "memory.h"
#include "mix.h"
#include "report.h"
#include "uuid_stamp.h"

#include <string.h>
#include <weft/internal/walk.h>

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

static WeftUuid derive(const uint64_t key[2], WeftEntity entity)
{
    uint64_t scrambled = weft_mix(entity ^ key[0]);
    uint64_t check = weft_mix(scrambled ^ key[1]);
    WeftUuid uuid;
    for (int i = 0; i < 8; i++) {
        uuid.bytes[handle_bytes[i]] = (uint8_t)(scrambled >> (8 * i));
        uuid.bytes[check_bytes[i]] = (uint8_t)(check >> (8 * i));
    }
    return weft_uuid_stamp(uuid);
}

WeftEntity weft_uuid_origin(const uint64_t key[2], WeftUuid uuid)
{
    WeftEntity entity = weft_unmix(gather(uuid, handle_bytes)) ^ key[0];
    return weft_uuid_equal(derive(key, entity), uuid) ? entity : WEFT_NO_ENTITY;
}

uint64_t weft_uuid_hash(const WeftManager *manager, WeftUuid uuid)
{
    return weft_mix(weft_mix(gather(uuid, handle_bytes) ^ (uintptr_t)manager) ^ gather(uuid, check_bytes));
}

static WeftUuid *stored(const WeftManager *manager, uint32_t slot)
{
    return weft_value(manager, manager->schema->uuid_column, slot, sizeof(WeftUuid));
}

/* The index is open-addressed, and holds slots plus one. An entry outlives its entity, harmlessly, until the
 * index is rebuilt. Returns the UUID's entry, or the empty one where it belongs. */
static uint32_t *entry_for(const WeftManager *manager, WeftUuid uuid)
{
    uint64_t hash = weft_uuid_hash(manager, uuid);
    for (uint64_t place = (hash >> 32) * manager->uuid_index_size >> 32;; place++) {
        uint32_t *entry = &manager->uuid_index[place % manager->uuid_index_size];
        if (!*entry || (weft_holds(manager, manager->schema->uuid_column, *entry - 1) &&
                        weft_uuid_equal(*stored(manager, *entry - 1), uuid)))
            return entry;
    }
}

static void enter(WeftManager *manager, uint32_t slot)
{
    *entry_for(manager, *stored(manager, slot)) = slot + 1;
    manager->uuid_index_used++;
}

void weft_uuid_reindex(WeftManager *manager)
{
    if (!manager->uuid_index_size)
        return;
    memset(manager->uuid_index, 0, manager->uuid_index_size * sizeof *manager->uuid_index);
    manager->uuid_index_used = 0;
    WeftQuery named = {&manager->schema->uuid_column, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &named); weft_walk_entity(&walk);)
        enter(manager, walk.slot);
}

bool weft_uuid_reserve(WeftManager *manager, uint32_t count)
{
    static const WeftUuidFeature feature = {weft_uuid_reserve, weft_uuid_reindex};
    manager->uuids = &feature;
    if (count <= manager->uuid_index_size / 2)
        return true;
    if (!WEFT_GROW(manager, manager->uuid_index, (size_t)count * 4))
        return false;
    manager->uuid_index_size = count * 4;
    weft_uuid_reindex(manager);
    return true;
}

WeftUuid weft_uuid_of(const WeftManager *manager, WeftEntity entity)
{
    if (weft_readable(manager, manager->schema->uuid_column, entity))
        return *stored(manager, weft_slot(entity));
    return weft_readable(manager, WEFT_ENTITIES, entity) ? derive(manager->uuid_key, entity)
                                                         : (WeftUuid){{0}};
}

WeftEntity weft_uuid_find(const WeftManager *manager, WeftUuid uuid)
{
    uint32_t entry = manager->uuid_index_used ? *entry_for(manager, uuid) : 0;
    if (entry)
        return weft_handle(manager, entry - 1);
    WeftEntity entity = weft_uuid_origin(manager->uuid_key, uuid);
    return weft_alive(manager, entity) && !weft_has(manager, manager->schema->uuid_column, entity)
               ? entity
               : WEFT_NO_ENTITY;
}

WeftEntity weft_uuid_add(WeftManager *manager, WeftUuid uuid)
{
    WeftComponentId id = manager->schema->uuid_column;
    WeftEntity found = weft_uuid_find(manager, uuid);
    if (found != WEFT_NO_ENTITY || manager->clearing)
        return found;
    if (weft_uuid_equal(uuid, (WeftUuid){{0}})) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot add an entity under the nil UUID");
        return WEFT_NO_ENTITY;
    }
    if (!weft_uuid_reserve(manager, weft_view(manager, id)->count + 1)) {
        weft_out_of_memory(manager, "a UUID");
        return WEFT_NO_ENTITY;
    }
    if (manager->uuid_index_used >= manager->uuid_index_size / 4 * 3)
        weft_uuid_reindex(manager);
    uint32_t slot = weft_entity_begin(manager, 0, &id, 1);
    if (slot == WEFT_NO_SLOT)
        return WEFT_NO_ENTITY;
    *stored(manager, slot) = uuid;
    enter(manager, slot);
    /* After time was rewound, this may be what a handle yet to come would derive. That handle is skipped. */
    WeftEntity twin = weft_uuid_origin(manager->uuid_key, uuid);
    if (twin >= manager->next_handle && !(twin & WEFT_DEFERRED))
        manager->next_handle = (twin | (WEFT_MAX_SLOTS - 1)) + 1;
    return weft_entity_finish(manager, slot, 0, NULL);
}
