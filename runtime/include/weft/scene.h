/* Levels and prefabs, as `weft pack` makes them from scene files. Each call accepts NULL for a scene or a
 * prefab. */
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
/* Its entities stay. It may come inside a callback, or after the world's end: a scene keeps the world's
 * memory until both are gone. */
void weft_scene_close(WeftScene *scene);
/* True if `path` is a whole packed file, and not the one that this world last read from there. It reports
 * nothing, and reads only a few bytes of a file that is unchanged. It goes by content, so it misses no quick
 * edit. It serves for tables too, and a hot reload keeps its answer. */
bool weft_scene_changed(const WeftManager *manager, const char *path);

/* Both add the rows of the scene's tables, and replace those that have the same key. Ids stay. A pointer to a
 * row stays good, and shows the new values; the old items of its lists last until the next update begins. A
 * failure changes nothing. */
WeftStatus weft_tables_load(WeftManager *manager, const char *path);
WeftStatus weft_tables_load_memory(WeftManager *manager, const void *data, size_t size);

/* Creates the scene's entities, and sets the fields and lists of singletons that it names. Each call gives
 * new entities, whose paths lead to each other. A failure changes nothing.
 *
 * Entities and links are made in the order written, each entity before its children, and a prefab's children
 * before those added to it. Then attach hooks run, then each on_create or on_restore, then listeners;
 * game_world_loading is false meanwhile.
 *
 * If on_create refuses, that entity's tree is removed. Those of it that were created already get on_destroy,
 * and no listener hears of any. The rest stay, with dead handles in their fields, and the result is true.
 *
 * A field that names a UUID also follows an entity that is destroyed and placed again. A link ends with its
 * target. */
bool weft_scene_place(WeftScene *scene);
/* An entity of the latest placing, by a path such as "player/left"; WEFT_NO_ENTITY if there is none alive. It
 * follows compaction, restores and loads, but not streaming out and in: keep UUIDs for that. */
WeftEntity weft_scene_find(const WeftScene *scene, const char *path);

/* NULL, with no report, if the scene has none of that name. It lasts until the scene is closed. */
const WeftPrefab *weft_scene_prefab(const WeftScene *scene, const char *name);
/* Creates the prefab with its children as placing does, and returns it. It sets no singleton. NULL gives
 * WEFT_NO_ENTITY, as a failure or a refusal by on_create does. */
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
