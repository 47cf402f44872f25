/* Running phases and systems. */
#include "base/error.h"
#include "schedule/slack.h"
#include "schedule/turn.h"

#include <weft/internal/system.h>

#include <float.h>
#include <string.h>

/* The clock behind fixed steps and intervals. */

uint32_t weft_clock_advance(double *clock, double step, float dt, uint32_t max_steps)
{
    double slack = weft_slack(step, (double)dt);
    double time = *clock + (double)dt;
    uint32_t steps = 0;
    for (; steps < max_steps && time >= step - slack; steps++)
        time -= step;
    *clock = time >= step - slack || (steps && time < slack) ? 0 : time;
    return steps;
}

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
    system->turns = system->scheduled && system->enabled && !(manager->repeating && system->desc.local);
    system->dt = interval > 0 ? (float)interval : dt;
    if (system->turns && interval > 0)
        system->turns = manager->schema->advance_clock(&system->clock, interval, dt, MAX_TURNS);
}

static const WeftModuleOps *runner_of(const WeftManager *manager, WeftSystemId id)
{
    return manager->modules[manager->systems[id].info->runner]->ops;
}

static bool run_here(WeftManager *manager, WeftSystemId id)
{
    WeftRun run;
    if (!weft_turn_begin(manager, id, &run))
        return false;
    weft_turn_call(&run, 0);
    weft_turn_end(manager, id);
    return true;
}

static void call_hook(WeftManager *manager, WeftBinding hook, WeftSystemId id)
{
    if (!hook || !manager->callbacks[hook])
        return;
    weft_tell_of_deed(manager, id, false);
    manager->schema->call.turn(manager->callbacks[hook], manager, manager->systems[id].dt);
    weft_tell_of_deed(manager, id, true);
}

/* `in_stretch`: it is a local system inside a stretch, whose end must wait. */
static bool run_with_hooks(WeftManager *manager, WeftSystemId id, bool in_stretch)
{
    const WeftSystemInfo *info = manager->systems[id].info;
    call_hook(manager, info->begin, id);
    manager->systems[id].turns = 1;
    bool ok = info->runner ? runner_of(manager, id)->run_systems(manager, &id, 1) : run_here(manager, id);
    if (info->runner && !in_stretch)
        ok &= runner_of(manager, id)->end_stretch(manager);
    call_hook(manager, info->end, id);
    return ok;
}

/* Differs once an entity has been created, or a column of the state has another number of members. */
static uint64_t structure_sum(const WeftManager *manager)
{
    static const uint64_t odd = 0x9E3779B97F4A7C15U;
    uint64_t sum = manager->next_handle * odd + weft_view(manager, WEFT_ENTITIES)->count;
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema)
        sum = sum * odd + (manager->schema->columns[id].local ? 0 : weft_view(manager, id)->count);
    return sum;
}

/* The inline short cuts cannot refuse a local system's edit without slowing all others. So it is reported
 * afterwards. */
static WEFT_NOINLINE bool take_local_turn(WeftManager *manager, WeftSystemId id, bool in_stretch)
{
    unsigned long long edits = manager->edits;
    uint64_t sum = structure_sum(manager);
    manager->local_system = id;
    bool ok = run_with_hooks(manager, id, in_stretch);
    manager->local_system = WEFT_NO_SYSTEM;
    if (manager->edits == edits || structure_sum(manager) == sum)
        return ok;
    const char *name = manager->systems[id].desc.name;
    return weft_fail(
        manager, WEFT_ERROR_MISUSE,
        "%s is local, but has created or destroyed an entity, or added or removed what is not local",
        name ? name : "a system");
}

static bool take_turn(WeftManager *manager, WeftSystemId id, bool in_stretch)
{
    return manager->systems[id].desc.local ? take_local_turn(manager, id, in_stretch)
                                           : run_with_hooks(manager, id, false);
}

/* A system may create another and so move the tables: no pointer into them is kept across a turn. */
static bool run_alone(WeftManager *manager, WeftSystemId id, float dt, bool in_stretch)
{
    WeftSystem *system = &manager->systems[id];
    const WeftSystemInfo *info = system->info;
    system->plain = !info->runner && !info->begin && !info->end && info->interval <= 0 && !system->desc.local;
    count_turns(manager, system, dt);
    for (uint32_t turns = system->turns; turns > 0; turns--) {
        if (manager->systems[id].scheduled && manager->systems[id].enabled &&
            !take_turn(manager, id, in_stretch))
            return false;
    }
    return true;
}

static WeftSystem *system_at(const WeftManager *manager, uint32_t position)
{
    return &manager->systems[manager->schedule[position]];
}

/* A local system runs in its place. Any other passive one may change the world, so it runs afterwards. */
static bool run_stretch(WeftManager *manager, uint32_t first, uint32_t end, float dt)
{
    const WeftModuleOps *runner = runner_of(manager, manager->schedule[first]);
    uint32_t first_waiting = end;
    bool ok = true;
    for (uint32_t position = first, next; position < end; position = next) {
        for (next = position; next < end && weft_shared_runner(system_at(manager, next)->info); next++)
            count_turns(manager, system_at(manager, next), dt);
        if (next > position)
            ok &= runner->run_systems(manager, &manager->schedule[position], next - position);
        else if (system_at(manager, next++)->desc.local)
            ok &= run_alone(manager, manager->schedule[position], dt, true);
        else if (first_waiting == end)
            first_waiting = position;
    }
    ok &= runner->end_stretch(manager);
    for (uint32_t position = first_waiting; position < end; position++) {
        if (!system_at(manager, position)->info->runner && !system_at(manager, position)->desc.local)
            ok &= run_alone(manager, manager->schedule[position], dt, false);
    }
    return ok;
}

static WEFT_NOINLINE bool begin_phase(WeftManager *manager, WeftPhaseId phase, float dt)
{
    double step = manager->schema->phases[phase].step;
    /* A fixed step is known more exactly than a float can say. */
    double seconds = dt == (float)step ? step : (double)dt;
    bool ok = true;
    for (WeftModuleSet set = manager->on_phase; set;)
        ok &= weft_modules_take(manager, &set)->begin_phase(manager, phase, seconds);
    return ok;
}

static bool run_phase(WeftManager *manager, WeftPhaseId phase, float dt)
{
    bool ok = !manager->on_phase || begin_phase(manager, phase, dt);
    for (uint32_t position = 0, end; position < manager->schedule_length; position = end) {
        end = position + 1;
        WeftSystem *system = system_at(manager, position);
        if (system->desc.phase != phase)
            continue;
        if (system->plain) {
            system->dt = dt;
            ok &= !system->scheduled || !system->enabled || run_here(manager, manager->schedule[position]);
        } else if (weft_shared_runner(system->info)) {
            end = weft_stretch_end(manager, position);
            ok &= run_stretch(manager, position, end, dt);
        } else {
            ok &= run_alone(manager, manager->schedule[position], dt, false);
        }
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

/* An observer may switch another off, so the set is read again after each. */
#define TELL_OBSERVERS(manager, operation, use, ...)                                   \
    for (WeftModuleSet set = (manager)->observers; set; set &= (manager)->observers) { \
        const WeftObserver *observer = weft_modules_take(manager, &set)->observer;     \
        if (observer->operation)                                                       \
            use observer->operation(__VA_ARGS__);                                      \
    }

bool weft_update_allowed(WeftManager *manager)
{
    bool allowed = true;
    TELL_OBSERVERS(manager, allows_update, allowed &=, manager)
    return allowed;
}

WEFT_INLINE bool advance_phase(WeftManager *manager, WeftPhaseId id, float dt)
{
    const WeftPhaseInfo *phase = &manager->schema->phases[id];
    if (phase->manual)
        return true;
    bool ok = true;
    bool fixed = phase->step > 0;
    uint32_t steps =
        fixed ? manager->schema->advance_clock(&manager->clocks[id], phase->step, dt, phase->max_steps) : 1;
    for (; steps > 0; steps--)
        ok &= run_phase(manager, id, fixed ? (float)phase->step : dt);
    return ok;
}

bool weft_update_all(WeftManager *manager, float dt)
{
    if (!begin(manager, "update", dt))
        return false;
    TELL_OBSERVERS(manager, before_update, (void), manager, dt)
    weft_systems_schedule(manager);
    bool ok = begin_modules(manager);
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++)
        ok &= advance_phase(manager, id, dt);
    manager->updating = false;
    TELL_OBSERVERS(manager, after_update, (void), manager)
    return ok;
}

bool weft_update(WeftManager *manager, float dt)
{
    if (manager->driver)
        return weft_require_undriven(manager, "update");
    if (manager->observers && weft_is_idle(manager) && !weft_update_allowed(manager))
        return true;
    return weft_update_all(manager, dt);
}

bool weft_update_again(WeftManager *manager, float dt)
{
    if (!begin(manager, "update", dt))
        return false;
    weft_systems_schedule(manager);
    bool ok = true;
    manager->repeating = true;
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++)
        ok &= manager->schema->phases[id].local || advance_phase(manager, id, dt);
    manager->repeating = manager->updating = false;
    return ok;
}

bool weft_update_local(WeftManager *manager, float dt)
{
    if (!begin(manager, "update", dt))
        return false;
    weft_systems_schedule(manager);
    bool ok = true;
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++) {
        const WeftPhaseInfo *phase = &manager->schema->phases[id];
        if (phase->local || phase->manual) {
            ok &= advance_phase(manager, id, dt);
            continue;
        }
        for (uint32_t position = 0; position < manager->schedule_length; position++) {
            const WeftSystem *system = system_at(manager, position);
            if (system->desc.phase == id && system->desc.local)
                ok &= run_alone(manager, manager->schedule[position], dt, false);
        }
    }
    manager->updating = false;
    return ok;
}

void weft_run_provisionally(WeftManager *manager, WeftSystemId id, float dt, bool again)
{
    WeftSystem *system = &manager->systems[id];
    if (!system->scheduled || !system->enabled)
        return;
    system->dt = dt;
    manager->frozen = manager->provisional = manager->updating = true;
    manager->repeating = again;
    run_with_hooks(manager, id, false);
    manager->frozen = manager->provisional = manager->repeating = manager->updating = false;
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
    manager->replaced_system = id;
    manager->replaced_loop = system->loop;
    system->loop = loop;
    system->dt = dt;
    bool ok = take_turn(manager, id, false);
    weft_systems_restore_loop(manager);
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
