/* An open scene is a staging world, with the scene's entities and each prefab's as they would be spawned. Its
 * entity `n` was the `n`th to be created there, so a reference needs only its creation count. */
#ifndef WEFT_SCENES_H
#define WEFT_SCENES_H

#include "modules/copies/staging.h"
#include "world/copy.h"

#include <weft/scene.h>
#include <weft/uuid.h>

/* The `parent` of a prefab's root. That of the scene's top level is 0. */
#define WEFT_PREFAB_ROOT UINT32_MAX
/* That of a stand-in for an entity outside the scene, whose label is its UUID. */
#define WEFT_OUTSIDER (UINT32_MAX - 1)

/* The initializer of a WeftFileKind. */
#define WEFT_SCENE_FILE(action)                                                             \
    {                                                                                       \
        "\x89WEFS\r\n\x1A", 2, action, "scene", "a packed scene, such as `weft pack` makes" \
    }

/* Neighbouring entities that are created together: a prefab, or the scene's own. */
struct WeftPrefab {
    WeftScene *scene;
    uint32_t first; /* counted from 0 */
    uint32_t count;
};

typedef struct WeftSceneName {
    const char *label;
    uint32_t parent; /* counted from 1 */
    uint32_t part;
} WeftSceneName;

typedef struct WeftSceneSingleton {
    bool is_named;
    unsigned char *written; /* 0xFF for each byte that the scene sets; NULL for a list */
    unsigned char *scratch;
} WeftSceneSingleton;

/* All of it is allocated from the staging world. */
struct WeftScene {
    const WeftModuleOps *ops; /* in the copy of the runtime that opened it */
    WeftManager *manager;
    WeftStagingWorld *staging;
    WeftScene *previous; /* among the world's open scenes */
    WeftScene *next;
    uint32_t count;
    WeftEntity *entities;
    uint32_t *by_slot; /* for each part, its places by rising slot */
    WeftSceneName *names;
    uint32_t *name_table; /* open-addressed; entities counted from 1 */
    size_t name_table_size;
    WeftPrefab *parts; /* the scene's own first */
    uint32_t part_count;
    WeftPrefab outside;    /* the stand-ins, which come after all parts */
    WeftEntity *outsiders; /* beside them: what each stood for in the latest placing */
    WeftUuid *uuids;       /* by entity; nil where it has none; NULL if none has one */
    void **args;           /* by entity; NULL where the scene sets none, or if it sets none at all */
    bool *restored;        /* by entity: it gets on_restore, not on_create; NULL if none does */
    WeftSceneSingleton *singletons;
    WeftEntity *placed; /* beside the scene's own entities */
    size_t values_size; /* of the largest struct that an on_create gets; 0 if there is none */
    size_t values_align;
    void *spare_values;
    uint32_t users; /* the game until it closes the scene, and each placing in progress */
};

/* A file that the world has opened, or loaded tables from. */
typedef struct WeftReadFile {
    uint64_t path; /* its hash */
    uint64_t checksum;
    bool refused;
    bool
        may_fit; /* it was refused, but another file has changed since, and may have the rows that it names */
} WeftReadFile;

typedef struct WeftScenes {
    WeftModule module;
    WeftScene *first;
    WeftReadFile *files;
    size_t file_count;
} WeftScenes;

static inline WeftScene *weft_first_scene(const WeftManager *manager)
{
    const WeftScenes *scenes = (const WeftScenes *)manager->modules[WEFT_MODULE_SCENES];
    return scenes ? scenes->first : NULL;
}

struct WeftLoad;
/* Opens a scene whose header is sound. */
WeftScene *weft_scene_read(struct WeftLoad *load, const unsigned char *bytes, size_t size);
/* Reads a scene's content, which follows its names and parts in the file. */
bool weft_scene_read_records(struct WeftLoad *load, WeftScene *scene);

/* scene_files.c */
extern const struct WeftFileKind weft_scene_file;
/* Takes a file whose header is sound. It may not read another. */
typedef bool WeftSceneReader(struct WeftLoad *load, const unsigned char *bytes, size_t size, void *context);
/* Hands WeftLoad.path to `read`, and remembers it for weft_scene_changed. */
bool weft_scene_read_file(struct WeftLoad *load, WeftSceneReader *read, void *context);
/* To the world of newer code, which may take the files that were refused. */
void weft_scene_carry_files(const WeftManager *from, WeftManager *to);

/* prefabs.c. Sets WEFT_DEFERRED in the references that weft_prefab_get shows, so that none names a live
 * entity of the real world. */
void weft_scene_mark_references(WeftScene *scene);

/* identities.c. The steps of a placing that has `uuids`; the copy's context is the scene. Those that return
 * false have reported why, and have changed nothing. */
bool weft_scene_prepare_identities(WeftScene *scene);
void weft_scene_find_outsiders(WeftCopy *copy);
WeftEntity weft_scene_outside(const WeftCopy *copy, WeftEntity entity);
bool weft_scene_give_identities(WeftCopy *copy);

#endif
