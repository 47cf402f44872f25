#include "schedule/system.h"

#include "base/memory.h"
#include "world/module.h"

static bool reserve(WeftManager *manager, uint32_t count)
{
    for (WeftModuleSet set = weft_modules_active(manager); set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->grow_systems && !ops->grow_systems(manager, count))
            return false;
    }
    return WEFT_GROW_AHEAD(manager, manager->systems, count) &&
           WEFT_GROW_AHEAD(manager, manager->schedule, count);
}

static WeftSystemId append(WeftManager *manager, WeftSystem system)
{
    WeftSystemId id = manager->system_count++;
    manager->systems[id] = system;
    manager->schedule[id] = id;
    weft_system_add(manager, id);
    return id;
}

WeftSystemId weft_systems_append(WeftManager *manager, WeftSystem system)
{
    return reserve(manager, manager->system_count + 1) ? append(manager, system) : WEFT_NO_SYSTEM;
}

bool weft_systems_init(WeftManager *manager, const WeftBindings *bindings)
{
    if (!reserve(manager, manager->schema->system_count))
        return false;
    for (WeftSystemId id = 0; id < manager->schema->system_count; id++) {
        const WeftSystemInfo *info = &manager->schema->systems[id];
        append(manager,
               (WeftSystem){.info = info,
                            .loop = bindings ? bindings->systems[id] : NULL,
                            .desc = {.name = info->name, .priority = info->priority, .phase = info->phase},
                            .enabled = info->enabled});
    }
    return true;
}

static WeftSystem *find(WeftManager *manager, WeftSystemId id)
{
    return id != WEFT_NO_SYSTEM && id < manager->system_count ? &manager->systems[id] : NULL;
}

bool weft_system_add(WeftManager *manager, WeftSystemId id)
{
    WeftSystem *system = find(manager, id);
    if (!system || system->added)
        return false;
    system->added = true;
    system->rank = manager->next_rank++;
    manager->schedule_stale = true;
    return true;
}

void weft_system_notify_removed(WeftManager *manager, WeftSystemId id)
{
    for (WeftModuleSet set = weft_modules_active(manager); set;) {
        const WeftModuleOps *ops = weft_modules_take(manager, &set);
        if (ops->system_removed)
            ops->system_removed(manager, id);
    }
}

bool weft_system_remove(WeftManager *manager, WeftSystemId id)
{
    WeftSystem *system = find(manager, id);
    if (!system || !system->added)
        return false;
    system->added = false;
    system->scheduled = false;
    manager->schedule_stale = true;
    weft_system_notify_removed(manager, id);
    return true;
}

bool weft_system_set_priority(WeftManager *manager, WeftSystemId id, int32_t priority)
{
    WeftSystem *system = find(manager, id);
    if (system) {
        system->desc.priority = priority;
        manager->schedule_stale = true;
    }
    return system != NULL;
}

bool weft_system_set_enabled(WeftManager *manager, WeftSystemId id, bool enabled)
{
    WeftSystem *system = find(manager, id);
    if (system)
        system->enabled = enabled;
    return system != NULL;
}

void weft_systems_schedule(WeftManager *manager)
{
    if (!manager->schedule_stale)
        return;
    /* An insertion sort, as all but a few are in their places. */
    WeftSystemId *schedule = manager->schedule;
    for (uint32_t sorted = 0; sorted < manager->system_count; sorted++) {
        WeftSystemId id = schedule[sorted];
        WeftSystem *system = &manager->systems[id];
        system->scheduled = system->added;
        uint32_t place = sorted;
        for (; place > 0 && weft_runs_before(system, &manager->systems[schedule[place - 1]]); place--)
            schedule[place] = schedule[place - 1];
        schedule[place] = id;
    }
    manager->schedule_stale = false;
}
