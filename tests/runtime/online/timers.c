/* Timers on a client, and the edits that it predicts. */
#include "party.h"

#include <math.h>

enum { DASH = 1000, COOLDOWN = 30 };

static WeftTimer last_bill;

GAME_SYSTEM(Dash, it)
{
    if (!it.players->input[it.owner->player].dash)
        return;
    it.place->x += DASH;
    game_cooldown_add_for(it.world, it.entity, (float)COOLDOWN / 60);
    game_dashing_add_for(it.world, it.entity, 3 / 60.0F);
    game_echo_emit_after(it.world, (GameEcho){0}, 0.1F);
    WeftTimer bill = game_bill_emit_after(it.world, (GameBill){0}, 1);
    if (it.world != machines[SERVER].world)
        last_bill |= bill;
}

GAME_SYSTEM(Crouch, it)
{
    if (it.players->input[it.owner->player].crouch)
        game_crouching_defer_add(it.commands, it.entity);
    else
        game_standing_defer_add(it.commands, it.entity);
}

GAME_SYSTEM(Walk, it)
{
    GamePad pad = it.players->input[it.owner->player];
    const GameHaste *haste = game_haste_get(it.world, it.entity);
    it.place->x += pad.walk && !game_crouching_has(it.world, it.entity) ? (haste ? haste->factor : 1) : 0;
    if (pad.curse) {
        game_haste_remove(it.world, it.entity);
        game_dashing_add(it.world, hero_of(game_world_user(it.world), 1));
        game_secret_add(it.world, it.entity);
    }
}

static Machine *const server = &machines[SERVER];
static Machine *const client = &machines[0];

static void begin_with_heroes(void)
{
    party_begin(false);
    machine_start(SERVER, NULL);
    machine_start(0, NULL);
    machine_start(1, NULL);
    spawn_hero(0);
    spawn_hero(1);
    party_run(200);
}

static int32_t x_on(const Machine *machine)
{
    return game_place_get(machine->world, hero_of(machine, 0))->x;
}

static void assert_never_corrected(void)
{
    client->pad = (GamePad){0};
    party_run(30);
    assert_int_equal(x_on(client), x_on(server));
    assert_int_equal(weft_session_stats(client->session).rollbacks, 0);
}

static void count_call(GameWorld *world, WeftEntity entity, void *count)
{
    (void)world;
    (void)entity;
    ++*(int *)count;
}

TEST(a_predicted_move_waits_for_its_cooldown)
{
    begin_with_heroes();
    int dashes = 0;
    game_dashing_listen(client->world, &(GameListener){.added = count_call, .user = &dashes});
    client->pad.dash = true;
    for (int tick = 0; tick < 4 * COOLDOWN; tick++) {
        party_run(1);
        assert_int_equal(x_on(client), DASH * (1 + tick / COOLDOWN));
        assert_int_equal(game_dashing_has(client->world, hero_of(client, 0)), tick % COOLDOWN < 3);
        assert_float_equal(game_cooldown_time_left(client->world, hero_of(client, 0)),
                           (float)(COOLDOWN - tick % COOLDOWN) / 60, 0.001F);
        assert_valid(client->manager, client->probe);
    }
    assert_never_corrected();
    assert_int_equal(dashes, 4);
    assert_int_equal(weft_event_read(client->manager, GAME_EVENT_ECHO, NULL, 0), 4);
    assert_int_equal(last_bill, WEFT_NO_TIMER);
    party_end();
}

TEST(a_dash_that_the_server_forbids_is_taken_back)
{
    begin_with_heroes();
    game_cooldown_add(server->world, hero_of(server, 0));
    client->pad.dash = true;
    party_run(1);
    assert_int_equal(x_on(client), DASH);
    party_run(20);
    assert_int_equal(x_on(client), 0);
    assert_false(game_dashing_has(client->world, hero_of(client, 0)));
    assert_true(game_cooldown_time_left(client->world, hero_of(client, 0)) > 1e30F);
    party_end();
}

TEST(the_end_of_a_buff_is_predicted_whatever_its_length)
{
    for (int eighths = 0; eighths < 8; eighths++) {
        begin_with_heroes();
        game_haste_set(server->world, hero_of(server, 0), (GameHaste){5});
        game_haste_add_for(server->world, hero_of(server, 0), 1 + (float)eighths / 8 / 60);
        party_run(20);
        client->pad.walk = true;
        party_run(80);
        assert_in_range(x_on(client), 80 + 4 * 30, 80 + 4 * 40);
        assert_never_corrected();
        party_end();
    }
}

TEST(a_change_of_state_is_predicted)
{
    begin_with_heroes();
    for (int tick = 0; tick < 100; tick++) {
        client->pad = (GamePad){.walk = true, .crouch = tick % 5 < 2};
        party_run(1);
        assert_int_equal(game_crouching_has(client->world, hero_of(client, 0)), client->pad.crouch);
        assert_int_equal(game_standing_has(client->world, hero_of(client, 0)), !client->pad.crouch);
    }
    assert_int_equal(x_on(client), 60);
    assert_never_corrected();
    party_end();
}

TEST(only_what_is_owned_and_replicated_is_edited)
{
    begin_with_heroes();
    game_haste_set(server->world, hero_of(server, 0), (GameHaste){5});
    party_run(20);
    client->pad = (GamePad){.walk = true, .curse = true};
    party_run(1);
    assert_false(game_haste_has(client->world, hero_of(client, 0)));
    assert_false(game_dashing_has(client->world, hero_of(client, 1)));
    assert_false(game_secret_has(client->world, hero_of(client, 0)));
    party_run(19);
    assert_int_equal(x_on(client), 5 + 19);
    assert_never_corrected();
    party_end();
}

TEST(whatever_was_predicted_a_client_ends_with_the_servers_state)
{
    begin_with_heroes();
    network.jitter = 6;
    network.loss = 30;
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        for (int tick = 0; tick < 100; tick++) {
            uint32_t bits = random_below(&seed, 1024);
            client->pad =
                (GamePad){.walk = bits & 1, .dash = bits & 2, .crouch = bits & 4, .curse = bits < 32};
            if (bits % 37 == 0)
                game_haste_add_for(server->world, hero_of(server, 0), (float)bits / 500);
            if (bits % 41 == 0)
                game_cooldown_remove(server->world, hero_of(server, 0));
            if (bits % 211 == 0) {
                game_entity_destroy(server->world, hero_of(server, 0));
                spawn_hero(0);
            }
            party_run(1);
            assert_valid(client->manager, client->probe);
        }
        client->pad = (GamePad){0};
        party_run(200);
        WeftEntity hero = hero_of(client, 0);
        assert_int_equal(x_on(client), x_on(server));
        assert_true(game_standing_has(client->world, hero));
        assert_false(game_haste_has(client->world, hero) || game_cooldown_has(client->world, hero));
        assert_int_equal(game_dashing_has(client->world, hero),
                         game_dashing_has(server->world, hero_of(server, 0)));
    }
    party_end();
}

static float wet_left(const Machine *machine)
{
    return game_wet_time_left(machine->world, hero_of(machine, 1));
}

TEST(a_client_knows_the_time_left_which_costs_no_bytes)
{
    begin_with_heroes();
    uint64_t before = weft_session_stats(client->session).bytes_received;
    party_run(100);
    uint64_t idle = weft_session_stats(client->session).bytes_received - before;
    game_wet_add_for(server->world, hero_of(server, 1), 5);
    party_run(30);
    before = weft_session_stats(client->session).bytes_received;
    for (int tick = 0; tick < 100; tick++) {
        party_run(1);
        assert_float_equal(wet_left(client), wet_left(server) - 0.12F, 0.1F);
    }
    assert_int_equal(weft_session_stats(client->session).bytes_received - before, idle);

    game_wet_add_for(server->world, hero_of(server, 1), 100);
    machine_stop(client);
    party_run(10);
    machine_start(0, NULL);
    party_run(60);
    assert_float_equal(wet_left(client), wet_left(server) - 0.12F, 0.1F);
    game_wet_add_for(server->world, hero_of(server, 1), INFINITY);
    party_run(20);
    assert_true(wet_left(client) > 1e30F);
    party_end();
}

TEST(the_time_left_follows_a_load_and_a_manual_phase)
{
    begin_with_heroes();
    WeftBuffer save = {0};
    game_wet_add_for(server->world, hero_of(server, 1), 5);
    game_poisoned_add_for(server->world, hero_of(server, 0), 3);
    assert_int_equal(game_world_save_memory(server->world, &save), WEFT_OK);
    party_run(120);
    assert_float_equal(game_poisoned_time_left(client->world, hero_of(client, 0)), 3, 0.001F);
    assert_int_equal(game_world_load_memory(server->world, save.data, save.size), WEFT_OK);
    game_buffer_release(server->world, &save);
    party_run(20);
    game_phase_run(server->world, GAME_PHASE_TURN, 1);
    party_run(20);
    assert_float_equal(wet_left(client), wet_left(server) - 0.12F, 0.1F);
    assert_float_equal(game_poisoned_time_left(client->world, hero_of(client, 0)), 2, 0.001F);
    party_end();
}

TEST(a_local_timer_fires_on_a_client)
{
    begin_with_heroes();
    game_flash_add_for(client->world, hero_of(client, 1), 0.5F);
    party_run(29);
    assert_true(game_flash_has(client->world, hero_of(client, 1)));
    party_run(1);
    assert_false(game_flash_has(client->world, hero_of(client, 1)));
    party_end();
}

int run_timer_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_predicted_move_waits_for_its_cooldown),
        cmocka_unit_test(a_dash_that_the_server_forbids_is_taken_back),
        cmocka_unit_test(the_end_of_a_buff_is_predicted_whatever_its_length),
        cmocka_unit_test(a_change_of_state_is_predicted),
        cmocka_unit_test(only_what_is_owned_and_replicated_is_edited),
        cmocka_unit_test(whatever_was_predicted_a_client_ends_with_the_servers_state),
        cmocka_unit_test(a_client_knows_the_time_left_which_costs_no_bytes),
        cmocka_unit_test(the_time_left_follows_a_load_and_a_manual_phase),
        cmocka_unit_test(a_local_timer_fires_on_a_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
