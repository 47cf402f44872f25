/* From an entity to its UUID and back, and adding an entity under a UUID. */
#include "base/error.h"
#include "modules/uuids/derive.h"
#include "modules/uuids/index.h"
#include "world/entity.h"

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
    uint32_t entry = weft_uuids(manager)->index_used ? *weft_uuid_entry(manager, uuid) : 0;
    if (entry)
        return weft_handle(manager, entry - 1);
    WeftEntity entity =
        weft_present_handle(weft_origins(manager), weft_uuid_to_handle(&weft_uuids(manager)->keys, uuid));
    return weft_alive(manager, entity) && !weft_has(manager, weft_uuid_column(manager), entity)
               ? entity
               : WEFT_NO_ENTITY;
}

bool weft_uuid_make_room(WeftManager *manager, uint32_t count)
{
    if (!weft_uuid_reserve(manager, weft_view(manager, weft_uuid_column(manager))->count + count))
        return weft_out_of_memory(manager, "a UUID");
    if (weft_uuids(manager)->index_used + count > weft_uuids(manager)->index_size / 4 * 3)
        weft_uuid_reindex(manager);
    return true;
}

void weft_uuid_store(WeftManager *manager, uint32_t slot, WeftUuid uuid)
{
    *weft_stored_uuid(manager, slot) = uuid;
    weft_uuid_enter(manager, slot);
    /* After time was rewound, this may be what a handle yet to come would derive. That handle is skipped. */
    WeftEntity twin = weft_uuid_to_handle(&weft_uuids(manager)->keys, uuid);
    if (twin >= manager->next_handle && !(twin & WEFT_DEFERRED))
        manager->next_handle = (twin | (WEFT_MAX_SLOTS - 1)) + 1;
}

WeftEntity weft_uuid_add(WeftManager *manager, WeftUuid uuid)
{
    WeftComponentId id = weft_uuid_column(manager);
    WeftEntity found = weft_uuid_find(manager, uuid);
    if (found != WEFT_NO_ENTITY || manager->clearing)
        return found;
    if (weft_uuid_equal(uuid, (WeftUuid){{0}})) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot add an entity under the nil UUID");
        return WEFT_NO_ENTITY;
    }
    uint32_t slot = weft_uuid_make_room(manager, 1) ? weft_entity_begin(manager, 0, &id, 1) : WEFT_NO_SLOT;
    if (slot == WEFT_NO_SLOT)
        return WEFT_NO_ENTITY;
    weft_uuid_store(manager, slot, uuid);
    return weft_entity_finish(manager, slot, 0, NULL);
}
