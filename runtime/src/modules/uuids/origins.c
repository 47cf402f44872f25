#include "modules/uuids/origins.h"

/* The one with this handle's creation count, or NULL. */
static const WeftOrigin *find(WeftOrigins origins, WeftEntity entity)
{
    uint64_t age = entity >> WEFT_SLOT_BITS;
    for (size_t low = 0, high = origins.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (weft_origin_age(&origins.all[middle]) == age)
            return &origins.all[middle];
        if (weft_origin_age(&origins.all[middle]) < age)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

WeftEntity weft_first_handle(WeftOrigins origins, WeftEntity entity)
{
    const WeftOrigin *origin = find(origins, entity);
    return origin && weft_origin_handle(origin) == entity ? weft_origin_first_handle(origin) : entity;
}

WeftEntity weft_present_handle(WeftOrigins origins, WeftEntity first)
{
    const WeftOrigin *origin = find(origins, first);
    if (origin && weft_origin_first_handle(origin) == first)
        return weft_origin_handle(origin);
    return origin && weft_origin_handle(origin) == first ? WEFT_NO_ENTITY : first;
}
