/* Internal. Visiting a system's entities in the order of its keys. */
#ifndef WEFT_INTERNAL_ORDER_H
#define WEFT_INTERNAL_ORDER_H

#include <weft/internal/walk.h>

WEFT_BEGIN_C

typedef struct WeftSorted {
    const uint32_t *slots;
    uint32_t count;
} WeftSorted;

/* As sorted just before this run. */
WeftSorted weft_order_sorted(const WeftRun *run);

/* Whether a slot that matched when the walk began still holds the same entity, and it still matches. */
WEFT_INLINE bool weft_order_still_due(const WeftWalk *walk, uint32_t slot)
{
    return walk->manager->changes == walk->changes ||
           ((weft_query_mask(walk->manager, walk->query, slot / 64) & weft_bit(slot)) &&
            weft_handle(walk->manager, slot) < walk->horizon);
}

typedef struct WeftOrderFeature {
    /* Makes room for every slot that the world has. False: out of memory, not yet reported. */
    bool (*reserve)(WeftManager *manager, WeftSystemId id);
    void (*sort)(WeftManager *manager, WeftSystemId id);
} WeftOrderFeature;

extern const WeftOrderFeature weft_order_feature;

WEFT_END_C
#endif
