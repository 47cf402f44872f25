/* Internal. A pure body may run over all 64 slots of a block, as a counted loop that compilers vectorise. Either
 * the holes' values are put aside and mended afterwards, one by one; or the body runs on a copy, from which the
 * members' results are blended back. Each size is a constant in generated code, and folds away.
 *
 * The choice follows from the mask alone, never from measured time: vector code may round in its own way. */
#ifndef WEFT_INTERNAL_PURE_H
#define WEFT_INTERNAL_PURE_H

#include <string.h>
#include <weft/internal/compiler.h>

/* Over a larger row, vector code gains nothing. Nor is there any in an unoptimised build. */
#define WEFT_PURE_ROW_BYTES 64
#if defined(__GNUC__) && (!defined(__OPTIMIZE__) || defined(__OPTIMIZE_SIZE__))
#define WEFT_RUNS_HOLES 0
#else
#define WEFT_RUNS_HOLES 1
#endif

/* Room for a chunk, if that is ever needed. */
#define WEFT_SCRATCH(Type, name) WEFT_ALIGNAS(32) WEFT_ALIGNAS(Type) Type name[sizeof(Type) <= WEFT_PURE_ROW_BYTES ? 64 : 1]

/* The fewest members for which each way beats a walk over the mask's bits. */

WEFT_INLINE uint32_t weft_least_to_mend(size_t row_size)
{
    return WEFT_RUNS_HOLES && row_size <= WEFT_PURE_ROW_BYTES ? 52 : 64;
}

WEFT_INLINE uint32_t weft_least_to_blend(size_t row_size)
{
    return row_size <= 16 ? 24 : 40;
}

#if defined(__GNUC__) && defined(__AVX2__) && WEFT_RUNS_HOLES

typedef uint32_t WeftLanes __attribute__((vector_size(32), may_alias));

/* Narrower vectors, and values that straddle them, lose to mending. */
WEFT_INLINE bool weft_can_blend(size_t size, size_t row_size)
{
    return (size == 4 || size == 8 || size == 16) && row_size <= 32;
}

WEFT_INLINE void weft_copy_chunk(void *to, const void *from, size_t size)
{
#pragma GCC unroll 32
    for (size_t i = 0; i < 2 * size; i++)
        ((WeftLanes *)to)[i] = ((const WeftLanes *)from)[i];
}

/* Copies the members' values alone. */
WEFT_INLINE void weft_blend_chunk(void *to, const void *from, uint64_t mask, size_t size)
{
    const WeftLanes lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    const WeftLanes own_bit = (lanes * 0 + 1) << lanes * 4 / (uint32_t)size;
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        WeftLanes bits = lanes * 0 + (uint32_t)(mask >> 32 * half);
#pragma GCC unroll 16
        for (size_t i = half * size; i < (half + 1) * size; i++, bits >>= 32 / size) {
            WeftLanes hole = (WeftLanes)((bits & own_bit) == 0);
            ((WeftLanes *)to)[i] = (((WeftLanes *)to)[i] & hole) | (((const WeftLanes *)from)[i] & ~hole);
        }
    }
}

#else

#define weft_can_blend(size, row_size) false
#define weft_copy_chunk(to, from, size) ((void)0)
#define weft_blend_chunk(to, from, mask, size) ((void)0)

#endif
#endif
