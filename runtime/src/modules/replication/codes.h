/* Short codes for what is usual. An adaptive code learns from the numbers that went through it, so the writer
 * and the reader each zero theirs at the start of a packet, and use them in the same order. */
#ifndef WEFT_REPLICATION_CODES_H
#define WEFT_REPLICATION_CODES_H

#include "base/bytes.h"
#include "modules/sessions/bits.h"
#include "storage/extent.h"

enum {
    WEFT_WINDOW_BITS = 56, /* that one load or store can take, at any place in a byte */
    WEFT_ESCAPE_ZEROS = 10
};

/* Gives the new position. A caller's writer can stay in registers. */
size_t weft_bits_put_apart(WeftBitWriter out, uint64_t value, unsigned count);

/* As weft_bits_put, for a value that fits in `count` bits. It may zero the next seven bytes of the room. */
WEFT_INLINE void weft_bits_append(WeftBitWriter *out, uint64_t value, unsigned count)
{
    size_t at = out->at;
    if (WEFT_UNLIKELY(count > WEFT_WINDOW_BITS || at / 8 + 8 > out->room)) {
        out->at = weft_bits_put_apart(*out, value, count);
        return;
    }
    unsigned char *to = out->bytes + at / 8;
    weft_little_put(to, (*to & ((1U << at % 8) - 1)) | value << at % 8, 8);
    out->at = at + count;
}

/* At least the next WEFT_WINDOW_BITS. */
WEFT_INLINE uint64_t weft_bits_peek(const WeftBitReader *in)
{
    if (WEFT_UNLIKELY(in->at / 8 + 8 > in->size))
        return weft_bits_get(&(WeftBitReader){in->bytes, in->size, in->at}, WEFT_WINDOW_BITS);
    return weft_little_get(in->bytes + in->at / 8, 8) >> in->at % 8;
}

/* Exp-Golomb: a number below 2^order takes order + 1 bits, and each doubling two more. After
 * WEFT_ESCAPE_ZEROS come a width and the plain number instead. The order is at most 63. */
WEFT_INLINE void weft_golomb_put(WeftBitWriter *out, uint64_t number, unsigned order)
{
    uint64_t high = number >> order;
    if (WEFT_UNLIKELY(high >= (1U << WEFT_ESCAPE_ZEROS) - 1)) {
        unsigned width = weft_bit_length(number) - 1;
        weft_bits_append(out, (uint64_t)width << WEFT_ESCAPE_ZEROS, WEFT_ESCAPE_ZEROS + 6);
        weft_bits_append(out, number ^ (uint64_t)1 << width, width);
        return;
    }
    unsigned zeros = weft_bit_length(high + 1) - 1;
    unsigned length = 2 * zeros + 1;
    uint64_t head = (((high + 1) ^ (uint64_t)1 << zeros) << 1 | 1) << zeros;
    uint64_t low = number ^ high << order;
    if (WEFT_UNLIKELY(length + order > WEFT_WINDOW_BITS)) {
        weft_bits_append(out, head, length);
        weft_bits_append(out, low, order);
    } else {
        weft_bits_append(out, head | low << length, length + order);
    }
}

WEFT_INLINE uint64_t weft_golomb_get(WeftBitReader *in, unsigned order)
{
    uint64_t window = weft_bits_peek(in);
    unsigned zeros = weft_lowest_bit(window | 1U << WEFT_ESCAPE_ZEROS);
    if (WEFT_UNLIKELY(zeros == WEFT_ESCAPE_ZEROS)) {
        unsigned width = window >> WEFT_ESCAPE_ZEROS & 63;
        in->at += WEFT_ESCAPE_ZEROS + 6;
        return (uint64_t)1 << width | weft_bits_get(in, width);
    }
    unsigned length = 2 * zeros + 1;
    uint64_t least = ((uint64_t)1 << zeros) - 1;
    uint64_t high = least + (window >> (zeros + 1) & least);
    in->at += length;
    if (WEFT_UNLIKELY(length + order > WEFT_WINDOW_BITS))
        return high << order | weft_bits_get(in, order);
    in->at += order;
    return high << order | (window >> length & (((uint64_t)1 << order) - 1));
}

/* One bit for 0, three for 1 and 2, and so on. */
static inline void weft_number_put(WeftBitWriter *out, uint64_t number)
{
    weft_golomb_put(out, number, 0);
}

static inline uint64_t weft_number_get(WeftBitReader *in)
{
    return weft_golomb_get(in, 0);
}

/* A difference, which wraps, as 0, -1, 1, -2 and so on. */
WEFT_INLINE uint64_t weft_fold(uint64_t difference)
{
    return difference << 1 ^ (0 - (difference >> 63));
}

WEFT_INLINE uint64_t weft_unfold(uint64_t number)
{
    return number >> 1 ^ (0 - (number & 1));
}

/* ---- Numbers that are about as large as those before them */

typedef struct WeftCode {
    int32_t width; /* of the usual number, less a quarter, in sixteenths of a bit */
    int32_t uses;  /* up to four */
} WeftCode;

WEFT_INLINE unsigned weft_code_order(const WeftCode *code)
{
    return (unsigned)code->width / 16;
}

/* The first few are averaged. After that it moves by small steps, so one odd number costs the next little. */
WEFT_INLINE void weft_code_learn(WeftCode *code, uint64_t number)
{
    int32_t change = 16 * (int32_t)weft_bit_length(number) - 4 - code->width;
    if (WEFT_UNLIKELY(code->uses < 4)) {
        change /= ++code->uses;
    } else {
        change = change < -24 ? -24 : change;
        change = (change > 24 ? 24 : change) / 4;
    }
    code->width = code->width + change > 0 ? code->width + change : 0;
}

WEFT_INLINE void weft_code_put(WeftCode *code, WeftBitWriter *out, uint64_t number)
{
    unsigned order = weft_code_order(code);
    weft_code_learn(code, number);
    weft_golomb_put(out, number, order);
}

WEFT_INLINE uint64_t weft_code_get(WeftCode *code, WeftBitReader *in)
{
    uint64_t number = weft_golomb_get(in, weft_code_order(code));
    weft_code_learn(code, number);
    return number;
}

/* ---- Sets of bits that are often one of the last three: one bit for the last, and three for the others */

typedef struct WeftMaskCode {
    uint64_t recent[3];
} WeftMaskCode;

static inline void weft_mask_learn(WeftMaskCode *code, uint64_t mask)
{
    if (mask != code->recent[1])
        code->recent[2] = code->recent[1];
    code->recent[1] = code->recent[0];
    code->recent[0] = mask;
}

/* The mask fits in `width` bits, at most 64, and one code always has the same width. */
WEFT_INLINE void weft_mask_put(WeftMaskCode *code, WeftBitWriter *out, uint64_t mask, unsigned width)
{
    if (mask == code->recent[0]) {
        weft_bits_append(out, 0, 1);
        return;
    }
    if (mask == code->recent[1] || mask == code->recent[2]) {
        weft_bits_append(out, mask == code->recent[1] ? 1 : 5, 3);
    } else {
        weft_bits_append(out, 3, 2);
        weft_bits_append(out, mask, width);
    }
    weft_mask_learn(code, mask);
}

static inline uint64_t weft_mask_get(WeftMaskCode *code, WeftBitReader *in, unsigned width)
{
    if (!weft_bits_get(in, 1))
        return code->recent[0];
    bool is_new = weft_bits_get(in, 1) != 0;
    uint64_t mask = is_new ? weft_bits_get(in, width) : code->recent[1 + weft_bits_get(in, 1)];
    weft_mask_learn(code, mask);
    return mask;
}

#endif
