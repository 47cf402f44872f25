/* Running phases and systems. */
#include "base/error.h"
#include "base/memory.h"
#include "schedule/turn.h"

#include <float.h>
#include <string.h>

/* An interval catches up as a fixed step does, but has no max_steps of its own. */
enum { MAX_TURNS = 64 };

/* Goes by the bits, as -ffast-math lets a compiler assume that no float is NaN. */
static bool is_duration(float dt)
{
    uint32_t bits;
    memcpy(&bits, &dt, sizeof bits);
    return bits <= 0x7F800000U || bits == 0x80000000U;
}

static bool begin(WeftManager *manager, const char *action, float dt)
{
    if (!weft_require_idle(manager, action))
        return false;
    if (!is_duration(dt))
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot %s with a dt that is negative or not a number",
                         action);
    manager->updating = true;
    return true;
}

static void count_turns(WeftManager *manager, WeftSystem *system, float dt)
{
    double interval = system->info->interval;
    system->turns = system->scheduled && system->enabled;
    system->dt = interval > 0 ? (float)interval : dt;
    if (system->turns && interval > 0)
        system->turns = manager->schema->advance_clock(&system->clock, interval, dt, MAX_TURNS);
}

static bool has_hooks(const WeftSystemInfo *info)
{
    return info->begin || info->end;
}

/* One with hooks runs apart from its neighbours, as its hooks may do anything. */
static WeftModuleId shared_runner(const WeftSystemInfo *info)
{
    return has_hooks(info) ? WEFT_NO_MODULE : info->runner;
}

static bool run_together(WeftManager *manager, const WeftSystemId *ids, uint32_t count)
{
    return manager->modules[manager->systems[ids[0]].info->runner]->ops->run_systems(manager, ids, count);
}

static bool run_loop(WeftManager *manager, WeftSystemId id)
{
    if (manager->systems[id].info->runner) {
        manager->systems[id].turns = 1;
        return run_together(manager, &id, 1);
    }
    WeftRun run;
    if (!weft_turn_begin(manager, id, &run))
        return false;
    weft_turn_call(&run, 0);
    weft_turn_end(manager, id);
    return true;
}

static void call_hook(WeftManager *manager, WeftBinding hook, WeftSystemId id)
{
    if (hook && manager->callbacks[hook])
        manager->schema->call.turn(manager->callbacks[hook], manager, manager->systems[id].dt);
}

static bool take_turn(WeftManager *manager, WeftSystemId id)
{
    const WeftSystemInfo *info = manager->systems[id].info;
    call_hook(manager, info->begin, id);
    bool ok = run_loop(manager, id);
    call_hook(manager, info->end, id);
    return ok;
}

/* A system may create another and so move the table: no pointer into it is kept across a turn. */
static bool run_alone(WeftManager *manager, WeftSystemId id, float dt)
{
    count_turns(manager, &manager->systems[id], dt);
    for (uint32_t turns = manager->systems[id].turns; turns > 0; turns--) {
        if (manager->systems[id].scheduled && manager->systems[id].enabled && !take_turn(manager, id))
            return false;
    }
    return true;
}

static bool run_phase(WeftManager *manager, WeftPhaseId phase, float dt)
{
    bool ok = true;
    for (uint32_t place = 0, end; place < manager->schedule_length; place = end) {
        const WeftSystem *first = &manager->systems[manager->schedule[place]];
        end = place + 1;
        if (first->desc.phase != phase)
            continue;
        if (!shared_runner(first->info)) {
            ok &= run_alone(manager, manager->schedule[place], dt);
            continue;
        }
        for (end = place; end < manager->schedule_length; end++) {
            WeftSystem *system = &manager->systems[manager->schedule[end]];
            if (system->desc.phase != phase || shared_runner(system->info) != first->info->runner)
                break;
            count_turns(manager, system, dt);
        }
        ok &= run_together(manager, &manager->schedule[place], end - place);
    }
    return ok;
}

static bool begin_modules(WeftManager *manager)
{
    bool ok = true;
    weft_mutex_lock(&manager->memory->lock);
    for (WeftModuleSet set = manager->on_update; set; set &= manager->on_update) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        weft_mutex_unlock(&manager->memory->lock);
        ok &= ops->begin_update(manager);
        weft_mutex_lock(&manager->memory->lock);
    }
    weft_mutex_unlock(&manager->memory->lock);
    return ok;
}

bool weft_update(WeftManager *manager, float dt)
{
    WeftModuleSet around = manager->around_update;
    if (around && weft_is_idle(manager) && !weft_modules_take(manager, &around)->before_update(manager))
        return true;
    if (!begin(manager, "update", dt))
        return false;
    weft_systems_schedule(manager);
    bool ok = begin_modules(manager);
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++) {
        const WeftPhaseInfo *phase = &manager->schema->phases[id];
        if (phase->manual)
            continue;
        bool fixed = phase->step > 0;
        uint32_t steps =
            fixed ? manager->schema->advance_clock(&manager->clocks[id], phase->step, dt, phase->max_steps)
                  : 1;
        for (; steps > 0; steps--)
            ok &= run_phase(manager, id, fixed ? (float)phase->step : dt);
    }
    manager->updating = false;
    around = manager->around_update;
    if (around)
        weft_modules_take(manager, &around)->after_update(manager);
    return ok;
}

bool weft_run_phase(WeftManager *manager, WeftPhaseId phase, float dt)
{
    if (phase >= manager->schema->phase_count)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot run phase %u, which does not exist",
                         (unsigned)phase);
    if (!begin(manager, "run a phase", dt))
        return false;
    weft_systems_schedule(manager);
    bool ok = run_phase(manager, phase, dt);
    manager->updating = false;
    return ok;
}

bool weft_run_system(WeftManager *manager, WeftSystemId id, WeftSystemLoop *loop, float dt)
{
    if (!begin(manager, "run a system", dt))
        return false;
    WeftSystem *system = &manager->systems[id];
    manager->borrower = id;
    manager->borrowers_own = system->loop;
    system->loop = loop;
    system->dt = dt;
    bool ok = take_turn(manager, id);
    weft_systems_return_loop(manager);
    manager->updating = false;
    return ok;
}

float weft_phase_alpha(const WeftManager *manager, WeftPhaseId phase)
{
    if (phase >= manager->schema->phase_count || manager->schema->phases[phase].step <= 0)
        return 0;
    float alpha = (float)(manager->clocks[phase] / manager->schema->phases[phase].step);
    return alpha < 1 ? alpha : 1 - FLT_EPSILON / 2;
}
