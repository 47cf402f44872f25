/* States, disabling, and the order of listeners and of a system's hooks. */
#include "fixture.h"

static void note_word(UNUSED GameWorld *owner, UNUSED WeftEntity entity, void *word)
{
    probe_note(&probe, "%s", (const char *)word);
}

static void note_state(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    probe_note(&probe, "%s/%d",
               weft_component_name(game_world_manager(owner), game_activity_get(owner, entity)),
               game_idle_has(owner, entity) + game_working_has(owner, entity));
}

TEST(adding_a_tag_removes_the_others_in_the_same_change)
{
    game_activity_listen(world, &(GameListener){.added = note_word, .removed = note_state, .user = "any"});
    game_idle_listen(world, &(GameListener){.removed = note_state});
    WeftEntity worker = game_worker_spawn(world, NULL);
    assert_int_equal(game_activity_get(world, worker), GAME_COMPONENT_IDLE);
    assert_false(game_busy_has(world, worker));
    assert_true(game_working_add(world, worker));
    assert_trace(probe, "any Working/1");
    assert_true(game_busy_has(world, worker));
    assert_true(game_activity_remove(world, worker));
    assert_trace(probe, "Working/0");
    assert_int_equal(game_activity_get(world, worker), WEFT_NO_COMPONENT);
    assert_false(game_busy_has(world, worker) || game_activity_remove(world, worker));
}

TEST(a_whole_family_changes_state_and_a_full_tag_keeps_the_old_one)
{
    game_worker_spawn_many(world, NULL, 300, NULL);
    assert_int_equal(game_sleeping_add_all(world, GAME_FAMILY_WORKER), 200);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Sleeping");
    assert_int_equal(game_idle_count(world), 100);
    assert_int_equal(game_idle_remove_all(world, GAME_FAMILY_WORKER), 100);
    reload();
    assert_int_equal(game_activity_count(world), 200);
    assert_int_equal(
        weft_state_get(game_world_manager(world), game_busy_first(world), GAME_COMPONENT_ACTIVITY),
        GAME_COMPONENT_SLEEPING);
    assert_false(weft_component_set(game_world_manager(world), game_entity_create(world),
                                    GAME_COMPONENT_ACTIVITY, NULL));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "one of its tags");
}

TEST(a_disabled_entity_is_left_out_unless_its_tag_is_named)
{
    WeftEntity worker = game_worker_spawn(world, NULL);
    game_working_add(world, worker);
    const GamePilot *pilot = game_pilot_add(world, worker);
    game_pooled_add(world, worker);
    assert_int_equal(game_busy_count(world) + game_by_rank_count(world, pilot->rank, pilot->abilities), 0);
    assert_int_equal(game_stored_count(world) + game_health_count(world) + game_worker_count(world), 3);
    game_update(world, 0);
    assert_log("");
    GAME_RUN_SYSTEM(world, Unpool, 0);
    game_update(world, 0);
    assert_log("work0 ");
    assert_int_equal(game_by_rank_find(world, pilot->rank, pilot->abilities), worker);
}

TEST(a_change_made_while_disabled_is_seen_once_after_enabling)
{
    WeftEntity worker = game_worker_spawn(world, NULL);
    GAME_RUN_SYSTEM(world, Notice, 0);
    game_pooled_add(world, worker);
    game_health_get(world, worker)->points = 5;
    GAME_RUN_SYSTEM(world, Notice, 0);
    assert_log("health0 ");
    game_pooled_remove(world, worker);
    GAME_RUN_SYSTEM(world, Notice, 0);
    GAME_RUN_SYSTEM(world, Notice, 0);
    assert_log("health5 ");
}

TEST(hooks_run_around_each_turn_even_with_no_members)
{
    game_system_set_enabled(world, GAME_SYSTEM_DRAW, true);
    game_update(world, 2);
    assert_log("begin2 end2 ");
    game_system_set_enabled(world, GAME_SYSTEM_DRAW, false);
    game_system_set_enabled(world, GAME_SYSTEM_HEAL, true);
    game_update(world, 0.25F);
    game_update(world, 1);
    assert_log("working1 working2 ");
}

TEST(listeners_hear_by_priority_and_then_as_registered)
{
    game_health_listen(world, &(GameListener){note_word, note_word, "c", 0});
    game_entity_listen(world, &(GameListener){note_word, note_word, "e", -1});
    WeftListenerId first = game_worker_listen(world, &(GameListener){note_word, note_word, "a", 5});
    for (int round = 0; round < 2; round++) {
        game_entity_destroy(world, game_worker_spawn(world, NULL));
        assert_trace(probe, round ? "a b c d e a b c d e" : "a c e a c e");
        game_stored_listen(world, &(GameListener){note_word, note_word, "d", 0});
        game_health_listen(world, &(GameListener){note_word, note_word, "b", 5});
    }
    game_listener_remove(world, first);
    game_health_add(world, game_entity_create(world));
    assert_trace(probe, "e b b c d d");
}

int test_states(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(adding_a_tag_removes_the_others_in_the_same_change),
        WORLD_TEST(a_whole_family_changes_state_and_a_full_tag_keeps_the_old_one),
        WORLD_TEST(a_disabled_entity_is_left_out_unless_its_tag_is_named),
        WORLD_TEST(a_change_made_while_disabled_is_seen_once_after_enabling),
        WORLD_TEST(hooks_run_around_each_turn_even_with_no_members),
        WORLD_TEST(listeners_hear_by_priority_and_then_as_registered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
