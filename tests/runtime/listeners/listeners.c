#include "script.h"
#include "world_fixture.h"

/* Static, as they outlive a test: its world is destroyed afterwards. */
static Ear ears[5];

static Ear *listen_as(int number, WeftFamilyId family)
{
    static const char *const labels[] = {"", "1", "2", "3", "4"};
    ears[number] = (Ear){.label = labels[number]};
    ear_listen(world, family, &ears[number]);
    return &ears[number];
}

TEST(a_listener_hears_of_each_entry_and_exit_in_the_order_registered)
{
    listen_as(1, GAME_FAMILY_THAWED);
    listen_as(2, WEFT_NO_FAMILY);
    WeftEntity a = spawn_mover(world, 'a');
    assert_trace(probe, "1+a 2+a");
    game_frozen_add(world, a);
    assert_trace(probe, "1-a");
    game_frozen_remove(world, a);
    assert_trace(probe, "1+a");
    game_entity_destroy(world, a);
    assert_trace(probe, "1-a 2-a");
}

TEST(replacing_a_value_or_adding_a_known_uuid_is_no_event)
{
    listen_as(1, WEFT_NO_FAMILY);
    listen_as(2, GAME_FAMILY_POSITION);
    WeftUuid uuid = weft_uuid_new();
    WeftEntity entity = game_entity_add(world, uuid);
    game_position_add(world, entity);
    assert_trace(probe, "1+? 2+?");
    game_entity_add(world, uuid);
    game_position_set(world, entity, (GamePosition){5});
    assert_trace(probe, "");
}

TEST(destroying_twice_is_one_event_and_frees_one_place)
{
    WeftEntity a = spawn_mover(world, 'a');
    listen_as(1, WEFT_NO_FAMILY);
    game_entity_destroy(world, a);
    game_entity_destroy(world, a);
    WeftEntity b = spawn_mover(world, 'b');
    WeftEntity c = spawn_mover(world, 'c');
    assert_trace(probe, "1-a 1+b 1+c");
    assert_true(b != c && game_entity_alive(world, b) && game_entity_alive(world, c));
}

TEST(an_entity_that_never_matched_gives_no_event)
{
    listen_as(1, GAME_FAMILY_MOVERS);
    listen_as(2, GAME_FAMILY_THAWED);
    WeftEntity entity = game_entity_create(world);
    game_frozen_add(world, entity);
    game_position_add(world, entity);
    game_entity_destroy(world, entity);
    assert_trace(probe, "");
}

TEST(either_function_of_a_listener_may_be_missing)
{
    game_movers_listen(world, &(GameListener){0});
    listen_as(1, GAME_FAMILY_MOVERS);
    game_entity_destroy(world, spawn_mover(world, 'a'));
    assert_trace(probe, "1+a 1-a");
}

TEST(listening_to_an_unknown_family_is_misuse)
{
    assert_int_equal(game_listener_add(world, 999, &(GameListener){0}), WEFT_NO_LISTENER);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "999");
}

TEST(a_removed_listener_is_not_called_and_its_id_is_not_reused)
{
    WeftListenerId id = listen_as(1, GAME_FAMILY_MOVERS)->id;
    assert_true(game_listener_remove(world, id));
    listen_as(2, GAME_FAMILY_MOVERS);
    assert_false(game_listener_remove(world, id));
    assert_false(game_listener_remove(world, WEFT_NO_LISTENER));
    spawn_mover(world, 'a');
    assert_trace(probe, "2+a");
}

static void write_to_the_dying(GameWorld *given, WeftEntity entity)
{
    assert_false(game_frozen_add(given, entity));
    assert_null(game_next_add(given, entity));
    assert_null(game_position_add(given, entity));
    assert_null(game_position_set(given, entity, (GamePosition){9}));
    assert_false(game_velocity_remove(given, entity));
    assert_false(game_entity_destroy(given, entity));
    assert_int_equal(game_position_get(given, entity)->x, 3);
}

TEST(writes_to_a_dying_entity_fail_and_it_enters_no_family)
{
    WeftEntity a = spawn_mover(world, 'a');
    listen_as(1, GAME_FAMILY_MOVERS)->removed = write_to_the_dying;
    listen_as(2, GAME_FAMILY_FROZEN);
    game_entity_destroy(world, a);
    assert_trace(probe, "1-a");
    assert_int_equal(game_frozen_count(world) + game_next_count(world) + game_position_count(world), 0);
}

static WeftEntity offspring[5000];

static void spawn_offspring(GameWorld *given, WeftEntity entity)
{
    const GamePosition *position = game_position_get(given, entity);
    for (int32_t i = 0; i < (int32_t)COUNT(offspring); i++)
        offspring[i] = game_mover_spawn(given, &(GameMover){{'o'}, *position, {i}});
}

TEST(a_removed_listener_may_spawn_enough_to_grow_the_world)
{
    WeftEntity a = spawn_mover(world, 'a');
    listen_as(1, GAME_FAMILY_MOVERS)->removed = spawn_offspring;
    game_entity_destroy(world, a);
    assert_int_equal(game_movers_count(world), COUNT(offspring));
    for (size_t i = 0; i < COUNT(offspring); i++) {
        assert_int_equal(game_position_get(world, offspring[i])->x, 3);
        assert_int_equal(game_velocity_get(world, offspring[i])->x, i);
    }
}

TEST(when_the_first_listener_destroys_the_newcomer_the_second_hears_nothing)
{
    listen_as(1, GAME_FAMILY_MOVERS)->added = destroy_it;
    listen_as(2, GAME_FAMILY_MOVERS);
    assert_int_equal(spawn_mover(world, 'a'), WEFT_NO_ENTITY);
    assert_trace(probe, "1+a 1-a");
}

static void hand_over_to_a_fourth(GameWorld *given, UNUSED WeftEntity entity)
{
    assert_true(game_listener_remove(given, ears[2].id));
    listen_as(4, GAME_FAMILY_MOVERS);
}

TEST(a_listener_may_remove_itself_and_register_another)
{
    listen_as(1, GAME_FAMILY_MOVERS);
    listen_as(2, GAME_FAMILY_MOVERS)->added = hand_over_to_a_fourth;
    listen_as(3, GAME_FAMILY_MOVERS);
    spawn_mover(world, 'a');
    assert_trace(probe, "1+a 2+a 3+a");
    spawn_mover(world, 'b');
    assert_trace(probe, "1+b 3+b 4+b");
}

static void read_both(GameWorld *given, WeftEntity entity)
{
    GameComponents all = game_entity_components(given, entity);
    assert_ptr_equal(all.velocity, game_velocity_get(given, entity));
    probe_note(&probe, "%d,%d", (int)game_position_get(given, entity)->x, (int)all.velocity->x);
    assert_false(game_velocity_has(given, entity) || game_movers_has(given, entity));
    assert_int_equal(game_velocity_count(given) + game_movers_count(given), 0);
    GAME_EACH (given, Velocity, it) {
        fail();
    }
}

static void remove_velocity(GameWorld *given, WeftEntity entity)
{
    assert_true(game_velocity_remove(given, entity));
}

TEST(removed_data_reads_the_same_by_remove_and_destroy_inside_and_outside_an_update)
{
    Action *const ways[] = {remove_velocity, destroy_it};
    Ear *ear = listen_as(1, GAME_FAMILY_MOVERS);
    for (size_t i = 0; i < COUNT(ways); i++) {
        WeftEntity a = spawn_mover(world, 'a');
        ear->removed = read_both;
        ways[i](world, a);
        assert_null(game_velocity_get(world, a));
        game_world_clear(world);
        spawn_mover(world, 'b');
        ear->removed = read_both;
        script.steer = ways[i];
        game_update(world, 1);
        game_world_clear(world);
        assert_trace(probe, "1+a 1-a 3,4 1+b steer 1-b 3,4 draw");
    }
}

static WeftEntity bystander;

static void destroy_the_bystander(GameWorld *given, WeftEntity entity)
{
    game_name_remove(given, entity);
    game_entity_destroy(given, bystander);
    assert_false(game_entity_alive(given, bystander));
}

static void read_the_bystander(GameWorld *given, UNUSED WeftEntity entity)
{
    probe_note(&probe, "%d", (int)game_next_get(given, bystander)->victim);
}

TEST(data_whose_removal_was_no_event_stays_readable_for_pending_listeners)
{
    bystander = game_entity_create(world);
    game_next_set(world, bystander, (GameNext){77});
    listen_as(1, GAME_FAMILY_MOVERS)->added = destroy_the_bystander;
    listen_as(2, GAME_FAMILY_MOVERS)->added = read_the_bystander;
    WeftEntity a = spawn_mover(world, 'a');
    assert_trace(probe, "1+a 2+a 77");
    assert_null(game_next_get(world, bystander));
    assert_null(game_name_get(world, a));
}

static void spawn_two_more(GameWorld *given, UNUSED WeftEntity entity)
{
    assert_true(game_movers_has(given, spawn_mover(given, 'b')));
    spawn_mover(given, 'c');
    probe_note(&probe, "done");
}

TEST(events_that_a_listener_causes_follow_the_current_one)
{
    listen_as(1, GAME_FAMILY_MOVERS)->added = spawn_two_more;
    listen_as(2, GAME_FAMILY_MOVERS);
    spawn_mover(world, 'a');
    assert_trace(probe, "1+a done 2+a 1+b 2+b 1+c 2+c");
}

static void restore_velocity(GameWorld *given, WeftEntity entity)
{
    assert_int_equal(game_velocity_add(given, entity)->x, 0);
}

TEST(events_caused_for_the_same_entity_follow_the_current_one_too)
{
    listen_as(1, GAME_FAMILY_POSITION)->added = restore_velocity;
    listen_as(2, GAME_FAMILY_MOVERS);
    listen_as(3, GAME_FAMILY_POSITION);
    game_position_add(world, game_entity_create(world));
    assert_trace(probe, "1+? 3+? 2+?");
}

TEST(children_are_mourned_first_when_a_listener_destroys_their_parent)
{
    WeftEntity parent = spawn_mover(world, 'p');
    game_child_of_link(world, spawn_mover(world, 'c'), parent);
    listen_as(1, GAME_FAMILY_FROZEN)->added = destroy_it;
    listen_as(2, WEFT_NO_FAMILY);
    game_frozen_add(world, parent);
    assert_trace(probe, "1+p 2-c 1-p 2-p");
}

TEST(a_change_undone_before_a_listeners_turn_is_no_event_to_it)
{
    WeftEntity a = spawn_mover(world, 'a');
    listen_as(1, GAME_FAMILY_MOVERS)->removed = restore_velocity;
    listen_as(2, GAME_FAMILY_MOVERS);
    assert_true(game_velocity_remove(world, a));
    assert_trace(probe, "1-a 1+a");
    assert_non_null(game_velocity_get(world, a));
}

TEST(set_and_add_fail_if_a_listener_removes_their_result)
{
    WeftEntity entity = game_entity_create(world);
    Ear *ear = listen_as(1, GAME_FAMILY_VELOCITY);
    ear->added = remove_velocity;
    assert_null(game_velocity_set(world, entity, (GameVelocity){1}));
    ear->added = remove_velocity;
    assert_null(game_velocity_add(world, entity));
    listen_as(2, GAME_FAMILY_FROZEN)->added = destroy_it;
    assert_false(game_frozen_add(world, entity));
}

static void read_velocity(GameWorld *given, WeftEntity entity)
{
    probe_note(&probe, "%d", (int)game_velocity_get(given, entity)->x);
}

TEST(added_sees_the_written_value)
{
    Ear *ear = listen_as(1, GAME_FAMILY_VELOCITY);
    ear->added = read_velocity;
    spawn_mover(world, 'a');
    ear->added = read_velocity;
    game_velocity_set(world, game_entity_create(world), (GameVelocity){8});
    assert_trace(probe, "1+a 4 1+? 8");
}

static WeftUuid mourned;

static void add_it_again(GameWorld *given, WeftEntity entity)
{
    assert_true(weft_uuid_equal(game_entity_uuid(given, entity), mourned));
    assert_int_equal(game_entity_find(given, mourned), WEFT_NO_ENTITY);
    assert_int_not_equal(game_entity_add(given, mourned), entity);
}

TEST(a_dying_entity_keeps_its_uuid_which_may_be_added_again_at_once)
{
    const WeftEntity entities[] = {game_entity_create(world), game_entity_add(world, weft_uuid_new())};
    Ear *ear = listen_as(1, WEFT_NO_FAMILY);
    for (size_t i = 0; i < COUNT(entities); i++) {
        mourned = game_entity_uuid(world, entities[i]);
        ear->removed = add_it_again;
        game_entity_destroy(world, entities[i]);
        assert_trace(probe, "1-? 1+?");
        assert_true(game_entity_alive(world, game_entity_find(world, mourned)));
    }
}

static WeftSnapshot *snapshot;
static WeftBuffer save;

static void misuse(GameWorld *given, UNUSED WeftEntity entity)
{
    assert_false(game_update(given, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "update");
    game_world_clear(given);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "clear");
    game_world_destroy(given);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "destroy");
    assert_int_equal(game_snapshot_restore(given, snapshot), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "restore a snapshot from inside");
    assert_int_equal(game_world_load_memory(given, save.data, save.size), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "load from inside");
}

TEST(updating_or_replacing_the_world_from_any_callback_is_refused)
{
    snapshot = game_snapshot_create(world);
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    listen_as(1, GAME_FAMILY_SHIP)->added = misuse;
    script = (Script){.sprite_attach = misuse, .sprite_detach = misuse, .create = misuse, .destroy = misuse};
    assert_true(game_entity_destroy(world, spawn_ship(world, 'a')));
    assert_trace(probe, "attach1 play2 create 1+a 1-a destroy:a detach1 stop2");
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

static void create_in_vain(GameWorld *given, UNUSED WeftEntity entity)
{
    assert_true(game_world_clearing(given));
    assert_int_equal(game_entity_create(given), WEFT_NO_ENTITY);
    assert_int_equal(game_entity_add(given, weft_uuid_new()), WEFT_NO_ENTITY);
    assert_int_equal(game_mover_spawn_many(given, NULL, 3, NULL), 0);
}

TEST(clearing_tells_listeners_keeps_them_and_lets_them_create_nothing)
{
    spawn_mover(world, 'a');
    spawn_mover(world, 'b');
    listen_as(1, WEFT_NO_FAMILY)->removed = create_in_vain;
    game_world_clear(world);
    assert_trace(probe, "1-a 1-b");
    spawn_mover(world, 'c');
    ears[1].removed = create_in_vain;
    game_world_destroy(world);
    world = NULL;
    assert_trace(probe, "1+c 1-c");
}

static void destroy_the_next(GameWorld *given, WeftEntity entity, void *deaths)
{
    ++*(size_t *)deaths;
    game_entity_destroy(given, game_next_get(given, entity)->victim);
}

TEST(a_chain_of_a_million_deaths_takes_constant_stack)
{
    WeftEntity head = WEFT_NO_ENTITY;
    for (int i = 0; i < 1000000; i++) {
        WeftEntity entity = game_entity_create(world);
        game_next_set(world, entity, (GameNext){head});
        head = entity;
    }
    static size_t deaths;
    game_next_listen(world, &(GameListener){.removed = destroy_the_next, .user = &deaths});
    game_entity_destroy(world, head);
    assert_int_equal(deaths, 1000000);
    assert_int_equal(game_entity_count(world), 0);
}

int test_listeners(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_listener_hears_of_each_entry_and_exit_in_the_order_registered),
        WORLD_TEST(replacing_a_value_or_adding_a_known_uuid_is_no_event),
        WORLD_TEST(destroying_twice_is_one_event_and_frees_one_place),
        WORLD_TEST(an_entity_that_never_matched_gives_no_event),
        WORLD_TEST(either_function_of_a_listener_may_be_missing),
        WORLD_TEST(listening_to_an_unknown_family_is_misuse),
        WORLD_TEST(a_removed_listener_is_not_called_and_its_id_is_not_reused),
        WORLD_TEST(writes_to_a_dying_entity_fail_and_it_enters_no_family),
        WORLD_TEST(a_removed_listener_may_spawn_enough_to_grow_the_world),
        WORLD_TEST(when_the_first_listener_destroys_the_newcomer_the_second_hears_nothing),
        WORLD_TEST(a_listener_may_remove_itself_and_register_another),
        WORLD_TEST(removed_data_reads_the_same_by_remove_and_destroy_inside_and_outside_an_update),
        WORLD_TEST(data_whose_removal_was_no_event_stays_readable_for_pending_listeners),
        WORLD_TEST(events_that_a_listener_causes_follow_the_current_one),
        WORLD_TEST(events_caused_for_the_same_entity_follow_the_current_one_too),
        WORLD_TEST(children_are_mourned_first_when_a_listener_destroys_their_parent),
        WORLD_TEST(a_change_undone_before_a_listeners_turn_is_no_event_to_it),
        WORLD_TEST(set_and_add_fail_if_a_listener_removes_their_result),
        WORLD_TEST(added_sees_the_written_value),
        WORLD_TEST(a_dying_entity_keeps_its_uuid_which_may_be_added_again_at_once),
        WORLD_TEST(updating_or_replacing_the_world_from_any_callback_is_refused),
        WORLD_TEST(clearing_tells_listeners_keeps_them_and_lets_them_create_nothing),
        WORLD_TEST(a_chain_of_a_million_deaths_takes_constant_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
