#include "system.h"

#include "family.h"
#include "memory.h"
#include "report.h"

#include <string.h>
#include <weft/internal/event.h>
#include <weft/internal/order.h>

static bool reserve(WeftManager *manager, uint32_t count)
{
    return WEFT_GROW_AHEAD(manager, manager->systems, count) &&
           WEFT_GROW_AHEAD(manager, manager->schedule, count) &&
           (!manager->timing || manager->timing->reserve(manager, count));
}

static WeftSystemId append(WeftManager *manager, WeftSystem system)
{
    WeftSystemId id = manager->system_count++;
    manager->systems[id] = system;
    manager->schedule[id] = id;
    weft_system_add(manager, id);
    return id;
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

/* The loop of every system made at run time. It works from copies, as its callback may move the tables. */
static size_t run_time_loop(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    WeftSystemDesc desc = manager->systems[run->system].desc;
    if (desc.update) {
        manager->schema->call.update(desc.update, manager, run->dt, desc.user);
        return 1;
    }
    WeftQuery query = *weft_family_query(manager, desc.family);
    WeftWalk walk = weft_walk(manager, &query);
    for (; weft_walk_entity(&walk); walk.visits++)
        manager->schema->call.process(desc.process, manager, weft_handle(manager, walk.slot), run->dt,
                                      desc.user);
    return walk.visits;
}

static const char *fault_in(const WeftManager *manager, const WeftSystemDesc *desc)
{
    if (!desc->update == !desc->process)
        return "needs either `update` or `process`";
    if (desc->update && desc->family != WEFT_NO_FAMILY)
        return "with a `family` needs `process`, not `update`";
    if (desc->process && !weft_family_query(manager, desc->family))
        return "with `process` needs a `family` that exists";
    return desc->phase < manager->schema->phase_count ? NULL : "needs a `phase` that exists";
}

WeftSystemId weft_system_create(WeftManager *manager, const WeftSystemDesc *desc)
{
    const char *fault = fault_in(manager, desc);
    if (fault) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "a system %s", fault);
        return WEFT_NO_SYSTEM;
    }
    const char *given = desc->name ? desc->name : "(unnamed)";
    char *name = NULL;
    if (!reserve(manager, manager->system_count + 1) || !WEFT_GROW(manager, name, strlen(given) + 1)) {
        weft_out_of_memory(manager, "a system");
        return WEFT_NO_SYSTEM;
    }
    WeftSystem system = {
        .info = manager->schema->systems, .loop = run_time_loop, .desc = *desc, .enabled = true};
    system.desc.name = memcpy(name, given, strlen(given) + 1);
    return append(manager, system);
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

bool weft_system_remove(WeftManager *manager, WeftSystemId id)
{
    WeftSystem *system = find(manager, id);
    if (!system || !system->added)
        return false;
    system->added = false;
    system->scheduled = false;
    manager->schedule_stale = true;
    if (system->info->event)
        manager->schema->features.events->consume(manager, system->info, UINT64_MAX);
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

static bool runs_before(const WeftSystem *a, const WeftSystem *b)
{
    if (a->added != b->added)
        return a->added;
    if (a->desc.phase != b->desc.phase)
        return a->desc.phase < b->desc.phase;
    return a->desc.priority != b->desc.priority ? a->desc.priority > b->desc.priority : a->rank < b->rank;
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
        for (; place > 0 && runs_before(system, &manager->systems[schedule[place - 1]]); place--)
            schedule[place] = schedule[place - 1];
        schedule[place] = id;
    }
    manager->schedule_stale = false;
}

bool weft_turn_begin(WeftManager *manager, WeftSystemId id, WeftRun *run)
{
    WeftSystem *system = &manager->systems[id];
    const WeftSystemInfo *info = system->info;
    *run =
        (WeftRun){manager, id, &info->query, system->dt, 0, weft_view(manager, WEFT_ENTITIES)->length, NULL};
    if (info->event)
        system->event_end = manager->events[info->event - manager->schema->events].sent;
    if (!system->loop)
        return true;
    const WeftOrderFeature *order = manager->schema->features.order;
    if (info->key_count && !order->reserve(manager, id))
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for the order of %s, which did not run",
                         info->name);
    if (manager->timing)
        manager->timing->begin(manager, id);
    else if (info->key_count)
        order->sort(manager, id);
    return true;
}

void weft_turn_end(WeftManager *manager, WeftSystemId id)
{
    const WeftSystem *system = &manager->systems[id];
    if (system->info->event)
        manager->schema->features.events->consume(manager, system->info, system->event_end);
}
