/* For each relation, a snapshot has the counts, the buckets and the records. */
#include "modules/links/links.h"
#include "state/snapshot/snapshot.h"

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

static size_t copy_all(const WeftManager *manager, unsigned char *start, bool taking)
{
    size_t size = 0;
    for (uint32_t index = 0; index < weft_links_table(manager->schema)->count; index++) {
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

static bool reserve(WeftManager *manager, const void *from)
{
    for (uint32_t index = 0; index < weft_links_table(manager->schema)->count; index++) {
        const WeftLinkCounts *counts = from;
        if (!weft_link_store_reserve(store_at(manager, index), manager->memory, counts->buckets,
                                     counts->used))
            return false;
        from = (const unsigned char *)from + size_of(store_at(manager, index), counts);
    }
    return true;
}

static void restore(WeftManager *manager, const void *from)
{
    copy_all(manager, (unsigned char *)from, false);
}

const WeftSnapshotter weft_links_snapshotter = {.take = take, .reserve = reserve, .restore = restore};
