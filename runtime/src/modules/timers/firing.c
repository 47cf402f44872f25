/* Letting time pass: finding the timers that are due, putting them in order, and firing them. */
#include "base/error.h"
#include "base/sort.h"
#include "modules/timers/timers.h"
#include "schedule/slack.h"

#include <string.h>

enum { FEW_TO_SORT = 12, PREFETCH_AHEAD = 8 };

/* Among entries whose `time` is when they are due. A copy has its original's order. */
static WEFT_NOINLINE bool wins_tie(const WeftManager *manager, WeftWheelEntry a, WeftWheelEntry b)
{
    const WeftTimed *kinds = weft_timers(manager)->kinds;
    uint64_t first = weft_deadline(manager, &kinds[a.kind], a.slot)->order;
    uint64_t second = weft_deadline(manager, &kinds[b.kind], b.slot)->order;
    return first != second ? first < second : a.kind != b.kind ? a.kind < b.kind : a.slot < b.slot;
}

WEFT_INLINE bool fires_before(const WeftManager *manager, WeftWheelEntry a, WeftWheelEntry b)
{
    return WEFT_UNLIKELY(a.time == b.time) ? wins_tie(manager, a, b) : a.time < b.time;
}

typedef struct Crowd {
    const WeftManager *manager;
    WeftWheelEntry *entries;
} Crowd;

static bool precedes_in_crowd(const void *items, size_t a, size_t b)
{
    const Crowd *crowd = items;
    return fires_before(crowd->manager, crowd->entries[a], crowd->entries[b]);
}

static void swap_in_crowd(void *items, size_t a, size_t b)
{
    WeftWheelEntry *entries = ((Crowd *)items)->entries, held = entries[a];
    entries[a] = entries[b];
    entries[b] = held;
}

/* A counting sort into as many bins as entries, which leaves each near its place. */
static void distribute(const WeftManager *manager, uint32_t count)
{
    const WeftTimers *timers = weft_timers(manager);
    const WeftWheelEntry *entries = timers->collected;
    uint32_t *bins = timers->bins;
    int64_t least = entries->time;
    int64_t most = least;
    for (uint32_t i = 1; i < count; i++) {
        least = entries[i].time < least ? entries[i].time : least;
        most = entries[i].time > most ? entries[i].time : most;
    }
    uint32_t shift = weft_bit_length((uint64_t)(most - least) / count);
    uint32_t bin_count = (uint32_t)((most - least) >> shift) + 1;
    memset(bins, 0, bin_count * sizeof *bins);
    for (uint32_t i = 0; i < count; i++)
        bins[(entries[i].time - least) >> shift]++;
    bool crowded = false;
    for (uint32_t bin = 0, start = 0; bin < bin_count; bin++) {
        uint32_t size = bins[bin];
        crowded |= size > FEW_TO_SORT;
        bins[bin] = start;
        start += size;
    }
    for (uint32_t i = 0; i < count; i++)
        timers->sorted[bins[(entries[i].time - least) >> shift]++] = entries[i];
    for (uint32_t bin = 0, start = 0; crowded && bin < bin_count; start = bins[bin++]) {
        if (bins[bin] - start > FEW_TO_SORT)
            weft_sort(&(Crowd){manager, timers->sorted + start}, bins[bin] - start, precedes_in_crowd,
                      swap_in_crowd);
    }
}

/* From `collected` to `sorted`. False: out of memory, not yet reported. */
static bool sort_due(const WeftManager *manager, uint32_t count)
{
    WeftTimers *timers = weft_timers(manager);
    if (!(WEFT_HOLDS(timers->sorted, count) && WEFT_HOLDS(timers->bins, count)) &&
        !(WEFT_GROW_AHEAD(manager, timers->sorted, count) && WEFT_GROW_AHEAD(manager, timers->bins, count)))
        return false;
    if (count > FEW_TO_SORT)
        distribute(manager, count);
    WeftWheelEntry *sorted = timers->sorted;
    const WeftWheelEntry *from = count > FEW_TO_SORT ? sorted : timers->collected;
    for (uint32_t i = 0; i < count; i++) {
        WeftWheelEntry entry = from[i];
        uint32_t at = i;
        for (; at && fires_before(manager, entry, sorted[at - 1]); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = entry;
    }
    return true;
}

/* Of the collected entries, keeps those that fire, with the time that they are due. Returns how many. */
static uint32_t keep_due(const WeftManager *manager, WeftTimerClock *clock, uint32_t count, double dt)
{
    const WeftTimers *timers = weft_timers(manager);
    WeftWheelEntry *entries = timers->collected;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            WeftWheelEntry later = entries[i + PREFETCH_AHEAD];
            const WeftTimerPool *pool = &timers->kinds[later.kind].pool;
            if (later.slot < pool->room) {
                WEFT_PREFETCH(pool->records + later.slot * pool->stride);
                WEFT_PREFETCH(pool->records + (later.slot + 1) * pool->stride - 1);
            }
        }
        WeftWheelEntry entry = entries[i];
        const WeftDeadline *deadline = weft_entry_deadline(manager, &timers->kinds[entry.kind], entry);
        if (!deadline)
            continue;
        int64_t left = deadline->due - clock->head.now;
        if (WEFT_UNLIKELY(left > 0) && (double)left > weft_slack((double)deadline->length, dt)) {
            weft_wheel_add(&clock->wheel, weft_timer_entry(deadline, entry.kind, entry.slot));
            continue;
        }
        entry.time = deadline->due;
        entries[kept++] = entry;
    }
    return kept;
}

/* False, which is reported: an event found no room. */
static bool fire_sorted(WeftManager *manager, uint32_t count)
{
    WeftTimers *timers = weft_timers(manager);
    for (uint32_t i = 0; i < count; i++) {
        /* A listener may have cancelled it, or set it again. */
        WeftWheelEntry entry = timers->sorted[i];
        WeftTimed *timed = &timers->kinds[entry.kind];
        const WeftDeadline *deadline = weft_entry_deadline(manager, timed, entry);
        if (!deadline || deadline->due != entry.time)
            continue;
        if (timed->info.column) {
            weft_column_erase(manager, timed->info.column, entry.slot);
            weft_discard(manager, timed->info.id, weft_handle(manager, entry.slot));
        } else if (weft_events(manager)->send(manager, timed->info.id,
                                              weft_timer_record(&timed->pool, entry.slot) + 1)) {
            weft_timer_pool_free(&timed->pool, entry.slot);
        } else {
            return false;
        }
    }
    return true;
}

/* After a failure the rest wait for the next run, and so keep their order. */
static WEFT_NOINLINE bool fire_due(WeftManager *manager, WeftTimerClock *clock, int64_t horizon, double dt)
{
    uint32_t count;
    bool ok =
        weft_wheel_collect(manager->memory, &clock->wheel, horizon, &weft_timers(manager)->collected, &count);
    if (!ok || !sort_due(manager, count = keep_due(manager, clock, count, dt))) {
        weft_timer_clock_rebuild(manager, clock);
        return weft_out_of_memory(manager, "the timers that are due, which go on waiting");
    }
    clock->head.firing = count;
    ok = fire_sorted(manager, count);
    clock->head.firing = 0;
    if (!ok)
        weft_timer_clock_rebuild(manager, clock);
    return ok;
}

static WEFT_NOINLINE void start_from_zero(WeftManager *manager, WeftTimerClock *clock)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        if (timed->clock != clock)
            continue;
        WEFT_EACH_TIMER(walk, manager, timed)
        {
            WeftDeadline *deadline = weft_deadline_to_write(manager, timed, walk.slot);
            *deadline = weft_deadline_moved(*deadline, clock->head.now, 0);
        }
    }
    clock->head.now = 0;
    weft_timer_clock_rebuild(manager, clock);
}

static bool advance_clock(WeftManager *manager, WeftTimerClock *clock, double seconds)
{
    double dt = seconds * WEFT_TICKS_PER_SECOND;
    dt = dt < (double)WEFT_FOREVER ? dt : (double)WEFT_FOREVER;
    int64_t ticks = (int64_t)dt;
    uint32_t fraction = clock->head.fraction + (uint32_t)((dt - (double)ticks) * WEFT_TICK_FRACTIONS + 0.5);
    clock->head.now += ticks + fraction / WEFT_TICK_FRACTIONS;
    clock->head.fraction = fraction % WEFT_TICK_FRACTIONS;
    if (WEFT_UNLIKELY(clock->head.now > 2 * WEFT_FOREVER))
        start_from_zero(manager, clock);
    /* This allows for the slack's other part, and for rounding both down. */
    int64_t horizon = clock->head.now + ticks / WEFT_SLACKS_PER_DT + 2;
    return horizon < clock->wheel.head.soonest || fire_due(manager, clock, horizon, dt);
}

bool weft_timers_advance(WeftManager *manager, WeftPhaseId phase, double seconds)
{
    const WeftTimersTable *table = weft_timers_table(manager->schema);
    bool ok = true;
    for (uint32_t index = 0; index < table->clock_count; index++) {
        /* Local time has passed already in a frame that is run again. */
        if (table->clocks[index].phase == phase && !(manager->repeating && table->clocks[index].local))
            ok &= advance_clock(manager, &weft_timers(manager)->clocks[index], seconds);
    }
    return ok;
}

void weft_timers_advance_local(WeftManager *manager, double seconds)
{
    const WeftTimersTable *table = weft_timers_table(manager->schema);
    for (uint32_t index = 0; index < table->clock_count; index++) {
        const WeftPhaseInfo *phase = &manager->schema->phases[table->clocks[index].phase];
        if (table->clocks[index].local && !phase->local && !phase->manual)
            advance_clock(manager, &weft_timers(manager)->clocks[index], seconds);
    }
}
