/* From a key to the entities that have it: an open-addressed table, with a tree for each key that several
 * share. */
#ifndef WEFT_KEY_TABLE_H
#define WEFT_KEY_TABLE_H

#include "base/memory.h"
#include "modules/keys/slot_tree.h"

typedef struct WeftKeyEntry {
    WeftEntity first;
    uint32_t count; /* 0: the entry is empty */
    uint32_t root;  /* 0 if there is only one */
    uint64_t key[];
} WeftKeyEntry;

typedef struct WeftKeyTable {
    unsigned char *entries;
    uint32_t size;
    uint32_t words; /* of a key */
    uint64_t seed;  /* differs from world to world, so that no save can be made of keys that collide */
    uint64_t version;
    WeftSlotNodes nodes;
    uint32_t capacity; /* the entities for which there is room, whatever their keys */
} WeftKeyTable;

WEFT_INLINE WeftKeyEntry *weft_key_entry_at(const WeftKeyTable *table, uint32_t place, size_t words)
{
    return (WeftKeyEntry *)(table->entries + place * (sizeof(WeftKeyEntry) + 8 * words));
}

WEFT_INLINE uint32_t weft_key_home(const WeftKeyTable *table, const uint64_t *key, size_t words)
{
    uint64_t hash = table->seed;
    for (size_t i = 0; i < words; i++) {
        hash = (hash ^ key[i]) * 0x9E3779B97F4A7C15U;
        hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)((hash >> 32) * table->size >> 32);
}

WEFT_INLINE uint32_t weft_key_place_sized(const WeftKeyTable *table, const uint64_t *key, size_t words)
{
    for (uint32_t place = weft_key_home(table, key, words);;
         place = place + 1 < table->size ? place + 1 : 0) {
        const WeftKeyEntry *entry = weft_key_entry_at(table, place, words);
        size_t same = 0;
        while (same < words && entry->key[same] == key[same])
            same++;
        if (same == words || !entry->count)
            return place;
    }
}

/* Of the key's entry, or of the empty one where it belongs. The table has a size. */
WEFT_INLINE uint32_t weft_key_place(const WeftKeyTable *table, const uint64_t *key)
{
    return table->words == 1 ? weft_key_place_sized(table, key, 1)
                             : weft_key_place_sized(table, key, table->words);
}

WEFT_INLINE WeftKeyEntry *weft_key_entry(const WeftKeyTable *table, const uint64_t *key)
{
    return weft_key_entry_at(table, weft_key_place(table, key), table->words);
}

/* `capacity` is not zero, and at least the number of entities in it. False: out of memory, not yet reported.
 */
bool weft_key_table_resize(WeftMemory *memory, WeftKeyTable *table, uint32_t capacity);
void weft_key_table_empty(WeftKeyTable *table);

/* Each does nothing if the entity is, or is not, there already. */
void weft_key_table_add(WeftKeyTable *table, const uint64_t *key, WeftEntity entity);
void weft_key_table_remove(const WeftManager *manager, WeftKeyTable *table, const uint64_t *key,
                           uint32_t slot);

#endif
