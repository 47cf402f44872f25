/* Bytes written to a chain of pooled pages. They run on from page to page, so how many pages some commands
 * take depends only on their size and on how many tapes share them. */
#ifndef WEFT_COMMAND_TAPE_H
#define WEFT_COMMAND_TAPE_H

#include "memory.h"

#include <string.h>

enum { WEFT_PAGE_BYTES = 2000 };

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

typedef struct WeftTape {
    WeftPage *first;
    WeftPage *last;
    size_t page_count;
    size_t size;
} WeftTape;

/* A part of a tape, which reading uses up. */
typedef struct WeftClip {
    const WeftPage *page;
    size_t offset;
    size_t size;
} WeftClip;

/* Makes the pool hold that many free pages, if memory allows. */
void weft_pages_reserve(WeftPagePool *pool, size_t count);

/* False: out of memory, with some of the bytes written. */
bool weft_tape_write_across(WeftTape *tape, WeftPagePool *pool, const void *bytes, size_t size);

static inline bool weft_tape_write(WeftTape *tape, WeftPagePool *pool, const void *bytes, size_t size)
{
    WeftPage *page = tape->last;
    if (!page || WEFT_PAGE_BYTES - page->used < size)
        return weft_tape_write_across(tape, pool, bytes, size);
    memcpy(page->bytes + page->used, bytes, size);
    page->used += size;
    tape->size += size;
    return true;
}

/* Moves what `source` holds to the end of `tape`. It allocates nothing, and may leave `source` an empty page.
 */
void weft_tape_append(WeftTape *tape, WeftTape *source);

/* Empties the tape, and gives its pages back. */
void weft_tape_erase(WeftTape *tape, WeftPagePool *pool);

/* The tape's present end, for weft_tape_since. */
static inline WeftClip weft_tape_mark(const WeftTape *tape)
{
    return (WeftClip){tape->last, tape->last ? tape->last->used : 0, tape->size};
}

static inline WeftClip weft_tape_since(const WeftTape *tape, WeftClip mark)
{
    return (WeftClip){mark.page ? mark.page : tape->first, mark.offset, tape->size - mark.size};
}

/* The clip holds that much. With `bytes` NULL, skips. */
void weft_clip_read_across(WeftClip *clip, void *bytes, size_t size);

static inline void weft_clip_read(WeftClip *clip, void *bytes, size_t size)
{
    if (clip->page->used - clip->offset < size) {
        weft_clip_read_across(clip, bytes, size);
        return;
    }
    memcpy(bytes, clip->page->bytes + clip->offset, size);
    clip->offset += size;
    clip->size -= size;
}

#endif
