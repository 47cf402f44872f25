/* Phases, fixed steps and intervals. */
#include "fixture.h"

#include <float.h>
#include <math.h>

static int pulses;
static int last_pulse; /* Pulse disables itself at this one */

GAME_SYSTEM(First, it)
{
    NOTE("first:%g", (double)it.dt);
}
GAME_SYSTEM(Step, it)
{
    NOTE("step:%g", (double)it.dt);
}
GAME_SYSTEM(Draw, it)
{
    NOTE("draw:%g", (double)it.dt);
}
GAME_SYSTEM(Last, it)
{
    NOTE("last:%g", (double)it.dt);
}
GAME_SYSTEM(StepPulse, it)
{
    NOTE("step-pulse:%g", (double)it.dt);
}
GAME_SYSTEM(NamePulse, it)
{
    NOTE("%c", it.name->letter);
}

GAME_SYSTEM(Pulse, it)
{
    NOTE("pulse:%g", (double)it.dt);
    if (++pulses == last_pulse)
        DISABLE(PULSE);
}

GAME_SYSTEM(Nested, it)
{
    assert_false(game_phase_run(it.world, GAME_PHASE_MANUAL, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "inside an update");
    assert_false(game_update(it.world, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "inside an update");
    NOTE("nested");
}

#define assert_update(dt, expected)          \
    do {                                     \
        assert_true(game_update(world, dt)); \
        assert_trace(probe, expected);       \
    } while (0)
#define assert_alpha(expected) assert_exactly(game_phase_alpha(world, GAME_PHASE_FIXED), expected)

static void enable_a_system_per_phase(void)
{
    ENABLE(FIRST);
    ENABLE(STEP);
    ENABLE(DRAW);
    ENABLE(LAST);
}

TEST(phases_run_in_order_whatever_the_priorities_and_leave_out_manual_ones)
{
    enable_a_system_per_phase();
    assert_update(0.5f, "first:0.5 step:0.25 step:0.25 last:0.5");
}

TEST(a_fixed_phase_carries_the_leftover_and_alpha_shows_it)
{
    ENABLE(STEP);
    assert_alpha(0);
    assert_update(0.125f, "");
    assert_alpha(0.5f);
    assert_update(0.1875f, "step:0.25");
    assert_alpha(0.25f);
    assert_update(0.4375f, "step:0.25 step:0.25");
    assert_alpha(0);
}

TEST(alpha_is_zero_without_a_rate)
{
    assert_update(0.125f, "");
    assert_exactly(game_phase_alpha(world, GAME_PHASE_EARLY), 0);
    assert_exactly(game_phase_alpha(world, GAME_PHASE_MANUAL), 0);
    assert_exactly(game_phase_alpha(world, 99), 0);
}

TEST(a_huge_dt_runs_max_steps_and_drops_the_rest)
{
    const float stalls[] = {1.125f, 1e9f, FLT_MAX, INFINITY};
    ENABLE(STEP);
    for (size_t i = 0; i < COUNT(stalls); i++) {
        assert_update(stalls[i], "step:0.25 step:0.25 step:0.25");
        assert_alpha(0);
        assert_update(0.125f, "");
        assert_update(0.125f, "step:0.25");
    }
}

TEST(exactly_max_steps_keeps_the_leftover)
{
    ENABLE(STEP);
    assert_update(0.875f, "step:0.25 step:0.25 step:0.25");
    assert_alpha(0.5f);
}

TEST(a_negative_or_nan_dt_is_refused_and_changes_nothing)
{
    const float refused[] = {-1, -FLT_MIN, -INFINITY, NAN, -NAN};
    assert_update(0.125f, "");
    enable_a_system_per_phase();
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_false(game_update(world, refused[i]));
        assert_one_error(probe, WEFT_ERROR_MISUSE, "dt");
        assert_false(game_phase_run(world, GAME_PHASE_MANUAL, refused[i]));
        assert_one_error(probe, WEFT_ERROR_MISUSE, "dt");
        assert_false(GAME_RUN_SYSTEM(world, Draw, refused[i]));
        assert_one_error(probe, WEFT_ERROR_MISUSE, "dt");
    }
    assert_update(0.125f, "first:0.125 step:0.25 last:0.125");
}

TEST(either_zero_is_a_good_dt)
{
    enable_a_system_per_phase();
    assert_update(0.0f, "first:0 last:0");
    assert_update(-0.0f, "first:-0 last:-0");
}

TEST(a_step_is_due_within_a_ten_thousandth_of_its_length)
{
    ENABLE(STEP);
    assert_update(0.25f * 0.99991f, "step:0.25");
    assert_alpha(0);
    assert_update(0.25f * 0.9998f, "");
    assert_true(game_phase_alpha(world, GAME_PHASE_FIXED) < 1);
}

TEST(running_a_phase_runs_it_once_and_leaves_its_clock_alone)
{
    assert_update(0.125f, "");
    enable_a_system_per_phase();
    assert_true(game_phase_run(world, GAME_PHASE_MANUAL, 2));
    assert_true(game_phase_run(world, GAME_PHASE_FIXED, 3));
    assert_true(game_phase_run(world, GAME_PHASE_LATE, 4));
    assert_trace(probe, "draw:2 step:3 last:4");
    assert_alpha(0.5f);
}

TEST(running_an_unknown_phase_is_misuse)
{
    assert_false(game_phase_run(world, GAME_PHASE_LATE + 1, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "phase 4");
}

TEST(running_a_phase_inside_an_update_is_refused_and_the_update_goes_on)
{
    ENABLE(NESTED);
    ENABLE(DRAW);
    ENABLE(LAST);
    assert_update(0, "nested last:0");
}

static void note_made(GameWorld *owner, float dt, UNUSED void *user)
{
    probe_note(game_world_user(owner), "made:%g", (double)dt);
}

TEST(a_system_made_at_run_time_joins_its_phase)
{
    enable_a_system_per_phase();
    game_system_create(world,
                       &(GameSystemDesc){.phase = GAME_PHASE_FIXED, .priority = 1, .update = note_made});
    assert_update(0.5f, "first:0.5 made:0.25 step:0.25 made:0.25 step:0.25 last:0.5");
}

TEST(an_interval_first_runs_after_its_full_length_with_that_as_dt)
{
    ENABLE(PULSE);
    assert_update(0, "");
    assert_update(0.375f, "");
    assert_update(0.375f, "pulse:0.5");
    assert_update(0.125f, "");
    assert_update(1.125f, "pulse:0.5 pulse:0.5 pulse:0.5");
}

TEST(an_interval_loses_no_frame_to_rounding)
{
    named('a');
    named('b');
    ENABLE(NAME_PULSE);
    for (int frame = 1; frame <= 3000; frame++)
        assert_update(1.0f / 60, frame % 6 ? "" : "a b");
}

TEST(an_interval_catches_up_by_64_runs_at_most)
{
    pulses = 0;
    ENABLE(PULSE);
    assert_true(game_update(world, 1000));
    assert_true(game_update(world, 0.375f));
    assert_int_equal(pulses, 64);
}

TEST(an_interval_that_disables_itself_stops_catching_up)
{
    last_pulse = pulses + 2;
    ENABLE(PULSE);
    assert_update(5, "pulse:0.5 pulse:0.5");
    last_pulse = 0;
}

TEST(an_interval_stands_still_while_disabled_or_removed)
{
    ENABLE(PULSE);
    assert_update(0.25f, "");
    DISABLE(PULSE);
    assert_update(10, "");
    ENABLE(PULSE);
    assert_update(0.125f, "");
    game_system_remove(world, GAME_SYSTEM_PULSE);
    assert_update(10, "");
    game_system_add(world, GAME_SYSTEM_PULSE);
    assert_update(0.125f, "pulse:0.5");
}

TEST(an_interval_in_a_fixed_phase_counts_steps)
{
    ENABLE(STEP);
    ENABLE(STEP_PULSE);
    assert_update(100, "step:0.25 step:0.25 step-pulse:0.5 step:0.25");
    assert_update(0.25f, "step:0.25 step-pulse:0.5");
}

TEST(running_an_interval_system_alone_leaves_its_clock_alone)
{
    ENABLE(PULSE);
    assert_update(0.25f, "");
    assert_true(GAME_RUN_SYSTEM(world, Pulse, 3));
    assert_trace(probe, "pulse:3");
    assert_update(0.25f, "pulse:0.5");
}

TEST(clearing_the_world_resets_every_clock)
{
    ENABLE(PULSE);
    ENABLE(STEP);
    assert_update(0.375f, "step:0.25");
    game_world_clear(world);
    assert_alpha(0);
    assert_update(0.1875f, "");
}

int test_phases(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(phases_run_in_order_whatever_the_priorities_and_leave_out_manual_ones),
        IN_BOTH(a_fixed_phase_carries_the_leftover_and_alpha_shows_it),
        IN_BOTH(alpha_is_zero_without_a_rate),
        IN_BOTH(a_huge_dt_runs_max_steps_and_drops_the_rest),
        IN_BOTH(exactly_max_steps_keeps_the_leftover),
        IN_BOTH(a_negative_or_nan_dt_is_refused_and_changes_nothing),
        IN_BOTH(either_zero_is_a_good_dt),
        IN_BOTH(a_step_is_due_within_a_ten_thousandth_of_its_length),
        IN_BOTH(running_a_phase_runs_it_once_and_leaves_its_clock_alone),
        IN_BOTH(running_an_unknown_phase_is_misuse),
        IN_BOTH(running_a_phase_inside_an_update_is_refused_and_the_update_goes_on),
        IN_BOTH(a_system_made_at_run_time_joins_its_phase),
        IN_BOTH(an_interval_first_runs_after_its_full_length_with_that_as_dt),
        IN_BOTH(an_interval_loses_no_frame_to_rounding),
        IN_BOTH(an_interval_catches_up_by_64_runs_at_most),
        IN_BOTH(an_interval_that_disables_itself_stops_catching_up),
        IN_BOTH(an_interval_stands_still_while_disabled_or_removed),
        IN_BOTH(an_interval_in_a_fixed_phase_counts_steps),
        IN_BOTH(running_an_interval_system_alone_leaves_its_clock_alone),
        IN_BOTH(clearing_the_world_resets_every_clock),
    };
    return cmocka_run_group_tests_name("phases", tests, NULL, NULL);
}
