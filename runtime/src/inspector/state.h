/* The inspector's state, and what its files offer one another. All of it lives in memory of its own, so a
 * world in fixed memory has as much room as before, and the state can pass from one world to another. */
#ifndef WEFT_INSPECTOR_STATE_H
#define WEFT_INSPECTOR_STATE_H

#include "base/error.h"
#include "inspector/filter.h"
#include "inspector/frames.h"
#include "inspector/loopback.h"
#include "inspector/values.h"
#include "reflect/state_tables.h"
#include "world/module.h"

#include <weft/internal/modules/timing.h>

/* The first byte of an answer. */
typedef enum WeftAnswer {
    WEFT_ANSWER_OK,
    WEFT_ANSWER_INVALID,
    WEFT_ANSWER_DEAD,
    WEFT_ANSWER_REFUSED,
    WEFT_ANSWER_STALE /* the request is for a schema from before a reload */
} WeftAnswer;

typedef enum WeftPeer { WEFT_PEER_NONE, WEFT_PEER_UNPROVEN, WEFT_PEER_ATTACHED } WeftPeer;

enum { WEFT_SEARCHES = 12, WEFT_FAULT_SIZE = 512 };

#define WEFT_NO_ROOM_TO_READ "there is not enough memory to read the recording"

enum { WEFT_SWITCH_UNTOUCHED, WEFT_SWITCH_OFF, WEFT_SWITCH_ON };

typedef struct WeftSystemFigures {
    WeftSystemTiming seen; /* the world's totals when the last frame ended */
    WeftSystemTiming counted;
} WeftSystemFigures;

/* The totals of the frames that had an update while a peer looked. A manual phase goes on in a pause. */
typedef struct WeftFigures {
    uint64_t asked_ns; /* 0: nobody looks */
    bool started_timing;
    bool has_updated;   /* in this frame, */
    uint64_t latest_ns; /* and for so long */
    bool has_polled;    /* since that update */
    uint64_t updates;
    uint64_t update_ns;
    WeftSystemFigures *systems; /* by id */
} WeftFigures;

typedef struct WeftInspector {
    WeftModule module;
    WeftModuleOps ops;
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
    double seconds; /* the sum of those updates' dt */
    bool paused;
    uint32_t steps;           /* updates that may run although it is paused */
    uint64_t update_start_ns; /* 0 outside an update */
    bool ends_update;         /* which its driver has yet to count */
    unsigned char *switches;  /* by system: what the peer has chosen */
    WeftFigures figures;

    WeftEntitySearch searches[WEFT_SEARCHES];
    WeftFrameRecording recording;
    WeftBlame blame;
} WeftInspector;

static inline WeftInspector *weft_inspector(const WeftManager *manager)
{
    return (WeftInspector *)manager->modules[WEFT_MODULE_INSPECTOR];
}

/* The world that a peer reads. */
static inline WeftManager *weft_shown_world(const WeftInspector *inspector)
{
    return inspector->recording.viewer ? inspector->recording.viewer : inspector->manager;
}

/* inspector.c. Asks to hear of each turn while it records, and else of none. */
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
/* The same for a game that goes on, and so first returns to the present. */
void weft_connection_lose(WeftInspector *inspector);

/* recording.c. Records the world as it is, or notes the refusal. Faults are being caught. */
bool weft_recording_add(WeftInspector *inspector);
/* These two bring a mirror, or the reader, to that frame. `has` may be NULL. False: out of memory. */
bool weft_recording_replay(WeftMirror *mirror, const WeftFrame *has, const WeftFrame *wanted);
bool weft_recording_read(WeftInspector *inspector, const WeftFrame *frame);
/* The oldest frame with a greater number or a greater serial, or NULL. */
WeftFrame *weft_recording_first_after(const WeftFrameRecording *recording, uint64_t number, uint64_t serial);
void weft_recording_drop_after(WeftInspector *inspector, const WeftFrame *kept);
/* Drops the oldest frames that do not fit the budget. */
void weft_recording_trim(WeftInspector *inspector);
/* It stays switched on or off. */
void weft_recording_free(WeftInspector *inspector);

/* travel.c. Goes back to the present, or notes the fault. Faults are being caught. */
bool weft_travel_return(WeftInspector *inspector);
/* Makes the frame that the game is at the present, and drops those after it. */
void weft_travel_branch(WeftInspector *inspector);
void weft_travel_close_viewer(WeftInspector *inspector);

/* blame.c. False: out of memory. */
bool weft_blame_start(WeftInspector *inspector);
void weft_blame_free(WeftBlame *blame);
/* The next look compares all. */
void weft_blame_forget_stamps(WeftBlame *blame);
/* Blames any change since the last look on that cause. Does nothing before it has started. */
void weft_blame_look(WeftInspector *inspector, WeftCause cause);
/* Completes the delta. */
void weft_blame_end_frame(WeftInspector *inspector);
void weft_blame_add_hooks(WeftModuleOps *ops);
size_t weft_blame_around_work(WeftWork *work);
void weft_blame_around_deed(WeftManager *manager, WeftSystemId id, bool done);

/* figures.c. A frame lasts from one chance of an update to the next. */
void weft_figures_end_frame(WeftInspector *inspector);
void weft_figures_stop(WeftInspector *inspector);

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
WeftRequest weft_ask_timers, weft_ask_rows, weft_ask_trees;                        /* browse.c */
WeftRequest weft_ask_schedule, weft_ask_memory;                                    /* figures.c */
WeftRequest weft_ask_history;                                                      /* recording.c */
WeftRequest weft_ask_pause, weft_ask_record, weft_ask_seek, weft_ask_branch;       /* travel.c */

/* replay.c. The first two do nothing unless the world plays one. */
void weft_out_replay(WeftOut *out, const WeftInspector *inspector);
/* Notes which of its frames is about to be recorded. False: out of memory. */
bool weft_note_replay_frame(WeftInspector *inspector);
WeftRequest weft_ask_replay_seek;

/* traffic.c */
bool weft_is_networked(const WeftManager *manager);
WeftRequest weft_ask_traffic;

#endif
