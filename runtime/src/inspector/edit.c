/* The requests that change entities and singletons, through the calls that any program has. */
#include "inspector/state.h"
#include "modules/scenes/scenes.h"
#include "value/list.h"
#include "value/parse.h"

enum { MOST_ADDED_BYTES = 16 << 20 };

typedef enum Change { ADD, REMOVE, LINK, UNLINK, CREATE, CLONE, DESTROY } Change;

typedef struct Parser {
    WeftParser parser; /* first, so that find_entity finds the rest */
    const WeftManager *manager;
} Parser;

/* The text has whole handles after its # signs. */
static WeftEntity find_entity(const WeftParser *parser, uint64_t handle)
{
    return weft_alive(((const Parser *)parser)->manager, handle) ? handle : WEFT_NO_ENTITY;
}

static WeftAnswer parse(WeftInspector *inspector, WeftField field, const char *text, void *element)
{
    Parser parser = {{.next = text, .find_entity = find_entity, .keys = inspector->manager->row_keys},
                     inspector->manager};
    field.name = "value";
    WeftType holder = {.name = "an edit", .kind = WEFT_KIND_STRUCT, .fields = &field, .field_count = 1};
    if (weft_parse_struct(&parser.parser, &holder, element))
        return WEFT_ANSWER_OK;
    return parser.parser.status == WEFT_ERROR_MISUSE
               ? WEFT_ANSWER_DEAD
               : weft_refuse(inspector, WEFT_ANSWER_INVALID, parser.parser.fault);
}

static bool splice(WeftManager *manager, const WeftPlace *place, WeftEntity entity, WeftItemRange removed,
                   const void *items, size_t added)
{
    return place->singleton
               ? weft_singleton_splice(manager, place->singleton, removed.first, removed.count, items, added)
               : weft_component_splice(manager, entity, place->column, removed.first, removed.count, items,
                                       added);
}

static void *value_of(WeftManager *manager, const WeftPlace *place, WeftEntity entity, WeftEntity target)
{
    if (place->singleton)
        return weft_singleton_get(manager, place->singleton);
    return weft_link_type(manager, place->column) ? weft_link_get(manager, place->column, entity, target)
                                                  : weft_component_get(manager, entity, place->column);
}

/* `copy` is of the list's item, or else of the whole value. */
static bool store(WeftManager *manager, const WeftPlace *place, WeftEntity entity, WeftEntity target,
                  const void *copy)
{
    if (place->item)
        return splice(manager, place, entity, (WeftItemRange){place->index, 1}, copy, 1);
    if (place->singleton)
        return memcpy(weft_singleton_get(manager, place->singleton), copy, place->type->size) != NULL;
    return weft_link_type(manager, place->column)
               ? weft_link_set(manager, place->column, entity, target, copy)
               : weft_component_set(manager, entity, place->column, copy);
}

WeftAnswer weft_ask_set(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftManager *manager = inspector->manager;
    WeftEntity entity = weft_in_number(in, 8), target = weft_in_number(in, 8);
    WeftPlace place = weft_place_read(manager, in);
    const char *text = weft_in_text(in);
    WeftKind kind = place.field.kind;
    (void)out;
    if (!weft_in_finished(in) || kind == WEFT_KIND_STRUCT || kind == WEFT_KIND_LIST ||
        kind == WEFT_KIND_OPAQUE)
        return WEFT_ANSWER_INVALID;
    if (!place.singleton && !weft_alive(manager, entity))
        return WEFT_ANSWER_DEAD;
    void *value = value_of(manager, &place, entity, target);
    const unsigned char *element = value ? weft_place_in(&place, value) : NULL;
    if (!element)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED,
                           value ? "the list has no such item" : "the entity does not have that");

    const WeftType *type = place.item ? place.item : place.type;
    unsigned char *copy = weft_allocate(inspector->memory, type->size, type->align);
    if (!copy)
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "out of memory for the edit");
    memcpy(copy, element - place.offset, type->size);
    WeftAnswer answer = parse(inspector, place.field, text, copy + place.offset);
    if (answer == WEFT_ANSWER_OK && !store(manager, &place, entity, target, copy))
        answer = WEFT_ANSWER_REFUSED;
    weft_release(inspector->memory, copy);
    return answer;
}

WeftAnswer weft_ask_splice(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftManager *manager = inspector->manager;
    WeftEntity entity = weft_in_number(in, 8);
    WeftPlace place = weft_place_read(manager, in);
    (void)out;
    if (in->malformed || place.field.kind != WEFT_KIND_LIST)
        return WEFT_ANSWER_INVALID;
    WeftItemRange removed = {weft_in_at_most(in, UINT32_MAX), 0};
    removed.count = weft_in_at_most(in, UINT32_MAX);
    size_t added = weft_in_at_most(in, UINT32_MAX);
    const void *text = weft_items_are_text(place.field.type) ? weft_in_bytes(in, added) : NULL;
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (added > 1 && added > MOST_ADDED_BYTES / place.field.type->size)
        return weft_refuse(inspector, WEFT_ANSWER_INVALID, "these are too many items to add at once");
    if (!place.singleton && !weft_alive(manager, entity))
        return WEFT_ANSWER_DEAD;
    const WeftList *list = value_of(manager, &place, entity, WEFT_NO_ENTITY);
    if (removed.count == UINT32_MAX)
        removed.count = weft_range_count(removed, list ? list->count : 0);
    return splice(manager, &place, entity, removed, text, added)
               ? WEFT_ANSWER_OK
               : weft_refuse(inspector, WEFT_ANSWER_REFUSED, "the list has no such items");
}

/* Returns the new entity if it makes one, and else the one that it has changed. */
static WeftEntity make_change(WeftManager *manager, Change change, WeftEntity entity, WeftComponentId id,
                              WeftEntity target)
{
    if (change == CREATE)
        return id ? weft_entity_spawn(manager, id, NULL) : weft_entity_create(manager);
    if (change == CLONE)
        return weft_entity_clone(manager, entity);
    bool done = change == ADD      ? weft_component_set(manager, entity, id, NULL)
                : change == REMOVE ? weft_component_remove(manager, entity, id)
                : change == LINK   ? weft_link_set(manager, id, entity, target, NULL)
                : change == UNLINK ? weft_link_remove(manager, id, entity, target)
                                   : weft_entity_destroy(manager, entity);
    return done ? entity : WEFT_NO_ENTITY;
}

WeftAnswer weft_ask_change(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftManager *manager = inspector->manager;
    Change change = (Change)weft_in_at_most(in, DESTROY);
    WeftEntity entity = weft_in_number(in, 8);
    WeftComponentId id = weft_column_read(manager, in);
    WeftEntity target = weft_in_number(in, 8);
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    if (change != CREATE && !weft_alive(manager, entity))
        return WEFT_ANSWER_DEAD;
    if (change == LINK && !weft_alive(manager, target))
        return weft_refuse(inspector, WEFT_ANSWER_DEAD, "the target is not alive");
    WeftEntity result = make_change(manager, change, entity, id, target);
    weft_out_number(out, result, 8);
    if (!result && (change == REMOVE || change == UNLINK))
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "the entity does not have that");
    return result ? WEFT_ANSWER_OK : WEFT_ANSWER_REFUSED;
}

WeftAnswer weft_ask_spawn_prefab(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    uint32_t number = weft_in_at_most(in, UINT32_MAX);
    const char *name = weft_in_text(in);
    if (!weft_in_finished(in))
        return WEFT_ANSWER_INVALID;
    const WeftScene *scene = weft_first_scene(inspector->manager);
    for (; scene && number; number--)
        scene = scene->next;
    const WeftPrefab *prefab = weft_scene_prefab(scene, name);
    if (!prefab)
        return weft_refuse(inspector, WEFT_ANSWER_INVALID, "no scene that is open has that prefab");
    WeftEntity entity = weft_prefab_spawn(prefab);
    weft_out_number(out, entity, 8);
    return entity ? WEFT_ANSWER_OK : WEFT_ANSWER_REFUSED;
}
