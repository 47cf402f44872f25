/* A search for the nearest skips the empty space around a picture's bounds. One stray point would stretch
 * those over any amount of it. So a wide picture whose points lie in a few clumps has bounds for each: its
 * islands. The grid is cut into tiles that have no more cells than the picture has points, and an island is
 * the points of one tile. Islands change no result, and are no part of the state. */
#include "modules/places/places.h"

WEFT_BUDGETED(WeftIslands, WEFT_ISLANDS_BYTES);

enum {
    FEWEST_FOR_ISLANDS = 256,
    /* Bounds of this many tiles along an axis are worth a pass over the points. */
    WIDE = 4,
    /* Beyond this many cells for each point, a search of all islands would take longer than such a pass. */
    MOST_CELLS_PER_POINT = 4,
    /* In patches. Islands that were outgrown may only have been left behind by a point that moves. */
    PAUSE_WHEN_OUTGROWN = 16,
    PAUSE_AFTER_FAILURE = 256
};

static uint32_t tile_bits(const WeftPicture *picture, uint32_t axes)
{
    return (picture->bucket_bits - 1) / axes;
}

static uint32_t cells_along(const WeftPicture *picture, const WeftBounds *bounds, uint32_t axis)
{
    return weft_cell_at(picture, bounds->high[axis]) - weft_cell_at(picture, bounds->low[axis]) + 1;
}

static bool is_in_tile_of(const WeftPicture *picture, const WeftBounds *island, const double *at,
                          uint32_t axes)
{
    uint32_t differing = 0;
    for (uint32_t axis = 0; axis < axes; axis++)
        differing |= weft_cell_at(picture, at[axis]) ^ weft_cell_at(picture, island->low[axis]);
    return !(differing >> tile_bits(picture, axes));
}

static bool are_small(const WeftPicture *picture, uint32_t axes)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < picture->islands->count; i++) {
        uint64_t cells = 1;
        for (uint32_t axis = 0; axis < axes; axis++)
            cells *= cells_along(picture, &picture->islands->bounds[i], axis);
        sum += cells;
    }
    return sum <= (uint64_t)MOST_CELLS_PER_POINT * picture->count;
}

const WeftBounds *weft_island_with(const WeftIslands *islands, const double *at, uint32_t axes)
{
    for (uint32_t i = 0; i < islands->count; i++) {
        if (weft_bounds_hold(&islands->bounds[i], at, axes))
            return &islands->bounds[i];
    }
    return NULL;
}

/* Returns the point's island. NULL: the picture has too many or too large ones, and now has none. */
static const WeftBounds *include_point(const WeftPicture *picture, const double *at, uint32_t axes)
{
    WeftIslands *islands = picture->islands;
    const WeftBounds *found = weft_island_with(islands, at, axes);
    if (found)
        return found;
    uint32_t i = 0;
    while (i < islands->count && !is_in_tile_of(picture, &islands->bounds[i], at, axes))
        i++;
    if (i < WEFT_MOST_ISLANDS) {
        if (i == islands->count)
            weft_bounds_empty(&islands->bounds[islands->count++]);
        weft_bounds_include(&islands->bounds[i], at, axes);
        if (are_small(picture, axes))
            return &islands->bounds[i];
    }
    islands->count = 0;
    return NULL;
}

void weft_islands_add(const WeftPicture *picture, const double *at, uint32_t axes)
{
    if (!include_point(picture, at, axes))
        picture->islands->pause = PAUSE_WHEN_OUTGROWN;
}

WEFT_INLINE void survey_with(const WeftPicture *picture, uint32_t axes)
{
    const WeftBounds *last = NULL;
    uint32_t size = 1U << picture->page_bits;
    for (uint32_t page = 0; page < weft_page_count(picture); page++) {
        const uint32_t *starts = weft_start_of(picture, page * size);
        for (uint32_t place = starts[0], end = starts[size]; place < end; place++) {
            const double *at = (const double *)(weft_point_at(picture, place, axes) + 1);
            if (last && weft_bounds_hold(last, at, axes))
                continue;
            if ((last = include_point(picture, at, axes)) == NULL)
                return;
        }
    }
}

void weft_islands_survey(const WeftPicture *picture, uint32_t axes)
{
    picture->islands->count = picture->islands->pause = 0;
    bool is_wide = false;
    for (uint32_t axis = 0; axis < axes && picture->count >= FEWEST_FOR_ISLANDS; axis++)
        is_wide |= cells_along(picture, &picture->bounds, axis) >> tile_bits(picture, axes) >= WIDE;
    if (is_wide && axes == 2)
        survey_with(picture, 2);
    else if (is_wide)
        survey_with(picture, 3);
    if (is_wide && !picture->islands->count)
        picture->islands->pause = PAUSE_AFTER_FAILURE;
}
