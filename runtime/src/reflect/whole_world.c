/* The calls on a whole world, for code that knows no schema. */
#include "base/error.h"
#include "reflect/state_tables.h"
#include "state/snapshot/snapshot.h"

#include <weft/internal/modules/copies.h>
#include <weft/internal/modules/sessions.h>
#include <weft/internal/world.h>

void *weft_manager_user(const WeftManager *manager)
{
    return manager->user;
}

bool weft_manager_clearing(const WeftManager *manager)
{
    return manager->clearing;
}

bool weft_manager_loading(const WeftManager *manager)
{
    return manager->loading;
}

void weft_manager_clear(WeftManager *manager)
{
    weft_world_clear(manager, false);
}

void weft_manager_restart(WeftManager *manager)
{
    weft_world_clear(manager, true);
}

void weft_manager_recover(WeftManager *manager)
{
    weft_world_recover(manager);
}

void weft_manager_destroy(WeftManager *manager)
{
    weft_world_destroy(manager);
}

uint64_t weft_manager_hash(const WeftManager *manager)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_hash(manager, tables.savers);
}

bool weft_manager_diff(const WeftManager *a, const WeftManager *b, WeftDifference *out)
{
    WeftStateTables tables = weft_state_tables(a->schema);
    return weft_world_diff(a, b, tables.differs, out);
}

WeftStatus weft_manager_take_snapshot(WeftManager *manager, WeftSnapshot *snapshot)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_snapshot_take(manager, tables.snapshotters, snapshot);
}

WeftStatus weft_manager_take_snapshot_for_save(WeftManager *manager, WeftSnapshot *snapshot)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_snapshot_take_for_save(manager, tables.snapshotters, snapshot);
}

/* Fills `tables`, to which the result points. */
static WeftSnapshotParts parts_for(const WeftSnapshot *snapshot, WeftStateTables *tables)
{
    if (!snapshot)
        return (WeftSnapshotParts){NULL, NULL, NULL};
    *tables = weft_state_tables(weft_snapshot_schema(snapshot));
    return (WeftSnapshotParts){weft_snapshot_schema(snapshot), tables->snapshotters, tables->savers};
}

WeftStatus weft_snapshot_hash(const WeftSnapshot *snapshot, uint64_t *hash)
{
    WeftStateTables tables;
    WeftSnapshotParts parts = parts_for(snapshot, &tables);
    return weft_snapshot_hash_with(&parts, snapshot, hash);
}

WeftStatus weft_snapshot_save_memory(const WeftSnapshot *snapshot, WeftBuffer *buffer)
{
    WeftStateTables tables;
    WeftSnapshotParts parts = parts_for(snapshot, &tables);
    return weft_snapshot_save_memory_with(&parts, snapshot, buffer);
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

WeftSession *weft_peer_create(WeftManager *manager, const WeftSessionDesc *desc)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    WeftSessionParts parts = {tables.snapshotters, tables.differs, tables.savers, tables.loaders};
    return weft_peer_create_with(manager, &parts, desc);
}

/* Saves in files. */

WeftSession *weft_replay_open(WeftManager *manager, const char *path)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    WeftSessionParts parts = {tables.snapshotters, tables.differs, tables.savers, tables.loaders};
    return weft_replay_open_with(manager, &parts, path);
}

WeftStatus weft_manager_save(WeftManager *manager, const char *path)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_save(manager, tables.savers, path);
}

WeftStatus weft_snapshot_save(const WeftSnapshot *snapshot, const char *path)
{
    WeftStateTables tables;
    WeftSnapshotParts parts = parts_for(snapshot, &tables);
    return weft_snapshot_save_with(&parts, snapshot, path);
}

WeftStatus weft_manager_load(WeftManager *manager, const char *path)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_load(manager, tables.loaders, path);
}

/* Saving some entities, and adding those of a save. */

WeftStatus weft_manager_save_entities(WeftManager *manager, const WeftEntity *entities, size_t count,
                                      WeftBuffer *buffer)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_save_entities(manager, tables.savers, entities, count, buffer);
}

WeftStatus weft_manager_merge(WeftManager *manager, const void *data, size_t size, const WeftMergeDesc *desc)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    WeftMergeDesc options = desc ? *desc : (WeftMergeDesc){0};
    return weft_world_merge(manager, tables.loaders, data, size, options.keep_uuids, options.placed,
                            options.user);
}
