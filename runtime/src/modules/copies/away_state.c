/* The parts that are away: saving, loading and validating what a world keeps of them. */
#include "base/error.h"
#include "base/hash_table.h"
#include "modules/copies/away.h"
#include "modules/copies/records.h"
#include "state/save/encode.h"
#include "value/compare.h"

#include <weft/internal/modules/copies.h>

/* Writing held links as records, and a world's section for the parts that are away. */

static uint32_t count_of(const WeftHeldLinks *links, WeftComponentId id)
{
    uint32_t count = 0;
    for (size_t i = 0; i < links->count; i++)
        count += weft_held_link(links, i)->column == id;
    return count;
}

static void put_content(WeftWriter *writer, const WeftSchema *schema, const WeftHeldLinks *links,
                        WeftComponentId id)
{
    static const WeftType no_data = {.name = "", .kind = WEFT_KIND_STRUCT};
    const WeftType *type = weft_link_data_type(schema, id);
    WeftPlan plan = weft_encode_type(writer, type ? type : &no_data);
    weft_put(writer, count_of(links, id), 4);
    for (size_t i = 0; i < links->count; i++) {
        const WeftHeldLink *link = weft_held_link(links, i);
        if (link->column == id) {
            weft_put(writer, link->ends[WEFT_SOURCE], 8);
            weft_put(writer, link->ends[WEFT_TARGET], 8);
        }
    }
    for (size_t i = 0; plan.width && i < links->count; i++) {
        if (weft_held_link(links, i)->column == id)
            weft_encode_values(writer, &plan, weft_held_link(links, i) + 1, 1);
    }
}

void weft_held_links_write(WeftWriter *writer, const WeftSchema *schema, const WeftHeldLinks *links)
{
    uint32_t records = 0;
    WEFT_EACH_RELATION (id, schema) {
        records += count_of(links, id) != 0;
    }
    weft_put(writer, records, 4);
    WEFT_EACH_RELATION (id, schema) {
        if (!count_of(links, id))
            continue;
        WeftWriter measurer;
        weft_measurer_begin(&measurer, writer->keys);
        put_content(&measurer, schema, links, id);
        weft_put_name(writer, schema->columns[id].name);
        weft_put(writer, schema->columns[id].kind, 1);
        weft_put(writer, weft_writer_size(&measurer), 4);
        put_content(writer, schema, links, id);
    }
}

static void put_section(WeftWriter *writer, const WeftManager *manager)
{
    const WeftAway *away = weft_away(manager);
    if (writer->purpose == WEFT_TO_HASH || !away || !(away->handles.count || away->aliases))
        return;
    weft_put(writer, away->aliases, 8);
    weft_put(writer, away->kept, 4);
    weft_put(writer, away->handles.count, 4);
    for (uint32_t position = 0; position < away->handles.count; position++) {
        weft_put(writer, away->handles.entities[position], 8);
        weft_put_bytes(writer, &away->identities[position].uuid, sizeof(WeftUuid));
        weft_put(writer, away->identities[position].parts, 4);
        weft_put(writer, away->identities[position].may_return, 1);
    }
    weft_held_links_write(writer, manager->schema, &away->waiting);
}

const WeftSaver weft_copies_saver = {.section_name = WEFT_AWAY_SECTION, .section = put_section};

/* Reading records as held links, and a world's section for the parts that are away. */

enum { IDENTITY_SIZE = 8 + sizeof(WeftUuid) + 4 + 1 };

typedef struct Reading {
    const WeftManager *owner;
    WeftHeldLinks *links;
    bool shared_only; /* links whose data is not shared are only checked and counted */
    size_t link_count;
    uint32_t identity_count;
} Reading;

static Reading *reading_of(const WeftLoad *load)
{
    return load->module_data[WEFT_MODULE_COPIES];
}

static bool read_held_links(WeftLoad *load, const WeftRecord *record)
{
    const WeftSchema *schema = load->manager->schema;
    WeftHeldLinks *links = reading_of(load)->links;
    WeftComponentId id;
    WeftField field;
    if (!weft_is_relation_kind(record->kind))
        return weft_load_damaged(load, "a record is of an unknown kind");
    if (!weft_record_bind_relation(load, record, &id, &field))
        return false;
    if (id == WEFT_NO_MATCH)
        return true;
    reading_of(load)->link_count += record->count;
    if (reading_of(load)->shared_only && !weft_link_data_is_shared(schema, id))
        return weft_load_values(load, NULL, record->count);
    if (!weft_held_links_reserve(reading_of(load)->owner, links, links->count + record->count))
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's links");
    for (size_t i = 0; i < record->count; i++) {
        WeftEntity ends[2] = {weft_record_entity(record, 2 * i), weft_record_entity(record, 2 * i + 1)};
        WeftHeldLink *link = weft_held_links_add(schema, links, id, ends, NULL);
        if (!weft_load_values(load, weft_link_data_type(schema, id) ? link + 1 : NULL, 1))
            return false;
    }
    return true;
}

static bool read_list(WeftLoad *load, Reading reading)
{
    if (!weft_load_grow(load, &load->module_data[WEFT_MODULE_COPIES], 1, sizeof(Reading)))
        return false;
    *reading_of(load) = reading;
    return weft_records_read(load, read_held_links);
}

bool weft_held_links_read(WeftLoad *load, const WeftManager *owner, WeftHeldLinks *links)
{
    return read_list(load, (Reading){.owner = owner, .links = links});
}

static const WeftHeldLink *link_of_either(const WeftHeldLinks *const lists[2], size_t index)
{
    return index < lists[0]->count ? weft_held_link(lists[0], index)
                                   : weft_held_link(lists[1], index - lists[0]->count);
}

/* Scratch is a hash table of that size, of places in the two lists plus one. */
static uint32_t *entry_for(const WeftLoad *load, const WeftHeldLinks *const lists[2], size_t size,
                           WeftHeldLink key)
{
    uint64_t hash = weft_mix((uintptr_t)load->scratch ^ key.column);
    hash = weft_mix(weft_mix(hash ^ key.ends[WEFT_SOURCE]) ^ key.ends[WEFT_TARGET]);
    uint32_t *entry;
    WEFT_FIND_ENTRY(entry, load->scratch, size, hash,
                    memcmp(link_of_either(lists, *entry - 1), &key, sizeof key) == 0);
    return entry;
}

bool weft_held_links_check_opposites(WeftLoad *load, const WeftHeldLinks *first, const WeftHeldLinks *second)
{
    const WeftSchema *schema = load->manager->schema;
    const WeftHeldLinks *const lists[2] = {first, second};
    size_t count = first->count + second->count, size = 0;
    for (size_t i = 0; i < count; i++)
        size += weft_link_data_is_shared(schema, (WeftComponentId)link_of_either(lists, i)->column) ? 2 : 0;
    if (size && !weft_load_scratch(load, size))
        return false;
    for (size_t i = 0; size && i < count; i++) {
        const WeftHeldLink *link = link_of_either(lists, i);
        WeftComponentId id = (WeftComponentId)link->column;
        if (!weft_link_data_is_shared(schema, id))
            continue;
        WeftHeldLink reversed = {{link->ends[WEFT_TARGET], link->ends[WEFT_SOURCE]}, id};
        uint32_t opposite = *entry_for(load, lists, size, reversed);
        if (opposite && weft_values_differ(weft_link_data_type(schema, id), link + 1,
                                           link_of_either(lists, opposite - 1) + 1, NULL, NULL))
            return weft_load_fail(load, WEFT_ERROR_SCHEMA, WEFT_OPPOSITES_DIFFER, schema->columns[id].name);
        *entry_for(load, lists, size, *link) = (uint32_t)i + 1;
    }
    return true;
}

/* A link with no live end is in a part by now, or is no more. */
static bool keep_those_with_a_live_end(WeftLoad *load, WeftHeldLinks *links)
{
    if (links->count && !weft_load_index_handles(load))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < links->count; i++) {
        const WeftHeldLink *link = weft_held_link(links, i);
        if (weft_load_has_entity(load, link->ends[WEFT_SOURCE]) ||
            weft_load_has_entity(load, link->ends[WEFT_TARGET]))
            memmove(weft_held_link(links, kept++), link, links->stride);
    }
    links->count = kept;
    return true;
}

static bool check_waiting_links(WeftLoad *load)
{
    WeftHeldLinks shared = {0};
    bool ok = read_list(load, (Reading){.owner = load->manager, .links = &shared, .shared_only = true}) &&
              keep_those_with_a_live_end(load, &shared) &&
              weft_held_links_check_opposites(load, &shared, &(WeftHeldLinks){0});
    weft_release(load->manager->memory, shared.bytes);
    return ok;
}

static bool read_section(WeftLoad *load)
{
    WeftAway *away = load->filling ? weft_away(load->manager) : NULL;
    uint64_t aliases;
    uint32_t kept, count;
    if (!weft_load_u64(load, &aliases) || !weft_load_u32(load, &kept, 4) || !weft_load_u32(load, &count, 4))
        return false;
    if (aliases >= WEFT_DEFERRED >> WEFT_SLOT_BITS || kept > count)
        return weft_load_damaged(load, "a count is impossible");
    const unsigned char *entry = weft_load_bytes(load, count, IDENTITY_SIZE);
    if (!entry ||
        !(away ? weft_held_links_read(load, load->manager, &away->waiting) : check_waiting_links(load)))
        return false;
    reading_of(load)->identity_count = count;
    if (!away)
        return true;
    for (; count; count--, entry += IDENTITY_SIZE) {
        WeftUuid uuid;
        memcpy(&uuid, entry + 8, sizeof uuid);
        WeftIdentity *identity = weft_away_remember(away, weft_little_get(entry, 8), uuid);
        identity->parts = (uint32_t)weft_little_get(entry + 8 + sizeof uuid, 4);
        identity->may_return = entry[IDENTITY_SIZE - 1] != 0;
    }
    away->aliases = aliases;
    away->kept = kept < away->handles.count ? kept : away->handles.count;
    return true;
}

static bool reserve_for_load(WeftLoad *load)
{
    const Reading *reading = reading_of(load);
    return !reading || weft_away_reserve(load->manager, reading->identity_count, reading->link_count);
}

static void reset(WeftManager *manager)
{
    WeftAway *away = weft_away(manager);
    if (!away)
        return;
    away->aliases = away->waiting.count = away->kept = away->handles.count = 0;
    if (away->handles.bits)
        weft_set_rehash(&away->handles);
}

const WeftLoader weft_copies_loader = {
    .section_name = WEFT_AWAY_SECTION, .section = read_section, .reserve = reserve_for_load, .reset = reset};

bool weft_copies_validate(const WeftManager *manager)
{
    const WeftCopies *copies = weft_copies(manager);
    size_t arrivals = 0;
    for (size_t i = 0; i < copies->announcement_count; i++)
        arrivals += copies->announcements[i].count;
    const WeftAway *away = copies->away;
    bool indexed = !away || away->kept <= away->handles.count;
    for (uint32_t position = 0; away && indexed && position < away->handles.count; position++)
        indexed = weft_set_place(&away->handles, away->handles.entities[position]) == position;
    return WEFT_CHECK(manager, indexed, "an identity is missing from its index") &&
           WEFT_CHECK(manager, arrivals == copies->arrival_count, "the copies' arrivals are miscounted") &&
           WEFT_CHECK(manager, manager->depth >= copies->announcement_count, "a copy was never announced");
}
