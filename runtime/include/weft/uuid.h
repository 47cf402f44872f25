/* Names for entities that hold outside their world. */
#ifndef WEFT_UUID_H
#define WEFT_UUID_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All zero, the nil UUID, names no entity. */
typedef struct WeftUuid {
    uint8_t bytes[16];
} WeftUuid;

#define WEFT_UUID_TEXT_SIZE 37

/* A random one, of version 4. */
WeftUuid weft_uuid_new(void);

bool weft_uuid_equal(WeftUuid a, WeftUuid b);

/* Writes the usual 8-4-4-4-12 form, in lower case and terminated, and returns `text`. */
char *weft_uuid_format(WeftUuid uuid, char text[WEFT_UUID_TEXT_SIZE]);

/* Reads that form in either case. Returns false for any other text, and leaves `uuid` as it was. */
bool weft_uuid_parse(const char *text, WeftUuid *uuid);

#ifdef __cplusplus
}
#endif
#endif
