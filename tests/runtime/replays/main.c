/* Recording a game of one player, and playing it again. */
#include "later.weft.h"
#include "other.weft.h"
#include "rules.h"
#include "testing.h"

#include <weft/scene.h>

#ifdef __linux__
#include <signal.h>
#include <sys/resource.h>
#endif

#define SAMPLE WEFT_TEST_SOURCE_DIR "/format1.replay"
#define SAMPLE_HASH 0xA8B1A01D9C7436E5U

enum { SAMPLE_FRAMES = 400, LONG_GAME = 3000 };

static Probe probe;
static GameWorld *world;
static WeftSession *session;
static uint64_t hashes[LONG_GAME + 1]; /* as each frame began */

static void stop(void)
{
    weft_session_destroy(session);
    game_world_destroy(world);
    session = NULL;
    world = NULL;
    assert_int_equal(probe.live_bytes, 0);
}

static void make_world(const char *tables)
{
    stop();
    probe = (Probe){0};
    outside = (Outside){0};
    WeftWorldDesc desc = probe_desc(&probe);
    desc.uuid_seed = 1;
    world = game_world_create(&desc);
    assert_int_equal(weft_tables_load(game_world_manager(world), tables), WEFT_OK);
}

static GamePad pad_at(uint32_t frame)
{
    uint64_t seed = (frame / 3 + 1) * 0x9E3779B97F4A7C15U;
    GamePad pad = {.turn = (int8_t)((int)random_below(&seed, 7) - 3)};
    pad.fire = random_below(&seed, 4) == 0;
    pad.stance = (GameStance)random_below(&seed, 3);
    memcpy(pad.say, &"hello"[frame / 7 % 5], 5 - frame / 7 % 5);
    return pad;
}

static const char *item_at(uint32_t frame)
{
    return frame / 5 % 3 == 0 ? "" : frame / 5 % 3 == 1 ? "wood" : "iron";
}

static void begin_game(WeftSessionDesc desc)
{
    make_world("items.scene");
    game_ship_spawn(world, &(GameShip){.body = {1, 2, 3}});
    session = game_peer_create(world, &desc);
    hashes[0] = game_world_hash(world);
}

static void play_until(uint32_t end)
{
    for (uint32_t frame; (frame = weft_session_frame(session)) < end;) {
        GamePad pad = pad_at(frame);
        pad.item = game_item_find(world, item_at(frame));
        pad.aim = frame % 11 ? WEFT_NO_ENTITY : game_ship_first(world);
        assert_true(weft_session_step(session, &pad));
        hashes[frame + 1] = game_world_hash(world);
    }
}

static void record_game(const char *path, uint32_t frames)
{
    begin_game((WeftSessionDesc){0});
    assert_int_equal(weft_session_record(session, path), WEFT_OK);
    play_until(frames);
    assert_int_equal(weft_session_record(session, NULL), WEFT_OK);
}

static WeftReplayInfo open_replay(const char *path)
{
    make_world("items.scene");
    session = game_replay_open(world, path);
    assert_non_null(session);
    return weft_session_replay_info(session);
}

static WeftReplayInfo play_to_the_end(void)
{
    while (weft_session_step(session, NULL)) {
    }
    assert_int_equal(probe.errors, 0);
    assert_int_equal(weft_session_frame(session), weft_session_replay_info(session).end);
    return weft_session_replay_info(session);
}

static void assert_plays_as_recorded(void)
{
    do
        assert_exactly(game_world_hash(world), hashes[weft_session_frame(session)]);
    while (weft_session_step(session, NULL));
    assert_int_equal(play_to_the_end().verdict, WEFT_REPLAY_AGREES);
}

static size_t read_file(const char *path, unsigned char *bytes, size_t room)
{
    FILE *file = fopen(path, "rb");
    size_t size = fread(bytes, 1, room, file);
    assert_true(fclose(file) == 0 && size < room);
    return size;
}

static void write_file(const char *path, const unsigned char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_true(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

TEST(a_replay_plays_each_frame_as_it_was_recorded)
{
    record_game("game.replay", SAMPLE_FRAMES);
    Outside recorded = outside;
    WeftReplayInfo info = open_replay("game.replay");
    assert_true(info.first == 0 && info.end == SAMPLE_FRAMES && !info.cut_short && !*info.text);
    assert_plays_as_recorded();
    assert_int_equal(weft_session_replay_info(session).checked, SAMPLE_FRAMES - 1);
    assert_true(outside.bangs == recorded.bangs && outside.draws == SAMPLE_FRAMES + 2);
}

TEST(the_replay_of_format_1_from_another_machine_agrees_in_each_frame)
{
    open_replay(SAMPLE);
    WeftReplayInfo info = play_to_the_end();
    assert_true(info.verdict == WEFT_REPLAY_AGREES && info.checked == SAMPLE_FRAMES - 1 && !info.cut_short);
    assert_exactly(game_world_hash(world), SAMPLE_HASH);
    open_replay(SAMPLE);
    assert_int_equal(weft_session_seek(session, SAMPLE_FRAMES), WEFT_OK);
    assert_true(outside.runs < SAMPLE_FRAMES / 2);
    assert_exactly(game_world_hash(world), SAMPLE_HASH);
}

TEST(the_manual_records_and_plays)
{
    make_world("items.scene");
    game_ship_spawn(world, &(GameShip){0});
    assert_true(record_match(world));
    uint64_t hash = game_world_hash(world);
    make_world("items.scene");
    assert_true(match_agrees(world) && game_world_hash(world) == hash);
}

TEST(a_recording_may_begin_in_mid_game_and_outlast_its_world)
{
    for (uint32_t check = 0; check <= 3; check += 3) {
        begin_game((WeftSessionDesc){.check = check, .delay = 2});
        play_until(37);
        assert_int_equal(weft_session_record(session, "late.replay"), WEFT_OK);
        play_until(99);
        game_world_destroy(world);
        world = NULL;
        make_world("items.scene");
        session = weft_replay_open(game_world_manager(world), "late.replay");
        WeftReplayInfo info = weft_session_replay_info(session);
        assert_true(info.first == 37 && info.end == 99 && !info.cut_short);
        assert_plays_as_recorded();
        assert_int_equal(weft_session_replay_info(session).checked, 98);
        game_world_destroy(world);
        world = NULL;
    }
}

TEST(a_seek_goes_to_any_frame_in_few_runs_and_bounded_memory)
{
    record_game("long.replay", LONG_GAME);
    open_replay("long.replay");
    uint64_t seed = 1;
    size_t warm_bytes = 0;
    for (uint32_t i = 0; i < 120; i++) {
        uint32_t frame = i < 2 ? LONG_GAME * !i : random_below(&seed, LONG_GAME + 1);
        outside.runs = 0;
        assert_int_equal(weft_session_seek(session, frame), WEFT_OK);
        assert_int_equal(weft_session_frame(session), frame);
        assert_exactly(game_world_hash(world), hashes[frame]);
        assert_true(outside.runs <= 30 * 10 + 64);
        warm_bytes = i == 20 ? probe.live_bytes : warm_bytes;
    }
    assert_true(probe.live_bytes < warm_bytes * 3 / 2);
    assert_int_equal(weft_session_seek(session, 2100), WEFT_OK);
    for (uint32_t frame = 2099; frame > 2000; frame--) {
        outside.runs = 0;
        assert_int_equal(weft_session_seek(session, frame), WEFT_OK);
        assert_true(outside.runs < 64 && game_world_hash(world) == hashes[frame]);
    }
    assert_true(weft_session_step(session, NULL));
    assert_true(outside.draws == 1 && outside.bangs == pad_at(2001).fire);
    assert_valid(game_world_manager(world), probe);
}

TEST(the_first_frame_that_differs_is_named)
{
    open_replay(SAMPLE);
    outside.cheat_at = 123;
    WeftReplayInfo info = play_to_the_end();
    assert_true(info.verdict == WEFT_REPLAY_DIFFERS && info.differs_at == 123 && info.checked == 123);
    assert_non_null(strstr(info.text, "after frame 123"));
    uint64_t played = game_world_hash(world);
    assert_true(weft_session_seek(session, 0) == WEFT_OK && weft_session_seek(session, info.end) == WEFT_OK);
    assert_exactly(game_world_hash(world), played);
}

TEST(a_later_schema_plays_converted_input_and_says_that_it_cannot_check)
{
    static const LaterStance stances[] = {LATER_STANCE_LOW, LATER_STANCE_LEVEL, LATER_STANCE_HIGH};
    LaterWorld *later = later_world_create(NULL);
    assert_int_equal(weft_tables_load(later_world_manager(later), "reordered.scene"), WEFT_OK);
    WeftSession *replay = later_replay_open(later, SAMPLE);
    WeftReplayInfo info = weft_session_replay_info(replay);
    assert_true(info.verdict == WEFT_REPLAY_UNCHECKED && strstr(info.text, "another schema"));
    for (uint32_t frame = 0; frame < SAMPLE_FRAMES; frame++) {
        assert_true(weft_session_step(replay, NULL));
        const LaterPlayers *players = later_players_peek(later);
        const LaterPad *pad = &players->input[0];
        GamePad given = pad_at(frame);
        assert_true(players->present[0] && !players->present[1] && !players->present[2]);
        assert_true(pad->steer == given.turn && pad->boost == 7 && pad->stance == stances[given.stance]);
        assert_string_equal(pad->say, given.say);
        assert_int_equal(pad->item, later_item_find(later, item_at(frame)));
    }
    assert_int_equal(weft_session_replay_info(replay).checked, 0);
    weft_session_destroy(replay);
    later_world_destroy(later);
}

TEST(input_that_does_not_fit_the_schema_is_refused_by_name)
{
    Probe own = {0};
    WeftWorldDesc desc = probe_desc(&own);
    OtherWorld *other = other_world_create(&desc);
    assert_null(other_replay_open(other, SAMPLE));
    assert_one_error(own, WEFT_ERROR_SCHEMA, "Players.input is a struct in the replay and u8");
    other_world_destroy(other);
}

TEST(other_tables_are_named_and_their_order_does_not_count)
{
    make_world("reordered.scene");
    session = game_replay_open(world, SAMPLE);
    assert_int_equal(play_to_the_end().checked, SAMPLE_FRAMES - 1);

    make_world("items.scene");
    assert_int_equal(weft_tables_load(game_world_manager(world), "dearer.scene"), WEFT_OK);
    session = game_replay_open(world, SAMPLE);
    WeftReplayInfo info = play_to_the_end();
    assert_true(info.verdict == WEFT_REPLAY_UNCHECKED && strstr(info.text, "with other rows in Item"));

    make_world("fewer.scene");
    assert_null(game_replay_open(world, SAMPLE));
    assert_one_error(probe, WEFT_ERROR_SCHEMA, "'iron' in Item");
}

TEST(a_crash_loses_less_than_a_second)
{
    static unsigned char bytes[16384];
    begin_game((WeftSessionDesc){0});
    assert_int_equal(weft_session_record(session, "live.replay"), WEFT_OK);
    play_until(59);
    write_file("crash.replay", bytes, read_file("live.replay", bytes, sizeof bytes));
    WeftReplayInfo info = open_replay("crash.replay");
    assert_true(info.cut_short && info.end > 49);
    assert_plays_as_recorded();
}

TEST(a_file_plays_up_to_a_cut_or_to_damage)
{
    static unsigned char bytes[16384];
    record_game("short.replay", 24);
    size_t size = read_file("short.replay", bytes, sizeof bytes);
    uint32_t reached = 0;
    for (size_t cut = 0; cut < size; cut += 7) {
        for (int damage = 0; damage < 2; damage++) {
            bytes[cut] ^= 0x10;
            write_file("cut.replay", bytes, damage ? size : cut);
            bytes[cut] ^= 0x10;
            make_world("items.scene");
            uint64_t before = game_world_hash(world);
            session = game_replay_open(world, "cut.replay");
            if (!session) {
                assert_true(!reached && probe.errors == 1 && game_world_hash(world) == before);
                continue;
            }
            WeftReplayInfo info = weft_session_replay_info(session);
            assert_true(info.cut_short && info.end >= reached);
            reached = info.end;
            assert_plays_as_recorded();
        }
    }
    assert_int_equal(reached, 24);
}

TEST(a_seek_goes_around_a_damaged_keyframe)
{
    static unsigned char bytes[16384];
    size_t size = read_file(SAMPLE, bytes, sizeof bytes);
    size_t keyframe = size - 5;
    while (memcmp(bytes + keyframe, "\x89WEFT", 5) != 0)
        keyframe--;
    bytes[keyframe + 100] ^= 1;
    write_file("damaged.replay", bytes, size);
    open_replay("damaged.replay");
    assert_int_equal(weft_session_seek(session, SAMPLE_FRAMES), WEFT_OK);
    assert_one_error(probe, WEFT_ERROR_FORMAT, "checksum");
    assert_exactly(game_world_hash(world), SAMPLE_HASH);
}

TEST(mistakes_are_refused_with_their_cause)
{
    static unsigned char bytes[32768];
    make_world("items.scene");
    assert_null(game_replay_open(world, "missing.replay"));
    assert_one_error(probe, WEFT_ERROR_FILE, "cannot play 'missing.replay'");
    assert_null(game_replay_open(world, "items.scene"));
    assert_one_error(probe, WEFT_ERROR_FORMAT, "it is not a Weft replay");
    size_t size = read_file(SAMPLE, bytes, sizeof bytes);
    bytes[8] = 2;
    write_file("newer.replay", bytes, size);
    assert_null(game_replay_open(world, "newer.replay"));
    assert_one_error(probe, WEFT_ERROR_VERSION, "from a newer Weft");

    open_replay(SAMPLE);
    assert_int_equal(weft_session_seek(session, SAMPLE_FRAMES + 1), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "from 0 to 400");
    assert_int_equal(weft_session_record(session, "again.replay"), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "this kind of session");

    begin_game((WeftSessionDesc){0});
    assert_int_equal(weft_session_replay_info(session).verdict, WEFT_REPLAY_NONE);
    assert_int_equal(weft_session_seek(session, 0), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "no replay");
    assert_int_equal(weft_session_record(session, "missing/game.replay"), WEFT_ERROR_FILE);
    assert_one_error(probe, WEFT_ERROR_FILE, "missing/game.replay");
}

TEST(a_full_disk_is_reported_once_and_the_game_goes_on)
{
#ifdef __linux__
    struct rlimit usual;
    begin_game((WeftSessionDesc){0});
    assert_int_equal(weft_session_record(session, "full.replay"), WEFT_OK);
    assert_true(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, usual.rlim_max}), 0);
    play_until(200);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_one_error(probe, WEFT_ERROR_FILE, "cannot write the replay 'full.replay'");
    assert_int_equal(weft_session_record(session, NULL), WEFT_ERROR_FILE);
    WeftReplayInfo info = open_replay("full.replay");
    assert_true(info.cut_short && info.end > 0);
    assert_plays_as_recorded();
#else
    skip();
#endif
}

TEST(each_allocation_may_fail)
{
    for (size_t failing = 1, refusals = 1; refusals; failing++) {
        begin_game((WeftSessionDesc){0});
        probe.fail_at = probe.allocations + failing;
        WeftStatus status = weft_session_record(session, "poor.replay");
        assert_int_equal(status, probe.refusals ? WEFT_ERROR_MEMORY : WEFT_OK);
        refusals = probe.refusals;
    }
    for (size_t failing = 1, refusals = 1; refusals; failing++) {
        make_world("items.scene");
        probe.fail_at = probe.allocations + failing;
        session = game_replay_open(world, SAMPLE);
        if (session) {
            (void)weft_session_seek(session, 70);
            (void)weft_session_seek(session, 390);
            for (int i = 0; i < SAMPLE_FRAMES && weft_session_frame(session) < SAMPLE_FRAMES; i++)
                weft_session_step(session, NULL);
            assert_exactly(game_world_hash(world), SAMPLE_HASH);
            assert_int_equal(weft_session_replay_info(session).verdict, WEFT_REPLAY_AGREES);
        }
        refusals = probe.refusals;
        assert_true(session || probe.errors);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_plays_each_frame_as_it_was_recorded),
        cmocka_unit_test(the_replay_of_format_1_from_another_machine_agrees_in_each_frame),
        cmocka_unit_test(the_manual_records_and_plays),
        cmocka_unit_test(a_recording_may_begin_in_mid_game_and_outlast_its_world),
        cmocka_unit_test(a_seek_goes_to_any_frame_in_few_runs_and_bounded_memory),
        cmocka_unit_test(the_first_frame_that_differs_is_named),
        cmocka_unit_test(a_later_schema_plays_converted_input_and_says_that_it_cannot_check),
        cmocka_unit_test(input_that_does_not_fit_the_schema_is_refused_by_name),
        cmocka_unit_test(other_tables_are_named_and_their_order_does_not_count),
        cmocka_unit_test(a_crash_loses_less_than_a_second),
        cmocka_unit_test(a_file_plays_up_to_a_cut_or_to_damage),
        cmocka_unit_test(a_seek_goes_around_a_damaged_keyframe),
        cmocka_unit_test(mistakes_are_refused_with_their_cause),
        cmocka_unit_test(a_full_disk_is_reported_once_and_the_game_goes_on),
        cmocka_unit_test(each_allocation_may_fail),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    weft_session_destroy(session);
    game_world_destroy(world);
    return failures;
}
