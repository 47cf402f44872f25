/* Loading a relation's links. While they are checked, scratch holds each slot's target plus one. */
#include "modules/relations/relations.h"
#include "state/load/load.h"

#define ON_PATH ((uint32_t)1 << 31)

static uint32_t source_at(const unsigned char *links, size_t index)
{
    return (uint32_t)weft_little_get(links + index * 8, 4);
}

static uint32_t target_at(const unsigned char *links, size_t index)
{
    return (uint32_t)weft_little_get(links + index * 8 + 4, 4);
}

/* Climbs from the slot, then erases the path that it took, so each link is followed twice in all. */
static bool reaches_a_root(uint32_t *targets, uint32_t slot)
{
    for (uint32_t at = slot; targets[at]; at = (targets[at] & ~ON_PATH) - 1) {
        if (targets[at] & ON_PATH)
            return false;
        targets[at] |= ON_PATH;
    }
    while (targets[slot]) {
        uint32_t target = (targets[slot] & ~ON_PATH) - 1;
        targets[slot] = 0;
        slot = target;
    }
    return true;
}

static bool check(WeftLoad *load, const WeftRelationInfo *relation, const unsigned char *links,
                  uint32_t count)
{
    uint32_t slots = load->blocks * 64;
    if (!weft_load_scratch(load, slots))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t source = source_at(links, i);
        uint32_t target = target_at(links, i);
        if (!weft_load_alive(load, source) || !weft_load_alive(load, target))
            return weft_load_damaged(load, "an end of a link is not alive");
        if (load->scratch[source] || (i && target < target_at(links, i - 1)))
            return weft_load_damaged(load, "a link is repeated or out of order");
        load->scratch[source] = target + 1;
        weft_extent_include(&load->targets[relation->sources].extent, target / 64);
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        if (load->scratch[slot])
            weft_extent_include(&load->targets[relation->targets].extent, slot / 64);
    }
    load->targets[relation->siblings].extent = load->targets[relation->targets].extent;
    for (uint32_t slot = 0; relation->acyclic && slot < slots; slot++) {
        if (!reaches_a_root(load->scratch, slot))
            return weft_load_fail(load, WEFT_ERROR_CYCLE, "the save's %s links form a cycle", load->item);
    }
    return true;
}

/* A save may hold links although the schema has no relation, so this calls nothing of relations.c by name. */
static bool read_links(WeftLoad *load, WeftComponentId id, uint32_t count)
{
    WeftManager *manager = load->manager;
    const unsigned char *links = weft_load_bytes(load, count, 8);
    if (!links || id == WEFT_NO_MATCH)
        return links != NULL;
    if (!load->filling)
        return check(load, weft_relation_of(manager, id), links, count);
    for (uint32_t i = 0; i < count; i++) {
        WeftEntity target = weft_handle(manager, target_at(links, i));
        weft_column_owner(manager, id)
            ->link(manager, id, weft_handle(manager, source_at(links, i)), target, NULL);
    }
    return true;
}

const WeftLoader weft_relations_loader = {
    .column_kind = WEFT_COLUMN_RELATION, .column = read_links, .noun = "a relation"};
