/* A stream of encoded bytes, summed as they pass. It allocates nothing, so a hash cannot fail. */
#ifndef WEFT_WRITER_H
#define WEFT_WRITER_H

#include "bytes.h"
#include "checksum.h"

#include <weft/reflect.h>

enum { WEFT_MOST_ROOM = 4096 };

typedef enum WeftPurpose {
    WEFT_TO_HASH,
    WEFT_TO_MEASURE, /* a save, for its size and its faults alone */
    WEFT_TO_SAVE
} WeftPurpose;

typedef void WeftSink(void *target, const void *bytes, size_t size);

typedef struct WeftWriter {
    WeftPurpose purpose;
    WeftSink *sink; /* for a save */
    void *target;
    WeftChecksum sum;
    uint64_t size;        /* of what has left the stage */
    const char *section;  /* the name of what is being written */
    const char *fault_in; /* a section with an enum outside its values, which no load would accept */
    WeftField fault;
    size_t used;
    unsigned char stage[2 * WEFT_MOST_ROOM];
} WeftWriter;

void weft_writer_begin(WeftWriter *writer, WeftPurpose purpose, WeftSink *sink, void *target);
void weft_writer_drain(WeftWriter *writer);

/* Returns the checksum. */
uint64_t weft_writer_end(WeftWriter *writer);

/* The stream's next bytes, at most WEFT_MOST_ROOM, for the caller to fill. */
static inline unsigned char *weft_room(WeftWriter *writer, size_t size)
{
    if (size > sizeof writer->stage - writer->used)
        weft_writer_drain(writer);
    writer->used += size;
    return writer->stage + writer->used - size;
}

WEFT_INLINE void weft_put(WeftWriter *writer, uint64_t value, size_t size)
{
    weft_little_put(weft_room(writer, size), value, size);
}

void weft_put_bytes(WeftWriter *writer, const void *bytes, size_t size);

/* A hash leaves names out. */
void weft_put_name(WeftWriter *writer, const char *name);

#endif
