/* Events and their readers. */
#include "fixture.h"

static void (*on_early_hit)(int32_t n);
static int letters_read;

GAME_SYSTEM(FixedReader, it)
{
    NOTE("f%d", (int)it.hit->n);
}
GAME_SYSTEM(ManualReader, it)
{
    NOTE("m%d", (int)it.hit->n);
}
GAME_SYSTEM(LateReader, it)
{
    NOTE("l%d", (int)it.hit->n);
}
GAME_SYSTEM(SlowReader, it)
{
    NOTE("s%d", (int)it.hit->n);
}
GAME_SYSTEM(PingReader, it)
{
    NOTE("ping");
}

GAME_SYSTEM(EarlyReader, it)
{
    assert_int_equal(it.entity, WEFT_NO_ENTITY);
    if (on_early_hit)
        on_early_hit(it.hit->n);
    NOTE("e%d", (int)it.hit->n);
}

GAME_SYSTEM(LetterReader, it)
{
    assert_string_equal(it.letter->text, "dear reader");
    assert_exactly(it.letter->weight, letters_read++ + 0.5);
}

static void hit(int32_t n)
{
    assert_true(game_hit_emit(world, (GameHit){n}));
}

static void update_with(void (*reaction)(int32_t n))
{
    on_early_hit = reaction;
    bool updated = game_update(world, 0);
    on_early_hit = NULL;
    assert_true(updated);
}

#define assert_read(dt, expected)            \
    do {                                     \
        assert_true(game_update(world, dt)); \
        assert_trace(probe, expected);       \
    } while (0)

static void assert_waiting(const char *expected)
{
    Probe list = {0};
    GAME_EACH_EVENT (world, Hit, it) {
        probe_note(&list, "%d", (int)it.hit->n);
    }
    assert_trace(list, expected);
}

TEST(each_reader_gets_each_event_once_and_in_order)
{
    ENABLE(EARLY_READER);
    ENABLE(LATE_READER);
    hit(1);
    hit(2);
    assert_waiting("1 2");
    assert_read(0, "e1 e2 l1 l2");
    assert_waiting("");
    assert_read(0, "");
}

TEST(an_event_waits_for_a_fixed_phase_and_is_read_once_however_many_steps)
{
    ENABLE(EARLY_READER);
    ENABLE(FIXED_READER);
    hit(1);
    assert_read(0.1f, "e1");
    hit(2);
    assert_read(0.1f, "e2");
    assert_read(0.5f, "f1 f2");
    assert_waiting("");
}

TEST(an_event_waits_for_a_manual_phase_and_for_an_interval)
{
    ENABLE(MANUAL_READER);
    ENABLE(SLOW_READER);
    hit(1);
    assert_read(0.5f, "");
    assert_read(2.5f, "s1");
    assert_waiting("1");
    assert_true(game_phase_run(world, GAME_PHASE_MANUAL, 0));
    assert_trace(probe, "m1");
    assert_waiting("");
}

static void echo(int32_t n)
{
    hit(n + 10);
}

TEST(an_event_sent_during_a_run_waits_for_the_next_but_reaches_later_readers_at_once)
{
    ENABLE(EARLY_READER);
    ENABLE(LATE_READER);
    hit(1);
    hit(2);
    update_with(echo);
    assert_trace(probe, "e1 e2 l1 l2 l11 l12");
    assert_read(0, "e11 e12");
}

static void flood(int32_t n)
{
    for (int i = 0; i < 200; i++)
        hit(-n);
}

TEST(the_event_being_read_survives_the_growth_of_its_queue)
{
    ENABLE(EARLY_READER);
    hit(1);
    hit(2);
    update_with(flood);
    assert_trace(probe, "e1 e2");
}

TEST(a_reader_never_gets_what_was_sent_while_it_was_disabled_or_removed)
{
    ENABLE(LATE_READER);
    hit(1);
    ENABLE(EARLY_READER);
    game_system_remove(world, GAME_SYSTEM_EARLY_READER);
    hit(2);
    game_system_add(world, GAME_SYSTEM_EARLY_READER);
    hit(3);
    assert_read(0, "e3 l1 l2 l3");
}

TEST(an_event_whose_readers_are_all_off_is_dropped_at_once)
{
    hit(1);
    assert_waiting("");
}

TEST(disabling_a_reader_keeps_what_waited_for_it)
{
    ENABLE(EARLY_READER);
    ENABLE(LATE_READER);
    hit(1);
    DISABLE(EARLY_READER);
    hit(2);
    assert_read(0, "l1 l2");
    assert_waiting("1");
    ENABLE(EARLY_READER);
    hit(3);
    assert_read(0, "e1 e3 l3");
}

TEST(removing_a_reader_drops_what_waited_for_it_alone)
{
    ENABLE(EARLY_READER);
    hit(1);
    ENABLE(LATE_READER);
    hit(2);
    game_system_remove(world, GAME_SYSTEM_EARLY_READER);
    assert_waiting("2");
    game_system_add(world, GAME_SYSTEM_EARLY_READER);
    assert_read(0, "l2");
}

static void remove_late_reader(int32_t n)
{
    if (n == 3)
        game_system_remove(world, GAME_SYSTEM_LATE_READER);
}

static void ping_a_reader_added_again(void)
{
    assert_true(game_system_add(world, GAME_SYSTEM_PING_READER));
    assert_true(game_ping_emit(world, (GamePing){0}));
}

static size_t waiting_pings(void)
{
    WeftManager *manager = game_world_manager(world);
    return weft_event_read(manager, weft_event_find(manager, "Ping"), NULL, 0);
}

TEST(a_restore_or_load_that_removes_a_reader_drops_the_local_events_that_waited_for_it)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    ENABLE(PING_READER);
    game_system_remove(world, GAME_SYSTEM_PING_READER);
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);

    ping_a_reader_added_again();
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_int_equal(waiting_pings(), 0);
    ping_a_reader_added_again();
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_int_equal(waiting_pings(), 0);

    ping_a_reader_added_again();
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_read(0, "ping");
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

TEST(a_reader_keeps_its_place_when_earlier_events_are_dropped)
{
    ENABLE(LATE_READER);
    hit(1);
    hit(2);
    ENABLE(EARLY_READER);
    for (int32_t n = 3; n <= 6; n++)
        hit(n);
    update_with(remove_late_reader);
    assert_trace(probe, "e3 e4 e5 e6");
}

static void leave_and_rejoin(int32_t n)
{
    game_system_remove(world, GAME_SYSTEM_EARLY_READER);
    game_system_add(world, GAME_SYSTEM_EARLY_READER);
    echo(n);
}

TEST(a_reader_that_removes_itself_reads_no_further)
{
    ENABLE(EARLY_READER);
    hit(1);
    hit(2);
    update_with(leave_and_rejoin);
    assert_trace(probe, "e1");
    assert_read(0, "e11");
}

static void clear_and_echo(int32_t n)
{
    game_hit_clear(world);
    echo(n);
    echo(n + 1);
}

TEST(clearing_inside_a_reader_ends_its_run_and_spares_what_is_sent_afterwards)
{
    ENABLE(EARLY_READER);
    ENABLE(LATE_READER);
    hit(1);
    hit(2);
    update_with(clear_and_echo);
    assert_trace(probe, "e1 l11 l12");
    assert_read(0, "e11 e12");
}

TEST(running_a_reader_alone_takes_its_events)
{
    ENABLE(EARLY_READER);
    ENABLE(LATE_READER);
    hit(1);
    assert_true(GAME_RUN_SYSTEM(world, LateReader, 0));
    assert_read(0, "l1 e1");
}

static void sound(int32_t n)
{
    assert_true(game_sound_emit(world, (GameSound){n}));
}

static void note_sounds(void)
{
    GAME_EACH_EVENT (world, Sound, it) {
        probe_note(&probe, "%d", (int)it.sound->n);
    }
}

TEST(an_event_with_no_reader_in_the_schema_waits_until_cleared)
{
    sound(1);
    assert_read(1, "");
    sound(2);
    note_sounds();
    note_sounds();
    game_sound_clear(world);
    note_sounds();
    assert_trace(probe, "1 2 1 2");
}

TEST(a_loop_leaves_out_events_sent_after_it_began)
{
    sound(1);
    sound(2);
    GAME_EACH_EVENT (world, Sound, it) {
        sound(it.sound->n + 10);
    }
    note_sounds();
    assert_trace(probe, "1 2 11 12");
}

TEST(clearing_inside_a_loop_ends_it)
{
    sound(1);
    sound(2);
    GAME_EACH_EVENT (world, Sound, it) {
        game_sound_clear(world);
        sound(3);
        sound(4);
        probe_note(&probe, "%d", (int)it.sound->n);
    }
    assert_trace(probe, "1");
}

TEST(event_loops_nest_and_break)
{
    for (int32_t n = 1; n <= 3; n++)
        sound(n);
    GAME_EACH_EVENT (world, Sound, outer) {
        GAME_EACH_EVENT (world, Sound, inner) {
            if (inner.sound->n == outer.sound->n)
                break;
            probe_note(&probe, "%d%d", (int)outer.sound->n, (int)inner.sound->n);
        }
    }
    assert_trace(probe, "21 31 32");
}

TEST(an_event_may_be_empty_or_large)
{
    ENABLE(PING_READER);
    ENABLE(LETTER_READER);
    letters_read = 0;
    for (int i = 0; i < 3; i++) {
        assert_true(game_ping_emit(world, (GamePing){0}));
        assert_true(game_letter_emit(world, (GameLetter){"dear reader", i + 0.5}));
    }
    assert_read(0, "ping ping ping");
    assert_int_equal(letters_read, 3);
}

static void sound_the_loss(UNUSED GameWorld *owner, UNUSED WeftEntity entity, UNUSED void *user)
{
    sound(9);
}

TEST(clearing_the_world_drops_every_event_even_those_sent_meanwhile)
{
    ENABLE(EARLY_READER);
    hit(1);
    sound(2);
    named('a');
    game_name_listen(world, &(GameListener){.removed = sound_the_loss});
    game_world_clear(world);
    note_sounds();
    hit(3);
    assert_read(0, "e3");
}

TEST(a_steady_flow_of_events_allocates_nothing)
{
    ENABLE(EARLY_READER);
    ENABLE(FIXED_READER);
    size_t warm = 0;
    for (int frame = 0; frame < 1000; frame++) {
        if (frame == 10)
            warm = probe.allocations;
        for (int32_t n = 0; n < 20; n++)
            hit(n);
        assert_true(game_update(world, 0.1f));
    }
    assert_int_equal(probe.allocations, warm);
}

int test_events(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(each_reader_gets_each_event_once_and_in_order),
        IN_BOTH(an_event_waits_for_a_fixed_phase_and_is_read_once_however_many_steps),
        IN_BOTH(an_event_waits_for_a_manual_phase_and_for_an_interval),
        IN_BOTH(an_event_sent_during_a_run_waits_for_the_next_but_reaches_later_readers_at_once),
        IN_BOTH(the_event_being_read_survives_the_growth_of_its_queue),
        IN_BOTH(a_reader_never_gets_what_was_sent_while_it_was_disabled_or_removed),
        IN_BOTH(an_event_whose_readers_are_all_off_is_dropped_at_once),
        IN_BOTH(disabling_a_reader_keeps_what_waited_for_it),
        IN_BOTH(removing_a_reader_drops_what_waited_for_it_alone),
        IN_BOTH(a_restore_or_load_that_removes_a_reader_drops_the_local_events_that_waited_for_it),
        IN_BOTH(a_reader_keeps_its_place_when_earlier_events_are_dropped),
        IN_BOTH(a_reader_that_removes_itself_reads_no_further),
        IN_BOTH(clearing_inside_a_reader_ends_its_run_and_spares_what_is_sent_afterwards),
        IN_BOTH(running_a_reader_alone_takes_its_events),
        IN_BOTH(an_event_with_no_reader_in_the_schema_waits_until_cleared),
        IN_BOTH(a_loop_leaves_out_events_sent_after_it_began),
        IN_BOTH(clearing_inside_a_loop_ends_it),
        IN_BOTH(event_loops_nest_and_break),
        IN_BOTH(an_event_may_be_empty_or_large),
        IN_BOTH(clearing_the_world_drops_every_event_even_those_sent_meanwhile),
        IN_BOTH(a_steady_flow_of_events_allocates_nothing),
    };
    return cmocka_run_group_tests_name("events", tests, NULL, NULL);
}
