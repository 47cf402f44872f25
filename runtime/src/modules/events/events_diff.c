#include "modules/events/events.h"
#include "state/diff/diff.h"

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
