/* Relations with many targets in snapshots, diffs, saves, loads and compaction, and their validation. */
#include "base/error.h"
#include "base/hash_table.h"
#include "modules/links/links.h"
#include "state/compact/compact.h"
#include "state/diff/diff.h"
#include "state/load/load.h"
#include "state/save/encode.h"
#include "state/snapshot/snapshot.h"
#include "value/fields.h"

#include <weft/internal/modules/relations.h>
#include <weft/internal/walk.h>

/* For each relation, a snapshot has the counts, the buckets and the records. With stamps, those are three
 * arrays. */

static WeftLinkStore *store_at(const WeftManager *manager, uint32_t index)
{
    return weft_link_store(manager, &weft_links_table(manager->schema)->relations[index]);
}

/* Record 0 has no page until there is another. */
static size_t record_bytes(const WeftLinkStore *store, const WeftLinkCounts *counts)
{
    return counts->used > 1 ? counts->used * store->stride : 0;
}

static size_t size_of(const WeftLinkStore *store, const WeftLinkCounts *counts)
{
    return (sizeof *counts + counts->buckets * sizeof(uint32_t) + record_bytes(store, counts) + 7) / 8 * 8;
}

static void copy(void *in_world, unsigned char *in_snapshot, size_t size, bool taking)
{
    memcpy(taking ? in_snapshot : in_world, taking ? in_world : in_snapshot, size);
}

static uint32_t stores_copied_whole(const WeftManager *manager)
{
    return weft_has_stamps(manager) ? 0 : weft_links_table(manager->schema)->count;
}

static size_t copy_all(const WeftManager *manager, unsigned char *start, bool taking)
{
    size_t size = 0;
    for (uint32_t index = 0; index < stores_copied_whole(manager); index++) {
        WeftLinkStore *store = store_at(manager, index);
        if (start) {
            copy(&store->counts, start + size, sizeof store->counts, taking);
            unsigned char *buckets = start + size + sizeof store->counts;
            unsigned char *records = buckets + store->counts.buckets * sizeof(uint32_t);
            copy(store->buckets, buckets, (size_t)(records - buckets), taking);
            size_t page = store->stride << store->page_shift;
            for (size_t at = 0, end = record_bytes(store, &store->counts); at < end; at += page)
                copy(store->pages[at / page], records + at, end - at < page ? end - at : page, taking);
        }
        size += size_of(store, &store->counts);
    }
    return size;
}

static size_t take(const WeftManager *manager, void *to)
{
    return copy_all(manager, to, true);
}

static bool reserve_for_restore(WeftManager *manager, const void *from)
{
    for (uint32_t index = 0; index < stores_copied_whole(manager); index++) {
        const WeftLinkCounts *counts = from;
        if (!weft_link_store_reserve(store_at(manager, index), manager, counts->buckets, counts->used))
            return false;
        from = (const unsigned char *)from + size_of(store_at(manager, index), counts);
    }
    return true;
}

static void restore(WeftManager *manager, const void *from)
{
    copy_all(manager, (unsigned char *)from, false);
}

static uint32_t array_count(const WeftSchema *schema)
{
    return schema->columns[WEFT_ENTITIES].tracked ? 3 * weft_links_table(schema)->count : 0;
}

static WeftPagedItems buckets_of(WeftLinkStore *store, unsigned char **page)
{
    *page = (unsigned char *)store->buckets;
    return (WeftPagedItems){page, 32, sizeof *store->buckets, store->counts.buckets, &store->written_buckets};
}

/* A link's data is written through pointers, so records that have any are all copied. */
static WeftPagedItems records_of(const WeftManager *manager, uint32_t index)
{
    WeftLinkStore *store = store_at(manager, index);
    return (WeftPagedItems){
        store->pages, store->page_shift, store->stride, record_bytes(store, &store->counts) / store->stride,
        weft_links_table(manager->schema)->relations[index].type ? NULL : &store->written_records};
}

static void take_arrays(const WeftManager *manager, WeftArrays *arrays)
{
    for (uint32_t index = 0; index < weft_links_table(manager->schema)->count; index++) {
        WeftLinkStore *store = store_at(manager, index);
        unsigned char *page;
        WeftPagedItems buckets = buckets_of(store, &page), records = records_of(manager, index);
        WeftKeptArray counts = weft_array_to_take(arrays, sizeof store->counts);
        if (counts.bytes)
            memcpy(counts.bytes, &store->counts, counts.size);
        weft_items_to_snapshot(arrays, &buckets);
        weft_items_to_snapshot(arrays, &records);
    }
}

static bool reserve_arrays(WeftManager *manager, WeftArrays *arrays)
{
    for (uint32_t index = 0; index < weft_links_table(manager->schema)->count; index++) {
        const WeftLinkCounts *counts = (const WeftLinkCounts *)weft_array_to_restore(arrays).bytes;
        weft_array_to_restore(arrays);
        weft_array_to_restore(arrays);
        if (!weft_link_store_reserve(store_at(manager, index), manager, counts->buckets, counts->used))
            return false;
    }
    return true;
}

static void restore_arrays(WeftManager *manager, WeftArrays *arrays)
{
    for (uint32_t index = 0; index < weft_links_table(manager->schema)->count; index++) {
        WeftLinkStore *store = store_at(manager, index);
        unsigned char *page;
        WeftPagedItems buckets = buckets_of(store, &page), records = records_of(manager, index);
        memcpy(&store->counts, weft_array_to_restore(arrays).bytes, sizeof store->counts);
        weft_items_from_snapshot(manager, arrays, &buckets);
        weft_items_from_snapshot(manager, arrays, &records);
    }
}

const WeftSnapshotter weft_links_snapshotter = {.take = take,
                                                .reserve = reserve_for_restore,
                                                .restore = restore,
                                                .array_count = array_count,
                                                .take_arrays = take_arrays,
                                                .reserve_arrays = reserve_arrays,
                                                .restore_arrays = restore_arrays};

/* The slot of the source that was linked to the same target just before. */
static uint32_t earlier_source(const WeftLinkStore *store, uint32_t number)
{
    uint32_t previous = weft_link_at(store, number)->previous[WEFT_TARGET];
    return previous ? weft_link_at(store, previous)->slots[WEFT_SOURCE] : WEFT_NO_SLOT;
}

static bool links_differ(const WeftDiff *diff, WeftComponentId id, uint32_t slot)
{
    const WeftLinksInfo *info = weft_links_info(diff->a->schema, id);
    const WeftLinkStore *a = weft_link_store(diff->a, info);
    const WeftLinkStore *b = weft_link_store(diff->b, weft_links_info(diff->b->schema, id));
    if (weft_diff_counts(diff, "the number of targets is ",
                         weft_link_list(diff->a, info, WEFT_SOURCE, slot)->count,
                         weft_link_list(diff->b, info, WEFT_SOURCE, slot)->count))
        return true;
    uint32_t in_b = weft_first_link(diff->b, info, WEFT_SOURCE, slot);
    WEFT_EACH_LINK (in_a, diff->a, info, WEFT_SOURCE, slot) {
        if (weft_diff_entities(diff, "a target is ",
                               weft_handle(diff->a, weft_link_at(a, in_a)->slots[WEFT_TARGET]),
                               weft_handle(diff->b, weft_link_at(b, in_b)->slots[WEFT_TARGET])) ||
            (info->type &&
             weft_diff_values(diff, info->type, weft_link_data(a, in_a), weft_link_data(b, in_b))))
            return true;
        if (earlier_source(a, in_a) != earlier_source(b, in_b))
            return weft_diff_report(diff, "its place among a target's sources differs");
        in_b = weft_link_at(b, in_b)->next[WEFT_SOURCE];
    }
    return false;
}

const WeftDiffer weft_links_differ = {.column_kind = WEFT_COLUMN_MANY, .member = links_differ};

/* Each link is listed twice, by source and by target, as both orders are state. Their data follows, by
 * source. */

static void encode_data(WeftWriter *writer, const WeftManager *manager, const WeftLinkStore *store,
                        uint32_t number, const WeftPlan *plan)
{
    bool was_sound = !writer->fault.item;
    weft_encode_values(writer, plan, weft_link_data(store, number), 1);
    if (was_sound && writer->fault.item) {
        writer->fault.holder = weft_handle(manager, weft_link_at(store, number)->slots[WEFT_SOURCE]);
        writer->fault.target = weft_handle(manager, weft_link_at(store, number)->slots[WEFT_TARGET]);
    }
}

/* With a plan, writes the data in place of the slots. */
static void encode_listing(WeftWriter *writer, const WeftManager *manager, const WeftLinksInfo *info,
                           WeftEnd end, const WeftPlan *plan)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    WeftQuery linked = {&info->lists[end], 1, 0, 0};
    for (WeftWalk walk = weft_walk(manager, &linked); weft_walk_entity(&walk);) {
        WEFT_EACH_LINK (number, manager, info, end, walk.slot) {
            if (plan) {
                encode_data(writer, manager, store, number, plan);
            } else {
                weft_put(writer, weft_link_at(store, number)->slots[WEFT_SOURCE], 4);
                weft_put(writer, weft_link_at(store, number)->slots[WEFT_TARGET], 4);
            }
        }
    }
}

static void encode_links(WeftWriter *writer, const WeftManager *manager, WeftComponentId id)
{
    static const WeftType no_data = {.name = "", .kind = WEFT_KIND_STRUCT};
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    WeftPlan plan = weft_encode_type(writer, info->type ? info->type : &no_data);
    uint32_t count = weft_link_store(manager, info)->counts.links;
    weft_put(writer, count, 4);
    if (!count)
        return;
    weft_put(writer, 16, 4);
    encode_listing(writer, manager, info, WEFT_SOURCE, NULL);
    encode_listing(writer, manager, info, WEFT_TARGET, NULL);
    if (plan.width)
        encode_listing(writer, manager, info, WEFT_SOURCE, &plan);
}

const WeftSaver weft_links_saver = {.column_kind = WEFT_COLUMN_MANY, .column = encode_links};

/* Loading a relation with many targets, also from a save in which it had one. */

#define LISTED_TWICE ((uint32_t)1 << 31)

typedef struct SavedLinks {
    const unsigned char *listings[2]; /* by WeftEnd; the same, if the relation had one target */
    uint32_t count;
} SavedLinks;

static uint32_t slot_at(const unsigned char *listing, size_t index, WeftEnd end)
{
    return (uint32_t)weft_little_get(listing + index * 8 + (size_t)end * 4, 4);
}

/* Scratch begins with a hash table of places in the listing by source, plus one. */
static uint32_t *entry_for(const WeftLoad *load, SavedLinks links, const unsigned char *listing, size_t index)
{
    const unsigned char *pair = listing + index * 8;
    uint32_t *entry;
    WEFT_FIND_ENTRY(
        entry, load->scratch, (size_t)links.count * 2,
        weft_mix(weft_native_get(pair, 8) ^ (uintptr_t)load->scratch),
        memcmp(links.listings[WEFT_SOURCE] + (size_t)((*entry & ~LISTED_TWICE) - 1) * 8, pair, 8) == 0);
    return entry;
}

static bool check_pairs(WeftLoad *load, SavedLinks links, size_t more_scratch)
{
    if (!weft_load_scratch(load, (size_t)links.count * 2 + more_scratch))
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

/* Counts a link at one of its ends. */
static bool check_end(WeftLoad *load, const WeftLinksInfo *info, WeftEnd end, uint32_t *counts, uint32_t slot)
{
    uint32_t most = weft_link_limit(info, end);
    if (!weft_load_alive(load, slot))
        return weft_load_damaged(load, "an end of a link is not alive");
    return ++counts[slot] <= most || !most ||
           weft_load_fail(load, WEFT_ERROR_CAPACITY,
                          "an entity in the save has more %s %s than the schema's %lu", load->item,
                          end == WEFT_SOURCE ? "links" : "sources", (unsigned long)most);
}

static void include_ends(WeftLoad *load, WeftComponentId list, const uint32_t *counts)
{
    for (uint32_t slot = 0; slot < load->blocks * 64; slot++) {
        if (counts[slot])
            weft_extent_include(&load->targets[list].extent, slot / 64);
    }
}

static bool check_ends(WeftLoad *load, const WeftLinksInfo *info, SavedLinks links, WeftEnd end)
{
    if (!weft_load_scratch(load, (size_t)load->blocks * 64))
        return false;
    for (uint32_t i = 0; i < links.count; i++) {
        if (!check_end(load, info, end, load->scratch, slot_at(links.listings[end], i, end)))
            return false;
    }
    include_ends(load, info->lists[end], load->scratch);
    return true;
}

static bool check_directed(WeftLoad *load, const WeftLinksInfo *info, SavedLinks links)
{
    load->targets[info->column].count = links.count;
    return check_pairs(load, links, 0) && check_ends(load, info, links, WEFT_SOURCE) &&
           check_ends(load, info, links, WEFT_TARGET) && weft_load_values(load, NULL, links.count);
}

/* The place of the link in the other direction, plus one; or 0. */
static uint32_t find_opposite(const WeftLoad *load, SavedLinks links, uint32_t index)
{
    const unsigned char *pair = links.listings[WEFT_SOURCE] + (size_t)index * 8;
    unsigned char opposite[8];
    memcpy(opposite, pair + 4, 4);
    memcpy(opposite + 4, pair, 4);
    return *entry_for(load, links, opposite, 0) & ~LISTED_TWICE;
}

/* A save has both directions of a symmetric link, each with the data. One from before the relation was
 * symmetric may lack either. After the hash table, scratch has where each link's data starts, then each
 * slot's count. */
static bool check_symmetric(WeftLoad *load, const WeftLinksInfo *info, SavedLinks links)
{
    if (!check_pairs(load, links, (size_t)links.count * 2 + (size_t)load->blocks * 64))
        return false;
    uint32_t *starts = load->scratch + (size_t)links.count * 2;
    uint32_t *counts = starts + (size_t)links.count * 2;
    load->targets[info->column].count = links.count;
    for (uint32_t i = 0; i < links.count; i++) {
        const unsigned char *listing = links.listings[WEFT_SOURCE];
        const unsigned char *data = load->next;
        uint32_t opposite = find_opposite(load, links, i);
        load->targets[info->column].count += !opposite;
        if (!check_end(load, info, WEFT_SOURCE, counts, slot_at(listing, i, WEFT_SOURCE)) ||
            (!opposite && !check_end(load, info, WEFT_SOURCE, counts, slot_at(listing, i, WEFT_TARGET))) ||
            !weft_load_values(load, NULL, 1))
            return false;
        memcpy(starts + (size_t)i * 2, (const void *)&data, sizeof data);
        if (!opposite || opposite > i)
            continue;
        const unsigned char *other;
        memcpy((void *)&other, starts + (size_t)(opposite - 1) * 2, sizeof other);
        if (memcmp(data, other, (size_t)(load->next - data)) != 0)
            return weft_load_fail(load, WEFT_ERROR_SCHEMA, WEFT_OPPOSITES_DIFFER, load->item);
    }
    include_ends(load, info->lists[WEFT_SOURCE], counts);
    include_ends(load, info->lists[WEFT_TARGET], counts);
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
    if (!(info->symmetric ? check_symmetric : check_directed)(load, info, links))
        return false;
    load->targets[id].extent = load->targets[info->lists[WEFT_SOURCE]].extent;
    return true;
}

static bool reserve_for_load(WeftLoad *load)
{
    const WeftLinksTable *table = weft_links_table(load->manager->schema);
    bool ok = true;
    for (const WeftLinksInfo *info = table->relations; ok && info < table->relations + table->count; info++) {
        size_t count = load->targets[info->column].count;
        ok = weft_link_store_reserve(weft_link_store(load->manager, info), load->manager, count, count + 1);
    }
    return ok;
}

const WeftLoader weft_links_loader = {
    .column_kind = WEFT_COLUMN_MANY,
    .column = read_links,
    .former_kind = WEFT_COLUMN_RELATION,
    .reserve = reserve_for_load,
    .noun = "a relation with many targets",
};

/* The last links move into the free records, so that the pages after them can go. */

static void follow_entities(const WeftLinksInfo *info, const WeftLinkStore *store, const WeftMoves *moves)
{
    bool has_entities = info->type && weft_type_has_entities(info->type);
    for (uint32_t number = 1; number < store->counts.used; number++) {
        WeftLink *link = weft_link_at(store, number);
        if (!link->stamps[WEFT_SOURCE])
            continue;
        link->slots[WEFT_SOURCE] = weft_moved_slot(moves, link->slots[WEFT_SOURCE]);
        link->slots[WEFT_TARGET] = weft_moved_slot(moves, link->slots[WEFT_TARGET]);
        if (has_entities && weft_link_has_data(store, number))
            weft_value_remap(info->type, weft_link_data(store, number), weft_moved_handle, moves);
    }
}

static void renumber(const WeftManager *manager, const WeftLinksInfo *info, uint32_t from, uint32_t to)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    const WeftLink *link = memcpy(weft_link_at(store, to), weft_link_at(store, from), store->stride);
    for (WeftEnd end = WEFT_SOURCE; end <= WEFT_TARGET; end++) {
        WeftLinkList *list = weft_link_list(manager, info, end, link->slots[end]);
        *(link->previous[end] ? &weft_link_at(store, link->previous[end])->next[end] : &list->first) = to;
        *(link->next[end] ? &weft_link_at(store, link->next[end])->previous[end] : &list->last) = to;
    }
    if (store->has_twins) {
        uint32_t twin = weft_link_twin(store, to);
        uint32_t *word = weft_link_twin_word(store, twin == from ? to : twin);
        *word = (*word & WEFT_TWIN_HAS_DATA) | to;
    }
}

static void close_gaps(const WeftManager *manager, const WeftLinksInfo *info, WeftLinkStore *store)
{
    for (uint32_t from = store->counts.links + 1, to = 1; from < store->counts.used; from++) {
        if (!weft_link_at(store, from)->stamps[WEFT_SOURCE])
            continue;
        while (weft_link_at(store, to)->stamps[WEFT_SOURCE])
            to++;
        renumber(manager, info, from, to);
    }
    store->counts.used = store->counts.links + 1;
    store->counts.free = 0;
}

/* If there is no memory for fewer buckets, the old ones serve. */
static void shrink(WeftMemory *memory, WeftLinkStore *store)
{
    while (store->page_count > (store->counts.links >> store->page_shift) + 1)
        weft_release(memory, store->pages[--store->page_count]);
    uint32_t count = store->counts.buckets;
    while (count > 8 && count / 2 >= store->counts.links)
        count /= 2;
    uint32_t *buckets =
        count < store->counts.buckets ? weft_allocate(memory, count * sizeof *buckets, 0) : NULL;
    if (buckets) {
        weft_release(memory, store->buckets);
        store->buckets = buckets;
        store->counts.buckets = count;
    }
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    const WeftLinksTable *table = weft_links_table(manager->schema);
    for (const WeftLinksInfo *info = table->relations; info < table->relations + table->count; info++) {
        WeftLinkStore *store = weft_link_store(manager, info);
        follow_entities(info, store, moves);
        close_gaps(manager, info, store);
        if (!weft_links_reserved(manager, info))
            shrink(manager->memory, store);
        weft_link_store_rehash(store);
    }
}

const WeftCompactor weft_links_compactor = {.finish = finish};

/* Stamps rise, so it cannot go round. */
static bool list_is_valid(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t slot)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    uint32_t count = 0;
    uint32_t previous = 0;
    uint64_t stamp = 0;
    WEFT_EACH_LINK (number, manager, info, end, slot) {
        const WeftLink *link = number < store->counts.used ? weft_link_at(store, number) : NULL;
        if (!link || link->slots[end] != slot || link->previous[end] != previous ||
            link->stamps[end] <= stamp || link->stamps[end] > store->counts.stamp ||
            *weft_link_find(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]) != number)
            return false;
        previous = number;
        stamp = link->stamps[end];
        count++;
    }
    const WeftLinkList *list = weft_link_list(manager, info, end, slot);
    return count && list->count == count && list->last == previous;
}

/* The slot's lists are valid. */
static bool lists_are_twins(const WeftManager *manager, const WeftLinksInfo *info, uint32_t slot)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    uint32_t twin = weft_first_link(manager, info, WEFT_TARGET, slot);
    WEFT_EACH_LINK (number, manager, info, WEFT_SOURCE, slot) {
        if (weft_link_twin(store, number) != twin || weft_link_twin(store, twin) != number ||
            weft_link_at(store, twin)->slots[WEFT_SOURCE] !=
                weft_link_at(store, number)->slots[WEFT_TARGET] ||
            weft_link_data(store, number) != weft_link_data(store, twin))
            return false;
        twin = weft_link_at(store, twin)->next[WEFT_TARGET];
    }
    return !twin;
}

static const char *fault_in_relation(const WeftManager *manager, const WeftLinksInfo *info)
{
    for (WeftEnd end = WEFT_SOURCE; end <= WEFT_TARGET; end++) {
        size_t listed = 0;
        WeftQuery linked = {&info->lists[end], 1, 0, 0};
        for (WeftWalk walk = weft_walk(manager, &linked); weft_walk_entity(&walk);) {
            if (!list_is_valid(manager, info, end, walk.slot))
                return "a list of links is broken";
            uint32_t count = weft_link_list(manager, info, end, walk.slot)->count;
            if (weft_link_limit(info, end) && count > weft_link_limit(info, end))
                return "an entity has too many links";
            if (info->symmetric && end == WEFT_TARGET && !lists_are_twins(manager, info, walk.slot))
                return "a link is not the same from both ends";
            listed += count;
        }
        if (listed != weft_link_store(manager, info)->counts.links)
            return "a link is on no list";
    }
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
        if (weft_mask(manager, info->column, block) != weft_mask(manager, info->lists[WEFT_SOURCE], block))
            return "its members are not its sources";
    }
    return NULL;
}

bool weft_links_validate(const WeftManager *manager)
{
    const WeftLinksTable *table = weft_links_table(manager->schema);
    for (const WeftLinksInfo *info = table->relations; info < table->relations + table->count; info++) {
        const char *fault = fault_in_relation(manager, info);
        if (!WEFT_CHECK(manager, !fault, "%s: %s", manager->schema->columns[info->column].name, fault))
            return false;
    }
    return true;
}
