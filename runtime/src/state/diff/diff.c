/* Finding where two worlds first differ. This compares what state/save/encode.c hashes, no more and no less.
 */
#include "state/diff/diff.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"
#include "schedule/system.h"
#include "storage/extent.h"
#include "value/compare.h"
#include "value/print.h"
#include "world/extended.h"

#include <string.h>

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

bool weft_diff_report(const WeftDiff *diff, const char *what)
{
    WeftText text = heading(diff->out);
    weft_print(&text, "%s", what);
    return true;
}

typedef struct Shown {
    char text[sizeof((WeftDifference *)0)->text / 2];
    bool whole;
} Shown;

static Shown show(size_t room, const WeftManager *manager, const WeftField *field, const void *value,
                  size_t skipped)
{
    Shown shown;
    WeftText text = {shown.text, room, 0};
    WeftField rest = *field;
    rest.size -= skipped;
    weft_print(&text, "%s", skipped ? "..." : "");
    weft_print_element(&text, manager->row_keys, &rest, (const unsigned char *)value + skipped);
    shown.whole = text.length < room;
    return shown;
}

/* The two never read alike: a long string is shown from near its first difference, and values that print the
 * same are followed by their bits. */
static bool report_both(const WeftDiff *diff, const char *what, const WeftField *field, const void *a,
                        const void *b)
{
    WeftText text = heading(diff->out);
    weft_print(&text, "%s", what);
    size_t room = (text.size - text.length - sizeof " against ") / 2;
    Shown shown[2] = {show(room, diff->a, field, a, 0), show(room, diff->b, field, b, 0)};
    if (field->kind == WEFT_KIND_STRING && !(shown[0].whole && shown[1].whole)) {
        size_t same = 0;
        while (((const char *)a)[same] == ((const char *)b)[same])
            same++;
        size_t skipped = same > room / 8 ? same - room / 8 : 0;
        shown[0] = show(room, diff->a, field, a, skipped);
        shown[1] = show(room, diff->b, field, b, skipped);
    }
    if (strcmp(shown[0].text, shown[1].text) != 0)
        weft_print(&text, "%s against %s", shown[0].text, shown[1].text);
    else
        weft_print(&text, "%.20s (0x%s) against %.20s (0x%s)", shown[0].text,
                   weft_hexadecimal(weft_native_get(a, field->size)).text, shown[1].text,
                   weft_hexadecimal(weft_native_get(b, field->size)).text);
    return true;
}

bool weft_diff_entities(const WeftDiff *diff, const char *what, WeftEntity a, WeftEntity b)
{
    return a != b &&
           report_both(diff, what, &(WeftField){.kind = WEFT_KIND_ENTITY, .size = sizeof a}, &a, &b);
}

bool weft_diff_counts(const WeftDiff *diff, const char *what, uint64_t a, uint64_t b)
{
    return a != b && report_both(diff, what, &(WeftField){.kind = WEFT_KIND_U64, .size = sizeof a}, &a, &b);
}

static void report_element(void *context, const WeftElement *element, const void *a, const void *b)
{
    const WeftDiff *diff = context;
    weft_print_path(&(WeftText){diff->out->field, sizeof diff->out->field, 0}, element);
    report_both(diff, "", element->field, a, b);
}

bool weft_diff_values(const WeftDiff *diff, const WeftType *type, const void *a, const void *b)
{
    WeftDiff context = *diff;
    const WeftRowKeys *keys[2] = {diff->a->row_keys, diff->b->row_keys};
    return weft_values_differ_by_key(type, a, b, keys, report_element, &context);
}

static bool members_differ(const WeftDiff *diff, WeftComponentId id, uint32_t slot)
{
    const WeftColumnInfo *info = &diff->a->schema->columns[id];
    bool in_a = weft_holds(diff->a, id, slot);
    diff->out->name = id == WEFT_ENTITIES ? "" : info->name;
    if (in_a != weft_holds(diff->b, id, slot))
        return weft_diff_report(diff, in_a ? "only in the first world" : "only in the second world");
    if (!in_a)
        return false;
    if (id == WEFT_ENTITIES)
        return weft_diff_entities(diff, "its slot holds ", diff->out->entity, weft_handle(diff->b, slot));
    for (const WeftDiffer *const *module = diff->modules; info->owner && *module; module++) {
        if ((*module)->column_kind == info->kind)
            return (*module)->member(diff, id, slot);
    }
    return info->type && weft_diff_values(diff, info->type, weft_value(diff->a, id, slot, info->size),
                                          weft_value(diff->b, id, slot, info->size));
}

/* The slots that may differ in this column: all members, but for runs that have the same bytes. */
static uint64_t suspects_in(const WeftDiff *diff, WeftComponentId id, uint32_t block)
{
    const WeftColumnInfo *info = &diff->a->schema->columns[id];
    uint64_t in_a = weft_mask(diff->a, id, block);
    uint64_t in_b = weft_mask(diff->b, id, block);
    uint64_t both = in_a & in_b;
    if (!both || info->owner || WEFT_IS_BOXED(info->size) ||
        (info->type && !weft_type_is_dense(info->type)) ||
        !weft_same_numbering(diff->a->row_keys, diff->b->row_keys))
        return in_a | in_b;
    uint64_t suspects = in_a ^ in_b;
    while (info->size && both) {
        uint64_t before = both;
        WeftSpan span = weft_span_take(&both);
        uint32_t slot = block * 64 + span.first;
        if (memcmp(weft_value(diff->a, id, slot, info->size), weft_value(diff->b, id, slot, info->size),
                   span.count * info->size) != 0)
            suspects |= before ^ both;
    }
    return suspects;
}

/* Describes the lowest slot that differs, in the first column where it does. */
static bool blocks_differ(const WeftDiff *diff, uint32_t block)
{
    const WeftSchema *schema = diff->a->schema;
    WeftDifference found = {.name = ""};
    const WeftDiff *trial = &(WeftDiff){diff->a, diff->b, diff->modules, &found};
    uint64_t earlier = UINT64_MAX; /* than any difference so far */
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (id != WEFT_ENTITIES &&
            (!weft_column_is_public(schema, id) || schema->columns[id].local || schema->columns[id].derived))
            continue;
        for (uint64_t mask = suspects_in(diff, id, block); mask & earlier; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            found.entity = weft_handle(weft_holds(diff->a, WEFT_ENTITIES, slot) ? diff->a : diff->b, slot);
            if (members_differ(trial, id, slot)) {
                *diff->out = found;
                found = (WeftDifference){.name = ""};
                earlier = weft_bit(slot) - 1;
            }
        }
    }
    return earlier != UINT64_MAX;
}

static bool entities_differ(const WeftDiff *diff)
{
    uint32_t end = weft_extent_of(diff->a, WEFT_ENTITIES).end;
    uint32_t other_end = weft_extent_of(diff->b, WEFT_ENTITIES).end;
    for (uint32_t block = 0; block < end || block < other_end; block++) {
        if (blocks_differ(diff, block))
            return true;
    }
    diff->out->entity = WEFT_NO_ENTITY;
    diff->out->name = "";
    if (weft_diff_entities(diff, "the next entity will be ", diff->a->next_handle, diff->b->next_handle))
        return true;
    WEFT_EACH_BLOCK (block, weft_view(diff->a, WEFT_ENTITIES)->summary, end) {
        if (diff->a->block_types[block] != diff->b->block_types[block])
            return weft_diff_report(diff, "a block of slots is kept for different entity types");
    }
    return false;
}

static bool globals_differ(const WeftDiff *diff)
{
    const WeftSchema *schema = diff->a->schema;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftSingletonInfo *info = &schema->singletons[id];
        diff->out->name = info->type->name;
        if (!info->local &&
            weft_diff_values(diff, info->type, diff->a->singletons[id], diff->b->singletons[id]))
            return true;
    }
    for (const WeftDiffer *const *module = diff->modules; *module; module++) {
        if ((*module)->globals && (*module)->globals(diff))
            return true;
    }
    return false;
}

static bool clocks_differ(const WeftDiff *diff, const char *name, double a, double b)
{
    diff->out->name = name;
    return memcmp(&a, &b, sizeof a) != 0 &&
           report_both(diff, "the clock reads ", &(WeftField){.kind = WEFT_KIND_F64, .size = sizeof a}, &a,
                       &b);
}

static bool schedules_differ(const WeftDiff *diff)
{
    const WeftSchema *schema = diff->a->schema;
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (!schema->phases[id].local &&
            clocks_differ(diff, schema->phases[id].name, diff->a->clocks[id], diff->b->clocks[id]))
            return true;
    }
    for (WeftSystemId id = 1; id < schema->system_count; id++) {
        const WeftSystem *a = &diff->a->systems[id];
        const WeftSystem *b = &diff->b->systems[id];
        if (a->info->local)
            continue;
        if (clocks_differ(diff, a->info->name, a->clock, b->clock) ||
            weft_diff_counts(diff, "the count of deferred handles is ", a->deferred_count, b->deferred_count))
            return true;
    }
    return false;
}

bool weft_world_diff(const WeftManager *a, const WeftManager *b, const WeftDiffer *const *modules,
                     WeftDifference *out)
{
    if (weft_original_schema(a->schema) != weft_original_schema(b->schema) ||
        weft_extension_digest(a->schema) != weft_extension_digest(b->schema)) {
        if (out)
            *out = (WeftDifference){.name = "", .text = "the worlds have different schemas"};
        weft_fail(a, WEFT_ERROR_MISUSE, "cannot compare worlds that have different schemas");
        return true;
    }
    WeftDifference found = {.name = ""};
    const WeftDiff *diff = &(WeftDiff){a, b, WEFT_PARTS(a->schema, differs, modules), &found};
    bool differ = entities_differ(diff) || globals_differ(diff) || schedules_differ(diff);
    if (out)
        *out = differ ? found : (WeftDifference){.name = ""};
    return differ;
}
