/* Tables: constant rows with a text key. A table's rows are one array. When that is outgrown it is kept, and
 * goes on getting each replaced row, so that a pointer to a row is good and current as long as the world.
 *
 * The core turns a reference's id into a key, and back, through the world's WeftRowKeys. That never changes:
 * a load which adds a key makes another, and the old one stays. So a snapshot needs only a pointer, any
 * thread can read it, and a staging world shares its owner's. `prefab` is a table whose rows keep their file
 * open as a scene. A reload encodes the rows as a packed scene, and loads that. */
#ifndef WEFT_MODULES_TABLES_H
#define WEFT_MODULES_TABLES_H

#include "base/memory.h"
#include "value/reference.h"
#include "world/module.h"

#include <weft/internal/modules/tables.h>

/* docs/reference/scenes.md states the first two. Each array is at least twice the one before. */
enum { WEFT_MOST_ROWS = 1000000, WEFT_MOST_ROW_BYTES = 1 << 30, WEFT_MOST_ROW_ARRAYS = 21 };

typedef struct WeftRowArray {
    unsigned char *rows;
    uint32_t room;
} WeftRowArray;

typedef struct WeftTable {
    WeftRowArray arrays[WEFT_MOST_ROW_ARRAYS];
    uint32_t array_count;
    uint32_t key_room; /* ids that the latest array of keys can hold; earlier WeftRowKeys may share it */
    uint32_t former_count;
    bool has_digest;
    uint64_t digest;
} WeftTable;

/* A loaded file of which some prefab is still in use. */
typedef struct WeftPrefabFile {
    WeftScene *scene;
    struct WeftPrefabFile *successor; /* during a reload */
    uint32_t users;
    size_t size;
    unsigned char bytes[]; /* the file without its rows, for a reload to open again */
} WeftPrefabFile;

/* All NULL on a client that has only the name, from its server. */
typedef struct WeftPrefabRow {
    const WeftPrefab *prefab;
    WeftPrefabFile *file;
    const char *name; /* in that file */
} WeftPrefabRow;

typedef struct WeftTables {
    WeftModule module;
    WeftTable *tables;
    WeftRowsView *views;
    void **replaced; /* the items of replaced rows' lists, until the next update */
    size_t replaced_count;
    uint32_t loads; /* that have succeeded */
} WeftTables;

static inline WeftTables *weft_tables(const WeftManager *manager)
{
    return (WeftTables *)manager->modules[WEFT_MODULE_TABLES];
}

/* It is empty if the schema has none. */
static inline WeftTableList weft_table_list(const WeftManager *manager)
{
    const WeftTableList *list = manager->schema->modules[WEFT_MODULE_TABLES].table;
    return list ? *list : (WeftTableList){NULL, 0};
}

/* WEFT_NO_TABLE if the schema has no `prefab` field. */
static inline WeftTableId weft_prefab_table(const WeftManager *manager)
{
    WeftTableList list = weft_table_list(manager);
    return list.count && list.tables[list.count - 1].row->kind == WEFT_KIND_REFERENCE ? list.count
                                                                                      : WEFT_NO_TABLE;
}

#define WEFT_EACH_LIST_FIELD(field, type)                                                  \
    for (const WeftField *field = (type)->fields;                                          \
         (type)->field_count && (field) < (type)->fields + (type)->field_count; (field)++) \
        if ((field)->kind == WEFT_KIND_LIST)

static inline size_t weft_row_keys_size(uint32_t table_count)
{
    return sizeof(WeftRowKeys) + table_count * sizeof(WeftTableKeys);
}

/* Takes one user from it, and frees it with the last. NULL is allowed. */
void weft_prefab_file_release(WeftManager *manager, WeftPrefabFile *file);

/* tables_load.c. Loads what tables_state.c has encoded of another world, leaving the prefabs' rows empty. */
struct WeftLoad;
bool weft_tables_load_carried(struct WeftLoad *load, const unsigned char *bytes, size_t size);
/* A table's ids here, in the order in which another world has those rows. */
typedef struct WeftRowOrder {
    WeftRowId *ids;
    uint32_t count;
} WeftRowOrder;
/* The same for a server's rows, which may be anything. Prefabs stay as they are. `orders` is by table, and
 * starts zeroed. The caller frees their ids, also after a failure, which is reported. */
bool weft_tables_load_sent(WeftManager *manager, const unsigned char *bytes, size_t size,
                           WeftRowOrder *orders);
/* Opens the file's bytes, and reports as `load` does. */
bool weft_prefab_file_open(struct WeftLoad *load, WeftPrefabFile *file);

/* tables_state.c. All rows as a packed scene, by rising id; of prefabs, only the names. The caller frees it.
 * NULL: out of memory, not yet reported. */
unsigned char *weft_tables_encode(const WeftManager *manager, WeftMemory *memory, size_t *size);
/* For a reload: gives a new world the rows of the old one, with the same ids. `load` has the
 * new world, and says how to report. */
bool weft_tables_carry(struct WeftLoad *load, const WeftManager *from);

#endif
