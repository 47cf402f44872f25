/* Telling the peer of the schema, and of the prefabs that are open. */
#include "inspector/state.h"
#include "inspector/values.h"
#include "modules/scenes/scenes.h"
#include "state/format.h"

#include <weft/internal/modules/states.h>

enum { TRANSIENT = 0x80 };

static void put_names(WeftOut *out, const WeftType *type)
{
    weft_out_text(out, type->name);
    weft_out_number(out, type->enumerator_count, 4);
    for (size_t i = 0; i < type->enumerator_count; i++)
        weft_out_text(out, type->enumerators[i].name);
}

/* As a save has them, but with the transient and opaque ones. `type` may be NULL. */
static void put_fields(WeftOut *out, const WeftType *type)
{
    weft_out_number(out, type ? type->field_count : 0, 4);
    for (size_t i = 0; type && i < type->field_count && !out->failed; i++) {
        const WeftField *field = &type->fields[i];
        size_t rank = 0;
        while (field->shape && field->shape[rank])
            rank++;
        weft_out_text(out, field->name);
        weft_out_number(out, rank, 1);
        for (size_t axis = 0; axis < rank; axis++) {
            const WeftType *names = field->indexed_by ? field->indexed_by[axis] : NULL;
            weft_out_number(out, field->shape[axis] | (names ? WEFT_NAMED_LENGTH : 0), 4);
            if (names)
                put_names(out, names);
        }
        weft_out_number(out, (unsigned)field->kind | (field->transient ? TRANSIENT : 0U), 1);
        if (field->kind == WEFT_KIND_STRING)
            weft_out_number(out, field->size, 4);
        else if (field->kind == WEFT_KIND_ENUM || field->kind == WEFT_KIND_FLAGS)
            put_names(out, field->type);
        else if (field->type)
            weft_out_text(out, field->type->name);
        if (field->kind == WEFT_KIND_STRUCT || field->kind == WEFT_KIND_LIST)
            put_fields(out, field->type);
    }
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
    weft_out_text(out, info->name);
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

    weft_out_number(out, schema->first_hidden - 1, 4);
    for (WeftComponentId id = 1; id < schema->first_hidden; id++)
        put_column(out, manager, id);
    weft_out_number(out, schema->singleton_count, 4);
    for (uint32_t i = 0; i < schema->singleton_count; i++) {
        weft_out_text(out, schema->singletons[i].type->name);
        weft_out_number(out, schema->singletons[i].local, 1);
        put_fields(out, schema->singletons[i].type);
    }
    weft_out_number(out, schema->family_count - schema->first_hidden, 4);
    for (WeftFamilyId id = schema->first_hidden; id < schema->family_count; id++) {
        const WeftQuery *query = &schema->families[id].query;
        weft_out_text(out, schema->families[id].name);
        put_ids(out, query->columns, query->all);
        put_ids(out, query->columns + query->all, query->any);
        put_ids(out, query->columns + query->all + query->any, query->none);
    }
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
