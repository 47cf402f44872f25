/* The replay that the game plays, if any. */
#include "modules/sessions/replay.h"

#include "inspector/state.h"

void weft_out_replay(WeftOut *out, const WeftManager *manager)
{
    const WeftSession *session = weft_replay_of(manager);
    if (!session)
        return;
    WeftReplayInfo info = weft_session_replay_info(session);
    weft_out_number(out, weft_session_frame(session), 4);
    weft_out_number(out, info.first, 4);
    weft_out_number(out, info.end, 4);
    weft_out_number(out, info.checked, 4);
    weft_out_text(out, info.text);
}

WeftAnswer weft_ask_replay_seek(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    uint32_t frame = weft_in_at_most(in, UINT32_MAX);
    WeftSession *session = weft_replay_of(inspector->manager);
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (!session)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "the game plays no replay");
    if (!weft_travel_return(inspector))
        return WEFT_ANSWER_REFUSED;
    if (inspector->recording.on)
        weft_blame_look(inspector, WEFT_CAUSE_OUTSIDE);
    WeftStatus status = weft_replay_seek(session, frame);
    /* The frames that it has run again were no rollback. */
    inspector->blame.rolled_back = false;
    if (inspector->recording.on)
        weft_blame_look(inspector, WEFT_CAUSE_INSPECTOR);
    if (status != WEFT_OK)
        return WEFT_ANSWER_REFUSED;
    inspector->steps = 0;
    return WEFT_ANSWER_OK;
}
