#include "modules/relations/relations.h"
#include "state/save/encode.h"

#include <weft/internal/walk.h>

static void encode_links(WeftWriter *writer, const WeftManager *manager, WeftComponentId id)
{
    const WeftRelationInfo *relation = weft_relation_of(manager, id);
    weft_put(writer, weft_view(manager, id)->count, 4);
    WeftQuery targets = {&relation->sources, 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &targets); weft_walk_entity(&walk);) {
        for (uint32_t slot = weft_sources(manager, relation, walk.slot)->first; slot != WEFT_NO_SLOT;
             slot = weft_sibling(manager, relation, slot)->next) {
            weft_put(writer, slot, 4);
            weft_put(writer, walk.slot, 4);
        }
    }
}

const WeftSaver weft_relations_saver = {.column_kind = WEFT_COLUMN_RELATION, .column = encode_links};
