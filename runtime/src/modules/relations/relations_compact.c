#include "modules/relations/relations.h"
#include "state/compact/compact.h"

#include <weft/internal/walk.h>

static void follow(const WeftMoves *moves, uint32_t *slot)
{
    if (*slot != WEFT_NO_SLOT)
        *slot = weft_moved_slot(moves, *slot);
}

static void mend(WeftManager *manager, const WeftMoves *moves, const WeftRelationInfo *relation)
{
    WeftQuery sources = {&relation->targets, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &sources); weft_walk_entity(&walk);) {
        WeftEntity *target = weft_value(manager, relation->targets, walk.slot, sizeof *target);
        *target = weft_moved_handle(moves, *target);
        follow(moves, &weft_sibling(manager, relation, walk.slot)->previous);
        follow(moves, &weft_sibling(manager, relation, walk.slot)->next);
    }
    WeftQuery targets = {&relation->sources, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &targets); weft_walk_entity(&walk);) {
        follow(moves, &weft_sources(manager, relation, walk.slot)->first);
        follow(moves, &weft_sources(manager, relation, walk.slot)->last);
    }
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    for (uint32_t i = 0; i < weft_relation_table(manager)->count; i++)
        mend(manager, moves, &weft_relation_table(manager)->relations[i]);
}

const WeftCompactor weft_relations_compactor = {.finish = finish};
