/* Timers in hashes, diffs, saves and loads. They hold the time that is left, and never a clock's reading. */
#include "base/error.h"
#include "modules/timers/timers.h"
#include "state/diff/diff.h"
#include "state/load/load.h"
#include "state/save/encode.h"

static WeftDeadline time_left_of(const WeftManager *manager, const WeftTimed *timed, uint32_t slot)
{
    return weft_deadline_moved(*weft_deadline(manager, timed, slot), timed->clock->head.now, 0);
}

static WeftTimer hashed_name(const WeftTimerRecord *record)
{
    return record->timer >= WEFT_USERS_TIMER ? WEFT_NO_TIMER : record->timer;
}

static void encode_timed(WeftWriter *writer, const WeftManager *manager, const WeftTimed *timed)
{
    const WeftType *type = weft_timed_type(manager->schema, &timed->info);
    uint32_t blocks = weft_timed_blocks(manager, timed);
    weft_put_name(writer, weft_timed_name(manager->schema, &timed->info));
    weft_put(writer, type != NULL, 1);
    weft_put(writer, timed->clock->head.issued, 8);
    weft_put(writer, timed->clock->head.fraction, 4);
    weft_put(writer, blocks, 4);
    for (uint32_t block = 0; block < blocks; block++)
        weft_put(writer, weft_timed_mask(manager, timed, block), 8);
    WeftPlan plan = type && blocks ? weft_encode_type(writer, type) : (WeftPlan){.width = 0};
    WEFT_EACH_TIMER(walk, manager, timed)
    {
        WeftDeadline deadline = time_left_of(manager, timed, walk.slot);
        weft_put(writer, (uint64_t)deadline.due, 8);
        weft_put(writer, (uint64_t)deadline.length, 8);
        weft_put(writer, deadline.order, 8);
        if (!type)
            continue;
        const WeftTimerRecord *record = weft_timer_record(&timed->pool, walk.slot);
        weft_put(writer, writer->purpose == WEFT_TO_HASH ? hashed_name(record) : record->timer, 8);
        weft_encode_values(writer, &plan, record + 1, 1);
    }
}

static void encode_timers(WeftWriter *writer, const WeftManager *manager)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        if (!weft_timed_is_local(manager->schema, &timed->info))
            encode_timed(writer, manager, timed);
    }
}

static bool none_waits(const WeftManager *manager)
{
    WEFT_EACH_TIMED(timed, manager)
    {
        if (!weft_timed_is_local(manager->schema, &timed->info) && weft_timed_count(manager, timed))
            return false;
    }
    return true;
}

const WeftSaver weft_timers_saver = {
    .section_name = WEFT_TIMERS_SECTION, .section = encode_timers, .may_be_dropped = none_waits};

/* Both have a timer in that slot. */
static bool deadlines_differ(const WeftDiff *diff, const WeftTimed *a, const WeftTimed *b, uint32_t slot)
{
    WeftDeadline first = time_left_of(diff->a, a, slot);
    WeftDeadline second = time_left_of(diff->b, b, slot);
    if (first.due != second.due)
        return weft_diff_report(diff, first.due < second.due
                                          ? "a timer has less time left in the first world"
                                          : "a timer has less time left in the second world");
    if (first.length != second.length)
        return weft_diff_report(diff, "a timer was set for different times");
    if (weft_diff_counts(diff, "a timer's place in the order set is ", first.order, second.order))
        return true;
    if (a->info.column)
        return false;
    const WeftTimerRecord *records[] = {weft_timer_record(&a->pool, slot), weft_timer_record(&b->pool, slot)};
    return weft_diff_counts(diff, "a timer is ", hashed_name(records[0]), hashed_name(records[1])) ||
           weft_diff_values(diff, weft_timed_type(diff->a->schema, &a->info), records[0] + 1, records[1] + 1);
}

static bool kinds_differ(const WeftDiff *diff, const WeftTimed *a, const WeftTimed *b)
{
    uint32_t blocks = weft_timed_blocks(diff->a, a);
    uint32_t others = weft_timed_blocks(diff->b, b);
    for (uint32_t block = 0; block < blocks || block < others; block++) {
        uint64_t in_a = weft_timed_mask(diff->a, a, block);
        uint64_t in_b = weft_timed_mask(diff->b, b, block);
        for (uint64_t mask = in_a | in_b; mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            diff->out->entity = a->info.column ? weft_handle(diff->a, slot) : WEFT_NO_ENTITY;
            if ((in_a ^ in_b) & weft_bit(slot))
                return weft_diff_report(diff, in_a & weft_bit(slot) ? "a timer is only in the first world"
                                                                    : "a timer is only in the second world");
            if (deadlines_differ(diff, a, b, slot))
                return true;
        }
    }
    diff->out->entity = WEFT_NO_ENTITY;
    return false;
}

static bool timers_differ(const WeftDiff *diff)
{
    const WeftSchema *schema = diff->a->schema;
    const WeftTimersTable *table = weft_timers_table(schema);
    const WeftTimers *a = weft_timers(diff->a);
    const WeftTimers *b = weft_timers(diff->b);
    for (uint32_t kind = 0; kind < table->kind_count; kind++) {
        diff->out->name = weft_timed_name(schema, &table->kinds[kind]);
        if (!weft_timed_is_local(schema, &table->kinds[kind]) &&
            kinds_differ(diff, &a->kinds[kind], &b->kinds[kind]))
            return true;
    }
    for (uint32_t index = 0; index < table->clock_count && !table->clocks[index].local; index++) {
        const WeftTimerClockHead *first = &a->clocks[index].head;
        const WeftTimerClockHead *second = &b->clocks[index].head;
        diff->out->name = schema->phases[table->clocks[index].phase].name;
        if (weft_diff_counts(diff, "the number of timers ever set is ", first->issued, second->issued) ||
            weft_diff_counts(diff, "its timers' part of a tick is ", first->fraction, second->fraction))
            return true;
    }
    return false;
}

const WeftDiffer weft_timers_differ = {.globals = timers_differ};

/* Loading. A timer keeps its time left, whichever phase counts it now. */

/* What the checking pass learns of a kind. */
typedef struct Arriving {
    WeftLoadTarget target;
    uint32_t end; /* of an event's slots */
    uint32_t deferred;
} Arriving;

WEFT_BUDGETED(Arriving, WEFT_LOAD_TIMED_BYTES);

/* The timers of one kind in the save. */
typedef struct SavedTimers {
    bool of_event;
    uint32_t blocks;
    const unsigned char *masks;
    WeftTimed *timed; /* NULL: they are dropped */
    Arriving *arriving;
} SavedTimers;

static WeftDeclared timed_event_at(const void *schema, size_t id)
{
    const WeftEventInfo *info = weft_event_info(schema, (uint32_t)id);
    return (WeftDeclared){info->type->name, info->former};
}

static bool find_timed(WeftLoad *load, SavedTimers *saved)
{
    const WeftManager *manager = load->manager;
    const WeftSchema *schema = manager->schema;
    uint32_t id =
        saved->of_event
            ? weft_load_find_item(load, (WeftNames){schema, weft_event_kinds(schema), timed_event_at})
            : weft_load_find_column(load, false);
    /* A component that has no place was refused or dropped with its members. */
    if (id == WEFT_NO_MATCH)
        return !saved->of_event || !saved->blocks || weft_load_may_drop_item(load, "an event");
    if (saved->of_event ? weft_event_info(schema, id)->local : schema->columns[id].local)
        return true;
    uint32_t kind = saved->of_event ? weft_timed_event(manager, id) : weft_timed_column(manager, id);
    if (kind == WEFT_NOT_TIMED)
        return !saved->blocks || weft_load_may_drop_timers(load);
    saved->timed = &weft_timers(manager)->kinds[kind];
    saved->arriving = (Arriving *)load->module_data[WEFT_MODULE_TIMERS] + kind;
    return weft_load_claim(load, &saved->arriving->target);
}

static bool read_deadline(WeftLoad *load, const SavedTimers *saved, WeftDeadline *deadline)
{
    const unsigned char *bytes = weft_load_bytes(load, 3, 8);
    if (!bytes)
        return false;
    *deadline =
        (WeftDeadline){weft_sign_extend(weft_little_get(bytes, 8), 8),
                       weft_sign_extend(weft_little_get(bytes + 8, 8), 8), weft_little_get(bytes + 16, 8)};
    bool is_possible = deadline->length == WEFT_FOREVER
                           ? saved->of_event && deadline->due == WEFT_NEVER_DUE
                           : deadline->length >= 0 && deadline->length < WEFT_FOREVER &&
                                 deadline->due >= -WEFT_FOREVER && deadline->due <= deadline->length;
    if (is_possible && saved->timed && load->filling)
        *deadline = weft_deadline_moved(*deadline, 0, saved->timed->clock->head.now);
    return is_possible || weft_load_damaged(load, "a timer's time is impossible");
}

static bool read_event_timer(WeftLoad *load, const SavedTimers *saved, uint32_t slot, WeftDeadline deadline)
{
    WeftTimer timer;
    if (!weft_load_u64(load, &timer))
        return false;
    bool is_deferred = timer >= WEFT_DEFERRED_TIMER;
    if (slot >= WEFT_MOST_TIMERS || (!is_deferred && weft_slot(timer) != slot + 1))
        return weft_load_damaged(load, "a timer is out of its slot");
    if (saved->timed && !load->filling) {
        saved->arriving->end = slot + 1;
        saved->arriving->deferred += is_deferred;
    }
    if (!saved->timed || !load->filling)
        return weft_load_values(load, NULL, 1);
    WeftTimerPool *pool = &saved->timed->pool;
    const WeftType *type = weft_timed_type(load->manager->schema, &saved->timed->info);
    if (is_deferred && *weft_timer_table_entry(pool, timer))
        timer = weft_timer_in_slot(saved->timed, deadline.order, slot);
    WeftTimerRecord *record = weft_timer_record_to_write(pool, slot);
    *record = (WeftTimerRecord){deadline, timer};
    weft_timer_pool_take(pool, slot);
    if (timer >= WEFT_DEFERRED_TIMER)
        weft_timer_table_add(pool, slot);
    weft_fill_defaults(record + 1, 1, type->defaults, type->size);
    return weft_load_values(load, record + 1, 1);
}

static bool read_timer_block(WeftLoad *load, const SavedTimers *saved, uint32_t block)
{
    WeftManager *manager = load->manager;
    WeftComponentId column = saved->timed ? saved->timed->info.column : 0;
    uint64_t mask = weft_little_get(saved->masks + (size_t)block * 8, 8);
    if (!saved->of_event && (mask & ~weft_load_mask(load, block)))
        return weft_load_damaged(load, "a timer's entity is not alive");
    if (saved->timed && !load->filling)
        saved->arriving->target.count += weft_bit_count(mask);
    if (column && mask && !load->filling)
        weft_extent_include(&load->targets[column].extent, block);
    uint64_t members = column && load->filling ? mask & weft_mask(manager, saved->timed->info.id, block) : 0;
    if (members)
        weft_overwrite_chunk(manager, column, block, members);
    for (; mask; mask &= mask - 1) {
        uint32_t slot = block * 64 + weft_lowest_bit(mask);
        WeftDeadline deadline;
        if (!read_deadline(load, saved, &deadline) ||
            (saved->of_event && !read_event_timer(load, saved, slot, deadline)))
            return false;
        if (members & weft_bit(slot))
            *weft_deadline_to_write(manager, saved->timed, slot) = deadline;
    }
    return true;
}

static bool read_timed(WeftLoad *load)
{
    SavedTimers saved = {0};
    uint32_t of_event;
    uint64_t issued;
    uint32_t fraction;
    if (!weft_load_name(load, &load->item) || !weft_load_u32(load, &of_event, 1) ||
        !weft_load_u64(load, &issued) || !weft_load_u32(load, &fraction, 4) ||
        !weft_load_u32(load, &saved.blocks, 4) ||
        (saved.masks = weft_load_bytes(load, saved.blocks, 8)) == NULL)
        return false;
    if (of_event > 1 || issued >> 63 || fraction >= WEFT_TICK_FRACTIONS || saved.blocks > WEFT_MAX_SLOTS / 64)
        return weft_load_damaged(load, "its timers' heading is impossible");
    saved.of_event = of_event;
    if (!find_timed(load, &saved) || (of_event && saved.blocks && !weft_load_type(load, true)))
        return false;
    WeftField field;
    if (saved.timed && of_event && saved.blocks) {
        field = weft_field_for(weft_timed_type(load->manager->schema, &saved.timed->info));
        if (!weft_load_bind(load, &field))
            return false;
    }
    if (saved.timed && load->filling) {
        WeftTimerClock *clock = saved.timed->clock;
        clock->head.issued = issued > clock->head.issued ? issued : clock->head.issued;
        clock->head.fraction = fraction;
        clock->stale = true;
        /* It has the memory. */
        weft_timer_table_grow(load->manager->memory, &saved.timed->pool, saved.arriving->deferred);
    }
    for (uint32_t block = 0; block < saved.blocks; block++) {
        if (!read_timer_block(load, &saved, block))
            return false;
    }
    return true;
}

static bool read_timers(WeftLoad *load)
{
    bool ok = weft_load_grow(load, &load->module_data[WEFT_MODULE_TIMERS],
                             weft_timers_table(load->manager->schema)->kind_count, sizeof(Arriving));
    while (ok && load->next < load->end)
        ok = read_timed(load);
    return ok;
}

static bool reserve_for_timers(WeftLoad *load)
{
    WeftManager *manager = load->manager;
    const Arriving *all = load->module_data[WEFT_MODULE_TIMERS];
    if (!all)
        return true;
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    {
        uint64_t count = 0;
        WEFT_EACH_TIMED(timed, manager)
        {
            const Arriving *arriving = &all[timed - weft_timers(manager)->kinds];
            if (timed->clock != clock)
                continue;
            count += arriving->target.count;
            if (!timed->info.column &&
                !(weft_timer_pool_grow(manager, timed, arriving->end) &&
                  weft_timer_table_reserve(manager->memory, &timed->pool, arriving->deferred)))
                return false;
        }
        if (!weft_timer_clock_reserve(manager, clock, count))
            return false;
    }
    return true;
}

static void reset_timers(WeftManager *manager)
{
    WEFT_EACH_TIMER_CLOCK(clock, manager)
    {
        if (weft_timer_clock_is_local(manager, clock))
            continue;
        weft_timer_clock_reset(manager, clock);
        clock->head.issued = 0;
    }
}

const WeftLoader weft_timers_loader = {.section_name = WEFT_TIMERS_SECTION,
                                       .section = read_timers,
                                       .reserve = reserve_for_timers,
                                       .reset = reset_timers};
