/* Lists in snapshots, loads and compaction, and their validation. */
#include "base/error.h"
#include "modules/lists/lists.h"
#include "state/compact/compact.h"
#include "state/load/load.h"
#include "state/snapshot/snapshot.h"

/* For each kind that is not local, a snapshot has the bytes of its pieces in use, and their number if they
 * have one size. Then come all the items. A restore cuts every piece anew. That is for a world without
 * stamps. */

/* Most lists are short, and a call of memcpy would cost more than their bytes. */
WEFT_INLINE void copy_bytes(unsigned char *to, const unsigned char *from, size_t size)
{
    if (size < 16 || size > 64) {
        memcpy(to, from, size);
        return;
    }
    for (size_t at = 0; at < size - 16; at += 16)
        memcpy(to + at, from + at, 16);
    memcpy(to + size - 16, from + size - 16, 16);
}

WEFT_INLINE void take_items(WeftItemPool *pool, WeftList *list, void *context)
{
    unsigned char **next = context;
    size_t size = list->count * pool->item->size;
    copy_bytes(*next, list->items, size);
    *next += size;
}

static uint32_t kinds_copied_whole(const WeftManager *manager)
{
    return weft_has_stamps(manager) ? 0 : weft_lists_table(manager->schema)->count;
}

static size_t take(const WeftManager *manager, void *to)
{
    uint32_t count = kinds_copied_whole(manager);
    size_t size = count * 2 * sizeof(size_t);
    for (uint32_t number = 0; number < count; number++) {
        const WeftListKind *kind = &weft_lists(manager)->kinds[number];
        bool local = weft_list_is_local(manager->schema, number);
        size_t in_use = local ? 0 : kind->pool.in_use;
        if (to && !local) {
            unsigned char *next = (unsigned char *)to + size;
            ((size_t *)to)[2 * number] = in_use;
            ((size_t *)to)[2 * number + 1] =
                kind->pool.one_size ? in_use / weft_piece_bytes(&kind->pool, 0) : 0;
            weft_lists_each(manager, number, false, take_items, &next);
            in_use = (size_t)(next - (unsigned char *)to) - size;
        }
        size += in_use;
    }
    return size;
}

static bool reserve_for_restore(WeftManager *manager, const void *from)
{
    bool ok = true;
    for (uint32_t number = 0; ok && number < kinds_copied_whole(manager); number++) {
        WeftListKind *kind = &weft_lists(manager)->kinds[number];
        if (weft_list_is_local(manager->schema, number))
            continue;
        /* From a world whose pieces have one size, each may need rounding up. */
        size_t bytes = ((const size_t *)from)[2 * number];
        size_t pieces = ((const size_t *)from)[2 * number + 1];
        ok = weft_items_reserve(
            &kind->pool, pieces ? 2 * bytes + pieces * weft_piece_bytes(&kind->pool, 0) : bytes, false);
    }
    return ok;
}

WEFT_INLINE void restore_items(WeftItemPool *pool, WeftList *list, void *context)
{
    const unsigned char **next = context;
    size_t size = list->count * pool->item->size;
    weft_items_take(pool, list, list->capacity);
    copy_bytes(list->items, *next, size);
    weft_list_end(pool, list, list->count);
    *next += size;
}

/* What a local system has seen of a list of the state does not outlast a restore. */
static void drop_local_copies(WeftManager *manager)
{
    for (WeftComponentId id = 1; id < manager->schema->column_count; id++) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        const WeftType *item = info->local ? weft_item_type(info->type) : NULL;
        const WeftColumn *column = weft_view(manager, id);
        if (!item || weft_list_is_local(manager->schema, weft_list_number(item)))
            continue;
        WEFT_EACH_BLOCK (block, column->summary, column->length) {
            for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1)
                weft_tell_dropped(manager, id, block * 64 + weft_lowest_bit(mask));
            weft_column_erase_all(manager, id, block, column->cells[block].mask);
        }
    }
}

static void restore(WeftManager *manager, const void *from)
{
    uint32_t count = kinds_copied_whole(manager);
    if (weft_has_stamps(manager))
        drop_local_copies(manager);
    const unsigned char *next = (const unsigned char *)from + count * 2 * sizeof(size_t);
    for (uint32_t number = 0; number < count; number++) {
        if (weft_list_is_local(manager->schema, number))
            continue;
        weft_item_pages_release(manager->memory,
                                weft_items_restart(&weft_lists(manager)->kinds[number].pool));
        weft_lists_each(manager, number, false, restore_items, &next);
    }
}

/* With stamps, lists keep their pieces, and only the strips that were written are copied. */

static WeftItemPool *pool_of(const WeftManager *manager, const WeftType *item)
{
    return &weft_lists(manager)->kinds[weft_list_number(item)].pool;
}

/* Where the next strip after that at `at` begins that may differ. Both sides have `known` bytes of what was
 * one list at that time. */
static size_t next_strip(const WeftItemPool *pool, size_t at, size_t known, WeftTime since)
{
    size_t strip = at / WEFT_STRIP_BYTES + 1, whole = known / WEFT_STRIP_BYTES;
    if (strip >= whole || !since || pool->all_strips > since)
        return at + WEFT_STRIP_BYTES;
    size_t stamped = weft_allocated_size(pool->strips) / sizeof *pool->strips;
    for (size_t end = stamped < whole ? stamped : whole; strip < end; strip++) {
        if (pool->strips[strip] > since)
            return strip * WEFT_STRIP_BYTES;
    }
    return whole * WEFT_STRIP_BYTES;
}

static size_t strip_length(size_t at, size_t size)
{
    return size - at < WEFT_STRIP_BYTES ? size - at : WEFT_STRIP_BYTES;
}

static void take_strips(const WeftManager *manager, const WeftType *item, const WeftList *list,
                        WeftKeptArray items)
{
    const WeftItemPool *pool = pool_of(manager, item);
    for (size_t at = 0; at < items.size; at = next_strip(pool, at, items.kept, items.since))
        copy_bytes(items.bytes + at, (const unsigned char *)list->items + at, strip_length(at, items.size));
}

static void expect_list(WeftManager *manager, const WeftType *item, const WeftList *list, size_t size)
{
    WeftItemPool *pool = pool_of(manager, item);
    if (size / item->size > (list ? list->capacity : 0))
        pool->expected[weft_items_order(pool, size / item->size)]++;
}

/* Of the expected pieces that are not free. It leaves none expected. */
static size_t bytes_to_cut(WeftItemPool *pool)
{
    size_t bytes = 0;
    for (uint32_t order = 0; order < WEFT_PIECE_SIZES; order++) {
        uint32_t *count = &pool->expected[order];
        for (void *piece = pool->free[order]; piece && *count; --*count)
            memcpy(&piece, piece, sizeof piece);
        bytes += *count ? *count * weft_piece_bytes(pool, order) : 0;
        *count = 0;
    }
    return bytes;
}

static bool reserve_expected(WeftManager *manager)
{
    bool ok = true;
    for (uint32_t number = 0; number < weft_lists_table(manager->schema)->count; number++) {
        WeftItemPool *pool = &weft_lists(manager)->kinds[number].pool;
        size_t bytes = bytes_to_cut(pool);
        ok = ok && (pool->one_size || bytes <= pool->left || weft_items_next_page(pool, bytes));
    }
    return ok;
}

static bool restore_strips(WeftManager *manager, const WeftType *item, WeftList *list, WeftKeptArray items)
{
    WeftItemPool *pool = pool_of(manager, item);
    size_t count = items.size / item->size, known = list->count * item->size;
    bool changed = count != list->count;
    if (count > list->capacity) {
        weft_items_give_back(pool, list);
        weft_items_take(pool, list, count);
        known = 0;
    }
    for (size_t at = 0; at < items.size; at = next_strip(pool, at, known, items.since)) {
        size_t length = strip_length(at, items.size);
        unsigned char *strip = (unsigned char *)list->items + at;
        if (at + length <= known && memcmp(strip, items.bytes + at, length) == 0)
            continue;
        copy_bytes(strip, items.bytes + at, length);
        weft_items_stamp(pool, at, at + length);
        changed = true;
    }
    weft_list_end(pool, list, count);
    return changed;
}

static const WeftListCopier list_copier = {take_strips, expect_list, reserve_expected, restore_strips};

const WeftSnapshotter weft_lists_snapshotter = {
    .take = take, .reserve = reserve_for_restore, .restore = restore, .lists = &list_copier};

/* The core reads a list as a field. This counts and gives the room for its items. */

/* The bytes of pieces, by kind. */
static uint64_t *needs_of(const WeftLoad *load)
{
    return load->module_data[WEFT_MODULE_LISTS];
}

static bool count_items(WeftLoad *load, const WeftItemPool *pool, uint32_t count)
{
    if (count > pool->most)
        return weft_load_refuse_item(load, WEFT_ERROR_CAPACITY,
                                     "a %s in the save has %lu items, and the schema allows %lu",
                                     pool->item->name, (unsigned long)count, (unsigned long)pool->most);
    if (!needs_of(load) && !weft_load_grow(load, &load->module_data[WEFT_MODULE_LISTS],
                                           weft_lists_table(load->manager->schema)->count, sizeof(uint64_t)))
        return false;
    needs_of(load)[weft_list_number(pool->item)] +=
        count ? weft_piece_bytes(pool, weft_items_order(pool, count)) : 0;
    return true;
}

static bool size_list(WeftLoad *load, const WeftType *item, WeftList *list, uint32_t count)
{
    WeftItemPool *pool = &weft_lists(load->manager)->kinds[weft_list_number(item)].pool;
    if (!list)
        return count_items(load, pool, count);
    if (count > list->capacity) {
        weft_items_give_back(pool, list);
        weft_items_take(pool, list, count);
    }
    weft_list_end(pool, list, count);
    return true;
}

/* Each hidden copy of a column may repeat all of it. */
static bool reserve_for_load(WeftLoad *load)
{
    bool ok = true;
    for (uint32_t number = 0; ok && needs_of(load) && number < weft_lists_table(load->manager->schema)->count;
         number++) {
        WeftListKind *kind = &weft_lists(load->manager)->kinds[number];
        uint64_t bytes = needs_of(load)[number] * (kind->column_count ? kind->column_count : 1);
        ok = weft_list_is_local(load->manager->schema, number) ||
             (bytes < SIZE_MAX / 2 && weft_items_reserve(&kind->pool, (size_t)bytes, false));
    }
    return ok;
}

static void reset(WeftManager *manager)
{
    weft_lists_module.clear(manager, true);
}

const WeftLoader weft_lists_loader = {.list = size_list, .reserve = reserve_for_load, .reset = reset};

/* Each kind's items move to one page, in pieces that just fit them. */

static void count_bytes(WeftItemPool *pool, WeftList *list, void *bytes)
{
    *(size_t *)bytes += weft_piece_bytes(pool, weft_items_order(pool, list->count));
}

static bool prepare(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    bool ok = true;
    for (uint32_t number = 0; ok && number < weft_lists_table(manager->schema)->count; number++) {
        size_t bytes = 0;
        weft_lists_each(manager, number, true, count_bytes, &bytes);
        ok = weft_items_reserve(&weft_lists(manager)->kinds[number].pool, bytes, true);
    }
    return ok;
}

static void move_items(WeftItemPool *pool, WeftList *list, void *context)
{
    (void)context;
    const void *old = list->items;
    weft_items_take(pool, list, list->count ? list->count : 1);
    memcpy(list->items, old, (list->count + pool->terminator) * pool->item->size);
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    for (uint32_t number = 0; number < weft_lists_table(manager->schema)->count; number++) {
        WeftItemPool *pool = &weft_lists(manager)->kinds[number].pool;
        if (pool->one_size)
            continue;
        WeftItemPage *old = weft_items_restart(pool);
        weft_lists_each(manager, number, true, move_items, NULL);
        weft_item_pages_release(manager->memory, old);
    }
}

static void cancel(WeftManager *manager)
{
    for (uint32_t number = 0; number < weft_lists_table(manager->schema)->count; number++)
        weft_items_reserve(&weft_lists(manager)->kinds[number].pool, 0, false);
}

const WeftCompactor weft_lists_compactor = {prepare, finish, cancel};

typedef struct Tally {
    size_t bytes;
    const char *fault;
} Tally;

static void check_list(WeftItemPool *pool, WeftList *list, void *context)
{
    Tally *tally = context;
    if (list->count > list->capacity || list->capacity > pool->most)
        tally->fault = "has more items than room";
    else if (pool->terminator && ((const char *)list->items)[list->count])
        tally->fault = "has lost its terminator";
    else
        tally->bytes += weft_piece_bytes(pool, weft_items_order(pool, list->capacity));
}

bool weft_lists_validate(const WeftManager *manager)
{
    for (uint32_t number = 0; number < weft_lists_table(manager->schema)->count; number++) {
        const WeftItemPool *pool = &weft_lists(manager)->kinds[number].pool;
        Tally tally = {0, NULL};
        weft_lists_each(manager, number, true, check_list, &tally);
        /* Removed lists keep their pieces until the change ends. */
        if (!tally.fault && (manager->depth ? tally.bytes > pool->in_use : tally.bytes != pool->in_use))
            tally.fault = "has lost or shares its memory";
        if (!WEFT_CHECK(manager, !tally.fault, "a %s %s", pool->item->name, tally.fault))
            return false;
    }
    return true;
}
