/* Which of a world's entities a snapshot holds. */
#include "base/memory.h"
#include "state/snapshot/kept.h"
#include "state/snapshot/whole.h"

/* Reads a snapshot's handles, block by block. */
typedef struct Handles {
    const unsigned char *bytes; /* NULL unless it keeps its columns */
    WeftWholeHandles next;
    uint32_t end;

    /* Of the block that was read last. */
    uint64_t mask;
    uint32_t first;
    const WeftEntity *values;
} Handles;

static Handles handles_of(const WeftManager *manager, const WeftSnapshot *snapshot)
{
    if (weft_has_stamps(manager))
        return (Handles){.bytes = snapshot->bytes};
    return (Handles){.next = weft_whole_handles(snapshot), .end = snapshot->extents[WEFT_ENTITIES].end};
}

/* Without `bytes`, call it for each block in turn. */
WEFT_INLINE void read_handles(Handles *handles, uint32_t block)
{
    if (handles->bytes) {
        WeftKeptCell cell = weft_kept_cell(weft_kept_column(handles->bytes, WEFT_ENTITIES), block);
        handles->mask = cell.mask;
        handles->first = cell.room ? weft_lowest_bit(cell.room) : 0;
        handles->values = (const WeftEntity *)(handles->bytes + cell.at);
        return;
    }
    bool held = block < handles->end && (handles->next.summary[block / 64] & weft_bit(block));
    handles->mask = held ? *handles->next.masks++ : 0;
    WeftSpan part = held ? weft_copied_part(handles->mask) : (WeftSpan){0, 0};
    handles->first = part.first;
    handles->values = handles->next.values;
    handles->next.values += part.count;
}

WEFT_INLINE WeftEntity handle_at(const Handles *handles, uint32_t index)
{
    return handles->values[index - handles->first];
}

bool weft_restore_list_survivors(const WeftManager *manager, WeftRestore *restore)
{
    Handles then = handles_of(manager, restore->snapshot);
    WeftExtent extent = restore->snapshot->extents[WEFT_ENTITIES];
    if (!weft_survivors_reserve(manager, &restore->survivors, extent.members))
        return false;
    for (uint32_t block = 0; block < extent.end; block++) {
        read_handles(&then, block);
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

/* `present` are the world's entities. */
static uint64_t returning_after_moves(const Handles *then, const WeftSurvivors *present, WeftEntity shared)
{
    uint64_t returning = 0;
    for (uint64_t mask = then->mask; mask; mask &= mask - 1) {
        WeftEntity entity = handle_at(then, weft_lowest_bit(mask));
        if (entity >= shared || weft_survivors_find(present, entity) == WEFT_NO_ENTITY)
            returning |= weft_bit(weft_lowest_bit(mask));
    }
    return returning;
}

bool weft_restore_list_returning(WeftManager *manager, WeftRestore *restore)
{
    const WeftSurvivors *survivors = &restore->survivors;
    WeftSurvivors present = {0};
    bool ok = !survivors->moved || weft_survivors_now(manager, &present);
    Handles then = handles_of(manager, restore->snapshot);
    WeftDiffering each = weft_differing(manager, WEFT_ENTITIES, restore->since, false,
                                        weft_view(manager, WEFT_ENTITIES)->length);
    while (ok && weft_differing_next(manager, &each)) {
        WeftCell now = *weft_cell(manager, WEFT_ENTITIES, each.block);
        read_handles(&then, each.block);
        now.mask &= each.slots;
        uint64_t mask =
            each.slots &
            (survivors->moved ? returning_after_moves(&then, &present, survivors->shared)
                              : then.mask & (~now.mask | vanishing_unmoved(now, &then, survivors->shared)));
        if (mask && (ok = WEFT_GROW_AHEAD(manager, restore->returning, restore->returning_count + 1)))
            restore->returning[restore->returning_count++] = (WeftBlockMask){each.block, mask};
    }
    weft_release(manager->memory, present.table);
    return ok;
}

void weft_restore_each_vanishing(WeftManager *manager, const WeftRestore *restore,
                                 void (*visit)(WeftManager *manager, uint32_t block, uint64_t mask))
{
    Handles then = handles_of(manager, restore->snapshot);
    WeftDiffering each = weft_differing(manager, WEFT_ENTITIES, restore->since, false,
                                        weft_view(manager, WEFT_ENTITIES)->length);
    while (weft_differing_next(manager, &each)) {
        WeftCell now = *weft_cell(manager, WEFT_ENTITIES, each.block);
        now.mask &= each.slots;
        read_handles(&then, each.block);
        uint64_t vanishing = restore->survivors.moved
                                 ? vanishing_after_moves(now, &restore->survivors)
                                 : vanishing_unmoved(now, &then, restore->survivors.shared);
        if (vanishing)
            visit(manager, each.block, vanishing);
    }
}
