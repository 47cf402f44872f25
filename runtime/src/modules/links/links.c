#include "modules/links/links.h"

#include "base/error.h"
#include "base/mix.h"
#include "value/defaults.h"
#include "world/callback.h"

static void join_list(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    WeftLinkStore *store = weft_link_store(manager, info);
    WeftLink *link = weft_link_at(store, number);
    WeftLinkList *list = weft_link_list(manager, info, end, link->slots[end]);
    if (!weft_holds(manager, info->lists[end], link->slots[end])) {
        weft_column_insert(manager, info->lists[end], link->slots[end]);
        *list = (WeftLinkList){0};
    }
    link->stamps[end] = ++store->counts.stamp;
    link->previous[end] = list->last;
    link->next[end] = 0;
    *(list->last ? &weft_link_at(store, list->last)->next[end] : &list->first) = number;
    list->last = number;
    list->count++;
}

static void leave_list(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    const WeftLink *link = weft_link_at(store, number);
    WeftLinkList *list = weft_link_list(manager, info, end, link->slots[end]);
    *(link->previous[end] ? &weft_link_at(store, link->previous[end])->next[end] : &list->first) =
        link->next[end];
    *(link->next[end] ? &weft_link_at(store, link->next[end])->previous[end] : &list->last) =
        link->previous[end];
    if (--list->count == 0)
        weft_column_erase(manager, info->lists[end], link->slots[end]);
}

void weft_link_move_last(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    leave_list(manager, info, end, number);
    join_list(manager, info, end, number);
}

void *weft_links_get(const WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    uint32_t number = weft_link_between(manager, info, source, target);
    return number ? weft_link_data(weft_link_store(manager, info), number) : NULL;
}

/* For that many new links from the source. Their targets' cells are the caller's to see to. */
static WeftStatus make_room(WeftManager *manager, const WeftLinksInfo *info, uint32_t source, size_t count)
{
    WeftLinkStore *store = weft_link_store(manager, info);
    size_t held = weft_holds(manager, info->lists[WEFT_SOURCE], source)
                      ? weft_link_list(manager, info, WEFT_SOURCE, source)->count
                      : 0;
    if (info->max && held + count > info->max) {
        weft_fail(manager, WEFT_ERROR_CAPACITY, "an entity has at most %lu %s links",
                  (unsigned long)info->max, manager->schema->columns[info->column].name);
        return WEFT_ERROR_CAPACITY;
    }
    uint64_t links = (uint64_t)store->counts.links + count;
    return weft_column_ensure_chunk(manager, info->column, source / 64) &&
                   weft_column_ensure_chunk(manager, info->lists[WEFT_SOURCE], source / 64) &&
                   weft_link_store_reserve(store, manager->memory, links, links + 1)
               ? WEFT_OK
               : WEFT_ERROR_MEMORY;
}

/* With `all_new`, none of the links is there yet. */
static WeftStatus prepare(WeftManager *manager, const WeftLinksInfo *info, WeftEntity source,
                          const WeftEntity *targets, size_t count, bool all_new)
{
    size_t added = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        added += all_new || !weft_link_between(manager, info, source, targets[i]);
        ok = weft_column_ensure_chunk(manager, info->lists[WEFT_TARGET], weft_slot(targets[i]) / 64);
    }
    WeftStatus status = ok ? make_room(manager, info, weft_slot(source), added) : WEFT_ERROR_MEMORY;
    if (status == WEFT_ERROR_MEMORY)
        weft_out_of_memory(manager, manager->schema->columns[info->column].name);
    return status;
}

static WeftStatus prepare_links(WeftManager *manager, WeftComponentId id, WeftEntity source,
                                const WeftEntity *targets, size_t count)
{
    return prepare(manager, weft_links_info(manager->schema, id), source, targets, count, false);
}

void *weft_links_set(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                     const void *data)
{
    if (!weft_alive(manager, source) || !weft_alive(manager, target) || !weft_require_changeable(manager))
        return NULL;
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    WeftLinkStore *store = weft_link_store(manager, info);
    uint32_t slot = weft_slot(source);
    uint32_t number = *weft_link_find(store, slot, weft_slot(target));
    bool is_new = !number;
    if (is_new) {
        if (prepare(manager, info, source, &target, 1, true) != WEFT_OK)
            return NULL;
        number = weft_link_store_add(store, slot, weft_slot(target));
        join_list(manager, info, WEFT_SOURCE, number);
        join_list(manager, info, WEFT_TARGET, number);
    }
    if (info->type && data)
        memmove(weft_link_data(store, number), data, info->type->size);
    else if (info->type && is_new)
        weft_fill_defaults(weft_link_data(store, number), 1, info->type->defaults, info->type->size);
    if (weft_holds(manager, id, slot))
        return weft_link_data(store, number);
    weft_change_begin(manager);
    weft_member_add(manager, id, slot);
    weft_tell_followers(manager, id, slot);
    weft_change_end(manager);
    return weft_links_get(manager, id, source, target);
}

/* Call during a change. A source that is dying keeps its bit, for the core to take. */
static void drop_link(WeftManager *manager, const WeftLinksInfo *info, uint32_t number, uint32_t dying)
{
    uint32_t source = weft_link_at(weft_link_store(manager, info), number)->slots[WEFT_SOURCE];
    leave_list(manager, info, WEFT_SOURCE, number);
    leave_list(manager, info, WEFT_TARGET, number);
    weft_link_store_remove(weft_link_store(manager, info), number);
    if (source != dying && !weft_holds(manager, info->lists[WEFT_SOURCE], source))
        weft_member_remove(manager, info->column, source);
}

static void drop_all(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t slot,
                     uint32_t dying)
{
    for (uint32_t number; (number = weft_first_link(manager, info, end, slot)) != 0;)
        drop_link(manager, info, number, dying);
}

bool weft_links_unlink(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    uint32_t number = weft_link_between(manager, info, source, target);
    if (!number || !weft_require_changeable(manager))
        return false;
    weft_change_begin(manager);
    drop_link(manager, info, number, WEFT_NO_SLOT);
    weft_change_end(manager);
    return true;
}

bool weft_links_unlink_all(WeftManager *manager, WeftComponentId id, WeftEntity source)
{
    if (!weft_has(manager, id, source) || !weft_require_changeable(manager))
        return false;
    weft_change_begin(manager);
    drop_all(manager, weft_links_info(manager->schema, id), WEFT_SOURCE, weft_slot(source), WEFT_NO_SLOT);
    weft_change_end(manager);
    return true;
}

static void before_kill(WeftManager *manager, uint32_t slot)
{
    const WeftLinksTable *table = weft_links_table(manager->schema);
    for (const WeftLinksInfo *info = table->relations; info < table->relations + table->count; info++) {
        drop_all(manager, info, WEFT_SOURCE, slot, slot);
        drop_all(manager, info, WEFT_TARGET, slot, slot);
    }
}

static bool link_pair(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                      const void *data)
{
    return weft_links_set(manager, id, source, target, data) != NULL;
}

/* With watchers on the hidden columns, either end of a link dies by way of `before_kill`. */
static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    const WeftLinksTable *table = weft_links_table(manager->schema);
    weft_links(manager)->move_last = weft_link_move_last;
    bool ok = WEFT_GROW(manager, weft_links(manager)->stores, table->count);
    for (const WeftLinksInfo *info = table->relations; ok && info < table->relations + table->count; info++) {
        uint64_t most = weft_reserves_capacity(manager) ? (uint64_t)manager->schema->capacity * info->max : 0;
        weft_column(manager, info->lists[WEFT_SOURCE])->watchers++;
        weft_column(manager, info->lists[WEFT_TARGET])->watchers++;
        ok = weft_link_store_init(weft_link_store(manager, info), manager->memory, info->type,
                                  weft_mix((uintptr_t)manager)) &&
             weft_link_store_reserve(weft_link_store(manager, info), manager->memory, most, most + 1);
    }
    return ok;
}

const WeftModuleOps weft_links_module = {
    .state_size = sizeof(WeftLinks),
    .create = create,
    .before_kill = before_kill,
    .link = link_pair,
    .unlink = weft_links_unlink,
    .remove = weft_links_unlink_all,
    .prepare_links = prepare_links,
};
