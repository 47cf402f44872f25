/* Indexes by key. The module follows every column that an index names, and so is never stale. Each table has
 * room for all the entities that have the key's components, so only adding one of those can need memory. */
#ifndef WEFT_KEYS_H
#define WEFT_KEYS_H

#include "modules/keys/key_table.h"
#include "world/module.h"

#include <weft/internal/modules/keys.h>

/* One index that names one column. */
typedef struct WeftKeyUse {
    uint32_t index;
    bool in_key;
    const struct WeftKeyUse *next; /* of the same column */
} WeftKeyUse;

typedef struct WeftKeys {
    WeftModule module;
    WeftKeyTable *tables; /* by index */
    WeftKeyUse *uses;
    const WeftKeyUse **of_column;
    WeftTime withdrawn; /* during a restore: the slots written since then are out of the tables; or 0 */
} WeftKeys;

static inline WeftKeys *weft_keys(const WeftManager *manager)
{
    return (WeftKeys *)manager->modules[WEFT_MODULE_KEYS];
}

static inline uint32_t weft_key_index_count(const WeftManager *manager)
{
    const WeftKeysTable *table = manager->schema->modules[WEFT_MODULE_KEYS].table;
    return table ? table->count : 0;
}

static inline const WeftKeyIndexInfo *weft_key_index(const WeftManager *manager, uint32_t index)
{
    return &((const WeftKeysTable *)manager->schema->modules[WEFT_MODULE_KEYS].table)->indexes[index];
}

/* The key under which the slot was last entered. */
static inline uint64_t *weft_kept_key(const WeftManager *manager, const WeftKeyIndexInfo *info, uint32_t slot)
{
    return weft_value(manager, info->keys, slot, 8 * (size_t)info->words);
}

/* Those who have all of the key's components. */
static inline uint64_t weft_key_holders(const WeftManager *manager, const WeftKeyIndexInfo *info,
                                        uint32_t block)
{
    uint64_t mask = UINT64_MAX;
    for (uint32_t i = 0; i < info->part_count; i++)
        mask &= weft_mask(manager, info->parts[i].column, block);
    return mask;
}

/* Writes one part into a zeroed key. */
void weft_key_put(uint64_t *key, const WeftKeyPart *part, const void *field);

/* The key that a holder's components have now. */
void weft_key_read(const WeftManager *manager, const WeftKeyIndexInfo *info, uint32_t slot, uint64_t *key);

/* Makes room for that many holders. False: out of memory, not yet reported. */
bool weft_keys_reserve(WeftManager *manager, uint32_t index, uint32_t count);

/* Fills every index anew, after the columns were written directly. There is room. */
void weft_keys_rebuild(WeftManager *manager);

#endif
