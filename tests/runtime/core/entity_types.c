#include "game.weft.h"
#include "world_fixture.h"

TEST(spawning_without_values_gives_the_defaults_and_their_overrides)
{
    WeftEntity bullet = game_bullet_spawn(world, NULL);
    assert_exactly(game_velocity_get(world, bullet)->y, 40);
    assert_int_equal(game_health_get(world, bullet)->hp, 100);
    assert_int_equal(game_health_get(world, bullet)->armor, 5);
    assert_true(game_flying_has(world, bullet));
    assert_int_equal(game_bullet_default().args.power, 9);
}

TEST(spawning_by_type_id_takes_the_same_values)
{
    GameBullet values = {.position = {1, 2}};
    WeftEntity bullet = game_entity_spawn(world, GAME_TYPE_BULLET, &values);
    assert_exactly(game_position_get(world, bullet)->y, 2);
    assert_exactly(game_velocity_get(world, bullet)->y, 0);
    assert_int_equal(game_entity_type(world, bullet), GAME_TYPE_BULLET);
    assert_int_equal(game_entity_type(world, game_entity_spawn(world, GAME_TYPE_MARKER, NULL)),
                     GAME_TYPE_MARKER);
    assert_int_equal(game_entity_type(world, game_entity_create(world)), GAME_NO_TYPE);
}

TEST(a_type_id_means_the_same_to_access_by_name)
{
    WeftManager *manager = game_world_manager(world);
    assert_true(game_marker_has(world, weft_entity_spawn(manager, GAME_TYPE_MARKER, NULL)));
    assert_int_equal(weft_family_count(manager, GAME_TYPE_MARKER), 1);
    assert_int_equal(weft_family_count(manager, GAME_TYPE_BULLET), 0);
}

TEST(spawning_an_unknown_type_is_misuse)
{
    assert_int_equal(game_entity_spawn(world, (GameEntity_Type)GAME_COMPONENT_POSITION, NULL),
                     WEFT_NO_ENTITY);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "does not exist");
}

TEST(spawn_many_lists_distinct_entities_with_the_given_values)
{
    WeftEntity made[200];
    game_bullet_spawn(world, NULL);
    assert_int_equal(game_bullet_spawn_many(world, NULL, 0, made), 0);
    assert_int_equal(game_bullet_spawn_many(world, &(GameBullet){.health.hp = 8}, 200, made), 200);
    assert_int_equal(game_movers_count(world), 201);
    for (size_t i = 0; i < COUNT(made); i++) {
        assert_int_equal(game_health_get(world, made[i])->hp, 8);
        assert_true(game_entity_destroy(world, made[i]));
    }
}

TEST(spawn_many_stops_at_a_capacity_and_leaves_no_half_made_entity)
{
    assert_int_equal(game_overlord_spawn_many(world, NULL, 5, NULL), 2);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Boss");
    assert_int_equal(game_entity_count(world), 2);
    assert_int_equal(game_position_count(world), 2);
    assert_int_equal(game_overlord_count(world), 2);
}

TEST(a_spawned_entity_keeps_its_type_as_its_components_change)
{
    WeftEntity bullet = game_bullet_spawn(world, NULL);
    game_velocity_remove(world, bullet);
    game_boss_add(world, bullet);
    assert_int_equal(game_entity_type(world, bullet), GAME_TYPE_BULLET);
    assert_int_equal(game_bullet_first(world), bullet);
    int visits = 0;
    GAME_EACH (world, Bullet, it) {
        assert_ptr_equal(it.position, game_position_get(world, bullet));
        assert_null(it.velocity);
        visits++;
    }
    assert_int_equal(visits, 1);
}

int test_entity_types(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(spawning_without_values_gives_the_defaults_and_their_overrides),
        WORLD_TEST(spawning_by_type_id_takes_the_same_values),
        WORLD_TEST(a_type_id_means_the_same_to_access_by_name),
        WORLD_TEST(spawning_an_unknown_type_is_misuse),
        WORLD_TEST(spawn_many_lists_distinct_entities_with_the_given_values),
        WORLD_TEST(spawn_many_stops_at_a_capacity_and_leaves_no_half_made_entity),
        WORLD_TEST(a_spawned_entity_keeps_its_type_as_its_components_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
