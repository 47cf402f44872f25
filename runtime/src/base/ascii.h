/* The case of ASCII letters. Not by <ctype.h>, which follows the locale. */
#ifndef WEFT_ASCII_H
#define WEFT_ASCII_H

#include <stdbool.h>

/* What the name of a declaration, a field or an enum's value is made of. */
#define WEFT_NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
enum { WEFT_LONGEST_NAME = 255 };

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
