/* An entity's UUID is worked out from its handle and the world's key, and costs nothing. Only one that the
 * user gave is stored: in a hidden column, with an index of slots by UUID. */
#ifndef WEFT_IDENTITY_H
#define WEFT_IDENTITY_H

#include <weft/internal/world.h>

/* Sets the bits that make it one of version 4. */
WeftUuid weft_uuid_stamp(WeftUuid uuid);

/* Makes room in the index for that many stored UUIDs. False: out of memory, not yet reported. */
bool weft_uuid_reserve(WeftManager *manager, uint32_t count);

/* Fills the index from the column, after that was written directly. There is room. */
void weft_uuid_reindex(WeftManager *manager);

#endif
