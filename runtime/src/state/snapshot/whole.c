#include "state/snapshot/whole.h"

#include "base/memory.h"
#include "schedule/system.h"

#include <string.h>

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

WEFT_INLINE void copy_chunk(Cursor *cursor, WeftCell cell, size_t size)
{
    if (WEFT_IS_BOXED(size)) {
        for (uint64_t mask = cell.mask; mask; mask &= mask - 1)
            copy(cursor, weft_chunk_value(cell.chunk, weft_lowest_bit(mask), size), size);
        return;
    }
    WeftSpan part = weft_copied_part(cell.mask);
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

/* These two serve measuring, taking and restoring alike, so that they cannot disagree. */
static void copy_counters(Cursor *cursor, WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    COPY(cursor, manager->next_handle);
    for (WeftPhaseId id = 0; id < schema->phase_count; id++) {
        if (!schema->phases[id].local)
            COPY(cursor, manager->clocks[id]);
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

static void copy_globals(Cursor *cursor, WeftManager *manager, uint32_t blocks)
{
    const WeftSchema *schema = manager->schema;
    if (!weft_has_stamps(manager))
        copy(cursor, manager->block_types, blocks * sizeof *manager->block_types);
    for (uint32_t id = 0; !weft_has_stamps(manager) && id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            copy(cursor, manager->singletons[id], schema->singletons[id].type->size);
    }
    copy_counters(cursor, manager);
}

size_t weft_counters_take(WeftManager *manager, void *to)
{
    Cursor cursor = {.direction = to ? TAKE : MEASURE, .start = to};
    copy_counters(&cursor, manager);
    return cursor.at;
}

void weft_counters_restore(WeftManager *manager, const void *from)
{
    copy_counters(&(Cursor){.direction = RESTORE, .start = (unsigned char *)from}, manager);
}

size_t weft_whole_take(WeftManager *manager, WeftSnapshot *snapshot)
{
    Cursor cursor = {.direction = MEASURE};
    uint32_t blocks = 0;
    if (snapshot)
        cursor = (Cursor){.direction = TAKE, .start = snapshot->bytes + snapshot->top};
    for (WeftComponentId id = 0; !weft_has_stamps(manager) && id < manager->schema->column_count; id++) {
        if (manager->schema->columns[id].local)
            continue;
        WeftExtent extent = weft_extent_of(manager, id);
        take_column(&cursor, manager, id, extent);
        if (id == WEFT_ENTITIES)
            blocks = extent.end;
        if (snapshot)
            snapshot->extents[id] = extent;
    }
    copy_globals(&cursor, manager, blocks);
    return cursor.at;
}

void weft_whole_restore(WeftManager *manager, const WeftSnapshot *snapshot)
{
    Cursor cursor = {.direction = RESTORE, .start = snapshot->bytes + snapshot->top};
    for (WeftComponentId id = 0; !weft_has_stamps(manager) && id < manager->schema->column_count; id++) {
        if (!manager->schema->columns[id].local)
            restore_column(&cursor, manager, id, snapshot->extents[id]);
    }
    copy_globals(&cursor, manager, snapshot->extents[WEFT_ENTITIES].end);
}

WeftWholeHandles weft_whole_handles(const WeftSnapshot *snapshot)
{
    WeftExtent extent = snapshot->extents[WEFT_ENTITIES];
    Cursor cursor = {.direction = MEASURE, .start = snapshot->bytes + snapshot->top};
    const uint64_t *summary = skip_words(&cursor, weft_words_for(extent.end) + extent.blocks);
    return (WeftWholeHandles){summary, summary + weft_words_for(extent.end),
                              (const WeftEntity *)(cursor.start + cursor.at)};
}
