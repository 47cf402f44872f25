#include "base/error.h"
#include "modules/keys/keys.h"

#include <weft/internal/walk.h>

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
