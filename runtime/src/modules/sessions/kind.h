/* What all kinds of session share. A kind's own data starts with a WeftSession. */
#ifndef WEFT_SESSION_KIND_H
#define WEFT_SESSION_KIND_H

#include "modules/sessions/connection_state.h"
#include "modules/sessions/input.h"
#include "modules/sessions/repeats.h"
#include "modules/sessions/terms.h"
#include "value/fields.h"

#include <weft/internal/modules/sessions.h>

/* What has been sent of one component, singleton or event. */
typedef struct WeftSentItem {
    const char *name;
    uint64_t bits;
} WeftSentItem;

/* A kind with no connections needs only `step`. */
typedef struct WeftSessionKind {
    size_t size;       /* of its data */
    uint32_t protocol; /* equal for kinds that talk to each other */
    bool has_server;   /* which alone has all the state, and whose rows count */

    /* Runs what is due, and sends its packets. `input` is encoded. Returns whether the input was used. */
    bool (*step)(WeftSession *session, const unsigned char *input);
    /* Frees what it has allocated. The world may be gone, and its own creation may have failed. May be NULL.
     */
    void (*destroy)(WeftSession *session);

    /* As a module's. May be NULL. */
    void (*remap)(WeftSession *session, WeftEntityMap *map, const void *context);

    /* The terms agree. Returns NULL, or why it refuses that greeting. May be NULL. */
    const char *(*judge)(const WeftSession *session, const WeftConnection *connection, WeftGreeting theirs);
    /* Whether a hello is to be answered at all. NULL: each is. */
    bool (*listens)(const WeftSession *session, const WeftConnection *connection);
    void (*opened)(WeftSession *session, WeftConnection *connection);
    /* It is still open, and the kind closes it. */
    void (*ended)(WeftSession *session, WeftConnection *connection, WeftParting parting);
    /* What a packet holds, if anything; each at most once, in any order. False: it is bad, and has changed
     * nothing, so it is not acknowledged. */
    bool (*read)(WeftSession *session, WeftConnection *connection, uint32_t sequence, WeftBitReader *in);
    /* A packet of this side's was acknowledged. May be NULL. */
    void (*arrived)(WeftSession *session, WeftConnection *connection, uint32_t sequence);
    /* Tells a new recorder of a confirmed state, once there is one, and of the frames confirmed since. False:
     * it has lost that state. NULL: this kind cannot be recorded. */
    bool (*retell)(WeftSession *session);
    /* Gives the items of a connection, by an index from 0. False: there are no more. May be NULL. */
    bool (*itemise)(const WeftSession *session, const WeftConnection *connection, uint32_t index,
                    WeftSentItem *item);
    /* Its part of weft_world_validate, between steps. May be NULL. */
    bool (*validate)(const WeftSession *session);
} WeftSessionKind;

/* For what follows a session of any kind, as a recording does. Each function is called in the order of the
 * frames. */
typedef struct WeftSessionRecorder WeftSessionRecorder;
struct WeftSessionRecorder {
    void (*confirmed)(WeftSessionRecorder *recorder, uint32_t frame, const unsigned char *record);
    /* Of the world after that many frames, all confirmed. `state` holds it; NULL: the world does. */
    void (*hashed)(WeftSessionRecorder *recorder, uint32_t frames, uint64_t hash, const WeftSnapshot *state);
    /* The game goes on from this state, which does not follow from the earlier frames. */
    void (*replaced)(WeftSessionRecorder *recorder, uint32_t frames, const WeftSnapshot *state);
    void (*stepped)(WeftSessionRecorder *recorder);
    /* Frees it. The world may be gone. Returns its first failure, which has been reported. */
    WeftStatus (*end)(WeftSessionRecorder *recorder);
};

struct WeftSession {
    const WeftSessionKind *kind;
    WeftManager *manager; /* NULL once the world is destroyed */
    WeftMemory *memory;
    WeftSessionDesc desc; /* with the defaults filled in */
    uint32_t most_players;
    float rate;
    float dt;

    const WeftSnapshotter *snapshotters[WEFT_MODULE_END];
    const WeftDiffer *differs[WEFT_MODULE_END];
    const WeftSaver *savers[WEFT_MODULE_END];
    const WeftLoader *loaders[WEFT_MODULE_END];

    uint32_t tick; /* counts steps, and wraps */
    uint32_t frame;
    uint32_t confirmed;
    WeftSessionStats stats; /* but for what the connections count */
    WeftSessionRecorder *recorder;
    bool busy;   /* inside a step or a receive */
    bool doomed; /* destroyed from a callback, and to go when that call ends */

    WeftInputFormat input;
    /* A record is the input of one frame. For each player it has a byte, which is 1 if they are present, and
     * their encoded input. This one is room for any use. */
    unsigned char *record;
    size_t record_size;
    WeftRepeats repeats;

    WeftTerms terms;
    WeftConnection *connections; /* by number */
    uint32_t connection_count;
    unsigned char *packet; /* room for one */
    uint64_t random;
};

static inline const WeftNetworkInfo *weft_network_of(const WeftManager *manager)
{
    return manager->schema->modules[WEFT_MODULE_SESSIONS].table;
}

static inline const WeftType *weft_players_type(const WeftManager *manager)
{
    return manager->schema->singletons[weft_network_of(manager)->players].type;
}

typedef enum WeftFrameRun {
    WEFT_FRAME_SHOWN,   /* for the first time, and with the local systems */
    WEFT_FRAME_HURRIED, /* for the first time, without them */
    WEFT_FRAME_REPEATED /* without them, and local readers get only the events that are new */
} WeftFrameRun;

/* Writes to Players. `input` is encoded. */
void weft_session_set_player(WeftSession *session, uint32_t player, bool present, const unsigned char *input);

/* Writes the record to Players, and updates the world. False: memory ran out, so the state cannot be
 * trusted. */
bool weft_session_run_frame(WeftSession *session, uint32_t frame, const unsigned char *record,
                            WeftFrameRun how);

/* The frame `confirmed` has run with this record, and never will with another. */
void weft_session_confirm(WeftSession *session, const unsigned char *record);

/* Each reports a failure. */
bool weft_session_take(WeftSession *session, WeftSnapshot **snapshot); /* which is made if it is NULL */
bool weft_session_restore(WeftSession *session, const WeftSnapshot *snapshot);
WeftStatus weft_session_load(WeftSession *session, const void *save, size_t size);

static inline WeftSnapshotParts weft_session_snapshot_parts(const WeftSession *session)
{
    return (WeftSnapshotParts){session->manager->schema, session->snapshotters, session->savers};
}

WEFT_PRINTF(5, 6)
void weft_session_tell(WeftSession *session, WeftSessionEventKind kind, uint32_t player, uint32_t frame,
                       const char *format, ...);

#endif
