/* Foretelling how long a parallel system will take. That decides who runs it, and never the result. */
#ifndef WEFT_PACE_H
#define WEFT_PACE_H

#include <weft/internal/access.h>

/* A thread is worth waking for this much work. */
enum { WEFT_SHARE_NS = 25000 };

typedef struct WeftPace {
    float ns_per_item;
    uint32_t untimed_turns; /* still to go: reading the clock would show in a very short turn */
} WeftPace;

#define WEFT_UNKNOWN_PACE ((WeftPace){5, 0})

/* A bound on the visits that takes no counting, and is never 0. */
static inline float weft_items_of(const WeftManager *manager, const WeftSystemInfo *info)
{
    if (info->event)
        return (float)(manager->events[info->event - manager->schema->events].count + 1);
    uint32_t items = info->query.columns ? weft_view(manager, WEFT_ENTITIES)->count : 0;
    for (uint32_t i = 0; i < info->query.all; i++) {
        uint32_t count = weft_view(manager, info->query.columns[i])->count;
        items = count < items ? count : items;
    }
    return (float)(items + 1);
}

static inline float weft_pace_foretell(const WeftPace *pace, const WeftManager *manager,
                                       const WeftSystemInfo *info)
{
    return pace->ns_per_item * weft_items_of(manager, info);
}

static inline void weft_pace_note(WeftPace *pace, const WeftManager *manager, const WeftSystemInfo *info,
                                  uint64_t ns)
{
    *pace = (WeftPace){(float)(ns + 1) / weft_items_of(manager, info), ns < WEFT_SHARE_NS / 4 ? 15 : 0};
}

#endif
