/* A viewer's ghosts, and finding them by entity and by name. */
#include "base/hash_table.h"
#include "modules/replication/server.h"

static uint32_t *ghost_entry(const WeftSight *sight, WeftEntity entity)
{
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, sight->numbers, sight->number_room, weft_mix(entity),
                    sight->ghosts[*entry - 1].entity == entity);
    return entry;
}

uint32_t weft_ghost_find(const WeftSight *sight, WeftEntity entity)
{
    return sight->number_room ? *ghost_entry(sight, entity) - 1 : WEFT_NO_GHOST;
}

/* An entry stays when its ghost is retired, as it then matches nothing. So they are made anew from time to
 * time. */
void weft_ghosts_rehash(WeftSight *sight)
{
    if (!sight->number_room)
        return;
    memset(sight->numbers, 0, sight->number_room * sizeof *sight->numbers);
    sight->entity_count = 0;
    for (uint32_t number = 0; number < sight->ghost_count; number++) {
        if (sight->ghosts[number].entity != WEFT_NO_ENTITY) {
            *ghost_entry(sight, sight->ghosts[number].entity) = number + 1;
            sight->entity_count++;
        }
    }
}

static bool make_room_for_ghost(WeftParts *parts, WeftSight *sight)
{
    if (sight->ghost_count == WEFT_MAX_SLOTS ||
        !WEFT_PARTS_GROW(parts, sight->ghosts, sight->ghost_count + 1) ||
        !WEFT_PARTS_GROW(parts, sight->unsettled, sight->ghost_count / 64 + 1))
        return false;
    if (2 * sight->entity_count < sight->number_room)
        return true;
    uint32_t room = 4 * sight->ghost_count + 16;
    if (!weft_grow(parts->memory, &sight->numbers, room, sizeof *sight->numbers, false))
        return false;
    sight->number_room = room;
    weft_ghosts_rehash(sight);
    return true;
}

uint32_t weft_ghost_add(WeftViewer *viewer, WeftEntity entity)
{
    WeftSight *sight = &viewer->sight;
    if (!make_room_for_ghost(&viewer->server->parts, sight))
        return WEFT_NO_GHOST;
    uint32_t number = sight->free_ghost ? sight->free_ghost - 1 : sight->ghost_count++;
    WeftGhost *ghost = &sight->ghosts[number];
    sight->free_ghost = ghost->next_free;
    if (entity != WEFT_NO_ENTITY) {
        *ghost_entry(sight, entity) = number + 1;
        sight->entity_count++;
    }
    *ghost = (WeftGhost){.entity = entity, .generation = ghost->generation + 1, .candidate = WEFT_NO_GHOST};
    return number;
}

void weft_ghost_change(WeftViewer *viewer, uint32_t number, WeftState *state)
{
    WeftGhost *ghost = &viewer->sight.ghosts[number];
    weft_state_drop(&viewer->server->parts, ghost->current);
    ghost->current = state;
    ghost->changed_at = viewer->server->session.frame;
    ghost->due_at = ghost->is_due ? ghost->due_at : ghost->changed_at;
    ghost->is_due = true;
    viewer->sight.unsettled[number / 64] |= weft_bit(number);
}

void weft_ghost_retire(WeftViewer *viewer, uint32_t number)
{
    WeftGhost *ghost = &viewer->sight.ghosts[number];
    weft_ghost_change(viewer, number, NULL);
    ghost->former = ghost->entity;
    ghost->entity = WEFT_NO_ENTITY;
    ghost->candidate = WEFT_NO_GHOST;
    /* That may already be about the slot's next entity, which may be hidden. */
    ghost->is_owned = false;
    ghost->is_large = ghost->has_names = ghost->has_hidden = false;
}

void weft_ghost_free(WeftViewer *viewer, uint32_t number)
{
    WeftSight *sight = &viewer->sight;
    WeftGhost *ghost = &sight->ghosts[number];
    weft_version_drop(&viewer->server->parts, &ghost->acked);
    /* Another generation, so that late acknowledgements do not concern it. */
    *ghost = (WeftGhost){
        .generation = ghost->generation + 1, .next_free = sight->free_ghost, .candidate = WEFT_NO_GHOST};
    sight->free_ghost = number + 1;
    sight->unsettled[number / 64] &= ~weft_bit(number);
}

void weft_sight_clear(WeftViewer *viewer)
{
    WeftParts *parts = &viewer->server->parts;
    WeftSight *sight = &viewer->sight;
    weft_transfer_end(viewer);
    for (uint32_t number = 0; number < sight->ghost_count; number++) {
        weft_state_drop(parts, sight->ghosts[number].current);
        weft_version_drop(parts, &sight->ghosts[number].acked);
    }
    for (uint32_t i = 0; i < sight->log_count; i++)
        weft_version_drop(parts, &sight->log[i].version);
    weft_release(parts->memory, sight->candidates);
    weft_release(parts->memory, sight->places);
    weft_release(parts->memory, sight->listed);
    weft_release(parts->memory, sight->ghosts);
    weft_release(parts->memory, sight->unsettled);
    weft_release(parts->memory, sight->numbers);
    weft_release(parts->memory, sight->log);
    memset(sight, 0, sizeof *sight);
}

static WeftAcquaintance viewer_name_of(void *side, WeftEntity entity, uint64_t *name)
{
    const WeftSight *sight = &((WeftViewer *)side)->sight;
    uint32_t number = entity != WEFT_NO_ENTITY ? weft_ghost_find(sight, entity) : WEFT_NO_GHOST;
    *name = number != WEFT_NO_GHOST ? weft_ghost_name(number, sight->ghosts[number].generation) : 0;
    return !*name ? WEFT_UNKNOWN : sight->ghosts[number].acked.state ? WEFT_KNOWN : WEFT_COMING;
}

static WeftEntity viewer_entity_of(void *side, uint64_t name)
{
    const WeftViewer *viewer = side;
    uint32_t number = weft_slot(name);
    if (number >= viewer->sight.ghost_count)
        return WEFT_NO_ENTITY;
    const WeftGhost *ghost = &viewer->sight.ghosts[number];
    return ghost->sent_frames && name == weft_ghost_name(number, ghost->generation) &&
                   weft_alive(viewer->server->session.manager, ghost->entity)
               ? ghost->entity
               : WEFT_NO_ENTITY;
}

WeftGhostNames weft_viewer_names(WeftViewer *viewer)
{
    return (WeftGhostNames){viewer, viewer_name_of, viewer_entity_of, NULL, !viewer->rows.is_done};
}
