/* A snapshot is a tape of raw memory: per column its summary, masks and chunks, then all the rest. One
 * function lists that rest for measuring, taking and restoring alike, so that they cannot disagree. */
#include "event.h"
#include "identity.h"
#include "listener.h"
#include "memory.h"
#include "refill.h"
#include "report.h"
#include "system.h"

#include <string.h>
#include <weft/internal/state.h>

struct WeftSnapshot {
    WeftMemory *memory;
    const WeftSchema *schema;
    const WeftUuidFeature *uuids;
    uint32_t uuid_count;
    size_t *event_counts;
    WeftExtent *extents; /* by column */
    unsigned char *tape; /* NULL until it is first taken */
    size_t capacity;
};

typedef enum Direction { MEASURE, TAKE, RESTORE } Direction;

typedef struct Tape {
    Direction direction;
    unsigned char *start;
    size_t at;
    /* Neighbouring pieces of the world wait here, to be copied at once. */
    unsigned char *pending;
    size_t pending_size;
} Tape;

WEFT_INLINE void flush(Tape *tape)
{
    if (tape->pending_size && tape->direction == TAKE)
        memcpy(tape->start + tape->at, tape->pending, tape->pending_size);
    if (tape->pending_size && tape->direction == RESTORE)
        memcpy(tape->pending, tape->start + tape->at, tape->pending_size);
    tape->at += tape->pending_size;
    tape->pending_size = 0;
}

WEFT_INLINE void copy(Tape *tape, void *piece, size_t size)
{
    if (!tape->pending_size || tape->pending + tape->pending_size != piece) {
        flush(tape);
        tape->pending = piece;
    }
    tape->pending_size += size;
}

/* Words that the caller fills or reads itself. What follows starts on a cache line, as chunks do. */
static uint64_t *set_aside(Tape *tape, size_t words)
{
    flush(tape);
    size_t at = (tape->at + 7) / 8 * 8;
    tape->at = (at + words * 8 + WEFT_CACHE_LINE - 1) / WEFT_CACHE_LINE * WEFT_CACHE_LINE;
    return tape->start ? (uint64_t *)(tape->start + at) : NULL;
}

/* A chunk that is less than half used is copied from its first member to its last, and others whole. */
WEFT_INLINE void copy_chunk(Tape *tape, WeftCell cell, size_t size)
{
    bool whole = cell.mask == UINT64_MAX || weft_bit_count(cell.mask) >= 32;
    uint32_t first = whole ? 0 : weft_lowest_bit(cell.mask);
    uint32_t end = whole ? 64 : weft_bit_length(cell.mask);
    copy(tape, (unsigned char *)cell.chunk + first * size, (end - first) * size);
}

static void take_column(Tape *shared, const WeftManager *manager, WeftComponentId id, WeftExtent extent)
{
    const WeftColumn column = *weft_view(manager, id);
    size_t size = manager->schema->columns[id].size;
    uint32_t words = weft_words_for(extent.end);
    uint64_t *next = set_aside(shared, words + extent.blocks);
    /* For the room that a dense column takes, a bound will do. */
    if (!next && column.count >= extent.blocks * 32) {
        shared->at += (size_t)extent.blocks * 64 * size;
        return;
    }
    for (uint32_t word = 0; next && word < words; word++)
        *next++ = column.summary[word];
    Tape tape = *shared; /* which no store to `next` can touch */
    WEFT_EACH_BLOCK (block, column.summary, extent.end) {
        WeftCell cell = column.cells[block];
        if (next)
            *next++ = cell.mask;
        if (size)
            copy_chunk(&tape, cell, size);
    }
    *shared = tape;
}

static void restore_column(Tape *tape, WeftManager *manager, WeftComponentId id, WeftExtent extent)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    bool hooked = manager->callbacks[info->attach] != NULL;
    const uint64_t *summary = set_aside(tape, weft_words_for(extent.end) + extent.blocks);
    const uint64_t *mask = summary + weft_words_for(extent.end);
    weft_refill_keep(manager, id, summary, extent.end);
    WEFT_EACH_BLOCK (block, summary, extent.end) {
        WeftCell cell = {*mask, weft_refill_place(manager, id, block, *mask)};
        if (info->size)
            copy_chunk(tape, cell, info->size);
        if (hooked)
            weft_column(manager, id)->marks[block].attached = *mask;
        mask++;
    }
}

#define COPY(tape, place) copy(tape, &(place), sizeof(place))

static void copy_rest(Tape *tape, WeftManager *manager, uint32_t blocks)
{
    const WeftSchema *schema = manager->schema;
    COPY(tape, manager->next_handle);
    COPY(tape, manager->link_count);
    COPY(tape, manager->uuid_key);
    copy(tape, manager->homes, blocks * sizeof *manager->homes);
    copy(tape, manager->clocks, schema->phase_count * sizeof *manager->clocks);
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (!schema->singletons[id].local)
            copy(tape, manager->singletons[id], schema->singletons[id].type->size);
    }
    for (uint32_t id = 0; id < schema->event_count; id++) {
        if (!schema->events[id].local)
            copy(tape, manager->events[id].records,
                 manager->events[id].count * weft_event_record_size(&schema->events[id]));
    }
    for (WeftSystem *system = manager->systems + 1; system < manager->systems + schema->system_count;
         system++) {
        COPY(tape, system->desc.priority);
        COPY(tape, system->rank);
        COPY(tape, system->added);
        COPY(tape, system->enabled);
        COPY(tape, system->clock);
        COPY(tape, system->deferred_count);
        COPY(tape, system->event_read);
    }
    flush(tape);
}

static size_t take_all(Tape tape, WeftManager *manager, WeftExtent *extents)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        WeftExtent extent = weft_extent_of(manager, id);
        take_column(&tape, manager, id, extent);
        if (extents)
            extents[id] = extent;
    }
    copy_rest(&tape, manager, weft_extent_of(manager, WEFT_ENTITIES).end);
    return tape.at;
}

WeftSnapshot *weft_snapshot_create(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    size_t tables = schema->event_count * sizeof(size_t) + schema->column_count * sizeof(WeftExtent);
    WeftSnapshot *snapshot = weft_allocate_zeroed(manager->memory, sizeof *snapshot + tables, 0);
    if (!snapshot) {
        weft_out_of_memory(manager, "a snapshot");
        return NULL;
    }
    snapshot->memory = weft_memory_share(manager->memory);
    snapshot->schema = schema;
    snapshot->event_counts = (size_t *)(snapshot + 1);
    snapshot->extents = (WeftExtent *)(snapshot->event_counts + schema->event_count);
    return snapshot;
}

void weft_snapshot_destroy(WeftSnapshot *snapshot)
{
    if (!snapshot)
        return;
    WeftMemory *memory = snapshot->memory;
    weft_release(memory, snapshot->tape);
    weft_release(memory, snapshot);
    weft_memory_destroy(memory);
}

static bool allowed(const WeftManager *manager, const WeftSnapshot *snapshot, Direction direction)
{
    const WeftSchema *schema = manager->schema;
    const char *verb = direction == TAKE ? "take" : "restore";
    const char *fault = !snapshot                                 ? "is NULL"
                        : snapshot->schema != schema              ? "was made for another schema"
                        : direction == RESTORE && !snapshot->tape ? "was never taken"
                                                                  : NULL;
    if (fault)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "cannot %s a snapshot that %s", verb, fault);
    for (WeftComponentId id = 1; id < schema->uuid_column; id++) {
        const WeftColumnInfo *info = &schema->columns[id];
        bool is_type = info->kind == WEFT_COLUMN_TYPE;
        /* A snapshot of a bare world may hold what this one could not have put in it. */
        if (manager->callbacks[is_type ? schema->types[info->index].destroy : info->detach] &&
            (weft_view(manager, id)->count || (direction == RESTORE && snapshot->extents[id].blocks)))
            return weft_fail(manager, WEFT_ERROR_MISUSE,
                             "cannot %s a snapshot while a %s, which has %s, is alive", verb, info->name,
                             is_type ? "on_destroy" : "a detach hook");
    }
    return true;
}

WeftStatus weft_snapshot_take(WeftManager *manager, WeftSnapshot *snapshot)
{
    if (!allowed(manager, snapshot, TAKE))
        return WEFT_ERROR_MISUSE;
    size_t size = take_all((Tape){.direction = MEASURE}, manager, NULL);
    if (size > snapshot->capacity) {
        /* Room to spare, for a world that grows a little each frame. */
        size += size / 4;
        unsigned char *tape = weft_allocate(snapshot->memory, size, WEFT_CACHE_LINE);
        if (!tape) {
            weft_out_of_memory(manager, "a snapshot");
            return WEFT_ERROR_MEMORY;
        }
        weft_release(snapshot->memory, snapshot->tape);
        snapshot->tape = tape;
        snapshot->capacity = size;
    }
    take_all((Tape){.direction = TAKE, .start = snapshot->tape}, manager, snapshot->extents);
    for (uint32_t id = 0; id < manager->schema->event_count; id++)
        snapshot->event_counts[id] = manager->schema->events[id].local ? 0 : manager->events[id].count;
    snapshot->uuids = manager->uuids;
    snapshot->uuid_count = weft_view(manager, manager->schema->uuid_column)->count;
    return WEFT_OK;
}

static bool reserve(WeftManager *manager, const WeftSnapshot *snapshot)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        if (!weft_refill_reserve(manager, id, snapshot->extents[id]))
            return false;
    }
    for (uint32_t id = 0; id < manager->schema->event_count; id++) {
        if (!weft_refill_reserve_events(manager, id, snapshot->event_counts[id]))
            return false;
    }
    return !snapshot->uuid_count || snapshot->uuids->reserve(manager, snapshot->uuid_count);
}

/* Ends the turn in which the snapshot was taken, if any, and numbers the records as this world's. */
static void resume_events(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    for (WeftSystem *system = manager->systems + 1; system < manager->systems + schema->system_count;
         system++) {
        if (system->event_read && !system->info->event->local)
            schema->features.events->consume(manager, system->info, system->event_read);
        system->event_read = 0;
    }
    for (uint32_t id = 0; id < schema->event_count; id++) {
        for (size_t index = 0; !schema->events[id].local && index < manager->events[id].count; index++)
            *weft_event_record(manager, id, index) = manager->events[id].sent++;
    }
}

WeftStatus weft_snapshot_restore(WeftManager *manager, const WeftSnapshot *snapshot)
{
    const WeftSchema *schema = manager->schema;
    if (!weft_require_idle(manager, "restore a snapshot") || !allowed(manager, snapshot, RESTORE))
        return WEFT_ERROR_MISUSE;
    if (!reserve(manager, snapshot)) {
        weft_out_of_memory(manager, "restoring a snapshot");
        return WEFT_ERROR_MEMORY;
    }
    Tape tape = {.direction = RESTORE, .start = snapshot->tape};
    for (WeftComponentId id = 0; id < schema->column_count; id++)
        restore_column(&tape, manager, id, snapshot->extents[id]);
    for (uint32_t id = 0; id < schema->event_count; id++) {
        if (!schema->events[id].local)
            manager->events[id].count = snapshot->event_counts[id];
    }
    copy_rest(&tape, manager, snapshot->extents[WEFT_ENTITIES].end);
    resume_events(manager);
    weft_refill_finish(manager);
    weft_listeners_sync(manager);
    if (snapshot->uuid_count)
        snapshot->uuids->reindex(manager);
    return WEFT_OK;
}
