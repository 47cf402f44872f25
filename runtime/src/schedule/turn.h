/* One turn of a system: one pass over its entities. */
#ifndef WEFT_TURN_H
#define WEFT_TURN_H

#include "schedule/system.h"
#include "world/module.h"

#include <weft/internal/access.h>

/* Called on the world's own thread. After false, which is reported, the turn is off. `run` covers every
 * block, and has no context. */
static inline bool weft_turn_begin(WeftManager *manager, WeftSystemId id, WeftRun *run)
{
    const WeftSystem *system = &manager->systems[id];
    *run = (WeftRun){
        manager, id, &system->info->query, system->dt, 0, weft_view(manager, WEFT_ENTITIES)->length, NULL};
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
    WeftModuleSet set = run->manager->on_call;
    if (set)
        weft_modules_take(run->manager, &set)->call(work, run, thread_index, preparing);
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

#endif
