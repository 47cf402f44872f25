#include "world/listener.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/backlog.h"
#include "world/family.h"

#include <string.h>
#include <weft/internal/change.h>

bool weft_enable_callbacks(WeftManager *manager)
{
    if (manager->has_callbacks)
        return true;
    uint32_t column_count = manager->schema->column_count;
    bool grown = weft_backlog_grow(manager, weft_view(manager, WEFT_ENTITIES)->length) &&
                 WEFT_GROW(manager, manager->watch_lists, column_count);
    for (WeftComponentId id = 0; grown && id < column_count; id++)
        grown = WEFT_GROW(manager, weft_column(manager, id)->marks, weft_view(manager, id)->length);
    /* Marks that were left would not grow with their columns. */
    for (WeftComponentId id = 0; !grown && id < column_count; id++) {
        weft_release(manager->memory, weft_view(manager, id)->marks);
        weft_column(manager, id)->marks = NULL;
    }
    manager->has_callbacks = grown;
    return grown;
}

static uint32_t column_count_of(const WeftQuery *query)
{
    return query->all + query->any + query->none;
}

static void watch(WeftManager *manager, WeftListener *listener)
{
    for (uint32_t i = 0; i < column_count_of(&listener->query); i++) {
        WeftWatchList *list = &manager->watch_lists[listener->query.columns[i]];
        listener->watches[i] = (WeftWatch){listener, list->last, NULL};
        *(list->last ? &list->last->next : &list->first) = &listener->watches[i];
        list->last = &listener->watches[i];
        weft_column(manager, listener->query.columns[i])->watchers++;
    }
}

static void unwatch(WeftManager *manager, const WeftListener *listener)
{
    for (uint32_t i = 0; i < column_count_of(&listener->query); i++) {
        WeftWatchList *list = &manager->watch_lists[listener->query.columns[i]];
        WeftWatch own = listener->watches[i];
        *(own.previous ? &own.previous->next : &list->first) = own.next;
        *(own.next ? &own.next->previous : &list->last) = own.previous;
        weft_column(manager, listener->query.columns[i])->watchers--;
    }
}

static void sync(const WeftManager *manager, WeftListener *listener)
{
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++)
        listener->told[block] = weft_query_mask(manager, &listener->query, block);
}

WeftListenerId weft_listen(WeftManager *manager, const WeftFamilyId *family, WeftCallback added,
                           WeftCallback removed, void *user)
{
    const WeftQuery *query =
        family ? weft_family_query(manager, *family) : &manager->schema->families[WEFT_EVERY_ENTITY].query;
    if (!query) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot listen to family %u, which does not exist",
                  (unsigned)*family);
        return WEFT_NO_LISTENER;
    }
    uint64_t *told = NULL;
    WeftListener *listener = NULL;
    if (weft_enable_callbacks(manager) &&
        WEFT_GROW_AHEAD(manager, manager->listeners, manager->listener_count + 1) &&
        WEFT_GROW(manager, told, weft_view(manager, WEFT_ENTITIES)->length))
        listener =
            weft_allocate(manager->memory, sizeof *listener + column_count_of(query) * sizeof(WeftWatch), 0);
    if (!listener) {
        weft_release(manager->memory, told);
        weft_out_of_memory(manager, "a listener");
        return WEFT_NO_LISTENER;
    }
    *listener = (WeftListener){.id = ++manager->last_listener,
                               .query = *query,
                               .added = added,
                               .removed = removed,
                               .user = user,
                               .told = told};
    sync(manager, listener);
    watch(manager, listener);
    manager->listeners[manager->listener_count++] = listener;
    return listener->id;
}

bool weft_unlisten(WeftManager *manager, WeftListenerId id)
{
    uint32_t place = 0;
    for (uint32_t high = manager->listener_count; place < high;) {
        uint32_t middle = place + (high - place) / 2;
        if (manager->listeners[middle]->id < id)
            place = middle + 1;
        else
            high = middle;
    }
    if (place == manager->listener_count || manager->listeners[place]->id != id)
        return false;
    WeftListener *listener = manager->listeners[place];
    memmove(&manager->listeners[place], &manager->listeners[place + 1],
            (--manager->listener_count - place) * sizeof(WeftListener *));
    unwatch(manager, listener);
    listener->is_removed = true;
    listener->next_removed = manager->removed_listeners;
    manager->removed_listeners = listener;
    if (!manager->depth)
        weft_listeners_sweep(manager);
    return true;
}

WEFT_INLINE bool is_out_of_date(const WeftManager *manager, const WeftListener *listener, uint32_t slot)
{
    return (weft_query_mask(manager, &listener->query, slot / 64) ^ listener->told[slot / 64]) &
           weft_bit(slot);
}

/* Merges the column's listeners that must hear of the slot into a list, which stays in the order registered.
 */
WEFT_INLINE void collect(const WeftManager *manager, WeftComponentId id, uint32_t slot, WeftListener **due)
{
    for (const WeftWatch *each = manager->watch_lists[id].first; each; each = each->next) {
        WeftListener *listener = each->listener;
        while (*due && (*due)->id < listener->id)
            due = &(*due)->next_due;
        if (*due != listener && is_out_of_date(manager, listener, slot)) {
            listener->next_due = *due;
            *due = listener;
        }
    }
}

/* Who is due is decided first. What a listener then changes is a later event, and queues the slot again. */
void weft_listeners_notify(WeftManager *manager, uint32_t slot, WeftComponentId changed, bool silently)
{
    WeftListener *due = NULL;
    if (changed != WEFT_NO_COLUMN) {
        collect(manager, changed, slot, &due);
    } else {
        for (WeftBlockColumns each = weft_columns_in(manager, slot / 64); weft_columns_next(&each);) {
            if (manager->watch_lists[each.id].first &&
                (weft_holds(manager, each.id, slot) || weft_lingers(manager, each.id, slot)))
                collect(manager, each.id, slot, &due);
        }
    }
    for (unsigned long long changes = manager->changes; due; due = due->next_due) {
        if (due->is_removed || (manager->changes != changes && !is_out_of_date(manager, due, slot)))
            continue;
        due->told[slot / 64] ^= weft_bit(slot);
        WeftCallback function = due->told[slot / 64] & weft_bit(slot) ? due->added : due->removed;
        if (function && !silently)
            manager->schema->call.listener(function, manager, weft_handle(manager, slot), due->user);
    }
}

void weft_listeners_sync(WeftManager *manager)
{
    for (uint32_t i = 0; i < manager->listener_count; i++)
        sync(manager, manager->listeners[i]);
}

void weft_listeners_sweep(WeftManager *manager)
{
    while (manager->removed_listeners) {
        WeftListener *listener = manager->removed_listeners;
        manager->removed_listeners = listener->next_removed;
        weft_release(manager->memory, listener->told);
        weft_release(manager->memory, listener);
    }
}
