/* The game's side of the inspector, with a peer that may misbehave. tests/inspector/ has what a page sees. */
#include "game.weft.h"
#include "later.weft.h"
#include "testing.h"
#include "village.h"
#include "wire.h"

enum {
    STATUS,
    SCHEMA,
    COUNTS,
    SEARCH = 8,
    SCHEDULE = 11,
    PAUSE = 13,
    RECORD = 15,
    SEEK,
    BRANCH,
    HISTORY,
    CHANGE = 21
};
enum { DESTROY = 6 };

static Probe probe;
static Wire wire;
static GameWorld *world;
static WeftManager *manager;
static uint32_t generation;

static int set_up(UNUSED void **state)
{
    probe = (Probe){0};
    wire = (Wire){0};
    generation = 1;
    WeftWorldDesc desc = probe_desc(&probe);
    WeftInspectorDesc options = wire_desc(&wire);
    world = game_world_create(&desc);
    manager = game_world_manager(world);
    return !village_build(world, 100) || !weft_inspector_start(manager, &options);
}

static int tear_down(UNUSED void **state)
{
    if (world)
        assert_valid(manager, probe);
    game_world_destroy(world);
    assert_int_equal(probe.live_bytes, 0);
    assert_int_equal(probe.errors, 0);
    return 0;
}

/* The request is its kind and then numbers of 4 bytes. Returns the answer's first byte, or -1 for none. */
static int ask_words(const uint32_t *words, size_t count)
{
    unsigned char bytes[256];
    weft_little_put(bytes, 4 + 4 * count, 4);
    weft_little_put(bytes + 4, words[0], 4);
    weft_little_put(bytes + 8, generation, 4);
    for (size_t i = 1; i < count; i++)
        weft_little_put(bytes + 8 + 4 * i, words[i], 4);
    wire_say(&wire, manager, bytes, 8 + 4 * count);
    return wire.from_game_size > 4 ? wire.from_game[4] : -1;
}

#define ASK(...) ask_words((const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)
#define WIDE(number) (uint32_t)(number), (uint32_t)((uint64_t)(number) >> 32)

static uint64_t answered(size_t at, size_t size)
{
    return weft_little_get(wire.from_game + 5 + at, size);
}

static bool update_runs(void)
{
    float hour = game_calendar_get(world)->hour;
    assert_true(game_update(world, 0.02F));
    return game_calendar_get(world)->hour > hour;
}

TEST(the_game_proves_itself_to_a_peer_that_has_the_token)
{
    wire_attach(&wire, manager);
    assert_int_equal(wire.from_game_size, 36);
    assert_memory_equal(wire.from_game, PROOF "\2\0\0\0", 36);
    assert_int_equal(ASK(STATUS), WEFT_ANSWER_OK);
    assert_string_equal((char *)wire.from_game + 9, "wired");
}

TEST(a_wrong_token_gets_no_byte)
{
    for (int i = 0; i < 32; i++) {
        char password[] = PASSWORD;
        password[i] ^= 1;
        wire.waiting = true;
        wire_say(&wire, manager, password, 32);
        assert_int_equal(wire.from_game_size, 0);
        assert_int_equal(wire.disconnections, i + 1);
        assert_int_equal(ASK(STATUS), -1);
    }
}

TEST(a_peer_that_shows_no_token_makes_way_after_a_second)
{
    wire.waiting = true;
    wire_say(&wire, manager, PASSWORD, 31);
    assert_true(update_runs());
    weft_inspector(manager)->peer_since_ns -= 1000000000U;
    wire_say(&wire, manager, "", 0);
    assert_int_equal(wire.disconnections, 1);
    wire_attach(&wire, manager);
    assert_int_equal(ASK(STATUS), WEFT_ANSWER_OK);
}

TEST(messages_may_move_a_byte_at_a_time)
{
    wire.piece = 1;
    wire_attach(&wire, manager);
    assert_int_equal(ASK(COUNTS), WEFT_ANSWER_OK);
    assert_int_equal(answered(4 * (size_t)(GAME_COMPONENT_HOUSE - 1), 4), 10);
}

TEST(half_a_request_or_an_unread_answer_does_not_hold_the_game)
{
    wire_attach(&wire, manager);
    wire_say(&wire, manager, "\x08\0\0\0\1\0", 6);
    assert_true(update_runs());
    wire.deaf = true;
    wire_say(&wire, manager, "\0\0\1\0\0\0", 6);
    assert_int_equal(ASK(PAUSE, true, 0), -1);
    assert_true(update_runs());
    wire.deaf = false;
    wire_say(&wire, manager, "", 0);
    assert_int_equal(wire.from_game_size, 4 + weft_little_get(wire.from_game, 4));
    assert_int_equal(wire.disconnections, 0);
}

TEST(an_oversized_request_ends_the_connection)
{
    wire_attach(&wire, manager);
    wire_say(&wire, manager, "\1\0\x20\0", 4);
    assert_int_equal(wire.disconnections, 1);
    assert_true(update_runs());
}

TEST(a_malformed_request_is_answered_and_changes_nothing)
{
    uint64_t hash = game_world_hash(world);
    WeftEntity house = game_house_first(world);
    wire_attach(&wire, manager);
    assert_int_equal(ASK(28), WEFT_ANSWER_INVALID);
    assert_int_equal(ASK(PAUSE, true), WEFT_ANSWER_INVALID);
    assert_int_equal(ASK(CHANGE, DESTROY, WIDE(house), 0, WIDE(0), 0), WEFT_ANSWER_INVALID);
    assert_int_equal(ASK(CHANGE, DESTROY, WIDE(house), 9999, WIDE(0)), WEFT_ANSWER_INVALID);
    assert_int_equal(ASK(SEARCH, 0, 0, 1, 0, 1, 9999, 0, 0, 0, 0, 0), WEFT_ANSWER_INVALID);
    assert_int_equal(game_world_hash(world), hash);
    assert_false(weft_inspector_paused(manager));
    assert_int_equal(ASK(CHANGE, DESTROY, WIDE(house), 0, WIDE(0)), WEFT_ANSWER_OK);
    assert_false(game_entity_alive(world, house));
}

TEST(while_paused_only_steps_and_manual_phases_run)
{
    wire_attach(&wire, manager);
    ASK(PAUSE, true, 0);
    assert_true(weft_inspector_paused(manager));
    assert_false(update_runs());
    assert_true(game_phase_run(world, GAME_PHASE_DRAW, 0));
    assert_int_equal(game_report_get(world)->loops, 1);
    ASK(PAUSE, true, 2);
    assert_true(update_runs());
    assert_true(update_runs());
    assert_false(update_runs());
}

TEST(a_peer_that_goes_leaves_the_game_running_and_untimed)
{
    wire_attach(&wire, manager);
    ASK(PAUSE, true, 0);
    ASK(SCHEDULE);
    ASK(RECORD, true, WIDE(1 << 24));
    assert_true(manager->observers >> WEFT_MODULE_TIMING & 1);
    wire.hung_up = true;
    wire_say(&wire, manager, "", 0);
    assert_true(update_runs());
    assert_false(manager->observers >> WEFT_MODULE_TIMING & 1);
    assert_int_equal(weft_inspector(manager)->recording.bytes, 0);
}

TEST(timing_stops_once_nobody_asks_for_it)
{
    wire_attach(&wire, manager);
    ASK(SCHEDULE);
    assert_true(update_runs());
    assert_true(manager->observers >> WEFT_MODULE_TIMING & 1);
    weft_inspector(manager)->figures.asked_ns -= 2000000001U;
    assert_true(update_runs());
    assert_false(manager->observers & manager->on_turn);
}

TEST(a_game_that_pauses_itself_is_not_charged_for_its_drawing)
{
    wire_attach(&wire, manager);
    ASK(SCHEDULE);
    assert_true(update_runs());
    for (int frame = 0; frame < 10; frame++) {
        assert_true(game_phase_run(world, GAME_PHASE_DRAW, 0));
        weft_inspector_poll(manager);
    }
    ASK(SCHEDULE);
    const WeftFigures *figures = &weft_inspector(manager)->figures;
    assert_int_equal(figures->updates, 1);
    assert_in_range(figures->systems[GAME_SYSTEM_PAINT].counted.calls, 1, 2);
}

TEST(recording_keeps_to_its_budget_and_takes_nothing_from_the_world)
{
    const WeftFrameRecording *recording = &weft_inspector(manager)->recording;
    wire_attach(&wire, manager);
    assert_true(update_runs());
    probe.refuse_all = true;
    ASK(RECORD, true, WIDE(40000));
    for (int frame = 0; frame < 30; frame++) {
        assert_true(update_runs());
        assert_true(recording->bytes <= 40000);
        assert_int_equal(recording->newest->number, frame + 2);
    }
    assert_true(recording->oldest->number > 1 && recording->oldest->number < 30);
    assert_int_equal(probe.refusals, 0);
}

TEST(going_on_from_a_past_frame_plays_the_same)
{
    uint64_t hashes[20];
    wire_attach(&wire, manager);
    ASK(RECORD, true, WIDE(1 << 24));
    for (size_t frame = 0; frame < COUNT(hashes); frame++, update_runs())
        hashes[frame] = game_world_hash(world);
    assert_int_equal(ASK(SEEK, WIDE(5), false, false), WEFT_ANSWER_OK);
    assert_false(update_runs());
    ASK(BRANCH);
    ASK(PAUSE, false, 0);
    for (size_t frame = 5; frame < COUNT(hashes); frame++, update_runs())
        assert_int_equal(game_world_hash(world), hashes[frame]);
}

TEST(a_large_search_is_spread_over_frames_and_survives_changes)
{
    assert_true(game_bee_spawn_many(world, NULL, 30000, NULL));
    wire_attach(&wire, manager);
    /* The youngest bee. */
    const uint32_t request[] = {SEARCH, 0, 0, 1, 0, 1, GAME_COMPONENT_BEE, 0, 0, 0, 0, 2, 0, 0};
    assert_int_equal(ask_words(request, COUNT(request)), WEFT_ANSWER_OK);
    assert_false(answered(0, 1));
    game_entity_destroy_all(world, GAME_FAMILY_BEE);
    assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
    WeftEntity bee = game_bee_spawn(world, NULL);
    for (int tries = 0; tries < 10000 && (!answered(0, 1) || answered(5, 4) != 1); tries++)
        ask_words(request, COUNT(request));
    assert_int_equal(answered(13, 8), bee);
}

TEST(a_reload_keeps_the_connection_and_drops_the_recording)
{
    wire_attach(&wire, manager);
    ASK(RECORD, true, WIDE(1 << 24));
    ASK(PAUSE, true, 0);
    LaterWorld *later = later_world_create(NULL);
    WEFT_TELL_MODULES(manager, hand_over, manager, later_world_manager(later))
    game_world_destroy(world);
    world = NULL;
    manager = later_world_manager(later);
    assert_int_equal(wire.disconnections, 0);
    assert_true(weft_inspector_paused(manager));
    assert_null(weft_inspector(manager)->recording.oldest);
    assert_int_equal(ASK(COUNTS), WEFT_ANSWER_STALE);
    assert_int_equal(ASK(STATUS), WEFT_ANSWER_OK);
    generation = (uint32_t)answered(0, 4);
    assert_int_equal(ASK(COUNTS), WEFT_ANSWER_OK);
    assert_int_equal(wire.from_game_size, 5 + 4);
    later_world_destroy(later);
    assert_int_equal(wire.disconnections, 1);
}

TEST(the_past_can_be_read_after_a_reload_that_kept_the_layout)
{
    static WeftSchema earlier_build;
    earlier_build = *manager->schema;
    manager->layout = &earlier_build;
    wire_attach(&wire, manager);
    ASK(RECORD, true, WIDE(1 << 24));
    assert_true(update_runs());
    assert_int_equal(ASK(HISTORY, WIDE(game_house_first(world)), WIDE(0)), WEFT_ANSWER_OK);
    assert_int_equal(answered(8, 8), 2);
}

static jmp_buf way_out;

static void jump_out(UNUSED GameWorld *from, UNUSED WeftEntity entity, void *once)
{
    if (!*(bool *)once) {
        *(bool *)once = true;
        longjmp(way_out, 1);
    }
}

TEST(a_jump_out_of_an_edit_gives_the_game_its_errors_back)
{
    static bool jumped;
    game_house_listen(world, &(GameListener){.removed = jump_out, .user = &jumped});
    wire_attach(&wire, manager);
    if (!setjmp(way_out))
        ASK(CHANGE, DESTROY, WIDE(game_house_first(world)), 0, WIDE(0));
    assert_true(jumped);
    game_world_recover(world);
    assert_int_equal(wire.disconnections, 1);
    assert_false(game_update(world, -1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "dt");
}

TEST(it_can_be_stopped_and_a_bad_start_is_reported)
{
    WeftInspectorDesc options = wire_desc(&wire);
    wire_attach(&wire, manager);
    ASK(PAUSE, true, 0);
    assert_true(weft_inspector_start(manager, NULL));
    weft_inspector_stop(manager);
    weft_inspector_poll(manager);
    assert_int_equal(wire.disconnections, 1);
    assert_true(update_runs());

    options.token = "short";
    assert_false(weft_inspector_start(manager, &options));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "64 characters");
    options.token = NULL;
    assert_false(weft_inspector_start(manager, &options));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "needs desc.token");
    options.transport.send = NULL;
    assert_false(weft_inspector_start(manager, &options));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "all four");
    assert_false(
        weft_inspector_start(manager, &(WeftInspectorDesc){.directory = WEFT_TEST_SOURCE_DIR "/main.c"}));
    assert_one_error(probe, WEFT_ERROR_FILE, "main.c");
}

TEST(a_debugger_gets_an_entity_by_handle_or_by_number)
{
    WeftEntity hoe = weft_entity_by_number(manager, 12);
    const char *line = "#12 Name{items: \"Hoe\"} Tool{wear: 0, picture: <Texture>} PartOf(#11)";
    assert_true(game_tool_has(world, hoe));
    assert_string_equal(weft_debug_entity(world, hoe), line);
    assert_string_equal(weft_debug_entity(world, 12), line);
    game_entity_destroy(world, hoe);
    assert_int_equal(weft_entity_by_number(manager, 12), WEFT_NO_ENTITY);
    assert_string_equal(weft_debug_entity(world, hoe), "#12 (dead)");
    assert_string_equal(weft_debug_entity(world, 12), "#12 (dead)");
    assert_string_equal(weft_debug_entity(world, 0), "none");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(the_game_proves_itself_to_a_peer_that_has_the_token),
        CASE(a_wrong_token_gets_no_byte),
        CASE(a_peer_that_shows_no_token_makes_way_after_a_second),
        CASE(messages_may_move_a_byte_at_a_time),
        CASE(half_a_request_or_an_unread_answer_does_not_hold_the_game),
        CASE(an_oversized_request_ends_the_connection),
        CASE(a_malformed_request_is_answered_and_changes_nothing),
        CASE(while_paused_only_steps_and_manual_phases_run),
        CASE(a_peer_that_goes_leaves_the_game_running_and_untimed),
        CASE(timing_stops_once_nobody_asks_for_it),
        CASE(a_game_that_pauses_itself_is_not_charged_for_its_drawing),
        CASE(recording_keeps_to_its_budget_and_takes_nothing_from_the_world),
        CASE(going_on_from_a_past_frame_plays_the_same),
        CASE(a_large_search_is_spread_over_frames_and_survives_changes),
        CASE(a_reload_keeps_the_connection_and_drops_the_recording),
        CASE(the_past_can_be_read_after_a_reload_that_kept_the_layout),
        CASE(a_jump_out_of_an_edit_gives_the_game_its_errors_back),
        CASE(it_can_be_stopped_and_a_bad_start_is_reported),
        CASE(a_debugger_gets_an_entity_by_handle_or_by_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
