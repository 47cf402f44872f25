/* The hard cases of keeping a client's world in step. */
#include "match.h"

#include "modules/sessions/kind.h"

static void cut_from(uint32_t from, uint32_t to, bool cut)
{
    match.network.cut[network_index(from)][network_index(to)] = cut;
}

static uint32_t version_at(uint32_t player, uint32_t number)
{
    return game_label_get(client(player), seen_by(player, number))->version;
}

TEST(a_value_goes_back_while_the_acknowledgement_of_its_change_is_lost)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    WeftEntity crate = spawn_crate(server, 1, 1);
    game_label_set(server, crate, (GameLabel){.version = 1});
    match_run(40);
    cut_from(0, WEFT_SERVER, true);
    game_label_get(server, crate)->version = 2;
    game_position_set(server, crate, (GamePosition){2, 0});
    game_burning_add(server, crate);
    match_run(10);
    assert_int_equal(version_at(0, 1), 2);
    game_label_get(server, crate)->version = 1;
    game_position_set(server, crate, (GamePosition){1, 0});
    game_burning_remove(server, crate);
    match_run(10);
    cut_from(0, WEFT_SERVER, false);
    match_run(30);
    assert_int_equal(version_at(0, 1), 1);
    assert_within(game_position_get(client(0), seen_by(0, 1))->x, 1, 0.005);
    assert_false(game_burning_has(client(0), seen_by(0, 1)));
    match_end();
}

TEST(a_slot_that_is_reused_between_two_sends_is_another_entity)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.share_handles = true}, 1);
    WeftEntity first = spawn_crate(server, 1, 0);
    game_burning_add(server, first);
    match_run(40);
    WeftEntity old = seen_by(0, 1);
    assert_int_equal(weft_session_entity(match.machines[0].session, first), old);
    game_entity_destroy(server, first);
    WeftEntity second = spawn_crate(server, 1, 0);
    match_run(10);
    assert_false(game_entity_alive(client(0), old));
    assert_true(game_crate_has(client(0), seen_by(0, 1)));
    assert_false(game_burning_has(client(0), seen_by(0, 1)));
    assert_int_equal(weft_session_entity(match.machines[0].session, second), seen_by(0, 1));
    assert_int_equal(weft_session_entity(match.machines[0].session, first), WEFT_NO_ENTITY);
    match_end();
}

TEST(a_reference_is_none_while_its_entity_is_out_of_view_and_returns_with_it)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){0}, 1);
    set_view(0, 0, 100);
    WeftEntity holder = spawn_crate(server, 1, 0);
    WeftEntity target = spawn_crate(server, 2, 1000);
    game_target_set(server, holder, (GameTarget){target});
    game_follows_link(server, holder, target);
    game_knows_link(server, holder, target);
    for (int round = 0; round < 4; round++) {
        game_position_set(server, target, (GamePosition){round % 2 ? 10.0F : 1000.0F, 0});
        match_run(120);
        assert_int_equal(seen_by(0, 2) != WEFT_NO_ENTITY, round % 2);
        assert_int_equal(game_target_get(client(0), seen_by(0, 1))->entity, seen_by(0, 2));
        assert_int_equal(game_follows_target(client(0), seen_by(0, 1)), seen_by(0, 2));
        assert_int_equal(game_knows_linked(client(0), seen_by(0, 1), seen_by(0, 2)), round % 2);
    }
    match_end();
}

TEST(a_reference_to_an_entity_that_is_sent_later_is_filled_in)
{
    enum { CRATES = 2000 };
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.bytes_per_tick = 1200}, 1);
    WeftEntity holder = spawn_crate(server, 1, 0);
    for (uint32_t number = 2; number <= CRATES; number++)
        game_target_set(server, holder, (GameTarget){spawn_crate(server, number, (float)number)});
    for (int tick = 0; tick < 100; tick++) {
        match_run(1);
        if (seen_by(0, 1))
            assert_int_equal(game_target_get(client(0), seen_by(0, 1))->entity, seen_by(0, CRATES));
    }
    assert_true(seen_by(0, 1) && seen_by(0, CRATES));
    match_end();
}

TEST(what_is_for_the_owner_moves_with_a_change_of_owner)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){0}, 2);
    WeftEntity hero = spawn_hero(server, 1, 0);
    game_bag_push(server, hero, hero);
    for (uint8_t round = 0; round < 3; round++) {
        uint8_t owner = round % 2;
        game_owner_get(server, hero)->player = owner;
        game_gold_get(server, hero)->coins = 100U + round;
        match_run(120);
        assert_int_equal(game_gold_get(client(owner), seen_by(owner, 1))->coins, 100 + round);
        assert_int_equal(game_bag_get(client(owner), seen_by(owner, 1))->items[0], seen_by(owner, 1));
        assert_int_equal(game_gold_get_or(client(!owner), seen_by(!owner, 1), (GameGold){0}).coins, 0);
        assert_false(game_bag_has(client(!owner), seen_by(!owner, 1)));
    }
    match_end();
}

TEST(a_client_joins_40000_entities_in_about_the_ticks_that_their_bytes_need)
{
    enum { CRATES = 40000, BUDGET = 12000 };
    match_begin(&(Network){.seed = 1, .delay = 3, .loss = 2}, (WeftSessionDesc){.bytes_per_tick = BUDGET}, 1);
    for (uint32_t number = 1; number <= CRATES; number++)
        spawn_crate(server, number, (float)(number * 7919 % 1000));
    while (!game_id_count(client(0)) && match.network.now < 100)
        match_run(1);
    uint32_t ticks = 0;
    for (; game_id_count(client(0)) < CRATES && ticks < 200; ticks++)
        match_run(1);
    assert_int_equal(game_id_count(client(0)), CRATES);
    assert_in_range(ticks, 1, 3 * match.machines[0].bytes / BUDGET / 2);
    GAME_EACH (client(0), Crate, it)
        assert_within(it.position->x, it.id->number * 7919 % 1000, 0.0051);
    match_end();
}

TEST(a_list_larger_than_a_packet_arrives_whole_and_follows_changes)
{
    enum { ITEMS = 5000 };
    match_begin(&BAD_NETWORK, (WeftSessionDesc){0}, 1);
    WeftEntity crate = spawn_crate(server, 1, 0);
    uint64_t seed = 1;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < ITEMS; i++)
            game_path_push(server, crate, random_below(&seed, UINT32_MAX));
        const GamePath *path = game_path_get(server, crate);
        const GamePath *copy = NULL;
        for (int tick = 0; tick < 400; tick++) {
            match_run(1);
            copy = game_path_get(client(0), seen_by(0, 1));
            assert_true(!copy || copy->count % ITEMS == 0);
        }
        assert_true(copy && copy->count == path->count);
        assert_memory_equal(copy->items, path->items, path->count * sizeof *path->items);
    }
    match_end();
}

/* It would take two years to get there. */
TEST(the_counts_of_ticks_and_frames_wrap)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){0}, 1);
    WeftSession *session = match.machines[SERVER].session;
    session->frame = session->confirmed = UINT32_MAX - 200;
    session->tick = UINT32_MAX - 250;
    match.machines[0].session->tick = UINT32_MAX - 300;
    WeftEntity crate = spawn_crate(server, 1, 0);
    game_velocity_set(server, crate, (GameVelocity){1});
    match_run(120);
    for (int tick = 0; tick < 400; tick++) {
        match_run(1);
        assert_within(game_position_smooth(client(0), seen_by(0, 1), 1).x,
                      game_position_get(server, crate)->x - 12, 10);
    }
    assert_in_range(weft_session_frame(session), 300, 400);
    assert_int_equal(match.machines[0].events[WEFT_SESSION_LEFT], 0);
    match_end();
}

TEST(input_and_a_resting_entity_outlast_65536_ticks)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    WeftEntity crate = spawn_crate(server, 1, 1);
    match.machines[0].numbered = true;
    match_run(65536 + 20);
    game_position_set(server, crate, (GamePosition){2, 0});
    match_run(100);
    assert_within(game_position_get(client(0), seen_by(0, 1))->x, 2, 0.005);
    assert_in_range(notes_at(SERVER)->inputs[0].last, 65600, 65700);
    assert_int_equal(notes_at(SERVER)->inputs[0].faults, 0);
    match_end();
}

TEST(a_compaction_on_the_server_leaves_the_clients_entities_as_they_are)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    for (uint32_t number = 1; number <= 200; number++)
        spawn_crate(server, number, 0);
    game_target_set(server, entity_numbered(server, 199), (GameTarget){entity_numbered(server, 200)});
    for (uint32_t number = 1; number < 199; number++)
        game_entity_destroy(server, entity_numbered(server, number));
    match_run(40);
    WeftEntity before = seen_by(0, 200);
    game_chat_emit(server, (GameChat){.serial = 1, .about = entity_numbered(server, 200)});
    assert_int_equal(game_world_compact(server, NULL, NULL), WEFT_OK);
    game_position_set(server, entity_numbered(server, 200), (GamePosition){3, 0});
    match_run(20);
    assert_int_equal(game_entity_count(client(0)), 2);
    assert_int_equal(seen_by(0, 200), before);
    assert_int_equal(game_target_get(client(0), seen_by(0, 199))->entity, before);
    assert_within(game_position_get(client(0), before)->x, 3, 0.005);
    assert_int_equal(notes_at(0)->chat_about[1], 200);
    match_end();
}

TEST(a_still_world_costs_only_a_header)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){0}, 1);
    spawn_hero(server, 1, 0);
    for (uint32_t number = 2; number < 500; number++)
        spawn_crate(server, number, (float)number);
    match_run(100);
    size_t before = match.machines[0].bytes;
    match_run(100);
    assert_in_range(match.machines[0].bytes - before, 100, 100 * 20);
    match_end();
}

TEST(a_client_keeps_entities_of_its_own_and_joins_again_after_a_time_out)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.timeout = 30}, 1);
    WeftEntity own = spawn_crate(client(0), 9, 0);
    WeftEntity gone = spawn_crate(server, 1, 0);
    spawn_hero(server, 2, 0);
    match_run(40);
    cut_from(0, WEFT_SERVER, true);
    cut_from(WEFT_SERVER, 0, true);
    game_entity_destroy(server, gone);
    match_run(60);
    assert_false(game_players_peek(server)->present[0]);
    cut_from(0, WEFT_SERVER, false);
    cut_from(WEFT_SERVER, 0, false);
    match_run(60);
    match.machines[0].pad.move = 1;
    match_run(20);
    assert_int_equal(match.machines[0].events[WEFT_SESSION_JOINED], 2);
    assert_int_equal(game_entity_count(client(0)), 2);
    assert_true(game_entity_alive(client(0), own));
    assert_within(game_position_get(client(0), seen_by(0, 2))->x, 20 * STRIDE, 0.001);
    match_end();
}

int run_state_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_goes_back_while_the_acknowledgement_of_its_change_is_lost),
        cmocka_unit_test(a_slot_that_is_reused_between_two_sends_is_another_entity),
        cmocka_unit_test(a_reference_is_none_while_its_entity_is_out_of_view_and_returns_with_it),
        cmocka_unit_test(a_reference_to_an_entity_that_is_sent_later_is_filled_in),
        cmocka_unit_test(what_is_for_the_owner_moves_with_a_change_of_owner),
        cmocka_unit_test(a_client_joins_40000_entities_in_about_the_ticks_that_their_bytes_need),
        cmocka_unit_test(a_list_larger_than_a_packet_arrives_whole_and_follows_changes),
        cmocka_unit_test(the_counts_of_ticks_and_frames_wrap),
        cmocka_unit_test(input_and_a_resting_entity_outlast_65536_ticks),
        cmocka_unit_test(a_compaction_on_the_server_leaves_the_clients_entities_as_they_are),
        cmocka_unit_test(a_still_world_costs_only_a_header),
        cmocka_unit_test(a_client_keeps_entities_of_its_own_and_joins_again_after_a_time_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
