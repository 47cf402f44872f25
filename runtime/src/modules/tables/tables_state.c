/* What is made of the rows' encoding: a table's digest, and the copy that a reload carries to the next world.
 */
#include "modules/copies/records.h"
#include "modules/scenes/scenes.h"
#include "modules/tables/tables.h"
#include "state/save/encode.h"

static void put_key(WeftWriter *writer, const char *key)
{
    weft_put_bytes(writer, key - 1, weft_key_length(key) + 1);
}

static void begin_writing(WeftWriter *writer, WeftPurpose purpose, const WeftManager *manager)
{
    weft_writer_begin(writer, purpose);
    writer->keys = manager->row_keys;
}

static WeftType saved_type(const WeftManager *manager, WeftTableId table)
{
    WeftType type = *weft_table_type(manager, table);
    type.kind = WEFT_KIND_STRUCT;
    return type;
}

/* A sum, so that the rows' order does not count. A prefab counts as all that its file has besides rows. */
static uint64_t digest_of(const WeftManager *manager, WeftTableId table)
{
    WeftWriter writer;
    WeftType type = saved_type(manager, table);
    begin_writing(&writer, WEFT_TO_HASH, manager);
    WeftPlan plan = weft_encode_type(&writer, &type);
    uint64_t sum = 0;
    for (WeftRowId id = 1; id <= weft_row_count(manager, table); id++) {
        const void *row = weft_row_get(manager, table, id);
        begin_writing(&writer, WEFT_TO_HASH, manager);
        put_key(&writer, weft_row_key(manager, table, id));
        weft_encode_values(&writer, &plan, row, 1);
        const WeftPrefabFile *file =
            table == weft_prefab_table(manager) ? ((const WeftPrefabRow *)row)->file : NULL;
        if (file)
            weft_put_bytes(&writer, file->bytes + file->size - WEFT_CHECKSUM_SIZE, WEFT_CHECKSUM_SIZE);
        sum += weft_writer_end(&writer);
    }
    return sum;
}

uint64_t weft_table_digest(WeftManager *manager, WeftTableId table)
{
    if (!weft_table_type(manager, table))
        return 0;
    WeftTable *own = &weft_tables(manager)->tables[table - 1];
    if (!own->has_digest)
        own->digest = digest_of(manager, table);
    own->has_digest = true;
    return own->digest;
}

/* A reload goes through a packed scene, so it converts rows exactly as a load does. */

typedef void PutRecord(WeftWriter *writer, const WeftManager *manager, WeftTableId table);

static void put_rows(WeftWriter *writer, const WeftManager *manager, WeftTableId table)
{
    WeftType type = saved_type(manager, table);
    WeftPlan plan = weft_encode_type(writer, &type);
    WeftRowId count = weft_row_count(manager, table);
    weft_put(writer, count, 4);
    for (WeftRowId id = 1; id <= count; id++)
        put_key(writer, weft_row_key(manager, table, id));
    if (count)
        weft_encode_values(writer, &plan, weft_row_get(manager, table, 1), count);
}

static void put_renames(WeftWriter *writer, const WeftManager *manager, WeftTableId table)
{
    const WeftTableKeys *keys = &manager->row_keys->tables[table - 1];
    weft_put(writer, 0, 4);
    weft_put(writer, weft_tables(manager)->tables[table - 1].former_count, 4);
    for (const WeftRowEntry *entry = keys->entries; entry < keys->entries + keys->entry_room; entry++) {
        if (entry->id && entry->key != keys->of[entry->id]) {
            put_key(writer, keys->of[entry->id]);
            put_key(writer, entry->key);
        }
    }
}

static void put_table_record(WeftWriter *writer, const WeftManager *manager, WeftTableId table, uint32_t kind,
                             PutRecord *put)
{
    WeftWriter measurer;
    begin_writing(&measurer, WEFT_TO_MEASURE, manager);
    put(&measurer, manager, table);
    weft_put_name(writer, weft_table_type(manager, table)->name);
    weft_put(writer, kind, 1);
    weft_put(writer, weft_writer_size(&measurer), 4);
    put(writer, manager, table);
}

static void put_tables(WeftWriter *writer, const WeftManager *manager, uint64_t size)
{
    uint32_t count = weft_table_list(manager).count;
    weft_put_bytes(writer, weft_scene_file.magic, WEFT_MAGIC_SIZE);
    weft_put(writer, weft_scene_file.version, 4);
    weft_put(writer, size, 8);
    weft_put(writer, 0, 4);
    weft_put(writer, 2 * (uint64_t)count, 4);
    for (WeftTableId table = 1; table <= count; table++) {
        put_table_record(writer, manager, table, WEFT_RECORD_ROWS, put_rows);
        put_table_record(writer, manager, table, WEFT_RECORD_RENAMES, put_renames);
    }
}

unsigned char *weft_tables_encode(const WeftManager *manager, WeftMemory *memory, size_t *size)
{
    WeftWriter writer;
    begin_writing(&writer, WEFT_TO_MEASURE, manager);
    put_tables(&writer, manager, 0);
    uint64_t needed = weft_writer_size(&writer) + WEFT_CHECKSUM_SIZE;
    unsigned char *bytes = needed < UINT32_MAX ? weft_allocate(memory, (size_t)needed, 0) : NULL;
    if (!bytes)
        return NULL;
    begin_writing(&writer, WEFT_TO_SAVE, manager);
    writer.window = bytes;
    put_tables(&writer, manager, needed);
    weft_writer_end(&writer);
    *size = (size_t)needed;
    return bytes;
}

static bool carry_rows(WeftLoad *load, const WeftManager *from)
{
    size_t size;
    unsigned char *bytes = weft_tables_encode(from, load->manager->memory, &size);
    if (!bytes)
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's rows");
    bool ok = weft_tables_load_carried(load, bytes, size);
    weft_release(load->manager->memory, bytes);
    return ok;
}

static bool carry_prefab(WeftLoad *load, const WeftPrefabRow *old, WeftPrefabRow *row, WeftTableId table)
{
    WeftPrefabFile *file = old->file->successor;
    bool is_new = !file;
    if (is_new) {
        if ((file = weft_allocate(load->manager->memory, sizeof *file + old->file->size, 0)) == NULL)
            return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's prefabs");
        *file = (WeftPrefabFile){.size = old->file->size};
        memcpy(file->bytes, old->file->bytes, file->size);
        old->file->successor = file;
    }
    file->users++;
    row->file = file;
    if (is_new && !weft_prefab_file_open(load, file))
        return false;
    const WeftTableKeys *keys = &load->manager->row_keys->tables[table - 1];
    size_t length = weft_key_length(old->name);
    row->name =
        weft_row_entry(keys, old->name, length, (uint32_t)weft_key_hash(keys->seed, old->name, length))->key;
    row->prefab = weft_scene_prefab(file->scene, row->name);
    return true;
}

bool weft_tables_carry(WeftLoad *load, const WeftManager *from)
{
    if (!carry_rows(load, from))
        return false;
    WeftTableId before = weft_prefab_table(from);
    WeftTableId after = weft_prefab_table(load->manager);
    WeftRowId count = after ? weft_row_count(from, before) : 0;
    bool ok = true;
    for (WeftRowId id = 1; id <= count; id++) {
        WeftPrefabFile *file = ((const WeftPrefabRow *)weft_row_get(from, before, id))->file;
        if (file)
            file->successor = NULL;
    }
    for (WeftRowId id = 1; ok && id <= count; id++) {
        WeftPrefabRow *rows = (WeftPrefabRow *)weft_tables(load->manager)->tables[after - 1].arrays[0].rows;
        const WeftPrefabRow *old = weft_row_get(from, before, id);
        ok = !old->file || carry_prefab(load, old, &rows[id - 1], after);
    }
    return ok;
}
