/* Recording commands by id. Applying one checks nothing, so each id is checked here. */
#include "modules/commands/record.h"
#include "modules/events/events.h"
#include "modules/links/any_link.h"
#include "modules/lists/lists.h"
#include "reflect/kinds.h"

#include <string.h>

static const WeftSchema *schema_of(const WeftCommands *commands)
{
    return commands->buffer->schema;
}

static WeftComponentKind kind_of(const WeftCommands *commands, WeftComponentId id)
{
    return weft_kind_in(schema_of(commands), id);
}

/* Both give NULL if it is no list. */
static const WeftType *component_item(const WeftCommands *commands, WeftComponentId id)
{
    return kind_of(commands, id) ? weft_item_type(schema_of(commands)->columns[id].type) : NULL;
}

static const WeftType *singleton_item(const WeftCommands *commands, WeftSingletonId id)
{
    const WeftSchema *schema = schema_of(commands);
    return id - 1 < schema->singleton_count ? weft_item_type(schema->singletons[id - 1].type) : NULL;
}

static bool defer_items(WeftCommands *commands, const WeftType *item, WeftEntity entity, const void *items,
                        size_t count, bool replace)
{
    if (item)
        weft_defer_items(*commands, weft_list_number(item), entity, items, count, replace);
    return item != NULL;
}

WeftEntity weft_entity_defer_create(WeftCommands *commands)
{
    return weft_defer_spawn(*commands, 0, NULL);
}

WeftEntity weft_entity_defer_spawn(WeftCommands *commands, WeftComponentId type, const void *values)
{
    if (kind_of(commands, type) != WEFT_COMPONENT_ENTITY_TYPE)
        return WEFT_NO_ENTITY;
    return weft_defer_spawn(*commands, schema_of(commands)->columns[type].index, values);
}

void weft_entity_defer_destroy(WeftCommands *commands, WeftEntity entity)
{
    weft_defer_destroy(*commands, entity);
}

bool weft_component_defer_set(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                              const void *value)
{
    WeftComponentKind kind = kind_of(commands, id);
    if (value && kind == WEFT_COMPONENT_RELATION) {
        WeftEntity target;
        memcpy(&target, value, sizeof target);
        return weft_link_defer_set(commands, id, entity, target, NULL);
    }
    const WeftList *list = value;
    if (list && component_item(commands, id))
        return weft_component_defer_assign(commands, entity, id, list->items, list->count);
    if (kind != WEFT_COMPONENT_DATA && kind != WEFT_COMPONENT_TAG && kind != WEFT_COMPONENT_GROUP)
        return false;
    weft_defer_store(*commands, id, entity, kind == WEFT_COMPONENT_DATA ? value : NULL);
    return true;
}

bool weft_component_defer_remove(WeftCommands *commands, WeftEntity entity, WeftComponentId id)
{
    WeftComponentKind kind = kind_of(commands, id);
    if (kind == WEFT_COMPONENT_UNKNOWN || kind == WEFT_COMPONENT_ENTITY_TYPE)
        return false;
    weft_defer_remove(*commands, id, entity);
    return true;
}

bool weft_link_defer_set(WeftCommands *commands, WeftComponentId id, WeftEntity source, WeftEntity target,
                         const void *data)
{
    if (!weft_is_relation(schema_of(commands), id))
        return false;
    weft_defer_link(*commands, id, source, target,
                    weft_link_data_type(schema_of(commands), id) ? data : NULL);
    return true;
}

bool weft_link_defer_remove(WeftCommands *commands, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    if (!weft_is_relation(schema_of(commands), id))
        return false;
    weft_defer_unlink(*commands, id, source, target);
    return true;
}

bool weft_event_defer_emit(WeftCommands *commands, WeftEventId id, const void *value)
{
    if (!value || id - 1 >= weft_event_kinds(schema_of(commands)))
        return false;
    weft_defer_send(*commands, id - 1, value);
    return true;
}

bool weft_component_defer_push(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                               const void *items, size_t count)
{
    return defer_items(commands, component_item(commands, id), entity, items, count, false);
}

bool weft_component_defer_assign(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                                 const void *items, size_t count)
{
    return defer_items(commands, component_item(commands, id), entity, items, count, true);
}

bool weft_singleton_defer_push(WeftCommands *commands, WeftSingletonId id, const void *items, size_t count)
{
    return defer_items(commands, singleton_item(commands, id), WEFT_NO_ENTITY, items, count, false);
}

bool weft_singleton_defer_assign(WeftCommands *commands, WeftSingletonId id, const void *items, size_t count)
{
    return defer_items(commands, singleton_item(commands, id), WEFT_NO_ENTITY, items, count, true);
}

static bool defer_put(WeftCommands *commands, const WeftType *type, WeftEntity entity, size_t index,
                      const void *item)
{
    if (type)
        weft_defer_put(*commands, weft_list_number(type), entity, index, item);
    return type != NULL;
}

bool weft_component_defer_put(WeftCommands *commands, WeftEntity entity, WeftComponentId id, size_t index,
                              const void *item)
{
    return defer_put(commands, component_item(commands, id), entity, index, item);
}

bool weft_singleton_defer_put(WeftCommands *commands, WeftSingletonId id, size_t index, const void *item)
{
    return defer_put(commands, singleton_item(commands, id), WEFT_NO_ENTITY, index, item);
}

bool weft_singleton_defer_set(WeftCommands *commands, WeftSingletonId id, const void *value)
{
    if (!value || id - 1 >= schema_of(commands)->singleton_count || singleton_item(commands, id))
        return false;
    weft_defer_singleton(*commands, id - 1, value);
    return true;
}
