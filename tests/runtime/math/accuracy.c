/* <weft/math.h> against MPFR. */
#include "testing.h"

#include <mpfr.h>
#include <weft/math.h>

enum { ROUNDS = 6000, PRECISION = 64 };

/* Reordered sums cost a little. */
#ifdef __FAST_MATH__
#define MOST_ULPS 4
#else
#define MOST_ULPS 2
#endif

static mpfr_t first, second, truth;

/* As bits, which no build can doubt. */
static void check(const char *name, float result)
{
    uint32_t bits = weft_f32_bits(result);
    uint32_t rounded = weft_f32_bits(mpfr_get_flt(truth, MPFR_RNDN));
    bool is_right = bits == (mpfr_nan_p(truth) ? WEFT_F32_NAN : rounded);
    if (mpfr_regular_p(truth) && (rounded & ~WEFT_F32_SIGN) != WEFT_F32_INFINITY) {
        mpfr_exp_t exponent = mpfr_get_exp(truth) < -125 ? -125 : mpfr_get_exp(truth);
        mpfr_sub_d(truth, truth, (double)result, MPFR_RNDN);
        mpfr_abs(truth, truth, MPFR_RNDN);
        is_right = !((bits ^ rounded) & WEFT_F32_SIGN) && !mpfr_nan_p(truth) &&
                   mpfr_cmp_ui_2exp(truth, MOST_ULPS, exponent - 24) <= 0;
    }
    if (!is_right)
        fail_msg("%s(%a, %a) gave %a", name, mpfr_get_d(first, MPFR_RNDN), mpfr_get_d(second, MPFR_RNDN),
                 (double)result);
}

static void check_all(float y, float x)
{
    mpfr_set_flt(first, y, MPFR_RNDN);
    mpfr_set_flt(second, x, MPFR_RNDN);
    mpfr_sin(truth, first, MPFR_RNDN);
    check("sin", weft_sinf(y));
    mpfr_cos(truth, first, MPFR_RNDN);
    check("cos", weft_cosf(y));
    /* MPFR's own range would end before that of the arguments. */
    mpfr_set_flt(truth, y, MPFR_RNDN);
    if (mpfr_number_p(truth) && mpfr_cmpabs_ui(truth, 1000) > 0)
        mpfr_set_si(truth, mpfr_signbit(truth) ? -1000 : 1000, MPFR_RNDN);
    mpfr_exp(truth, truth, MPFR_RNDN);
    check("exp", weft_expf(y));
    mpfr_log(truth, first, MPFR_RNDN);
    check("log", weft_logf(y));
    mpfr_atan2(truth, first, second, MPFR_RNDN);
    check("atan2", weft_atan2f(y, x));
}

TEST(any_bits_give_a_close_result)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        float y = weft_f32_of(weft_random_u32(&seed));
        check_all(y, weft_f32_of(weft_random_u32(&seed)));
    }
}

TEST(everyday_numbers_give_a_close_result)
{
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        float size = round % 2 ? 220 : 4;
        float y = (weft_random_float(&seed) - 0.5F) * size;
        check_all(y, (weft_random_float(&seed) - 0.5F) * size);
    }
}

TEST(numbers_near_roots_and_limits_give_a_close_result)
{
    /* Among them the floats that lie nearest to a multiple of pi / 2, small and large. */
    static const float hard[] = {
        0x1p-146F,       0x1p-126F,       1,   1.57079633F, 3.14159265F,    64,
        88.7228394F,     103.9720840F,    105, 0x1p20F,     0x1.f9cbe2p+7F, 0x1.f37c8ap+95F,
        0x1.47d0fep+34F, 0x1.fffff0p+127F};
    for (size_t i = 0; i < COUNT(hard); i++) {
        for (uint32_t near_by = 0; near_by < 2 * 15; near_by++) {
            uint32_t bits = weft_f32_bits(hard[i]) + near_by / 2 - 7;
            check_all(weft_f32_of(bits | near_by << 31), hard[(i + near_by) % COUNT(hard)]);
        }
    }
}

TEST(zeros_infinities_and_nans_are_treated_as_in_c)
{
    static const uint32_t odd[] = {0, 1, WEFT_F32_ONE, 0x7F7FFFFF, WEFT_F32_INFINITY, 0x7F800001, 0x7FFFFFFF};
    for (uint32_t y = 0; y < 2 * COUNT(odd); y++) {
        for (uint32_t x = 0; x < 2 * COUNT(odd); x++)
            check_all(weft_f32_of(odd[y / 2] | y << 31), weft_f32_of(odd[x / 2] | x << 31));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bits_give_a_close_result),
        cmocka_unit_test(everyday_numbers_give_a_close_result),
        cmocka_unit_test(numbers_near_roots_and_limits_give_a_close_result),
        cmocka_unit_test(zeros_infinities_and_nans_are_treated_as_in_c),
    };
    mpfr_inits2(PRECISION, first, second, truth, (mpfr_ptr)NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_clears(first, second, truth, (mpfr_ptr)NULL);
    mpfr_free_cache();
    return failures;
}
