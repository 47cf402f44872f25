/* A client. A packet is decoded when it comes, and adds versions to replicas. The next step writes the newest
 * of those to the world. */
#ifndef WEFT_REPLICATION_CLIENT_H
#define WEFT_REPLICATION_CLIENT_H

#include "modules/replication/notices.h"
#include "modules/replication/parts.h"
#include "modules/replication/prediction.h"
#include "modules/replication/rows.h"
#include "modules/replication/smoothing.h"
#include "modules/replication/wire.h"
#include "modules/sessions/session.h"

/* A version that the server may yet take as a base. */
typedef struct WeftKeptVersion {
    WeftStateVersion version;
    struct WeftKeptVersion *older;
} WeftKeptVersion;

/* The client's side of a ghost. */
typedef struct WeftReplica {
    WeftKeptVersion *newest; /* NULL: it is gone */
    uint32_t frame;          /* of the latest record */
    uint32_t generation;
    uint32_t version_count;
    uint32_t number;
    uint64_t packet; /* the latest that has tried to name it */
    bool was_heard_of;

    /* What the world has. */
    bool is_new;
    bool is_pending;
    bool is_unmended; /* it names something that has not come */
    bool is_stale;    /* so all its parts with names are to be written again */
    bool is_edited;   /* by prediction, so all that it can edit is to be written again */
    uint32_t shown_generation;
    WeftState *shown;
    WeftEntity entity;
    struct WeftReplica *next_pending;
    struct WeftReplica *next_unmended;
    struct WeftReplica *next_edited;
} WeftReplica;

/* A record that has been read, and waits for the rest of its packet. */
typedef struct WeftReadRecord {
    WeftReplica *replica;
    WeftKeptVersion *version; /* NULL: it is gone */
    WeftKeptVersion *base;
    uint32_t generation;
} WeftReadRecord;

typedef struct WeftAssembly {
    unsigned char *bytes;
    size_t size;
    bool has_begun;
    uint32_t frame;
    uint32_t piece_size;
    uint32_t count;
    uint32_t missing;
    uint32_t oldest; /* the first piece that has not come */
    bool has_come[WEFT_PIECES_AHEAD];
} WeftAssembly;

typedef struct WeftClient {
    WeftSession session;
    WeftParts parts;
    WeftPrediction prediction;
    WeftSmoothing smoothing;
    WeftNotices notices;
    WeftOutbox outbox;
    WeftReceivedRows rows;

    WeftReplica **pages; /* of 64 each, or NULL */
    uint32_t page_count;
    uint32_t *numbers; /* by slot: that of the replica which has been there, if any */
    WeftReplica *first_pending;
    WeftReplica *last_pending;
    WeftReplica *unmended;
    WeftReplica *edited;

    bool has_state; /* a packet has come in this connection */
    uint32_t newest_frame;
    bool has_receipt; /* that the prediction has not been given */
    uint32_t receipt_frame;
    WeftInputReceipt receipt;
    uint64_t packets;
    WeftReadRecord *records;
    WeftAssembly assembly;

    /* Room for the value of a link, or an image with handles. */
    void *value;
    uint32_t *image;

    /* With desc.share_handles on the server: a hash table of numbers plus one, made when it is asked for. */
    uint32_t *by_handle;
    uint32_t handle_room;
    bool has_handles;
    bool gets_handles;
} WeftClient;

static inline WeftReplica *weft_replica_find(const WeftClient *client, uint32_t number)
{
    return number / 64 < client->page_count && client->pages[number / 64]
               ? &client->pages[number / 64][number % 64]
               : NULL;
}

#define WEFT_EACH_REPLICA(replica, client)                                  \
    for (uint32_t number = 0; number / 64 < (client)->page_count; number++) \
        for (WeftReplica *replica = weft_replica_find(client, number); replica; (replica) = NULL)

extern const WeftSessionKind weft_client_kind;

/* replicas.c */
WeftReplica *weft_replica_make(WeftClient *client, uint32_t number); /* NULL: out of memory */
void weft_replica_queue(WeftClient *client, WeftReplica *replica);
/* Drops the versions from `*link` on. */
void weft_replica_forget(WeftClient *client, WeftReplica *replica, WeftKeptVersion **link);
/* NULL if the entity is the client's own, or dead. */
WeftReplica *weft_replica_of(const WeftClient *client, WeftEntity entity);
WeftEntity weft_replica_entity(const WeftClient *client, uint64_t name);
WeftGhostNames weft_client_names(WeftClient *client);

/* As WeftManager.can_take_back. It marks the replica, which the next weft_client_apply puts right. */
bool weft_client_predicts(const WeftManager *manager, WeftComponentId id, WeftEntity entity);
bool weft_column_is_predictable(const WeftManager *manager, WeftComponentId id);

/* invariants.c */
bool weft_client_validate(const WeftSession *session);

/* receiving.c. False: it is bad or memory ran out, and nothing has changed. */
bool weft_client_read(WeftClient *client, WeftBitReader *in);

/* applying.c. The caller has begun an edit. What fails is reported, and tried again in the next step. */
void weft_client_apply(WeftClient *client);

#endif
