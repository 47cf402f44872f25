/* When parallel systems run, on which threads, and when their commands apply. */
#include "stage.h"

#include <fenv.h>

static WeftSystemId earlier;
static uint64_t wait_ns;
static uint32_t later_began;
static bool met;

static void wait_for_the_later(WeftSystemId id)
{
    if (id == earlier)
        met = await_flag(&later_began, wait_ns);
    else
        weft_atomic_store(&later_began, 1);
    stay_busy(200000);
}

/* Whether the second system begins before the first has ended, if that one waits so long. */
static bool overlap(WeftSystemId first, WeftSystemId second, uint64_t ns)
{
    GameWorld *world = open_stage(2, 1, NULL);
    game_value_add(world, game_cue_first(world));
    game_system_set_enabled(world, first, true);
    game_system_set_enabled(world, second, true);
    game_system_set_priority(world, first, 2);
    game_system_set_priority(world, second, 1);
    stage.enter = wait_for_the_later;
    earlier = first;
    wait_ns = 0;
    game_update(world, 0);
    wait_ns = ns;
    later_began = 0;
    game_update(world, 0);
    assert_true(later_began);
    close_stage();
    return met;
}

TEST(neighbours_overlap_if_they_share_nothing_or_only_read_it)
{
    assert_true(overlap(GAME_SYSTEM_WRITE_LEFT, GAME_SYSTEM_WRITE_RIGHT, PATIENCE_NS));
    assert_true(overlap(GAME_SYSTEM_READ_LEFT, GAME_SYSTEM_READ_LEFT_TOO, PATIENCE_NS));
    assert_true(overlap(GAME_SYSTEM_WRITE_VALUE, GAME_SYSTEM_WRITE_LEFT, PATIENCE_NS));
}

TEST(a_system_waits_if_it_or_its_neighbour_writes_what_the_other_uses)
{
    const uint64_t ns = 20000000;
    assert_false(overlap(GAME_SYSTEM_WRITE_LEFT, GAME_SYSTEM_WRITE_LEFT_TOO, ns));
    assert_false(overlap(GAME_SYSTEM_WRITE_LEFT, GAME_SYSTEM_READ_LEFT, ns));
    assert_false(overlap(GAME_SYSTEM_READ_LEFT, GAME_SYSTEM_WRITE_LEFT, ns));
    assert_false(overlap(GAME_SYSTEM_LOOK_UP_VALUE, GAME_SYSTEM_WRITE_VALUE, ns));
    assert_false(overlap(GAME_SYSTEM_WRITE_VALUE, GAME_SYSTEM_LOOK_UP_VALUE, ns));
}

static void create_numbered(GameCommands *commands, UNUSED WeftEntity entity, uint32_t cue)
{
    game_value_defer_set(commands, game_entity_defer_create(commands), (GameValue){(int32_t)cue});
}

static int32_t next_number;

static void expect_next_number(GameWorld *world, WeftEntity entity, UNUSED void *user)
{
    assert_int_equal(game_value_get(world, entity)->number, next_number++);
}

TEST(a_split_system_visits_scattered_members_once_and_its_commands_keep_their_order)
{
    GameWorld *world = open_stage(8, 0, create_numbered);
    uint64_t seed = 1;
    for (uint32_t cue = 0; cue < CROWD; cue++) {
        for (uint32_t gap = cue % 200 == 100 ? 5000 : random_below(&seed, 12); gap > 0; gap--)
            game_entity_create(world);
        game_cue_set(world, game_entity_create(world), (GameCue){cue});
    }
    rehearse(0);
    next_number = 0;
    game_value_listen(world, &(GameListener){.added = expect_next_number});
    update_with_workers(0);
    assert_int_equal(next_number, CROWD);
    close_stage();
}

TEST(little_work_stays_on_the_callers_thread)
{
    GameWorld *world = open_stage(4, CROWD, create_numbered);
    stage.visit_ns = 10000; /* which the world cannot know yet */
    witness_begin(false);
    game_update(world, 0);
    assert_false(witness_end());
    update_with_workers(0);
    assert_int_equal(game_value_count(world), 2 * CROWD);
    close_stage();
}

static void count_on_the_caller(UNUSED GameWorld *world, UNUSED WeftEntity entity, void *count)
{
    *(int *)count += witness_is_caller();
}

static void process_slowly(GameWorld *world, WeftEntity entity, UNUSED float dt, void *count)
{
    stay_busy(stage.visit_ns);
    count_on_the_caller(world, entity, count);
}

TEST(listeners_and_ordinary_systems_run_on_the_callers_thread)
{
    GameWorld *world = open_stage(4, CROWD, create_numbered);
    int heard = 0;
    int processed = 0;
    game_value_listen(world, &(GameListener){.added = count_on_the_caller, .user = &heard});
    game_system_create(
        world, &(GameSystemDesc){.family = GAME_FAMILY_CUE, .process = process_slowly, .user = &processed});
    rehearse(0);
    processed = 0;
    update_with_workers(0);
    assert_int_equal(heard, CROWD);
    assert_int_equal(processed, CROWD);
    close_stage();
}

static void note_first_handle(GameCommands *commands, UNUSED WeftEntity entity, uint32_t cue)
{
    if (cue == 0)
        probe_note(&stage.probe, "%llx", (unsigned long long)game_entity_defer_create(commands));
}

TEST(turns_that_only_read_also_follow_each_other)
{
    Probe seen[2];
    for (unsigned threads = 1; threads <= 2; threads++) {
        GameWorld *world = open_stage(threads, CROWD, note_first_handle);
        game_system_set_enabled(world, GAME_SYSTEM_SCRIPT, false);
        game_system_set_enabled(world, GAME_SYSTEM_WATCH, true);
        rehearse(1);
        assert_true(game_update(world, 30));
        assert_int_equal(game_entity_count(world), CROWD + 30);
        seen[threads - 1] = stage.probe;
        close_stage();
    }
    assert_string_equal(seen[0].trace, seen[1].trace);
}

TEST(an_interval_catches_up_one_turn_after_another)
{
    GameWorld *world = open_stage(3, CROWD, create_numbered);
    game_system_set_enabled(world, GAME_SYSTEM_SCRIPT, false);
    game_system_set_enabled(world, GAME_SYSTEM_PULSE, true);
    GAME_EACH (world, Cue, it) {
        game_value_set(world, it.entity, (GameValue){0});
    }
    rehearse(1);
    GAME_EACH (world, Value, it) {
        it.value->number = 0;
    }
    next_number = CROWD;
    game_value_listen(world, &(GameListener){.added = expect_next_number});
    assert_true(game_update(world, 0.5F));
    assert_int_equal(next_number, CROWD);
    update_with_workers(2.5F);
    assert_int_equal(next_number, 4 * CROWD);
    close_stage();
}

static void do_nothing(UNUSED GameCommands *commands, UNUSED WeftEntity entity, UNUSED uint32_t cue)
{
}

/* Whatever a test enables then shares a stretch with a slow system, and so runs in a wave. */
static GameWorld *open_busy_stage(void)
{
    GameWorld *world = open_stage(3, CROWD, do_nothing);
    rehearse(0);
    return world;
}

TEST(an_event_system_takes_each_event_once_and_in_order)
{
    GameWorld *world = open_busy_stage();
    game_system_set_enabled(world, GAME_SYSTEM_ANSWER, true);
    trace_values();
    for (int32_t number = 1; number <= 3; number++)
        game_ping_emit(world, (GamePing){number});
    update_with_workers(0);
    assert_trace(stage.probe, "1 2 3");
    update_with_workers(0);
    update_with_workers(0);
    assert_trace(stage.probe, "9");
    assert_int_equal(game_left_get(world)->number, 1239);
    close_stage();
}

TEST(an_ordered_system_visits_and_commands_in_its_order)
{
    GameWorld *world = open_busy_stage();
    game_system_set_enabled(world, GAME_SYSTEM_DESCEND, true);
    for (int32_t i = 1; i <= 4; i++)
        game_value_set(world, game_entity_create(world), (GameValue){i * 2 % 5});
    trace_values();
    update_with_workers(0);
    assert_int_equal(game_right_get(world)->number, 4321);
    assert_trace(stage.probe, "-4 -3 -2 -1");
    close_stage();
}

static void create_first_only(GameCommands *commands, WeftEntity entity, uint32_t cue)
{
    if (cue == 0)
        create_numbered(commands, entity, 5);
}

static void note_ordinary(UNUSED GameWorld *world, UNUSED float dt, UNUSED void *user)
{
    probe_note(&stage.probe, "ordinary");
}

TEST(commands_apply_in_system_order_before_the_next_ordinary_system)
{
    GameWorld *world = open_busy_stage();
    stage.script = create_first_only;
    game_system_set_enabled(world, GAME_SYSTEM_ANSWER, true);
    game_system_set_enabled(world, GAME_SYSTEM_DESCEND, true);
    trace_values();
    game_system_create(world, &(GameSystemDesc){.update = note_ordinary, .priority = -1});
    game_ping_emit(world, (GamePing){2});
    update_with_workers(0);
    assert_trace(stage.probe, "5 2 ordinary"); /* Descend found no Value yet */
    game_system_set_priority(world, GAME_SYSTEM_DESCEND, -2);
    update_with_workers(0);
    assert_trace(stage.probe, "5 ordinary -5 -5 -2");
    close_stage();
}

static WeftEntity kept;

static void use_the_last_visits_handle(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity fresh = game_entity_defer_create(commands);
    assert_int_not_equal(fresh, kept);
    game_value_defer_add(commands, kept);
    game_friends_defer_set(commands, entity, (GameFriends){.best = kept});
    kept = fresh;
}

TEST(a_deferred_handle_is_dead_in_another_visit_or_update)
{
    for (uint32_t cues = 1; cues <= 2; cues++) {
        GameWorld *world = open_stage(1, cues, use_the_last_visits_handle);
        kept = WEFT_NO_ENTITY;
        for (int frame = 0; frame < 3; frame++)
            assert_true(game_update(world, 0));
        assert_int_equal(game_entity_count(world), 4 * cues);
        assert_int_equal(game_value_count(world), 0);
        assert_false(game_entity_alive(world, kept));
        GAME_EACH (world, Friends, it) {
            assert_false(game_entity_alive(world, it.friends->best));
        }
        close_stage();
    }
}

static void create_systems(GameWorld *world, UNUSED WeftEntity entity, UNUSED void *user)
{
    for (int i = 0; i < 20; i++)
        game_system_remove(world, game_system_create(world, &(GameSystemDesc){.update = note_ordinary}));
}

TEST(a_listener_may_create_systems_while_commands_apply)
{
    GameWorld *world = open_stage(2, 5, create_numbered);
    game_value_listen(world, &(GameListener){.added = create_systems});
    game_system_create(world, &(GameSystemDesc){.update = note_ordinary});
    assert_true(game_update(world, 0));
    assert_int_equal(game_value_count(world), 5);
    assert_trace(stage.probe, "ordinary");
    close_stage();
}

static void submit_and_destroy(GameCommands *commands, UNUSED WeftEntity entity, UNUSED uint32_t cue)
{
    WeftEntity fresh = game_entity_defer_create(commands);
    game_commands_submit(commands);
    assert_int_equal(game_commands_resolve(commands, fresh), WEFT_NO_ENTITY);
    game_commands_destroy(commands);
    game_frozen_defer_add(commands, fresh);
}

TEST(submitting_or_destroying_a_systems_own_commands_does_nothing)
{
    GameWorld *world = open_stage(1, 2, submit_and_destroy);
    assert_true(game_update(world, 0));
    assert_int_equal(game_frozen_count(world), 2);
    close_stage();
}

TEST(a_bare_world_runs_a_parallel_system_only_when_asked)
{
    stage = (Stage){.script = create_numbered};
    GameWorld *world = game_world_create_bare(&(WeftWorldDesc){.threads = 2});
    game_system_set_enabled(world, GAME_SYSTEM_SCRIPT, true);
    game_cue_add(world, game_entity_create(world));
    assert_true(game_update(world, 0));
    assert_int_equal(game_value_count(world), 0);
    assert_true(GAME_RUN_SYSTEM(world, Script, 0));
    assert_int_equal(game_value_count(world), 1);
    game_world_destroy(world);
}

TEST(timing_counts_a_split_run_once_with_all_its_visits)
{
    GameWorld *world = open_busy_stage();
    game_timing_enable(world, true);
    update_with_workers(0);
    assert_int_equal(game_timing_of(world, GAME_SYSTEM_SCRIPT).calls, 1);
    assert_int_equal(game_timing_of(world, GAME_SYSTEM_SCRIPT).visits, CROWD);
    close_stage();
}

static void freeze_if_rounding_up(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    volatile float tiny = 1e-20F;
    if (1 + tiny > 1)
        game_frozen_defer_add(commands, entity);
}

TEST(workers_round_as_the_caller_does)
{
#if !defined(__x86_64__) && !defined(_M_X64) && !defined(__aarch64__)
    skip();
#endif
    GameWorld *world = open_stage(2, CROWD, freeze_if_rounding_up);
    rehearse(0);
    update_with_workers(0);
    assert_int_equal(game_frozen_count(world), 0);
    fesetround(FE_UPWARD);
    update_with_workers(0);
    fesetround(FE_TONEAREST);
    assert_int_equal(game_frozen_count(world), CROWD);
    close_stage();
}

static void create_and_destroy(GameCommands *commands, UNUSED WeftEntity entity, uint32_t cue)
{
    WeftEntity pet = game_pet_defer_spawn(commands, NULL);
    game_value_defer_set(commands, pet, (GameValue){(int32_t)cue});
    game_entity_defer_destroy(commands, pet);
}

TEST(a_warm_frame_allocates_nothing_however_it_is_split)
{
    GameWorld *world = open_stage(8, CROWD, create_and_destroy);
    game_update(world, 0); /* in one piece */
    size_t allocations = stage.probe.allocations;
    rehearse(0);
    for (uint64_t frame = 1; frame <= 20; frame++) {
        stage.visit_ns = SLOW_NS * (1 + frame % 8);
        update_with_workers(0);
    }
    assert_int_equal(stage.probe.allocations, allocations);
    close_stage();
}

int test_systems(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_overlap_if_they_share_nothing_or_only_read_it),
        cmocka_unit_test(a_system_waits_if_it_or_its_neighbour_writes_what_the_other_uses),
        cmocka_unit_test(a_split_system_visits_scattered_members_once_and_its_commands_keep_their_order),
        cmocka_unit_test(little_work_stays_on_the_callers_thread),
        cmocka_unit_test(listeners_and_ordinary_systems_run_on_the_callers_thread),
        cmocka_unit_test(turns_that_only_read_also_follow_each_other),
        cmocka_unit_test(an_interval_catches_up_one_turn_after_another),
        cmocka_unit_test(an_event_system_takes_each_event_once_and_in_order),
        cmocka_unit_test(an_ordered_system_visits_and_commands_in_its_order),
        cmocka_unit_test(commands_apply_in_system_order_before_the_next_ordinary_system),
        cmocka_unit_test(a_deferred_handle_is_dead_in_another_visit_or_update),
        cmocka_unit_test(a_listener_may_create_systems_while_commands_apply),
        cmocka_unit_test(submitting_or_destroying_a_systems_own_commands_does_nothing),
        cmocka_unit_test(a_bare_world_runs_a_parallel_system_only_when_asked),
        cmocka_unit_test(timing_counts_a_split_run_once_with_all_its_visits),
        cmocka_unit_test(workers_round_as_the_caller_does),
        cmocka_unit_test(a_warm_frame_allocates_nothing_however_it_is_split),
    };
    return cmocka_run_group_tests_name("parallel systems", tests, NULL, NULL);
}
