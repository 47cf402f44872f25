/* Timers. An event's is a record in its kind's pool, and a component's a value in a hidden column. Those are
 * the state. Each clock has a wheel that says when to look at them, and that can be built again from them.
 *
 * Hashes and saves see only the time left. Cancelling leaves the wheel's entry behind; a full wheel is built
 * again, and grows only if that would free too little. A command's timer is a hash of its deferred handle,
 * which a table turns into a slot. */
#ifndef WEFT_MODULES_TIMERS_H
#define WEFT_MODULES_TIMERS_H

#include "base/mix.h"
#include "modules/events/events.h"
#include "modules/timers/pool.h"
#include "modules/timers/subjects.h"
#include "modules/timers/wheel.h"
#include "state/load/load.h"
#include "world/module.h"

#define WEFT_TIMERS_SECTION "timers"

/* Saves hold these. A step of any common rate is a whole number of ticks. */
#define WEFT_TICKS_PER_SECOND 705600000.0
#define WEFT_TICK_FRACTIONS 65536

/* A length of this many ticks, which is 51 years, or more never ends. No timer is further overdue, and a
 * clock starts again from zero before a sum of such times could overflow. */
#define WEFT_FOREVER ((int64_t)1 << 60)
#define WEFT_NEVER_DUE INT64_MAX

#define WEFT_NOT_TIMED UINT32_MAX
#define WEFT_NO_SUBJECT UINT32_MAX

/* Plain data. */
typedef struct WeftTimerClockHead {
    int64_t now;       /* no part of the state, which has only the time that is left */
    uint32_t fraction; /* of a tick */
    uint32_t firing;   /* how many entries are out of the wheel for that */
    uint64_t issued;   /* the latest timer's `order` */
} WeftTimerClockHead;

typedef struct WeftTimerClock {
    WeftTimerClockHead head;
    bool stale;              /* the wheel must be built again when the restore or load ends */
    uint64_t issued_at_load; /* or restore; under the memory's lock */
    WeftWheel wheel;
} WeftTimerClock;

typedef struct WeftTimed {
    WeftTimedInfo info;
    uint32_t value_size; /* of an event */
    uint32_t subject;    /* the offset of an event's first `entity` field, or WEFT_NO_SUBJECT */
    WeftTimerClock *clock;
    const WeftEventQueue *local_queue; /* NULL unless it is a local event */
    WeftTimerPool pool;
    WeftSubjects subjects;
} WeftTimed;

typedef struct WeftCopiedTimer WeftCopiedTimer;

typedef struct WeftTimers {
    WeftModule module;
    WeftTimed *kinds;
    WeftTimerClock *clocks;
    uint32_t *kinds_by_id; /* by column, then by event */
    bool restoring;

    /* For the timers that are firing. */
    WeftWheelEntry *collected;
    WeftWheelEntry *sorted;
    uint32_t *bins;

    /* For a copy that is under way. */
    WeftCopiedTimer *copied;
    size_t copied_count;
    unsigned char *copied_values;
    uint64_t holding_columns; /* bit `id % 64` of each column that has a WeftTimer field */

    /* For commands and clients, which would link this module if they called it by name. */
    bool (*set_as)(WeftManager *manager, uint32_t kind, const void *value, float seconds, WeftTimer timer);
    bool (*cancel)(WeftManager *manager, uint32_t kind, WeftTimer timer);
    bool (*add_for)(WeftManager *manager, uint32_t kind, WeftEntity entity, float seconds);
    void (*advance_local)(WeftManager *manager, double seconds);
} WeftTimers;

/* NULL if nothing is timed. */
static inline WeftTimers *weft_timers(const WeftManager *manager)
{
    return (WeftTimers *)manager->modules[WEFT_MODULE_TIMERS];
}

static inline const WeftTimersTable *weft_timers_table(const WeftSchema *schema)
{
    return schema->modules[WEFT_MODULE_TIMERS].table;
}

#define WEFT_EACH_TIMED(timed, manager)                                                            \
    for (WeftTimed *timed = weft_timers(manager)->kinds;                                           \
         (timed) < weft_timers(manager)->kinds + weft_timers_table((manager)->schema)->kind_count; \
         (timed)++)

#define WEFT_EACH_TIMER_CLOCK(clock, manager)                                                        \
    for (WeftTimerClock *clock = weft_timers(manager)->clocks;                                       \
         (clock) < weft_timers(manager)->clocks + weft_timers_table((manager)->schema)->clock_count; \
         (clock)++)

/* Both take any id, and may give WEFT_NOT_TIMED. */
static inline uint32_t weft_timed_column(const WeftManager *manager, WeftComponentId id)
{
    return weft_timers(manager) && id < manager->schema->column_count ? weft_timers(manager)->kinds_by_id[id]
                                                                      : WEFT_NOT_TIMED;
}

static inline uint32_t weft_timed_event(const WeftManager *manager, uint32_t event)
{
    return weft_timers(manager) && event < weft_event_kinds(manager->schema)
               ? weft_timers(manager)->kinds_by_id[manager->schema->column_count + event]
               : WEFT_NOT_TIMED;
}

/* NULL unless it is an event. */
static inline const WeftType *weft_timed_type(const WeftSchema *schema, const WeftTimedInfo *info)
{
    return info->column ? NULL : weft_event_info(schema, info->id)->type;
}

static inline const char *weft_timed_name(const WeftSchema *schema, const WeftTimedInfo *info)
{
    return info->column ? schema->columns[info->id].name : weft_timed_type(schema, info)->name;
}

/* In a reload nothing is, though clocks stay as they were. */
static inline bool weft_timed_is_local(const WeftSchema *schema, const WeftTimedInfo *info)
{
    return info->column ? schema->columns[info->id].local : weft_event_info(schema, info->id)->local;
}

static inline bool weft_timer_clock_is_local(const WeftManager *manager, const WeftTimerClock *clock)
{
    return weft_timers_table(manager->schema)->clocks[clock - weft_timers(manager)->clocks].local;
}

/* The timers of either kind, by slot. */

static inline uint32_t weft_timed_count(const WeftManager *manager, const WeftTimed *timed)
{
    return timed->info.column ? weft_view(manager, timed->info.column)->count : timed->pool.head.count;
}

static inline uint32_t weft_timed_blocks(const WeftManager *manager, const WeftTimed *timed)
{
    return timed->info.column ? weft_extent_of(manager, timed->info.column).end : timed->pool.head.blocks;
}

WEFT_INLINE uint64_t weft_timed_mask(const WeftManager *manager, const WeftTimed *timed, uint32_t block)
{
    return timed->info.column                ? weft_mask(manager, timed->info.column, block)
           : block < timed->pool.head.blocks ? timed->pool.taken[block]
                                             : 0;
}

/* The slot has a timer. */
WEFT_INLINE const WeftDeadline *weft_deadline(const WeftManager *manager, const WeftTimed *timed,
                                              uint32_t slot)
{
    return timed->info.column ? weft_value(manager, timed->info.column, slot, sizeof(WeftDeadline))
                              : &weft_timer_record(&timed->pool, slot)->deadline;
}

WEFT_INLINE WeftDeadline *weft_deadline_to_write(WeftManager *manager, WeftTimed *timed, uint32_t slot)
{
    if (!timed->info.column)
        return &weft_timer_record_to_write(&timed->pool, slot)->deadline;
    weft_column_stamp(manager, timed->info.column, slot);
    return weft_value(manager, timed->info.column, slot, sizeof(WeftDeadline));
}

typedef struct WeftTimedWalk {
    uint32_t blocks;
    uint32_t next_block;
    uint64_t mask;
    uint32_t slot;
} WeftTimedWalk;

WEFT_INLINE bool weft_timed_next(const WeftManager *manager, const WeftTimed *timed, WeftTimedWalk *walk)
{
    while (!walk->mask) {
        if (walk->next_block == walk->blocks)
            return false;
        walk->mask = weft_timed_mask(manager, timed, walk->next_block++);
    }
    walk->slot = (walk->next_block - 1) * 64 + weft_lowest_bit(walk->mask);
    walk->mask &= walk->mask - 1;
    return true;
}

/* By rising `walk.slot`. */
#define WEFT_EACH_TIMER(walk, manager, timed)                                \
    for (WeftTimedWalk walk = {.blocks = weft_timed_blocks(manager, timed)}; \
         weft_timed_next(manager, timed, &(walk));)

/* A deadline by a clock that reads `to`, for one by a clock that reads `from`. By zero, it is the time left.
 */
static inline WeftDeadline weft_deadline_moved(WeftDeadline deadline, int64_t from, int64_t to)
{
    if (deadline.due != WEFT_NEVER_DUE)
        deadline.due = to + (deadline.due - from > -WEFT_FOREVER ? deadline.due - from : -WEFT_FOREVER);
    return deadline;
}

/* It comes up before the timer can fire, whatever the slack allows for the rounding of its length. */
WEFT_INLINE WeftWheelEntry weft_timer_entry(const WeftDeadline *deadline, uint32_t kind, uint32_t slot)
{
    return (WeftWheelEntry){deadline->due - (deadline->length >> 23), slot, (uint16_t)kind,
                            (uint16_t)deadline->order};
}

/* NULL if the entry has lost its timer. */
WEFT_INLINE const WeftDeadline *weft_entry_deadline(const WeftManager *manager, const WeftTimed *timed,
                                                    WeftWheelEntry entry)
{
    if (!(weft_timed_mask(manager, timed, entry.slot / 64) & weft_bit(entry.slot)))
        return NULL;
    const WeftDeadline *deadline = weft_deadline(manager, timed, entry.slot);
    return (uint16_t)deadline->order == entry.check ? deadline : NULL;
}

/* The entity that a waiting event belongs to. Its kind has a subject. */
static inline WeftEntity weft_timer_subject(const WeftTimed *timed, uint32_t slot)
{
    WeftEntity entity;
    memcpy(&entity, (const unsigned char *)(weft_timer_record(&timed->pool, slot) + 1) + timed->subject,
           sizeof entity);
    return entity;
}

/* For an event whose record has been written. The wheel has room. */
WEFT_INLINE void weft_timer_schedule(WeftTimed *timed, uint32_t kind, uint32_t slot)
{
    weft_wheel_add(&timed->clock->wheel,
                   weft_timer_entry(&weft_timer_record(&timed->pool, slot)->deadline, kind, slot));
    if (WEFT_UNLIKELY(timed->subjects.room))
        weft_subjects_add(&timed->subjects, weft_timer_subject(timed, slot), slot);
}

/* What a timer that is set at once is called. Clocks count from different numbers, so that no event's timer
 * is taken for another's. */
WEFT_INLINE WeftTimer weft_timer_in_slot(const WeftTimed *timed, uint64_t order, uint32_t slot)
{
    return ((order + ((uint64_t)timed->info.clock << 33)) << WEFT_SLOT_BITS | (slot + 1)) &
           ~WEFT_DEFERRED_TIMER;
}

/* The same for one that a command will set, from the command's deferred handle. Those come round again, and
 * timers may wait for months, so it depends on how many have been set. Any thread may call it. */
static inline WeftTimer weft_deferred_timer(const WeftManager *manager, uint32_t kind, WeftEntity handle,
                                            bool is_users)
{
    const WeftTimerClock *clock = weft_timers(manager)->kinds[kind].clock;
    if (!is_users)
        return WEFT_DEFERRED_TIMER | weft_mix(handle + weft_mix(clock->head.issued)) >> 2;
    weft_mutex_lock(&manager->memory->lock);
    uint64_t issued = clock->issued_at_load;
    weft_mutex_unlock(&manager->memory->lock);
    return WEFT_USERS_TIMER | weft_mix(handle + weft_mix(issued)) >> 2;
}

/* For timers of the present item, which is not timed any more: refuses them unless they are retired. */
static inline bool weft_load_may_drop_timers(WeftLoad *load)
{
    return weft_load_retired(load, NULL, WEFT_TIMERS_SECTION) ||
           weft_load_retired(load, load->item, "timed") ||
           weft_load_refuse(load, WEFT_ERROR_SCHEMA,
                            "the save holds timers for %s, which is not `timed` in the schema; list %s.timed "
                            "under `retired` to drop them",
                            load->item, load->item);
}

/* timers.c. Afterwards a clock's wheel takes that many entries. False: out of memory, not yet reported. */
bool weft_timer_clock_reserve(WeftManager *manager, WeftTimerClock *clock, uint64_t room);
/* The same for an event's slots. */
bool weft_timer_pool_grow(WeftManager *manager, WeftTimed *timed, uint32_t slots);
/* Makes room for that many more events, and entries in their wheel. Reports a failure. */
WeftStatus weft_timers_make_room(WeftManager *manager, WeftTimed *timed, uint64_t events, uint64_t entries);
/* Drops a clock's timers, except for those of components. */
void weft_timer_clock_reset(WeftManager *manager, WeftTimerClock *clock);
/* Leaves the wheel with one entry for each timer. */
void weft_timer_clock_rebuild(WeftManager *manager, WeftTimerClock *clock);

/* copying.c. The first two give WeftTimed.subject and WeftTimers.holding_columns. */
uint32_t weft_subject_offset(const WeftType *type);
uint64_t weft_columns_with_timers(const WeftSchema *schema);
/* The end of the module's `copy`. */
bool weft_copy_waiting_events(WeftCopy *copy);

/* firing.c. The module's `begin_phase`. */
bool weft_timers_advance(WeftManager *manager, WeftPhaseId phase, double seconds);
/* For a world that runs only local systems: the local clocks of the phases that would run but do not. */
void weft_timers_advance_local(WeftManager *manager, double seconds);

#endif
