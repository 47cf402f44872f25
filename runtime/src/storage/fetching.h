/* A reader that goes from one written slot to the next would wait for memory at each. So it first goes
 * through several with this, which asks for their values and handles, and it asks for its own copies of
 * those. */
#ifndef WEFT_FETCHING_H
#define WEFT_FETCHING_H

#include "storage/column.h"

#include <weft/internal/stamps.h>

enum {
    WEFT_FETCHED_BLOCKS = 32, /* at once, and the rest of their word */
    WEFT_CACHED_BLOCKS = 4096 /* a shorter column is likely in the cache, and fetching only costs */
};

typedef struct WeftFetching {
    const WeftColumn *column;
    WeftTime since;
    size_t stride; /* within a chunk */
    uint32_t count;
    uint32_t next; /* the block after the words so far; UINT32_MAX once there is no more to fetch */
    uint32_t end;
    uint64_t blocks; /* still to come, in the last of those words */
    uint32_t block;
    size_t offset; /* in its chunk, of a slot that was written */
} WeftFetching;

/* It reads nothing of a block outside those bounds, which another thread may be stamping. */
WEFT_INLINE WeftFetching weft_fetching(const WeftManager *manager, WeftComponentId id, WeftTime since,
                                       uint32_t first, uint32_t end)
{
    const WeftColumn *column = weft_view(manager, id);
    bool pays = column->length >= WEFT_CACHED_BLOCKS && !weft_everything_written(manager, since);
    return (WeftFetching){.column = column,
                          .since = since,
                          .stride = weft_chunk_size(manager->schema->columns[id].size) / 64,
                          .next = pays ? first : UINT32_MAX,
                          .end = end < column->length ? end : column->length};
}

WEFT_INLINE bool weft_fetching_next(const WeftManager *manager, WeftFetching *each)
{
    const WeftColumn *column = each->column;
    while (!each->blocks) {
        if (each->next >= each->end)
            each->next = UINT32_MAX;
        if (each->next == UINT32_MAX || each->count >= WEFT_FETCHED_BLOCKS)
            return false;
        uint32_t word = each->next / 64;
        each->blocks = weft_stamps_blocks(&column->stamps, word, each->since) & column->summary[word] &
                       UINT64_MAX << each->next % 64;
        if (word == each->end / 64)
            each->blocks &= weft_bit(each->end) - 1;
        each->next = word * 64 + 64;
    }
    uint32_t block = each->block = each->next - 64 + weft_lowest_bit(each->blocks);
    uint32_t index = weft_lowest_bit(column->stamps.cells[block].mask | weft_bit(63));
    each->blocks &= each->blocks - 1;
    each->count++;
    each->offset = index * each->stride;
    WEFT_PREFETCH((uintptr_t)column->cells[block].chunk + each->offset);
    WEFT_PREFETCH((const WeftEntity *)weft_cell(manager, WEFT_ENTITIES, block)->chunk + index);
    return true;
}

#endif
