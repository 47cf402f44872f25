/* UUIDs as values, apart from any world. */
#include "base/random.h"
#include "modules/uuids/stamp.h"

#include <string.h>

static const char digits[] = "0123456789abcdef0123456789ABCDEF";
static const char layout[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

WeftUuid weft_uuid_new(void)
{
    WeftUuid uuid;
    weft_random_bytes(uuid.bytes, sizeof uuid.bytes);
    return weft_uuid_stamp(uuid);
}

bool weft_uuid_equal(WeftUuid a, WeftUuid b)
{
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

char *weft_uuid_format(WeftUuid uuid, char text[WEFT_UUID_TEXT_SIZE])
{
    memcpy(text, layout, sizeof layout);
    for (size_t place = 0, nibble = 0; layout[place]; place++) {
        if (layout[place] == '-')
            continue;
        text[place] = digits[uuid.bytes[nibble / 2] >> (nibble % 2 ? 0 : 4) & 15];
        nibble++;
    }
    return text;
}

bool weft_uuid_parse(const char *text, WeftUuid *uuid)
{
    if (strlen(text) != sizeof layout - 1)
        return false;
    WeftUuid parsed = {{0}};
    for (size_t place = 0, nibble = 0; layout[place]; place++) {
        const char *digit = strchr(digits, text[place]);
        if (layout[place] == '-' ? text[place] != '-' : !digit)
            return false;
        if (layout[place] == '-')
            continue;
        parsed.bytes[nibble / 2] = (uint8_t)(parsed.bytes[nibble / 2] * 16 + (digit - digits) % 16);
        nibble++;
    }
    *uuid = parsed;
    return true;
}
