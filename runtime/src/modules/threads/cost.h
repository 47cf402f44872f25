/* Estimating how long a parallel system will take. That decides who runs it, and never the result. */
#ifndef WEFT_COST_H
#define WEFT_COST_H

#include "modules/events/events.h"

/* A thread is worth waking for this much work. */
#define WEFT_SHARE_NS 25000

typedef struct WeftCost {
    float ns_per_item;
    uint32_t untimed_turns; /* still to go: reading the clock would show in a very short turn */
} WeftCost;

#define WEFT_UNKNOWN_COST ((WeftCost){5, 0})

/* A bound on the visits that takes no counting, and is never 0. */
static inline float weft_items_of(const WeftManager *manager, WeftSystemId id)
{
    const WeftReaderInfo *reader = weft_reader_info(manager->schema, id);
    if (reader) {
        uint32_t event = weft_event_id(manager->schema, reader->event);
        size_t passed = weft_event_find_number(manager, event, weft_events(manager)->readers[id].first);
        return (float)(weft_event_queue(manager, event)->count - passed + 1);
    }
    const WeftSystemInfo *info = manager->systems[id].info;
    uint32_t items = info->query.columns ? weft_view(manager, WEFT_ENTITIES)->count : 0;
    for (uint32_t i = 0; i < info->query.all; i++) {
        uint32_t count = weft_view(manager, info->query.columns[i])->count;
        items = count < items ? count : items;
    }
    return (float)(items + 1);
}

static inline float weft_cost_estimate(const WeftCost *cost, const WeftManager *manager, WeftSystemId id)
{
    return cost->ns_per_item * weft_items_of(manager, id);
}

static inline void weft_cost_record(WeftCost *cost, const WeftManager *manager, WeftSystemId id, uint64_t ns)
{
    *cost = (WeftCost){(float)(ns + 1) / weft_items_of(manager, id), ns < WEFT_SHARE_NS / 4 ? 15 : 0};
}

#endif
