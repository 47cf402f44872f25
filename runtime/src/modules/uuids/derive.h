/* UUIDs as a keyed, invertible scramble of handles. Saves depend on it. */
#ifndef WEFT_DERIVE_H
#define WEFT_DERIVE_H

#include <weft/uuid.h>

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

#endif
