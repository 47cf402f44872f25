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

/* Creates the scene's entities, and sets the fields of singletons that it names. A failure changes nothing.
 */
bool weft_scene_place(WeftScene *scene);
/* An entity of the latest placing, by a path such as "player/left"; WEFT_NO_ENTITY if there is none alive. */
WeftEntity weft_scene_find(const WeftScene *scene, const char *path);

/* NULL if the scene has none of that name. It lasts until the scene is closed. */
const WeftPrefab *weft_scene_prefab(const WeftScene *scene, const char *name);
/* Creates the prefab with its children, and returns it. NULL gives WEFT_NO_ENTITY, as a failure does. */
WeftEntity weft_prefab_spawn(const WeftPrefab *prefab);

#ifdef __cplusplus
}
#endif
#endif
