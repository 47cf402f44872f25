/* Input, prediction and smoothing. */
#include "match.h"

enum { HERO = 1, OTHER = 2, CRATE = 3 };

static Machine *begin_with_heroes(const Network *network)
{
    match_begin(network, (WeftSessionDesc){0}, 2);
    spawn_hero(server, HERO, 0);
    spawn_hero(server, OTHER, 1);
    match_run(120);
    assert_true(seen_by(0, HERO) && seen_by(0, OTHER));
    match.machines[0].steps = 0;
    return &match.machines[0];
}

static float x_of(GameWorld *world, uint32_t number)
{
    return game_position_peek((const GamePosition_Map *)world, entity_numbered(world, number))->x;
}

static void shove_hero(float distance)
{
    game_position_set(server, entity_numbered(server, HERO),
                      (GamePosition){x_of(server, HERO) + distance, 0});
}

static uint32_t lag_of(const Machine *machine)
{
    return machine->steps - notes_at(SERVER)->inputs[machine->number].last;
}

TEST(each_input_is_used_once_and_in_order_on_a_bad_network)
{
    Machine *machine = begin_with_heroes(&BAD_NETWORK);
    machine->numbered = true;
    match_run(1000);
    assert_in_range(machine->steps, 950, 1000);
    assert_in_range(lag_of(machine), 3, 16);
    assert_in_range(notes_at(SERVER)->missing[0], 0, 30);
    assert_int_equal(notes_at(SERVER)->inputs[0].faults, 0);
    match_end();
}

TEST(a_good_network_loses_no_step_and_no_frame)
{
    Machine *machine = begin_with_heroes(&GOOD_NETWORK);
    machine->numbered = true;
    match_run(500);
    assert_int_equal(machine->steps, 500);
    assert_int_equal(notes_at(SERVER)->missing[0], 0);
    assert_in_range(lag_of(machine), 3, 4);
    match_end();
}

TEST(a_fast_or_slow_clock_builds_up_no_lag)
{
    static const int drifts[] = {50, -50, 10};
    for (size_t i = 0; i < COUNT(drifts); i++) {
        Machine *machine = begin_with_heroes(&GOOD_NETWORK);
        machine->numbered = true;
        machine->drift = drifts[i];
        for (int second = 0; second < 20; second++) {
            match_run(60);
            assert_in_range(lag_of(machine), 1, drifts[i] == 10 ? 22 : 9);
        }
        assert_int_equal(notes_at(SERVER)->inputs[0].faults, 0);
        match_end();
    }
}

TEST(a_player_whose_input_is_missing_does_nothing_and_then_catches_up)
{
    Machine *machine = begin_with_heroes(&GOOD_NETWORK);
    machine->numbered = true;
    machine->pad.move = 1;
    match_run(20);
    match.network.cut[0][network_index(WEFT_SERVER)] = true;
    match_run(10);
    float x = x_of(server, HERO);
    match_run(100);
    assert_exactly(x_of(server, HERO), x);
    match.network.cut[0][network_index(WEFT_SERVER)] = false;
    match_run(300);
    assert_in_range(lag_of(machine), 3, 5);
    assert_int_equal(notes_at(SERVER)->inputs[0].faults, 0);
    assert_within(x_of(server, HERO), STRIDE * (float)notes_at(SERVER)->inputs[0].last, 0.001);
    match_end();
}

TEST(a_client_runs_only_predicted_and_local_systems_and_only_on_its_own)
{
    Machine *machine = begin_with_heroes(&GOOD_NETWORK);
    machine->pad.move = 10;
    machine->notes.draws = 0;
    match_run(1);
    assert_within(x_of(client(0), HERO), 10 * STRIDE, 1e-6);
    assert_exactly(x_of(server, HERO), 0);
    match_run(29);
    assert_int_equal(machine->notes.draws, 30);
    assert_int_equal(machine->notes.frames, 0);
    assert_int_equal(machine->notes.strangers, 0);
    assert_exactly(x_of(client(0), OTHER), 0);
    assert_true(x_of(client(1), HERO) > 0);
    match_end();
}

TEST(rounding_makes_no_jitter)
{
    Machine *machine = begin_with_heroes(&BAD_NETWORK);
    float x = 0;
    for (int tick = 0; tick < 600; tick++) {
        uint32_t steps = machine->steps;
        machine->pad.move = (int8_t)(tick / 7 % 5 - 1);
        match_run(1);
        x += machine->steps > steps ? STRIDE * machine->pad.move : 0;
        assert_within(x_of(client(0), HERO), x, 1e-4);
    }
    assert_int_equal(weft_session_stats(machine->session).rollbacks, 0);
    match_end();
}

TEST(a_correction_keeps_the_input_that_is_on_its_way)
{
    Machine *machine = begin_with_heroes(&GOOD_NETWORK);
    machine->pad.move = 3;
    match_run(20);
    shove_hero(5.004F);
    match_run(5);
    for (int tick = 0; tick < 60; tick++) {
        assert_within(x_of(client(0), HERO), 5.004F + 3 * STRIDE * (float)machine->steps, 0.0052);
        match_run(1);
    }
    assert_true(weft_session_stats(machine->session).rollbacks > 0);
    machine->pad.move = 0;
    match_run(30);
    assert_within(x_of(client(0), HERO), x_of(server, HERO), 0.0052);
    match_end();
}

static void count_call(GameWorld *world, WeftEntity entity, void *count)
{
    (void)world;
    (void)entity;
    ++*(uint32_t *)count;
}

TEST(running_again_doubles_no_event_listener_entity_or_local_value)
{
    Machine *machine = begin_with_heroes(&BAD_NETWORK);
    uint32_t sparks = 0;
    uint32_t fires = 0;
    game_spark_listen(client(0), &(GameListener){.added = count_call, .user = &sparks});
    game_burning_listen(client(0), &(GameListener){.added = count_call, .user = &fires});
    machine->numbered = true;
    machine->pad = (GamePad){.move = 1, .fire = true};
    for (int tick = 0; tick < 100; tick++) {
        shove_hero(1);
        match_run(1);
        assert_int_equal(game_shots_get(client(0), seen_by(0, HERO))->count, machine->steps);
    }
    uint32_t shots = machine->steps;
    machine->pad = (GamePad){0};
    match_run(200);
    assert_true(weft_session_stats(machine->session).rollbacks > 20);
    assert_int_equal(machine->notes.clicks.last, machine->steps);
    assert_int_equal(machine->notes.clicks.faults, 0);
    assert_int_equal(machine->notes.flashes, shots);
    assert_int_equal(game_footsteps_get(client(0), seen_by(0, HERO))->count, shots);
    assert_int_equal(sparks, shots);
    assert_int_equal(fires, 1);
    assert_int_equal(weft_event_read(game_world_manager(client(0)), GAME_EVENT_PLOT, NULL, 0), 0);
    match_end();
}

TEST(prediction_follows_a_change_of_owner)
{
    Machine *machine = begin_with_heroes(&GOOD_NETWORK);
    machine->pad.move = 5;
    match_run(20);
    game_owner_get(server, entity_numbered(server, HERO))->player = 1;
    game_owner_get(server, entity_numbered(server, OTHER))->player = 0;
    match_run(20);
    assert_within(x_of(client(0), HERO), x_of(server, HERO), 0.0052);
    assert_within(x_of(client(0), OTHER), x_of(server, OTHER) + 3 * 5 * STRIDE, 0.1);
    match_end();
}

TEST(an_entity_in_the_input_is_the_servers_or_none)
{
    Machine *machine = begin_with_heroes(&GOOD_NETWORK);
    game_entity_create(client(0));
    WeftEntity crate = spawn_crate(server, CRATE, 0);
    match_run(20);
    machine->pad.aim = seen_by(0, CRATE);
    match_run(10);
    assert_int_equal(notes_at(SERVER)->aim[0], crate);
    machine->pad.aim = game_entity_create(client(0));
    match_run(10);
    assert_int_equal(notes_at(SERVER)->aim[0], WEFT_NO_ENTITY);
    match_end();
}

TEST(another_entity_is_drawn_at_an_even_pace_though_its_states_come_unevenly)
{
    begin_with_heroes(&(Network){.seed = 1, .delay = 3, .jitter = 1, .loss = 10});
    game_velocity_set(server, spawn_crate(server, CRATE, 0), (GameVelocity){1});
    match_run(120);
    WeftEntity crate = seen_by(0, CRATE);
    float drawn = game_position_smooth(client(0), crate, 1).x;
    uint32_t uneven_states = 0;
    for (int tick = 0; tick < 300; tick++) {
        float x = x_of(client(0), CRATE);
        match_run(1);
        uneven_states += x_of(client(0), CRATE) != x + 1;
        for (int half = 1; half <= 2; half++) {
            float next = game_position_smooth(client(0), crate, (float)half / 2).x;
            assert_within(next - drawn, 0.5, 0.15);
            drawn = next;
        }
        assert_within(drawn, x_of(server, CRATE) - 8, 3);
    }
    assert_true(uneven_states > 30);
    match_end();
}

TEST(what_has_rested_sets_off_without_a_jump_and_ends_on_its_value)
{
    begin_with_heroes(&GOOD_NETWORK);
    WeftEntity crate = spawn_crate(server, CRATE, 0);
    match_run(200);
    game_position_set(server, crate, (GamePosition){1, 0});
    GamePosition drawn = {0};
    for (int tick = 0; tick < 20; tick++) {
        float before = drawn.x;
        match_run(1);
        assert_true(weft_component_smooth(game_world_manager(client(0)), seen_by(0, CRATE),
                                          GAME_COMPONENT_POSITION, 1, &drawn));
        assert_within(drawn.x - before, 0.15, 0.15);
    }
    assert_exactly(drawn.x, x_of(client(0), CRATE));
    assert_exactly(game_position_smooth(server, crate, 0.5F).x, 1);
    assert_false(weft_component_smooth(game_world_manager(server), crate, GAME_COMPONENT_GOLD, 1, &drawn));
    match_end();
}

TEST(what_is_predicted_is_drawn_between_its_last_two_steps)
{
    begin_with_heroes(&GOOD_NETWORK)->pad.move = 100;
    match_run(30);
    float x = x_of(client(0), HERO);
    assert_exactly(game_position_smooth(client(0), seen_by(0, HERO), 1).x, x);
    assert_within(game_position_smooth(client(0), seen_by(0, HERO), 0.25F).x, x - 75 * STRIDE, 0.001);
    match_end();
}

int run_prediction_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_input_is_used_once_and_in_order_on_a_bad_network),
        cmocka_unit_test(a_good_network_loses_no_step_and_no_frame),
        cmocka_unit_test(a_fast_or_slow_clock_builds_up_no_lag),
        cmocka_unit_test(a_player_whose_input_is_missing_does_nothing_and_then_catches_up),
        cmocka_unit_test(a_client_runs_only_predicted_and_local_systems_and_only_on_its_own),
        cmocka_unit_test(rounding_makes_no_jitter),
        cmocka_unit_test(a_correction_keeps_the_input_that_is_on_its_way),
        cmocka_unit_test(running_again_doubles_no_event_listener_entity_or_local_value),
        cmocka_unit_test(prediction_follows_a_change_of_owner),
        cmocka_unit_test(an_entity_in_the_input_is_the_servers_or_none),
        cmocka_unit_test(another_entity_is_drawn_at_an_even_pace_though_its_states_come_unevenly),
        cmocka_unit_test(what_has_rested_sets_off_without_a_jump_and_ends_on_its_value),
        cmocka_unit_test(what_is_predicted_is_drawn_between_its_last_two_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
