/* Links by id, whether their relation has one target or many. */
#include "modules/links/links.h"
#include "modules/relations/relations.h"

static bool has_many(const WeftManager *manager, WeftComponentId id)
{
    return weft_component_kind(manager, id) == WEFT_COMPONENT_MANY_RELATION;
}

static bool has_one(const WeftManager *manager, WeftComponentId id)
{
    return weft_component_kind(manager, id) == WEFT_COMPONENT_RELATION;
}

const WeftType *weft_link_type(const WeftManager *manager, WeftComponentId id)
{
    return has_many(manager, id) ? weft_links_info(manager->schema, id)->type : NULL;
}

bool weft_link_set(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                   const void *data)
{
    return (has_one(manager, id) || has_many(manager, id)) &&
           weft_column_owner(manager, id)->link(manager, id, source, target, data);
}

bool weft_link_remove(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    return (has_one(manager, id) || has_many(manager, id)) &&
           weft_column_owner(manager, id)->unlink(manager, id, source, target);
}

bool weft_link_has(const WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    if (has_many(manager, id))
        return weft_link_between(manager, weft_links_info(manager->schema, id), source, target) != 0;
    return has_one(manager, id) && weft_has(manager, id, source) &&
           weft_get_target(manager, id, source) == target;
}

void *weft_link_get(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    if (!weft_link_type(manager, id))
        return NULL;
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    uint32_t number = weft_link_between(manager, info, source, target);
    return number ? weft_link_data(weft_link_store(manager, info), number) : NULL;
}

static size_t list_others(const WeftManager *manager, WeftComponentId id, WeftEnd end, WeftEntity entity,
                          WeftEntity *others, size_t capacity)
{
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    if (!weft_has(manager, info->lists[end], entity))
        return 0;
    size_t written = 0;
    WEFT_EACH_LINK (number, manager, info, end, weft_slot(entity)) {
        if (written == capacity)
            break;
        others[written++] =
            weft_handle(manager, weft_link_at(weft_link_store(manager, info), number)->slots[!end]);
    }
    return weft_link_list(manager, info, end, weft_slot(entity))->count;
}

size_t weft_link_targets(const WeftManager *manager, WeftComponentId id, WeftEntity source,
                         WeftEntity *targets, size_t capacity)
{
    if (has_many(manager, id))
        return list_others(manager, id, WEFT_SOURCE, source, targets, capacity);
    if (!has_one(manager, id) || !weft_has(manager, id, source))
        return 0;
    if (capacity)
        *targets = weft_get_target(manager, id, source);
    return 1;
}

size_t weft_link_sources(const WeftManager *manager, WeftComponentId id, WeftEntity target,
                         WeftEntity *sources, size_t capacity)
{
    if (has_many(manager, id))
        return list_others(manager, id, WEFT_TARGET, target, sources, capacity);
    if (!has_one(manager, id) || !weft_alive(manager, target))
        return 0;
    const WeftRelationInfo *relation = weft_relation_of(manager, id);
    size_t count = 0;
    for (uint32_t slot = weft_first_source(manager, relation, weft_slot(target)); slot != WEFT_NO_SLOT;
         slot = weft_sibling(manager, relation, slot)->next, count++) {
        if (count < capacity)
            sources[count] = weft_handle(manager, slot);
    }
    return count;
}
