#include "world/family.h"

bool weft_family_has(const WeftManager *manager, WeftFamilyId family, WeftEntity entity)
{
    const WeftQuery *query = weft_family_query(manager, family);
    uint32_t slot = weft_slot(entity);
    return query && (weft_query_mask(manager, query, slot / 64) & weft_bit(slot)) &&
           weft_handle(manager, slot) == entity;
}

size_t weft_family_count(const WeftManager *manager, WeftFamilyId family)
{
    const WeftQuery *query = weft_family_query(manager, family);
    return query ? weft_query_count(manager, query) : 0;
}

WeftEntity weft_family_first(const WeftManager *manager, WeftFamilyId family)
{
    WeftWalk walk = weft_walk(manager, weft_family_query(manager, family));
    return walk.query && weft_walk_entity(&walk) ? weft_handle(manager, walk.slot) : WEFT_NO_ENTITY;
}
