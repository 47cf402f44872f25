/* The arrays that stay in a snapshot from one take to the next. */
#include "state/snapshot/image.h"

#include "base/memory.h"

#include <string.h>

WeftKeptArray weft_piece_to_take(WeftArrays *arrays, WeftPiece *piece, size_t size, size_t align)
{
    size_t kept = piece->size < size ? piece->size : size;
    if (size > piece->room) {
        size_t at = weft_round_up(arrays->top, align);
        if (arrays->writing && kept)
            memcpy(arrays->bytes + at, arrays->bytes + piece->at, kept);
        piece->at = at;
        piece->room = weft_round_up(size + (arrays->roomy ? size / 4 : 0), align);
        arrays->top = at + piece->room;
    }
    piece->size = size;
    return (WeftKeptArray){arrays->writing ? arrays->bytes + piece->at : NULL, size, kept,
                           kept ? arrays->since : 0};
}

WeftKeptArray weft_array_to_take(WeftArrays *arrays, size_t size)
{
    WeftPiece *entry = arrays->bytes ? (WeftPiece *)arrays->bytes + arrays->next : NULL;
    arrays->next++;
    /* In place: copying a piece that has just been written stalls the processor. */
    if (entry && arrays->writing)
        return weft_piece_to_take(arrays, entry, size, WEFT_CACHE_LINE);
    WeftPiece piece = entry ? *entry : (WeftPiece){0, 0, 0};
    return weft_piece_to_take(arrays, &piece, size, WEFT_CACHE_LINE);
}

WeftKeptArray weft_array_to_restore(WeftArrays *arrays)
{
    WeftPiece piece = ((const WeftPiece *)arrays->bytes)[arrays->next++];
    return (WeftKeptArray){arrays->bytes + piece.at, piece.size, piece.size, arrays->since};
}

/* Arrays whose items have stamps. */

WEFT_INLINE unsigned char *paged_item(const WeftPagedItems *items, size_t index)
{
    return items->pages[(uint64_t)index >> items->page_shift] +
           (index & (((uint64_t)1 << items->page_shift) - 1)) * items->item_size;
}

/* Copies those from `first` to `end`, to the snapshot or from it. */
static void copy_paged_items(const WeftPagedItems *items, unsigned char *kept, size_t first, size_t end,
                             bool taking)
{
    for (size_t count; first < end; first += count) {
        uint64_t page_end = (first | (((uint64_t)1 << items->page_shift) - 1)) + 1;
        count = (page_end < end ? (size_t)page_end : end) - first;
        unsigned char *in_world = paged_item(items, first), *in_snapshot = kept + first * items->item_size;
        memcpy(taking ? in_snapshot : in_world, taking ? in_world : in_snapshot, count * items->item_size);
    }
}

/* The bits of the 64 from `first` that are below `end`. */
static uint64_t bits_below(size_t first, size_t end)
{
    return end - first < 64 ? weft_bit((uint32_t)(end - first)) - 1 : UINT64_MAX;
}

#define EACH_WRITTEN_BLOCK(block, stamps, since, count)                                                 \
    for (uint32_t word = 0, block; (stamps)->latest > (since) && (size_t)word * 4096 < (count); word++) \
        for (uint64_t left = weft_stamps_blocks(stamps, word, since) &                                  \
                             bits_below((size_t)word * 64, ((count) + 63) / 64);                        \
             left && ((block) = word * 64 + weft_lowest_bit(left), true); left &= left - 1)

void weft_items_to_snapshot(WeftArrays *arrays, const WeftPagedItems *items)
{
    WeftKeptArray array = weft_array_to_take(arrays, items->count * items->item_size);
    if (!array.bytes)
        return;
    size_t known = items->stamps && array.since ? array.kept / items->item_size : 0;
    copy_paged_items(items, array.bytes, known, items->count, true);
    if (!known)
        return;
    EACH_WRITTEN_BLOCK(block, items->stamps, array.since, known)
    {
        size_t base = (size_t)block * 64;
        for (uint64_t mask = weft_stamps_items(items->stamps, block, array.since) & bits_below(base, known);
             mask;) {
            WeftSpan span = weft_span_take(&mask);
            copy_paged_items(items, array.bytes, base + span.first, base + span.first + span.count, true);
        }
    }
}

void weft_items_from_snapshot(const WeftManager *manager, WeftArrays *arrays, const WeftPagedItems *items)
{
    WeftKeptArray array = weft_array_to_restore(arrays);
    size_t count = array.size / items->item_size;
    size_t known = !items->stamps || !array.since ? 0 : items->count < count ? items->count : count;
    copy_paged_items(items, array.bytes, known, count, false);
    if (!items->stamps)
        return;
    EACH_WRITTEN_BLOCK(block, items->stamps, array.since, known)
    {
        size_t base = (size_t)block * 64;
        uint64_t changed = 0;
        for (uint64_t mask = weft_stamps_items(items->stamps, block, array.since) & bits_below(base, known);
             mask; mask &= mask - 1) {
            size_t index = base + weft_lowest_bit(mask);
            const unsigned char *old = array.bytes + index * items->item_size;
            if (memcmp(paged_item(items, index), old, items->item_size) != 0) {
                memcpy(paged_item(items, index), old, items->item_size);
                changed |= weft_bit((uint32_t)index);
            }
        }
        if (changed)
            weft_stamps_mark(items->stamps, manager->stamping.now, block, changed);
    }
    for (size_t first = known; first < count; first = (first | 63) + 1)
        weft_stamps_mark(items->stamps, manager->stamping.now, (uint32_t)(first / 64),
                         UINT64_MAX << first % 64);
}
