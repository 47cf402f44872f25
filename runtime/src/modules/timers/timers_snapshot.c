/* Timers in snapshots and compaction, and their validation. A snapshot holds the wheels too, so that a
 * restore need not look at each timer. */
#include "base/error.h"
#include "modules/timers/timers.h"
#include "state/compact/compact.h"
#include "state/snapshot/snapshot.h"

/* A snapshot has one of these for each clock of the state, then a KeptPool for each of its events. */
typedef struct KeptClock {
    WeftTimerClockHead head;
    WeftWheelHead wheel;
    uint64_t room;
} KeptClock;

typedef struct KeptPool {
    WeftTimerPoolHead head;
    uint64_t end;
} KeptPool;

static uint32_t kept_clocks(const WeftSchema *schema)
{
    const WeftTimersTable *table = weft_timers_table(schema);
    uint32_t count = 0;
    while (count < table->clock_count && !table->clocks[count].local)
        count++;
    return count;
}

static bool has_kept_pool(const WeftSchema *schema, const WeftTimedInfo *info)
{
    return !info->column && !weft_timers_table(schema)->clocks[info->clock].local;
}

#define EACH_KEPT_POOL(timed, manager) \
    WEFT_EACH_TIMED(timed, manager)    \
    if (has_kept_pool((manager)->schema, &(timed)->info))

static size_t take_heads(const WeftManager *manager, void *to)
{
    uint32_t clocks = kept_clocks(manager->schema);
    for (uint32_t index = 0; to && index < clocks; index++) {
        const WeftTimerClock *clock = &weft_timers(manager)->clocks[index];
        KeptClock *kept = (KeptClock *)to + index;
        kept->head = clock->head;
        kept->wheel = clock->wheel.head;
        kept->room = clock->wheel.room;
    }
    size_t size = clocks * sizeof(KeptClock);
    EACH_KEPT_POOL(timed, manager)
    {
        if (to)
            *(KeptPool *)((unsigned char *)to + size) =
                (KeptPool){timed->pool.head, weft_timer_pool_end(&timed->pool)};
        size += sizeof(KeptPool);
    }
    return size;
}

static bool reserve_for_heads(WeftManager *manager, const void *from)
{
    const KeptClock *kept = from;
    for (uint32_t index = 0, clocks = kept_clocks(manager->schema); index < clocks; index++) {
        if (!weft_timer_clock_reserve(manager, &weft_timers(manager)->clocks[index], kept++->room))
            return false;
    }
    const KeptPool *pool = (const KeptPool *)kept;
    EACH_KEPT_POOL(timed, manager)
    {
        if (!weft_timer_pool_grow(manager, timed, (uint32_t)pool->end) ||
            !weft_timer_table_reserve(manager->memory, &timed->pool, pool->head.table_size / 2))
            return false;
        pool++;
    }
    return true;
}

/* Local components follow their entities to other slots. */
static void prepare_local_clocks(WeftManager *manager, const WeftRestore *restore)
{
    weft_timers(manager)->restoring = true;
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    clock->stale = restore->survivors.moved && weft_timer_clock_is_local(manager, clock);
}

enum { ARRAYS_PER_POOL = 4 };

static uint32_t count_timer_arrays(const WeftSchema *schema)
{
    const WeftTimersTable *table = weft_timers_table(schema);
    uint32_t count = kept_clocks(schema);
    for (uint32_t kind = 0; kind < table->kind_count; kind++)
        count += has_kept_pool(schema, &table->kinds[kind]) ? ARRAYS_PER_POOL : 0;
    return count;
}

/* A restore needs the count that the world had, which the heads have replaced by then. */
typedef enum ArrayStep { TAKE_ITEMS, NOTE_COUNT, RESTORE_ITEMS } ArrayStep;

typedef struct ArrayPass {
    const WeftManager *manager;
    WeftArrays *arrays;
    ArrayStep step;
} ArrayPass;

/* `stamps` is NULL for an array that is small enough to copy whole. */
static void pass_array(ArrayPass pass, void *start, size_t item_size, size_t count, WeftItemStamps *stamps)
{
    unsigned char *page = start;
    WeftPagedItems items = {&page, 32, item_size, count, stamps && stamps->manager ? &stamps->stamps : NULL};
    if (pass.step == TAKE_ITEMS) {
        weft_items_to_snapshot(pass.arrays, &items);
    } else if (pass.step == RESTORE_ITEMS) {
        items.count = stamps ? stamps->count_before : 0;
        weft_items_from_snapshot(pass.manager, pass.arrays, &items);
    } else if (stamps) {
        stamps->count_before = count;
    }
}

static void pass_arrays(ArrayPass pass)
{
    for (uint32_t index = 0, clocks = kept_clocks(pass.manager->schema); index < clocks; index++) {
        WeftWheel *wheel = &weft_timers(pass.manager)->clocks[index].wheel;
        pass_array(pass, wheel->entries, sizeof *wheel->entries, wheel->room ? wheel->head.used : 0,
                   &wheel->stamps);
    }
    EACH_KEPT_POOL(timed, pass.manager)
    {
        WeftTimerPool *pool = &timed->pool;
        pass_array(pass, pool->records, pool->stride, weft_timer_pool_end(pool), &pool->record_stamps);
        pass_array(pass, pool->taken, sizeof *pool->taken, pool->head.blocks, &pool->mask_stamps);
        pass_array(pass, pool->full, sizeof *pool->full, weft_words_for(pool->head.blocks), NULL);
        pass_array(pass, pool->table, sizeof *pool->table, pool->head.table_size, &pool->table_stamps);
    }
}

static void take_timer_arrays(const WeftManager *manager, WeftArrays *arrays)
{
    pass_arrays((ArrayPass){manager, arrays, TAKE_ITEMS});
}

static void restore_heads(WeftManager *manager, const void *from)
{
    const KeptClock *kept = from;
    pass_arrays((ArrayPass){manager, NULL, NOTE_COUNT});
    for (uint32_t index = 0, clocks = kept_clocks(manager->schema); index < clocks; index++, kept++) {
        weft_timers(manager)->clocks[index].head = kept->head;
        weft_timers(manager)->clocks[index].wheel.head = kept->wheel;
    }
    const KeptPool *pool = (const KeptPool *)kept;
    EACH_KEPT_POOL(timed, manager)
    weft_timer_pool_set_head(&timed->pool, pool++->head);
    weft_timers(manager)->restoring = false;
}

static void restore_timer_arrays(WeftManager *manager, WeftArrays *arrays)
{
    pass_arrays((ArrayPass){manager, arrays, RESTORE_ITEMS});
}

const WeftSnapshotter weft_timers_snapshotter = {
    .take = take_heads,
    .reserve = reserve_for_heads,
    .before_restore = prepare_local_clocks,
    .restore = restore_heads,
    .array_count = count_timer_arrays,
    .take_arrays = take_timer_arrays,
    .restore_arrays = restore_timer_arrays,
};

static void rebuild_wheels(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    weft_timer_clock_rebuild(manager, clock);
}

const WeftCompactor weft_timers_compactor = {.finish = rebuild_wheels};

typedef struct Census {
    const WeftManager *manager;
    uint64_t entries; /* that will bring up a timer in time */
} Census;

static void count_entry(void *context, WeftWheelEntry entry)
{
    Census *census = context;
    const WeftTimed *timed = &weft_timers(census->manager)->kinds[entry.kind];
    const WeftDeadline *deadline = weft_entry_deadline(census->manager, timed, entry);
    census->entries += deadline && weft_timer_entry(deadline, entry.kind, entry.slot).time >= entry.time;
}

static const char *fault_in_timed(const WeftManager *manager, const WeftTimed *timed)
{
    WEFT_EACH_TIMER(walk, manager, timed)
    {
        const WeftDeadline *deadline = weft_deadline(manager, timed, walk.slot);
        if (deadline->length < WEFT_FOREVER ? deadline->due - timed->clock->head.now > deadline->length
                                            : deadline->due != WEFT_NEVER_DUE)
            return "one has more time left than it was set for";
        if (timed->info.column && !manager->hook && !weft_holds(manager, timed->info.id, walk.slot))
            return "one has outlived its component";
    }
    return timed->info.column ? NULL : weft_timer_pool_fault(&timed->pool);
}

bool weft_timers_validate(const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    {
        uint64_t count = 0;
        WEFT_EACH_TIMED(timed, manager)
        {
            const char *fault = timed->clock == clock ? fault_in_timed(manager, timed) : NULL;
            if (!WEFT_CHECK(manager, !fault, "the timers of %s: %s", weft_timed_name(schema, &timed->info),
                            fault))
                return false;
            count += timed->clock == clock ? weft_timed_count(manager, timed) : 0;
        }
        Census census = {manager, clock->head.firing};
        const char *fault = weft_wheel_fault(&clock->wheel, count_entry, &census);
        if (!fault && census.entries < count)
            fault = "a timer would never fire";
        WeftPhaseId phase = weft_timers_table(schema)->clocks[clock - weft_timers(manager)->clocks].phase;
        if (!WEFT_CHECK(manager, !fault, "the timers of %s: %s", schema->phases[phase].name, fault))
            return false;
    }
    return true;
}
