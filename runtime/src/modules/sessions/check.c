/* A peer with desc.check. It plays alone, and after each frame runs the latest ones again. */
#include "modules/sessions/peers.h"
#include "state/snapshot/snapshot.h"

#include <weft/internal/system.h>

typedef struct WeftCheckedFrame {
    WeftSnapshot *before; /* as the frame before it left the world, in its first run */
    uint64_t hash;        /* of that */
    bool taken;
} WeftCheckedFrame;

typedef struct WeftChecker {
    WeftSession session;
    WeftCheckedFrame *frames; /* both are rings */
    unsigned char *inputs;
    uint32_t count;
    bool reported;
} WeftChecker;

static unsigned char *checked_input(const WeftChecker *checker, uint32_t frame)
{
    const WeftSession *session = &checker->session;
    return checker->inputs + frame % (checker->count + session->desc.delay) * session->input.size;
}

/* The other players are there, and do nothing. */
static const unsigned char *checked_record(const WeftChecker *checker, uint32_t frame)
{
    const WeftSession *session = &checker->session;
    size_t size = 1 + session->input.size;
    for (uint32_t player = 0; player < session->desc.players; player++)
        session->record[player * size] = 1;
    memcpy(session->record + session->desc.local * size + 1, checked_input(checker, frame), size - 1);
    return session->record;
}

static WeftCheckedFrame *checked_frame(const WeftChecker *checker, uint32_t frame)
{
    return &checker->frames[frame % checker->count];
}

static bool keep_world(WeftChecker *checker)
{
    WeftSession *session = &checker->session;
    WeftCheckedFrame *frame = checked_frame(checker, session->frame);
    frame->hash = weft_world_hash(session->manager, session->savers);
    return frame->taken = weft_session_take(session, &frame->before);
}

static void report_rerun(WeftChecker *checker, uint32_t frame)
{
    WeftSession *session = &checker->session;
    const WeftSnapshot *first = checked_frame(checker, frame + 1)->before;
    WeftSnapshotParts parts = weft_session_snapshot_parts(session);
    WeftDifference difference = {.text = "the hashes differ"};
    WeftManager *shown;
    if (weft_snapshot_open(first, &parts, &shown) == WEFT_OK) {
        WeftDifference found;
        if (weft_world_diff(shown, session->manager, session->differs, &found))
            difference = found;
        weft_snapshot_close(first, shown);
    }
    checker->reported = true;
    weft_session_tell(session, WEFT_SESSION_DESYNC, session->desc.local, frame,
                      "frame %lu differs between its first run and a later one: %s", (unsigned long)frame,
                      difference.text);
}

static void rerun_latest(WeftChecker *checker)
{
    WeftSession *session = &checker->session;
    uint32_t frame = session->frame;
    while (frame && session->frame - frame < session->desc.check && checked_frame(checker, frame - 1)->taken)
        frame--;
    if (frame == session->frame || !weft_session_restore(session, checked_frame(checker, frame)->before))
        return;
    session->stats.rollbacks++;
    for (bool whole = true; frame < session->frame; frame++) {
        whole &= weft_session_run_frame(session, frame, checked_record(checker, frame), WEFT_FRAME_REPEATED);
        if (whole && !checker->reported &&
            weft_world_hash(session->manager, session->savers) != checked_frame(checker, frame + 1)->hash)
            report_rerun(checker, frame);
    }
}

static bool checker_step(WeftSession *session, const unsigned char *input)
{
    WeftChecker *checker = (WeftChecker *)session;
    if (!weft_update_allowed(session->manager))
        return false;
    if (!checked_frame(checker, session->frame)->taken)
        keep_world(checker);
    memcpy(checked_input(checker, session->frame + session->desc.delay), input, session->input.size);
    bool whole = weft_session_run_frame(session, session->frame, checked_record(checker, session->frame),
                                        WEFT_FRAME_SHOWN);
    weft_session_confirm(session, session->record);
    session->frame++;
    /* A lack of memory is no fault of the game's, so the comparisons begin anew after it. */
    for (uint32_t i = 0; !whole && i < checker->count; i++)
        checker->frames[i].taken = false;
    if (keep_world(checker))
        rerun_latest(checker);
    const WeftCheckedFrame *next = checked_frame(checker, session->frame);
    if (session->recorder && next->taken)
        session->recorder->hashed(session->recorder, session->frame, next->hash, next->before);
    return true;
}

static bool checker_retell(WeftSession *session)
{
    session->recorder->replaced(session->recorder, session->frame, NULL);
    return true;
}

static void checker_destroy(WeftSession *session)
{
    WeftChecker *checker = (WeftChecker *)session;
    for (uint32_t i = 0; checker->frames && i < checker->count; i++)
        weft_snapshot_destroy(checker->frames[i].before);
    weft_release(session->memory, checker->frames);
    weft_release(session->memory, checker->inputs);
}

WeftSession *weft_checker_create(WeftManager *manager, const WeftSessionParts *parts,
                                 const WeftSessionDesc *desc)
{
    static const WeftSessionKind kind = {.size = sizeof(WeftChecker),
                                         .step = checker_step,
                                         .destroy = checker_destroy,
                                         .retell = checker_retell};
    if (desc->local && desc->local >= desc->players) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "with desc.check, desc.local must be below desc.players");
        return NULL;
    }
    WeftChecker *checker = weft_session_create(manager, &kind, parts, desc);
    if (!checker)
        return NULL;
    WeftSession *session = &checker->session;
    checker->count = desc->check + 1;
    if (!WEFT_GROW(manager, checker->frames, checker->count) ||
        !WEFT_GROW(manager, checker->inputs, (checker->count + desc->delay) * session->input.size + 1) ||
        !weft_repeats_init(&session->repeats, manager, desc->check))
        return weft_session_abandon(session);
    return session;
}
