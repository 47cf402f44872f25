/* For tests that make packed scenes of rows while they run. */
#ifndef PACKED_ROWS_H
#define PACKED_ROWS_H

#include "reseal.h"

#include <stdlib.h>

typedef struct Packed {
    unsigned char *bytes; /* the caller frees them */
    size_t size;
    size_t room;
} Packed;

typedef struct PricedRow {
    const char *key;
    int32_t price;
    const char *former; /* or NULL */
} PricedRow;

static inline void pack_bytes(Packed *packed, const void *bytes, size_t size)
{
    if (packed->size + size > packed->room) {
        packed->room = 2 * (packed->size + size);
        unsigned char *grown = realloc(packed->bytes, packed->room);
        if (!grown)
            abort();
        packed->bytes = grown;
    }
    memcpy(packed->bytes + packed->size, bytes, size);
    packed->size += size;
}

static inline void pack_number(Packed *packed, uint64_t number, size_t size)
{
    unsigned char bytes[8];
    weft_little_put(bytes, number, 8);
    pack_bytes(packed, bytes, size);
}

static inline void pack_key(Packed *packed, const char *key)
{
    pack_number(packed, strlen(key), 1);
    pack_bytes(packed, key, strlen(key));
}

static inline Packed begin_packing(uint32_t records)
{
    Packed packed = {NULL, 0, 0};
    pack_bytes(&packed, "\x89WEFS\r\n\x1A\2\0\0\0", 12);
    pack_number(&packed, 0, 8);
    pack_number(&packed, 0, 4);
    pack_number(&packed, records, 4);
    return packed;
}

/* Returns what end_record needs. */
static inline size_t begin_record(Packed *packed, const char *table, unsigned kind)
{
    pack_bytes(packed, table, strlen(table) + 1);
    pack_number(packed, kind, 1);
    pack_number(packed, 0, 4);
    return packed->size;
}

static inline void end_record(Packed *packed, size_t start)
{
    weft_little_put(packed->bytes + start - 4, packed->size - start, 4);
}

static inline void end_packing(Packed *packed)
{
    pack_number(packed, 0, 8);
    reseal(packed->bytes, packed->size);
}

/* For a table that has the field `price: i32`. */
static inline Packed pack_prices(const char *table, const PricedRow *rows, size_t count)
{
    Packed packed = begin_packing(2);
    size_t start = begin_record(&packed, table, 70);
    size_t renames = 0;
    pack_bytes(&packed, "\1\0\0\0price\0\0\4", 12);
    pack_number(&packed, count, 4);
    for (size_t i = 0; i < count; i++)
        pack_key(&packed, rows[i].key);
    for (size_t i = 0; i < count; i++) {
        pack_number(&packed, (uint32_t)rows[i].price, 4);
        renames += rows[i].former != NULL;
    }
    end_record(&packed, start);
    start = begin_record(&packed, table, 71);
    pack_number(&packed, 0, 4);
    pack_number(&packed, renames, 4);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].former) {
            pack_key(&packed, rows[i].key);
            pack_key(&packed, rows[i].former);
        }
    }
    end_record(&packed, start);
    end_packing(&packed);
    return packed;
}

#endif
