/* Reading the rows of a packed scene. Its records are read several times, as draft.h needs the keys, and last
 * for their values, which may refer to any row. docs/reference/scene-format.md specifies them. */
#include "modules/copies/records.h"
#include "modules/scenes/scenes.h"
#include "modules/tables/draft.h"
#include "state/checksum.h"

typedef enum RowPass { MATCH_KEYS, RENAME_ROWS, ADD_ROWS, ADD_FORMER_KEYS, READ_VALUES } RowPass;

typedef struct RowReading {
    WeftLoad load; /* first, as the callbacks get its address */
    WeftDraft draft;
    RowPass pass;
    bool has_renames;
    size_t entry_count; /* in all records of rows */
    WeftRowId *ids;     /* of each of those */
    size_t next_entry;
    WeftRowOrder *orders; /* to fill in; NULL unless a server has sent the rows */

    const unsigned char *records; /* the list of them */
    size_t other_size;            /* of the records that hold no rows */
    uint32_t other_count;
    WeftPrefabFile *file;
} RowReading;

static WeftDeclared table_at(const void *list, size_t index)
{
    const WeftTableInfo *info = (const WeftTableInfo *)list + index;
    return (WeftDeclared){info->row->name, info->former};
}

static bool read_key(WeftLoad *load, WeftFileKey *key)
{
    uint32_t length;
    *key = (WeftFileKey){weft_load_u32(load, &length, 1) ? weft_load_bytes(load, length, 1) : NULL, length};
    return key->bytes &&
           ((length && !memchr(key->bytes, 0, length)) || weft_load_damaged(load, "a key is malformed"));
}

static bool read_row_entry(RowReading *reading, WeftTableId table)
{
    WeftFileKey key;
    if (!read_key(&reading->load, &key))
        return false;
    reading->entry_count += reading->pass == MATCH_KEYS;
    return reading->pass == MATCH_KEYS ? weft_draft_match(&reading->draft, table, key, false)
           : reading->pass == ADD_ROWS
               ? weft_draft_add(&reading->draft, table, key, &reading->ids[reading->next_entry++])
               : true;
}

static bool read_rename_entry(RowReading *reading, WeftTableId table)
{
    WeftDraft *draft = &reading->draft;
    WeftFileKey key;
    WeftFileKey former;
    WeftRowId id;
    if (!read_key(&reading->load, &key) || !read_key(&reading->load, &former))
        return false;
    reading->has_renames = true;
    switch (reading->pass) {
    case MATCH_KEYS:
        return weft_draft_match(draft, table, key, false) && weft_draft_match(draft, table, former, true);
    case RENAME_ROWS:
        return weft_draft_rename(draft, table, key, former);
    case ADD_ROWS:
        return weft_draft_add(draft, table, key, &id);
    default:
        return weft_draft_add_former(draft, table, key, former);
    }
}

static bool note_order(RowReading *reading, WeftTableId table, uint32_t count)
{
    WeftRowOrder *order = &reading->orders[table - 1];
    if (!weft_load_grow(&reading->load, &order->ids, count, sizeof *order->ids))
        return false;
    for (order->count = 0; order->count < count; order->count++)
        order->ids[order->count] = reading->ids[reading->next_entry + order->count];
    return true;
}

static bool read_row_values(RowReading *reading, WeftTableId table, uint32_t count)
{
    WeftLoad *load = &reading->load;
    WeftField field = weft_field_for(weft_table_type(load->manager, table));
    field.kind = WEFT_KIND_STRUCT;
    bool ok = weft_load_bind(load, &field) && (!reading->orders || note_order(reading, table, count));
    for (uint32_t i = 0; ok && i < count; i++)
        ok = weft_load_values(load,
                              weft_draft_row(&reading->draft, table, reading->ids[reading->next_entry++]), 1);
    return ok && (load->next == load->end || weft_load_damaged(load, "bytes are left over"));
}

static size_t size_of_record(const WeftLoad *load)
{
    return (size_t)(load->end - (const unsigned char *)load->item);
}

static bool read_rows_record(WeftLoad *load, const WeftRecord *record)
{
    RowReading *reading = (RowReading *)load;
    if (!weft_record_has_rows(record->kind)) {
        reading->other_size += reading->pass == MATCH_KEYS ? size_of_record(load) : 0;
        reading->other_count += reading->pass == MATCH_KEYS;
        return true;
    }
    bool renames = record->kind == WEFT_RECORD_RENAMES;
    if (renames ? reading->pass == READ_VALUES
                : reading->pass == RENAME_ROWS || reading->pass == ADD_FORMER_KEYS)
        return true;
    WeftTableList list = weft_table_list(load->manager);
    uint32_t found = weft_load_find_item(load, (WeftNames){list.tables, list.count, table_at});
    /* A schema that has lost its last `prefab` field has no use for that table. */
    if (found == WEFT_NO_MATCH)
        return strcmp(load->item, weft_prefab_row.name) == 0 || weft_load_may_drop_item(load, "a table");
    for (uint32_t i = 0; i < record->count; i++) {
        if (!(renames ? read_rename_entry : read_row_entry)(reading, found + 1))
            return false;
    }
    return reading->pass != READ_VALUES || read_row_values(reading, found + 1, record->count);
}

static bool read_pass(RowReading *reading, RowPass pass)
{
    reading->pass = pass;
    reading->next_entry = 0;
    reading->load.next = reading->records;
    return (!reading->has_renames && (pass == RENAME_ROWS || pass == ADD_FORMER_KEYS)) ||
           weft_records_read(&reading->load, read_rows_record);
}

static bool append_to_row(WeftLoad *load, const WeftType *item, WeftList *list, uint32_t count)
{
    return weft_draft_append(&((RowReading *)load)->draft, item, list, count);
}

/* Prefabs. */

static bool copy_other_record(WeftLoad *load, const WeftRecord *record)
{
    WeftPrefabFile *file = ((RowReading *)load)->file;
    if (!weft_record_has_rows(record->kind)) {
        memcpy(file->bytes + file->size, load->item, size_of_record(load));
        file->size += size_of_record(load);
    }
    return true;
}

static bool copy_without_rows(RowReading *reading, const unsigned char *bytes)
{
    WeftLoad *load = &reading->load;
    size_t head = (size_t)(reading->records - bytes);
    size_t size = head + 4 + reading->other_size + WEFT_CHECKSUM_SIZE;
    WeftPrefabFile *file = reading->file = weft_allocate(load->manager->memory, sizeof *file + size, 0);
    if (!file)
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's prefabs");
    *file = (WeftPrefabFile){.users = 1, .size = head + 4};
    memcpy(file->bytes, bytes, head);
    weft_little_put(file->bytes + WEFT_MAGIC_SIZE + 4, size, 8);
    weft_little_put(file->bytes + head, reading->other_count, 4);
    load->next = reading->records;
    if (!weft_records_read(load, copy_other_record))
        return false;
    weft_little_put(file->bytes + file->size,
                    weft_checksum_end(weft_checksum_begin(), file->bytes, file->size), 8);
    file->size = size;
    return true;
}

bool weft_prefab_file_open(WeftLoad *load, WeftPrefabFile *file)
{
    WeftFileKind kind = weft_scene_file;
    kind.action = load->kind->action;
    WeftLoad opening = {.kind = &kind, .manager = load->manager, .path = load->path};
    file->scene = weft_load_header(&opening, file->bytes, file->size)
                      ? weft_scene_read(&opening, file->bytes, file->size)
                      : NULL;
    /* What is reported without the load is a lack of memory. */
    if (!file->scene)
        load->status = opening.status == WEFT_OK ? WEFT_ERROR_MEMORY : opening.status;
    return file->scene != NULL;
}

static bool read_prefabs(RowReading *reading, const unsigned char *bytes)
{
    WeftLoad *load = &reading->load;
    WeftTableId table = weft_prefab_table(load->manager);
    const WeftTableDraft *own = table ? &reading->draft.tables[table - 1] : NULL;
    if (!own || !own->claims)
        return true;
    if (!copy_without_rows(reading, bytes) || !weft_prefab_file_open(load, reading->file))
        return false;
    load->item = weft_prefab_row.name;
    for (WeftRowId id = 1; id <= own->keys->count; id++) {
        const char *name = own->claims[id].key;
        const WeftPrefab *prefab = weft_scene_prefab(reading->file->scene, name);
        if (name && !prefab)
            return weft_load_damaged(load, "a key names no prefab");
        if (name) {
            *(WeftPrefabRow *)weft_draft_row(&reading->draft, table, id) =
                (WeftPrefabRow){prefab, reading->file, name};
            reading->file->users++;
        }
    }
    return true;
}

/* For a file that has only their names. */
static bool keep_prefabs(RowReading *reading)
{
    WeftManager *manager = reading->load.manager;
    WeftTableId table = weft_prefab_table(manager);
    const WeftRowClaim *claims = table ? reading->draft.tables[table - 1].claims : NULL;
    for (WeftRowId id = 1; claims && id <= weft_row_count(manager, table); id++) {
        const WeftPrefabRow *row = weft_row_get(manager, table, id);
        if (claims[id].key && row->file) {
            *(WeftPrefabRow *)weft_draft_row(&reading->draft, table, id) = *row;
            row->file->users++;
        }
    }
    return true;
}

/* The header is sound. */
static bool read_tables(WeftLoad *outer, const unsigned char *bytes, size_t size, bool is_carried,
                        WeftRowOrder *orders)
{
    static const WeftLoader list_loader = {.list = append_to_row};
    static const WeftLoader *const loaders[] = {&list_loader, NULL};
    RowReading reading = {.load = *outer, .orders = orders};
    WeftLoad *load = &reading.load;
    load->modules = loaders;
    bool ok = weft_draft_begin(&reading.draft, load, is_carried ? UINT64_MAX : WEFT_MOST_ROW_BYTES) &&
              weft_load_open(load, bytes, size) && weft_records_pass_over_entities(load);
    reading.records = load->next;
    ok = ok && read_pass(&reading, MATCH_KEYS) && read_pass(&reading, RENAME_ROWS) &&
         weft_load_grow(load, &reading.ids, reading.entry_count, sizeof *reading.ids) &&
         read_pass(&reading, ADD_ROWS) && read_pass(&reading, ADD_FORMER_KEYS) &&
         weft_draft_make_rows(&reading.draft) && read_pass(&reading, READ_VALUES) &&
         (is_carried || orders ? keep_prefabs(&reading) : read_prefabs(&reading, bytes));
    ok = weft_draft_end(&reading.draft, ok);
    weft_prefab_file_release(load->manager, reading.file);
    weft_release(load->manager->memory, reading.ids);
    weft_load_close(load);
    outer->status = load->status;
    return ok;
}

bool weft_tables_load_carried(WeftLoad *load, const unsigned char *bytes, size_t size)
{
    return read_tables(load, bytes, size, true, NULL);
}

static const WeftFileKind tables_file = WEFT_SCENE_FILE("load tables");

static bool read_tables_file(WeftLoad *load, const unsigned char *bytes, size_t size, void *context)
{
    (void)context;
    return read_tables(load, bytes, size, false, NULL);
}

bool weft_tables_load_sent(WeftManager *manager, const unsigned char *bytes, size_t size,
                           WeftRowOrder *orders)
{
    static const WeftFileKind sent_file = WEFT_SCENE_FILE("load the server's tables");
    WeftLoad load = {.kind = &sent_file, .manager = manager};
    /* A client runs no whole update, which would free what the last load has replaced. */
    weft_tables_module.begin_update(manager);
    return weft_load_header(&load, bytes, size) && read_tables(&load, bytes, size, false, orders);
}

static bool may_load_tables(const WeftManager *manager)
{
    return !manager->driver || manager->driver_follows || weft_require_undriven(manager, "load tables");
}

WeftStatus weft_tables_load_memory(WeftManager *manager, const void *data, size_t size)
{
    WeftLoad load = {.kind = &tables_file, .manager = manager};
    if (!may_load_tables(manager))
        return WEFT_ERROR_MISUSE;
    if (weft_load_header(&load, data, data ? size : 0))
        read_tables(&load, data, size, false, NULL);
    return load.status;
}

WeftStatus weft_tables_load(WeftManager *manager, const char *path)
{
    WeftLoad load = {.kind = &tables_file, .manager = manager, .path = path ? path : ""};
    if (!may_load_tables(manager))
        return WEFT_ERROR_MISUSE;
    weft_scene_read_file(&load, read_tables_file, NULL);
    return load.status;
}
