/* The stamps of one of the module's arrays, by which a snapshot copies only the items that were written. */
#ifndef WEFT_TIMERS_STAMPED_H
#define WEFT_TIMERS_STAMPED_H

#include "storage/column.h"

typedef struct WeftItemStamps {
    WeftManager *manager; /* NULL: it has no stamps */
    WeftStamps stamps;
    size_t count_before; /* of items, while a restore is under way */
} WeftItemStamps;

/* False: out of memory, not yet reported. */
static inline bool weft_item_stamps_reserve(WeftItemStamps *items, uint64_t count)
{
    return !items->manager || weft_stamps_grow(items->manager, &items->stamps, (uint32_t)(count / 64 + 1));
}

/* The slow part of weft_stamp_item. */
void weft_stamp_item_now(WeftItemStamps *items, uint32_t index);

WEFT_INLINE void weft_stamp_item(WeftItemStamps *items, uint32_t index)
{
    if (WEFT_UNLIKELY(items->manager))
        weft_stamp_item_now(items, index);
}

#endif
