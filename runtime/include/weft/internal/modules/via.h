/* Internal. Queries across entities. docs/reference/architecture.md says what it remembers, and how long. */
#ifndef WEFT_INTERNAL_MODULES_VIA_H
#define WEFT_INTERNAL_MODULES_VIA_H

#include <weft/internal/modules/relations.h>
#include <weft/internal/walk.h>

WEFT_BEGIN_C

enum { WEFT_MAX_STEPS = 16 }; /* of one query, with the nested ones */

typedef enum WeftStepMatch { WEFT_MATCH_SOME, WEFT_MATCH_OPTIONAL, WEFT_MATCH_NONE } WeftStepMatch;

typedef struct WeftStep WeftStep;

typedef struct WeftJoin {
    WeftQuery query;
    const WeftStep *steps;
    uint32_t step_count;
} WeftJoin;

struct WeftStep {
    WeftComponentId column; /* a relation, or the component that has the field */
    size_t offset;          /* of the field */
    WeftStepMatch match;
    bool reverse;
    bool up;
    uint32_t ancestors; /* with `up`, the number of its WeftAncestors */
    WeftJoin other;     /* what the other entity must fit */
};

/* A family or system with steps. */
typedef struct WeftVia {
    WeftFamilyFilter filter;
    WeftJoin join;
    uint32_t plan; /* the number of its WeftViaPlan */
} WeftVia;

typedef struct WeftViaTable {
    const WeftVia *const *systems; /* by id; NULL for one without steps */
    const WeftStep *steps;
    uint32_t plan_count;
    uint32_t ancestors_count;
} WeftViaTable;

/* The slots that lead to a rare column's members. No other can be a member. */
typedef struct WeftViaPlan {
    unsigned long long holds_at; /* the world's edits, plus one, when `masks` last were known to hold */
    unsigned long long found_at; /* the same, when a parallel system's ancestors were last found */
    uint64_t *masks;             /* by block */
    uint64_t *summary;
    uint32_t length; /* in blocks; later ones have no such slot */
    uint32_t route_length;
    const WeftStep *route[WEFT_MAX_STEPS];
    WeftComponentId rare;
    uint32_t again_at; /* a loop that spoils the plan makes no new one before this block */
    bool complete;     /* false: there were too many */
    uint64_t epoch;
    uint64_t gains;
    uint64_t changes;
} WeftViaPlan;

/* What an `up` step has found for each slot: `tag`, plus the ancestor's slot and one. */
typedef struct WeftAncestors {
    uint64_t holds_at; /* WeftViaData.news when `tag` was last checked */
    uint64_t tag;
    uint64_t *found;
    uint64_t epoch;
    uint64_t changes;
} WeftAncestors;

#define WEFT_ANCESTOR_TAG ((uint64_t)2 * WEFT_MAX_SLOTS)

typedef struct WeftViaData {
    const WeftModuleOps *ops; /* as in a WeftModule */
    uint64_t news;            /* counts the changes to all columns that the module follows */
    uint64_t epoch;           /* counts the restores, loads, clears and compactions */
    WeftViaPlan *plans;
    WeftAncestors *ancestors;
    uint32_t plan_count;
    uint32_t ancestors_count;
    struct WeftColumnNews *columns;
    bool follows;   /* some column */
    WeftStep *made; /* the steps that were made at run time */
    uint32_t made_count;
    /* A pointer, so that a game which makes no step links none of this. `masks` has the rest of `desc`. */
    WeftFamilyId (*make_family)(WeftManager *manager, WeftFamilyId masks, const WeftFamilyDesc *desc);
} WeftViaData;

#define WEFT_VIA_BYTES(columns) (24 * (uint64_t)(columns) + 4 * WEFT_ALLOCATION_BYTES(sizeof(WeftViaData)))
#define WEFT_PLAN_BYTES(blocks) \
    (sizeof(WeftViaPlan) + WEFT_ALLOCATION_BYTES((blocks)*8) + WEFT_BLOCK_SET_BYTES(blocks))
#define WEFT_ANCESTORS_BYTES(blocks) (sizeof(WeftAncestors) + WEFT_ALLOCATION_BYTES((blocks)*64 * 8))

/* The two functions of a WeftVia's filter. */
bool weft_via_passes(const WeftFamilyFilter *filter, const WeftManager *manager, uint32_t slot);
bool weft_via_next(const WeftFamilyFilter *filter, WeftWalk *walk);

/* The first other entity that fits, or WEFT_NO_SLOT. `shared`: other threads may be asking too, so nothing is
 * remembered. */
uint32_t weft_step_find(const WeftManager *manager, const WeftStep *step, uint32_t slot, bool shared);

/* The same for a step that goes up. */
uint32_t weft_step_climb(const WeftManager *manager, const WeftStep *step, uint32_t slot, bool shared);

/* As weft_query_blocks, less the blocks that the plan rules out. It makes that plan, if one pays. */
WeftBlocks weft_via_blocks(const WeftManager *manager, const WeftVia *via, uint32_t from);

WEFT_INLINE WeftViaData *weft_via_data(const WeftManager *manager)
{
    return (WeftViaData *)manager->modules[WEFT_MODULE_VIA];
}

WEFT_INLINE const WeftViaTable *weft_via_table(const WeftManager *manager)
{
    return (const WeftViaTable *)manager->schema->modules[WEFT_MODULE_VIA].table;
}

WEFT_INLINE const WeftVia *weft_family_via(const WeftManager *manager, WeftFamilyId declared)
{
    return (const WeftVia *)manager->schema->families[declared].filter;
}

/* ---- Single steps. Each gives WEFT_NO_SLOT if there is no such entity. */

/* For a slot that has the relation. */
WEFT_INLINE uint32_t weft_step_to_target(const WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    return weft_slot(*(const WeftEntity *)weft_value(manager, id, slot, sizeof(WeftEntity)));
}

WEFT_INLINE uint32_t weft_step_to_entity(const WeftManager *manager, WeftEntity entity)
{
    return weft_alive(manager, entity) ? weft_slot(entity) : WEFT_NO_SLOT;
}

/* These two take the relation's hidden columns. The first is for a slot that has sources. */
WEFT_INLINE uint32_t weft_step_to_source(const WeftManager *manager, WeftComponentId sources, uint32_t slot)
{
    return ((const WeftSources *)weft_value(manager, sources, slot, sizeof(WeftSources)))->first;
}

WEFT_INLINE uint32_t weft_step_to_sibling(const WeftManager *manager, WeftComponentId siblings, uint32_t slot)
{
    return ((const WeftSibling *)weft_value(manager, siblings, slot, sizeof(WeftSibling)))->next;
}

/* For an `up` step, by its position in the table. `fits` says whether the slot's target does. Where
 * targets come first, as they mostly do, the target's own answer is known, and there is nothing to climb. */
WEFT_INLINE uint32_t weft_step_up(const WeftManager *manager, uint32_t step, uint32_t number, uint32_t slot,
                                  uint32_t target, bool fits, bool shared)
{
    const WeftViaData *data = weft_via_data(manager);
    const WeftAncestors *known = &data->ancestors[number];
    if (known->holds_at == data->news) {
        uint64_t tag = known->tag;
        if (known->found[slot] >= tag)
            return (uint32_t)(known->found[slot] - tag) - 1;
        /* By a mask, since a branch on `fits` is hard to predict. */
        uint64_t inherited = known->found[target];
        uint64_t found = inherited ^ ((inherited ^ (tag + target + 1)) & (0 - (uint64_t)fits));
        if (found >= tag) {
            if (!shared)
                known->found[slot] = found;
            return (uint32_t)(found - tag) - 1;
        }
    }
    return weft_step_climb(manager, &weft_via_table(manager)->steps[step], slot, shared);
}

/* ---- Walks. */

/* NULL if there is none, or it may be out of date. */
WEFT_INLINE const WeftViaPlan *weft_plan_in_force(const WeftManager *manager, uint32_t number)
{
    const WeftViaPlan *plan = &weft_via_data(manager)->plans[number];
    return plan->holds_at == manager->edits + 1 ? plan : NULL;
}

/* The slots of the walk's block that are worth testing. */
WEFT_INLINE uint64_t weft_via_mask(const WeftWalk *walk, uint32_t number)
{
    const WeftViaPlan *plan = weft_plan_in_force(walk->manager, number);
    return !plan ? UINT64_MAX : walk->block < plan->length ? plan->masks[walk->block] : 0;
}

/* As weft_walk_given. The plan was made before the turn. */
WEFT_INLINE WeftWalk weft_via_given(const WeftRun *run, uint32_t number)
{
    WeftWalk walk = weft_walk_given(run);
    const WeftViaPlan *plan = weft_plan_in_force(run->manager, number);
    if (plan && run->first_block % 64 == 0)
        walk.blocks.bits &= run->first_block < plan->length ? plan->summary[run->first_block / 64] : 0;
    return walk;
}

/* As weft_walk_block. */
WEFT_INLINE bool weft_via_block(WeftWalk *walk, const WeftVia *via)
{
    if (!walk->again && !walk->blocks.bits && !walk->blocks.last)
        walk->blocks = weft_via_blocks(walk->manager, via, walk->next_block);
    return weft_walk_block(walk);
}

/* Takes up a walk by entities after a visit. False: the loop must end. */
WEFT_INLINE bool weft_via_resume(WeftWalk *walk)
{
    if (!WEFT_UNLIKELY(weft_walk_interrupted(walk, walk->index)))
        return true;
    walk->mask = 0;
    return !weft_loop_compacted(walk->manager, walk->edits);
}

/* Gives the walk the slots of its block that are to be tested. */
WEFT_INLINE void weft_via_enter(WeftWalk *walk, uint64_t mask)
{
    walk->mask = walk->stale ? weft_older_than(walk->manager, walk->block, mask, walk->first_new) : mask;
    walk->entities = (const WeftEntity *)weft_cell(walk->manager, WEFT_ENTITIES, walk->block)->chunk;
}

/* Moves `index` and `slot` to the next of those that is also in `wanted`, a part of the walk's mask. */
WEFT_INLINE bool weft_via_take(WeftWalk *walk, uint64_t wanted)
{
    if (!wanted)
        return false;
    walk->index = weft_lowest_bit(wanted);
    walk->slot = walk->block * 64 + (uint32_t)walk->index;
    walk->mask &= ~(wanted ^ (wanted - 1));
    return true;
}

extern const WeftModuleOps weft_via_module;

WEFT_END_C
#endif
