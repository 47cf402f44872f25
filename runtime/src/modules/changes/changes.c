#include "modules/changes/changes.h"

#include "base/bytes.h"
#include "base/error.h"
#include "schedule/system.h"
#include "storage/extent.h"

#include <string.h>
#include <weft/internal/walk.h>

WEFT_INLINE uint32_t first_unread(const WeftManager *manager, uint32_t index, uint32_t block,
                                  uint64_t members)
{
    const WeftSeenInfo *info = &weft_changes_table(manager)->seen[index];
    if (!members)
        return 64;
    return weft_scan(&weft_changes(manager)->seen[index].scanner,
                     weft_cell(manager, info->component, block)->chunk,
                     weft_cell(manager, info->seen, block)->chunk, members);
}

uint64_t weft_changes_unread(const WeftManager *manager, uint32_t index, uint32_t block, uint64_t members)
{
    uint64_t unread = 0;
    for (uint32_t at; (at = first_unread(manager, index, block, members)) < 64;
         members &= (UINT64_MAX - 1) << at)
        unread |= weft_bit(at);
    return unread;
}

uint32_t weft_changes_next(const WeftRun *run, uint32_t block, uint64_t members)
{
    const WeftManager *manager = run->manager;
    const WeftChangedSystem *system = &weft_changes(manager)->systems[run->system];
    uint32_t first = 64;
    for (uint32_t index = system->first; index < system->end; index++) {
        uint64_t unseen = members & ~weft_mask(manager, weft_changes(manager)->seen[index].column, block);
        if (unseen) {
            first = weft_lowest_bit(unseen);
            members &= weft_bit(first) - 1;
        }
        uint32_t unread = first_unread(manager, index, block, members);
        if (unread < first) {
            first = unread;
            members &= weft_bit(first) - 1;
        }
    }
    return first;
}

static void copy_value(WeftManager *manager, const WeftSeenInfo *info, uint32_t slot)
{
    size_t size = manager->schema->columns[info->component].size;
    weft_copy_value(weft_value(manager, info->seen, slot, size),
                    weft_value(manager, info->component, slot, size), size);
}

/* Without the memory the entity stays new, and is visited again. */
static void see_for_the_first_time(WeftManager *manager, const WeftSeenInfo *info, uint32_t slot)
{
    if (!weft_column_make_room(manager, info->seen, slot / 64))
        return;
    weft_column_insert(manager, info->seen, slot);
    copy_value(manager, info, slot);
}

void weft_changes_note(const WeftRun *run, WeftEntity entity)
{
    WeftManager *manager = run->manager;
    const WeftChangedSystem *system = &weft_changes(manager)->systems[run->system];
    const WeftSeenInfo *table = weft_changes_table(manager)->seen;
    for (const WeftSeenInfo *info = table + system->first; info < table + system->end; info++) {
        if (weft_has(manager, info->seen, entity))
            copy_value(manager, info, weft_slot(entity));
        else if (!manager->systems[run->system].info->runner && weft_has(manager, info->component, entity))
            see_for_the_first_time(manager, info, weft_slot(entity));
    }
}

/* A worker may not add to a column, so a parallel system's new entities are entered when its turn ends. */
static WeftChangedSystem *with_newcomers(const WeftManager *manager, WeftSystemId id)
{
    if (id >= manager->schema->system_count || !manager->systems[id].info->runner ||
        !manager->systems[id].loop)
        return NULL;
    WeftChangedSystem *system = &weft_changes(manager)->systems[id];
    return system->first < system->end && system->settled != manager->changes + 1 ? system : NULL;
}

static bool reserve(WeftManager *manager, const WeftSeenInfo *info)
{
    uint32_t length = weft_view(manager, info->component)->length;
    uint32_t needed = weft_extent_of(manager, info->component).blocks;
    uint32_t ahead = needed + needed / 2 < length ? needed + needed / 2 : length;
    return weft_column_grow(manager, info->seen, length) &&
           (needed <= weft_view(manager, info->seen)->chunk_count ||
            weft_column_reserve(manager, info->seen, ahead));
}

static bool begin_turn(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    const WeftChangedSystem *system = with_newcomers(manager, run->system);
    for (uint32_t index = system ? system->first : 0; system && index < system->end; index++) {
        if (!reserve(manager, &weft_changes_table(manager)->seen[index]))
            return weft_fail(manager, WEFT_ERROR_MEMORY,
                             "out of memory for what %s has seen, so it did not run",
                             manager->schema->systems[run->system].name);
    }
    return true;
}

static void end_turn(WeftManager *manager, WeftSystemId id)
{
    WeftChangedSystem *system = with_newcomers(manager, id);
    if (!system)
        return;
    const WeftQuery *query = &manager->schema->systems[id].query;
    const WeftSeenInfo *table = weft_changes_table(manager)->seen;
    for (WeftWalk walk = weft_walk(manager, query); weft_walk_block(&walk);) {
        uint64_t members = weft_query_mask(manager, query, walk.block);
        for (const WeftSeenInfo *info = table + system->first; info < table + system->end; info++) {
            for (uint64_t unseen = members & ~weft_mask(manager, info->seen, walk.block); unseen;
                 unseen &= unseen - 1)
                see_for_the_first_time(manager, info, walk.block * 64 + weft_lowest_bit(unseen));
        }
    }
    system->settled = manager->changes + 1;
}

static void member_changed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (weft_holds(manager, id, slot))
        return;
    for (const WeftSeen *seen = weft_changes(manager)->of_component[id]; seen; seen = seen->next) {
        if (weft_holds(manager, seen->column, slot))
            weft_column_erase(manager, seen->column, slot);
    }
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftChanges *changes = weft_changes(manager);
    const WeftChangesTable *table = weft_changes_table(manager);
    if (!WEFT_GROW(manager, changes->seen, table->count) ||
        !WEFT_GROW(manager, changes->of_component, manager->schema->first_hidden) ||
        !WEFT_GROW(manager, changes->systems, manager->schema->system_count))
        return false;
    for (uint32_t index = 0; index < table->count; index++) {
        const WeftSeenInfo *info = &table->seen[index];
        WeftSeen *seen = &changes->seen[index];
        *seen = (WeftSeen){.next = changes->of_component[info->component], .column = info->seen};
        changes->of_component[info->component] = seen;
        if (!changes->systems[info->system].end)
            changes->systems[info->system].first = index;
        changes->systems[info->system].end = index + 1;
        weft_module_follow(manager, WEFT_MODULE_CHANGES, info->component);
        if (!weft_scanner_init(&seen->scanner, manager->memory,
                               manager->schema->columns[info->component].type, false))
            return false;
    }
    return true;
}

const WeftModuleOps weft_changes_module = {
    .state_size = sizeof(WeftChanges),
    .create = create,
    .member_changed = member_changed,
    .begin_turn = begin_turn,
    .end_turn = end_turn,
};
