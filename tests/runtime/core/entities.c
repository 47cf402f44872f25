#include "game.weft.h"
#include "world_fixture.h"

TEST(an_entity_lives_from_create_to_destroy)
{
    assert_int_equal(game_entity_count(world), 0);
    WeftEntity entity = game_entity_create(world);
    assert_int_not_equal(entity, WEFT_NO_ENTITY);
    assert_true(game_entity_alive(world, entity));
    assert_int_equal(game_entity_count(world), 1);
    assert_true(game_entity_destroy(world, entity));
    assert_false(game_entity_alive(world, entity));
    assert_false(game_entity_destroy(world, entity));
    assert_int_equal(game_entity_count(world), 0);
}

TEST(no_handle_is_issued_twice_even_across_a_clear)
{
    WeftEntity issued[300];
    for (size_t i = 0; i < COUNT(issued); i++) {
        issued[i] = game_entity_create(world);
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_int_not_equal(issued[earlier], issued[i]);
            assert_false(game_entity_alive(world, issued[earlier]));
        }
        if (i % 10)
            game_entity_destroy(world, issued[i]);
        else
            game_world_clear(world);
    }
}

static void assert_names_nothing(WeftEntity entity)
{
    assert_false(game_entity_alive(world, entity));
    assert_null(game_position_get(world, entity));
    assert_null(game_position_add(world, entity));
    assert_null(game_position_set(world, entity, (GamePosition){9, 9}));
    assert_null(game_position_at(game_position_map(world), entity));
    assert_false(game_position_has(world, entity));
    assert_false(game_position_remove(world, entity));
    assert_false(game_frozen_add(world, entity));
    assert_false(game_movers_has(world, entity));
    assert_false(game_civilians_has(world, entity));
    assert_null(game_entity_components(world, entity).position);
    assert_int_equal(game_entity_type(world, entity), GAME_NO_TYPE);
    assert_true(weft_uuid_equal(game_entity_uuid(world, entity), (WeftUuid){{0}}));
    assert_false(game_entity_destroy(world, entity));
}

TEST(dead_zero_and_made_up_handles_fail_silently)
{
    assert_names_nothing(WEFT_NO_ENTITY);
    WeftEntity dead = game_bullet_spawn(world, NULL);
    game_entity_destroy(world, dead);
    WeftEntity successor = game_bullet_spawn(world, NULL);
    assert_names_nothing(dead);
    assert_names_nothing(WEFT_NO_ENTITY);
    assert_names_nothing(UINT64_MAX);
    for (int bit = 0; bit < 64; bit++)
        assert_names_nothing(successor ^ (WeftEntity)1 << bit);
    assert_exactly(game_position_get(world, successor)->x, 0);
}

TEST(a_new_entity_inherits_nothing_from_a_dead_one)
{
    game_entity_create(world);
    WeftEntity old = game_entity_create(world);
    game_health_set(world, old, (GameHealth){1, 2});
    game_enemies_add(world, old);
    game_entity_destroy(world, old);
    WeftEntity entity = game_entity_create(world);
    assert_false(game_health_has(world, entity));
    assert_false(game_enemies_has(world, entity));
    assert_int_equal(game_health_add(world, entity)->armor, 0);
}

TEST(an_entity_lists_all_that_it_has)
{
    WeftEntity entity = game_overlord_spawn(world, NULL);
    game_enemies_add(world, entity);
    GameComponents all = game_entity_components(world, entity);
    assert_non_null(all.position);
    assert_ptr_equal(all.position, game_position_get(world, entity));
    assert_null(all.velocity);
    assert_true(all.frozen && all.enemies && all.overlord);
    assert_false(all.flying || all.bullet);
}

TEST(clearing_empties_the_world_and_resets_singletons_but_keeps_systems)
{
    game_bullet_spawn_many(world, NULL, 200, NULL);
    GameScore *score = game_score_get(world);
    *score = (GameScore){50, 1};
    game_system_remove(world, GAME_SYSTEM_LATE);
    game_world_clear(world);
    assert_false(game_world_clearing(world));
    assert_int_equal(game_entity_count(world) + game_position_count(world) + game_movers_count(world), 0);
    assert_int_equal(score->points, 0);
    assert_int_equal(score->lives, 3);
    game_update(world, 1);
    assert_trace(probe, "First Early Last");
}

TEST(worlds_share_nothing)
{
    GameWorld *other = game_world_create(NULL);
    game_bullet_spawn(world, NULL);
    game_score_get(world)->points = 4;
    assert_int_equal(game_entity_count(other), 0);
    assert_int_equal(game_score_get(other)->points, 0);
    assert_null(game_world_user(other));
    assert_ptr_equal(game_world_user(world), &probe);
    game_world_destroy(other);
    game_world_destroy(NULL);
    assert_int_equal(game_bullet_count(world), 1);
}

/* CMakeLists.txt looks for the line. */
TEST(without_a_handler_an_error_is_a_line_on_stderr)
{
    GameWorld *plain = game_world_create(NULL);
    assert_int_equal(game_overlord_spawn_many(plain, NULL, 3, NULL), 2);
    game_world_destroy(plain);
}

TEST(every_status_has_its_own_name)
{
    assert_string_equal(weft_status_name(WEFT_OK), "WEFT_OK");
    assert_string_equal(weft_status_name(WEFT_ERROR_CYCLE), "WEFT_ERROR_CYCLE");
    assert_string_equal(weft_status_name(WEFT_ERROR_SCHEMA), "WEFT_ERROR_SCHEMA");
    assert_string_equal(weft_status_name((WeftStatus)15), "unknown status");
}

int test_entities(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(an_entity_lives_from_create_to_destroy),
        WORLD_TEST(no_handle_is_issued_twice_even_across_a_clear),
        WORLD_TEST(dead_zero_and_made_up_handles_fail_silently),
        WORLD_TEST(a_new_entity_inherits_nothing_from_a_dead_one),
        WORLD_TEST(an_entity_lists_all_that_it_has),
        WORLD_TEST(clearing_empties_the_world_and_resets_singletons_but_keeps_systems),
        WORLD_TEST(worlds_share_nothing),
        WORLD_TEST(without_a_handler_an_error_is_a_line_on_stderr),
        WORLD_TEST(every_status_has_its_own_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
