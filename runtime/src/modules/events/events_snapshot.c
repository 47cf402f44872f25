/* For each kind that is not local, a snapshot has 64-bit words: the count, each reader's `given`, the
 * records. */
#include "modules/events/events.h"
#include "state/snapshot/snapshot.h"

#include <string.h>

static size_t words_for(const WeftEventInfo *info, size_t count)
{
    return info->local ? 0 : 1 + info->reader_count + count * (weft_event_record_size(info) / 8);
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
    return words * 8;
}

static bool reserve(WeftManager *manager, const void *from)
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
    return true;
}

static void restore_queue(WeftManager *manager, uint32_t event, const uint64_t *word)
{
    const WeftEventInfo *info = weft_event_info(manager->schema, event);
    WeftEventQueue *queue = weft_event_queue(manager, event);
    const uint64_t *given = word + 1;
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
}

const WeftSnapshotter weft_events_snapshotter = {.take = take, .reserve = reserve, .restore = restore};
