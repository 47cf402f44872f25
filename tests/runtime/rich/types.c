/* Flags, numbered enums, arrays sized by an enum, and float constants. */
#include "fixture.h"

TEST(they_have_their_numbers_and_defaults)
{
    _Static_assert(GAME_RANK_PILOT == 4 && GAME_RANK_CAPTAIN == 10 && GAME_RANK_TRAITOR == -2 &&
                       GameRank_Count == 4,
                   "");
    _Static_assert(GAME_ABILITY_SWIM == 4 && sizeof game_pilot_default().skills == GameSkill_Count, "");
    _Static_assert(_Generic(GAME_GRAVITY, float : 1) && _Generic(GAME_PRECISE, double : 1) &&
                       _Generic(GAME_TWO, float : 1),
                   "");
    WeftEntity entity = game_entity_create(world);
    assert_exactly(game_pilot_add(world, entity)->weight, (float)GAME_GRAVITY);
    assert_line(entity, "#1 Pilot{skills: [0, 5, 0], rank: cadet, abilities: dash|swim, weight: -9.81}");
}

TEST(a_numbered_enum_orders_by_its_numbers_and_is_saved)
{
    const GameRank ranks[] = {GAME_RANK_CAPTAIN, GAME_RANK_TRAITOR, GAME_RANK_CADET};
    for (size_t i = 0; i < COUNT(ranks); i++)
        game_pilot_set(world, game_worker_spawn(world, NULL), (GamePilot){.rank = ranks[i]});
    reload();
    GAME_RUN_SYSTEM(world, Draw, 0);
    assert_log("begin0 rank-2 rank3 rank10 end0 ");
    assert_int_equal(game_by_rank_count(world, GAME_RANK_TRAITOR, 0), 1);
}

TEST(a_value_or_bit_with_no_name_is_not_saved)
{
    WeftBuffer save = {0};
    WeftEntity entity = game_entity_create(world);
    game_pilot_set(world, entity, (GamePilot){0});
    assert_int_equal(game_world_save_memory(world, &save), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Rank");
    game_pilot_set(world, entity, (GamePilot){.rank = GAME_RANK_PILOT, .abilities = 10});
    assert_line(entity, "#1 Pilot{skills: [0, 0, 0], rank: pilot, abilities: cloak|8, weight: 0}");
    assert_int_equal(game_world_save_memory(world, &save), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Ability");
}

int test_types(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(they_have_their_numbers_and_defaults),
        WORLD_TEST(a_numbered_enum_orders_by_its_numbers_and_is_saved),
        WORLD_TEST(a_value_or_bit_with_no_name_is_not_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
