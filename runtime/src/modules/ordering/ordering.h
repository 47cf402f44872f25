/* Ordering: the order that each system with `order_by` last had. */
#ifndef WEFT_ORDERING_H
#define WEFT_ORDERING_H

#include "world/module.h"

#include <weft/internal/modules/ordering.h>

typedef struct WeftOrder {
    uint32_t *slots; /* in order */
    uint32_t count;
    uint32_t key_count;
    uint64_t *keys;    /* by slot, then key; each mapped to a number that compares the same */
    uint64_t *listed;  /* per block, who is in `slots` */
    uint64_t *settled; /* per block, who keeps their place */
    uint32_t *moved;
    uint32_t *scratch; /* depths by slot, then room for sorting */
} WeftOrder;

typedef struct WeftOrdering {
    WeftModule module;
    WeftOrder **orders; /* by system id; NULL until its first turn */
} WeftOrdering;

static inline WeftOrder **weft_order_of(const WeftManager *manager, WeftSystemId id)
{
    return &((WeftOrdering *)manager->modules[WEFT_MODULE_ORDERING])->orders[id];
}

static inline const WeftOrderInfo *weft_order_info(const WeftManager *manager, WeftSystemId id)
{
    return (const WeftOrderInfo *)manager->schema->modules[WEFT_MODULE_ORDERING].table + id;
}

WEFT_INLINE bool weft_order_precedes(const WeftOrder *order, uint32_t a, uint32_t b)
{
    const uint64_t *first = order->keys + (size_t)a * order->key_count;
    const uint64_t *second = order->keys + (size_t)b * order->key_count;
    for (uint32_t i = 0; i < order->key_count; i++) {
        if (first[i] != second[i])
            return first[i] < second[i];
    }
    return a < b;
}

#endif
