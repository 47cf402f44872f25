/* Events between the server and its clients. */
#include "match.h"

TEST(events_arrive_once_in_order_and_after_the_entities_that_they_name)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){.bytes_per_tick = 1200}, 2);
    match_run(120);
    uint32_t serial = 0;
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < tick % 7; i++) {
            serial++;
            game_chat_emit(server,
                           (GameChat){serial, serial % 3 ? spawn_crate(server, serial, 0) : 0, "hello"});
        }
        match_run(1);
    }
    match_run(300);
    for (uint32_t number = 0; number <= SERVER; number += number == 1 ? SERVER - 1 : 1) {
        assert_int_equal(notes_at(number)->chats.last, serial);
        assert_int_equal(notes_at(number)->chats.faults, 0);
        for (uint32_t each = 1; each <= serial; each++)
            assert_int_equal(notes_at(number)->chat_about[each], each % 3 ? each : 0);
    }
    match_end();
}

TEST(an_event_about_a_hidden_or_short_lived_entity_names_none_and_holds_up_nothing)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    set_view(0, 0, 100);
    match_run(30);
    WeftEntity cloaked = spawn_crate(server, 1, 0);
    WeftEntity brief = spawn_crate(server, 3, 0);
    game_cloaked_add(server, cloaked);
    game_chat_emit(server, (GameChat){.serial = 1, .about = cloaked});
    game_chat_emit(server, (GameChat){.serial = 2, .about = spawn_crate(server, 2, 1000)});
    game_chat_emit(server, (GameChat){.serial = 3, .about = brief});
    game_chat_emit(server, (GameChat){.serial = 4, .about = game_entity_create(server)});
    match_run(1);
    game_entity_destroy(server, brief);
    match_run(20);
    assert_int_equal(notes_at(0)->chats.last, 4);
    assert_int_equal(notes_at(0)->chats.faults, 0);
    assert_memory_equal(notes_at(0)->chat_about, (uint32_t[5]){0}, sizeof(uint32_t[5]));
    match_end();
}

TEST(an_event_for_an_owner_reaches_no_other)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 2);
    WeftEntity hero = spawn_hero(server, 1, 1);
    match_run(30);
    game_whisper_emit(server, (GameWhisper){hero, 1});
    game_whisper_emit(server, (GameWhisper){spawn_crate(server, 2, 0), 2});
    game_whisper_emit(server, (GameWhisper){WEFT_NO_ENTITY, 3});
    game_entity_destroy(server, hero);
    match_run(30);
    assert_int_equal(notes_at(0)->whispers, 0);
    assert_int_equal(notes_at(1)->whispers, 1);
    match_end();
}

TEST(an_event_for_the_server_says_who_sent_it_and_has_the_servers_handles)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){0}, 2);
    game_entity_create(server);
    WeftEntity crate = spawn_crate(server, 1, 0);
    match_run(120);
    for (uint32_t serial = 1; serial <= 200; serial++) {
        game_buy_emit(client(1), (GameBuy){.serial = serial, .item = seen_by(1, 1), .player = 0});
        match_run(serial % 2);
    }
    match_run(200);
    assert_int_equal(notes_at(SERVER)->buys[0].last, 0);
    assert_int_equal(notes_at(SERVER)->buys[1].last, 200);
    assert_int_equal(notes_at(SERVER)->buys[1].faults, 0);
    assert_int_equal(notes_at(SERVER)->bought[1], crate);
    assert_int_equal(notes_at(0)->buys[1].last + notes_at(1)->buys[1].last, 0);
    match_end();
}

TEST(a_local_system_can_emit_an_event_for_the_server)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    match_run(30);
    notes_at(0)->to_buy = 1;
    match_run(10);
    assert_int_equal(notes_at(SERVER)->buys[0].last, 1);
    match_end();
}

TEST(an_event_that_a_client_emits_before_it_has_joined_arrives)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    assert_true(game_buy_emit(client(0), (GameBuy){.serial = 1}));
    match_run(40);
    assert_int_equal(notes_at(SERVER)->buys[0].last, 1);
    match_end();
}

TEST(a_late_client_hears_only_of_later_events)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 0);
    game_chat_emit(server, (GameChat){.serial = 7});
    match_run(5);
    machine_start(0);
    match_run(30);
    game_chat_emit(server, (GameChat){.serial = 1});
    match_run(10);
    assert_int_equal(notes_at(0)->chats.last, 1);
    assert_int_equal(notes_at(0)->chats.faults, 0);
    match_end();
}

int run_event_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_arrive_once_in_order_and_after_the_entities_that_they_name),
        cmocka_unit_test(an_event_about_a_hidden_or_short_lived_entity_names_none_and_holds_up_nothing),
        cmocka_unit_test(an_event_for_an_owner_reaches_no_other),
        cmocka_unit_test(an_event_for_the_server_says_who_sent_it_and_has_the_servers_handles),
        cmocka_unit_test(a_local_system_can_emit_an_event_for_the_server),
        cmocka_unit_test(an_event_that_a_client_emits_before_it_has_joined_arrives),
        cmocka_unit_test(a_late_client_hears_only_of_later_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
