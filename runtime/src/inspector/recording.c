/* Keeping snapshots within a budget, going back to one, and reading an entity's past. */
#include "inspector/state.h"
#include "state/snapshot/snapshot.h"

#define HISTORY_NS 2000000U
/* A peer needs several frames in each answer, to catch up with a game that goes on. */
enum { HISTORY_BYTES = 64 << 10, LEAST_HISTORY_FRAMES = 4 };

static void *allocate_within_budget(size_t size, size_t align, void *user)
{
    WeftFrameRecording *recording = user;
    void *pointer = recording->bytes + size <= recording->budget ? weft_os_allocate(size, align, NULL) : NULL;
    recording->bytes += pointer ? size : 0;
    return pointer;
}

static void release_to_budget(void *pointer, size_t size, void *user)
{
    ((WeftFrameRecording *)user)->bytes -= size;
    weft_os_release(pointer, size, NULL);
}

/* Returns its snapshot, which the caller reuses or destroys. */
static WeftSnapshot *remove_frame(WeftFrameRecording *recording, WeftFrame *frame)
{
    WeftSnapshot *snapshot = frame->snapshot;
    *(frame->older ? &frame->older->newer : &recording->oldest) = frame->newer;
    *(frame->newer ? &frame->newer->older : &recording->newest) = frame->older;
    weft_release(recording->memory, frame);
    return snapshot;
}

void weft_recording_drop_future(WeftFrameRecording *recording)
{
    while (recording->shown && recording->newest != recording->shown)
        weft_snapshot_destroy(remove_frame(recording, recording->newest));
    recording->shown = NULL;
}

void weft_recording_free(WeftFrameRecording *recording)
{
    while (recording->oldest)
        weft_snapshot_destroy(remove_frame(recording, recording->oldest));
    if (recording->memory)
        weft_memory_destroy(recording->memory);
    weft_world_destroy(recording->past);
    *recording = (WeftFrameRecording){
        .on = recording->on, .budget = recording->budget, .last_serial = recording->last_serial};
}

/* The oldest frames make room, and a snapshot of theirs is used again if it is large enough. */
static WeftStatus take_snapshot(WeftInspector *inspector, WeftSnapshot **snapshot)
{
    WeftFrameRecording *recording = &inspector->recording;
    for (bool reused = false;;) {
        if (!reused)
            *snapshot = weft_snapshot_create_in(recording->memory, inspector->manager);
        inspector->fault[0] = '\0';
        WeftStatus status =
            *snapshot ? weft_snapshot_take(inspector->manager, inspector->tables.snapshotters, *snapshot)
                      : WEFT_ERROR_MEMORY;
        if (status == WEFT_OK)
            return status;
        weft_snapshot_destroy(*snapshot);
        if (status != WEFT_ERROR_MEMORY || (!reused && !recording->oldest))
            return status;
        reused = !reused;
        if (reused)
            *snapshot = remove_frame(recording, recording->oldest);
    }
}

static WeftStatus add_frame(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    const WeftBlame *blame = &inspector->blame;
    WeftAllocator allocator = {allocate_within_budget, release_to_budget, recording};
    if (!recording->memory)
        recording->memory = weft_memory_create(&(WeftWorldDesc){.allocator = allocator});
    WeftSnapshot *snapshot = NULL;
    WeftStatus status = recording->memory ? take_snapshot(inspector, &snapshot) : WEFT_ERROR_MEMORY;
    if (status != WEFT_OK)
        return status;

    size_t observations = blame->has_last ? blame->observations.size : 0,
           state = blame->has_last ? blame->last.size : 0;
    WeftFrame *frame;
    while ((frame = weft_allocate(recording->memory, sizeof *frame + observations + state, 0)) == NULL &&
           recording->oldest)
        weft_snapshot_destroy(remove_frame(recording, recording->oldest));
    if (!frame) {
        weft_snapshot_destroy(snapshot);
        return WEFT_ERROR_MEMORY;
    }
    *frame = (WeftFrame){.older = recording->newest,
                         .number = inspector->frame,
                         .serial = ++recording->last_serial,
                         .snapshot = snapshot,
                         .followed = blame->has_last ? blame->entity : WEFT_NO_ENTITY,
                         .observations_size = observations,
                         .state_size = state};
    if (observations)
        memcpy(frame->bytes, blame->observations.bytes, observations);
    if (state)
        memcpy(frame->bytes + observations, blame->last.bytes, state);
    *(frame->older ? &frame->older->newer : &recording->oldest) = frame;
    recording->newest = frame;
    return WEFT_OK;
}

bool weft_recording_add(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    WeftStatus status = add_frame(inspector);
    (void)snprintf(recording->refusal, sizeof recording->refusal, "%.255s",
                   status == WEFT_OK             ? ""
                   : status == WEFT_ERROR_MEMORY ? "one snapshot of this world does not fit the budget"
                                                 : inspector->fault);
    inspector->fault[0] = '\0';
    weft_out_cut(&inspector->blame.observations, 0);
    return status == WEFT_OK;
}

WeftAnswer weft_ask_record(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftFrameRecording *recording = &inspector->recording;
    bool on = weft_in_at_most(in, 1), starts = on && !recording->on;
    uint64_t budget = weft_in_number(in, 8);
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (starts)
        weft_recording_free(recording);
    if (on != recording->on)
        weft_blame_restart(&inspector->blame);
    recording->on = on;
    recording->budget = on ? budget : recording->budget;
    while (recording->oldest && recording->oldest != recording->shown && recording->bytes > recording->budget)
        weft_snapshot_destroy(remove_frame(recording, recording->oldest));
    weft_inspector_choose_hooks(inspector);
    if (starts)
        weft_recording_add(inspector);
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_seek(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftFrameRecording *recording = &inspector->recording;
    uint64_t number = weft_in_number(in, 8);
    (void)out;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (!recording->oldest)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "no frame has been recorded");
    /* The present is recorded first, so that coming back to it loses nothing. */
    if (!recording->shown) {
        weft_blame_look(inspector, WEFT_CAUSE_OUTSIDE);
        if (!weft_recording_add(inspector))
            return weft_refuse(inspector, WEFT_ANSWER_REFUSED, recording->refusal);
    }
    WeftFrame *frame = recording->newest;
    while (frame->number > number && frame->older)
        frame = frame->older;
    if (weft_snapshot_restore(inspector->manager, inspector->tables.snapshotters, frame->snapshot) != WEFT_OK)
        return WEFT_ANSWER_REFUSED;
    recording->shown = frame;
    inspector->frame = frame->number;
    inspector->paused = true;
    inspector->steps = 0;
    weft_blame_restart(&inspector->blame);
    return WEFT_ANSWER_OK;
}

static bool put_frame(WeftInspector *inspector, WeftOut *out, const WeftFrame *frame, WeftEntity entity)
{
    WeftFrameRecording *recording = &inspector->recording;
    bool followed = frame->followed == entity;
    weft_out_number(out, frame->serial, 8);
    weft_out_number(out, frame->older ? frame->older->serial : 0, 8);
    weft_out_number(out, frame->number, 8);
    weft_out_number(out, followed, 1);
    weft_out_number(out, followed ? frame->observations_size : 0, 4);
    size_t at = out->size;
    weft_out_number(out, followed ? frame->state_size : 0, 4);
    if (followed) {
        weft_out_bytes(out, frame->bytes, frame->observations_size + frame->state_size);
        return true;
    }
    if (!recording->past)
        recording->past = weft_world_create(inspector->manager->schema, NULL,
                                            &(WeftWorldDesc){.on_error = weft_faults_note});
    if (recording->past) {
        recording->past->layout = inspector->manager->layout;
        recording->past->row_keys = inspector->manager->row_keys;
    }
    if (!recording->past ||
        weft_snapshot_restore(recording->past, inspector->tables.snapshotters, frame->snapshot) != WEFT_OK)
        return false;
    weft_put_entity(out, recording->past, entity, false);
    weft_out_patch(out, at, out->size - at - 4);
    return true;
}

WeftAnswer weft_ask_history(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftFrameRecording *recording = &inspector->recording;
    WeftEntity entity = weft_in_number(in, 8);
    uint64_t known = weft_in_number(in, 8), deadline = weft_clock_ns() + HISTORY_NS;
    if (!weft_in_finished(in) || entity == WEFT_NO_ENTITY)
        return WEFT_ANSWER_INVALID;
    weft_out_number(out, recording->oldest ? recording->oldest->serial : 0, 8);
    weft_out_number(out, recording->newest ? recording->newest->serial : 0, 8);
    const WeftFrame *next = NULL;
    for (const WeftFrame *frame = recording->newest; frame && frame->serial > known; frame = frame->older)
        next = frame;
    for (int count = 1; next; next = next->newer, count++) {
        if (!put_frame(inspector, out, next, entity))
            return WEFT_ANSWER_REFUSED;
        if (out->size > HISTORY_BYTES || (count >= LEAST_HISTORY_FRAMES && weft_clock_ns() > deadline))
            break;
    }
    return WEFT_ANSWER_OK;
}
