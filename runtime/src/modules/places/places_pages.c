/* A picture's pages: sorting all members into them, and patching single ones. */
#include "modules/places/places_pages.h"

enum {
    /* A move shifts the rest of its page. So where cells are crowded, a page has fewer buckets. */
    FEWEST_PAGE_BITS = 3,
    MOST_PAGE_BITS = 7,
    POINTS_PER_USED_PAGE = 96, /* at least, on average, or spare room would be too much of the whole */
    POINTS_PER_PAGE = 6,
    /* Costs, in points that are shifted within a page. Sorting all points costs about SORT_COST for each. */
    MOVE_COST = 64,
    BUCKET_COST = 192,
    SORT_COST = 32
};

#define NO_BUCKET UINT32_MAX

/* ---- Room. Sorting takes about four thirds of the points at most, and the rest is for pages that outgrow
 * theirs. */

static uint32_t room_for_points(uint32_t members)
{
    return members + members / 2 + 8;
}

static size_t paged_start_count(uint32_t points)
{
    size_t buckets = (size_t)1 << weft_bucket_bits_for(points);
    return buckets + 2 * (buckets >> FEWEST_PAGE_BITS) + 2;
}

bool weft_paging_is_possible(const WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    bool tracked = true;
    for (uint32_t axis = 0; axis < info->axis_count; axis++)
        tracked &= manager->schema->columns[info->axes[axis].column].tracked;
    return tracked;
}

bool weft_paging_reserve(WeftManager *manager, uint32_t index, uint32_t members, uint32_t blocks, bool ahead)
{
    WeftPicture *picture = &weft_places(manager)->pictures[index];
    WeftPaging *pages = &weft_places(manager)->pages[index];
    size_t size = weft_point_size(manager, index);
    return WEFT_GROW(manager, picture->starts, paged_start_count(members)) &&
           weft_grow(manager->memory, &picture->points, room_for_points(members), size, ahead) &&
           weft_grow(manager->memory, &pages->by_slot, blocks, 64 * size, ahead) &&
           weft_grow(manager->memory, &pages->masks, blocks, sizeof *pages->masks, ahead) &&
           weft_stamps_grow(manager, &pages->stamps,
                            (uint32_t)(weft_allocated_size(pages->masks) / sizeof *pages->masks));
}

void weft_paging_release(WeftManager *manager, uint32_t index)
{
    WeftPaging *pages = &weft_places(manager)->pages[index];
    weft_release(manager->memory, pages->by_slot);
    weft_release(manager->memory, pages->masks);
    weft_stamps_release(manager->memory, &pages->stamps);
    *pages = (WeftPaging){.replaced = pages->replaced};
}

/* ---- Sorting all members into pages */

WEFT_INLINE void add_by_slot(const WeftPagedIndex *index, bool placing, uint32_t axes)
{
    WeftPicture picture = *index->picture; /* which no store to its arrays can touch */
    for (uint32_t block = 0; block < index->pages->blocks; block++) {
        for (uint64_t mask = index->pages->masks[block]; mask; mask &= mask - 1) {
            const WeftPoint *point = weft_paged_member(index, block * 64 + weft_lowest_bit(mask));
            if (weft_is_somewhere((const double *)(point + 1), axes))
                weft_picture_add(&picture, placing, point->entity, (const double *)(point + 1), true, axes);
        }
    }
    *index->picture = picture;
}

static uint32_t count_used_pages(const uint32_t *counts, uint32_t buckets, uint32_t page_bits)
{
    uint32_t used = 0;
    for (uint32_t bucket = 0; bucket < buckets; bucket++) {
        if (counts[bucket]) {
            used++;
            bucket |= (1U << page_bits) - 1;
        }
    }
    return used;
}

/* The picture has one page, with the buckets' counts. Cuts that into as many as its points allow. */
static void cut_into_pages(WeftPicture *picture)
{
    uint32_t *counts = picture->starts + 2;
    uint32_t buckets = 1U << picture->bucket_bits;
    uint32_t bits = picture->bucket_bits < FEWEST_PAGE_BITS ? picture->bucket_bits : FEWEST_PAGE_BITS;
    while (bits < picture->bucket_bits && bits < MOST_PAGE_BITS &&
           (buckets >> bits > picture->count / POINTS_PER_PAGE ||
            count_used_pages(counts, buckets, bits) > picture->count / POINTS_PER_USED_PAGE))
        bits++;
    picture->page_bits = bits;
    for (size_t page = buckets >> bits; --page;)
        memmove(counts + (page << bits) + 2 * page, counts + (page << bits), sizeof *counts << bits);
}

WEFT_INLINE void sort_pages_with(const WeftPagedIndex *index, uint32_t axes)
{
    WeftPicture *picture = index->picture;
    picture->bucket_bits = picture->page_bits = weft_bucket_bits_for(picture->count);
    memset(picture->starts, 0, weft_start_count(picture->count) * sizeof *picture->starts);
    weft_bounds_empty(&picture->bounds);
    add_by_slot(index, false, axes);
    cut_into_pages(picture);
    uint32_t size = 1U << picture->page_bits;
    uint32_t top = 0;
    for (uint32_t bucket = 0; bucket < 1U << picture->bucket_bits; bucket += size) {
        uint32_t *page = weft_start_of(picture, bucket);
        uint32_t end = weft_page_place(page, size, top);
        page[size + 1] = top = end + (end == top ? (size + 15) / 16 : (end - top) / 16 + 8);
    }
    index->pages->top = top;
    add_by_slot(index, true, axes);
    weft_islands_survey(picture, axes);
}

/* The picture's `count` is right. */
static void sort_pages(const WeftPagedIndex *index)
{
    if (index->axes == 2)
        sort_pages_with(index, 2);
    else
        sort_pages_with(index, 3);
}

/* ---- Patching: bringing single members up to date */

/* The starts of the page that has this bucket. */
WEFT_INLINE uint32_t *page_with(const WeftPicture *picture, uint32_t bucket)
{
    return weft_start_of(picture, bucket >> picture->page_bits << picture->page_bits);
}

/* Where the slot's point is in the bucket, or belongs. */
static uint32_t position_in_bucket(const WeftPagedIndex *index, uint32_t bucket, uint32_t slot)
{
    uint32_t low = weft_start_of(index->picture, bucket)[0];
    for (uint32_t high = weft_start_of(index->picture, bucket)[1]; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (weft_slot(weft_point_at(index->picture, middle, index->axes)->entity) < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void shift_points(WeftPatch *patch, uint32_t to, uint32_t from, uint32_t end)
{
    const WeftPagedIndex *index = &patch->index;
    memmove(weft_point_at(index->picture, to, index->axes), weft_point_at(index->picture, from, index->axes),
            (end - from) * index->point_size);
    patch->allowance -= end - from;
}

/* Gives the bucket one place more or one less, at this position. */
static void resize_bucket(WeftPatch *patch, uint32_t bucket, uint32_t position, bool grows)
{
    const WeftPicture *picture = patch->index.picture;
    uint32_t *end = page_with(picture, bucket) + (1U << picture->page_bits);
    shift_points(patch, position + grows, position + !grows, *end);
    for (uint32_t *start = weft_start_of(picture, bucket) + 1; start <= end; start++)
        *start += grows ? 1 : UINT32_MAX;
}

/* A full page moves behind all others. False if there is no room left there. */
static bool make_room_in_page(WeftPatch *patch, uint32_t *page)
{
    WeftPaging *pages = patch->index.pages;
    uint32_t size = 1U << patch->index.picture->page_bits;
    if (page[size] < page[size + 1])
        return true;
    uint32_t first = page[0];
    uint32_t room = room_for_points(page[size] - first);
    if (pages->top + room > pages->room)
        return false;
    shift_points(patch, pages->top, first, page[size]);
    for (uint32_t bucket = 0; bucket <= size; bucket++)
        page[bucket] += pages->top - first;
    page[size + 1] = pages->top += room;
    return true;
}

static bool apply_move(WeftPatch *patch, WeftPointMove move)
{
    const WeftPagedIndex *index = &patch->index;
    if (move.from != move.to && move.from != NO_BUCKET)
        resize_bucket(patch, move.from, position_in_bucket(index, move.from, move.slot), false);
    if (move.to == NO_BUCKET)
        return true;
    if (move.from != move.to && !make_room_in_page(patch, page_with(index->picture, move.to)))
        return false;
    uint32_t position = position_in_bucket(index, move.to, move.slot);
    if (move.from != move.to)
        resize_bucket(patch, move.to, position, true);
    memcpy(weft_point_at(index->picture, position, index->axes), weft_paged_member(index, move.slot),
           index->point_size);
    return true;
}

WEFT_INLINE void prefetch_points(const WeftPagedIndex *index, uint32_t bucket, bool to_end_of_page)
{
    if (bucket == NO_BUCKET)
        return;
    const WeftPicture *picture = index->picture;
    const uint32_t *start = weft_start_of(picture, bucket);
    uint32_t end = to_end_of_page ? page_with(picture, bucket)[1U << picture->page_bits] : start[1];
    size_t size = (end - *start < 64 ? end - *start + 1 : 64) * index->point_size;
    for (size_t offset = 0; offset < size; offset += WEFT_CACHE_LINE)
        WEFT_PREFETCH((uintptr_t)weft_point_at(picture, *start, index->axes) + offset);
}

void weft_patch_flush(WeftPatch *patch)
{
    const WeftPointMove *end = patch->queue + patch->queued;
    for (const WeftPointMove *move = patch->queue; move < end; move++) {
        prefetch_points(&patch->index, move->from, move->from != move->to);
        prefetch_points(&patch->index, move->from != move->to ? move->to : NO_BUCKET, true);
    }
    for (const WeftPointMove *move = patch->queue; move < end && !patch->must_sort; move++)
        patch->must_sort = patch->allowance < 0 || !apply_move(patch, *move);
    patch->queued = 0;
}

WEFT_INLINE uint32_t bucket_or_none(const WeftPagedIndex *index, const double *at)
{
    if (!at || !weft_is_somewhere(at, index->axes))
        return NO_BUCKET;
    uint32_t bucket = weft_bucket_at(index->picture, at, index->axes);
    WEFT_PREFETCH(weft_start_of(index->picture, bucket));
    WEFT_PREFETCH(page_with(index->picture, bucket) + (1U << index->picture->page_bits));
    return bucket;
}

void weft_patch_slot(WeftPatch *patch, uint32_t slot, WeftEntity entity, const double *at)
{
    const WeftPagedIndex *index = &patch->index;
    WeftPaging *pages = index->pages;
    WeftPoint *member = weft_paged_member(index, slot);
    double *was = pages->masks[slot / 64] & weft_bit(slot) ? (double *)(member + 1) : NULL;
    bool is_same = was && at && member->entity == entity;
    for (uint32_t axis = 0; is_same && axis < index->axes; axis++)
        is_same = weft_native_get(was + axis, 8) == weft_native_get(at + axis, 8);
    if (is_same)
        return;

    WeftPointMove move = {slot, bucket_or_none(index, was), bucket_or_none(index, at)};
    index->picture->count += (uint32_t)(move.to != NO_BUCKET) - (move.from != NO_BUCKET);
    pages->members += (uint32_t)(at != NULL) - (was != NULL);
    pages->masks[slot / 64] ^= !was != !at ? weft_bit(slot) : 0;
    member->entity = entity;
    for (uint32_t axis = 0; at && axis < index->axes; axis++)
        ((double *)(member + 1))[axis] = at[axis];
    weft_stamps_mark(&pages->stamps, index->manager->stamping.now, slot / 64, weft_bit(slot));
    if (patch->must_sort)
        return;
    if (move.to != NO_BUCKET)
        weft_bounds_include(&index->picture->bounds, at, index->axes);
    if (move.to != NO_BUCKET && index->picture->islands->count)
        weft_islands_add(index->picture, at, index->axes);
    patch->allowance -= move.from == move.to ? MOVE_COST : BUCKET_COST;
    patch->queue[patch->queued++] = move;
    if (patch->queued == WEFT_QUEUED_MOVES)
        weft_patch_flush(patch);
}

WeftPatch weft_patch_begin(WeftPagedIndex index, uint32_t members)
{
    WeftPaging *pages = index.pages;
    WeftPatch patch = {
        .index = index, .allowance = (int64_t)members * SORT_COST, .must_sort = !pages->in_use};
    if (!pages->in_use) {
        weft_picture_forget(index.picture);
        index.picture->bucket_bits = index.picture->page_bits = 1;
        pages->in_use = true;
        pages->blocks = pages->members = pages->age = 0;
    }
    pages->room = room_for_points(members);
    return patch;
}

void weft_patch_reach(const WeftPagedIndex *index, uint32_t block)
{
    while (index->pages->blocks <= block)
        index->pages->masks[index->pages->blocks++] = 0;
}

void weft_patch_end(WeftPatch *patch)
{
    WeftPicture *picture = patch->index.picture;
    weft_patch_flush(patch);
    if (patch->must_sort || picture->bucket_bits != weft_bucket_bits_for(picture->count))
        sort_pages(&patch->index);
    else if (picture->islands->pause)
        picture->islands->pause--;
    else if (!picture->islands->count)
        weft_islands_survey(picture, patch->index.axes);
    picture->version++;
}

bool weft_paging_is_valid(const WeftManager *manager, uint32_t index)
{
    const WeftPagedIndex paged = weft_paged_index(manager, index);
    uint32_t members = 0;
    uint32_t points = 0;
    for (uint32_t block = 0; block < paged.pages->blocks; block++) {
        for (uint64_t mask = paged.pages->masks[block]; mask; mask &= mask - 1, members++) {
            uint32_t slot = block * 64 + weft_lowest_bit(mask);
            uint32_t bucket = bucket_or_none(&paged, (const double *)(weft_paged_member(&paged, slot) + 1));
            if (bucket == NO_BUCKET)
                continue;
            uint32_t position = position_in_bucket(&paged, bucket, slot);
            if (position == weft_start_of(paged.picture, bucket)[1] ||
                memcmp(weft_point_at(paged.picture, position, paged.axes), weft_paged_member(&paged, slot),
                       paged.point_size) != 0)
                return false;
            points++;
        }
    }
    return members == paged.pages->members && points == paged.picture->count;
}
