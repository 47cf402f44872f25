/* Peers, with rollback. docs/reference/architecture.md describes the protocol. */
#ifndef WEFT_PEERS_H
#define WEFT_PEERS_H

#include "modules/sessions/session.h"

#include <weft/internal/access.h>

#define WEFT_NO_FRAME UINT32_MAX
#define WEFT_NOBODY UINT32_MAX

enum { WEFT_MOST_PEERS = 64, WEFT_MOST_ENTRY_BYTES = 257, WEFT_KEPT_HASHES = 512 };

/* How a greeting presents its sender to that receiver. */
typedef enum WeftPeerRole {
    WEFT_ROLE_FOUNDER, /* it expects the two to start the game together */
    WEFT_ROLE_PLAYER,
    WEFT_ROLE_FOLLOWER /* a spectator, or a player who is still joining */
} WeftPeerRole;

/* The first byte of a message. */
typedef enum WeftPeerMessage {
    WEFT_MESSAGE_WATCH, /* to a host: send the state, and then each confirmed frame */
    WEFT_MESSAGE_STATE,
    WEFT_MESSAGE_FRAME,
    WEFT_MESSAGE_ADMIT,  /* to a host: this follower has caught up, and wants to play */
    WEFT_MESSAGE_REPORT, /* who has gone, with the last of their input */
    WEFT_MESSAGE_HASHES,
    WEFT_MESSAGE_DESYNC
} WeftPeerMessage;

/* What is known of one number. */
typedef struct WeftPeerInfo {
    /* Its input, if it is or was a player. */
    uint32_t start; /* the frame from which it is present; it tells one stay from the next */
    uint32_t first; /* this machine has its input from here, */
    uint32_t heard; /* and up to here */

    /* Of this machine's input. */
    uint32_t acked;
    uint32_t acked_at;
    int32_t their_lead;
    bool has_news;
    float lead; /* frames by which this machine is ahead of it */

    unsigned char *report; /* its latest */
    size_t report_size;
    uint64_t suspects; /* the members that this names */
    bool is_owed_report;

    bool wants_state;
    bool follows;
    bool wants_to_play;

    uint32_t hashes_told;
    uint32_t agreed; /* the latest count of frames at which the hashes were equal */
    uint32_t desync; /* the first at which they were not; 0: none */
    bool is_owed_desync;
    bool desync_told; /* to the game */
} WeftPeerInfo;

typedef struct WeftKeptState {
    WeftSnapshot *snapshot;
    uint32_t frame; /* the world as that frame began; or WEFT_NO_FRAME */
    bool to_hash;
    bool hashed;
} WeftKeptState;

typedef struct WeftFrameHash {
    uint32_t frame;
    uint32_t hash;
} WeftFrameHash;

typedef struct WeftPeers {
    WeftSession session;
    WeftPeerInfo *all; /* by number */
    uint32_t seats;    /* the numbers that can be players here */
    uint64_t starting_hash;

    /* A bit for each player. */
    uint64_t members;   /* present in the frame `final` */
    uint64_t departed;  /* were members */
    uint64_t suspected; /* members that are not listened to any more */
    uint64_t awaited;   /* founders that have never connected */

    /* Rings, by frame. A player's entry is their input, and a byte: 1 more than a player whom it admits. */
    unsigned char *entries;
    uint64_t *present;
    uint32_t ring;  /* a power of two */
    uint32_t reach; /* two machines' knowledge of an input differs by less */
    size_t entry_size;
    uint32_t final;         /* the input of all earlier frames is known */
    unsigned char *message; /* room for any but a save */
    size_t message_room;

    bool following; /* it runs the frames that its host has confirmed */
    uint32_t host;
    bool has_state;
    bool asked;
    uint32_t seek_at; /* the tick at which it lost a host */
    uint32_t eased_at;
    uint32_t heard_input_at; /* the first tick at which another had begun; 0: none has */

    WeftKeptState *states;
    uint32_t state_count;
    uint32_t wrong; /* the first frame that has to run again; or WEFT_NO_FRAME */
    uint32_t wrong_at;
    bool expects_rollback;
    bool has_shown; /* the local systems have run in this step */

    WeftFrameHash hashes[WEFT_KEPT_HASHES]; /* a ring */
    uint32_t hash_count;
} WeftPeers;

#define WEFT_EACH_PLAYER(player, set)                                                              \
    for (uint64_t player##s_left = (set); player##s_left;)                                         \
        for (uint32_t player = weft_lowest_bit(player##s_left); player##s_left & weft_bit(player); \
             player##s_left &= player##s_left - 1)

static inline bool weft_is_among(uint64_t set, uint32_t number)
{
    return number < WEFT_MOST_PEERS && (set >> number & 1);
}

/* The other members that are still listened to. */
static inline uint64_t weft_partners(const WeftPeers *peers)
{
    return peers->following ? 0 : peers->members & ~peers->suspected & ~weft_bit(peers->session.desc.local);
}

static inline unsigned char *weft_entry(const WeftPeers *peers, uint32_t player, uint32_t frame)
{
    return peers->entries + ((size_t)player * peers->ring + (frame & (peers->ring - 1))) * peers->entry_size;
}

static inline void weft_mark_wrong(WeftPeers *peers, uint32_t frame)
{
    if (frame < peers->session.frame && frame < peers->wrong)
        peers->wrong = frame;
}

static inline WeftBitWriter weft_message_begin(const WeftPeers *peers, WeftPeerMessage type)
{
    WeftBitWriter out = {peers->message, peers->message_room, 0};
    weft_bits_put(&out, type, 8);
    return out;
}

/* members.c: each player's input, and who is present. */

void weft_member_begin(WeftPeers *peers, uint32_t player, uint32_t start);
bool weft_entry_is_valid(const WeftPeers *peers, const unsigned char *entry);
/* Puts as many of the player's entries as fit, from `first` and before `end`. Returns the frame after them.
 */
uint32_t weft_entries_put(const WeftPeers *peers, WeftBitWriter *out, uint32_t player, uint32_t first,
                          uint32_t end);
/* Reads them, and with `keep` takes those that are next. False: they are impossible. */
bool weft_entries_get(WeftPeers *peers, WeftBitReader *in, uint32_t player, uint32_t first, bool keep);
/* Makes final the frames that have run, as far as their input is known. */
void weft_members_finalize(WeftPeers *peers);
/* The frame `final` is, with those of the members present. */
void weft_members_close_frame(WeftPeers *peers, uint64_t present);
/* Stops listening to these members, so that the rest can agree on where their input ends. */
void weft_members_suspect(WeftPeers *peers, uint64_t players, WeftParting parting);
bool weft_report_read(WeftPeers *peers, uint32_t from, const WeftBitReader *message);
void weft_reports_send(WeftPeers *peers);

/* joining.c: following a game in progress. */

void weft_follow_anew(WeftPeers *peers);
void weft_follower_step(WeftPeers *peers);
/* The world is as the frame `final` begins. */
void weft_followers_serve(WeftPeers *peers);
void weft_followers_relay(WeftPeers *peers, uint64_t present);
bool weft_followers_wait(const WeftPeers *peers);
/* The last byte of this machine's next entry. */
unsigned char weft_followers_admit(WeftPeers *peers);

/* rollback.c: running frames, and running them again. */

/* Puts right what was guessed wrong, and with `to_advance` makes sure of a state to return to. */
void weft_rollback_repair(WeftPeers *peers, bool to_advance);
/* Whether the next frame may run. It takes the snapshot that is due. */
bool weft_rollback_prepare(WeftPeers *peers);
void weft_rollback_advance(WeftPeers *peers, WeftFrameRun how);
/* Confirms the frames that have run with their final input, and hashes those that are due. */
void weft_rollback_settle(WeftPeers *peers);
uint32_t weft_rollback_most_states(const WeftPeers *peers);
bool weft_rollback_retell(WeftSession *session);

/* desync.c: comparing confirmed frames. */

bool weft_hash_is_due(const WeftPeers *peers, uint32_t frame);
void weft_hashes_send(WeftPeers *peers, uint32_t to);
bool weft_hashes_read(WeftPeers *peers, uint32_t from, WeftBitReader *in);
bool weft_desync_read(WeftPeers *peers, uint32_t from, WeftBitReader *in);
/* Tells the game of a desync whose details will not come. */
void weft_desync_give_up(WeftPeers *peers, uint32_t from);

/* peers.c */

/* Closes the connection, and forgets what belonged to it. */
void weft_peer_close(WeftPeers *peers, uint32_t number, WeftParting parting);
/* False: the message has to wait, for memory or for a frame. */
bool weft_peer_can_take(WeftPeers *peers, uint32_t from, const WeftBitReader *message);
/* False: it is impossible. */
bool weft_peer_take_message(WeftPeers *peers, uint32_t from, WeftBitReader *in);

/* peers_validate.c */
bool weft_peers_validate(const WeftSession *session);

/* check.c */
WeftSession *weft_checker_create(WeftManager *manager, const WeftSessionParts *parts,
                                 const WeftSessionDesc *desc);

#endif
