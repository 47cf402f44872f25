#include "world/arrival.h"

#include "storage/slot.h"
#include "world/backlog.h"
#include "world/callback.h"

#include <weft/internal/change.h>

void weft_arrival_attach(WeftManager *manager, uint32_t slot)
{
    for (WeftComponentId id = 0; (id = weft_column_next(manager, slot, id)) != WEFT_NO_COLUMN; id++) {
        if (weft_holds(manager, id, slot))
            weft_attach(manager, id, slot);
    }
}

void weft_arrival_restore(WeftManager *manager, uint32_t slot)
{
    WeftEntity entity = weft_handle(manager, slot);
    WeftCallback on_restore =
        manager->callbacks[manager->schema->types[weft_type_of(manager, entity)].restore];
    /* If an earlier callback destroyed it, on_destroy would have nothing to undo. */
    if (on_restore && !weft_alive(manager, entity))
        weft_backlog_refuse(&manager->backlog, slot);
    else if (on_restore)
        manager->schema->call.lifecycle(on_restore, manager, entity);
}

/* Moves `at` to the first arrival from there on. A slot keeps its entity, dead or alive, for as long as
 * listeners are held back. */
static bool find_arrival(const WeftManager *manager, uint32_t *at)
{
    for (; *at / 64 < weft_view(manager, WEFT_ENTITIES)->length; ++*at) {
        uint64_t taken = weft_slots_taken(manager, *at / 64) >> *at % 64;
        *at = taken ? *at + weft_lowest_bit(taken) : *at | 63;
        if (taken && weft_handle(manager, *at) < manager->arrivals.first_new)
            return true;
    }
    return false;
}

/* The arrivals wait first in the backlog, in slot order. Behind them is what callbacks have done since. */
static void notify_listeners(WeftManager *manager)
{
    for (uint32_t least = 0, slot; (slot = manager->backlog.first[WEFT_TO_NOTIFY]) != WEFT_NO_SLOT;
         least = slot + 1) {
        if (slot < least || !weft_holds(manager, WEFT_ENTITIES, slot) ||
            weft_handle(manager, slot) >= manager->arrivals.first_new)
            return;
        weft_change_notify(manager);
    }
}

/* After a jump, the entity's other hooks are still to run, but its on_restore counts as done. */
static void go_on(WeftManager *manager)
{
    WeftArrivals *arrivals = &manager->arrivals;
    if (manager->has_callbacks && manager->schema->binding_count > 1) {
        for (; find_arrival(manager, &arrivals->attached); arrivals->attached++)
            weft_arrival_attach(manager, arrivals->attached);
        while (find_arrival(manager, &arrivals->restored))
            weft_arrival_restore(manager, arrivals->restored++);
    }
    notify_listeners(manager);
    manager->loading = false;
    arrivals->go_on = NULL;
}

void weft_arrivals_announce(WeftManager *manager)
{
    manager->arrivals = (WeftArrivals){.go_on = go_on, .first_new = manager->next_handle};
    manager->loading = true;
    go_on(manager);
}
