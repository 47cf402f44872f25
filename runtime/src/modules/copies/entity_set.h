/* A list of distinct entities, in which the place of any is found at once. */
#ifndef WEFT_ENTITY_SET_H
#define WEFT_ENTITY_SET_H

#include "base/memory.h"

#include <weft/internal/compiler.h>

#define WEFT_NO_PLACE UINT32_MAX

/* Start it zeroed. */
typedef struct WeftEntitySet {
    WeftEntity *entities;
    uint32_t count;
    uint32_t bits;       /* the table has two to the power of this many entries; 0: it has none */
    uint64_t multiplier; /* differs from set to set, so that no file can be made of entities that collide */
    uint32_t *table;     /* open-addressed; places plus one */
} WeftEntitySet;

WEFT_INLINE uint32_t *weft_set_entry(const WeftEntitySet *set, WeftEntity entity)
{
    for (uint32_t at = (uint32_t)(entity * set->multiplier >> (64 - set->bits));; at++) {
        uint32_t *entry = &set->table[at & ((1U << set->bits) - 1)];
        if (!*entry || set->entities[*entry - 1] == entity)
            return entry;
    }
}

WEFT_INLINE uint32_t weft_set_place(const WeftEntitySet *set, WeftEntity entity)
{
    return set->bits ? *weft_set_entry(set, entity) - 1 : WEFT_NO_PLACE;
}

/* The slow part of weft_set_add. */
bool weft_set_grow(WeftMemory *memory, WeftEntitySet *set);

/* Does nothing if it is there. False: out of memory, not yet reported. */
WEFT_INLINE bool weft_set_add(WeftMemory *memory, WeftEntitySet *set, WeftEntity entity)
{
    if (set->count >= (1U << set->bits) / 2 && !weft_set_grow(memory, set))
        return false;
    uint32_t *entry = weft_set_entry(set, entity);
    if (!*entry) {
        set->entities[set->count] = entity;
        *entry = ++set->count;
    }
    return true;
}

/* Keeps its memory. */
static inline void weft_set_empty(WeftEntitySet *set)
{
    set->count = set->bits = 0;
}

/* Call after changing the order of `entities`. */
void weft_set_rehash(WeftEntitySet *set);
void weft_set_release(WeftMemory *memory, WeftEntitySet *set);

#endif
