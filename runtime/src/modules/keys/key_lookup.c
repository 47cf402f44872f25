/* Finding the entities that have a key. */
#include "modules/keys/keys.h"

WeftEntity weft_key_first(const WeftManager *manager, uint32_t index, const uint64_t *key)
{
    return weft_key_table_find(&weft_keys(manager)->tables[index], key).first;
}

/* The fewer its instructions, the more searches can wait for memory at the same time. */
WeftEntity weft_short_key_first(const WeftManager *manager, uint32_t index, uint64_t key)
{
    const WeftKeyTable *table = &weft_keys(manager)->tables[index];
    for (uint32_t bucket = weft_key_home(table, &key, 1);; bucket = weft_next_bucket(table, bucket)) {
        const uint64_t *words = (const uint64_t *)weft_key_entry(table, bucket * WEFT_BUCKET_ENTRIES, 1);
        WeftEntity first = WEFT_NO_ENTITY;
        for (size_t i = 0; i < WEFT_BUCKET_ENTRIES; i++)
            first |= words[2 * i] & (0 - (uint64_t)(words[2 * i + 1] == key));
        if (first || weft_empty_entries(table, bucket, 1))
            return first & ~WEFT_KEY_IS_SHARED;
    }
}

size_t weft_key_count(const WeftManager *manager, uint32_t index, const uint64_t *key)
{
    return weft_key_table_find(&weft_keys(manager)->tables[index], key).sharers.count;
}

/* Makes `mask` the members in the first block that has any from `from` on, and moves `from` into that block.
 */
static void refill(WeftKeyCursor *cursor, const WeftKeyTable *table, const uint64_t *key)
{
    WeftKeyHolders holders = weft_key_table_find(table, key);
    cursor->version = table->version;
    cursor->mask = 0;
    if (holders.sharers.count == 1 && weft_slot(holders.first) >= cursor->from) {
        cursor->from = weft_slot(holders.first);
        cursor->mask = weft_bit(cursor->from);
    }
    for (const WeftSlotNode *node;
         !cursor->mask &&
         (node = weft_slot_tree_from(&table->nodes, holders.sharers.root, cursor->from / 64)) != NULL;) {
        if (node->block > cursor->from / 64)
            cursor->from = node->block * 64;
        cursor->mask = node->mask & (UINT64_MAX << cursor->from % 64);
        if (!cursor->mask)
            cursor->from = (node->block + 1) * 64;
    }
}

WeftEntity weft_key_next(WeftKeyCursor *cursor, const uint64_t *key)
{
    const WeftKeyTable *table = &weft_keys(cursor->manager)->tables[cursor->index];
    for (;;) {
        if (!cursor->mask || cursor->version != table->version)
            refill(cursor, table, key);
        if (!cursor->mask)
            return WEFT_NO_ENTITY;
        uint32_t slot = cursor->from / 64 * 64 + weft_lowest_bit(cursor->mask);
        cursor->mask &= cursor->mask - 1;
        cursor->from = slot + 1;
        if (weft_handle(cursor->manager, slot) < cursor->first_new)
            return weft_handle(cursor->manager, slot);
    }
}
