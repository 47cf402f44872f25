/* The index of stored UUIDs. An entry outlives its entity, harmlessly, until the index is rebuilt. */
#ifndef WEFT_INDEX_H
#define WEFT_INDEX_H

#include "modules/uuids/uuids.h"

/* For tables. It differs from world to world, so that no save can be made of UUIDs that collide. */
uint64_t weft_uuid_hash(const WeftManager *manager, WeftUuid uuid);

/* The UUID's entry, or the empty one where it belongs. The index has a size. */
uint32_t *weft_uuid_entry(const WeftManager *manager, WeftUuid uuid);

/* Enters the UUID that the slot has. There is room. */
void weft_uuid_enter(WeftManager *manager, uint32_t slot);

/* Makes room for that many stored UUIDs. False: out of memory, not yet reported. */
bool weft_uuid_reserve(WeftManager *manager, uint32_t count);

/* Fills the index from the column, after that was written directly. There is room. */
void weft_uuid_reindex(WeftManager *manager);

/* lookup.c. Makes room in the index for that many more, or reports why there is none. */
bool weft_uuid_make_room(WeftManager *manager, uint32_t count);
/* Gives a UUID that no entity has to a new member of the column. */
void weft_uuid_store(WeftManager *manager, uint32_t slot, WeftUuid uuid);

#endif
