/* Events: a queue for each kind, in which a record waits until each of its readers has had it.
 *
 * A reader made at run time has an inbox instead, which gets a copy of each event. So does a local reader of
 * an event that is not local. A record's bits, and with them the hash, thus depend on the schema's other
 * readers alone. */
#ifndef WEFT_EVENTS_H
#define WEFT_EVENTS_H

#include "base/error.h"
#include "schedule/system.h"
#include "value/fields.h"
#include "world/derive.h"
#include "world/module.h"

#include <string.h>
#include <weft/internal/access.h>
#include <weft/internal/modules/events.h>

/* Where one loop keeps the event that it is visiting, if that is too large for the stack. */
typedef struct WeftEventCopy {
    const void *owner; /* the reader; or the loop's cursor, whose address no other open loop has */
    struct WeftEventCopy *next;
    void *value;
} WeftEventCopy;

/* The events that wait for one reader that is local, or was made at run time. They are copies, so that such a
 * reader changes nothing of what the game sees or hashes. */
typedef struct WeftInbox {
    struct WeftInbox *next;
    WeftSystemId system; /* none: it was loaded, and waits for a reader called `name` to be made */
    char *name;
    uint32_t event;
    void *current; /* room for the event that is being read */
    unsigned char *values;
    size_t first; /* those before this one have been read */
    size_t end;
    size_t due; /* how many the present turn has yet to read */
    WeftReaderSetup reader;
    void *user;
} WeftInbox;

/* How far a system has come, in records' numbers. */
typedef struct WeftReader {
    uint64_t first; /* no earlier record has its bit, so a backlog of other readers' costs it nothing */
    uint64_t given; /* in this turn its body has had those below this; 0 between turns */
    uint64_t end;   /* of those that this turn covers */
    WeftInbox *inbox;
} WeftReader;

typedef struct WeftEvents {
    WeftModule module;
    WeftEventQueue *queues;
    WeftReader *readers; /* by system id */
    WeftInbox *shown;    /* those of a snapshot that is being read */
    bool has_unclaimed;  /* some inbox may have no system */
    bool has_declared_inboxes;
    /* For other modules, which would link this one if they called it by name. */
    bool (*send)(WeftManager *manager, uint32_t event, const void *value);
} WeftEvents;

/* NULL if the schema has no events. */
static inline WeftEvents *weft_events(const WeftManager *manager)
{
    return (WeftEvents *)manager->modules[WEFT_MODULE_EVENTS];
}

static inline uint32_t weft_event_kinds(const WeftSchema *schema)
{
    const WeftEventTable *table = schema->modules[WEFT_MODULE_EVENTS].table;
    return table ? table->count : 0;
}

static inline const WeftEventInfo *weft_event_info(const WeftSchema *schema, uint32_t event)
{
    return &((const WeftEventTable *)schema->modules[WEFT_MODULE_EVENTS].table)->events[event];
}

static inline uint32_t weft_event_id(const WeftSchema *schema, const WeftEventInfo *info)
{
    return (uint32_t)(info - weft_event_info(schema, 0));
}

/* For a table whose events have been copied from `original`. */
static inline void weft_derive_readers(WeftDerivation *derivation, WeftEventTable *table,
                                       const WeftEventInfo *original, uint32_t system_count)
{
    WEFT_DERIVE_EACH (WeftReaderInfo, reader, derivation, table->systems, system_count)
        reader->event = reader->event ? table->events + (reader->event - original) : NULL;
}

/* NULL if the system reads no queue. */
static inline const WeftReaderInfo *weft_reader_info(const WeftSchema *schema, WeftSystemId id)
{
    const WeftEventTable *table = schema->modules[WEFT_MODULE_EVENTS].table;
    return table && id < schema->system_count && table->systems[id].event && !table->systems[id].has_inbox
               ? &table->systems[id]
               : NULL;
}

static inline WeftEventQueue *weft_event_queue(const WeftManager *manager, uint32_t event)
{
    return &weft_events(manager)->queues[event];
}

/* Whether no system of the schema reads it, so that it waits until the game clears it. */
static inline bool weft_event_is_polled(const WeftEventInfo *info)
{
    return !info->reader_count && !info->has_local_readers;
}

static inline size_t weft_event_header_words(const WeftEventInfo *info)
{
    return 1 + ((size_t)info->reader_count + 63) / 64;
}

static inline size_t weft_event_record_size(const WeftEventInfo *info)
{
    return 8 * (weft_event_header_words(info) + (info->type->size + 7) / 8);
}

static inline uint64_t *weft_event_record(const WeftManager *manager, uint32_t event, size_t index)
{
    return (uint64_t *)(weft_event_queue(manager, event)->records +
                        index * weft_event_record_size(weft_event_info(manager->schema, event)));
}

/* False: out of memory, not yet reported. */
static inline bool weft_event_reserve(WeftManager *manager, uint32_t event, size_t count, bool ahead)
{
    return weft_grow(manager->memory, &weft_event_queue(manager, event)->records, count,
                     weft_event_record_size(weft_event_info(manager->schema, event)), ahead);
}

#define WEFT_EACH_INBOX(inbox, manager, event) \
    for (WeftInbox *inbox = weft_event_queue(manager, event)->inboxes; inbox; (inbox) = (inbox)->next)

/* Passes the entities of every waiting event through `map`. */
static inline void weft_events_remap(WeftManager *manager, WeftEntityMap *map, const void *context)
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        if (!weft_type_has_entities(info->type))
            continue;
        for (size_t index = 0; index < weft_event_queue(manager, event)->count; index++)
            weft_value_remap(info->type,
                             weft_event_record(manager, event, index) + weft_event_header_words(info), map,
                             context);
        WEFT_EACH_INBOX (inbox, manager, event) {
            for (size_t index = inbox->first; index < inbox->end; index++)
                weft_value_remap(info->type, inbox->values + index * info->type->size, map, context);
        }
    }
}

static inline void weft_inbox_empty(WeftInbox *inbox)
{
    inbox->first = inbox->end = inbox->due = 0;
}

static inline const char *weft_inbox_name(const WeftManager *manager, const WeftInbox *inbox)
{
    return inbox->system ? manager->systems[inbox->system].desc.name : inbox->name;
}

/* Whether snapshots, saves and loads leave it alone. */
static inline bool weft_inbox_is_local(const WeftManager *manager, const WeftInbox *inbox)
{
    const WeftEventTable *table = manager->schema->modules[WEFT_MODULE_EVENTS].table;
    return !table->saves_local_inboxes &&
           (table->events[inbox->event].local || manager->systems[inbox->system].desc.local);
}

/* The link that points to the event's first inbox that fits and has that name; or else the last link,
 * which is NULL. */
static inline WeftInbox **weft_inbox_find(const WeftManager *manager, uint32_t event, const char *name,
                                          bool (*fits)(const WeftManager *manager, const WeftInbox *inbox))
{
    WeftInbox **link = &weft_event_queue(manager, event)->inboxes;
    while (*link && !(fits(manager, *link) && strcmp(weft_inbox_name(manager, *link), name) == 0))
        link = &(*link)->next;
    return link;
}

/* Drops all that waits, except for local readers unless `with_local`. */
static inline void weft_event_reset(WeftManager *manager, uint32_t event, bool with_local)
{
    weft_event_queue(manager, event)->count = 0;
    WEFT_EACH_INBOX (inbox, manager, event) {
        if (with_local || !weft_inbox_is_local(manager, inbox))
            weft_inbox_empty(inbox);
    }
}

/* False, which is reported, if a local system would change a queue of the state. */
static inline bool weft_event_may(const WeftManager *manager, const char *verb, const WeftEventInfo *info)
{
    if (!WEFT_UNLIKELY(manager->local_system) || info->local)
        return true;
    const char *name = manager->systems[manager->local_system].desc.name;
    return weft_fail(manager, WEFT_ERROR_MISUSE, "%s is local, so it cannot %s %s, which is not",
                     name ? name : "a system", verb, info->type->name);
}

/* As weft_event_drop_all. Where the schema has no reader, this is how the game finishes with the events,
 * which the inboxes' readers have yet to see. */
static inline void weft_event_drop(WeftManager *manager, uint32_t event)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    if (!weft_event_may(manager, "clear", info))
        return;
    if (info->reader_count)
        weft_event_reset(manager, event, true);
    else
        weft_event_queue(manager, event)->count = 0;
}

/* The index of the first record whose number is at least this, or else the queue's count. */
static inline size_t weft_event_find_number(const WeftManager *manager, uint32_t event, uint64_t number)
{
    size_t low = 0;
    for (size_t high = weft_event_queue(manager, event)->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (*weft_event_record(manager, event, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The events numbered below `end` wait for this system no longer. */
void weft_event_consume(WeftManager *manager, WeftSystemId id, uint64_t end);

static inline bool weft_system_listening(const WeftManager *manager, WeftSystemId id)
{
    return manager->systems[id].added && manager->systems[id].enabled;
}

static inline bool weft_event_listening(const WeftManager *manager, const WeftEventInfo *info,
                                        uint32_t reader)
{
    return weft_system_listening(manager, info->readers[reader]);
}

/* A record keeps a reader's bit until that system's turn ends, but as state it is read once the body has it.
 */
static inline bool weft_event_awaits(const WeftManager *manager, const WeftEventInfo *info,
                                     const uint64_t *record, uint32_t reader)
{
    return (record[1 + reader / 64] & weft_bit(reader)) &&
           record[0] >= weft_events(manager)->readers[info->readers[reader]].given;
}

/* The first record from `index` on that is state, or else the queue's count. */
static inline size_t weft_event_unread(const WeftManager *manager, uint32_t event, size_t index)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    for (; info->reader_count && index < weft_event_queue(manager, event)->count; index++) {
        for (uint32_t reader = 0; reader < info->reader_count; reader++) {
            if (weft_event_awaits(manager, info, weft_event_record(manager, event, index), reader))
                return index;
        }
    }
    return index;
}

static inline size_t weft_event_unread_count(const WeftManager *manager, uint32_t event)
{
    size_t count = 0;
    for (size_t index = 0;
         (index = weft_event_unread(manager, event, index)) < weft_event_queue(manager, event)->count;
         index++)
        count++;
    return count;
}

#endif
