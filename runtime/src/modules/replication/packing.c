/* From the server's world to a ghost's state. */
#include "modules/links/any_link.h"
#include "modules/replication/server.h"
#include "value/list.h"

typedef struct Packing {
    WeftSight *sight; /* NULL: no entity has a name */
    WeftParts *parts;
    const WeftManager *manager;
    size_t size; /* of the scratch words */
    bool has_names;
    bool has_hidden;
} Packing;

static uint64_t pack_name(Packing *packing, WeftEntity entity)
{
    if (!weft_alive(packing->manager, entity))
        return 0;
    WeftSight *sight = packing->sight;
    uint32_t number = sight ? weft_ghost_find(sight, entity) : WEFT_NO_GHOST;
    packing->has_hidden |= number == WEFT_NO_GHOST;
    if (number == WEFT_NO_GHOST)
        return 0;
    packing->has_names = sight->ghosts[number].is_named = true;
    return weft_ghost_name(number, sight->ghosts[number].generation);
}

/* With `target` 0, a link's is none, and there is no such word in any other image. */
WEFT_INLINE bool pack_image(Packing *packing, const WeftPart *part, const void *value, uint64_t target)
{
    WeftParts *parts = packing->parts;
    if (!WEFT_PARTS_GROW(parts, parts->scratch, packing->size + part->codec.words))
        return false;
    uint32_t *image = parts->scratch + packing->size;
    bool is_linked = part->kind == WEFT_PART_LINKS || part->kind == WEFT_PART_HANDLE;
    packing->size += part->codec.words;
    if (value)
        weft_codec_pack(&part->codec, value, image);
    for (size_t i = 0; i < part->codec.entity_count; i++) {
        uint32_t *at = image + part->codec.entities[i];
        if (!is_linked || at != image)
            weft_image_set_entity(at, pack_name(packing, weft_image_entity(at)));
    }
    if (is_linked)
        weft_image_set_entity(image, target);
    return true;
}

static bool pack_count(Packing *packing, size_t count)
{
    if (!WEFT_PARTS_GROW(packing->parts, packing->parts->scratch, packing->size + 1))
        return false;
    packing->parts->scratch[packing->size++] = (uint32_t)count;
    return true;
}

WEFT_INLINE void pack_hold(Packing *packing, uint32_t index)
{
    packing->parts->scratch[1 + index / WEFT_GROUP_PARTS] |= 1U << index % WEFT_GROUP_PARTS;
}

WEFT_INLINE bool pack_value(Packing *packing, uint32_t index, const void *value)
{
    const WeftPart *part = &packing->parts->all[index];
    pack_hold(packing, index);
    if (part->kind == WEFT_PART_VALUE)
        return pack_image(packing, part, value, 0);
    const WeftList *list = value;
    bool packed = pack_count(packing, list->count);
    for (size_t i = 0; packed && i < list->count; i++)
        packed = pack_image(packing, part, weft_item_at(list, weft_item_type(part->type), i), 0);
    return packed;
}

/* A link to a hidden entity leaves no trace. */
static bool pack_links(Packing *packing, uint32_t index, WeftEntity entity)
{
    const WeftPart *part = &packing->parts->all[index];
    size_t start = packing->size;
    if (!pack_count(packing, 0))
        return false;
    WEFT_EACH_ANY_LINK (link, packing->manager, part->column, WEFT_SOURCE, entity) {
        uint64_t target = pack_name(packing, link.ends[WEFT_TARGET]);
        if (target && !pack_image(packing, part, link.data, target))
            return false;
        packing->parts->scratch[start] += target != 0;
    }
    if (packing->parts->scratch[start])
        pack_hold(packing, index);
    else
        packing->size = start;
    return true;
}

WEFT_INLINE bool pack_part(Packing *packing, const WeftServer *server, uint32_t index, WeftEntity entity)
{
    const WeftPart *part = &packing->parts->all[index];
    uint32_t slot = weft_slot(entity);
    if (part->kind == WEFT_PART_LINKS)
        return pack_links(packing, index, entity);
    if (part->kind != WEFT_PART_TAG && !weft_part_is_deadline(part))
        return pack_value(packing, index, weft_value(packing->manager, part->column, slot, part->type->size));
    pack_hold(packing, index);
    return part->kind == WEFT_PART_TAG ||
           pack_image(packing, part, &(uint32_t){weft_deadline_pack(&server->session, part->column, slot)},
                      0);
}

WEFT_INLINE Packing begin_packing(WeftServer *server, WeftSight *sight)
{
    Packing packing = {sight, &server->parts, server->session.manager, 1 + server->parts.group_count,
                       false, false};
    for (size_t i = 0; i < packing.size; i++)
        server->parts.scratch[i] = 0;
    return packing;
}

static bool pack_entity(Packing *packing, const WeftServer *server, WeftEntity entity, bool is_owned)
{
    const WeftManager *manager = packing->manager;
    WeftParts *parts = packing->parts;
    parts->scratch[0] = weft_type_of(manager, entity);
    if (server->session.desc.share_handles) {
        pack_hold(packing, 0);
        if (!pack_image(packing, parts->all, NULL, entity))
            return false;
    }
    /* With no viewer, the first reference makes the rest useless. */
    for (uint32_t index = 1; index < parts->first_singleton && (packing->sight || !packing->has_hidden);
         index++) {
        const WeftPart *part = &parts->all[index];
        if (weft_holds(manager, part->column, weft_slot(entity)) && (is_owned || !part->for_owner) &&
            !pack_part(packing, server, index, entity))
            return false;
    }
    return true;
}

static bool state_has_words(const WeftState *state, const uint32_t *words, size_t size)
{
    return state && state->size == size &&
           (state->words == words || weft_words_equal(state->words, words, size));
}

bool weft_finding_pack(WeftServer *server, WeftFinding *finding)
{
    Packing packing = begin_packing(server, NULL);
    if (!pack_entity(&packing, server, finding->entity, false))
        return false;
    return packing.has_hidden || (finding->state = weft_state_make(&server->parts, packing.size)) != NULL;
}

/* Gives the ghost a state that was made for its viewer. */
static bool pack_for_viewer(WeftViewer *viewer, uint32_t number)
{
    WeftServer *server = viewer->server;
    WeftParts *parts = &server->parts;
    WeftGhost *ghost = &viewer->sight.ghosts[number];
    Packing packing = begin_packing(server, &viewer->sight);
    uint32_t index = parts->first_singleton + number;
    if (number < weft_singleton_ghosts(parts)
            ? !pack_value(&packing, index, packing.manager->singletons[parts->all[index].singleton])
            : !pack_entity(&packing, server, ghost->entity, ghost->is_owned))
        return false;
    if (!state_has_words(ghost->current, parts->scratch, packing.size)) {
        WeftState *state = weft_state_make(parts, packing.size);
        if (!state)
            return false;
        weft_ghost_change(viewer, number, state);
    }
    ghost->has_names = packing.has_names;
    ghost->has_hidden = packing.has_hidden;
    viewer->sight.has_references |= packing.has_names || packing.has_hidden;
    return true;
}

/* Where the step keeps the ghost's state for other viewers; or NULL. */
static WeftState **shared_state_of(WeftServer *server, const WeftGhost *ghost, uint32_t number)
{
    if (number < weft_singleton_ghosts(&server->parts))
        return &server->findings.singletons[number];
    WeftFinding *finding =
        ghost->is_owned ? NULL : weft_finding_of(&server->findings, weft_slot(ghost->entity));
    return finding ? &finding->state : NULL;
}

bool weft_ghost_pack(WeftViewer *viewer, uint32_t number)
{
    WeftGhost *ghost = &viewer->sight.ghosts[number];
    WeftState **shared = shared_state_of(viewer->server, ghost, number);
    if (shared && *shared) {
        ghost->has_names = ghost->has_hidden = false;
        if (!state_has_words(ghost->current, (*shared)->words, (*shared)->size))
            weft_ghost_change(viewer, number, weft_state_share(*shared));
        return true;
    }
    if (!pack_for_viewer(viewer, number))
        return false;
    if (shared && !ghost->has_names && !ghost->has_hidden)
        *shared = weft_state_share(ghost->current);
    return true;
}
