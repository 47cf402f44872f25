/* What <weft/math.h> must give on every platform, and in every release. */
#ifndef WEFT_TESTS_MATH_DIGEST_H
#define WEFT_TESTS_MATH_DIGEST_H

#include <weft/math.h>

#define MATH_DIGEST 0x9F31DD2E9E2EFF0FU

static inline uint64_t math_digest(void)
{
    static const uint32_t odd[] = {0, 0x80000000, 1, 0x7F800000, 0xFF800000, 0xFFC00001};
    uint64_t luck = weft_random_seed(7);
    uint64_t digest = 0;
    float x = 0;
    for (uint32_t round = 0; round < 6000; round++) {
        float y = x;
        x = round < 24  ? weft_f32_of(odd[round / (round < 12 ? 2 : 1) % 6])
            : round % 3 ? (weft_random_float(&luck) - 0.5F) * (round % 2 ? 220.0F : 8.0F)
                        : weft_f32_of(weft_random_u32(&luck));
        const float results[] = {weft_sinf(x), weft_cosf(x), weft_atan2f(y, x), weft_expf(x), weft_logf(x)};
        for (size_t i = 0; i < sizeof results / sizeof *results; i++)
            digest = (digest ^ digest >> 29) * 1000003 + weft_f32_bits(results[i]);
        digest += (uint32_t)weft_random_range(&luck, -2000000000, (int32_t)round * 300000);
    }
    return digest;
}

#endif
