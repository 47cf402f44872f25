/* Keeping each entity to one tag of a state, and the state's own column in step. */
#include "world/callback.h"
#include "world/module.h"

#include <weft/internal/change.h>
#include <weft/internal/modules/states.h>

static bool make_room(WeftManager *manager, WeftComponentId tag, uint32_t block)
{
    return weft_column_ensure_chunk(manager, weft_state_of(manager, tag)->column, block);
}

static void member_changed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    const WeftStateInfo *state = weft_state_of(manager, id);
    bool gained = weft_holds(manager, id, slot);
    bool has_any = gained;
    for (const WeftComponentId *tag = state->tags; tag < state->tags + state->tag_count; tag++) {
        if (*tag == id || !weft_holds(manager, *tag, slot))
            continue;
        has_any = true;
        if (gained)
            weft_member_remove(manager, *tag, slot);
    }
    if (has_any == weft_holds(manager, state->column, slot))
        return;
    if (has_any) {
        weft_member_add(manager, state->column, slot);
        weft_tell_followers(manager, state->column, slot);
    } else {
        weft_member_remove(manager, state->column, slot);
    }
}

bool weft_state_remove(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    return weft_has(manager, id, entity) &&
           weft_discard(manager, weft_state_tag(manager, id, entity), entity);
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    const WeftStatesTable *table = manager->schema->modules[WEFT_MODULE_STATES].table;
    for (const WeftStateInfo *state = table->states; state < table->states + table->count; state++) {
        for (uint32_t i = 0; i < state->tag_count; i++)
            weft_module_follow(manager, WEFT_MODULE_STATES, state->tags[i]);
    }
    return true;
}

const WeftModuleOps weft_states_module = {
    .state_size = sizeof(WeftModule),
    .create = create,
    .make_room = make_room,
    .member_changed = member_changed,
    .remove = weft_state_remove,
};
