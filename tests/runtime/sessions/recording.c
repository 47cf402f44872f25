/* Replays of games on a network. */
#include "match.h"

static Machine *const machines = match.machines;

static void record(uint32_t number, const char *path)
{
    assert_int_equal(weft_session_record(machines[number].session, path), WEFT_OK);
}

/* Plays it on a spare machine, and ends that. */
static WeftReplayInfo played(const char *path)
{
    Machine *viewer = machine_prepare(MACHINES - 1);
    viewer->session = game_replay_open(viewer->world, path);
    assert_non_null(viewer->session);
    while (weft_session_step(viewer->session, NULL)) {
    }
    WeftReplayInfo info = weft_session_replay_info(viewer->session);
    assert_true(info.verdict == WEFT_REPLAY_AGREES && info.checked == info.end - 1 && !info.cut_short);
    assert_int_equal(viewer->probe.errors, 0);
    machine_stop(MACHINES - 1, false);
    return info;
}

TEST(a_peer_records_the_confirmed_frames_from_any_moment)
{
    match_begin(&BAD_NETWORK, (WeftSessionDesc){.players = 3, .delay = 1});
    for (uint32_t round = 0; round < 8; round++) {
        uint32_t confirmed = weft_session_confirmed(machines[0].session);
        record(0, "peer.replay");
        if (round == 3)
            machine_stop(2, true);
        if (round == 5)
            machine_start(5);
        match_run(round ? 61 : 120);
        record(0, NULL);
        WeftReplayInfo info = played("peer.replay");
        assert_true(info.first <= confirmed && info.end == weft_session_confirmed(machines[0].session));
        for (uint32_t frame = info.first; frame < info.end; frame++)
            assert_exactly(machines[MACHINES - 1].notes.frames[frame].hash,
                           machines[1].notes.frames[frame].hash);
    }
    match_end();
}

TEST(a_spectator_records_before_it_has_a_world_and_across_a_change_of_host)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    match_run(50);
    machine_start(SPECTATOR);
    record(SPECTATOR, "watched.replay");
    match_run(100);
    machine_stop(0, true);
    match_run(150);
    assert_int_equal(machines[SPECTATOR].events[WEFT_SESSION_JOINED], 2);
    record(SPECTATOR, NULL);
    WeftReplayInfo info = played("watched.replay");
    assert_true(info.first > 30 && info.end - info.first > 150);
    uint32_t last = weft_session_confirmed(machines[SPECTATOR].session) - 1;
    assert_exactly(machines[MACHINES - 1].notes.frames[last].hash, machines[1].notes.frames[last].hash);
    match_end();
}

int run_recording_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peer_records_the_confirmed_frames_from_any_moment),
        cmocka_unit_test(a_spectator_records_before_it_has_a_world_and_across_a_change_of_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
