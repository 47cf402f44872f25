/* What random UUIDs and those derived from handles share. */
#ifndef WEFT_UUID_STAMP_H
#define WEFT_UUID_STAMP_H

#include <weft/uuid.h>

/* Sets the bits that make it one of version 4. */
static inline WeftUuid weft_uuid_stamp(WeftUuid uuid)
{
    uuid.bytes[6] = (uint8_t)((uuid.bytes[6] & 0x0F) | 0x40);
    uuid.bytes[8] = (uint8_t)((uuid.bytes[8] & 0x3F) | 0x80);
    return uuid;
}

#endif
