/* A machine that has crashed need not wait for the time-out. */
#include "party.h"

static void begin_playing(void)
{
    party_begin(true);
    machine_start(SERVER, NULL);
    machine_start(0, NULL);
    spawn_hero(0);
    party_run(100);
}

static void crash_and_start(uint32_t number)
{
    uint32_t loss = network.loss;
    network.loss = 100;
    machine_stop(&machines[number]);
    network.loss = loss;
    machine_start(number, NULL);
}

TEST(a_client_that_starts_again_soon_plays)
{
    begin_playing();
    crash_and_start(0);
    party_run(150);
    assert_int_not_equal(hero_of(&machines[0], 0), WEFT_NO_ENTITY);
    assert_int_equal(machines[SERVER].joins, 2);
    party_end();
}

TEST(a_server_that_starts_again_soon_has_its_clients)
{
    begin_playing();
    crash_and_start(SERVER);
    spawn_hero(1);
    party_run(180);
    assert_int_equal(hero_of(&machines[0], 0), WEFT_NO_ENTITY);
    assert_int_not_equal(hero_of(&machines[0], 1), WEFT_NO_ENTITY);
    party_end();
}

static void send_as_player_0(uint32_t to, const void *bytes, size_t size, UNUSED void *user)
{
    network_send(&network, 0, to, bytes, size);
}

TEST(a_second_caller_does_not_end_a_connection_that_is_alive)
{
    begin_playing();
    Machine *rival = machine_prepare(1, NULL);
    rival->session =
        game_client_create(rival->world, &(WeftSessionDesc){.send = send_as_player_0, .seed = 99});
    party_run(600);
    assert_int_equal(machines[SERVER].joins, 1);
    assert_int_equal(machines[0].joins, 1);
    party_end();
}

int run_restart_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_starts_again_soon_plays),
        cmocka_unit_test(a_server_that_starts_again_soon_has_its_clients),
        cmocka_unit_test(a_second_caller_does_not_end_a_connection_that_is_alive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
