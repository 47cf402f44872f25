/* Systems, their order, and the clocks. */
#include "base/mix.h"
#include "schedule/system.h"
#include "validate/validate.h"

/* `step` is 0 if nothing advances this clock. */
static bool clock_is_valid(double clock, double step)
{
    return clock == 0 || (clock > 0 && clock < step);
}

bool weft_schedule_validate(const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (!WEFT_CHECK(manager, clock_is_valid(manager->clocks[id], schema->phases[id].step),
                        "the clock of %s is out of its range", schema->phases[id].name))
            return false;
    }
    /* Sums of scrambled ids agree only if the schedule has each id once. */
    uint64_t difference = 0;
    for (uint32_t place = 0; place < manager->system_count; place++)
        difference += weft_mix(manager->schedule[place] + 1) - weft_mix(place + 1);
    if (!WEFT_CHECK(manager, !difference, "the schedule does not hold each system once"))
        return false;
    for (uint32_t place = 0; place < manager->system_count; place++) {
        const WeftSystem *system = &manager->systems[manager->schedule[place]];
        const char *name = system->desc.name ? system->desc.name : "no system";
        bool in_order = manager->schedule_stale || !place ||
                        !weft_runs_before(system, &manager->systems[manager->schedule[place - 1]]);
        if (!WEFT_CHECK(manager, in_order, "%s is out of its place in the schedule", name) ||
            !WEFT_CHECK(manager, !system->added || system->rank < manager->next_rank,
                        "%s has a rank that was never given", name) ||
            !WEFT_CHECK(manager, clock_is_valid(system->clock, system->info->interval),
                        "the clock of %s is out of its range", name))
            return false;
    }
    return true;
}
