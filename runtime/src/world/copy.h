/* A copy of some entities that is under way, within a world or between two of the same schema. */
#ifndef WEFT_COPY_H
#define WEFT_COPY_H

#include "world/module.h"

#define WEFT_NO_POSITION UINT32_MAX

struct WeftCopy {
    WeftManager *to;
    const WeftManager *from;
    const WeftEntity *sources; /* alive and distinct, in the order of creation to come */
    uint32_t count;
    const uint32_t *by_slot; /* their places by rising slot, which is faster to copy in; may be NULL */
    bool whole;              /* with what is local, transient or opaque */
    bool leaving;            /* it is for a partial save */
    bool returning;          /* it is a merge that keeps UUIDs */
    /* An entity's place among the sources, or WEFT_NO_POSITION. */
    uint32_t (*position_of)(const WeftCopy *copy, WeftEntity entity);
    /* What a reference to any other becomes. NULL: none. */
    WeftEntity (*outside)(const WeftCopy *copy, WeftEntity entity);
    void (*before_contents)(WeftCopy *copy); /* once the entities are made; may be NULL */
    void *context;
    WeftMoved *placed; /* hears of each first; may be NULL */
    void *user;

    const WeftEntity *made; /* beside the sources; good until a callback runs */
    uint32_t made_count;
    uint64_t columns; /* bit `id % 64` of each column that is in use in a source's block */
    /* Makes the copied data of a link of that column the copy's own. A pointer, so that a game that copies
     * nothing does not link it. */
    void (*remap_data)(const WeftCopy *copy, WeftComponentId id, void *data);
    /* A module's `copy` may set this, for what it cannot take back. It runs once nothing can fail, and before
     * any callback. */
    void (*finish)(WeftCopy *copy);
    WeftEntity first_handle;
    WeftStatus status;
};

/* For a module's `copy`. False only if no source is in that column. */
static inline bool weft_copy_may_hold(const WeftCopy *copy, WeftComponentId id)
{
    return copy->columns & weft_bit(id) && weft_view(copy->from, id)->count;
}

static inline void weft_copy_finish(WeftCopy *copy)
{
    if (copy->finish)
        copy->finish(copy);
}

/* What a reference becomes in the copy. It is a WeftEntityMap. */
static inline WeftEntity weft_copied_handle(const void *context, WeftEntity entity)
{
    const WeftCopy *copy = context;
    if (entity == WEFT_NO_ENTITY)
        return entity;
    uint32_t position = copy->position_of(copy, entity);
    return position != WEFT_NO_POSITION ? copy->made[position]
           : copy->outside              ? copy->outside(copy, entity)
                                        : WEFT_NO_ENTITY;
}

#endif
