/* A permutation of 64-bit numbers that scatters neighbours, and its inverse. Saves depend on it. */
#ifndef WEFT_MIX_H
#define WEFT_MIX_H

#include <stdint.h>

/* Shifting by half the width undoes itself, and an odd factor has an inverse modulo 2^64. */
static inline uint64_t weft_mix_by(uint64_t value, uint64_t factor)
{
    for (int round = 0; round < 3; round++)
        value = (value ^ value >> 32) * factor;
    return value ^ value >> 32;
}

static inline uint64_t weft_mix(uint64_t value)
{
    return weft_mix_by(value, 0x9E3779B97F4A7C15U);
}

static inline uint64_t weft_unmix(uint64_t value)
{
    return weft_mix_by(value, 0xF1DE83E19937733DU);
}

#endif
