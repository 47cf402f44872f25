/* Bytes written to a chain of pooled pages. They run on from page to page, so how many pages some commands
 * take depends only on their size and on how many streams share them. */
#ifndef WEFT_STREAM_H
#define WEFT_STREAM_H

#include "base/memory.h"

#include <string.h>
#include <weft/internal/modules/commands.h>

typedef struct WeftPage {
    struct WeftPage *next;
    size_t used;
    unsigned char bytes[WEFT_PAGE_BYTES];
} WeftPage;

/* Shared between threads, under the memory's lock. In fixed memory it keeps nothing back, as listeners and
 * events need the same bytes. */
typedef struct WeftPagePool {
    WeftMemory *memory;
    WeftPage *free;
    size_t free_count;
} WeftPagePool;

typedef struct WeftStream {
    WeftPage *first;
    WeftPage *last;
    size_t page_count;
    size_t size;
} WeftStream;

/* A part of a stream, which reading uses up. */
typedef struct WeftRange {
    WeftPage *page;
    size_t offset;
    size_t size;
} WeftRange;

/* Makes the pool hold that many free pages, if memory allows. */
void weft_pages_reserve(WeftPagePool *pool, size_t count);

/* False: out of memory, with some of the bytes written. */
bool weft_stream_write_across(WeftStream *stream, WeftPagePool *pool, const void *bytes, size_t size);

static inline bool weft_stream_write(WeftStream *stream, WeftPagePool *pool, const void *bytes, size_t size)
{
    WeftPage *page = stream->last;
    if (!page || WEFT_PAGE_BYTES - page->used < size)
        return weft_stream_write_across(stream, pool, bytes, size);
    memcpy(page->bytes + page->used, bytes, size);
    page->used += size;
    stream->size += size;
    return true;
}

/* Moves what `source` holds to the end of `stream`. It allocates nothing, and may leave `source` an empty
 * page.
 */
void weft_stream_append(WeftStream *stream, WeftStream *source);

/* Empties the stream, and gives its pages back. */
void weft_stream_erase(WeftStream *stream, WeftPagePool *pool);

/* The stream's present end, for weft_stream_since. */
static inline WeftRange weft_stream_mark(const WeftStream *stream)
{
    return (WeftRange){stream->last, stream->last ? stream->last->used : 0, stream->size};
}

static inline WeftRange weft_stream_since(const WeftStream *stream, WeftRange mark)
{
    return (WeftRange){mark.page ? mark.page : stream->first, mark.offset, stream->size - mark.size};
}

/* The range holds that much. With `bytes` NULL, skips. */
void weft_range_read_across(WeftRange *range, void *bytes, size_t size);

static inline void weft_range_read(WeftRange *range, void *bytes, size_t size)
{
    if (range->page->used - range->offset < size) {
        weft_range_read_across(range, bytes, size);
        return;
    }
    memcpy(bytes, range->page->bytes + range->offset, size);
    range->offset += size;
    range->size -= size;
}

#endif
