/* In a world with stamps, a snapshot keeps its columns and singletons from one take to the next, and only
 * what was written is copied, in either direction. They are the first of its arrays.
 *
 * It has a cell for each block and a piece for its values, and notes its world and the time. A world also
 * notes when it last restored each of a few snapshots, which serves as their time from then on. A restore
 * stamps only what it changes, and the rest of the world follows those stamps. A piece that outgrows its room
 * moves to the top of the snapshot. When that is full, all is laid out anew. */
#ifndef WEFT_SNAPSHOT_KEPT_H
#define WEFT_SNAPSHOT_KEPT_H

#include "state/snapshot/image.h"
#include "value/list.h"

/* A column's array has one of these for each block. */
typedef struct WeftKeptCell {
    uint64_t mask;
    uint64_t room; /* the slots whose values have a place, one after another; neighbours, unless boxed */
    size_t at;     /* of those. In the place of a list is the WeftPiece of its items. */
} WeftKeptCell;

_Static_assert(sizeof(WeftPiece) == sizeof(WeftList), "one takes the other's place");

typedef struct WeftKeptColumn {
    const WeftKeptCell *cells;
    uint32_t length;
} WeftKeptColumn;

/* One for each column, one for the blocks' types, and one for each singleton. */
static inline uint32_t weft_kept_array_count(const WeftManager *manager)
{
    return weft_has_stamps(manager) ? manager->schema->column_count + 1 + manager->schema->singleton_count
                                    : 0;
}

static inline WeftKeptColumn weft_kept_column(const unsigned char *bytes, WeftComponentId id)
{
    const WeftPiece *piece = (const WeftPiece *)bytes + id;
    return (WeftKeptColumn){(const WeftKeptCell *)(bytes + piece->at),
                            (uint32_t)(piece->size / sizeof(WeftKeptCell))};
}

WEFT_INLINE WeftKeptCell weft_kept_cell(WeftKeptColumn column, uint32_t block)
{
    return block < column.length ? column.cells[block] : (WeftKeptCell){0, 0, 0};
}

/* Where in the snapshot the value of a slot with room is. */
WEFT_INLINE size_t weft_kept_value(WeftKeptCell cell, uint32_t index, size_t size)
{
    return cell.at + size * (WEFT_UNLIKELY(WEFT_IS_BOXED(size))
                                 ? weft_bit_count(cell.room & (weft_bit(index) - 1))
                                 : index - weft_lowest_bit(cell.room));
}

/* Goes through the blocks in which a column may differ from a snapshot's, in rising order. */
typedef struct WeftDiffering {
    WeftComponentId id;
    WeftTime since;  /* 0: all do */
    bool all_values; /* each member may, as its value is not tracked */
    uint32_t end;
    uint32_t next_word;
    uint64_t blocks;
    uint32_t block;
    uint64_t slots;
} WeftDiffering;

/* Without `values`, only masks are of interest. */
WEFT_INLINE WeftDiffering weft_differing(const WeftManager *manager, WeftComponentId id, WeftTime since,
                                         bool values, uint32_t end)
{
    return (WeftDiffering){
        .id = id, .since = since, .all_values = values && !weft_column_is_tracked(manager, id), .end = end};
}

WEFT_INLINE bool weft_differing_next(const WeftManager *manager, WeftDiffering *each)
{
    const WeftColumn *column = weft_view(manager, each->id);
    do {
        while (!each->blocks) {
            uint32_t word = each->next_word++;
            if (word * 64 >= each->end)
                return false;
            each->blocks =
                each->since ? weft_written_blocks(manager, each->id, word, each->since) : UINT64_MAX;
            if (each->all_values && word * 64 < column->length)
                each->blocks |= column->summary[word];
        }
        each->block = (each->next_word - 1) * 64 + weft_lowest_bit(each->blocks);
        each->blocks &= each->blocks - 1;
        if (each->block >= each->end)
            return false;
        each->slots = each->since && !each->all_values
                          ? weft_written_slots(manager, each->id, each->block, each->since)
                          : UINT64_MAX;
    } while (!each->slots);
    return true;
}

/* Whether it is plain to see that the column has not been written. */
WEFT_INLINE bool weft_column_stood_still(const WeftManager *manager, WeftComponentId id, WeftTime since)
{
    return since && weft_view(manager, id)->stamps.latest <= since &&
           (weft_column_is_tracked(manager, id) || !weft_view(manager, id)->count);
}

/* Measures or writes, and then sets the extents too. */
void weft_kept_take(const WeftManager *manager, WeftArrays *arrays, WeftExtent *extents);

/* Makes room for the items of lists. False: out of memory, not yet reported. */
bool weft_kept_reserve(WeftManager *manager, const WeftArrays *arrays);

/* Stamps what it changes, and keeps up the sets of open blocks. */
void weft_kept_restore(WeftManager *manager, const WeftArrays *arrays);

#endif
