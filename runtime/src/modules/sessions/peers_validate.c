#include "modules/sessions/peers.h"

static bool members_are_valid(const WeftPeers *peers)
{
    const WeftManager *manager = peers->session.manager;
    WEFT_EACH_PLAYER(player, peers->members)
    {
        const WeftPeerInfo *peer = &peers->all[player];
        if (!WEFT_CHECK(manager, player < peers->seats, "a member of the session has no seat") ||
            !WEFT_CHECK(manager, peer->heard >= peers->final && peer->heard - peers->final < peers->ring,
                        "the input of player %lu is not kept for each open frame", (unsigned long)player))
            return false;
    }
    return WEFT_CHECK(manager,
                      !(peers->members & peers->departed) &&
                          !((peers->suspected | peers->awaited) & ~peers->members),
                      "a player of the session is both in and out");
}

static bool states_are_valid(const WeftPeers *peers)
{
    const WeftSession *session = &peers->session;
    bool can_return = session->frame == peers->final;
    for (const WeftKeptState *state = peers->states; state < peers->states + peers->state_count; state++) {
        if (state->frame == WEFT_NO_FRAME)
            continue;
        can_return |= state->frame <= peers->final;
        if (!WEFT_CHECK(session->manager,
                        state->snapshot &&
                            state->frame <= (state->hashed ? session->confirmed : session->frame),
                        "the session keeps a state of frame %lu too soon", (unsigned long)state->frame))
            return false;
    }
    return WEFT_CHECK(session->manager, can_return, "the session has no state to roll back to");
}

bool weft_peers_validate(const WeftSession *session)
{
    const WeftPeers *peers = (const WeftPeers *)session;
    if (peers->following && !peers->has_state)
        return true;
    return WEFT_CHECK(session->manager,
                      session->confirmed <= peers->final && peers->final <= session->frame &&
                          session->frame - peers->final <= session->desc.window &&
                          (peers->wrong == WEFT_NO_FRAME || peers->wrong <= session->frame),
                      "the session's counts of frames are out of order") &&
           members_are_valid(peers) && states_are_valid(peers);
}
