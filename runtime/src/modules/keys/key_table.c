#include "modules/keys/key_table.h"

#include <string.h>

static size_t entry_size(const WeftKeyTable *table)
{
    return sizeof(WeftKeyEntry) + 8 * (size_t)table->words;
}

bool weft_key_table_resize(WeftMemory *memory, WeftKeyTable *table, uint32_t capacity)
{
    WeftKeyTable old = *table;
    unsigned char *entries = NULL;
    WeftSlotNode *nodes = weft_allocate(memory, ((size_t)capacity + 1) * sizeof *nodes, 0);
    if (!nodes || !weft_grow(memory, &entries, (size_t)capacity * 2, entry_size(table), false)) {
        weft_release(memory, nodes);
        return false;
    }
    table->entries = entries;
    table->size = capacity * 2;
    table->capacity = capacity;
    table->nodes.all = nodes;
    if (old.nodes.last)
        memcpy(nodes + 1, old.nodes.all + 1, old.nodes.last * sizeof *nodes);
    for (uint32_t place = 0; place < old.size; place++) {
        const WeftKeyEntry *entry = weft_key_entry_at(&old, place, old.words);
        if (entry->count)
            memcpy(weft_key_entry(table, entry->key), entry, entry_size(table));
    }
    weft_release(memory, old.entries);
    weft_release(memory, old.nodes.all);
    return true;
}

void weft_key_table_empty(WeftKeyTable *table)
{
    memset(table->entries, 0, table->size * entry_size(table));
    table->nodes.last = table->nodes.unused = 0;
    table->version++;
}

void weft_key_table_add(WeftKeyTable *table, const uint64_t *key, WeftEntity entity)
{
    WeftKeyEntry *entry = weft_key_entry(table, key);
    table->version++;
    if (!entry->count) {
        entry->first = entity;
        entry->count = 1;
        for (uint32_t i = 0; i < table->words; i++)
            entry->key[i] = key[i];
        return;
    }
    if (entry->first == entity)
        return;
    if (entry->count == 1)
        weft_slot_tree_add(&table->nodes, &entry->root, weft_slot(entry->first));
    entry->count += weft_slot_tree_add(&table->nodes, &entry->root, weft_slot(entity));
    if (weft_slot(entity) < weft_slot(entry->first))
        entry->first = entity;
}

/* Moves back the entries that a search could no longer reach across the gap. */
WEFT_INLINE void close_gap(WeftKeyTable *table, uint32_t gap, size_t words)
{
    for (uint32_t place = gap;;) {
        place = place + 1 < table->size ? place + 1 : 0;
        const WeftKeyEntry *entry = weft_key_entry_at(table, place, words);
        if (!entry->count)
            break;
        uint32_t home = weft_key_home(table, entry->key, words);
        if (place - home >= place - gap) {
            memcpy(weft_key_entry_at(table, gap, words), entry, sizeof *entry + 8 * words);
            gap = place;
        }
    }
    memset(weft_key_entry_at(table, gap, words), 0, sizeof(WeftKeyEntry));
}

void weft_key_table_remove(const WeftManager *manager, WeftKeyTable *table, const uint64_t *key,
                           uint32_t slot)
{
    uint32_t place = weft_key_place(table, key);
    WeftKeyEntry *entry = weft_key_entry_at(table, place, table->words);
    table->version++;
    if (entry->count == 1 && weft_slot(entry->first) == slot) {
        if (table->words == 1)
            close_gap(table, place, 1);
        else
            close_gap(table, place, table->words);
    } else if (weft_slot_tree_remove(&table->nodes, &entry->root, slot)) {
        if (weft_slot(entry->first) == slot)
            entry->first = weft_handle(manager, weft_slot_tree_first(&table->nodes, entry->root));
        if (--entry->count == 1)
            weft_slot_tree_remove(&table->nodes, &entry->root, weft_slot(entry->first));
    }
}
