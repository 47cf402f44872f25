/* Numbers of any width in packets and messages, lowest bit first. Going past the end touches nothing, so one
 * test after the last number will do. */
#ifndef WEFT_SESSION_BITS_H
#define WEFT_SESSION_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct WeftBitWriter {
    unsigned char *bytes;
    size_t room;
    size_t at; /* in bits */
} WeftBitWriter;

typedef struct WeftBitReader {
    const unsigned char *bytes;
    size_t size;
    size_t at; /* in bits */
} WeftBitReader;

/* Puts the value's lowest bits, at most 64. */
static inline void weft_bits_put(WeftBitWriter *out, uint64_t value, unsigned count)
{
    while (count) {
        unsigned used = out->at % 8;
        unsigned part = count < 8 - used ? count : 8 - used;
        if (out->at / 8 < out->room) {
            unsigned char *byte = &out->bytes[out->at / 8];
            *byte = (unsigned char)((used ? *byte & ((1U << used) - 1) : 0) | (value & ((1U << part) - 1))
                                                                                  << used);
        }
        value >>= part;
        count -= part;
        out->at += part;
    }
}

/* The bytes that were put. They fit if that is at most `room`. */
static inline size_t weft_bits_size(const WeftBitWriter *out)
{
    return (out->at + 7) / 8;
}

/* Past the end there are zeros. */
static inline uint64_t weft_bits_get(WeftBitReader *in, unsigned count)
{
    uint64_t value = 0;
    for (unsigned done = 0, part; done < count; done += part, in->at += part) {
        unsigned used = in->at % 8;
        part = count - done < 8 - used ? count - done : 8 - used;
        if (in->at / 8 < in->size)
            value |= (uint64_t)(in->bytes[in->at / 8] >> used & ((1U << part) - 1)) << done;
    }
    return value;
}

static inline uint32_t weft_bits_get32(WeftBitReader *in, unsigned count)
{
    return (uint32_t)weft_bits_get(in, count);
}

static inline bool weft_bits_overran(const WeftBitReader *in)
{
    return (in->at + 7) / 8 > in->size;
}

/* Whether what was read ends in the last byte. */
static inline bool weft_bits_ended(const WeftBitReader *in)
{
    return (in->at + 7) / 8 == in->size;
}

/* The next whole bytes, or NULL if there are fewer. */
static inline const unsigned char *weft_bits_take(WeftBitReader *in, size_t size)
{
    size_t start = (in->at + 7) / 8;
    if (start > in->size || size > in->size - start)
        return NULL;
    in->at = (start + size) * 8;
    return in->bytes + start;
}

/* The number nearest to `nearby` that has these lowest bits. Counts wrap at 2^32. */
static inline uint32_t weft_unwrap(uint32_t low, unsigned count, uint32_t nearby)
{
    uint32_t half = (uint32_t)1 << (count - 1);
    return nearby + ((low - nearby + half) & (2 * half - 1)) - half;
}

#endif
