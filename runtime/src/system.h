/* A world's systems, and the order in which they run. */
#ifndef WEFT_SYSTEM_H
#define WEFT_SYSTEM_H

#include <weft/internal/system.h>

typedef struct WeftSystem {
    const WeftSystemInfo *info; /* never NULL, but blank for one made at run time */
    WeftSystemLoop *loop;       /* NULL in a bare world */
    WeftSystemDesc desc;        /* the schema's systems use its name, priority and phase */
    uint64_t rank;              /* when it was added */
    uint32_t deferred_count;    /* goes into its deferred handles, to tell one run's from another's */
    bool added;
    bool enabled;
    bool scheduled; /* it has been added throughout this update */
    double clock;   /* of its interval */
    struct WeftOrder *order;

    /* Set as its turn comes. */
    uint32_t turns;
    float dt;
    uint64_t event_end;
    uint64_t event_read; /* its body has been given the events numbered below this; 0 between turns */
} WeftSystem;

/* The rank that a schema's system starts with. Those of all later additions are above the last one's. */
static inline uint64_t weft_declared_rank(WeftSystemId id)
{
    return id - 1;
}

/* Adds the schema's systems. False: out of memory, not yet reported. */
bool weft_systems_init(WeftManager *manager, const WeftBindings *bindings);

/* Brings the schedule up to date with additions, removals and priorities. */
void weft_systems_schedule(WeftManager *manager);

/* These go around each turn of a system, on the world's own thread. After false, which is reported, the turn
 * is off. `run` covers every block, and has no command buffer. */
bool weft_turn_begin(WeftManager *manager, WeftSystemId id, WeftRun *run);
void weft_turn_end(WeftManager *manager, WeftSystemId id);

/* What manager->timing points to while timing is on. */
typedef struct WeftTiming {
    /* Calls the loop and records the call. Lane 0 is the world's own thread. */
    void (*call)(WeftSystemLoop *loop, const WeftRun *run, unsigned lane);
    /* Counts a turn, and sorts for it if the system has an order. */
    void (*begin)(WeftManager *manager, WeftSystemId id);
    /* False: out of memory, not yet reported. */
    bool (*reserve)(WeftManager *manager, uint32_t system_count);
} WeftTiming;

/* Calls the system's loop, if it has one, through timing if that is on. */
static inline void weft_turn_call(const WeftRun *run, unsigned lane)
{
    const WeftManager *manager = run->manager;
    WeftSystemLoop *loop = manager->systems[run->system].loop;
    if (loop && manager->timing)
        manager->timing->call(loop, run, lane);
    else if (loop)
        loop(run);
}

#endif
