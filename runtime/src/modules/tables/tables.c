/* The module, and reading its rows. */
#include "modules/tables/tables.h"

#include "base/error.h"

WEFT_BUDGETED(WeftTable, WEFT_TABLE_HEADER_BYTES);

const WeftType weft_prefab_row = {.name = "prefab",
                                  .kind = WEFT_KIND_REFERENCE,
                                  .size = sizeof(WeftPrefabRow),
                                  .align = _Alignof(WeftPrefabRow)};

/* What the empty tables of a world share. It is no constant, as it may outlast this code. */
typedef struct Emptiness {
    const char *of;
    WeftRowEntry entry;
    uint32_t rank;
    char key[16];
} Emptiness;

static bool create_tables(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftTables *tables = weft_tables(manager);
    uint32_t count = weft_table_list(manager).count;
    WeftRowKeys *keys = weft_allocate_zeroed(manager->memory, weft_row_keys_size(count), 0);
    Emptiness *empty = weft_allocate_zeroed(manager->memory, sizeof *empty, 0);
    if (!keys || !empty || !WEFT_GROW(manager, tables->tables, count) ||
        !WEFT_GROW(manager, tables->views, count))
        return false;
    empty->of = empty->key + 1;
    keys->table_count = count;
    for (uint32_t i = 0; i < count; i++)
        keys->tables[i] = (WeftTableKeys){.of = &empty->of,
                                          .entry_room = 1,
                                          .entries = &empty->entry,
                                          .seed = weft_mix((uintptr_t)keys),
                                          .ranks = &empty->rank};
    manager->row_keys = keys;
    manager->rows = tables->views;
    return true;
}

void weft_prefab_file_release(WeftManager *manager, WeftPrefabFile *file)
{
    if (!file || --file->users)
        return;
    weft_scene_close(file->scene);
    weft_release(manager->memory, file);
}

static bool free_replaced(WeftManager *manager)
{
    for (WeftTables *tables = weft_tables(manager); tables->replaced_count;)
        weft_release(manager->memory, tables->replaced[--tables->replaced_count]);
    return true;
}

/* An open scene keeps the world's memory, and a snapshot that keeps it needs only the keys. */
static void destroy_tables(WeftManager *manager)
{
    for (WeftTableId id = 1; manager->rows && id <= weft_table_list(manager).count; id++) {
        const WeftType *type = weft_table_type(manager, id);
        for (WeftRowId number = 1; number <= weft_row_count(manager, id); number++) {
            const unsigned char *row = weft_row_get(manager, id, number);
            if (id == weft_prefab_table(manager))
                weft_prefab_file_release(manager, ((const WeftPrefabRow *)row)->file);
            WEFT_EACH_LIST_FIELD(field, type)
            {
                const WeftList *list = (const WeftList *)(row + field->offset);
                weft_release(manager->memory, list->capacity ? list->items : NULL);
            }
        }
        for (WeftTable *table = &weft_tables(manager)->tables[id - 1]; table->array_count;)
            weft_release(manager->memory, table->arrays[--table->array_count].rows);
        weft_tables(manager)->views[id - 1].count = 0;
    }
    free_replaced(manager);
}

const WeftModuleOps weft_tables_module = {.data_size = sizeof(WeftTables),
                                          .create = create_tables,
                                          .destroy = destroy_tables,
                                          .begin_update = free_replaced};

const WeftType *weft_table_type(const WeftManager *manager, WeftTableId table)
{
    WeftTableList list = weft_table_list(manager);
    return table - 1 < list.count ? list.tables[table - 1].row : NULL;
}

WeftRowId weft_row_count(const WeftManager *manager, WeftTableId table)
{
    return weft_table_type(manager, table) ? (WeftRowId)manager->rows[table - 1].count : 0;
}

WeftRowId weft_row_find(const WeftManager *manager, WeftTableId table, const char *key)
{
    const WeftRowKeys *keys = manager->row_keys;
    if (!key || !keys || table - 1 >= keys->table_count)
        return WEFT_NO_ROW;
    return weft_row_with_key(&keys->tables[table - 1], key, strlen(key));
}

const char *weft_row_key(const WeftManager *manager, WeftTableId table, WeftRowId id)
{
    return id - 1 < weft_row_count(manager, table) ? manager->row_keys->tables[table - 1].of[id] : NULL;
}

const void *weft_row_get(const WeftManager *manager, WeftTableId table, WeftRowId id)
{
    const WeftType *type = weft_table_type(manager, table);
    return type ? weft_table_row(manager, table, id, type->size) : NULL;
}

const WeftPrefab *weft_row_prefab(const WeftManager *manager, WeftRowId id)
{
    const WeftPrefabRow *row = weft_row_get(manager, weft_prefab_table(manager), id);
    return row ? row->prefab : NULL;
}

typedef struct RowCheck {
    const WeftRowKeys *keys;
    bool failed;
} RowCheck;

static WeftRowId check_reference(void *context, WeftTableId table, WeftRowId id)
{
    RowCheck *check = context;
    check->failed |= id > check->keys->tables[table - 1].count;
    return id;
}

static const char *fault_in_table(const WeftManager *manager, WeftTableId id)
{
    const WeftTableKeys *keys = &manager->row_keys->tables[id - 1];
    const WeftTable *table = &weft_tables(manager)->tables[id - 1];
    const WeftTableInfo *info = &weft_table_list(manager).tables[id - 1];
    if (keys->count != weft_row_count(manager, id))
        return "miscounts its rows";
    for (WeftRowId row = 1; row <= keys->count; row++) {
        if (weft_row_find(manager, id, keys->of[row]) != row)
            return "has lost a key";
        if (info->ranked && row > 1 &&
            (keys->ranks[row - 1] < keys->ranks[row]) != (strcmp(keys->of[row - 1], keys->of[row]) < 0))
            return "has its keys out of order";
        RowCheck check = {manager->row_keys, false};
        weft_value_renumber(info->row,
                            table->arrays[table->array_count - 1].rows + (row - 1) * info->row->size,
                            check_reference, &check);
        if (check.failed)
            return "refers to no row";
        const WeftPrefabRow *prefab =
            id == weft_prefab_table(manager) ? weft_row_get(manager, id, row) : NULL;
        if (prefab && prefab->file && !prefab->prefab)
            return "has lost a prefab";
    }
    for (const WeftRowArray *array = table->arrays; array + 1 < table->arrays + table->array_count; array++) {
        if (memcmp(array->rows, manager->rows[id - 1].rows, array->room * info->row->size) != 0)
            return "has had a row written to";
    }
    return NULL;
}

bool weft_tables_validate(const WeftManager *manager)
{
    for (WeftTableId id = 1; id <= weft_table_list(manager).count; id++) {
        const char *fault = fault_in_table(manager, id);
        if (!WEFT_CHECK(manager, !fault, "the table %s %s", weft_table_type(manager, id)->name, fault))
            return false;
    }
    return true;
}
