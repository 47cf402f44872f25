/* Reading and writing the bytes of messages. Neither fails at once: each notes a fault, for one check at the
 * end. docs/reference/inspector-protocol.md specifies the messages. */
#ifndef WEFT_INSPECTOR_MESSAGE_H
#define WEFT_INSPECTOR_MESSAGE_H

#include "base/bytes.h"
#include "base/memory.h"

typedef struct WeftIn {
    const unsigned char *next;
    size_t left;
    bool malformed; /* all that is read from then on is zero or empty */
} WeftIn;

/* NULL if there are not that many. */
const unsigned char *weft_in_bytes(WeftIn *in, size_t size);
uint64_t weft_in_number(WeftIn *in, size_t size);
/* A number of 4 bytes, which is malformed if it is above `most`. */
uint32_t weft_in_at_most(WeftIn *in, uint32_t most);
/* Ended by a zero byte. */
const char *weft_in_text(WeftIn *in);

/* Whether all was sound, and nothing is left. */
static inline bool weft_in_finished(const WeftIn *in)
{
    return !in->malformed && !in->left;
}

/* Start it zeroed, but for the memory. */
typedef struct WeftOut {
    WeftMemory *memory;
    unsigned char *bytes;
    size_t size;
    bool unlimited; /* it is no message, so it may have any length */
    bool failed;    /* it is too long, or memory ran out; nothing more is added */
} WeftOut;

/* Adds that many bytes, for the caller to fill. NULL on failure. */
unsigned char *weft_out_room(WeftOut *out, size_t size);
void weft_out_bytes(WeftOut *out, const void *bytes, size_t size);
void weft_out_number(WeftOut *out, uint64_t value, size_t size);
void weft_out_double(WeftOut *out, double number);
/* With its terminator. */
void weft_out_text(WeftOut *out, const char *text);
/* Fills in a number of 4 bytes that was added at `at`. */
void weft_out_patch(WeftOut *out, size_t at, size_t value);
void weft_out_free(WeftOut *out);

static inline void weft_out_cut(WeftOut *out, size_t size)
{
    out->size = size;
    out->failed = false;
}

static inline bool weft_out_equals(const WeftOut *out, const void *bytes, size_t size)
{
    return out->size == size && (!size || memcmp(out->bytes, bytes, size) == 0);
}

#endif
