/* Long intervals, systems that come and go, and orders of few members in a large world. */
#include "game.weft.h"
#include "world/module.h"
#include "world_fixture.h"

static long steps, minutes, rounds, hours;

GAME_SYSTEM(Step, it)
{
    steps++;
}

GAME_SYSTEM(Minute, it)
{
    assert_int_equal(steps, ++minutes * 3600);
}

GAME_SYSTEM(Round, it)
{
    assert_int_equal(steps, ++rounds * 18000);
}

GAME_SYSTEM(Hour, it)
{
    assert_int_equal(steps, ++hours * 216000);
}

GAME_SYSTEM(ByRank, it)
{
    probe_note(&probe, "%d", (int)it.unit->rank);
}

TEST(long_intervals_fire_on_their_exact_steps)
{
    steps = 0;
    for (int i = 0; i < 216000; i++)
        game_update(world, 1.0f / 60);
    assert_true(minutes == 60 && rounds == 12 && hours == 1);
}

static void note_name(UNUSED GameWorld *updated, UNUSED float dt, void *name)
{
    probe_note(&probe, "%s", (const char *)name);
}

static WeftSystemId create(char *name, int32_t priority)
{
    return game_system_create(
        world, &(GameSystemDesc){.update = note_name, .user = name, .name = name, .priority = priority});
}

TEST(a_destroyed_system_is_absent_until_another_takes_its_id)
{
    WeftManager *manager = game_world_manager(world);
    WeftSystemId first = create("first", 0);
    WeftSystemId second = create("second", 0);
    game_timing_enable(world, true);
    game_update(world, 1.0f / 60);
    assert_true(game_system_added(world, first) && game_system_destroy(world, first));
    assert_false(game_system_added(world, first) || game_system_destroy(world, first) ||
                 game_system_add(world, first) || game_system_set_enabled(world, first, true) ||
                 game_system_set_priority(world, first, 1));
    assert_string_equal(weft_system_name(manager, first), "");
    assert_int_equal(weft_system_find(manager, "first"), WEFT_NO_SYSTEM);
    assert_int_equal(weft_system_find(manager, ""), WEFT_NO_SYSTEM);
    assert_int_equal(weft_system_find(manager, "second"), second);

    assert_int_equal(create("third", 0), first);
    assert_int_equal(game_timing_of(world, first).calls, 0);
    game_update(world, 1.0f / 60);
    assert_trace(probe, "first second second third");
    assert_int_equal(game_timing_of(world, first).calls, 1);
    assert_int_equal(game_timing_of(world, second).calls, 2);
}

TEST(a_declared_system_can_only_be_removed)
{
    assert_false(game_system_destroy(world, GAME_SYSTEM_STEP));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Step");
    assert_true(game_system_added(world, GAME_SYSTEM_STEP) && game_system_remove(world, GAME_SYSTEM_STEP));
    assert_false(game_system_added(world, GAME_SYSTEM_STEP) || game_system_added(world, 99));
}

static void replace_self(GameWorld *updated, UNUSED WeftEntity entity, UNUSED float dt, void *id)
{
    probe_note(&probe, "old");
    game_system_destroy(updated, *(WeftSystemId *)id);
    create("new", 0);
}

TEST(a_system_that_destroys_itself_stops_at_once)
{
    for (int i = 0; i < 3; i++)
        game_unit_add(world, game_entity_create(world));
    WeftSystemId id = game_system_create(
        world, &(GameSystemDesc){.process = replace_self, .family = GAME_FAMILY_UNIT, .user = &id});
    game_update(world, 2.0f / 60);
    assert_trace(probe, "old");
    game_update(world, 1.0f / 60);
    assert_trace(probe, "new");
}

TEST(systems_that_come_and_go_take_no_more_memory)
{
    size_t bytes = 0;
    for (int i = 0; i < 1000; i++) {
        WeftSystemId id = create("brief", 0);
        game_update(world, 0);
        game_system_destroy(world, id);
        bytes = i ? bytes : probe.live_bytes;
    }
    assert_int_equal(probe.live_bytes, bytes);
}

TEST(any_priorities_are_sorted_with_ties_in_the_order_added)
{
    static char names[26][2];
    int32_t priorities[26];
    uint64_t seed = 1;
    for (int i = 0; i < 26; i++) {
        names[i][0] = (char)('a' + i);
        create(names[i], priorities[i] = (int32_t)random_below(&seed, 7));
    }
    Probe expected = {0};
    for (int i = 0; i < 7 * 26; i++) {
        if (priorities[i % 26] == 6 - i / 26)
            probe_note(&expected, "%s", names[i % 26]);
    }
    game_update(world, 1.0f / 60);
    assert_trace(probe, expected.trace);
}

static size_t bytes_of_the_order(size_t scenery)
{
    game_world_clear(world);
    WeftEntity parent = WEFT_NO_ENTITY;
    for (size_t i = 0; i < scenery; i++) {
        WeftEntity entity = game_entity_create(world);
        if (i % (scenery / 4) == 0)
            game_unit_set(world, entity, (GameUnit){(int32_t)(3 - i / (scenery / 4))});
        if (i % (scenery / 4) == 0 && i < scenery / 2) {
            game_child_of_link(world, entity, parent);
            parent = entity;
        }
    }
    size_t before = probe.live_bytes;
    game_phase_run(world, GAME_PHASE_SORTED, 0);
    assert_trace(probe, "0 1 3 2");
    return probe.live_bytes - before;
}

TEST(an_order_takes_memory_for_its_members_alone)
{
    assert_in_range(bytes_of_the_order(400), 1, 4096);
    assert_int_equal(bytes_of_the_order(40000), 0);
}

static bool first_allows;

#define OBSERVER(name, allows)                                                   \
    static bool name##_allows(UNUSED WeftManager *observed)                      \
    {                                                                            \
        probe_note(&probe, #name "?");                                           \
        return allows;                                                           \
    }                                                                            \
    static void name##_before(UNUSED WeftManager *observed, UNUSED float dt)     \
    {                                                                            \
        probe_note(&probe, #name "{");                                           \
    }                                                                            \
    static void name##_after(UNUSED WeftManager *observed)                       \
    {                                                                            \
        probe_note(&probe, #name "}");                                           \
    }                                                                            \
    static size_t name##_around(WeftWork *work)                                  \
    {                                                                            \
        probe_note(&probe, #name "(");                                           \
        size_t visits = weft_work_do(work);                                      \
        probe_note(&probe, #name ")%d", (int)visits);                            \
        return visits;                                                           \
    }                                                                            \
    static const WeftObserver name##_observer = {.allows_update = name##_allows, \
                                                 .before_update = name##_before, \
                                                 .after_update = name##_after,   \
                                                 .around_work = name##_around};  \
    static const WeftModuleOps name##_ops = {.observer = &name##_observer}

OBSERVER(a, first_allows);
OBSERVER(b, true);

/* They stand in for two modules that this world does not use, one on each side of timing. */
TEST(every_observer_hears_of_an_update_and_any_can_hold_it)
{
    WeftManager *manager = game_world_manager(world);
    assert_non_null(weft_module_join(manager, WEFT_MODULE_PROGRAM, sizeof(WeftModule), &a_ops));
    assert_non_null(weft_module_join(manager, WEFT_MODULE_INSPECTOR, sizeof(WeftModule), &b_ops));
    assert_true(game_timing_enable(world, true));
    game_system_remove(world, GAME_SYSTEM_STEP);
    WeftSystemId id = create("run", 0);
    first_allows = true;
    assert_true(game_update(world, 1.0f / 60));
    assert_trace(probe, "a? b? a{ b{ a( b( run b)1 a)1 a} b}");
    assert_int_equal(weft_timing_of(manager, id).visits, 1);
    first_allows = false;
    assert_true(game_update(world, 1.0f / 60));
    assert_trace(probe, "a? b?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(long_intervals_fire_on_their_exact_steps),
        WORLD_TEST(a_destroyed_system_is_absent_until_another_takes_its_id),
        WORLD_TEST(a_declared_system_can_only_be_removed),
        WORLD_TEST(a_system_that_destroys_itself_stops_at_once),
        WORLD_TEST(systems_that_come_and_go_take_no_more_memory),
        WORLD_TEST(any_priorities_are_sorted_with_ties_in_the_order_added),
        WORLD_TEST(an_order_takes_memory_for_its_members_alone),
        WORLD_TEST(every_observer_hears_of_an_update_and_any_can_hold_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
