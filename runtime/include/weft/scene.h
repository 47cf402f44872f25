/* Levels and prefabs, as `weft pack` makes them from scene files. */
#ifndef WEFT_SCENE_H
#define WEFT_SCENE_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct WeftScene WeftScene;
typedef struct WeftPrefab WeftPrefab;

/* Both check the scene and convert it to the world's schema, and change nothing in the world. NULL on
 * failure. `path` is UTF-8. `data` is not needed afterwards. */
WeftScene *weft_scene_open(WeftManager *manager, const char *path);
WeftScene *weft_scene_open_memory(WeftManager *manager, const void *data, size_t size);
/* Its entities stay. NULL is allowed. A scene keeps the world's memory until both are gone. */
void weft_scene_close(WeftScene *scene);
/* True if `path` is a whole packed file, and not the one that this world last read from there. It reports
 * nothing, and reads only a few bytes of a file that is unchanged. */
bool weft_scene_changed(const WeftManager *manager, const char *path);

/* Both add the rows of the scene's tables, and replace those that have the same key. Ids stay. A pointer to a
 * row stays good, and shows the new values; the old items of its lists last until the next update begins. A
 * failure changes nothing. */
WeftStatus weft_tables_load(WeftManager *manager, const char *path);
WeftStatus weft_tables_load_memory(WeftManager *manager, const void *data, size_t size);

/* Creates the scene's entities, and sets the fields of singletons that it names. A failure changes nothing.
 */
bool weft_scene_place(WeftScene *scene);
/* An entity of the latest placing, by a path such as "player/left"; WEFT_NO_ENTITY if there is none alive. */
WeftEntity weft_scene_find(const WeftScene *scene, const char *path);

/* NULL if the scene has none of that name. It lasts until the scene is closed. */
const WeftPrefab *weft_scene_prefab(const WeftScene *scene, const char *name);
/* Creates the prefab with its children, and returns it. NULL gives WEFT_NO_ENTITY, as a failure does. */
WeftEntity weft_prefab_spawn(const WeftPrefab *prefab);
/* The same, but `init` runs once the values are written, and before any hook, callback or listener. */
typedef void WeftPrefabInit(WeftManager *manager, WeftEntity root, void *user);
WeftEntity weft_prefab_spawn_with(const WeftPrefab *prefab, WeftPrefabInit *init, void *user);

/* In the order written, those of imports first. NULL past the end. */
size_t weft_scene_prefab_count(const WeftScene *scene);
const WeftPrefab *weft_scene_prefab_at(const WeftScene *scene, size_t index);
const char *weft_prefab_name(const WeftPrefab *prefab);
/* What the prefab's root would be spawned with. NULL if it lacks that component, or that has no fields. The
 * entities that a value refers to are not alive. */
bool weft_prefab_has(const WeftPrefab *prefab, WeftComponentId id);
const void *weft_prefab_get(const WeftPrefab *prefab, WeftComponentId id);

#ifdef __cplusplus
}
#endif
#endif
