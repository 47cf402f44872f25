#include "base/error.h"

#include <weft/internal/modules/states.h>

static bool block_is_valid(const WeftManager *manager, const WeftStateInfo *state, uint32_t block)
{
    uint64_t members = 0;
    for (uint32_t i = 0; i < state->tag_count; i++) {
        if (members & weft_mask(manager, state->tags[i], block))
            return false;
        members |= weft_mask(manager, state->tags[i], block);
    }
    return members == weft_mask(manager, state->column, block);
}

bool weft_states_validate(const WeftManager *manager)
{
    const WeftStatesTable *table = manager->schema->modules[WEFT_MODULE_STATES].table;
    for (const WeftStateInfo *state = table->states; state < table->states + table->count; state++) {
        for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
            if (!WEFT_CHECK(manager, block_is_valid(manager, state, block),
                            "the state %s disagrees with its tags",
                            manager->schema->columns[state->column].name))
                return false;
        }
    }
    return true;
}
