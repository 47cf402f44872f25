/* What a session refuses, and what it makes of bad input and bad packets. */
#include "match.h"
#include "modules/sessions/peers.h"
#include "other.weft.h"
#include "world/module.h"

#include <weft/extension.h>

static Machine *const machines = match.machines;

void other_sound_on_detach(UNUSED OtherWorld *world, UNUSED WeftEntity entity, UNUSED OtherSound *sound)
{
}

static void assert_refused(const char *cause)
{
    match_run(120);
    assert_int_equal(machines[0].events[WEFT_SESSION_REFUSED], 1);
    assert_int_equal(machines[1].events[WEFT_SESSION_REFUSED], 1);
    if (!strstr(machines[0].trouble, cause))
        fail_msg("%s", machines[0].trouble);
    assert_int_equal(weft_session_frame(machines[0].session), 0);
}

static Machine *prepare_second(void)
{
    match_setup(&BAD_NETWORK, (WeftSessionDesc){.players = 2});
    machine_start(0);
    return machine_prepare(1);
}

TEST(other_settings_are_refused_and_the_right_ones_then_accepted)
{
    Machine *second = prepare_second();
    match.desc.delay = 3;
    machine_connect(second);
    assert_refused("desc.delay is 0 here, and 3 there");
    machine_stop(1, true);
    match.desc.delay = 0;
    machine_start(1);
    machines[0].trouble[0] = 0;
    match_run(150);
    match_verify(30);
    match_end();
}

TEST(another_starting_world_is_refused)
{
    Machine *second = prepare_second();
    game_clock_get(second->world)->frame = 1;
    machine_connect(second);
    assert_refused("the starting world");
    match_end();
}

/* Both have the mod "rage", and the first also a mod for its own screen. */
static void start_with_mods(const char *second_level, const char *first_extra, const char *second_extra)
{
    match_setup(&BAD_NETWORK, (WeftSessionDesc){.players = 2});
    for (uint32_t number = 0; number < 2; number++) {
        WeftExtension *extension = weft_extension_create(NULL);
        const char *extra = number ? second_extra : first_extra;
        WeftFieldDesc level = {
            .name = "level", .kind = WEFT_KIND_I32, .initial = number ? second_level : "3"};
        weft_extension_set_mod(extension, "rage");
        weft_extension_add_component(extension, "Rage", &level, 1);
        weft_extension_add(extension, &(WeftDeclarationDesc){WEFT_DECLARE_RELATION, "Hates", .many = true});
        weft_extension_set_mod(extension, "sparkle");
        if (!number)
            weft_extension_add(extension, &(WeftDeclarationDesc){.name = "Glitter", .local = true});
        if (extra && weft_extension_set_mod(extension, extra) == WEFT_OK)
            weft_extension_add_component(extension, extra, NULL, 0);
        match.world_desc.extension = extension;
        machine_start(number);
        weft_extension_destroy(extension);
    }
    match.world_desc.extension = NULL;
}

TEST(other_mods_are_refused_by_name)
{
    start_with_mods("4", "tally", "fire");
    assert_refused("the mod \"rage\" is not the same; the mod \"tally\" is missing there; the mod \"fire\" "
                   "is missing here");
    match_end();
}

/* Each letter is a mod, and its code. */
static void start_with_code(const char *first, const char *second)
{
    match_setup(&BAD_NETWORK, (WeftSessionDesc){.players = 2});
    for (uint32_t number = 0; number < 2; number++) {
        WeftExtension *extension = weft_extension_create(NULL);
        for (const char *code = number ? second : first; *code; code++) {
            weft_extension_set_mod(extension, (const char[]){(char)(*code | ' '), 0});
            assert_int_equal(weft_extension_add_code(extension, code, 1), WEFT_OK);
        }
        match.world_desc.extension = extension;
        machine_start(number);
        weft_extension_destroy(extension);
    }
    match.world_desc.extension = NULL;
}

TEST(mods_that_declare_nothing_are_compared_by_their_code)
{
    start_with_code("abc", "Ab");
    assert_refused("the mod \"a\" is not the same; the mod \"c\" is missing there");
    match_end();
    start_with_code("ab", "ba");
    match_run(100);
    match_verify(20);
    match_end();
}

TEST(the_same_mods_play_together_whatever_is_local)
{
    start_with_mods("3", NULL, NULL);
    match_run(200);
    assert_string_equal(machines[0].trouble, "");
    assert_true(weft_session_frame(machines[0].session) > 30);
    match_end();
}

TEST(other_tables_are_refused)
{
    Machine *second = prepare_second();
    assert_int_equal(weft_tables_load(game_world_manager(second->world), "items.scene"), WEFT_OK);
    machine_connect(second);
    assert_refused("the table Item is not the same");
    match_end();
}

TEST(tables_may_be_loaded_in_another_order)
{
    match_setup(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    for (uint32_t number = 0; number < 2; number++) {
        WeftManager *manager = game_world_manager(machine_prepare(number)->world);
        assert_int_equal(weft_tables_load(manager, number ? "reordered.scene" : "items.scene"), WEFT_OK);
        machine_connect(&machines[number]);
    }
    GamePad pad = {.item = 1};
    match.pad = &pad;
    match_run(80);
    for (uint32_t number = 0; number < 2; number++) {
        const GamePad *input = machines[number].notes.frames[30].players.input;
        assert_string_equal(game_item_key(machines[number].world, input[0].item), "wood");
        assert_string_equal(game_item_key(machines[number].world, input[1].item), "iron");
        assert_string_equal(machines[number].trouble, "");
    }
    machines[1].notes.cheat_at = 100;
    match_run(80);
    assert_non_null(strstr(machines[0].trouble, "rows were loaded in another order"));
    match_end();
}

TEST(an_event_that_only_local_systems_read_does_not_pile_up)
{
    match_setup(&GOOD_NETWORK, (WeftSessionDesc){0});
    Machine *machine = machine_prepare(0);
    game_players_get(machine->world)->input[0].fire = true;
    size_t warm_bytes = 0;
    for (uint32_t frame = 0; frame < 1000; frame++) {
        assert_true(game_update(machine->world, 1));
        assert_int_equal(machine->notes.frames[frame].flashes[0], 1);
        warm_bytes = frame == 10 ? machine->probe.live_bytes : warm_bytes;
    }
    assert_int_equal(machine->probe.live_bytes, warm_bytes);
    assert_valid(game_world_manager(machine->world), machine->probe);
    match_end();
}

/* The runs are those of first frames and of rollbacks. */
TEST(a_jump_out_of_any_run_of_a_frame_is_made_good)
{
    static jmp_buf jump;
    static uint32_t jumps;
    match_begin(&BAD_NETWORK, (WeftSessionDesc){.players = 2});
    Machine *const machine = machines;
    machine->notes.jump = &jump;
    for (jumps = 0; jumps < 20; jumps++) {
        machine->notes.jump_at = machine->notes.runs + 20 + jumps;
        if (!setjmp(jump)) {
            match_run(200);
            fail_msg("no jump");
        }
        game_world_recover(machine->world);
        assert_valid(game_world_manager(machine->world), machine->probe);
    }
    match_run(100);
    match_verify(100);
    match_end();
}

TEST(validation_finds_a_session_that_is_damaged)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    match_run(30);
    WeftPeers *peers = (WeftPeers *)machines[0].session;
    WeftManager *manager = game_world_manager(machines[0].world);
    peers->session.confirmed += 20;
    assert_false(weft_world_validate(manager));
    assert_one_error(machines[0].probe, WEFT_ERROR_CORRUPT, "counts of frames");
    peers->session.confirmed -= 20;
    peers->departed ^= 1;
    assert_false(weft_world_validate(manager));
    assert_one_error(machines[0].probe, WEFT_ERROR_CORRUPT, "both in and out");
    peers->departed ^= 1;
    match_verify(10);
    match_end();
}

static void send_as_second(uint32_t to, const void *bytes, size_t size, UNUSED void *user)
{
    network_send(&match.network, 1, to, bytes, size);
}

static void count_event(const WeftSessionEvent *event, UNUSED void *user)
{
    machines[1].events[event->kind]++;
}

TEST(another_schema_is_refused)
{
    Machine *second = prepare_second();
    OtherWorld *other = other_world_create_bare(NULL);
    second->session = other_peer_create(
        other, &(WeftSessionDesc){.players = 2, .local = 1, .send = send_as_second, .on_event = count_event});
    assert_refused("the schema is not the same");
    /* Either may go first. */
    other_world_destroy(other);
    assert_false(weft_session_step(second->session, NULL));
    match_end();
}

TEST(what_would_replace_the_state_is_refused_until_the_session_ends)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 1});
    Machine *machine = machines;
    GameWorld *world = machine->world;
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    assert_true(game_snapshot_take(world, snapshot) == WEFT_OK &&
                game_world_save_memory(world, &save) == WEFT_OK);
    match_run(5);
    assert_false(game_update(world, 1));
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "cannot update while a session");
    game_world_clear(world);
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "a session");
    game_world_compact(world, NULL, NULL);
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "a session");
    game_snapshot_restore(world, snapshot);
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "a session");
    game_world_load_memory(world, save.data, save.size);
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "a session");
    weft_tables_load(game_world_manager(world), "items.scene");
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "a session");
    assert_null(game_peer_create(world, NULL));
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "a session");
    match_verify(5);
    weft_session_destroy(machine->session);
    machine->session = NULL;
    assert_true(game_update(world, 1));
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
    match_end();
}

TEST(a_session_that_cannot_be_made_says_why)
{
    match_setup(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    Machine *machine = machine_prepare(0);
    assert_null(game_peer_create(machine->world, &(WeftSessionDesc){.players = 9}));
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE,
                     "desc.players of a session is 9, and must be from 1 to 8");
    assert_null(game_peer_create(machine->world, &(WeftSessionDesc){.players = 2}));
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "desc.send is NULL");
    assert_null(game_peer_create(machine->world, &(WeftSessionDesc){.local = 12}));
    assert_one_error(machine->probe, WEFT_ERROR_MISUSE, "desc.local");
    for (size_t nth = 1; !machine->session; nth++) {
        size_t bytes = machine->probe.live_bytes;
        machine->probe.fail_at = machine->probe.allocations + nth;
        machine_connect(machine);
        if (!machine->session) {
            assert_one_error(machine->probe, WEFT_ERROR_MEMORY, "a session");
            assert_int_equal(machine->probe.live_bytes, bytes);
        }
    }
    match_end();

    Probe probe = {0};
    WeftWorldDesc desc = probe_desc(&probe);
    OtherWorld *other = other_world_create(&desc);
    assert_null(other_peer_create(other, NULL));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Sound has a detach hook");
    other_world_destroy(other);
}

static const GamePad *input_after(const GamePad *pad)
{
    match.pad = pad;
    match_run(20);
    return &machines[1].notes.frames[weft_session_confirmed(machines[1].session) - 1].players.input[0];
}

TEST(input_arrives_valid)
{
    match_setup(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    for (uint32_t number = 0; number < 2; number++) {
        assert_int_equal(weft_tables_load(game_world_manager(machine_prepare(number)->world), "items.scene"),
                         WEFT_OK);
        machine_connect(&machines[number]);
    }
    match_run(20);
    WeftEntity ship = game_ship_first(machines[0].world);
    GamePad pad = {.say = {'l', 'o', 'n', 'g'}, .aim = ship, .item = 2, .stance = GAME_STANCE_HIGH};
    const GamePad *used = input_after(&pad);
    assert_string_equal(used->say, "lon");
    assert_true(used->aim == ship && used->item == 2 && used->stance == GAME_STANCE_HIGH &&
                !machines[0].probe.errors);
    pad = (GamePad){.aim = ~ship, .item = 3, .stance = (GameStance)5};
    used = input_after(&pad);
    assert_true(used->aim == WEFT_NO_ENTITY && used->item == 0 && used->stance == GAME_STANCE_LEVEL);
    assert_non_null(strstr(machines[0].probe.message, "the input's field item"));
    match_end();
}

TEST(damaged_packets_and_those_of_an_earlier_connection_are_dropped_and_counted)
{
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    match_run(20);
    Datagram *old = match.network.waiting[0];
    unsigned char bytes[1200];
    size_t size = old->size;
    memcpy(bytes, old->bytes, size);
    match_end();

    match_setup(&GOOD_NETWORK, (WeftSessionDesc){.players = 2});
    match.network.now = 1000;
    machine_start(0);
    machine_start(1);
    match_run(18);
    WeftSession *session = machines[0].session;
    uint64_t dropped = weft_session_stats(session).packets_dropped;
    for (size_t cut = 0; cut <= size; cut++)
        weft_session_receive(session, 1, bytes, cut);
    weft_session_receive(session, 0, bytes, size);
    weft_session_receive(session, UINT32_MAX, bytes, size);
    assert_int_equal(weft_session_stats(session).packets_dropped, dropped + size + 3);
    match_run(30);
    match_verify(30);
    match_end();
}

static bool is_paused;

static bool allows_update(UNUSED WeftManager *manager)
{
    return !is_paused;
}

/* The observer stands in for the inspector. */
TEST(a_pause_makes_all_wait_and_nobody_time_out)
{
    static const WeftObserver observer = {.allows_update = allows_update};
    static const WeftModuleOps ops = {.observer = &observer};
    match_begin(&GOOD_NETWORK, (WeftSessionDesc){.players = 2, .timeout = 20});
    assert_non_null(weft_module_join(game_world_manager(machines[1].world), WEFT_MODULE_INSPECTOR,
                                     sizeof(WeftModule), &ops));
    match_run(30);
    is_paused = true;
    match_run(60);
    assert_true(weft_session_frame(machines[0].session) < 35);
    machines[1].steps -= 60; /* which drew nothing */
    is_paused = false;
    match_run(40);
    assert_int_equal(machines[0].events[WEFT_SESSION_LEFT], 0);
    match_verify(45);
    match_end();
}

int run_guard_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_settings_are_refused_and_the_right_ones_then_accepted),
        cmocka_unit_test(another_starting_world_is_refused),
        cmocka_unit_test(other_mods_are_refused_by_name),
        cmocka_unit_test(mods_that_declare_nothing_are_compared_by_their_code),
        cmocka_unit_test(the_same_mods_play_together_whatever_is_local),
        cmocka_unit_test(other_tables_are_refused),
        cmocka_unit_test(tables_may_be_loaded_in_another_order),
        cmocka_unit_test(an_event_that_only_local_systems_read_does_not_pile_up),
        cmocka_unit_test(a_jump_out_of_any_run_of_a_frame_is_made_good),
        cmocka_unit_test(validation_finds_a_session_that_is_damaged),
        cmocka_unit_test(another_schema_is_refused),
        cmocka_unit_test(what_would_replace_the_state_is_refused_until_the_session_ends),
        cmocka_unit_test(a_session_that_cannot_be_made_says_why),
        cmocka_unit_test(input_arrives_valid),
        cmocka_unit_test(damaged_packets_and_those_of_an_earlier_connection_are_dropped_and_counted),
        cmocka_unit_test(a_pause_makes_all_wait_and_nobody_time_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
