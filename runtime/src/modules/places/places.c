/* Taking a picture: a counting sort of the members into their buckets. */
#include "modules/places/places.h"

#include <weft/internal/walk.h>

bool weft_picture_reserve(WeftManager *manager, uint32_t index, uint32_t count, bool ahead)
{
    WeftPicture *picture = &weft_places(manager)->pictures[index];
    return WEFT_GROW(manager, picture->starts, weft_start_count(count)) &&
           weft_grow(manager->memory, &picture->points, count, weft_point_size(manager, index), ahead);
}

void weft_picture_forget(WeftPicture *picture)
{
    WeftPlaces *places = weft_places(picture->manager);
    WeftPaging *pages = &places->pages[picture - places->pictures];
    picture->version++;
    picture->count = picture->islands->count = 0;
    picture->bucket_bits = picture->page_bits = 0;
    pages->in_use = false;
    pages->seen = 0;
    pages->replaced = picture->manager->stamping.now;
}

void weft_picture_begin(WeftPicture *picture, uint32_t count)
{
    weft_picture_forget(picture);
    picture->bucket_bits = picture->page_bits = weft_bucket_bits_for(count);
    weft_bounds_empty(&picture->bounds);
    memset(picture->starts, 0, weft_start_count(count) * sizeof *picture->starts);
}

void weft_picture_place(WeftPicture *picture)
{
    picture->count = weft_page_place(picture->starts, 1U << picture->bucket_bits, 0);
}

WEFT_INLINE void add_block(WeftPicture *picture, const WeftPlaceIndexInfo *info, uint32_t block, bool placing,
                           bool floats, uint32_t axes)
{
    const WeftManager *manager = picture->manager;
    uint64_t mask = weft_query_mask(manager, &info->query, block);
    if (!mask)
        return;
    const WeftPointReader reader = weft_point_reader(manager, info, block, axes);
    for (; mask; mask &= mask - 1) {
        uint32_t index = weft_lowest_bit(mask);
        double at[3];
        weft_point_read(&reader, index, at, floats, axes);
        if (weft_is_somewhere(at, axes))
            weft_picture_add(picture, placing, reader.handles[index], at, false, axes);
    }
}

/* The commonest point has a loop of its own. */
static bool is_two_floats(const WeftManager *manager, const WeftPlaceIndexInfo *info)
{
    bool floats = info->axis_count == 2;
    for (const WeftAxis *axis = info->axes; axis < info->axes + 2; axis++)
        floats &= axis->kind == WEFT_KIND_F32 && !weft_view(manager, axis->column)->boxed;
    return floats;
}

WEFT_INLINE void add_members(WeftPicture *shared, const WeftPlaceIndexInfo *info, bool placing)
{
    WeftPicture picture = *shared; /* which no store to its arrays can touch */
    bool floats = is_two_floats(picture.manager, info);
    for (WeftWalk walk = weft_walk(picture.manager, &info->query); weft_walk_block(&walk);) {
        if (floats)
            add_block(&picture, info, walk.block, placing, true, 2);
        else if (info->axis_count == 2)
            add_block(&picture, info, walk.block, placing, false, 2);
        else
            add_block(&picture, info, walk.block, placing, false, 3);
    }
    *shared = picture;
}

static void sort(WeftPicture *picture, const WeftPlaceIndexInfo *info, uint32_t members)
{
    /* A second round only if so many points are nowhere that fewer buckets are due. */
    do {
        weft_picture_begin(picture, members);
        add_members(picture, info, false);
        weft_picture_place(picture);
        members = picture->count;
    } while (picture->bucket_bits != weft_bucket_bits_for(members));
    add_members(picture, info, true);
    weft_islands_survey(picture, info->axis_count);
    picture->edits = picture->manager->edits;
}

void weft_picture_take(WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    sort(&weft_places(manager)->pictures[index], info, (uint32_t)weft_query_count(manager, &info->query));
}

bool weft_picture_retake(WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    uint32_t members = (uint32_t)weft_query_count(manager, &info->query);
    if (!weft_picture_reserve(manager, index, members, true))
        return false;
    sort(&weft_places(manager)->pictures[index], info, members);
    return true;
}
