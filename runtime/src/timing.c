/* Measuring systems. */
#include "memory.h"
#include "report.h"
#include "timing_log.h"

#include <string.h>
#include <weft/internal/order.h>

/* In fixed memory the trace shares the spare room with listeners, events and commands, so it starts small. */
enum { DEFAULT_SLICES = 16384, DEFAULT_SLICES_IN_FIXED_MEMORY = 256 };

/* The system may have switched timing off or moved the tables, so all is looked up afresh. */
static void record(WeftManager *manager, WeftSlice slice)
{
    slice.duration = weft_clock_ns() - slice.start;
    bool shared = manager->systems[slice.system].info->parallel;
    if (shared)
        weft_mutex_lock(&manager->memory->lock);
    WeftTimingLog *log = manager->timing_log;
    log->totals[slice.system].visits += slice.visits;
    log->totals[slice.system].nanoseconds += slice.duration;
    if (log->slice_limit) {
        log->slices[log->next_slice] = slice;
        log->next_slice = log->next_slice + 1 < log->slice_limit ? log->next_slice + 1 : 0;
        log->slice_count += log->slice_count < log->slice_limit;
    }
    if (shared)
        weft_mutex_unlock(&manager->memory->lock);
}

static void call(WeftSystemLoop *loop, const WeftRun *run, unsigned lane)
{
    WeftSlice slice = {.start = weft_clock_ns(), .system = run->system, .lane = (uint8_t)lane};
    slice.visits = loop(run);
    record(run->manager, slice);
}

static void begin(WeftManager *manager, WeftSystemId id)
{
    manager->timing_log->totals[id].calls++;
    if (!manager->systems[id].info->key_count)
        return;
    WeftSlice slice = {.start = weft_clock_ns(), .system = id, .sorting = true};
    manager->schema->features.order->sort(manager, id);
    record(manager, slice);
}

static bool reserve(WeftManager *manager, uint32_t system_count)
{
    WeftTimingLog *log = manager->timing_log;
    if (!WEFT_GROW_AHEAD(manager, log->totals, system_count))
        return false;
    log->total_count = system_count;
    return true;
}

/* Starts an empty trace, and the log if there is none yet. */
bool weft_timing_keep(WeftManager *manager, size_t slices)
{
    WeftSlice *ring = NULL;
    if (!WEFT_GROW(manager, ring, slices) || !WEFT_GROW(manager, manager->timing_log, 1)) {
        weft_release(manager->memory, ring);
        return weft_out_of_memory(manager, "timing");
    }
    WeftTimingLog *log = manager->timing_log;
    weft_release(manager->memory, log->slices);
    *log = (WeftTimingLog){{call, begin, reserve}, log->totals, log->total_count, ring, slices, 0, 0};
    return true;
}

bool weft_timing_enable(WeftManager *manager, bool enabled)
{
    if (!enabled) {
        manager->timing = NULL;
        return true;
    }
    if (!manager->timing_log &&
        !weft_timing_keep(manager, manager->memory->fixed ? DEFAULT_SLICES_IN_FIXED_MEMORY : DEFAULT_SLICES))
        return false;
    if (!reserve(manager, manager->system_count))
        return weft_out_of_memory(manager, "timing");
    manager->timing = &manager->timing_log->hooks;
    return true;
}

void weft_timing_reset(WeftManager *manager)
{
    WeftTimingLog *log = manager->timing_log;
    if (!log)
        return;
    if (log->totals)
        memset(log->totals, 0, log->total_count * sizeof *log->totals);
    log->slice_count = 0;
    log->next_slice = 0;
}

WeftSystemTiming weft_timing_of(const WeftManager *manager, WeftSystemId id)
{
    const WeftTimingLog *log = manager->timing_log;
    WeftSystemTiming totals = {0};
    if (id == WEFT_NO_SYSTEM || id >= manager->system_count)
        return totals;
    if (log && id < log->total_count)
        totals = log->totals[id];
    totals.name = manager->systems[id].desc.name;
    return totals;
}
