/* Carrying out recorded commands, on the world's own thread. */
#ifndef WEFT_APPLY_H
#define WEFT_APPLY_H

#include "modules/commands/handles.h"
#include "modules/commands/stream.h"

/* Where a value lies, whole and aligned, while its command is carried out. It grows as needed. */
typedef struct WeftStaging {
    unsigned char *bytes;
    size_t size;
    size_t align;
} WeftStaging;

/* False: some command failed, and was reported. The others are carried out even so. */
bool weft_commands_apply(WeftManager *manager, WeftRange range, WeftHandles *handles, WeftStaging *staging);

#endif
