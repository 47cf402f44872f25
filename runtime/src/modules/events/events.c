/* Emitting events, and giving them to their readers. */
#include "modules/events/events.h"

#include "base/bytes.h"
#include "base/error.h"
#include "schedule/system.h"
#include "world/derive.h"

#include <string.h>

static bool inbox_wants(const WeftManager *manager, const WeftInbox *inbox, bool is_repeat)
{
    return weft_system_listening(manager, inbox->system) &&
           !(is_repeat && weft_inbox_is_local(manager, inbox));
}

/* Gives the value to each inbox that listens or, when out of memory, to none. */
static WEFT_NOINLINE bool fill_inboxes(WeftManager *manager, uint32_t event, const void *value,
                                       bool is_repeat)
{
    size_t size = weft_event_info(manager->schema, event)->type->size;
    WEFT_EACH_INBOX (inbox, manager, event) {
        if (inbox_wants(manager, inbox, is_repeat) &&
            !weft_grow(manager->memory, &inbox->values, inbox->end + 1, size, true))
            return false;
    }
    WEFT_EACH_INBOX (inbox, manager, event) {
        if (inbox_wants(manager, inbox, is_repeat))
            memcpy(inbox->values + inbox->end++ * size, value, size);
    }
    return true;
}

/* The queue has room. Returns the place for the value, or NULL if no reader wants it. */
WEFT_INLINE void *append(const WeftManager *manager, const WeftEventInfo *info, WeftEventQueue *queue)
{
    uint64_t *record = (uint64_t *)(queue->records + queue->count * weft_event_record_size(info));
    uint64_t *word = record + 1;
    uint64_t wanted = weft_event_is_polled(info);
    for (uint32_t reader = 0; reader < info->reader_count; word++) {
        uint64_t bits = 0;
        do
            bits |= (uint64_t)weft_event_listening(manager, info, reader) << reader % 64;
        while (++reader < info->reader_count && reader % 64);
        *word = bits;
        wanted |= bits;
    }
    if (!wanted)
        return NULL;
    queue->count++;
    record[0] = queue->sent++;
    return word;
}

void *weft_event_try_send(WeftManager *manager, uint32_t event)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    WeftEventQueue *queue = weft_event_queue(manager, event);
    if (WEFT_UNLIKELY(
            (manager->local_system && !info->local) || queue->inboxes || queue->is_repeat || queue->tap ||
            (queue->count + 1) * weft_event_record_size(info) > weft_allocated_size(queue->records)))
        return NULL;
    return append(manager, info, queue);
}

/* A local reader changes nothing of the state, so it counts only for a local event. */
static bool has_inbox_reader(const WeftManager *manager, uint32_t event)
{
    WEFT_EACH_INBOX (inbox, manager, event) {
        if (inbox->system &&
            (weft_event_info(manager->schema, event)->local || !weft_inbox_is_local(manager, inbox)))
            return true;
    }
    return false;
}

bool weft_event_send(WeftManager *manager, uint32_t event, const void *value)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    WeftEventQueue *queue = weft_event_queue(manager, event);
    WeftTapped tapped = queue->tap ? queue->tap->see(queue->tap, event, value) : WEFT_TAP_PASSED;
    if (tapped != WEFT_TAP_PASSED)
        return tapped == WEFT_TAP_TOOK;
    if (!weft_event_may(manager, "emit", info))
        return false;
    bool is_repeat = queue->is_repeat && queue->is_repeat(manager, event, value);
    if (is_repeat && info->local)
        return true;
    bool wanted = weft_event_is_polled(info) && !(info->read_by_inboxes && has_inbox_reader(manager, event));
    for (uint32_t reader = 0; reader < info->reader_count && !wanted; reader++)
        wanted = weft_event_listening(manager, info, reader);
    if ((wanted && !weft_event_reserve(manager, event, queue->count + 1, true)) ||
        (queue->inboxes && !fill_inboxes(manager, event, value, is_repeat)))
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for a %s event", info->type->name);
    void *place = wanted ? append(manager, info, queue) : NULL;
    if (place)
        weft_copy_value(place, value, info->type->size);
    return true;
}

void weft_event_drop_all(WeftManager *manager, uint32_t event)
{
    weft_event_drop(manager, event);
}

WeftEventCursor weft_event_cursor(const WeftManager *manager, uint32_t event, uint32_t reader)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    WeftEventCursor cursor = {.manager = manager,
                              .queue = weft_event_queue(manager, event),
                              .event = event,
                              .reader = reader,
                              .header_words = weft_event_header_words(info),
                              .record_size = weft_event_record_size(info),
                              .end = weft_event_queue(manager, event)->sent};
    if (reader != WEFT_ANY_READER) {
        WeftReader *progress = &weft_events(manager)->readers[info->readers[reader]];
        cursor.given = &progress->given;
        cursor.next = progress->first;
        cursor.index = weft_event_find_number(manager, event, cursor.next);
    }
    return cursor;
}

/* Room for one event, which is the same for each call with that owner. NULL: out of memory, which is
 * reported. */
static void *event_copy_for(const WeftManager *manager, uint32_t event, const void *owner)
{
    WeftEventQueue *queue = weft_event_queue(manager, event);
    for (const WeftEventCopy *copy = queue->copies; copy; copy = copy->next) {
        if (copy->owner == owner)
            return copy->value;
    }
    const WeftType *type = weft_event_info(manager->schema, event)->type;
    void *value = weft_allocate(manager->memory, type->size, type->align);
    WeftEventCopy *copy = value ? weft_allocate(manager->memory, sizeof *copy, 0) : NULL;
    if (!copy) {
        weft_release(manager->memory, value);
        weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for reading a %s event", type->name);
        return NULL;
    }
    *copy = (WeftEventCopy){owner, queue->copies, value};
    queue->copies = copy;
    return value;
}

const void *weft_event_next_large(WeftEventCursor *cursor)
{
    const WeftManager *manager = cursor->manager;
    const WeftEventInfo *info = weft_event_info(manager->schema, cursor->event);
    const void *next = weft_event_advance(cursor);
    const void *owner = cursor;
    if (cursor->reader != WEFT_ANY_READER)
        owner = &weft_events(manager)->readers[info->readers[cursor->reader]];
    void *value = next ? event_copy_for(manager, cursor->event, owner) : NULL;
    return value ? memcpy(value, next, info->type->size) : NULL;
}

void weft_event_consume(WeftManager *manager, WeftSystemId id, uint64_t end)
{
    const WeftReaderInfo *system = weft_reader_info(manager->schema, id);
    const WeftEventInfo *info = system->event;
    uint32_t event = weft_event_id(manager->schema, info);
    WeftEventQueue *queue = weft_event_queue(manager, event);
    WeftReader *reader = &weft_events(manager)->readers[id];
    size_t kept = weft_event_find_number(manager, event, reader->first);
    size_t header_words = weft_event_header_words(info);
    size_t size = weft_event_record_size(info);
    /* What an only reader has had is at the front, and goes unseen. */
    size_t index = info->reader_count == 1 ? weft_event_find_number(manager, event, end) : kept;
    kept = kept < index ? kept : index;
    for (size_t count = queue->count; index < count; index++) {
        uint64_t *record = (uint64_t *)(queue->records + index * size);
        if (record[0] < end)
            record[1 + system->reader / 64] &= ~weft_bit(system->reader);
        uint64_t waiting = 0;
        for (size_t word = 1; word < header_words; word++)
            waiting |= record[word];
        if (waiting && kept != index)
            memcpy(queue->records + kept * size, record, size);
        kept += waiting != 0;
    }
    queue->count = kept;
    reader->first = end > reader->first ? end : reader->first;
    reader->given = 0;
}

static uint64_t sent_to(const WeftManager *manager, const WeftReaderInfo *system)
{
    return weft_event_queue(manager, weft_event_id(manager->schema, system->event))->sent;
}

/* Makes all that waits due in this turn. */
static void inbox_begin_turn(const WeftManager *manager, WeftInbox *inbox)
{
    size_t size = weft_event_info(manager->schema, inbox->event)->type->size;
    inbox->due = inbox->end - inbox->first;
    if (inbox->first)
        memmove(inbox->values, inbox->values + inbox->first * size, inbox->due * size);
    inbox->first = 0;
    inbox->end = inbox->due;
}

/* A copy of the next event that is due, or NULL. */
static const void *inbox_take(const WeftManager *manager, WeftInbox *inbox)
{
    size_t size = weft_event_info(manager->schema, inbox->event)->type->size;
    if (!inbox->due)
        return NULL;
    memcpy(inbox->current, inbox->values + inbox->first++ * size, size);
    inbox->due--;
    if (inbox->first == inbox->end)
        weft_inbox_empty(inbox);
    return inbox->current;
}

const void *weft_inbox_next(const WeftRun *run)
{
    return inbox_take(run->manager, weft_events(run->manager)->readers[run->system].inbox);
}

/* Frees the inboxes of a system, or those that have none. */
static void release_inboxes(WeftManager *manager, WeftSystemId id)
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        for (WeftInbox **link = &weft_event_queue(manager, event)->inboxes; *link;) {
            WeftInbox *inbox = *link;
            if (inbox->system != id || (!id && weft_event_info(manager->schema, event)->carried)) {
                link = &inbox->next;
                continue;
            }
            *link = inbox->next;
            weft_release(manager->memory, inbox->values);
            weft_release(manager->memory, inbox->name);
            weft_release(manager->memory, inbox);
        }
    }
}

static WEFT_NOINLINE void prepare_inboxes(const WeftRun *run)
{
    WeftEvents *events = weft_events(run->manager);
    /* The game goes on, and a reader that is made later hears only of what is sent after that. */
    if (events->has_unclaimed && !run->manager->systems[run->system].desc.local) {
        release_inboxes(run->manager, WEFT_NO_SYSTEM);
        events->has_unclaimed = false;
    }
    WeftInbox *inbox =
        run->system < run->manager->schema->system_count ? events->readers[run->system].inbox : NULL;
    if (inbox) {
        inbox_begin_turn(run->manager, inbox);
        /* In a bare world it has no body to take them. */
        if (!run->manager->systems[run->system].loop)
            weft_inbox_empty(inbox);
    }
}

static bool begin_turn(const WeftRun *run)
{
    WeftEvents *events = weft_events(run->manager);
    if (WEFT_UNLIKELY(events->has_unclaimed | events->has_declared_inboxes))
        prepare_inboxes(run);
    const WeftReaderInfo *system = weft_reader_info(run->manager->schema, run->system);
    if (!system)
        return true;
    WeftReader *reader = &events->readers[run->system];
    reader->end = sent_to(run->manager, system);
    /* Made here, as a worker could not report a failure. */
    return !system->event->large ||
           event_copy_for(run->manager, weft_event_id(run->manager->schema, system->event), reader);
}

static void end_turn(WeftManager *manager, WeftSystemId id)
{
    if (weft_reader_info(manager->schema, id))
        weft_event_consume(manager, id, weft_events(manager)->readers[id].end);
}

static void system_removed(WeftManager *manager, WeftSystemId id)
{
    const WeftReaderInfo *system = weft_reader_info(manager->schema, id);
    if (system)
        weft_event_consume(manager, id, sent_to(manager, system));
    for (uint32_t event = 0; !system && event < weft_event_kinds(manager->schema); event++) {
        WEFT_EACH_INBOX (inbox, manager, event) {
            if (inbox->system == id)
                weft_inbox_empty(inbox);
        }
    }
}

static bool create_inboxes(WeftManager *manager)
{
    const WeftEventTable *table = manager->schema->modules[WEFT_MODULE_EVENTS].table;
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        const WeftEventInfo *info = table->systems[id].event;
        if (!table->systems[id].has_inbox)
            continue;
        WeftInbox *inbox = weft_allocate(manager->memory, sizeof *inbox, 0);
        void *current = weft_allocate(manager->memory, info->type->size, info->type->align);
        if (!inbox || !current)
            return false;
        uint32_t event = weft_event_id(manager->schema, info);
        WeftEventQueue *queue = weft_event_queue(manager, event);
        *inbox = (WeftInbox){.next = queue->inboxes, .system = id, .event = event, .current = current};
        queue->inboxes = weft_events(manager)->readers[id].inbox = inbox;
        weft_events(manager)->has_declared_inboxes = true;
    }
    return true;
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftEvents *events = weft_events(manager);
    events->send = weft_event_send;
    return WEFT_GROW(manager, events->queues, weft_event_kinds(manager->schema)) &&
           WEFT_GROW(manager, events->readers, manager->schema->system_count) && create_inboxes(manager);
}

static void clear(WeftManager *manager, bool keep_local)
{
    (void)keep_local;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++)
        weft_event_reset(manager, event, true);
}

/* What a body was given counts as read, the event that it left included. */
static void recover(WeftManager *manager)
{
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        if (weft_events(manager)->readers[id].given)
            weft_event_consume(manager, id, weft_events(manager)->readers[id].given);
    }
}

static const void *derive(WeftDerivation *derivation, const WeftSchema *schema)
{
    const WeftEventTable *original = schema->modules[WEFT_MODULE_EVENTS].table;
    WeftEventTable table = *original;
    table.saves_local_inboxes = true;
    WEFT_DERIVE_EACH (WeftEventInfo, event, derivation, table.events, table.count) {
        event->local = false;
        event->type = derivation->whole_type(derivation, event->type);
    }
    weft_derive_readers(derivation, &table, original->events, schema->system_count);
    return WEFT_DERIVE_COPY(derivation, &table, 1);
}

const WeftModuleOps weft_events_module = {
    .data_size = sizeof(WeftEvents),
    .staged = true,
    .keeps_values = true,
    .derive = derive,
    .create = create,
    .clear = clear,
    .remap = weft_events_remap,
    .recover = recover,
    .system_removed = system_removed,
    .system_destroyed = release_inboxes,
    .begin_turn = begin_turn,
    .end_turn = end_turn,
};

/* Systems that are made at run time to read an event. Each has its inbox as its `user`. */

/* Only one such system runs at a time, so they share the room for the event that is being read. */
static void *room_for_one(const WeftManager *manager, uint32_t event)
{
    return event_copy_for(manager, event, weft_event_queue(manager, event));
}

/* The body may emit, clear, or destroy its own system and with it the inbox. */
static size_t read_inbox(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    WeftInbox *inbox = manager->systems[run->system].desc.user;
    uint16_t generation = manager->systems[run->system].generation;
    inbox_begin_turn(manager, inbox);
    size_t visits = 0;
    for (; manager->systems[run->system].generation == generation && inbox->due; visits++)
        inbox->reader.call(inbox->reader.on_event, manager, inbox_take(manager, inbox), run->dt, inbox->user);
    return visits;
}

static const char *find_mistake(const WeftManager *manager, const WeftSystemSetup *setup,
                                WeftReaderSetup reader)
{
    if (!reader.on_event)
        return "with an `event` needs `on_event`";
    if (setup->update || setup->process || setup->family != WEFT_NO_FAMILY)
        return "with `on_event` cannot have `update`, `family` or `process`";
    if (reader.event - 1 >= weft_event_kinds(manager->schema))
        return "with `on_event` needs an `event` that exists";
    return NULL;
}

static bool is_unclaimed(const WeftManager *manager, const WeftInbox *inbox)
{
    (void)manager;
    return inbox->system == WEFT_NO_SYSTEM;
}

WeftSystemId weft_reader_make(WeftManager *manager, const WeftSystemSetup *setup, WeftReaderSetup reader)
{
    const char *fault = find_mistake(manager, setup, reader);
    if (fault) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "a system %s", fault);
        return WEFT_NO_SYSTEM;
    }
    uint32_t event = reader.event - 1;
    void *current = room_for_one(manager, event);
    WeftSystemId id = current ? weft_system_make_with(manager, setup, read_inbox) : WEFT_NO_SYSTEM;
    if (id == WEFT_NO_SYSTEM)
        return WEFT_NO_SYSTEM;
    /* A load may have brought events for a reader of this name. */
    WeftInbox **link = weft_inbox_find(manager, event, manager->systems[id].desc.name, is_unclaimed);
    if (!*link)
        *link = weft_allocate_zeroed(manager->memory, sizeof **link, 0);
    WeftInbox *inbox = *link;
    if (!inbox) {
        weft_system_destroy(manager, id);
        weft_out_of_memory(manager, "a system");
        return WEFT_NO_SYSTEM;
    }
    inbox->system = id;
    inbox->event = event;
    inbox->current = current;
    inbox->reader = reader;
    inbox->user = setup->user;
    manager->systems[id].desc.user = inbox;
    return id;
}
