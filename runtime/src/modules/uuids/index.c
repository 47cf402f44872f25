#include "modules/uuids/index.h"

#include "base/mix.h"

#include <string.h>
#include <weft/internal/walk.h>

uint64_t weft_uuid_hash(const WeftManager *manager, WeftUuid uuid)
{
    uint64_t halves[2];
    memcpy(halves, &uuid, sizeof halves);
    return weft_mix(weft_mix(halves[0] ^ (uintptr_t)manager) ^ halves[1]);
}

uint32_t *weft_uuid_entry(const WeftManager *manager, WeftUuid uuid)
{
    const WeftUuids *uuids = weft_uuids(manager);
    for (uint64_t place = (weft_uuid_hash(manager, uuid) >> 32) * uuids->index_size >> 32;; place++) {
        uint32_t *entry = &uuids->index[place % uuids->index_size];
        if (!*entry || (weft_holds(manager, weft_uuid_column(manager), *entry - 1) &&
                        memcmp(weft_stored_uuid(manager, *entry - 1), &uuid, sizeof uuid) == 0))
            return entry;
    }
}

void weft_uuid_enter(WeftManager *manager, uint32_t slot)
{
    *weft_uuid_entry(manager, *weft_stored_uuid(manager, slot)) = slot + 1;
    weft_uuids(manager)->index_used++;
}

void weft_uuid_reindex(WeftManager *manager)
{
    WeftUuids *uuids = weft_uuids(manager);
    if (uuids->index_used)
        memset(uuids->index, 0, uuids->index_size * sizeof *uuids->index);
    uuids->index_used = 0;
    WeftComponentId id = weft_uuid_column(manager);
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);)
        weft_uuid_enter(manager, walk.slot);
}

bool weft_uuid_reserve(WeftManager *manager, uint32_t count)
{
    WeftUuids *uuids = weft_uuids(manager);
    if (count <= uuids->index_size / 2)
        return true;
    if (!WEFT_GROW(manager, uuids->index, (size_t)count * 4))
        return false;
    uuids->index_size = count * 4;
    weft_uuid_reindex(manager);
    return true;
}
