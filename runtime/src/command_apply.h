/* Carrying out recorded commands, on the world's own thread. */
#ifndef WEFT_COMMAND_APPLY_H
#define WEFT_COMMAND_APPLY_H

#include "command_handles.h"
#include "command_tape.h"

/* Where a value lies, whole and aligned, while its command is carried out. It grows as needed. */
typedef struct WeftStaging {
    unsigned char *bytes;
    size_t size;
    size_t align;
} WeftStaging;

/* False: some command failed, and was reported. The others are carried out even so. */
bool weft_commands_apply(WeftManager *manager, WeftClip clip, WeftHandles *handles, WeftStaging *staging);

#endif
