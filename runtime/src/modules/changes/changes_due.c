/* Where a system with `changed` has to look, by the stamps. */
#include "modules/changes/changes.h"
#include "storage/fetching.h"

static bool is_all_due(const WeftManager *manager, const WeftChangedSystem *system)
{
    return !system->by_stamps || weft_everything_written(manager, system->due.since);
}

WeftDue weft_changes_due(const WeftRun *run)
{
    const WeftChangedSystem *system = &weft_changes(run->manager)->systems[run->system];
    WeftDue due = system->due;
    due.has_more = system->restored || is_all_due(run->manager, system);
    return due;
}

uint32_t weft_changes_fetch(const WeftRun *run, uint32_t block, uint32_t end)
{
    const WeftManager *manager = run->manager;
    const WeftChangedSystem *system = &weft_changes(manager)->systems[run->system];
    const WeftSeenInfo *info = &weft_changes_table(manager)->seen[system->first];
    const WeftColumn *seen = weft_view(manager, info->seen);
    WeftFetching each = weft_fetching(manager, info->component, system->due.since, block, end);
    while (weft_fetching_next(manager, &each)) {
        if (each.block < seen->length) {
            WEFT_PREFETCH((uintptr_t)seen->cells[each.block].chunk + each.offset);
            WEFT_PREFETCH(&seen->stamps.cells[each.block]);
        }
    }
    return each.next;
}

/* The slots of a block; or with `is_word`, the blocks of a word. */
WEFT_INLINE uint64_t written_at(const WeftManager *manager, WeftComponentId id, bool is_word, uint32_t at,
                                WeftTime since)
{
    return is_word ? weft_written_blocks(manager, id, at, since) : weft_written_slots(manager, id, at, since);
}

WEFT_INLINE uint64_t written_in_any(const WeftManager *manager, WeftSystemId id, bool is_word, uint32_t at)
{
    const WeftChangedSystem *system = &weft_changes(manager)->systems[id];
    const WeftQuery *query = &manager->schema->systems[id].query;
    if (is_all_due(manager, system))
        return UINT64_MAX;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < query->all + query->any + query->none; i++)
        bits |= written_at(manager, query->columns[i], is_word, at, system->due.since);
    for (uint32_t index = system->first; system->restored && index < system->end; index++)
        bits |=
            written_at(manager, weft_changes(manager)->seen[index].column, is_word, at, system->due.since);
    return bits;
}

uint64_t weft_changes_due_slots(const WeftManager *manager, WeftSystemId id, uint32_t block)
{
    return written_in_any(manager, id, false, block);
}

WeftBlocks weft_changes_due_blocks(const WeftManager *manager, WeftSystemId id, uint32_t from, uint32_t end)
{
    const WeftQuery *query = &manager->schema->systems[id].query;
    for (uint32_t i = 0; i < query->all; i++) {
        if (end > weft_view(manager, query->columns[i])->length)
            end = weft_view(manager, query->columns[i])->length;
    }
    uint64_t wanted = UINT64_MAX << from % 64;
    for (uint32_t word = from / 64; word * 64 < end; word++, wanted = UINT64_MAX) {
        uint64_t bits = end - word * 64 < 64 ? wanted & (weft_bit(end) - 1) : wanted;
        for (uint32_t i = 0; i < query->all; i++)
            bits &= weft_view(manager, query->columns[i])->summary[word];
        if (bits && (bits &= written_in_any(manager, id, true, word)) != 0)
            return (WeftBlocks){bits, word * 64, false};
    }
    return (WeftBlocks){0, 0, true};
}

bool weft_changes_walk(WeftWalk *walk, WeftSystemId id)
{
    bool by_stamps = weft_changes(walk->manager)->systems[id].by_stamps;
    if (!(by_stamps ? weft_walk_due(walk, id) : weft_walk_block(walk)))
        return false;
    walk->ahead = weft_query_mask(walk->manager, walk->query, walk->block);
    if (by_stamps)
        walk->ahead &= weft_changes_due_slots(walk->manager, id, walk->block);
    return true;
}
