/* Loading singletons and waiting events. */
#include "defaults.h"
#include "event.h"
#include "load.h"

/* `defaults` may be NULL, for zeros. */
static void reset_saved(const WeftField *field, unsigned char *value, const unsigned char *defaults,
                        size_t at)
{
    if (!weft_field_is_saved(field))
        return;
    if (field->kind != WEFT_KIND_STRUCT && defaults)
        memcpy(value + at, defaults + at, field->size * field->count);
    else if (field->kind != WEFT_KIND_STRUCT)
        memset(value + at, 0, field->size * field->count);
    for (size_t n = 0; field->kind == WEFT_KIND_STRUCT && n < field->count; n++) {
        for (size_t i = 0; i < field->type->field_count; i++) {
            const WeftField *member = &field->type->fields[i];
            reset_saved(member, value, defaults, at + n * field->size + member->offset);
        }
    }
}

void weft_load_reset_globals(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        WeftField whole = weft_field_for(schema->singletons[id].type);
        if (!schema->singletons[id].local)
            reset_saved(&whole, manager->singletons[id], whole.type->defaults, 0);
    }
    for (uint32_t id = 0; id < schema->event_count; id++) {
        if (!schema->events[id].local)
            manager->events[id].count = 0;
    }
}

bool weft_load_singleton(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    WeftSearch search = {.name = load->section};
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        weft_search_offer(&search, id, schema->singletons[id].type->name, schema->singletons[id].former);
    uint32_t id = weft_search_result(load, &search);
    if (!weft_load_type(load, true))
        return false;
    if (id == WEFT_NO_HOME || schema->singletons[id].local)
        return (id != WEFT_NO_HOME || load->node_count == 1 ||
                weft_load_may_drop_section(load, "a singleton")) &&
               weft_load_values(load, NULL, 1);
    WeftField home = weft_field_for(schema->singletons[id].type);
    return weft_load_claim(load, &load->claims[schema->column_count + id]) && weft_load_bind(load, &home) &&
           weft_load_values(load, load->filling ? load->manager->singletons[id] : NULL, 1);
}

/* They become the nodes after the event's type. `info` is NULL if the events are dropped. */
static bool read_readers(WeftLoad *load, const WeftEventInfo *info, uint32_t count)
{
    for (; count; count--) {
        if (!weft_load_append_node(load))
            return false;
        WeftNode *node = &load->nodes[load->node_count - 1];
        WeftSearch search = {.name = node->name};
        for (uint32_t reader = 0; info && reader < info->reader_count; reader++) {
            const WeftSystemInfo *system = &load->manager->schema->systems[info->readers[reader]];
            weft_search_offer(&search, reader, system->name, system->former);
        }
        node->number = weft_search_result(load, &search);
    }
    return true;
}

/* Makes an event wait for the readers that the save does not know. False if there are none. */
static bool hand_on(const WeftLoad *load, const WeftEventInfo *info, uint64_t *record)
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
    const WeftEventInfo *info = &load->manager->schema->events[id];
    WeftEventQueue *queue = &load->manager->events[id];
    uint64_t *record = weft_event_record(load->manager, id, queue->count);
    memset(record, 0, weft_event_record_size(info));
    record[0] = queue->sent++;
    bool wanted = !info->reader_count;
    for (size_t first = load->nodes[0].length, i = 0; first + i < load->node_count; i++) {
        uint32_t reader = load->nodes[first + i].number;
        if (reader != WEFT_NO_HOME && (waiting[i / 8] >> (i % 8) & 1)) {
            record[1 + reader / 64] |= weft_bit(reader);
            wanted = true;
        }
    }
    queue->count += wanted || hand_on(load, info, record);
    unsigned char *value = (unsigned char *)(record + weft_event_header_words(info));
    weft_fill_defaults(value, 1, info->type->defaults, info->type->size);
    return value;
}

bool weft_load_event(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    WeftSearch search = {.name = load->section};
    for (uint32_t id = 0; id < schema->event_count; id++)
        weft_search_offer(&search, id, schema->events[id].type->name, schema->events[id].former);
    uint32_t id = weft_search_result(load, &search);
    const WeftEventInfo *info = id == WEFT_NO_HOME || schema->events[id].local ? NULL : &schema->events[id];
    uint32_t readers;
    uint64_t count;
    if (!weft_load_type(load, true) || !weft_load_u32(load, &readers, 4) ||
        !read_readers(load, info, readers) || !weft_load_u64(load, &count))
        return false;
    if (count && id == WEFT_NO_HOME && !weft_load_may_drop_section(load, "an event"))
        return false;
    WeftField home;
    if (count && info) {
        WeftClaim *claim = &load->claims[schema->column_count + schema->singleton_count + id];
        home = weft_field_for(info->type);
        claim->count = (size_t)count;
        if (!weft_load_claim(load, claim) || !weft_load_bind(load, &home))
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
