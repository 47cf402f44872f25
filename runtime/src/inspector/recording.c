/* Keeping frames within a budget, and reading them. */
#include "inspector/state.h"

#define HISTORY_NS 2000000U
enum {
    HISTORY_BYTES = 64 << 10,
    /* A peer needs several frames in each answer, to catch up with a game that goes on. */
    LEAST_HISTORY_FRAMES = 4,
    KEY_SPACING = 8,     /* the deltas between two keys are so many times a key, at least */
    LEAST_KEYS = 16,     /* in a full budget, as the frames of one key make room together */
    WORK_OF_A_FRAME = 64 /* beyond its bytes */
};

static uint64_t cost_of(size_t size)
{
    return weft_overhead(16) + size;
}

/* A header of that size, then the blame's delta, which is emptied. */
static void *store_delta(WeftInspector *inspector, size_t header, size_t size)
{
    WeftOut *delta = &inspector->blame.delta;
    size_t total = header + size + WEFT_DELTA_PADDING;
    unsigned char *stored = delta->failed ? NULL : weft_allocate(inspector->memory, total, 0);
    if (!stored)
        return NULL;
    if (size)
        memcpy(stored + header, delta->bytes, size);
    memset(stored + header + size, 0, WEFT_DELTA_PADDING);
    weft_out_cut(delta, 0);
    inspector->recording.bytes += cost_of(total);
    return stored;
}

static void release_stored(WeftInspector *inspector, void *stored)
{
    inspector->recording.bytes -= cost_of(weft_allocated_size(stored));
    weft_release(inspector->memory, stored);
}

static void remove_frame(WeftInspector *inspector, WeftFrame *frame)
{
    WeftFrameRecording *recording = &inspector->recording;
    *(frame->older ? &frame->older->newer : &recording->oldest) = frame->newer;
    *(frame->newer ? &frame->newer->older : &recording->newest) = frame->older;
    recording->count--;
    recording->read = recording->read == frame ? NULL : recording->read;
    for (WeftKey *key = frame->key, *base; key && !--key->users; key = base) {
        base = key->base;
        release_stored(inspector, key);
    }
    release_stored(inspector, frame);
}

void weft_recording_drop_after(WeftInspector *inspector, const WeftFrame *kept)
{
    while (inspector->recording.newest != kept)
        remove_frame(inspector, inspector->recording.newest);
}

void weft_recording_trim(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    const WeftFrame *needed = recording->shown ? recording->shown : recording->newest;
    size_t before = recording->count;
    while (recording->bytes > recording->budget && recording->oldest &&
           recording->oldest->key != needed->key) {
        do
            remove_frame(inspector, recording->oldest);
        while (recording->oldest->since_key);
    }
    if (recording->count < before)
        memmove(recording->frames, recording->frames + (before - recording->count),
                recording->count * sizeof(WeftFrame *));
}

WeftFrame *weft_recording_first_after(const WeftFrameRecording *recording, uint64_t number, uint64_t serial)
{
    size_t low = 0;
    for (size_t high = recording->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (recording->frames[middle]->number > number || recording->frames[middle]->serial > serial)
            high = middle;
        else
            low = middle + 1;
    }
    return low < recording->count ? recording->frames[low] : NULL;
}

void weft_recording_free(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    weft_recording_drop_after(inspector, NULL);
    weft_travel_close_viewer(inspector);
    weft_blame_free(&inspector->blame);
    weft_mirror_free(&recording->reader);
    weft_snapshot_destroy(recording->snapshot);
    weft_release(inspector->memory, recording->frames);
    weft_release(inspector->memory, recording->stretches);
    *recording = (WeftFrameRecording){
        .on = recording->on, .budget = recording->budget, .last_serial = recording->last_serial};
}

static bool apply_all(WeftMirror *mirror, const unsigned char *bytes, size_t size)
{
    for (WeftIn delta = {bytes, size, false}; weft_mirror_apply(mirror, &delta);) {
        if (!delta.left)
            return true;
        weft_in_bytes(&delta, 2);
        weft_in_text(&delta);
    }
    return false;
}

static bool apply_key(WeftMirror *mirror, const WeftKey *key)
{
    return (!key->base || apply_all(mirror, key->base->bytes, key->base->size)) &&
           apply_all(mirror, key->bytes, key->size);
}

bool weft_recording_replay(WeftMirror *mirror, const WeftFrame *has, const WeftFrame *wanted)
{
    const WeftFrame *frame = wanted;
    while (frame != has && frame->since_key)
        frame = frame->older;
    bool ok = frame == has || apply_key(mirror, frame->key);
    while (ok && frame != wanted) {
        frame = frame->newer;
        ok = apply_all(mirror, frame->bytes, frame->size);
    }
    return ok;
}

/* Ends each use of the reader. */
static bool note_reader(WeftFrameRecording *recording, bool ok, const WeftFrame *frame)
{
    if (!ok)
        weft_mirror_free(&recording->reader);
    recording->read = ok ? frame : NULL;
    return ok;
}

static bool open_reader(WeftInspector *inspector)
{
    WeftMirror *reader = &inspector->recording.reader;
    return reader->world || weft_mirror_init(reader, inspector->manager, inspector->tables.snapshotters);
}

bool weft_recording_read(WeftInspector *inspector, const WeftFrame *frame)
{
    WeftFrameRecording *recording = &inspector->recording;
    return note_reader(
        recording,
        open_reader(inspector) && weft_recording_replay(&recording->reader, recording->read, frame), frame);
}

/* For the state of the shadow. `base` may be NULL. */
static WeftKey *make_key(WeftInspector *inspector, WeftKey *base)
{
    WeftFrameRecording *recording = &inspector->recording;
    WeftOut *delta = &inspector->blame.delta;
    delta->failed = !open_reader(inspector) || (base && !apply_key(&recording->reader, base));
    if (!delta->failed)
        weft_delta_mirror(&(WeftDelta){&recording->reader, delta, !base}, &inspector->blame.shadow);
    size_t size = delta->size;
    WeftKey *key = note_reader(recording, !delta->failed, NULL)
                       ? store_delta(inspector, offsetof(WeftKey, bytes), size)
                       : NULL;
    if (!key)
        return NULL;
    key->base = base;
    key->users = 0;
    key->size = size;
    if (base)
        base->users++;
    return key;
}

/* A seek applies a sixteenth of a base in deltas at most, unless keys would then take much of the room. */
static WeftKey *choose_key(WeftInspector *inspector, WeftFrame *frame)
{
    WeftKey *latest = frame->size ? frame->older->key : NULL,
            *base = latest && latest->base ? latest->base : latest;
    frame->since_key = 0;
    if (!latest)
        return make_key(inspector, NULL);
    size_t work = frame->older->since_key + frame->size + WORK_OF_A_FRAME;
    size_t key_size = latest->base ? latest->size : frame->size;
    bool needs_a_base = key_size > base->size / 4;
    if (work < inspector->recording.budget / LEAST_KEYS &&
        (work < base->size / 16 || work < KEY_SPACING * (needs_a_base ? base->size : key_size))) {
        frame->since_key = work;
        return latest;
    }
    return make_key(inspector, needs_a_base ? NULL : base);
}

static bool add_frame(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    WeftBlame *blame = &inspector->blame;
    if (!WEFT_GROW_AHEAD(inspector, recording->frames, recording->count + 1) ||
        !weft_note_replay_frame(inspector) || (!blame->shadow.world && !weft_blame_start(inspector)))
        return false;
    weft_blame_end_frame(inspector);
    /* No delta is empty, as that stands for one that is not known. */
    if (!blame->delta.size)
        weft_out_bytes(&blame->delta, (unsigned char[]){WEFT_DELTA_CAUSE, WEFT_CAUSE_OUTSIDE, 0}, 3);
    size_t size = blame->is_new || !recording->newest ? 0 : blame->delta.size;
    WeftFrame *frame = store_delta(inspector, offsetof(WeftFrame, bytes), size);
    if (!frame)
        return false;
    frame->older = recording->newest;
    frame->size = size;
    frame->key = choose_key(inspector, frame);
    if (!frame->key) {
        release_stored(inspector, frame);
        return false;
    }
    frame->key->users++;
    frame->newer = NULL;
    frame->number = inspector->frame;
    frame->seconds = inspector->seconds;
    frame->serial = ++recording->last_serial;
    *(frame->older ? &frame->older->newer : &recording->oldest) = frame;
    recording->newest = recording->frames[recording->count++] = frame;
    blame->is_new = false;
    return true;
}

bool weft_recording_add(WeftInspector *inspector)
{
    WeftFrameRecording *recording = &inspector->recording;
    const char *refusal = add_frame(inspector) ? "" : "there is not enough memory";
    inspector->fault[0] = '\0';
    if (refusal[0]) {
        weft_blame_free(&inspector->blame);
    } else if (recording->oldest == recording->newest && recording->bytes > recording->budget) {
        weft_recording_drop_after(inspector, NULL);
        refusal = "one frame of this world does not fit the budget";
    }
    weft_recording_trim(inspector);
    (void)snprintf(recording->refusal, sizeof recording->refusal, "%s", refusal);
    return !refusal[0];
}

/* One entity's past. */

typedef struct Tracing {
    WeftManager *world;
    WeftEntity entity;
    WeftOut *out;
    WeftOut last;
    WeftOut now;
} Tracing;

static void observe(Tracing *tracing, WeftCause cause, const char *system, bool always)
{
    weft_out_cut(&tracing->now, 0);
    weft_put_entity(&tracing->now, tracing->world, tracing->entity, false);
    tracing->out->failed |= tracing->now.failed;
    if (!always && weft_out_equals(&tracing->last, tracing->now.bytes, tracing->now.size))
        return;
    weft_out_number(tracing->out, cause, 1);
    weft_out_text(tracing->out, system);
    weft_out_number(tracing->out, tracing->now.size, 4);
    weft_out_bytes(tracing->out, tracing->now.bytes, tracing->now.size);
    WeftOut older = tracing->last;
    tracing->last = tracing->now;
    tracing->now = older;
}

/* The reader has the frame before, if this one follows from that. */
static bool trace_frame(WeftInspector *inspector, Tracing *tracing, const WeftFrame *frame)
{
    WeftFrameRecording *recording = &inspector->recording;
    if (!frame->older || !frame->size) {
        if (!weft_recording_read(inspector, frame))
            return false;
        observe(tracing, WEFT_CAUSE_UNRECORDED, "", true);
        return true;
    }
    WeftIn delta = {frame->bytes, frame->size, false};
    bool ok = weft_mirror_apply(&recording->reader, &delta);
    while (ok && delta.left) {
        WeftCause cause = (WeftCause)weft_in_bytes(&delta, 2)[1];
        const char *system = weft_in_text(&delta);
        ok = weft_mirror_apply(&recording->reader, &delta);
        if (ok)
            observe(tracing, cause, system, false);
    }
    return note_reader(recording, ok, frame);
}

static bool trace(WeftInspector *inspector, Tracing *tracing, const WeftFrame *frame)
{
    WeftOut *out = tracing->out;
    if (!weft_recording_read(inspector, frame->older ? frame->older : frame))
        return false;
    tracing->world = inspector->recording.reader.world;
    tracing->world->row_keys = inspector->manager->row_keys;
    weft_put_entity(&tracing->last, tracing->world, tracing->entity, false);
    uint64_t deadline = weft_clock_ns() + HISTORY_NS;
    for (int count = 1; frame; frame = frame->newer, count++) {
        weft_out_number(out, frame->serial, 8);
        weft_out_number(out, frame->older ? frame->older->serial : 0, 8);
        weft_out_number(out, frame->number, 8);
        weft_out_double(out, frame->seconds);
        size_t at = out->size;
        weft_out_number(out, 0, 4);
        if (!trace_frame(inspector, tracing, frame))
            return false;
        weft_out_patch(out, at, out->size - at - 4);
        if (out->size > HISTORY_BYTES || (count >= LEAST_HISTORY_FRAMES && weft_clock_ns() > deadline))
            break;
    }
    return true;
}

WeftAnswer weft_ask_history(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftFrameRecording *recording = &inspector->recording;
    WeftOut empty = {.memory = inspector->memory};
    Tracing tracing = {NULL, weft_in_number(in, 8), out, empty, empty};
    uint64_t known = weft_in_number(in, 8);
    if (!weft_in_finished(in) || tracing.entity == WEFT_NO_ENTITY)
        return WEFT_ANSWER_INVALID;
    weft_out_number(out, recording->oldest ? recording->oldest->serial : 0, 8);
    weft_out_number(out, recording->newest ? recording->newest->serial : 0, 8);
    const WeftFrame *next = weft_recording_first_after(recording, UINT64_MAX, known);
    bool ok = !next || trace(inspector, &tracing, next);
    weft_out_free(&tracing.last);
    weft_out_free(&tracing.now);
    return ok ? WEFT_ANSWER_OK : weft_refuse(inspector, WEFT_ANSWER_REFUSED, WEFT_NO_ROOM_TO_READ);
}
