#include "modules/timing/timing.h"

#include "base/error.h"

#include <string.h>

/* In fixed memory the trace shares the spare room with listeners, events and commands, so it starts small. */
enum { DEFAULT_SLICES = 16384, DEFAULT_SLICES_IN_FIXED_MEMORY = 256 };

/* The system may have switched timing off or moved the tables, so all is looked up afresh. */
static void record(WeftManager *manager, WeftSlice slice)
{
    slice.duration = weft_clock_ns() - slice.start;
    bool shared = manager->systems[slice.system].info->runner != WEFT_NO_MODULE;
    if (shared)
        weft_mutex_lock(&manager->memory->lock);
    WeftTimingLog *log = weft_timing_log(manager);
    log->totals[slice.system].figures.visits += slice.visits;
    log->totals[slice.system].figures.nanoseconds += slice.duration;
    if (log->slice_limit) {
        log->slices[log->next_slice] = slice;
        log->next_slice = log->next_slice + 1 < log->slice_limit ? log->next_slice + 1 : 0;
        log->slice_count += log->slice_count < log->slice_limit;
    }
    if (shared)
        weft_mutex_unlock(&manager->memory->lock);
}

static void call(WeftSystemLoop *work, const WeftRun *run, unsigned thread_index, bool preparing)
{
    WeftSlice slice = {.start = weft_clock_ns(),
                       .system = run->system,
                       .generation = run->manager->systems[run->system].generation,
                       .thread_index = (uint8_t)thread_index,
                       .sorting = preparing};
    slice.visits = work(run);
    record(run->manager, slice);
}

static bool count_turn(const WeftRun *run)
{
    const WeftSystem *system = &run->manager->systems[run->system];
    WeftTotals *totals = &weft_timing_log(run->manager)->totals[run->system];
    if (totals->generation != system->generation)
        *totals = (WeftTotals){.generation = system->generation};
    totals->figures.calls += system->loop != NULL;
    return true;
}

static bool reserve(WeftManager *manager, uint32_t system_count)
{
    WeftTimingLog *log = weft_timing_log(manager);
    if (!WEFT_GROW_AHEAD(manager, log->totals, system_count))
        return false;
    log->total_count = system_count;
    return true;
}

static const WeftModuleOps ops = {.grow_systems = reserve, .begin_turn = count_turn, .call = call};

static void attach(WeftManager *manager, WeftTimingLog *log, bool enabled)
{
    weft_mutex_lock(&manager->memory->lock);
    weft_module_attach(manager, WEFT_MODULE_TIMING, &log->module, enabled ? &ops : NULL);
    weft_mutex_unlock(&manager->memory->lock);
}

/* Starts an empty trace, and the log if there is none yet. */
bool weft_timing_keep(WeftManager *manager, size_t slices)
{
    WeftSlice *ring = NULL;
    WeftTimingLog *log = weft_timing_log(manager);
    if (!WEFT_GROW(manager, ring, slices) || !WEFT_GROW(manager, log, 1)) {
        weft_release(manager->memory, ring);
        return weft_out_of_memory(manager, "timing");
    }
    if (!weft_timing_log(manager))
        attach(manager, log, false);
    weft_release(manager->memory, log->slices);
    *log = (WeftTimingLog){log->module, log->totals, log->total_count, ring, slices, 0, 0};
    return true;
}

bool weft_timing_enable(WeftManager *manager, bool enabled)
{
    if (enabled && !weft_timing_log(manager) &&
        !weft_timing_keep(manager, manager->memory->fixed ? DEFAULT_SLICES_IN_FIXED_MEMORY : DEFAULT_SLICES))
        return false;
    if (enabled && !reserve(manager, manager->system_count))
        return weft_out_of_memory(manager, "timing");
    /* If it is on already it keeps its code, as this copy may be in a plug-in that will be unloaded. */
    if (weft_timing_log(manager) && enabled != (weft_timing_log(manager)->module.ops != NULL))
        attach(manager, weft_timing_log(manager), enabled);
    return true;
}

void weft_timing_reset(WeftManager *manager)
{
    WeftTimingLog *log = weft_timing_log(manager);
    if (!log)
        return;
    if (log->totals)
        memset(log->totals, 0, log->total_count * sizeof *log->totals);
    log->slice_count = 0;
    log->next_slice = 0;
}

WeftSystemTiming weft_timing_of(const WeftManager *manager, WeftSystemId id)
{
    const WeftTimingLog *log = weft_timing_log(manager);
    WeftSystemTiming totals = {0};
    if (id == WEFT_NO_SYSTEM || id >= manager->system_count)
        return totals;
    if (log && id < log->total_count && log->totals[id].generation == manager->systems[id].generation)
        totals = log->totals[id].figures;
    totals.name = manager->systems[id].destroyed ? "" : manager->systems[id].desc.name;
    return totals;
}
