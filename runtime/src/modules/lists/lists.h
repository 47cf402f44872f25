/* Lists. A column or singleton holds each list's WeftList, so the core adds, removes and moves it as any
 * value. This module owns the items.
 *
 * Each kind of list has a pool of pieces, and a piece goes back in `dropped`. The core hashes, saves,
 * compares and prints a list as one more kind of field, so capacity and addresses never reach a save. */
#ifndef WEFT_MODULES_LISTS_LISTS_H
#define WEFT_MODULES_LISTS_LISTS_H

#include "base/bytes.h"
#include "base/memory.h"
#include "storage/extent.h"
#include "value/list.h"
#include "world/module.h"

#include <weft/internal/compiler.h>
#include <weft/internal/modules/lists.h>
#include <weft/reflect.h>

#include <string.h>

/* The memory of one kind of list. A list's items lie in one piece. Pieces come in sizes that double, are cut
 * from pages that never move, and are used again. */

enum { WEFT_PIECE_SIZES = 32, WEFT_STRIP_BYTES = 1024 };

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

    /* With stamps: when any of the lists was last written in each strip of its items, the first aside. So a
     * snapshot need not copy all of a long one. */
    const WeftTime *now;
    WeftTime *strips;
    WeftTime all_strips;                 /* for a write that there was no memory to note */
    uint32_t expected[WEFT_PIECE_SIZES]; /* by order, the pieces that a restore is about to take */
} WeftItemPool;

/* Notes a write to those bytes of a list's items, in a world with stamps. */
void weft_items_stamp(WeftItemPool *pool, size_t first, size_t end);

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

typedef struct WeftListKind {
    WeftItemPool pool;
    WeftComponentId *columns; /* its own, and hidden copies of that */
    uint32_t column_count;
} WeftListKind;

/* Puts `added` items, or defaults if `items` is NULL, in the place of `removed` ones. They may be the list's
 * own if there is only one, or if they replace all. */
typedef struct WeftSplice {
    size_t index;
    size_t removed;
    const void *items;
    size_t added;
} WeftSplice;

typedef struct WeftLists {
    WeftModule module;
    WeftListKind *kinds; /* by number */

    /* For other modules, which would link this one if they called it by name. The first reports a failure. */
    bool (*splice)(WeftManager *manager, uint32_t list, WeftEntity entity, WeftSplice splice);
    bool (*copy)(WeftManager *manager, const WeftType *item, WeftList *to, const WeftList *from);
    void (*discard)(WeftManager *manager, const WeftType *item, const WeftList *list); /* of no holder's */
} WeftLists;

static inline WeftLists *weft_lists(const WeftManager *manager)
{
    return (WeftLists *)manager->modules[WEFT_MODULE_LISTS];
}

/* Copies a component's or singleton's value, with the items of a list. `to` holds nothing yet if `is_new`.
 * False: out of memory, not yet reported. */
WEFT_INLINE bool weft_value_assign(WeftManager *manager, const WeftType *type, void *to, const void *from,
                                   bool is_new)
{
    if (!weft_item_type(type))
        return weft_copy_value(to, from, type->size) != NULL;
    if (is_new)
        weft_fill_defaults(to, 1, type->defaults, sizeof(WeftList));
    return weft_lists(manager)->copy(manager, weft_item_type(type), to, from);
}

static inline const WeftListsTable *weft_lists_table(const WeftSchema *schema)
{
    return schema->modules[WEFT_MODULE_LISTS].table;
}

static inline uint32_t weft_list_number(const WeftType *item)
{
    return ((const WeftListInfo *)item)->number;
}

static inline bool weft_list_is_local(const WeftSchema *schema, uint32_t list)
{
    const WeftListInfo *info = weft_lists_table(schema)->lists[list];
    return info->column ? schema->columns[info->column].local : schema->singletons[info->singleton].local;
}

/* NULL if the entity has none. */
static inline WeftList *weft_list_at(const WeftManager *manager, uint32_t list, WeftEntity entity)
{
    const WeftListInfo *info = weft_lists_table(manager->schema)->lists[list];
    return info->column ? weft_list_of(manager, info->column, entity) : manager->singletons[info->singleton];
}

static inline size_t weft_list_count(const WeftManager *manager, uint32_t list, WeftEntity entity)
{
    const WeftList *found = weft_list_at(manager, list, entity);
    return found ? found->count : 0;
}

/* Makes room for that many items in a list that is there, and changes none. Reports a failure. */
static inline bool weft_list_reserve(WeftManager *manager, uint32_t list, WeftEntity entity, size_t count)
{
    size_t now = weft_list_count(manager, list, entity);
    return count <= now ||
           (weft_lists(manager)->splice(manager, list, entity, (WeftSplice){now, 0, NULL, count - now}) &&
            weft_lists(manager)->splice(manager, list, entity, (WeftSplice){now, count - now, NULL, 0}));
}

/* Sets its count, which there is room for. */
static inline void weft_list_end(const WeftItemPool *pool, WeftList *list, size_t count)
{
    list->count = count;
    if (pool->terminator && list->capacity)
        ((char *)list->items)[count] = 0;
}

/* Calls `visit` for each list of one kind that has a piece, always in the same order. A kind that is part of
 * the state may have local copies too. */
WEFT_INLINE void weft_lists_each(const WeftManager *manager, uint32_t number, bool with_local,
                                 void (*visit)(WeftItemPool *pool, WeftList *list, void *context),
                                 void *context)
{
    WeftListKind *kind = &weft_lists(manager)->kinds[number];
    if (!kind->column_count && weft_list_at(manager, number, WEFT_NO_ENTITY)->capacity)
        visit(&kind->pool, weft_list_at(manager, number, WEFT_NO_ENTITY), context);
    for (uint32_t i = 0; i < kind->column_count; i++) {
        if (!with_local && manager->schema->columns[kind->columns[i]].local)
            continue;
        const WeftColumn *column = weft_view(manager, kind->columns[i]);
        WEFT_EACH_BLOCK (block, column->summary, column->length) {
            WeftList *lists = column->cells[block].chunk;
            for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1) {
                if (lists[weft_lowest_bit(mask)].capacity)
                    visit(&kind->pool, &lists[weft_lowest_bit(mask)], context);
            }
        }
    }
}

#endif
