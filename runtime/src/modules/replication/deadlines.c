#include "modules/replication/deadlines.h"

#include "modules/timers/timers.h"
#include "schedule/slack.h"

#include <math.h>

static const WeftField due_frame = {
    .name = "frame", .kind = WEFT_KIND_U32, .size = sizeof(uint32_t), .count = 1};

const WeftType weft_deadline_type = {.name = "deadline",
                                     .kind = WEFT_KIND_STRUCT,
                                     .size = sizeof(uint32_t),
                                     .align = _Alignof(uint32_t),
                                     .fields = &due_frame,
                                     .field_count = 1};

WeftComponentId weft_deadline_column(const WeftManager *manager, WeftComponentId id)
{
    uint32_t kind = weft_timed_column(manager, id);
    return kind == WEFT_NOT_TIMED ? 0 : weft_timers(manager)->kinds[kind].info.column;
}

static const WeftTimed *timed_of(const WeftManager *manager, WeftComponentId column)
{
    const WeftTimed *timed = weft_timers(manager)->kinds;
    while (timed->info.column != column)
        timed++;
    return timed;
}

WeftComponentId weft_deadline_subject(const WeftManager *manager, WeftComponentId column)
{
    return timed_of(manager, column)->info.id;
}

static WeftPhaseId phase_of(const WeftManager *manager, const WeftTimed *timed)
{
    return weft_timers_table(manager->schema)->clocks[timed->info.clock].phase;
}

static bool is_replicated(const WeftManager *manager, const WeftTimed *timed)
{
    return timed->info.column && manager->schema->columns[timed->info.id].replicate;
}

/* The time of a manual phase does not pass with the frames, so what is sent for it is the time left. */
static bool goes_by_frames(const WeftManager *manager, const WeftTimed *timed)
{
    return !manager->schema->phases[phase_of(manager, timed)].manual;
}

static double frame_ticks(const WeftSession *session)
{
    return (double)session->dt * WEFT_TICKS_PER_SECOND;
}

/* ---- The server */

/* With what a fixed step has yet to use. */
static double even_now(const WeftManager *manager, const WeftTimed *timed)
{
    WeftPhaseId phase = phase_of(manager, timed);
    double waiting = manager->schema->phases[phase].step > 0 ? manager->clocks[phase] : 0;
    return (double)timed->clock->head.now + waiting * WEFT_TICKS_PER_SECOND;
}

uint32_t weft_deadline_pack(const WeftSession *session, WeftComponentId column, uint32_t slot)
{
    const WeftManager *manager = session->manager;
    const WeftTimed *timed = timed_of(manager, column);
    const WeftDeadline *deadline = weft_deadline(manager, timed, slot);
    double ticks = frame_ticks(session);
    double left =
        (double)deadline->due - even_now(manager, timed) - weft_slack((double)deadline->length, ticks);
    uint32_t frames = left <= 0 ? 1 : left / ticks < INT32_MAX - 1 ? (uint32_t)(left / ticks) + 1 : INT32_MAX;
    return frames + (goes_by_frames(manager, timed) ? session->frame : 0);
}

bool weft_deadlines_have_moved(const WeftSession *session, WeftMemory *memory, double **origins)
{
    const WeftManager *manager = session->manager;
    double ticks = frame_ticks(session);
    bool have_moved = false;
    if (!weft_timers(manager))
        return false;
    if (!weft_grow(memory, origins, weft_timers_table(manager->schema)->kind_count, sizeof **origins, false))
        return true;
    WEFT_EACH_TIMED(timed, manager)
    {
        if (!is_replicated(manager, timed))
            continue;
        double *sent = &(*origins)[timed - weft_timers(manager)->kinds];
        double origin =
            even_now(manager, timed) - (goes_by_frames(manager, timed) ? session->frame * ticks : 0);
        if (origin - *sent > ticks / 2 || *sent - origin > ticks / 2) {
            *sent = origin;
            have_moved |= weft_timed_count(manager, timed) > 0;
        }
    }
    return have_moved;
}

/* ---- A client */

static void set_clock(WeftFrameClock *clock, const WeftSession *session, const WeftTimed *timed,
                      uint32_t ahead)
{
    double now = clock->ticks + ahead * frame_ticks(session);
    clock->latest = now > clock->latest ? now : clock->latest;
    timed->clock->head.now = (int64_t)now;
}

static bool is_predicted(const WeftManager *manager, const WeftTimed *timed)
{
    return is_replicated(manager, timed) && goes_by_frames(manager, timed);
}

void weft_deadlines_follow(WeftFrameClock *clock, WeftSession *session, uint32_t frame, bool is_first)
{
    WeftManager *manager = session->manager;
    clock->ticks = is_first ? clock->latest : clock->ticks + (frame - clock->frame) * frame_ticks(session);
    clock->frame = frame;
    if (!weft_timers(manager))
        return;
    WEFT_EACH_TIMED(timed, manager)
    {
        if (is_predicted(manager, timed))
            set_clock(clock, session, timed, 0);
    }
}

bool weft_deadline_apply(const WeftFrameClock *clock, WeftSession *session, WeftComponentId column,
                         WeftEntity entity, const uint32_t *image)
{
    WeftManager *manager = session->manager;
    WeftTimers *timers = weft_timers(manager);
    const WeftTimed *timed = timed_of(manager, column);
    if (!weft_has(manager, timed->info.id, entity))
        return true;
    uint32_t frames = image ? *image - (goes_by_frames(manager, timed) ? clock->frame : 0) : 0;
    float seconds = !image ? INFINITY : frames > INT32_MAX ? 0 : (float)frames * session->dt;
    return timers->add_for(manager, (uint32_t)(timed - timers->kinds), entity, seconds);
}

static void remove_due(WeftSession *session, const WeftTimed *timed, uint32_t block)
{
    WeftManager *manager = session->manager;
    uint64_t slots = weft_timed_mask(manager, timed, block);
    for (slots = slots ? slots & weft_predicted_slots(manager, block) : 0; slots; slots &= slots - 1) {
        uint32_t slot = block * 64 + weft_lowest_bit(slots);
        const WeftDeadline *deadline = weft_deadline(manager, timed, slot);
        WeftEntity entity = weft_handle(manager, slot);
        double left = (double)(deadline->due - timed->clock->head.now);
        if (left <= weft_slack((double)deadline->length, frame_ticks(session)) &&
            manager->can_take_back(manager, timed->info.id, entity))
            weft_discard(manager, timed->info.id, entity);
    }
}

void weft_deadlines_predict(WeftFrameClock *clock, WeftSession *session, WeftPhaseId phase, uint32_t ahead)
{
    WeftManager *manager = session->manager;
    if (!weft_timers(manager))
        return;
    WEFT_EACH_TIMED(timed, manager)
    {
        if (!is_predicted(manager, timed) || phase_of(manager, timed) != phase)
            continue;
        set_clock(clock, session, timed, ahead);
        for (uint32_t block = 0; block < weft_timed_blocks(manager, timed); block++)
            remove_due(session, timed, block);
    }
}

void weft_deadlines_step_local(WeftSession *session)
{
    if (weft_timers(session->manager))
        weft_timers(session->manager)->advance_local(session->manager, (double)session->dt);
}
