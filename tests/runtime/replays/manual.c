/* What docs/guide/replays.md shows. */
#include "rules.h"

bool record_match(GameWorld *world)
{
    WeftSession *session = game_peer_create(world, NULL);
    WeftStatus status = weft_session_record(session, "match.replay");
    for (int frame = 0; frame < 20; frame++)
        weft_session_step(session, &(GamePad){.fire = true});
    weft_session_destroy(session);
    return status == WEFT_OK;
}

bool match_agrees(GameWorld *world)
{
    WeftSession *replay = game_replay_open(world, "match.replay");
    if (!replay)
        return false;
    while (weft_session_step(replay, NULL)) {
    }
    WeftReplayInfo info = weft_session_replay_info(replay);
    bool agrees = info.verdict == WEFT_REPLAY_AGREES;
    weft_session_destroy(replay);
    return agrees;
}
