#ifndef FIXTURE_H
#define FIXTURE_H

#include "bodies.h"
#include "world_fixture.h"

#define MANAGER game_world_manager(world)

static WeftScene *scene;

static inline void open_scene(const char *path)
{
    weft_scene_close(scene);
    if ((scene = weft_scene_open(MANAGER, path)) == NULL)
        fail_msg("%s", probe.message);
}

static inline void place(const char *path)
{
    open_scene(path);
    assert_true(weft_scene_place(scene));
}

static inline WeftEntity find(const char *path)
{
    return weft_scene_find(scene, path);
}

static inline WeftEntity spawn(const char *prefab)
{
    assert_non_null(weft_scene_prefab(scene, prefab));
    return weft_prefab_spawn(weft_scene_prefab(scene, prefab));
}

static inline const char *line_of(GameWorld *owner, WeftEntity entity)
{
    static char line[1024];
    assert_true(weft_entity_format(game_world_manager(owner), entity, line, sizeof line) < sizeof line);
    return line;
}

#define assert_line(entity, expected) assert_string_equal(line_of(world, entity), expected)

static inline int close_scene(void **state)
{
    on_call = NULL;
    on_values = NULL;
    weft_scene_close(scene);
    scene = NULL;
    return destroy_world(state);
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, create_world, close_scene)

int test_callbacks(void);
int test_content(void);
int test_files(void);
int test_memory(void);
int test_migration(void);
int test_placing(void);
int test_prefabs(void);
int test_uuids(void);

#endif
