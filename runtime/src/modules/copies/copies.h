/* Copying entities, within a world or from another of the same schema. It has three steps: make the entities,
 * which tells no one; then either take them back, or announce them. */
#ifndef WEFT_COPIES_H
#define WEFT_COPIES_H

#include "base/hash_table.h"
#include "base/memory.h"
#include "world/copy.h"

#include <weft/internal/compiler.h>
#include <weft/internal/state.h>

/* A list of distinct entities, in which the place of any is found at once. */

/* Start it zeroed. */
typedef struct WeftEntitySet {
    WeftEntity *entities;
    uint32_t count;
    uint32_t bits;       /* the table has two to the power of this many entries; 0: it has none */
    uint64_t multiplier; /* differs from set to set, so that no file can be made of entities that collide */
    uint32_t *table;     /* a hash table of places plus one */
} WeftEntitySet;

WEFT_INLINE uint32_t *weft_set_entry(const WeftEntitySet *set, WeftEntity entity)
{
    /* With one round, an unlucky multiplier crowds a run of handles together. */
    uint64_t hash = entity * set->multiplier;
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, set->table, (size_t)1 << set->bits, (hash ^ hash >> 32) * set->multiplier,
                    set->entities[*entry - 1] == entity);
    return entry;
}

WEFT_INLINE uint32_t weft_set_place(const WeftEntitySet *set, WeftEntity entity)
{
    return set->bits ? *weft_set_entry(set, entity) - 1 : WEFT_NO_POSITION;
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

/* What copying a column's value, or a link's data, takes besides its bytes. */
enum {
    WEFT_COPY_NEVER = 1, /* it is hidden, or a module's */
    WEFT_COPY_LOCAL = 2,
    WEFT_COPY_REFERS = 4,
    WEFT_COPY_UNSAVED = 8, /* it has transient or opaque fields */
    WEFT_COPY_LIST = 16
};

enum { WEFT_FEW_REFERENCES = 6 };

typedef struct WeftCopiedColumn {
    uint8_t traits;
    /* A value whose only trait is a few references has their offsets here, and not that trait. */
    uint8_t reference_count;
    uint32_t references[WEFT_FEW_REFERENCES];
} WeftCopiedColumn;

/* A copy whose entities the game is being told of. */
typedef struct WeftAnnouncement WeftAnnouncement;
struct WeftAnnouncement {
    /* For each entity after all attach hooks, if the world has any callbacks. NULL: they arrive as in a load.
     */
    void (*create)(WeftManager *manager, const WeftAnnouncement *announcement, uint32_t position);
    void (*finish)(const WeftAnnouncement *announcement); /* may be NULL */
    const void *context;
    void *scratch;
    size_t first; /* in WeftCopies.arrivals */
    uint32_t count;
    uint32_t attached; /* the next place for each of the two rounds */
    uint32_t created;
    bool was_edited;  /* by the game, so the copies' values may differ from their sources' */
    bool was_loading; /* a load's callback made the copy, which is no part of that load */
};

typedef struct WeftCopies {
    WeftModule module;
    WeftCopiedColumn *columns;
    bool types_have_locals;
    WeftEntitySet tree; /* the latest that was listed */
    /* Two stacks, as a callback may copy in its turn. They may move during one. */
    WeftEntity *arrivals;
    size_t arrival_count;
    WeftAnnouncement *announcements;
    size_t announcement_count;
    struct WeftAway *away; /* NULL until a part is saved, or merged with its UUIDs */
} WeftCopies;

static inline WeftCopies *weft_copies(const WeftManager *manager)
{
    return (WeftCopies *)manager->modules[WEFT_MODULE_COPIES];
}

/* NULL when out of memory, which is reported. */
WeftCopies *weft_copies_join(WeftManager *manager);
/* Makes the entities. After false, which is reported, nothing has changed. */
bool weft_copy_begin(WeftCopy *copy);
/* One of these two follows a begin that succeeded. */
void weft_copy_cancel(WeftCopy *copy);
void weft_copy_announce(WeftCopy *copy, WeftAnnouncement announcement);

/* Fills entities that are `made` and bare: the core's columns, then each module's part. Reports a failure. */
bool weft_copy_contents(WeftCopy *copy);
/* Puts the offsets of a struct's references in a zeroed `few`. False: there are too many. */
bool weft_find_few_references(const WeftType *type, WeftCopiedColumn *few);

/* A `position_of` for a copy whose context begins with the set of its sources. */
uint32_t weft_place_in_set(const WeftCopy *copy, WeftEntity entity);

#endif
