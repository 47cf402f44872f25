#include "modules/commands/stream.h"

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool add_page(WeftStream *stream, WeftPage *page)
{
    if (!page)
        return false;
    page->next = NULL;
    page->used = 0;
    *(stream->last ? &stream->last->next : &stream->first) = page;
    stream->last = page;
    stream->page_count++;
    return true;
}

static WeftPage *take_page(WeftPagePool *pool)
{
    weft_mutex_lock(&pool->memory->lock);
    WeftPage *page = pool->free;
    if (page) {
        pool->free = page->next;
        pool->free_count--;
    }
    weft_mutex_unlock(&pool->memory->lock);
    return page ? page : weft_allocate(pool->memory, sizeof *page, _Alignof(WeftPage));
}

void weft_pages_reserve(WeftPagePool *pool, size_t count)
{
    WeftStream fresh = {0};
    for (bool ok = true; ok && pool->free_count + fresh.page_count < count;)
        ok = add_page(&fresh, weft_allocate(pool->memory, sizeof(WeftPage), _Alignof(WeftPage)));
    weft_stream_erase(&fresh, pool);
}

bool weft_stream_write_across(WeftStream *stream, WeftPagePool *pool, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if ((!stream->last || stream->last->used == WEFT_PAGE_BYTES) && !add_page(stream, take_page(pool)))
            return false;
        WeftPage *page = stream->last;
        size_t part = least(size - done, WEFT_PAGE_BYTES - page->used);
        memcpy(page->bytes + page->used, (const unsigned char *)bytes + done, part);
        page->used += part;
        stream->size += part;
        done += part;
    }
    return true;
}

void weft_stream_append(WeftStream *stream, WeftStream *source)
{
    if (!source->size)
        return;
    stream->size += source->size;
    WeftPage *last = stream->last;
    /* Copying keeps many small batches from taking a page each. */
    if (last && source->page_count == 1 && source->size <= WEFT_PAGE_BYTES - last->used) {
        memcpy(last->bytes + last->used, source->first->bytes, source->size);
        last->used += source->size;
        source->size = source->first->used = 0;
        return;
    }
    *(last ? &last->next : &stream->first) = source->first;
    stream->last = source->last;
    stream->page_count += source->page_count;
    *source = (WeftStream){0};
}

void weft_stream_erase(WeftStream *stream, WeftPagePool *pool)
{
    if (pool->memory->fixed) {
        for (WeftPage *page = stream->first, *next; page; page = next) {
            next = page->next;
            weft_release(pool->memory, page);
        }
    } else if (stream->last) {
        weft_mutex_lock(&pool->memory->lock);
        stream->last->next = pool->free;
        pool->free = stream->first;
        pool->free_count += stream->page_count;
        weft_mutex_unlock(&pool->memory->lock);
    }
    *stream = (WeftStream){0};
}

void weft_range_read_across(WeftRange *range, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (range->offset == range->page->used)
            *range = (WeftRange){range->page->next, 0, range->size};
        size_t part = least(size - done, range->page->used - range->offset);
        if (bytes)
            memcpy((unsigned char *)bytes + done, range->page->bytes + range->offset, part);
        range->offset += part;
        range->size -= part;
        done += part;
    }
}
