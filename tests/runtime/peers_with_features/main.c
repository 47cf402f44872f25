/* Peers and replays of a game with tracked data, timers, tables, links, an index and several phases. */
#include "game.weft.h"
#include "network.h"
#include "testing.h"

#include <weft/scene.h>
#include <weft/validate.h>

enum { LATECOMER = 2, SPECTATOR, MACHINES, TICKS = 500 };

typedef struct Machine {
    GameWorld *world;
    WeftSession *session;
    uint64_t hashes[TICKS]; /* by frame; 0 unless it was confirmed when this machine had run it */
} Machine;

static Network network;
static Machine machines[MACHINES];

static void send_packet(uint32_t to, const void *bytes, size_t size, void *user)
{
    network_send(&network, (uint32_t)((Machine *)user - machines), to, bytes, size);
}

static void expect_no_trouble(const WeftSessionEvent *event, UNUSED void *user)
{
    if (event->kind != WEFT_SESSION_JOINED && event->kind != WEFT_SESSION_LEFT)
        fail_msg("%s", event->text);
}

static GameWorld *make_farm(void)
{
    GameWorld *world = game_world_create(NULL);
    assert_int_equal(weft_tables_load(game_world_manager(world), "seeds.scene"), WEFT_OK);
    assert_true(game_tiles_resize(world, 256));
    return world;
}

static void join(uint32_t number)
{
    Machine *machine = &machines[number];
    WeftSessionDesc desc = {.players = 2,
                            .local = number,
                            .send = send_packet,
                            .on_event = expect_no_trouble,
                            .user = machine,
                            .seed = network.now + 1};
    machine->world = machine->world ? machine->world : make_farm();
    machine->session = game_peer_create(machine->world, &desc);
    assert_non_null(machine->session);
}

static void leave(uint32_t number)
{
    weft_session_destroy(machines[number].session);
    machines[number].session = NULL;
}

static GamePad made_up_pad(GameWorld *world, uint32_t number)
{
    uint64_t seed = (network.now / 4 * MACHINES + number) * 0x9E3779B97F4A7C15U;
    GamePad pad = {0};
    pad.dx = (int8_t)((int)random_below(&seed, 3) - 1);
    pad.dy = (int8_t)((int)random_below(&seed, 3) - 1);
    if (network.now % 7 == 0)
        pad.sow = game_seed_find(world, network.now % 2 ? "corn" : "bean");
    if (network.now % 31 == 0) {
        GAME_EACH (world, Crop, it)
            pad.weed = it.entity;
    }
    return pad;
}

static void play_until(uint64_t tick)
{
    for (; network.now < tick; network.now++) {
        for (uint32_t number = 0; number < MACHINES; number++) {
            Machine *machine = &machines[number];
            network_deliver(&network, number, machine->session);
            if (!machine->session)
                continue;
            GamePad pad = made_up_pad(machine->world, number);
            weft_session_step(machine->session, &pad);
            uint32_t frame = weft_session_frame(machine->session);
            if (frame && frame == weft_session_confirmed(machine->session))
                machine->hashes[frame] = game_world_hash(machine->world);
            assert_true(network.now % 50 || weft_world_validate(game_world_manager(machine->world)));
        }
    }
}

static int end_match(UNUSED void **state)
{
    for (uint32_t number = 0; number < MACHINES; number++) {
        leave(number);
        game_world_destroy(machines[number].world);
    }
    memset(machines, 0, sizeof machines);
    network_release(&network);
    return 0;
}

/* Returns the first machine, with the replay at its end. */
static Machine *watch_replay(const char *path, uint64_t *hashes)
{
    Machine *viewer = &machines[0];
    leave(0);
    game_world_destroy(viewer->world);
    viewer->world = make_farm();
    viewer->session = game_replay_open(viewer->world, path);
    assert_non_null(viewer->session);
    while (weft_session_step(viewer->session, NULL))
        hashes[weft_session_frame(viewer->session)] = game_world_hash(viewer->world);
    WeftReplayInfo info = weft_session_replay_info(viewer->session);
    assert_true(info.verdict == WEFT_REPLAY_AGREES && !info.cut_short && info.checked > TICKS * 3 / 4);
    return viewer;
}

TEST(those_who_come_and_go_agree_with_the_replay_and_so_does_each_seek)
{
    network = (Network){.seed = 1, .delay = 2, .jitter = 4, .loss = 15};
    join(0);
    join(1);
    assert_int_equal(weft_session_record(machines[0].session, "match.replay"), WEFT_OK);
    play_until(60);
    join(LATECOMER);
    play_until(120);
    join(SPECTATOR);
    play_until(240);
    leave(1);
    play_until(300);
    join(1);
    play_until(TICKS - 1);
    assert_true(game_players_peek(machines[0].world)->present[1]);

    uint64_t hashes[TICKS] = {0};
    Machine *viewer = watch_replay("match.replay", hashes);
    uint32_t end = weft_session_frame(viewer->session), compared = 0;
    for (uint32_t frame = 1; frame <= end; frame++) {
        for (const Machine *each = machines; each < machines + MACHINES; each++) {
            assert_true(!each->hashes[frame] || each->hashes[frame] == hashes[frame]);
            compared += each->hashes[frame] != 0;
        }
    }
    assert_true(compared > TICKS / 2);
    for (int i = 0; i < 20; i++) {
        uint32_t frame = 1 + network_random(&network, end);
        assert_int_equal(weft_session_seek(viewer->session, frame), WEFT_OK);
        assert_exactly(game_world_hash(viewer->world), hashes[frame]);
    }
}

/* A wrong guess of the other's walk puts most of their harvests in a wrong frame at first. */
TEST(a_sound_that_a_rollback_moves_to_another_frame_is_heard_once)
{
    network = (Network){.seed = 2, .delay = 5};
    join(0);
    join(1);
    play_until(TICKS - 1);
    uint32_t harvests = game_totals_peek(machines[0].world)->harvests;
    uint32_t heard = game_ears_peek(machines[0].world)->heard;
    assert_true(harvests > 50);
    assert_in_range(heard, harvests, harvests + harvests / 6);
}

TEST(a_replay_from_another_machine_agrees)
{
    uint64_t hashes[TICKS];
    const GameWorld *world = watch_replay(WEFT_TEST_SOURCE_DIR "/farm.replay", hashes)->world;
    assert_int_equal(game_ears_peek(world)->heard, game_totals_peek(world)->harvests);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(those_who_come_and_go_agree_with_the_replay_and_so_does_each_seek,
                                  end_match),
        cmocka_unit_test_teardown(a_sound_that_a_rollback_moves_to_another_frame_is_heard_once, end_match),
        cmocka_unit_test_teardown(a_replay_from_another_machine_agrees, end_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
