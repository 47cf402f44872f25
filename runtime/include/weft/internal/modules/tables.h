/* Internal. Tables: constant rows with a text key. */
#ifndef WEFT_INTERNAL_TABLES_H
#define WEFT_INTERNAL_TABLES_H

#include <weft/internal/budget.h>
#include <weft/internal/world.h>
#include <weft/tables.h>

WEFT_BEGIN_C

typedef struct WeftTableInfo {
    const WeftType *row;
    const char *const *former;
    bool ranked; /* some system orders by a reference to it */
} WeftTableInfo;

/* The module's table. */
typedef struct WeftTableList {
    const WeftTableInfo *tables;
    uint32_t count;
} WeftTableList;

typedef struct WeftRowsView {
    const void *rows;
    unsigned long long count; /* of a type that no field has, so that a loop need not read it again */
} WeftRowsView;

/* NULL if no row has that id. */
WEFT_INLINE const void *weft_table_row(const WeftManager *manager, WeftTableId table, WeftRowId id,
                                       size_t size)
{
    WeftRowsView view = manager->rows[table - 1];
    unsigned long long index = (unsigned long long)id - 1;
    return index < view.count ? (const unsigned char *)view.rows + (size_t)index * size : NULL;
}

#define WEFT_TABLE_HEADER_BYTES 512
/* What a table takes while it is empty. */
#define WEFT_TABLE_BYTES (WEFT_TABLE_HEADER_BYTES + 4 * WEFT_ALLOCATION_BYTES(64))
/* A table keeps the arrays that it has outgrown, and a load has a copy of all that it may change. */
#define WEFT_ROWS_BYTES(rows, type, file) \
    ((uint64_t)(rows) * (5 * sizeof(type) + 256) + 6 * (uint64_t)(file) + 64 * WEFT_ALLOCATION_BYTES(64))

/* The row of the table behind the type `prefab`. */
extern const WeftType weft_prefab_row;
extern const WeftModuleOps weft_tables_module;

WEFT_END_C
#endif
