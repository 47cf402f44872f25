/* Running phases and systems. */
#include "memory.h"
#include "report.h"
#include "system.h"

#include <string.h>
#include <weft/internal/command.h>

/* An interval catches up as a fixed step does, but has no max_steps of its own. */
enum { MOST_TURNS = 64 };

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
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot %s with a dt of %g", action, (double)dt);
    manager->updating = true;
    return true;
}

static void count_turns(WeftManager *manager, WeftSystem *system, float dt)
{
    double interval = system->info->interval;
    system->turns = system->scheduled && system->enabled;
    system->dt = interval > 0 ? (float)interval : dt;
    if (system->turns && interval > 0)
        system->turns = manager->schema->features.timers->advance(&system->clock, interval, dt, MOST_TURNS);
}

static bool take_turn(WeftManager *manager, WeftSystemId id)
{
    WeftRun run;
    if (!weft_turn_begin(manager, id, &run))
        return false;
    weft_turn_call(&run, 0);
    weft_turn_end(manager, id);
    return true;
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
    uint32_t neighbours = 0; /* parallel systems just before `place`, yet to run */
    for (uint32_t place = 0;; place++) {
        bool last = place == manager->system_count;
        WeftSystem *system = last ? NULL : &manager->systems[manager->schedule[place]];
        bool in_phase = !last && system->desc.phase == phase;
        if (in_phase && system->info->parallel) {
            count_turns(manager, system, dt);
            neighbours++;
            continue;
        }
        if (neighbours)
            ok &= manager->schema->features.parallel->run(manager, &manager->schedule[place - neighbours],
                                                          neighbours);
        neighbours = 0;
        if (last)
            return ok;
        if (in_phase)
            ok &= run_alone(manager, manager->schedule[place], dt);
    }
}

static bool apply_submitted(WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    const WeftMailbox *mailbox = manager->mailbox;
    weft_mutex_unlock(&manager->memory->lock);
    return !mailbox || mailbox->apply(manager);
}

bool weft_update(WeftManager *manager, float dt)
{
    if (!begin(manager, "update", dt))
        return false;
    weft_systems_schedule(manager);
    bool ok = apply_submitted(manager);
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++) {
        const WeftPhaseInfo *phase = &manager->schema->phases[id];
        if (phase->manual)
            continue;
        bool fixed = phase->step > 0;
        uint32_t steps = fixed ? manager->schema->features.timers->advance(&manager->clocks[id], phase->step,
                                                                           dt, phase->max_steps)
                               : 1;
        for (; steps > 0; steps--)
            ok &= run_phase(manager, id, fixed ? (float)phase->step : dt);
    }
    manager->updating = false;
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
    WeftSystemLoop *bound = system->loop;
    system->loop = loop;
    system->turns = 1;
    system->dt = dt;
    bool ok = system->info->parallel ? manager->schema->features.parallel->run(manager, &id, 1)
                                     : take_turn(manager, id);
    manager->systems[id].loop = bound;
    manager->updating = false;
    return ok;
}

float weft_phase_alpha(const WeftManager *manager, WeftPhaseId phase)
{
    if (phase >= manager->schema->phase_count || manager->schema->phases[phase].step <= 0)
        return 0;
    return (float)(manager->clocks[phase] / manager->schema->phases[phase].step);
}
