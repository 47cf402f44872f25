#include "fixture.h"

static WeftEntity with_body(int32_t number)
{
    WeftEntity entity = with_health(number);
    game_body_set(world, entity, (GameBody){number});
    return entity;
}

TEST(local_components_change_no_hash_diff_or_save)
{
    WeftEntity entity = with_health(1);
    GameWorld *peer = game_world_create_bare(NULL);
    WeftBuffer before = {0};
    WeftBuffer after = {0};
    game_world_save_memory(world, &before);
    game_world_load_memory(peer, before.data, before.size);
    game_selected_add(world, entity);
    game_body_add(world, entity);
    game_tint_add(world, entity);
    assert_int_equal(VISITS(Paint), 1);
    assert_int_equal(game_world_hash(world), game_world_hash(peer));
    assert_false(game_world_diff(world, peer, NULL));
    game_world_save_memory(world, &after);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);

    probe.trace[0] = 0;
    assert_int_equal(game_world_load_memory(world, after.data, after.size), WEFT_OK);
    assert_trace(probe, "-0");
    assert_int_equal(game_selected_count(world) + game_body_count(world) + game_tint_count(world), 0);
    game_buffer_release(world, &before);
    game_buffer_release(world, &after);
    game_world_destroy(peer);
}

TEST(across_a_restore_they_stay_on_entities_that_are_in_both_states)
{
    WeftEntity stays = with_body(1);
    WeftEntity returns = with_body(2);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    game_entity_destroy(world, returns);
    game_selected_add(world, with_body(3));
    with_body(4);
    game_selected_add(world, stays);
    game_tint_add(world, stays);
    assert_int_equal(VISITS(Paint), 1);
    GameBody *body = game_body_get(world, stays);
    body->number = 9;
    probe.trace[0] = 0;
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_trace(probe, "-3 -4");
    assert_ptr_equal(game_body_get(world, stays), body);
    assert_int_equal(body->number, 9);
    assert_int_equal(game_selected_first(world), stays);
    assert_int_equal(game_selected_count(world), 1);
    assert_true(game_entity_alive(world, returns) && !game_body_has(world, returns));
    assert_int_equal(VISITS(Paint), 0);
    game_world_clear(world);
    assert_trace(probe, "-9");
    game_snapshot_destroy(snapshot);
}

static void try_to_change_the_world(GameWorld *owner, WeftEntity entity)
{
    assert_int_equal(game_health_get(owner, entity)->points, 2);
    WeftEntity other = game_health_first(owner);
    assert_false(game_entity_create(owner) || game_entity_destroy(owner, other) ||
                 game_asleep_add(owner, other) || game_health_remove(owner, other) ||
                 game_entity_destroy_all(owner, GAME_FAMILY_HEALTH) ||
                 game_unit_spawn_many(owner, NULL, 2000, NULL) || game_update(owner, 1));
    assert_int_equal(probe.errors, 7);
    assert_int_equal(probe.status, WEFT_ERROR_MISUSE);
    probe.errors = 0;
    probe_note(&probe, "tried");
}

TEST(a_hook_that_a_restore_calls_cannot_change_the_world)
{
    with_health(1);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_snapshot_take(world, snapshot);
    uint64_t hash = game_world_hash(world);
    with_body(2);
    on_detach = try_to_change_the_world;
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    on_detach = NULL;
    assert_trace(probe, "+2 -2 tried");
    assert_int_equal(game_world_hash(world), hash);
    game_snapshot_destroy(snapshot);
}

static uint64_t hash_after_compaction(bool select)
{
    GameWorld *own = game_world_create_bare(NULL);
    for (int32_t i = 0; i < 300; i++) {
        WeftEntity entity = game_entity_create(own);
        if (i % 3)
            game_health_set(own, entity, (GameHealth){i});
        if (select && i % 6 == 1)
            game_tint_set(own, entity, (GameTint){i});
    }
    assert_int_equal(game_world_compact(own, NULL, NULL), WEFT_OK);
    assert_int_equal(game_tint_count(own), select ? 50 : 0);
    GAME_EACH (own, Tint, it)
        assert_int_equal(game_health_get(own, it.entity)->points, it.tint->level);
    uint64_t hash = game_world_hash(own);
    game_world_destroy(own);
    return hash;
}

TEST(they_follow_a_compaction_and_do_not_steer_it)
{
    assert_int_equal(hash_after_compaction(true), hash_after_compaction(false));
}

int test_locals(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(local_components_change_no_hash_diff_or_save),
        WORLD_TEST(across_a_restore_they_stay_on_entities_that_are_in_both_states),
        WORLD_TEST(a_hook_that_a_restore_calls_cannot_change_the_world),
        WORLD_TEST(they_follow_a_compaction_and_do_not_steer_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
