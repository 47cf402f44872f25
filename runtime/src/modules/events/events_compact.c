#include "modules/events/events.h"
#include "state/compact/compact.h"
#include "value/remap.h"

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    for (uint32_t event = 0; event < weft_event_kinds(manager->schema); event++) {
        const WeftEventInfo *info = weft_event_info(manager->schema, event);
        for (size_t index = 0; index < weft_event_queue(manager, event)->count; index++)
            weft_value_remap(info->type,
                             weft_event_record(manager, event, index) + weft_event_header_words(info),
                             weft_moved_handle, moves);
        WEFT_EACH_INBOX (inbox, manager, event) {
            for (size_t index = inbox->first; index < inbox->end; index++)
                weft_value_remap(info->type, inbox->values + index * info->type->size, weft_moved_handle,
                                 moves);
        }
    }
}

const WeftCompactor weft_events_compactor = {.finish = finish};
