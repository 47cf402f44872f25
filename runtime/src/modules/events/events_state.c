/* Events in snapshots, diffs, saves and loads, and their validation. */
#include "base/error.h"
#include "modules/events/events.h"
#include "state/diff/diff.h"
#include "state/load/load.h"
#include "state/save/encode.h"
#include "state/snapshot/snapshot.h"
#include "value/fields.h"

#include <string.h>

/* For each kind that is not local, a snapshot has 64-bit words: the count, each reader's `given`, the
 * records. Then come the inboxes that a save would list, and a blank Kept. */

static size_t words_for(const WeftEventInfo *info, size_t count)
{
    return info->local ? 0 : 1 + info->reader_count + count * (weft_event_record_size(info) / 8);
}

/* An inbox in a snapshot. Its values follow, then its name, each up to a whole word. */
typedef struct Kept {
    WeftSystemId system;
    uint32_t event;
    uint64_t bytes;
    uint64_t name_bytes;
} Kept;

static const char *name_of(const Kept *kept)
{
    return (const char *)((const uint64_t *)(kept + 1) + (kept->bytes + 7) / 8);
}

static const Kept *next_kept(const Kept *kept)
{
    return (const Kept *)(name_of(kept) + (kept->name_bytes + 7) / 8 * 8);
}

/* Whether an event waits in any inbox that is part of the state. */
static bool any_inbox_waits(const WeftManager *manager, uint32_t event)
{
    WEFT_EACH_INBOX (inbox, manager, event) {
        if (!weft_inbox_is_local(manager, inbox) && inbox->first < inbox->end)
            return true;
    }
    return false;
}

static size_t take_inbox_to(const WeftManager *manager, const WeftInbox *inbox, unsigned char *to)
{
    size_t size = weft_event_info(manager->schema, inbox->event)->type->size;
    size_t bytes = (inbox->end - inbox->first) * size;
    const char *name = weft_inbox_name(manager, inbox);
    size_t name_at = sizeof(Kept) + (bytes + 7) / 8 * 8, name_bytes = strlen(name) + 1;
    if (to) {
        *(Kept *)to = (Kept){inbox->system, inbox->event, bytes, name_bytes};
        if (bytes)
            memcpy(to + sizeof(Kept), inbox->values + inbox->first * size, bytes);
        memcpy(to + name_at, name, name_bytes);
    }
    return name_at + (name_bytes + 7) / 8 * 8;
}

static size_t take_inboxes(const WeftManager *manager, unsigned char *to)
{
    size_t at = 0;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        if (!any_inbox_waits(manager, event))
            continue;
        WEFT_EACH_INBOX (inbox, manager, event) {
            if (!weft_inbox_is_local(manager, inbox))
                at += take_inbox_to(manager, inbox, to ? to + at : NULL);
        }
    }
    if (to)
        *(Kept *)(to + at) = (Kept){0};
    return at + sizeof(Kept);
}

/* For a reader that is yet to come. NULL: out of memory, not yet reported. */
static WeftInbox *make_unclaimed(WeftManager *manager, uint32_t event, const char *name)
{
    WeftInbox *inbox = weft_allocate_zeroed(manager->memory, sizeof *inbox, 0);
    if (!inbox || !WEFT_GROW(manager, inbox->name, strlen(name) + 1)) {
        weft_release(manager->memory, inbox);
        return NULL;
    }
    memcpy(inbox->name, name, strlen(name) + 1);
    inbox->event = event;
    weft_events(manager)->has_unclaimed = true;
    return inbox;
}

static bool is_carried(const WeftManager *manager, const Kept *kept)
{
    return !kept->system && weft_event_info(manager->schema, kept->event)->carried;
}

/* An inbox with no system goes by its name, and its place among those of that name. */
static WeftInbox **carried_inbox(const WeftManager *manager, const Kept *first, const Kept *kept)
{
    size_t place = 0;
    for (; first < kept; first = next_kept(first))
        place += !first->system && first->event == kept->event && strcmp(name_of(first), name_of(kept)) == 0;
    WeftInbox **link = &weft_event_queue(manager, kept->event)->inboxes;
    while (*link && ((*link)->system || strcmp((*link)->name, name_of(kept)) != 0 || place--))
        link = &(*link)->next;
    return link;
}

/* NULL if it holds nothing, or no system of that id reads that event now. */
static WeftInbox *inbox_for(const WeftManager *manager, const Kept *kept)
{
    WEFT_EACH_INBOX (inbox, manager, kept->event) {
        if (kept->system && kept->bytes && inbox->system == kept->system)
            return manager->systems[inbox->system].added && !weft_inbox_is_local(manager, inbox) ? inbox
                                                                                                 : NULL;
    }
    return NULL;
}

static size_t take(const WeftManager *manager, void *to)
{
    size_t words = 0;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        const WeftEventQueue *queue = weft_event_queue(manager, event);
        if (to && !info->local) {
            uint64_t *word = (uint64_t *)to + words;
            *word++ = queue->count;
            for (uint32_t reader = 0; reader < info->reader_count; reader++)
                *word++ = weft_events(manager)->readers[info->readers[reader]].given;
            if (queue->count)
                memcpy(word, queue->records, queue->count * weft_event_record_size(info));
        }
        words += words_for(info, queue->count);
    }
    return words * 8 + take_inboxes(manager, to ? (unsigned char *)to + words * 8 : NULL);
}

static bool reserve_for_restore(WeftManager *manager, const void *from)
{
    const uint64_t *word = from;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        if (info->local)
            continue;
        if (!weft_event_reserve(manager, event, (size_t)*word, false))
            return false;
        word += words_for(info, (size_t)*word);
    }
    for (const Kept *kept = (const Kept *)word; kept->name_bytes; kept = next_kept(kept)) {
        WeftInbox **link =
            is_carried(manager, kept) ? carried_inbox(manager, (const Kept *)word, kept) : NULL;
        if (link && !*link && (*link = make_unclaimed(manager, kept->event, name_of(kept))) == NULL)
            return false;
        WeftInbox *inbox = link ? *link : inbox_for(manager, kept);
        if (inbox && !weft_grow(manager->memory, &inbox->values, (size_t)kept->bytes, 1, false))
            return false;
    }
    return true;
}

static void restore_queue(WeftManager *manager, uint32_t event, const uint64_t *word)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    WeftEventQueue *queue = weft_event_queue(manager, event);
    const uint64_t *given = word + 1;
    weft_event_reset(manager, event, false);
    queue->count = (size_t)*word;
    if (queue->count)
        memcpy(queue->records, given + info->reader_count, queue->count * weft_event_record_size(info));
    /* Ends the turn in which the snapshot was taken, if any. */
    for (uint32_t reader = 0; reader < info->reader_count; reader++) {
        WeftReader *progress = &weft_events(manager)->readers[info->readers[reader]];
        progress->first = 0;
        if (given[reader])
            weft_event_consume(manager, info->readers[reader], given[reader]);
        *progress = (WeftReader){0};
    }
    /* New numbers, so that a loop that is open over the old records ends. */
    for (size_t index = 0; index < queue->count; index++)
        *weft_event_record(manager, event, index) = queue->sent++;
}

static void restore(WeftManager *manager, const void *from)
{
    const uint64_t *word = from;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        if (info->local)
            continue;
        restore_queue(manager, event, word);
        word += words_for(info, (size_t)*word);
    }
    for (const Kept *kept = (const Kept *)word; kept->name_bytes; kept = next_kept(kept)) {
        WeftInbox *inbox = is_carried(manager, kept) ? *carried_inbox(manager, (const Kept *)word, kept)
                                                     : inbox_for(manager, kept);
        if (!inbox || !kept->bytes)
            continue;
        memcpy(inbox->values, kept + 1, (size_t)kept->bytes);
        inbox->end = (size_t)kept->bytes / weft_event_info(manager->schema, kept->event)->type->size;
    }
}

/* A bare world has none of the readers, so each inbox is shown as one that waits for its reader. */
static bool show_inboxes(WeftManager *manager, const void *from, WeftArrays *arrays)
{
    (void)arrays;
    const uint64_t *word = from;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        word += words_for(weft_event_info(manager->schema, event), (size_t)*word);
        weft_event_queue(manager, event)->inboxes = NULL;
    }
    size_t count = 0;
    for (const Kept *kept = (const Kept *)word; kept->name_bytes; kept = next_kept(kept))
        count++;
    if (!WEFT_GROW_AHEAD(manager, weft_events(manager)->shown, count))
        return false;
    WeftInbox *inbox = weft_events(manager)->shown;
    for (const Kept *kept = (const Kept *)word; kept->name_bytes; kept = next_kept(kept), inbox++) {
        WeftEventQueue *queue = weft_event_queue(manager, kept->event);
        *inbox = (WeftInbox){.name = (char *)name_of(kept),
                             .event = kept->event,
                             .values = (unsigned char *)(kept + 1),
                             .end = (size_t)kept->bytes /
                                    weft_event_info(manager->schema, kept->event)->type->size};
        *(queue->inboxes ? &inbox[-1].next : &queue->inboxes) = inbox;
    }
    return true;
}

const WeftSnapshotter weft_events_snapshotter = {
    .take = take, .reserve = reserve_for_restore, .restore = restore, .show = show_inboxes};

static bool queues_differ(const WeftDiff *diff, uint32_t id)
{
    const WeftEventInfo *info = weft_event_info(diff->a->schema, id);
    size_t count = weft_event_unread_count(diff->a, id);
    size_t header = weft_event_header_words(info);
    if (weft_diff_counts(diff, "the number of waiting events is ", count,
                         weft_event_unread_count(diff->b, id)))
        return true;
    for (size_t in_a = 0, in_b = 0; count; count--, in_a++, in_b++) {
        in_a = weft_event_unread(diff->a, id, in_a);
        in_b = weft_event_unread(diff->b, id, in_b);
        const uint64_t *a = weft_event_record(diff->a, id, in_a);
        const uint64_t *b = weft_event_record(diff->b, id, in_b);
        if (weft_diff_values(diff, info->type, a + header, b + header))
            return true;
        for (uint32_t reader = 0; reader < info->reader_count; reader++) {
            if (weft_event_awaits(diff->a, info, a, reader) != weft_event_awaits(diff->b, info, b, reader))
                return weft_diff_report(diff, "an event waits for different systems");
        }
    }
    return false;
}

static bool events_differ(const WeftDiff *diff)
{
    for (uint32_t id = 0; id < weft_event_kinds(diff->a->schema); id++) {
        const WeftEventInfo *info = weft_event_info(diff->a->schema, id);
        diff->out->name = info->type->name;
        if (!info->local && queues_differ(diff, id))
            return true;
    }
    return false;
}

const WeftDiffer weft_events_differ = {.globals = events_differ};

static void encode_queue(WeftWriter *writer, const WeftManager *manager, uint32_t id)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, id);
    weft_put_name(writer, info->type->name);
    WeftPlan plan = weft_encode_type(writer, info->type);
    weft_put(writer, info->reader_count, 4);
    for (uint32_t reader = 0; reader < info->reader_count; reader++)
        weft_put_name(writer, manager->schema->systems[info->readers[reader]].name);
    weft_put(writer, weft_event_unread_count(manager, id), 8);
    for (size_t index = 0;
         (index = weft_event_unread(manager, id, index)) < weft_event_queue(manager, id)->count; index++) {
        const uint64_t *record = weft_event_record(manager, id, index);
        for (uint32_t first = 0; first <= info->reader_count; first += 8) {
            unsigned waiting = 0;
            for (uint32_t reader = first; reader < first + 8 && reader < info->reader_count; reader++)
                waiting |= (unsigned)weft_event_awaits(manager, info, record, reader) << (reader - first);
            weft_put(writer, waiting, 1);
        }
        weft_encode_values(writer, &plan, record + weft_event_header_words(info), 1);
    }
}

static void encode_events(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t count = 0;
    for (uint32_t id = 0; id < weft_event_kinds(schema); id++)
        count += !weft_event_info(schema, id)->local;
    weft_put(writer, count, 4);
    for (uint32_t id = 0; id < weft_event_kinds(schema); id++) {
        if (!weft_event_info(schema, id)->local)
            encode_queue(writer, manager, id);
    }
}

static void encode_inbox(WeftWriter *writer, const WeftManager *manager, const WeftInbox *inbox,
                         WeftPlan *plan)
{
    size_t size = weft_event_info(manager->schema, inbox->event)->type->size;
    weft_put_name(writer, weft_inbox_name(manager, inbox));
    for (size_t index = inbox->first; index < inbox->end; index++) {
        weft_put(writer, 1, 1);
        weft_encode_values(writer, plan, inbox->values + index * size, 1);
    }
    weft_put(writer, 0, 1);
}

/* An event's empty inboxes are listed too, as readers of one name are told apart by their order. */
static void encode_inboxes(WeftWriter *writer, const WeftManager *manager)
{
    for (uint32_t id = 0; writer->purpose != WEFT_TO_HASH && id < weft_event_kinds(manager->schema); id++) {
        if (!any_inbox_waits(manager, id))
            continue;
        uint32_t count = 0;
        WEFT_EACH_INBOX (inbox, manager, id)
            count += !weft_inbox_is_local(manager, inbox);
        const WeftType *type = weft_event_info(manager->schema, id)->type;
        weft_put_name(writer, type->name);
        WeftPlan plan = weft_encode_type(writer, type);
        weft_put(writer, count, 4);
        WEFT_EACH_INBOX (inbox, manager, id) {
            if (!weft_inbox_is_local(manager, inbox))
                encode_inbox(writer, manager, inbox, &plan);
        }
    }
}

const WeftSaver weft_events_saver = {
    .section_name = "_inboxes", .section = encode_inboxes, .after_singletons = encode_events};

/* By event. */
static WeftLoadTarget *targets_of(const WeftLoad *load)
{
    return load->module_data[WEFT_MODULE_EVENTS];
}

static WeftDeclared event_at(const void *schema, size_t id)
{
    const WeftEventInfo *info = weft_event_info(schema, (uint32_t)id);
    return (WeftDeclared){info->type->name, info->former};
}

typedef struct Readers {
    const WeftSchema *schema;
    const WeftEventInfo *event;
} Readers;

static WeftDeclared reader_at(const void *list, size_t index)
{
    const Readers *readers = list;
    const WeftSystemInfo *system = &readers->schema->systems[readers->event->readers[index]];
    return (WeftDeclared){system->name, system->former};
}

/* The readers' names become the nodes after the event's type. `info` is NULL if the events are dropped. */
static bool read_readers(WeftLoad *load, const WeftEventInfo *info, uint32_t count)
{
    Readers readers = {load->manager->schema, info};
    /* The list's address does not tell one event's readers from the last one's. */
    load->indexes[WEFT_MEMBER_NAMES].names.list = NULL;
    for (; count; count--) {
        if (!weft_load_append_node(load))
            return false;
        WeftSavedField *node = &load->nodes[load->node_count - 1];
        node->number = weft_load_find_member(
            load, (WeftNames){&readers, info ? info->reader_count : 0, reader_at}, NULL, node->name);
    }
    return true;
}

/* Makes an event wait for the readers that the save does not know. False if there are none. */
static bool wait_for_new_readers(const WeftLoad *load, const WeftEventInfo *info, uint64_t *record)
{
    bool wanted = false;
    for (uint32_t reader = 0; reader < info->reader_count; reader++) {
        bool takes = weft_event_listening(load->manager, info, reader);
        for (size_t i = load->nodes[0].length; takes && i < load->node_count; i++)
            takes = load->nodes[i].number != reader;
        record[1 + reader / 64] |= takes ? weft_bit(reader) : 0;
        wanted |= takes;
    }
    return wanted;
}

/* Returns where the value goes. An event that is left with nobody to wait for is not counted. */
static void *queue_event(WeftLoad *load, uint32_t id, const unsigned char *waiting)
{
    const WeftEventInfo *info = weft_event_info(load->manager->schema, id);
    WeftEventQueue *queue = weft_event_queue(load->manager, id);
    uint64_t *record = weft_event_record(load->manager, id, queue->count);
    memset(record, 0, weft_event_record_size(info));
    record[0] = queue->sent++;
    bool wanted = weft_event_is_polled(info);
    bool orphaned = false; /* a reader that it waits for has gone, and may have a new name */
    for (size_t first = load->nodes[0].length, i = 0; first + i < load->node_count; i++) {
        uint32_t reader = load->nodes[first + i].number;
        if (!(waiting[i / 8] >> (i % 8) & 1))
            continue;
        if (reader != WEFT_NO_MATCH)
            record[1 + reader / 64] |= weft_bit(reader);
        wanted |= reader != WEFT_NO_MATCH;
        orphaned |= reader == WEFT_NO_MATCH;
    }
    if (orphaned || !wanted)
        wanted |= wait_for_new_readers(load, info, record);
    queue->count += wanted;
    unsigned char *value = (unsigned char *)(record + weft_event_header_words(info));
    weft_fill_defaults(value, 1, info->type->defaults, info->type->size);
    return value;
}

static bool read_queue(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    uint32_t id = weft_load_find_item(load, (WeftNames){schema, weft_event_kinds(schema), event_at});
    const WeftEventInfo *info =
        id == WEFT_NO_MATCH || weft_event_info(schema, id)->local ? NULL : weft_event_info(schema, id);
    uint32_t readers;
    uint64_t count;
    if (!weft_load_type(load, true) || !weft_load_u32(load, &readers, 4) ||
        !read_readers(load, info, readers) || !weft_load_u64(load, &count))
        return false;
    if (count && id == WEFT_NO_MATCH && !weft_load_may_drop_item(load, "an event"))
        return false;
    WeftField field;
    if (count && info) {
        WeftLoadTarget *target = &targets_of(load)[id];
        field = weft_field_for(info->type);
        target->count = (size_t)count;
        if (!weft_load_claim(load, target) || !weft_load_bind(load, &field))
            return false;
    }
    for (; count; count--) {
        const unsigned char *waiting = weft_load_bytes(load, readers / 8 + 1, 1);
        if (!waiting ||
            !weft_load_values(load, info && load->filling ? queue_event(load, id, waiting) : NULL, 1))
            return false;
    }
    return true;
}

static bool read_events(WeftLoad *load)
{
    return weft_load_grow(load, &load->module_data[WEFT_MODULE_EVENTS],
                          weft_event_kinds(load->manager->schema), sizeof(WeftLoadTarget)) &&
           weft_load_list(load, read_queue);
}

static bool is_saved(const WeftManager *manager, const WeftInbox *inbox)
{
    return !weft_inbox_is_local(manager, inbox);
}

/* Takes the first inbox of that name off the event's list, or makes one for a reader that is yet to come. */
static WeftInbox *take_inbox(WeftLoad *load, uint32_t event, const char *name)
{
    WeftInbox **link = weft_inbox_find(load->manager, event, name, is_saved);
    WeftInbox *inbox = *link;
    if (inbox) {
        *link = inbox->next;
        return inbox;
    }
    inbox = make_unclaimed(load->manager, event, name);
    if (!inbox)
        weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory");
    return inbox;
}

/* `inbox` is NULL if the events are dropped. The checking pass makes their room. */
static bool read_saved_inbox(WeftLoad *load, WeftInbox *inbox)
{
    const WeftType *type = inbox ? weft_event_info(load->manager->schema, inbox->event)->type : NULL;
    for (size_t count = 1;; count++) {
        uint32_t more;
        if (!weft_load_u32(load, &more, 1) || (more > 1 && !weft_load_damaged(load, "an inbox has no end")))
            return false;
        if (!more)
            return true;
        if (inbox && !weft_load_grow(load, &inbox->values, count, type->size))
            return false;
        unsigned char *value = inbox && load->filling ? inbox->values + (count - 1) * type->size : NULL;
        if (value) {
            weft_fill_defaults(value, 1, type->defaults, type->size);
            inbox->end = count;
        }
        if (!weft_load_values(load, value, 1))
            return false;
    }
}

/* A game may give a system any text as its name. */
static bool read_text(WeftLoad *load, const char **text)
{
    *text = (const char *)load->next;
    return weft_load_bytes(load, weft_string_length(load->next, (size_t)(load->end - load->next)) + 1, 1) !=
           NULL;
}

static bool read_inboxes(WeftLoad *load, uint32_t event)
{
    WeftManager *manager = load->manager;
    WeftInbox *done = NULL;
    WeftInbox **last = &done;
    uint32_t count;
    bool ok = weft_load_u32(load, &count, 4);
    for (; ok && count; count--) {
        const char *name;
        WeftInbox *inbox = NULL;
        ok = read_text(load, &name) &&
             (event == WEFT_NO_MATCH || (inbox = take_inbox(load, event, name)) != NULL);
        if (inbox) {
            *last = inbox;
            last = &inbox->next;
        }
        bool is_removed = inbox && inbox->system && !manager->systems[inbox->system].added;
        ok = ok && read_saved_inbox(load, is_removed && load->filling ? NULL : inbox);
    }
    if (done) {
        *last = weft_event_queue(manager, event)->inboxes;
        weft_event_queue(manager, event)->inboxes = done;
    }
    return ok;
}

static bool read_section(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    bool ok = true;
    while (ok && load->next < load->end) {
        if (!weft_load_name(load, &load->item) || !weft_load_type(load, true))
            return false;
        uint32_t id = weft_load_find_item(load, (WeftNames){schema, weft_event_kinds(schema), event_at});
        if (id == WEFT_NO_MATCH || weft_event_info(schema, id)->local) {
            ok = (id != WEFT_NO_MATCH || weft_load_may_drop_item(load, "an event")) &&
                 read_inboxes(load, WEFT_NO_MATCH);
        } else {
            WeftField field = weft_field_for(weft_event_info(schema, id)->type);
            ok = weft_load_bind(load, &field) && read_inboxes(load, id);
        }
    }
    return ok;
}

static bool reserve_for_load(WeftLoad *load)
{
    for (uint32_t id = 0; id < weft_event_kinds(load->manager->schema); id++) {
        if (!weft_event_reserve(load->manager, id, targets_of(load)[id].count, false))
            return false;
    }
    return true;
}

static void reset(WeftManager *manager)
{
    for (uint32_t id = 0; id < weft_event_kinds(manager->schema); id++) {
        if (!weft_event_info(manager->schema, id)->local)
            weft_event_reset(manager, id, false);
    }
}

static void offer_names(const WeftSchema *schema, WeftSearch *search, size_t index)
{
    for (uint32_t id = 0; id < weft_event_kinds(schema); id++)
        weft_search_offer(search, index, weft_event_info(schema, id)->type->name,
                          weft_event_info(schema, id)->former);
}

const WeftLoader weft_events_loader = {
    .section_name = "_inboxes",
    .section = read_section,
    .after_singletons = read_events,
    .reserve = reserve_for_load,
    .reset = reset,
    .noun = "an event",
    .offer_names = offer_names,
};

static const char *fault_in_record(const WeftManager *manager, uint32_t event, size_t index)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    const uint64_t *record = weft_event_record(manager, event, index);
    if (record[0] >= weft_event_queue(manager, event)->sent ||
        (index && record[0] <= *weft_event_record(manager, event, index - 1)))
        return "is numbered out of order";
    bool waits = weft_event_is_polled(info);
    for (uint32_t reader = 0; reader < 64 * (weft_event_header_words(info) - 1); reader++) {
        if (!(record[1 + reader / 64] & weft_bit(reader)))
            continue;
        if (reader >= info->reader_count ||
            record[0] < weft_events(manager)->readers[info->readers[reader]].first ||
            !manager->systems[info->readers[reader]].added)
            return "waits for a system that will not read it";
        waits = true;
    }
    return waits ? NULL : "waits for no system";
}

static const char *fault_in_inbox(const WeftManager *manager, uint32_t event, const WeftInbox *inbox)
{
    const WeftSystem *system = weft_system_of(manager, inbox->system);
    bool is_owned = !inbox->system ? inbox->name && (weft_events(manager)->has_unclaimed ||
                                                     weft_event_info(manager->schema, event)->carried)
                    : inbox->system < manager->schema->system_count
                        ? weft_events(manager)->readers[inbox->system].inbox == inbox
                        : system && system->desc.user == inbox;
    if (!is_owned || inbox->event != event)
        return "belongs to no system";
    if (inbox->first > inbox->end ||
        inbox->end > weft_allocated_size(inbox->values) / weft_event_info(manager->schema, event)->type->size)
        return "counts more than it holds";
    return !system || system->added || inbox->first == inbox->end
               ? NULL
               : "waits for a system that will not read it";
}

bool weft_events_validate(const WeftManager *manager)
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        for (size_t index = 0; index < weft_event_queue(manager, event)->count; index++) {
            const char *fault = fault_in_record(manager, event, index);
            if (!WEFT_CHECK(manager, !fault, "a %s event %s",
                            weft_event_info(manager->schema, event)->type->name, fault))
                return false;
        }
        WEFT_EACH_INBOX (inbox, manager, event) {
            const char *fault = fault_in_inbox(manager, event, inbox);
            if (!WEFT_CHECK(manager, !fault, "an inbox of %s events %s",
                            weft_event_info(manager->schema, event)->type->name, fault))
                return false;
        }
    }
    return true;
}
