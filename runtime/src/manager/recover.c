/* Making a world usable again after an exception or longjmp has left one of its calls. */
#include "schedule/system.h"
#include "world/backlog.h"
#include "world/callback.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/walk.h>

/* The listeners behind the one that was left have yet to hear of its entity. */
static void queue_untold(WeftManager *manager)
{
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        const WeftListener *listener = manager->listeners[i];
        for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
            uint64_t untold = listener->told[block] ^ weft_query_mask(manager, &listener->query, block);
            for (; untold; untold &= untold - 1)
                weft_backlog_touch(&manager->backlog, block * 64 + weft_lowest_bit(untold), WEFT_NO_COLUMN);
        }
    }
}

void weft_world_recover(WeftManager *manager)
{
    manager->frozen = false;
    manager->hook = NULL;
    WEFT_TELL_MODULES(manager, recover, manager)
    weft_systems_return_loop(manager);
    manager->updating = false;
    /* The callbacks that were waiting still run. */
    manager->depth = 1;
    queue_untold(manager);
    if (manager->arrivals.go_on)
        manager->arrivals.go_on(manager);
    weft_change_end(manager);
    manager->clearing = false;
}
