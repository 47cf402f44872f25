/* Running a part of the schedule by its id. */
#include "schedule/system.h"

bool weft_phase_run(WeftManager *manager, WeftPhaseId phase, float dt)
{
    return weft_run_phase(manager, phase, dt);
}

bool weft_system_run(WeftManager *manager, WeftSystemId id, float dt)
{
    const WeftSystem *system = weft_system_of(manager, id);
    return system && weft_run_system(manager, id, system->loop, dt);
}
