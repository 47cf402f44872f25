/* What writing and reading a save agree on. docs/reference/save-format.md specifies the format. */
#ifndef WEFT_FORMAT_H
#define WEFT_FORMAT_H

#include "base/bytes.h"
#include "storage/extent.h"
#include "value/fields.h"
#include "value/kind.h"

#include <weft/internal/schema.h>

#define WEFT_SAVE_MAGIC "\x89WEFT\r\n\x1A"

enum {
    WEFT_SAVE_VERSION = 2,
    WEFT_FIRST_VERSION_WITH_SECTIONS = 2,
    WEFT_MAGIC_SIZE = 8,
    WEFT_HEADER_SIZE = 20, /* the magic, the version and the length */
    WEFT_CHECKSUM_SIZE = 8
};

/* The core's own section: what each entity type spawned with. */
#define WEFT_TYPES_SECTION "_types"

/* Set in an array's length if the names of an enum follow. */
#define WEFT_NAMED_LENGTH ((uint32_t)1 << 31)

/* A column of this kind or a later one says how large its parts are, so that any reader can pass over it. */
enum { WEFT_FIRST_DESCRIBED_KIND = 6 };

/* How a system's switches differ from what its schema gives it. */
enum { WEFT_SYSTEM_REMOVED = 1, WEFT_SYSTEM_ENABLED = 2, WEFT_SYSTEM_DISABLED = 4, WEFT_SYSTEM_PRIORITY = 8 };

_Static_assert(WEFT_KIND_BOOL == 0 && WEFT_KIND_STRUCT == 15 && WEFT_KIND_LIST == 18 &&
                   WEFT_KIND_REFERENCE == 19 && WEFT_COLUMN_COMPONENT == 1 && WEFT_COLUMN_TYPE == 4,
               "saves hold these numbers");

static inline bool weft_column_is_saved(const WeftColumnInfo *info)
{
    return !info->local && !info->derived;
}

/* Values of one width that are encoded or read together, a field at a time, so that the inner loop is a plain
 * copy. */
typedef struct WeftRows {
    size_t count;
    size_t from_step;
    size_t to_step;
} WeftRows;

#endif
