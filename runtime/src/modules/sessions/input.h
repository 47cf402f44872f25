/* A player's input as bytes that mean the same on every machine. Zero bytes are an input of zeros. */
#ifndef WEFT_INPUT_H
#define WEFT_INPUT_H

#include "modules/sessions/bits.h"

#include <weft/internal/world.h>

enum { WEFT_MOST_INPUT_BYTES = 256 };

/* Ids depend on the order of loading, so peers write a row as its place among the sorted keys. */
typedef struct WeftSortedRow {
    const char *key;
    WeftRowId id;
} WeftSortedRow;

/* One number, string or other element that has no fields. */
typedef struct WeftInputLeaf {
    const WeftField *field;
    size_t offset;
    size_t width;     /* of its bytes */
    uint64_t last;    /* the greatest number that those may hold */
    uint64_t zero;    /* of an enum: the position of the value that is written as 0 */
    size_t first_row; /* of a reference: where its table starts in the format's `rows` */
} WeftInputLeaf;

typedef struct WeftInputFormat {
    WeftInputLeaf *leaves;
    size_t leaf_count;
    size_t size;                    /* of the bytes */
    size_t value_size;              /* of the game's type */
    const struct WeftRowKeys *keys; /* which stay as they are; NULL: a row is written as its id */
    WeftSortedRow *rows;            /* each table begins with none */
} WeftInputFormat;

/* For the elements of the first field of `players`. False: out of memory, not yet reported. */
bool weft_input_format_init(WeftInputFormat *format, WeftManager *manager, const WeftType *players,
                            bool by_id);

/* `value` may be NULL. A string is cut to fit. What its type does not allow is reported, and becomes zero. */
void weft_input_encode(const WeftInputFormat *format, const WeftManager *manager, const void *value,
                       unsigned char *bytes);

bool weft_input_is_valid(const WeftInputFormat *format, const unsigned char *bytes);

/* The bytes are valid. An entity that is not alive in this world, if one is given, becomes none. */
void weft_input_decode(const WeftInputFormat *format, const WeftManager *manager, const unsigned char *bytes,
                       void *value);

/* Bytes as their difference from earlier ones: a bit if they are the same. Reading changes them in place. */
void weft_delta_put(WeftBitWriter *out, const unsigned char *bytes, const unsigned char *before, size_t size);
void weft_delta_get(WeftBitReader *in, unsigned char *bytes, size_t size);

#endif
