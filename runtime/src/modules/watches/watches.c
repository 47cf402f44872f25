/* Watches: what each has reported, and finding what has changed since. */
#include "modules/watches/watches.h"

#include "base/bytes.h"
#include "base/error.h"
#include "storage/fetching.h"

#include <string.h>

/* The memory of what a watch has reported. */

bool weft_reported_add(const WeftWatch *watch, WeftReported *reported, WeftEntity entity, const void *value)
{
    const WeftManager *manager = watch->manager;
    const WeftType *type = watch->scanner.type;
    uint32_t slot = weft_slot(entity);
    uint32_t page = slot / 64 >> watch->page_shift;
    if (slot / 64 >= reported->block_count) {
        if (!WEFT_GROW_AHEAD(manager, reported->masks, slot / 64 + 1) ||
            !WEFT_GROW_AHEAD(manager, reported->pages, page + 1))
            return false;
        reported->block_count = slot / 64 + 1;
    }
    size_t page_size = (weft_chunk_size(type->size) + 64 * sizeof entity) << watch->page_shift;
    bool boxed = WEFT_IS_BOXED(type->size);
    if (!reported->pages[page])
        reported->pages[page] =
            boxed ? weft_allocate_zeroed(manager->memory, page_size, 0)
                  : weft_allocate(manager->memory, page_size,
                                  type->align > WEFT_CACHE_LINE ? type->align : WEFT_CACHE_LINE);
    if (!reported->pages[page])
        return false;
    if (boxed) {
        void *box = reported->spare_boxes ? weft_box_pop(&reported->spare_boxes)
                                          : weft_box_allocate(manager->memory, type);
        if (!box)
            return false;
        ((void **)weft_reported_chunk(watch, reported, slot / 64))[slot % 64] = box;
    }
    reported->masks[slot / 64] |= weft_bit(slot);
    *weft_reported_handle(watch, reported, slot) = entity;
    memcpy(weft_reported_value(watch, reported, slot), value, type->size);
    return true;
}

static void reported_remove(const WeftWatch *watch, WeftReported *reported, uint32_t slot)
{
    reported->masks[slot / 64] &= ~weft_bit(slot);
    if (!WEFT_IS_BOXED(watch->scanner.type->size))
        return;
    void **box = (void **)weft_reported_chunk(watch, reported, slot / 64) + slot % 64;
    weft_box_push(&reported->spare_boxes, *box);
    *box = NULL;
}

/* A watch owns the items of the lists that it keeps. */
static void free_items(const WeftWatch *watch, void *value)
{
    if (watch->item)
        weft_release(watch->manager->memory, ((WeftList *)value)->items);
}

/* `to` is empty or the watch's own. False: out of memory, not yet reported. */
static bool copy_items(const WeftWatch *watch, WeftList *to, const WeftList *from)
{
    size_t terminator = weft_items_are_text(watch->item);
    if (from->count + terminator > to->capacity) {
        size_t capacity = (from->capacity > from->count ? from->capacity : from->count) + terminator;
        void *items = weft_allocate(watch->manager->memory, capacity * watch->item->size, watch->item->align);
        if (!items)
            return false;
        free_items(watch, to);
        *to = (WeftList){items, 0, capacity};
    }
    to->count = from->count;
    if (from->count + terminator)
        memcpy(to->items, from->items, (from->count + terminator) * watch->item->size);
    return true;
}

void weft_reported_release(const WeftWatch *watch, WeftReported *reported)
{
    WeftMemory *memory = watch->manager->memory;
    for (uint32_t page = 0; page << watch->page_shift < reported->block_count; page++) {
        if (WEFT_IS_BOXED(watch->scanner.type->size))
            weft_box_chunk_release(memory, (void *const *)reported->pages[page]);
        weft_release(memory, reported->pages[page]);
    }
    weft_box_list_release(memory, reported->spare_boxes);
    weft_release(memory, reported->pages);
    weft_release(memory, reported->masks);
    weft_release(memory, reported->gone);
    weft_release(memory, reported->gone_values);
    *reported = (WeftReported){0};
}

static const WeftType *watched_type(const WeftManager *manager, WeftComponentId id)
{
    const WeftModuleOps *owner = weft_column_owner(manager, id);
    return owner ? owner->value_type : manager->schema->columns[id].type;
}

WeftWatch *weft_watch_create(WeftManager *manager, WeftComponentId id)
{
    const WeftType *type = weft_column_is_public(manager->schema, id) ? watched_type(manager, id) : NULL;
    if (!type)
        return NULL;
    WeftWatches *watches = weft_module_join(manager, WEFT_MODULE_WATCHES, sizeof(WeftWatches), NULL);
    WeftWatch *watch = watches ? weft_allocate_zeroed(manager->memory, sizeof *watch, 0) : NULL;
    void *old = watch ? weft_allocate_zeroed(manager->memory, type->size, type->align) : NULL;
    if (!old || !weft_scanner_init(&watch->scanner, manager->memory, type, true)) {
        weft_release(manager->memory, old);
        weft_release(manager->memory, watch);
        weft_out_of_memory(manager, "a watch");
        return NULL;
    }
    watch->manager = manager;
    watch->serial = watches->created++;
    watch->column = id;
    watch->old = old;
    watch->item = weft_item_type(type);
    while (type->size <= (size_t)WEFT_WATCH_PAGE_BYTES / 128 >> watch->page_shift)
        watch->page_shift++;
    watch->next = watches->first;
    if (watch->next)
        watch->next->previous = watch;
    watches->first = watch;
    weft_holder_add(manager, &watch->holder);
    return watch;
}

static void free_lists(WeftWatch *watch)
{
    const WeftReported *reported = &watch->reported;
    for (uint32_t block = 0; block < reported->block_count; block++) {
        for (uint64_t mask = reported->masks[block]; mask; mask &= mask - 1)
            free_items(watch, weft_reported_value(watch, reported, block * 64 + weft_lowest_bit(mask)));
    }
    for (size_t i = 0; i < reported->gone_count; i++)
        free_items(watch, (WeftList *)reported->gone_values + i);
    free_items(watch, watch->old);
}

void weft_watch_destroy(WeftWatch *watch)
{
    if (!watch)
        return;
    WeftManager *manager = watch->manager;
    WeftWatches *watches = (WeftWatches *)manager->modules[WEFT_MODULE_WATCHES];
    watches->destroyed++;
    *(watch->previous ? &watch->previous->next : &watches->first) = watch->next;
    if (watch->next)
        watch->next->previous = watch->previous;
    weft_holder_remove(manager->memory, &watch->holder);
    if (watch->item)
        free_lists(watch);
    weft_reported_release(watch, &watch->reported);
    weft_release(manager->memory, watch->scanner.counted);
    weft_release(manager->memory, watch->old);
    weft_release(manager->memory, watch);
}

/* It begins where the last one was left, so that a game which takes a few changes each frame comes to all. */
WeftWatch *weft_watch_begin(WeftWatch *watch)
{
    if (!watch)
        return NULL;
    uint32_t blocks = weft_view(watch->manager, watch->column)->length;
    watch->end = 64 * (blocks > watch->reported.block_count ? blocks : watch->reported.block_count);
    watch->rest = watch->at;
    watch->begun = watch->manager->edits + 1;
    watch->ahead.count = 0;
    watch->fetched = 0;
    if (weft_column_is_tracked(watch->manager, watch->column))
        watch->began = weft_look(watch->manager);
    return watch;
}

WeftWatchLoop weft_watch_loop(WeftWatch *watch)
{
    weft_watch_begin(watch);
    const WeftWatches *watches = (const WeftWatches *)watch->manager->modules[WEFT_MODULE_WATCHES];
    return (WeftWatchLoop){watch->manager, &watches->destroyed, watches->destroyed, watch->serial, true};
}

bool weft_watch_exists(const WeftManager *manager, uint64_t serial)
{
    const WeftWatch *watch = weft_first_watch(manager);
    while (watch && watch->serial != serial)
        watch = watch->next;
    return watch != NULL;
}

/* The slots that have lost their value, have gained one, or hold another entity. */
static uint64_t arrivals_and_departures(const WeftWatch *watch, uint32_t block, uint64_t ahead)
{
    const WeftManager *manager = watch->manager;
    uint64_t now = weft_mask(manager, watch->column, block) & ahead;
    uint64_t then = weft_reported_mask(&watch->reported, block) & ahead;
    uint64_t found = now ^ then;
    if (!(now & then) || watch->settled == manager->edits + 1)
        return found;
    const WeftEntity *present = weft_cell(manager, WEFT_ENTITIES, block)->chunk;
    const WeftEntity *reported = weft_reported_handle(watch, &watch->reported, block * 64);
    if ((now & then) == UINT64_MAX && memcmp(present, reported, 64 * sizeof *present) == 0)
        return found;
    /* Only the first is wanted. */
    for (uint64_t both = now & then; both && !(found & (both ^ (both - 1))); both &= both - 1) {
        uint32_t index = weft_lowest_bit(both);
        found |= (uint64_t)(present[index] != reported[index]) << index;
    }
    return found;
}

/* The first slot from `from` on that has been written, or else `end`. */
static uint32_t first_written(const WeftWatch *watch, uint32_t from, uint32_t end)
{
    for (uint32_t block = from / 64; block * 64 < end; block++) {
        uint64_t blocks =
            weft_written_blocks(watch->manager, watch->column, block / 64, watch->since) >> block % 64;
        block = blocks ? block + weft_lowest_bit(blocks) : block | 63;
        uint64_t slots = blocks ? weft_written_slots(watch->manager, watch->column, block, watch->since) : 0;
        slots &= block == from / 64 ? UINT64_MAX << from % 64 : UINT64_MAX;
        if (slots)
            return block * 64 + weft_lowest_bit(slots) < end ? block * 64 + weft_lowest_bit(slots) : end;
    }
    return end;
}

static void fetch_reported(WeftWatch *watch, uint32_t block)
{
    if (block < watch->fetched)
        return;
    WeftFetching each = weft_fetching(watch->manager, watch->column, watch->since, block, UINT32_MAX);
    while (weft_fetching_next(watch->manager, &each)) {
        if (weft_reported_mask(&watch->reported, each.block))
            WEFT_PREFETCH((uintptr_t)weft_reported_chunk(watch, &watch->reported, each.block) + each.offset);
    }
    watch->fetched = each.next;
}

/* Moves `at` to the next slot before `end` that has changed. */
static bool find_change(WeftWatch *watch)
{
    bool by_stamps = weft_watch_goes_by_stamps(watch);
    while (watch->at < watch->end) {
        if (by_stamps && (watch->at = first_written(watch, watch->at, watch->end)) == watch->end)
            break;
        uint32_t block = watch->at / 64;
        if (by_stamps)
            fetch_reported(watch, block);
        uint64_t ahead = UINT64_MAX << watch->at % 64;
        if (by_stamps)
            ahead &= weft_written_slots(watch->manager, watch->column, block, watch->since);
        if (watch->end - block * 64 < 64)
            ahead &= weft_bit(watch->end) - 1;
        uint64_t held = weft_mask(watch->manager, watch->column, block) &
                        weft_reported_mask(&watch->reported, block) & ahead;
        uint32_t first =
            held ? weft_scan(&watch->scanner, weft_cell(watch->manager, watch->column, block)->chunk,
                             weft_reported_chunk(watch, &watch->reported, block), held)
                 : 64;
        uint64_t others =
            arrivals_and_departures(watch, block, first < 64 ? ahead & (weft_bit(first) - 1) : ahead);
        first = others ? weft_lowest_bit(others) : first;
        watch->at = block * 64 + first;
        if (first < 64)
            return true;
    }
    return false;
}

/* These three keep a value that is new, that has changed, and that is gone. The last two leave the earlier
 * one in `old`. */

static bool keep_new(WeftWatch *watch, WeftEntity entity, const void *value)
{
    if (!watch->item)
        return weft_reported_add(watch, &watch->reported, entity, value);
    WeftList copy = {0};
    bool ok = copy_items(watch, &copy, value) && weft_reported_add(watch, &watch->reported, entity, &copy);
    if (!ok)
        free_items(watch, &copy);
    return ok;
}

static bool keep_changed(WeftWatch *watch, void *kept, const void *value)
{
    if (!watch->item) {
        weft_copy_value(watch->old, kept, watch->scanner.type->size);
        weft_copy_value(kept, value, watch->scanner.type->size);
        return true;
    }
    return copy_items(watch, watch->old, kept) && copy_items(watch, kept, value);
}

static void *keep_gone(WeftWatch *watch, const void *kept)
{
    free_items(watch, watch->old);
    return weft_copy_value(watch->old, kept, watch->scanner.type->size);
}

static bool report_gone(WeftWatch *watch, uint32_t slot, WeftChange *change)
{
    WeftReported *reported = &watch->reported;
    *change = (WeftChange){*weft_reported_handle(watch, reported, slot) & ~WEFT_WATCH_ENDED,
                           keep_gone(watch, weft_reported_value(watch, reported, slot)), NULL};
    reported_remove(watch, reported, slot);
    return true;
}

static bool report(WeftWatch *watch, uint32_t slot, WeftChange *change)
{
    const WeftManager *manager = watch->manager;
    WeftReported *reported = &watch->reported;
    const void *value = weft_value_or_null(manager, watch->column, slot, watch->scanner.type->size);
    bool ok;
    if (!(weft_reported_mask(reported, slot / 64) & weft_bit(slot))) {
        *change = (WeftChange){weft_handle(manager, slot), NULL, value};
        ok = keep_new(watch, change->entity, value);
    } else {
        unsigned char *kept = weft_reported_value(watch, reported, slot);
        *change = (WeftChange){*weft_reported_handle(watch, reported, slot), watch->old, value};
        /* The pass stays here, for the entity that may have taken the slot. */
        if (!value || weft_handle(manager, slot) != change->entity)
            return report_gone(watch, slot, change);
        ok = keep_changed(watch, kept, value);
    }
    watch->at += ok;
    return ok || weft_out_of_memory(manager, "a watch");
}

/* After most rollbacks, most blocks have only older entities. */
static bool all_below(const WeftEntity *handles, WeftEntity limit)
{
    WeftEntity borrows = WEFT_DEFERRED;
    for (size_t i = 0; i < 64; i++)
        borrows &= handles[i] - limit;
    return borrows != 0;
}

void weft_watch_catch_up(WeftWatch *watch)
{
    if (!watch->holder.has_news)
        return;
    WeftOutdated outdated = weft_holder_take_news(watch->manager->memory, &watch->holder);
    bool by_stamps = weft_watch_goes_by_stamps(watch);
    uint32_t end = watch->reported.block_count;
    for (uint32_t block = 0; block < end; block++) {
        if (by_stamps && (block = first_written(watch, block * 64, end * 64) / 64) == end)
            break;
        uint64_t mask = watch->reported.masks[block];
        WeftEntity *handles = mask ? weft_reported_handle(watch, &watch->reported, block * 64) : NULL;
        if (mask == UINT64_MAX && !outdated.moved && all_below(handles, outdated.shared))
            continue;
        for (; mask; mask &= mask - 1) {
            WeftEntity *handle = &handles[weft_lowest_bit(mask)];
            if (*handle < outdated.shared && (!outdated.moved || weft_alive(watch->manager, *handle)))
                continue;
            uint32_t slot = weft_slot(*handle);
            *handle |= WEFT_WATCH_ENDED;
            if (watch->ended_first == watch->ended_end)
                watch->ended_first = watch->ended_end = slot;
            watch->ended_first = slot < watch->ended_first ? slot : watch->ended_first;
            watch->ended_end = slot < watch->ended_end ? watch->ended_end : slot + 1;
        }
    }
}

static bool report_ended(WeftWatch *watch, WeftChange *change)
{
    const WeftReported *reported = &watch->reported;
    bool by_stamps = weft_watch_goes_by_stamps(watch);
    while (watch->ended_first < watch->ended_end) {
        if (by_stamps && (watch->ended_first = first_written(watch, watch->ended_first, watch->ended_end)) ==
                             watch->ended_end)
            break;
        uint32_t slot = watch->ended_first++;
        if ((reported->masks[slot / 64] & weft_bit(slot)) &&
            (*weft_reported_handle(watch, reported, slot) & WEFT_WATCH_ENDED))
            return report_gone(watch, slot, change);
    }
    return false;
}

/* For a pass that has just reported a change. */
static void look_ahead(WeftWatch *watch)
{
    const WeftManager *manager = watch->manager;
    uint32_t block = watch->at / 64;
    if (!weft_watch_goes_by_stamps(watch) || !weft_scanner_is_plain(&watch->scanner) ||
        block >= watch->end / 64)
        return;
    /* A system's loop does not count its stamps. */
    if (manager->stamping.open && manager->stamping.open->column_count)
        return;
    uint64_t later = (UINT64_MAX - 1) << block % 64;
    if (block / 64 == watch->end / 64 / 64)
        later &= weft_bit(watch->end / 64) - 1;
    watch->ahead =
        (WeftAhead){.count = manager->stamping.count + 1,
                    .slots = weft_written_slots(manager, watch->column, block, watch->since) &
                             UINT64_MAX << watch->at % 64,
                    .blocks = weft_written_blocks(manager, watch->column, block / 64, watch->since) & later,
                    .renewed = weft_written_blocks(manager, WEFT_ENTITIES, block / 64, watch->since),
                    .block = block};
}

static WEFT_NOINLINE bool next_in_general(WeftWatch *watch, WeftChange *change)
{
    watch->ahead.count = 0;
    if (watch->reported.gone_count) {
        size_t size = watch->scanner.type->size;
        size_t last = --watch->reported.gone_count;
        *change = (WeftChange){watch->reported.gone[last],
                               keep_gone(watch, watch->reported.gone_values + last * size), NULL};
        return true;
    }
    if (WEFT_UNLIKELY(watch->holder.has_news || watch->ended_first < watch->ended_end)) {
        weft_watch_catch_up(watch);
        if (report_ended(watch, change))
            return true;
    }
    while (!find_change(watch)) {
        watch->at = 0;
        watch->end = watch->rest;
        watch->rest = 0;
        if (!watch->end) {
            watch->settled = watch->begun;
            watch->since = watch->began;
            return false;
        }
    }
    bool reported = report(watch, watch->at, change);
    if (weft_has_stamps(watch->manager))
        look_ahead(watch);
    return reported;
}

/* Moves on to the next word that has been written, unless the pass ends before the end of that. */
static bool look_further(WeftWatch *watch)
{
    WeftAhead *ahead = &watch->ahead;
    for (uint32_t word = ahead->block / 64 + 1; word < watch->end / 64 / 64; word++) {
        ahead->blocks = weft_written_blocks(watch->manager, watch->column, word, watch->since);
        if (!ahead->blocks)
            continue;
        ahead->block = word * 64;
        ahead->renewed = weft_written_blocks(watch->manager, WEFT_ENTITIES, word, watch->since);
        fetch_reported(watch, ahead->block);
        return true;
    }
    return false;
}

typedef enum Found { FOUND_CHANGE, FOUND_SAME, FOUND_END_OF_WORD, FOUND_UNUSUAL } Found;

/* The usual case: the next written slot has a value of the same entity, and that has changed. In any other
 * the pass stays there. */
WEFT_INLINE Found try_next(WeftWatch *watch, WeftChange *change, size_t size)
{
    const WeftManager *manager = watch->manager;
    WeftAhead *ahead = &watch->ahead;
    while (!ahead->slots) {
        if (!ahead->blocks)
            return FOUND_END_OF_WORD;
        ahead->block = ahead->block / 64 * 64 + weft_lowest_bit(ahead->blocks);
        ahead->blocks &= ahead->blocks - 1;
        ahead->slots = weft_written_slots(manager, watch->column, ahead->block, watch->since);
    }
    uint32_t block = ahead->block, index = weft_lowest_bit(ahead->slots);
    uint32_t slot = watch->at = block * 64 + index;
    const WeftCell *cell = weft_cell(manager, watch->column, block);
    if (!((cell->mask & weft_reported_mask(&watch->reported, block)) >> index & 1))
        return FOUND_UNUSUAL;
    WeftEntity entity = weft_handle(manager, slot);
    if ((ahead->renewed & weft_bit(block)) && entity != *weft_reported_handle(watch, &watch->reported, slot))
        return FOUND_UNUSUAL;
    const unsigned char *value = (const unsigned char *)cell->chunk + index * size;
    unsigned char *kept =
        watch->reported.pages[block >> watch->page_shift] + (slot & ((64U << watch->page_shift) - 1)) * size;
    if (!weft_plainly_differ(value, kept, size, watch->scanner.has_floats))
        return memcmp(value, kept, size) == 0 ? FOUND_SAME : FOUND_UNUSUAL;
    ahead->slots &= ahead->slots - 1;
    watch->at = slot + 1;
    *change = (WeftChange){entity, watch->old, value};
    memcpy(watch->old, kept, size);
    memcpy(kept, value, size);
    return FOUND_CHANGE;
}

static WEFT_NOINLINE bool next_of_any_size(WeftWatch *watch, WeftChange *change)
{
    for (;;) {
        Found found = try_next(watch, change, watch->scanner.type->size);
        uint64_t later = watch->ahead.slots & (watch->ahead.slots - 1);
        if (found == FOUND_CHANGE)
            return true;
        /* The general way compares several in a block faster. */
        if (found == FOUND_SAME && !later)
            watch->ahead.slots = 0;
        else if (found != FOUND_END_OF_WORD || !look_further(watch))
            return next_in_general(watch, change);
    }
}

WEFT_INLINE bool next_of_size(WeftWatch *watch, WeftChange *change, size_t size)
{
    return try_next(watch, change, size) == FOUND_CHANGE || next_of_any_size(watch, change);
}

bool weft_watch_next(WeftWatch *watch, WeftChange *change)
{
    if (!watch)
        return false;
    if (watch->ahead.count != watch->manager->stamping.count + 1)
        return next_in_general(watch, change);
    size_t size = watch->scanner.type->size;
    return size == 8    ? next_of_size(watch, change, 8)
           : size == 4  ? next_of_size(watch, change, 4)
           : size == 12 ? next_of_size(watch, change, 12)
           : size == 16 ? next_of_size(watch, change, 16)
                        : next_of_any_size(watch, change);
}
