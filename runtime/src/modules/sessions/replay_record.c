/* Writing a replay. Confirmed frames gather in memory, and are appended twice a second. */
#include "modules/sessions/replay_format.h"
#include "modules/sessions/session.h"
#include "modules/tables/tables.h"
#include "state/save/encode.h"

#include <weft/tables.h>

#include <errno.h>

enum {
    GATHERED_BYTES = 16384,
    KEYFRAME_SECONDS = 30,       /* the least between two keyframes */
    KEYFRAME_BYTES_A_FRAME = 256 /* a large world has them less often, to cost no more than this */
};

typedef struct WeftReplayWriter {
    WeftSessionRecorder recorder;
    WeftSession *session;
    FILE *file;
    char *path;
    WeftStatus status; /* after a failure nothing more is written */

    bool started;
    uint32_t skipped; /* the session's count of frames, less the replay's */
    uint64_t keyframe_due;
    WeftBuffer save;

    /* The frames that wait. The check of the one after them may be there already. */
    uint32_t first;
    uint32_t count;
    uint32_t written_at; /* a tick */
    bool has_check[WEFT_MOST_PART_FRAMES + 1];
    uint32_t checks[WEFT_MOST_PART_FRAMES + 1];
    WeftBitWriter input;

    WeftPadType pad;
    WeftPlan plan;
    size_t pad_room;       /* the most bytes that a saved input takes, and those that encoding spills */
    unsigned char *record; /* of the frame before */
    WeftSavedPad *pads;
    unsigned char *pad_bytes; /* of those, and of one more */
    void *value;
} WeftReplayWriter;

static void fail_to_write(WeftReplayWriter *replay)
{
    if (replay->status != WEFT_OK)
        return;
    char text[640];
    (void)snprintf(text, sizeof text, "cannot write the replay '%.400s': %s", replay->path, strerror(errno));
    replay->status = WEFT_ERROR_FILE;
    if (replay->session->manager)
        weft_fail(replay->session->manager, WEFT_ERROR_FILE, "%s", text);
    else
        weft_print_error(WEFT_ERROR_FILE, text, NULL);
}

static void append_bytes(void *target, const void *bytes, size_t size)
{
    WeftReplayWriter *replay = target;
    if (replay->status == WEFT_OK && fwrite(bytes, 1, size, replay->file) != size)
        fail_to_write(replay);
}

static void begin_appending(WeftReplayWriter *replay, WeftWriter *writer)
{
    weft_writer_begin(writer, WEFT_TO_SAVE);
    writer->sink = append_bytes;
    writer->target = replay;
}

static void begin_part(WeftReplayWriter *replay, WeftWriter *writer, WeftReplayPartKind kind, uint32_t frame,
                       size_t size)
{
    begin_appending(replay, writer);
    weft_put(writer, kind, 1);
    weft_put(writer, frame, 4);
    weft_put(writer, size, 4);
}

/* The system then has it, whatever becomes of this process. Waiting for the disk would cost frames. */
static void pass_to_system(WeftReplayWriter *replay)
{
    if (replay->status == WEFT_OK && fflush(replay->file) != 0)
        fail_to_write(replay);
}

static void put_replay_header(WeftReplayWriter *replay, WeftWriter *writer, uint64_t size)
{
    WeftManager *manager = replay->session->manager;
    weft_put_bytes(writer, WEFT_REPLAY_MAGIC, WEFT_MAGIC_SIZE);
    weft_put(writer, WEFT_REPLAY_VERSION, 4);
    weft_put(writer, size, 8);
    weft_put(writer, (WeftBits){.f32 = replay->session->rate}.u32, 4);
    weft_put(writer, replay->session->most_players, 4);
    weft_put(writer, weft_schema_digest(replay->session), 8);
    weft_put(writer, manager->row_keys ? manager->row_keys->numbering : 0, 8);
    uint32_t table_count = manager->row_keys ? manager->row_keys->table_count : 0;
    weft_put(writer, table_count, 4);
    for (WeftTableId id = 1; id <= table_count; id++) {
        weft_put_name(writer, weft_table_list(manager).tables[id - 1].row->name);
        weft_put(writer, weft_table_digest(manager, id), 8);
    }
    replay->plan = weft_encode_type(writer, &replay->pad.type);
}

static void append_header(WeftReplayWriter *replay)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_MEASURE);
    put_replay_header(replay, &writer, 0);
    uint64_t size = weft_writer_size(&writer) + WEFT_CHECKSUM_SIZE;
    begin_appending(replay, &writer);
    put_replay_header(replay, &writer, size);
    weft_writer_end(&writer);
    pass_to_system(replay);
}

static void append_frames(WeftReplayWriter *replay)
{
    uint32_t count = replay->count;
    replay->written_at = replay->session->tick;
    if (!count)
        return;
    size_t size = 2 + (count + 7) / 8 + weft_bits_size(&replay->input);
    for (uint32_t i = 0; i < count; i++)
        size += replay->has_check[i] ? 4 : 0;
    WeftWriter writer;
    begin_part(replay, &writer, WEFT_PART_FRAMES, replay->first, size);
    weft_put(&writer, count, 2);
    WeftBitWriter mask = {weft_room(&writer, (count + 7) / 8), (count + 7) / 8, 0};
    for (uint32_t i = 0; i < count; i++)
        weft_bits_put(&mask, replay->has_check[i], 1);
    for (uint32_t i = 0; i < count; i++) {
        if (replay->has_check[i])
            weft_put(&writer, replay->checks[i], 4);
    }
    weft_put_bytes(&writer, replay->input.bytes, weft_bits_size(&replay->input));
    weft_writer_end(&writer);
    pass_to_system(replay);

    replay->has_check[0] = replay->has_check[count];
    replay->checks[0] = replay->checks[count];
    memset(replay->has_check + 1, 0, count * sizeof *replay->has_check);
    replay->first += count;
    replay->count = 0;
    replay->input.at = 0;
    memset(replay->record, 0, replay->session->record_size);
    for (uint32_t player = 0; player < replay->session->most_players; player++)
        replay->pads[player].size = 0;
}

/* A failure is reported. */
static WeftStatus append_save(WeftReplayWriter *replay, WeftReplayPartKind kind, uint32_t frame,
                              const WeftSnapshot *state)
{
    WeftSession *session = replay->session;
    WeftSnapshotParts parts = weft_session_snapshot_parts(session);
    WeftStatus status = state ? weft_snapshot_save_memory_with(&parts, state, &replay->save)
                              : weft_world_save_memory(session->manager, session->savers, &replay->save);
    uint64_t size = replay->save.size;
    uint64_t least = (uint64_t)((float)KEYFRAME_SECONDS * session->rate) + 1;
    replay->keyframe_due =
        frame + (size / KEYFRAME_BYTES_A_FRAME > least ? size / KEYFRAME_BYTES_A_FRAME : least);
    if (status != WEFT_OK)
        return status;
    if (size > UINT32_MAX) {
        weft_fail(session->manager, WEFT_ERROR_CAPACITY, "cannot record a world whose save is over 4 GB");
        return WEFT_ERROR_CAPACITY;
    }
    WeftWriter writer;
    begin_part(replay, &writer, kind, frame, replay->save.size);
    weft_writer_end(&writer);
    append_bytes(replay, replay->save.data, replay->save.size);
    pass_to_system(replay);
    return WEFT_OK;
}

static void put_saved_pad(WeftReplayWriter *replay, WeftSavedPad *before, const unsigned char *encoded)
{
    const WeftSession *session = replay->session;
    unsigned char *bytes = replay->pad_bytes + session->most_players * replay->pad_room;
    weft_input_decode(&session->input, NULL, encoded, replay->value);
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_SAVE);
    writer.keys = session->input.keys;
    writer.window = bytes;
    weft_encode_values(&writer, &replay->plan, replay->value, 1);
    size_t size = (size_t)weft_writer_size(&writer);
    weft_bits_put(&replay->input, size != before->size, 1);
    weft_bits_put(&replay->input, size, size != before->size ? WEFT_INPUT_LENGTH_BITS : 0);
    if (size > before->size)
        memset(before->bytes + before->size, 0, size - before->size);
    weft_delta_put(&replay->input, bytes, before->bytes, size);
    memcpy(before->bytes, bytes, size);
    before->size = size;
}

static void replay_confirmed(WeftSessionRecorder *recorder, uint32_t frame, const unsigned char *record)
{
    WeftReplayWriter *replay = (WeftReplayWriter *)recorder;
    const WeftSession *session = replay->session;
    (void)frame;
    if (!replay->started || replay->status != WEFT_OK)
        return;
    if (replay->count == WEFT_MOST_PART_FRAMES || weft_bits_size(&replay->input) > GATHERED_BYTES)
        append_frames(replay);
    replay->count++;
    bool differs = memcmp(record, replay->record, session->record_size) != 0;
    weft_bits_put(&replay->input, differs, 1);
    size_t size = 1 + session->input.size;
    for (uint32_t player = 0; differs && player < session->most_players; player++) {
        const unsigned char *now = record + player * size;
        bool has_changed = memcmp(now, replay->record + player * size, size) != 0;
        weft_bits_put(&replay->input, has_changed, 1);
        weft_bits_put(&replay->input, *now, has_changed);
        if (has_changed && *now)
            put_saved_pad(replay, &replay->pads[player], now + 1);
    }
    memcpy(replay->record, record, session->record_size);
}

static void replay_hashed(WeftSessionRecorder *recorder, uint32_t frames, uint64_t hash,
                          const WeftSnapshot *state)
{
    WeftReplayWriter *replay = (WeftReplayWriter *)recorder;
    uint32_t frame = frames - replay->skipped;
    if (!replay->started || replay->status != WEFT_OK || frame - replay->first > replay->count)
        return;
    replay->has_check[frame - replay->first] = true;
    replay->checks[frame - replay->first] = (uint32_t)hash;
    /* Without this keyframe, seeking only takes longer. */
    if (frame >= replay->keyframe_due)
        (void)append_save(replay, WEFT_PART_KEYFRAME, frame, state);
}

static void replay_replaced(WeftSessionRecorder *recorder, uint32_t frames, const WeftSnapshot *state)
{
    WeftReplayWriter *replay = (WeftReplayWriter *)recorder;
    if (replay->status != WEFT_OK)
        return;
    append_frames(replay);
    replay->first = replay->started ? replay->first : frames;
    replay->skipped = frames - replay->first;
    replay->started = true;
    replay->has_check[0] = false;
    WeftStatus status = append_save(replay, WEFT_PART_START, replay->first, state);
    replay->status = status != WEFT_OK ? status : replay->status;
}

static void replay_stepped(WeftSessionRecorder *recorder)
{
    WeftReplayWriter *replay = (WeftReplayWriter *)recorder;
    const WeftSession *session = replay->session;
    /* Here the checks have all come. The other half of the room is for one step that confirms many frames. */
    if ((float)(session->tick - replay->written_at) >= session->rate / 2 ||
        replay->count >= WEFT_MOST_PART_FRAMES / 2 || weft_bits_size(&replay->input) >= GATHERED_BYTES / 2)
        append_frames(replay);
}

static WeftStatus replay_end(WeftSessionRecorder *recorder)
{
    WeftReplayWriter *replay = (WeftReplayWriter *)recorder;
    WeftMemory *memory = replay->session->memory;
    if (replay->file) {
        append_frames(replay);
        WeftWriter writer;
        begin_part(replay, &writer, WEFT_PART_END, replay->first, 0);
        weft_writer_end(&writer);
        /* A pipe has no disk. */
        if (replay->status == WEFT_OK && !weft_file_sync(replay->file) && errno != EINVAL)
            fail_to_write(replay);
        if (fclose(replay->file) != 0)
            fail_to_write(replay);
    }
    WeftStatus status = replay->status;
    replay->session->recorder = NULL;
    weft_buffer_free(memory, &replay->save);
    void *all[] = {replay->path,      replay->input.bytes, replay->record, replay->pads,
                   replay->pad_bytes, replay->value,       replay};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        weft_release(memory, all[i]);
    return status;
}

static bool allocate_replay_writer(WeftReplayWriter *replay, const char *path)
{
    const WeftSession *session = replay->session;
    WeftManager *manager = session->manager;
    size_t players = session->most_players;
    replay->pad_room = 8;
    for (size_t i = 0; i < session->input.leaf_count; i++) {
        const WeftField *field = session->input.leaves[i].field;
        replay->pad_room += field->kind == WEFT_KIND_REFERENCE ? 1 + WEFT_LONGEST_KEY : field->size + 7;
    }
    replay->input.room = GATHERED_BYTES + 1 + players * (replay->pad_room * 9 / 8 + 4);
    if (!WEFT_GROW(manager, replay->path, strlen(path) + 1) ||
        !WEFT_GROW(manager, replay->input.bytes, replay->input.room) ||
        !WEFT_GROW(manager, replay->record, session->record_size) ||
        !WEFT_GROW(manager, replay->pads, players) ||
        !WEFT_GROW(manager, replay->pad_bytes, (players + 1) * replay->pad_room))
        return false;
    memcpy(replay->path, path, strlen(path) + 1);
    for (size_t player = 0; player < players; player++)
        replay->pads[player].bytes = replay->pad_bytes + player * replay->pad_room;
    replay->value = weft_allocate(session->memory, session->input.value_size, 0);
    return replay->value != NULL;
}

static WeftStatus begin_recording(WeftSession *session, const char *path)
{
    WeftReplayWriter *replay = weft_allocate_zeroed(session->memory, sizeof *replay, 0);
    if (!replay) {
        weft_out_of_memory(session->manager, "recording a replay");
        return WEFT_ERROR_MEMORY;
    }
    replay->recorder =
        (WeftSessionRecorder){replay_confirmed, replay_hashed, replay_replaced, replay_stepped, replay_end};
    replay->session = session;
    replay->written_at = session->tick;
    session->recorder = &replay->recorder;
    weft_pad_type_init(&replay->pad, session->manager);
    bool has_memory = allocate_replay_writer(replay, path);
    if (has_memory && (replay->file = weft_file_open(path, WEFT_FILE_WRITE)) == NULL)
        fail_to_write(replay);
    if (replay->file)
        append_header(replay);
    /* A kind loses its states only for lack of memory. */
    if (!has_memory || (replay->status == WEFT_OK && !session->kind->retell(session))) {
        weft_out_of_memory(session->manager, "recording a replay");
        replay->status = WEFT_ERROR_MEMORY;
    }
    return replay->status == WEFT_OK ? WEFT_OK : replay_end(&replay->recorder);
}

WeftStatus weft_session_record(WeftSession *session, const char *path)
{
    if (!weft_session_enter(session, "record a replay"))
        return WEFT_ERROR_MISUSE;
    WeftStatus status = session->recorder ? session->recorder->end(session->recorder) : WEFT_OK;
    if (path && session->kind->retell) {
        status = begin_recording(session, path);
    } else if (path) {
        weft_fail(session->manager, WEFT_ERROR_MISUSE, "cannot record a replay of this kind of session");
        status = WEFT_ERROR_MISUSE;
    }
    weft_session_leave(session);
    return status;
}
