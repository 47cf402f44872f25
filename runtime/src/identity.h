/* An entity's UUID is worked out from its handle and the world's key, and costs nothing. Only one that the
 * user gave is stored: in a hidden column, with an index of slots by UUID. */
#ifndef WEFT_IDENTITY_H
#define WEFT_IDENTITY_H

#include <weft/internal/world.h>

/* The handle, past or future, from which a world with this key derives that UUID; or WEFT_NO_ENTITY. */
WeftEntity weft_uuid_origin(const uint64_t key[2], WeftUuid uuid);

/* For tables. It differs from world to world, so that no save can be made of UUIDs that collide. */
uint64_t weft_uuid_hash(const WeftManager *manager, WeftUuid uuid);

/* Makes room in the index for that many stored UUIDs. False: out of memory, not yet reported. */
bool weft_uuid_reserve(WeftManager *manager, uint32_t count);

/* Fills the index from the column, after that was written directly. There is room. */
void weft_uuid_reindex(WeftManager *manager);

/* Those two again, so that taking snapshots does not link them. */
typedef struct WeftUuidFeature {
    bool (*reserve)(WeftManager *manager, uint32_t count);
    void (*reindex)(WeftManager *manager);
} WeftUuidFeature;

#endif
