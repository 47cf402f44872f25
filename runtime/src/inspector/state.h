/* The inspector's state, and what its files offer one another. All of it lives in memory of its own, so a
 * world in fixed memory has as much room as before, and the state can pass from one world to another. */
#ifndef WEFT_INSPECTOR_STATE_H
#define WEFT_INSPECTOR_STATE_H

#include "base/error.h"
#include "inspector/filter.h"
#include "inspector/frames.h"
#include "inspector/loopback.h"
#include "reflect/state_tables.h"
#include "world/module.h"

/* The first byte of an answer. */
typedef enum WeftAnswer {
    WEFT_ANSWER_OK,
    WEFT_ANSWER_INVALID,
    WEFT_ANSWER_DEAD,
    WEFT_ANSWER_REFUSED,
    WEFT_ANSWER_STALE /* the request is for a schema from before a reload */
} WeftAnswer;

typedef enum WeftPeer { WEFT_PEER_NONE, WEFT_PEER_UNPROVEN, WEFT_PEER_ATTACHED } WeftPeer;

enum { WEFT_SEARCHES = 4, WEFT_FAULT_SIZE = 512 };

typedef struct WeftInspector {
    WeftModule module;
    WeftMemory *memory;
    WeftManager *manager;
    WeftStateTables tables;
    uint32_t generation; /* counts the worlds that it has served */
    char name[128];
    char token[WEFT_INSPECTOR_TOKEN_LENGTH + 1];
    WeftInspectorTransport transport;
    WeftLoopback loopback;

    WeftPeer peer;
    uint64_t peer_since_ns;
    WeftOut request; /* as much of it as has come */
    WeftOut answer;
    size_t sent;
    uint64_t served_ns;
    int64_t credit_ns; /* the time that it may take; negative after work that could not be split */

    void (*games_on_error)(WeftStatus status, const char *message, void *user); /* NULL unless put aside */
    char fault[WEFT_FAULT_SIZE];                                                /* the first error caught */

    uint64_t frame;
    bool paused;
    uint32_t steps; /* updates that may run although it is paused */
    bool started_timing;
    uint64_t update_start_ns; /* 0 outside an update */
    uint64_t update_ns;       /* in all, of the updates that ran while a peer was attached */
    uint64_t updates;

    WeftEntitySearch searches[WEFT_SEARCHES];
    WeftFrameRecording recording;
    WeftBlame blame;
} WeftInspector;

static inline WeftInspector *weft_inspector(const WeftManager *manager)
{
    return (WeftInspector *)manager->modules[WEFT_MODULE_INSPECTOR];
}

/* inspector.c. Asks to hear of each turn if an entity is followed, and else of none. */
void weft_inspector_choose_hooks(WeftInspector *inspector);
/* Undoes all that a peer has switched on, and frees what was kept for it. */
void weft_inspector_reset(WeftInspector *inspector);

/* requests.c. Between the first two, errors go to `fault` and not to the game, whose on_error may abort. */
void weft_faults_catch(WeftInspector *inspector);
void weft_faults_release(WeftInspector *inspector);
void weft_faults_note(WeftStatus status, const char *message, void *user);
/* Returns `answer`, with this as the fault unless one has been caught. */
WeftAnswer weft_refuse(WeftInspector *inspector, WeftAnswer answer, const char *message);

/* connection.c */
void weft_connection_serve(WeftInspector *inspector);
void weft_connection_close(WeftInspector *inspector);

/* recording.c. Records the world as it is, or notes the refusal. Faults are being caught. */
bool weft_recording_add(WeftInspector *inspector);
/* The game goes on from the frame that is shown. */
void weft_recording_drop_future(WeftFrameRecording *recording);
/* It stays switched on or off. */
void weft_recording_free(WeftFrameRecording *recording);

/* blame.c */
void weft_blame_init(WeftBlame *blame, WeftMemory *memory);
/* Forgets all that it has seen. */
void weft_blame_restart(WeftBlame *blame);
/* Blames any change since the last look on that cause. Does nothing unless it is recording. */
void weft_blame_look(WeftInspector *inspector, WeftCause cause);
bool weft_blame_begin_turn(const WeftRun *run);
void weft_blame_end_turn(WeftManager *manager, WeftSystemId id);
void weft_blame_end_update(WeftInspector *inspector);

/* search.c. Whether one has been asked for, and has nothing to show yet. */
bool weft_searches_awaited(const WeftInspector *inspector);
void weft_searches_work(WeftInspector *inspector, uint64_t deadline_ns);
void weft_search_free(WeftEntitySearch *search, WeftMemory *memory);

/* requests.c. Adds the answer, without its length. */
void weft_request_answer(WeftInspector *inspector, WeftIn *in, WeftOut *out);

/* Each answers one kind of request. One that changes anything first checks that the request is whole. */
typedef WeftAnswer WeftRequest(WeftInspector *inspector, WeftIn *in, WeftOut *out);
WeftRequest weft_ask_schema, weft_ask_prefabs;                                     /* browse.c */
WeftRequest weft_ask_counts, weft_ask_lookup, weft_ask_cells, weft_ask_entity;     /* browse.c */
WeftRequest weft_ask_items, weft_ask_links, weft_ask_save;                         /* browse.c */
WeftRequest weft_ask_search;                                                       /* search.c */
WeftRequest weft_ask_set, weft_ask_splice, weft_ask_change, weft_ask_spawn_prefab; /* edit.c */
WeftRequest weft_ask_schedule, weft_ask_memory, weft_ask_timers, weft_ask_rows;    /* browse.c */
WeftRequest weft_ask_record, weft_ask_seek, weft_ask_history;                      /* recording.c */
WeftRequest weft_ask_follow;                                                       /* blame.c */

#endif
