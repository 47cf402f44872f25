/* What restoring and loading share: writing a world's tables directly, with no callback. */
#ifndef WEFT_REFILL_H
#define WEFT_REFILL_H

#include "column.h"
#include "extent.h"

/* After these two, placing that many members or events cannot fail. The entities' column comes first. False:
 * out of memory, not yet reported. */
bool weft_refill_reserve(WeftManager *manager, WeftComponentId id, WeftExtent extent);
bool weft_refill_reserve_events(WeftManager *manager, uint32_t event, size_t count);

/* Empties each cell but those in a summary of `end` blocks. Call before placing any. */
void weft_refill_keep(WeftManager *manager, WeftComponentId id, const uint64_t *summary, uint32_t end);

/* Gives a cell this mask, which is not zero, and returns its chunk. */
static inline unsigned char *weft_refill_place(WeftManager *manager, WeftComponentId id, uint32_t block,
                                               uint64_t mask)
{
    WeftColumn *column = weft_column(manager, id);
    WeftCell *cell = &column->cells[block];
    if (!cell->mask) {
        weft_column_furnish(manager, id, block);
        weft_column_open(manager, id, block);
    }
    if (cell->mask != mask) {
        column->count += weft_bit_count(mask) - weft_bit_count(cell->mask);
        cell->mask = mask;
    }
    return cell->chunk;
}

/* Call once the entities, their homes, the events and the systems' switches are written. */
void weft_refill_finish(WeftManager *manager);

#endif
