/* Internal. A pure body may run over all 64 slots of a block, as a counted loop that compilers vectorise.
 * Either the holes' values are put aside and mended afterwards, one by one; or the body runs on a copy, from
 * which the members' results are blended back. Each size is a constant in generated code, and folds away.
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
#define WEFT_SCRATCH(Type, name) \
    WEFT_ALIGNAS(32) WEFT_ALIGNAS(Type) Type name[sizeof(Type) <= WEFT_PURE_ROW_BYTES ? 64 : 1]

/* Whether each way beats a walk over the mask's bits. */

WEFT_INLINE bool weft_worth_mending(uint64_t mask, size_t row_size)
{
    /* The middle test spares thin blocks the count, which is slow without an instruction for it. */
    return WEFT_RUNS_HOLES && row_size <= WEFT_PURE_ROW_BYTES && (mask & mask >> 32) &&
           weft_bit_count(mask) >= 52;
}

WEFT_INLINE bool weft_worth_blending(uint64_t mask, size_t row_size)
{
    return weft_bit_count(mask) >= (row_size <= 16 ? 26 : 40);
}

#if defined(__GNUC__) && defined(__AVX2__) && WEFT_RUNS_HOLES

typedef uint32_t WeftLanes __attribute__((vector_size(32), may_alias));

#ifdef __clang__
#define WEFT_UNROLL _Pragma("clang loop unroll(full)")
#else
#define WEFT_UNROLL _Pragma("GCC unroll 32")
#endif

/* Narrower vectors, and values that straddle them, lose to mending. */
WEFT_INLINE bool weft_can_blend(size_t size, size_t row_size)
{
    return (size == 4 || size == 8 || size == 16) && row_size <= 32;
}

WEFT_INLINE void weft_copy_chunk(void *to, const void *from, size_t size)
{
    WEFT_UNROLL
    for (size_t i = 0; i < 2 * size; i++) {
        WeftLanes lanes = ((const WeftLanes *)from)[i];
        __asm__("" : "+x"(lanes)); /* or the loop becomes a call of memcpy */
        ((WeftLanes *)to)[i] = lanes;
    }
}

/* Copies the members' values alone. */
WEFT_INLINE void weft_blend_chunk(void *to, const void *from, uint64_t mask, size_t size)
{
    typedef int32_t Signed __attribute__((vector_size(32)));
    const WeftLanes lanes = {0, 1, 2, 3, 4, 5, 6, 7};
    const size_t per_vector = 32 / size;
    WEFT_UNROLL
    for (size_t half = 0; half < 2; half++) {
        WeftLanes bits = (lanes * 0 + (uint32_t)(mask >> 32 * half)) << (7 - lanes) * 4 / (uint32_t)size;
        WEFT_UNROLL
        for (size_t i = 0; i < size; i++) {
            /* The shifts bring each value's bit to the sign of its lanes. */
            WeftLanes member = (WeftLanes)((Signed)(bits << (32 - (i + 1) * per_vector)) < 0);
            WeftLanes *place = (WeftLanes *)to + half * size + i;
            *place = (((const WeftLanes *)from)[half * size + i] & member) | (*place & ~member);
        }
    }
}

#else

#define weft_can_blend(size, row_size) false
#define weft_copy_chunk(to, from, size) ((void)0)
#define weft_blend_chunk(to, from, mask, size) ((void)0)

#endif
#endif
