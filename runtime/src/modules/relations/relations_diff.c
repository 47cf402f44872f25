#include "modules/relations/relations.h"
#include "state/diff/diff.h"

static bool links_differ(const WeftDiff *diff, WeftComponentId id, uint32_t slot)
{
    const WeftRelationInfo *relation = weft_relation_of(diff->a, id);
    if (weft_diff_entities(diff, "the target is ", weft_target(diff->a, id, slot),
                           weft_target(diff->b, id, slot)))
        return true;
    return weft_sibling(diff->a, relation, slot)->previous !=
               weft_sibling(diff->b, relation, slot)->previous &&
           weft_diff_report(diff, "its place among the target's sources differs");
}

const WeftDiffer weft_relations_differ = {.column_kind = WEFT_COLUMN_RELATION, .member = links_differ};
