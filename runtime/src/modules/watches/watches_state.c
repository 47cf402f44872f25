/* Watches in compaction, and their validation. */
#include "base/error.h"
#include "modules/watches/watches.h"
#include "state/compact/compact.h"
#include "value/fields.h"

#include <string.h>

/* What a watch has reported moves with its entities, so a compaction is no change to it. */

static bool add_gone(WeftWatch *watch, WeftEntity entity, const void *value)
{
    WeftReported *packed = &watch->packed;
    const WeftType *type = watch->scanner.type;
    if (!WEFT_GROW_AHEAD(watch->manager, packed->gone, packed->gone_count + 1) ||
        !weft_grow(watch->manager->memory, &packed->gone_values, packed->gone_count + 1, type->size, true))
        return false;
    memcpy(packed->gone_values + packed->gone_count * type->size, value, type->size);
    packed->gone[packed->gone_count++] = entity;
    return true;
}

static bool pack(WeftWatch *watch, const WeftMoves *moves)
{
    const WeftReported *old = &watch->reported;
    const WeftType *type = watch->scanner.type;
    bool ok = true;
    weft_watch_catch_up(watch);
    /* The game follows `moved` with every handle that it has, also those that it has yet to hear are gone. */
    for (size_t i = 0; ok && i < old->gone_count; i++)
        ok = add_gone(watch, weft_moved_handle(moves, old->gone[i]), old->gone_values + i * type->size);
    for (uint32_t block = 0; block < old->block_count; block++) {
        for (uint64_t mask = old->masks[block]; ok && mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            WeftEntity entity = *weft_reported_handle(watch, old, slot);
            WeftEntity moved = weft_moves_find(moves, entity);
            const void *value = weft_reported_value(watch, old, slot);
            ok = moved ? weft_reported_add(watch, &watch->packed, moved, value)
                       : add_gone(watch, weft_moved_handle(moves, entity & ~WEFT_WATCH_ENDED), value);
        }
    }
    return ok;
}

static bool prepare(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    bool ok = true;
    for (WeftWatch *watch = weft_first_watch(manager); ok && watch; watch = watch->next)
        ok = pack(watch, moves);
    return ok;
}

static void remap_values(const WeftWatch *watch, const WeftMoves *moves)
{
    const WeftReported *reported = &watch->reported;
    const WeftType *type = watch->scanner.type;
    for (size_t i = 0; i < reported->gone_count; i++)
        weft_value_remap(type, reported->gone_values + i * type->size, weft_moved_handle, moves);
    for (uint32_t block = 0; block < reported->block_count; block++) {
        for (uint64_t mask = reported->masks[block]; mask; mask &= mask - 1)
            weft_value_remap(type, weft_reported_value(watch, reported, block * 64 + weft_lowest_bit(mask)),
                             weft_moved_handle, moves);
    }
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    for (WeftWatch *watch = weft_first_watch(manager); watch; watch = watch->next) {
        weft_reported_release(watch, &watch->reported);
        watch->reported = watch->packed;
        watch->packed = (WeftReported){0};
        watch->at = watch->end = watch->rest = watch->ended_first = watch->ended_end = 0;
        weft_holder_take_news(manager->memory, &watch->holder);
        if (weft_type_has_entities(watch->scanner.type))
            remap_values(watch, moves);
    }
}

static void cancel(WeftManager *manager)
{
    for (WeftWatch *watch = weft_first_watch(manager); watch; watch = watch->next)
        weft_reported_release(watch, &watch->packed);
}

const WeftCompactor weft_watches_compactor = {prepare, finish, cancel};

/* A hook may be changing its value. */
static bool has_missed_a_write(const WeftManager *manager, const WeftWatch *watch)
{
    const WeftColumn *column = weft_view(manager, watch->column);
    for (uint32_t block = 0; weft_watch_goes_by_stamps(watch) && !manager->hook && block < column->length;
         block++) {
        uint64_t unwritten = ~weft_written_slots(manager, watch->column, block, watch->since);
        uint64_t held = column->cells[block].mask & unwritten;
        if (held != (weft_reported_mask(&watch->reported, block) & unwritten) ||
            (held && weft_scan(&watch->scanner, column->cells[block].chunk,
                               weft_reported_chunk(watch, &watch->reported, block), held) < 64))
            return true;
    }
    return false;
}

static const char *fault_in_watch(const WeftManager *manager, const WeftWatch *watch)
{
    const WeftReported *reported = &watch->reported;
    if (watch->next && watch->next->previous != watch)
        return "is on a broken list";
    for (uint32_t block = 0; block < reported->block_count; block++) {
        if (reported->masks[block] && !reported->pages[block >> watch->page_shift])
            return "lacks a page";
        for (uint64_t mask = reported->masks[block]; mask; mask &= mask - 1) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            WeftEntity entity = *weft_reported_handle(watch, reported, slot);
            if (weft_slot(entity) != slot)
                return "has a handle in the wrong slot";
            if (watch->settled == manager->edits + 1 && !weft_has(manager, watch->column, entity))
                return "has missed an entity's going";
        }
    }
    return has_missed_a_write(manager, watch) ? "cannot notice a write, though that is tracked" : NULL;
}

bool weft_watches_validate(const WeftManager *manager)
{
    for (const WeftWatch *watch = weft_first_watch(manager); watch; watch = watch->next) {
        const char *fault = fault_in_watch(manager, watch);
        if (!WEFT_CHECK(manager, !fault, "a watch of %s %s", watch->scanner.type->name, fault))
            return false;
    }
    return true;
}
