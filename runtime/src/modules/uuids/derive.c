#include "modules/uuids/derive.h"

#include "base/mix.h"
#include "modules/uuids/stamp.h"

/* The bytes of a UUID that hold the scrambled handle, and those that hold a check on it. Bytes 6 and 8 give
 * up some bits to the version and the variant. */
static const uint8_t handle_bytes[8] = {0, 1, 2, 3, 4, 5, 7, 9};
static const uint8_t check_bytes[8] = {6, 8, 10, 11, 12, 13, 14, 15};

static uint64_t gather(WeftUuid uuid, const uint8_t places[8])
{
    uint64_t value = 0;
    for (int i = 0; i < 8; i++)
        value |= (uint64_t)uuid.bytes[places[i]] << (8 * i);
    return value;
}

WeftUuid weft_uuid_derive(const uint64_t key[2], WeftEntity entity)
{
    uint64_t scrambled = weft_mix(entity ^ key[0]);
    uint64_t check = weft_mix(scrambled ^ key[1]);
    WeftUuid uuid;
    for (int i = 0; i < 8; i++) {
        uuid.bytes[handle_bytes[i]] = (uint8_t)(scrambled >> (8 * i));
        uuid.bytes[check_bytes[i]] = (uint8_t)(check >> (8 * i));
    }
    return weft_uuid_stamp(uuid);
}

WeftEntity weft_uuid_to_handle(const uint64_t key[2], WeftUuid uuid)
{
    WeftEntity entity = weft_unmix(gather(uuid, handle_bytes)) ^ key[0];
    return weft_uuid_equal(weft_uuid_derive(key, entity), uuid) ? entity : WEFT_NO_ENTITY;
}
