/* The last links move into the free records, so that the pages after them can go. */
#include "modules/links/links.h"
#include "state/compact/compact.h"
#include "value/remap.h"

static void follow_entities(const WeftLinksInfo *info, const WeftLinkStore *store, const WeftMoves *moves)
{
    bool has_entities = info->type && weft_type_has_entities(info->type);
    for (uint32_t number = 1; number < store->counts.used; number++) {
        WeftLink *link = weft_link_at(store, number);
        if (!link->stamps[WEFT_SOURCE])
            continue;
        link->slots[WEFT_SOURCE] = weft_moved_slot(moves, link->slots[WEFT_SOURCE]);
        link->slots[WEFT_TARGET] = weft_moved_slot(moves, link->slots[WEFT_TARGET]);
        if (has_entities)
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
        if (!weft_reserves_capacity(manager) || !info->max)
            shrink(manager->memory, store);
        weft_link_store_rehash(store);
    }
}

const WeftCompactor weft_links_compactor = {.finish = finish};
