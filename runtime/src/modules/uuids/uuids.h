/* An entity's UUID is derived from its handle and the world's key, and costs nothing. Only one that the user
 * gave is stored: in a hidden column, with an index of slots by UUID. */
#ifndef WEFT_UUIDS_H
#define WEFT_UUIDS_H

#include "modules/uuids/derive.h"
#include "modules/uuids/origins.h"
#include "world/module.h"

#include <weft/internal/access.h>
#include <weft/internal/modules/uuids.h>

typedef struct WeftUuids {
    WeftModule module;
    WeftUuidKeys keys;
    uint64_t own_key; /* gives the later key of each load, if there is no seed */
    bool seeded;
    uint32_t *index; /* open-addressed; slots plus one */
    uint32_t index_size;
    uint32_t index_used;
    WeftOrigin *origins;
    size_t origin_count;
} WeftUuids;

static inline WeftUuids *weft_uuids(const WeftManager *manager)
{
    return (WeftUuids *)manager->modules[WEFT_MODULE_UUIDS];
}

static inline WeftOrigins weft_origins(const WeftManager *manager)
{
    return (WeftOrigins){weft_uuids(manager)->origins, weft_uuids(manager)->origin_count};
}

/* The world has room for them. */
static inline void weft_origins_replace(WeftManager *manager, WeftOrigins origins)
{
    weft_uuids(manager)->origin_count = origins.count;
    if (origins.count)
        memcpy(weft_uuids(manager)->origins, origins.all, origins.count * sizeof(WeftOrigin));
}

static inline WeftComponentId weft_uuid_column(const WeftManager *manager)
{
    return ((const WeftUuidTable *)manager->schema->modules[WEFT_MODULE_UUIDS].table)->column;
}

static inline WeftUuid *weft_stored_uuid(const WeftManager *manager, uint32_t slot)
{
    return weft_value(manager, weft_uuid_column(manager), slot, sizeof(WeftUuid));
}

#endif
