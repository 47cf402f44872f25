/* Putting back what was written since a world was equal to a snapshot. A run of values that is equal already
 * is not stamped, or else each restore would add to the work of the next. */
#include "state/snapshot/kept.h"

#include "base/bytes.h"
#include "storage/slot.h"
#include "world/module.h"

#include <string.h>

static WeftKeptArray items_at(const WeftArrays *arrays, size_t at, bool exposed)
{
    const WeftPiece *piece = (const WeftPiece *)(arrays->bytes + at);
    return (WeftKeptArray){arrays->bytes + piece->at, piece->size, piece->size, exposed ? 0 : arrays->since};
}

static size_t singleton_piece(const WeftSchema *schema, uint32_t id)
{
    return ((size_t)schema->column_count + 1 + id) * sizeof(WeftPiece);
}

static bool is_due(const WeftManager *manager, const WeftArrays *arrays, WeftComponentId id)
{
    return !manager->schema->columns[id].local && !weft_column_stood_still(manager, id, arrays->since);
}

static bool singleton_is_due(const WeftManager *manager, const WeftArrays *arrays, uint32_t id)
{
    return !manager->schema->singletons[id].local &&
           (!arrays->since || weft_singleton_written(manager, id, arrays->since));
}

static void expect_lists(WeftManager *manager, const WeftArrays *arrays, WeftComponentId id)
{
    const WeftType *item = weft_item_type(manager->schema->columns[id].type);
    WeftKeptColumn column = weft_kept_column(arrays->bytes, id);
    WeftDiffering each = weft_differing(manager, id, arrays->since, true, column.length);
    while (weft_differing_next(manager, &each)) {
        WeftKeptCell kept = column.cells[each.block];
        for (uint64_t slots = each.slots & kept.mask; slots; slots &= slots - 1) {
            uint32_t index = weft_lowest_bit(slots);
            arrays->lists->expect(
                manager, item, weft_value_or_null(manager, id, each.block * 64 + index, sizeof(WeftList)),
                items_at(arrays, weft_kept_value(kept, index, sizeof(WeftPiece)), false).size);
        }
    }
}

bool weft_kept_reserve(WeftManager *manager, const WeftArrays *arrays)
{
    const WeftSchema *schema = manager->schema;
    if (!arrays->lists)
        return true;
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (weft_item_type(schema->columns[id].type) && is_due(manager, arrays, id))
            expect_lists(manager, arrays, id);
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftType *item = weft_item_type(schema->singletons[id].type);
        if (item && singleton_is_due(manager, arrays, id))
            arrays->lists->expect(manager, item, manager->singletons[id],
                                  items_at(arrays, singleton_piece(schema, id), false).size);
    }
    return arrays->lists->reserve(manager);
}

/* Gives each block its type, and puts it in the set that its entities will call for. */
static void restore_blocks(WeftManager *manager, const WeftArrays *arrays)
{
    WeftKeptColumn column = weft_kept_column(arrays->bytes, WEFT_ENTITIES);
    const WeftTypeId *types =
        (const WeftTypeId *)(arrays->bytes +
                             ((const WeftPiece *)arrays->bytes)[manager->schema->column_count].at);
    WeftDiffering each = weft_differing(manager, WEFT_ENTITIES, arrays->since, false,
                                        weft_view(manager, WEFT_ENTITIES)->length);
    while (weft_differing_next(manager, &each)) {
        uint64_t mask = weft_kept_cell(column, each.block).mask;
        weft_block_set_remove(&manager->open[manager->block_types[each.block]], each.block);
        weft_block_set_remove(weft_empty_blocks(manager), each.block);
        if (mask)
            manager->block_types[each.block] = types[each.block];
        if (mask != UINT64_MAX)
            weft_block_set_add(mask ? &manager->open[types[each.block]] : weft_empty_blocks(manager),
                               each.block);
    }
}

/* This comes first, as the others may need their chunks, boxes and items' room. */
static void remove_members(WeftManager *manager, const WeftArrays *arrays, WeftComponentId id)
{
    WeftColumn *column = weft_column(manager, id);
    WeftKeptColumn all = weft_kept_column(arrays->bytes, id);
    size_t size = manager->schema->columns[id].size;
    bool is_list = weft_item_type(manager->schema->columns[id].type) != NULL;
    WeftDiffering each = weft_differing(manager, id, arrays->since, false, column->length);
    while (weft_differing_next(manager, &each)) {
        WeftKeptCell kept = weft_kept_cell(all, each.block);
        WeftCell now = column->cells[each.block];
        uint64_t gone = now.mask & ~kept.mask;
        if (size && (each.slots & now.mask & kept.mask)) {
            uint32_t index = weft_lowest_bit(each.slots & now.mask & kept.mask);
            WEFT_PREFETCH(weft_chunk_value(now.chunk, index, size));
            WEFT_PREFETCH(arrays->bytes + weft_kept_value(kept, index, size));
        }
        if (!gone)
            continue;
        for (uint64_t left = is_list ? gone : 0; left; left &= left - 1)
            weft_tell_dropped(manager, id, each.block * 64 + weft_lowest_bit(left));
        if (column->marks)
            column->marks[each.block].attached &= ~gone;
        weft_column_erase_all(manager, id, each.block, gone);
    }
}

/* These two return the slots that they have changed. */

static uint64_t restore_lists(WeftManager *manager, const WeftArrays *arrays, const WeftDiffering *each,
                              WeftKeptCell kept, uint64_t added)
{
    const WeftType *type = manager->schema->columns[each->id].type;
    WeftList *lists = weft_cell(manager, each->id, each->block)->chunk;
    bool exposed = each->all_values || weft_view(manager, each->id)->stamps.exposed > arrays->since;
    uint64_t changed = 0;
    for (uint64_t slots = each->slots & kept.mask; slots; slots &= slots - 1) {
        uint32_t index = weft_lowest_bit(slots);
        if (added & weft_bit(index))
            weft_fill_defaults(&lists[index], 1, type->defaults, sizeof *lists);
        if (arrays->lists->restore(
                manager, weft_item_type(type), &lists[index],
                items_at(arrays, weft_kept_value(kept, index, sizeof(WeftPiece)), exposed)))
            changed |= weft_bit(index);
    }
    return changed;
}

WEFT_INLINE uint64_t restore_values(const unsigned char *bytes, const WeftDiffering *each, WeftKeptCell kept,
                                    void *chunk, uint64_t added, size_t size)
{
    if (each->slots == UINT64_MAX && !WEFT_IS_BOXED(size)) {
        void *values = weft_chunk_value(chunk, weft_lowest_bit(kept.room), size);
        size_t length = (kept.room == UINT64_MAX ? 64 : weft_bit_count(kept.room)) * size;
        if (!each->all_values && !added && memcmp(values, bytes + kept.at, length) == 0)
            return 0;
        memcpy(values, bytes + kept.at, length);
        return each->all_values ? 0 : kept.mask;
    }
    uint64_t changed = 0;
    for (uint64_t slots = each->slots & kept.mask; slots;) {
        uint64_t before = slots;
        WeftSpan span = weft_array_take(&slots, size);
        void *values = weft_chunk_value(chunk, span.first, size);
        const unsigned char *old = bytes + weft_kept_value(kept, span.first, size);
        if (each->all_values || (added & (before ^ slots)) || memcmp(values, old, span.count * size) != 0) {
            weft_copy_value(values, old, span.count * size);
            changed |= before ^ slots;
        }
    }
    return each->all_values ? 0 : changed;
}

static void restore_members(WeftManager *manager, const WeftArrays *arrays, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    WeftColumn *column = weft_column(manager, id);
    WeftKeptColumn all = weft_kept_column(arrays->bytes, id);
    bool hooked = manager->callbacks[info->attach] != NULL;
    bool is_list = weft_item_type(info->type) != NULL;
    WeftDiffering each = weft_differing(manager, id, arrays->since, true, all.length);
    while (weft_differing_next(manager, &each)) {
        WeftKeptCell kept = all.cells[each.block];
        if (!kept.mask)
            continue;
        uint64_t added = kept.mask & ~column->cells[each.block].mask;
        uint64_t changed = added;
        if (added)
            weft_overwrite_chunk(manager, id, each.block, kept.mask);
        if (hooked)
            column->marks[each.block].attached = kept.mask;
        if (is_list)
            changed |= restore_lists(manager, arrays, &each, kept, added);
        else if (info->size)
            changed |= restore_values(arrays->bytes, &each, kept, column->cells[each.block].chunk, added,
                                      info->size);
        if (changed)
            weft_stamp_mask(manager, id, each.block, changed);
    }
}

static void restore_singleton(WeftManager *manager, const WeftArrays *arrays, uint32_t id)
{
    const WeftSingletonInfo *info = &manager->schema->singletons[id];
    const WeftType *item = weft_item_type(info->type);
    WeftSingletonStamp *stamp = &manager->stamping.singletons[id];
    WeftKeptArray kept = items_at(arrays, singleton_piece(manager->schema, id),
                                  !info->tracked || stamp->exposed > arrays->since);
    bool changed = item ? arrays->lists->restore(manager, item, manager->singletons[id], kept)
                        : !info->tracked || memcmp(manager->singletons[id], kept.bytes, kept.size) != 0;
    if (changed && !item)
        memcpy(manager->singletons[id], kept.bytes, kept.size);
    if (changed)
        stamp->latest = manager->stamping.now;
}

void weft_kept_restore(WeftManager *manager, const WeftArrays *arrays)
{
    const WeftSchema *schema = manager->schema;
    if (is_due(manager, arrays, WEFT_ENTITIES))
        restore_blocks(manager, arrays);
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (is_due(manager, arrays, id)) {
            remove_members(manager, arrays, id);
            restore_members(manager, arrays, id);
        }
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (singleton_is_due(manager, arrays, id))
            restore_singleton(manager, arrays, id);
    }
}
