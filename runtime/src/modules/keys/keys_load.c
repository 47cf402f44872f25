/* A save holds nothing of an index. Each is rebuilt, in as much room as its first component takes. */
#include "modules/keys/keys.h"
#include "state/load/load.h"

static bool reserve(WeftLoad *load)
{
    WeftManager *manager = load->manager;
    bool ok = true;
    for (uint32_t index = 0; ok && index < weft_key_index_count(manager); index++) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, index);
        const WeftLoadTarget *first = &load->targets[info->parts->column];
        ok = weft_overwrite_reserve(manager, info->keys, first->extent) &&
             weft_keys_reserve(manager, index, (uint32_t)first->count);
    }
    return ok;
}

const WeftLoader weft_keys_loader = {.reserve = reserve};
