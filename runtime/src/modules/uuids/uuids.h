/* An entity's UUID is derived from its handle and the world's key, and costs nothing. Only one that the user
 * gave is stored: in a hidden column, with an index of slots by UUID.
 *
 * A world with no seed changes the key at each load, for the handles still to come. Compaction changes the
 * slot in a handle, so the module keeps the first slot of each entity that has moved. */
#ifndef WEFT_UUIDS_H
#define WEFT_UUIDS_H

#include "base/bytes.h"
#include "world/module.h"

#include <weft/internal/access.h>
#include <weft/internal/modules/uuids.h>
#include <weft/uuid.h>

/* What random UUIDs and those derived from handles share. */

/* Sets the bits that make it one of version 4. */
static inline WeftUuid weft_uuid_stamp(WeftUuid uuid)
{
    uuid.bytes[6] = (uint8_t)((uuid.bytes[6] & 0x0F) | 0x40);
    uuid.bytes[8] = (uint8_t)((uuid.bytes[8] & 0x3F) | 0x80);
    return uuid;
}

/* UUIDs as a keyed, invertible scramble of handles. Saves depend on it. */

/* Takes the place of the second key for handles from `first` up. A world with no seed adds one when it loads
 * a save, so that its new entities' UUIDs are its own. */
typedef struct WeftLaterKey {
    WeftEntity first;
    uint64_t key;
} WeftLaterKey;

typedef struct WeftUuidKeys {
    uint64_t key[2];
    WeftLaterKey *later; /* by rising handle */
    size_t later_count;
} WeftUuidKeys;

/* How many of the later keys start at or below this handle. */
size_t weft_uuid_keys_reached(const WeftUuidKeys *keys, WeftEntity entity);

WeftUuid weft_uuid_derive(const WeftUuidKeys *keys, WeftEntity entity);

/* The handle, past or future, from which these keys derive that UUID; or WEFT_NO_ENTITY. */
WeftEntity weft_uuid_to_handle(const WeftUuidKeys *keys, WeftUuid uuid);

/* The index of stored UUIDs. An entry outlives its entity, harmlessly, until the index is rebuilt. */

/* For tables. It differs from world to world, so that no save can be made of UUIDs that collide. */
uint64_t weft_uuid_hash(const WeftManager *manager, WeftUuid uuid);

/* Makes room for that many stored UUIDs. False: out of memory, not yet reported. */
bool weft_uuid_reserve(WeftManager *manager, uint32_t count);

/* Fills the index from the column, after that was written directly. There is room. */
void weft_uuid_reindex(WeftManager *manager);

/* The same, if only the slots that were written since then can be missing from it. */
void weft_uuid_index_written(WeftManager *manager, WeftTime since);

/* Most copies have UUIDs of their own. These give each its source's: in a world that has none of them, which
 * reports a failure; and in the staging world of a partial save, where false is out of memory. */
bool weft_uuids_keep(WeftCopy *copy);
bool weft_uuids_stage(const WeftCopy *copy);
/* Gives each copy the UUID at its position, unless that is nil or an entity has it. Reports a failure. */
bool weft_uuids_offer(WeftCopy *copy, const WeftUuid *uuids);

/* A UUID is derived from the handle that its entity was created with. For each entity that compaction has
 * moved, an origin holds its present handle and its first slot. One may outlive its entity, harmlessly. */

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
