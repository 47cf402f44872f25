/* Internal. The system table, and running it. */
#ifndef WEFT_INTERNAL_SYSTEM_H
#define WEFT_INTERNAL_SYSTEM_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

/* A GameSystemDesc or a WeftSystemDesc, without its types. */
typedef struct WeftSystemSetup {
    const char *name;
    int32_t priority;
    WeftPhaseId phase;
    void *user;
    WeftCallback update;
    WeftFamilyId family;
    bool local;
    WeftCallback process;
    const WeftCallers *call; /* for those two functions */
} WeftSystemSetup;

WeftSystemId weft_system_make(WeftManager *manager, const WeftSystemSetup *setup);

/* For a world's driver. weft_update is the first two of these: asking the observers, and then running. */
bool weft_update_allowed(WeftManager *manager);
bool weft_update_all(WeftManager *manager, float dt);
/* Runs no local system, applies no submitted command, and is no frame to the observers. */
bool weft_update_again(WeftManager *manager, float dt);
/* Runs the local phases, and each other local system once. */
bool weft_update_local(WeftManager *manager, float dt);
/* Runs a system of the schema, if it is on, with only the edits that the driver can take back. The driver has
 * begun an edit. */
void weft_run_provisionally(WeftManager *manager, WeftSystemId id, float dt, bool again);

bool weft_run_phase(WeftManager *manager, WeftPhaseId phase, float dt);
bool weft_run_system(WeftManager *manager, WeftSystemId id, WeftSystemLoop *loop, float dt);

#ifdef __cpp_exceptions
/* Recovering runs the callbacks that were waiting and finishes jobs. Each may throw too, but only once. */
static inline void weft_recover_to_the_end(WeftManager *manager)
{
    for (;;) {
        try {
            weft_world_recover(manager);
            return;
        } catch (...) { // NOLINT(bugprone-empty-catch): the game gets the first exception
        }
    }
}

/* Returns the result of a call that runs the game's code. In C++, an exception out of it leaves the world
 * usable. */
#define WEFT_RETURN_GUARDED(manager, call)    \
    bool was_idle = weft_is_idle(manager);    \
    try {                                     \
        return call;                          \
    } catch (...) {                           \
        if (was_idle)                         \
            weft_recover_to_the_end(manager); \
        throw;                                \
    }
#else
#define WEFT_RETURN_GUARDED(manager, call) return call
#endif

static inline bool weft_run_system_guarded(WeftManager *manager, WeftSystemId id, WeftSystemLoop *loop,
                                           float dt)
{
    WEFT_RETURN_GUARDED(manager, weft_run_system(manager, id, loop, dt));
}

/* Adds dt to the clock, and takes off it the steps that are due. Those beyond `max_steps` are dropped. */
uint32_t weft_clock_advance(double *clock, double step, float dt, uint32_t max_steps);

WEFT_END_C
#endif
