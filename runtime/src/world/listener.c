#include "world/listener.h"

#include "base/error.h"
#include "base/memory.h"
#include "world/backlog.h"
#include "world/family.h"
#include "world/module.h"

#include <string.h>
#include <weft/internal/edit.h>

/* Asking this many is quicker than going through the lists of an entity's columns. */
enum { FEW_LISTENERS = 4 };

bool weft_enable_callbacks(WeftManager *manager)
{
    if (manager->has_callbacks)
        return true;
    uint32_t column_count = manager->schema->column_count;
    bool grown = weft_backlog_grow(manager, weft_view(manager, WEFT_ENTITIES)->length) &&
                 WEFT_GROW(manager, manager->subscribers, column_count + manager->schema->type_count);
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

/* How many of these columns a new entity of the type has. */
static uint32_t count_held(const WeftEntityTypeInfo *type, const WeftComponentId *columns, uint32_t count)
{
    uint32_t held = 0;
    for (const WeftComponentId *id = columns; id < columns + count; id++) {
        held += *id == WEFT_ENTITIES;
        for (uint32_t i = 0; i < type->column_count; i++)
            held += *id == type->columns[i];
    }
    return held;
}

static bool matches_type(const WeftQuery *query, const WeftEntityTypeInfo *type)
{
    const WeftComponentId *any = query->columns + query->all;
    return count_held(type, query->columns, query->all) == query->all &&
           (!query->any || count_held(type, any, query->any)) &&
           !count_held(type, any + query->any, query->none);
}

static size_t subscriptions_for(const WeftSchema *schema, const WeftQuery *query)
{
    size_t count = weft_query_length(query);
    for (WeftTypeId type = 0; type < schema->type_count; type++)
        count += matches_type(query, &schema->types[type]);
    return count;
}

WEFT_INLINE bool is_called_before(const WeftListener *a, const WeftListener *b)
{
    return a->priority != b->priority ? a->priority > b->priority : a->id < b->id;
}

static void join_list(WeftManager *manager, WeftListener *listener, uint32_t number)
{
    WeftSubscribers *list = &manager->subscribers[number];
    WeftSubscription *own = &listener->subscriptions[listener->subscription_count++];
    WeftSubscription *previous =
        list->first && is_called_before(listener, list->first->listener) ? NULL : list->last;
    while (previous && is_called_before(listener, previous->listener))
        previous = previous->previous;
    *own = (WeftSubscription){listener, previous, previous ? previous->next : list->first, number};
    *(previous ? &previous->next : &list->first) = own;
    *(own->next ? &own->next->previous : &list->last) = own;
}

static void subscribe(WeftManager *manager, WeftListener *listener)
{
    const WeftSchema *schema = manager->schema;
    for (uint32_t i = 0; i < weft_query_length(&listener->query); i++) {
        join_list(manager, listener, listener->query.columns[i]);
        weft_column_add_handler(manager, listener->query.columns[i]);
    }
    for (WeftTypeId type = 0; type < schema->type_count; type++) {
        if (matches_type(&listener->query, &schema->types[type]))
            join_list(manager, listener, schema->column_count + type);
    }
}

static void unsubscribe(WeftManager *manager, const WeftListener *listener)
{
    for (const WeftSubscription *own = listener->subscriptions;
         own < listener->subscriptions + listener->subscription_count; own++) {
        WeftSubscribers *list = &manager->subscribers[own->list];
        *(own->previous ? &own->previous->next : &list->first) = own->next;
        *(own->next ? &own->next->previous : &list->last) = own->previous;
        if (own->list < manager->schema->column_count)
            weft_column(manager, own->list)->handlers--;
    }
}

static void sync(const WeftManager *manager, WeftListener *listener)
{
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++)
        listener->told[block] = weft_query_mask(manager, &listener->query, block);
}

WeftListenerId weft_listen(WeftManager *manager, const WeftFamilyId *family, WeftCallback added,
                           WeftCallback removed, void *user, int32_t priority)
{
    const WeftQuery *query =
        family ? weft_family_query(manager, *family) : &manager->schema->families[WEFT_EVERY_ENTITY].query;
    if (!query) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot listen to family %u, which does not exist",
                  (unsigned)*family);
        return WEFT_NO_LISTENER;
    }
    if (family && weft_family_filter(manager, *family)) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot listen to family %u, which depends on other entities",
                  (unsigned)*family);
        return WEFT_NO_LISTENER;
    }
    uint64_t *told = NULL;
    WeftListener *listener = NULL;
    if (weft_enable_callbacks(manager) &&
        WEFT_GROW_AHEAD(manager, manager->listeners, manager->listener_count + 1) &&
        WEFT_GROW(manager, told, weft_view(manager, WEFT_ENTITIES)->length))
        listener = weft_allocate(
            manager->memory,
            sizeof *listener + subscriptions_for(manager->schema, query) * sizeof(WeftSubscription), 0);
    if (!listener) {
        weft_release(manager->memory, told);
        weft_out_of_memory(manager, "a listener");
        return WEFT_NO_LISTENER;
    }
    *listener = (WeftListener){.id = ++manager->last_listener,
                               .priority = priority,
                               .added = added,
                               .removed = removed,
                               .call = manager->schema->call.listener,
                               .user = user,
                               .told = told};
    listener->query = *query; /* TinyCC refuses this among the others */
    manager->has_priorities |= priority != 0;
    sync(manager, listener);
    subscribe(manager, listener);
    manager->listeners[manager->listener_count++] = listener;
    return listener->id;
}

bool weft_unlisten(WeftManager *manager, WeftListenerId id)
{
    uint32_t position = 0;
    for (uint32_t high = manager->listener_count; position < high;) {
        uint32_t middle = position + (high - position) / 2;
        if (manager->listeners[middle]->id < id)
            position = middle + 1;
        else
            high = middle;
    }
    if (position == manager->listener_count || manager->listeners[position]->id != id)
        return false;
    WeftListener *listener = manager->listeners[position];
    memmove(&manager->listeners[position], &manager->listeners[position + 1],
            (--manager->listener_count - position) * sizeof(WeftListener *));
    unsubscribe(manager, listener);
    listener->is_removed = true;
    listener->next_removed = manager->removed_listeners;
    manager->removed_listeners = listener;
    if (!manager->depth)
        weft_listeners_sweep(manager);
    return true;
}

/* The dead are members of nothing. */
WEFT_INLINE bool is_out_of_date(const WeftManager *manager, const WeftListener *listener, uint32_t slot,
                                bool dead)
{
    uint64_t members = dead ? 0 : weft_query_mask(manager, &listener->query, slot / 64);
    return (members ^ listener->told[slot / 64]) & weft_bit(slot);
}

/* Merges the column's listeners that must hear of the slot into a list, which stays in order.
 */
WEFT_INLINE void collect(const WeftManager *manager, WeftComponentId id, uint32_t slot, bool dead,
                         WeftListener **due)
{
    for (const WeftSubscription *each = manager->subscribers[id].first; each; each = each->next) {
        WeftListener *listener = each->listener;
        while (*due && is_called_before(*due, listener))
            due = &(*due)->next_due;
        if (*due != listener && is_out_of_date(manager, listener, slot, dead)) {
            listener->next_due = *due;
            *due = listener;
        }
    }
}

WEFT_INLINE void tell_one(WeftManager *manager, WeftListener *listener, uint32_t slot, bool silently)
{
    listener->told[slot / 64] ^= weft_bit(slot);
    WeftCallback function = listener->told[slot / 64] & weft_bit(slot) ? listener->added : listener->removed;
    if (function && !silently)
        listener->call(function, manager, weft_handle(manager, slot), listener->user);
}

/* Who is due is decided first. What a listener then changes is a later event, and queues the slot again. */
WEFT_INLINE void tell(WeftManager *manager, WeftListener *due, uint32_t slot, bool silently)
{
    for (unsigned long long edits = manager->edits; due; due = due->next_due) {
        if (!due->is_removed && (manager->edits == edits || is_out_of_date(manager, due, slot, false)))
            tell_one(manager, due, slot, silently);
    }
}

void weft_listeners_notify(WeftManager *manager, uint32_t slot, WeftComponentId changed, bool silently)
{
    WeftListener *due = NULL;
    bool dead = !(weft_cell(manager, WEFT_ENTITIES, slot / 64)->mask & weft_bit(slot));
    if (dead && manager->listener_count <= FEW_LISTENERS && !manager->has_priorities) {
        for (uint32_t i = manager->listener_count; i-- > 0;) {
            manager->listeners[i]->next_due = due;
            due = is_out_of_date(manager, manager->listeners[i], slot, true) ? manager->listeners[i] : due;
        }
    } else if (changed != WEFT_NO_COLUMN) {
        collect(manager, changed, slot, dead, &due);
    } else {
        for (WeftBlockColumns each = weft_columns_in(manager, slot / 64); weft_columns_next(&each);) {
            const WeftColumn *column = weft_view(manager, each.id);
            if (column->handlers &&
                ((column->cells[slot / 64].mask | column->marks[slot / 64].lingering) & weft_bit(slot)))
                collect(manager, each.id, slot, dead, &due);
        }
    }
    tell(manager, due, slot, silently);
}

void weft_listeners_notify_column(WeftManager *manager, uint32_t slot, WeftComponentId changed)
{
    const WeftSubscription *first = manager->subscribers[changed].first;
    if (!first)
        return;
    /* The commonest case: one listener, to this column alone. */
    if (!first->next && weft_query_length(&first->listener->query) == 1)
        tell_one(manager, first->listener, slot, false);
    else
        weft_listeners_notify(manager, slot, changed, false);
}

void weft_listeners_notify_new(WeftManager *manager, uint32_t slot, WeftTypeId type)
{
    const WeftSubscription *first = weft_listeners_of_type(manager, type)->first;
    for (const WeftSubscription *each = first; each; each = each->next)
        each->listener->next_due = each->next ? each->next->listener : NULL;
    tell(manager, first ? first->listener : NULL, slot, false);
}

void weft_listeners_sync(WeftManager *manager)
{
    WeftTime since = weft_overwritten_since(manager);
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        WeftListener *listener = manager->listeners[i];
        if (!since)
            sync(manager, listener);
        for (uint32_t n = 0; since && n < weft_query_length(&listener->query); n++) {
            for (WeftWritten each = weft_written(listener->query.columns[n], since);
                 weft_written_next(manager, &each);)
                listener->told[each.block] = weft_query_mask(manager, &listener->query, each.block);
        }
    }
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
