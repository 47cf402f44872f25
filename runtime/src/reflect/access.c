/* A world's content by id. The ids come from the user, so each is checked. */
#include "base/bytes.h"
#include "base/error.h"
#include "modules/events/events.h"
#include "modules/links/any_link.h"
#include "modules/lists/lists.h"
#include "reflect/kinds.h"

#include <weft/internal/by_id.h>
#include <weft/internal/edit.h>
#include <weft/internal/modules/uuids.h>

#include <string.h>

static const WeftType link_type = {
    .name = "Link",
    .kind = WEFT_KIND_STRUCT,
    .size = sizeof(WeftEntity),
    .align = _Alignof(WeftEntity),
    .fields = &(
        const WeftField){.name = "target", .kind = WEFT_KIND_ENTITY, .size = sizeof(WeftEntity), .count = 1},
    .field_count = 1,
};

WeftEntity weft_entity_create(WeftManager *manager)
{
    return weft_spawn(manager, 0, NULL);
}

WeftEntity weft_entity_spawn(WeftManager *manager, WeftComponentId type, const void *values)
{
    if (weft_component_kind(manager, type) != WEFT_COMPONENT_ENTITY_TYPE)
        return WEFT_NO_ENTITY;
    return weft_spawn_as(manager, type, values);
}

const WeftType *weft_spawn_type(const WeftManager *manager, WeftComponentId type)
{
    if (weft_component_kind(manager, type) != WEFT_COMPONENT_ENTITY_TYPE)
        return NULL;
    return manager->schema->types[manager->schema->columns[type].index].values;
}

bool weft_entity_destroy(WeftManager *manager, WeftEntity entity)
{
    return weft_destroy(manager, entity);
}

bool weft_entity_alive(const WeftManager *manager, WeftEntity entity)
{
    return weft_alive(manager, entity);
}

size_t weft_entity_count(const WeftManager *manager)
{
    return weft_view(manager, WEFT_ENTITIES)->count;
}

WeftComponentId weft_entity_type(const WeftManager *manager, WeftEntity entity)
{
    return weft_type_column(manager, entity);
}

size_t weft_entity_components(const WeftManager *manager, WeftEntity entity, WeftComponentId *ids,
                              size_t capacity)
{
    size_t count = 0;
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        if (!weft_readable(manager, id, entity))
            continue;
        if (count < capacity)
            ids[count] = id;
        count++;
    }
    return count;
}

WeftComponentKind weft_component_kind(const WeftManager *manager, WeftComponentId id)
{
    return weft_kind_in(manager->schema, id);
}

const WeftType *weft_component_type(const WeftManager *manager, WeftComponentId id)
{
    WeftComponentKind kind = weft_component_kind(manager, id);
    if (kind == WEFT_COMPONENT_RELATION)
        return &link_type;
    return kind == WEFT_COMPONENT_DATA ? manager->schema->columns[id].type : NULL;
}

WEFT_NOINLINE void *weft_get_any(const WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    const WeftType *type = weft_component_type(manager, id);
    return type ? weft_get(manager, id, entity, type->size) : NULL;
}

void *(weft_component_get)(WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    return weft_get_by_id(manager, entity, id);
}

const void *(weft_component_peek)(const WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    return weft_peek_by_id(manager, entity, id);
}

bool weft_component_has(const WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    return weft_component_kind(manager, id) && weft_has(manager, id, entity);
}

static bool can_change(const WeftManager *manager, WeftComponentId id)
{
    WeftComponentKind kind = weft_component_kind(manager, id);
    if (kind == WEFT_COMPONENT_ENTITY_TYPE)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot set or remove %s, which is an entity type",
                         manager->schema->columns[id].name);
    return kind != WEFT_COMPONENT_UNKNOWN;
}

/* A module's column has no defaults. */
static bool refuse_defaults(const WeftManager *manager, WeftComponentId id)
{
    return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot set %s without %s",
                     manager->schema->columns[id].name,
                     manager->schema->columns[id].derived ? "one of its tags" : "a target");
}

static bool set_owned(WeftManager *manager, WeftEntity entity, WeftComponentId id, const void *value)
{
    if (!weft_alive(manager, entity))
        return false;
    WeftEntity target;
    if (value && weft_component_kind(manager, id) == WEFT_COMPONENT_RELATION) {
        memcpy(&target, value, sizeof target);
        return weft_column_owner(manager, id)->link(manager, id, entity, target, NULL);
    }
    return weft_has(manager, id, entity) || refuse_defaults(manager, id);
}

static WEFT_NOINLINE bool set_any(WeftManager *manager, WeftEntity entity, WeftComponentId id,
                                  const void *value)
{
    if (!can_change(manager, id))
        return false;
    WeftComponentKind kind = weft_component_kind(manager, id);
    if (weft_column_owner(manager, id))
        return set_owned(manager, entity, id, value);
    const WeftType *item = weft_item_type(manager->schema->columns[id].type);
    const WeftList *list = value;
    if (item && list)
        return weft_component_splice(manager, entity, id, 0,
                                     weft_list_count(manager, weft_list_number(item), entity), list->items,
                                     list->count);
    return kind == WEFT_COMPONENT_DATA
               ? weft_store(manager, id, entity, value) != NULL
               : (!weft_has_stamps(manager) && weft_try_insert(manager, id, true, entity)) ||
                     weft_join(manager, id, entity);
}

/* A list's column has a handler, so it takes no short cut. */
bool weft_component_set(WeftManager *manager, WeftEntity entity, WeftComponentId id, const void *value)
{
    size_t size = weft_small_size(manager, id);
    if (WEFT_UNLIKELY(!size || !value || !weft_try_insert(manager, id, true, entity)))
        return set_any(manager, entity, id, value);
    weft_copy_value(weft_value_to_write(manager, id, weft_slot(entity), size), value, size);
    return true;
}

static WEFT_NOINLINE bool remove_any(WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    return can_change(manager, id) && weft_column_remove(manager, id, entity);
}

bool weft_component_remove(WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    if (WEFT_UNLIKELY(!weft_small_size(manager, id)))
        return remove_any(manager, entity, id);
    return weft_remove(manager, id, entity);
}

size_t weft_component_add_all(WeftManager *manager, WeftFamilyId family, WeftComponentId id)
{
    if (!can_change(manager, id))
        return 0;
    return weft_column_owner(manager, id) ? refuse_defaults(manager, id) : weft_add_all(manager, id, family);
}

size_t weft_component_remove_all(WeftManager *manager, WeftFamilyId family, WeftComponentId id)
{
    return can_change(manager, id) ? weft_remove_all(manager, id, family) : 0;
}

WeftComponentId weft_state_get(const WeftManager *manager, WeftEntity entity, WeftComponentId state)
{
    return weft_component_kind(manager, state) == WEFT_COMPONENT_STATE
               ? weft_state_tag(manager, state, entity)
               : WEFT_NO_COMPONENT;
}

static bool splice(WeftManager *manager, const WeftType *type, WeftEntity entity, WeftSplice change)
{
    if (type && !weft_item_type(type))
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot splice %s, which is no list", type->name);
    return type &&
           weft_lists(manager)->splice(manager, weft_list_number(weft_item_type(type)), entity, change);
}

bool weft_component_splice(WeftManager *manager, WeftEntity entity, WeftComponentId id, size_t index,
                           size_t removed, const void *items, size_t added)
{
    return splice(manager, weft_component_type(manager, id), entity,
                  (WeftSplice){index, removed, items, added});
}

bool weft_singleton_splice(WeftManager *manager, WeftSingletonId id, size_t index, size_t removed,
                           const void *items, size_t added)
{
    return splice(manager, weft_singleton_type(manager, id), WEFT_NO_ENTITY,
                  (WeftSplice){index, removed, items, added});
}

/* The tables of singletons and events count from 0, and their public ids from 1. */

const WeftType *weft_singleton_type(const WeftManager *manager, WeftSingletonId id)
{
    return id - 1 < manager->schema->singleton_count ? manager->schema->singletons[id - 1].type : NULL;
}

const void *weft_singleton_peek(const WeftManager *manager, WeftSingletonId id)
{
    return weft_singleton_type(manager, id) ? manager->singletons[id - 1] : NULL;
}

void *weft_singleton_get(WeftManager *manager, WeftSingletonId id)
{
    if (!weft_singleton_type(manager, id))
        return NULL;
    if (manager->schema->singletons[id - 1].tracked)
        weft_stamp_singleton(manager, id - 1);
    return manager->singletons[id - 1];
}

const WeftType *weft_event_type(const WeftManager *manager, WeftEventId id)
{
    return id - 1 < weft_event_kinds(manager->schema) ? weft_event_info(manager->schema, id - 1)->type : NULL;
}

bool weft_event_emit(WeftManager *manager, WeftEventId id, const void *value)
{
    const WeftType *type = weft_event_type(manager, id);
    if (type && !value)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot emit %s without a value", type->name);
    return type && weft_events(manager)->send(manager, id - 1, value);
}

size_t weft_event_read(const WeftManager *manager, WeftEventId id, void *values, size_t capacity)
{
    const WeftType *type = weft_event_type(manager, id);
    if (!type)
        return 0;
    size_t count = weft_event_queue(manager, id - 1)->count;
    size_t header = weft_event_header_words(weft_event_info(manager->schema, id - 1));
    for (size_t i = 0; i < count && i < capacity; i++)
        memcpy((unsigned char *)values + i * type->size, weft_event_record(manager, id - 1, i) + header,
               type->size);
    return count;
}

void weft_event_clear(WeftManager *manager, WeftEventId id)
{
    if (weft_event_type(manager, id))
        weft_event_drop(manager, id - 1);
}

/* Spawning many entities, by their type's id. */

size_t weft_entity_spawn_many(WeftManager *manager, WeftComponentId type, const void *values, size_t count,
                              WeftEntity *out)
{
    if (!weft_spawn_type(manager, type))
        return 0;
    return weft_spawn_many(manager, manager->schema->columns[type].index, values, count, out);
}

/* Links by id, whether their relation has one target or many. */

const WeftType *weft_link_type(const WeftManager *manager, WeftComponentId id)
{
    return weft_link_data_type(manager->schema, id);
}

bool weft_link_set(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                   const void *data)
{
    return weft_is_relation(manager->schema, id) &&
           weft_column_owner(manager, id)->link(manager, id, source, target, data);
}

bool weft_link_remove(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    return weft_is_relation(manager->schema, id) &&
           weft_column_owner(manager, id)->unlink(manager, id, source, target);
}

bool weft_link_has(const WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    return weft_is_relation(manager->schema, id) &&
           weft_any_link_between(manager, id, (WeftEntity[]){source, target});
}

void *weft_link_get(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    return weft_any_link_data(manager, id, (WeftEntity[]){source, target});
}

static size_t list_others(const WeftManager *manager, WeftComponentId id, WeftEnd end, WeftEntity entity,
                          WeftEntity *others, size_t capacity)
{
    if (!weft_is_relation(manager->schema, id) || !weft_alive(manager, entity))
        return 0;
    size_t written = 0;
    WEFT_EACH_ANY_LINK (link, manager, id, end, entity) {
        if (written == capacity)
            return weft_any_link_count(manager, id, end, entity);
        others[written++] = link.ends[!end];
    }
    return written;
}

size_t weft_link_targets(const WeftManager *manager, WeftComponentId id, WeftEntity source,
                         WeftEntity *targets, size_t capacity)
{
    return list_others(manager, id, WEFT_SOURCE, source, targets, capacity);
}

size_t weft_link_sources(const WeftManager *manager, WeftComponentId id, WeftEntity target,
                         WeftEntity *sources, size_t capacity)
{
    return list_others(manager, id, WEFT_TARGET, target, sources, capacity);
}

/* The entities' UUIDs. */

WeftUuid weft_entity_uuid(const WeftManager *manager, WeftEntity entity)
{
    return weft_uuid_of(manager, entity);
}

WeftEntity weft_entity_find(const WeftManager *manager, WeftUuid uuid)
{
    return weft_uuid_find(manager, uuid);
}

WeftEntity weft_entity_add(WeftManager *manager, WeftUuid uuid)
{
    return weft_uuid_add(manager, uuid);
}

WeftEntity weft_entity_add_as(WeftManager *manager, WeftUuid uuid, WeftComponentId type, const void *values)
{
    if (!weft_spawn_type(manager, type))
        return WEFT_NO_ENTITY;
    return weft_uuid_add_as(manager, uuid, type, values);
}
