/* UUIDs as a keyed, invertible scramble of handles. Saves depend on it. */
#ifndef WEFT_DERIVE_H
#define WEFT_DERIVE_H

#include <weft/uuid.h>

WeftUuid weft_uuid_derive(const uint64_t key[2], WeftEntity entity);

/* The handle, past or future, from which this key derives that UUID; or WEFT_NO_ENTITY. */
WeftEntity weft_uuid_to_handle(const uint64_t key[2], WeftUuid uuid);

#endif
