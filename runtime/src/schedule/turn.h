/* One turn of a system: one pass over its entities. */
#ifndef WEFT_TURN_H
#define WEFT_TURN_H

#include "schedule/system.h"
#include "world/family.h"
#include "world/module.h"

#include <weft/internal/access.h>
#include <weft/internal/walk.h>

/* Called on the world's own thread. After false, which is reported, the turn is off. `run` covers every
 * block, and has no context. */
static inline bool weft_turn_begin(WeftManager *manager, WeftSystemId id, WeftRun *run)
{
    const WeftSystem *system = &manager->systems[id];
    *run = (WeftRun){manager,          id, &system->info->query,
                     system->dt,       0,  weft_view(manager, WEFT_ENTITIES)->length,
                     manager->vectors, 0,  NULL};
    for (WeftModuleSet set = manager->on_turn; set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->begin_turn && !ops->begin_turn(run))
            return false;
    }
    return true;
}

static inline void weft_turn_work(WeftSystemLoop *work, const WeftRun *run, unsigned thread_index,
                                  bool preparing)
{
    if (run->manager->observers)
        weft_work_do(&(WeftWork){work, run, thread_index, preparing, run->manager->observers});
    else
        work(run);
}

/* For a module's `begin_turn`, so that its work counts as the system's. */
static inline void weft_turn_prepare(const WeftRun *run, WeftSystemLoop *work)
{
    weft_turn_work(work, run, 0, true);
}

/* Calls the system's loop, if it has one, on any thread. */
static inline void weft_turn_call(const WeftRun *run, unsigned thread_index)
{
    WeftSystemLoop *loop = run->manager->systems[run->system].loop;
    if (loop)
        weft_turn_work(loop, run, thread_index, false);
}

static inline void weft_turn_end(WeftManager *manager, WeftSystemId id)
{
    for (WeftModuleSet set = manager->on_turn; set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->end_turn)
            ops->end_turn(manager, id);
    }
}

static inline void weft_tell_of_deed(WeftManager *manager, WeftSystemId id, bool done)
{
    for (WeftModuleSet set = manager->observers; set; set &= manager->observers) {
        const WeftObserver *observer = weft_modules_take(manager, &set)->observer;
        if (observer->around_deed)
            observer->around_deed(manager, id, done);
    }
}

/* Where a stretch ends: a run of systems that share a runner, whose deferred work is applied together. That
 * moment is part of the simulation, so nothing passive may move it. */

/* One with hooks runs apart from its neighbours, as its hooks may do anything. */
static inline WeftModuleId weft_shared_runner(const WeftSystemInfo *info)
{
    return info->begin || info->end ? WEFT_NO_MODULE : info->runner;
}

/* Whether a stretch goes on across this system, which has no shared runner. */
static inline bool weft_is_passive(WeftManager *manager, WeftSystemId id)
{
    const WeftSystem *system = &manager->systems[id];
    if (system->desc.local || id < manager->schema->system_count)
        return system->desc.local;
    if (system->is_reader || !system->enabled)
        return true;
    if (!system->desc.process)
        return false;
    WeftWalk walk = weft_walk(manager, weft_family_query(manager, system->desc.family));
    return !weft_walk_member(&walk, weft_family_filter(manager, system->desc.family));
}

/* The position after the stretch that begins at `position`. It crosses passive systems only between two
 * systems of the state, so a local system sees what was deferred before it wherever it can. */
static inline uint32_t weft_stretch_end(WeftManager *manager, uint32_t position)
{
    const WeftSystem *first = &manager->systems[manager->schedule[position]];
    uint32_t end = position;
    for (bool has_state = false; position < manager->schedule_length; position++) {
        WeftSystemId id = manager->schedule[position];
        const WeftSystem *system = &manager->systems[id];
        /* One that was destroyed in this update has lost its description. */
        if (id >= manager->schema->system_count && !system->scheduled)
            continue;
        if (system->desc.phase != first->desc.phase)
            break;
        if (weft_shared_runner(system->info) == first->info->runner) {
            end = position == end || !system->desc.local ? position + 1 : end;
            has_state |= !system->desc.local;
        } else if (!has_state || !weft_is_passive(manager, id)) {
            break;
        }
    }
    return end;
}

#endif
