/* Keeps a picture of tracked components in step with the world and with snapshots, by what the stamps say. */
#include "modules/places/places_pages.h"
#include "storage/extent.h"
#include "world/family.h"

#include <weft/internal/walk.h>

enum {
    FEWEST_PAGED = 32,
    /* Pages begin once no more than one member in this many was written. */
    QUIET_SHARE = 4,
    /* Pages that last for fewer refreshes than this have not paid, and are tried again ever later. */
    SHORT_LIFE = 8,
    LONGEST_PAUSE = 256
};

/* ---- Refreshing */

/* No member lies in a later block. */
static uint32_t blocks_reached(const WeftPagedIndex *index)
{
    return weft_view(index->manager, index->info->axes[0].column)->length;
}

/* Goes through the blocks in which the world and the picture may differ. A restore may have changed either.
 */
typedef struct Stale {
    bool all;
    uint32_t end;
    uint32_t next_word;
    uint64_t blocks;
    uint32_t block;
    uint64_t slots;
} Stale;

static Stale stale_blocks(const WeftPagedIndex *index)
{
    const WeftPaging *pages = index->pages;
    uint32_t end = blocks_reached(index);
    return (Stale){.all = weft_everything_written(index->manager, pages->seen),
                   .end = pages->in_use && pages->blocks > end ? pages->blocks : end};
}

WEFT_INLINE bool next_stale(const WeftPagedIndex *index, Stale *stale)
{
    const WeftQuery *query = &index->info->query;
    const WeftPaging *pages = index->pages;
    uint32_t pictured = pages->in_use ? pages->blocks : 0;
    while (!stale->blocks) {
        uint32_t word = stale->next_word++;
        if (word * 64 >= stale->end)
            return false;
        stale->blocks =
            stale->all ? UINT64_MAX : weft_written_blocks(index->manager, WEFT_ENTITIES, word, pages->seen);
        for (uint32_t i = 0; i < weft_query_length(query); i++)
            stale->blocks |= weft_written_blocks(index->manager, query->columns[i], word, pages->seen);
        if (pages->stamps.latest > pages->seen && word * 64 < pictured)
            stale->blocks |= weft_stamps_blocks(&pages->stamps, word, pages->seen);
    }
    uint32_t block = stale->block = (stale->next_word - 1) * 64 + weft_lowest_bit(stale->blocks);
    stale->blocks &= stale->blocks - 1;
    stale->slots = stale->all ? UINT64_MAX : 0;
    for (uint32_t i = 0; i <= weft_query_length(query); i++) {
        WeftComponentId id = i ? query->columns[i - 1] : WEFT_ENTITIES;
        if (weft_view(index->manager, id)->stamps.latest > pages->seen)
            stale->slots |= weft_written_slots(index->manager, id, block, pages->seen);
    }
    if (pages->stamps.latest > pages->seen && block < pictured)
        stale->slots |= weft_stamps_items(&pages->stamps, block, pages->seen);
    return true;
}

/* Also begins to fetch what the patch will read. */
static uint32_t count_paged_members(const WeftPagedIndex *index)
{
    uint32_t members = index->pages->members;
    for (Stale stale = stale_blocks(index); next_stale(index, &stale);) {
        uint64_t mask = weft_query_mask(index->manager, &index->info->query, stale.block);
        uint64_t was = weft_paged_mask(index, stale.block);
        if (mask != was)
            members += weft_bit_count(mask) - weft_bit_count(was);
        if (stale.slots & mask & was) {
            uint32_t slot = stale.block * 64 + weft_lowest_bit(stale.slots & mask & was);
            WEFT_PREFETCH(weft_paged_member(index, slot));
            WEFT_PREFETCH((uintptr_t)weft_paged_member(index, slot + 1) - 1);
            WEFT_PREFETCH(&index->pages->stamps.cells[stale.block]);
            WEFT_PREFETCH(weft_value(index->manager, WEFT_ENTITIES, slot, sizeof(WeftEntity)));
        }
    }
    return members;
}

/* False if it gave up, as too much has changed. The picture must then be taken anew. */
static bool follow_the_world(const WeftPagedIndex *index, uint32_t members)
{
    Stale stale = stale_blocks(index);
    stale.all |= !index->pages->in_use;
    WeftPatch patch = weft_patch_begin(*index, members);
    while (patch.allowance >= 0 && next_stale(index, &stale)) {
        uint64_t mask = weft_query_mask(index->manager, &index->info->query, stale.block);
        for (uint64_t gone = weft_paged_mask(index, stale.block) & ~mask; gone; gone &= gone - 1)
            weft_patch_slot(&patch, stale.block * 64 + weft_lowest_bit(gone), WEFT_NO_ENTITY, NULL);
        if (!(mask & stale.slots))
            continue;
        weft_patch_reach(index, stale.block);
        const WeftPointReader reader =
            weft_point_reader(index->manager, index->info, stale.block, index->axes);
        for (mask &= stale.slots; mask; mask &= mask - 1) {
            uint32_t in_block = weft_lowest_bit(mask);
            double at[3] = {0, 0, 0};
            weft_point_read(&reader, in_block, at, false, index->axes);
            weft_patch_slot(&patch, stale.block * 64 + in_block, reader.handles[in_block], at);
        }
    }
    if (patch.allowance >= 0)
        weft_patch_flush(&patch);
    if (patch.allowance < 0)
        return false;
    weft_patch_end(&patch);
    return true;
}

static bool refresh_with_pages(const WeftPagedIndex *index, uint32_t id)
{
    WeftPaging *pages = index->pages;
    uint32_t members = count_paged_members(index);
    if (!weft_paging_reserve(index->manager, id, members, blocks_reached(index), true))
        return false;
    pages->age += pages->age < SHORT_LIFE;
    if (follow_the_world(index, members))
        return true;
    uint32_t longer = 2 * pages->last_pause + 2;
    pages->pause = pages->last_pause =
        pages->age == SHORT_LIFE ? 0 : (longer < LONGEST_PAUSE ? longer : LONGEST_PAUSE);
    weft_picture_take(index->manager, id);
    return true;
}

static bool refresh_without_pages(const WeftPagedIndex *index, uint32_t id)
{
    WeftPaging *pages = index->pages;
    Stale stale = stale_blocks(index);
    bool is_stale = next_stale(index, &stale);
    if (!is_stale && !stale.all)
        return true;
    uint32_t members = (uint32_t)weft_query_count(index->manager, &index->info->query);
    /* Pages take memory for each slot, which so few members are not worth. */
    bool is_worth_it = members >= FEWEST_PAGED && members >= blocks_reached(index);
    if (is_worth_it ? !weft_paging_reserve(index->manager, id, members, blocks_reached(index), true)
                    : !weft_picture_reserve(index->manager, id, members, true))
        return false;
    uint32_t written = 0;
    for (; is_stale && written <= members / QUIET_SHARE; is_stale = next_stale(index, &stale))
        written +=
            weft_bit_count(stale.slots & weft_query_mask(index->manager, &index->info->query, stale.block));
    if (is_worth_it && !pages->pause && written <= members / QUIET_SHARE)
        return follow_the_world(index, members);
    pages->pause -= pages->pause > 0;
    weft_picture_take(index->manager, id);
    return true;
}

bool weft_paging_refresh(WeftManager *manager, uint32_t index)
{
    const WeftPagedIndex paged = weft_paged_index(manager, index);
    if (!(paged.pages->in_use ? refresh_with_pages(&paged, index) : refresh_without_pages(&paged, index)))
        return false;
    paged.picture->version++;
    paged.picture->edits = manager->edits;
    paged.pages->seen = weft_look(manager);
    return true;
}

/* ---- Copies */

/* The blocks of a word in which a copy may differ. */
static uint64_t blocks_to_copy(const WeftPaging *pages, const WeftPagingCopy *copy, uint32_t word)
{
    return (word + 1) * 64 <= copy->equal_blocks ? weft_stamps_blocks(&pages->stamps, word, copy->since)
                                                 : UINT64_MAX;
}

static uint64_t slots_to_copy(const WeftPaging *pages, const WeftPagingCopy *copy, uint32_t block)
{
    return block < copy->equal_blocks ? weft_stamps_items(&pages->stamps, block, copy->since) : UINT64_MAX;
}

void weft_paging_copy_out(const WeftManager *manager, uint32_t index, WeftPagingCopy to)
{
    const WeftPagedIndex paged = weft_paged_index(manager, index);
    const WeftPaging *pages = paged.pages;
    for (uint32_t word = 0; word * 64 < pages->blocks; word++) {
        for (uint64_t blocks = blocks_to_copy(pages, &to, word); blocks; blocks &= blocks - 1) {
            uint32_t block = word * 64 + weft_lowest_bit(blocks);
            if (block >= pages->blocks)
                break;
            to.masks[block] = pages->masks[block];
            uint64_t slots = slots_to_copy(pages, &to, block) & pages->masks[block];
            if (!slots)
                continue;
            uint32_t first = block * 64 + weft_lowest_bit(slots);
            memcpy(to.by_slot + first * paged.point_size, weft_paged_member(&paged, first),
                   (weft_bit_length(slots) - weft_lowest_bit(slots)) * paged.point_size);
        }
    }
}

void weft_paging_copy_in(WeftManager *manager, uint32_t index, WeftPagingCopy from, uint32_t members)
{
    const WeftPagedIndex paged = weft_paged_index(manager, index);
    WeftPatch patch = weft_patch_begin(paged, members);
    if (from.blocks)
        weft_patch_reach(&paged, from.blocks - 1);
    for (uint32_t word = 0; word * 64 < paged.pages->blocks; word++) {
        for (uint64_t blocks = blocks_to_copy(paged.pages, &from, word); blocks; blocks &= blocks - 1) {
            uint32_t block = word * 64 + weft_lowest_bit(blocks);
            uint64_t mask = block < from.blocks ? from.masks[block] : 0;
            for (uint64_t gone = weft_paged_mask(&paged, block) & ~mask; gone; gone &= gone - 1)
                weft_patch_slot(&patch, block * 64 + weft_lowest_bit(gone), WEFT_NO_ENTITY, NULL);
            for (mask &= slots_to_copy(paged.pages, &from, block); mask; mask &= mask - 1) {
                uint32_t slot = block * 64 + weft_lowest_bit(mask);
                const WeftPoint *point = (const WeftPoint *)(from.by_slot + slot * paged.point_size);
                weft_patch_slot(&patch, slot, point->entity, (const double *)(point + 1));
            }
        }
    }
    weft_patch_end(&patch);
}
