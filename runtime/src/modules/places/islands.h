/* A search for the nearest skips the empty space around a picture's bounds. One stray point would stretch
 * those over any amount of it. So a wide picture whose points lie in a few clumps has bounds for each: its
 * islands. The grid is cut into tiles that have no more cells than the picture has points, and an island is
 * the points of one tile. Islands change no result, and are no part of the state. */
#ifndef WEFT_ISLANDS_H
#define WEFT_ISLANDS_H

#include <weft/internal/modules/places.h>

enum { WEFT_MOST_ISLANDS = 16 };

typedef struct WeftIslands {
    uint32_t count; /* 0: the picture has none. Otherwise each point is in one. */
    uint32_t pause; /* how many patches must pass before it is surveyed again */
    WeftBounds bounds[WEFT_MOST_ISLANDS];
} WeftIslands;

WEFT_INLINE bool weft_bounds_hold(const WeftBounds *bounds, const double *at, uint32_t axes)
{
    bool inside = true;
    for (uint32_t axis = 0; axis < axes; axis++)
        inside &= (bounds->low[axis] <= at[axis]) & (at[axis] <= bounds->high[axis]);
    return inside;
}

/* For a picture whose points are all in place. */
void weft_islands_survey(const WeftPicture *picture, uint32_t axes);
/* For a point that a patch brings to a picture with islands. It may lose them. */
void weft_islands_add(const WeftPicture *picture, const double *at, uint32_t axes);
/* The island of a point, or NULL. */
const WeftBounds *weft_island_with(const WeftIslands *islands, const double *at, uint32_t axes);

#endif
