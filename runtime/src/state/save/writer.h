/* A stream of encoded bytes, summed as they pass. It allocates nothing, so a hash cannot fail. */
#ifndef WEFT_WRITER_H
#define WEFT_WRITER_H

#include "base/bytes.h"
#include "state/checksum.h"
#include "value/reference.h"

#include <weft/reflect.h>

/* Bytes are summed while they are still in the cache. */
enum { WEFT_DRAIN_AT = 4096, WEFT_MAX_ROOM = 4096 };

typedef enum WeftPurpose {
    WEFT_TO_HASH,
    WEFT_TO_MEASURE, /* a save, for its size and its faults alone */
    WEFT_TO_SAVE,
    WEFT_TO_INSPECT /* types only, with the fields that a save leaves out */
} WeftPurpose;

/* The first enum outside its values, flags with a bit that has no name, or id that no row has. No load would
 * accept it. */
typedef struct WeftFault {
    const char *item; /* NULL: there is none */
    WeftField field;
    uint64_t bits;
    WeftEntity holder; /* if that is known */
    WeftEntity target; /* of a link */
} WeftFault;

typedef struct WeftWriter {
    WeftPurpose purpose;
    /* For a save, either point `window` at room for all of it, or give a sink for what leaves the stage. */
    unsigned char *window;
    void (*sink)(void *target, const void *bytes, size_t size);
    void *target;
    size_t used;   /* of the window */
    size_t summed; /* of those */
    uint64_t size; /* of what came before it */
    WeftChecksum sum;
    const char *item;        /* the name of what is being written */
    const WeftRowKeys *keys; /* needed for any value that has a reference */
    WeftFault fault;
    unsigned char stage[WEFT_DRAIN_AT + WEFT_MAX_ROOM];
} WeftWriter;

void weft_writer_begin(WeftWriter *writer, WeftPurpose purpose);
void weft_writer_drain(WeftWriter *writer);

/* For the length of some values of a world that has those keys. */
static inline void weft_measurer_begin(WeftWriter *measurer, const WeftRowKeys *keys)
{
    weft_writer_begin(measurer, WEFT_TO_MEASURE);
    measurer->keys = keys;
}

/* Returns the checksum, and appends it to a save. */
uint64_t weft_writer_end(WeftWriter *writer);

/* The stream's next bytes, at most WEFT_MAX_ROOM, for the caller to fill. */
static inline unsigned char *weft_room(WeftWriter *writer, size_t size)
{
    if (writer->used >= WEFT_DRAIN_AT)
        weft_writer_drain(writer);
    writer->used += size;
    return writer->window + writer->used - size;
}

WEFT_INLINE void weft_put(WeftWriter *writer, uint64_t value, size_t size)
{
    weft_little_put(weft_room(writer, size), value, size);
}

/* How many bytes have been put. */
static inline uint64_t weft_writer_size(const WeftWriter *writer)
{
    return writer->size + writer->used;
}

/* Puts at most WEFT_MAX_ROOM bytes of little-endian numbers as they are, unless one is a NaN: then it puts
 * none, and returns false. */
bool weft_put_numbers(WeftWriter *writer, WeftKind kind, const unsigned char *from, size_t size);

void weft_put_bytes(WeftWriter *writer, const void *bytes, size_t size);

/* A hash leaves names out. */
void weft_put_name(WeftWriter *writer, const char *name);

#endif
