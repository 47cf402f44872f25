/* Two queues of slots, linked through a node per slot so that joining one cannot fail. */
#ifndef WEFT_BACKLOG_H
#define WEFT_BACKLOG_H

#include <weft/internal/world.h>

typedef enum WeftQueue {
    WEFT_TO_NOTIFY, /* changed, and listeners have not been told */
    WEFT_TO_RELEASE /* notified, with removed data still lingering */
} WeftQueue;

typedef struct WeftBacklogNode {
    uint32_t previous;
    uint32_t next;
    uint8_t queue; /* a WeftQueue, if `queued` */
    bool queued;
    bool lingers;
    bool refused; /* its creation failed, so no listener or on_destroy hears of it */
} WeftBacklogNode;

static inline void weft_backlog_leave(WeftBacklog *backlog, uint32_t slot)
{
    WeftBacklogNode *node = &backlog->nodes[slot];
    if (!node->queued)
        return;
    *(node->previous == WEFT_NO_SLOT ? &backlog->first[node->queue] : &backlog->nodes[node->previous].next) =
        node->next;
    *(node->next == WEFT_NO_SLOT ? &backlog->last[node->queue] : &backlog->nodes[node->next].previous) =
        node->previous;
    node->queued = false;
}

/* Moves the slot to the end of the queue, from wherever it is. */
static inline void weft_backlog_append(WeftBacklog *backlog, WeftQueue queue, uint32_t slot)
{
    weft_backlog_leave(backlog, slot);
    WeftBacklogNode *node = &backlog->nodes[slot];
    node->previous = backlog->last[queue];
    node->next = WEFT_NO_SLOT;
    node->queue = (uint8_t)queue;
    node->queued = true;
    *(node->previous == WEFT_NO_SLOT ? &backlog->first[queue] : &backlog->nodes[node->previous].next) = slot;
    backlog->last[queue] = slot;
}

/* A slot that waits to be announced already keeps its place. */
static inline void weft_backlog_touch(WeftBacklog *backlog, uint32_t slot)
{
    const WeftBacklogNode *node = &backlog->nodes[slot];
    if (!node->queued || node->queue != WEFT_TO_NOTIFY)
        weft_backlog_append(backlog, WEFT_TO_NOTIFY, slot);
}

#endif
