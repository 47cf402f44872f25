/* What each command does. Every test runs with a system's commands, and again with a user's buffer. */
#include "stage.h"

static bool from_user_buffer;
static WeftEntity subject; /* the one entity that is there at first */

static GameWorld *prepare(Script *script)
{
    GameWorld *world = open_stage(1, 1, script);
    game_system_set_enabled(world, GAME_SYSTEM_SCRIPT, !from_user_buffer);
    subject = game_cue_first(world);
    return world;
}

static bool play(void)
{
    if (from_user_buffer) {
        GameCommands *commands = game_commands_create(stage.world);
        stage.script(commands, subject, 0);
        game_commands_submit(commands);
    }
    return game_update(stage.world, 0);
}

static void destroy_set_create(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    game_entity_defer_destroy(commands, entity);
    game_value_defer_set(commands, entity, (GameValue){1});
    WeftEntity heir = game_entity_defer_create(commands);
    game_value_defer_set(commands, entity, (GameValue){2});
    game_child_of_defer_link(commands, heir, entity);
    game_entity_defer_destroy(commands, entity);
    game_frozen_defer_add(commands, WEFT_NO_ENTITY);
}

TEST(commands_on_a_dead_entity_are_dropped_and_spare_its_heir)
{
    GameWorld *world = prepare(destroy_set_create);
    assert_true(play());
    assert_false(game_entity_alive(world, subject));
    assert_int_equal(game_entity_count(world), 1);
    assert_int_equal(game_value_count(world), 0);
    assert_int_equal(game_frozen_count(world), 0);
    close_stage();
}

static void remove_then_set(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    game_value_defer_remove(commands, entity);
    game_value_defer_set(commands, entity, (GameValue){2});
    game_friends_defer_add(commands, entity);
    game_friends_defer_remove(commands, entity);
}

TEST(commands_apply_in_the_order_recorded)
{
    GameWorld *world = prepare(remove_then_set);
    game_value_set(world, subject, (GameValue){1});
    trace_values();
    assert_true(play());
    assert_int_equal(game_value_get(world, subject)->number, 2);
    assert_trace(stage.probe, "2");
    assert_false(game_friends_has(world, subject));
    close_stage();
}

static void add_to_both(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity fresh = game_entity_defer_create(commands);
    game_value_defer_add(commands, entity);
    game_value_defer_add(commands, fresh);
    game_frozen_defer_add(commands, fresh);
    game_team_defer_add(commands, fresh);
    game_team_defer_remove(commands, entity);
}

TEST(adding_keeps_a_value_or_gives_defaults_and_works_for_tags_and_groups)
{
    GameWorld *world = prepare(add_to_both);
    game_value_set(world, subject, (GameValue){1});
    game_team_add(world, subject);
    assert_true(play());
    WeftEntity fresh = game_frozen_first(world);
    assert_int_equal(game_value_get(world, subject)->number, 1);
    assert_int_equal(game_value_get(world, fresh)->number, 7);
    assert_true(game_team_has(world, fresh));
    assert_false(game_team_has(world, subject));
    close_stage();
}

static void befriend(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity keeper = game_entity_defer_create(commands);
    game_frozen_defer_add(commands, keeper);
    WeftEntity pet =
        game_pet_defer_spawn(commands, &(GamePet){.friends.pairs[1].both[1] = keeper, .args.keeper = keeper});
    game_friends_defer_set(commands, entity, (GameFriends){pet, {{1, {keeper, entity}}, {2, {0, pet}}}});
    game_call_defer_emit(commands, (GameCall){pet});
    game_child_of_defer_link(commands, pet, keeper);
}

TEST(a_deferred_handle_becomes_real_in_fields_arguments_events_and_links)
{
    GameWorld *world = prepare(befriend);
    assert_true(play());
    WeftEntity keeper = game_frozen_first(world);
    WeftEntity pet = game_pet_first(world);
    assert_true(game_entity_alive(world, keeper) && game_entity_alive(world, pet));
    assert_int_equal(game_friends_get(world, pet)->pairs[1].both[1], keeper);
    assert_int_equal(stage.last_created.args.keeper, keeper);
    const GameFriends *friends = game_friends_get(world, subject);
    assert_int_equal(friends->best, pet);
    assert_int_equal(friends->pairs[0].both[0], keeper);
    assert_int_equal(friends->pairs[0].both[1], subject);
    assert_int_equal(friends->pairs[1].both[0], WEFT_NO_ENTITY);
    assert_int_equal(friends->pairs[1].both[1], pet);
    assert_int_equal(game_child_of_target(world, pet), keeper);
    WeftEntity called = WEFT_NO_ENTITY;
    GAME_EACH_EVENT (world, Call, it) {
        called = it.call->who;
    }
    assert_int_equal(called, pet);
    close_stage();
}

enum { MANY = 300 };

static void create_then_number(GameCommands *commands, UNUSED WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity made[MANY];
    for (int i = 0; i < MANY; i++) {
        made[i] = game_entity_defer_create(commands);
        if (i % 3 == 0)
            game_entity_defer_destroy(commands, made[i]);
    }
    for (int i = 0; i < MANY; i++)
        game_value_defer_set(commands, made[i], (GameValue){i});
}

TEST(each_of_many_deferred_handles_names_its_own_entity)
{
    GameWorld *world = prepare(create_then_number);
    assert_true(play());
    int expected = 1;
    GAME_EACH (world, Value, it) {
        assert_int_equal(it.value->number, expected);
        expected += expected % 3;
    }
    assert_int_equal(expected, MANY + 1);
    close_stage();
}

static void set_wide(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    game_value_defer_set(commands, entity, (GameValue){1});
    game_wide16_defer_set(commands, entity, (GameWide16){16});
    game_wide32_defer_set(commands, entity, (GameWide32){32});
    game_wide64_defer_set(commands, entity, (GameWide64){64});
    game_pet_defer_spawn(commands, &(GamePet){.wide64 = {65}});
}

TEST(over_aligned_values_stay_aligned)
{
    GameWorld *world = prepare(set_wide);
    assert_true(play());
    assert_aligned(game_wide16_get(world, subject), 16);
    assert_aligned(game_wide32_get(world, subject), 32);
    assert_aligned(game_wide64_get(world, subject), 64);
    assert_int_equal(game_wide16_get(world, subject)->number, 16);
    assert_int_equal(game_wide32_get(world, subject)->number, 32);
    assert_int_equal(game_wide64_get(world, subject)->number, 64);
    assert_int_equal(game_wide64_get(world, game_pet_first(world))->number, 65);
    close_stage();
}

static GameHuge huge;

static void set_huge(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    huge.owner = game_pet_defer_spawn(commands, NULL);
    game_huge_defer_set(commands, entity, huge);
    game_frozen_defer_add(commands, entity);
}

TEST(a_large_value_arrives_whole)
{
    GameWorld *world = prepare(set_huge);
    for (size_t i = 0; i < sizeof huge.bytes; i++)
        huge.bytes[i] = (uint8_t)(i % 251);
    assert_true(play());
    assert_memory_equal(game_huge_get(world, subject)->bytes, huge.bytes, sizeof huge.bytes);
    assert_true(game_pet_has(world, game_huge_get(world, subject)->owner));
    assert_true(game_frozen_has(world, subject));
    close_stage();
}

static void spawn_refused(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity refused = game_pet_defer_spawn(commands, &(GamePet){.args.refuse = true});
    game_entity_defer_create(commands);
    game_value_defer_add(commands, refused);
    game_friends_defer_set(commands, entity, (GameFriends){.best = refused});
}

TEST(a_spawn_that_on_create_refuses_is_no_failure_and_its_handle_is_dead)
{
    GameWorld *world = prepare(spawn_refused);
    assert_true(play());
    assert_int_equal(game_entity_count(world), 2);
    assert_int_equal(game_value_count(world), 0);
    assert_false(game_entity_alive(world, game_friends_get(world, subject)->best));
    close_stage();
}

static void destroy_it(GameWorld *world, WeftEntity entity, UNUSED void *user)
{
    game_entity_destroy(world, entity);
}

TEST(a_value_that_a_listener_takes_away_is_no_failure)
{
    GameWorld *world = prepare(remove_then_set);
    game_value_listen(world, &(GameListener){.added = destroy_it});
    assert_true(play());
    assert_int_equal(game_entity_count(world), 0);
    close_stage();
}

static void exceed_capacity(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    game_rare_defer_add(commands, entity);
    game_rare_defer_add(commands, game_entity_defer_create(commands));
    game_frozen_defer_add(commands, entity);
}

TEST(a_command_beyond_capacity_fails_the_update_and_the_rest_apply)
{
    GameWorld *world = prepare(exceed_capacity);
    assert_false(play());
    assert_one_error(stage.probe, WEFT_ERROR_CAPACITY, "Rare");
    assert_true(game_rare_has(world, subject) && game_frozen_has(world, subject));
    close_stage();
}

static void relink(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity child = game_entity_defer_create(commands);
    game_child_of_defer_unlink(commands, entity);
    game_child_of_defer_link(commands, child, entity);
    game_child_of_defer_link(commands, entity, child);
}

TEST(links_are_made_and_broken_and_a_cycle_is_refused)
{
    GameWorld *world = prepare(relink);
    WeftEntity parent = game_entity_create(world);
    game_child_of_link(world, subject, parent);
    assert_false(play());
    assert_one_error(stage.probe, WEFT_ERROR_CYCLE, "ChildOf");
    game_entity_destroy(world, parent);
    assert_int_equal(game_entity_count(world), 2);
    game_entity_destroy(world, subject);
    assert_int_equal(game_entity_count(world), 0);
    close_stage();
}

TEST(commands_that_find_no_memory_are_all_dropped_and_the_next_ones_work)
{
    GameWorld *world = prepare(create_then_number);
    game_commands_destroy(game_commands_create(world));
    /* After the first of several pages. */
    stage.probe.fail_at = stage.probe.allocations + 2 + from_user_buffer;
    assert_false(play());
    assert_one_error(stage.probe, WEFT_ERROR_MEMORY, "commands");
    assert_int_equal(game_entity_count(world), 1);
    assert_true(play());
    assert_int_equal(game_value_count(world), MANY / 3 * 2);
    close_stage();
}

int test_commands(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_on_a_dead_entity_are_dropped_and_spare_its_heir),
        cmocka_unit_test(commands_apply_in_the_order_recorded),
        cmocka_unit_test(adding_keeps_a_value_or_gives_defaults_and_works_for_tags_and_groups),
        cmocka_unit_test(a_deferred_handle_becomes_real_in_fields_arguments_events_and_links),
        cmocka_unit_test(each_of_many_deferred_handles_names_its_own_entity),
        cmocka_unit_test(over_aligned_values_stay_aligned),
        cmocka_unit_test(a_large_value_arrives_whole),
        cmocka_unit_test(a_spawn_that_on_create_refuses_is_no_failure_and_its_handle_is_dead),
        cmocka_unit_test(a_value_that_a_listener_takes_away_is_no_failure),
        cmocka_unit_test(a_command_beyond_capacity_fails_the_update_and_the_rest_apply),
        cmocka_unit_test(links_are_made_and_broken_and_a_cycle_is_refused),
        cmocka_unit_test(commands_that_find_no_memory_are_all_dropped_and_the_next_ones_work),
    };
    int failures = cmocka_run_group_tests_name("a system's commands", tests, NULL, NULL);
    from_user_buffer = true;
    return failures + cmocka_run_group_tests_name("a user's commands", tests, NULL, NULL);
}
