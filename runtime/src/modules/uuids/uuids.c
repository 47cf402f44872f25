/* The part that every game links: choosing the key. */
#include "modules/uuids/uuids.h"

#include "base/mix.h"

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    WeftUuids *uuids = weft_uuids(manager);
    uuids->key[0] = weft_mix(desc->uuid_seed);
    uuids->key[1] = weft_mix(~desc->uuid_seed);
    if (!desc->uuid_seed)
        weft_random_bytes(uuids->key, sizeof uuids->key);
    if (!weft_reserves_capacity(manager))
        return true;
    uuids->index_size = manager->block_limit * 64 * 2;
    return WEFT_GROW(manager, uuids->index, uuids->index_size);
}

const WeftModuleOps weft_uuids_module = {.state_size = sizeof(WeftUuids), .create = create};
