/* Playing a replay, and seeking in it. A seek runs from the nearest earlier state: the world's own, a save in
 * the file, or one of a few snapshots that lie closer together the nearer they are. */
#include "modules/sessions/replay.h"

#include "modules/sessions/replay_file.h"
#include "modules/sessions/session.h"

#include <weft/internal/system.h>

enum {
    MOST_BOOKMARKS = 16,
    BOOKMARK_SPACING = 64 /* frames; fewer than these are quicker to run than to skip */
};

typedef struct WeftBookmark {
    WeftSnapshot *snapshot;
    uint32_t frame;
} WeftBookmark;

typedef struct WeftReplay {
    WeftSession session;
    WeftReplayFile file;
    WeftReplayInfo info;
    char text[448];
    bool is_asking;  /* the observers, whether it may step */
    bool is_sound;   /* the world is as `frame` begins */
    uint32_t played; /* all frames before this have run, and been checked */
    uint32_t agreed; /* the last state on the way here that is known to be the recorded one */
    WeftBookmark bookmarks[MOST_BOOKMARKS]; /* in the order of their frames */
    uint32_t bookmark_count;
    uint32_t most_bookmarks;
} WeftReplay;

/* Bookmarks. */

/* Drops the one that leaves the smallest gap for its distance from that frame, and returns its snapshot. */
static WeftSnapshot *drop_bookmark(WeftReplay *replay, uint32_t frame)
{
    WeftBookmark *marks = replay->bookmarks;
    uint32_t best = 0;
    double least = 0;
    for (uint32_t i = 0; i < replay->bookmark_count; i++) {
        uint32_t before = i ? marks[i - 1].frame : replay->info.first;
        uint32_t after = i + 1 < replay->bookmark_count ? marks[i + 1].frame : replay->info.end;
        after = marks[i].frame < frame && frame < after ? frame : after;
        uint32_t distance = marks[i].frame < frame ? frame - marks[i].frame : marks[i].frame - frame;
        double loss = (double)(after - before) / distance;
        if (!i || loss < least) {
            least = loss;
            best = i;
        }
    }
    WeftSnapshot *snapshot = marks[best].snapshot;
    memmove(marks + best, marks + best + 1, (--replay->bookmark_count - best) * sizeof *marks);
    return snapshot;
}

static uint32_t bookmarks_until(const WeftReplay *replay, uint32_t frame)
{
    uint32_t count = 0;
    while (count < replay->bookmark_count && replay->bookmarks[count].frame <= frame)
        count++;
    return count;
}

static void keep_bookmark(WeftReplay *replay)
{
    WeftBookmark *marks = replay->bookmarks;
    WeftBookmark mark = {NULL, replay->session.frame};
    uint32_t index = bookmarks_until(replay, mark.frame);
    if (!replay->most_bookmarks || (index && marks[index - 1].frame == mark.frame))
        return;
    if (replay->bookmark_count == replay->most_bookmarks)
        mark.snapshot = drop_bookmark(replay, mark.frame);
    if (!weft_session_take(&replay->session, &mark.snapshot)) {
        weft_snapshot_destroy(mark.snapshot);
        replay->most_bookmarks = replay->bookmark_count;
        return;
    }
    index = bookmarks_until(replay, mark.frame);
    memmove(marks + index + 1, marks + index, (replay->bookmark_count++ - index) * sizeof *marks);
    marks[index] = mark;
}

/* Checking. */

static void report_verdict(WeftReplay *replay, WeftReplayVerdict verdict)
{
    replay->info.verdict = verdict;
    weft_print_error(WEFT_OK, replay->text, NULL);
}

static void judge_content(WeftReplay *replay)
{
    const WeftReplayFile *file = &replay->file;
    if (!file->other_schema && !*file->other_tables)
        return;
    WeftText text = {replay->text, sizeof replay->text, 0};
    weft_print(&text, "the replay cannot be checked, as it was recorded with %s",
               file->other_schema ? "another schema" : "");
    if (*file->other_tables)
        weft_print(&text, "%sother rows in %s", file->other_schema ? ", and " : "", file->other_tables);
    report_verdict(replay, WEFT_REPLAY_UNCHECKED);
}

static void note_difference(WeftReplay *replay, uint32_t frame)
{
    WeftText text = {replay->text, sizeof replay->text, 0};
    weft_print(&text, "the replay differs from the recorded game after ");
    if (replay->agreed < frame)
        weft_print(&text, "one of the frames %lu to ", (unsigned long)replay->agreed);
    else
        weft_print(&text, "frame ");
    weft_print(&text, "%lu%s", (unsigned long)frame,
               replay->file.other_order ? "; the tables' rows were loaded in another order" : "");
    replay->info.differs_at = frame;
    report_verdict(replay, WEFT_REPLAY_DIFFERS);
}

/* The file has read the frame that is about to begin. */
static void check_world(WeftReplay *replay)
{
    const WeftSession *session = &replay->session;
    WeftReplayInfo *info = &replay->info;
    uint32_t frame = session->frame;
    if (!replay->file.has_check || info->verdict == WEFT_REPLAY_UNCHECKED ||
        (info->verdict == WEFT_REPLAY_DIFFERS && frame > info->differs_at))
        return;
    if (frame > info->checked &&
        (uint32_t)weft_world_hash(session->manager, session->savers) != replay->file.check) {
        note_difference(replay, frame - 1);
        return;
    }
    replay->agreed = frame;
    if (frame == replay->played && frame > info->checked)
        info->checked = frame;
}

/* Playing. */

static void set_replay_frame(WeftReplay *replay, uint32_t frame)
{
    replay->session.frame = replay->session.confirmed = frame;
}

static WeftStatus load_replay_save(WeftReplay *replay, const WeftReplayPart *save)
{
    replay->is_sound = false;
    WeftStatus status = weft_replay_file_load(&replay->file, save);
    if (status != WEFT_OK)
        return status;
    set_replay_frame(replay, replay->agreed = save->frame);
    replay->is_sound = true;
    return WEFT_OK;
}

static WeftStatus play_frame(WeftReplay *replay, WeftFrameRun how)
{
    WeftSession *session = &replay->session;
    WeftReplayFile *file = &replay->file;
    uint32_t frame = session->frame;
    WeftStatus status = weft_replay_file_read(file, frame);
    if (status != WEFT_OK)
        return status;
    /* It stays so if the game jumps out of the frame. */
    replay->is_sound = false;
    if (how != WEFT_FRAME_SHOWN)
        weft_repeats_hold_back(session->manager);
    if (!weft_session_run_frame(session, frame++, session->record, how))
        return WEFT_ERROR_MEMORY;
    const WeftReplayPart *save = &file->saves.all[weft_replay_parts_until(&file->saves, frame) - 1];
    if (save->frame == frame && save->kind == WEFT_PART_START)
        status = load_replay_save(replay, save);
    if (status == WEFT_OK && frame < file->end)
        status = weft_replay_file_read(file, frame);
    if (status != WEFT_OK)
        return status;
    replay->is_sound = true;
    replay->played += replay->played + 1 == frame;
    set_replay_frame(replay, frame);
    if (frame < file->end)
        check_world(replay);
    return WEFT_OK;
}

/* A keyframe is what playing would give only while the game is the recorded one. */
static WeftReplayPart *save_before(const WeftReplay *replay, uint32_t frame)
{
    const WeftReplayParts *saves = &replay->file.saves;
    WeftReplayPart *save = &saves->all[weft_replay_parts_until(saves, frame) - 1];
    while (save->kind != WEFT_PART_START && replay->info.verdict != WEFT_REPLAY_AGREES)
        save--;
    return save;
}

/* Leaves the world at or before that frame, or unsound after finding a damaged keyframe. */
static WeftStatus approach_frame(WeftReplay *replay, uint32_t frame)
{
    WeftSession *session = &replay->session;
    WeftReplayPart *save = save_before(replay, frame);
    uint32_t index = bookmarks_until(replay, frame);
    const WeftBookmark *mark =
        index && replay->bookmarks[index - 1].frame >= save->frame ? &replay->bookmarks[index - 1] : NULL;
    if (replay->is_sound && session->frame <= frame &&
        (uint64_t)session->frame + BOOKMARK_SPACING > (mark ? mark->frame : save->frame))
        return WEFT_OK;
    if (!mark) {
        WeftStatus status = load_replay_save(replay, save);
        if (status != WEFT_ERROR_FORMAT || save->kind != WEFT_PART_KEYFRAME)
            return status;
        /* That is reported, and the way from an earlier state is only longer. */
        WeftReplayParts *saves = &replay->file.saves;
        memmove(save, save + 1, (--saves->count - (size_t)(save - saves->all)) * sizeof *save);
        return WEFT_OK;
    }
    replay->is_sound = false;
    if (!weft_session_restore(session, mark->snapshot))
        return WEFT_ERROR_MEMORY;
    replay->is_sound = true;
    replay->agreed = replay->info.checked < mark->frame ? replay->info.checked : mark->frame;
    set_replay_frame(replay, mark->frame);
    return WEFT_OK;
}

static WeftStatus reach_frame(WeftReplay *replay, uint32_t frame)
{
    WeftSession *session = &replay->session;
    WeftStatus status;
    do
        status = approach_frame(replay, frame);
    while (status == WEFT_OK && !replay->is_sound);
    while (status == WEFT_OK && session->frame < frame && !session->doomed) {
        if (session->frame % BOOKMARK_SPACING == 0)
            keep_bookmark(replay);
        status = play_frame(replay, WEFT_FRAME_HURRIED);
    }
    return status;
}

static bool replay_step(WeftSession *session, const unsigned char *input)
{
    WeftReplay *replay = (WeftReplay *)session;
    (void)input;
    replay->is_asking = true;
    bool allowed = weft_update_allowed(session->manager);
    replay->is_asking = false;
    if (!allowed)
        return false;
    if (session->frame == replay->info.end || reach_frame(replay, session->frame) != WEFT_OK) {
        weft_update_local(session->manager, session->dt);
        return false;
    }
    if (session->frame % BOOKMARK_SPACING == 0)
        keep_bookmark(replay);
    WeftStatus status = play_frame(replay, WEFT_FRAME_SHOWN);
    /* Only a lack of memory may pass. */
    if (status != WEFT_OK && status != WEFT_ERROR_MEMORY) {
        replay->info.end = session->frame;
        replay->info.cut_short = true;
    }
    return status == WEFT_OK;
}

static void replay_destroy(WeftSession *session)
{
    WeftReplay *replay = (WeftReplay *)session;
    for (uint32_t i = 0; i < replay->bookmark_count; i++)
        weft_snapshot_destroy(replay->bookmarks[i].snapshot);
    weft_replay_file_close(&replay->file);
}

static const WeftSessionKind replay_kind = {
    .size = sizeof(WeftReplay), .step = replay_step, .destroy = replay_destroy};

WeftSession *weft_replay_open_with(WeftManager *manager, const WeftSessionParts *parts, const char *path)
{
    WeftReplay *replay = weft_session_create(manager, &replay_kind, parts, &(WeftSessionDesc){.seed = 1});
    if (!replay)
        return NULL;
    WeftSession *session = &replay->session;
    WeftReplayFile *file = &replay->file;
    if (weft_replay_file_open(file, session, path ? path : "") != WEFT_OK ||
        load_replay_save(replay, &file->saves.all[weft_replay_parts_until(&file->saves, file->first) - 1]) !=
            WEFT_OK) {
        weft_session_destroy(session);
        return NULL;
    }
    replay->played = file->first;
    replay->info = (WeftReplayInfo){.first = file->first,
                                    .end = file->end,
                                    .checked = file->first,
                                    .verdict = WEFT_REPLAY_AGREES,
                                    .cut_short = !file->is_whole,
                                    .text = replay->text};
    replay->most_bookmarks =
        session->memory->fixed || weft_session_hooked_column(manager) ? 0 : MOST_BOOKMARKS;
    judge_content(replay);
    return session;
}

static WeftStatus seek_in_replay(WeftSession *session, uint32_t frame)
{
    WeftReplayInfo info = weft_session_replay_info(session);
    WeftStatus status = WEFT_ERROR_MISUSE;
    if (info.verdict == WEFT_REPLAY_NONE)
        weft_fail(session->manager, status, "cannot seek in a session that plays no replay");
    else if (frame < info.first || frame > info.end)
        weft_fail(session->manager, status, "cannot seek to frame %lu of a replay that goes from %lu to %lu",
                  (unsigned long)frame, (unsigned long)info.first, (unsigned long)info.end);
    else
        status = reach_frame((WeftReplay *)session, frame);
    return status;
}

WeftStatus weft_session_seek(WeftSession *session, uint32_t frame)
{
    if (!weft_session_enter(session, "seek in a replay"))
        return WEFT_ERROR_MISUSE;
    WeftStatus status = seek_in_replay(session, frame);
    weft_session_leave(session);
    return status;
}

WeftSession *weft_replay_of(const WeftManager *manager)
{
    WeftSession *session = weft_sessions(manager) ? weft_sessions(manager)->session : NULL;
    return session && session->kind == &replay_kind ? session : NULL;
}

WeftStatus weft_replay_seek(WeftSession *session, uint32_t frame)
{
    return session->busy && ((WeftReplay *)session)->is_asking ? seek_in_replay(session, frame)
                                                               : weft_session_seek(session, frame);
}

WeftReplayInfo weft_session_replay_info(const WeftSession *session)
{
    return session->kind == &replay_kind ? ((const WeftReplay *)session)->info : (WeftReplayInfo){.text = ""};
}
