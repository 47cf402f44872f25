/* Where a frame's time goes, and the world's memory. */
#include "inspector/state.h"
#include "modules/links/links.h"
#include "modules/lists/lists.h"
#include "modules/timing/timing.h"

/* Timing runs no chains, so it stops this long after the last request. */
#define TIMING_LASTS_NS 2000000000U

void weft_figures_stop(WeftInspector *inspector)
{
    if (inspector->figures.started_timing)
        weft_timing_enable(inspector->manager, false);
    inspector->figures.started_timing = false;
    inspector->figures.asked_ns = 0;
}

/* The game may have reset its totals. */
static uint64_t gain(uint64_t now, uint64_t before)
{
    return now >= before ? now - before : now;
}

void weft_figures_end_frame(WeftInspector *inspector)
{
    WeftFigures *figures = &inspector->figures;
    const WeftManager *manager = inspector->manager;
    bool counts = figures->has_updated && figures->asked_ns;
    figures->has_updated = false;
    if (!figures->asked_ns || !WEFT_GROW(inspector, figures->systems, manager->system_count))
        return;
    for (WeftSystemId id = 1; id < manager->system_count; id++) {
        WeftSystemFigures *system = &figures->systems[id];
        WeftSystemTiming now = weft_timing_of(manager, id);
        if (counts) {
            system->counted.nanoseconds += gain(now.nanoseconds, system->seen.nanoseconds);
            system->counted.calls += gain(now.calls, system->seen.calls);
            system->counted.visits += gain(now.visits, system->seen.visits);
        }
        system->seen = now;
    }
    figures->updates += counts;
    figures->update_ns += counts ? figures->latest_ns : 0;
    if (weft_clock_ns() - figures->asked_ns > TIMING_LASTS_NS)
        weft_figures_stop(inspector);
}

static void put_system(WeftOut *out, const WeftInspector *inspector, WeftSystemId id)
{
    const WeftSystem *system = &inspector->manager->systems[id];
    const WeftSystemFigures *all = inspector->figures.systems;
    WeftSystemTiming timing = WEFT_HOLDS(all, id + 1) ? all[id].counted : (WeftSystemTiming){0};
    weft_out_text(out, system->desc.name ? system->desc.name : "");
    weft_out_number(out, id, 4);
    weft_out_number(out, system->desc.phase, 4);
    weft_out_number(out, (uint32_t)system->desc.priority, 4);
    weft_out_number(out, system->rank, 8);
    weft_out_number(out, system->enabled, 1);
    weft_out_number(out, system->info->runner == WEFT_MODULE_THREADS, 1);
    weft_out_double(out, system->info->interval);
    weft_out_number(out, timing.nanoseconds, 8);
    weft_out_number(out, timing.calls, 8);
    weft_out_number(out, timing.visits, 8);
}

WeftAnswer weft_ask_schedule(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftManager *manager = inspector->manager;
    WeftFigures *figures = &inspector->figures;
    const WeftTimingLog *log = weft_timing_log(manager);
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    /* With no room for timing, the schedule is still worth showing. */
    if (!log || !log->module.ops)
        figures->started_timing = weft_timing_enable(manager, true);
    figures->has_updated &= figures->asked_ns != 0;
    figures->asked_ns = weft_clock_ns();
    weft_figures_end_frame(inspector);
    weft_out_number(out, figures->updates, 8);
    weft_out_number(out, figures->update_ns, 8);
    weft_out_number(out, manager->schema->phase_count, 4);
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++) {
        weft_out_text(out, manager->schema->phases[id].name);
        weft_out_double(out, manager->schema->phases[id].step);
        weft_out_number(out, manager->schema->phases[id].manual, 1);
    }
    for (WeftSystemId id = 1; id < manager->system_count; id++) {
        if (weft_system_added(manager, id))
            put_system(out, inspector, id);
    }
    return WEFT_ANSWER_OK;
}

static uint64_t allocated_bytes(WeftMemory *memory)
{
    uint64_t bytes = 0;
    weft_mutex_lock(&memory->lock);
    for (const WeftAllocation *each = memory->allocations.next; each != &memory->allocations;
         each = each->next)
        bytes += each->offset + each->size;
    weft_mutex_unlock(&memory->lock);
    return bytes;
}

typedef struct Usage {
    uint64_t used;
    uint64_t reserved;
} Usage;

static void add_items(Usage *usage, const WeftManager *manager, const WeftType *type)
{
    if (!weft_item_type(type))
        return;
    const WeftItemPool *pool = &weft_lists(manager)->kinds[weft_list_number(weft_item_type(type))].pool;
    usage->used += pool->in_use;
    usage->reserved += pool->page_bytes;
}

static void add_column(Usage *usage, const WeftManager *manager, WeftComponentId id)
{
    const WeftColumn *column = weft_view(manager, id);
    uint64_t size = manager->schema->columns[id].size;
    usage->used += size * column->count;
    usage->reserved += (uint64_t)weft_chunk_size((size_t)size) * column->chunk_count +
                       size * column->box_count + (uint64_t)column->length * sizeof(WeftCell);
}

static void add_links(Usage *usage, const WeftManager *manager, const WeftLinksInfo *info)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    add_column(usage, manager, info->lists[WEFT_SOURCE]);
    add_column(usage, manager, info->lists[WEFT_TARGET]);
    usage->used += (uint64_t)store->counts.links * store->stride;
    usage->reserved += ((uint64_t)store->page_count << store->page_shift) * store->stride +
                       weft_allocated_size(store->buckets);
}

static void put_usage(WeftOut *out, uint32_t count, uint32_t blocks, size_t size, Usage usage)
{
    weft_out_number(out, count, 4);
    weft_out_number(out, blocks, 4);
    weft_out_number(out, size, 8);
    weft_out_number(out, usage.used, 8);
    weft_out_number(out, usage.reserved, 8);
}

WeftAnswer weft_ask_memory(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftManager *manager = inspector->manager;
    const WeftSchema *schema = manager->schema;
    (void)in;
    weft_out_number(out, allocated_bytes(manager->memory), 8);
    weft_out_number(out, manager->memory->fixed, 1);
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (id != WEFT_ENTITIES && !weft_column_is_public(schema, id))
            continue;
        const WeftColumn *column = weft_view(manager, id);
        Usage usage = {0, 0};
        uint32_t blocks = 0;
        for (uint32_t word = 0; word < weft_words_for(column->length); word++)
            blocks += weft_bit_count(column->summary[word]);
        add_column(&usage, manager, id);
        add_items(&usage, manager, schema->columns[id].type);
        if (schema->columns[id].kind == WEFT_COLUMN_MANY)
            add_links(&usage, manager, weft_links_info(schema, id));
        put_usage(out, column->count, blocks, schema->columns[id].size, usage);
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftType *type = schema->singletons[id].type;
        Usage usage = {type->size, type->size};
        add_items(&usage, manager, type);
        put_usage(out, 1, 0, type->size, usage);
    }
    return WEFT_ANSWER_OK;
}
