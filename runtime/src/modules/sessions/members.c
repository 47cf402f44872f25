/* Each player's input, and agreeing on who is present.
 *
 * A member that has gone is suspected: nobody listens to it any more, and all report to each other what they
 * have of its input. Once every other member has reported the same suspects, nobody can learn more than is
 * known here, so it leaves where that input ends. */
#include "modules/sessions/peers.h"

enum { FRAME_BITS = 32, PLAYER_BITS = 6 };

void weft_member_begin(WeftPeers *peers, uint32_t player, uint32_t start)
{
    WeftPeerInfo *peer = &peers->all[player];
    uint32_t zeros_end = start + peers->session.desc.delay;
    peer->start = start;
    peer->first = start > peers->final ? start : peers->final;
    peer->heard = zeros_end > peers->final ? zeros_end : peers->final;
    peer->lead = 0;
    /* The one before is the first guess. */
    for (uint32_t frame = peer->first - 1; frame != peer->heard; frame++)
        memset(weft_entry(peers, player, frame), 0, peers->entry_size);
    peers->members |= weft_bit(player);
    peers->departed &= ~weft_bit(player);
}

bool weft_entry_is_valid(const WeftPeers *peers, const unsigned char *entry)
{
    return entry[peers->entry_size - 1] <= peers->seats && weft_input_is_valid(&peers->session.input, entry);
}

uint32_t weft_entries_put(const WeftPeers *peers, WeftBitWriter *out, uint32_t player, uint32_t first,
                          uint32_t end)
{
    static const unsigned char zeros[WEFT_MOST_ENTRY_BYTES] = {0};
    const unsigned char *before = zeros;
    /* A bit says whether another follows. */
    for (; first < end && out->at + 9 * peers->entry_size + 3 <= out->room * 8; first++) {
        weft_bits_put(out, 1, 1);
        weft_delta_put(out, weft_entry(peers, player, first), before, peers->entry_size);
        before = weft_entry(peers, player, first);
    }
    weft_bits_put(out, 0, 1);
    return first;
}

/* All frames from `heard` on have run with the input before them. */
static void hear_entry(WeftPeers *peers, uint32_t player, const unsigned char *entry)
{
    uint32_t frame = peers->all[player].heard++;
    if (memcmp(entry, weft_entry(peers, player, frame - 1), peers->session.input.size) != 0)
        weft_mark_wrong(peers, frame);
    memcpy(weft_entry(peers, player, frame), entry, peers->entry_size);
}

bool weft_entries_get(WeftPeers *peers, WeftBitReader *in, uint32_t player, uint32_t first, bool keep)
{
    unsigned char entry[WEFT_MOST_ENTRY_BYTES];
    memset(entry, 0, peers->entry_size);
    for (uint32_t frame = first; weft_bits_get(in, 1); frame++) {
        weft_delta_get(in, entry, peers->entry_size);
        if (!keep && (frame - first > peers->ring || !weft_entry_is_valid(peers, entry)))
            return false;
        if (keep && frame == peers->all[player].heard && frame < peers->session.frame + peers->reach)
            hear_entry(peers, player, entry);
    }
    return !weft_bits_overran(in);
}

void weft_members_suspect(WeftPeers *peers, uint64_t players, WeftParting parting)
{
    players &= weft_partners(peers);
    /* What its host confirmed before this machine played may not be what the rest will agree on. */
    if (weft_is_among(players, peers->host) &&
        peers->final < peers->all[peers->session.desc.local].start + 2 * peers->reach) {
        weft_follow_anew(peers);
        return;
    }
    peers->suspected |= players;
    peers->awaited &= ~players;
    WEFT_EACH_PLAYER(player, players)
    weft_peer_close(peers, player, parting);
    WEFT_EACH_PLAYER(player, players ? weft_partners(peers) : 0)
    peers->all[player].is_owed_report = true;
}

/* Those who have left already are in it too, as another may not be as far yet. */
void weft_reports_send(WeftPeers *peers)
{
    WEFT_EACH_PLAYER(to, weft_partners(peers))
    {
        WeftConnection *connection = &peers->session.connections[to];
        if (!peers->all[to].is_owed_report || !connection->open)
            continue;
        WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_REPORT);
        WEFT_EACH_PLAYER(player, peers->suspected | peers->departed)
        {
            const WeftPeerInfo *gone = &peers->all[player];
            uint32_t first =
                gone->heard - gone->first > peers->reach ? gone->heard - peers->reach : gone->first;
            weft_bits_put(&out, 1, 1);
            weft_bits_put(&out, player, PLAYER_BITS);
            weft_bits_put(&out, gone->start, FRAME_BITS);
            weft_bits_put(&out, first, FRAME_BITS);
            weft_entries_put(peers, &out, player, first, gone->heard);
        }
        weft_bits_put(&out, 0, 1);
        peers->all[to].is_owed_report = !weft_session_post(&peers->session, connection, &out, NULL, 0);
    }
}

/* With `keep`, takes the input in it, and notes whom it names. False: it is impossible. */
static bool scan_report(WeftPeers *peers, uint32_t from, WeftBitReader in, bool keep)
{
    while (weft_bits_get(&in, 1)) {
        uint32_t player = weft_bits_get32(&in, PLAYER_BITS);
        uint32_t start = weft_bits_get32(&in, FRAME_BITS);
        uint32_t first = weft_bits_get32(&in, FRAME_BITS);
        if (player >= peers->seats)
            return false;
        bool applies = keep && weft_is_among(peers->members, player) && peers->all[player].start == start &&
                       player != peers->session.desc.local;
        if (!weft_entries_get(peers, &in, player, first, applies))
            return false;
        if (applies)
            peers->all[from].suspects |= weft_bit(player);
    }
    return weft_bits_ended(&in);
}

static void apply_report(WeftPeers *peers, uint32_t from)
{
    WeftPeerInfo *peer = &peers->all[from];
    if (!peer->report_size || !weft_is_among(weft_partners(peers), from))
        return;
    peer->suspects = 0;
    scan_report(peers, from, (WeftBitReader){peer->report, peer->report_size, 8}, true);
    weft_members_suspect(peers, peer->suspects, WEFT_PARTING_DROPPED);
}

/* It is kept, as it may be from a member, or name one, that this machine has yet to learn of. There is room.
 */
bool weft_report_read(WeftPeers *peers, uint32_t from, const WeftBitReader *message)
{
    if (from >= peers->seats || message->size > peers->message_room ||
        !scan_report(peers, from, *message, false))
        return false;
    memcpy(peers->all[from].report, message->bytes, message->size);
    peers->all[from].report_size = message->size;
    apply_report(peers, from);
    return true;
}

static bool all_have_reported(const WeftPeers *peers)
{
    WEFT_EACH_PLAYER(player, weft_partners(peers))
    {
        if (peers->suspected & ~peers->all[player].suspects)
            return false;
    }
    return true;
}

static void admit_player(WeftPeers *peers, uint32_t player)
{
    WeftSession *session = &peers->session;
    weft_member_begin(peers, player, peers->final);
    weft_mark_wrong(peers, peers->final);
    bool is_local = player == session->desc.local && peers->asked;
    peers->following &= !is_local;
    peers->all[player].follows = peers->all[player].wants_to_play = peers->all[player].wants_state = false;
    WEFT_EACH_PLAYER(other, peers->members)
    peers->all[other].suspects &= ~weft_bit(player);
    WEFT_EACH_PLAYER(other, weft_partners(peers) & (is_local ? UINT64_MAX : weft_bit(player)))
    {
        WeftPeerInfo *peer = &peers->all[other];
        peer->acked = peers->final;
        peer->hashes_told = peers->hash_count;
        peer->is_owed_report |= peers->suspected != 0;
        session->connections[other].heard_at = session->tick;
    }
    weft_session_tell(session, WEFT_SESSION_JOINED, player, peers->final, "player %lu joins at frame %lu",
                      (unsigned long)player, (unsigned long)peers->final);
}

void weft_members_close_frame(WeftPeers *peers, uint64_t present)
{
    uint32_t frame = peers->final;
    weft_followers_relay(peers, present);
    uint64_t leaving = peers->members & ~present;
    peers->members = peers->present[frame & (peers->ring - 1)] = present;
    peers->departed |= leaving;
    peers->suspected &= ~leaving;
    peers->final++;
    WEFT_EACH_PLAYER(player, leaving)
    {
        weft_mark_wrong(peers, frame);
        weft_session_tell(&peers->session, WEFT_SESSION_LEFT, player, frame,
                          "player %lu has left, at frame %lu", (unsigned long)player, (unsigned long)frame);
    }
    WEFT_EACH_PLAYER(player, present)
    {
        uint32_t admitted = weft_entry(peers, player, frame)[peers->entry_size - 1];
        if (admitted && !weft_is_among(peers->members, admitted - 1))
            admit_player(peers, admitted - 1);
    }
    WEFT_EACH_PLAYER(player, peers->members != present ? weft_partners(peers) : 0)
    apply_report(peers, player);
}

void weft_members_finalize(WeftPeers *peers)
{
    while (!peers->following && peers->final < peers->session.frame) {
        uint64_t missing = 0;
        WEFT_EACH_PLAYER(player, peers->members)
        missing |= peers->all[player].heard <= peers->final ? weft_bit(player) : 0;
        if (missing && ((missing & ~peers->suspected) || !all_have_reported(peers)))
            return;
        weft_members_close_frame(peers, peers->members & ~missing);
    }
}
