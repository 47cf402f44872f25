/* Internal. Queues of events. */
#ifndef WEFT_INTERNAL_EVENT_H
#define WEFT_INTERNAL_EVENT_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

#define WEFT_ANY_READER UINT32_MAX

/* A place among the events that were waiting when the loop began. */
typedef struct WeftEventCursor {
    const WeftManager *manager;
    uint32_t event;
    uint32_t reader;
    size_t index; /* a guess: records move down as earlier ones are dropped */
    uint64_t next;
    uint64_t end;
} WeftEventCursor;

bool weft_event_send(WeftManager *manager, uint32_t event, const void *value);
WeftEventCursor weft_event_cursor(const WeftManager *manager, uint32_t event, uint32_t reader);

/* Copies the event out, as sending another may move the queue. */
bool weft_event_next(WeftEventCursor *cursor, void *value);

typedef struct WeftEventFeature {
    bool (*send)(WeftManager *manager, uint32_t event, const void *value);
    /* The events numbered below `end` wait for this system no longer. */
    void (*consume)(WeftManager *manager, const WeftSystemInfo *system, uint64_t end);
} WeftEventFeature;

extern const WeftEventFeature weft_event_feature;

WEFT_END_C
#endif
