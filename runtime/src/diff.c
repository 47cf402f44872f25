/* Finding where two worlds first differ. This compares what encode.c hashes, no more and no less. */
#include "event.h"
#include "extent.h"
#include "format.h"
#include "print.h"
#include "system.h"

#include <weft/internal/relation.h>
#include <weft/internal/state.h>

typedef struct Pair {
    const WeftManager *a;
    const WeftManager *b;
    WeftDifference *out;
} Pair;

/* Starts the difference's text with its entity, name and field. */
static WeftText heading(WeftDifference *out)
{
    WeftText text = {out->text, sizeof out->text, 0};
    if (out->entity != WEFT_NO_ENTITY) {
        weft_print_entity(&text, out->entity);
        weft_print(&text, "%s", *out->name ? " " : "");
    }
    weft_print(&text, "%s%s%s", out->name, *out->field ? "." : "", out->field);
    weft_print(&text, "%s", text.length ? ": " : "");
    return text;
}

/* These two complete the difference, and return true. */
static bool say(WeftDifference *out, const char *what)
{
    WeftText text = heading(out);
    weft_print(&text, "%s", what);
    return true;
}

static bool contrast(WeftDifference *out, const char *what, const WeftField *field, const void *a,
                     const void *b)
{
    WeftText text = heading(out);
    weft_print(&text, "%s", what);
    weft_print_element(&text, field, a);
    weft_print(&text, " against ");
    weft_print_element(&text, field, b);
    return true;
}

static bool handles_differ(WeftDifference *out, const char *what, WeftEntity a, WeftEntity b)
{
    return a != b && contrast(out, what, &(WeftField){.kind = WEFT_KIND_ENTITY, .size = sizeof a}, &a, &b);
}

static bool counts_differ(WeftDifference *out, const char *what, uint64_t a, uint64_t b)
{
    return a != b && contrast(out, what, &(WeftField){.kind = WEFT_KIND_U64, .size = sizeof a}, &a, &b);
}

/* An element on the way down to a value. */
typedef struct Step {
    const struct Step *outer;
    const WeftField *field;
    size_t index;
} Step;

static void print_path(WeftText *text, const Step *step)
{
    if (step->outer)
        print_path(text, step->outer);
    weft_print(text, "%s%s", step->outer ? "." : "", step->field->name);
    size_t scale = step->field->count;
    for (const size_t *length = step->field->shape; length && *length; length++) {
        scale /= *length;
        weft_print(text, "[%u]", (unsigned)(step->index / scale % *length));
    }
}

static bool leaves_differ(const WeftField *field, const unsigned char *a, const unsigned char *b)
{
    if (field->kind == WEFT_KIND_STRING)
        return strncmp((const char *)a, (const char *)b, field->size) != 0;
    return weft_canonical(field->kind, weft_native_get(a, field->size)) !=
           weft_canonical(field->kind, weft_native_get(b, field->size));
}

static bool structs_differ(WeftDifference *out, const WeftType *type, const unsigned char *a,
                           const unsigned char *b, const Step *outer)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const WeftField *field = &type->fields[i];
        for (Step step = {outer, field, 0}; weft_field_is_saved(field) && step.index < field->count;
             step.index++) {
            size_t at = field->offset + step.index * field->size;
            if (field->kind == WEFT_KIND_STRUCT && structs_differ(out, field->type, a + at, b + at, &step))
                return true;
            if (field->kind == WEFT_KIND_STRUCT || !leaves_differ(field, a + at, b + at))
                continue;
            print_path(&(WeftText){out->field, sizeof out->field, 0}, &step);
            return contrast(out, "", field, a + at, b + at);
        }
    }
    return false;
}

static bool values_differ(WeftDifference *out, const WeftType *type, const void *a, const void *b)
{
    return structs_differ(out, type, a, b, NULL);
}

static bool links_differ(Pair pair, const WeftRelationInfo *relation, uint32_t slot)
{
    WeftEntity a = weft_target(pair.a, relation->targets, slot);
    WeftEntity b = weft_target(pair.b, relation->targets, slot);
    if (handles_differ(pair.out, "the target is ", a, b))
        return true;
    const WeftSibling *first = weft_value(pair.a, relation->siblings, slot, sizeof *first);
    const WeftSibling *second = weft_value(pair.b, relation->siblings, slot, sizeof *second);
    return first->previous != second->previous &&
           say(pair.out, "its place among the target's sources differs");
}

static bool members_differ(Pair pair, WeftComponentId id, uint32_t slot)
{
    const WeftColumnInfo *info = &pair.a->schema->columns[id];
    bool in_a = weft_holds(pair.a, id, slot);
    pair.out->name = id == WEFT_ENTITIES ? "" : info->name;
    if (in_a != weft_holds(pair.b, id, slot))
        return say(pair.out, in_a ? "only in the first world" : "only in the second world");
    if (!in_a)
        return false;
    if (id == WEFT_ENTITIES)
        return handles_differ(pair.out, "its slot holds ", pair.out->entity, weft_handle(pair.b, slot));
    if (info->kind == WEFT_COLUMN_RELATION)
        return links_differ(pair, &pair.a->schema->relations[info->index], slot);
    return info->type && values_differ(pair.out, info->type, weft_value(pair.a, id, slot, info->size),
                                       weft_value(pair.b, id, slot, info->size));
}

static bool blocks_differ(Pair pair, uint32_t block)
{
    uint64_t alive = weft_mask(pair.a, WEFT_ENTITIES, block) | weft_mask(pair.b, WEFT_ENTITIES, block);
    for (; alive; alive &= alive - 1) {
        uint32_t slot = block * 64 + weft_lowest_bit(alive);
        pair.out->entity = weft_handle(weft_holds(pair.a, WEFT_ENTITIES, slot) ? pair.a : pair.b, slot);
        for (WeftComponentId id = 0; id < pair.a->schema->uuid_column; id++) {
            if (members_differ(pair, id, slot))
                return true;
        }
    }
    return false;
}

static bool entities_differ(Pair pair)
{
    uint32_t end = weft_extent_of(pair.a, WEFT_ENTITIES).end;
    uint32_t other_end = weft_extent_of(pair.b, WEFT_ENTITIES).end;
    for (uint32_t block = 0; block < end || block < other_end; block++) {
        if (blocks_differ(pair, block))
            return true;
    }
    pair.out->entity = WEFT_NO_ENTITY;
    pair.out->name = "";
    if (handles_differ(pair.out, "the next entity will be ", pair.a->next_handle, pair.b->next_handle))
        return true;
    WEFT_EACH_BLOCK (block, weft_view(pair.a, WEFT_ENTITIES)->summary, end) {
        if (pair.a->homes[block] != pair.b->homes[block])
            return say(pair.out, "a block of slots is kept for different entity types");
    }
    return false;
}

static bool queues_differ(Pair pair, uint32_t id)
{
    const WeftEventInfo *info = &pair.a->schema->events[id];
    size_t count = weft_event_unread_count(pair.a, id);
    size_t header = weft_event_header_words(info);
    if (counts_differ(pair.out, "the number of waiting events is ", count,
                      weft_event_unread_count(pair.b, id)))
        return true;
    for (size_t in_a = 0, in_b = 0; count; count--, in_a++, in_b++) {
        in_a = weft_event_unread(pair.a, id, in_a);
        in_b = weft_event_unread(pair.b, id, in_b);
        const uint64_t *a = weft_event_record(pair.a, id, in_a);
        const uint64_t *b = weft_event_record(pair.b, id, in_b);
        if (values_differ(pair.out, info->type, a + header, b + header))
            return true;
        for (uint32_t reader = 0; reader < info->reader_count; reader++) {
            if (weft_event_awaits(pair.a, info, a, reader) != weft_event_awaits(pair.b, info, b, reader))
                return say(pair.out, "an event waits for different systems");
        }
    }
    return false;
}

static bool globals_differ(Pair pair)
{
    const WeftSchema *schema = pair.a->schema;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftSingletonInfo *info = &schema->singletons[id];
        pair.out->name = info->type->name;
        if (!info->local &&
            values_differ(pair.out, info->type, pair.a->singletons[id], pair.b->singletons[id]))
            return true;
    }
    for (uint32_t id = 0; id < schema->event_count; id++) {
        pair.out->name = schema->events[id].type->name;
        if (!schema->events[id].local && queues_differ(pair, id))
            return true;
    }
    return false;
}

static bool clocks_differ(WeftDifference *out, const char *name, double a, double b)
{
    out->name = name;
    return memcmp(&a, &b, sizeof a) != 0 &&
           contrast(out, "the clock reads ", &(WeftField){.kind = WEFT_KIND_F64, .size = sizeof a}, &a, &b);
}

static bool schedules_differ(Pair pair)
{
    const WeftSchema *schema = pair.a->schema;
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (clocks_differ(pair.out, schema->phases[id].name, pair.a->clocks[id], pair.b->clocks[id]))
            return true;
    }
    for (WeftSystemId id = 1; id < schema->system_count; id++) {
        const WeftSystem *a = &pair.a->systems[id];
        const WeftSystem *b = &pair.b->systems[id];
        if (clocks_differ(pair.out, a->info->name, a->clock, b->clock) ||
            counts_differ(pair.out, "the count of deferred handles is ", a->deferred_count,
                          b->deferred_count))
            return true;
    }
    return false;
}

bool weft_world_diff(const WeftManager *a, const WeftManager *b, WeftDifference *out)
{
    WeftDifference found = {.name = ""};
    Pair pair = {a, b, &found};
    bool differ = entities_differ(pair) || globals_differ(pair) || schedules_differ(pair);
    if (out)
        *out = differ ? found : (WeftDifference){.name = ""};
    return differ;
}
