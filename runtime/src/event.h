/* How a queue lays out its events. */
#ifndef WEFT_EVENT_H
#define WEFT_EVENT_H

#include "system.h"

#include <weft/internal/access.h>
#include <weft/internal/event.h>

/* A record is 64-bit words: its number, a bit per reader that it waits for, then the value. An event that the
 * schema gives no reader waits until it is cleared. */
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
    return (uint64_t *)(manager->events[event].records +
                        index * weft_event_record_size(&manager->schema->events[event]));
}

static inline bool weft_event_listening(const WeftManager *manager, const WeftEventInfo *info,
                                        uint32_t reader)
{
    const WeftSystem *system = &manager->systems[info->readers[reader]];
    return system->added && system->enabled;
}

/* A record keeps a reader's bit until that system's turn ends, but as state it is read once the body has it.
 */
static inline bool weft_event_awaits(const WeftManager *manager, const WeftEventInfo *info,
                                     const uint64_t *record, uint32_t reader)
{
    return (record[1 + reader / 64] & weft_bit(reader)) &&
           record[0] >= manager->systems[info->readers[reader]].event_read;
}

/* The first record from `index` on that is state, or else the queue's count. */
static inline size_t weft_event_unread(const WeftManager *manager, uint32_t event, size_t index)
{
    const WeftEventInfo *info = &manager->schema->events[event];
    for (; info->reader_count && index < manager->events[event].count; index++) {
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
    for (size_t index = 0; (index = weft_event_unread(manager, event, index)) < manager->events[event].count;
         index++)
        count++;
    return count;
}

#endif
