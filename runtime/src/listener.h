/* Listeners, each with a record of what it has been told. */
#ifndef WEFT_LISTENER_H
#define WEFT_LISTENER_H

#include <weft/internal/world.h>

typedef struct WeftListener {
    WeftListenerId id; /* WEFT_NO_LISTENER once removed */
    WeftQuery query;
    WeftCallback added;
    WeftCallback removed;
    void *user;
    uint64_t *told; /* per block, who it believes to be a member */
    bool due;       /* to hear of the slot that is being announced */
} WeftListener;

/* Allocates what callbacks need: marks and the backlog. False: out of memory, not yet reported. */
bool weft_become_reactive(WeftManager *manager);

/* Calls each listener whose belief about the slot is wrong; or, if `silently`, only corrects it. */
void weft_listeners_tell(WeftManager *manager, uint32_t slot, bool silently);

/* Makes every listener believe what is now so, without a call. */
void weft_listeners_sync(WeftManager *manager);

/* Closes the gaps that removed listeners left. No listener is running. */
void weft_listeners_sweep(WeftManager *manager);

#endif
