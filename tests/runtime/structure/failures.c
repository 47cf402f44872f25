/* Running out of memory. */
#include "fixture.h"

enum { NODES = 150 };

/* After a failure, checks that it was reported once. */
static bool failed(bool succeeded)
{
    if (!succeeded)
        assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
    assert_int_equal(probe.errors, 0);
    return !succeeded;
}

static size_t children_of(WeftEntity parent)
{
    size_t count = 0;
    GAME_EACH_SOURCE (world, ChildOf, parent, it) {
        count++;
    }
    return count;
}

static void link_or_retry(WeftEntity source, WeftEntity target)
{
    WeftEntity before = game_child_of_target(world, source);
    size_t links = game_child_of_count(world), old_siblings = children_of(before),
           siblings = children_of(target);
    if (failed(game_child_of_link(world, source, target))) {
        assert_int_equal(game_child_of_target(world, source), before);
        assert_int_equal(game_child_of_count(world), links);
        assert_int_equal(children_of(before), old_siblings);
        assert_true(game_child_of_link(world, source, target));
    }
    assert_int_equal(children_of(target), siblings + 1);
}

static void link_and_relink(const WeftEntity *nodes)
{
    for (size_t i = 1; i < NODES; i++)
        link_or_retry(nodes[i], nodes[0]);
    for (size_t i = 2; i < NODES; i++)
        link_or_retry(nodes[i], nodes[i - 1]);
    game_entity_destroy(world, nodes[0]);
    assert_int_equal(game_entity_count(world), 0);
}

static int32_t sounds_in_sequence(void)
{
    int32_t count = 0;
    GAME_EACH_EVENT (world, Sound, it) {
        assert_int_equal(it.sound->n, count++);
    }
    return count;
}

static void emit_many(UNUSED const WeftEntity *nodes)
{
    for (int32_t n = 0; n < 100; n++) {
        if (failed(game_sound_emit(world, (GameSound){n})))
            assert_true(game_sound_emit(world, (GameSound){n}));
    }
    assert_int_equal(sounds_in_sequence(), 100);
}

static void update_in_order(const WeftEntity *nodes)
{
    size_t fail_in = probe.fail_at - probe.allocations;
    probe.fail_at = 0;
    game_keys_add(world, nodes[0])->f32 = 2;
    game_keys_add(world, nodes[NODES - 1])->f32 = 1;
    game_name_get(world, nodes[0])->letter = 'z';
    probe.fail_at = probe.allocations + fail_in;
    ENABLE(BY_F32);
    ENABLE(LAST);
    if (failed(game_update(world, 0))) {
        assert_trace(probe, "last:0");
        assert_true(game_update(world, 0));
    }
    assert_trace(probe, "last:0 n z");
}

static void fail_each_allocation_of(void (*work)(const WeftEntity *nodes))
{
    size_t refused = 0;
    do {
        assert_int_equal(create_world(NULL), 0);
        WeftEntity nodes[NODES];
        for (size_t i = 0; i < NODES; i++)
            nodes[i] = named('n');
        probe.fail_at = probe.allocations + refused + 1;
        work(nodes);
        assert_int_equal(destroy_world(NULL), 0);
        refused += probe.refusals;
    } while (probe.refusals);
    assert_true(refused > 0);
}

TEST(a_link_that_fails_keeps_the_old_one)
{
    fail_each_allocation_of(link_and_relink);
}

TEST(an_event_that_fails_keeps_those_waiting)
{
    fail_each_allocation_of(emit_many);
}

TEST(a_system_that_cannot_sort_is_skipped_and_the_others_run)
{
    fail_each_allocation_of(update_in_order);
}

TEST(events_that_use_up_fixed_memory_fail_cleanly_and_starve_nothing_else)
{
    int32_t sent = 0;
    while (!failed(game_sound_emit(world, (GameSound){sent})))
        sent++;
    assert_true(sent >= 1024);
    assert_int_equal(sounds_in_sequence(), sent);
    game_sound_clear(world);
    assert_true(game_sound_emit(world, (GameSound){0}));

    WeftEntity last = named('n');
    for (int i = 1; i < 512; i++) {
        WeftEntity next = named('n');
        assert_true(game_child_of_link(world, next, last));
        assert_non_null(game_keys_add(world, next));
        last = next;
    }
    assert_true(GAME_RUN_SYSTEM(world, ByDepth, 0));
}

int test_failures(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_that_fails_keeps_the_old_one),
        cmocka_unit_test(an_event_that_fails_keeps_those_waiting),
        cmocka_unit_test(a_system_that_cannot_sort_is_skipped_and_the_others_run),
        FIXED_TEST(events_that_use_up_fixed_memory_fail_cleanly_and_starve_nothing_else),
    };
    return cmocka_run_group_tests_name("failures", tests, NULL, NULL);
}
