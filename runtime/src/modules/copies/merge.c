/* Merging: a save is loaded into a staging world, and its entities are copied from there. */
#include "modules/copies/away.h"
#include "modules/copies/records.h"
#include "modules/copies/staging.h"
#include "modules/uuids/uuids.h"
#include "world/extended.h"

#include <weft/internal/modules/copies.h>

/* A part's border, in a merge that keeps UUIDs: the entities outside that it names, and its links with them.
 */

/* The unread bytes of a section. NULL: the save has none. */
typedef struct WeftSection {
    const char *name;
    const unsigned char *next;
    const unsigned char *end;
} WeftSection;

typedef struct WeftOutsider {
    WeftUuid uuid;
    /* For references. If it is not alive, this is none until one needs it, and then a handle that no entity
     * will ever have. */
    WeftEntity handle;
    WeftEntity alias; /* for links, likewise */
    bool gone;        /* it is known to have died for good */
} WeftOutsider;

/* Start it zeroed, and set `copy` and `sections`. Its memory is the staging world's. */
typedef struct WeftBorder {
    WeftCopy *copy;
    WeftSection sections[WEFT_LINK_SECTIONS];
    WeftEntitySet handles;   /* as saved */
    WeftOutsider *outsiders; /* beside them */
    WeftHeldLinks links[WEFT_LINK_SECTIONS];
} WeftBorder;

typedef struct Merge {
    WeftLoad load; /* first, so that a reader finds the rest */
    WeftCopy copy;
    WeftEntity *sources;
    uint32_t *first_places; /* by block of the staging world */
    WeftSection slots;
    WeftBorder border;
} Merge;

enum { OUTSIDER_SIZE = 8 + sizeof(WeftUuid) };

static bool out_of_memory(WeftLoad *load)
{
    return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's entities");
}

/* The world's identity for an entity that the part names, if the part was saved from this world. */
static WeftIdentity *identity_of(const WeftBorder *border, uint32_t position)
{
    WeftIdentity *identity =
        weft_identity_of(weft_away(border->copy->to), border->handles.entities[position]);
    return identity && weft_uuid_equal(identity->uuid, border->outsiders[position].uuid) ? identity : NULL;
}

static bool read_outsiders(WeftBorder *border, WeftLoad *load)
{
    const WeftManager *staged = border->copy->from;
    uint32_t count;
    const unsigned char *entry =
        weft_load_u32(load, &count, 4) ? weft_load_bytes(load, count, OUTSIDER_SIZE) : NULL;
    if (!entry)
        return false;
    if (!WEFT_GROW(staged, border->outsiders, count))
        return out_of_memory(load);
    for (uint32_t position = 0; position < count; position++, entry += OUTSIDER_SIZE) {
        WeftOutsider *outsider = &border->outsiders[position];
        memcpy(&outsider->uuid, entry + 8, sizeof outsider->uuid);
        if (!weft_set_add(staged->memory, &border->handles, weft_little_get(entry, 8)))
            return out_of_memory(load);
        if (border->handles.count == position)
            return weft_load_damaged(load, "an entity is repeated");
        const WeftIdentity *identity = identity_of(border, position);
        outsider->handle = outsider->alias = weft_uuid_find(load->manager, outsider->uuid);
        outsider->gone = outsider->handle == WEFT_NO_ENTITY && identity && !identity->may_return;
    }
    return true;
}

static bool read_links(WeftBorder *border, WeftLoad *load, WeftLinkSection section)
{
    const WeftManager *staged = border->copy->from;
    if (!weft_held_links_read(load, staged, &border->links[section]))
        return false;
    for (size_t i = 0; i < border->links[section].count; i++) {
        const WeftEntity *ends = weft_held_link(&border->links[section], i)->ends;
        if (!weft_alive(staged, ends[WEFT_SOURCE]) &&
            (section == WEFT_LINKS_OUT || !weft_alive(staged, ends[WEFT_TARGET])))
            return weft_load_damaged(load, "a link belongs to none of its entities");
    }
    return true;
}

/* The steps, in order. The first two report a failure. Before the copy begins: */
static bool border_read(WeftBorder *border, WeftLoad *load)
{
    if (!weft_away_reserve(load->manager, 0, 0))
        return out_of_memory(load);
    for (WeftLinkSection i = WEFT_LINKS_OUT; i < WEFT_LINK_SECTIONS; i++) {
        load->item = border->sections[i].name;
        load->next = border->sections[i].next;
        load->end = border->sections[i].end;
        if (load->next &&
            !((i != WEFT_LINKS_OUT || read_outsiders(border, load)) && read_links(border, load, i)))
            return false;
    }
    if (!weft_held_links_check_opposites(load, &border->links[WEFT_LINKS_OUT], &border->links[WEFT_LINKS_IN]))
        return false;
    const WeftAway *away = weft_away(load->manager);
    size_t identities = (size_t)away->handles.count + border->copy->count;
    size_t links = away->waiting.count;
    size_t absent = 0;
    for (uint32_t position = 0; position < border->handles.count; position++)
        absent += border->outsiders[position].handle == WEFT_NO_ENTITY;
    if (absent)
        links += border->links[WEFT_LINKS_OUT].count + border->links[WEFT_LINKS_IN].count;
    return weft_away_reserve(load->manager, identities + 2 * absent, links) || out_of_memory(load);
}

static WeftOutsider *outsider_of(const WeftBorder *border, WeftEntity saved)
{
    uint32_t position = weft_set_place(&border->handles, saved);
    return position == WEFT_NO_POSITION ? NULL : &border->outsiders[position];
}

/* What a reference to an entity outside becomes. */
static WeftEntity find_outside(const WeftCopy *copy, WeftEntity saved)
{
    WeftOutsider *outsider = outsider_of(&((const Merge *)copy->context)->border, saved);
    if (outsider && outsider->handle == WEFT_NO_ENTITY)
        outsider->handle = weft_away_dead_handle(copy->to);
    return outsider ? outsider->handle : WEFT_NO_ENTITY;
}

/* The live entity for an end of a saved link, or none. */
static WeftEntity live_end(const WeftBorder *border, WeftEntity saved)
{
    const WeftCopy *copy = border->copy;
    uint32_t position = copy->position_of(copy, saved);
    if (position != WEFT_NO_POSITION)
        return copy->made[position];
    const WeftOutsider *outsider = outsider_of(border, saved);
    return outsider && weft_alive(copy->to, outsider->alias) ? outsider->alias : WEFT_NO_ENTITY;
}

static bool find_ends(const WeftBorder *border, const WeftHeldLink *link, WeftEntity ends[2])
{
    ends[WEFT_SOURCE] = live_end(border, link->ends[WEFT_SOURCE]);
    ends[WEFT_TARGET] = live_end(border, link->ends[WEFT_TARGET]);
    return ends[WEFT_SOURCE] != WEFT_NO_ENTITY && ends[WEFT_TARGET] != WEFT_NO_ENTITY;
}

/* What the game has linked meanwhile stands. A link is `forced` if its source is new, and so has none such.
 */
static bool make_link(WeftCopy *copy, const WeftHeldLink *link, const WeftEntity ends[2], bool forced)
{
    if (forced ? weft_any_link_target_takes(copy->to, (WeftComponentId)link->column, ends)
               : weft_any_link_fits(copy->to, (WeftComponentId)link->column, ends))
        copy->status = weft_any_link_add(copy->to, (WeftComponentId)link->column, ends, link + 1);
    return copy->status == WEFT_OK;
}

static bool make_saved_links(WeftBorder *border, WeftLinkSection section)
{
    WeftCopy *copy = border->copy;
    for (size_t i = 0; i < border->links[section].count; i++) {
        WeftHeldLink *link = weft_held_link(&border->links[section], i);
        WeftEntity ends[2];
        weft_held_link_remap_data(copy->to->schema, link, weft_copied_handle, copy);
        if (!find_ends(border, link, ends))
            continue;
        if (section != WEFT_LINKS_ORDER && !make_link(copy, link, ends, section == WEFT_LINKS_OUT))
            return false;
        if (section != WEFT_LINKS_IN)
            weft_any_link_move_last(copy->to, (WeftComponentId)link->column,
                                    section == WEFT_LINKS_OUT ? WEFT_SOURCE : WEFT_TARGET, ends);
    }
    return true;
}

/* Once the entities have their UUIDs. After a failure, which sets the copy's status, it can be cancelled. */
static bool border_link(WeftBorder *border)
{
    bool ok = true;
    for (WeftLinkSection section = WEFT_LINKS_OUT; ok && section < WEFT_LINK_SECTIONS; section++)
        ok = make_saved_links(border, section);
    return ok && weft_away_make_links(border->copy);
}

static void let_wait(const WeftBorder *border, const WeftHeldLink *link)
{
    WeftAway *away = weft_away(border->copy->to);
    WeftEntity ends[2];
    if (find_ends(border, link, ends))
        return;
    WeftEnd absent = ends[WEFT_SOURCE] == WEFT_NO_ENTITY ? WEFT_SOURCE : WEFT_TARGET;
    WeftOutsider *outsider = outsider_of(border, link->ends[absent]);
    if (!outsider || outsider->gone)
        return;
    if (outsider->alias == WEFT_NO_ENTITY)
        outsider->alias = weft_away_new_alias(away, outsider->uuid);
    ends[absent] = outsider->alias;
    weft_held_links_add(border->copy->to->schema, &away->waiting, (WeftComponentId)link->column, ends,
                        link + 1);
}

/* Has the world remember what is still away, and repairs its references. */
static void border_finish(WeftBorder *border)
{
    const WeftCopy *copy = border->copy;
    WeftManager *world = copy->to;
    WeftAway *away = weft_away(world);
    weft_away_drop_settled_links(copy);
    for (WeftLinkSection section = WEFT_LINKS_OUT; section < WEFT_LINKS_ORDER; section++) {
        for (size_t i = 0; i < border->links[section].count; i++)
            let_wait(border, weft_held_link(&border->links[section], i));
    }
    for (uint32_t position = 0; position < border->handles.count; position++) {
        const WeftOutsider *outsider = &border->outsiders[position];
        WeftIdentity *identity = identity_of(border, position);
        if (identity && identity->parts)
            identity->parts--;
        if (outsider->handle >= copy->first_handle)
            weft_away_remember(away, outsider->handle, outsider->uuid)->may_return = true;
    }
    /* They may leave again with no new save, as this one still holds them. */
    for (uint32_t position = 0; position < copy->count; position++)
        weft_away_remember(away, copy->made[position], weft_uuid_of(world, copy->made[position]))
            ->may_return = true;
    weft_away_repair(world, copy->first_handle);
    weft_away_prune(world);
}

static const WeftFileKind merged_file = WEFT_SAVE_FILE("merge");

static bool note_section(WeftLoad *load)
{
    Merge *merge = (Merge *)load;
    WeftSection *section = &merge->slots;
    for (size_t i = 0; strcmp(section->name, load->item) != 0; i++)
        section = &merge->border.sections[i];
    section->next = load->next;
    section->end = load->next = load->end;
    return true;
}

static WeftStatus stage(Merge *merge, WeftManager *staged, const WeftLoader *const *modules, const void *data,
                        size_t size)
{
    static const WeftLoader own[] = {{.section_name = WEFT_SLOTS_SECTION, .section = note_section},
                                     {.section_name = WEFT_OUTSIDE_SECTION, .section = note_section},
                                     {.section_name = WEFT_INBOUND_SECTION, .section = note_section},
                                     {.section_name = WEFT_ORDER_SECTION, .section = note_section}};
    const WeftLoader *loaders[WEFT_MODULE_END] = {&own[0], &own[1], &own[2], &own[3]};
    merge->slots.name = own[0].section_name;
    for (size_t i = 0; i < WEFT_LINK_SECTIONS; i++)
        merge->border.sections[i].name = own[1 + i].section_name;
    for (size_t kept = sizeof own / sizeof *own; *modules; modules++) {
        if (WEFT_STAGING_KEEPS(*modules))
            loaders[kept++] = *modules;
    }
    merge->load = (WeftLoad){.kind = &merged_file, .manager = staged, .modules = loaders};
    if (weft_load_header(&merge->load, data, data ? size : 0))
        weft_load_save(&merge->load, data, size);
    merge->load.modules = NULL;
    return merge->load.status;
}

static uint32_t position_of(const WeftCopy *copy, WeftEntity entity)
{
    if (!weft_alive(copy->from, entity))
        return WEFT_NO_POSITION;
    uint32_t slot = weft_slot(entity);
    return ((const Merge *)copy->context)->first_places[slot / 64] +
           weft_bit_count(weft_mask(copy->from, WEFT_ENTITIES, slot / 64) & (weft_bit(slot) - 1));
}

static bool list_sources(Merge *merge, WeftManager *staged)
{
    const WeftColumn *column = weft_view(staged, WEFT_ENTITIES);
    WeftEntity *sources = weft_allocate(staged->memory, column->count * sizeof *sources, 0);
    if (!sources || !WEFT_GROW(staged, merge->first_places, column->length))
        return out_of_memory(&merge->load);
    merge->copy.sources = merge->sources = sources;
    for (uint32_t block = 0; block < column->length; block++) {
        merge->first_places[block] = merge->copy.count;
        for (uint64_t mask = column->cells[block].mask; mask;) {
            WeftSpan span = weft_span_take(&mask);
            memcpy(sources + merge->copy.count, (const WeftEntity *)column->cells[block].chunk + span.first,
                   span.count * sizeof *sources);
            merge->copy.count += span.count;
        }
    }
    return true;
}

static bool check_uuids(Merge *merge)
{
    const WeftCopy *copy = &merge->copy;
    for (uint32_t position = 0; position < copy->count; position++) {
        WeftUuid uuid = weft_uuid_of(copy->from, copy->sources[position]);
        char text[WEFT_UUID_TEXT_SIZE];
        if (weft_uuid_find(copy->to, uuid) != WEFT_NO_ENTITY)
            return weft_load_fail(
                &merge->load, WEFT_ERROR_MISUSE,
                "the entity with the UUID %s is alive already; destroy it first, or merge without keep_uuids",
                weft_uuid_format(uuid, text));
    }
    return true;
}

static bool check_slots(Merge *merge)
{
    merge->load.item = WEFT_SLOTS_SECTION;
    return !merge->slots.next ||
           (size_t)(merge->slots.end - merge->slots.next) == (size_t)merge->copy.count * 4 ||
           weft_load_damaged(&merge->load, "the number of slots is wrong");
}

/* For `placed`, once the staging world's handles are needed no more. */
static void restore_saved_handles(Merge *merge)
{
    for (size_t position = 0; merge->slots.next && position < merge->copy.count; position++)
        merge->sources[position] += weft_slot(weft_little_get(merge->slots.next + position * 4, 4)) -
                                    (WeftEntity)weft_slot(merge->sources[position]);
}

static bool make_merged_entities(Merge *merge, WeftManager *staged, bool keep_uuids)
{
    if (!list_sources(merge, staged) || !check_slots(merge) ||
        (keep_uuids && !(check_uuids(merge) && border_read(&merge->border, &merge->load))) ||
        !weft_copy_begin(&merge->copy))
        return false;
    if (keep_uuids && !(weft_uuids_keep(&merge->copy) && border_link(&merge->border))) {
        weft_away_cancel(&merge->copy);
        return false;
    }
    if (keep_uuids)
        border_finish(&merge->border);
    restore_saved_handles(merge);
    return true;
}

static void release_staging(const WeftAnnouncement *announcement)
{
    weft_staging_destroy(announcement->scratch);
}

WeftStatus weft_world_merge(WeftManager *manager, const WeftLoader *const *modules, const void *data,
                            size_t size, bool keep_uuids, WeftMoved *placed, void *user)
{
    modules = WEFT_PARTS(manager->schema, loaders, modules);
    WeftStagingWorld *staging = weft_staging_create(manager, true);
    if (!staging)
        return WEFT_ERROR_MEMORY;
    Merge merge = {.copy = {.to = manager,
                            .from = staging->manager,
                            .returning = keep_uuids,
                            .position_of = position_of,
                            .outside = keep_uuids ? find_outside : NULL,
                            .context = &merge,
                            .placed = placed,
                            .user = user},
                   .border = {.copy = &merge.copy}};
    WeftStatus status = stage(&merge, staging->manager, modules, data, size);
    /* From here on the reader works on the real world, and reads the part's own sections. */
    merge.load = (WeftLoad){.kind = &merged_file, .manager = manager, .modules = modules, .status = status};
    bool made = status == WEFT_OK && make_merged_entities(&merge, staging->manager, keep_uuids);
    weft_load_close(&merge.load);
    if (made)
        weft_copy_announce(&merge.copy, (WeftAnnouncement){.finish = release_staging, .scratch = staging});
    else
        weft_staging_destroy(staging);
    return merge.load.status != WEFT_OK ? merge.load.status : merge.copy.status;
}
