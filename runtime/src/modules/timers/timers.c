/* Setting and cancelling timers, and keeping their wheels in step with the world. */
#include "modules/timers/timers.h"

#include "base/bytes.h"
#include "base/error.h"
#include "world/callback.h"
#include "world/copy.h"

#include <math.h>

WEFT_BUDGETED(WeftTimed, WEFT_TIMED_KIND_BYTES);
WEFT_BUDGETED(WeftTimerClock, WEFT_CLOCK_HEAD_BYTES);

/* Room in the wheels. */

bool weft_timer_clock_reserve(WeftManager *manager, WeftTimerClock *clock, uint64_t room)
{
    WeftTimers *timers = weft_timers(manager);
    /* In fixed memory nothing may starve a timer that has been set. */
    size_t firing = manager->memory->fixed && room <= UINT32_MAX ? (size_t)room + WEFT_WHEEL_CHUNK : 0;
    return WEFT_GROW(manager, timers->collected, firing) && WEFT_GROW(manager, timers->sorted, firing) &&
           WEFT_GROW(manager, timers->bins, firing) &&
           weft_wheel_reserve(manager->memory, &clock->wheel, room);
}

void weft_timer_clock_rebuild(WeftManager *manager, WeftTimerClock *clock)
{
    weft_wheel_empty(&clock->wheel, clock->head.now);
    clock->head.firing = 0;
    clock->stale = false;
    WEFT_EACH_TIMED(timed, manager)
    {
        if (timed->clock != clock)
            continue;
        uint32_t kind = (uint32_t)(timed - weft_timers(manager)->kinds);
        WEFT_EACH_TIMER(walk, manager, timed)
        weft_wheel_add(&clock->wheel,
                       weft_timer_entry(weft_deadline(manager, timed, walk.slot), kind, walk.slot));
    }
}

/* How many timers a clock has. With `promised`, how many it can come to have without asking for memory. */
static uint64_t timers_of(const WeftManager *manager, const WeftTimerClock *clock, bool promised)
{
    uint64_t count = 0;
    WEFT_EACH_TIMED(timed, manager)
    {
        if (timed->clock != clock)
            continue;
        uint32_t limit = weft_view(manager, timed->info.column)->limit;
        count += !promised                           ? weft_timed_count(manager, timed)
                 : !timed->info.column               ? timed->pool.room
                 : limit < manager->schema->capacity ? limit
                                                     : manager->schema->capacity;
    }
    return count;
}

/* Drops the entries that have lost their timers if they are a third of all, and grows otherwise. */
static WEFT_NOINLINE bool clear_or_grow_wheel(WeftManager *manager, WeftTimerClock *clock, uint64_t entries)
{
    uint64_t count = timers_of(manager, clock, false) + entries - 1;
    if (WEFT_WHEEL_ROOM(count) <= clock->wheel.room) {
        weft_timer_clock_rebuild(manager, clock);
        return true;
    }
    return weft_timer_clock_reserve(manager, clock, 2 * WEFT_WHEEL_ROOM(count)) ||
           weft_out_of_memory(manager, "a timer");
}

/* For that many more entries. Reports a failure. */
WEFT_INLINE bool make_room_in_wheel(WeftManager *manager, WeftTimerClock *clock, uint64_t entries)
{
    return clock->wheel.head.count + clock->head.firing + entries <= clock->wheel.room ||
           clear_or_grow_wheel(manager, clock, entries);
}

/* Lengths of time. */

static WEFT_NOINLINE bool is_allowed(const WeftManager *manager, const WeftTimed *timed, const char *verb)
{
    if (!manager->local_system || weft_timed_is_local(manager->schema, &timed->info))
        return true;
    const char *system = manager->systems[manager->local_system].desc.name;
    return weft_fail(manager, WEFT_ERROR_MISUSE, "%s is local, so it cannot %s a timer for %s, which is not",
                     system ? system : "a system", verb, weft_timed_name(manager->schema, &timed->info));
}

/* Reports why not. */
WEFT_INLINE bool may_set(const WeftManager *manager, const WeftTimed *timed, float seconds)
{
    if (WEFT_UNLIKELY(weft_is_nan((WeftBits){.f32 = seconds}.u32, 4)))
        return weft_fail(manager, WEFT_ERROR_MISUSE,
                         "cannot set a timer for %s to a time that is not a number",
                         weft_timed_name(manager->schema, &timed->info));
    return !WEFT_UNLIKELY(manager->local_system) || is_allowed(manager, timed, "set");
}

WEFT_INLINE int64_t ticks_of(float seconds)
{
    double ticks = (double)seconds * WEFT_TICKS_PER_SECOND;
    return ticks >= (double)WEFT_FOREVER ? WEFT_FOREVER : ticks > 0 ? (int64_t)ticks : 0;
}

WEFT_INLINE WeftDeadline next_deadline(WeftTimerClock *clock, int64_t length)
{
    return (WeftDeadline){length < WEFT_FOREVER ? clock->head.now + length : WEFT_NEVER_DUE, length,
                          ++clock->head.issued};
}

static float seconds_left(const WeftManager *manager, const WeftTimed *timed, uint32_t slot)
{
    int64_t due = weft_deadline(manager, timed, slot)->due;
    int64_t now = timed->clock->head.now;
    return due == WEFT_NEVER_DUE ? INFINITY
           : due > now           ? (float)((double)(due - now) / WEFT_TICKS_PER_SECOND)
                                 : 0;
}

/* Events. */

/* The wheel grows too, or else events could take the room that components were promised. */
bool weft_timer_pool_grow(WeftManager *manager, WeftTimed *timed, uint32_t slots)
{
    if (slots <= timed->pool.room)
        return true;
    uint64_t promised = timers_of(manager, timed->clock, true) + slots - timed->pool.room;
    return (!weft_reserves_capacity(manager) ||
            weft_timer_clock_reserve(manager, timed->clock, WEFT_WHEEL_ROOM(promised))) &&
           weft_timer_pool_reserve(manager->memory, &timed->pool, slots);
}

static WEFT_NOINLINE bool grow_pool(WeftManager *manager, WeftTimed *timed)
{
    uint32_t room = timed->pool.room;
    if (room == WEFT_MOST_TIMERS)
        return weft_fail(manager, WEFT_ERROR_CAPACITY, "at most %lu %s events can wait for their time",
                         (unsigned long)room, weft_timed_name(manager->schema, &timed->info));
    room = 2 * room + 4;
    return weft_timer_pool_grow(manager, timed, room < WEFT_MOST_TIMERS ? room : WEFT_MOST_TIMERS) ||
           weft_out_of_memory(manager, "a timer");
}

WeftStatus weft_timers_make_room(WeftManager *manager, WeftTimed *timed, uint64_t events, uint64_t entries)
{
    while (timed->pool.room < timed->pool.head.count + events) {
        if (!grow_pool(manager, timed))
            return timed->pool.room == WEFT_MOST_TIMERS ? WEFT_ERROR_CAPACITY : WEFT_ERROR_MEMORY;
    }
    return make_room_in_wheel(manager, timed->clock, entries) ? WEFT_OK : WEFT_ERROR_MEMORY;
}

/* A frame that is run again finds the local timers that it set the first time. */
static WEFT_NOINLINE bool is_set_already(WeftManager *manager, const WeftTimed *timed, const void *value)
{
    return timed->local_queue->is_repeat && timed->local_queue->is_repeat(manager, timed->info.id, value);
}

/* `deferred` is what a command has promised to call it, or none. */
WEFT_INLINE WeftTimer set_event(WeftManager *manager, uint32_t kind, const void *value, float seconds,
                                WeftTimer deferred)
{
    WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    WeftTimerPool *pool = &timed->pool;
    uint32_t slot = weft_timer_pool_next(pool);
    /* The server sets the one that counts, and a local one is set only the first time. */
    if (WEFT_UNLIKELY(manager->provisional) && (!timed->local_queue || manager->repeating))
        return WEFT_NO_TIMER;
    if (!may_set(manager, timed, seconds) ||
        (WEFT_UNLIKELY(slot >= pool->room) && !grow_pool(manager, timed)) ||
        !make_room_in_wheel(manager, timed->clock, 1))
        return WEFT_NO_TIMER;
    WeftDeadline deadline = next_deadline(timed->clock, ticks_of(seconds));
    WeftTimer timer = deferred ? deferred : weft_timer_in_slot(timed, deadline.order, slot);
    if (WEFT_UNLIKELY(timed->local_queue) && is_set_already(manager, timed, value))
        return timer;
    WeftTimerRecord *record = weft_timer_record_to_write(pool, slot);
    *record = (WeftTimerRecord){deadline, timer};
    weft_copy_value(record + 1, value, timed->value_size);
    weft_timer_pool_take(pool, slot);
    if (deferred)
        weft_timer_table_add(pool, slot);
    weft_timer_schedule(timed, kind, slot);
    return timer;
}

WeftTimer weft_timer_set(WeftManager *manager, uint32_t kind, const void *value, float seconds)
{
    return set_event(manager, kind, value, seconds, WEFT_NO_TIMER);
}

/* In the rare case that two commands hash alike, the later one's event still comes. */
static bool set_deferred(WeftManager *manager, uint32_t kind, const void *value, float seconds,
                         WeftTimer timer)
{
    WeftTimerPool *pool = &weft_timers(manager)->kinds[kind].pool;
    if (!weft_timer_table_grow(manager->memory, pool, pool->head.deferred + 1))
        return weft_out_of_memory(manager, "a timer");
    return set_event(manager, kind, value, seconds,
                     *weft_timer_table_entry(pool, timer) ? WEFT_NO_TIMER : timer) != WEFT_NO_TIMER;
}

bool weft_timer_cancel(WeftManager *manager, uint32_t kind, WeftTimer timer)
{
    WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    uint32_t slot = weft_timer_pool_find(&timed->pool, timer);
    if ((WEFT_UNLIKELY(manager->local_system) && !is_allowed(manager, timed, "cancel")) ||
        slot == WEFT_NO_SLOT)
        return false;
    weft_timer_pool_free(&timed->pool, slot);
    return true;
}

float weft_timer_left(const WeftManager *manager, uint32_t kind, WeftTimer timer)
{
    const WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    uint32_t slot = weft_timer_pool_find(&timed->pool, timer);
    return slot == WEFT_NO_SLOT ? 0 : seconds_left(manager, timed, slot);
}

/* Components. */

/* Reports a failure. */
static bool make_room_for_member(WeftManager *manager, const WeftTimed *timed, uint32_t slot)
{
    return make_room_in_wheel(manager, timed->clock, 1) &&
           (weft_holds(manager, timed->info.column, slot) ||
            weft_column_make_room(manager, timed->info.column, slot / 64));
}

static void set_member_timer(WeftManager *manager, uint32_t kind, uint32_t slot, WeftDeadline deadline)
{
    WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    if (!weft_holds(manager, timed->info.column, slot))
        weft_column_insert(manager, timed->info.column, slot);
    *weft_deadline_to_write(manager, timed, slot) = deadline;
    weft_wheel_add(&timed->clock->wheel, weft_timer_entry(&deadline, kind, slot));
}

static void drop_timer_if_absent(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    WeftComponentId column = weft_timers(manager)->kinds[weft_timed_column(manager, id)].info.column;
    if (!weft_holds(manager, id, slot) && weft_holds(manager, column, slot))
        weft_column_erase(manager, column, slot);
}

/* The timer comes first, so that hooks and listeners see it, and nothing can fail after they have run. */
bool weft_add_for(WeftManager *manager, uint32_t kind, WeftEntity entity, float seconds)
{
    const WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    WeftComponentId id = timed->info.id;
    uint32_t slot = weft_slot(entity);
    if (!may_set(manager, timed, seconds) || !weft_require_editable(manager, id, entity) ||
        !weft_alive(manager, entity))
        return false;
    bool is_member = weft_holds(manager, id, slot);
    int64_t length = ticks_of(seconds);
    if (length < WEFT_FOREVER) {
        if ((!is_member && !weft_make_room(manager, id, slot / 64)) ||
            !make_room_for_member(manager, timed, slot))
            return false;
        set_member_timer(manager, kind, slot, next_deadline(timed->clock, length));
    } else if (weft_holds(manager, timed->info.column, slot)) {
        weft_column_erase(manager, timed->info.column, slot);
    }
    if (is_member || weft_join(manager, id, entity))
        return true;
    drop_timer_if_absent(manager, id, slot);
    return false;
}

float weft_member_time_left(const WeftManager *manager, uint32_t kind, WeftEntity entity)
{
    const WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    return !weft_has(manager, timed->info.id, entity)      ? 0
           : weft_has(manager, timed->info.column, entity) ? seconds_left(manager, timed, weft_slot(entity))
                                                           : INFINITY;
}

/* A copy keeps its original's order, so one that is taken back has changed nothing. */
static bool copy_timers(WeftCopy *copy)
{
    for (uint32_t kind = 0; kind < weft_timers_table(copy->to->schema)->kind_count; kind++) {
        const WeftTimed *from = &weft_timers(copy->from)->kinds[kind];
        const WeftTimed *to = &weft_timers(copy->to)->kinds[kind];
        if (!from->info.column || !weft_copy_may_hold(copy, from->info.column))
            continue;
        for (uint32_t position = 0; position < copy->count; position++) {
            uint32_t source = weft_slot(copy->sources[position]);
            uint32_t slot = weft_slot(copy->made[position]);
            if (!weft_holds(copy->from, from->info.column, source) ||
                !weft_holds(copy->to, to->info.id, slot))
                continue;
            if (!make_room_for_member(copy->to, to, slot))
                return false;
            set_member_timer(copy->to, kind, slot,
                             weft_deadline_moved(*weft_deadline(copy->from, from, source),
                                                 from->clock->head.now, to->clock->head.now));
        }
    }
    return weft_copy_waiting_events(copy);
}

/* The whole module. */

void weft_timer_clock_reset(WeftManager *manager, WeftTimerClock *clock)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        if (timed->clock == clock)
            weft_timer_pool_set_head(&timed->pool, (WeftTimerPoolHead){0});
    }
    clock->head = (WeftTimerClockHead){.issued = clock->head.issued};
    weft_wheel_empty(&clock->wheel, 0);
}

static void clear_timers(WeftManager *manager, bool keep_local)
{
    (void)keep_local;
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    weft_timer_clock_reset(manager, clock);
}

/* A restore is about to replace those of the state, however many they are. */
static void remap_timers(WeftManager *manager, WeftEntityMap *map, const void *context)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        const WeftType *type = weft_timed_type(manager->schema, &timed->info);
        if (!type || !weft_type_has_entities(type) ||
            (weft_timers(manager)->restoring && !weft_timer_clock_is_local(manager, timed->clock)))
            continue;
        timed->subjects.room = 0;
        WEFT_EACH_TIMER(walk, manager, timed)
        weft_value_remap(type, weft_timer_record_to_write(&timed->pool, walk.slot) + 1, map, context);
    }
}

static void finish_overwriting(WeftManager *manager)
{
    WEFT_EACH_TIMED(timed, manager)
    timed->subjects.room = 0;
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    {
        if (clock->stale || clock->head.firing)
            weft_timer_clock_rebuild(manager, clock);
        weft_mutex_lock(&manager->memory->lock);
        clock->issued_at_load = clock->head.issued;
        weft_mutex_unlock(&manager->memory->lock);
    }
}

/* Those that had yet to fire wait for the next run. */
static void recover_timers(WeftManager *manager)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        if (!timed->info.column)
            continue;
        WEFT_EACH_TIMER(walk, manager, timed)
        drop_timer_if_absent(manager, timed->info.id, walk.slot);
    }
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    {
        if (clock->head.firing)
            weft_timer_clock_rebuild(manager, clock);
    }
}

/* What is local is in no snapshot. */
static WeftItemStamps stamps_for(WeftManager *manager, const WeftTimerClock *clock)
{
    bool is_wanted = weft_has_stamps(manager) && !weft_timer_clock_is_local(manager, clock);
    return (WeftItemStamps){.manager = is_wanted ? manager : NULL};
}

static bool create_kind(WeftManager *manager, uint32_t kind)
{
    WeftTimers *timers = weft_timers(manager);
    WeftTimed *timed = &timers->kinds[kind];
    timed->info = weft_timers_table(manager->schema)->kinds[kind];
    timed->clock = &timers->clocks[timed->info.clock];
    timers->kinds_by_id[timed->info.id + (timed->info.column ? 0 : manager->schema->column_count)] = kind;
    timed->subject = WEFT_NO_SUBJECT;
    if (timed->info.column) {
        weft_module_follow(manager, WEFT_MODULE_TIMERS, timed->info.id);
        return true;
    }
    timed->value_size = (uint32_t)weft_timed_type(manager->schema, &timed->info)->size;
    timed->subject = weft_subject_offset(weft_timed_type(manager->schema, &timed->info));
    if (weft_timed_is_local(manager->schema, &timed->info))
        timed->local_queue = weft_event_queue(manager, timed->info.id);
    timed->pool.record_stamps = timed->pool.mask_stamps = timed->pool.table_stamps =
        stamps_for(manager, timed->clock);
    timed->pool.stride = sizeof(WeftTimerRecord) + (timed->value_size + 7) / 8 * 8;
    return weft_timer_pool_reserve(manager->memory, &timed->pool, 0);
}

static bool create_timers(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftTimers *timers = weft_timers(manager);
    const WeftTimersTable *table = weft_timers_table(manager->schema);
    uint32_t ids = manager->schema->column_count + weft_event_kinds(manager->schema);
    timers->set_as = set_deferred;
    timers->cancel = weft_timer_cancel;
    timers->add_for = weft_add_for;
    timers->advance_local = weft_timers_advance_local;
    timers->holding_columns = weft_columns_with_timers(manager->schema);
    bool ok = WEFT_GROW(manager, timers->kinds, table->kind_count) &&
              WEFT_GROW(manager, timers->clocks, table->clock_count) &&
              WEFT_GROW(manager, timers->kinds_by_id, ids);
    for (uint32_t id = 0; ok && id < ids; id++)
        timers->kinds_by_id[id] = WEFT_NOT_TIMED;
    for (uint32_t kind = 0; ok && kind < table->kind_count; kind++)
        ok = create_kind(manager, kind);
    for (WeftTimerClock *clock = timers->clocks; ok && clock < timers->clocks + table->clock_count; clock++) {
        clock->wheel.stamps = stamps_for(manager, clock);
        weft_wheel_empty(&clock->wheel, 0);
        ok = !weft_reserves_capacity(manager) ||
             weft_timer_clock_reserve(manager, clock, WEFT_WHEEL_ROOM(timers_of(manager, clock, true)));
    }
    return ok;
}

const WeftModuleOps weft_timers_module = {
    .data_size = sizeof(WeftTimers),
    .keeps_values = true,
    .create = create_timers,
    .clear = clear_timers,
    .remap = remap_timers,
    .overwritten = finish_overwriting,
    .recover = recover_timers,
    .copy = copy_timers,
    .member_changed = drop_timer_if_absent,
    .begin_phase = weft_timers_advance,
};
