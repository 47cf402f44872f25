/* Sessions: one game on several machines. A session owns no socket, thread or clock. Its world's schema has
 * `network`, and the generated header has the calls that create one. */
#ifndef WEFT_SESSION_H
#define WEFT_SESSION_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct WeftSession WeftSession;

/* The server's number, wherever a player's can stand. */
#define WEFT_SERVER UINT32_MAX

typedef enum WeftSessionEventKind {
    WEFT_SESSION_JOINED,  /* a player is present from `frame` on, or a spectator has begun to watch */
    WEFT_SESSION_LEFT,    /* that is over, from `frame` on */
    WEFT_SESSION_REFUSED, /* the two machines cannot play together */
    WEFT_SESSION_DESYNC   /* their worlds differ after `frame` */
} WeftSessionEventKind;

typedef struct WeftSessionEvent {
    WeftSessionEventKind kind;
    uint32_t player;
    uint32_t frame;
    const char *text; /* a line for a log; it lasts for the call */
} WeftSessionEvent;

/* A member left zero takes its default. Players are numbered from 0, and spectators from the schema's
 * `players` on. */
typedef struct WeftSessionDesc {
    /* These must be the same on every machine. */
    uint32_t players;       /* how many start the game; default: 1 */
    uint32_t delay;         /* frames until an input is used; at most 60 */
    uint32_t window;        /* the most frames to roll back; default: 8, and at most 60 */
    uint32_t hash_interval; /* frames between comparisons of the worlds; default: by their size */
    uint32_t packet_size;   /* the most bytes in a packet; default: 1200, and from 512 to 65000 */

    uint32_t local; /* this machine's number */
    /* May lose, repeat and reorder packets. It drops those for a number that it has no address for. */
    void (*send)(uint32_t to, const void *bytes, size_t size, void *user);
    void (*on_event)(const WeftSessionEvent *event, void *user); /* default: trouble goes to stderr */
    void *user;

    uint32_t check;          /* plays alone, and runs this many frames again at each step; at most 60 */
    uint32_t spectators;     /* how many numbers are for spectators; default: 4, and at most 256 */
    uint32_t timeout;        /* steps of silence that end a connection; default: ten seconds' worth */
    uint32_t bytes_per_tick; /* the most that a step sends one machine of a save or a server's world; default:
                                32 KB */
    uint32_t
        max_save_size; /* the largest save or server's world to accept; default: 256 MB, and at most 1 GB */
    uint64_t seed;     /* makes the packets' bytes repeatable, for tests; default: random */

    /* For a server. The first is asked in each step of all that a player would see, and may not edit. */
    bool (*hides)(uint32_t player, WeftEntity entity, void *user);
    bool share_handles; /* sends its handles, which tell how many entities it has made: see
                           weft_session_entity */
} WeftSessionDesc;

typedef struct WeftSessionStats {
    float round_trip; /* in seconds */
    float loss;       /* the share of recent packets that did not arrive */
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t packets_sent;
    uint64_t packets_received;
    uint64_t packets_dropped; /* of those received: damaged, repeated, late or impossible */

    /* Of the whole session alone. */
    uint64_t steps;
    uint64_t waits; /* steps that did not advance */
    uint64_t rollbacks;
    uint64_t frames_repeated;
} WeftSessionStats;

/* As game_peer_create. NULL on failure. A world has one session at most. */
WeftSession *weft_peer_create(WeftManager *manager, const WeftSessionDesc *desc);

/* As game_server_create and game_client_create. */
WeftSession *weft_server_create(WeftManager *manager, const WeftSessionDesc *desc);
WeftSession *weft_client_create(WeftManager *manager, const WeftSessionDesc *desc);

/* Limits what the player is sent to what is within the radius, what they own, and what has no place. `centre`
 * has a number for each axis of the schema's `view`; NULL lifts the limit. Without this call, one who joins
 * is sent nothing that has a place for two steps, and then all. A failure is reported. */
bool weft_session_set_view(WeftSession *server, uint32_t player, const double *centre, double radius);

/* The client's entity for one of the server's, or none. Unless the server has desc.share_handles, it must be
 * in this program, and no other thread may be using it. */
WeftEntity weft_session_entity(WeftSession *client, WeftEntity server_handle);

/* Takes any bytes. Call it between steps, on the world's thread. */
void weft_session_receive(WeftSession *session, uint32_t from, const void *bytes, size_t size);

/* Call it once per tick, in place of game_update. `input` is of the schema's type, or NULL for zeros. False:
 * it waits, and the input is not used. */
bool weft_session_step(WeftSession *session, const void *input);

/* Tells the others, and gives the world back to the game. It may come before or after the world's end, or
 * from on_event. NULL is allowed. */
void weft_session_destroy(WeftSession *session);

/* How many frames have run, and how many of them had their final input. */
uint32_t weft_session_frame(const WeftSession *session);
uint32_t weft_session_confirmed(const WeftSession *session);

/* The sums, with the worst round trip and loss; and the figures for one other machine. */
WeftSessionStats weft_session_stats(const WeftSession *session);
WeftSessionStats weft_session_stats_of(const WeftSession *session, uint32_t player);

/* Replays. */

/* Writes the confirmed frames from now on to that file, in place of any earlier recording. A NULL path only
 * ends that one, and returns its first failure. Each failure is also reported when it happens. */
WeftStatus weft_session_record(WeftSession *session, const char *path);

/* As game_replay_open. NULL on failure, which changes nothing. */
WeftSession *weft_replay_open(WeftManager *manager, const char *path);

/* Makes the world what it was as that frame began, with no local system or event. */
WeftStatus weft_session_seek(WeftSession *session, uint32_t frame);

typedef enum WeftReplayVerdict {
    WEFT_REPLAY_NONE,     /* the session plays no replay */
    WEFT_REPLAY_AGREES,   /* with the recorded game, as far as it has run */
    WEFT_REPLAY_DIFFERS,  /* after the frame `differs_at` */
    WEFT_REPLAY_UNCHECKED /* it was recorded with another schema, or other tables */
} WeftReplayVerdict;

typedef struct WeftReplayInfo {
    uint32_t first; /* it holds the frames from `first` and before `end`; a seek may go to either */
    uint32_t end;
    uint32_t checked; /* all frames before this have run, and agree */
    uint32_t differs_at;
    WeftReplayVerdict verdict;
    bool cut_short;   /* the recording did not end, or the rest of the file is damaged */
    const char *text; /* why it differs or is unchecked, or else empty; it lasts as long as the session */
} WeftReplayInfo;

WeftReplayInfo weft_session_replay_info(const WeftSession *session);

#ifdef __cplusplus
}
#endif
#endif
