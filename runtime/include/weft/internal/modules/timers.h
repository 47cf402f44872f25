/* Internal. Events that come later, and components that go by themselves. */
#ifndef WEFT_INTERNAL_TIMERS_H
#define WEFT_INTERNAL_TIMERS_H

#include <weft/internal/budget.h>
#include <weft/internal/state.h>

WEFT_BEGIN_C

/* An event, component or tag that is `timed`. Its place in the table is its "kind". */
typedef struct WeftTimedInfo {
    uint32_t id;            /* of the event or the column */
    WeftComponentId column; /* hidden, with a WeftDeadline for each member that will go; 0 for an event */
    uint32_t clock;
} WeftTimedInfo;

/* Local timers have clocks of their own, so that they leave the state alone. */
typedef struct WeftTimerClockInfo {
    WeftPhaseId phase;
    bool local;
} WeftTimerClockInfo;

typedef struct WeftTimersTable {
    const WeftTimedInfo *kinds;
    uint32_t kind_count;
    const WeftTimerClockInfo *clocks; /* the local ones last */
    uint32_t clock_count;
} WeftTimersTable;

/* Times are ticks. */
typedef struct WeftDeadline {
    int64_t due;
    int64_t length;
    uint64_t order; /* in which those of one clock were set */
} WeftDeadline;

/* For each kind, and for each clock. */
#define WEFT_TIMED_KIND_BYTES 320
#define WEFT_CLOCK_HEAD_BYTES 2048
#define WEFT_TIMED_BYTES (WEFT_TIMED_KIND_BYTES + 6 * WEFT_ALLOCATION_BYTES(128))
#define WEFT_TIMER_CLOCK_BYTES (WEFT_CLOCK_HEAD_BYTES + 6 * WEFT_ALLOCATION_BYTES(64))
#define WEFT_SAVE_TIMED_BYTES(blocks) (320 + 8 * (uint64_t)(blocks))
#define WEFT_LOAD_TIMED_BYTES (WEFT_LOAD_TARGET_BYTES + 8)

/* A clock's wheel for that many timers, with its stamps; and that with the room to fire them all at once. */
#define WEFT_WHEEL_ROOM(count) ((uint64_t)(count) + (count) / 2 + 16)
#define WEFT_WHEEL_CHUNKS(room) ((room) / 7 + ((room) < 448 ? (room) : 448) + 3)
#define WEFT_WHEEL_BYTES(count) ((128 + 4) * WEFT_WHEEL_CHUNKS(WEFT_WHEEL_ROOM(count)))
#define WEFT_FIRING_BYTES(count) (WEFT_WHEEL_BYTES(count) + 36 * (WEFT_WHEEL_ROOM(count) + 8))

/* For that many events of one type. Their wheel, which has `shared` other timers, moves as it grows. The last
 * two terms find and list those of the entities that are cloned. */
#define WEFT_TIMERS_BYTES(count, type, shared)                                        \
    (WEFT_GROWN_BYTES(((uint64_t)(count) + 16) * (50 + (sizeof(type) + 7) / 8 * 8)) + \
     WEFT_GROWN_BYTES(WEFT_FIRING_BYTES(2 * (uint64_t)(count) + 32 + (shared))) +     \
     WEFT_GROWN_BYTES(24 * ((uint64_t)(count) + 8)) +                                 \
     WEFT_GROWN_BYTES(((uint64_t)(count) + 16) * (64 + sizeof(type))))

WeftTimer weft_timer_set(WeftManager *manager, uint32_t kind, const void *value, float seconds);
bool weft_timer_cancel(WeftManager *manager, uint32_t kind, WeftTimer timer);
float weft_timer_left(const WeftManager *manager, uint32_t kind, WeftTimer timer);

bool weft_add_for(WeftManager *manager, uint32_t kind, WeftEntity entity, float seconds);
float weft_member_time_left(const WeftManager *manager, uint32_t kind, WeftEntity entity);

extern const WeftModuleOps weft_timers_module;

WEFT_END_C
#endif
