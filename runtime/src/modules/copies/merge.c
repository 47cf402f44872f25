/* Merging: a save is loaded into a staging world, and its entities are copied from there. */
#include "modules/copies/copies.h"
#include "modules/copies/records.h"
#include "modules/copies/staging.h"
#include "modules/uuids/index.h"

#include <weft/internal/modules/copies.h>
#include <weft/internal/modules/links.h>
#include <weft/internal/modules/relations.h>

enum { OUTSIDE_ENTRY_SIZE = 8 + sizeof(WeftUuid) };

static const WeftFileKind merged_file = WEFT_SAVE_FILE("merge");

typedef struct Merge {
    WeftLoad load; /* first, so that a reader finds the rest */
    WeftCopy copy;
    uint32_t *first_places;       /* by block of the staging world */
    const unsigned char *section; /* the unread part of that for the outside; NULL if there is none */
    const unsigned char *section_end;
    WeftEntitySet outside;
    WeftEntity *found; /* beside that */
} Merge;

static bool note_section(WeftLoad *load)
{
    Merge *merge = (Merge *)load;
    merge->section = load->next;
    merge->section_end = load->next = load->end;
    return true;
}

static WeftStatus stage(Merge *merge, WeftManager *staged, const WeftLoader *const *modules, const void *data,
                        size_t size)
{
    static const WeftLoader outside_loader = {.section_name = WEFT_OUTSIDE_SECTION, .section = note_section};
    const WeftLoader *loaders[WEFT_MODULE_END] = {&outside_loader};
    for (size_t kept = 1; *modules; modules++) {
        if (weft_staging_keeps((*modules)->section_name))
            loaders[kept++] = *modules;
    }
    merge->load = (WeftLoad){.kind = &merged_file, .manager = staged, .modules = loaders};
    if (weft_load_header(&merge->load, data, data ? size : 0))
        weft_load_save(&merge->load, data, size);
    merge->load.modules = NULL;
    return merge->load.status;
}

static uint32_t place_of(const WeftCopy *copy, WeftEntity entity)
{
    if (!weft_alive(copy->from, entity))
        return WEFT_NO_PLACE;
    uint32_t slot = weft_slot(entity);
    return ((const Merge *)copy->context)->first_places[slot / 64] +
           weft_bit_count(weft_mask(copy->from, WEFT_ENTITIES, slot / 64) & (weft_bit(slot) - 1));
}

static WeftEntity find_outside(const WeftCopy *copy, WeftEntity entity)
{
    const Merge *merge = copy->context;
    uint32_t place = weft_set_place(&merge->outside, entity);
    return place == WEFT_NO_PLACE ? WEFT_NO_ENTITY : merge->found[place];
}

static bool list_sources(Merge *merge, WeftManager *staged)
{
    const WeftColumn *column = weft_view(staged, WEFT_ENTITIES);
    WeftEntity *sources = weft_allocate(staged->memory, column->count * sizeof *sources, 0);
    if (!sources || !WEFT_GROW(staged, merge->first_places, column->length))
        return weft_load_fail(&merge->load, WEFT_ERROR_MEMORY, "out of memory for the save's entities");
    merge->copy.sources = sources;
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
    for (uint32_t place = 0; place < copy->count; place++) {
        WeftUuid uuid = weft_uuid_of(copy->from, copy->sources[place]);
        char text[WEFT_UUID_TEXT_SIZE];
        if (weft_uuid_find(copy->to, uuid) != WEFT_NO_ENTITY)
            return weft_load_fail(
                &merge->load, WEFT_ERROR_MISUSE,
                "the entity with the UUID %s is alive already; destroy it first, or merge without keep_uuids",
                weft_uuid_format(uuid, text));
    }
    return true;
}

static bool read_outside(Merge *merge, WeftManager *staged)
{
    WeftLoad *load = &merge->load;
    uint32_t count;
    const unsigned char *entry =
        weft_load_u32(load, &count, 4) ? weft_load_bytes(load, count, OUTSIDE_ENTRY_SIZE) : NULL;
    if (!entry)
        return false;
    bool ok = WEFT_GROW(staged, merge->found, count);
    for (uint32_t place = 0; ok && place < count; place++, entry += OUTSIDE_ENTRY_SIZE) {
        WeftUuid uuid;
        memcpy(&uuid, entry + 8, sizeof uuid);
        merge->found[place] = weft_uuid_find(load->manager, uuid);
        ok = weft_set_add(staged->memory, &merge->outside, weft_little_get(entry, 8));
        if (ok && merge->outside.count == place)
            return weft_load_damaged(load, "an entity is repeated");
    }
    return ok || weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's entities");
}

static bool is_source(const void *copy, WeftEntity entity)
{
    return place_of(copy, entity) != WEFT_NO_PLACE;
}

static bool read_links(WeftLoad *load, const WeftRecord *record)
{
    WeftRecordLinks how = {is_source, weft_copied_handle, weft_copied_handle, &((Merge *)load)->copy, true};
    if (record->kind != WEFT_COLUMN_RELATION && record->kind != WEFT_COLUMN_MANY)
        return weft_load_damaged(load, "a record is of an unknown kind");
    return weft_record_link(load, record, &how);
}

static bool keep_identities(Merge *merge)
{
    WeftCopy *copy = &merge->copy;
    WeftComponentId id = weft_uuid_column(copy->to);
    if (!weft_uuid_make_room(copy->to, copy->count)) {
        copy->status = WEFT_ERROR_MEMORY;
        return false;
    }
    for (uint32_t place = 0; place < copy->count; place++) {
        uint32_t slot = weft_slot(copy->made[place]);
        if (!weft_copy_make_room(copy, id, slot / 64, 1))
            return false;
        weft_column_insert(copy->to, id, slot);
        weft_uuid_store(copy->to, slot, weft_uuid_of(copy->from, copy->sources[place]));
    }
    return !merge->section || weft_records_read(&merge->load, read_links);
}

static bool make_entities(Merge *merge, WeftManager *staged, bool keep_uuids)
{
    if (!list_sources(merge, staged) ||
        (keep_uuids && !(check_uuids(merge) && (!merge->section || read_outside(merge, staged)))) ||
        !weft_copy_begin(&merge->copy))
        return false;
    if (!keep_uuids || keep_identities(merge))
        return true;
    weft_copy_cancel(&merge->copy);
    return false;
}

static void release_staging(const WeftAnnouncement *announcement)
{
    weft_staging_destroy(announcement->scratch);
}

WeftStatus weft_world_merge(WeftManager *manager, const WeftLoader *const *modules, const void *data,
                            size_t size, bool keep_uuids, WeftMoved *placed, void *user)
{
    WeftStaging *staging = weft_staging_create(manager, true);
    if (!staging)
        return WEFT_ERROR_MEMORY;
    Merge merge = {.copy = {.to = manager,
                            .from = staging->manager,
                            .place_of = place_of,
                            .outside = keep_uuids ? find_outside : NULL,
                            .context = &merge,
                            .placed = placed,
                            .user = user}};
    WeftStatus status = stage(&merge, staging->manager, modules, data, size);
    /* From here on the reader works on the real world, and reads the section for the outside. */
    merge.load = (WeftLoad){.kind = &merged_file,
                            .manager = manager,
                            .modules = modules,
                            .status = status,
                            .next = merge.section,
                            .end = merge.section_end,
                            .item = WEFT_OUTSIDE_SECTION};
    bool made = status == WEFT_OK && make_entities(&merge, staging->manager, keep_uuids);
    weft_load_close(&merge.load);
    if (made)
        weft_copy_announce(&merge.copy, (WeftAnnouncement){.finish = release_staging, .scratch = staging});
    else
        weft_staging_destroy(staging);
    return merge.load.status != WEFT_OK ? merge.load.status : merge.copy.status;
}
