/* Encoding a world, section by section. */
#include "encode.h"

#include "event.h"
#include "extent.h"
#include "system.h"

#include <weft/internal/relation.h>
#include <weft/internal/walk.h>

static void encode_members(WeftWriter *writer, const WeftPlan *plan, WeftCell cell)
{
    size_t size = plan->element.size * plan->element.count;
    while (cell.mask) {
        WeftSpan span = weft_span_take(&cell.mask);
        weft_encode_values(writer, plan, (const unsigned char *)cell.chunk + span.first * size, span.count);
    }
}

static void encode_entities(WeftWriter *writer, const WeftManager *manager)
{
    const WeftCell *cells = weft_view(manager, WEFT_ENTITIES)->cells;
    uint32_t end = weft_extent_of(manager, WEFT_ENTITIES).end;
    WeftPlan plan = weft_plan_for((WeftField){.kind = WEFT_KIND_ENTITY, .size = 8, .count = 1});
    weft_put(writer, manager->next_handle, 8);
    weft_put(writer, end, 4);
    for (uint32_t block = 0; block < end; block++)
        weft_put(writer, cells[block].mask, 8);
    for (uint32_t block = 0; block < end; block++)
        weft_put(writer, cells[block].mask ? manager->homes[block] : 0, 4);
    if (weft_skip_values(writer, &plan, weft_view(manager, WEFT_ENTITIES)->count))
        return;
    for (uint32_t block = 0; block < end; block++)
        encode_members(writer, &plan, cells[block]);
}

static void encode_uuids(WeftWriter *writer, const WeftManager *manager)
{
    WeftComponentId id = manager->schema->uuid_column;
    weft_put(writer, manager->uuid_key[0], 8);
    weft_put(writer, manager->uuid_key[1], 8);
    weft_put(writer, weft_view(manager, id)->count, 4);
    WeftQuery named = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &named); weft_walk_entity(&walk);) {
        weft_put(writer, walk.slot, 4);
        weft_put_bytes(writer, weft_value(manager, id, walk.slot, sizeof(WeftUuid)), sizeof(WeftUuid));
    }
}

static void encode_links(WeftWriter *writer, const WeftManager *manager, const WeftRelationInfo *relation)
{
    weft_put(writer, weft_view(manager, relation->targets)->count, 4);
    WeftQuery targets = {&relation->sources, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &targets); weft_walk_entity(&walk);) {
        const WeftSources *sources = weft_value(manager, relation->sources, walk.slot, sizeof *sources);
        for (uint32_t slot = sources->first; slot != WEFT_NO_SLOT;) {
            const WeftSibling *sibling = weft_value(manager, relation->siblings, slot, sizeof *sibling);
            weft_put(writer, slot, 4);
            weft_put(writer, walk.slot, 4);
            slot = sibling->next;
        }
    }
}

static WeftPlan describe(WeftWriter *writer, const WeftType *type)
{
    writer->section = type->name;
    weft_encode_fields(writer, type);
    return weft_plan_for(weft_field_for(type));
}

static void encode_column(WeftWriter *writer, const WeftManager *manager, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    const WeftColumn *column = weft_view(manager, id);
    weft_put_name(writer, info->name);
    if (writer->purpose != WEFT_TO_HASH)
        weft_put(writer, info->kind, 1);
    if (info->kind == WEFT_COLUMN_RELATION) {
        encode_links(writer, manager, &manager->schema->relations[info->index]);
        return;
    }
    WeftPlan plan = info->type ? describe(writer, info->type) : (WeftPlan){.width = 0};
    WeftExtent extent = weft_extent_of(manager, id);
    weft_put(writer, extent.blocks, 4);
    if (weft_skip_values(writer, &plan, column->count)) {
        writer->size += (uint64_t)extent.blocks * (4 + 8);
        return;
    }
    WEFT_EACH_BLOCK (block, column->summary, extent.end) {
        weft_put(writer, block, 4);
        weft_put(writer, column->cells[block].mask, 8);
        if (plan.width)
            encode_members(writer, &plan, column->cells[block]);
    }
}

static void encode_singletons(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t count = 0;
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        count += !schema->singletons[id].local;
    weft_put(writer, count, 4);
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (schema->singletons[id].local)
            continue;
        weft_put_name(writer, schema->singletons[id].type->name);
        WeftPlan plan = describe(writer, schema->singletons[id].type);
        weft_encode_values(writer, &plan, manager->singletons[id], 1);
    }
}

static void encode_queue(WeftWriter *writer, const WeftManager *manager, uint32_t id)
{
    const WeftEventInfo *info = &manager->schema->events[id];
    weft_put_name(writer, info->type->name);
    WeftPlan plan = describe(writer, info->type);
    weft_put(writer, info->reader_count, 4);
    for (uint32_t reader = 0; reader < info->reader_count; reader++)
        weft_put_name(writer, manager->schema->systems[info->readers[reader]].name);
    weft_put(writer, weft_event_unread_count(manager, id), 8);
    for (size_t index = 0; (index = weft_event_unread(manager, id, index)) < manager->events[id].count;
         index++) {
        const uint64_t *record = weft_event_record(manager, id, index);
        for (uint32_t first = 0; first <= info->reader_count; first += 8) {
            unsigned waiting = 0;
            for (uint32_t reader = first; reader < first + 8 && reader < info->reader_count; reader++)
                waiting |= (unsigned)weft_event_awaits(manager, info, record, reader) << (reader - first);
            weft_put(writer, waiting, 1);
        }
        weft_encode_values(writer, &plan, record + weft_event_header_words(info), 1);
    }
}

static void encode_events(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t count = 0;
    for (uint32_t id = 0; id < schema->event_count; id++)
        count += !schema->events[id].local;
    weft_put(writer, count, 4);
    for (uint32_t id = 0; id < schema->event_count; id++) {
        if (!schema->events[id].local)
            encode_queue(writer, manager, id);
    }
}

/* Only what the game has changed, so that a later schema's own priorities and order hold for the rest. */
static void encode_switches(WeftWriter *writer, const WeftSystem *system, uint64_t first_late_rank)
{
    bool reprioritised = system->desc.priority != system->info->priority;
    unsigned changed =
        (system->added ? 0U : WEFT_SYSTEM_REMOVED) | (reprioritised ? WEFT_SYSTEM_PRIORITY : 0U);
    if (system->enabled != system->info->enabled)
        changed |= system->enabled ? WEFT_SYSTEM_ENABLED : WEFT_SYSTEM_DISABLED;
    weft_put(writer, changed, 1);
    weft_put(writer, reprioritised ? (uint32_t)system->desc.priority : 0, 4);
    weft_put(writer, system->rank < first_late_rank ? 0 : system->rank - first_late_rank + 1, 8);
}

static void encode_schedule(WeftWriter *writer, const WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    weft_put(writer, schema->phase_count, 4);
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        weft_put_name(writer, schema->phases[id].name);
        weft_put(writer, weft_native_get(&manager->clocks[id], 8), 8);
    }
    weft_put(writer, schema->system_count - 1, 4);
    for (WeftSystemId id = 1; id < schema->system_count; id++) {
        const WeftSystem *system = &manager->systems[id];
        weft_put_name(writer, system->info->name);
        weft_put(writer, weft_native_get(&system->clock, 8), 8);
        weft_put(writer, system->deferred_count, 4);
        if (writer->purpose != WEFT_TO_HASH)
            encode_switches(writer, system, weft_declared_rank(schema->system_count));
    }
}

void weft_encode_world(WeftWriter *writer, const WeftManager *manager)
{
    encode_entities(writer, manager);
    if (writer->purpose != WEFT_TO_HASH)
        encode_uuids(writer, manager);
    weft_put(writer, manager->schema->uuid_column - 1, 4);
    for (WeftComponentId id = 1; id < manager->schema->uuid_column; id++)
        encode_column(writer, manager, id);
    encode_singletons(writer, manager);
    encode_events(writer, manager);
    encode_schedule(writer, manager);
}
