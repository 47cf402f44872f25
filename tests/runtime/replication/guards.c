/* Clients that misbehave. Some are played by hand, through the connection of an honest one. */
#include "match.h"

#include "modules/sessions/connection.h"

static WeftConnection *connection_of(uint32_t player)
{
    WeftSession *session = match.machines[player].session;
    WeftConnection *connection = session->connections;
    while (!connection->open)
        connection++;
    return connection;
}

/* As a client sends an event whose fields are a serial and an entity, and `rest` bytes more. */
static void forge_event(uint32_t player, WeftEventId event, uint32_t serial, uint64_t name, size_t rest)
{
    unsigned char value[64] = {0};
    unsigned char bytes[128];
    WeftBitWriter fields = {value, sizeof value, 0};
    weft_bits_put(&fields, serial, 32);
    weft_bits_put(&fields, name, 64);
    WeftBitWriter out = {bytes, sizeof bytes, 0};
    weft_bits_put(&out, event - 1, 16);
    weft_delta_put(&out, value, (unsigned char[64]){0}, 12 + rest);
    assert_true(weft_session_post(match.machines[player].session, connection_of(player), &out, NULL, 0));
}

enum { REST_OF_BUY = 5, REST_OF_CHAT = 15 };

TEST(a_client_cannot_name_an_entity_that_it_was_never_sent)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 2);
    set_view(0, 0, 100);
    WeftEntity hidden = spawn_crate(server, 1, 1000);
    WeftEntity shown = spawn_crate(server, 2, 0);
    match_run(40);
    uint32_t hits = 0;
    for (uint32_t guess = 0; guess < 64; guess++) {
        uint64_t name = guess == 63 ? hidden : guess % 8 | (uint64_t)(guess / 8) << 24;
        forge_event(0, GAME_EVENT_BUY, guess + 1, name, REST_OF_BUY);
        match_run(6);
        assert_int_equal(notes_at(SERVER)->buys[0].last, guess + 1);
        assert_true(notes_at(SERVER)->bought[0] == shown || !notes_at(SERVER)->bought[0]);
        hits += notes_at(SERVER)->bought[0] == shown;
    }
    assert_int_equal(hits, 1);
    match_end();
}

TEST(a_client_changes_nothing_but_its_input_and_the_events_for_the_server)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 2);
    spawn_hero(server, 1, 0);
    spawn_hero(server, 2, 1);
    match_run(40);
    uint64_t hash = game_world_hash(server);
    game_gold_get(client(0), seen_by(0, 1))->coins = 1000;
    game_position_set(client(0), seen_by(0, 1), (GamePosition){1000, 0});
    game_entity_destroy(client(0), seen_by(0, 2));
    game_chat_emit(client(0), (GameChat){.serial = 1});
    forge_event(0, GAME_EVENT_CHAT, 1, 0, REST_OF_CHAT);
    forge_event(0, GAME_EVENT_PLOT, 1, 0, 0);
    forge_event(0, 1000, 1, 0, 0);
    uint64_t dropped = weft_session_stats(match.machines[SERVER].session).packets_dropped;
    match_run(40);
    assert_int_equal(game_world_hash(server), hash);
    assert_int_equal(notes_at(SERVER)->chats.last + notes_at(1)->chats.last, 0);
    assert_int_equal(weft_session_stats(match.machines[SERVER].session).packets_dropped, dropped + 3);
    assert_int_equal(weft_session_stats_of(match.machines[SERVER].session, 0).packets_dropped, dropped + 3);
    assert_int_equal(weft_session_stats_of(match.machines[SERVER].session, 1).packets_dropped, 0);
    match_end();
}

static size_t server_bytes(void)
{
    return match.machines[SERVER].probe.live_bytes;
}

/* Keeps the server busy, and checks that player 1 is as well served as ever. */
static void run_and_watch_player_1(WeftEntity crate, uint32_t ticks, void (*meanwhile)(void))
{
    for (; ticks; ticks--) {
        game_label_get(server, crate)->version++;
        game_chat_emit(server,
                       (GameChat){notes_at(SERVER)->chats.last + 1, spawn_crate(server, 7, 0), "busy"});
        if (meanwhile)
            meanwhile();
        match_run(1);
        game_entity_destroy(server, entity_numbered(server, 7));
        assert_true(
            game_label_get(server, crate)->version - game_label_get(client(1), seen_by(1, 1))->version <= 3);
        assert_true(notes_at(SERVER)->chats.last - notes_at(1)->chats.last <= 12);
    }
    assert_int_equal(notes_at(SERVER)->missing[1], 0);
}

static WeftEntity begin_busy_match(void)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.timeout = 100}, 2);
    WeftEntity crate = spawn_crate(server, 1, 0);
    game_label_add(server, crate);
    match.machines[1].numbered = true;
    match_run(40);
    run_and_watch_player_1(crate, 100, NULL);
    return crate;
}

static void flood(void)
{
    WeftSession *session = match.machines[0].session;
    for (int i = 0; i < 300; i++)
        game_buy_emit(client(0), (GameBuy){.serial = ++match.machines[0].notes.buys[0].last});
    for (int i = 0; i < 10; i++)
        weft_session_step(session, &(GamePad){.move = 1});
}

TEST(a_client_that_floods_gets_one_input_and_a_few_events_in_a_frame)
{
    WeftEntity crate = begin_busy_match();
    WeftEntity hero = spawn_hero(server, 2, 0);
    size_t before = server_bytes();
    run_and_watch_player_1(crate, 200, flood);
    assert_in_range(server_bytes(), 0, before + 256 * 1024);
    assert_in_range(game_footsteps_get(server, hero)->count, 1, 200);
    assert_in_range(notes_at(SERVER)->buys[0].last, 1, 200 * 64);
    assert_int_equal(notes_at(SERVER)->buys[0].faults, 0);
    match_end();
}

static void keep_alive(void)
{
    WeftSession *session = match.machines[0].session;
    WeftConnection *connection = connection_of(0);
    WeftBitWriter packet = weft_packet_begin(session, connection);
    weft_packet_send(session, connection, &packet);
}

TEST(a_client_that_never_acknowledges_costs_bounded_memory_and_is_dropped)
{
    WeftEntity crate = begin_busy_match();
    size_t before = server_bytes();
    match.machines[0].drift = -1;
    match.network.cut[network_index(WEFT_SERVER)][0] = true;
    run_and_watch_player_1(crate, 100, keep_alive);
    assert_true(game_players_peek(server)->present[0]);
    assert_in_range(server_bytes(), 0, before + 512 * 1024);
    run_and_watch_player_1(crate, 50, keep_alive);
    assert_false(game_players_peek(server)->present[0]);
    assert_in_range(server_bytes(), 0, before + 64 * 1024);
    match_end();
}

TEST(a_lack_of_memory_on_either_side_is_made_good)
{
    for (size_t fail_at = 1, failed = 1; failed; fail_at++) {
        failed = 0;
        for (uint32_t number = 0; number <= SERVER; number += SERVER) {
            match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
            WeftEntity hero = spawn_hero(server, 1, 0);
            game_path_push(server, hero, 5);
            game_knows_link(server, hero, spawn_crate(server, 2, 0));
            Probe *probe = &match.machines[number].probe;
            probe->fail_at = probe->allocations + fail_at;
            match.machines[0].pad.move = 1;
            match_run(40);
            probe->fail_at = 0;
            match.machines[0].pad.move = 0;
            match_run(60);
            failed += probe->refusals;
            assert_true(!probe->errors || probe->status == WEFT_ERROR_MEMORY);
            probe->errors = 0;
            assert_int_equal(game_entity_count(client(0)), 2);
            assert_int_equal(game_path_get(client(0), seen_by(0, 1))->items[0], 5);
            assert_true(game_knows_linked(client(0), seen_by(0, 1), seen_by(0, 2)));
            assert_within(game_position_get(client(0), seen_by(0, 1))->x, game_position_get(server, hero)->x,
                          0.01);
            match_end();
        }
    }
}

int run_guard_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_cannot_name_an_entity_that_it_was_never_sent),
        cmocka_unit_test(a_client_changes_nothing_but_its_input_and_the_events_for_the_server),
        cmocka_unit_test(a_client_that_floods_gets_one_input_and_a_few_events_in_a_frame),
        cmocka_unit_test(a_client_that_never_acknowledges_costs_bounded_memory_and_is_dropped),
        cmocka_unit_test(a_lack_of_memory_on_either_side_is_made_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
