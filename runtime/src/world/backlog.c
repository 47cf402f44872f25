#include "world/backlog.h"

#include "base/memory.h"

bool weft_backlog_grow(WeftManager *manager, uint32_t blocks)
{
    WeftBacklog *backlog = &manager->backlog;
    if (blocks <= backlog->block_count)
        return true;
    if (!WEFT_GROW(manager, backlog->blocks, blocks))
        return false;
    /* Few nodes are in use at once, so the rest are neither zeroed nor copied. */
    WeftBacklogNode *nodes = weft_allocate(manager->memory, (size_t)blocks * 64 * sizeof *nodes, 0);
    if (!nodes)
        return false;
    for (WeftQueue queue = WEFT_TO_NOTIFY; queue <= WEFT_TO_RELEASE; queue++) {
        for (uint32_t slot = backlog->first[queue]; slot != WEFT_NO_SLOT;
             slot = weft_backlog_next(backlog, queue, slot))
            nodes[slot] = backlog->nodes[slot];
    }
    weft_release(manager->memory, backlog->nodes);
    backlog->nodes = nodes;
    backlog->block_count = blocks;
    return true;
}
