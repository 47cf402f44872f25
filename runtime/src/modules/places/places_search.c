/* Indexes by place: the parts of a search that are not inline. */
#include "modules/places/places.h"

/* Beyond this many along one axis, rows would not tell their points apart. */
enum { MOST_ROWS = 1 << 16 };

const WeftPicture *weft_picture_of(const WeftManager *manager, uint32_t index)
{
    return &weft_places(manager)->pictures[index];
}

WeftCellRange weft_picture_cells(const WeftPicture *picture, const double *low, const double *high,
                                 uint32_t axes)
{
    const WeftCellRange every_point = {{0, 0, 0}, {0, 0, weft_page_count(picture)}};
    static const WeftCellRange nothing = {{0, 0, 0}, {1, 1, 0}};
    WeftCellRange range = {{0, 0, 0}, {1, 1, 1}};
    uint64_t cells = 1;
    for (uint32_t axis = 0; axis < axes; axis++) {
        /* An infinite radius about an infinite centre gives one, and still covers points. */
        if (weft_is_nowhere(low[axis]) || weft_is_nowhere(high[axis]))
            return every_point;
        if (low[axis] > high[axis])
            return nothing;
        range.low[axis] = weft_cell_at(picture, low[axis]);
        range.count[axis] = weft_cell_at(picture, high[axis]) - range.low[axis] + 1;
        cells *= range.count[axis];
        if (range.count[axis] >= MOST_ROWS || cells > picture->count)
            return every_point;
    }
    /* Each row would otherwise wait for its points only after the row before it. */
    for (uint32_t y = 0; y < range.count[1] && y < 4; y++) {
        const uint32_t *start = weft_start_of(
            picture, weft_bucket_of(picture, range.low[0], range.low[1] + y, range.low[2], axes));
        for (size_t line = 0; line < 3; line++)
            WEFT_PREFETCH((uintptr_t)weft_point_at(picture, *start, axes) + line * WEFT_CACHE_LINE);
    }
    return range;
}

typedef struct Nearest {
    WeftEntity except;
    WeftAccepts *accepts; /* may be NULL */
    void *user;
    double refused; /* all up to this squared distance have been */
} Nearest;

WEFT_INLINE WeftEntity nearest_found(WeftPlaceCursor cursor, const Nearest *wanted, uint32_t axes)
{
    WeftEntity best = WEFT_NO_ENTITY;
    double least = 0;
    for (WeftEntity entity; (entity = weft_search_next(&cursor, false, axes)) != WEFT_NO_ENTITY;) {
        bool nearer = !best || cursor.distance_squared < least ||
                      (cursor.distance_squared <= least && weft_slot(entity) < weft_slot(best));
        if (nearer && entity != wanted->except &&
            (!wanted->accepts ||
             (cursor.distance_squared > wanted->refused && wanted->accepts(entity, wanted->user)))) {
            best = entity;
            least = cursor.distance_squared;
        }
    }
    return best;
}

/* How far a circle goes along one axis, within the bounds: no further past the gap than `reach`, nor than
 * reach^2 / (2 * gap). It allows for rounding. */
static double side_from_outside(double gap, double gaps_sum, double reach)
{
    double wide = reach + 1e-6 * (gaps_sum + reach);
    return gap + (wide < 2 * gap ? wide * wide / (2 * gap) : wide);
}

/* Cuts a box to the picture's bounds. Returns whether it covers them. */
WEFT_INLINE bool clip(const WeftPicture *picture, double *low, double *high, uint32_t axes)
{
    bool is_whole = true;
    for (uint32_t axis = 0; axis < axes; axis++) {
        is_whole &= low[axis] <= picture->low[axis] && high[axis] >= picture->high[axis];
        low[axis] = weft_greater(low[axis], picture->low[axis]);
        high[axis] = weft_lesser(high[axis], picture->high[axis]);
    }
    return is_whole;
}

/* Searches ever wider circles, so that a large radius costs no more than the distance to the nearest. A
 * centre outside the picture's bounds has a gap to them on some axes. A circle's squared radius is that of
 * the gaps plus that of `reach`. */
WEFT_INLINE WeftEntity nearest(const WeftPicture *picture, const double *centre, double radius,
                               Nearest wanted, uint32_t axes)
{
    if (!picture->count || weft_is_nowhere(radius) || radius < 0)
        return WEFT_NO_ENTITY;
    double gaps[3];
    double gaps_sum = 0;
    double gaps_squared = 0;
    for (uint32_t axis = 0; axis < axes; axis++) {
        if (weft_is_nowhere(centre[axis]))
            return WEFT_NO_ENTITY;
        gaps[axis] = centre[axis] < picture->low[axis]    ? picture->low[axis] - centre[axis]
                     : centre[axis] > picture->high[axis] ? centre[axis] - picture->high[axis]
                                                          : 0;
        gaps_sum += gaps[axis];
        gaps_squared += gaps[axis] * gaps[axis];
    }
    for (double reach = 0.5 / picture->scale; reach * picture->scale <= 0x1p31 && gaps_sum < 1e150;
         reach *= 2) {
        double low[3];
        double high[3];
        for (uint32_t axis = 0; axis < axes; axis++) {
            double side =
                WEFT_UNLIKELY(gaps_sum > 0) ? side_from_outside(gaps[axis], gaps_sum, reach) : reach;
            side = weft_lesser(side, radius) * (1 + 1e-12);
            low[axis] = centre[axis] - side;
            high[axis] = centre[axis] + side;
        }
        bool is_whole =
            WEFT_UNLIKELY(gaps_sum > 0 || reach * picture->scale > 2) && clip(picture, low, high, axes);
        WeftPlaceCursor cursor = weft_search_box(picture, low, high, axes);
        double limit = gaps_squared + reach * reach;
        bool last =
            !(limit < radius * radius) || is_whole || (!cursor.cells.count[0] && cursor.cells.count[2]);
        weft_search_aim(&cursor, centre, last ? radius * radius : limit, axes);
        WeftEntity best = nearest_found(cursor, &wanted, axes);
        if (best || last)
            return best;
        wanted.refused = limit;
    }
    return nearest_found(weft_search_near(picture, centre, radius, axes), &wanted, axes);
}

WeftEntity weft_picture_nearest(const WeftPicture *picture, const double *centre, double radius,
                                WeftEntity except, uint32_t axes)
{
    Nearest wanted = {.except = except};
    return axes == 2 ? nearest(picture, centre, radius, wanted, 2)
                     : nearest(picture, centre, radius, wanted, 3);
}

WeftEntity weft_picture_nearest_where(const WeftPicture *picture, const double *centre, double radius,
                                      WeftAccepts *accepts, void *user, uint32_t axes)
{
    Nearest wanted = {WEFT_NO_ENTITY, accepts, user, -1};
    return axes == 2 ? nearest(picture, centre, radius, wanted, 2)
                     : nearest(picture, centre, radius, wanted, 3);
}
