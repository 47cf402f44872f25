#include "modules/uuids/index.h"
#include "state/snapshot/snapshot.h"

/* The origins follow it. */
typedef struct Taken {
    uint64_t key[2];
    uint32_t stored;
    uint32_t later_count;
    size_t origin_count;
    WeftLaterKey later[];
} Taken;

static size_t take(const WeftManager *manager, void *to)
{
    const WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    WeftOrigins origins = weft_origins(manager);
    Taken *taken = to;
    if (taken)
        *taken = (Taken){{keys->key[0], keys->key[1]},
                         weft_view(manager, weft_uuid_column(manager))->count,
                         (uint32_t)keys->later_count,
                         origins.count};
    for (size_t i = 0; taken && i < keys->later_count; i++)
        taken->later[i] = keys->later[i];
    if (taken && origins.count)
        memcpy(taken->later + keys->later_count, origins.all, origins.count * sizeof(WeftOrigin));
    return sizeof(Taken) + keys->later_count * sizeof(WeftLaterKey) + origins.count * sizeof(WeftOrigin);
}

static bool reserve(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    return weft_uuid_reserve(manager, taken->stored) &&
           WEFT_GROW(manager, weft_uuids(manager)->origins, taken->origin_count) &&
           WEFT_GROW_AHEAD(manager, weft_uuids(manager)->keys.later, taken->later_count);
}

static void restore(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    WeftUuidKeys *keys = &weft_uuids(manager)->keys;
    *keys = (WeftUuidKeys){{taken->key[0], taken->key[1]}, keys->later, taken->later_count};
    for (size_t i = 0; i < keys->later_count; i++)
        keys->later[i] = taken->later[i];
    weft_origins_replace(
        manager, (WeftOrigins){(const WeftOrigin *)(taken->later + taken->later_count), taken->origin_count});
    if (taken->stored)
        weft_uuid_reindex(manager);
}

const WeftSnapshotter weft_uuids_snapshotter = {.take = take, .reserve = reserve, .restore = restore};
