/* Values as text for people to read. */
#ifndef WEFT_PRINT_H
#define WEFT_PRINT_H

#include "base/error.h"
#include "value/fields.h"
#include "value/reference.h"

/* Filled as by snprintf: `length` goes on counting past `size`. */
typedef struct WeftText {
    char *start;
    size_t size;
    size_t length;
} WeftText;

WEFT_PRINTF(2, 3) void weft_print(WeftText *text, const char *format, ...);
/* Many times faster, where there is nothing to format. */
void weft_print_text(WeftText *text, const char *string);

/* As #1 for the first that its world made, or `none`. */
void weft_print_entity(WeftText *text, WeftEntity entity);

/* One element of the field, which `value` points to. `keys` may be NULL if it holds no reference. */
void weft_print_element(WeftText *text, const WeftRowKeys *keys, const WeftField *field, const void *value);

/* As {x: 1, tags: [2, 3]}. */
void weft_print_struct(WeftText *text, const WeftRowKeys *keys, const WeftType *type, const void *value);

/* As escorts[2].tint.r. */
void weft_print_path(WeftText *text, const WeftElement *element);

#endif
