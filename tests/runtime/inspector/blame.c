/* Who is named for a change, in a game that writes by every means. */
#include "duel.weft.h"
#include "testing.h"
#include "wire.h"

enum { RECORD = 15, SEEK = 16, HISTORY = 18 };

static Wire wire;
static DuelWorld *world;
static WeftEntity victim;
static int32_t shots; /* no part of the state, so a frame that runs again differs */

DUEL_SYSTEM(Recover, it)
{
    it.health->flash++;
}

DUEL_SYSTEM(Shoot, it)
{
    duel_armour_defer_set(it.commands, it.archer->victim, (DuelArmour){++shots});
}

DUEL_SYSTEM(Damage, it)
{
    duel_health_get(it.world, it.archer->victim)->points--;
}

/* Returns the answer's body. */
static WeftIn ask(uint32_t kind, uint64_t first, size_t first_size, uint64_t second)
{
    unsigned char bytes[28];
    weft_little_put(bytes, 16 + first_size, 4);
    weft_little_put(bytes + 4, kind | (uint64_t)1 << 32, 8);
    weft_little_put(bytes + 12, first, first_size);
    weft_little_put(bytes + 12 + first_size, second, 8);
    wire_say(&wire, duel_world_manager(world), bytes, 20 + first_size);
    assert_int_equal(wire.from_game[4], WEFT_ANSWER_OK);
    return (WeftIn){wire.from_game + 5, wire.from_game_size - 5, false};
}

static int set_up(UNUSED void **state)
{
    wire = (Wire){0};
    WeftInspectorDesc options = wire_desc(&wire);
    world = duel_world_create(NULL);
    victim = duel_entity_create(world);
    duel_health_add(world, victim);
    duel_archer_set(world, duel_entity_create(world), (DuelArcher){victim});
    assert_true(weft_inspector_start(duel_world_manager(world), &options));
    wire_attach(&wire, duel_world_manager(world));
    ask(RECORD, true, 4, 1 << 24);
    return 0;
}

static int tear_down(UNUSED void **state)
{
    duel_world_destroy(world);
    return 0;
}

/* Each cause in the victim's newest frame, as its number and its system. */
static const char *newest_causes(void)
{
    static char text[256];
    WeftIn in = ask(HISTORY, victim, 8, weft_inspector(duel_world_manager(world))->recording.last_serial - 1);
    weft_in_bytes(&in, 16 + 36);
    for (char *end = text; in.left && !in.malformed; weft_in_bytes(&in, (size_t)weft_in_number(&in, 4))) {
        unsigned cause = (unsigned)weft_in_number(&in, 1);
        end += snprintf(end, 32, "%u %s;", cause, weft_in_text(&in));
    }
    return text;
}

TEST(a_row_a_command_the_world_and_game_code_are_told_apart)
{
    duel_update(world, 1);
    duel_armour_set(world, victim, (DuelArmour){-1});
    duel_update(world, 1);
    assert_string_equal(newest_causes(), "2 ;0 Recover;1 Shoot;0 Damage;");
}

TEST(a_system_that_the_game_runs_is_not_blamed_for_what_came_before)
{
    duel_health_get(world, victim)->points = 50;
    DUEL_RUN_SYSTEM(world, Damage, 1);
    duel_update(world, 1);
    assert_string_equal(newest_causes(), "2 ;0 Damage;0 Recover;1 Shoot;0 Damage;");
}

static void ignore_event(UNUSED const WeftSessionEvent *event, UNUSED void *user)
{
}

TEST(frames_that_run_again_are_one_change_and_the_past_of_a_session_is_read_only)
{
    const WeftFrameRecording *recording = &weft_inspector(duel_world_manager(world))->recording;
    WeftSession *session =
        duel_peer_create(world, &(WeftSessionDesc){.players = 1, .check = 4, .on_event = ignore_event});
    for (int i = 0; i < 10; i++)
        weft_session_step(session, &(DuelPad){0});
    assert_true(weft_session_stats(session).frames_repeated > 0);
    assert_int_equal(recording->newest->number, weft_session_frame(session));
    assert_string_equal(newest_causes(), "5 ;0 Recover;1 Shoot;0 Damage;");

    uint64_t hash = duel_world_hash(world);
    ask(SEEK, 3, 8, 0);
    assert_int_equal(duel_health_get((DuelWorld *)recording->viewer, victim)->points, -3);
    assert_int_equal(duel_world_hash(world), hash);
    weft_session_destroy(session);
}

TEST(a_peer_that_goes_leaves_the_game_in_its_present)
{
    for (int i = 0; i < 5; i++)
        duel_update(world, 1);
    ask(SEEK, 2, 8, 0);
    assert_int_equal(duel_health_get(world, victim)->points, -2);
    wire.hung_up = true;
    wire_say(&wire, duel_world_manager(world), "", 0);
    assert_int_equal(duel_health_get(world, victim)->points, -5);
}

int main(void)
{
#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        CASE(a_row_a_command_the_world_and_game_code_are_told_apart),
        CASE(a_system_that_the_game_runs_is_not_blamed_for_what_came_before),
        CASE(frames_that_run_again_are_one_change_and_the_past_of_a_session_is_read_only),
        CASE(a_peer_that_goes_leaves_the_game_in_its_present),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
