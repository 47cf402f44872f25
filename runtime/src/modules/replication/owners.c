#include "modules/replication/owners.h"

uint32_t weft_owner_at(const WeftManager *manager, uint32_t slot)
{
    WeftComponentId id = weft_network_of(manager)->owner;
    const WeftType *type = manager->schema->columns[id].type;
    const void *owner = weft_value_or_null(manager, id, slot, type->size);
    return owner ? (uint32_t)weft_native_get(owner, type->fields->size) : UINT32_MAX;
}

uint64_t weft_predicted_slots(const WeftManager *manager, uint32_t block)
{
    uint32_t player = weft_sessions(manager)->session->desc.local;
    uint64_t owned = 0;
    for (uint64_t mask = weft_mask(manager, weft_network_of(manager)->owner, block); mask; mask &= mask - 1) {
        uint32_t slot = block * 64 + weft_lowest_bit(mask);
        if (weft_owner_at(manager, slot) == player)
            owned |= weft_bit(slot);
    }
    return owned;
}
