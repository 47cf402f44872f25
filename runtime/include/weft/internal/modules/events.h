/* Internal. Queues of events. */
#ifndef WEFT_INTERNAL_EVENT_H
#define WEFT_INTERNAL_EVENT_H

#include <string.h>
#include <weft/internal/budget.h>
#include <weft/internal/state.h>
#include <weft/internal/system.h>

WEFT_BEGIN_C

typedef struct WeftEventInfo {
    const WeftType *type;
    const char *const *former;
    bool local;
    bool large;                  /* its loops use weft_event_next_large */
    const WeftSystemId *readers; /* but for those with an inbox */
    uint32_t reader_count;
    bool read_by_inboxes; /* a mod's: once it has a reader, it waits in the inboxes alone */
    bool carried;         /* for a mod that is away: what was loaded goes on waiting for its readers */
    WeftAudience replicate;
    bool has_local_readers; /* which have inboxes */
} WeftEventInfo;

typedef struct WeftReaderInfo {
    const WeftEventInfo *event; /* NULL: the system reads none */
    uint32_t reader;            /* its place among that event's readers */
    bool has_inbox;             /* it is local and the event is not, so it reads copies */
} WeftReaderInfo;

typedef struct WeftEventTable {
    const WeftEventInfo *events;
    uint32_t count;
    const WeftReaderInfo *systems; /* by id */
    bool saves_local_inboxes;      /* for a reload */
} WeftEventTable;

/* For each kind of event. Waiting events take from the spare room. */
#define WEFT_EVENT_BYTES ((size_t)256)

/* A queue of that many, and the copy that one loop keeps of a large event. */
#define WEFT_QUEUE_BYTES(count, type, readers) \
    WEFT_GROWN_BYTES((uint64_t)(count)*8 * (1 + ((readers) + 63) / 64 + (sizeof(type) + 7) / 8))
#define WEFT_EVENT_COPY_BYTES(type) (WEFT_SINGLETON_BYTES(type) + WEFT_ALLOCATION_BYTES(32))

/* For a system of the schema that has an inbox. What waits there takes from the spare room. */
#define WEFT_INBOX_BYTES(type) (WEFT_EVENT_COPY_BYTES(type) + WEFT_ALLOCATION_BYTES(128))

typedef enum WeftTapped { WEFT_TAP_PASSED, WEFT_TAP_TOOK, WEFT_TAP_FAILED /* and reported */ } WeftTapped;

/* Sees each event first, and may take it elsewhere. */
typedef struct WeftEventTap {
    WeftTapped (*see)(struct WeftEventTap *tap, uint32_t event, const void *value);
} WeftEventTap;

/* A record is 64-bit words: its number, a bit per reader that it waits for, then the value. An event that the
 * schema gives no reader waits until it is cleared. */
typedef struct WeftEventQueue {
    unsigned char *records;
    struct WeftEventCopy *copies;
    struct WeftInbox *inboxes; /* those of one name in the order made */
    /* If set, is asked about each event that is emitted. True: local readers have had this one already. */
    bool (*is_repeat)(WeftManager *manager, uint32_t event, const void *value);
    WeftEventTap *tap;
    size_t count;
    uint64_t sent; /* numbers the records, so that a loop finds its place after some are dropped */
} WeftEventQueue;

#define WEFT_ANY_READER UINT32_MAX

/* A place among the events that were waiting when the loop began. */
typedef struct WeftEventCursor {
    const WeftManager *manager;
    const WeftEventQueue *queue;
    uint64_t *given; /* the reader's, as parallel readers share the records; NULL for WEFT_ANY_READER */
    uint32_t event;
    uint32_t reader;
    size_t header_words;
    size_t record_size;
    size_t index; /* a guess: records move down as earlier ones are dropped */
    uint64_t next;
    uint64_t end;
} WeftEventCursor;

bool weft_event_send(WeftManager *manager, uint32_t event, const void *value);
/* Queues an event and returns the place for its value, unless there is more to that than a record: NULL
 * leaves the job to weft_event_send. */
void *weft_event_try_send(WeftManager *manager, uint32_t event);
void weft_event_drop_all(WeftManager *manager, uint32_t event);
WeftEventCursor weft_event_cursor(const WeftManager *manager, uint32_t event, uint32_t reader);

WEFT_INLINE const uint64_t *weft_cursor_record(const WeftEventCursor *cursor, size_t index)
{
    return (const uint64_t *)(const void *)(cursor->queue->records + index * cursor->record_size);
}

/* Returns the next event, in the queue; or NULL. */
static inline const void *weft_event_advance(WeftEventCursor *cursor)
{
    size_t count = cursor->queue->count;
    size_t index = cursor->index < count ? cursor->index : count;
    while (WEFT_UNLIKELY(index > 0 && *weft_cursor_record(cursor, index - 1) >= cursor->next))
        index--;
    for (; index < count; index++) {
        const uint64_t *record = weft_cursor_record(cursor, index);
        if (record[0] >= cursor->end)
            break;
        if (!cursor->given || (record[1 + cursor->reader / 64] & weft_bit(cursor->reader))) {
            cursor->index = index + 1;
            cursor->next = record[0] + 1;
            if (cursor->given)
                *cursor->given = cursor->next;
            return record + cursor->header_words;
        }
    }
    return NULL;
}

/* Copies the event out, as sending another may move the queue. */
WEFT_INLINE bool weft_event_next(WeftEventCursor *cursor, void *value, size_t size)
{
    const void *next = weft_event_advance(cursor);
    if (next)
        memcpy(value, next, size);
    return next != NULL;
}

/* The same with a copy that the world keeps for this loop. NULL at the end, or when out of memory. */
const void *weft_event_next_large(WeftEventCursor *cursor);

/* A copy of the next event of this turn, for a system of the schema that has an inbox. NULL at the end. */
const void *weft_inbox_next(const WeftRun *run);

/* What a system that is made at run time has besides, if it reads an event. */
typedef struct WeftReaderSetup {
    WeftEventId event;
    WeftCallback on_event;
    void (*call)(WeftCallback on_event, WeftManager *manager, const void *event, float dt, void *user);
} WeftReaderSetup;

WeftSystemId weft_reader_make(WeftManager *manager, const WeftSystemSetup *setup, WeftReaderSetup reader);

extern const WeftModuleOps weft_events_module;

WEFT_END_C
#endif
