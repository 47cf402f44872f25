/* Tables, by name. <weft/scene.h> loads their rows. An unknown id gives NULL or 0. */
#ifndef WEFT_TABLES_H
#define WEFT_TABLES_H

#include <weft/scene.h>
#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

struct WeftType;

/* Ids count up from 1 with no gap. A schema with a `prefab` field has a last table of that name. */
WeftTableId weft_table_find(const WeftManager *manager, const char *name);
const char *weft_table_name(const WeftManager *manager, WeftTableId table);
/* Of a row. */
const struct WeftType *weft_table_type(const WeftManager *manager, WeftTableId table);

/* Equal where two worlds of one schema have the same rows, whatever their ids. It is worked out once after
 * each load. */
uint64_t weft_table_digest(WeftManager *manager, WeftTableId table);

/* Rows have the ids from 1 to this. */
WeftRowId weft_row_count(const WeftManager *manager, WeftTableId table);
/* By its key, or one under its `renamed_from`. */
WeftRowId weft_row_find(const WeftManager *manager, WeftTableId table, const char *key);
/* Both last as long as the world. */
const char *weft_row_key(const WeftManager *manager, WeftTableId table, WeftRowId id);
const void *weft_row_get(const WeftManager *manager, WeftTableId table, WeftRowId id);

/* What a `prefab` field refers to. It lasts until a load replaces it. */
const WeftPrefab *weft_row_prefab(const WeftManager *manager, WeftRowId id);

#ifdef __cplusplus
}
#endif
#endif
