/* Recording, pausing and going to a frame. Frames and edits are dropped only where a request says so. */
#include "inspector/state.h"
#include "state/snapshot/image.h"

#include <weft/internal/system.h>

static void forget_searches(WeftInspector *inspector)
{
    for (size_t i = 0; i < WEFT_SEARCHES; i++)
        weft_search_free(&inspector->searches[i], inspector->memory);
}

void weft_travel_close_viewer(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    if (recording->viewer)
        forget_searches(inspector);
    weft_world_destroy(recording->viewer);
    recording->viewer = NULL;
    recording->read_only[0] = '\0';
}

static bool compose_frame(WeftInspector *inspector, const WeftFrame *frame)
{
    WeftFrameRecording *recording = &inspector->recording;
    if (!recording->snapshot)
        recording->snapshot = weft_snapshot_create_in(inspector->memory, inspector->manager);
    if (recording->snapshot && weft_recording_read(inspector, frame) &&
        weft_mirror_to_snapshot(&recording->reader, inspector->tables.snapshotters, recording->snapshot))
        return true;
    weft_refuse(inspector, WEFT_ANSWER_REFUSED, WEFT_NO_ROOM_TO_READ);
    return false;
}

/* A system's switch is part of the state, but what the user has chosen holds in every frame. */
static WeftStatus restore_game(WeftInspector *inspector)
{
    WeftManager *manager = inspector->manager;
    WeftStatus status =
        weft_snapshot_restore(manager, inspector->tables.snapshotters, inspector->recording.snapshot);
    weft_blame_forget_stamps(&inspector->blame);
    for (WeftSystemId id = 1; status == WEFT_OK && id < weft_allocated_size(inspector->switches); id++) {
        if (inspector->switches[id] != WEFT_SWITCH_UNTOUCHED)
            weft_system_set_enabled(manager, id, inspector->switches[id] == WEFT_SWITCH_ON);
    }
    return status;
}

static void note_shown(WeftInspector *inspector, WeftFrame *frame)
{
    inspector->recording.shown = frame->newer ? frame : NULL;
    inspector->recording.edited = false;
    inspector->frame = frame->number;
    inspector->seconds = frame->seconds;
}

bool weft_travel_return(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    if (!recording->shown)
        return true;
    if (!recording->viewer &&
        !(compose_frame(inspector, recording->newest) && restore_game(inspector) == WEFT_OK))
        return false;
    weft_travel_close_viewer(inspector);
    note_shown(inspector, recording->newest);
    return true;
}

static bool show_in_viewer(WeftInspector *inspector, const WeftFrame *frame)
{
    WeftFrameRecording *recording = &inspector->recording;
    if (!recording->viewer) {
        char reason[sizeof recording->read_only];
        (void)snprintf(reason, sizeof reason, "%.255s", inspector->fault);
        inspector->fault[0] = '\0';
        if (!weft_travel_return(inspector) ||
            (recording->viewer = weft_bare_twin(inspector->manager)) == NULL)
            return false;
        recording->viewer->on_error = weft_faults_note;
        memcpy(recording->read_only, reason, sizeof reason);
        forget_searches(inspector);
    }
    inspector->fault[0] = '\0';
    recording->viewer->row_keys = inspector->manager->row_keys;
    if (compose_frame(inspector, frame) &&
        weft_snapshot_restore(recording->viewer, inspector->tables.snapshotters, recording->snapshot) ==
            WEFT_OK)
        return true;
    weft_travel_close_viewer(inspector);
    note_shown(inspector, recording->newest);
    return false;
}

static bool show(WeftInspector *inspector, WeftFrame *frame)
{
    if (!frame->newer)
        return weft_travel_return(inspector);
    WeftStatus status = compose_frame(inspector, frame) ? restore_game(inspector) : WEFT_ERROR_MEMORY;
    if (status == WEFT_OK)
        weft_travel_close_viewer(inspector);
    else if (status != WEFT_ERROR_MISUSE || !show_in_viewer(inspector, frame))
        return false;
    note_shown(inspector, frame);
    return true;
}

/* The last with that number. For one that was never recorded it is the nearest, or else the next in the
 * direction of travel. */
static WeftFrame *find_frame(const WeftInspector *inspector, uint64_t number, bool nearest)
{
    WeftFrame *later = weft_recording_first_after(&inspector->recording, number, UINT64_MAX);
    WeftFrame *frame = !later ? inspector->recording.newest : later->older ? later->older : later;
    if (frame->number < number && frame->newer &&
        (nearest ? frame->newer->number - number < number - frame->number : number > inspector->frame))
        frame = frame->newer;
    while (frame->newer && frame->newer->number == frame->number)
        frame = frame->newer;
    return frame;
}

static WeftAnswer keep_edits(WeftInspector *inspector)
{
    return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "this frame has edits, which leaving it would drop");
}

static WeftAnswer seek(WeftInspector *inspector, uint64_t number, bool nearest, bool drops_edits)
{
    WeftFrameRecording *recording = &inspector->recording;
    if (!recording->oldest)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "no frame has been recorded");
    if (recording->edited && !drops_edits)
        return keep_edits(inspector);
    /* The present is recorded first, so that coming back to it loses nothing. */
    if (!recording->shown) {
        weft_blame_look(inspector, recording->on ? WEFT_CAUSE_OUTSIDE : WEFT_CAUSE_UNRECORDED);
        if (!weft_recording_add(inspector))
            return weft_refuse(inspector, WEFT_ANSWER_REFUSED, recording->refusal);
    }
    if (!show(inspector, find_frame(inspector, number, nearest)))
        return WEFT_ANSWER_REFUSED;
    inspector->paused = true;
    inspector->steps = 0;
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_seek(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    uint64_t number = weft_in_number(in, 8);
    bool nearest = weft_in_at_most(in, 1);
    bool drops_edits = weft_in_at_most(in, 1);
    (void)out;
    return weft_in_finished(in) ? seek(inspector, number, nearest, drops_edits) : WEFT_ANSWER_INVALID;
}

void weft_travel_branch(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    WeftBlame *blame = &inspector->blame;
    if (!recording->shown || recording->viewer) {
        weft_travel_return(inspector);
        return;
    }
    weft_recording_drop_after(inspector, recording->shown);
    weft_out_cut(&blame->delta, 0);
    if (blame->shadow.world && !weft_recording_replay(&blame->shadow, NULL, recording->shown))
        weft_blame_free(blame);
    weft_blame_look(inspector, recording->edited ? WEFT_CAUSE_INSPECTOR : WEFT_CAUSE_OUTSIDE);
    note_shown(inspector, recording->shown);
}

WeftAnswer weft_ask_branch(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (inspector->recording.viewer)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, inspector->recording.read_only);
    weft_travel_branch(inspector);
    return WEFT_ANSWER_OK;
}

/* In the past, a step goes through the recorded frames, and resuming goes on from the present. */
WeftAnswer weft_ask_pause(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    bool paused = weft_in_at_most(in, 1);
    uint32_t steps = weft_in_at_most(in, 1000000);
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (inspector->recording.shown && steps)
        return seek(inspector, inspector->frame + steps, false, false);
    if (!paused && inspector->recording.edited)
        return keep_edits(inspector);
    if (!paused && !weft_travel_return(inspector))
        return WEFT_ANSWER_REFUSED;
    inspector->paused = paused;
    inspector->steps = steps && inspector->steps < UINT32_MAX - steps ? inspector->steps + steps : steps;
    return WEFT_ANSWER_OK;
}

typedef enum RecordMode { RECORD_OFF, RECORD_ON, RECORD_DISCARD } RecordMode;

WeftAnswer weft_ask_record(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftFrameRecording *recording = &inspector->recording;
    RecordMode mode = (RecordMode)weft_in_at_most(in, RECORD_DISCARD);
    uint64_t budget = weft_in_number(in, 8);
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    bool starts = mode == RECORD_ON && !recording->on;
    if (mode == RECORD_DISCARD) {
        if (!weft_travel_return(inspector))
            return WEFT_ANSWER_REFUSED;
        weft_recording_free(inspector);
    }
    recording->on = mode == RECORD_ON;
    recording->budget = recording->on ? budget : recording->budget;
    weft_inspector_choose_hooks(inspector);
    if (starts && !recording->shown) {
        weft_blame_look(inspector, WEFT_CAUSE_UNRECORDED);
        weft_recording_add(inspector);
    }
    weft_recording_trim(inspector);
    return WEFT_ANSWER_OK;
}
