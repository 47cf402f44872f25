/* The case of ASCII letters. Not by <ctype.h>, which follows the locale. */
#ifndef WEFT_ASCII_H
#define WEFT_ASCII_H

#include <stdbool.h>

static inline bool weft_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool weft_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline int weft_lower(char c)
{
    return weft_is_upper(c) ? c - 'A' + 'a' : c;
}

#endif
