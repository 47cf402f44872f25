/* Running frames on a guess, and again when it was wrong.
 *
 * A snapshot can cost several updates, so few are taken. A rollback returns to the latest one before the
 * wrong frame, and takes one as it passes the last final frame, before which none can go. Others are taken
 * only so that a rollback stays within the window; and not even those while one follows another. */
#include "modules/sessions/peers.h"

enum { KEPT_HASHED_FRAMES = 128 }; /* long enough to hear that a hash differs */

uint32_t weft_rollback_most_states(const WeftPeers *peers)
{
    const WeftSession *session = &peers->session;
    return session->desc.window + 2 +
           (session->memory->fixed ? WEFT_FEW_HASHED : KEPT_HASHED_FRAMES + peers->reach);
}

static const unsigned char *record_for(const WeftPeers *peers, uint32_t frame)
{
    const WeftSession *session = &peers->session;
    uint64_t present = frame < peers->final ? peers->present[frame & (peers->ring - 1)] : peers->members;
    memset(session->record, 0, session->record_size);
    WEFT_EACH_PLAYER(player, present)
    {
        uint32_t heard = peers->all[player].heard;
        unsigned char *to = session->record + player * peers->entry_size;
        *to = 1;
        memcpy(to + 1, weft_entry(peers, player, frame < heard ? frame : heard - 1), session->input.size);
    }
    return session->record;
}

/* The latest at or before that frame, or NULL. */
static WeftKeptState *state_before(const WeftPeers *peers, uint32_t frame)
{
    WeftKeptState *latest = NULL;
    for (WeftKeptState *state = peers->states; state < peers->states + peers->state_count; state++) {
        if (state->frame <= frame && (!latest || state->frame > latest->frame))
            latest = state;
    }
    return latest;
}

static bool is_evidence(const WeftPeers *peers, const WeftKeptState *state)
{
    for (uint32_t number = 0; number < peers->session.connection_count; number++) {
        if (peers->all[number].desync == state->frame && !peers->all[number].desync_told)
            return true;
    }
    return false;
}

/* One that is of no more use once `frame` is kept, or a new one; or else the oldest that is only evidence. */
static WeftKeptState *spare_state(WeftPeers *peers, uint32_t frame)
{
    const WeftKeptState *base = frame <= peers->final ? NULL : state_before(peers, peers->final);
    uint32_t needed = base ? base->frame : frame;
    WeftKeptState *oldest = NULL;
    for (WeftKeptState *state = peers->states; state < peers->states + peers->state_count; state++) {
        if (state->frame == WEFT_NO_FRAME || (state->frame < needed && !state->to_hash && !state->hashed))
            return state;
        if (state->frame < needed && (!oldest || state->frame < oldest->frame) &&
            !(state->hashed && is_evidence(peers, state)))
            oldest = state;
    }
    bool is_full = peers->state_count == weft_rollback_most_states(peers);
    if (is_full || (oldest && frame - oldest->frame > KEPT_HASHED_FRAMES + peers->reach))
        return oldest;
    peers->states[peers->state_count].frame = WEFT_NO_FRAME;
    return &peers->states[peers->state_count++];
}

/* The world is as that frame begins. */
static void keep_state(WeftPeers *peers, uint32_t frame, bool wanted)
{
    bool to_hash = weft_hash_is_due(peers, frame);
    const WeftKeptState *latest = wanted || to_hash ? state_before(peers, frame) : NULL;
    if (!(wanted || to_hash) || (latest && latest->frame == frame))
        return;
    WeftKeptState *state = spare_state(peers, frame);
    if (state && weft_session_take(&peers->session, &state->snapshot))
        *state = (WeftKeptState){state->snapshot, frame, to_hash, false};
}

/* Half of what the window leaves beyond the present lag, as that varies. */
static uint32_t state_spacing(const WeftPeers *peers)
{
    uint32_t lag = peers->session.frame - peers->final;
    return lag < peers->session.desc.window ? (peers->session.desc.window - lag + 1) / 2 : 1;
}

static bool base_is_in_window(const WeftPeers *peers)
{
    const WeftKeptState *base = state_before(peers, peers->final);
    return base && peers->session.frame - base->frame < peers->session.desc.window;
}

static void run_again(WeftPeers *peers, uint32_t from)
{
    WeftSession *session = &peers->session;
    const WeftKeptState *base = state_before(peers, from);
    if (!base)
        return;
    uint32_t frame = base->frame;
    for (WeftKeptState *state = peers->states; state < peers->states + peers->state_count; state++) {
        /* One that was hashed is final, and the same again. */
        if (state->frame > frame && !state->hashed)
            state->frame = WEFT_NO_FRAME;
    }
    peers->wrong = frame;
    if (!weft_session_restore(session, base->snapshot))
        return;
    session->stats.rollbacks++;
    uint32_t spacing = peers->expects_rollback ? UINT32_MAX : state_spacing(peers);
    /* `wrong` goes along, in case the game jumps out of a frame. It stays at one that lacked memory. */
    for (; frame < session->frame; frame++) {
        bool is_sound = peers->wrong == frame;
        if (is_sound)
            keep_state(peers, frame, frame >= peers->final && (frame - peers->final) % spacing == 0);
        if (is_sound && frame == peers->final)
            weft_followers_serve(peers);
        if (weft_session_run_frame(session, frame, record_for(peers, frame), WEFT_FRAME_REPEATED) && is_sound)
            peers->wrong++;
    }
    if (peers->wrong == session->frame)
        peers->wrong = WEFT_NO_FRAME;
}

void weft_rollback_repair(WeftPeers *peers, bool to_advance)
{
    WeftSession *session = &peers->session;
    uint32_t from = peers->wrong;
    peers->expects_rollback = from != WEFT_NO_FRAME && session->tick - peers->wrong_at <= 2;
    if (from != WEFT_NO_FRAME)
        peers->wrong_at = session->tick;
    /* Only running the frames again gives the state at the last final one. */
    if (peers->final < session->frame && peers->final < from) {
        const WeftKeptState *base = state_before(peers, peers->final);
        if ((to_advance && base && base->frame < peers->final && !base_is_in_window(peers)) ||
            weft_followers_wait(peers))
            from = peers->final;
    }
    if (from != WEFT_NO_FRAME)
        run_again(peers, from);
    if (peers->final == session->frame && peers->wrong == WEFT_NO_FRAME)
        weft_followers_serve(peers);
}

bool weft_rollback_prepare(WeftPeers *peers)
{
    uint32_t frame = peers->session.frame;
    if (peers->wrong != WEFT_NO_FRAME)
        return false;
    const WeftKeptState *latest = state_before(peers, frame);
    bool is_due = !latest || (!peers->expects_rollback && frame - latest->frame >= state_spacing(peers));
    keep_state(peers, frame,
               is_due || (frame == peers->final && (peers->expects_rollback || !base_is_in_window(peers))));
    return base_is_in_window(peers);
}

void weft_rollback_advance(WeftPeers *peers, WeftFrameRun how)
{
    WeftSession *session = &peers->session;
    uint32_t frame = session->frame;
    /* It counts as wrong meanwhile, in case the game jumps out of it. */
    session->frame++;
    peers->wrong = frame;
    peers->has_shown |= how == WEFT_FRAME_SHOWN;
    if (weft_session_run_frame(session, frame, record_for(peers, frame), how))
        peers->wrong = WEFT_NO_FRAME;
}

static WeftKeptState *next_to_hash(const WeftPeers *peers)
{
    WeftKeptState *first = NULL;
    for (WeftKeptState *state = peers->states; state < peers->states + peers->state_count; state++) {
        if (state->to_hash && state->frame <= peers->session.confirmed &&
            (!first || state->frame < first->frame))
            first = state;
    }
    return first;
}

void weft_rollback_settle(WeftPeers *peers)
{
    WeftSession *session = &peers->session;
    while (session->confirmed < peers->final && session->confirmed < peers->wrong)
        weft_session_confirm(session, record_for(peers, session->confirmed));
    WeftSnapshotParts parts = weft_session_snapshot_parts(session);
    for (WeftKeptState *state; (state = next_to_hash(peers)) != NULL;) {
        uint64_t hash;
        state->to_hash = false;
        state->hashed = weft_snapshot_hash_with(&parts, state->snapshot, &hash) == WEFT_OK;
        if (!state->hashed)
            continue;
        peers->hashes[peers->hash_count++ % WEFT_KEPT_HASHES] = (WeftFrameHash){state->frame, (uint32_t)hash};
        if (session->recorder)
            session->recorder->hashed(session->recorder, state->frame, hash, state->snapshot);
    }
}

bool weft_rollback_retell(WeftSession *session)
{
    const WeftPeers *peers = (WeftPeers *)session;
    WeftSessionRecorder *recorder = session->recorder;
    if (peers->following && !peers->has_state)
        return true;
    if (session->frame == session->confirmed && peers->wrong == WEFT_NO_FRAME) {
        recorder->replaced(recorder, session->frame, NULL);
        return true;
    }
    const WeftKeptState *base = state_before(peers, session->confirmed);
    if (!base)
        return false;
    recorder->replaced(recorder, base->frame, base->snapshot);
    for (uint32_t frame = base->frame; frame < session->confirmed; frame++)
        recorder->confirmed(recorder, frame, record_for(peers, frame));
    return true;
}
