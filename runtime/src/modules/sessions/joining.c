/* Following a game in progress. A follower gets a save from one player, its host, and then each confirmed
 * frame. One who is to play then has the host admit it, in an entry of the host's input: so all agree on that
 * frame as they do on input. */
#include "modules/sessions/peers.h"

enum { HOST_PAUSE = 30 }; /* ticks before another host is asked */

/* The host's side. */

bool weft_followers_wait(const WeftPeers *peers)
{
    for (uint32_t number = 0; !peers->following && number < peers->session.connection_count; number++) {
        if (peers->all[number].wants_state)
            return true;
    }
    return false;
}

void weft_followers_serve(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    if (!weft_followers_wait(peers))
        return;
    WeftBuffer save = {0};
    WeftStatus status = weft_world_save_memory(session->manager, session->savers, &save);
    for (uint32_t number = 0; status != WEFT_ERROR_MEMORY && number < session->connection_count; number++) {
        WeftPeerInfo *peer = &peers->all[number];
        if (!peer->wants_state)
            continue;
        if (status != WEFT_OK) {
            weft_peer_close(peers, number, WEFT_PARTING_DROPPED);
            continue;
        }
        WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_STATE);
        weft_bits_put(&out, peers->final, 32);
        weft_bits_put(&out, peers->members, 64);
        WEFT_EACH_PLAYER(player, peers->members)
        weft_bits_put(&out, peers->all[player].start, 32);
        if (!weft_session_post(session, &session->connections[number], &out, save.data, save.size))
            continue;
        peer->wants_state = false;
        peer->follows = true;
        peer->hashes_told = peers->hash_count;
        if (number >= session->most_players)
            weft_session_tell(session, WEFT_SESSION_JOINED, number, peers->final,
                              "spectator %lu watches from frame %lu", (unsigned long)number,
                              (unsigned long)peers->final);
    }
    weft_buffer_free(session->memory, &save);
}

void weft_followers_relay(WeftPeers *peers, uint64_t present)
{
    WeftSession *session = &peers->session;
    for (uint32_t number = 0; number < session->connection_count; number++) {
        if (!peers->all[number].follows)
            continue;
        WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_FRAME);
        weft_bits_put(&out, present, peers->seats);
        WEFT_EACH_PLAYER(player, present)
        weft_entries_put(peers, &out, player, peers->final, peers->final + 1);
        if (!weft_session_post(session, &session->connections[number], &out, NULL, 0))
            weft_peer_close(peers, number, WEFT_PARTING_DROPPED);
    }
}

unsigned char weft_followers_admit(WeftPeers *peers)
{
    for (uint32_t player = 0; player < peers->seats; player++) {
        WeftPeerInfo *peer = &peers->all[player];
        /* By then every member has seen its last stay end. */
        if (peer->wants_to_play && !weft_is_among(peers->members, player) &&
            peers->final > peer->heard + peers->reach) {
            peer->wants_to_play = false;
            return (unsigned char)(player + 1);
        }
    }
    return 0;
}

/* The follower's side. */

void weft_follow_anew(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    bool has_played = !peers->following && session->frame;
    peers->following = true;
    for (uint32_t number = 0; number < session->connection_count; number++)
        weft_peer_close(peers, number, WEFT_PARTING_LEFT);
    peers->members = peers->departed = peers->suspected = peers->awaited = 0;
    peers->has_state = peers->asked = false;
    peers->host = WEFT_NOBODY;
    peers->wrong = WEFT_NO_FRAME;
    peers->seek_at = session->tick;
    if (has_played)
        weft_session_tell(session, WEFT_SESSION_LEFT, session->desc.local, session->confirmed,
                          "the player who let this one in has gone, so it joins again");
}

static void choose_host(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    if (peers->seek_at && session->tick - peers->seek_at < HOST_PAUSE)
        return;
    for (uint32_t player = 0; player < peers->seats && peers->host == WEFT_NOBODY; player++) {
        WeftConnection *connection = &session->connections[player];
        WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_WATCH);
        if (connection->open && connection->their_greeting.role == WEFT_ROLE_PLAYER &&
            weft_session_post(session, connection, &out, NULL, 0))
            peers->host = player;
    }
}

static WeftStatus take_state(WeftPeers *peers, WeftBitReader *in)
{
    WeftSession *session = &peers->session;
    uint32_t frame = weft_bits_get32(in, 32);
    uint64_t members = weft_bits_get(in, 64);
    uint32_t starts[WEFT_MOST_PEERS];
    bool sound = frame < WEFT_NO_FRAME / 2;
    WEFT_EACH_PLAYER(player, members)
    {
        starts[player] = weft_bits_get32(in, 32);
        sound &= player < peers->seats && starts[player] <= frame;
    }
    if (!sound || weft_bits_overran(in))
        return WEFT_ERROR_FORMAT;
    WeftStatus status = weft_session_load(session, in->bytes + in->at / 8, in->size - in->at / 8);
    if (status != WEFT_OK)
        return status;
    peers->has_state = true;
    peers->final = session->frame = session->confirmed = frame;
    peers->hash_count = 0;
    if (session->recorder)
        session->recorder->replaced(session->recorder, frame, NULL);
    for (uint32_t i = 0; i < peers->state_count; i++)
        peers->states[i] = (WeftKeptState){peers->states[i].snapshot, WEFT_NO_FRAME, false, false};
    WEFT_EACH_PLAYER(player, members)
    weft_member_begin(peers, player, starts[player]);
    if (session->desc.local >= session->most_players)
        weft_session_tell(session, WEFT_SESSION_JOINED, session->desc.local, frame, "watching from frame %lu",
                          (unsigned long)frame);
    return WEFT_OK;
}

static bool take_frame(WeftPeers *peers, WeftBitReader *in)
{
    uint64_t present = weft_bits_get(in, peers->seats);
    WeftBitReader trial = *in;
    WEFT_EACH_PLAYER(player, present)
    {
        if (!weft_is_among(peers->members, player) ||
            !weft_entries_get(peers, &trial, player, peers->final, false))
            return false;
    }
    WEFT_EACH_PLAYER(player, present)
    {
        weft_entries_get(peers, in, player, peers->final, true);
        if (peers->all[player].heard <= peers->final)
            return false;
    }
    weft_members_close_frame(peers, present);
    return true;
}

/* Counts the host's frames that wait, up to `most`. */
static uint32_t count_backlog(const WeftChannel *channel, uint32_t most)
{
    uint32_t count = 0;
    WeftBitReader message;
    for (size_t cursor = 0; count < most && weft_channel_peek(channel, &cursor, &message);)
        count += weft_bits_get(&message, 8) == WEFT_MESSAGE_FRAME;
    return count;
}

static void ask_to_play(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    if (peers->asked || session->desc.local >= peers->seats ||
        weft_is_among(peers->members, session->desc.local))
        return;
    WEFT_EACH_PLAYER(player, peers->members)
    {
        if (!session->connections[player].open)
            return;
    }
    WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_ADMIT);
    peers->asked = weft_session_post(session, &session->connections[peers->host], &out, NULL, 0);
}

/* Runs one frame, or more to catch up. A spectator leaves some waiting, as they come unevenly. */
void weft_follower_step(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    if (peers->host == WEFT_NOBODY)
        choose_host(peers);
    if (peers->host == WEFT_NOBODY)
        return;
    WeftChannel *channel = &session->connections[peers->host].channel;
    uint32_t slack = session->desc.local < peers->seats ? 0 : peers->reach;
    uint32_t backlog = count_backlog(channel, slack + session->desc.window + 1);
    uint32_t due = backlog > slack ? backlog - slack : 1;
    WeftBitReader in;
    for (size_t cursor = 0; peers->following && weft_channel_peek(channel, &cursor, &in); cursor = 0) {
        uint32_t type = weft_bits_get32(&(WeftBitReader){in.bytes, in.size, 0}, 8);
        in.at = type == WEFT_MESSAGE_STATE || type == WEFT_MESSAGE_FRAME ? 8 : 0;
        bool good;
        if (type == WEFT_MESSAGE_STATE) {
            WeftStatus status = peers->has_state ? WEFT_ERROR_FORMAT : take_state(peers, &in);
            if (status == WEFT_ERROR_MEMORY)
                return;
            good = status == WEFT_OK;
        } else if (type == WEFT_MESSAGE_FRAME) {
            if (peers->has_state && (!due || !weft_rollback_prepare(peers)))
                return;
            good = peers->has_state && take_frame(peers, &in);
        } else {
            if (!weft_peer_can_take(peers, peers->host, &in))
                return;
            good = weft_peer_take_message(peers, peers->host, &in);
        }
        if (!good)
            weft_follow_anew(peers);
        if (peers->host == WEFT_NOBODY)
            return;
        weft_channel_pop(channel, session->memory, cursor);
        if (type == WEFT_MESSAGE_FRAME) {
            due = peers->following ? due - 1 : 0;
            weft_rollback_advance(peers, due ? WEFT_FRAME_HURRIED : WEFT_FRAME_SHOWN);
            weft_rollback_settle(peers);
        }
    }
    if (peers->following && peers->has_state)
        ask_to_play(peers);
}
