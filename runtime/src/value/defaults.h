/* Giving values their defaults. */
#ifndef WEFT_DEFAULTS_H
#define WEFT_DEFAULTS_H

#include <string.h>
#include <weft/reflect.h>

/* `defaults` is one value, or NULL for zeros. */
static inline void weft_fill_defaults(void *values, size_t count, const void *defaults, size_t size)
{
    if (!defaults)
        memset(values, 0, count * size);
    for (size_t i = 0; defaults && i < count; i++)
        memcpy((unsigned char *)values + i * size, defaults, size);
}

/* Gives a struct's saved fields their defaults, and leaves the transient and opaque ones alone. */
void weft_reset_saved_fields(const WeftType *type, void *value);

#endif
