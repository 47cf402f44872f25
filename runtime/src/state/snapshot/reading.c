/* Reading a snapshot as a world, on any thread. The bare worlds for that wait with the snapshot's maker, so a
 * ring of snapshots needs only as many as are read at once. */
#include "base/error.h"
#include "base/memory.h"
#include "manager/manager.h"
#include "state/snapshot/image.h"

static WeftManager *take_spare(const WeftSnapshot *snapshot)
{
    if (!snapshot->maker)
        return NULL;
    weft_mutex_lock(&snapshot->memory->lock);
    WeftManager *spare = snapshot->maker->spare_world;
    if (spare)
        snapshot->maker->spare_world = spare->spare_world;
    weft_mutex_unlock(&snapshot->memory->lock);
    return spare;
}

void weft_snapshot_close(const WeftSnapshot *snapshot, WeftManager *shown)
{
    if (!snapshot->maker || !shown) {
        weft_world_destroy(shown);
        return;
    }
    weft_mutex_lock(&snapshot->memory->lock);
    shown->spare_world = snapshot->maker->spare_world;
    snapshot->maker->spare_world = shown;
    weft_mutex_unlock(&snapshot->memory->lock);
}

static WeftStatus refuse(const WeftSnapshot *snapshot, WeftStatus status, const char *message)
{
    snapshot->on_error(status, message, snapshot->user);
    return status;
}

WeftStatus weft_snapshot_open(const WeftSnapshot *snapshot, const WeftSnapshotParts *parts,
                              WeftManager **shown)
{
    *shown = NULL;
    if (!snapshot)
        return WEFT_ERROR_MISUSE;
    if (!snapshot->taken)
        return refuse(snapshot, WEFT_ERROR_MISUSE, "cannot hash or save a snapshot that was never taken");
    if (weft_original_schema(parts->schema)->uses != weft_original_schema(snapshot->schema)->uses)
        return refuse(snapshot, WEFT_ERROR_MISUSE,
                      "cannot hash or save a snapshot that was made for another schema");
    WeftManager *manager = take_spare(snapshot);
    if (!manager)
        manager = weft_world_create_in(weft_memory_create_within(snapshot->memory), snapshot->schema, NULL,
                                       &(WeftWorldDesc){.on_error = snapshot->on_error});
    if (manager && weft_snapshot_show(
                       manager, WEFT_PARTS(snapshot->schema, snapshotters, parts->snapshotters), snapshot)) {
        manager->on_error = snapshot->on_error;
        manager->user = snapshot->user;
        *shown = manager;
        return WEFT_OK;
    }
    weft_snapshot_close(snapshot, manager);
    return refuse(snapshot, WEFT_ERROR_MEMORY,
                  snapshot->memory->fixed
                      ? "out of memory for reading a snapshot: desc.memory is used up; add "
                        "GAME_WORLD_BYTES to it once more"
                      : "out of memory for reading a snapshot");
}
