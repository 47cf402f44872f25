/* Keeping the indexes in step with the world. */
#include "modules/keys/keys.h"

#include "base/mix.h"
#include "state/overwrite.h"
#include "value/kind.h"
#include "world/family.h"

#include <weft/internal/walk.h>

enum { LEAST_CAPACITY = 8 };

static size_t width_of(const WeftKeyPart *part)
{
    return part->kind == WEFT_KIND_ENUM ? 4 : part->size;
}

WEFT_INLINE uint64_t number_of(const WeftKeyPart *part, const void *field)
{
    return part->size == 4   ? weft_native_get(field, 4)
           : part->size == 8 ? weft_native_get(field, 8)
           : part->size == 2 ? weft_native_get(field, 2)
                             : weft_canonical(part->kind, weft_native_get(field, 1));
}

void weft_key_put(uint64_t *key, const WeftKeyPart *part, const void *field)
{
    unsigned char *to = (unsigned char *)key + part->at;
    if (part->kind == WEFT_KIND_STRING)
        memcpy(to, field, weft_string_length(field, part->size));
    else
        weft_native_put(to, number_of(part, field), width_of(part));
}

WEFT_INLINE const void *field_of(const WeftManager *manager, const WeftKeyPart *part, uint32_t slot)
{
    return (const unsigned char *)weft_value(manager, part->column, slot,
                                             manager->schema->columns[part->column].size) +
           part->offset;
}

void weft_key_read(const WeftManager *manager, const WeftKeyIndexInfo *info, uint32_t slot, uint64_t *key)
{
    memset(key, 0, 8 * (size_t)info->words);
    for (const WeftKeyPart *part = info->parts; part < info->parts + info->part_count; part++)
        weft_key_put(key, part, field_of(manager, part, slot));
}

/* The same for a key of one word, which is put together in a register. */
WEFT_INLINE uint64_t read_short_key(const WeftManager *manager, const WeftKeyIndexInfo *info, uint32_t slot)
{
    uint64_t key = 0;
    for (const WeftKeyPart *part = info->parts; part < info->parts + info->part_count; part++) {
        if (part->kind == WEFT_KIND_STRING) {
            uint64_t text = 0;
            weft_key_put(&text, part, field_of(manager, part, slot));
            key |= text;
        } else {
            key |= number_of(part, field_of(manager, part, slot))
                   << 8 * (weft_little_endian() ? part->at : 8 - part->at - width_of(part));
        }
    }
    return key;
}

bool weft_keys_reserve(WeftManager *manager, uint32_t index, uint32_t count)
{
    WeftKeyTable *table = &weft_keys(manager)->tables[index];
    uint32_t grown = table->capacity + table->capacity / 2;
    return count <= table->capacity ||
           weft_key_table_resize(manager->memory, table, count > grown ? count : grown);
}

WEFT_INLINE bool is_member(const WeftManager *manager, const WeftQuery *query, uint32_t holder)
{
    return weft_query_length(query) == 1 || (weft_query_mask(manager, query, holder / 64) & weft_bit(holder));
}

static void enter(WeftManager *manager, uint32_t index, uint32_t slot)
{
    const WeftKeyIndexInfo *info = weft_key_index(manager, index);
    uint64_t *key = weft_kept_key(manager, info, slot);
    if (info->words == 1)
        *key = read_short_key(manager, info, slot);
    else
        weft_key_read(manager, info, slot, key);
    weft_column_stamp(manager, info->keys, slot);
    if (is_member(manager, &info->query, slot))
        weft_key_table_add(&weft_keys(manager)->tables[index], key, weft_handle(manager, slot));
}

/* For a holder that was one before. */
static void change_short_key(WeftManager *manager, uint32_t index, uint32_t slot)
{
    const WeftKeyIndexInfo *info = weft_key_index(manager, index);
    uint64_t *kept = weft_value(manager, info->keys, slot, sizeof *kept);
    uint64_t old = *kept;
    uint64_t key = *kept = read_short_key(manager, info, slot);
    weft_column_stamp(manager, info->keys, slot);
    if (key != old && is_member(manager, &info->query, slot))
        weft_key_table_move(manager, &weft_keys(manager)->tables[index], old, key,
                            weft_handle(manager, slot));
}

static bool unindex(WeftManager *manager, uint32_t index, uint32_t slot)
{
    const WeftKeyIndexInfo *info = weft_key_index(manager, index);
    bool held = weft_holds(manager, info->keys, slot);
    if (held)
        weft_key_table_remove(manager, &weft_keys(manager)->tables[index], weft_kept_key(manager, info, slot),
                              slot);
    return held;
}

static void member_changed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    for (const WeftKeyUse *use = weft_keys(manager)->of_column[id]; use; use = use->next) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, use->index);
        if (use->in_key && info->words == 1 && weft_holds(manager, id, slot) &&
            weft_holds(manager, info->keys, slot)) {
            change_short_key(manager, use->index, slot);
            continue;
        }
        bool held = unindex(manager, use->index, slot);
        /* A load links entities before it has entered any. */
        bool holds = use->in_key ? weft_key_holders(manager, info, slot / 64) & weft_bit(slot) : held;
        if (holds && !held)
            weft_column_insert(manager, info->keys, slot);
        else if (held && !holds)
            weft_column_erase(manager, info->keys, slot);
        if (holds)
            enter(manager, use->index, slot);
    }
}

static void before_kill(WeftManager *manager, uint32_t slot)
{
    for (uint32_t index = 0; index < weft_key_index_count(manager); index++)
        unindex(manager, index, slot);
}

static bool make_room(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    for (const WeftKeyUse *use = weft_keys(manager)->of_column[id]; use; use = use->next) {
        WeftComponentId keys = weft_key_index(manager, use->index)->keys;
        if (use->in_key && (!weft_keys_reserve(manager, use->index, weft_view(manager, keys)->count + 1) ||
                            !weft_column_ensure_chunk(manager, keys, block)))
            return false;
    }
    return true;
}

void weft_keys_rebuild(WeftManager *manager)
{
    for (uint32_t index = 0; index < weft_key_index_count(manager); index++) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, index);
        const WeftColumn *first = weft_view(manager, info->parts->column);
        weft_key_table_empty(&weft_keys(manager)->tables[index]);
        WEFT_EACH_BLOCK (block, first->summary, first->length) {
            uint64_t mask = weft_key_holders(manager, info, block);
            if (mask)
                weft_overwrite_chunk(manager, info->keys, block, mask);
            for (; mask; mask &= mask - 1)
                enter(manager, index, block * 64 + weft_lowest_bit(mask));
        }
    }
}

static void overwritten(WeftManager *manager)
{
    if (!weft_keys(manager)->withdrawn)
        weft_keys_rebuild(manager);
    weft_keys(manager)->withdrawn = 0;
}

static void follow(WeftManager *manager, uint32_t index, WeftKeyUse *uses)
{
    const WeftKeyIndexInfo *info = weft_key_index(manager, index);
    for (uint32_t i = 0; i < weft_query_length(&info->query); i++) {
        WeftComponentId id = info->query.columns[i];
        uses[i] = (WeftKeyUse){index, false, weft_keys(manager)->of_column[id]};
        for (uint32_t part = 0; part < info->part_count; part++)
            uses[i].in_key |= info->parts[part].column == id;
        weft_keys(manager)->of_column[id] = &uses[i];
        weft_module_follow(manager, WEFT_MODULE_KEYS, id);
    }
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftKeys *keys = weft_keys(manager);
    size_t use_count = 0;
    for (uint32_t index = 0; index < weft_key_index_count(manager); index++)
        use_count += weft_query_length(&weft_key_index(manager, index)->query);
    bool ok = WEFT_GROW(manager, keys->tables, weft_key_index_count(manager)) &&
              WEFT_GROW(manager, keys->uses, use_count) &&
              WEFT_GROW(manager, keys->of_column, weft_last_public_column(manager->schema) + 1);
    WeftKeyUse *uses = keys->uses;
    for (uint32_t index = 0; ok && index < weft_key_index_count(manager); index++) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, index);
        keys->tables[index] =
            (WeftKeyTable){.words = info->words, .seed = weft_mix((uintptr_t)manager), .version = 1};
        follow(manager, index, uses);
        uses += weft_query_length(&info->query);
        ok = weft_keys_reserve(manager, index,
                               weft_reserves_capacity(manager) ? manager->block_limit * 64 : LEAST_CAPACITY);
    }
    return ok;
}

const WeftModuleOps weft_keys_module = {
    .data_size = sizeof(WeftKeys),
    .create = create,
    .overwritten = overwritten,
    .before_kill = before_kill,
    .make_room = make_room,
    .member_changed = member_changed,
};

/* Finding the entities that have a key. */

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
        if (!cursor->mask || cursor->version != table->version) {
            if (weft_loop_compacted(cursor->manager, cursor->edits))
                return WEFT_NO_ENTITY;
            refill(cursor, table, key);
        }
        if (!cursor->mask)
            return WEFT_NO_ENTITY;
        uint32_t slot = cursor->from / 64 * 64 + weft_lowest_bit(cursor->mask);
        cursor->mask &= cursor->mask - 1;
        cursor->from = slot + 1;
        if (weft_handle(cursor->manager, slot) < cursor->first_new)
            return weft_handle(cursor->manager, slot);
    }
}
