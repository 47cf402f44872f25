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

size_t weft_uuid_keys_reached(const WeftUuidKeys *keys, WeftEntity entity)
{
    size_t low = 0;
    for (size_t high = keys->later_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (keys->later[middle].first <= entity)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

WeftUuid weft_uuid_derive(const WeftUuidKeys *keys, WeftEntity entity)
{
    size_t later = weft_uuid_keys_reached(keys, entity);
    uint64_t scrambled = weft_mix(entity ^ keys->key[0]);
    uint64_t check = weft_mix(scrambled ^ (later ? keys->later[later - 1].key : keys->key[1]));
    /* So that all of a UUID depends on a later key, and the handle can still be found without knowing which.
     */
    if (later)
        scrambled ^= weft_mix((check & ~(uint64_t)0xC0F0) | 0x8040);
    WeftUuid uuid;
    for (int i = 0; i < 8; i++) {
        uuid.bytes[handle_bytes[i]] = (uint8_t)(scrambled >> (8 * i));
        uuid.bytes[check_bytes[i]] = (uint8_t)(check >> (8 * i));
    }
    return weft_uuid_stamp(uuid);
}

WeftEntity weft_uuid_to_handle(const WeftUuidKeys *keys, WeftUuid uuid)
{
    uint64_t scrambled = gather(uuid, handle_bytes);
    WeftEntity entity = weft_unmix(scrambled) ^ keys->key[0];
    if (weft_uuid_equal(weft_uuid_derive(keys, entity), uuid))
        return entity;
    entity = weft_unmix(scrambled ^ weft_mix(gather(uuid, check_bytes))) ^ keys->key[0];
    return keys->later_count && weft_uuid_equal(weft_uuid_derive(keys, entity), uuid) ? entity
                                                                                      : WEFT_NO_ENTITY;
}
