#include "game.weft.h"
#include "world_fixture.h"

TEST(a_family_follows_its_required_components)
{
    WeftEntity entity = game_entity_create(world);
    game_position_add(world, entity);
    assert_false(game_movers_has(world, entity));
    assert_int_equal(game_movers_first(world), WEFT_NO_ENTITY);
    game_velocity_add(world, entity);
    assert_true(game_movers_has(world, entity));
    assert_int_equal(game_movers_first(world), entity);
    assert_int_equal(game_movers_count(world), 1);
    game_position_remove(world, entity);
    assert_int_equal(game_movers_count(world), 0);
}

TEST(losing_an_excluded_component_admits_only_an_entity_with_the_required_one)
{
    WeftEntity with = game_overlord_spawn(world, NULL);
    WeftEntity without = game_entity_create(world);
    game_frozen_add(world, without);
    assert_int_equal(game_thawed_count(world), 0);
    game_frozen_remove(world, with);
    game_frozen_remove(world, without);
    assert_true(game_thawed_has(world, with));
    assert_false(game_thawed_has(world, without));
}

TEST(any_admits_an_entity_once_and_leaves_null_what_it_lacks)
{
    game_health_add(world, game_entity_create(world));
    game_position_add(world, game_entity_create(world));
    game_overlord_spawn(world, NULL);
    game_boss_add(world, game_bullet_spawn(world, NULL));
    GAME_EACH (world, Targets, it) {
        probe_note(&probe, "%d%d%d", it.health != NULL, it.boss != NULL, it.position != NULL);
    }
    assert_trace(probe, "100 011 111");
    assert_int_equal(game_targets_count(world), 3);
}

TEST(a_family_that_only_excludes_holds_every_other_live_entity)
{
    WeftEntity bare = game_entity_create(world);
    game_enemies_add(world, game_entity_create(world));
    game_entity_destroy(world, game_entity_create(world));
    assert_int_equal(game_civilians_count(world), 1);
    assert_int_equal(game_civilians_first(world), bare);
}

TEST(a_family_can_name_groups_and_entity_types)
{
    WeftEntity missile = game_bullet_spawn(world, NULL);
    game_bullet_spawn(world, NULL);
    game_enemies_add(world, game_marker_spawn(world, NULL));
    game_enemies_add(world, missile);
    assert_int_equal(game_missiles_count(world), 1);
    assert_int_equal(game_missiles_first(world), missile);
}

TEST(a_family_finds_members_far_apart)
{
    static WeftEntity markers[20000];
    game_marker_spawn_many(world, NULL, COUNT(markers), markers);
    static const int members[] = {63, 4095, 4096, 12288, 19999};
    for (size_t i = 0; i < COUNT(members); i++)
        game_position_set(world, markers[members[i]], (GamePosition){(float)members[i], 0});
    GAME_EACH (world, Thawed, it) {
        probe_note(&probe, "%d", (int)it.position->x);
    }
    assert_trace(probe, "63 4095 4096 12288 19999");
}

int test_families(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_family_follows_its_required_components),
        WORLD_TEST(losing_an_excluded_component_admits_only_an_entity_with_the_required_one),
        WORLD_TEST(any_admits_an_entity_once_and_leaves_null_what_it_lacks),
        WORLD_TEST(a_family_that_only_excludes_holds_every_other_live_entity),
        WORLD_TEST(a_family_can_name_groups_and_entity_types),
        WORLD_TEST(a_family_finds_members_far_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
