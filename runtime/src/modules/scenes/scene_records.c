/* Building a scene's entities from its records. A first pass finds their types, so that they can be spawned.
 * The second changes them as each record says. */
#include "modules/copies/records.h"
#include "modules/lists/lists.h"
#include "modules/scenes/scenes.h"
#include "modules/timers/timers.h"
#include "value/compare.h"
#include "value/entity_type.h"
#include "value/fields.h"
#include "world/callback.h"

#include <weft/internal/edit.h>

/* Making a scene's links from its records, and putting each target's sources in order. */

static void read_ends(const WeftRecord *record, size_t entry, const WeftScene *scene, WeftEntity ends[2])
{
    for (size_t end = 0; end < 2; end++)
        ends[end] = scene->entities[(weft_record_entity(record, 2 * entry + end) >> WEFT_SLOT_BITS) - 1];
}

/* Each applies one record, whose entries have been checked. */
static bool scene_read_links(WeftLoad *load, const WeftRecord *record, const WeftScene *scene)
{
    WeftComponentId id;
    WeftField field;
    bool ok = weft_record_bind_relation(load, record, &id, &field);
    for (size_t i = 0; ok && id != WEFT_NO_MATCH && i < record->count; i++) {
        WeftEntity ends[2];
        read_ends(record, i, scene, ends);
        load->status = weft_any_link_add(load->manager, id, ends, NULL);
        ok =
            load->status == WEFT_OK && weft_load_values(load, weft_any_link_data(load->manager, id, ends), 1);
    }
    return ok;
}

/* A relation that the schema no longer has needs no order. */
static void scene_read_order(WeftLoad *load, const WeftRecord *record, const WeftScene *scene)
{
    WeftManager *staged = load->manager;
    WeftComponentId id = weft_load_find_column(load, true);
    if (!weft_is_relation(staged->schema, id))
        return;
    weft_edit_begin(staged);
    for (size_t i = 0; i < record->count; i++) {
        WeftEntity ends[2];
        read_ends(record, i, scene, ends);
        weft_any_link_move_last(staged, id, WEFT_TARGET, ends);
    }
    weft_edit_end(staged);
}

/* Before it is spawned. */
typedef struct Planned {
    WeftComponentId type;
    bool is_exact;
} Planned;

typedef struct Reading {
    WeftScene *scene;
    Planned *planned;
    WeftEntity holder; /* of the list that is being read */
    /* While a symmetric relation is checked, by the number of each direction of its links: */
    WeftComponentId symmetric;
    bool *is_written;
    unsigned char *own_data; /* as it would be if the directions shared none */
} Reading;

static Reading *reading_of(const WeftLoad *load)
{
    return ((const WeftStagingWorld *)load->manager->user)->context;
}

static bool is_listed(const WeftScene *scene, WeftEntity entity)
{
    return (entity >> WEFT_SLOT_BITS) - 1 < scene->count;
}

/* Of a record whose entries have been checked. */
static size_t index_at(const WeftRecord *record, size_t entry)
{
    return (size_t)(weft_record_entity(record, entry) >> WEFT_SLOT_BITS) - 1;
}

static bool check_record(WeftLoad *load, const WeftRecord *record)
{
    bool has_links = weft_record_has_links(record->kind);
    if (!record->kind || record->kind > WEFT_RECORD_RETIRED ||
        (record->kind > WEFT_COLUMN_TYPE && record->kind < WEFT_RECORD_WITHOUT && !has_links))
        return weft_load_damaged(load, "a record is of an unknown kind");
    size_t count = record->count * weft_record_width(record->kind);
    for (size_t i = 0; i < count; i++) {
        if (!is_listed(reading_of(load)->scene, weft_record_entity(record, i)))
            return weft_load_damaged(load, "an entity is not listed");
    }
    return true;
}

static bool plan(WeftLoad *load, const WeftRecord *record)
{
    if (!check_record(load, record))
        return false;
    WeftComponentId id =
        record->kind <= WEFT_COLUMN_TYPE ? weft_load_find_column(load, false) : WEFT_NO_MATCH;
    bool is_type = id != WEFT_NO_MATCH && load->manager->schema->columns[id].kind == WEFT_COLUMN_TYPE;
    bool takes_all = record->kind == WEFT_RECORD_EXACT && load->next == load->end;
    for (size_t i = 0; (is_type || takes_all) && i < record->count; i++) {
        Planned *planned = &reading_of(load)->planned[index_at(record, i)];
        if (is_type && planned->type && planned->type != id)
            return weft_load_fail(load, WEFT_ERROR_SCHEMA,
                                  "an entity in the save is both %s and %s, which are entity types in the "
                                  "schema; it can have only one",
                                  load->manager->schema->columns[planned->type].name, load->item);
        planned->type = is_type ? id : planned->type;
        planned->is_exact |= !is_type;
    }
    return true;
}

static bool spawn_all(WeftLoad *load, WeftScene *scene)
{
    WeftManager *staged = load->manager;
    for (uint32_t index = 0; index < scene->count; index++) {
        Planned planned = reading_of(load)->planned[index];
        const WeftEntityTypeInfo *type = &staged->schema->types[staged->schema->columns[planned.type].index];
        if ((scene->entities[index] = weft_spawn_as(staged, planned.type, NULL)) == WEFT_NO_ENTITY)
            return false;
        for (uint32_t i = 1; planned.is_exact && i < type->column_count; i++) {
            if (!staged->schema->columns[type->columns[i]].local)
                weft_remove(staged, type->columns[i], scene->entities[index]);
        }
        if (type->create && type->values->size > scene->values_size)
            scene->values_size = type->values->size;
        if (type->create && type->values->align > scene->values_align)
            scene->values_align = type->values->align;
    }
    return true;
}

/* A list's value appends, so the loader gets a view of the new items. */
static bool append_items(WeftLoad *load, const WeftType *item, WeftList *view, uint32_t count)
{
    WeftManager *staged = load->manager;
    WeftEntity holder = reading_of(load)->holder;
    size_t before = weft_list_count(staged, weft_list_number(item), holder);
    if (item->max_count && count > item->max_count - before)
        return weft_load_fail(load, WEFT_ERROR_CAPACITY,
                              "a %s in the save has more items than the schema's %lu", item->name,
                              (unsigned long)item->max_count);
    if (!weft_lists(staged)->splice(staged, weft_list_number(item), holder,
                                    (WeftSplice){before, 0, NULL, count}))
        return false;
    if (count)
        view->items = weft_item_at(weft_list_at(staged, weft_list_number(item), holder), item, before);
    return true;
}

/* A scene cannot set these fields, so they are as its type sets them, even in a component that it took off.
 */
static void reset_unsaved(WeftManager *staged, WeftComponentId id, WeftEntity entity)
{
    const WeftColumnInfo *info = &staged->schema->columns[id];
    weft_reset_unsaved_fields(info->type, weft_get(staged, id, entity, info->size),
                              weft_spawn_value(staged->schema, weft_type_of(staged, entity), id));
}

/* The record's type has been matched. */
static bool fill_column(WeftLoad *load, const WeftRecord *record, WeftComponentId id)
{
    WeftManager *staged = load->manager;
    const WeftColumnInfo *info = &staged->schema->columns[id];
    bool has_unsaved = weft_has_spawn_field(staged->schema, id) && weft_type_has_unsaved_fields(info->type);
    bool ok = true;
    for (size_t i = 0; ok && i < record->count; i++) {
        WeftEntity entity = reading_of(load)->holder = reading_of(load)->scene->entities[index_at(record, i)];
        WeftList view = {0};
        ok = weft_join(staged, id, entity) &&
             weft_load_values(load,
                              !info->type                  ? NULL
                              : weft_item_type(info->type) ? &view
                                                           : weft_get(staged, id, entity, info->size),
                              1);
        if (ok && has_unsaved)
            reset_unsaved(staged, id, entity);
    }
    return ok;
}

static bool read_column(WeftLoad *load, const WeftRecord *record, WeftComponentId id)
{
    const WeftColumnInfo *info = &load->manager->schema->columns[id];
    WeftField field = info->type ? weft_field_for(info->type) : (WeftField){.kind = WEFT_KIND_STRUCT};
    return info->local ||
           (weft_record_claim(load, id) && weft_load_bind(load, &field) && fill_column(load, record, id));
}

static bool read_members(WeftLoad *load, const WeftRecord *record)
{
    const unsigned char *values = load->next;
    WeftComponentId id = weft_load_find_column(load, false);
    bool is_gone = id == WEFT_NO_MATCH;
    bool ok = weft_load_set_moved_aside(load, is_gone, weft_load_column_noun(load, record->kind)) &&
              (is_gone || read_column(load, record, id));
    for (size_t i = 0; ok && i < load->move_count; i++) {
        if (!weft_load_item_feeds(load, &load->moves[i], is_gone))
            continue;
        WeftMoveBinding binding;
        load->next = values;
        ok = weft_load_bind_move(load, &load->moves[i], &binding) &&
             fill_column(load, record, load->moves[i].column);
    }
    return ok;
}

/* What the schema no longer has needs no taking off. */
static void read_without(WeftLoad *load, const WeftRecord *record)
{
    const WeftColumnInfo *columns = load->manager->schema->columns;
    WeftComponentId id = weft_load_find_column(load, false);
    id = id == WEFT_NO_MATCH ? weft_load_find_column(load, true) : id;
    if (id == WEFT_NO_MATCH || columns[id].kind == WEFT_COLUMN_TYPE ||
        (columns[id].owner && columns[id].owner != WEFT_MODULE_STATES))
        return;
    for (size_t i = 0; i < record->count; i++)
        weft_column_remove(load->manager, id, reading_of(load)->scene->entities[index_at(record, i)]);
}

/* Takes off what the type had when the scene was packed, and so not what it has gained since. */
static bool read_exact(WeftLoad *load, const WeftRecord *record)
{
    uint32_t count;
    bool ok = weft_load_u32(load, &count, 4);
    for (; ok && count; count--) {
        ok = weft_load_name(load, &load->item);
        if (ok)
            read_without(load, record);
    }
    return ok;
}

static bool read_restored(WeftLoad *load, const WeftRecord *record)
{
    WeftScene *scene = reading_of(load)->scene;
    if (!weft_load_grow(load, &scene->restored, scene->count, sizeof *scene->restored))
        return false;
    for (size_t i = 0; i < record->count; i++)
        scene->restored[index_at(record, i)] = true;
    return true;
}

static bool read_uuids(WeftLoad *load, const WeftRecord *record)
{
    WeftScene *scene = reading_of(load)->scene;
    const unsigned char *bytes = weft_load_bytes(load, record->count, sizeof(WeftUuid));
    if (!bytes || !weft_load_grow(load, &scene->uuids, scene->count, sizeof *scene->uuids))
        return false;
    for (size_t i = 0; i < record->count; i++)
        memcpy(&scene->uuids[index_at(record, i)], bytes + i * sizeof(WeftUuid), sizeof(WeftUuid));
    return true;
}

/* A component that has no place was refused or dropped with its own record. */
static bool read_times_left(WeftLoad *load, const WeftRecord *record)
{
    WeftManager *staged = load->manager;
    const unsigned char *bytes = weft_load_bytes(load, record->count, 8);
    WeftComponentId id = weft_load_find_column(load, false);
    if (!bytes || id == WEFT_NO_MATCH || staged->schema->columns[id].local)
        return bytes != NULL;
    uint32_t kind = weft_timed_column(staged, id);
    if (kind == WEFT_NOT_TIMED)
        return weft_load_may_drop_timers(load);
    for (size_t i = 0; i < record->count; i++) {
        WeftEntity entity = reading_of(load)->scene->entities[index_at(record, i)];
        uint64_t bits = weft_little_get(bytes + 8 * i, 8);
        if (weft_is_nan(bits, 8))
            return weft_load_damaged(load, "a time is not a number");
        if (weft_has(staged, id, entity) &&
            !weft_timers(staged)->add_for(staged, kind, entity, (float)weft_float_of(bits, 8)))
            return false;
    }
    return true;
}

/* NULL when out of memory, which is reported. */
static void *args_of(WeftLoad *load, size_t index, const WeftEntityTypeInfo *type, const WeftField *field)
{
    WeftScene *scene = reading_of(load)->scene;
    if (!weft_load_grow(load, &scene->args, scene->count, sizeof *scene->args))
        return NULL;
    if (!scene->args[index] && weft_load_grow(load, &scene->args[index], field->size, 1))
        memcpy(scene->args[index], (const unsigned char *)type->values->defaults + field->offset,
               field->size);
    return scene->args[index];
}

static bool read_args(WeftLoad *load, const WeftRecord *record)
{
    const WeftSchema *schema = load->manager->schema;
    WeftComponentId id = weft_load_find_column(load, false);
    if (id == WEFT_NO_MATCH)
        return weft_load_may_drop_item(load, "an entity type");
    WeftTypeId type = schema->columns[id].kind == WEFT_COLUMN_TYPE ? schema->columns[id].index : 0;
    const WeftField *field = weft_args_field(schema, type);
    WeftField none = {.kind = WEFT_KIND_STRUCT};
    bool ok = weft_load_bind(load, field ? field : &none);
    for (size_t i = 0; ok && field && i < record->count; i++) {
        if (reading_of(load)->planned[index_at(record, i)].type != id)
            return weft_load_damaged(load, "an entity has the args of another type");
        void *args = args_of(load, index_at(record, i), &schema->types[type], field);
        ok = args && weft_load_values(load, args, 1);
    }
    return ok;
}

/* The bytes that the scene sets are those that come out the same, whatever was there before. */
static bool read_singleton_fields(WeftLoad *load, WeftSceneSingleton *singleton, unsigned char *value,
                                  size_t size)
{
    if (!singleton->written) {
        if (!weft_load_grow(load, &singleton->scratch, size, 1) ||
            !weft_load_grow(load, &singleton->written, size, 1))
            return false;
        memset(value, 0, size);
        memset(singleton->scratch, 0xFF, size);
    }
    const unsigned char *start = load->next;
    if (!weft_load_values(load, value, 1))
        return false;
    load->next = start;
    weft_load_values(load, singleton->scratch, 1);
    for (size_t i = 0; i < size; i++)
        singleton->written[i] = value[i] == singleton->scratch[i] ? 0xFF : 0;
    return true;
}

static bool read_singleton(WeftLoad *load)
{
    const WeftSchema *schema = load->manager->schema;
    uint32_t id = weft_load_find_singleton(load);
    if (id == WEFT_NO_MATCH || schema->singletons[id].local)
        return id != WEFT_NO_MATCH || weft_load_may_drop_item(load, "a singleton");
    const WeftType *type = schema->singletons[id].type;
    WeftSceneSingleton *singleton = &reading_of(load)->scene->singletons[id];
    WeftField field = weft_field_for(type);
    singleton->is_named = true;
    if (!weft_record_claim(load, schema->column_count + id) || !weft_load_bind(load, &field))
        return false;
    return weft_item_type(type)
               ? weft_load_values(load, &(WeftList){0}, 1)
               : read_singleton_fields(load, singleton, load->manager->singletons[id], type->size);
}

static bool apply(WeftLoad *load, const WeftRecord *record)
{
    if (weft_is_relation_kind(record->kind))
        return scene_read_links(load, record, reading_of(load)->scene);
    switch (record->kind) {
    case WEFT_RECORD_ROWS:
    case WEFT_RECORD_RENAMES:
    case WEFT_RECORD_DECLARATION:
    case WEFT_RECORD_RETIRED:
        return true;
    case WEFT_RECORD_WITHOUT:
        read_without(load, record);
        return true;
    case WEFT_RECORD_ORDER:
        scene_read_order(load, record, reading_of(load)->scene);
        return true;
    case WEFT_RECORD_RESTORED:
        return read_restored(load, record);
    case WEFT_RECORD_UUID:
        return read_uuids(load, record);
    case WEFT_RECORD_TIME_LEFT:
        return read_times_left(load, record);
    case WEFT_RECORD_ARGS:
        return read_args(load, record);
    case WEFT_RECORD_SINGLETON:
        return read_singleton(load);
    case WEFT_RECORD_EXACT:
        return load->next == load->end || read_exact(load, record);
    default:
        return read_members(load, record);
    }
}

/* A scene that was packed before a relation was symmetric may give a link's two directions different data.
 * Several records may each set some of its fields, so that shows only once all have been applied. */

static bool read_directions(WeftLoad *load, const WeftRecord *record)
{
    const Reading *reading = reading_of(load);
    if (!weft_is_relation_kind(record->kind) || weft_load_find_column(load, true) != reading->symmetric)
        return true;
    WeftComponentId id;
    WeftField field;
    bool ok = weft_record_bind_relation(load, record, &id, &field);
    for (size_t i = 0; ok && i < record->count; i++) {
        WeftEntity ends[2];
        read_ends(record, i, reading->scene, ends);
        size_t number = weft_any_link_between(load->manager, id, ends);
        reading->is_written[number] = true;
        ok = weft_load_values(load, reading->own_data + number * field.size, 1);
    }
    return ok;
}

/* The reader is at the list of records. */
static bool check_opposites(WeftLoad *load, WeftComponentId id)
{
    const WeftManager *staged = load->manager;
    const WeftLinksInfo *info = weft_links_info(staged->schema, id);
    const WeftLinkStore *store = weft_link_store(staged, info);
    Reading *reading = reading_of(load);
    uint32_t count = store->counts.used;
    size_t size = info->type->size;
    reading->symmetric = id;
    reading->own_data = weft_allocate(staged->memory, count * (size + sizeof(bool)), info->type->align);
    if (!reading->own_data)
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's links");
    reading->is_written = memset(reading->own_data + count * size, 0, count * sizeof(bool));
    weft_fill_defaults(reading->own_data, count, info->type->defaults, size);
    bool ok = weft_records_read(load, read_directions);
    for (uint32_t number = 1; ok && number < count; number++) {
        if (reading->is_written[number] && weft_values_differ(info->type, reading->own_data + number * size,
                                                              weft_link_data(store, number), NULL, NULL))
            ok = weft_load_fail(load, WEFT_ERROR_SCHEMA, WEFT_OPPOSITES_DIFFER,
                                staged->schema->columns[id].name);
    }
    weft_release(staged->memory, reading->own_data);
    return ok;
}

bool weft_scene_read_records(WeftLoad *load, WeftScene *scene)
{
    static const WeftLoader list_loader = {.list = append_items};
    static const WeftLoader *const loaders[] = {&list_loader, &weft_relations_loader, NULL};
    Reading reading = {.scene = scene};
    scene->staging->context = &reading;
    load->modules = loaders;
    const unsigned char *start = load->next;
    bool ok = weft_load_grow(load, &reading.planned, scene->count, sizeof *reading.planned) &&
              weft_load_grow(load, &scene->entities, (size_t)scene->count + 1, sizeof *scene->entities) &&
              weft_load_grow(load, &scene->singletons, load->manager->schema->singleton_count,
                             sizeof *scene->singletons) &&
              weft_load_list_moves(load) && weft_records_read(load, plan) && spawn_all(load, scene);
    load->next = start;
    ok = ok && weft_records_read(load, apply);
    for (WeftComponentId id = 1; ok && id < load->manager->schema->column_count; id++) {
        if (weft_link_data_is_shared(load->manager->schema, id) && weft_view(load->manager, id)->count) {
            load->next = start;
            ok = check_opposites(load, id);
        }
    }
    weft_release(load->manager->memory, reading.planned);
    scene->staging->context = NULL;
    return ok;
}
