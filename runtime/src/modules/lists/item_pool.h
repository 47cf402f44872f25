/* The memory of one kind of list. A list's items lie in one piece. Pieces come in sizes that double, are cut
 * from pages that never move, and are used again. */
#ifndef WEFT_MODULES_LISTS_ITEM_POOL_H
#define WEFT_MODULES_LISTS_ITEM_POOL_H

#include "base/memory.h"

#include <weft/internal/compiler.h>
#include <weft/reflect.h>

#include <string.h>

enum { WEFT_PIECE_SIZES = 32 };

/* Its pieces follow it. */
typedef struct WeftItemPage {
    struct WeftItemPage *next;
    size_t size; /* of those */
} WeftItemPage;

typedef struct WeftItemPool {
    WeftMemory *memory;
    const WeftType *item;
    size_t least;        /* items in the smallest piece */
    size_t terminator;   /* 1 for text */
    size_t most;         /* items in one list */
    bool one_size;       /* each piece holds the most, and all were set aside at creation */
    WeftItemPage *pages; /* the first is being cut */
    WeftItemPage *unused;
    WeftItemPage *replacement; /* takes the place of all others at the next restart */
    unsigned char *next;
    size_t left;
    size_t page_bytes;            /* of all pages */
    size_t in_use;                /* bytes of the pieces that lists have */
    void *free[WEFT_PIECE_SIZES]; /* by order; each piece starts with the next one's address */
} WeftItemPool;

/* With `holders` above 0 and a `max`, sets aside a piece for each. False: out of memory, not yet reported. */
bool weft_items_init(WeftItemPool *pool, WeftMemory *memory, const WeftType *item, size_t holders);

/* Of the smallest piece that holds that many: how often it is twice the least. */
WEFT_INLINE uint32_t weft_items_order(const WeftItemPool *pool, size_t count)
{
    uint32_t order = 0;
    while (pool->least << order < count + pool->terminator)
        order++;
    return order;
}

WEFT_INLINE size_t weft_piece_bytes(const WeftItemPool *pool, uint32_t order)
{
    return (pool->least << order) * pool->item->size;
}

/* The slow part of weft_items_take. */
bool weft_items_next_page(WeftItemPool *pool, size_t bytes);

/* Points the list to a piece for `count` items, from 1 to the most, and sets its capacity. False: out of
 * memory, not yet reported. */
WEFT_INLINE bool weft_items_take(WeftItemPool *pool, WeftList *list, size_t count)
{
    uint32_t order = weft_items_order(pool, count);
    size_t bytes = weft_piece_bytes(pool, order);
    if (pool->free[order]) {
        list->items = pool->free[order];
        memcpy(&pool->free[order], list->items, sizeof(void *));
    } else {
        if (WEFT_UNLIKELY(pool->left < bytes) && !weft_items_next_page(pool, bytes))
            return false;
        list->items = pool->next;
        pool->next += bytes;
        pool->left -= bytes;
    }
    size_t room = (pool->least << order) - pool->terminator;
    list->capacity = room < pool->most ? room : pool->most;
    pool->in_use += bytes;
    return true;
}

/* Gives back the list's piece, if it has one. */
void weft_items_give_back(WeftItemPool *pool, const WeftList *list);

/* Afterwards a restart leaves room for pieces of that many bytes. With `exact`, the restart also frees all
 * else. False: out of memory, not yet reported. */
bool weft_items_reserve(WeftItemPool *pool, size_t bytes, bool exact);

/* Makes every piece free. Returns the pages that were replaced, for the caller to release. */
WeftItemPage *weft_items_restart(WeftItemPool *pool);

void weft_item_pages_release(WeftMemory *memory, WeftItemPage *pages);

#endif
