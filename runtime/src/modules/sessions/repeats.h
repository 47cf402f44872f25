/* The events that local readers have had from each recent frame, so that running it again gives them only
 * those that are new. One that has only moved to another of those frames is not. */
#ifndef WEFT_REPEATS_H
#define WEFT_REPEATS_H

#include "world/module.h"

/* Equal events of one frame. */
typedef struct WeftEventTally {
    uint64_t digest; /* 0: the entry is empty */
    uint32_t delivered;
    uint32_t emitted; /* in this run */
} WeftEventTally;

typedef struct WeftFrameEvents {
    WeftEventTally *table;
    uint32_t size;
    uint32_t count;
    uint32_t unmatched; /* how many of those delivered have not been emitted in this run */
} WeftFrameEvents;

/* How many of one event a frame emits. */
typedef struct WeftEventRate {
    uint32_t now;
    uint32_t most;
} WeftEventRate;

typedef struct WeftRepeats {
    WeftFrameEvents *frames; /* a ring; NULL if no frame is ever repeated */
    uint32_t count;
    uint32_t last_run;
    WeftEventRate *rates; /* by event */
} WeftRepeats;

/* For frames that are repeated at most that far back. False: out of memory, not yet reported. */
bool weft_repeats_init(WeftRepeats *repeats, WeftManager *manager, uint32_t depth);
void weft_repeats_release(WeftRepeats *repeats, WeftMemory *memory);

void weft_repeats_begin(WeftRepeats *repeats, WeftManager *manager, uint32_t frame, bool is_repeat);
/* For a frame that nobody is to see: local readers get none of its events. */
void weft_repeats_hold_back(WeftManager *manager);
void weft_repeats_end(WeftManager *manager);

/* The data of the module. */
typedef struct WeftSessions {
    WeftModule module;
    struct WeftSession *session; /* a world has at most one */
    WeftRepeats *repeats;
    WeftFrameEvents *running;
    struct WeftSmoothing *smoothing; /* on a client */
} WeftSessions;

static inline WeftSessions *weft_sessions(const WeftManager *manager)
{
    return (WeftSessions *)manager->modules[WEFT_MODULE_SESSIONS];
}

#endif
