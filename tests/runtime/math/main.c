#include "game.weft.h"
#include "math_digest.h"
#include "testing.h"

#include <weft/math.h>

static GameSpark flickered(GameSpark spark)
{
    spark.angle =
        weft_atan2f(weft_sinf(spark.angle), weft_cosf(spark.angle)) + weft_random_float(&spark.luck);
    spark.glow = weft_expf(-spark.glow) + weft_logf(spark.angle + 5);
    return spark;
}

GAME_SYSTEM(Flicker, it)
{
    *it.spark = flickered(*it.spark);
}

TEST(a_pure_system_gets_the_same_bits_as_other_code)
{
    GameWorld *world = game_world_create(NULL);
    GameSpark sparks[300];
    WeftEntity entities[COUNT(sparks)];
    for (size_t i = 0; i < COUNT(sparks); i++) {
        sparks[i] = (GameSpark){weft_random_seed(i), (float)(i * i * i), (float)i};
        entities[i] = game_entity_create(world);
        if (i % 50 != 7)
            game_spark_set(world, entities[i], sparks[i]);
    }
    assert_true(game_update(world, 0));
    for (size_t i = 0; i < COUNT(sparks); i++) {
        GameSpark expected = flickered(sparks[i]);
        if (i % 50 != 7)
            assert_memory_equal(game_spark_get(world, entities[i]), &expected, sizeof expected);
    }
    game_world_destroy(world);
}

TEST(results_keep_their_bits)
{
    assert_int_equal(math_digest(), MATH_DIGEST);
}

TEST(round_arguments_give_exact_results)
{
    assert_exactly(weft_cosf(0), 1);
    assert_exactly(weft_sinf(1.57079633F), 1);
    assert_exactly(weft_cosf(3.14159265F), -1);
    assert_exactly(weft_sinf(1e-20F), 1e-20F);
    assert_exactly(weft_expf(0), 1);
    assert_int_equal(weft_f32_bits(weft_logf(1)), 0);
    assert_exactly(weft_atan2f(0, -1), 3.14159265F);
}

TEST(the_generator_is_splitmix64)
{
    uint64_t luck = 0;
    assert_int_equal(weft_random_u32(&luck), 0xE220A839);
    assert_int_equal(weft_random_u32(&luck), 0x6E789E6A);
}

TEST(a_range_has_both_its_ends_and_no_more)
{
    uint64_t luck = weft_random_seed(1);
    int counts[5] = {0};
    int negative = 0;
    for (int i = 0; i < 5000; i++) {
        int32_t number = weft_random_range(&luck, -2, 2);
        assert_in_range(number + 2, 0, 4);
        counts[number + 2]++;
        negative += weft_random_range(&luck, INT32_MIN, INT32_MAX) < 0;
    }
    for (size_t i = 0; i < COUNT(counts); i++)
        assert_in_range(counts[i], 900, 1100);
    assert_in_range(negative, 2350, 2650);
    assert_int_equal(weft_random_range(&luck, INT32_MAX, INT32_MAX), INT32_MAX);
    assert_int_equal(weft_random_range(&luck, 9, 3), 9);
}

/* With no second draw, every third number of this range would come half of the time. */
TEST(a_wide_range_favours_no_numbers)
{
    uint64_t luck = weft_random_seed(2);
    int thirds = 0;
    for (int i = 0; i < 6000; i++)
        thirds += ((int64_t)weft_random_range(&luck, INT32_MIN, (1 << 30) - 1) - INT32_MIN) % 3 == 0;
    assert_in_range(thirds, 1850, 2150);
}

TEST(floats_spread_evenly_below_one_even_from_neighbouring_seeds)
{
    int counts[4] = {0};
    for (uint64_t seed = 0; seed < 4000; seed++) {
        uint64_t luck = weft_random_seed(seed);
        float number = weft_random_float(&luck);
        assert_true(number >= 0 && number < 1);
        counts[(int)(number * 4)]++;
    }
    for (size_t i = 0; i < COUNT(counts); i++)
        assert_in_range(counts[i], 900, 1100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pure_system_gets_the_same_bits_as_other_code),
        cmocka_unit_test(results_keep_their_bits),
        cmocka_unit_test(round_arguments_give_exact_results),
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(a_range_has_both_its_ends_and_no_more),
        cmocka_unit_test(a_wide_range_favours_no_numbers),
        cmocka_unit_test(floats_spread_evenly_below_one_even_from_neighbouring_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
