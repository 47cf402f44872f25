/* The answers that only read: the schema and the entities. */
#include "inspector/state.h"
#include "inspector/values.h"
#include "modules/scenes/scenes.h"
#include "modules/timers/timers.h"
#include "state/save/encode.h"

#include <weft/internal/modules/copies.h>
#include <weft/internal/modules/states.h>

/* Telling the peer of the schema, and of the prefabs that are open. */

static void append(void *out, const void *bytes, size_t size)
{
    weft_out_bytes(out, bytes, size);
}

/* `type` may be NULL. */
static void put_fields(WeftOut *out, const WeftType *type)
{
    WeftWriter writer;
    weft_writer_begin(&writer, WEFT_TO_INSPECT);
    writer.sink = append;
    writer.target = out;
    weft_encode_fields(&writer, type ? type : &(WeftType){.field_count = 0});
    weft_writer_end(&writer);
}

static void put_ids(WeftOut *out, const WeftComponentId *ids, uint32_t count)
{
    weft_out_number(out, count, 4);
    for (uint32_t i = 0; i < count; i++)
        weft_out_number(out, ids[i], 4);
}

static void put_column(WeftOut *out, const WeftManager *manager, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    weft_out_text(out, weft_column_is_public(manager->schema, id) ? info->name : "hidden");
    weft_out_number(out, weft_component_kind(manager, id), 1);
    weft_out_number(out, info->local, 1);
    put_fields(out, weft_data_type(manager, id));
    const WeftStateInfo *state =
        weft_component_kind(manager, id) == WEFT_COMPONENT_STATE ? weft_state_of(manager, id) : NULL;
    put_ids(out, state ? state->tags : NULL, state ? state->tag_count : 0);
}

WeftAnswer weft_ask_schema(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftManager *manager = inspector->manager;
    const WeftSchema *schema = manager->schema;
    (void)in;
    weft_out_number(out, inspector->generation, 4);
    size_t notes = 0;
    while (manager->notes && manager->notes[notes])
        notes++;
    weft_out_number(out, notes / 2, 4);
    for (size_t i = 0; i < notes; i++)
        weft_out_text(out, manager->notes[i]);

    WeftComponentId last = weft_last_public_column(schema);
    weft_out_number(out, last, 4);
    for (WeftComponentId id = 1; id <= last; id++)
        put_column(out, manager, id);
    weft_out_number(out, schema->singleton_count, 4);
    for (uint32_t i = 0; i < schema->singleton_count; i++) {
        weft_out_text(out, schema->singletons[i].type->name);
        weft_out_number(out, schema->singletons[i].local, 1);
        put_fields(out, schema->singletons[i].type);
    }
    size_t count_at = out->size, count = 0;
    weft_out_number(out, 0, 4);
    for (WeftFamilyId id = 1; id < schema->family_count; id++) {
        const WeftQuery *query = &schema->families[id].query;
        if (weft_column_is_public(schema, id) || !schema->families[id].name)
            continue;
        weft_out_patch(out, count_at, ++count);
        weft_out_text(out, schema->families[id].name);
        put_ids(out, query->columns, query->all);
        put_ids(out, query->columns + query->all, query->any);
        put_ids(out, query->columns + query->all + query->any, query->none);
    }
    for (WeftTableId table = 1; weft_table_name(manager, table); table++)
        weft_out_text(out, weft_table_name(manager, table));
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_prefabs(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    uint32_t number = 0;
    (void)in;
    for (const WeftScene *scene = weft_first_scene(inspector->manager); scene;
         scene = scene->next, number++) {
        for (uint32_t part = 1; part < scene->part_count; part++) {
            weft_out_number(out, number, 4);
            weft_out_text(out, scene->names[scene->parts[part].first].label);
        }
    }
    return WEFT_ANSWER_OK;
}

/* The requests that read entities. */

enum { MOST_CELLS = 128, MOST_ROWS = 20000, ITEMS_IN_A_CELL = 4, MOST_ITEMS = 1000, MOST_SAVED = 100000 };

WeftAnswer weft_ask_counts(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    (void)in;
    WEFT_EACH_PUBLIC_COLUMN (id, inspector->manager->schema)
        weft_out_number(out, weft_view(inspector->manager, id)->count, 4);
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_lookup(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    weft_out_number(out, weft_entity_by_number(inspector->manager, weft_in_number(in, 8)), 8);
    return WEFT_ANSWER_OK;
}

static void put_cell(WeftOut *out, WeftManager *manager, const WeftPlace *place, WeftEntity entity)
{
    WeftComponentId id = place->column;
    WeftComponentKind kind = weft_component_kind(manager, id);
    bool has = weft_holds(manager, id, weft_slot(entity));
    const void *value =
        has && kind == WEFT_COMPONENT_DATA
            ? weft_place_in(place, weft_value(manager, id, weft_slot(entity), place->type->size))
            : NULL;
    weft_out_number(out, kind == WEFT_COMPONENT_DATA ? value != NULL : has, 1);
    if (value)
        weft_put_element(out, manager, &place->field, value, (WeftItemRange){0, ITEMS_IN_A_CELL});
    else if (has && kind == WEFT_COMPONENT_RELATION)
        weft_out_number(out, *(const WeftEntity *)weft_component_peek(manager, entity, id), 8);
    else if (has && kind == WEFT_COMPONENT_MANY_RELATION)
        weft_out_number(out, weft_link_targets(manager, id, entity, NULL, 0), 4);
    else if (has && kind == WEFT_COMPONENT_STATE)
        weft_out_number(out, weft_state_get(manager, entity, id), 4);
}

/* With `only_type`, no more than its entity type. Ended by 0. */
static void put_held(WeftOut *out, const WeftManager *manager, uint32_t slot, bool only_type)
{
    for (WeftBlockColumns each = weft_columns_in(manager, slot / 64); weft_columns_next(&each);) {
        const WeftColumnInfo *info = &manager->schema->columns[each.id];
        if (weft_column_is_public(manager->schema, each.id) && weft_holds(manager, each.id, slot) &&
            (only_type ? info->kind == WEFT_COLUMN_TYPE : !info->derived))
            weft_out_number(out, each.id, 4);
    }
    weft_out_number(out, 0, 4);
}

WeftAnswer weft_ask_cells(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftManager *manager = inspector->manager;
    bool only_type = weft_in_at_most(in, 1);
    WeftComponentId counted = weft_column_read(manager, in);
    uint32_t count = weft_in_at_most(in, MOST_CELLS);
    WeftPlace places[MOST_CELLS];
    for (uint32_t i = 0; i < count; i++)
        places[i] = weft_place_read(manager, in);
    for (uint32_t rows = weft_in_at_most(in, MOST_ROWS); rows && !out->failed; rows--) {
        WeftEntity entity = weft_in_number(in, 8);
        weft_out_number(out, weft_alive(manager, entity), 1);
        if (!weft_alive(manager, entity))
            continue;
        put_held(out, manager, weft_slot(entity), only_type);
        if (counted)
            weft_out_number(out, weft_link_sources(manager, counted, entity, NULL, 0), 4);
        for (uint32_t i = 0; i < count; i++)
            put_cell(out, manager, &places[i], entity);
    }
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_entity(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftEntity entity = weft_in_number(in, 8);
    if (entity != WEFT_ALL_SINGLETONS && !weft_alive(inspector->manager, entity))
        return in->malformed ? WEFT_ANSWER_INVALID : WEFT_ANSWER_DEAD;
    weft_put_entity(out, inspector->manager, entity, true);
    return WEFT_ANSWER_OK;
}

enum { TIMERS_SHOWN = 50 };

static void put_soonest_events(WeftOut *out, const WeftManager *manager, const WeftTimed *timed)
{
    const WeftTimerRecord *soonest[TIMERS_SHOWN + 1];
    size_t count = 0;
    WEFT_EACH_TIMER(walk, manager, timed)
    {
        const WeftTimerRecord *record = weft_timer_record(&timed->pool, walk.slot);
        size_t at = count;
        for (; at && record->deadline.due < soonest[at - 1]->deadline.due; at--)
            soonest[at] = soonest[at - 1];
        soonest[at] = record;
        count += count < TIMERS_SHOWN;
    }
    WeftField field = weft_field_for(weft_timed_type(manager->schema, &timed->info));
    weft_out_text(out, field.name);
    put_fields(out, field.type);
    weft_out_number(out, weft_timed_count(manager, timed), 4);
    weft_out_number(out, count, 4);
    for (size_t i = 0; i < count; i++) {
        weft_out_double(out, (double)weft_event_time_left(manager, timed->info.id + 1, soonest[i]->timer));
        weft_put_element(out, manager, &field, soonest[i] + 1, (WeftItemRange){0, 0});
    }
}

WeftAnswer weft_ask_timers(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftManager *manager = inspector->manager;
    WeftEntity entity = weft_in_number(in, 8);
    if (!weft_timers(manager))
        return WEFT_ANSWER_OK;
    WEFT_EACH_TIMED(timed, manager)
    {
        if (!timed->info.column && entity == WEFT_ALL_SINGLETONS) {
            put_soonest_events(out, manager, timed);
        } else if (timed->info.column && weft_has(manager, timed->info.column, entity)) {
            weft_out_number(out, timed->info.id, 4);
            weft_out_double(out, (double)weft_component_time_left(manager, entity, timed->info.id));
        }
    }
    return WEFT_ANSWER_OK;
}

static WeftItemRange read_range(WeftIn *in)
{
    size_t first = weft_in_at_most(in, UINT32_MAX);
    return (WeftItemRange){first, weft_in_at_most(in, MOST_ITEMS)};
}

WeftAnswer weft_ask_items(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftManager *manager = inspector->manager;
    WeftEntity entity = weft_in_number(in, 8);
    WeftPlace place = weft_place_read(manager, in);
    WeftItemRange range = read_range(in);
    if (in->malformed || place.field.kind != WEFT_KIND_LIST)
        return WEFT_ANSWER_INVALID;
    if (!place.singleton && !weft_alive(manager, entity))
        return WEFT_ANSWER_DEAD;
    const void *list = place.singleton ? weft_singleton_peek(manager, place.singleton)
                                       : weft_component_peek(manager, entity, place.column);
    weft_put_element(out, manager, &place.field, list ? list : &(WeftList){0}, range);
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_rows(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    const WeftManager *manager = inspector->manager;
    WeftTableId table = weft_in_at_most(in, UINT32_MAX);
    WeftItemRange range = read_range(in);
    const WeftType *type = weft_table_type(manager, table);
    if (in->malformed || !type)
        return WEFT_ANSWER_INVALID;
    WeftField row = {.kind = WEFT_KIND_STRUCT, .type = type};
    size_t count = weft_range_count(range, weft_row_count(manager, table));
    put_fields(out, type);
    weft_out_number(out, weft_row_count(manager, table), 4);
    weft_out_number(out, count, 4);
    for (WeftRowId id = (WeftRowId)range.first + 1; count; count--, id++) {
        weft_out_text(out, weft_row_key(manager, table, id));
        weft_put_element(out, manager, &row, weft_row_get(manager, table, id), (WeftItemRange){0, 0});
    }
    return WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_links(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftEntity entity = weft_in_number(in, 8);
    WeftComponentId id = weft_column_read(inspector->manager, in);
    bool sources = weft_in_at_most(in, 1);
    WeftItemRange range = read_range(in);
    if (!weft_alive(inspector->manager, entity))
        return in->malformed ? WEFT_ANSWER_INVALID : WEFT_ANSWER_DEAD;
    weft_put_links(out, inspector->manager, id, entity, sources, range);
    return WEFT_ANSWER_OK;
}

/* Live entities, each once. Start it zeroed. */
typedef struct Chosen {
    WeftEntity *entities;
    size_t count;
    size_t named;    /* how many of them the request has */
    uint64_t *masks; /* by block */
} Chosen;

/* False if it was chosen before. */
static bool mark(Chosen *chosen, WeftEntity entity)
{
    uint64_t *mask = &chosen->masks[weft_slot(entity) / 64], before = *mask;
    *mask |= weft_bit(weft_slot(entity) % 64);
    return *mask != before;
}

/* False if memory has run out. */
static bool choose_one(WeftInspector *inspector, Chosen *chosen, WeftEntity entity, bool with_tree)
{
    chosen->named++;
    if (!mark(chosen, entity))
        return true;
    size_t size = with_tree ? weft_entity_tree(inspector->manager, entity, NULL, 0) : 1;
    if (!size || !WEFT_GROW_AHEAD(inspector, chosen->entities, chosen->count + size))
        return false;
    WeftEntity *tree = chosen->entities + chosen->count++;
    *tree = entity;
    if (size > 1 && !weft_entity_tree(inspector->manager, entity, tree, size))
        return false;
    for (size_t i = 1; i < size; i++) {
        if (mark(chosen, tree[i]))
            chosen->entities[chosen->count++] = tree[i];
    }
    return true;
}

static WeftAnswer choose(WeftInspector *inspector, WeftIn *in, bool trees, Chosen *chosen)
{
    bool ok = WEFT_GROW(inspector, chosen->masks, weft_view(inspector->manager, WEFT_ENTITIES)->length + 1);
    for (uint32_t left = weft_in_at_most(in, MOST_ROWS); ok && left; left--) {
        WeftEntity entity = weft_in_number(in, 8);
        if (weft_alive(inspector->manager, entity))
            ok = choose_one(inspector, chosen, entity, trees);
    }
    weft_release(inspector->memory, chosen->masks);
    if (!ok)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "there is not enough memory");
    return in->malformed ? WEFT_ANSWER_INVALID : WEFT_ANSWER_OK;
}

WeftAnswer weft_ask_trees(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    Chosen chosen = {0};
    WeftAnswer answer = choose(inspector, in, true, &chosen);
    weft_out_number(out, chosen.named, 4);
    weft_out_number(out, chosen.count, 4);
    weft_release(inspector->memory, chosen.entities);
    return answer;
}

WeftAnswer weft_ask_save(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    Chosen chosen = {0};
    WeftBuffer buffer = {0};
    WeftAnswer answer = choose(inspector, in, weft_in_at_most(in, 1), &chosen);
    if (answer == WEFT_ANSWER_OK && chosen.count > MOST_SAVED)
        answer = weft_refuse(inspector, WEFT_ANSWER_REFUSED, "these are too many entities to export");
    if (answer == WEFT_ANSWER_OK &&
        weft_world_export_entities(inspector->manager, inspector->tables.savers, chosen.entities,
                                   chosen.count, &buffer) != WEFT_OK)
        answer = WEFT_ANSWER_REFUSED;
    weft_out_bytes(out, buffer.data, buffer.size);
    weft_buffer_release(inspector->manager, &buffer);
    weft_release(inspector->memory, chosen.entities);
    return answer;
}
