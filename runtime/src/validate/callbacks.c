/* Listeners, the backlog, and the counts of watchers. */
#include "validate/validate.h"
#include "world/backlog.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/walk.h>

/* Returns its length, or UINT32_MAX if it is broken. */
static uint32_t follow_queue(const WeftBacklog *backlog, WeftQueue queue, uint32_t slots)
{
    uint32_t length = 0;
    uint32_t previous = WEFT_NO_SLOT;
    for (uint32_t slot = backlog->first[queue]; slot != WEFT_NO_SLOT;
         slot = weft_backlog_next(backlog, queue, slot), length++) {
        if (slot >= slots || !weft_backlog_has(backlog, queue, slot) || length == slots ||
            (length && backlog->nodes[slot].previous != previous))
            return UINT32_MAX;
        previous = slot;
    }
    return backlog->last[queue] == previous ? length : UINT32_MAX;
}

static bool backlog_is_valid(const WeftManager *manager)
{
    const WeftBacklog *backlog = &manager->backlog;
    uint32_t slots = manager->has_callbacks ? weft_view(manager, WEFT_ENTITIES)->length * 64 : 0;
    uint64_t linked = (uint64_t)follow_queue(backlog, WEFT_TO_NOTIFY, slots) +
                      follow_queue(backlog, WEFT_TO_RELEASE, slots);
    uint32_t queued = 0;
    for (uint32_t block = 0; block < slots / 64; block++) {
        const WeftBacklogBlock *bits = &backlog->blocks[block];
        queued +=
            weft_bit_count(bits->queued[WEFT_TO_NOTIFY] | bits->queued[WEFT_TO_RELEASE] | bits->lingers);
    }
    return WEFT_CHECK(manager, linked == queued, "the backlog's queues are broken") &&
           WEFT_CHECK(manager, manager->depth || (!queued && !manager->hook && !manager->removed_listeners),
                      "work is left over from a change that has ended");
}

static uint32_t expected_watchers(const WeftManager *manager, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    const WeftCallback *callbacks = manager->callbacks;
    uint32_t count = callbacks[info->attach] || callbacks[info->detach];
    if (info->kind == WEFT_COLUMN_TYPE)
        count += callbacks[manager->schema->types[info->index].create] ||
                 callbacks[manager->schema->types[info->index].destroy];
    for (WeftModuleSet set = weft_view(manager, id)->followers; set;)
        count += weft_module_watches(weft_modules_take(manager, &set));
    const WeftSubscription *each = manager->has_callbacks ? manager->subscribers[id].first : NULL;
    for (; each; each = each->next)
        count += !each->listener->is_removed && each->list == id;
    return count;
}

bool weft_callbacks_validate(const WeftManager *manager)
{
    for (WeftComponentId id = 0; id < manager->schema->first_hidden; id++) {
        if (!WEFT_CHECK(manager, weft_view(manager, id)->watchers == expected_watchers(manager, id),
                        "%s miscounts its watchers", manager->schema->columns[id].name))
            return false;
    }
    /* During a change, listeners are behind on purpose. */
    for (uint32_t i = 0; !manager->depth && i < manager->listener_count; i++) {
        const WeftListener *listener = manager->listeners[i];
        for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
            if (!WEFT_CHECK(manager,
                            listener->told[block] == weft_query_mask(manager, &listener->query, block),
                            "listener %lu has missed a change in block %lu", (unsigned long)listener->id,
                            (unsigned long)block))
                return false;
        }
    }
    return backlog_is_valid(manager);
}
