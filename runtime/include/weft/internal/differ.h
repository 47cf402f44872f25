/* Internal. The quick way to see that a value has changed. */
#ifndef WEFT_INTERNAL_DIFFER_H
#define WEFT_INTERNAL_DIFFER_H

#include <stdbool.h>
#include <string.h>
#include <weft/internal/compiler.h>

/* A NaN of either size has a word with all these bits. So may an integer. */
#define WEFT_NAN_BITS 0x7F800000U

/* For a type whose bytes are its value, but for the many forms of NaN. False leaves the question open. */
WEFT_INLINE bool weft_plainly_differ(const void *a, const void *b, size_t size, bool has_floats)
{
    bool may_be_nan = false;
    for (size_t at = 0; has_floats && at + 4 <= size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)a + at, 4);
        may_be_nan |= !(~word & WEFT_NAN_BITS);
    }
    return !may_be_nan && memcmp(a, b, size) != 0;
}

#endif
