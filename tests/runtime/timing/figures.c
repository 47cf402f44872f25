/* What timing counts. check_output.py tests the table and the trace. */
#include "systems.h"
#include "world_fixture.h"

#ifdef __linux__
#include <signal.h>
#include <sys/resource.h>
#endif

#define assert_counts(id, expected_calls, expected_visits)                   \
    do {                                                                     \
        assert_int_equal(game_timing_of(world, id).calls, expected_calls);   \
        assert_int_equal(game_timing_of(world, id).visits, expected_visits); \
    } while (0)

static void update_meddling(void (*action)(GameWorld *world))
{
    meddle = action;
    bool updated = game_update(world, 0.25f);
    meddle = NULL;
    assert_true(updated);
}

static void start(void)
{
    populate(world, MASSES, 0);
    assert_true(game_timing_enable(world, true));
}

static void reopen(WeftWorldDesc desc)
{
    game_world_destroy(world);
    world = game_world_create(&desc);
    assert_non_null(world);
}

TEST(nothing_is_counted_or_allocated_until_it_is_switched_on)
{
    populate(world, MASSES, 0);
    game_update(world, 0.25f);
    probe.refuse_all = true;
    assert_true(game_timing_enable(world, false));
    game_timing_reset(world);
    assert_counts(GAME_SYSTEM_WEIGH, 0, 0);
    assert_string_equal(game_timing_of(world, GAME_SYSTEM_WEIGH).name, "Weigh");
    assert_int_equal(probe.refusals, 0);
}

TEST(an_unknown_system_has_no_name)
{
    start();
    assert_null(game_timing_of(world, WEFT_NO_SYSTEM).name);
    assert_null(game_timing_of(world, GAME_SYSTEM_IDLE + 1).name);
    assert_null(game_timing_of(world, UINT32_MAX).name);
}

TEST(each_run_is_a_call_and_each_run_of_a_body_a_visit)
{
    start();
    game_hit_emit(world, (GameHit){0});
    game_hit_emit(world, (GameHit){0});
    game_update(world, 0.5f);
    assert_counts(GAME_SYSTEM_WEIGH, 2, 2 * MASSES);
    assert_counts(GAME_SYSTEM_STACK, 1, MASSES);
    assert_counts(GAME_SYSTEM_HEAR, 1, 2);
    assert_counts(GAME_SYSTEM_MEDDLE, 1, 1);
    assert_counts(GAME_SYSTEM_TWIRL, 1, 0);
    assert_counts(GAME_SYSTEM_IDLE, 0, 0);
    GAME_RUN_SYSTEM(world, Idle, 0);
    assert_counts(GAME_SYSTEM_IDLE, 1, 1);
}

static void dawdle(UNUSED GameWorld *owner)
{
    stay_busy(1000000);
}

TEST(time_adds_up_over_calls_and_is_no_more_than_passed)
{
    start();
    uint64_t before = weft_clock_ns();
    update_meddling(dawdle);
    update_meddling(dawdle);
    uint64_t passed = weft_clock_ns() - before;
    assert_in_range(game_timing_of(world, GAME_SYSTEM_MEDDLE).nanoseconds, 2000000, passed);
}

TEST(figures_outlast_switching_off_and_clearing_but_not_a_reset)
{
    start();
    game_update(world, 0.25f);
    game_timing_enable(world, false);
    game_update(world, 0.25f);
    game_world_clear(world);
    assert_counts(GAME_SYSTEM_WEIGH, 1, MASSES);
    start();
    assert_true(game_timing_keep(world, 0));
    game_update(world, 0.25f);
    assert_counts(GAME_SYSTEM_WEIGH, 2, 2 * MASSES);
    game_timing_reset(world);
    assert_int_equal(game_timing_of(world, GAME_SYSTEM_WEIGH).nanoseconds, 0);
    game_update(world, 0.25f);
    assert_counts(GAME_SYSTEM_WEIGH, 1, MASSES);
}

static void switch_on(GameWorld *owner)
{
    assert_true(game_timing_enable(owner, true));
}

static void switch_off(GameWorld *owner)
{
    assert_true(game_timing_enable(owner, false));
}

TEST(switching_inside_a_system_counts_from_the_next)
{
    update_meddling(switch_on);
    assert_counts(GAME_SYSTEM_MEDDLE, 0, 0);
    assert_counts(GAME_SYSTEM_TWIRL, 1, 0);
    update_meddling(switch_off);
    assert_counts(GAME_SYSTEM_MEDDLE, 1, 1);
    assert_counts(GAME_SYSTEM_TWIRL, 1, 0);
}

static void move_every_table(GameWorld *owner)
{
    for (int i = 0; i < 100; i++)
        assert_int_not_equal(make_system(owner, "made"), WEFT_NO_SYSTEM);
    assert_true(game_timing_keep(owner, 3));
}

TEST(a_system_may_create_systems_and_resize_the_trace_while_it_is_timed)
{
    start();
    update_meddling(move_every_table);
    game_update(world, 0);
    assert_counts(GAME_SYSTEM_MEDDLE, 2, 2);
    assert_counts(GAME_SYSTEM_IDLE + 100, 1, MASSES);
}

TEST(a_system_made_while_it_is_off_is_timed_once_it_is_on_again)
{
    start();
    game_timing_enable(world, false);
    move_every_table(world);
    assert_counts(GAME_SYSTEM_IDLE + 100, 0, 0);
    game_timing_enable(world, true);
    game_update(world, 0);
    assert_counts(GAME_SYSTEM_IDLE + 100, 1, MASSES);
}

TEST(a_run_split_over_threads_is_one_call)
{
    WeftWorldDesc desc = probe_desc(&probe);
    desc.threads = 4;
    reopen(desc);
    populate(world, 0, SPINS);
    start();
    witness_begin(true);
    for (int frame = 0; frame < 20; frame++)
        game_update(world, 0);
    assert_true(witness_end());
    assert_counts(GAME_SYSTEM_TWIRL, 20, 20 * SPINS);
}

TEST(timed_frames_allocate_nothing_however_many)
{
    start();
    game_update(world, 0.25f);
    size_t warm = probe.allocations;
    for (int frame = 0; frame < 10000; frame++)
        game_update(world, 0.25f);
    assert_int_equal(probe.allocations, warm);
}

TEST(it_works_in_a_full_world_in_fixed_memory_and_leaves_room_for_events)
{
    static unsigned char memory[GAME_WORLD_BYTES];
    WeftWorldDesc desc = probe_desc(&probe);
    desc.memory = memory;
    desc.memory_size = sizeof memory;
    reopen(desc);
    probe.refuse_all = true;
    populate(world, 20000 - MASSES, 0);
    start();
    for (int i = 0; i < 500; i++)
        assert_true(game_hit_emit(world, (GameHit){0}));
    game_update(world, 0.25f);
    assert_counts(GAME_SYSTEM_WEIGH, 1, 20000);
    assert_counts(GAME_SYSTEM_HEAR, 1, 500);
    assert_int_equal(probe.refusals, 0);
}

static bool enable(void)
{
    return game_timing_enable(world, true);
}

static bool add_a_system(void)
{
    return make_system(world, "made") != WEFT_NO_SYSTEM;
}

static bool resize(void)
{
    return game_timing_keep(world, 10);
}

TEST(each_allocation_may_fail_and_the_call_be_tried_again)
{
    bool (*const steps[])(void) = {enable, add_a_system, resize};
    size_t fail_in = 0;
    do {
        reopen(probe_desc(&probe));
        probe.refusals = 0;
        probe.fail_at = probe.allocations + ++fail_in;
        for (size_t i = 0; i < COUNT(steps); i++) {
            if (steps[i]())
                continue;
            assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
            assert_true(game_update(world, 0));
            assert_true(steps[i]());
        }
        probe.fail_at = 0;
        assert_true(game_update(world, 0));
        assert_true(game_timing_of(world, GAME_SYSTEM_IDLE + 1).calls > 0);
        assert_null(game_timing_of(world, GAME_SYSTEM_IDLE + 2).name);
    } while (probe.refusals);
    assert_true(fail_in > COUNT(steps));
}

TEST(a_trace_too_large_for_any_memory_is_refused)
{
    start();
    assert_false(game_timing_keep(world, SIZE_MAX));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "timing");
    game_update(world, 0.25f);
    assert_counts(GAME_SYSTEM_WEIGH, 1, MASSES);
}

TEST(a_traces_path_is_utf8_and_may_name_an_older_trace)
{
    const char *path = "\xC3\xA9\xE4\xB8\x96.json";
    assert_int_equal(game_timing_write_trace(world, path), WEFT_OK);
    assert_int_equal(game_timing_write_trace(world, path), WEFT_OK);
#ifdef _WIN32
    assert_int_equal(_wremove(L"\x00E9\x4E16.json"), 0);
#else
    assert_int_equal(remove(path), 0);
#endif
}

TEST(a_trace_that_cannot_be_written_is_an_error_that_names_the_path)
{
    assert_int_equal(game_timing_write_trace(world, "no such folder/%s.json"), WEFT_ERROR_FILE);
    assert_one_error(probe, WEFT_ERROR_FILE, "no such folder/%s.json");
}

TEST(a_trace_that_is_cut_short_is_an_error)
{
#ifdef __linux__
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){10, usual.rlim_max}), 0);
    WeftStatus status = game_timing_write_trace(world, "cut_short.json");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(status, WEFT_ERROR_FILE);
    assert_one_error(probe, WEFT_ERROR_FILE, "too large");
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(nothing_is_counted_or_allocated_until_it_is_switched_on),
        WORLD_TEST(an_unknown_system_has_no_name),
        WORLD_TEST(each_run_is_a_call_and_each_run_of_a_body_a_visit),
        WORLD_TEST(time_adds_up_over_calls_and_is_no_more_than_passed),
        WORLD_TEST(figures_outlast_switching_off_and_clearing_but_not_a_reset),
        WORLD_TEST(switching_inside_a_system_counts_from_the_next),
        WORLD_TEST(a_system_may_create_systems_and_resize_the_trace_while_it_is_timed),
        WORLD_TEST(a_system_made_while_it_is_off_is_timed_once_it_is_on_again),
        WORLD_TEST(a_run_split_over_threads_is_one_call),
        WORLD_TEST(timed_frames_allocate_nothing_however_many),
        WORLD_TEST(it_works_in_a_full_world_in_fixed_memory_and_leaves_room_for_events),
        WORLD_TEST(each_allocation_may_fail_and_the_call_be_tried_again),
        WORLD_TEST(a_trace_too_large_for_any_memory_is_refused),
        WORLD_TEST(a_traces_path_is_utf8_and_may_name_an_older_trace),
        WORLD_TEST(a_trace_that_cannot_be_written_is_an_error_that_names_the_path),
        WORLD_TEST(a_trace_that_is_cut_short_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
