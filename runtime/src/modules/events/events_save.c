/* A save has a list of events even if the schema has none, so this needs nothing of events.c. */
#include "modules/events/events.h"
#include "state/save/encode.h"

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

const WeftSaver weft_events_saver = {.after_singletons = encode_events};
