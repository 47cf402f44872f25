/* The replay that the game plays, if any. */
#include "modules/sessions/replay.h"

#include "inspector/state.h"

void weft_out_replay(WeftOut *out, const WeftInspector *inspector)
{
    const WeftFrameRecording *recording = &inspector->recording;
    const WeftSession *session = weft_replay_of(inspector->manager);
    if (!session)
        return;
    WeftReplayInfo info = weft_session_replay_info(session);
    weft_out_number(out, weft_session_frame(session), 4);
    weft_out_number(out, info.first, 4);
    weft_out_number(out, info.end, 4);
    weft_out_number(out, info.checked, 4);
    weft_out_text(out, info.text);
    weft_out_number(out, recording->stretch_count, 4);
    for (size_t i = 0; i < recording->stretch_count; i++) {
        weft_out_number(out, recording->stretches[i].number, 8);
        weft_out_number(out, recording->stretches[i].replay_frame, 4);
    }
}

static void drop_old_stretches(WeftFrameRecording *recording)
{
    size_t old = 0;
    while (old + 1 < recording->stretch_count &&
           (!recording->oldest || recording->stretches[old + 1].number <= recording->oldest->number))
        old++;
    recording->stretch_count -= old;
    memmove(recording->stretches, recording->stretches + old,
            recording->stretch_count * sizeof *recording->stretches);
}

bool weft_note_replay_frame(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    const WeftSession *session = weft_replay_of(inspector->manager);
    if (!session)
        return true;
    WeftReplayStretch now = {inspector->frame, weft_session_frame(session) + inspector->ends_update};
    if (recording->stretch_count) {
        WeftReplayStretch last = recording->stretches[recording->stretch_count - 1];
        if (last.replay_frame + (now.number - last.number) == now.replay_frame)
            return true;
        drop_old_stretches(recording);
    }
    if (!WEFT_GROW_AHEAD(inspector, recording->stretches, recording->stretch_count + 1))
        return false;
    recording->stretches[recording->stretch_count++] = now;
    return true;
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
    bool moves = frame != weft_session_frame(session);
    WeftStatus status = weft_replay_seek(session, frame);
    /* The frames that it has run again were no rollback. */
    inspector->blame.rolled_back = false;
    if (inspector->recording.on)
        weft_blame_look(inspector, WEFT_CAUSE_INSPECTOR);
    if (status != WEFT_OK)
        return WEFT_ANSWER_REFUSED;
    inspector->steps = 0;
    /* Where it lands is a frame of its own, so that the recording keeps the one that it has left. */
    inspector->frame += moves;
    if (moves && inspector->recording.on)
        weft_recording_add(inspector);
    return WEFT_ANSWER_OK;
}
