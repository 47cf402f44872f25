/* Listing a scene's prefabs, and reading them. */
#include "modules/scenes/scenes.h"
#include "value/fields.h"

#include <weft/internal/access.h>

size_t weft_scene_prefab_count(const WeftScene *scene)
{
    return scene ? scene->part_count - 1 : 0;
}

const WeftPrefab *weft_scene_prefab_at(const WeftScene *scene, size_t index)
{
    return index < weft_scene_prefab_count(scene) ? &scene->parts[index + 1] : NULL;
}

const char *weft_prefab_name(const WeftPrefab *prefab)
{
    return prefab ? prefab->scene->names[prefab->first].label : NULL;
}

bool weft_prefab_has(const WeftPrefab *prefab, WeftComponentId id)
{
    const WeftManager *staged = prefab ? prefab->scene->staging->manager : NULL;
    return staged && weft_column_is_public(staged->schema, id) &&
           weft_has(staged, id, prefab->scene->entities[prefab->first]);
}

const void *weft_prefab_get(const WeftPrefab *prefab, WeftComponentId id)
{
    if (!weft_prefab_has(prefab, id))
        return NULL;
    const WeftManager *staged = prefab->scene->staging->manager;
    const WeftColumnInfo *info = &staged->schema->columns[id];
    return info->type && !info->owner
               ? weft_get(staged, id, prefab->scene->entities[prefab->first], info->size)
               : NULL;
}

static WeftEntity mark_unborn(const void *context, WeftEntity entity)
{
    (void)context;
    return entity == WEFT_NO_ENTITY ? entity : entity | WEFT_DEFERRED;
}

void weft_scene_mark_references(WeftScene *scene)
{
    const WeftSchema *schema = scene->staging->manager->schema;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftType *type = schema->columns[id].type;
        if (!type || !weft_type_has_entities(type))
            continue;
        for (uint32_t part = 1; part < scene->part_count; part++) {
            void *value = (void *)weft_prefab_get(&scene->parts[part], id);
            if (value)
                weft_value_remap(type, value, mark_unborn, NULL);
        }
    }
}
