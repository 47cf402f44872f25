/* A peer's step, its packets and its connections. */
#include "modules/sessions/peers.h"

#include <weft/internal/system.h>

enum {
    PEERS_PROTOCOL = 1,
    LOW_FRAME_BITS = 12,
    FEW_ENTRIES = 4, /* so many packets carry each input, while few are lost */
    HASHES_MESSAGE_BYTES = 600
};

static WeftConnection *connection_to(const WeftPeers *peers, uint32_t number)
{
    return &peers->session.connections[number];
}

/* Input in packets: how much has been heard, the sender's lead, and its latest entries. */

static void send_input(WeftPeers *peers, uint32_t to)
{
    WeftSession *session = &peers->session;
    WeftConnection *connection = connection_to(peers, to);
    const WeftPeerInfo *peer = &peers->all[to];
    const WeftPeerInfo *own = &peers->all[session->desc.local];
    uint32_t first = peer->acked > own->first ? peer->acked : own->first;
    /* One that plays has heard this much, whatever it says. */
    first = own->heard - first > peers->reach ? own->heard - peers->reach : first;
    /* Acknowledgements stop at a gap. */
    if (own->heard - first > FEW_ENTRIES && connection->stats.loss < 0.12F &&
        session->tick - peer->acked_at < FEW_ENTRIES)
        first = own->heard - FEW_ENTRIES;
    int32_t lead = (int32_t)(own->heard - peer->heard);
    do {
        WeftBitWriter out = weft_packet_begin(session, connection);
        weft_bits_put(&out, peer->heard, LOW_FRAME_BITS);
        weft_bits_put(&out, (uint32_t)((lead < -127 ? -127 : lead > 127 ? 127 : lead) + 128), 8);
        weft_bits_put(&out, first, LOW_FRAME_BITS);
        first = weft_entries_put(peers, &out, session->desc.local, first, own->heard);
        weft_packet_send(session, connection, &out);
    } while (first < own->heard);
}

static bool read_input(WeftSession *session, WeftConnection *connection, uint32_t sequence, WeftBitReader *in)
{
    WeftPeers *peers = (WeftPeers *)session;
    uint32_t from = connection->number;
    /* One of the two does not yet know that the other plays. */
    if (!weft_is_among(weft_partners(peers), from))
        return from < peers->seats;
    WeftPeerInfo *peer = &peers->all[from];
    uint32_t produced = peers->all[session->desc.local].heard;
    uint32_t acked = weft_unwrap(weft_bits_get32(in, LOW_FRAME_BITS), LOW_FRAME_BITS, produced);
    int32_t lead = (int32_t)weft_bits_get32(in, 8) - 128;
    uint32_t first = weft_unwrap(weft_bits_get32(in, LOW_FRAME_BITS), LOW_FRAME_BITS, peer->heard);
    WeftBitReader trial = *in;
    if (acked > produced || !weft_entries_get(peers, &trial, from, first, false) || !weft_bits_ended(&trial))
        return false;
    weft_entries_get(peers, in, from, first, true);
    if (acked > peer->acked) {
        peer->acked = acked;
        peer->acked_at = session->tick;
    }
    if (sequence - connection->newest <= INT32_MAX) {
        peer->their_lead = lead;
        peer->has_news = true;
    }
    if (!peers->heard_input_at && peer->heard > session->desc.delay)
        peers->heard_input_at = session->tick | 1;
    return true;
}

/* Connections. */

void weft_peer_close(WeftPeers *peers, uint32_t number, WeftParting parting)
{
    WeftSession *session = &peers->session;
    WeftPeerInfo *peer = &peers->all[number];
    bool has_watched = peer->follows && number >= session->most_players;
    weft_desync_give_up(peers, number);
    weft_connection_end(session, connection_to(peers, number), parting);
    *peer = (WeftPeerInfo){
        .start = peer->start, .first = peer->first, .heard = peer->heard, .report = peer->report};
    if (has_watched)
        weft_session_tell(session, WEFT_SESSION_LEFT, number, peers->final, "spectator %lu has left",
                          (unsigned long)number);
}

/* Whether nothing has come from any partner for a good while. Then the fault is likely here. */
static bool is_cut_off(const WeftPeers *peers)
{
    WEFT_EACH_PLAYER(player, weft_partners(peers))
    {
        if (peers->session.tick - connection_to(peers, player)->heard_at < peers->session.desc.timeout / 2)
            return false;
    }
    return true;
}

static void peer_ended(WeftSession *session, WeftConnection *connection, WeftParting parting)
{
    WeftPeers *peers = (WeftPeers *)session;
    uint32_t number = connection->number;
    if (peers->following && number == peers->host) {
        if (weft_channel_is_stuck(&connection->channel))
            weft_session_tell(session, WEFT_SESSION_REFUSED, number, session->frame,
                              "cannot join player %lu: its world is larger than desc.max_save_size",
                              (unsigned long)number);
        weft_follow_anew(peers);
    } else if (!weft_is_among(weft_partners(peers), number)) {
        weft_peer_close(peers, number, WEFT_PARTING_LEFT);
    } else if (parting == WEFT_PARTING_DROPPED || (parting == WEFT_PARTING_SILENT && is_cut_off(peers))) {
        /* It goes on alone, and does not turn the others against each other. */
        weft_members_suspect(peers, UINT64_MAX, WEFT_PARTING_LEFT);
    } else {
        weft_members_suspect(peers, weft_bit(number), WEFT_PARTING_DROPPED);
    }
}

static WeftGreeting greeting_for(const WeftPeers *peers, uint32_t number)
{
    if (weft_is_among(peers->awaited, number))
        return (WeftGreeting){WEFT_ROLE_FOUNDER, peers->starting_hash};
    return (WeftGreeting){peers->following ? WEFT_ROLE_FOLLOWER : WEFT_ROLE_PLAYER, 0};
}

static bool peer_listens(const WeftSession *session, const WeftConnection *connection)
{
    const WeftPeers *peers = (const WeftPeers *)session;
    return connection->number < session->most_players
               ? connection->number < peers->seats && !weft_is_among(peers->suspected, connection->number)
               : !peers->following;
}

static const char *peer_judge(const WeftSession *session, const WeftConnection *connection,
                              WeftGreeting theirs)
{
    const WeftPeers *peers = (const WeftPeers *)session;
    bool both_found = weft_is_among(peers->awaited, connection->number) && theirs.role == WEFT_ROLE_FOUNDER;
    return both_found && theirs.world != peers->starting_hash ? "the starting world is not the same" : NULL;
}

static void peer_opened(WeftSession *session, WeftConnection *connection)
{
    WeftPeers *peers = (WeftPeers *)session;
    uint32_t number = connection->number;
    if (!weft_is_among(peers->awaited, number))
        return;
    if (connection->their_greeting.role == WEFT_ROLE_PLAYER) {
        /* The game has begun with an earlier session of this number. */
        weft_follow_anew(peers);
    } else if (connection->their_greeting.role != WEFT_ROLE_FOUNDER) {
        weft_members_suspect(peers, weft_bit(number), WEFT_PARTING_DROPPED);
    } else {
        peers->awaited &= ~weft_bit(number);
        weft_session_tell(session, WEFT_SESSION_JOINED, number, 0, "player %lu is here",
                          (unsigned long)number);
    }
}

/* Says whom to call, and with what greeting. A member that never answers is dropped once the game has begun.
 */
static void tend_connections(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    bool will_play = session->desc.local < peers->seats;
    for (uint32_t number = 0; number < session->connection_count; number++) {
        WeftConnection *connection = connection_to(peers, number);
        if (connection->open || number == session->desc.local)
            continue;
        bool is_partner = weft_is_among(weft_partners(peers), number);
        connection->greeting = greeting_for(peers, number);
        connection->calling =
            is_partner ||
            (peers->following && number < peers->seats &&
             (peers->host == WEFT_NOBODY || (will_play && weft_is_among(peers->members, number))));
        if (!peers->heard_input_at && !session->frame)
            connection->heard_at = session->tick;
        else if (is_partner && session->tick - connection->heard_at > session->desc.timeout)
            weft_members_suspect(peers, weft_bit(number), WEFT_PARTING_DROPPED);
    }
}

/* Messages. */

bool weft_peer_can_take(WeftPeers *peers, uint32_t from, const WeftBitReader *message)
{
    return !message->size || *message->bytes != WEFT_MESSAGE_REPORT || message->size > peers->message_room ||
           WEFT_GROW(peers->session.manager, peers->all[from].report, message->size) ||
           weft_out_of_memory(peers->session.manager, "a message from another machine");
}

bool weft_peer_take_message(WeftPeers *peers, uint32_t from, WeftBitReader *in)
{
    WeftPeerInfo *peer = &peers->all[from];
    bool is_member = weft_is_among(weft_partners(peers), from);
    bool may_compare = is_member || peer->follows || from == peers->host;
    switch (in->size ? weft_bits_get(in, 8) : UINT8_MAX) {
    case WEFT_MESSAGE_WATCH:
        peer->wants_state = !is_member && !peer->follows;
        return peer->wants_state;
    case WEFT_MESSAGE_ADMIT:
        peer->wants_to_play = peer->follows;
        return true;
    case WEFT_MESSAGE_REPORT:
        return weft_report_read(peers, from, in);
    case WEFT_MESSAGE_HASHES:
        return !may_compare || weft_hashes_read(peers, from, in);
    case WEFT_MESSAGE_DESYNC:
        return !may_compare || weft_desync_read(peers, from, in);
    default:
        return false;
    }
}

static void take_messages(WeftPeers *peers, uint32_t from)
{
    WeftSession *session = &peers->session;
    WeftConnection *connection = connection_to(peers, from);
    WeftBitReader in;
    for (size_t cursor = 0;
         weft_channel_peek(&connection->channel, &cursor, &in) && weft_peer_can_take(peers, from, &in);
         cursor = 0) {
        bool good = weft_peer_take_message(peers, from, &in);
        if (connection->open && good) {
            weft_channel_pop(&connection->channel, session->memory, cursor);
        } else if (connection->open) {
            connection->stats.packets_dropped++;
            peer_ended(session, connection, WEFT_PARTING_FAULTY);
        }
    }
}

/* The step. */

/* Each side sees the other late by the same time, so half the difference of their leads is the true one. The
 * further ahead this machine is, the more often it gives up a tick. */
static bool should_ease_off(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    float most = 0;
    WEFT_EACH_PLAYER(player, weft_partners(peers))
    {
        WeftPeerInfo *peer = &peers->all[player];
        int32_t lead = (int32_t)(peers->all[session->desc.local].heard + 1 - peer->heard);
        if (peer->has_news)
            peer->lead += ((float)(lead - peer->their_lead) / 2 - peer->lead) / 16;
        peer->has_news = false;
        most = peer->lead > most ? peer->lead : most;
    }
    if (most < 1.25F || (float)(session->tick - peers->eased_at) * most < 20)
        return false;
    peers->eased_at = session->tick;
    WEFT_EACH_PLAYER(player, weft_partners(peers))
    peers->all[player].lead -= 1;
    return true;
}

static bool player_step(WeftPeers *peers, const unsigned char *input)
{
    WeftSession *session = &peers->session;
    bool advances =
        !should_ease_off(peers) && !peers->awaited && session->frame - peers->final < session->desc.window;
    weft_rollback_repair(peers, advances);
    if (!advances || !weft_rollback_prepare(peers))
        return false;
    unsigned char *entry = weft_entry(peers, session->desc.local, peers->all[session->desc.local].heard++);
    memcpy(entry, input, session->input.size);
    entry[session->input.size] = weft_followers_admit(peers);
    weft_rollback_advance(peers, WEFT_FRAME_SHOWN);
    weft_members_finalize(peers);
    return true;
}

static bool peers_step(WeftSession *session, const unsigned char *input)
{
    WeftPeers *peers = (WeftPeers *)session;
    bool allowed = weft_update_allowed(session->manager);
    bool advanced = false;
    peers->has_shown = false;
    for (uint32_t number = 0; number < session->connection_count; number++) {
        if (connection_to(peers, number)->channel.ready && !(peers->following && number == peers->host))
            take_messages(peers, number);
    }
    if (allowed)
        weft_members_finalize(peers);
    if (allowed && peers->following) {
        if (peers->has_state)
            weft_rollback_repair(peers, false);
        weft_follower_step(peers);
        advanced = peers->has_shown && session->desc.local >= session->most_players;
    } else if (allowed) {
        advanced = player_step(peers, input);
    }
    if (!peers->following || peers->has_state)
        weft_rollback_settle(peers);
    if (allowed && !peers->has_shown)
        weft_update_local(session->manager, session->dt);
    tend_connections(peers);
    weft_reports_send(peers);
    for (uint32_t number = 0; number < session->connection_count; number++) {
        if (!connection_to(peers, number)->open)
            continue;
        weft_hashes_send(peers, number);
        if (weft_is_among(weft_partners(peers), number))
            send_input(peers, number);
    }
    return advanced;
}

/* Creating. */

static void peers_destroy(WeftSession *session)
{
    WeftPeers *peers = (WeftPeers *)session;
    for (uint32_t i = 0; i < peers->state_count; i++)
        weft_snapshot_destroy(peers->states[i].snapshot);
    for (uint32_t number = 0; peers->all && number < session->connection_count; number++)
        weft_release(session->memory, peers->all[number].report);
    weft_release(session->memory, peers->states);
    weft_release(session->memory, peers->all);
    weft_release(session->memory, peers->entries);
    weft_release(session->memory, peers->present);
    weft_release(session->memory, peers->message);
}

static bool peers_allocate(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    WeftManager *manager = session->manager;
    peers->entry_size = session->input.size + 1;
    peers->reach = 2 * (session->desc.window + session->desc.delay) + 2;
    for (peers->ring = 1; peers->ring <= 2 * peers->reach;)
        peers->ring *= 2;
    peers->message_room =
        HASHES_MESSAGE_BYTES + peers->seats * (10 + peers->reach * (9 * peers->entry_size + 9) / 8);
    return weft_session_connect(session, session->most_players + session->desc.spectators) &&
           WEFT_GROW(manager, peers->all, session->connection_count) &&
           WEFT_GROW(manager, peers->entries, (size_t)peers->seats * peers->ring * peers->entry_size) &&
           WEFT_GROW(manager, peers->present, peers->ring) &&
           WEFT_GROW(manager, peers->message, peers->message_room) &&
           WEFT_GROW(manager, peers->states, weft_rollback_most_states(peers)) &&
           weft_repeats_init(&session->repeats, manager, session->desc.window);
}

static const char *find_peer_mistake(const WeftPeers *peers)
{
    const WeftSessionDesc *desc = &peers->session.desc;
    if (desc->local >= peers->session.most_players + desc->spectators)
        return "desc.local is the number of neither a player nor a spectator";
    if (desc->players > peers->seats ||
        (desc->local >= peers->seats && desc->local < peers->session.most_players))
        return "only the first 64 players can be peers";
    return !desc->send && (desc->players > 1 || desc->local) ? "desc.send is NULL" : NULL;
}

static void send_nowhere(uint32_t to, const void *bytes, size_t size, void *user)
{
    (void)to;
    (void)bytes;
    (void)size;
    (void)user;
}

WeftSession *weft_peer_create_with(WeftManager *manager, const WeftSessionParts *parts,
                                   const WeftSessionDesc *desc)
{
    static const WeftSessionKind kind = {.size = sizeof(WeftPeers),
                                         .protocol = PEERS_PROTOCOL,
                                         .step = peers_step,
                                         .destroy = peers_destroy,
                                         .judge = peer_judge,
                                         .listens = peer_listens,
                                         .opened = peer_opened,
                                         .ended = peer_ended,
                                         .read = read_input,
                                         .retell = weft_rollback_retell,
                                         .validate = weft_peers_validate};
    if (!weft_session_can_roll_back(manager))
        return NULL;
    if (desc && desc->check)
        return weft_checker_create(manager, parts, desc);
    WeftPeers *peers = weft_session_create(manager, &kind, parts, desc);
    if (!peers)
        return NULL;
    WeftSession *session = &peers->session;
    peers->seats = session->most_players < WEFT_MOST_PEERS ? session->most_players : WEFT_MOST_PEERS;
    const char *mistake = find_peer_mistake(peers);
    if (mistake) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "cannot create a peer: %s", mistake);
        weft_session_destroy(session);
        return NULL;
    }
    if (!peers_allocate(peers))
        return weft_session_abandon(session);
    session->desc.send = session->desc.send ? session->desc.send : send_nowhere;
    weft_terms_add_number(&session->terms, "desc.players", session->desc.players);
    weft_terms_add_number(&session->terms, "desc.delay", session->desc.delay);
    weft_terms_add_number(&session->terms, "desc.window", session->desc.window);
    weft_terms_add_number(&session->terms, "desc.hash_interval", session->desc.hash_interval);
    peers->host = WEFT_NOBODY;
    peers->wrong = WEFT_NO_FRAME;
    peers->following = session->desc.local >= session->desc.players;
    if (!peers->following) {
        for (uint32_t player = 0; player < session->desc.players; player++)
            weft_member_begin(peers, player, 0);
        peers->awaited = weft_partners(peers);
        peers->starting_hash = weft_world_hash(manager, session->savers);
    }
    tend_connections(peers);
    return session;
}
