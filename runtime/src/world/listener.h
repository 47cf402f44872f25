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
    uint64_t *told; /* per block, who it was last told is a member */
    bool due;       /* to hear of the slot that is being notified */
} WeftListener;

/* Allocates what callbacks need: marks and the backlog. False: out of memory, not yet reported. */
bool weft_enable_callbacks(WeftManager *manager);

/* Calls each listener for which the slot's membership has changed. With `silently`, only records that. */
void weft_listeners_notify(WeftManager *manager, uint32_t slot, bool silently);

/* Records the present members as told, without a call. */
void weft_listeners_sync(WeftManager *manager);

/* Closes the gaps that removed listeners left. No listener is running. */
void weft_listeners_sweep(WeftManager *manager);

#endif
