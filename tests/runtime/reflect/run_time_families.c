#include "game.weft.h"
#include "world_fixture.h"

#define manager game_world_manager(world)

static const WeftComponentId position = GAME_COMPONENT_POSITION;
static const WeftComponentId enemies = GAME_COMPONENT_ENEMIES;

static void note_added(UNUSED GameWorld *given, UNUSED WeftEntity entity, UNUSED void *user)
{
    probe_note(&probe, "added");
}

static void note_visit(UNUSED GameWorld *given, UNUSED WeftEntity entity, UNUSED float dt, UNUSED void *user)
{
    probe_note(&probe, "visited");
}

TEST(a_family_made_at_run_time_is_live_and_serves_listeners_and_systems)
{
    const WeftComponentId any[] = {GAME_COMPONENT_HIT_BOX, GAME_COMPONENT_CHILD_OF};
    WeftFamilyId family = weft_family_create(manager, &(WeftFamilyDesc){&position, 1, any, 2, &enemies, 1});
    game_listener_add(world, family, &(GameListener){.added = note_added});
    game_system_create(world, &(GameSystemDesc){.family = family, .process = note_visit});
    WeftEntity bullet = game_bullet_spawn(world, NULL);
    assert_false(weft_family_has(manager, family, bullet));
    game_hit_box_add(world, bullet);
    game_update(world, 1);
    assert_trace(probe, "added visited");
    assert_int_equal(weft_family_first(manager, family), bullet);
    game_enemies_add(world, bullet);
    assert_int_equal(weft_family_count(manager, family), 0);
    assert_string_equal(weft_family_name(manager, family), "");
}

TEST(a_family_that_requires_nothing_holds_every_live_entity)
{
    game_entity_create(world);
    game_enemies_add(world, game_entity_create(world));
    WeftFamilyId all = weft_family_create(manager, &(WeftFamilyDesc){0});
    WeftFamilyId friends = weft_family_create(manager, &(WeftFamilyDesc){.none = &enemies, .none_count = 1});
    assert_int_equal(weft_family_count(manager, all), 2);
    assert_int_equal(weft_family_count(manager, friends), 1);
}

TEST(the_same_lists_give_the_same_family_and_take_no_more_memory)
{
    const WeftComponentId ids[] = {position, enemies, position};
    WeftFamilyId family = weft_family_create(manager, &(WeftFamilyDesc){.all = ids, .all_count = 3});
    size_t allocations = probe.allocations;
    assert_int_equal(weft_family_create(manager, &(WeftFamilyDesc){.all = ids + 1, .all_count = 2}), family);
    assert_int_equal(probe.allocations, allocations);
    assert_int_not_equal(weft_family_create(manager, &(WeftFamilyDesc){.all = ids, .all_count = 1}), family);
    assert_int_not_equal(weft_family_create(manager, &(WeftFamilyDesc){.any = ids, .any_count = 2}), family);
}

TEST(a_family_described_wrongly_is_refused_with_the_cause)
{
    const WeftComponentId unknown[] = {WEFT_NO_COMPONENT, GAME_COMPONENT_CHILD_OF + 1};
    const WeftFamilyDesc descs[] = {
        {.all = unknown, .all_count = 1},
        {.any = unknown + 1, .any_count = 1},
        {.none_count = 1},
        {.all = &enemies, .all_count = 1, .none = &enemies, .none_count = 1},
    };
    const char *const causes[] = {"does not exist", "does not exist", "NULL", "excludes Enemies"};
    for (size_t i = 0; i < COUNT(descs); i++) {
        assert_int_equal(weft_family_create(manager, &descs[i]), WEFT_NO_FAMILY);
        assert_one_error(probe, WEFT_ERROR_MISUSE, causes[i]);
    }
}

static void replace_and_make_a_family(WeftManager *given, WeftEntity entity, void *visits)
{
    WeftComponentId id = ++*(WeftComponentId *)visits;
    weft_family_create(given, &(WeftFamilyDesc){.any = &id, .any_count = 1});
    weft_entity_destroy(given, entity);
    weft_entity_spawn(given, GAME_COMPONENT_BULLET, NULL);
}

TEST(visiting_a_family_by_id_allows_any_change)
{
    game_bullet_spawn_many(world, NULL, 9, NULL);
    WeftComponentId visits = 0;
    WeftFamilyId family = weft_family_create(manager, &(WeftFamilyDesc){.all = &position, .all_count = 1});
    weft_family_each(manager, family, replace_and_make_a_family, &visits);
    assert_int_equal(visits, 9);
}

TEST(an_unknown_family_is_empty)
{
    WeftEntity entity = game_entity_create(world);
    const WeftFamilyId unknown[] = {WEFT_NO_FAMILY, GAME_FAMILY_BIG_SHOTS + 1, UINT32_MAX};
    for (size_t i = 0; i < COUNT(unknown); i++) {
        assert_false(weft_family_has(manager, unknown[i], entity));
        assert_int_equal(weft_family_count(manager, unknown[i]), 0);
        assert_int_equal(weft_family_first(manager, unknown[i]), WEFT_NO_ENTITY);
        assert_null(weft_family_name(manager, unknown[i]));
        weft_family_each(manager, unknown[i], replace_and_make_a_family, NULL);
    }
    assert_true(game_entity_alive(world, entity));
}

int test_run_time_families(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_family_made_at_run_time_is_live_and_serves_listeners_and_systems),
        WORLD_TEST(a_family_that_requires_nothing_holds_every_live_entity),
        WORLD_TEST(the_same_lists_give_the_same_family_and_take_no_more_memory),
        WORLD_TEST(a_family_described_wrongly_is_refused_with_the_cause),
        WORLD_TEST(visiting_a_family_by_id_allows_any_change),
        WORLD_TEST(an_unknown_family_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
