/* Restoring a snapshot. All the room is made first, so one that fails leaves the world as it was. */
#include "base/error.h"
#include "base/memory.h"
#include "state/snapshot/kept.h"
#include "state/snapshot/whole.h"
#include "world/listener.h"
#include "world/module.h"

/* Gives the next module's arrays. */
static WeftArrays next_arrays(const WeftManager *manager, WeftArrays *all, const WeftSnapshotter *module)
{
    WeftArrays own = *all;
    own.next += weft_kept_array_count(manager);
    own.bytes = weft_array_count(manager->schema, module) ? own.bytes : NULL;
    all->next += weft_array_count(manager->schema, module);
    return own;
}

static bool reserve_for_snapshot(WeftManager *manager, const WeftSnapshotter *const *modules,
                                 const WeftSnapshot *snapshot, WeftTime since)
{
    WeftArrays all = weft_arrays_begin(snapshot, modules, since);
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        if (!weft_column_stood_still(manager, id, since) &&
            !weft_overwrite_reserve(manager, id, snapshot->extents[id]))
            return false;
    }
    if (weft_has_stamps(manager) && !weft_kept_reserve(manager, &all))
        return false;
    for (size_t i = 0; modules[i]; i++) {
        WeftArrays arrays = next_arrays(manager, &all, modules[i]);
        if ((modules[i]->reserve &&
             !modules[i]->reserve(manager, snapshot->bytes + snapshot->module_starts[i])) ||
            (arrays.bytes && modules[i]->reserve_arrays && !modules[i]->reserve_arrays(manager, &arrays)))
            return false;
    }
    return true;
}

/* Another entity may come to the slot with the same bytes, even in its handle. */
static void stamp_vanishing(WeftManager *manager, uint32_t block, uint64_t vanishing)
{
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        uint64_t mask = weft_cell(manager, each.id, block)->mask & vanishing;
        if (mask)
            weft_stamp_mask(manager, each.id, block, mask);
    }
}

/* Leaves all that is no part of the state ready for the snapshot's entities. */
static void make_way(WeftManager *manager, const WeftSnapshotter *const *modules, const WeftRestore *restore)
{
    for (size_t i = 0; modules[i]; i++) {
        if (modules[i]->before_restore)
            modules[i]->before_restore(manager, restore);
    }
    for (size_t i = 0; modules[i]; i++) {
        if (modules[i]->before_overwrite)
            modules[i]->before_overwrite(manager, restore);
    }
    if (weft_has_stamps(manager) && restore->survivors.moved)
        weft_stamp_everything(manager);
    else if (weft_has_stamps(manager))
        weft_restore_each_vanishing(manager, restore, stamp_vanishing);
    weft_survivors_follow(manager, &restore->survivors, false);
    weft_history_restored(manager, restore->snapshot->past);
}

/* There is room. */
static void overwrite_with(WeftManager *manager, const WeftSnapshotter *const *modules,
                           const WeftSnapshot *snapshot, WeftTime since)
{
    WeftArrays all = weft_arrays_begin(snapshot, modules, since);
    if (weft_has_stamps(manager))
        weft_kept_restore(manager, &all);
    weft_whole_restore(manager, snapshot);
    for (size_t i = 0; modules[i]; i++) {
        WeftArrays arrays = next_arrays(manager, &all, modules[i]);
        if (modules[i]->restore)
            modules[i]->restore(manager, snapshot->bytes + snapshot->module_starts[i]);
        if (arrays.bytes && modules[i]->restore_arrays)
            modules[i]->restore_arrays(manager, &arrays);
    }
    if (weft_has_stamps(manager))
        weft_history_became_equal(manager, snapshot->world, snapshot->time, weft_look(manager));
}

WeftStatus weft_snapshot_restore(WeftManager *manager, const WeftSnapshotter *const *modules,
                                 const WeftSnapshot *snapshot)
{
    if (!weft_require_replaceable(manager, "restore a snapshot") ||
        !weft_snapshot_fits(manager, snapshot, true) ||
        !weft_snapshot_spares_resources(manager, snapshot, true))
        return WEFT_ERROR_MISUSE;
    modules = WEFT_PARTS(manager->schema, snapshotters, modules);
    const WeftKeyKeeper *keeper = snapshot->keys.all ? weft_key_keeper(modules) : NULL;
    bool must_renumber = false;
    if (keeper && !keeper->admit(manager, snapshot, &must_renumber))
        return WEFT_ERROR_SCHEMA;
    /* Such a world is never equal to the snapshot, before or after. */
    if (must_renumber)
        weft_stamp_everything(manager);
    WeftRestore restore = {.snapshot = snapshot,
                           .survivors = weft_survivors_of(manager, snapshot->past),
                           .since = weft_history_equal_at(manager, snapshot->world, snapshot->time)};
    bool ok = (!restore.survivors.moved || weft_restore_list_survivors(manager, &restore)) &&
              reserve_for_snapshot(manager, modules, snapshot, restore.since);
    for (size_t i = 0; ok && modules[i]; i++)
        ok = !modules[i]->prepare || modules[i]->prepare(manager, &restore);
    if (ok) {
        manager->history.restore_began = weft_has_stamps(manager) ? weft_look(manager) : 0;
        make_way(manager, modules, &restore);
    }
    weft_release(manager->memory, restore.survivors.table);
    weft_release(manager->memory, restore.scratch);
    if (!ok) {
        weft_release(manager->memory, restore.returning);
        weft_out_of_memory(manager, "restoring a snapshot");
        return WEFT_ERROR_MEMORY;
    }
    overwrite_with(manager, modules, snapshot, restore.since);
    if (must_renumber) {
        keeper->renumber(manager, snapshot);
        weft_stamp_everything(manager);
    }
    weft_overwrite_finish(manager);
    for (size_t i = 0; restore.returning && modules[i]; i++) {
        if (modules[i]->after_restore)
            modules[i]->after_restore(manager, &restore);
    }
    weft_release(manager->memory, restore.returning);
    weft_listeners_sync(manager);
    manager->history.restore_began = 0;
    return WEFT_OK;
}

bool weft_snapshot_show(WeftManager *manager, const WeftSnapshotter *const *modules,
                        const WeftSnapshot *snapshot)
{
    WeftTime since = weft_history_equal_at(manager, snapshot->world, snapshot->time);
    if (!reserve_for_snapshot(manager, modules, snapshot, since))
        return false;
    overwrite_with(manager, modules, snapshot, since);
    manager->edits++;
    manager->row_keys = snapshot->keys.all;
    WeftArrays all = weft_arrays_begin(snapshot, modules, since);
    for (size_t i = 0; modules[i]; i++) {
        WeftArrays arrays = next_arrays(manager, &all, modules[i]);
        if (modules[i]->show &&
            !modules[i]->show(manager, snapshot->bytes + snapshot->module_starts[i], &arrays))
            return false;
    }
    return true;
}
