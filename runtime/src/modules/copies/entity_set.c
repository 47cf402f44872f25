#include "modules/copies/entity_set.h"

#include "base/mix.h"

#include <string.h>

enum { LEAST_BITS = 5, MOST_BITS = 28 };

void weft_set_rehash(WeftEntitySet *set)
{
    memset(set->table, 0, sizeof *set->table << set->bits);
    for (uint32_t place = 0; place < set->count; place++)
        *weft_set_entry(set, set->entities[place]) = place + 1;
}

bool weft_set_grow(WeftMemory *memory, WeftEntitySet *set)
{
    uint32_t bits = set->bits ? set->bits + 1 : LEAST_BITS;
    if (weft_allocated_size(set->table) < sizeof *set->table << bits &&
        !(bits <= MOST_BITS &&
          weft_grow(memory, &set->entities, (size_t)1 << (bits - 1), sizeof *set->entities, false) &&
          weft_grow(memory, &set->table, (size_t)1 << bits, sizeof *set->table, false)))
        return false;
    set->bits = bits;
    set->multiplier = weft_mix((uintptr_t)set->table) | 1;
    weft_set_rehash(set);
    return true;
}

void weft_set_release(WeftMemory *memory, WeftEntitySet *set)
{
    weft_release(memory, set->entities);
    weft_release(memory, set->table);
    *set = (WeftEntitySet){0};
}
