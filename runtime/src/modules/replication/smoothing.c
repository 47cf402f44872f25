#include "modules/replication/smoothing.h"

#include "modules/replication/floats.h"

#include <weft/internal/access.h>
/* A ring of samples follows it. Each is a frame, and then the floats, all as doubles. */
typedef struct Trail {
    WeftEntity entity;
    uint8_t newest;
    uint8_t count;
    bool is_predicted; /* so its frames are the client's steps */
} Trail;

enum { TRAIL_HEAD_BYTES = 16, CATCH_UP_STEPS = 32 };

static size_t trail_size(const WeftSmoothing *smoothing, const WeftSmoothColumn *column)
{
    return TRAIL_HEAD_BYTES + smoothing->depth * (1 + column->float_count) * sizeof(double);
}

static Trail *trail_at(const WeftSmoothing *smoothing, const WeftSmoothColumn *column, uint32_t slot)
{
    return (Trail *)(void *)(column->pages[slot / 64] + slot % 64 * trail_size(smoothing, column));
}

static double *sample_at(const WeftSmoothing *smoothing, const WeftSmoothColumn *column, Trail *trail,
                         uint32_t age)
{
    uint32_t index = trail->newest >= age ? trail->newest - age : trail->newest + smoothing->depth - age;
    return (double *)(void *)((unsigned char *)trail + TRAIL_HEAD_BYTES) + index * (1 + column->float_count);
}

/* Frames wrap. */
static double frames_since(const double *sample, uint32_t now)
{
    return now - (uint32_t)*sample;
}

static WeftVisit add_smooth_float(void *context, const WeftElement *element)
{
    WeftSmoothColumn *column = context;
    const WeftElement *marked = element;
    while (marked && !marked->field->smooth)
        marked = marked->outer;
    if (!marked)
        return WEFT_VISIT_SKIP;
    if (column->floats)
        column->floats[column->float_count] = (WeftSmoothFloat){element->field->kind, element->offset};
    column->float_count++;
    return WEFT_VISIT_NEXT;
}

bool weft_smoothing_init(WeftSmoothing *smoothing, WeftSession *session)
{
    static const WeftVisitor visitor = {.kinds = WEFT_FLOAT_KINDS, .enter = add_smooth_float};
    WeftManager *manager = session->manager;
    uint32_t usual_delay = session->rate < 30 ? 2 : session->rate > 240 ? 16 : (uint32_t)(session->rate / 15);
    smoothing->session = session;
    smoothing->lag = smoothing->delay = session->desc.delay ? session->desc.delay : usual_delay;
    smoothing->depth = 2 * smoothing->delay + 2;
    if (!WEFT_GROW(manager, smoothing->columns, manager->schema->column_count))
        return false;
    smoothing->column_count = manager->schema->column_count;
    WEFT_EACH_PUBLIC_COLUMN (id, manager->schema) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        WeftSmoothColumn *column = &smoothing->columns[id];
        if (info->kind == WEFT_COLUMN_COMPONENT && info->type && info->replicate)
            weft_fields_walk(info->type, &visitor, column);
        if (!column->float_count)
            continue;
        if (!WEFT_GROW(manager, column->floats, column->float_count))
            return false;
        column->float_count = 0;
        weft_fields_walk(info->type, &visitor, column);
    }
    weft_sessions(manager)->smoothing = smoothing;
    return true;
}

void weft_smoothing_free(WeftSmoothing *smoothing)
{
    WeftSession *session = smoothing->session;
    if (!session)
        return;
    if (session->manager)
        weft_sessions(session->manager)->smoothing = NULL;
    for (uint32_t id = 0; id < smoothing->column_count; id++) {
        WeftSmoothColumn *column = &smoothing->columns[id];
        for (size_t block = 0; block < column->page_count; block++)
            weft_release(session->memory, column->pages[block]);
        weft_release(session->memory, (void *)column->pages);
        weft_release(session->memory, column->floats);
    }
    weft_release(session->memory, smoothing->columns);
}

static double *add_sample(const WeftSmoothing *smoothing, const WeftSmoothColumn *column, Trail *trail,
                          uint32_t frame)
{
    trail->newest = (uint8_t)((trail->newest + 1U) % smoothing->depth);
    trail->count = (uint8_t)(trail->count + (trail->count < smoothing->depth));
    double *sample = sample_at(smoothing, column, trail, 0);
    *sample = frame;
    return sample;
}

static bool sample_matches(const WeftSmoothColumn *column, const double *sample, const unsigned char *value)
{
    for (size_t i = 0; i < column->float_count; i++) {
        double now = weft_float_load(column->floats[i].kind, value + column->floats[i].offset);
        if (weft_native_get(&now, sizeof now) != weft_native_get(&sample[1 + i], sizeof now))
            return false;
    }
    return true;
}

static void follow_value(const WeftSmoothing *smoothing, const WeftSmoothColumn *column, Trail *trail,
                         const unsigned char *value)
{
    uint32_t now = trail->is_predicted ? smoothing->session->tick : smoothing->newest;
    if (trail->count) {
        const double *last = sample_at(smoothing, column, trail, 0);
        if (sample_matches(column, last, value))
            return;
        /* After a rest it sets off from the frame that is being shown, and so does not jump. */
        uint32_t shown = trail->is_predicted ? 1 : (uint32_t)smoothing->lag + 1;
        if (frames_since(last, now) > shown)
            memcpy(add_sample(smoothing, column, trail, now - shown) + 1, last + 1,
                   column->float_count * sizeof *last);
    }
    double *sample = add_sample(smoothing, column, trail, now);
    for (size_t i = 0; i < column->float_count; i++)
        sample[1 + i] = weft_float_load(column->floats[i].kind, value + column->floats[i].offset);
}

static bool follow_column(WeftSmoothing *smoothing, WeftComponentId id, bool has_news)
{
    WeftManager *manager = smoothing->session->manager;
    const WeftColumnInfo *info = &manager->schema->columns[id];
    WeftSmoothColumn *column = &smoothing->columns[id];
    uint32_t length = weft_view(manager, id)->length;
    if (!WEFT_GROW_AHEAD(manager, column->pages, length))
        return false;
    column->page_count = length > column->page_count ? length : column->page_count;
    for (uint32_t block = 0; block < length; block++) {
        uint64_t predicted = info->predicted ? weft_predicted_slots(manager, block) : 0;
        uint64_t mask = weft_mask(manager, id, block) & (has_news ? UINT64_MAX : predicted);
        if (mask && !WEFT_GROW(manager, column->pages[block], 64 * trail_size(smoothing, column)))
            return false;
        for (; mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            Trail fresh = {weft_handle(manager, slot), 0, 0, (predicted & weft_bit(slot)) != 0};
            Trail *trail = trail_at(smoothing, column, slot);
            if (trail->entity != fresh.entity || trail->is_predicted != fresh.is_predicted)
                *trail = fresh;
            follow_value(smoothing, column, trail, weft_value(manager, id, slot, info->size));
        }
    }
    return true;
}

void weft_smoothing_step(WeftSmoothing *smoothing, uint32_t newest)
{
    /* What is shown advances by a frame, and a little more or less to keep its distance. */
    uint32_t arrived = newest - smoothing->newest;
    double lag = smoothing->lag + arrived - 1;
    lag += (smoothing->delay - lag) / (double)CATCH_UP_STEPS;
    smoothing->lag = lag < -1 ? -1 : lag > 2.0 * smoothing->delay ? 2.0 * smoothing->delay : lag;
    smoothing->newest = newest;
    for (WeftComponentId id = 1; id < smoothing->column_count; id++) {
        if (smoothing->columns[id].float_count && !follow_column(smoothing, id, arrived != 0))
            weft_out_of_memory(smoothing->session->manager, "smoothing");
    }
}

static void interpolate(const WeftSmoothing *smoothing, const WeftSmoothColumn *column, Trail *trail,
                        double alpha, unsigned char *value)
{
    uint32_t now = trail->is_predicted ? smoothing->session->tick : smoothing->newest;
    double lag = (trail->is_predicted ? 0 : smoothing->lag) + 1 - alpha;
    const double *after = sample_at(smoothing, column, trail, 0);
    const double *before = after;
    for (uint32_t age = 1; age < trail->count && frames_since(before, now) < lag; age++) {
        after = before;
        before = sample_at(smoothing, column, trail, age);
    }
    double span = frames_since(before, now) - frames_since(after, now);
    double share = span > 0 ? (frames_since(before, now) - lag) / span : 0;
    for (size_t i = 0; i < column->float_count; i++) {
        double from = before[1 + i];
        weft_float_store(column->floats[i].kind, value + column->floats[i].offset,
                         share > 0 ? from + (after[1 + i] - from) * share : from);
    }
}

bool weft_component_smooth(const WeftManager *manager, WeftEntity entity, WeftComponentId id, float alpha,
                           void *value)
{
    const WeftColumnInfo *info = id < manager->schema->column_count ? &manager->schema->columns[id] : NULL;
    if (!info || info->kind != WEFT_COLUMN_COMPONENT || !weft_readable(manager, id, entity))
        return false;
    uint32_t slot = weft_slot(entity);
    memcpy(value, weft_value(manager, id, slot, info->size), info->size);
    const WeftSmoothing *smoothing = weft_sessions(manager) ? weft_sessions(manager)->smoothing : NULL;
    const WeftSmoothColumn *column = smoothing ? &smoothing->columns[id] : NULL;
    if (!column || slot / 64 >= column->page_count || !column->pages[slot / 64])
        return true;
    Trail *trail = trail_at(smoothing, column, slot);
    if (trail->entity == entity)
        interpolate(smoothing, column, trail, alpha > 1 ? 1 : alpha > 0 ? (double)alpha : 0, value);
    return true;
}
