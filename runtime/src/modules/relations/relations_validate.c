#include "base/error.h"
#include "modules/relations/relations.h"

#include <weft/internal/walk.h>

/* Returns its length, or 0 if it is broken. Stamps rise, so it cannot go round. */
static uint32_t follow_list(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t target)
{
    uint32_t length = 0;
    uint32_t previous = WEFT_NO_SLOT;
    uint64_t stamp = 0;
    for (uint32_t slot = weft_first_source(manager, relation, target); slot != WEFT_NO_SLOT; length++) {
        if (weft_target(manager, relation->targets, slot) != weft_handle(manager, target) ||
            !weft_holds(manager, relation->siblings, slot))
            return 0;
        const WeftSibling *sibling = weft_sibling(manager, relation, slot);
        if (sibling->previous != previous || sibling->stamp <= stamp ||
            sibling->stamp > weft_relations(manager)->link_count)
            return 0;
        previous = slot;
        stamp = sibling->stamp;
        slot = sibling->next;
    }
    return weft_sources(manager, relation, target)->last == previous ? length : 0;
}

/* The sources that hang from a root. Those in or below a cycle do not. */
static uint32_t count_rooted(const WeftManager *manager, const WeftRelationInfo *relation)
{
    uint32_t count = 0;
    WeftQuery roots = {(const WeftComponentId[]){relation->sources, relation->targets}, 1, 0, 1};
    for (WeftWalk walk = weft_walk(manager, &roots); weft_walk_entity(&walk);) {
        for (uint32_t slot = walk.slot;
             (slot = weft_next_below(manager, relation, walk.slot, slot)) != WEFT_NO_SLOT;)
            count++;
    }
    return count;
}

static const char *fault_in_relation(const WeftManager *manager, const WeftRelationInfo *relation)
{
    uint32_t listed = 0;
    WeftQuery targets = {&relation->sources, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &targets); weft_walk_entity(&walk);) {
        uint32_t length = follow_list(manager, relation, walk.slot);
        if (!length)
            return "a list of sources is broken";
        listed += length;
    }
    if (listed != weft_view(manager, relation->targets)->count ||
        listed != weft_view(manager, relation->siblings)->count)
        return "a source is on no list";
    return relation->acyclic && count_rooted(manager, relation) != listed ? "the links form a cycle" : NULL;
}

bool weft_relations_validate(const WeftManager *manager)
{
    const WeftRelationTable *table = weft_relation_table(manager);
    for (const WeftRelationInfo *relation = table->relations; relation < table->relations + table->count;
         relation++) {
        const char *fault = fault_in_relation(manager, relation);
        if (!WEFT_CHECK(manager, !fault, "%s: %s", manager->schema->columns[relation->targets].name, fault))
            return false;
    }
    return true;
}
