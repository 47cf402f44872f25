/* Hashes, snapshots, saves and compaction. They share a file, as each of them links all of the state tables.
 */
#include "base/error.h"
#include "reflect/state_tables.h"

uint64_t weft_manager_hash(const WeftManager *manager)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_hash(manager, tables.savers);
}

bool weft_manager_diff(const WeftManager *a, const WeftManager *b, WeftDifference *out)
{
    if (a->schema != b->schema) {
        if (out)
            *out = (WeftDifference){.name = "", .text = "the worlds have different schemas"};
        weft_fail(a, WEFT_ERROR_MISUSE, "cannot compare worlds that have different schemas");
        return true;
    }
    WeftStateTables tables = weft_state_tables(a->schema);
    return weft_world_diff(a, b, tables.differs, out);
}

WeftStatus weft_manager_take_snapshot(WeftManager *manager, WeftSnapshot *snapshot)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_snapshot_take(manager, tables.snapshotters, snapshot);
}

WeftStatus weft_manager_restore_snapshot(WeftManager *manager, const WeftSnapshot *snapshot)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_snapshot_restore(manager, tables.snapshotters, snapshot);
}

WeftStatus weft_manager_save_memory(WeftManager *manager, WeftBuffer *buffer)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_save_memory(manager, tables.savers, buffer);
}

WeftStatus weft_manager_load_memory(WeftManager *manager, const void *data, size_t size)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_load_memory(manager, tables.loaders, data, size);
}

WeftStatus weft_manager_compact(WeftManager *manager, WeftMoved *moved, void *user)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_compact(manager, tables.compactors, moved, user);
}
