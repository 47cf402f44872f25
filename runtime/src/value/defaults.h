/* Giving values their defaults. */
#ifndef WEFT_DEFAULTS_H
#define WEFT_DEFAULTS_H

#include <string.h>
#include <weft/reflect.h>

/* Copies the first `done` values, which are alike, until there are `count`. */
static inline void weft_repeat_values(void *values, size_t done, size_t count, size_t size)
{
    for (; done < count; done *= 2)
        memcpy((unsigned char *)values + done * size, values,
               (done < count - done ? done : count - done) * size);
}

/* `defaults` is one value, or NULL for zeros. */
static inline void weft_fill_defaults(void *values, size_t count, const void *defaults, size_t size)
{
    if (!defaults)
        memset(values, 0, count * size);
    else if (count)
        weft_repeat_values(memcpy(values, defaults, size), 1, count, size);
}

/* Gives a struct's saved fields their defaults, and leaves the transient and opaque ones alone. */
void weft_reset_saved_fields(const WeftType *type, void *value);

/* The opposite, with `defaults` in the place of the type's own. For a list, the same for each item. */
void weft_reset_unsaved_fields(const WeftType *type, void *value, const void *defaults);
/* Whether that has anything to do. */
bool weft_type_has_unsaved_fields(const WeftType *type);

#endif
