/* Internal. The functions of <weft/math.h>.
 *
 * Unless it says otherwise, each polynomial has the least greatest relative error over its interval, as found
 * by Remez's exchange in 120 bits, and was then rounded. Its terms are grouped so that few operations wait
 * for each other. Any other grouping gives other bits, which replays and saves of games depend on. */
#ifndef WEFT_INTERNAL_MATH_H
#define WEFT_INTERNAL_MATH_H

#include <weft/internal/compiler.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

WEFT_BEGIN_C

#define WEFT_F32_SIGN 0x80000000U
#define WEFT_F32_LEAST_NORMAL 0x00800000U
#define WEFT_F32_ONE 0x3F800000U
#define WEFT_F32_INFINITY 0x7F800000U
#define WEFT_F32_NAN 0x7FC00000U

WEFT_INLINE uint32_t weft_f32_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WEFT_INLINE float weft_f32_of(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

WEFT_INLINE uint64_t weft_f64_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Negates it if `odd` is, with no branch to mispredict. */
WEFT_INLINE double weft_f64_negated_if(double value, uint64_t odd)
{
    uint64_t bits = weft_f64_bits(value) ^ odd << 63;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Some steps rely on how a sum rounds. A build that may reorder sums, or that keeps more bits, must store
 * those: it may then get other last bits, but no wrong results. */
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(_M_FP_FAST) || FLT_EVAL_METHOD == 2
#define WEFT_STORED volatile
#else
#define WEFT_STORED
#endif

WEFT_INLINE float weft_f32_rounded(float value)
{
    WEFT_STORED float stored = value;
    return stored;
}

WEFT_INLINE double weft_f64_rounded(double value)
{
    WEFT_STORED double stored = value;
    return stored;
}

/* The sine of pi * (whole + part), for a part from -0.501 to 0.501, to 5.5e-9. */
WEFT_INLINE float weft_sine_of_half_turns(uint64_t whole, double part)
{
    double p2 = part * part;
    double p4 = p2 * p2;
    double ratio = ((3.1415926365456905 - 5.167709633583466 * p2) + 0.07754208032102607 * p4 * p4) +
                   p4 * (2.5500685682852433 - 0.59823384662021 * p2);
    return (float)(ratio * weft_f64_negated_if(part, whole));
}

/* For a size of 2^20 or more. Only those bits of 1 / pi count that give less than a whole turn with it. */
static inline float weft_sine_of_huge(uint32_t bits, bool shifted)
{
    static const uint32_t inverse_pi[] = {0,          0x517CC1B7, 0x27220A94, 0xFE13ABE8,
                                          0xFA9A6EE0, 0x6DB14ACC, 0x9E21C820, 0xFF28B1D5};
    uint32_t size = bits & ~WEFT_F32_SIGN;
    if (size >= WEFT_F32_INFINITY)
        return weft_f32_of(WEFT_F32_NAN);
    uint64_t digits = (size & 0x7FFFFF) | 0x800000;
    uint32_t first = (size >> 23) - 150 + 31; /* the bit that turns a digit of 1 into half a turn */
    uint64_t products[3];
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *words = inverse_pi + first / 32 + i;
        products[i] = digits * (((uint64_t)words[0] << 32 | words[1]) << first % 32 >> 32);
    }

    /* A whole turn is 2^64. */
    const uint64_t quarter = (uint64_t)1 << 62;
    uint64_t angle = (products[0] << 32) + products[1] + (products[2] >> 32);
    angle = (bits == size ? angle : 0 - angle) + (shifted ? 2 : 1) * quarter;
    int64_t part = (int64_t)(angle % (2 * quarter)) - (int64_t)quarter;
    return weft_sine_of_half_turns(angle >> 63, (double)part / (double)(2 * quarter));
}

/* Shifted by a quarter of a turn, it is the cosine. */
WEFT_INLINE float weft_sine(float angle, bool shifted)
{
    if (WEFT_UNLIKELY((weft_f32_bits(angle) & ~WEFT_F32_SIGN) >= weft_f32_bits(1048576)))
        return weft_sine_of_huge(weft_f32_bits(angle), shifted);

    /* Times 1 / pi. The first factor has 29 bits, so that product is exact. */
    double high = (double)angle * (341782637.0 / 1073741824);
    double low = (double)angle * 7.340831634506093e-10;
    /* Adding 1.5 * 2^52 rounds to an integer, and leaves that in the lowest bits. */
    const double rounder = 6755399441055744.0;
    double sum = weft_f64_rounded(weft_f64_rounded(shifted ? high + 0.5 : high) + rounder);
    double whole = weft_f64_rounded(sum - rounder);
    double part = weft_f64_rounded(high - weft_f64_rounded(shifted ? whole - 0.5 : whole)) + low;
    return weft_sine_of_half_turns(weft_f64_bits(sum), part);
}

/* e^x times two to the `shift`, which must lie well within the normal floats. */
WEFT_INLINE float weft_exp_shifted(float x, int32_t shift)
{
    /* The bits of 2^(i / 64), less the i << 17 that comes with the exponent. */
    static const uint32_t powers[64] = {
        0x3F800000, 0x3F7F64D2, 0x3F7ECD87, 0x3F7E3A29, 0x3F7DAAC3, 0x3F7D1F62, 0x3F7C980F, 0x3F7C14D5,
        0x3F7B95C2, 0x3F7B1ADF, 0x3F7AA43A, 0x3F7A31DC, 0x3F79C3D3, 0x3F795A2B, 0x3F78F4F0, 0x3F78942D,
        0x3F7837F0, 0x3F77E046, 0x3F778D3A, 0x3F773EDA, 0x3F76F532, 0x3F76B051, 0x3F767043, 0x3F763516,
        0x3F75FED7, 0x3F75CD94, 0x3F75A15B, 0x3F757A3A, 0x3F75583F, 0x3F753B79, 0x3F7523F6, 0x3F7511C4,
        0x3F7504F3, 0x3F74FD92, 0x3F74FBAF, 0x3F74FF5B, 0x3F7508A4, 0x3F75179A, 0x3F752C4D, 0x3F7546CD,
        0x3F75672A, 0x3F758D75, 0x3F75B9BE, 0x3F75EC15, 0x3F76248C, 0x3F766334, 0x3F76A81E, 0x3F76F35B,
        0x3F7744FD, 0x3F779D16, 0x3F77FBB8, 0x3F7860F5, 0x3F78CCDF, 0x3F793F89, 0x3F79B907, 0x3F7A396A,
        0x3F7AC0C7, 0x3F7B4F30, 0x3F7BE4BA, 0x3F7C8177, 0x3F7D257D, 0x3F7DD0DF, 0x3F7E83B3, 0x3F7F3E0C};

    /* x is steps * log(2) / 64 + r, and r is high + low. The first part of that factor has 9 bits, so its
     * product is exact. */
    const float rounder = 12582912; /* 1.5 * 2^23 */
    float sum = weft_f32_rounded(x * 92.3324814F + rounder);
    float steps = weft_f32_rounded(sum - rounder);
    float high = weft_f32_rounded(x - steps * (355.0F / 32768));
    float low = steps * 3.31553815e-06F;
    uint32_t bits = weft_f32_bits(sum);
    float power = weft_f32_of(powers[bits % 64] + ((bits << 17) + ((uint32_t)shift << 23)));

    /* Taylor's 1 + r * (1 + r / 2), to 2.7e-8. */
    return power + power * (high + low) * (0.5F * high + (1 + 0.5F * low));
}

/* Of a positive, normal float times two to the `shift`. */
WEFT_INLINE float weft_log_shifted(uint32_t bits, int32_t shift)
{
    /* For the centres 16/16 to 32/16: what share of one a float's last digit is, and its logarithm. */
    static const double shares[17] = {0x1p-19 / 16, 0x1p-19 / 17, 0x1p-19 / 18, 0x1p-19 / 19, 0x1p-19 / 20,
                                      0x1p-19 / 21, 0x1p-19 / 22, 0x1p-19 / 23, 0x1p-19 / 24, 0x1p-19 / 25,
                                      0x1p-19 / 26, 0x1p-19 / 27, 0x1p-19 / 28, 0x1p-19 / 29, 0x1p-19 / 30,
                                      0x1p-19 / 31, 0x1p-19 / 32};
    static const double logarithms[17] = {0.0,
                                          0.06062462181643484,
                                          0.11778303565638346,
                                          0.17185025692665923,
                                          0.22314355131420976,
                                          0.27193371548364176,
                                          0.3184537311185346,
                                          0.3629054936893685,
                                          0.4054651081081644,
                                          0.44628710262841953,
                                          0.4855078157817008,
                                          0.5232481437645479,
                                          0.5596157879354227,
                                          0.5947071077466928,
                                          0.6286086594223741,
                                          0.661398482245365,
                                          0.6931471805599453};

    /* The float is 2^exponent * centre * (1 + r). */
    int32_t exponent = (int32_t)(bits >> 23) - 127 + shift;
    uint32_t centre = ((bits & 0x7FFFFF) + 0x40000) >> 19;
    double r = ((int32_t)((bits ^ 0x40000) & 0x7FFFF) - 0x40000) * shares[centre];

    /* log(1 + r) for r from -1/32 to 1/32, to 3.4e-8. */
    double r2 = r * r;
    double low = ((logarithms[16] * exponent + logarithms[centre]) + r) - 0.4999999741351624 * r2;
    return (float)(low + r2 * r * (0.33349524965662636 - 0.2501718672424524 * r));
}

WEFT_INLINE uint64_t weft_random_scramble(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

/* ---- The public calls */

WEFT_INLINE float weft_sinf(float angle)
{
    return weft_sine(angle, false);
}

WEFT_INLINE float weft_cosf(float angle)
{
    return weft_sine(angle, true);
}

WEFT_INLINE float weft_atan2f(float y, float x)
{
    uint32_t across = weft_f32_bits(x) & ~WEFT_F32_SIGN;
    uint32_t up = weft_f32_bits(y) & ~WEFT_F32_SIGN;
    uint32_t steep = up > across;
    uint32_t left = weft_f32_bits(x) >> 31;
    uint32_t most = steep ? up : across;
    uint32_t least = across ^ up ^ most;
    if (WEFT_UNLIKELY(most - 1 >= WEFT_F32_INFINITY - 1)) {
        if (most > WEFT_F32_INFINITY)
            return weft_f32_of(WEFT_F32_NAN);
        least = least == WEFT_F32_INFINITY ? WEFT_F32_ONE : 0;
        most = WEFT_F32_ONE;
    }

    /* atan(t) / t for t from 0 to 1, to 1.6e-8. */
    double t = (double)weft_f32_of(least) / (double)weft_f32_of(most);
    double t2 = t * t;
    double t4 = t2 * t2;
    double t8 = t4 * t4;
    double low = (0.9999999847672579 - 0.33333073360213483 * t2) +
                 t4 * (0.19992619602043693 - 0.14203645672877066 * t2);
    double high = (0.10640937466371633 - 0.07504299710852042 * t2) +
                  t4 * (0.04269155920986132 - 0.01606864247208714 * t2);
    double ratio = low + t8 * (high + 0.0028498906114564617 * t8);

    /* From the nearest axis, forwards or back. */
    double axis = 1.5707963267948966 * (double)(int32_t)(steep + 2 * (left & ~steep));
    float angle = (float)(axis + ratio * weft_f64_negated_if(t, steep ^ left));
    return weft_f32_of(weft_f32_bits(angle) | (weft_f32_bits(y) & WEFT_F32_SIGN));
}

WEFT_INLINE float weft_expf(float x)
{
    uint32_t bits = weft_f32_bits(x);
    uint32_t size = bits & ~WEFT_F32_SIGN;
    if (!WEFT_UNLIKELY(size > weft_f32_bits(64)))
        return weft_exp_shifted(x, 0);
    if (size > WEFT_F32_INFINITY)
        return weft_f32_of(WEFT_F32_NAN);
    if (size > weft_f32_bits(105))
        return weft_f32_of(bits == size ? WEFT_F32_INFINITY : 0);
    /* Only this last product may overflow, or be subnormal. */
    int32_t shift = bits == size ? 64 : -64;
    return weft_f32_rounded(weft_exp_shifted(x, -shift)) * weft_f32_of((uint32_t)(127 + shift) << 23);
}

WEFT_INLINE float weft_logf(float x)
{
    uint32_t bits = weft_f32_bits(x);
    if (!WEFT_UNLIKELY(bits - WEFT_F32_LEAST_NORMAL >= WEFT_F32_INFINITY - WEFT_F32_LEAST_NORMAL))
        return weft_log_shifted(bits, 0);
    if (!(bits & ~WEFT_F32_SIGN))
        return weft_f32_of(WEFT_F32_SIGN | WEFT_F32_INFINITY);
    if (bits >= WEFT_F32_INFINITY)
        return weft_f32_of(bits == WEFT_F32_INFINITY ? bits : WEFT_F32_NAN);
    /* A subnormal's bits count units of 2^-149. */
    return weft_log_shifted(weft_f32_bits((float)(int32_t)bits), -149);
}

WEFT_INLINE uint64_t weft_random_seed(uint64_t seed)
{
    return weft_random_scramble(seed);
}

WEFT_INLINE uint32_t weft_random_u32(uint64_t *state)
{
    *state += 0x9E3779B97F4A7C15U;
    return (uint32_t)(weft_random_scramble(*state) >> 32);
}

WEFT_INLINE int32_t weft_random_range(uint64_t *state, int32_t low, int32_t high)
{
    uint64_t count = high < low ? 1 : (uint64_t)((int64_t)high - low) + 1;
    /* Lemire's method: draw again for the 2^32 % count products that would favour some results. */
    uint64_t product = weft_random_u32(state) * count;
    while (WEFT_UNLIKELY((uint32_t)product < count) && (uint32_t)product < ((uint64_t)1 << 32) % count)
        product = weft_random_u32(state) * count;
    return (int32_t)(low + (int64_t)(product >> 32));
}

WEFT_INLINE float weft_random_float(uint64_t *state)
{
    return (float)(int32_t)(weft_random_u32(state) >> 8) / 16777216;
}

WEFT_END_C
#endif
