/* 64-bit numbers as text, for %s. The printf of a small C library, such as newlib-nano, has no format for
 * them. Use `.text` within the expression that makes it. */
#ifndef WEFT_DIGITS_H
#define WEFT_DIGITS_H

#include <stdint.h>

typedef struct WeftDigits {
    char text[21];
} WeftDigits;

WeftDigits weft_decimal(uint64_t number);
WeftDigits weft_hexadecimal(uint64_t number);

#endif
