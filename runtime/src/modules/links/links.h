/* Relations with many targets. A link's number never reaches a result: only the order of each entity's lists
 * does.
 *
 * A link is a record on two doubly linked lists, its source's and its target's, whose heads are hidden
 * columns. A hash table finds it by its pair of slots. Numbers that rise along each list let a loop find its
 * position after any edit. The relation's public column is a mask of the sources. */
#ifndef WEFT_MODULES_LINKS_LINKS_H
#define WEFT_MODULES_LINKS_LINKS_H

#include "base/memory.h"
#include "world/module.h"

#include <weft/internal/modules/links.h>

#include <string.h>

/* One relation's links: records in pages that never move, and a hash table of them by their two slots. */

/* Each pair is by WeftEnd. The link's data follows, perhaps in the padding. */
typedef struct WeftLink {
    uint64_t stamps[2]; /* they rise along that end's list; 0: the record is free */
    uint32_t slots[2];
    uint32_t previous[2];
    uint32_t next[2];
    uint32_t chained; /* the next in its bucket, or the next free one */
} WeftLink;

/* A symmetric link has a record for each direction, so each entity's two lists are alike. They are twins;
 * that of a link to itself is its own. Each has the other's number right after `chained`, with this bit if
 * the other holds their data. */
#define WEFT_TWIN_HAS_DATA ((uint32_t)1 << 31)
#define WEFT_LINK_END (offsetof(WeftLink, chained) + sizeof(uint32_t))

/* Why a file from before a relation was symmetric is refused. It takes the relation's name. */
#define WEFT_OPPOSITES_DIFFER \
    "%s is symmetric, but two entities in the save link to each other with different values"

/* What a snapshot copies besides the records and the buckets. */
typedef struct WeftLinkCounts {
    uint64_t stamp; /* the latest */
    uint64_t seed;  /* differs from world to world, so that no save can be made of links that collide */
    uint32_t links;
    uint32_t used; /* records, with the free ones and record 0, which is none */
    uint32_t free;
    uint32_t buckets; /* a power of two, and no fewer than the links */
} WeftLinkCounts;

typedef struct WeftLinkStore {
    WeftLinkCounts counts;
    unsigned char **pages;
    uint32_t page_count;
    uint32_t page_shift; /* a page has two to the power of this many records */
    uint32_t *buckets;
    bool has_twins;
    size_t data_offset;
    size_t stride;
    size_t align;

    /* These are for a world with stamps. They are by record and by bucket. */
    const WeftTime *now; /* else NULL */
    WeftStamps written_records;
    WeftStamps written_buckets;
} WeftLinkStore;

WEFT_INLINE WeftLink *weft_link_at(const WeftLinkStore *store, uint32_t number)
{
    return (WeftLink *)(store->pages[number >> store->page_shift] +
                        (number & ((1U << store->page_shift) - 1)) * store->stride);
}

WEFT_INLINE uint32_t *weft_link_twin_word(const WeftLinkStore *store, uint32_t number)
{
    return (uint32_t *)((unsigned char *)weft_link_at(store, number) + WEFT_LINK_END);
}

/* The record itself, if it has no other. */
WEFT_INLINE uint32_t weft_link_twin(const WeftLinkStore *store, uint32_t number)
{
    return WEFT_UNLIKELY(store->has_twins) ? *weft_link_twin_word(store, number) & ~WEFT_TWIN_HAS_DATA
                                           : number;
}

WEFT_INLINE bool weft_link_has_data(const WeftLinkStore *store, uint32_t number)
{
    return !WEFT_UNLIKELY(store->has_twins) || !(*weft_link_twin_word(store, number) & WEFT_TWIN_HAS_DATA);
}

WEFT_INLINE void *weft_link_data(const WeftLinkStore *store, uint32_t number)
{
    unsigned char *record = (unsigned char *)weft_link_at(store, number);
    if (WEFT_UNLIKELY(!weft_link_has_data(store, number)))
        record = (unsigned char *)weft_link_at(store, weft_link_twin(store, number));
    return record + store->data_offset;
}

/* Buckets are chained, unlike those of base/hash_table.h, so that removing a link moves no other. */
WEFT_INLINE uint32_t *weft_link_bucket(const WeftLinkStore *store, uint32_t source, uint32_t target)
{
    uint64_t hash = (((uint64_t)source << 32 | target) ^ store->counts.seed) * 0x9E3779B97F4A7C15U;
    return &store->buckets[(hash ^ hash >> 32) * 0x9E3779B97F4A7C15U >> 32 & (store->counts.buckets - 1)];
}

/* Where the link's number is kept. That is 0 if there is no such link. */
WEFT_INLINE uint32_t *weft_link_find(const WeftLinkStore *store, uint32_t source, uint32_t target)
{
    uint32_t *place = weft_link_bucket(store, source, target);
    for (WeftLink *link; *place; place = &link->chained) {
        link = weft_link_at(store, *place);
        if (link->slots[WEFT_SOURCE] == source && link->slots[WEFT_TARGET] == target)
            break;
    }
    return place;
}

/* Afterwards there is room for that many links in all, and for that many records. False: out of memory, not
 * yet reported. */
bool weft_link_store_reserve(WeftLinkStore *store, WeftManager *manager, uint64_t links, uint64_t records);

/* Fills the buckets anew. */
void weft_link_store_rehash(WeftLinkStore *store);

typedef struct WeftLinks {
    WeftModule module;
    WeftLinkStore *stores; /* by relation */
    /* A pointer, so that a caller does not pull this module into the program. */
    void (*move_last)(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number);
} WeftLinks;

static inline WeftLinks *weft_links(const WeftManager *manager)
{
    return (WeftLinks *)manager->modules[WEFT_MODULE_LINKS];
}

static inline const WeftLinksTable *weft_links_table(const WeftSchema *schema)
{
    return schema->modules[WEFT_MODULE_LINKS].table;
}

static inline const WeftLinksInfo *weft_links_info(const WeftSchema *schema, WeftComponentId id)
{
    return &weft_links_table(schema)->relations[schema->columns[id].index];
}

static inline WeftLinkStore *weft_link_store(const WeftManager *manager, const WeftLinksInfo *info)
{
    return &weft_links(manager)->stores[info - weft_links_table(manager->schema)->relations];
}

/* Of one entity's links at that end. 0: no limit. */
static inline uint32_t weft_link_limit(const WeftLinksInfo *info, WeftEnd end)
{
    return end == WEFT_SOURCE ? info->max : info->max_sources;
}

/* The records that the world keeps room for: all that there can be, or none. */
static inline uint64_t weft_links_reserved(const WeftManager *manager, const WeftLinksInfo *info)
{
    uint32_t each =
        info->max && (!info->max_sources || info->max < info->max_sources) ? info->max : info->max_sources;
    return weft_reserves_capacity(manager) ? (uint64_t)manager->schema->capacity * each : 0;
}

/* The slot has links at that end. */
static inline WeftLinkList *weft_link_list(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                                           uint32_t slot)
{
    return weft_value(manager, info->lists[end], slot, sizeof(WeftLinkList));
}

/* 0 if it has none. */
static inline uint32_t weft_first_link(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                                       uint32_t slot)
{
    return weft_holds(manager, info->lists[end], slot) ? weft_link_list(manager, info, end, slot)->first : 0;
}

static inline uint32_t weft_link_count(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                                       uint32_t slot)
{
    return weft_holds(manager, info->lists[end], slot) ? weft_link_list(manager, info, end, slot)->count : 0;
}

/* 0 if they are not linked. */
static inline uint32_t weft_link_between(const WeftManager *manager, const WeftLinksInfo *info,
                                         WeftEntity source, WeftEntity target)
{
    uint32_t number = *weft_link_find(weft_link_store(manager, info), weft_slot(source), weft_slot(target));
    return number && weft_handle(manager, weft_slot(source)) == source &&
                   weft_handle(manager, weft_slot(target)) == target
               ? number
               : 0;
}

/* Goes through the numbers of a slot's links at one end, while none comes or goes. */
#define WEFT_EACH_LINK(number, manager, info, end, slot)                      \
    for (uint32_t number = weft_first_link(manager, info, end, slot); number; \
         number = weft_link_at(weft_link_store(manager, info), number)->next[end])

/* Makes a link the last on its list at that end, and any twin on the same entity's other list. */
void weft_link_move_last(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number);

#endif
