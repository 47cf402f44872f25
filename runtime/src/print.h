/* Values as text for people to read. */
#ifndef WEFT_PRINT_H
#define WEFT_PRINT_H

#include "report.h"

/* Filled as by snprintf: `length` goes on counting past `size`. */
typedef struct WeftText {
    char *start;
    size_t size;
    size_t length;
} WeftText;

WEFT_PRINTF(2, 3) void weft_print(WeftText *text, const char *format, ...);

/* As #1 for the first that its world made, or `none`. */
void weft_print_entity(WeftText *text, WeftEntity entity);

/* One element of the field, which `value` points to. */
void weft_print_element(WeftText *text, const WeftField *field, const void *value);

#endif
