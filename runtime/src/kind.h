/* What the bytes of each kind of field mean. */
#ifndef WEFT_KIND_H
#define WEFT_KIND_H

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

/* A string may fill its array, and then has no terminator. */
static inline size_t weft_string_length(const unsigned char *text, size_t size)
{
    const unsigned char *end = memchr(text, 0, size);
    return end ? (size_t)(end - text) : size;
}

#endif
