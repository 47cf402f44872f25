/* Listing and reading prefabs, and spawning one with values of the game's. */
#include "fixture.h"

#include <weft/reflect.h>

TEST(prefabs_are_listed_in_the_order_written)
{
    open_scene("level.scene");
    size_t count = weft_scene_prefab_count(scene);
    for (size_t i = 0; i < count; i++) {
        const WeftPrefab *prefab = weft_scene_prefab_at(scene, i);
        assert_ptr_equal(weft_scene_prefab(scene, weft_prefab_name(prefab)), prefab);
    }
    assert_string_equal(weft_prefab_name(weft_scene_prefab_at(scene, count - 5)), "Turret");
    assert_string_equal(weft_prefab_name(weft_scene_prefab_at(scene, count - 1)), "Late");
    assert_null(weft_scene_prefab_at(scene, count));
    open_scene("west.scene");
    assert_int_equal(weft_scene_prefab_count(scene), 0);
}

TEST(a_prefab_is_read_without_spawning_it)
{
    open_scene("level.scene");
    const WeftPrefab *squad = weft_scene_prefab(scene, "Squad");
    assert_int_equal(game_health_of_prefab(squad)->points, 3);
    assert_ptr_equal(weft_prefab_get(squad, weft_component_find(MANAGER, "Health")),
                     game_health_of_prefab(squad));
    assert_true(weft_prefab_has(squad, weft_component_find(MANAGER, "Shield")));
    assert_null(weft_prefab_get(squad, weft_component_find(MANAGER, "Shield")));
    assert_null(game_position_of_prefab(squad));
    assert_null(game_health_of_prefab(NULL));
    assert_false(weft_prefab_has(squad, 9999));
    assert_int_equal(game_entity_count(world), 0);
}

TEST(a_reference_in_a_prefab_names_no_live_entity)
{
    open_scene("level.scene");
    WeftEntity at = game_aim_of_prefab(weft_scene_prefab(scene, "Turret"))->at;
    assert_true(at != WEFT_NO_ENTITY);
    for (int i = 0; i < 100; i++) {
        WeftEntity entity = game_entity_create(world);
        assert_false(game_entity_alive(world, at));
        game_entity_destroy(world, entity);
    }
}

static void note_points(GameWorld *owner, const char *name, WeftEntity entity)
{
    probe_note(&probe, "%s:%d", name, (int)game_health_get(owner, entity)->points);
}

static void check_values(GameWorld *owner, WeftEntity entity, const GameEnemy *values)
{
    assert_int_equal(values->health.points, game_health_get(owner, entity)->points);
}

static void set_points(WeftManager *manager, WeftEntity root, void *points)
{
    assert_ptr_equal(manager, MANAGER);
    note_points(world, "init", root);
    game_health_get(world, root)->points = *(int *)points;
}

TEST(hooks_and_callbacks_see_what_init_wrote)
{
    open_scene("level.scene");
    on_call = note_points;
    on_values = check_values;
    int before = (int)game_health_of_prefab(weft_scene_prefab(scene, "Archer"))->points, points = 77;
    assert_true(weft_prefab_spawn_with(weft_scene_prefab(scene, "Archer"), set_points, &points));
    char expected[64];
    (void)snprintf(expected, sizeof expected, "init:%d attach:77 create:77", before);
    assert_trace(probe, expected);
}

int test_prefabs(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(prefabs_are_listed_in_the_order_written),
        SCENE_TEST(a_prefab_is_read_without_spawning_it),
        SCENE_TEST(a_reference_in_a_prefab_names_no_live_entity),
        SCENE_TEST(hooks_and_callbacks_see_what_init_wrote),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
