#include "event.h"

#include "memory.h"
#include "report.h"

#include <string.h>

bool weft_event_send(WeftManager *manager, uint32_t event, const void *value)
{
    const WeftEventInfo *info = &manager->schema->events[event];
    WeftEventQueue *queue = &manager->events[event];
    bool wanted = info->reader_count == 0;
    for (uint32_t reader = 0; reader < info->reader_count && !wanted; reader++)
        wanted = weft_event_listening(manager, info, reader);
    if (!wanted)
        return true;
    if (!weft_grow(manager->memory, &queue->records, queue->count + 1, weft_event_record_size(info), true))
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for a %s event", info->type->name);
    uint64_t *record = weft_event_record(manager, event, queue->count++);
    record[0] = queue->sent++;
    for (size_t word = 1; word < weft_event_header_words(info); word++)
        record[word] = 0;
    for (uint32_t reader = 0; reader < info->reader_count; reader++) {
        if (weft_event_listening(manager, info, reader))
            record[1 + reader / 64] |= weft_bit(reader);
    }
    memcpy(record + weft_event_header_words(info), value, info->type->size);
    return true;
}

WeftEventCursor weft_event_cursor(const WeftManager *manager, uint32_t event, uint32_t reader)
{
    return (WeftEventCursor){manager, event, reader, 0, 0, manager->events[event].sent};
}

bool weft_event_next(WeftEventCursor *cursor, void *value)
{
    const WeftManager *manager = cursor->manager;
    const WeftEventInfo *info = &manager->schema->events[cursor->event];
    size_t count = manager->events[cursor->event].count;
    size_t index = cursor->index < count ? cursor->index : count;
    while (index > 0 && *weft_event_record(manager, cursor->event, index - 1) >= cursor->next)
        index--;
    for (; index < count; index++) {
        const uint64_t *record = weft_event_record(manager, cursor->event, index);
        if (record[0] >= cursor->end)
            break;
        if (cursor->reader == WEFT_ANY_READER ||
            (record[1 + cursor->reader / 64] & weft_bit(cursor->reader))) {
            memcpy(value, record + weft_event_header_words(info), info->type->size);
            cursor->index = index + 1;
            cursor->next = record[0] + 1;
            /* Not in the record, which parallel readers share. */
            if (cursor->reader != WEFT_ANY_READER)
                manager->systems[info->readers[cursor->reader]].event_read = cursor->next;
            return true;
        }
    }
    return false;
}

static void consume(WeftManager *manager, const WeftSystemInfo *system, uint64_t end)
{
    const WeftEventInfo *info = system->event;
    uint32_t event = (uint32_t)(info - manager->schema->events);
    WeftEventQueue *queue = &manager->events[event];
    size_t kept = 0;
    for (size_t index = 0; index < queue->count; index++) {
        uint64_t *record = weft_event_record(manager, event, index);
        if (record[0] < end)
            record[1 + system->reader / 64] &= ~weft_bit(system->reader);
        uint64_t waiting = 0;
        for (size_t word = 1; word < weft_event_header_words(info); word++)
            waiting |= record[word];
        if (waiting && kept != index)
            memcpy(weft_event_record(manager, event, kept), record, weft_event_record_size(info));
        kept += waiting != 0;
    }
    queue->count = kept;
    manager->systems[info->readers[system->reader]].event_read = 0;
}

const WeftEventFeature weft_event_feature = {weft_event_send, consume};
