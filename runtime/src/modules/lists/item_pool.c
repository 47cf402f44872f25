#include "modules/lists/item_pool.h"

#include "value/list.h"

enum { FIRST_PAGE_BYTES = 1024, LARGE_PAGE_BYTES = 1 << 20 };

static size_t header_bytes(const WeftItemPool *pool)
{
    return pool->item->align > sizeof(WeftItemPage) ? pool->item->align : sizeof(WeftItemPage);
}

static WeftItemPage *allocate_page(const WeftItemPool *pool, size_t size)
{
    WeftItemPage *page = size < SIZE_MAX / 2
                             ? weft_allocate(pool->memory, header_bytes(pool) + size, pool->item->align)
                             : NULL;
    if (page)
        *page = (WeftItemPage){NULL, size};
    return page;
}

static void free_piece(WeftItemPool *pool, void *piece, uint32_t order)
{
    memcpy(piece, &pool->free[order], sizeof(void *));
    pool->free[order] = piece;
}

/* Cuts from this page from now on. What is left of the last becomes free pieces. */
static void open_page(WeftItemPool *pool, WeftItemPage *page)
{
    while (pool->left >= weft_piece_bytes(pool, 0)) {
        uint32_t order = 0;
        while (pool->least << order < pool->most && weft_piece_bytes(pool, order) <= pool->left / 2)
            order++;
        free_piece(pool, pool->next, order);
        pool->next += weft_piece_bytes(pool, order);
        pool->left -= weft_piece_bytes(pool, order);
    }
    page->next = pool->pages;
    pool->pages = page;
    pool->next = (unsigned char *)page + header_bytes(pool);
    pool->left = page->size;
}

bool weft_items_next_page(WeftItemPool *pool, size_t bytes)
{
    WeftItemPage **link = &pool->unused;
    while (*link && (*link)->size < bytes)
        link = &(*link)->next;
    WeftItemPage *page = *link;
    if (page) {
        *link = page->next;
    } else {
        size_t size = pool->page_bytes / 2 < LARGE_PAGE_BYTES ? FIRST_PAGE_BYTES + pool->page_bytes / 2
                                                              : LARGE_PAGE_BYTES;
        page = allocate_page(pool, size > bytes ? size : bytes);
        if (!page)
            return false;
        pool->page_bytes += page->size;
    }
    open_page(pool, page);
    return true;
}

bool weft_items_init(WeftItemPool *pool, WeftMemory *memory, const WeftType *item, size_t holders)
{
    size_t most = SIZE_MAX / 8 / item->size < INT32_MAX ? SIZE_MAX / 8 / item->size : INT32_MAX;
    *pool = (WeftItemPool){.memory = memory,
                           .item = item,
                           .least = item->size < 4    ? 16
                                    : item->size < 64 ? 4
                                                      : 1,
                           .terminator = weft_items_are_text(item),
                           .most = item->max_count && item->max_count < most ? item->max_count : most,
                           .one_size = holders && item->max_count};
    if (!pool->one_size)
        return true;
    size_t for_address = (sizeof(void *) + item->size - 1) / item->size;
    pool->least = pool->most + pool->terminator > for_address ? pool->most + pool->terminator : for_address;
    return holders < SIZE_MAX / weft_piece_bytes(pool, 0) &&
           weft_items_next_page(pool, holders * weft_piece_bytes(pool, 0));
}

void weft_items_give_back(WeftItemPool *pool, const WeftList *list)
{
    if (!list->capacity)
        return;
    uint32_t order = weft_items_order(pool, list->capacity);
    free_piece(pool, list->items, order);
    pool->in_use -= weft_piece_bytes(pool, order);
}

static size_t largest_size(const WeftItemPage *page, size_t least)
{
    for (; page; page = page->next)
        least = page->size > least ? page->size : least;
    return least;
}

bool weft_items_reserve(WeftItemPool *pool, size_t bytes, bool exact)
{
    weft_release(pool->memory, pool->replacement);
    pool->replacement = NULL;
    if (pool->one_size || (!exact && bytes <= largest_size(pool->pages, largest_size(pool->unused, 0))))
        return true;
    pool->replacement = allocate_page(pool, exact || bytes > SIZE_MAX / 2 ? bytes : bytes + bytes / 4);
    return pool->replacement != NULL;
}

WeftItemPage *weft_items_restart(WeftItemPool *pool)
{
    for (WeftItemPage *page; (page = pool->pages) != NULL;) {
        pool->pages = page->next;
        page->next = pool->unused;
        pool->unused = page;
    }
    memset(pool->free, 0, sizeof pool->free);
    pool->left = pool->in_use = 0;
    WeftItemPage *replaced = pool->replacement ? pool->unused : NULL;
    if (pool->replacement) {
        pool->unused = pool->replacement;
        pool->page_bytes = pool->replacement->size;
        pool->replacement = NULL;
    }
    if (pool->unused)
        weft_items_next_page(pool, largest_size(pool->unused, 0));
    return replaced;
}

void weft_item_pages_release(WeftMemory *memory, WeftItemPage *pages)
{
    for (WeftItemPage *next; pages; pages = next) {
        next = pages->next;
        weft_release(memory, pages);
    }
}
