/* What the bytes of each kind of field mean. */
#ifndef WEFT_KIND_H
#define WEFT_KIND_H

#include "base/bytes.h"

#include <string.h>
#include <weft/reflect.h>

static inline bool weft_kind_is_float(WeftKind kind)
{
    return kind == WEFT_KIND_F32 || kind == WEFT_KIND_F64;
}

static inline bool weft_kind_is_signed(WeftKind kind)
{
    return kind >= WEFT_KIND_I8 && kind <= WEFT_KIND_I64;
}

/* Any bits make a value of this kind. */
static inline bool weft_kind_is_plain(WeftKind kind)
{
    return kind > WEFT_KIND_BOOL && kind <= WEFT_KIND_ENTITY;
}

/* A number as it is compared and saved: all NaNs are one, and so are all true bools. */
WEFT_INLINE uint64_t weft_canonical(WeftKind kind, uint64_t bits)
{
    if (kind == WEFT_KIND_F32 && weft_is_nan(bits, 4))
        return 0x7FC00000U;
    if (kind == WEFT_KIND_F64 && weft_is_nan(bits, 8))
        return 0x7FF8000000000000U;
    return kind == WEFT_KIND_BOOL ? bits != 0 : bits;
}

/* Which of an enum's values these bits of its own size are; the count of them if none. */
static inline size_t weft_enumerator_of(const WeftType *type, uint64_t bits)
{
    if (bits < type->enumerator_count && (uint64_t)type->enumerators[bits].value == bits)
        return (size_t)bits;
    uint64_t mask = UINT64_MAX >> (64 - 8 * type->size);
    size_t index = 0;
    while (index < type->enumerator_count && ((uint64_t)type->enumerators[index].value & mask) != bits)
        index++;
    return index;
}

/* The bits that have no name among the first `count`. */
static inline uint64_t weft_unnamed_flags(uint64_t bits, size_t count)
{
    return count < 64 ? bits >> count << count : 0;
}

/* A string may fill its array, and then has no terminator. */
static inline size_t weft_string_length(const unsigned char *text, size_t size)
{
    const unsigned char *end = memchr(text, 0, size);
    return end ? (size_t)(end - text) : size;
}

#endif
