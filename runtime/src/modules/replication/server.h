/* A server. Each step runs the game, surveys what was written, examines once each slot that a viewer asks
 * about, brings the ghosts up to date, and sends those that the client has not acknowledged. Nothing that is
 * sent depends on a slot, on a handle or on the order of a viewer's candidates, as hidden entities have their
 * part in those. */
#ifndef WEFT_REPLICATION_SERVER_H
#define WEFT_REPLICATION_SERVER_H

#include "modules/replication/inputs.h"
#include "modules/replication/notices.h"
#include "modules/replication/owners.h"
#include "modules/replication/parts.h"
#include "modules/replication/rows.h"
#include "modules/replication/wire.h"
#include "modules/sessions/session.h"

#include <weft/internal/modules/places.h>

#define WEFT_NO_GHOST UINT32_MAX

/* An entity or singleton as one client knows it, or is about to. */
typedef struct WeftGhost {
    WeftState *current; /* NULL: the client is to forget it, or the number is free */
    WeftStateVersion acked;
    uint64_t sent_frames; /* bit n: a record went out n frames before `sent_at` */
    uint32_t sent_at;
    uint32_t unacked_at; /* no record went out between the acknowledged one and this frame */
    uint32_t changed_at;
    uint32_t due_at; /* since when it has been waiting */
    uint32_t generation;
    uint16_t bits;   /* of its latest record */
    bool is_due : 1; /* and not merely unacknowledged */
    bool is_owned : 1;
    bool has_unacked : 1;
    bool is_large : 1; /* it waits for a transfer, */
    bool is_in_transfer : 1;
    bool is_named : 1; /* by another ghost, at some time */
    bool has_names : 1;
    bool has_hidden : 1; /* it refers to a live entity that has no ghost */
    WeftEntity entity;
    WeftEntity former; /* its entity, once it is retired */
    uint32_t candidate;
    uint32_t next_free;
} WeftGhost;

/* An entity that a client sees, or may see without the entity's being written. */
typedef struct WeftCandidate {
    uint32_t number; /* of its ghost, or WEFT_NO_GHOST */
    unsigned slot : WEFT_SLOT_BITS;
    unsigned is_new : 1;
    unsigned is_placed : 1; /* so the view applies to it */
    uint32_t safe_until;    /* it cannot cross the edge of the view before that has travelled further */
} WeftCandidate;

typedef struct WeftCandidatePlace {
    double at[3];
} WeftCandidatePlace;

typedef struct WeftView {
    bool is_limited;
    double centre[3];
    double radius;
} WeftView;

typedef struct WeftSentRecord {
    WeftStateVersion version;
    uint32_t number;
    uint32_t generation;
} WeftSentRecord;

typedef struct WeftSentRecords {
    uint32_t frame;
    uint32_t count; /* in the viewer's log; 0 once it is acknowledged */
    uint32_t first;
    uint32_t piece; /* of a transfer, plus one; then `frame` is the transfer's */
} WeftSentRecords;

/* Records that no packet can hold, cut into pieces. */
typedef struct WeftTransfer {
    unsigned char *bytes; /* NULL: none is under way */
    size_t size;
    WeftSentRecord *records;
    uint32_t record_count;
    uint32_t frame;
    uint32_t oldest; /* the first piece that has not arrived */
    uint32_t next;
    uint32_t sent_at[WEFT_PIECES_AHEAD];
    bool arrived[WEFT_PIECES_AHEAD];
} WeftTransfer;

/* What lasts for one connection. */
typedef struct WeftSight {
    WeftCandidate *candidates;
    WeftCandidatePlace *places; /* by candidate */
    uint32_t candidate_count;
    uint32_t first_due; /* these two are of this step's entries in the server's `due` */
    uint32_t due_count;
    uint64_t *listed; /* by block, the candidates' slots */
    WeftView reach;   /* all that lies in it is a candidate */
    WeftView last_view;
    uint32_t travel; /* at least how far any point of the view's edge has moved, in parts of the reach */
    bool has_new_reach;
    bool is_surveyed;
    bool has_references; /* some ghost has had one */

    WeftGhost *ghosts; /* by number */
    uint32_t ghost_count;
    uint32_t free_ghost; /* plus one */
    uint64_t *unsettled; /* by number: the client may not have its current state */
    uint32_t *numbers;   /* a hash table of the entities' ghosts, each plus one */
    uint32_t number_room;
    uint32_t entity_count;

    /* The records of the packets from `oldest` on, in a queue whose positions wrap. */
    WeftSentRecord *log;
    uint32_t log_start;
    uint32_t log_count;
    WeftSentRecords packets[WEFT_SENT_PACKETS];
    uint32_t oldest;
    uint32_t suspect; /* those before it have arrived, or count as lost */
    uint32_t next;
    uint32_t newest_acked;
    uint32_t horizon; /* its frame */
    bool has_acked;
    bool is_pressed;     /* the last step left some waiting */
    uint32_t whole_bits; /* of a recent new ghost */
    uint64_t bytes_sent; /* the connection's, after the last step's records */
    WeftTransfer transfer;
} WeftSight;

/* One client. */
typedef struct WeftViewer {
    struct WeftServer *server;
    WeftConnection *connection;
    WeftView view;
    WeftView given_view; /* which is the view, once the blind steps are over */
    bool was_given_view; /* since the last player of this number left */
    uint32_t blind_steps;
    WeftInputQueue inputs;
    WeftOutbox outbox;
    WeftRowsProgress rows;
    uint64_t *bits_by_part; /* that it has been sent */
    uint64_t *bits_by_event;
    WeftSight sight;
    struct WeftViewer *next_open; /* see handles.c */
    uint64_t tokens[2];
} WeftViewer;

/* What a column was at the last survey, if its stamps do not tell. */
typedef struct WeftShadow {
    WeftComponentId column;
    uint64_t *masks;
    unsigned char *values;
} WeftShadow;

typedef struct WeftGridLink {
    uint32_t previous; /* slots plus one */
    uint32_t next;
} WeftGridLink;

/* The replicated entities that have a place, by cell. The index's own picture would be part of the state, and
 * is sorted anew when many points move. */
typedef struct WeftGrid {
    const WeftPlaceIndexInfo *index; /* or NULL */
    WeftQuery query;                 /* the index's, but with disabled entities */
    double scale;                    /* cells in one unit; 0: no view has needed it */
    uint32_t bucket_bits;
    uint32_t *firsts;    /* by bucket */
    uint32_t *buckets;   /* by slot, plus one */
    WeftGridLink *links; /* by slot */
    uint64_t *watchers;  /* by bucket: bit `player % 64` of each whose reach may touch it */
} WeftGrid;

typedef struct WeftSurvey {
    WeftShadow *shadows;
    uint32_t shadow_count;
    uint64_t *written;        /* by block */
    bool *singletons_written; /* by ghost */
    uint32_t blocks;
    WeftTime seen;
    bool is_current; /* false: all counts as written */
    WeftGrid grid;
} WeftSurvey;

/* What a slot holds in this step. */
typedef struct WeftFinding {
    WeftEntity entity;
    WeftState *state; /* for all but its owner; NULL if that is unknown, or depends on who sees it */
    double at[3];
    uint32_t slot;
    uint32_t owner;
    bool is_replicated;
    bool is_placed;
    bool is_seen;
} WeftFinding;

typedef struct WeftAskedBlock {
    uint64_t slots;
    uint64_t seen;  /* those that an asker has a ghost for */
    uint32_t first; /* of their findings */
} WeftAskedBlock;

typedef struct WeftFindings {
    WeftAskedBlock *blocks;
    WeftFinding *all; /* by rising slot */
    uint32_t count;
    WeftState **singletons; /* by ghost, where it is the same for all */
} WeftFindings;

/* A ghost or candidate in a list that is to be ordered. */
typedef struct WeftTurn {
    uint64_t key;
    uint32_t index;
} WeftTurn;

typedef struct WeftServer {
    WeftSession session;
    WeftParts parts;
    WeftViewer *viewers; /* by player */
    WeftNotices notices;
    WeftSentRows rows;
    WeftSurvey survey;
    bool has_moved; /* the ghosts' entities have other slots */
    double *clock_origins;

    WeftFindings findings;
    uint32_t *due; /* the candidates to look at in this step: twice the index, plus one if it is written */
    uint32_t due_count;

    /* Room for any use. */
    WeftTurn *turns;
    uint32_t *numbers;
} WeftServer;

extern const WeftSessionKind weft_server_kind;

/* Whatever returns false here has run out of memory, and has not reported it. */

/* writes.c. The second fills the survey's `written`, for the columns that the first was given. */
bool weft_writes_follow(WeftServer *server, WeftComponentId column);
bool weft_writes_find(WeftServer *server);

/* survey.c. The second finds the written slots, and adds to the candidates of each open connection. */
bool weft_survey_init(WeftServer *server);
bool weft_survey_take(WeftServer *server);
/* Those that the view applies to. */
uint64_t weft_placed_slots(const WeftServer *server, uint32_t block);
/* Those that hold a part for all to see. */
uint64_t weft_replicated_slots(const WeftServer *server, uint32_t block, uint64_t among);
/* Three coordinates, of a member of the index. */
void weft_place_of(const WeftServer *server, uint32_t slot, double *at);

/* views.c */
bool weft_viewer_offer(WeftViewer *viewer, uint32_t block, uint64_t slots);
/* The first asks about the slots that it must look at, and the second uses the findings. */
bool weft_viewer_ask(WeftViewer *viewer);
bool weft_viewer_update(WeftViewer *viewer);
/* After the ghosts' entities have been given other slots. */
bool weft_viewer_relist(WeftViewer *viewer);

/* findings.c */
bool weft_findings_make(WeftServer *server);
void weft_findings_forget(WeftServer *server);

/* NULL if nobody has asked. */
WEFT_INLINE WeftFinding *weft_finding_of(const WeftFindings *findings, uint32_t slot)
{
    const WeftAskedBlock *asked = &findings->blocks[slot / 64];
    return asked->slots & weft_bit(slot)
               ? &findings->all[asked->first + weft_bit_count(asked->slots & (weft_bit(slot) - 1))]
               : NULL;
}

/* invariants.c */
bool weft_server_validate(const WeftSession *session);

/* ghosts.c */
uint32_t weft_ghost_add(WeftViewer *viewer, WeftEntity entity); /* WEFT_NO_GHOST: out of memory */
uint32_t weft_ghost_find(const WeftSight *sight, WeftEntity entity);
void weft_ghost_change(WeftViewer *viewer, uint32_t number, WeftState *state); /* which it takes over */
void weft_ghost_retire(WeftViewer *viewer, uint32_t number);
void weft_ghost_free(WeftViewer *viewer, uint32_t number);
void weft_ghosts_rehash(WeftSight *sight);
void weft_sight_clear(WeftViewer *viewer);
WeftGhostNames weft_viewer_names(WeftViewer *viewer);

/* packing.c. The second gives the ghost what the client may now know of it. */
bool weft_finding_pack(WeftServer *server, WeftFinding *finding);
bool weft_ghost_pack(WeftViewer *viewer, uint32_t number);

/* acks.c */
WeftSentRecord weft_ghost_sent(WeftViewer *viewer, uint32_t number);
void weft_record_arrived(WeftViewer *viewer, WeftSentRecord *record); /* it may take the version */
void weft_viewer_send_packet(WeftViewer *viewer, const WeftBitWriter *out, WeftSentRecords records);
void weft_viewer_arrived(WeftViewer *viewer, uint32_t sequence);
void weft_viewer_find_losses(WeftViewer *viewer);
void weft_viewer_put_record(WeftViewer *viewer, WeftBitWriter *out, uint32_t number);
bool weft_viewer_has_window(const WeftViewer *viewer);

/* handles.c. From the first to the second, its client can find it. */
void weft_viewer_announce(WeftViewer *viewer);
void weft_viewer_withdraw(WeftViewer *viewer);

/* sending.c */
bool weft_viewer_send(WeftViewer *viewer, bool is_current); /* else it sends no records */

/* transfers.c */
bool weft_transfer_begin(WeftViewer *viewer, const uint32_t *numbers, uint32_t count);
void weft_transfer_send(WeftViewer *viewer, size_t budget);
void weft_transfer_arrived(WeftViewer *viewer, uint32_t frame, uint32_t piece);
void weft_transfer_end(WeftViewer *viewer);

WEFT_INLINE void weft_values_prefetch(const WeftManager *manager, WeftComponentId id, uint32_t block,
                                      uint64_t slots)
{
    size_t size = manager->schema->columns[id].size;
    slots &= weft_mask(manager, id, block);
    if (!slots || WEFT_IS_BOXED(size))
        return;
    for (const unsigned char *values = weft_cell(manager, id, block)->chunk; slots; slots &= slots - 1)
        WEFT_PREFETCH(values + weft_lowest_bit(slots) * size);
}

WEFT_INLINE double weft_distance_squared(const double *a, const double *b)
{
    double x = a[0] - b[0];
    double y = a[1] - b[1];
    double z = a[2] - b[2];
    return x * x + y * y + z * z;
}

WEFT_INLINE bool weft_view_covers(const WeftView *view, const double *at)
{
    return !view->is_limited || weft_distance_squared(view->centre, at) <= view->radius * view->radius;
}

#endif
