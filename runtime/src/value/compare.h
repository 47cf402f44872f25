/* Comparing values by what a save would hold of them. Padding and bytes after a string's end do not count. */
#ifndef WEFT_COMPARE_H
#define WEFT_COMPARE_H

#include "base/memory.h"
#include "value/fields.h"
#include "value/reference.h"

#include <weft/internal/access.h>
#include <weft/internal/differ.h>
#include <weft/reflect.h>

#include <string.h>

/* The element is good only during the call. */
typedef void WeftOnDifference(void *context, const WeftElement *element, const void *a, const void *b);

/* If two structs differ, calls `found`, unless NULL, with the first element that does, and returns true. */
bool weft_values_differ(const WeftType *type, const void *a, const void *b, WeftOnDifference *found,
                        void *context);

/* The same for values of two worlds, whose references are equal if their keys are. */
bool weft_values_differ_by_key(const WeftType *type, const void *a, const void *b,
                               const WeftRowKeys *const keys[2], WeftOnDifference *found, void *context);

#define WEFT_COMPARED_KINDS (WEFT_LEAF_KINDS & ~WEFT_KIND_BIT(WEFT_KIND_OPAQUE))

/* Finding the values that differ between two chunks: by their bytes, and by fields only where those differ.
 */

typedef struct WeftScanner {
    const WeftType *type;
    unsigned char *counted; /* 0xFF for each byte that counts, in `period` values; NULL if all do */
    uint32_t period;
    bool with_transient;
    bool has_floats;
    bool has_loose_bytes; /* a bool, a string or a list, whose bytes may differ while its value does not */
} WeftScanner;

/* Whether each of its bytes is in a field that is saved, so that none is padding. */
bool weft_type_is_dense(const WeftType *type);

/* False: out of memory, not yet reported. `counted` is the caller's to release. */
bool weft_scanner_init(WeftScanner *scanner, WeftMemory *memory, const WeftType *type, bool with_transient);

/* Whether weft_plainly_differ serves its type. */
static inline bool weft_scanner_is_plain(const WeftScanner *scanner)
{
    return !scanner->counted && !scanner->has_loose_bytes && !WEFT_IS_BOXED(scanner->type->size) &&
           !(scanner->has_floats && scanner->type->align % 4);
}

/* The slow part of weft_scan. */
uint32_t weft_scan_members(const WeftScanner *scanner, const void *a, const void *b, uint64_t members);

/* The index of the first member whose values differ, or 64. No other value is read. */
WEFT_INLINE uint32_t weft_scan(const WeftScanner *scanner, const void *a, const void *b, uint64_t members)
{
    if (members == UINT64_MAX && !scanner->counted && !WEFT_IS_BOXED(scanner->type->size) &&
        memcmp(a, b, 64 * scanner->type->size) == 0)
        return 64;
    return weft_scan_members(scanner, a, b, members);
}

#endif
