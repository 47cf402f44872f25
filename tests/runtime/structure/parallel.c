/* The same features from parallel systems: on one thread, on four, and on four in fixed memory. */
#include "crowd.weft.h"
#include "world_fixture.h"

/* Enough units that their work is shared among threads. */
enum { UNITS = 12000, ECHO = 1000 };

#define SWITCH(system, on) assert_true(game_system_set_enabled(world, GAME_SYSTEM_##system, on))

static WeftEntity units[UNITS];

GAME_SYSTEM(Age, it)
{
    it.unit->age += it.dt;
}
GAME_SYSTEM(Pulse, it)
{
    it.unit->pulses += it.dt == 0.5f;
}
GAME_SYSTEM(Promote, it)
{
    it.unit->rank = (it.unit->rank + 7 * it.unit->number) % UNITS;
}
GAME_SYSTEM(Parade, it)
{
    it.log->numbers[it.log->count++] = it.unit->rank;
}
GAME_SYSTEM(Speak, it)
{
    game_report_defer_emit(it.commands, (GameReport){it.unit->number});
}
GAME_SYSTEM(Record, it)
{
    it.log->numbers[it.log->count++] = it.report->number;
}

GAME_SYSTEM(Salute, it)
{
    game_salutation_defer_emit(it.commands, (GameSalutation){it.entity});
}

GAME_SYSTEM(Echo, it)
{
    it.tally->sum += it.report->number;
    game_report_defer_emit(it.commands, (GameReport){it.report->number + ECHO});
}

GAME_SYSTEM(Ask, it)
{
    if (it.wish->target)
        game_child_of_defer_link(it.commands, it.entity, it.wish->target);
    else
        game_child_of_defer_unlink(it.commands, it.entity);
}

GAME_SYSTEM(Breed, it)
{
    WeftEntity child = game_entity_defer_create(it.commands);
    WeftEntity grandchild = game_entity_defer_create(it.commands);
    game_child_of_defer_link(it.commands, grandchild, child);
    game_child_of_defer_link(it.commands, child, it.entity);
}

GAME_SYSTEM(Obey, it)
{
    it.unit->rank = game_boss_peek(it.boss_map, game_child_of_peek(it.child_of_map, it.child_of))->number;
}

static int create_with(unsigned threads, void *memory, size_t size)
{
    probe = (Probe){0};
    WeftWorldDesc desc = probe_desc(&probe);
    desc.threads = threads;
    desc.memory = memory;
    desc.memory_size = size;
    world = game_world_create(&desc);
    for (int32_t i = 0; world && i < UNITS; i++) {
        units[i] = game_entity_create(world);
        game_unit_set(world, units[i], (GameUnit){.number = i});
    }
    return world ? 0 : -1;
}

static int on_one_thread(UNUSED void **state)
{
    return create_with(1, NULL, 0);
}

static int on_four_threads(UNUSED void **state)
{
    return create_with(4, NULL, 0);
}

static int in_fixed_memory(UNUSED void **state)
{
    static unsigned char memory[GAME_WORLD_BYTES + (size_t)UNITS * 512]; /* with room for their commands */
    return create_with(4, memory, sizeof memory);
}

TEST(fixed_steps_and_intervals_catch_up)
{
    SWITCH(AGE, true);
    SWITCH(PULSE, true);
    for (int frame = 0; frame < 3; frame++)
        assert_true(game_update(world, frame ? 1.25f : 0.125f));
    GAME_EACH (world, Unit, it) {
        assert_exactly(it.unit->age, 2.5f);
        assert_int_equal(it.unit->pulses, 5);
    }
}

TEST(an_order_uses_the_keys_that_a_neighbour_just_wrote)
{
    SWITCH(PROMOTE, true);
    SWITCH(PARADE, true);
    assert_true(game_update(world, 0));
    assert_int_equal(game_log_get(world)->count, UNITS);
    for (int i = 0; i < UNITS; i++)
        assert_int_equal(game_log_get(world)->numbers[i], UNITS - 1 - i);
}

TEST(an_ordered_systems_commands_apply_in_its_order_though_it_reads_no_key)
{
    SWITCH(PROMOTE, true);
    SWITCH(SALUTE, true);
    assert_true(game_update(world, 0));
    int32_t rank = 0;
    GAME_EACH_EVENT (world, Salutation, it) {
        assert_int_equal(game_unit_get(world, it.salutation->from)->rank, rank++);
    }
    assert_int_equal(rank, UNITS);
}

TEST(deferred_events_arrive_in_entity_order_step_by_step)
{
    SWITCH(SPEAK, true);
    SWITCH(RECORD, true);
    assert_true(game_update(world, 0.5f));
    assert_true(game_update(world, 0));
    assert_int_equal(game_log_get(world)->count, 2 * UNITS);
    for (int i = 0; i < 2 * UNITS; i++)
        assert_int_equal(game_log_get(world)->numbers[i], i % UNITS);
}

TEST(two_readers_share_events_and_what_one_defers_waits_for_their_next_runs)
{
    SWITCH(RECORD, true);
    SWITCH(ECHO, true);
    game_report_emit(world, (GameReport){1});
    game_report_emit(world, (GameReport){2});
    assert_true(game_update(world, 0));
    assert_int_equal(game_tally_get(world)->sum, 3);
    assert_true(game_update(world, 0));
    const int32_t expected[] = {1, 2, ECHO + 1, ECHO + 2};
    assert_int_equal(game_log_get(world)->count, 4);
    assert_memory_equal(game_log_get(world)->numbers, expected, sizeof expected);
}

TEST(deferred_links_apply_in_entity_order_and_so_do_unlinks)
{
    SWITCH(ASK, true);
    for (int i = 1; i < UNITS; i++)
        game_wish_set(world, units[i], (GameWish){units[0]});
    assert_true(game_update(world, 0));
    for (int i = 1; i < UNITS; i += 2)
        game_wish_set(world, units[i], (GameWish){WEFT_NO_ENTITY});
    assert_true(game_update(world, 0));
    int next = 2;
    GAME_EACH_SOURCE (world, ChildOf, units[0], it) {
        assert_int_equal(it.entity, units[next]);
        next += 2;
    }
    assert_int_equal(next, UNITS);
}

TEST(of_deferred_links_that_form_a_ring_the_last_is_refused)
{
    SWITCH(ASK, true);
    for (int i = 0; i < UNITS; i++)
        game_wish_set(world, units[i], (GameWish){units[(i + 1) % UNITS]});
    game_update(world, 0);
    assert_one_error(probe, WEFT_ERROR_CYCLE, "ChildOf");
    assert_int_equal(game_child_of_count(world), UNITS - 1);
    assert_false(game_child_of_has(world, units[UNITS - 1]));
}

TEST(deferred_entities_link_to_each_other_and_die_with_their_parent)
{
    SWITCH(BREED, true);
    for (int i = 0; i < UNITS; i++)
        game_fertile_add(world, units[i]);
    assert_true(game_update(world, 0));
    for (int i = 0; i < UNITS; i++) {
        assert_int_equal(game_entity_count(world), 3 * (UNITS - i));
        game_entity_destroy(world, units[i]);
    }
}

TEST(a_lookup_follows_links_beyond_the_row)
{
    SWITCH(OBEY, true);
    for (int32_t i = 0; i < UNITS; i++) {
        WeftEntity parent = game_entity_create(world), boss = game_entity_create(world);
        game_boss_set(world, boss, (GameBoss){-i});
        game_child_of_link(world, parent, boss);
        game_child_of_link(world, units[i], parent);
    }
    assert_true(game_update(world, 0));
    GAME_EACH (world, Unit, it) {
        assert_int_equal(it.unit->rank, -it.unit->number);
    }
}

static int run_all(UNUSED const char *group, CMFixtureFunction create)
{
#define CROWD_TEST(name) cmocka_unit_test_setup_teardown(name, create, destroy_world)
    const struct CMUnitTest tests[] = {
        CROWD_TEST(fixed_steps_and_intervals_catch_up),
        CROWD_TEST(an_order_uses_the_keys_that_a_neighbour_just_wrote),
        CROWD_TEST(an_ordered_systems_commands_apply_in_its_order_though_it_reads_no_key),
        CROWD_TEST(deferred_events_arrive_in_entity_order_step_by_step),
        CROWD_TEST(two_readers_share_events_and_what_one_defers_waits_for_their_next_runs),
        CROWD_TEST(deferred_links_apply_in_entity_order_and_so_do_unlinks),
        CROWD_TEST(of_deferred_links_that_form_a_ring_the_last_is_refused),
        CROWD_TEST(deferred_entities_link_to_each_other_and_die_with_their_parent),
        CROWD_TEST(a_lookup_follows_links_beyond_the_row),
    };
    return cmocka_run_group_tests_name(group, tests, NULL, NULL);
}

int main(void)
{
    return (run_all("one thread", on_one_thread) | run_all("four threads", on_four_threads) |
            run_all("fixed memory", in_fixed_memory)) != 0;
}
