/* From an entity to its UUID and back, and adding an entity under a UUID. */
#include "base/error.h"
#include "modules/uuids/derive.h"
#include "modules/uuids/index.h"
#include "world/entity.h"
#include "world/growth.h"
#include "world/module.h"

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
    uint32_t slot = weft_uuid_make_room(manager, 1) ? weft_slot_find(manager, type) : WEFT_NO_SLOT;
    /* The entity begins in that same slot. */
    if (slot == WEFT_NO_SLOT || !weft_make_room(manager, weft_uuid_column(manager), slot / 64) ||
        weft_entity_begin(manager, type, info->columns, info->column_count) == WEFT_NO_SLOT)
        return WEFT_NO_ENTITY;
    weft_column_insert(manager, weft_uuid_column(manager), slot);
    weft_uuid_store(manager, slot, uuid);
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
