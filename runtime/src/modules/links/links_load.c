/* Loading a relation with many targets, also from a save in which it had one. */
#include "modules/links/links.h"
#include "state/load/load.h"

#include <weft/internal/modules/relations.h>

#define LISTED_TWICE ((uint32_t)1 << 31)

typedef struct SavedLinks {
    const unsigned char *listings[2]; /* by WeftEnd; the same, if the relation had one target */
    uint32_t count;
} SavedLinks;

static uint32_t slot_at(const unsigned char *listing, size_t index, WeftEnd end)
{
    return (uint32_t)weft_little_get(listing + index * 8 + (size_t)end * 4, 4);
}

/* Scratch is an open-addressed table of places in the listing by source, plus one. */
static uint32_t *entry_for(const WeftLoad *load, SavedLinks links, const unsigned char *listing, size_t index)
{
    size_t size = (size_t)links.count * 2;
    uint64_t hash = weft_link_hash((uintptr_t)load->scratch, slot_at(listing, index, WEFT_SOURCE),
                                   slot_at(listing, index, WEFT_TARGET));
    for (size_t place = (size_t)(hash % size);; place = (place + 1) % size) {
        uint32_t found = load->scratch[place] & ~LISTED_TWICE;
        if (!found ||
            memcmp(links.listings[WEFT_SOURCE] + (size_t)(found - 1) * 8, listing + index * 8, 8) == 0)
            return &load->scratch[place];
    }
}

static bool check_pairs(WeftLoad *load, SavedLinks links)
{
    if (!weft_load_scratch(load, (size_t)links.count * 2))
        return false;
    for (uint32_t i = 0; i < links.count; i++) {
        uint32_t *entry = entry_for(load, links, links.listings[WEFT_SOURCE], i);
        if (*entry)
            return weft_load_damaged(load, "a link is repeated");
        *entry = i + 1;
    }
    for (uint32_t i = 0; i < links.count; i++) {
        uint32_t *entry = entry_for(load, links, links.listings[WEFT_TARGET], i);
        if (!*entry || *entry & LISTED_TWICE)
            return weft_load_damaged(load, "its two lists of links differ");
        *entry |= LISTED_TWICE;
    }
    return true;
}

/* Scratch counts each slot's links at that end. */
static bool check_ends(WeftLoad *load, const WeftLinksInfo *info, SavedLinks links, WeftEnd end)
{
    if (!weft_load_scratch(load, (size_t)load->blocks * 64))
        return false;
    for (uint32_t i = 0; i < links.count; i++) {
        uint32_t slot = slot_at(links.listings[end], i, end);
        if (!weft_load_alive(load, slot))
            return weft_load_damaged(load, "an end of a link is not alive");
        if (++load->scratch[slot] > info->max && info->max && end == WEFT_SOURCE)
            return weft_load_fail(load, WEFT_ERROR_CAPACITY,
                                  "an entity in the save has more %s links than the schema's %lu", load->item,
                                  (unsigned long)info->max);
    }
    for (uint32_t slot = 0; slot < load->blocks * 64; slot++) {
        if (load->scratch[slot])
            weft_extent_include(&load->targets[info->lists[end]].extent, slot / 64);
    }
    return true;
}

static void fill(WeftLoad *load, const WeftLinksInfo *info, SavedLinks links)
{
    WeftManager *manager = load->manager;
    for (uint32_t i = 0; i < links.count; i++) {
        const unsigned char *listing = links.listings[WEFT_SOURCE];
        void *data =
            weft_links_set(manager, info->column, weft_handle(manager, slot_at(listing, i, WEFT_SOURCE)),
                           weft_handle(manager, slot_at(listing, i, WEFT_TARGET)), NULL);
        weft_load_values(load, info->type ? data : NULL, 1);
    }
    for (uint32_t i = 0; i < links.count; i++) {
        const unsigned char *listing = links.listings[WEFT_TARGET];
        weft_link_move_last(manager, info, WEFT_TARGET,
                            *weft_link_find(weft_link_store(manager, info), slot_at(listing, i, WEFT_SOURCE),
                                            slot_at(listing, i, WEFT_TARGET)));
    }
}

static bool read_listings(WeftLoad *load, SavedLinks *links)
{
    uint32_t entry_size = 8;
    bool had_many = load->column_kind == WEFT_COLUMN_MANY;
    if (had_many && !weft_load_u32(load, &entry_size, 4))
        return false;
    if ((had_many && entry_size != 16) || links->count >= INT32_MAX)
        return weft_load_damaged(load, "its links are malformed");
    const unsigned char *first = weft_load_bytes(load, links->count, entry_size);
    links->listings[WEFT_SOURCE] = first;
    links->listings[WEFT_TARGET] = first && had_many ? first + (size_t)links->count * 8 : first;
    return first != NULL;
}

static bool read_links(WeftLoad *load, WeftComponentId id, uint32_t count)
{
    const WeftLinksInfo *info = weft_links_info(load->manager->schema, id);
    WeftField field = info->type ? weft_field_for(info->type) : (WeftField){.kind = WEFT_KIND_STRUCT};
    SavedLinks links = {.count = count};
    if (!read_listings(load, &links) || !weft_load_bind(load, &field))
        return false;
    if (load->filling) {
        fill(load, info, links);
        return true;
    }
    if (!check_pairs(load, links) || !check_ends(load, info, links, WEFT_SOURCE) ||
        !check_ends(load, info, links, WEFT_TARGET))
        return false;
    load->targets[id].extent = load->targets[info->lists[WEFT_SOURCE]].extent;
    load->targets[id].count = count;
    return weft_load_values(load, NULL, count);
}

static bool reserve(WeftLoad *load)
{
    const WeftLinksTable *table = weft_links_table(load->manager->schema);
    bool ok = true;
    for (const WeftLinksInfo *info = table->relations; ok && info < table->relations + table->count; info++) {
        size_t count = load->targets[info->column].count;
        ok = weft_link_store_reserve(weft_link_store(load->manager, info), load->manager->memory, count,
                                     count + 1);
    }
    return ok;
}

const WeftLoader weft_links_loader = {
    .column_kind = WEFT_COLUMN_MANY,
    .column = read_links,
    .former_kind = WEFT_COLUMN_RELATION,
    .reserve = reserve,
    .noun = "a relation with many targets",
};
