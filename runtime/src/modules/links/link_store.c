#include "modules/links/link_store.h"

enum { PAGE_BYTES = 8192, FIRST_BUCKETS = 8 };

static size_t round_up(size_t size, size_t align)
{
    return (size + align - 1) / align * align;
}

bool weft_link_store_init(WeftLinkStore *store, WeftMemory *memory, const WeftType *type, uint64_t seed)
{
    size_t align = type ? type->align : 1;
    *store = (WeftLinkStore){.counts = {.seed = seed, .used = 1, .buckets = FIRST_BUCKETS}};
    store->align = align > _Alignof(WeftLink) ? align : _Alignof(WeftLink);
    store->data_offset = round_up(offsetof(WeftLink, chained) + sizeof(uint32_t), align);
    store->stride = round_up(store->data_offset + (type ? type->size : 0), store->align);
    while (store->stride <= (size_t)PAGE_BYTES / 2 >> store->page_shift)
        store->page_shift++;
    return weft_grow(memory, &store->buckets, FIRST_BUCKETS, sizeof *store->buckets, false);
}

void weft_link_store_rehash(WeftLinkStore *store)
{
    memset(store->buckets, 0, store->counts.buckets * sizeof *store->buckets);
    for (uint32_t number = 1; number < store->counts.used; number++) {
        WeftLink *link = weft_link_at(store, number);
        if (!link->stamps[WEFT_SOURCE])
            continue;
        uint32_t *bucket = weft_link_bucket(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]);
        link->chained = *bucket;
        *bucket = number;
    }
}

bool weft_link_store_reserve(WeftLinkStore *store, WeftMemory *memory, uint64_t links, uint64_t records)
{
    if (records > INT32_MAX)
        return false;
    uint32_t pages = records > 1 ? (uint32_t)((records - 1) >> store->page_shift) + 1 : 0;
    if (pages > store->page_count && !weft_grow(memory, &store->pages, pages, sizeof *store->pages, true))
        return false;
    for (; store->page_count < pages; store->page_count++) {
        store->pages[store->page_count] =
            weft_allocate(memory, store->stride << store->page_shift, store->align);
        if (!store->pages[store->page_count])
            return false;
    }
    uint32_t buckets = store->counts.buckets;
    while (buckets < links)
        buckets *= 2;
    if (buckets == store->counts.buckets)
        return true;
    if (!weft_grow(memory, &store->buckets, buckets, sizeof *store->buckets, false))
        return false;
    store->counts.buckets = buckets;
    weft_link_store_rehash(store);
    return true;
}

uint32_t weft_link_store_add(WeftLinkStore *store, uint32_t source, uint32_t target)
{
    uint32_t number = store->counts.free ? store->counts.free : store->counts.used++;
    WeftLink *link = weft_link_at(store, number);
    if (store->counts.free)
        store->counts.free = link->chained;
    uint32_t *bucket = weft_link_bucket(store, source, target);
    link->slots[WEFT_SOURCE] = source;
    link->slots[WEFT_TARGET] = target;
    link->chained = *bucket;
    store->counts.links++;
    return *bucket = number;
}

void weft_link_store_remove(WeftLinkStore *store, uint32_t number)
{
    WeftLink *link = weft_link_at(store, number);
    *weft_link_find(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]) = link->chained;
    link->stamps[WEFT_SOURCE] = link->stamps[WEFT_TARGET] = 0;
    link->chained = store->counts.free;
    store->counts.free = number;
    store->counts.links--;
}
