/* The part that every game links: choosing the key. */
#include "modules/uuids/uuids.h"

#include "base/mix.h"
#include "base/random.h"

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    WeftUuids *uuids = weft_uuids(manager);
    uuids->keys.key[0] = weft_mix(desc->uuid_seed);
    uuids->keys.key[1] = weft_mix(~desc->uuid_seed);
    if (!desc->uuid_seed)
        weft_random_bytes(uuids->keys.key, sizeof uuids->keys.key);
    uuids->own_key = uuids->keys.key[1];
    uuids->seeded = desc->uuid_seed != 0;
    if (!weft_reserves_capacity(manager))
        return true;
    uuids->index_size = manager->block_limit * 64 * 2;
    return WEFT_GROW(manager, uuids->index, uuids->index_size);
}

const WeftModuleOps weft_uuids_module = {.state_size = sizeof(WeftUuids), .create = create};
