/* The names of a scene's entities and prefabs. */
#include "base/mix.h"
#include "modules/scenes/scenes.h"
#include "state/load/load.h"

enum { LONGEST_LABEL = 255, SHORTEST_ENTRY = 4 + 2 };

/* The hash differs from scene to scene, so that no file can be made of names that collide. */
uint32_t *weft_scene_name_entry(const WeftScene *scene, uint32_t parent, const char *label, size_t length)
{
    uint64_t hash = weft_mix((uintptr_t)scene ^ parent);
    for (size_t i = 0; i < length; i++)
        hash = weft_mix(hash ^ (unsigned char)label[i]);
    for (size_t at = (size_t)(hash % scene->name_table_size);; at = (at + 1) % scene->name_table_size) {
        const WeftSceneName *name = scene->name_table[at] ? &scene->names[scene->name_table[at] - 1] : NULL;
        if (!name ||
            (name->parent == parent && strncmp(name->label, label, length) == 0 && !name->label[length]))
            return &scene->name_table[at];
    }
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
    uint32_t *entry = weft_scene_name_entry(scene, name->parent, name->label, length);
    if (*entry)
        return weft_load_damaged(load, "a name is repeated");
    *entry = index + 1;
    return true;
}

bool weft_scene_read_names(WeftLoad *load, WeftScene *scene)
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
        if ((number = *weft_scene_name_entry(scene, number, path, length)) == 0)
            return WEFT_NO_ENTITY;
        path += length;
        if (!*path)
            return weft_alive(scene->manager, scene->placed[number - 1]) ? scene->placed[number - 1]
                                                                         : WEFT_NO_ENTITY;
    }
}

const WeftPrefab *weft_scene_prefab(const WeftScene *scene, const char *name)
{
    uint32_t number = scene && name ? *weft_scene_name_entry(scene, WEFT_PREFAB_ROOT, name, strlen(name)) : 0;
    return number ? &scene->parts[scene->names[number - 1].part] : NULL;
}
