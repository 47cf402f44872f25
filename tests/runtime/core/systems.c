#include "game.weft.h"
#include "world_fixture.h"

static void say(UNUSED GameWorld *given, UNUSED float dt, void *word)
{
    probe_note(&probe, "%s", (const char *)word);
}

static WeftSystemId add_system(void (*update)(GameWorld *, float, void *), int32_t priority, void *user)
{
    return game_system_create(world, &(GameSystemDesc){.update = update, .priority = priority, .user = user});
}

#define assert_update_runs(expected)        \
    do {                                    \
        assert_true(game_update(world, 1)); \
        assert_trace(probe, expected);      \
    } while (0)

TEST(systems_run_by_priority_and_then_in_the_order_of_the_schema)
{
    assert_update_runs("First Early Late Last");
}

TEST(a_system_visits_its_members_with_dt_and_singletons)
{
    game_bullet_spawn_many(world, NULL, 150, NULL);
    WeftEntity frozen = game_bullet_spawn(world, NULL);
    game_frozen_add(world, frozen);
    game_gravity_get(world)->pull = 8;
    game_update(world, 0.5F);
    GAME_EACH (world, Movers, it) {
        assert_exactly(it.velocity->y, 36);
        assert_exactly(it.position->y, it.entity == frozen ? 0 : 18);
    }
    assert_int_equal(game_movers_count(world), 151);
}

TEST(a_system_over_a_family_gets_null_for_an_absent_optional_component)
{
    WeftEntity bullet = game_bullet_spawn(world, NULL);
    game_overlord_spawn(world, NULL);
    game_marker_spawn(world, NULL);
    assert_true(GAME_RUN_SYSTEM(world, Heal, 1));
    assert_int_equal(game_health_get(world, bullet)->hp, 101);
    assert_trace(probe, "unhealed");
}

TEST(a_system_limited_to_a_group_visits_that_group_alone)
{
    for (int i = 0; i < 9; i++)
        (i % 3 ? game_flying_add : game_enemies_add)(world, game_entity_create(world));
    game_update(world, 1);
    assert_int_equal(game_score_get(world)->points, 3);
}

TEST(a_bare_world_runs_a_system_only_when_told)
{
    WeftWorldDesc desc = probe_desc(&probe);
    GameWorld *bare = game_world_create_bare(&desc);
    WeftEntity bullet = game_bullet_spawn(bare, NULL);
    assert_true(GAME_RUN_SYSTEM(bare, Movement, 2));
    assert_true(game_update(bare, 1));
    assert_exactly(game_position_get(bare, bullet)->y, 80);
    assert_trace(probe, "");
    game_world_destroy(bare);
}

TEST(a_system_added_again_goes_last_among_its_priority)
{
    assert_false(game_system_add(world, GAME_SYSTEM_EARLY));
    assert_true(game_system_remove(world, GAME_SYSTEM_EARLY));
    assert_false(game_system_remove(world, GAME_SYSTEM_EARLY));
    assert_update_runs("First Late Last");
    assert_true(game_system_add(world, GAME_SYSTEM_EARLY));
    assert_update_runs("First Late Early Last");
}

TEST(a_paused_system_keeps_its_place)
{
    assert_true(game_system_set_enabled(world, GAME_SYSTEM_EARLY, false));
    assert_true(game_system_set_enabled(world, GAME_SYSTEM_PAUSED, true));
    assert_update_runs("First Late Paused Last");
    game_system_set_enabled(world, GAME_SYSTEM_EARLY, true);
    assert_update_runs("First Early Late Paused Last");
}

TEST(priorities_span_the_whole_range)
{
    assert_true(game_system_set_priority(world, GAME_SYSTEM_FIRST, INT32_MIN));
    assert_true(game_system_set_priority(world, GAME_SYSTEM_LATE, INT32_MAX));
    assert_update_runs("Late Early Last First");
}

TEST(unknown_system_ids_are_refused_silently)
{
    const WeftSystemId unknown[] = {WEFT_NO_SYSTEM, add_system(say, 0, "") + 1, UINT32_MAX};
    for (size_t i = 0; i < COUNT(unknown); i++) {
        assert_false(game_system_add(world, unknown[i]) || game_system_remove(world, unknown[i]));
        assert_false(game_system_set_priority(world, unknown[i], 1));
        assert_false(game_system_set_enabled(world, unknown[i], true));
    }
}

TEST(systems_made_at_run_time_have_their_own_state_and_place)
{
    WeftSystemId a = add_system(say, 0, "a");
    WeftSystemId b = add_system(say, 20, "b");
    assert_update_runs("b First Early Late a Last");
    game_system_set_priority(world, a, 10);
    game_system_remove(world, b);
    assert_update_runs("First a Early Late Last");
}

static void push(GameWorld *given, WeftEntity entity, float dt, void *speed)
{
    game_position_get(given, entity)->x += *(float *)speed * dt;
}

TEST(a_system_made_at_run_time_processes_its_family)
{
    float speed = 3;
    game_system_create(world,
                       &(GameSystemDesc){.family = GAME_FAMILY_THAWED, .process = push, .user = &speed});
    WeftEntity thawed = game_bullet_spawn(world, NULL);
    WeftEntity frozen = game_overlord_spawn(world, NULL);
    game_update(world, 2);
    assert_exactly(game_position_get(world, thawed)->x, 6);
    assert_exactly(game_position_get(world, frozen)->x, 0);
}

TEST(a_system_described_wrongly_is_refused_with_the_cause)
{
    const struct {
        GameSystemDesc desc;
        const char *cause;
    } cases[] = {
        {{.priority = 1}, "either"},
        {{.update = say, .family = GAME_FAMILY_MOVERS, .process = push}, "either"},
        {{.update = say, .family = GAME_FAMILY_MOVERS}, "`process`"},
        {{.process = push}, "`family`"},
        {{.process = push, .family = 9999}, "`family`"},
        {{.update = say, .phase = 1}, "`phase`"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(game_system_create(world, &cases[i].desc), WEFT_NO_SYSTEM);
        assert_one_error(probe, WEFT_ERROR_MISUSE, cases[i].cause);
    }
}

static void add_others_and_retire(GameWorld *given, UNUSED float dt, void *self)
{
    probe_note(&probe, "once");
    add_system(say, 99, "high");
    add_system(say, -99, "low");
    for (int i = 0; i < 100; i++)
        game_system_remove(given, add_system(say, 0, "never"));
    game_system_remove(given, *(WeftSystemId *)self);
}

TEST(a_system_that_adds_others_and_removes_itself_disturbs_no_turn)
{
    WeftSystemId self = add_system(add_others_and_retire, 5, &self);
    assert_update_runs("First once Early Late Last");
    assert_update_runs("high First Early Late Last low");
}

static void stop_the_others(GameWorld *given, UNUSED float dt, void *self)
{
    game_system_set_enabled(given, GAME_SYSTEM_LAST, false);
    game_system_remove(given, GAME_SYSTEM_EARLY);
    game_system_add(given, GAME_SYSTEM_EARLY);
    game_system_set_priority(given, GAME_SYSTEM_FIRST, -1);
    game_system_remove(given, *(WeftSystemId *)self);
}

TEST(in_an_update_stopping_counts_at_once_and_the_rest_from_the_next)
{
    WeftSystemId self = add_system(stop_the_others, 5, &self);
    assert_update_runs("First Late");
    assert_update_runs("Late Early First");
}

static void misuse(GameWorld *given, float dt, UNUSED void *user)
{
    assert_false(game_update(given, dt));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "update");
    assert_false(GAME_RUN_SYSTEM(given, First, dt));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "run a system");
    game_world_clear(given);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "clear");
    game_world_destroy(given);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "destroy");
    probe_note(&probe, "refused");
}

TEST(updating_clearing_and_destroying_inside_an_update_are_refused)
{
    game_entity_create(world);
    add_system(misuse, 5, NULL);
    assert_update_runs("First refused Early Late Last");
    assert_int_equal(game_entity_count(world), 1);
}

int test_systems(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(systems_run_by_priority_and_then_in_the_order_of_the_schema),
        WORLD_TEST(a_system_visits_its_members_with_dt_and_singletons),
        WORLD_TEST(a_system_over_a_family_gets_null_for_an_absent_optional_component),
        WORLD_TEST(a_system_limited_to_a_group_visits_that_group_alone),
        WORLD_TEST(a_bare_world_runs_a_system_only_when_told),
        WORLD_TEST(a_system_added_again_goes_last_among_its_priority),
        WORLD_TEST(a_paused_system_keeps_its_place),
        WORLD_TEST(priorities_span_the_whole_range),
        WORLD_TEST(unknown_system_ids_are_refused_silently),
        WORLD_TEST(systems_made_at_run_time_have_their_own_state_and_place),
        WORLD_TEST(a_system_made_at_run_time_processes_its_family),
        WORLD_TEST(a_system_described_wrongly_is_refused_with_the_cause),
        WORLD_TEST(a_system_that_adds_others_and_removes_itself_disturbs_no_turn),
        WORLD_TEST(in_an_update_stopping_counts_at_once_and_the_rest_from_the_next),
        WORLD_TEST(updating_clearing_and_destroying_inside_an_update_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
