#include "world/listener.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/backlog.h"
#include "world/family.h"

#include <weft/internal/change.h>

bool weft_enable_callbacks(WeftManager *manager)
{
    if (manager->has_callbacks)
        return true;
    uint32_t column_count = manager->schema->column_count;
    bool grown =
        WEFT_GROW(manager, manager->backlog.nodes, (size_t)weft_view(manager, WEFT_ENTITIES)->length * 64);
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

static void watch(WeftManager *manager, const WeftQuery *query, bool watching)
{
    for (uint32_t i = 0; i < query->all + query->any + query->none; i++) {
        WeftColumn *column = weft_column(manager, query->columns[i]);
        column->watchers = watching ? column->watchers + 1 : column->watchers - 1;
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
    WeftListener listener = {manager->last_listener + 1, *query, added, removed, user, NULL, false};
    if (!weft_enable_callbacks(manager) ||
        !WEFT_GROW_AHEAD(manager, manager->listeners, manager->listener_count + 1) ||
        !WEFT_GROW(manager, listener.told, weft_view(manager, WEFT_ENTITIES)->length)) {
        weft_out_of_memory(manager, "a listener");
        return WEFT_NO_LISTENER;
    }
    sync(manager, &listener);
    watch(manager, query, true);
    manager->listeners[manager->listener_count++] = listener;
    return ++manager->last_listener;
}

bool weft_unlisten(WeftManager *manager, WeftListenerId id)
{
    for (uint32_t i = 0; id != WEFT_NO_LISTENER && i < manager->listener_count; i++) {
        WeftListener *listener = &manager->listeners[i];
        if (listener->id != id)
            continue;
        watch(manager, &listener->query, false);
        listener->id = WEFT_NO_LISTENER;
        manager->listener_removed = true;
        if (!manager->depth)
            weft_listeners_sweep(manager);
        return true;
    }
    return false;
}

WEFT_INLINE bool is_out_of_date(const WeftManager *manager, const WeftListener *listener, uint32_t slot)
{
    return (weft_query_mask(manager, &listener->query, slot / 64) ^ listener->told[slot / 64]) &
           weft_bit(slot);
}

/* Who is due is decided first. What a listener then changes is a later event, and queues the slot again. */
void weft_listeners_notify(WeftManager *manager, uint32_t slot, bool silently)
{
    unsigned long long changes = manager->changes;
    for (uint32_t i = 0; i < manager->listener_count; i++)
        manager->listeners[i].due = is_out_of_date(manager, &manager->listeners[i], slot);
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        WeftListener *listener = &manager->listeners[i];
        if (!listener->due || listener->id == WEFT_NO_LISTENER ||
            (manager->changes != changes && !is_out_of_date(manager, listener, slot)))
            continue;
        listener->told[slot / 64] ^= weft_bit(slot);
        WeftCallback function =
            listener->told[slot / 64] & weft_bit(slot) ? listener->added : listener->removed;
        if (function && !silently)
            manager->schema->call.listener(function, manager, weft_handle(manager, slot), listener->user);
    }
}

void weft_listeners_sync(WeftManager *manager)
{
    for (uint32_t i = 0; i < manager->listener_count; i++)
        sync(manager, &manager->listeners[i]);
}

void weft_listeners_sweep(WeftManager *manager)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        if (manager->listeners[i].id == WEFT_NO_LISTENER)
            weft_release(manager->memory, manager->listeners[i].told);
        else
            manager->listeners[kept++] = manager->listeners[i];
    }
    manager->listener_count = kept;
    manager->listener_removed = false;
}
