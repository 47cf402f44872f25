/* Taking a snapshot. All is measured first, so one that fails leaves it as it was. */
#include "base/error.h"
#include "base/memory.h"
#include "state/snapshot/kept.h"
#include "state/snapshot/whole.h"

#include <string.h>

/* What becomes of the pieces in a take. */
typedef enum Layout { KEPT, ROOMY, TIGHT } Layout;

typedef struct Take {
    WeftManager *manager;
    const WeftSnapshotter *const *modules;
    WeftSnapshot *snapshot;
    WeftTime since;
    size_t array_count;
} Take;

/* Returns their top. */
static size_t take_pieces(const Take *take, Layout layout, bool writing)
{
    const WeftManager *manager = take->manager;
    if (!take->array_count)
        return 0;
    WeftArrays arrays = weft_arrays_begin(take->snapshot, take->modules, layout == KEPT ? take->since : 0);
    arrays.writing = writing;
    arrays.roomy = layout != TIGHT;
    if (layout != KEPT) {
        arrays.top = take->array_count * sizeof(WeftPiece);
        arrays.bytes = writing ? memset(arrays.bytes, 0, arrays.top) : NULL;
    }
    if (weft_has_stamps(manager))
        weft_kept_take(manager, &arrays, take->snapshot->extents);
    for (const WeftSnapshotter *const *module = take->modules; *module; module++) {
        uint32_t end = arrays.next + weft_array_count(manager->schema, *module);
        if (end > arrays.next)
            (*module)->take_arrays(manager, &arrays);
        arrays.next = end;
    }
    return weft_round_up(arrays.top, WEFT_CACHE_LINE);
}

/* All that is copied each time: the core's, each module's, then the history. Returns its size. */
static size_t take_the_rest(const Take *take, bool writing)
{
    WeftSnapshot *snapshot = take->snapshot;
    unsigned char *start = writing ? snapshot->bytes + snapshot->top : NULL;
    size_t at = weft_whole_take(take->manager, writing ? snapshot : NULL);
    for (size_t i = 0; take->modules[i]; i++) {
        at = weft_round_up(at, 8);
        if (writing)
            snapshot->module_starts[i] = snapshot->top + at;
        if (take->modules[i]->take)
            at += take->modules[i]->take(take->manager, writing ? start + at : NULL);
    }
    WeftPast past = weft_history_now(take->manager);
    at = weft_round_up(at, 8);
    if (writing) {
        past.branches = memcpy(start + at, past.branches, past.count * sizeof(WeftBranch));
        snapshot->past = past;
    }
    /* Room for all, as the number in use goes up and down. */
    return at + weft_history_room(take->manager) * sizeof(WeftBranch);
}

/* Room to spare, for a world that grows a little each frame. */
static size_t with_spare(size_t size)
{
    return size < SIZE_MAX / 2 ? size + size / 4 : size;
}

/* Chooses a layout, and makes room for it. False: out of memory, not yet reported. */
static bool lay_out(const Take *take, Layout *layout)
{
    WeftSnapshot *snapshot = take->snapshot;
    size_t rest = take_the_rest(take, false);
    *layout = KEPT;
    if (snapshot->taken && take_pieces(take, KEPT, false) + rest <= snapshot->capacity)
        return true;
    size_t roomy = take_pieces(take, ROOMY, false) + rest;
    *layout = ROOMY;
    /* With too little left over, the next layout would soon be due. */
    if (!snapshot->reserved && !snapshot->memory->fixed)
        return roomy + roomy / 8 <= snapshot->capacity || weft_snapshot_grow(snapshot, with_spare(roomy));
    size_t tight = take_pieces(take, TIGHT, false) + rest;
    if (tight > snapshot->capacity && !weft_snapshot_grow(snapshot, with_spare(tight)))
        return false;
    *layout = roomy <= snapshot->capacity ? ROOMY : TIGHT;
    return true;
}

static WeftStatus take_snapshot(WeftManager *manager, const WeftSnapshotter *const *modules,
                                WeftSnapshot *snapshot, bool for_save)
{
    if (!weft_require_changeable(manager) || !weft_snapshot_fits(manager, snapshot, false) ||
        !(for_save || weft_snapshot_spares_resources(manager, snapshot, false)))
        return WEFT_ERROR_MISUSE;
    modules = WEFT_PARTS(manager->schema, snapshotters, modules);
    WeftTime time = weft_has_stamps(manager) ? weft_look(manager) : 0;
    Take take = {manager, modules, snapshot, weft_history_equal_at(manager, snapshot->world, snapshot->time),
                 weft_kept_array_count(manager)};
    for (size_t i = 0; modules[i]; i++)
        take.array_count += weft_array_count(manager->schema, modules[i]);
    Layout layout;
    const WeftKeyKeeper *keeper = manager->row_keys ? weft_key_keeper(modules) : NULL;
    WeftKeptKeys keys = {NULL, NULL};
    bool ok = (!keeper || keeper->keep(manager, snapshot, &keys)) && lay_out(&take, &layout);
    if (keys.copy != snapshot->keys.copy)
        weft_release(snapshot->memory, ok ? snapshot->keys.copy : keys.copy);
    if (!ok) {
        weft_out_of_memory(manager, "a snapshot");
        return WEFT_ERROR_MEMORY;
    }
    snapshot->top = take_pieces(&take, layout, true);
    take_the_rest(&take, true);
    snapshot->world = time ? weft_history_world_id(manager) : 0;
    snapshot->time = time;
    snapshot->keys = keys;
    snapshot->taken = true;
    snapshot->clearing = manager->clearing;
    return WEFT_OK;
}

WeftStatus weft_snapshot_take(WeftManager *manager, const WeftSnapshotter *const *modules,
                              WeftSnapshot *snapshot)
{
    return take_snapshot(manager, modules, snapshot, false);
}

WeftStatus weft_snapshot_take_for_save(WeftManager *manager, const WeftSnapshotter *const *modules,
                                       WeftSnapshot *snapshot)
{
    return take_snapshot(manager, modules, snapshot, true);
}
