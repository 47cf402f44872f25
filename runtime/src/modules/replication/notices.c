#include "modules/replication/notices.h"

#include "modules/events/events.h"
#include "modules/replication/rows.h"
#include "modules/replication/wire.h"

enum {
    MOST_EVENTS_FROM_A_CLIENT = 64, /* in a step */
    LONGEST_OUTBOX = 4 << 20
};

#define TO_EVERYONE UINT32_MAX

typedef struct NoticeHead {
    uint32_t event;
    uint32_t to;
} NoticeHead;

static unsigned char *outbox_extend(WeftOutbox *outbox, WeftManager *manager, size_t size)
{
    if (!WEFT_GROW_AHEAD(manager, outbox->bytes, outbox->size + size)) {
        weft_out_of_memory(manager, "an event for another machine");
        return NULL;
    }
    outbox->size += size;
    return outbox->bytes + outbox->size - size;
}

void weft_outbox_free(WeftOutbox *outbox, WeftSession *session)
{
    weft_release(session->memory, outbox->bytes);
    *outbox = (WeftOutbox){0};
}

void weft_notices_remap(const WeftNotices *notices, WeftOutbox *outbox, WeftEntityMap *map,
                        const void *context)
{
    NoticeHead head;
    for (size_t at = 0; at < outbox->size; at += sizeof head + notices->formats[head.event].size) {
        memcpy(&head, outbox->bytes + at, sizeof head);
        weft_encoded_remap(&notices->formats[head.event], outbox->bytes + at + sizeof head, map, context);
    }
}

/* False if its first entity has no owner. */
static bool find_recipient(const WeftManager *manager, const WeftInputFormat *format,
                           const unsigned char *value, uint32_t *player)
{
    const WeftInputLeaf *leaf = format->leaves;
    while (leaf->field->kind != WEFT_KIND_ENTITY)
        leaf++;
    WeftComponentId id = weft_network_of(manager)->owner;
    const WeftType *type = manager->schema->columns[id].type;
    const void *owner = weft_get(manager, id, weft_native_get(value + leaf->offset, 8), type->size);
    *player = owner ? (uint32_t)weft_native_get(owner, type->fields->size) : TO_EVERYONE;
    return *player != TO_EVERYONE;
}

static bool collect_event(WeftNotices *notices, uint32_t event, const void *value)
{
    WeftManager *manager = notices->session->manager;
    const WeftInputFormat *format = &notices->formats[event];
    NoticeHead head = {event, TO_EVERYONE};
    if (weft_event_info(manager->schema, event)->replicate == WEFT_TO_OWNER &&
        !find_recipient(manager, format, value, &head.to))
        return true;
    if (!notices->on_server && notices->emitted.size > LONGEST_OUTBOX / 4)
        return weft_fail(manager, WEFT_ERROR_CAPACITY,
                         "cannot emit %s, as too many events wait for the server",
                         weft_event_info(manager->schema, event)->type->name);
    unsigned char *record = outbox_extend(&notices->emitted, manager, sizeof head + format->size);
    if (record)
        weft_input_encode(format, manager, value,
                          (unsigned char *)memcpy(record, &head, sizeof head) + sizeof head);
    return record != NULL;
}

static WeftTapped tap_event(WeftEventTap *tap, uint32_t event, const void *value)
{
    WeftNotices *notices = (WeftNotices *)tap;
    const WeftManager *manager = notices->session->manager;
    WeftAudience audience = weft_event_info(manager->schema, event)->replicate;
    /* The server's run of the same system emits the one that counts. */
    if (manager->provisional)
        return audience || manager->repeating ? WEFT_TAP_TOOK : WEFT_TAP_PASSED;
    bool leaves = notices->on_server ? audience != WEFT_TO_SERVER && !manager->local_system
                                     : audience == WEFT_TO_SERVER;
    if (!leaves)
        return WEFT_TAP_PASSED;
    if (!collect_event(notices, event, value))
        return WEFT_TAP_FAILED;
    return notices->on_server ? WEFT_TAP_PASSED : WEFT_TAP_TOOK;
}

bool weft_notices_init(WeftNotices *notices, WeftSession *session, bool on_server)
{
    WeftManager *manager = session->manager;
    *notices = (WeftNotices){.tap = {tap_event}, .session = session, .on_server = on_server};
    if (!WEFT_GROW(manager, notices->formats, weft_event_kinds(manager->schema)) ||
        !WEFT_GROW(manager, notices->numbers, weft_event_kinds(manager->schema)) ||
        !WEFT_GROW(manager, notices->numbered, weft_event_kinds(manager->schema)))
        return false;
    notices->format_count = weft_event_kinds(manager->schema);
    size_t size = 1;
    size_t align = 1;
    for (uint32_t event = 0; event < notices->format_count; event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        if (info->replicate || !on_server)
            weft_event_queue(manager, event)->tap = &notices->tap;
        if (!info->replicate)
            continue;
        notices->numbers[event] = notices->numbered_count;
        notices->numbered[notices->numbered_count++] = event;
        WeftField whole = weft_field_for(info->type);
        WeftType holder = {.kind = WEFT_KIND_STRUCT, .fields = &whole, .field_count = 1};
        if (!weft_input_format_init(&notices->formats[event], manager, &holder, true))
            return false;
        size = info->type->size > size ? info->type->size : size;
        align = info->type->align > align ? info->type->align : align;
    }
    /* No encoding is longer than its value. The second half of `encoded` stays zero. */
    notices->value = weft_allocate(manager->memory, size, align);
    return notices->value && WEFT_GROW(manager, notices->encoded, 2 * size) &&
           WEFT_GROW(manager, notices->message, weft_notices_largest(notices));
}

size_t weft_notices_largest(const WeftNotices *notices)
{
    return (WEFT_MESSAGE_KIND_BITS + 1 + 9 * weft_allocated_size(notices->value) + 7) / 8;
}

void weft_notices_free(WeftNotices *notices)
{
    WeftSession *session = notices->session;
    if (!session)
        return;
    for (uint32_t event = 0; event < notices->format_count; event++) {
        if (session->manager)
            weft_event_queue(session->manager, event)->tap = NULL;
        weft_release(session->memory, notices->formats[event].leaves);
    }
    weft_outbox_free(&notices->emitted, session);
    weft_release(session->memory, notices->formats);
    weft_release(session->memory, notices->numbers);
    weft_release(session->memory, notices->numbered);
    weft_release(session->memory, notices->encoded);
    weft_release(session->memory, notices->message);
    weft_release(session->memory, notices->value);
}

/* Returns its bits. 0: it must wait. */
static size_t post_event(WeftNotices *notices, WeftConnection *connection, const WeftGhostNames *names,
                         uint32_t event, const unsigned char *encoded)
{
    const WeftInputFormat *format = &notices->formats[event];
    if (!weft_names_put(names, format, memcpy(notices->encoded, encoded, format->size)))
        return 0;
    WeftBitWriter out = {notices->message, weft_notices_largest(notices), 0};
    weft_bits_put(&out, notices->numbers[event], WEFT_MESSAGE_KIND_BITS);
    weft_delta_put(&out, notices->encoded, notices->encoded + weft_allocated_size(notices->value),
                   format->size);
    return weft_session_post(notices->session, connection, &out, NULL, 0) ? out.at : 0;
}

bool weft_notices_send(WeftNotices *notices, WeftOutbox *outbox, WeftConnection *connection,
                       const WeftGhostNames *names, uint64_t *bits_by_event)
{
    if (outbox->size + connection->channel.out.size > LONGEST_OUTBOX)
        return false;
    NoticeHead head;
    for (size_t at = 0, size; at < notices->emitted.size; at += size) {
        memcpy(&head, notices->emitted.bytes + at, sizeof head);
        size = sizeof head + notices->formats[head.event].size;
        if (head.to != TO_EVERYONE && head.to != connection->number)
            continue;
        unsigned char *record = outbox_extend(outbox, notices->session->manager, size);
        if (!record)
            return false;
        memcpy(record, notices->emitted.bytes + at, size);
    }
    size_t done = 0;
    for (; done < outbox->size; done += sizeof head + notices->formats[head.event].size) {
        memcpy(&head, outbox->bytes + done, sizeof head);
        size_t bits = post_event(notices, connection, names, head.event, outbox->bytes + done + sizeof head);
        if (!bits)
            break;
        if (bits_by_event)
            bits_by_event[head.event] += bits;
    }
    outbox->size -= done;
    if (done)
        memmove(outbox->bytes, outbox->bytes + done, outbox->size);
    return true;
}

/* Fills `value`. Returns NULL if the other side has no business to send this. */
static const WeftEventInfo *read_event(WeftNotices *notices, WeftBitReader *in, const WeftGhostNames *names)
{
    const WeftManager *manager = notices->session->manager;
    uint32_t number = weft_bits_get32(in, WEFT_MESSAGE_KIND_BITS);
    if (number >= notices->numbered_count)
        return NULL;
    uint32_t event = notices->numbered[number];
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    if ((info->replicate == WEFT_TO_SERVER) != notices->on_server)
        return NULL;
    const WeftInputFormat *format = &notices->formats[event];
    weft_delta_get(in, memset(notices->encoded, 0, format->size), format->size);
    if (!weft_bits_ended(in) || !weft_input_is_valid(format, notices->encoded))
        return NULL;
    weft_names_resolve(names, format, notices->encoded);
    weft_input_decode(format, manager, notices->encoded, notices->value);
    weft_reset_unsaved_fields(info->type, notices->value, info->type->defaults);
    return info;
}

static void sign_event(const WeftType *type, unsigned char *value, uint32_t player)
{
    for (const WeftField *field = type->fields; field < type->fields + type->field_count; field++) {
        if (strcmp(field->name, "player") == 0)
            weft_native_put(value + field->offset, player, field->size);
    }
}

/* The readers that would take them run only on the server. */
static void drop_unread_events(WeftManager *manager)
{
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        WeftEventQueue *queue = weft_event_queue(manager, event);
        if (!info->local && (info->reader_count || queue->inboxes))
            queue->count = 0;
    }
}

void weft_notices_receive(WeftNotices *notices, WeftConnection *connection, const WeftGhostNames *names)
{
    WeftManager *manager = notices->session->manager;
    if (!notices->on_server)
        drop_unread_events(manager);
    size_t done = 0;
    WeftBitReader in;
    for (size_t cursor = 0, count = 0; (!notices->on_server || count < MOST_EVENTS_FROM_A_CLIENT) &&
                                       weft_channel_peek(&connection->channel, &cursor, &in);
         done = cursor, count++) {
        if (!notices->on_server && weft_holds_rows(in))
            break;
        const WeftEventInfo *info = read_event(notices, &in, names);
        connection->stats.packets_dropped += !info;
        if (info && notices->on_server)
            sign_event(info->type, notices->value, connection->number);
        /* Without memory it stays for the next step. */
        if (info &&
            !weft_events(manager)->send(manager, weft_event_id(manager->schema, info), notices->value))
            break;
    }
    if (done)
        weft_channel_pop(&connection->channel, manager->memory, done);
}
