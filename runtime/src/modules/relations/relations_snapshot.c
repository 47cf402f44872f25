#include "modules/relations/relations.h"
#include "state/snapshot/snapshot.h"

static size_t take(const WeftManager *manager, void *to)
{
    if (to)
        *(uint64_t *)to = weft_relations(manager)->link_count;
    return sizeof(uint64_t);
}

static void restore(WeftManager *manager, const void *from)
{
    weft_relations(manager)->link_count = *(const uint64_t *)from;
}

const WeftSnapshotter weft_relations_snapshotter = {.take = take, .restore = restore};
