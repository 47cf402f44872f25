/* The state code leaves local columns alone. So before a restore, the entities that will vanish must lose
 * theirs. */
#include "state/snapshot/snapshot.h"
#include "storage/column.h"
#include "world/callback.h"
#include "world/module.h"

static void detach(WeftManager *manager, uint32_t block, uint64_t vanishing)
{
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        const WeftColumnInfo *info = &manager->schema->columns[each.id];
        uint64_t mask =
            info->local && info->call_hook ? weft_cell(manager, each.id, block)->mask & vanishing : 0;
        for (; mask; mask &= mask - 1)
            weft_detach(manager, each.id, block * 64 + weft_lowest_bit(mask));
    }
}

static void erase(WeftManager *manager, uint32_t block, uint64_t vanishing)
{
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        if (!manager->schema->columns[each.id].local)
            continue;
        uint64_t mask = weft_cell(manager, each.id, block)->mask & vanishing;
        for (uint64_t left = weft_view(manager, each.id)->followers ? mask : 0; left; left &= left - 1)
            weft_tell_dropped(manager, each.id, block * 64 + weft_lowest_bit(left));
        weft_column_erase_all(manager, each.id, block, mask);
    }
}

/* Every hook runs first, and so sees the whole of the old world. */
static void before_restore(WeftManager *manager, const WeftSnapshot *snapshot)
{
    if (manager->schema->binding_count > 1) {
        weft_change_begin(manager);
        manager->frozen = true;
        weft_snapshot_each_missing(manager, snapshot, detach);
        manager->frozen = false;
        weft_change_end(manager);
    }
    weft_snapshot_each_missing(manager, snapshot, erase);
}

const WeftSnapshotter weft_locals_snapshotter = {.before_restore = before_restore};
