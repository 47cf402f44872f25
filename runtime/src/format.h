/* What writing, comparing and reading state agree on. docs/save-format.md specifies the format. */
#ifndef WEFT_FORMAT_H
#define WEFT_FORMAT_H

#include "bytes.h"
#include "kind.h"

#include <weft/internal/schema.h>

#define WEFT_SAVE_MAGIC "\x89WEFT\r\n\x1A"

enum {
    WEFT_SAVE_VERSION = 1,
    WEFT_MAGIC_SIZE = 8,
    WEFT_HEADER_SIZE = 20, /* the magic, the version and the length */
    WEFT_CHECKSUM_SIZE = 8
};

/* How a system's switches differ from what its schema gives it. */
enum { WEFT_SYSTEM_REMOVED = 1, WEFT_SYSTEM_ENABLED = 2, WEFT_SYSTEM_DISABLED = 4, WEFT_SYSTEM_PRIORITY = 8 };

_Static_assert(WEFT_KIND_BOOL == 0 && WEFT_KIND_STRUCT == 15 && WEFT_COLUMN_COMPONENT == 1 &&
                   WEFT_COLUMN_RELATION == 5,
               "saves hold these numbers");

/* False if it is transient or opaque, or a struct of nothing else. */
static inline bool weft_field_is_saved(const WeftField *field)
{
    if (field->transient || field->kind != WEFT_KIND_STRUCT)
        return !field->transient && field->kind != WEFT_KIND_OPAQUE;
    for (size_t i = 0; i < field->type->field_count; i++) {
        if (weft_field_is_saved(&field->type->fields[i]))
            return true;
    }
    return false;
}

/* A whole value, to be treated as a field is. */
static inline WeftField weft_field_for(const WeftType *type)
{
    return (WeftField){.name = type->name, .kind = type->kind, .type = type, .size = type->size, .count = 1};
}

/* A number as it is encoded: one true and one NaN. */
WEFT_INLINE uint64_t weft_canonical(WeftKind kind, uint64_t bits)
{
    if (kind == WEFT_KIND_F32 && weft_is_nan(bits, 4))
        return 0x7FC00000U;
    if (kind == WEFT_KIND_F64 && weft_is_nan(bits, 8))
        return 0x7FF8000000000000U;
    return kind == WEFT_KIND_BOOL ? bits != 0 : bits;
}

/* Values of one width that are encoded or read together, a field at a time, so that the inner loop is a plain
 * copy. */
typedef struct WeftRows {
    size_t count;
    size_t from_step;
    size_t to_step;
} WeftRows;

/* Neighbouring members of a block. */
typedef struct WeftSpan {
    uint32_t first;
    uint32_t count;
} WeftSpan;

/* Takes the lowest span out of a mask that is not zero. */
static inline WeftSpan weft_span_take(uint64_t *mask)
{
    uint32_t first = weft_lowest_bit(*mask);
    uint64_t carried = *mask + ((uint64_t)1 << first);
    *mask &= carried;
    return (WeftSpan){first, (carried ? weft_lowest_bit(carried) : 64) - first};
}

#endif
