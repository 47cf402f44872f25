/* Saving some entities. They are copied to a staging world, side by side, and that is saved. Sections hold
 * the slots that they had, the UUIDs of the entities outside that they refer to, and their links with those.
 */
#include "base/sort.h"
#include "modules/copies/away.h"
#include "modules/copies/records.h"
#include "modules/copies/staging.h"
#include "modules/uuids/uuids.h"
#include "state/compact/compact.h"
#include "state/save/encode.h"
#include "world/entity.h"
#include "world/extended.h"

#include <weft/internal/modules/copies.h>

/* A link or an entity, to be sorted by its entity and then its stamp. */
typedef struct Ranked {
    uint64_t rank[2];
    uint32_t number;
} Ranked;

/* A link that is yet to be held. Those of one source are neighbours, in its order. */
typedef struct Turn {
    uint32_t number;
    uint32_t first;  /* the first turn of its source */
    uint32_t before; /* the previous turn of its target, or WEFT_NO_POSITION */
    uint32_t then;   /* the turn that was put off for this one, likewise */
    uint32_t open;   /* in a first turn: how many of that source's are begun and not held */
    bool held;
} Turn;

typedef struct Part {
    WeftEntitySet inside; /* first, for weft_place_in_set; by rising slot */
    WeftEntitySet outside;
    WeftManager *world;
    WeftCopy copy;
    WeftHeldLinks links[WEFT_LINK_SECTIONS];
    Ranked *ranked;
    size_t ranked_count;
    Turn *turns;
    uint32_t turn_count;
    bool out_of_memory;
} Part;

static void add_ranked(Part *part, Ranked ranked)
{
    if (WEFT_GROW_AHEAD(part->copy.to, part->ranked, part->ranked_count + 1))
        part->ranked[part->ranked_count++] = ranked;
    else
        part->out_of_memory = true;
}

static bool precedes(const void *items, size_t a, size_t b)
{
    const uint64_t *first = ((const Ranked *)items)[a].rank, *second = ((const Ranked *)items)[b].rank;
    return first[0] != second[0] ? first[0] < second[0] : first[1] < second[1];
}

static void swap(void *items, size_t a, size_t b)
{
    Ranked *ranked = items, held = ranked[a];
    ranked[a] = ranked[b];
    ranked[b] = held;
}

static bool is_inside(const Part *part, WeftEntity entity)
{
    return weft_set_place(&part->inside, entity) != WEFT_NO_POSITION;
}

static WeftEntity list_outside(Part *part, WeftEntity entity)
{
    part->out_of_memory |= !weft_set_add(part->copy.to->memory, &part->outside, entity);
    return entity;
}

/* A dead one is listed too, as it may be away. */
static WeftEntity note_outside(const WeftCopy *copy, WeftEntity entity)
{
    Part *part = copy->context;
    return entity < part->world->next_handle ? list_outside(part, entity) : WEFT_NO_ENTITY;
}

static void hold(Part *part, WeftLinkSection section, WeftComponentId id, const WeftEntity ends[2],
                 const void *data)
{
    const WeftSchema *schema = part->world->schema;
    WeftHeldLinks *links = &part->links[section];
    if (!weft_held_links_reserve(part->copy.to, links, links->count + 1)) {
        part->out_of_memory = true;
        return;
    }
    WeftHeldLink *link = weft_held_links_add(schema, links, id, ends, data);
    for (int end = 0; end < 2; end++)
        link->ends[end] = is_inside(part, ends[end]) ? weft_copied_handle(&part->copy, ends[end])
                                                     : list_outside(part, ends[end]);
    weft_held_link_remap_data(schema, link, weft_copied_handle, &part->copy);
}

/* Links that will be made are put off for hold_turns. */
static void offer(Part *part, WeftLinkSection section, WeftComponentId id, const WeftEntity ends[2])
{
    if (section == WEFT_LINKS_ORDER)
        hold(part, section, id, ends, NULL);
    else if (WEFT_GROW_AHEAD(part->copy.to, part->turns, (size_t)part->turn_count + 1))
        part->turns[part->turn_count++] = (Turn){.number = weft_any_link_between(part->world, id, ends)};
    else
        part->out_of_memory = true;
}

static void find_earlier_turns(Part *part, WeftComponentId id)
{
    Turn *turns = part->turns;
    WeftEntity source = WEFT_NO_ENTITY;
    part->ranked_count = 0;
    for (uint32_t i = 0; i < part->turn_count; i++) {
        WeftAnyLink link = weft_any_link(part->world, id, turns[i].number);
        turns[i].first = link.ends[WEFT_SOURCE] == source ? turns[i - 1].first : i;
        turns[i].before = turns[i].then = WEFT_NO_POSITION;
        source = link.ends[WEFT_SOURCE];
        add_ranked(part, (Ranked){{link.ends[WEFT_TARGET], link.stamps[WEFT_TARGET]}, i});
    }
    weft_sort(part->ranked, part->ranked_count, precedes, swap);
    for (size_t i = 1; i < part->ranked_count; i++) {
        if (part->ranked[i].rank[0] == part->ranked[i - 1].rank[0])
            turns[part->ranked[i].number].before = part->ranked[i - 1].number;
    }
}

/* A turn that must be held before this one, or WEFT_NO_POSITION. */
static uint32_t earlier_turn(const Turn *turns, uint32_t at)
{
    if (at != turns[at].first && !turns[at - 1].held)
        return at - 1;
    uint32_t before = turns[at].before;
    return before == WEFT_NO_POSITION || turns[before].held || turns[turns[before].first].open
               ? WEFT_NO_POSITION
               : before;
}

/* A link that has to wait for an absent end is made later with no help from WEFT_LINKS_ORDER. So they are
 * held in one order that suits both ends, as that of their making did. If there is none, the sources'
 * prevails. */
static void hold_turns(Part *part, WeftLinkSection section, WeftComponentId id)
{
    Turn *turns = part->turns;
    find_earlier_turns(part, id);
    for (uint32_t start = 0; start < part->turn_count; start++) {
        if (turns[start].held)
            continue;
        turns[turns[start].first].open++;
        for (uint32_t at = start; at != WEFT_NO_POSITION;) {
            uint32_t earlier = earlier_turn(turns, at);
            if (earlier != WEFT_NO_POSITION) {
                turns[turns[earlier].first].open++;
                turns[earlier].then = at;
                at = earlier;
                continue;
            }
            WeftAnyLink link = weft_any_link(part->world, id, turns[at].number);
            hold(part, section, id, link.ends, link.data);
            turns[at].held = true;
            turns[turns[at].first].open--;
            at = turns[at].then;
        }
    }
    part->turn_count = 0;
}

/* Holds the links that cross the border from that end inside. To keep its order, each such list is also held
 * from the first of them on, in `own`. They are held in `other` in the order that they have at their far
 * ends.
 */
static void hold_crossing(Part *part, WeftComponentId id, WeftEnd end, WeftLinkSection own,
                          WeftLinkSection other)
{
    const WeftManager *world = part->world;
    part->ranked_count = 0;
    for (uint32_t position = 0; position < part->inside.count; position++) {
        size_t before = part->ranked_count;
        WEFT_EACH_ANY_LINK (link, world, id, end, part->inside.entities[position]) {
            if (!is_inside(part, link.ends[!end]))
                add_ranked(part, (Ranked){{link.ends[!end], link.stamps[!end]},
                                          weft_any_link_between(world, id, link.ends)});
            if (part->ranked_count > before)
                offer(part, own, id, link.ends);
        }
    }
    weft_sort(part->ranked, part->ranked_count, precedes, swap);
    for (size_t i = 0; i < part->ranked_count; i++) {
        WeftAnyLink link = weft_any_link(world, id, part->ranked[i].number);
        offer(part, other, id, link.ends);
    }
    hold_turns(part, end == WEFT_SOURCE ? own : other, id);
}

static void hold_links(Part *part)
{
    const WeftManager *world = part->world;
    WEFT_EACH_RELATION (id, world->schema) {
        if (!weft_view(world, id)->count)
            continue;
        hold_crossing(part, id, WEFT_SOURCE, WEFT_LINKS_OUT, WEFT_LINKS_ORDER);
        hold_crossing(part, id, WEFT_TARGET, WEFT_LINKS_ORDER, WEFT_LINKS_IN);
    }
    const WeftAway *away = weft_away(world);
    for (size_t i = 0; away && i < away->waiting.count; i++) {
        const WeftHeldLink *link = weft_held_link(&away->waiting, i);
        WeftComponentId id = (WeftComponentId)link->column;
        if (is_inside(part, link->ends[WEFT_TARGET]) ||
            (is_inside(part, link->ends[WEFT_SOURCE]) &&
             weft_any_link_has_room(world, id, link->ends[WEFT_SOURCE])))
            hold(part, WEFT_LINKS_IN, id, link->ends, link + 1);
        /* Or else the target's own links would be moved behind it. */
        if (is_inside(part, link->ends[WEFT_TARGET]))
            hold(part, WEFT_LINKS_ORDER, id, link->ends, NULL);
    }
}

static const Part *part_of(const WeftManager *staged)
{
    return ((const WeftStagingWorld *)staged->user)->context;
}

static void put_slots(WeftWriter *writer, const WeftManager *staged)
{
    const WeftEntitySet *inside = &part_of(staged)->inside;
    for (uint32_t position = 0; position < inside->count; position++)
        weft_put(writer, weft_slot(inside->entities[position]), 4);
}

static void put_outside(WeftWriter *writer, const WeftManager *staged)
{
    const Part *part = part_of(staged);
    if (!part->outside.count)
        return;
    weft_put(writer, part->outside.count, 4);
    for (uint32_t position = 0; position < part->outside.count; position++) {
        WeftUuid uuid = writer->purpose == WEFT_TO_MEASURE
                            ? (WeftUuid){{0}}
                            : weft_away_uuid(part->world, part->outside.entities[position]);
        weft_put(writer, part->outside.entities[position], 8);
        weft_put_bytes(writer, &uuid, sizeof uuid);
    }
    weft_held_links_write(writer, staged->schema, &part->links[WEFT_LINKS_OUT]);
}

static void put_inbound(WeftWriter *writer, const WeftManager *staged)
{
    if (part_of(staged)->links[WEFT_LINKS_IN].count)
        weft_held_links_write(writer, staged->schema, &part_of(staged)->links[WEFT_LINKS_IN]);
}

static void put_order(WeftWriter *writer, const WeftManager *staged)
{
    if (part_of(staged)->links[WEFT_LINKS_ORDER].count)
        weft_held_links_write(writer, staged->schema, &part_of(staged)->links[WEFT_LINKS_ORDER]);
}

static bool choose(Part *part, const WeftEntity *entities, size_t count)
{
    for (size_t i = 0; i < count && !part->out_of_memory; i++) {
        if (weft_alive(part->world, entities[i]))
            add_ranked(part, (Ranked){{weft_slot(entities[i]), entities[i]}, 0});
    }
    weft_sort(part->ranked, part->ranked_count, precedes, swap);
    bool ok = !part->out_of_memory;
    for (size_t i = 0; ok && i < part->ranked_count; i++)
        ok = weft_set_add(part->copy.to->memory, &part->inside, part->ranked[i].rank[1]);
    return ok;
}

/* Each keeps its creation count, as in a compaction. */
static bool place_entities(Part *part)
{
    WeftManager *to = part->copy.to;
    WeftEntity *made = NULL;
    if (!WEFT_GROW(to, made, part->inside.count) || !weft_world_grow(to, (part->inside.count + 63) / 64))
        return false;
    for (uint32_t slot = 0; slot < part->inside.count; slot++) {
        if (slot % 64 == 0 && !weft_column_ensure_chunk(to, WEFT_ENTITIES, slot / 64))
            return false;
        weft_column_insert(to, WEFT_ENTITIES, slot);
        made[slot] = weft_handle_in_slot(part->inside.entities[slot], slot);
        *(WeftEntity *)weft_value(to, WEFT_ENTITIES, slot, sizeof *made) = made[slot];
    }
    to->next_handle = part->world->next_handle;
    part->copy.sources = part->inside.entities;
    part->copy.count = part->inside.count;
    part->copy.made = made;
    return weft_uuids_stage(&part->copy);
}

static bool stage_part(Part *part, const WeftEntity *entities, size_t count)
{
    WeftManager *to = part->copy.to;
    if (!choose(part, entities, count) || !place_entities(part))
        return weft_out_of_memory(to, "saving entities");
    if (!weft_copies_join(to) || !weft_copy_contents(&part->copy))
        return false;
    weft_copy_finish(&part->copy);
    hold_links(part);
    return !part->out_of_memory || weft_out_of_memory(to, "saving entities");
}

static bool make_room_to_remember(const Part *part)
{
    WeftManager *world = part->world;
    if (!weft_away_reserve(world, 0, 0))
        return weft_out_of_memory(world, "saving entities");
    weft_away_prune(world);
    size_t count = (size_t)weft_away(world)->handles.count + part->inside.count + part->outside.count;
    return weft_away_reserve(world, count, 0) || weft_out_of_memory(world, "saving entities");
}

static void remember(const Part *part)
{
    WeftManager *world = part->world;
    for (uint32_t position = 0; position < part->inside.count; position++)
        weft_away_remember(weft_away(world), part->inside.entities[position],
                           *weft_stored_uuid(part->copy.to, position))
            ->may_return = true;
    for (uint32_t position = 0; position < part->outside.count; position++) {
        WeftEntity entity = part->outside.entities[position];
        if (!weft_alive(world, entity))
            continue;
        WeftIdentity *identity = weft_away_remember(weft_away(world), entity, weft_uuid_of(world, entity));
        identity->parts += identity->parts < UINT32_MAX;
        identity->may_return |= weft_has(world, weft_uuid_column(world), entity);
    }
}

static WeftStatus save(WeftManager *manager, const WeftSaver *const *modules, const WeftEntity *entities,
                       size_t count, WeftBuffer *buffer, bool may_leave)
{
    static const WeftSaver own[] = {{.section_name = WEFT_SLOTS_SECTION, .section = put_slots},
                                    {.section_name = WEFT_OUTSIDE_SECTION, .section = put_outside},
                                    {.section_name = WEFT_INBOUND_SECTION, .section = put_inbound},
                                    {.section_name = WEFT_ORDER_SECTION, .section = put_order}};
    const WeftSaver *savers[WEFT_MODULE_END] = {&own[0], &own[1], &own[2], &own[3]};
    modules = WEFT_PARTS(manager->schema, savers, modules);
    for (size_t kept = sizeof own / sizeof *own; *modules; modules++) {
        if (WEFT_STAGING_KEEPS(*modules))
            savers[kept++] = *modules;
    }
    WeftStagingWorld *staging = weft_staging_create(manager, false);
    if (!staging)
        return WEFT_ERROR_MEMORY;
    Part part = {.world = manager,
                 .copy = {.to = staging->manager,
                          .from = manager,
                          .leaving = true,
                          .position_of = weft_place_in_set,
                          .outside = note_outside,
                          .context = &part}};
    staging->context = &part;
    WeftStatus status = stage_part(&part, entities, count) && (!may_leave || make_room_to_remember(&part))
                            ? weft_save_to_buffer(manager, staging->manager, savers, buffer)
                            : WEFT_ERROR_MEMORY;
    if (status == WEFT_OK && may_leave)
        remember(&part);
    weft_staging_destroy(staging);
    return status;
}

WeftStatus weft_world_save_entities(WeftManager *manager, const WeftSaver *const *modules,
                                    const WeftEntity *entities, size_t count, WeftBuffer *buffer)
{
    return save(manager, modules, entities, count, buffer, true);
}

WeftStatus weft_world_export_entities(WeftManager *manager, const WeftSaver *const *modules,
                                      const WeftEntity *entities, size_t count, WeftBuffer *buffer)
{
    return save(manager, modules, entities, count, buffer, false);
}
