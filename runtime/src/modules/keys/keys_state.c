/* Indexes by key in snapshots, loads and compaction, and their validation. */
#include "base/error.h"
#include "modules/keys/keys.h"
#include "state/compact/compact.h"
#include "state/load/load.h"
#include "state/snapshot/snapshot.h"
#include "world/family.h"

#include <weft/internal/walk.h>

/* A snapshot holds only how much room an index needs. Where stamps tell which slots may differ, those leave
 * it before a restore and enter it afterwards. Otherwise it is rebuilt. */

static size_t take(const WeftManager *manager, void *to)
{
    for (uint32_t index = 0; to && index < weft_key_index_count(manager); index++)
        ((uint32_t *)to)[index] = weft_view(manager, weft_key_index(manager, index)->keys)->count;
    return weft_key_index_count(manager) * sizeof(uint32_t);
}

static bool reserve_for_restore(WeftManager *manager, const void *from)
{
    bool ok = true;
    for (uint32_t index = 0; ok && index < weft_key_index_count(manager); index++)
        ok = weft_keys_reserve(manager, index, ((const uint32_t *)from)[index]);
    return ok;
}

/* For each holder that was written in any column on which its entry depends; perhaps more than once. */
static void each_written(WeftManager *manager, WeftTime since,
                         void (*visit)(WeftManager *manager, uint32_t index, uint32_t slot))
{
    for (uint32_t index = 0; index < weft_key_index_count(manager); index++) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, index);
        uint32_t length = weft_query_length(&info->query);
        for (uint32_t i = 0; i <= length; i++) {
            WeftWritten each = weft_written(i < length ? info->query.columns[i] : info->keys, since);
            while (weft_written_next(manager, &each)) {
                for (uint64_t mask = each.mask & weft_mask(manager, info->keys, each.block); mask;
                     mask &= mask - 1)
                    visit(manager, index, each.block * 64 + weft_lowest_bit(mask));
            }
        }
    }
}

static void withdraw(WeftManager *manager, uint32_t index, uint32_t slot)
{
    weft_key_table_remove(manager, &weft_keys(manager)->tables[index],
                          weft_kept_key(manager, weft_key_index(manager, index), slot), slot);
}

static void withdraw_written(WeftManager *manager, const WeftRestore *restore)
{
    weft_keys(manager)->withdrawn = restore->since;
    if (restore->since)
        each_written(manager, restore->since, withdraw);
}

/* A key differs from the kept one if it is a local handle that has ended, or if a hook was changing it. */
static void enter_again(WeftManager *manager, uint32_t index, uint32_t slot)
{
    const WeftKeyIndexInfo *info = weft_key_index(manager, index);
    uint64_t *kept = weft_kept_key(manager, info, slot);
    uint64_t key[WEFT_MAX_KEY_WORDS];
    weft_key_read(manager, info, slot, key);
    if (memcmp(kept, key, 8 * (size_t)info->words) != 0) {
        withdraw(manager, index, slot);
        memcpy(kept, key, 8 * (size_t)info->words);
        weft_stamp(manager, info->keys, slot);
    }
    if (weft_query_mask(manager, &info->query, slot / 64) & weft_bit(slot))
        weft_key_table_add(&weft_keys(manager)->tables[index], kept, weft_handle(manager, slot));
}

static void enter_written(WeftManager *manager, const void *from)
{
    (void)from;
    if (weft_keys(manager)->withdrawn)
        each_written(manager, weft_keys(manager)->withdrawn, enter_again);
}

const WeftSnapshotter weft_keys_snapshotter = {.take = take,
                                               .reserve = reserve_for_restore,
                                               .before_overwrite = withdraw_written,
                                               .restore = enter_written};

/* A save holds nothing of an index. Each is rebuilt, in as much room as its first component takes. */

static bool reserve_for_load(WeftLoad *load)
{
    WeftManager *manager = load->manager;
    bool ok = true;
    for (uint32_t index = 0; ok && index < weft_key_index_count(manager); index++) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, index);
        const WeftLoadTarget *first = &load->targets[info->parts->column];
        ok = weft_overwrite_reserve(manager, info->keys, first->extent) &&
             weft_keys_reserve(manager, index, (uint32_t)first->count);
    }
    return ok;
}

const WeftLoader weft_keys_loader = {.reserve = reserve_for_load};

/* If there is no memory for a smaller table, the old one serves. */
static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    for (uint32_t index = 0; !weft_reserves_capacity(manager) && index < weft_key_index_count(manager);
         index++) {
        WeftKeyTable *table = &weft_keys(manager)->tables[index];
        uint32_t needed = weft_view(manager, weft_key_index(manager, index)->keys)->count + 1;
        if (needed < table->capacity / 2) {
            weft_key_table_empty(table);
            weft_key_table_resize(manager->memory, table, needed);
        }
    }
    weft_keys_rebuild(manager);
}

const WeftCompactor weft_keys_compactor = {.finish = finish};

static bool is_listed(const WeftKeyTable *table, const uint64_t *key, WeftEntity entity)
{
    WeftKeyHolders holders = weft_key_table_find(table, key);
    uint32_t slot = weft_slot(entity);
    const WeftSlotNode *node = weft_slot_tree_from(&table->nodes, holders.sharers.root, slot / 64);
    if (!holders.sharers.root)
        return holders.sharers.count == 1 && holders.first == entity;
    return node && node->block == slot / 64 && (node->mask & weft_bit(slot)) &&
           weft_slot(holders.first) == weft_slot_tree_first(&table->nodes, holders.sharers.root);
}

static const char *fault_in_index(const WeftManager *manager, uint32_t index)
{
    const WeftKeyIndexInfo *info = weft_key_index(manager, index);
    const WeftKeyTable *table = &weft_keys(manager)->tables[index];
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
        if (weft_mask(manager, info->keys, block) != weft_key_holders(manager, info, block))
            return "has missed a component's coming or going";
    }
    size_t listed = 0;
    for (uint32_t place = 0; place < table->buckets * WEFT_BUCKET_ENTRIES; place++)
        listed += weft_key_holders_at(table, place).sharers.count;
    if (listed != weft_query_count(manager, &info->query) ||
        weft_view(manager, info->keys)->count > table->capacity)
        return "miscounts its members";
    for (WeftWalk walk = weft_walk(manager, &info->query); weft_walk_entity(&walk);) {
        const uint64_t *kept = weft_kept_key(manager, info, walk.slot);
        uint64_t key[WEFT_MAX_KEY_WORDS];
        weft_key_read(manager, info, walk.slot, key);
        /* A hook may be changing its value. */
        if (!manager->depth && memcmp(key, kept, 8 * (size_t)info->words) != 0)
            return "is stale: a key was written through a pointer";
        if (!is_listed(table, kept, weft_handle(manager, walk.slot)))
            return "has lost a member";
    }
    return NULL;
}

bool weft_keys_validate(const WeftManager *manager)
{
    for (uint32_t index = 0; index < weft_key_index_count(manager); index++) {
        const char *fault = fault_in_index(manager, index);
        if (!WEFT_CHECK(manager, !fault, "the index %s %s", weft_key_index(manager, index)->name, fault))
            return false;
    }
    return true;
}
