/* How a queue lays out its events. */
#ifndef WEFT_EVENT_H
#define WEFT_EVENT_H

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

#endif
