/* A kept order is only a starting point, so nothing needs mending. Dropping it frees its memory. */
#include "modules/ordering/ordering.h"
#include "state/compact/compact.h"

static void release(WeftMemory *memory, WeftOrder *order)
{
    void *parts[] = {order->members.slots, order->members.keys, order->next.slots, order->next.keys,
                     order->sorted,        order->visits,       order->scratch,    order};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        weft_release(memory, parts[i]);
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    if (weft_reserves_capacity(manager))
        return;
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        if (*weft_order_of(manager, id))
            release(manager->memory, *weft_order_of(manager, id));
        *weft_order_of(manager, id) = NULL;
    }
    weft_release(manager->memory, weft_ordering(manager)->depths.entries);
    weft_ordering(manager)->depths = (WeftDepths){0};
}

const WeftCompactor weft_ordering_compactor = {.finish = finish};
