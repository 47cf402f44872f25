#include "command_tape.h"

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool add_page(WeftTape *tape, WeftPage *page)
{
    if (!page)
        return false;
    page->next = NULL;
    page->used = 0;
    *(tape->last ? &tape->last->next : &tape->first) = page;
    tape->last = page;
    tape->page_count++;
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
    WeftTape fresh = {0};
    for (bool ok = true; ok && pool->free_count + fresh.page_count < count;)
        ok = add_page(&fresh, weft_allocate(pool->memory, sizeof(WeftPage), _Alignof(WeftPage)));
    weft_tape_erase(&fresh, pool);
}

bool weft_tape_write_across(WeftTape *tape, WeftPagePool *pool, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if ((!tape->last || tape->last->used == WEFT_PAGE_BYTES) && !add_page(tape, take_page(pool)))
            return false;
        WeftPage *page = tape->last;
        size_t part = least(size - done, WEFT_PAGE_BYTES - page->used);
        memcpy(page->bytes + page->used, (const unsigned char *)bytes + done, part);
        page->used += part;
        tape->size += part;
        done += part;
    }
    return true;
}

void weft_tape_append(WeftTape *tape, WeftTape *source)
{
    if (!source->size)
        return;
    tape->size += source->size;
    WeftPage *last = tape->last;
    /* Copying keeps many small batches from taking a page each. */
    if (last && source->page_count == 1 && source->size <= WEFT_PAGE_BYTES - last->used) {
        memcpy(last->bytes + last->used, source->first->bytes, source->size);
        last->used += source->size;
        source->size = source->first->used = 0;
        return;
    }
    *(last ? &last->next : &tape->first) = source->first;
    tape->last = source->last;
    tape->page_count += source->page_count;
    *source = (WeftTape){0};
}

void weft_tape_erase(WeftTape *tape, WeftPagePool *pool)
{
    if (pool->memory->fixed) {
        for (WeftPage *page = tape->first, *next; page; page = next) {
            next = page->next;
            weft_release(pool->memory, page);
        }
    } else if (tape->last) {
        weft_mutex_lock(&pool->memory->lock);
        tape->last->next = pool->free;
        pool->free = tape->first;
        pool->free_count += tape->page_count;
        weft_mutex_unlock(&pool->memory->lock);
    }
    *tape = (WeftTape){0};
}

void weft_clip_read_across(WeftClip *clip, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (clip->offset == clip->page->used)
            *clip = (WeftClip){clip->page->next, 0, clip->size};
        size_t part = least(size - done, clip->page->used - clip->offset);
        if (bytes)
            memcpy((unsigned char *)bytes + done, clip->page->bytes + clip->offset, part);
        clip->offset += part;
        clip->size -= part;
        done += part;
    }
}
