/* Going through an entity's links while they come and go. */
#include "modules/links/links.h"

WeftLinkCursor weft_link_cursor(const WeftManager *manager, WeftComponentId id, WeftEnd end,
                                WeftEntity entity)
{
    const WeftLinkStore *store = weft_link_store(manager, weft_links_info(manager->schema, id));
    return (WeftLinkCursor){
        .manager = manager, .id = id, .end = end, .entity = entity, .last_stamp = store->counts.stamp};
}

static WeftLinkName name_of(const WeftLinkStore *store, WeftEnd end, uint32_t number)
{
    return (WeftLinkName){number ? weft_link_at(store, number)->stamps[end] : 0, number};
}

/* After a restore, the same number and stamp may belong to another entity's link. */
static bool is_listed(const WeftLinkCursor *cursor, const WeftLinkStore *store, WeftLinkName name)
{
    if (!name.number || name.number >= store->counts.used)
        return false;
    const WeftLink *link = weft_link_at(store, name.number);
    return link->stamps[cursor->end] == name.stamp && link->slots[cursor->end] == weft_slot(cursor->entity);
}

WeftEntity weft_link_next(WeftLinkCursor *cursor)
{
    const WeftManager *manager = cursor->manager;
    const WeftLinksInfo *info = weft_links_info(manager->schema, cursor->id);
    const WeftLinkStore *store = weft_link_store(manager, info);
    WeftEnd end = cursor->end;
    if (!weft_has(manager, info->lists[end], cursor->entity))
        return WEFT_NO_ENTITY;
    uint32_t number = is_listed(cursor, store, cursor->after)     ? cursor->after.number
                      : is_listed(cursor, store, cursor->current) ? cursor->current.number
                      : is_listed(cursor, store, cursor->before)
                          ? cursor->before.number
                          : weft_first_link(manager, info, end, weft_slot(cursor->entity));
    while (number && weft_link_at(store, number)->stamps[end] <= cursor->current.stamp)
        number = weft_link_at(store, number)->next[end];
    if (!number || weft_link_at(store, number)->stamps[end] > cursor->last_stamp)
        return WEFT_NO_ENTITY;
    const WeftLink *link = weft_link_at(store, number);
    cursor->current = name_of(store, end, number);
    cursor->before = name_of(store, end, link->previous[end]);
    cursor->after = name_of(store, end, link->next[end]);
    cursor->data = weft_link_data(store, number);
    return weft_handle(manager, link->slots[!end]);
}
