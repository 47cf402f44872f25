/* An index is rebuilt after a restore, so a snapshot holds only how much room that needs. */
#include "modules/keys/keys.h"
#include "state/snapshot/snapshot.h"

static size_t take(const WeftManager *manager, void *to)
{
    for (uint32_t index = 0; to && index < weft_key_index_count(manager); index++)
        ((uint32_t *)to)[index] = weft_view(manager, weft_key_index(manager, index)->keys)->count;
    return weft_key_index_count(manager) * sizeof(uint32_t);
}

static bool reserve(WeftManager *manager, const void *from)
{
    bool ok = true;
    for (uint32_t index = 0; ok && index < weft_key_index_count(manager); index++)
        ok = weft_keys_reserve(manager, index, ((const uint32_t *)from)[index]);
    return ok;
}

const WeftSnapshotter weft_keys_snapshotter = {.take = take, .reserve = reserve};
