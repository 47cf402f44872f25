/* Reading a replay. Its input is converted by the code that converts a save's values. */
#include "modules/sessions/replay_file.h"

#include "modules/tables/tables.h"

#include <weft/tables.h>

#include <errno.h>

enum { PART_BODY_AT = WEFT_PART_HEAD_SIZE, PART_OVERHEAD = WEFT_PART_HEAD_SIZE + WEFT_CHECKSUM_SIZE };

static const WeftFileKind replay_file_kind = {WEFT_REPLAY_MAGIC, WEFT_REPLAY_VERSION, "play", "replay",
                                              "a Weft replay"};

static bool read_replay_bytes(WeftReplayFile *file, uint64_t offset, void *bytes, size_t size)
{
    enum { LONGEST_SEEK = 1 << 30 }; /* a long may have 32 bits */
    bool found = fseek(file->file, (long)(offset % LONGEST_SEEK), SEEK_SET) == 0;
    for (uint64_t i = 0; found && i < offset / LONGEST_SEEK; i++)
        found = fseek(file->file, LONGEST_SEEK, SEEK_CUR) == 0;
    return (found && fread(bytes, 1, size, file->file) == size) ||
           weft_load_fail(&file->load, WEFT_ERROR_FILE, "%s",
                          found && feof(file->file) ? "the file shrank while it was read" : strerror(errno));
}

/* Makes `*bytes` hold them. */
static bool fetch_replay_bytes(WeftReplayFile *file, uint64_t offset, unsigned char **bytes, uint64_t size)
{
    if (size > SIZE_MAX / 2 || !WEFT_GROW(file->session, *bytes, (size_t)size))
        return weft_load_fail(&file->load, WEFT_ERROR_MEMORY, "out of memory for reading the file");
    return read_replay_bytes(file, offset, *bytes, (size_t)size);
}

/* The header. */

static bool read_table_digests(WeftReplayFile *file)
{
    WeftManager *manager = file->session->manager;
    WeftText names = {file->other_tables, sizeof file->other_tables, 0};
    uint32_t count;
    if (!weft_load_u32(&file->load, &count, 4))
        return false;
    for (; count; count--) {
        const char *name;
        uint64_t digest;
        if (!weft_load_name(&file->load, &name) || !weft_load_u64(&file->load, &digest))
            return false;
        for (WeftTableId id = 1; manager->row_keys && id <= manager->row_keys->table_count; id++) {
            if (strcmp(name, weft_table_list(manager).tables[id - 1].row->name) == 0 &&
                digest != weft_table_digest(manager, id))
                weft_print(&names, "%s%s", *file->other_tables ? ", " : "", name);
        }
    }
    return true;
}

static bool read_replay_header(WeftReplayFile *file, uint64_t file_size, uint64_t *size)
{
    WeftLoad *load = &file->load;
    const WeftRowKeys *keys = load->manager->row_keys;
    unsigned char start[WEFT_HEADER_SIZE] = {0};
    if (!read_replay_bytes(file, 0, start, file_size < sizeof start ? (size_t)file_size : sizeof start))
        return false;
    *size = weft_little_get(start + WEFT_MAGIC_SIZE + 4, 8);
    *size = *size < file_size && *size >= WEFT_HEADER_SIZE ? *size : file_size;
    uint32_t rate;
    uint64_t digest;
    uint64_t numbering;
    if (!weft_load_header(load, start, *size) || !fetch_replay_bytes(file, 0, &file->header, *size) ||
        !weft_load_open(load, file->header, (size_t)*size) || !weft_load_u32(load, &rate, 4) ||
        !weft_load_u32(load, &file->players, 4) || !weft_load_u64(load, &digest) ||
        !weft_load_u64(load, &numbering) || !read_table_digests(file))
        return false;
    file->other_schema = digest != weft_schema_digest(file->session);
    file->other_order = keys && numbering != keys->numbering;
    load->item = file->pad.type.name;
    return weft_load_type(load, true) &&
           (load->next == load->end || weft_load_damaged(load, "bytes are left over")) &&
           weft_load_bind(load, &file->pad.whole);
}

/* Frames. */

static bool read_saved_pad(WeftReplayFile *file, WeftSavedPad *pad, unsigned char *encoded)
{
    WeftLoad *load = &file->load;
    const WeftSession *session = file->session;
    size_t size = weft_bits_get(&file->input, 1) ? (size_t)weft_bits_get(&file->input, WEFT_INPUT_LENGTH_BITS)
                                                 : pad->size;
    if (!weft_load_grow(load, &pad->bytes, size + 1, 1))
        return false;
    if (size > pad->size)
        memset(pad->bytes + pad->size, 0, size - pad->size);
    pad->size = size;
    weft_delta_get(&file->input, pad->bytes, size);
    const WeftType *type = file->pad.member.type;
    if (type && type->defaults)
        memcpy(file->value, type->defaults, session->input.value_size);
    else
        memset(file->value, 0, session->input.value_size);
    load->next = pad->bytes;
    load->end = pad->bytes + size;
    if (!weft_load_values(load, file->value, 1))
        return false;
    weft_input_encode(&session->input, session->manager, file->value, encoded);
    return load->next == load->end || weft_load_damaged(load, "an input has bytes left over");
}

static bool read_next_frame(WeftReplayFile *file)
{
    const WeftSession *session = file->session;
    uint32_t index = file->next++ - file->run_first;
    file->has_check = file->mask[index / 8] >> index % 8 & 1;
    file->check = file->has_check ? (uint32_t)weft_little_get(file->checks, 4) : 0;
    file->checks += file->has_check ? 4 : 0;
    size_t size = 1 + session->input.size;
    bool differs = weft_bits_get(&file->input, 1) != 0;
    for (uint32_t player = 0; differs && player < file->players && !weft_bits_overran(&file->input);
         player++) {
        if (!weft_bits_get(&file->input, 1))
            continue;
        if (player >= session->most_players)
            return weft_load_fail(&file->load, WEFT_ERROR_SCHEMA,
                                  "player %lu takes part, and the schema has only %lu `players`",
                                  (unsigned long)player, (unsigned long)session->most_players);
        unsigned char *to = session->record + player * size;
        memset(to, 0, size);
        *to = (unsigned char)weft_bits_get(&file->input, 1);
        if (*to && !read_saved_pad(file, &file->pads[player], to + 1))
            return false;
    }
    return !weft_bits_overran(&file->input) || weft_load_damaged(&file->load, "input is missing");
}

/* The part is in `bytes`. */
static bool begin_run(WeftReplayFile *file, const WeftReplayPart *part)
{
    WeftBitReader *in = &file->input;
    *in = (WeftBitReader){file->bytes + PART_BODY_AT, part->size, 0};
    uint32_t count = weft_bits_get32(in, 16);
    file->mask = weft_bits_take(in, (count + 7) / 8);
    size_t checks = 0;
    for (uint32_t i = 0; file->mask && i < (count + 7) / 8; i++)
        checks += weft_bit_count(file->mask[i]);
    file->checks = weft_bits_take(in, 4 * checks);
    if (!file->mask || !file->checks || !count || count > WEFT_MOST_PART_FRAMES ||
        count >= UINT32_MAX - part->frame)
        return weft_load_damaged(&file->load, "a count of frames is impossible");
    file->next = file->run_first = part->frame;
    file->run_end = part->frame + count;
    memset(file->session->record, 0, file->session->record_size);
    for (uint32_t player = 0; player < file->session->most_players; player++)
        file->pads[player].size = 0;
    return true;
}

size_t weft_replay_parts_until(const WeftReplayParts *parts, uint32_t frame)
{
    size_t low = 0;
    for (size_t high = parts->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (parts->all[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

WeftStatus weft_replay_file_read(WeftReplayFile *file, uint32_t frame)
{
    bool ok = true;
    if (frame < file->run_first || frame + 1 < file->next || frame >= file->run_end) {
        const WeftReplayPart *part = &file->runs.all[weft_replay_parts_until(&file->runs, frame) - 1];
        ok = fetch_replay_bytes(file, part->offset, &file->bytes, (uint64_t)PART_BODY_AT + part->size) &&
             begin_run(file, part) &&
             (frame < file->run_end || weft_load_damaged(&file->load, "it changed while it was read"));
    }
    while (ok && file->next <= frame)
        ok = read_next_frame(file);
    file->run_end = ok ? file->run_end : 0;
    return ok ? WEFT_OK : file->load.status;
}

WeftStatus weft_replay_file_load(WeftReplayFile *file, const WeftReplayPart *save)
{
    unsigned char *bytes = NULL;
    WeftStatus status = fetch_replay_bytes(file, save->offset + PART_OVERHEAD, &bytes, (uint64_t)save->size)
                            ? weft_session_load(file->session, bytes, save->size)
                            : file->load.status;
    weft_release(file->session->memory, bytes);
    return status;
}

/* Listing the parts. */

static bool list_part(WeftReplayFile *file, WeftReplayParts *parts, WeftReplayPart part)
{
    if (!WEFT_GROW_AHEAD(file->session, parts->all, parts->count + 1))
        return weft_load_fail(&file->load, WEFT_ERROR_MEMORY, "out of memory for reading the file");
    parts->all[parts->count++] = part;
    return true;
}

/* A keyframe may come before its frames. */
static bool is_next_part(const WeftReplayFile *file, WeftReplayPart part)
{
    if (!file->saves.count)
        return part.kind == WEFT_PART_START;
    uint32_t last_saved = file->saves.all[file->saves.count - 1].frame;
    if (part.kind == WEFT_PART_KEYFRAME)
        return part.frame > last_saved;
    return part.frame == file->end &&
           (part.kind == WEFT_PART_FRAMES || (part.kind == WEFT_PART_START && part.frame >= last_saved));
}

static bool accept_part(WeftReplayFile *file, WeftReplayPart part)
{
    if (!file->saves.count && part.kind == WEFT_PART_START)
        file->first = file->end = part.frame;
    file->is_whole = part.kind == WEFT_PART_END;
    if (part.kind >= WEFT_PART_END)
        return true;
    if (!is_next_part(file, part))
        return weft_load_damaged(&file->load, "its parts are out of order");
    if (part.kind != WEFT_PART_FRAMES)
        return list_part(file, &file->saves, part);
    bool ok = begin_run(file, &part);
    while (ok && file->next < file->run_end)
        ok = read_next_frame(file);
    file->end = file->run_end;
    return ok && list_part(file, &file->runs, part);
}

/* Up to the first that a crash has left unfinished. */
static bool list_parts(WeftReplayFile *file, uint64_t offset, uint64_t file_size)
{
    while (!file->is_whole && file_size - offset >= PART_OVERHEAD) {
        unsigned char head[WEFT_PART_HEAD_SIZE];
        if (!read_replay_bytes(file, offset, head, sizeof head))
            return false;
        WeftReplayPart part = {offset, (uint32_t)weft_little_get(head + 1, 4),
                               (uint32_t)weft_little_get(head + 5, 4), (WeftReplayPartKind)*head};
        if (part.size > file_size - offset - PART_OVERHEAD)
            break;
        uint64_t summed = (uint64_t)sizeof head + (weft_part_is_save(*head) ? 0 : part.size);
        if (!fetch_replay_bytes(file, offset, &file->bytes, summed + WEFT_CHECKSUM_SIZE))
            return false;
        if (weft_checksum_end(weft_checksum_begin(), file->bytes, (size_t)summed) !=
            weft_little_get(file->bytes + (size_t)summed, 8))
            break;
        if (!accept_part(file, part))
            return false;
        offset += (uint64_t)PART_OVERHEAD + part.size;
    }
    file->run_end = 0;
    return file->saves.count ||
           weft_load_fail(&file->load, WEFT_ERROR_FORMAT, "it ends before its first state");
}

WeftStatus weft_replay_file_open(WeftReplayFile *file, WeftSession *session, const char *path)
{
    WeftLoad *load = &file->load;
    file->session = session;
    *load = (WeftLoad){
        .kind = &replay_file_kind, .manager = session->manager, .modules = session->loaders, .path = path};
    weft_pad_type_init(&file->pad, session->manager);
    file->value = weft_allocate(session->memory, session->input.value_size, 0);
    if (!file->value || !WEFT_GROW(session, file->path, strlen(path) + 1) ||
        !WEFT_GROW(session, file->pads, session->most_players)) {
        weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for reading the file");
        return load->status;
    }
    load->path = memcpy(file->path, path, strlen(path) + 1);
    uint64_t file_size;
    uint64_t header_size;
    file->file = weft_file_open(path, WEFT_FILE_READ);
    if (!file->file || !weft_file_size(file->file, &file_size))
        weft_load_fail(load, WEFT_ERROR_FILE, "%s", strerror(errno));
    else if (read_replay_header(file, file_size, &header_size) && weft_load_check_indexes(load) &&
             list_parts(file, header_size, file_size))
        weft_load_check_indexes(load);
    return load->status;
}

void weft_replay_file_close(WeftReplayFile *file)
{
    const WeftSession *session = file->session;
    if (!session)
        return;
    if (file->file)
        (void)fclose(file->file);
    /* Otherwise that goes with the world's memory, which this session is the last to hold. */
    if (session->manager)
        weft_load_close(&file->load);
    for (uint32_t player = 0; file->pads && player < session->most_players; player++)
        weft_release(session->memory, file->pads[player].bytes);
    void *all[] = {file->path,  file->header, file->saves.all, file->runs.all,
                   file->bytes, file->pads,   file->value};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        weft_release(session->memory, all[i]);
}
