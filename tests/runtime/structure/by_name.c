/* The same features through weft/reflect.h. */
#include "fixture.h"

#define MANAGER game_world_manager(world)

TEST(a_phase_and_an_interval_system_found_by_name_run)
{
    assert_true(game_system_set_enabled(world, weft_system_find(MANAGER, "StepPulse"), true));
    assert_true(game_phase_run(world, weft_phase_find(MANAGER, "Fixed"), 1));
    assert_trace(probe, "step-pulse:0.5 step-pulse:0.5");
    assert_false(game_phase_run(world, weft_phase_find(MANAGER, "Nope"), 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "does not exist");
}

TEST(an_event_sent_by_name_reaches_its_readers)
{
    WeftEventId hit = weft_event_find(MANAGER, "Hit");
    ENABLE(LATE_READER);
    assert_true(weft_event_emit(MANAGER, hit, &(GameHit){1}));
    weft_event_clear(MANAGER, hit);
    assert_true(weft_event_emit(MANAGER, hit, &(GameHit){2}));
    assert_true(game_hit_emit(world, (GameHit){3}));
    GameHit waiting[2];
    assert_int_equal(weft_event_read(MANAGER, hit, waiting, 2), 2);
    assert_int_equal(waiting[1].n, 3);
    game_update(world, 0);
    assert_trace(probe, "l2 l3");
    assert_int_equal(weft_event_read(MANAGER, hit, NULL, 0), 0);
}

TEST(a_link_made_by_name_refuses_cycles_and_cascades)
{
    WeftComponentId child_of = weft_component_find(MANAGER, "ChildOf");
    WeftEntity parent = named('p'), kept = named('k'), freed = named('f');
    assert_true(weft_component_set(MANAGER, kept, child_of, &parent));
    assert_true(weft_component_set(MANAGER, freed, child_of, &parent));
    assert_int_equal(*(WeftEntity *)weft_component_get(MANAGER, kept, child_of), parent);
    assert_false(weft_component_set(MANAGER, parent, child_of, &kept));
    assert_one_error(probe, WEFT_ERROR_CYCLE, "ChildOf");
    assert_true(weft_component_remove(MANAGER, freed, child_of));
    assert_true(weft_entity_destroy(MANAGER, parent));
    assert_false(game_entity_alive(world, kept));
    assert_true(game_entity_alive(world, freed));
}

TEST(a_key_written_by_name_changes_the_order)
{
    WeftComponentId keys = weft_component_find(MANAGER, "Keys");
    WeftEntity a = named('a'), b = named('b');
    weft_component_set(MANAGER, a, keys, &(GameKeys){.i32 = 1});
    weft_component_set(MANAGER, b, keys, &(GameKeys){.i32 = 2});
    GAME_RUN_SYSTEM(world, ByI32, 0);
    ((GameKeys *)weft_component_get(MANAGER, b, keys))->i32 = -2;
    GAME_RUN_SYSTEM(world, ByI32, 0);
    assert_trace(probe, "a b b a");
}

int test_by_name(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(a_phase_and_an_interval_system_found_by_name_run),
        IN_BOTH(an_event_sent_by_name_reaches_its_readers),
        IN_BOTH(a_link_made_by_name_refuses_cycles_and_cascades),
        IN_BOTH(a_key_written_by_name_changes_the_order),
    };
    return cmocka_run_group_tests_name("by name", tests, NULL, NULL);
}
