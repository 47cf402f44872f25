/* Making and destroying snapshots, and which worlds may use one. */
#include "base/error.h"
#include "base/memory.h"
#include "state/snapshot/image.h"
#include "world/module.h"

#include <weft/internal/budget.h>

WEFT_BUDGETED(WeftSnapshot, WEFT_SNAPSHOT_HEADER_BYTES);
WEFT_BUDGETED(WeftExtent, WEFT_EXTENT_BYTES);

WeftSnapshot *weft_snapshot_create_in(WeftMemory *memory, const WeftManager *manager)
{
    size_t extents = manager->schema->column_count * sizeof(WeftExtent);
    WeftSnapshot *snapshot = weft_allocate_zeroed(memory, sizeof *snapshot + extents, 0);
    if (!snapshot) {
        weft_out_of_memory(manager, "a snapshot");
        return NULL;
    }
    snapshot->memory = weft_memory_share(memory);
    snapshot->schema = manager->schema;
    snapshot->layout = manager->layout;
    snapshot->extension_digest = weft_extension_digest(manager->schema);
    snapshot->on_error = manager->on_error;
    snapshot->user = manager->user;
    snapshot->shares_ids = memory != manager->memory;
    return snapshot;
}

WeftSnapshot *weft_snapshot_create(WeftManager *manager)
{
    WeftSnapshot *snapshot = weft_snapshot_create_in(manager->memory, manager);
    if (!snapshot)
        return NULL;
    snapshot->maker = manager;
    weft_mutex_lock(&manager->memory->lock);
    manager->snapshot_count++;
    weft_mutex_unlock(&manager->memory->lock);
    return snapshot;
}

/* The spare worlds go with the last snapshot. */
static void leave_maker(WeftManager *maker)
{
    weft_mutex_lock(&maker->memory->lock);
    WeftManager *spare = --maker->snapshot_count ? NULL : maker->spare_world;
    if (spare)
        maker->spare_world = NULL;
    weft_mutex_unlock(&maker->memory->lock);
    for (WeftManager *next; spare; spare = next) {
        next = spare->spare_world;
        weft_modules_destroy(spare);
        weft_memory_destroy(spare->memory);
    }
}

void weft_snapshot_destroy(WeftSnapshot *snapshot)
{
    if (!snapshot)
        return;
    WeftMemory *memory = snapshot->memory;
    if (snapshot->maker)
        leave_maker(snapshot->maker);
    weft_release(memory, snapshot->bytes);
    weft_release(memory, snapshot->keys.copy);
    weft_release(memory, snapshot);
    weft_memory_destroy(memory);
}

const WeftSchema *weft_snapshot_schema(const WeftSnapshot *snapshot)
{
    return snapshot->schema;
}

bool weft_snapshot_grow(WeftSnapshot *snapshot, size_t capacity)
{
    if (capacity <= snapshot->capacity)
        return true;
    unsigned char *bytes = weft_allocate(snapshot->memory, capacity, WEFT_CACHE_LINE);
    if (!bytes)
        return false;
    weft_release(snapshot->memory, snapshot->bytes);
    snapshot->bytes = bytes;
    snapshot->capacity = capacity;
    snapshot->taken = false;
    return true;
}

bool weft_snapshot_reserve(WeftManager *manager, WeftSnapshot *snapshot, size_t size)
{
    if (!weft_snapshot_grow(snapshot, size))
        return weft_out_of_memory(manager, "a snapshot");
    snapshot->reserved = true;
    return true;
}

bool weft_snapshot_fits(const WeftManager *manager, const WeftSnapshot *snapshot, bool restoring)
{
    const char *fault = !snapshot                             ? "is NULL"
                        : snapshot->layout != manager->layout ? "was made for another schema"
                        : snapshot->extension_digest != weft_extension_digest(manager->schema)
                            ? "was made with another extension"
                        : restoring && !snapshot->taken ? "was never taken"
                                                        : NULL;
    return !fault || weft_fail(manager, WEFT_ERROR_MISUSE, "cannot %s a snapshot that %s",
                               restoring ? "restore" : "take", fault);
}

bool weft_snapshot_spares_resources(const WeftManager *manager, const WeftSnapshot *snapshot, bool restoring)
{
    const WeftSchema *schema = manager->schema;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        bool is_type = info->kind == WEFT_COLUMN_TYPE;
        /* One that was taken for a save, or of a bare world, may hold what this world does not. */
        if (!info->local && manager->callbacks[is_type ? schema->types[info->index].destroy : info->detach] &&
            (weft_view(manager, id)->count || (restoring && snapshot->extents[id].blocks)))
            return weft_fail(
                manager, WEFT_ERROR_MISUSE, "cannot %s a snapshot while a %s, which has %s, is alive",
                restoring ? "restore" : "take", info->name, is_type ? "on_destroy" : "a detach hook");
    }
    return true;
}
