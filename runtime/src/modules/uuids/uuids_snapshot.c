#include "modules/uuids/index.h"
#include "state/snapshot/snapshot.h"

typedef struct Taken {
    uint64_t key[2];
    uint32_t stored;
} Taken;

static size_t take(const WeftManager *manager, void *to)
{
    const uint64_t *key = weft_uuids(manager)->key;
    if (to)
        *(Taken *)to = (Taken){{key[0], key[1]}, weft_view(manager, weft_uuid_column(manager))->count};
    return sizeof(Taken);
}

static bool reserve(WeftManager *manager, const void *from)
{
    return weft_uuid_reserve(manager, ((const Taken *)from)->stored);
}

static void restore(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    weft_uuids(manager)->key[0] = taken->key[0];
    weft_uuids(manager)->key[1] = taken->key[1];
    if (taken->stored)
        weft_uuid_reindex(manager);
}

const WeftSnapshotter weft_uuids_snapshotter = {take, reserve, restore};
