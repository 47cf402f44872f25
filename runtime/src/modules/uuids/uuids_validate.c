#include "base/error.h"
#include "modules/uuids/index.h"

#include <weft/internal/walk.h>

bool weft_uuids_validate(const WeftManager *manager)
{
    const WeftUuids *uuids = weft_uuids(manager);
    WeftComponentId id = weft_uuid_column(manager);
    uint32_t entries = 0;
    for (uint32_t place = 0; place < uuids->index_size; place++)
        entries += uuids->index[place] != 0;
    if (!WEFT_CHECK(manager, entries <= uuids->index_used && (!entries || entries < uuids->index_size),
                    "the index of UUIDs is full, or miscounted"))
        return false;
    for (size_t i = 0; i < uuids->keys.later_count; i++) {
        WeftEntity first = uuids->keys.later[i].first;
        if (!WEFT_CHECK(manager,
                        first <= manager->next_handle && (!i || first > uuids->keys.later[i - 1].first),
                        "the keys of UUIDs are out of order"))
            return false;
    }
    for (size_t i = 1; i < uuids->origin_count; i++) {
        if (!WEFT_CHECK(manager,
                        weft_origin_age(&uuids->origins[i - 1]) < weft_origin_age(&uuids->origins[i]),
                        "the origins of moved entities are out of order"))
            return false;
    }
    WeftQuery stored = {&id, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &stored); weft_walk_entity(&walk);) {
        if (!WEFT_CHECK(manager,
                        weft_uuid_find(manager, *weft_stored_uuid(manager, walk.slot)) ==
                            weft_handle(manager, walk.slot),
                        "the UUID in slot %lu does not find its entity", (unsigned long)walk.slot))
            return false;
    }
    return true;
}
