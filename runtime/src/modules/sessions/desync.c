/* Comparing confirmed frames by their hashes, and by the states themselves once those differ. */
#include "manager/manager.h"
#include "modules/sessions/peers.h"
#include "state/snapshot/snapshot.h"

enum { SEND_INTERVAL = 16, LONGEST_INTERVAL = 512, SMALL_WORLD = 256, MOST_IN_MESSAGE = 64 };

/* A hash costs by the world's size, so twice the world is hashed a quarter as often. The rule follows from
 * the state alone, and gives powers of two: so even worlds that differ have frames in common. */
bool weft_hash_is_due(const WeftPeers *peers, uint32_t frame)
{
    const WeftManager *manager = peers->session.manager;
    if (!frame || peers->session.desc.hash_interval)
        return frame && frame % peers->session.desc.hash_interval == 0;
    uint64_t weight = weft_view(manager, WEFT_ENTITIES)->count;
    for (uint32_t id = 0; id < manager->schema->singleton_count; id++) {
        const WeftSingletonInfo *info = &manager->schema->singletons[id];
        for (size_t i = 0; !info->local && i < info->type->field_count; i++) {
            const WeftField *field = &info->type->fields[i];
            weight += (field->kind == WEFT_KIND_LIST ? ((const WeftList *)manager->singletons[id])->count
                                                     : field->count) /
                      16;
        }
    }
    return frame % LONGEST_INTERVAL == 0 || weight <= (uint64_t)SMALL_WORLD << weft_lowest_bit(frame) / 2;
}

static const WeftSnapshot *hashed_state(const WeftPeers *peers, uint32_t frame)
{
    for (const WeftKeptState *state = peers->states; state < peers->states + peers->state_count; state++) {
        if (state->hashed && state->frame == frame)
            return state->snapshot;
    }
    return NULL;
}

static uint32_t numbering_of(const WeftSession *session)
{
    return session->input.keys ? (uint32_t)session->input.keys->numbering : 0;
}

/* With no save in it, if that state is gone. */
static void send_evidence(WeftPeers *peers, uint32_t to)
{
    WeftSession *session = &peers->session;
    WeftPeerInfo *peer = &peers->all[to];
    const WeftSnapshot *own = hashed_state(peers, peer->desync);
    WeftSnapshotParts parts = weft_session_snapshot_parts(session);
    WeftBuffer save = {0};
    if (own)
        (void)weft_snapshot_save_memory_with(&parts, own, &save);
    WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_DESYNC);
    weft_bits_put(&out, peer->desync, 32);
    weft_bits_put(&out, peer->agreed, 32);
    weft_bits_put(&out, numbering_of(session), 32);
    peer->is_owed_desync =
        !(save.size <= session->desc.max_save_size &&
          weft_session_post(session, &session->connections[to], &out, save.data, save.size)) &&
        !weft_session_post(session, &session->connections[to], &out, NULL, 0);
    weft_buffer_free(session->memory, &save);
}

/* Only those that the other must have made by now, so it need not keep them. One that follows the frame
 * before it has 16 bits: a difference that this misses is still there in the next. */
void weft_hashes_send(WeftPeers *peers, uint32_t to)
{
    WeftSession *session = &peers->session;
    WeftPeerInfo *peer = &peers->all[to];
    if (peer->is_owed_desync)
        send_evidence(peers, to);
    if (session->tick % SEND_INTERVAL || peer->desync ||
        (!peer->follows && !weft_is_among(weft_partners(peers), to)))
        return;
    if (peers->hash_count - peer->hashes_told > WEFT_KEPT_HASHES)
        peer->hashes_told = peers->hash_count - WEFT_KEPT_HASHES;
    uint32_t lag = session->desc.window + session->desc.delay;
    uint32_t end = peer->follows ? peers->final : peer->heard > lag ? peer->heard - lag : 0;
    WeftBitWriter out = weft_message_begin(peers, WEFT_MESSAGE_HASHES);
    uint32_t next = peer->hashes_told;
    for (uint32_t before = WEFT_NO_FRAME;
         next != peers->hash_count && next - peer->hashes_told < MOST_IN_MESSAGE; next++) {
        WeftFrameHash each = peers->hashes[next % WEFT_KEPT_HASHES];
        if (each.frame >= end)
            break;
        bool follows = each.frame == before + 1;
        weft_bits_put(&out, follows, 1);
        weft_bits_put(&out, each.frame, follows ? 0 : 32);
        weft_bits_put(&out, each.hash, follows ? 16 : 32);
        before = each.frame;
    }
    if (next != peer->hashes_told && weft_session_post(session, &session->connections[to], &out, NULL, 0))
        peer->hashes_told = next;
}

static const WeftFrameHash *own_hash(const WeftPeers *peers, uint32_t frame)
{
    for (uint32_t age = 1; age <= peers->hash_count && age <= WEFT_KEPT_HASHES; age++) {
        const WeftFrameHash *each = &peers->hashes[(peers->hash_count - age) % WEFT_KEPT_HASHES];
        if (each->frame <= frame)
            return each->frame == frame ? each : NULL;
    }
    return NULL;
}

bool weft_hashes_read(WeftPeers *peers, uint32_t from, WeftBitReader *in)
{
    WeftPeerInfo *peer = &peers->all[from];
    for (uint32_t frame = 0; !peer->desync && in->size * 8 - in->at >= 8;) {
        bool follows = weft_bits_get(in, 1) != 0;
        frame = follows ? frame + 1 : weft_bits_get32(in, 32);
        uint32_t hash = weft_bits_get32(in, follows ? 16 : 32);
        if (weft_bits_overran(in))
            return false;
        const WeftFrameHash *own = own_hash(peers, frame);
        if (own && hash == (follows ? own->hash & UINT16_MAX : own->hash)) {
            peer->agreed = frame;
        } else if (own) {
            peer->desync = frame;
            peer->is_owed_desync = true;
        }
    }
    return true;
}

static void tell_desync(WeftPeers *peers, uint32_t from, const char *detail, bool other_order)
{
    WeftPeerInfo *peer = &peers->all[from];
    char frames[48] = "";
    WeftText text = {frames, sizeof frames, 0};
    if (peer->agreed + 1 < peer->desync)
        weft_print(&text, "one of the frames %lu to ", (unsigned long)peer->agreed);
    else
        weft_print(&text, "frame ");
    peer->desync_told = true;
    /* A spectator's trouble is its own, and must not end the players' game. */
    if (from >= peers->session.most_players)
        return;
    weft_session_tell(&peers->session, WEFT_SESSION_DESYNC, from, peer->desync - 1,
                      "this world and that of player %lu differ after %s%lu: %s%s", (unsigned long)from,
                      frames, (unsigned long)peer->desync - 1, detail,
                      other_order ? "; the tables' rows were loaded in another order" : "");
}

void weft_desync_give_up(WeftPeers *peers, uint32_t from)
{
    if (peers->all[from].desync && !peers->all[from].desync_told)
        tell_desync(peers, from, "it left before it sent its state", false);
}

static bool find_difference(WeftSession *session, const WeftSnapshot *own, const WeftBitReader *in,
                            WeftDifference *out)
{
    WeftManager *manager = session->manager;
    WeftSnapshotParts parts = weft_session_snapshot_parts(session);
    WeftManager *shown;
    if (weft_snapshot_open(own, &parts, &shown) != WEFT_OK)
        return false;
    WeftManager *theirs =
        weft_world_create_in(weft_memory_create_within(session->memory), manager->schema, NULL,
                             &(WeftWorldDesc){.user = manager->user, .on_error = manager->on_error});
    if (theirs)
        theirs->row_keys = manager->row_keys;
    bool found = theirs &&
                 weft_world_load_memory(theirs, session->loaders, in->bytes + in->at / 8,
                                        in->size - in->at / 8) == WEFT_OK &&
                 weft_world_diff(shown, theirs, session->differs, out);
    weft_world_destroy(theirs);
    weft_snapshot_close(own, shown);
    return found;
}

bool weft_desync_read(WeftPeers *peers, uint32_t from, WeftBitReader *in)
{
    WeftPeerInfo *peer = &peers->all[from];
    uint32_t frame = weft_bits_get32(in, 32);
    uint32_t agreed = weft_bits_get32(in, 32);
    bool other_order = weft_bits_get32(in, 32) != numbering_of(&peers->session);
    if (weft_bits_overran(in) || agreed >= frame || frame == WEFT_NO_FRAME || peer->desync_told)
        return false;
    bool is_news = !peer->desync;
    peer->desync = frame;
    peer->agreed = agreed > peer->agreed || peer->agreed >= frame ? agreed : peer->agreed;
    if (is_news || peer->is_owed_desync)
        send_evidence(peers, from);
    const WeftSnapshot *own = hashed_state(peers, frame);
    WeftDifference difference;
    if (own && !weft_bits_ended(in) && find_difference(&peers->session, own, in, &difference))
        tell_desync(peers, from, difference.text, other_order);
    else
        tell_desync(peers, from,
                    "the states could not be compared; a longer desc.hash_interval keeps them longer",
                    other_order);
    return true;
}
