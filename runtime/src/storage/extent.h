/* Where a column's members are, whatever it has allocated. */
#ifndef WEFT_EXTENT_H
#define WEFT_EXTENT_H

#include "storage/column.h"

typedef struct WeftExtent {
    uint32_t end;    /* one past the last block with members */
    uint32_t blocks; /* how many have members */
    uint32_t members;
} WeftExtent;

/* Neighbouring members of a block. */
typedef struct WeftSpan {
    uint32_t first;
    uint32_t count;
} WeftSpan;

/* Takes the lowest span out of a mask that is not zero. */
static inline WeftSpan weft_span_take(uint64_t *mask)
{
    uint32_t first = weft_lowest_bit(*mask);
    uint64_t carried = *mask + ((uint64_t)1 << first);
    *mask &= carried;
    return (WeftSpan){first, (carried ? weft_lowest_bit(carried) : 64) - first};
}

/* The same for values of this size, whose span is an array. */
static inline WeftSpan weft_array_take(uint64_t *mask, size_t size)
{
    if (!WEFT_IS_BOXED(size))
        return weft_span_take(mask);
    WeftSpan span = {weft_lowest_bit(*mask), 1};
    *mask &= *mask - 1;
    return span;
}

/* One past the highest bit; 0 if there is none. */
static inline uint32_t weft_bit_length(uint64_t bits)
{
#if defined(__GNUC__) && !defined(__TINYC__)
    return (uint32_t)(64 - __builtin_clzll(bits | 1)) - !bits;
#else
    for (int shift = 1; shift < 64; shift *= 2)
        bits |= bits >> shift;
    return weft_bit_count(bits);
#endif
}

static inline WeftExtent weft_extent_of(const WeftManager *manager, WeftComponentId id)
{
    const WeftColumn *column = weft_view(manager, id);
    WeftExtent extent = {0, 0, column->count};
    for (uint32_t word = 0; column->count && word < weft_words_for(column->length); word++) {
        if (column->summary[word]) {
            extent.end = word * 64 + weft_bit_length(column->summary[word]);
            extent.blocks += weft_bit_count(column->summary[word]);
        }
    }
    return extent;
}

/* Blocks come in rising order. */
static inline void weft_extent_include(WeftExtent *extent, uint32_t block)
{
    extent->blocks += block >= extent->end;
    extent->end = block + 1;
}

/* The first block from `from` on whose bit is set in a summary of `end` blocks; `end` if there is none. */
static inline uint32_t weft_summary_next(const uint64_t *summary, uint32_t from, uint32_t end)
{
    for (; from < end; from = (from | 63) + 1) {
        uint64_t bits = summary[from / 64] >> (from % 64);
        /* Apart from the next case, so that a dense walk does not wait for the count. */
        if (bits & 1)
            return from;
        if (bits)
            return from + weft_lowest_bit(bits);
    }
    return end;
}

#define WEFT_EACH_BLOCK(block, summary, end) \
    for (uint32_t block = 0; (block = weft_summary_next(summary, block, end)) < (end); block++)

#endif
