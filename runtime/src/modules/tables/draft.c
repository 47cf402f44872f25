#include "modules/tables/draft.h"

#include "base/sort.h"
#include "value/list.h"

static bool draft_out_of_memory(const WeftDraft *draft)
{
    return weft_load_fail(draft->load, WEFT_ERROR_MEMORY, "out of memory for the save's rows");
}

/* Not zeroed. NULL is reported. */
static void *draft_allocate(const WeftDraft *draft, size_t count, size_t size, size_t align)
{
    void *pointer = count <= SIZE_MAX / 2 / size
                        ? weft_allocate(draft->load->manager->memory, count * size, align)
                        : NULL;
    if (!pointer)
        draft_out_of_memory(draft);
    return pointer;
}

static const WeftType *draft_type(const WeftDraft *draft, WeftTableId table)
{
    return weft_table_type(draft->load->manager, table);
}

bool weft_draft_begin(WeftDraft *draft, WeftLoad *load, uint64_t most_bytes)
{
    WeftManager *manager = load->manager;
    uint32_t count = weft_table_list(manager).count;
    *draft = (WeftDraft){.load = load, .before = manager->row_keys, .bytes_left = most_bytes};
    if (!count)
        return true;
    draft->keys = weft_allocate(manager->memory, weft_row_keys_size(count), 0);
    if (!draft->keys || !WEFT_GROW(manager, draft->tables, count))
        return draft_out_of_memory(draft);
    manager->row_keys = memcpy(draft->keys, draft->before, weft_row_keys_size(count));
    for (uint32_t i = 0; i < count; i++)
        draft->tables[i] = (WeftTableDraft){.keys = &draft->keys->tables[i],
                                            .before = &draft->before->tables[i],
                                            .former_count = weft_tables(manager)->tables[i].former_count,
                                            .key_room = weft_tables(manager)->tables[i].key_room};
    return true;
}

/* Keys. */

typedef struct KeySearch {
    WeftFileKey key;
    uint32_t hash;
    const WeftRowEntry *entry;
} KeySearch;

static KeySearch search_key(const WeftTableDraft *own, WeftFileKey key)
{
    uint32_t hash = (uint32_t)weft_key_hash(own->keys->seed, key.bytes, key.length);
    return (KeySearch){key, hash, weft_row_entry(own->keys, key.bytes, key.length, hash)};
}

static bool is_present_key(const WeftTableDraft *own, const WeftRowEntry *entry)
{
    return entry->id && own->keys->of[entry->id] == entry->key;
}

bool weft_draft_match(WeftDraft *draft, WeftTableId table, WeftFileKey key, bool is_former)
{
    WeftTableDraft *own = &draft->tables[table - 1];
    if (!own->claims && !WEFT_GROW(draft->load->manager, own->claims, (size_t)own->keys->count + 1))
        return draft_out_of_memory(draft);
    const WeftRowEntry *entry = own->keys->count ? search_key(own, key).entry : own->keys->entries;
    if (!is_former && is_present_key(own, entry))
        own->claims[entry->id].key = entry->key;
    else
        own->most_keys++;
    own->most_text += entry->id ? 0 : key.length + 2;
    return true;
}

static size_t at_most(size_t number, size_t limit)
{
    return number < limit ? number : limit;
}

static bool copy_key_array(const WeftDraft *draft, WeftTableDraft *own)
{
    if ((own->of = draft_allocate(draft, (size_t)own->key_room + 1, sizeof *own->of, 0)) == NULL)
        return false;
    own->keys->of = memcpy(own->of, own->keys->of, ((size_t)own->keys->count + 1) * sizeof *own->of);
    return true;
}

/* Before the first change to a table's keys: takes all the room that the file can need. */
static bool open_keys(const WeftDraft *draft, WeftTableDraft *own)
{
    WeftTableKeys *keys = own->keys;
    size_t most_rows = at_most(keys->count + own->most_keys, WEFT_MOST_ROWS);
    size_t most_names =
        at_most(keys->count + own->former_count + own->most_keys, 2 * (size_t)WEFT_MOST_ROWS + 1);
    size_t text = at_most(own->most_text, most_names * (WEFT_LONGEST_KEY + 2));
    uint32_t room = (uint32_t)(most_names + most_names / 2 + 2);
    if (!weft_grow(draft->load->manager->memory, &own->claims, most_rows + 1, sizeof *own->claims, false))
        return draft_out_of_memory(draft);
    if (text && (own->text = draft_allocate(draft, text + 7, 1, 0)) == NULL)
        return false;
    if (most_rows > own->key_room) {
        own->key_room =
            (uint32_t)(most_rows > 2 * (size_t)own->key_room ? most_rows : 2 * (size_t)own->key_room);
        if (!copy_key_array(draft, own))
            return false;
    }
    if ((own->entries = draft_allocate(draft, room, sizeof *own->entries, 0)) == NULL)
        return false;
    keys->entries = memset(own->entries, 0, room * sizeof *own->entries);
    keys->entry_room = room;
    for (const WeftRowEntry *old = own->before->entries; old < own->before->entries + own->before->entry_room;
         old++) {
        if (old->id)
            own->entries[weft_row_entry(keys, old->key, weft_key_length(old->key), old->hash) -
                         keys->entries] = *old;
    }
    return true;
}

/* Makes the key lead to that row, and returns the table's copy of it. NULL is reported. */
static const char *point_key(const WeftDraft *draft, WeftTableDraft *own, KeySearch search, WeftRowId id)
{
    if (!own->entries) {
        if (!open_keys(draft, own))
            return NULL;
        search = search_key(own, search.key);
    }
    WeftRowEntry *entry = &own->entries[search.entry - own->entries];
    if (!entry->id) {
        char *text = own->text + own->text_used + 1;
        text[-1] = (char)search.key.length;
        memcpy(text, search.key.bytes, search.key.length);
        memset(text + search.key.length, 0, 8);
        own->text_used += search.key.length + 2;
        *entry = (WeftRowEntry){text, search.hash, 0};
    }
    entry->id = id;
    return entry->key;
}

static uint64_t numbering_of(WeftTableId table, WeftRowId id, const char *key)
{
    return weft_key_hash(weft_mix((uint64_t)table << 32 | id), key, weft_key_length(key));
}

/* Earlier WeftRowKeys may share the array, but none of them has a new row's id. */
static void give_key(WeftDraft *draft, WeftTableId table, WeftRowId id, const char *key)
{
    WeftTableDraft *own = &draft->tables[table - 1];
    const char **of;
    memcpy((void *)&of, (const void *)&own->keys->of, sizeof of);
    of[id] = own->claims[id].key = key;
    draft->keys->numbering += numbering_of(table, id, key);
}

static bool count_former(const WeftDraft *draft, WeftTableDraft *own)
{
    return own->former_count++ < WEFT_MOST_ROWS ||
           weft_load_fail(draft->load, WEFT_ERROR_CAPACITY, "%s would have more than %d former keys",
                          draft->load->item, WEFT_MOST_ROWS);
}

bool weft_draft_rename(WeftDraft *draft, WeftTableId table, WeftFileKey key, WeftFileKey former)
{
    WeftTableDraft *own = &draft->tables[table - 1];
    KeySearch search = search_key(own, key);
    WeftRowId id = search_key(own, former).entry->id;
    if (!id || own->claims[id].key || is_present_key(own, search.entry))
        return true;
    const char *now = search.entry->id || count_former(draft, own) ? point_key(draft, own, search, id) : NULL;
    if (!now || (!own->of && !copy_key_array(draft, own)))
        return false;
    draft->keys->numbering -= numbering_of(table, id, own->of[id]);
    give_key(draft, table, id, now);
    return true;
}

bool weft_draft_add(WeftDraft *draft, WeftTableId table, WeftFileKey key, WeftRowId *id)
{
    WeftTableDraft *own = &draft->tables[table - 1];
    KeySearch search = search_key(own, key);
    *id = search.entry->id;
    if (*id && (!own->claims[*id].key || own->claims[*id].key == search.entry->key)) {
        own->claims[*id].key = search.entry->key;
        return true;
    }
    if (own->keys->count == WEFT_MOST_ROWS)
        return weft_load_fail(draft->load, WEFT_ERROR_CAPACITY, "%s would have more than %d rows",
                              draft->load->item, WEFT_MOST_ROWS);
    bool was_former = *id != WEFT_NO_ROW;
    const char *text = point_key(draft, own, search, *id = own->keys->count + 1);
    if (!text)
        return false;
    own->former_count -= was_former;
    own->keys->count++;
    give_key(draft, table, *id, text);
    return true;
}

bool weft_draft_add_former(WeftDraft *draft, WeftTableId table, WeftFileKey key, WeftFileKey former)
{
    WeftTableDraft *own = &draft->tables[table - 1];
    WeftRowId id = search_key(own, key).entry->id;
    KeySearch search = search_key(own, former);
    if (search.entry->id == id || is_present_key(own, search.entry))
        return true;
    return (search.entry->id || count_former(draft, own)) && point_key(draft, own, search, id);
}

/* Rows. */

static bool spend(WeftDraft *draft, uint64_t bytes)
{
    if (bytes > draft->bytes_left)
        return weft_load_fail(draft->load, WEFT_ERROR_CAPACITY, "the save's rows would take more than %d MB",
                              WEFT_MOST_ROW_BYTES >> 20);
    draft->bytes_left -= bytes;
    return true;
}

static bool make_table_rows(WeftDraft *draft, WeftTableDraft *own, const WeftType *type)
{
    uint32_t count = 0;
    for (WeftRowId id = 1; id <= own->keys->count; id++) {
        own->claims[id].place = count;
        count += own->claims[id].key != NULL;
    }
    if (!spend(draft, (uint64_t)count * type->size) ||
        (own->rows = draft_allocate(draft, count, type->size,
                                    type->align > WEFT_CACHE_LINE ? type->align : WEFT_CACHE_LINE)) == NULL)
        return false;
    own->row_count = count;
    weft_fill_defaults(own->rows, 1, type->defaults, type->size);
    WEFT_EACH_LIST_FIELD(field, type)
    {
        if (weft_items_are_text(field->type))
            memcpy(own->rows + field->offset, (const void *)own->keys->of, sizeof *own->keys->of);
    }
    weft_repeat_values(own->rows, 1, count, type->size);
    return true;
}

bool weft_draft_make_rows(WeftDraft *draft)
{
    for (WeftTableId table = 1; draft->tables && table <= draft->keys->table_count; table++) {
        WeftTableDraft *own = &draft->tables[table - 1];
        if (own->claims && !make_table_rows(draft, own, draft_type(draft, table)))
            return false;
    }
    return true;
}

void *weft_draft_row(const WeftDraft *draft, WeftTableId table, WeftRowId id)
{
    const WeftTableDraft *own = &draft->tables[table - 1];
    return own->rows + own->claims[id].place * draft_type(draft, table)->size;
}

/* A list owns its items if it has a capacity. */
bool weft_draft_append(WeftDraft *draft, const WeftType *item, WeftList *list, size_t count)
{
    bool is_text = weft_items_are_text(item);
    if (!spend(draft, (uint64_t)count * item->size))
        return false;
    if (count > list->capacity - list->count) {
        size_t room = list->count + (count > list->count ? count : list->count);
        void *items = draft_allocate(draft, room + is_text, item->size, item->align);
        if (!items)
            return false;
        if (list->capacity) {
            memcpy(items, list->items, list->count * item->size);
            weft_release(draft->load->manager->memory, list->items);
        }
        *list = (WeftList){items, list->count, room};
    }
    list->count += count;
    if (is_text && count)
        *weft_item_at(list, item, list->count) = 0;
    return true;
}

/* Ending. */

typedef struct Ranking {
    const char *const *of;
    WeftRowId *ids;
} Ranking;

static bool key_precedes(const void *items, size_t a, size_t b)
{
    const Ranking *ranking = items;
    return strcmp(ranking->of[ranking->ids[a]], ranking->of[ranking->ids[b]]) < 0;
}

static void swap_ids(void *items, size_t a, size_t b)
{
    WeftRowId *ids = ((Ranking *)items)->ids;
    WeftRowId first = ids[a];
    ids[a] = ids[b];
    ids[b] = first;
}

static bool rank_keys(const WeftDraft *draft, WeftTableDraft *own)
{
    uint32_t count = own->keys->count + 1;
    Ranking ranking = {own->keys->of, draft_allocate(draft, count, sizeof(WeftRowId), 0)};
    own->ranks = ranking.ids ? draft_allocate(draft, count, sizeof *own->ranks, 0) : NULL;
    if (own->ranks) {
        for (WeftRowId id = 0; id < count; id++)
            ranking.ids[id] = id;
        weft_sort(&ranking, count, key_precedes, swap_ids);
        for (uint32_t rank = 0; rank < count; rank++)
            own->ranks[ranking.ids[rank]] = rank;
        own->keys->ranks = own->ranks;
    }
    weft_release(draft->load->manager->memory, ranking.ids);
    return own->ranks != NULL;
}

/* A table's first rows stay where the draft has them. */
static bool reserve_table(const WeftDraft *draft, WeftTableId id, size_t *replaced)
{
    const WeftManager *manager = draft->load->manager;
    const WeftTable *table = &weft_tables(manager)->tables[id - 1];
    const WeftType *type = draft_type(draft, id);
    WeftTableDraft *own = &draft->tables[id - 1];
    uint32_t count = own->keys->count;
    WEFT_EACH_LIST_FIELD(field, type)
    *replaced += own->row_count - (count - own->before->count);
    uint32_t room = table->array_count ? table->arrays[table->array_count - 1].room : count;
    if (count > room) {
        own->array.room = count > 2 * room ? count : 2 * room;
        own->array.rows = draft_allocate(draft, own->array.room, type->size, type->align);
        if (!own->array.rows)
            return false;
    }
    return !own->entries || !weft_table_list(manager).tables[id - 1].ranked || rank_keys(draft, own);
}

/* With `later`, the items are kept until the next update. */
static void drop_row(WeftManager *manager, const WeftType *type, const unsigned char *row, bool later)
{
    WeftTables *tables = weft_tables(manager);
    if (type->kind == WEFT_KIND_REFERENCE)
        weft_prefab_file_release(manager, ((const WeftPrefabRow *)row)->file);
    WEFT_EACH_LIST_FIELD(field, type)
    {
        const WeftList *list = (const WeftList *)(row + field->offset);
        if (list->capacity && later)
            tables->replaced[tables->replaced_count++] = list->items;
        else if (list->capacity)
            weft_release(manager->memory, list->items);
    }
}

static void commit_rows(WeftManager *manager, WeftTableId id, WeftTableDraft *own)
{
    WeftTable *table = &weft_tables(manager)->tables[id - 1];
    WeftRowsView *view = &weft_tables(manager)->views[id - 1];
    const WeftType *type = weft_table_type(manager, id);
    if (!table->array_count) {
        table->arrays[table->array_count++] = (WeftRowArray){own->rows, own->row_count};
        own->rows = NULL;
    } else if (own->array.rows) {
        memcpy(own->array.rows, view->rows, own->before->count * type->size);
        table->arrays[table->array_count++] = own->array;
    }
    for (uint32_t index = 0; own->rows && index < own->keys->count; index++) {
        const WeftRowClaim *claim = &own->claims[index + 1];
        if (claim->key && index < own->before->count)
            drop_row(manager, type, (const unsigned char *)view->rows + index * type->size, true);
        for (uint32_t i = table->array_count; claim->key && i && index < table->arrays[i - 1].room; i--)
            memcpy(table->arrays[i - 1].rows + index * type->size, own->rows + claim->place * type->size,
                   type->size);
    }
    *view = (WeftRowsView){table->arrays[table->array_count - 1].rows, own->keys->count};
}

static void release_constant(WeftMemory *memory, const void *pointer)
{
    void *own;
    memcpy((void *)&own, (const void *)&pointer, sizeof own);
    weft_release(memory, own);
}

static void commit_table(WeftManager *manager, WeftTableId id, WeftTableDraft *own)
{
    WeftTable *table = &weft_tables(manager)->tables[id - 1];
    commit_rows(manager, id, own);
    table->former_count = own->former_count;
    table->key_room = own->key_room;
    /* An empty table has none of its own. */
    if (own->entries && own->before->count)
        release_constant(manager->memory, own->before->entries);
    if (own->ranks && own->before->count)
        release_constant(manager->memory, own->before->ranks);
}

static void drop_table(WeftManager *manager, WeftTableId id, const WeftTableDraft *own)
{
    const WeftType *type = weft_table_type(manager, id);
    for (uint32_t place = 0; place < own->row_count; place++)
        drop_row(manager, type, own->rows + place * type->size, false);
    void *parts[] = {(void *)own->of, own->entries, own->ranks, own->array.rows, own->text};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        weft_release(manager->memory, parts[i]);
}

bool weft_draft_end(WeftDraft *draft, bool ok)
{
    WeftManager *manager = draft->load->manager;
    WeftTables *tables = weft_tables(manager);
    uint32_t count = draft->tables ? draft->keys->table_count : 0;
    size_t replaced = count ? tables->replaced_count : 0;
    for (WeftTableId id = 1; ok && id <= count; id++)
        ok = !draft->tables[id - 1].claims || reserve_table(draft, id, &replaced);
    ok = ok &&
         (!replaced || WEFT_GROW_AHEAD(manager, tables->replaced, replaced) || draft_out_of_memory(draft));
    bool keys_changed = false;
    if (ok && count)
        tables->loads++;
    for (WeftTableId id = 1; id <= count; id++) {
        WeftTableDraft *own = &draft->tables[id - 1];
        if (own->claims)
            (ok ? commit_table(manager, id, own) : drop_table(manager, id, own));
        keys_changed |= ok && own->entries;
        /* Any table may refer to a row that has been renamed. */
        tables->tables[id - 1].has_digest &= !ok;
        weft_release(manager->memory, own->claims);
        weft_release(manager->memory, own->rows);
    }
    if (!keys_changed) {
        manager->row_keys = draft->before;
        weft_release(manager->memory, draft->keys);
    }
    weft_release(manager->memory, draft->tables);
    return ok;
}
