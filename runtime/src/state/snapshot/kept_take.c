/* Bringing a snapshot's columns and singletons up to date. */
#include "state/snapshot/kept.h"

#include "base/bytes.h"

#include <string.h>

/* Any of a list's items may have been written if it was `exposed` since the last take. */
static void take_list(const WeftManager *manager, WeftArrays *arrays, const WeftType *item,
                      const WeftList *list, WeftPiece *piece, bool exposed)
{
    WeftKeptArray items = weft_piece_to_take(arrays, piece, list->count * item->size, sizeof(uint64_t));
    items.since = exposed ? 0 : items.since;
    if (arrays->writing)
        arrays->lists->take(manager, item, list, items);
}

static void take_lists(const WeftManager *manager, WeftArrays *arrays, WeftComponentId id, WeftCell now,
                       WeftKeptCell kept, uint64_t slots, bool is_new)
{
    const WeftType *item = weft_item_type(manager->schema->columns[id].type);
    bool exposed =
        !weft_column_is_tracked(manager, id) || weft_view(manager, id)->stamps.exposed > arrays->since;
    if (is_new && arrays->writing)
        memset(arrays->bytes + kept.at, 0, weft_bit_count(kept.room) * sizeof(WeftPiece));
    for (; slots; slots &= slots - 1) {
        uint32_t index = weft_lowest_bit(slots);
        size_t at = weft_kept_value(kept, index, sizeof(WeftPiece));
        WeftPiece piece = is_new ? (WeftPiece){0, 0, 0} : *(const WeftPiece *)(arrays->bytes + at);
        take_list(manager, arrays, item, (const WeftList *)now.chunk + index, &piece,
                  exposed || !(kept.mask & weft_bit(index)));
        if (arrays->writing)
            *(WeftPiece *)(arrays->bytes + at) = piece;
    }
}

/* A cell that has outgrown its room once gets it for all. */
static uint64_t room_for(const WeftArrays *arrays, WeftKeptCell kept, uint64_t mask, size_t size)
{
    if (WEFT_IS_BOXED(size))
        return mask;
    WeftSpan part = kept.room && arrays->roomy ? (WeftSpan){0, 64} : weft_copied_part(mask);
    return UINT64_MAX >> (64 - part.count) << part.first;
}

/* Returns the snapshot's new cell. */
WEFT_INLINE WeftKeptCell take_cell(const WeftManager *manager, WeftArrays *arrays, const WeftDiffering *each,
                                   WeftKeptCell kept, size_t size, bool is_list)
{
    const WeftColumn *column = weft_view(manager, each->id);
    WeftCell now = each->block < column->length ? column->cells[each->block] : (WeftCell){0, NULL};
    bool is_new = size && (now.mask & ~kept.room);
    uint64_t slots = is_new ? UINT64_MAX : each->slots;
    if (WEFT_UNLIKELY(is_new)) {
        kept.room = room_for(arrays, kept, now.mask, size);
        kept.at = arrays->top;
        arrays->top += weft_round_up(weft_bit_count(kept.room) * size, sizeof(uint64_t));
    }
    if (!size || !(slots & now.mask)) {
        /* The mask is all there is. */
    } else if (is_list) {
        take_lists(manager, arrays, each->id, now, kept, slots & now.mask, is_new);
    } else if (!arrays->writing) {
        /* The pass that writes will find these in the cache. */
        uint32_t index = weft_lowest_bit(slots & now.mask);
        WEFT_PREFETCH(weft_chunk_value(now.chunk, index, size));
        if (!is_new)
            WEFT_PREFETCH(arrays->bytes + weft_kept_value(kept, index, size));
    } else if (slots == UINT64_MAX && !WEFT_IS_BOXED(size)) {
        memcpy(arrays->bytes + kept.at, weft_chunk_value(now.chunk, weft_lowest_bit(kept.room), size),
               (kept.room == UINT64_MAX ? 64 : weft_bit_count(kept.room)) * size);
    } else {
        for (slots &= now.mask; slots;) {
            WeftSpan span = weft_array_take(&slots, size);
            weft_copy_value(arrays->bytes + weft_kept_value(kept, span.first, size),
                            weft_chunk_value(now.chunk, span.first, size), span.count * size);
        }
    }
    kept.mask = now.mask;
    return kept;
}

/* As in its extent. */
static uint32_t end_of_members(const WeftColumn *column)
{
    uint32_t words = column->count ? weft_words_for(column->length) : 0;
    while (words && !column->summary[words - 1])
        words--;
    return words ? (words - 1) * 64 + weft_bit_length(column->summary[words - 1]) : 0;
}

static void take_kept_column(const WeftManager *manager, WeftArrays *arrays, WeftComponentId id,
                             WeftExtent *extent)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    bool is_list = weft_item_type(info->type) != NULL;
    WeftKeptColumn before = arrays->bytes ? weft_kept_column(arrays->bytes, id) : (WeftKeptColumn){NULL, 0};
    uint32_t members_end = end_of_members(weft_view(manager, id));
    /* Blocks that have become empty keep their room. */
    uint32_t end = members_end > before.length ? members_end : before.length;
    uint32_t blocks = before.length ? extent->blocks : 0;
    WeftKeptCell *cells = (WeftKeptCell *)weft_array_to_take(arrays, end * sizeof *cells).bytes;
    if (cells && end > before.length)
        memset(cells + before.length, 0, (end - before.length) * sizeof *cells);
    WeftDiffering each = weft_differing(manager, id, arrays->since, arrays->writing || is_list, end);
    while (weft_differing_next(manager, &each)) {
        WeftKeptCell old = weft_kept_cell(before, each.block);
        WeftKeptCell kept = take_cell(manager, arrays, &each, old, info->size, is_list);
        blocks += (uint32_t)(kept.mask != 0) - (old.mask != 0);
        if (cells)
            cells[each.block] = kept;
    }
    if (cells)
        *extent = (WeftExtent){members_end, blocks, weft_view(manager, id)->count};
}

/* A block gets its type with its first entity. */
static void take_block_types(const WeftManager *manager, WeftArrays *arrays)
{
    uint32_t end = end_of_members(weft_view(manager, WEFT_ENTITIES));
    WeftKeptArray types = weft_array_to_take(arrays, end * sizeof(WeftTypeId));
    if (!types.bytes || weft_column_stood_still(manager, WEFT_ENTITIES, types.since))
        return;
    WeftDiffering each = weft_differing(manager, WEFT_ENTITIES, types.since, false, end);
    while (weft_differing_next(manager, &each))
        ((WeftTypeId *)types.bytes)[each.block] = manager->block_types[each.block];
}

static void take_singleton(const WeftManager *manager, WeftArrays *arrays, uint32_t id)
{
    const WeftSingletonInfo *info = &manager->schema->singletons[id];
    if (info->local || (arrays->since && !weft_singleton_written(manager, id, arrays->since))) {
        arrays->next++;
    } else if (weft_item_type(info->type)) {
        WeftPiece *entry = arrays->bytes ? (WeftPiece *)arrays->bytes + arrays->next : NULL;
        WeftPiece piece = entry ? *entry : (WeftPiece){0, 0, 0};
        arrays->next++;
        take_list(manager, arrays, weft_item_type(info->type), manager->singletons[id], &piece,
                  !info->tracked || manager->stamping.singletons[id].exposed > arrays->since);
        if (entry && arrays->writing)
            *entry = piece;
    } else {
        WeftKeptArray value = weft_array_to_take(arrays, info->type->size);
        if (value.bytes)
            memcpy(value.bytes, manager->singletons[id], value.size);
    }
}

void weft_kept_take(const WeftManager *manager, WeftArrays *arrays, WeftExtent *extents)
{
    const WeftSchema *schema = manager->schema;
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (schema->columns[id].local || weft_column_stood_still(manager, id, arrays->since))
            arrays->next++;
        else
            take_kept_column(manager, arrays, id, &extents[id]);
    }
    take_block_types(manager, arrays);
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        take_singleton(manager, arrays, id);
}
