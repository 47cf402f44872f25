#include "modules/changes/changes.h"

#include "base/bytes.h"
#include "base/error.h"
#include "modules/lists/lists.h"
#include "schedule/system.h"
#include "storage/extent.h"
#include "value/fields.h"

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
    if (system->by_stamps)
        members &= weft_changes_due_slots(manager, run->system, block);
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

static bool is_list(const WeftManager *manager, const WeftSeenInfo *info)
{
    return weft_item_type(manager->schema->columns[info->seen].type) != NULL;
}

static bool is_stamped(const WeftManager *manager, const WeftSeenInfo *info)
{
    return weft_column_is_tracked(manager, info->seen);
}

static void forget(WeftManager *manager, WeftComponentId seen, uint32_t slot)
{
    weft_tell_dropped(manager, seen, slot);
    weft_column_erase(manager, seen, slot);
}

bool weft_changes_copy(WeftManager *manager, const WeftSeenInfo *info, uint32_t slot, bool is_first)
{
    const WeftType *type = manager->schema->columns[info->seen].type;
    return weft_value_assign(manager, type, weft_value(manager, info->seen, slot, type->size),
                             weft_value(manager, info->component, slot, type->size), is_first);
}

/* Without the memory the entity is new, and is visited again. */
static void see(WeftManager *manager, const WeftSeenInfo *info, uint32_t slot)
{
    bool is_first = !weft_holds(manager, info->seen, slot);
    if (is_first && !weft_column_make_room(manager, info->seen, slot / 64)) {
        weft_changes(manager)->systems[info->system].began = 0;
        return;
    }
    if (is_first)
        weft_column_insert(manager, info->seen, slot);
    else if (is_stamped(manager, info))
        weft_stamp_exposed(manager, info->seen, slot);
    if (!weft_changes_copy(manager, info, slot, is_first)) {
        weft_changes(manager)->systems[info->system].began = 0;
        forget(manager, info->seen, slot);
        weft_out_of_memory(manager, manager->schema->columns[info->seen].name);
    }
}

void weft_changes_note(const WeftRun *run, WeftEntity entity)
{
    WeftManager *manager = run->manager;
    const WeftChangedSystem *system = &weft_changes(manager)->systems[run->system];
    const WeftSeenInfo *table = weft_changes_table(manager)->seen;
    uint32_t slot = weft_slot(entity);
    for (const WeftSeenInfo *info = table + system->first; info < table + system->end; info++) {
        size_t size = manager->schema->columns[info->component].size;
        if (weft_has(manager, info->seen, entity) && !(system->has_lists && is_list(manager, info))) {
            weft_copy_value(weft_value(manager, info->seen, slot, size),
                            weft_value(manager, info->component, slot, size), size);
            if (is_stamped(manager, info) && !manager->systems[run->system].info->runner)
                weft_column_stamp(manager, info->seen, slot);
        } else if (!manager->systems[run->system].info->runner &&
                   weft_has(manager, info->component, entity)) {
            see(manager, info, slot);
        }
    }
}

/* NULL if the system has no `changed`, or does not run. */
static WeftChangedSystem *changed_system(const WeftManager *manager, WeftSystemId id)
{
    if (id >= manager->schema->system_count || !manager->systems[id].loop)
        return NULL;
    WeftChangedSystem *system = &weft_changes(manager)->systems[id];
    return system->first < system->end ? system : NULL;
}

static bool reserve(const WeftRun *run, const WeftSeenInfo *info)
{
    WeftManager *manager = run->manager;
    uint32_t length = weft_view(manager, info->component)->length;
    uint32_t needed = weft_extent_of(manager, info->seen).blocks;
    for (WeftWalk walk = weft_walk(manager, run->query); weft_changes_walk(&walk, run->system);)
        needed += walk.ahead && !weft_mask(manager, info->seen, walk.block);
    uint32_t ahead = needed + needed / 2 < length ? needed + needed / 2 : length;
    return weft_column_grow(manager, info->seen, length) &&
           (needed <= weft_view(manager, info->seen)->chunk_count ||
            weft_column_reserve(manager, info->seen, ahead));
}

static bool begin_turn(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    WeftChangedSystem *system = changed_system(manager, run->system);
    if (system && system->by_stamps)
        system->began = weft_look(manager);
    if (!system || system->settled == manager->edits + 1)
        return true;
    for (uint32_t index = system->first; index < system->end; index++) {
        if (!reserve(run, &weft_changes_table(manager)->seen[index]))
            return weft_fail(manager, WEFT_ERROR_MEMORY,
                             "out of memory for what %s has seen, so it did not run",
                             manager->schema->systems[run->system].name);
    }
    if (!manager->systems[run->system].info->runner)
        system->settled = manager->edits + 1;
    return true;
}

/* A worker may not add to a column or allocate, so a parallel system's new entities and its lists are entered
 * now. Nor may it stamp. */
static void finish_after_threads(WeftManager *manager, WeftSystemId id, WeftChangedSystem *system)
{
    if (system->settled == manager->edits + 1 && !system->has_lists && !weft_has_stamps(manager))
        return;
    const WeftQuery *query = &manager->schema->systems[id].query;
    for (WeftWalk walk = weft_walk(manager, query); weft_changes_walk(&walk, id);) {
        uint64_t members = walk.ahead;
        for (uint32_t index = system->first; index < system->end; index++) {
            const WeftSeenInfo *info = &weft_changes_table(manager)->seen[index];
            uint64_t seen = members & weft_mask(manager, info->seen, walk.block);
            uint64_t due = members ^ seen;
            if (is_list(manager, info))
                due |= weft_changes_unread(manager, index, walk.block, seen);
            else if (seen && is_stamped(manager, info))
                weft_column_stamp_now(manager, info->seen, walk.block, seen);
            for (; due; due &= due - 1)
                see(manager, info, walk.block * 64 + weft_lowest_bit(due));
        }
    }
    system->settled = manager->edits + 1;
}

static void end_turn(WeftManager *manager, WeftSystemId id)
{
    WeftChangedSystem *system = changed_system(manager, id);
    if (!system)
        return;
    if (manager->systems[id].info->runner)
        finish_after_threads(manager, id, system);
    system->due.since = system->began;
    system->restored = false;
}

static void member_changed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (weft_holds(manager, id, slot))
        return;
    for (const WeftSeen *seen = weft_changes(manager)->of_component[id]; seen; seen = seen->next) {
        if (weft_holds(manager, seen->column, slot))
            forget(manager, seen->column, slot);
    }
}

/* A restore leaves alone what a local system has seen of the state. But the component may be gone, and a
 * list's items are, as their pool has started again. */
static void forget_what_is_gone(WeftManager *manager, const WeftSeenInfo *info)
{
    WeftTime since = weft_changes(manager)->systems[info->system].due.since;
    bool by_stamps = info->by_stamps && !is_list(manager, info) && !weft_everything_written(manager, since);
    const WeftColumn *seen = weft_view(manager, info->seen);
    for (uint32_t word = 0; word < weft_words_for(seen->length); word++) {
        uint64_t blocks = by_stamps ? weft_written_blocks(manager, info->component, word, since) : UINT64_MAX;
        for (blocks &= seen->summary[word]; blocks; blocks &= blocks - 1) {
            uint32_t block = word * 64 + weft_lowest_bit(blocks);
            uint64_t kept = is_list(manager, info) ? 0 : weft_mask(manager, info->component, block);
            if (seen->cells[block].mask & ~kept)
                weft_column_erase_all(manager, info->seen, block, seen->cells[block].mask & ~kept);
        }
    }
}

static void overwritten(WeftManager *manager)
{
    const WeftChangesTable *table = weft_changes_table(manager);
    const WeftColumnInfo *columns = manager->schema->columns;
    for (const WeftSeenInfo *info = table->seen; info < table->seen + table->count; info++) {
        weft_changes(manager)->systems[info->system].restored = true;
        if (columns[info->seen].local && !columns[info->component].local)
            forget_what_is_gone(manager, info);
    }
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftChanges *changes = weft_changes(manager);
    const WeftChangesTable *table = weft_changes_table(manager);
    if (!WEFT_GROW(manager, changes->seen, table->count) ||
        !WEFT_GROW(manager, changes->of_component, weft_last_public_column(manager->schema) + 1) ||
        !WEFT_GROW(manager, changes->systems, manager->schema->system_count))
        return false;
    for (uint32_t index = 0; index < table->count; index++) {
        const WeftSeenInfo *info = &table->seen[index];
        WeftSeen *seen = &changes->seen[index];
        *seen = (WeftSeen){.next = changes->of_component[info->component], .column = info->seen};
        changes->of_component[info->component] = seen;
        WeftChangedSystem *system = &changes->systems[info->system];
        if (!system->end)
            *system = (WeftChangedSystem){.first = index, .by_stamps = info->by_stamps, .due.plain = true};
        system->end = index + 1;
        system->has_lists |= is_list(manager, info);
        weft_module_follow(manager, WEFT_MODULE_CHANGES, info->component);
        if (!weft_scanner_init(&seen->scanner, manager->memory, manager->schema->columns[info->seen].type,
                               false))
            return false;
        system->due.plain &= weft_scanner_is_plain(&seen->scanner);
        system->due.has_floats |= seen->scanner.has_floats;
    }
    return true;
}

const WeftModuleOps weft_changes_module = {
    .data_size = sizeof(WeftChanges),
    .create = create,
    .overwritten = overwritten,
    .member_changed = member_changed,
    .begin_turn = begin_turn,
    .end_turn = end_turn,
};
