/* Fields whose `renamed_from` names another component's. */
#include "game.weft.h"
#include "old.weft.h"
#include "world_fixture.h"

static OldWorld *old;
static WeftBuffer save;

static int create_both(void **state)
{
    old = old_world_create(NULL);
    return create_world(state);
}

static int destroy_both(void **state)
{
    old_buffer_release(old, &save);
    old_world_destroy(old);
    return destroy_world(state);
}

static WeftStatus load_old(void)
{
    assert_int_equal(old_world_save_memory(old, &save), WEFT_OK);
    return game_world_load_memory(world, save.data, save.size);
}

static void assert_mover(WeftEntity entity, int turns, float pace, WeftEntity follows)
{
    const GameMover *mover = game_mover_get(world, entity);
    assert_non_null(mover);
    assert_int_equal(mover->turns, turns);
    assert_true(mover->pace == pace);
    assert_exactly(mover->follows, follows);
}

TEST(each_entity_keeps_its_values_whether_it_had_gains_or_lacks_the_component)
{
    WeftEntity all[200];
    for (int i = 0; i < 200; i++) {
        OldHorse horse = old_horse_default();
        all[i] = i % 4 == 0 ? old_horse_spawn(old, &horse) : old_entity_create(old);
        OldWalker walker = {.legs = 4, .speed = (int16_t)i, .leader = all[i / 2]};
        (void)snprintf(walker.name, sizeof walker.name, "n%d", i);
        if (i % 4 == 3)
            old_flyer_set(old, all[i], (OldFlyer){(float)i, 7});
        else
            old_walker_set(old, all[i], walker);
        if (i % 3 == 0)
            old_mover_set(old, all[i], (OldMover){9});
    }
    assert_int_equal(load_old(), WEFT_OK);
    assert_int_equal(game_mover_count(world), 200);
    for (int i = 0; i < 200; i++) {
        bool walks = i % 4 != 3;
        assert_mover(all[i],
                     i % 3 == 0   ? 9
                     : i % 4 == 0 ? 4
                                  : 2,
                     (float)i, walks ? all[i / 2] : WEFT_NO_ENTITY);
        assert_int_equal(game_legs_has(world, all[i]), walks);
        char name[16];
        (void)snprintf(name, sizeof name, "n%d", i);
        assert_exactly(game_by_label_find(world, name), walks ? all[i] : WEFT_NO_ENTITY);
    }
}

TEST(a_merge_moves_fields_too)
{
    WeftEntity walker = old_entity_create(old);
    old_walker_set(old, walker, (OldWalker){2, 5, "Ann", walker});
    assert_int_equal(old_world_save_memory(old, &save), WEFT_OK);
    game_entity_create(world);
    assert_int_equal(game_world_merge(world, save.data, save.size, NULL), WEFT_OK);
    WeftEntity merged = game_by_label_find(world, "Ann");
    assert_mover(merged, 2, 5, merged);
}

TEST(a_scene_moves_what_it_wrote_and_replaces_a_component_that_is_gone)
{
    WeftScene *scene = weft_scene_open(game_world_manager(world), "herd.scene");
    assert_true(weft_scene_place(scene));
    assert_mover(weft_scene_find(scene, "horse"), 4, 9, weft_scene_find(scene, "bird"));
    assert_int_equal(game_legs_get(world, weft_scene_find(scene, "horse"))->legs, 4);
    assert_mover(weft_scene_find(scene, "bird"), 6, 2.5f, WEFT_NO_ENTITY);
    assert_mover(weft_scene_find(scene, "chick"), 2, 1, WEFT_NO_ENTITY);
    assert_false(game_mover_has(world, weft_scene_find(scene, "snail")));
    weft_scene_close(scene);
}

TEST(two_values_for_one_field_are_refused)
{
    WeftEntity duck = old_entity_create(old);
    old_walker_add(old, duck);
    old_flyer_add(old, duck);
    assert_int_equal(load_old(), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "speed and another value for Mover.pace");
}

TEST(a_value_that_does_not_fit_its_new_place_is_refused)
{
    old_walker_set(old, old_entity_create(old), (OldWalker){.name = "Bucephalus"});
    assert_int_equal(load_old(), WEFT_ERROR_SCHEMA);
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "Walker.name is 10 bytes long");
}

TEST(the_new_components_capacity_counts)
{
    for (int i = 0; i < 201; i++)
        old_flyer_add(old, old_entity_create(old));
    assert_int_equal(load_old(), WEFT_ERROR_CAPACITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Mover");
}

#define MOVE_TEST(name) cmocka_unit_test_setup_teardown(name, create_both, destroy_both)

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOVE_TEST(each_entity_keeps_its_values_whether_it_had_gains_or_lacks_the_component),
        MOVE_TEST(a_merge_moves_fields_too),
        MOVE_TEST(a_scene_moves_what_it_wrote_and_replaces_a_component_that_is_gone),
        MOVE_TEST(two_values_for_one_field_are_refused),
        MOVE_TEST(a_value_that_does_not_fit_its_new_place_is_refused),
        MOVE_TEST(the_new_components_capacity_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
