/* A snapshot is raw memory: per column its summary, masks and chunks; then the core's other state; then each
 * module's; then the history. */
#include "base/error.h"
#include "base/memory.h"
#include "schedule/system.h"
#include "state/overwrite.h"
#include "state/snapshot/image.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/budget.h>

#include <string.h>

WEFT_BUDGETED(WeftSnapshot, WEFT_SNAPSHOT_HEADER_BYTES);
WEFT_BUDGETED(WeftExtent, WEFT_EXTENT_BYTES);

typedef enum Direction { MEASURE, TAKE, RESTORE } Direction;

typedef struct Cursor {
    Direction direction;
    unsigned char *start;
    size_t at;
    /* Neighbouring pieces of the world wait here, to be copied at once. */
    unsigned char *pending;
    size_t pending_size;
} Cursor;

WEFT_INLINE void flush(Cursor *cursor)
{
    if (cursor->pending_size && cursor->direction == TAKE)
        memcpy(cursor->start + cursor->at, cursor->pending, cursor->pending_size);
    if (cursor->pending_size && cursor->direction == RESTORE)
        memcpy(cursor->pending, cursor->start + cursor->at, cursor->pending_size);
    cursor->at += cursor->pending_size;
    cursor->pending_size = 0;
}

WEFT_INLINE void copy(Cursor *cursor, void *piece, size_t size)
{
    if (!cursor->pending_size || cursor->pending + cursor->pending_size != piece) {
        flush(cursor);
        cursor->pending = piece;
    }
    cursor->pending_size += size;
}

/* Words that the caller fills or reads itself. What follows starts on a cache line, as chunks do. */
static uint64_t *skip_words(Cursor *cursor, size_t words)
{
    flush(cursor);
    size_t at = (cursor->at + 7) / 8 * 8;
    cursor->at = (at + words * 8 + WEFT_CACHE_LINE - 1) / WEFT_CACHE_LINE * WEFT_CACHE_LINE;
    return cursor->start ? (uint64_t *)(cursor->start + at) : NULL;
}

/* A chunk that is less than half used is copied from its first member to its last, and others whole. */
WEFT_INLINE WeftSpan copied_part(uint64_t mask)
{
    if (mask == UINT64_MAX || weft_bit_count(mask) >= 32)
        return (WeftSpan){0, 64};
    return (WeftSpan){weft_lowest_bit(mask), weft_bit_length(mask) - weft_lowest_bit(mask)};
}

WEFT_INLINE void copy_chunk(Cursor *cursor, WeftCell cell, size_t size)
{
    if (WEFT_IS_BOXED(size)) {
        for (uint64_t mask = cell.mask; mask; mask &= mask - 1)
            copy(cursor, weft_chunk_value(cell.chunk, weft_lowest_bit(mask), size), size);
        return;
    }
    WeftSpan part = copied_part(cell.mask);
    copy(cursor, (unsigned char *)cell.chunk + part.first * size, part.count * size);
}

static void take_column(Cursor *shared, const WeftManager *manager, WeftComponentId id, WeftExtent extent)
{
    const WeftColumn column = *weft_view(manager, id);
    size_t size = manager->schema->columns[id].size;
    uint32_t words = weft_words_for(extent.end);
    uint64_t *next = skip_words(shared, words + extent.blocks);
    /* For the room that a dense column takes, a bound will do. */
    if (!next && column.count >= extent.blocks * 32 && !column.boxed) {
        shared->at += (size_t)extent.blocks * 64 * size;
        return;
    }
    for (uint32_t word = 0; next && word < words; word++)
        *next++ = column.summary[word];
    Cursor cursor = *shared; /* which no store to `next` can touch */
    WEFT_EACH_BLOCK (block, column.summary, extent.end) {
        WeftCell cell = column.cells[block];
        if (next)
            *next++ = cell.mask;
        if (size)
            copy_chunk(&cursor, cell, size);
    }
    *shared = cursor;
}

static void restore_column(Cursor *cursor, WeftManager *manager, WeftComponentId id, WeftExtent extent)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    bool hooked = manager->callbacks[info->attach] != NULL;
    const uint64_t *summary = skip_words(cursor, weft_words_for(extent.end) + extent.blocks);
    const uint64_t *mask = summary + weft_words_for(extent.end);
    weft_overwrite_keep(manager, id, summary, extent.end);
    WEFT_EACH_BLOCK (block, summary, extent.end) {
        WeftCell cell = {*mask, weft_overwrite_chunk(manager, id, block, *mask)};
        if (info->size)
            copy_chunk(cursor, cell, info->size);
        if (hooked)
            weft_column(manager, id)->marks[block].attached = *mask;
        mask++;
    }
}

#define COPY(cursor, variable) copy(cursor, &(variable), sizeof(variable))

/* Serves measuring, taking and restoring alike, so that they cannot disagree. */
static void copy_globals(Cursor *cursor, WeftManager *manager, uint32_t blocks)
{
    const WeftSchema *schema = manager->schema;
    COPY(cursor, manager->next_handle);
    copy(cursor, manager->block_types, blocks * sizeof *manager->block_types);
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (!schema->phases[id].local)
            COPY(cursor, manager->clocks[id]);
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            copy(cursor, manager->singletons[id], schema->singletons[id].type->size);
    }
    for (WeftSystem *system = manager->systems + 1; system < manager->systems + schema->system_count;
         system++) {
        if (system->info->local)
            continue;
        COPY(cursor, system->desc.priority);
        COPY(cursor, system->rank);
        COPY(cursor, system->added);
        COPY(cursor, system->enabled);
        COPY(cursor, system->clock);
        COPY(cursor, system->deferred_count);
    }
    flush(cursor);
}

static uint32_t count_arrays(const WeftSchema *schema, const WeftSnapshotter *module)
{
    return module->array_count ? module->array_count(schema) : 0;
}

/* Ready for the first array of one module. */
static WeftArrays arrays_of(const WeftSnapshot *snapshot, const WeftSnapshotter *const *modules, size_t index)
{
    WeftArrays arrays = {.bytes = snapshot->bytes};
    for (size_t i = 0; i < index; i++)
        arrays.next += count_arrays(snapshot->schema, modules[i]);
    return arrays;
}

/* What becomes of the pieces in a take. */
typedef enum Layout { KEPT, ROOMY, TIGHT } Layout;

/* Returns their top. */
static size_t take_pieces(const WeftManager *manager, const WeftSnapshotter *const *modules,
                          const WeftSnapshot *snapshot, Layout layout, bool writing)
{
    WeftArrays arrays = {.bytes = layout == KEPT || writing ? snapshot->bytes : NULL,
                         .top = snapshot->top,
                         .writing = writing,
                         .roomy = layout != TIGHT};
    if (layout != KEPT) {
        size_t count = 0;
        for (size_t i = 0; modules[i]; i++)
            count += count_arrays(manager->schema, modules[i]);
        arrays.top = (count * sizeof(WeftPiece) + WEFT_CACHE_LINE - 1) / WEFT_CACHE_LINE * WEFT_CACHE_LINE;
        if (writing)
            memset(snapshot->bytes, 0, arrays.top);
    }
    for (size_t i = 0; arrays.top && modules[i]; i++) {
        uint32_t end = arrays.next + count_arrays(manager->schema, modules[i]);
        if (modules[i]->take_arrays)
            modules[i]->take_arrays(manager, &arrays);
        arrays.next = end;
    }
    return arrays.top;
}

/* All that is copied each time. Returns its size. With `snapshot` NULL, only measures. */
static size_t take_the_rest(WeftManager *manager, const WeftSnapshotter *const *modules,
                            WeftSnapshot *snapshot)
{
    Cursor cursor = {.direction = MEASURE};
    if (snapshot)
        cursor = (Cursor){.direction = TAKE, .start = snapshot->bytes + snapshot->top};
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        if (manager->schema->columns[id].local)
            continue;
        WeftExtent extent = weft_extent_of(manager, id);
        take_column(&cursor, manager, id, extent);
        if (snapshot)
            snapshot->extents[id] = extent;
    }
    copy_globals(&cursor, manager, weft_extent_of(manager, WEFT_ENTITIES).end);
    for (size_t i = 0; modules[i]; i++) {
        cursor.at = (cursor.at + 7) / 8 * 8;
        if (snapshot)
            snapshot->module_starts[i] = snapshot->top + cursor.at;
        if (modules[i]->take)
            cursor.at += modules[i]->take(manager, snapshot ? cursor.start + cursor.at : NULL);
    }
    WeftPast past = weft_history_now(manager);
    cursor.at = (cursor.at + 7) / 8 * 8;
    if (snapshot) {
        past.branches = memcpy(cursor.start + cursor.at, past.branches, past.count * sizeof(WeftBranch));
        snapshot->past = past;
    }
    /* Room for all, as the number in use goes up and down. */
    return cursor.at + weft_history_room(manager) * sizeof(WeftBranch);
}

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
    snapshot->on_error = manager->on_error;
    snapshot->user = manager->user;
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
    weft_release(memory, snapshot);
    weft_memory_destroy(memory);
}

const WeftSchema *weft_snapshot_schema(const WeftSnapshot *snapshot)
{
    return snapshot->schema;
}

/* False: out of memory, not yet reported. */
static bool grow(WeftSnapshot *snapshot, size_t size)
{
    if (size <= snapshot->capacity)
        return true;
    unsigned char *bytes = weft_allocate(snapshot->memory, size, WEFT_CACHE_LINE);
    if (!bytes)
        return false;
    weft_release(snapshot->memory, snapshot->bytes);
    snapshot->bytes = bytes;
    snapshot->capacity = size;
    snapshot->taken = false;
    return true;
}

bool weft_snapshot_reserve(WeftManager *manager, WeftSnapshot *snapshot, size_t size)
{
    if (!grow(snapshot, size))
        return weft_out_of_memory(manager, "a snapshot");
    snapshot->reserved = true;
    return true;
}

static bool fits(const WeftManager *manager, const WeftSnapshot *snapshot, Direction direction)
{
    const char *fault = !snapshot                                  ? "is NULL"
                        : snapshot->layout != manager->layout      ? "was made for another schema"
                        : direction == RESTORE && !snapshot->taken ? "was never taken"
                                                                   : NULL;
    return !fault || weft_fail(manager, WEFT_ERROR_MISUSE, "cannot %s a snapshot that %s",
                               direction == TAKE ? "take" : "restore", fault);
}

static bool holds_no_resource(const WeftManager *manager, const WeftSnapshot *snapshot, Direction direction)
{
    const WeftSchema *schema = manager->schema;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        const WeftColumnInfo *info = &schema->columns[id];
        bool is_type = info->kind == WEFT_COLUMN_TYPE;
        /* One that was taken for a save, or of a bare world, may hold what this world does not. */
        if (!info->local && manager->callbacks[is_type ? schema->types[info->index].destroy : info->detach] &&
            (weft_view(manager, id)->count || (direction == RESTORE && snapshot->extents[id].blocks)))
            return weft_fail(
                manager, WEFT_ERROR_MISUSE, "cannot %s a snapshot while a %s, which has %s, is alive",
                direction == TAKE ? "take" : "restore", info->name, is_type ? "on_destroy" : "a detach hook");
    }
    return true;
}

/* Room to spare, for a world that grows a little each frame. */
static size_t with_spare(size_t size)
{
    return size < SIZE_MAX / 2 ? size + size / 4 : size;
}

/* Chooses a layout, and makes room for it. False: out of memory, not yet reported. */
static bool lay_out(WeftManager *manager, const WeftSnapshotter *const *modules, WeftSnapshot *snapshot,
                    Layout *layout)
{
    size_t rest = take_the_rest(manager, modules, NULL);
    *layout = KEPT;
    if (snapshot->taken && take_pieces(manager, modules, snapshot, KEPT, false) + rest <= snapshot->capacity)
        return true;
    size_t roomy = take_pieces(manager, modules, snapshot, ROOMY, false) + rest;
    *layout = ROOMY;
    /* With too little left over, the next layout would soon be due. */
    if (!snapshot->reserved && !snapshot->memory->fixed)
        return roomy + roomy / 8 <= snapshot->capacity || grow(snapshot, with_spare(roomy));
    size_t tight = take_pieces(manager, modules, snapshot, TIGHT, false) + rest;
    if (tight > snapshot->capacity && !grow(snapshot, with_spare(tight)))
        return false;
    *layout = roomy <= snapshot->capacity ? ROOMY : TIGHT;
    return true;
}

static WeftStatus take(WeftManager *manager, const WeftSnapshotter *const *modules, WeftSnapshot *snapshot,
                       bool for_save)
{
    Layout layout;
    if (!weft_require_changeable(manager) || !fits(manager, snapshot, TAKE) ||
        !(for_save || holds_no_resource(manager, snapshot, TAKE)))
        return WEFT_ERROR_MISUSE;
    if (!lay_out(manager, modules, snapshot, &layout)) {
        weft_out_of_memory(manager, "a snapshot");
        return WEFT_ERROR_MEMORY;
    }
    snapshot->top = take_pieces(manager, modules, snapshot, layout, true);
    take_the_rest(manager, modules, snapshot);
    snapshot->taken = true;
    snapshot->clearing = manager->clearing;
    return WEFT_OK;
}

WeftStatus weft_snapshot_take(WeftManager *manager, const WeftSnapshotter *const *modules,
                              WeftSnapshot *snapshot)
{
    return take(manager, modules, snapshot, false);
}

WeftStatus weft_snapshot_take_for_save(WeftManager *manager, const WeftSnapshotter *const *modules,
                                       WeftSnapshot *snapshot)
{
    return take(manager, modules, snapshot, true);
}

/* Reads a snapshot's handles, block by block. */
typedef struct Handles {
    const uint64_t *summary;
    uint32_t end;
    const uint64_t *next_mask;
    const WeftEntity *next;

    /* Of the block that was read last. */
    uint64_t mask;
    WeftSpan part;
    const WeftEntity *values;
} Handles;

static Handles handles_of(const WeftSnapshot *snapshot)
{
    WeftExtent extent = snapshot->extents[WEFT_ENTITIES];
    Cursor cursor = {.direction = MEASURE, .start = snapshot->bytes + snapshot->top};
    const uint64_t *summary = skip_words(&cursor, weft_words_for(extent.end) + extent.blocks);
    return (Handles){.summary = summary,
                     .end = extent.end,
                     .next_mask = summary + weft_words_for(extent.end),
                     .next = (const WeftEntity *)(cursor.start + cursor.at)};
}

/* Call it for each block in turn. */
WEFT_INLINE void read_block(Handles *handles, uint32_t block)
{
    bool held = block < handles->end && (handles->summary[block / 64] & weft_bit(block));
    handles->mask = held ? *handles->next_mask++ : 0;
    handles->part = held ? copied_part(handles->mask) : (WeftSpan){0, 0};
    handles->values = handles->next;
    handles->next += handles->part.count;
}

WEFT_INLINE WeftEntity handle_at(const Handles *handles, uint32_t index)
{
    return handles->values[index - handles->part.first];
}

static bool list_survivors(const WeftManager *manager, WeftRestore *restore)
{
    Handles then = handles_of(restore->snapshot);
    size_t count = 0;
    for (uint32_t i = 0; i < restore->snapshot->extents[WEFT_ENTITIES].blocks; i++)
        count += weft_bit_count(then.next_mask[i]);
    if (!weft_survivors_reserve(manager, &restore->survivors, count))
        return false;
    for (uint32_t block = 0; block < then.end; block++) {
        read_block(&then, block);
        for (uint64_t mask = then.mask; mask; mask &= mask - 1)
            weft_survivors_add(&restore->survivors, handle_at(&then, weft_lowest_bit(mask)));
    }
    return true;
}

static uint64_t vanishing_after_moves(WeftCell now, const WeftSurvivors *survivors)
{
    uint64_t vanishing = 0;
    for (uint64_t mask = now.mask; mask; mask &= mask - 1) {
        uint32_t index = weft_lowest_bit(mask);
        if (weft_survivors_find(survivors, ((const WeftEntity *)now.chunk)[index]) == WEFT_NO_ENTITY)
            vanishing |= weft_bit(index);
    }
    return vanishing;
}

WEFT_INLINE uint64_t vanishing_unmoved(WeftCell now, const Handles *then, WeftEntity shared)
{
    const WeftEntity *handles = now.chunk;
    /* Most blocks are full, and keep all their entities. This finds that out without a branch for each. */
    if ((now.mask & then->mask) == UINT64_MAX) {
        WeftEntity differing = 0;
        WeftEntity borrows = WEFT_DEFERRED;
        for (size_t i = 0; i < 64; i++) {
            differing |= handles[i] ^ then->values[i];
            borrows &= handles[i] - shared;
        }
        if (!differing && borrows)
            return 0;
    }
    uint64_t vanishing = now.mask & ~then->mask;
    for (uint64_t both = now.mask & then->mask; both; both &= both - 1) {
        uint32_t index = weft_lowest_bit(both);
        if (handle_at(then, index) != handles[index] || handles[index] >= shared)
            vanishing |= weft_bit(index);
    }
    return vanishing;
}

void weft_restore_each_vanishing(WeftManager *manager, const WeftRestore *restore,
                                 void (*visit)(WeftManager *manager, uint32_t block, uint64_t mask))
{
    Handles then = handles_of(restore->snapshot);
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
        WeftCell now = *weft_cell(manager, WEFT_ENTITIES, block);
        read_block(&then, block);
        uint64_t vanishing = restore->survivors.moved
                                 ? vanishing_after_moves(now, &restore->survivors)
                                 : vanishing_unmoved(now, &then, restore->survivors.shared);
        if (vanishing)
            visit(manager, block, vanishing);
    }
}

static bool reserve(WeftManager *manager, const WeftSnapshotter *const *modules, const WeftSnapshot *snapshot)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        if (!weft_overwrite_reserve(manager, id, snapshot->extents[id]))
            return false;
    }
    for (size_t i = 0; modules[i]; i++) {
        WeftArrays arrays = arrays_of(snapshot, modules, i);
        if ((modules[i]->reserve &&
             !modules[i]->reserve(manager, snapshot->bytes + snapshot->module_starts[i])) ||
            (modules[i]->reserve_arrays && !modules[i]->reserve_arrays(manager, &arrays)))
            return false;
    }
    return true;
}

/* Leaves all that is no part of the state ready for the snapshot's entities. False: out of memory, not yet
 * reported, and nothing has changed. */
static bool make_way(WeftManager *manager, const WeftSnapshotter *const *modules,
                     const WeftSnapshot *snapshot)
{
    WeftRestore restore = {.snapshot = snapshot, .survivors = weft_survivors_of(manager, snapshot->past)};
    bool ok = (!restore.survivors.moved || list_survivors(manager, &restore)) &&
              reserve(manager, modules, snapshot);
    for (size_t i = 0; ok && modules[i]; i++)
        ok = !modules[i]->prepare || modules[i]->prepare(manager, &restore);
    for (size_t i = 0; ok && modules[i]; i++) {
        if (modules[i]->before_restore)
            modules[i]->before_restore(manager, &restore);
    }
    if (ok) {
        weft_survivors_follow(manager, &restore.survivors, false);
        weft_history_restored(manager, snapshot->past);
    }
    weft_release(manager->memory, restore.survivors.table);
    weft_release(manager->memory, restore.scratch);
    return ok;
}

/* There is room. */
static void overwrite(WeftManager *manager, const WeftSnapshotter *const *modules,
                      const WeftSnapshot *snapshot)
{
    const WeftSchema *schema = manager->schema;
    Cursor cursor = {.direction = RESTORE, .start = snapshot->bytes + snapshot->top};
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (!schema->columns[id].local)
            restore_column(&cursor, manager, id, snapshot->extents[id]);
    }
    copy_globals(&cursor, manager, snapshot->extents[WEFT_ENTITIES].end);
    for (size_t i = 0; modules[i]; i++) {
        WeftArrays arrays = arrays_of(snapshot, modules, i);
        if (modules[i]->restore)
            modules[i]->restore(manager, snapshot->bytes + snapshot->module_starts[i]);
        if (modules[i]->restore_arrays)
            modules[i]->restore_arrays(manager, &arrays);
    }
}

WeftStatus weft_snapshot_restore(WeftManager *manager, const WeftSnapshotter *const *modules,
                                 const WeftSnapshot *snapshot)
{
    if (!weft_require_undriven(manager, "restore a snapshot") || !fits(manager, snapshot, RESTORE) ||
        !holds_no_resource(manager, snapshot, RESTORE))
        return WEFT_ERROR_MISUSE;
    if (!make_way(manager, modules, snapshot)) {
        weft_out_of_memory(manager, "restoring a snapshot");
        return WEFT_ERROR_MEMORY;
    }
    overwrite(manager, modules, snapshot);
    weft_overwrite_finish(manager);
    weft_listeners_sync(manager);
    return WEFT_OK;
}

bool weft_snapshot_show(WeftManager *manager, const WeftSnapshotter *const *modules,
                        const WeftSnapshot *snapshot)
{
    if (!reserve(manager, modules, snapshot))
        return false;
    overwrite(manager, modules, snapshot);
    manager->edits++;
    for (size_t i = 0; modules[i]; i++) {
        WeftArrays arrays = arrays_of(snapshot, modules, i);
        if (modules[i]->show &&
            !modules[i]->show(manager, snapshot->bytes + snapshot->module_starts[i], &arrays))
            return false;
    }
    return true;
}
