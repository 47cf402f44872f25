/* Each entity keeps its UUID: a derived one through its origin, and a stored one through a new index. */
#include "modules/uuids/index.h"
#include "state/compact/compact.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

/* By the index of `moves`. One with a stored UUID needs no origin, so it counts as made where it ends up. */
static void find_first_slots(const WeftManager *manager, const WeftMoves *moves, uint32_t *slots)
{
    uint32_t index = 0;
    for (uint32_t block = 0; block < moves->old_block_count; block++) {
        uint64_t stored = weft_mask(manager, weft_uuid_column(manager), block);
        for (uint64_t mask = moves->old_blocks[block].alive; mask; mask &= mask - 1, index++) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            slots[index] = stored & weft_bit(slot) ? weft_slot(moves->handles[index]) : slot;
        }
    }
    WeftOrigins old = weft_origins(manager);
    for (size_t i = 0; i < old.count; i++) {
        WeftEntity entity = weft_origin_handle(&old.all[i]);
        if (weft_moves_find(moves, entity) != WEFT_NO_ENTITY)
            slots[weft_moves_index(moves, weft_slot(entity))] =
                weft_slot(weft_origin_first_handle(&old.all[i]));
    }
}

static void sort_by_digit(const WeftOrigin *from, WeftOrigin *to, size_t count, uint64_t oldest, int shift)
{
    uint32_t places[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        places[((weft_origin_age(&from[i]) - oldest) >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[places[((weft_origin_age(&from[i]) - oldest) >> shift) % DIGITS]++] = from[i];
}

/* A radix sort. False: out of memory. */
static bool sort_by_age(WeftMemory *memory, WeftOrigin **origins, size_t count)
{
    uint64_t oldest = UINT64_MAX;
    uint64_t youngest = 0;
    bool sorted = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t age = weft_origin_age(&(*origins)[i]);
        sorted &= age >= youngest;
        oldest = age < oldest ? age : oldest;
        youngest = age > youngest ? age : youngest;
    }
    WeftOrigin *spare = sorted ? NULL : weft_allocate(memory, count * sizeof *spare, 0);
    for (int shift = 0; spare && (youngest - oldest) >> shift; shift += DIGIT_BITS) {
        WeftOrigin *from = *origins;
        sort_by_digit(from, spare, count, oldest, shift);
        *origins = spare;
        spare = from;
    }
    weft_release(memory, spare);
    return sorted || spare;
}

static bool prepare(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    uint32_t *first_slots = weft_allocate(manager->memory, moves->count * sizeof *first_slots, 0);
    if (!first_slots)
        return false;
    find_first_slots(manager, moves, first_slots);
    size_t count = 0;
    for (uint32_t i = 0; i < moves->count; i++)
        count += first_slots[i] != weft_slot(moves->handles[i]);
    WeftOrigin *origins = count ? weft_allocate(manager->memory, count * sizeof *origins, 0) : NULL;
    for (uint32_t i = 0, listed = 0; origins && i < moves->count; i++) {
        if (first_slots[i] == weft_slot(moves->handles[i]))
            continue;
        weft_little_put(origins[listed].handle, moves->handles[i], 8);
        weft_little_put(origins[listed++].first_slot, first_slots[i], 4);
    }
    weft_release(manager->memory, first_slots);
    bool ok = !count || (origins && sort_by_age(manager->memory, &origins, count));
    *prepared = origins;
    return ok;
}

/* If there is no memory for a smaller index, the old one serves. */
static void shrink_index(WeftManager *manager)
{
    WeftUuids *uuids = weft_uuids(manager);
    uint32_t size = weft_view(manager, weft_uuid_column(manager))->count * 4;
    uint32_t *index = NULL;
    if (weft_reserves_capacity(manager) || size >= uuids->index_size || !WEFT_GROW(manager, index, size))
        return;
    weft_release(manager->memory, uuids->index);
    uuids->index = index;
    uuids->index_size = size;
    uuids->index_used = 0;
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    WeftUuids *uuids = weft_uuids(manager);
    WeftOrigin *old = uuids->origins;
    uuids->origins = *prepared;
    uuids->origin_count = weft_allocated_size(*prepared) / sizeof(WeftOrigin);
    *prepared = old;
    shrink_index(manager);
    weft_uuid_reindex(manager);
}

const WeftCompactor weft_uuids_compactor = {.prepare = prepare, .finish = finish};
