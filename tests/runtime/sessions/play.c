/* Peers on good and bad networks, as they come and go. */
#include "match.h"

static Machine *const machines = match.machines;

static WeftSessionStats stats_of(uint32_t number)
{
    return weft_session_stats(machines[number].session);
}

static bool is_present(uint32_t number, uint32_t player)
{
    return machines[number]
        .notes.frames[weft_session_confirmed(machines[number].session) - 1]
        .players.present[player];
}

TEST(two_to_eight_peers_agree_on_a_bad_network)
{
    static const uint32_t counts[] = {2, 3, 8};
    for (uint32_t i = 0; i < COUNT(counts); i++) {
        match_begin(&BAD_NETWORK, (WeftSessionDesc){.players = counts[i], .delay = i * 2});
        match_run(300);
        match_verify(100);
        assert_int_equal(machines[0].events[WEFT_SESSION_JOINED], counts[i] - 1);
        assert_int_equal(machines[0].events[WEFT_SESSION_LEFT], 0);
        assert_true(stats_of(0).rollbacks > 20 && stats_of(0).packets_dropped > 10);
        assert_true(stats_of(0).loss > 0.1F && stats_of(0).loss < 0.45F);
        assert_true(stats_of(0).round_trip > 0.18F && stats_of(0).round_trip < 0.33F);
        match_end();
    }
}

TEST(any_window_and_delay_work)
{
    static const uint32_t settings[][2] = {{1, 0}, {2, 9}, {30, 0}};
    for (uint32_t i = 0; i < COUNT(settings); i++) {
        match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2,
                                                     .window = settings[i][0],
                                                     .delay = settings[i][1],
                                                     .hash_interval = 20});
        match_run(150);
        match_verify(30);
        match_end();
    }
}

TEST(some_loss_seldom_makes_a_peer_wait_and_a_warm_step_allocates_nothing)
{
    match_begin(&(Network){.seed = 23, .delay = 3, .loss = 5}, (WeftSessionDesc){.players = 2, .delay = 2});
    match_run(600);
    uint64_t waits = stats_of(0).waits;
    size_t allocations = machines[0].probe.allocations;
    match_run(600);
    assert_true(stats_of(0).waits - waits < 6);
    assert_int_equal(machines[0].probe.allocations, allocations);
    match_verify(1100);
    match_end();
}

TEST(a_faster_clock_slows_down_before_the_window_is_full)
{
    match_begin(&GOOD_NETWORK,
                (WeftSessionDesc){.players = 2, .delay = 1, .window = 16, .hash_interval = 20});
    machines[1].skips = 50;
    match_run(1000);
    assert_true(weft_session_frame(machines[0].session) <= weft_session_frame(machines[1].session) + 3);
    match_verify(950);
    match_end();
}

TEST(a_local_reader_gets_each_event_once)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){.players = 2});
    match_run(300);
    uint32_t fired = 0;
    for (uint32_t frame = 0; frame < weft_session_confirmed(machines[0].session); frame++) {
        const FrameNote *note = &machines[0].notes.frames[frame];
        for (uint32_t player = 0; player < 2; player++) {
            fired += note->players.input[player].fire;
            assert_true(note->bangs[player] <= 1 && note->bangs[player] >= note->players.input[player].fire);
            assert_int_equal(note->flashes[player], note->bangs[player]);
        }
    }
    assert_true(fired > 30);
    match_end();
}

TEST(the_game_goes_on_after_a_stall_of_five_seconds)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){.players = 3, .delay = 2});
    match_run(100);
    machines[1].stalled = true;
    match_run(300);
    uint32_t frame = weft_session_frame(machines[0].session);
    assert_true(frame < 100);
    machines[1].stalled = false;
    match_run(150);
    assert_int_equal(machines[0].events[WEFT_SESSION_LEFT], 0);
    match_verify(frame + 50);
    match_end();
}

TEST(players_leave_on_one_frame_for_all_whatever_each_had_heard)
{
    for (uint32_t seed = 0; seed < 8; seed++) {
        match_begin(&BAD_NETWORK,
                    (WeftSessionDesc){.players = 4, .delay = 2, .timeout = 60, .hash_interval = 10});
        match.network.seed = seed;
        match_run(90);
        match.network.cut[3][0] = match.network.cut[3][1] = true;
        match_run(8);
        machine_stop(3, seed % 2);
        /* The only one who had heard all goes too: at once, or while it tells the others. */
        match_run(seed * 2);
        match.network.cut[2][0] = true;
        match_run(seed % 3 * 3);
        machine_stop(2, seed % 4 < 2);
        uint32_t frame = weft_session_frame(machines[0].session);
        match_run(220);
        assert_int_equal(machines[0].events[WEFT_SESSION_LEFT], 2);
        assert_memory_equal(machines[0].left_at, machines[1].left_at, sizeof machines->left_at);
        assert_true(is_present(0, 1) && !is_present(0, 2) && !is_present(0, 3));
        match_verify(frame + 30);
        match_end();
    }
}

TEST(one_who_was_dropped_goes_on_alone_and_leaves_the_others_together)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 3, .timeout = 40});
    match_run(50);
    match.network.cut[1][0] = match.network.cut[2][0] = true;
    match_run(120);
    assert_true(is_present(0, 0) && !is_present(0, 1) && !is_present(0, 2));
    assert_true(!is_present(1, 0) && is_present(1, 2));
    machine_stop(0, false);
    match_verify(90);
    match_end();
}

TEST(players_and_spectators_join_a_game_in_progress)
{
    for (uint32_t seed = 0; seed < 3; seed++) {
        match_begin(&BAD_NETWORK, (WeftSessionDesc){.players = 2, .delay = seed});
        match.network.seed = seed;
        match_run(80);
        machine_start(2);
        machine_start(5);
        machine_start(SPECTATOR);
        match_run(450);
        assert_true(is_present(0, 2) && is_present(0, 5) && machines[SPECTATOR].first > 0);
        assert_int_equal(machines[1].joined_at[5], machines[5].first);
        assert_int_equal(machines[0].events[WEFT_SESSION_LEFT], 0);
        match_verify(200);
        match_end();
    }
}

TEST(a_player_rejoins_with_the_same_desc)
{
    for (uint32_t politely = 0; politely < 2; politely++) {
        match_begin(&BAD_NETWORK,
                    (WeftSessionDesc){.players = 3, .delay = 2, .timeout = 60, .hash_interval = 5});
        match_run(90);
        machine_stop(0, politely);
        machine_start(0);
        match_run(450);
        assert_true(is_present(1, 0) && machines[0].first > machines[1].left_at[0]);
        match_verify(machines[0].first + 20);
        match_end();
    }
}

TEST(a_spectator_outlasts_its_host)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    machine_start(SPECTATOR);
    match_run(80);
    machine_stop(0, true);
    match_run(150);
    assert_int_equal(machines[SPECTATOR].events[WEFT_SESSION_JOINED], 2);
    match_verify(170);
    match_end();
}

TEST(a_save_of_megabytes_arrives_on_a_bad_network_at_a_limited_pace)
{
    enum { ITEMS = 750000 };
    match_setup(&BAD_NETWORK, (WeftSessionDesc){.players = 1, .window = 30});
    Machine *host = machine_prepare(0);
    assert_true(game_ballast_resize(host->world, ITEMS));
    for (uint32_t i = 0; i < ITEMS; i++)
        game_ballast_get(host->world)->items[i] = i * 2654435761U;
    machine_connect(host);
    Machine *watcher = machine_start(SPECTATOR);
    while (!watcher->events[WEFT_SESSION_JOINED]) {
        uint64_t sent = stats_of(0).bytes_sent;
        match_run(1);
        assert_true(stats_of(0).bytes_sent - sent < 32768 + 1200 && match.network.now < 1500);
    }
    assert_memory_equal(game_ballast_peek(watcher->world)->items, game_ballast_peek(host->world)->items,
                        ITEMS * sizeof(uint32_t));
    assert_true(stats_of(0).bytes_sent < (uint64_t)ITEMS * 4 * 2);
    match_end();
}

TEST(a_desync_names_its_frame_entity_and_field)
{
    static const char *const texts[] = {"after frame 70: #1 Score.sum: ",
                                        "after one of the frames 64 to 79: #1 Score.sum: "};
    for (uint32_t i = 0; i < 2; i++) {
        Network network = BAD_NETWORK;
        network.seed = i ? 1 : 4;
        match_begin(&network, (WeftSessionDesc){.players = 2, .hash_interval = i * 16});
        machine_start(SPECTATOR);
        machines[1].notes.cheat_at = 70;
        match_run(400);
        for (uint32_t number = 0; number < 2; number++) {
            assert_int_equal(machines[number].events[WEFT_SESSION_DESYNC], 1);
            assert_int_equal(machines[number].desync_at, i ? 79 : 70);
            if (!strstr(machines[number].trouble, texts[i]))
                fail_msg("%s", machines[number].trouble);
        }
        /* With the first seed it follows the one who cheats. */
        assert_true(i || machines[SPECTATOR].events[WEFT_SESSION_DESYNC] == 1);
        match_end();
    }
}

TEST(a_check_finds_what_is_no_part_of_the_state)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 1, .delay = 2, .check = 4});
    match_run(40);
    match_verify(40);
    assert_int_equal(machines[0].most_runs, 5);
    machines[0].notes.cheat_at = 45;
    match_run(10);
    assert_int_equal(machines[0].events[WEFT_SESSION_DESYNC], 1);
    assert_int_equal(machines[0].desync_at, 45);
    assert_non_null(strstr(machines[0].trouble, "#1 Score.sum"));
    match_end();
}

TEST(failing_allocations_only_hold_the_game_up)
{
    for (size_t gap = 2; gap < 12; gap += 3) {
        match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2, .delay = 1, .hash_interval = 4});
        machine_start(2);
        for (uint32_t tick = 0; tick < 150; tick++) {
            Probe *probe = &machines[tick % 3].probe;
            if (probe->fail_at <= probe->allocations)
                probe->fail_at = probe->allocations + gap;
            match_run(1);
        }
        match_run(200);
        assert_true(machines[0].probe.refusals > 3 && is_present(0, 1) && is_present(0, 2));
        match_verify(200);
        match_end();
    }
}

TEST(fixed_memory_and_threads_give_the_same_game)
{
    match_setup(&BAD_NETWORK, (WeftSessionDesc){.players = 2});
    size_t size = GAME_WORLD_BYTES + GAME_PEER_BYTES(2, 8);
    void *memory = malloc(size);
    match.world_desc = (WeftWorldDesc){.memory = memory, .memory_size = size};
    machine_start(0);
    match.world_desc = (WeftWorldDesc){.threads = 2};
    machine_start(1)->probe.errors = 0; /* a build may have no threads */
    match_run(300);
    assert_int_equal(machines[0].probe.allocations, 0);
    match_verify(100);
    match_end();
    free(memory);
}

int run_play_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_to_eight_peers_agree_on_a_bad_network),
        cmocka_unit_test(any_window_and_delay_work),
        cmocka_unit_test(some_loss_seldom_makes_a_peer_wait_and_a_warm_step_allocates_nothing),
        cmocka_unit_test(a_faster_clock_slows_down_before_the_window_is_full),
        cmocka_unit_test(a_local_reader_gets_each_event_once),
        cmocka_unit_test(the_game_goes_on_after_a_stall_of_five_seconds),
        cmocka_unit_test(players_leave_on_one_frame_for_all_whatever_each_had_heard),
        cmocka_unit_test(one_who_was_dropped_goes_on_alone_and_leaves_the_others_together),
        cmocka_unit_test(players_and_spectators_join_a_game_in_progress),
        cmocka_unit_test(a_player_rejoins_with_the_same_desc),
        cmocka_unit_test(a_spectator_outlasts_its_host),
        cmocka_unit_test(a_save_of_megabytes_arrives_on_a_bad_network_at_a_limited_pace),
        cmocka_unit_test(a_desync_names_its_frame_entity_and_field),
        cmocka_unit_test(a_check_finds_what_is_no_part_of_the_state),
        cmocka_unit_test(failing_allocations_only_hold_the_game_up),
        cmocka_unit_test(fixed_memory_and_threads_give_the_same_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
