/* The pools of items, and the calls on lists. */
#include "modules/lists/lists.h"

#include "base/error.h"
#include "value/fields.h"
#include "value/list.h"
#include "world/listener.h"

#include <weft/internal/edit.h>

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

/* With `holders` above 0 and a `max`, sets aside a piece for each. False: out of memory, not yet reported. */
static bool items_init(WeftItemPool *pool, WeftMemory *memory, const WeftType *item, size_t holders)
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

void weft_items_stamp(WeftItemPool *pool, size_t first, size_t end)
{
    size_t strips = (end + WEFT_STRIP_BYTES - 1) / WEFT_STRIP_BYTES;
    if (strips <= 1)
        return;
    if (!weft_grow(pool->memory, &pool->strips, strips, sizeof *pool->strips, true)) {
        pool->all_strips = *pool->now;
        return;
    }
    for (size_t strip = first / WEFT_STRIP_BYTES; strip < strips; strip++)
        pool->strips[strip] = *pool->now;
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

static void write_items(const WeftType *item, void *to, const void *items, size_t count)
{
    if (items && count)
        memmove(to, items, count * item->size);
    else if (count)
        weft_fill_defaults(to, count, item->defaults, item->size);
}

/* The result's count is within the most. False: out of memory, not yet reported. */
static bool splice_list(WeftItemPool *pool, WeftList *list, WeftSplice splice)
{
    const WeftType *item = pool->item;
    size_t after = list->count - splice.index - splice.removed;
    size_t count = splice.index + splice.added + after;
    if (!count) {
        weft_list_end(pool, list, 0);
        return true;
    }
    WeftList old = *list;
    if (count > old.capacity && !weft_items_take(pool, list, count))
        return false;
    bool moved = list->items != old.items;
    if (WEFT_UNLIKELY(pool->now))
        weft_items_stamp(pool, splice.index * item->size,
                         (splice.added == splice.removed ? count - after : count) * item->size);
    if (moved)
        write_items(item, list->items, old.items, splice.index);
    if (after && splice.added != splice.removed) {
        const unsigned char *tail = weft_item_at(&old, item, splice.index + splice.removed);
        size_t in_tail = (size_t)((uintptr_t)splice.items - (uintptr_t)tail);
        unsigned char *new_tail =
            memmove(weft_item_at(list, item, splice.index + splice.added), tail, after * item->size);
        if (in_tail < after * item->size)
            splice.items = new_tail + in_tail;
    }
    write_items(item, weft_item_at(list, item, splice.index), splice.items, splice.added);
    weft_list_end(pool, list, count);
    if (moved)
        weft_items_give_back(pool, &old);
    return true;
}

static bool fits(const WeftManager *manager, const WeftItemPool *pool, size_t count, WeftSplice splice)
{
    if (splice.index > count || splice.removed > count - splice.index)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot change %s at index %lu, as it has %lu items",
                         pool->item->name, (unsigned long)(splice.index > count ? splice.index : count),
                         (unsigned long)count);
    return splice.added <= pool->most - (count - splice.removed) ||
           weft_fail(manager, WEFT_ERROR_CAPACITY, "%s holds at most %lu items", pool->item->name,
                     (unsigned long)pool->most);
}

/* The list is whole before anyone hears of it. */
static bool add_list(WeftManager *manager, WeftItemPool *pool, WeftComponentId id, WeftEntity entity,
                     WeftSplice splice)
{
    WeftList list;
    weft_fill_defaults(&list, 1, manager->schema->columns[id].type->defaults, sizeof list);
    if (!splice_list(pool, &list, splice))
        return weft_out_of_memory(manager, pool->item->name);
    unsigned long long edits = manager->edits;
    bool added = weft_store(manager, id, entity, &list) != NULL;
    if (manager->edits == edits)
        weft_items_give_back(pool, &list);
    return added;
}

/* Each call that changes a tracked list which is there comes here. */
static WEFT_NOINLINE void stamp_list(WeftManager *manager, uint32_t number, WeftEntity entity)
{
    const WeftListInfo *info = weft_lists_table(manager->schema)->lists[number];
    if (!info->column)
        manager->stamping.singletons[info->singleton].latest = manager->stamping.now;
    else if (manager->schema->columns[info->column].tracked)
        weft_column_stamp(manager, info->column, weft_slot(entity));
}

static bool splice(WeftManager *manager, uint32_t number, WeftEntity entity, WeftSplice splice)
{
    WeftItemPool *pool = &weft_lists(manager)->kinds[number].pool;
    WeftList *list = weft_list_at(manager, number, entity);
    if ((!list && !weft_alive(manager, entity)) || !fits(manager, pool, list ? list->count : 0, splice))
        return false;
    if (!list)
        return add_list(manager, pool, ((const WeftListInfo *)pool->item)->column, entity, splice);
    if (WEFT_UNLIKELY(weft_has_stamps(manager)))
        stamp_list(manager, number, entity);
    return splice_list(pool, list, splice) || weft_out_of_memory(manager, pool->item->name);
}

void *weft_list_insert(WeftManager *manager, uint32_t list, WeftEntity entity, size_t index, const void *item)
{
    /* A listener that hears of a new list may shorten it. */
    if (!splice(manager, list, entity, (WeftSplice){index, 0, item, 1}) ||
        index >= weft_list_count(manager, list, entity))
        return NULL;
    return weft_item_at(weft_list_at(manager, list, entity), weft_lists(manager)->kinds[list].pool.item,
                        index);
}

void *weft_list_push(WeftManager *manager, uint32_t list, WeftEntity entity, const void *item)
{
    WeftItemPool *pool = &weft_lists(manager)->kinds[list].pool;
    WeftList *found = weft_list_at(manager, list, entity);
    if (!found || found->count == pool->most || weft_has_stamps(manager))
        return weft_list_insert(manager, list, entity, found ? found->count : 0, item);
    if (splice_list(pool, found, (WeftSplice){found->count, 0, item, 1}))
        return weft_item_at(found, pool->item, found->count - 1);
    weft_out_of_memory(manager, pool->item->name);
    return NULL;
}

bool weft_list_put(WeftManager *manager, uint32_t list, WeftEntity entity, size_t index, const void *item)
{
    return weft_list_at(manager, list, entity) &&
           splice(manager, list, entity, (WeftSplice){index, 1, item, 1});
}

bool weft_list_assign(WeftManager *manager, uint32_t list, WeftEntity entity, const void *items, size_t count)
{
    return splice(manager, list, entity,
                  (WeftSplice){0, weft_list_count(manager, list, entity), items, count});
}

bool weft_list_erase(WeftManager *manager, uint32_t list, WeftEntity entity, size_t index, size_t count)
{
    return weft_list_at(manager, list, entity) &&
           splice(manager, list, entity, (WeftSplice){index, count, NULL, 0});
}

bool weft_list_resize(WeftManager *manager, uint32_t list, WeftEntity entity, size_t count)
{
    size_t now = weft_list_count(manager, list, entity);
    return splice(manager, list, entity,
                  count < now ? (WeftSplice){count, now - count, NULL, 0}
                              : (WeftSplice){now, 0, NULL, count - now});
}

static bool copy(WeftManager *manager, const WeftType *item, WeftList *to, const WeftList *from)
{
    return splice_list(&weft_lists(manager)->kinds[weft_list_number(item)].pool, to,
                       (WeftSplice){0, to->count, from->items, from->count});
}

static void discard(WeftManager *manager, const WeftType *item, const WeftList *list)
{
    weft_items_give_back(&weft_lists(manager)->kinds[weft_list_number(item)].pool, list);
}

static void dropped(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    discard(manager, weft_item_type(manager->schema->columns[id].type),
            weft_value(manager, id, slot, sizeof(WeftList)));
}

static void clear(WeftManager *manager, bool keep_local)
{
    for (uint32_t number = 0; number < weft_lists_table(manager->schema)->count; number++) {
        WeftListKind *kind = &weft_lists(manager)->kinds[number];
        if (!keep_local || !weft_list_is_local(manager->schema, number))
            weft_item_pages_release(manager->memory, weft_items_restart(&kind->pool));
    }
}

static bool follow_columns(WeftManager *manager)
{
    for (WeftComponentId id = 1; id < manager->schema->column_count; id++) {
        const WeftType *item = weft_item_type(manager->schema->columns[id].type);
        if (!item)
            continue;
        WeftListKind *kind = &weft_lists(manager)->kinds[weft_list_number(item)];
        if (!WEFT_GROW(manager, kind->columns, kind->column_count + 1))
            return false;
        kind->columns[kind->column_count++] = id;
        weft_module_follow(manager, WEFT_MODULE_LISTS, id);
    }
    return true;
}

/* Removed lists linger, and a new one is put together before it has a place. */
static size_t most_holders(const WeftManager *manager, const WeftListInfo *info)
{
    if (!info->column)
        return 1;
    size_t slots = (size_t)manager->block_limit * 64;
    size_t limit = (size_t)weft_view(manager, info->column)->limit + 64;
    return (limit < slots ? limit : slots) * weft_lists(manager)->kinds[info->number].column_count + 1;
}

static bool enable_strips(WeftManager *manager, WeftItemPool *pool)
{
    size_t longest = pool->one_size ? pool->most * pool->item->size : 0;
    pool->now = &manager->stamping.now;
    return longest <= WEFT_STRIP_BYTES || WEFT_GROW(manager, pool->strips, longest / WEFT_STRIP_BYTES + 1);
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    const WeftSchema *schema = manager->schema;
    WeftLists *lists = weft_lists(manager);
    lists->splice = splice;
    lists->copy = copy;
    lists->discard = discard;
    bool ok = WEFT_GROW(manager, lists->kinds, weft_lists_table(schema)->count) && follow_columns(manager);
    for (uint32_t number = 0; ok && number < weft_lists_table(schema)->count; number++) {
        const WeftListInfo *info = weft_lists_table(schema)->lists[number];
        ok = (!info->column || weft_enable_callbacks(manager)) &&
             items_init(&lists->kinds[number].pool, manager->memory, &info->item,
                        weft_reserves_capacity(manager) ? most_holders(manager, info) : 0) &&
             (!schema->columns[WEFT_ENTITIES].tracked || enable_strips(manager, &lists->kinds[number].pool));
    }
    return ok;
}

const WeftModuleOps weft_lists_module = {
    .data_size = sizeof(WeftLists), .staged = true, .create = create, .clear = clear, .dropped = dropped};
