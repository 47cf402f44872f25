/* A UUID is derived from the handle that its entity was created with. For each entity that compaction has
 * moved, an origin holds its present handle and its first slot. One may outlive its entity, harmlessly. */
#ifndef WEFT_ORIGINS_H
#define WEFT_ORIGINS_H

#include "base/bytes.h"

#include <weft/internal/access.h>

/* Little-endian, as in a save. */
typedef struct WeftOrigin {
    unsigned char handle[8];
    unsigned char first_slot[4];
} WeftOrigin;

/* Oldest entity first. */
typedef struct WeftOrigins {
    const WeftOrigin *all;
    size_t count;
} WeftOrigins;

static inline WeftEntity weft_origin_handle(const WeftOrigin *origin)
{
    return weft_little_get(origin->handle, 8);
}

static inline uint64_t weft_origin_age(const WeftOrigin *origin)
{
    return weft_origin_handle(origin) >> WEFT_SLOT_BITS;
}

static inline WeftEntity weft_origin_first_handle(const WeftOrigin *origin)
{
    return weft_origin_age(origin) << WEFT_SLOT_BITS | weft_little_get(origin->first_slot, 4);
}

/* The handle that this entity was created with. */
WeftEntity weft_first_handle(WeftOrigins origins, WeftEntity entity);

/* The inverse. It gives WEFT_NO_ENTITY for a handle that an entity has only been moved to. */
WeftEntity weft_present_handle(WeftOrigins origins, WeftEntity first);

#endif
