/* Events between a server and its clients. Each is a message of the reliable channel. The server holds one
 * back, with those after it, until the client has the entities that it names. */
#ifndef WEFT_REPLICATION_NOTICES_H
#define WEFT_REPLICATION_NOTICES_H

#include "modules/replication/names.h"
#include "modules/sessions/connection.h"

#include <weft/internal/modules/events.h>

/* Encoded events, each after a head that says its kind. */
typedef struct WeftOutbox {
    unsigned char *bytes;
    size_t size;
} WeftOutbox;

typedef struct WeftNotices {
    WeftEventTap tap;
    WeftSession *session;
    bool on_server;
    WeftInputFormat *formats; /* by event; blank for one that is not replicated */
    uint32_t format_count;
    /* Only the replicated ones have numbers, as the two sides' mods may differ in the others. */
    uint32_t *numbers;  /* by event */
    uint32_t *numbered; /* by number */
    uint32_t numbered_count;
    WeftOutbox emitted;     /* since it was last forgotten */
    unsigned char *encoded; /* room for any event in each of its three forms */
    unsigned char *message;
    void *value;
} WeftNotices;

/* Starts to collect the world's events. False: out of memory, not yet reported. */
bool weft_notices_init(WeftNotices *notices, WeftSession *session, bool on_server);
void weft_notices_free(WeftNotices *notices);

/* The most bytes that the message of an event has. */
size_t weft_notices_largest(const WeftNotices *notices);

/* Emits those that have come. A server takes only so many in a step, and the others wait. */
void weft_notices_receive(WeftNotices *notices, WeftConnection *connection, const WeftGhostNames *names);

/* Adds the collected ones that are for that connection to its outbox, and sends what can go. False: it has
 * fallen too far behind, or memory ran out, so it must end. `bits_by_event` counts what goes, and may be
 * NULL. */
bool weft_notices_send(WeftNotices *notices, WeftOutbox *outbox, WeftConnection *connection,
                       const WeftGhostNames *names, uint64_t *bits_by_event);

/* Once all connections have had them. */
static inline void weft_notices_forget(WeftNotices *notices)
{
    notices->emitted.size = 0;
}

/* Passes the handles of the waiting events through `map`. */
void weft_notices_remap(const WeftNotices *notices, WeftOutbox *outbox, WeftEntityMap *map,
                        const void *context);

/* Leaves it empty. */
void weft_outbox_free(WeftOutbox *outbox, WeftSession *session);

#endif
