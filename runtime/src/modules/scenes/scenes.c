/* An open scene: its names, opening and closing it, and placing it in a world. */
#include "modules/scenes/scenes.h"

#include "base/error.h"
#include "base/hash_table.h"
#include "modules/copies/copies.h"
#include "modules/lists/lists.h"
#include "state/load/load.h"
#include "value/entity_type.h"
#include "value/fields.h"
#include "world/backlog.h"
#include "world/entity.h"

#include <weft/internal/edit.h>

/* The names of a scene's entities and prefabs. */

enum { LONGEST_LABEL = 255, SHORTEST_ENTRY = 4 + 2 };

/* The entry for a name of that length, or the empty one where it belongs. The hash differs from scene to
 * scene, so that no file can be made of names that collide. */
static uint32_t *scene_name_entry(const WeftScene *scene, uint32_t parent, const char *label, size_t length)
{
    uint64_t hash = weft_mix((uintptr_t)scene ^ parent);
    for (size_t i = 0; i < length; i++)
        hash = weft_mix(hash ^ (unsigned char)label[i]);
    const WeftSceneName *names = scene->names;
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, scene->name_table, scene->name_table_size, hash,
                    names[*entry - 1].parent == parent &&
                        strncmp(names[*entry - 1].label, label, length) == 0 &&
                        !names[*entry - 1].label[length]);
    return entry;
}

static bool read_outsider(WeftLoad *load, WeftScene *scene, uint32_t index)
{
    scene->outside = (WeftPrefab){scene, index - scene->outside.count, scene->outside.count + 1};
    return weft_load_grow(load, &scene->uuids, scene->count, sizeof *scene->uuids) &&
           weft_load_grow(load, &scene->outsiders, scene->outside.count, sizeof *scene->outsiders) &&
           (weft_uuid_parse(scene->names[index].label, &scene->uuids[index]) ||
            weft_load_damaged(load, "a UUID is malformed"));
}

static bool read_name(WeftLoad *load, WeftScene *scene, uint32_t index)
{
    WeftSceneName *name = &scene->names[index];
    if (!weft_load_u32(load, &name->parent, 4))
        return false;
    size_t left = (size_t)(load->end - load->next);
    size_t length = weft_string_length(load->next, left);
    if (!length || length == left || length > LONGEST_LABEL || memchr(load->next, '/', length))
        return weft_load_damaged(load, "a name is malformed");
    name->label = (const char *)weft_load_bytes(load, length + 1, 1);

    if (name->parent == WEFT_OUTSIDER)
        return read_outsider(load, scene, index);
    if (scene->outside.count)
        return weft_load_damaged(load, "a parent is out of place");
    if (name->parent == WEFT_PREFAB_ROOT) {
        if (!weft_load_grow(load, &scene->parts, (size_t)scene->part_count + 1, sizeof *scene->parts))
            return false;
        scene->parts[scene->part_count++] = (WeftPrefab){scene, index, 0};
    } else if (name->parent
                   ? name->parent > index || name->parent <= scene->parts[scene->part_count - 1].first
                   : scene->part_count > 1) {
        return weft_load_damaged(load, "a parent is out of place");
    }
    name->part = scene->part_count - 1;
    scene->parts[name->part].count++;
    uint32_t *entry = scene_name_entry(scene, name->parent, name->label, length);
    if (*entry)
        return weft_load_damaged(load, "a name is repeated");
    *entry = index + 1;
    return true;
}

static bool read_names_and_parts(WeftLoad *load, WeftScene *scene)
{
    load->item = "its entities";
    if (!weft_load_u32(load, &scene->count, 4))
        return false;
    if (scene->count > (size_t)(load->end - load->next) / SHORTEST_ENTRY || scene->count > WEFT_MAX_SLOTS)
        return weft_load_damaged(load, "a size reaches past the end");
    scene->name_table_size = (size_t)scene->count * 2 + 1;
    if (!weft_load_grow(load, &scene->names, scene->count, sizeof *scene->names) ||
        !weft_load_grow(load, &scene->name_table, scene->name_table_size, sizeof *scene->name_table) ||
        !weft_load_grow(load, &scene->parts, 1, sizeof *scene->parts))
        return false;
    scene->parts[scene->part_count++] = (WeftPrefab){scene, 0, 0};
    const char *start = (const char *)load->next;
    for (uint32_t index = 0; index < scene->count; index++) {
        if (!read_name(load, scene, index))
            return false;
    }

    /* The file's bytes are not kept. */
    size_t size = (size_t)((const char *)load->next - start);
    char *labels = NULL;
    if (!weft_load_grow(load, &labels, size + 1, 1))
        return false;
    memcpy(labels, start, size);
    for (uint32_t index = 0; index < scene->count; index++)
        scene->names[index].label = labels + (scene->names[index].label - start);
    return true;
}

WeftEntity weft_scene_find(const WeftScene *scene, const char *path)
{
    if (!scene || !path)
        return WEFT_NO_ENTITY;
    for (uint32_t number = 0;; path++) {
        size_t length = strcspn(path, "/");
        if ((number = *scene_name_entry(scene, number, path, length)) == 0)
            return WEFT_NO_ENTITY;
        path += length;
        if (!*path)
            return weft_alive(scene->manager, scene->placed[number - 1]) ? scene->placed[number - 1]
                                                                         : WEFT_NO_ENTITY;
    }
}

const WeftPrefab *weft_scene_prefab(const WeftScene *scene, const char *name)
{
    uint32_t number = scene && name ? *scene_name_entry(scene, WEFT_PREFAB_ROOT, name, strlen(name)) : 0;
    return number ? &scene->parts[scene->names[number - 1].part] : NULL;
}

/* Opening and closing a scene. */

static bool order_by_slot(WeftLoad *load, WeftScene *scene)
{
    if (!weft_load_grow(load, &scene->by_slot, (size_t)scene->count + 1, sizeof *scene->by_slot) ||
        !weft_load_scratch(load, scene->part_count))
        return false;
    const WeftColumn *column = weft_view(load->manager, WEFT_ENTITIES);
    for (uint32_t slot = 0; slot < column->length * 64; slot++) {
        if (!weft_holds(load->manager, WEFT_ENTITIES, slot))
            continue;
        uint32_t index = (uint32_t)(weft_handle(load->manager, slot) >> WEFT_SLOT_BITS) - 1;
        if (scene->names[index].parent == WEFT_OUTSIDER)
            continue;
        uint32_t first = scene->parts[scene->names[index].part].first;
        scene->by_slot[first + load->scratch[scene->names[index].part]++] = index - first;
    }
    return true;
}

static void remap_placings(WeftManager *manager, WeftEntityMap *map, const void *context)
{
    for (WeftScene *scene = weft_first_scene(manager); scene; scene = scene->next) {
        for (WeftEntity *placed = scene->placed; placed < scene->placed + scene->parts->count; placed++)
            *placed = map(context, *placed);
    }
}

static const WeftModuleOps ops = {.remap = remap_placings};

/* The world runs the code of whoever has a scene open, so a plug-in that has closed its own may be unloaded.
 */
static void choose_code(WeftScenes *scenes)
{
    scenes->module.ops = scenes->first ? scenes->first->ops : NULL;
}

static WeftScenes *join_world(WeftManager *manager)
{
    WeftScenes *scenes = weft_module_join(manager, WEFT_MODULE_SCENES, sizeof *scenes, NULL);
    if (!scenes)
        weft_out_of_memory(manager, "a scene");
    return scenes;
}

WeftScene *weft_scene_read(WeftLoad *load, const unsigned char *bytes, size_t size)
{
    WeftManager *manager = load->manager;
    WeftScenes *scenes = weft_load_open(load, bytes, size) ? join_world(manager) : NULL;
    WeftStagingWorld *staging = scenes ? weft_staging_create(manager, true) : NULL;
    if (!staging)
        return NULL;
    load->manager = staging->manager;
    WeftScene *scene = NULL;
    bool ok = weft_load_grow(load, &scene, 1, sizeof *scene);
    if (ok)
        *scene = (WeftScene){.manager = manager, .staging = staging, .next = scenes->first, .users = 1};
    ok = ok && read_names_and_parts(load, scene) && weft_scene_read_records(load, scene) &&
         order_by_slot(load, scene) &&
         weft_load_grow(load, &scene->placed, (size_t)scene->parts->count + 1, sizeof *scene->placed);
    weft_load_close(load);
    if (!ok) {
        weft_staging_destroy(staging);
        return NULL;
    }
    weft_scene_mark_references(scene);
    if (scenes->first)
        scenes->first->previous = scene;
    scenes->first = scene;
    scene->ops = &ops;
    choose_code(scenes);
    weft_memory_share(manager->memory);
    return scene;
}

WeftScene *weft_scene_open_memory(WeftManager *manager, const void *data, size_t size)
{
    WeftLoad load = {.kind = &weft_scene_file, .manager = manager};
    return weft_load_header(&load, data, data ? size : 0) ? weft_scene_read(&load, data, size) : NULL;
}

static bool open_file(WeftLoad *load, const unsigned char *bytes, size_t size, void *scene)
{
    return (*(WeftScene **)scene = weft_scene_read(load, bytes, size)) != NULL;
}

WeftScene *weft_scene_open(WeftManager *manager, const char *path)
{
    WeftLoad load = {.kind = &weft_scene_file, .manager = manager, .path = path ? path : ""};
    WeftScene *scene = NULL;
    weft_scene_read_file(&load, open_file, &scene);
    return scene;
}

void weft_scene_close(WeftScene *scene)
{
    if (!scene || --scene->users)
        return;
    WeftScenes *scenes = (WeftScenes *)scene->manager->modules[WEFT_MODULE_SCENES];
    *(scene->previous ? &scene->previous->next : &scenes->first) = scene->next;
    if (scene->next)
        scene->next->previous = scene->previous;
    choose_code(scenes);
    WeftMemory *memory = scene->staging->memory;
    weft_staging_destroy(scene->staging);
    weft_memory_destroy(memory);
}

/* Placing a scene and spawning a prefab. Both copy one part out of the staging world. */

static uint32_t position_of(const WeftCopy *copy, WeftEntity entity)
{
    uint64_t position = ((entity & ~WEFT_DEFERRED) >> WEFT_SLOT_BITS) - (copy->sources[0] >> WEFT_SLOT_BITS);
    return position < copy->count ? (uint32_t)position : WEFT_NO_POSITION;
}

static WeftCopy copy_of(const WeftPrefab *part)
{
    WeftScene *scene = part->scene;
    bool has_outside = part == scene->parts && scene->outside.count;
    return (WeftCopy){.to = scene->manager,
                      .from = scene->staging->manager,
                      .sources = scene->entities + part->first,
                      .count = part->count,
                      .by_slot = scene->by_slot + part->first,
                      .whole = true,
                      .position_of = position_of,
                      .outside = has_outside ? weft_scene_outside : NULL,
                      .before_contents = has_outside ? weft_scene_find_outsiders : NULL,
                      .context = scene};
}

/* Lays an entity's components over the struct of its type. Returns the field that follows theirs. */
static const WeftField *gather_components(const WeftManager *manager, WeftEntity entity, WeftTypeId type,
                                          unsigned char *values)
{
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    const WeftField *field = info->values->fields;
    for (const WeftComponentId *id = info->columns; id < info->columns + info->column_count; id++) {
        if (!weft_has_spawn_field(manager->schema, *id))
            continue;
        const void *value = weft_get(manager, *id, entity, field->size);
        if (value)
            memcpy(values + field->offset, value, field->size);
        field++;
    }
    return field;
}

/* What on_create gets. A component that the scene took off has the type's default there. */
static void gather_values(const WeftPrefab *part, uint32_t position, WeftTypeId type, unsigned char *values)
{
    const WeftScene *scene = part->scene;
    const WeftManager *staged = scene->staging->manager;
    const WeftType *all = staged->schema->types[type].values;
    memcpy(values, all->defaults, all->size);
    const WeftField *field = gather_components(staged, scene->entities[part->first + position], type, values);
    if (scene->args && scene->args[part->first + position])
        memcpy(values + field->offset, scene->args[part->first + position], field->size);
}

static void create(WeftManager *manager, const WeftAnnouncement *announcement, uint32_t position)
{
    const WeftPrefab *part = announcement->context;
    WeftCopy copy = copy_of(part);
    copy.made = weft_copies(manager)->arrivals + announcement->first;
    WeftEntity entity = copy.made[position];
    if (part->scene->restored && part->scene->restored[part->first + position]) {
        weft_arrival_restore(manager, weft_slot(entity));
        return;
    }
    WeftTypeId type = weft_type_of(manager, entity);
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    WeftCallback on_create = manager->callbacks[info->create];
    bool accepted = weft_alive(manager, entity);
    if (accepted && on_create) {
        gather_values(part, position, type, announcement->scratch);
        weft_value_remap(info->values, announcement->scratch, weft_copied_handle, &copy);
        if (announcement->was_edited)
            gather_components(manager, entity, type, announcement->scratch);
        accepted = info->call_create(on_create, manager, entity, announcement->scratch);
    }
    if (!accepted) {
        weft_backlog_refuse(&manager->backlog, weft_slot(entity));
        weft_destroy(manager, entity);
    }
}

static void finish(const WeftAnnouncement *announcement)
{
    WeftScene *scene = ((const WeftPrefab *)announcement->context)->scene;
    if (scene->spare_values)
        weft_release(scene->staging->manager->memory, announcement->scratch);
    else
        scene->spare_values = announcement->scratch;
    weft_scene_close(scene);
}

/* Makes room for on_create's values too. Each placing in progress has its own. */
static bool begin(WeftScene *scene, WeftCopy *copy)
{
    if (scene->values_size && !scene->spare_values &&
        (scene->spare_values =
             weft_allocate(scene->staging->manager->memory, scene->values_size, scene->values_align)) == NULL)
        return weft_out_of_memory(scene->manager, "a scene's entities");
    return weft_copy_begin(copy);
}

/* A callback may close the scene. */
static void announce(const WeftPrefab *part, WeftCopy *copy)
{
    WeftAnnouncement announcement = {.create = create,
                                     .finish = finish,
                                     .context = part,
                                     .scratch = part->scene->spare_values,
                                     .was_edited = copy->placed != NULL};
    part->scene->spare_values = NULL;
    part->scene->users++;
    weft_copy_announce(copy, announcement);
}

typedef struct Initializer {
    WeftPrefabInit *init;
    void *user;
    WeftEntity root;
} Initializer;

static void initialize(WeftManager *manager, WeftEntity source, WeftEntity entity, void *user)
{
    (void)source;
    const Initializer *initializer = user;
    if (entity == initializer->root)
        initializer->init(manager, entity, initializer->user);
}

WeftEntity weft_prefab_spawn_with(const WeftPrefab *prefab, WeftPrefabInit *init, void *user)
{
    if (!prefab)
        return WEFT_NO_ENTITY;
    WeftCopy copy = copy_of(prefab);
    if (!begin(prefab->scene, &copy))
        return WEFT_NO_ENTITY;
    Initializer initializer = {init, user, copy.made[0]};
    copy.placed = init ? initialize : NULL;
    copy.user = &initializer;
    announce(prefab, &copy);
    return weft_alive(copy.to, initializer.root) ? initializer.root : WEFT_NO_ENTITY;
}

WeftEntity weft_prefab_spawn(const WeftPrefab *prefab)
{
    return weft_prefab_spawn_with(prefab, NULL, NULL);
}

static bool reserve_lists(const WeftScene *scene)
{
    const WeftManager *staged = scene->staging->manager;
    bool ok = true;
    for (uint32_t id = 0; ok && id < staged->schema->singleton_count; id++) {
        const WeftType *item = weft_item_type(staged->schema->singletons[id].type);
        ok = !item || !scene->singletons[id].is_named ||
             weft_list_reserve(scene->manager, weft_list_number(item), WEFT_NO_ENTITY,
                               ((const WeftList *)staged->singletons[id])->count);
    }
    return ok;
}

static void set_singleton(const WeftCopy *copy, uint32_t id, const WeftSceneSingleton *singleton)
{
    const WeftType *type = copy->to->schema->singletons[id].type;
    unsigned char *value = copy->to->singletons[id];
    weft_stamp_singleton(copy->to, id);
    if (weft_item_type(type)) {
        weft_value_assign(copy->to, type, value, copy->from->singletons[id], false);
        weft_value_remap(type, value, weft_copied_handle, copy);
        return;
    }
    memcpy(singleton->scratch, copy->from->singletons[id], type->size);
    weft_value_remap(type, singleton->scratch, weft_copied_handle, copy);
    for (size_t i = 0; i < type->size; i++)
        value[i] = singleton->written[i] ? singleton->scratch[i] : value[i];
}

bool weft_scene_place(WeftScene *scene)
{
    if (!scene)
        return false;
    WeftCopy copy = copy_of(scene->parts);
    if (!reserve_lists(scene) || (scene->uuids && !weft_scene_prepare_identities(scene)) ||
        !begin(scene, &copy) || (scene->uuids && !weft_scene_give_identities(&copy)))
        return false;
    memcpy(scene->placed, copy.made, copy.count * sizeof *copy.made);
    for (uint32_t id = 0; id < copy.to->schema->singleton_count; id++) {
        if (scene->singletons[id].is_named)
            set_singleton(&copy, id, &scene->singletons[id]);
    }
    announce(scene->parts, &copy);
    return true;
}

bool weft_scenes_validate(const WeftManager *manager)
{
    bool ok = true;
    const WeftScene *previous = NULL;
    for (const WeftScene *scene = weft_first_scene(manager); ok && scene;
         previous = scene, scene = scene->next) {
        ok = WEFT_CHECK(manager, scene->previous == previous && scene->users,
                        "the list of scenes is broken") &&
             WEFT_CHECK(manager, weft_view(scene->staging->manager, WEFT_ENTITIES)->count == scene->count,
                        "a scene has lost entities");
    }
    return ok;
}
