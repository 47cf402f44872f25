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
    double refused;           /* all up to this squared distance have been */
    const WeftBounds *island; /* if not NULL, `accepts` is asked about no other point */
    WeftEntity best;
    double least; /* its squared distance */
} Nearest;

WEFT_INLINE void find_nearer(WeftPlaceCursor cursor, Nearest *wanted, uint32_t axes)
{
    WeftEntity best = wanted->best;
    double least = wanted->least;
    for (WeftEntity entity; (entity = weft_search_next(&cursor, false, axes)) != WEFT_NO_ENTITY;) {
        bool nearer = !best || cursor.distance_squared < least ||
                      (cursor.distance_squared <= least && weft_slot(entity) < weft_slot(best));
        if (nearer && entity != wanted->except &&
            (!wanted->accepts || (cursor.distance_squared > wanted->refused &&
                                  (!wanted->island || weft_bounds_hold(wanted->island, cursor.point, axes)) &&
                                  wanted->accepts(entity, wanted->user)))) {
            best = entity;
            least = cursor.distance_squared;
        }
    }
    wanted->best = best;
    wanted->least = least;
}

WEFT_INLINE double gap_to(const WeftBounds *bounds, const double *centre, uint32_t axis)
{
    return centre[axis] < bounds->low[axis]    ? bounds->low[axis] - centre[axis]
           : centre[axis] > bounds->high[axis] ? centre[axis] - bounds->high[axis]
                                               : 0;
}

/* How far a circle goes along one axis, within the bounds: no further past the gap than `reach`, nor than
 * reach^2 / (2 * gap). It allows for rounding. */
static double side_from_outside(double gap, double gaps_sum, double reach)
{
    double wide = reach + 1e-6 * (gaps_sum + reach);
    return gap + (wide < 2 * gap ? wide * wide / (2 * gap) : wide);
}

/* Cuts a box to the bounds. Returns whether it covers them. */
WEFT_INLINE bool clip(const WeftBounds *bounds, double *low, double *high, uint32_t axes)
{
    bool is_whole = true;
    for (uint32_t axis = 0; axis < axes; axis++) {
        is_whole &= low[axis] <= bounds->low[axis] && high[axis] >= bounds->high[axis];
        low[axis] = weft_greater(low[axis], bounds->low[axis]);
        high[axis] = weft_lesser(high[axis], bounds->high[axis]);
    }
    return is_whole;
}

/* Searches ever wider circles, so that a large radius costs no more than the distance to the nearest. A
 * centre outside the bounds has a gap to them on some axes. A circle's squared radius is that of the gaps
 * plus that of `reach`. */
WEFT_INLINE void search_within(const WeftPicture *picture, const WeftBounds *bounds, const double *centre,
                               double radius, Nearest *wanted, uint32_t axes)
{
    double gaps[3];
    double gaps_sum = 0;
    double gaps_squared = 0;
    for (uint32_t axis = 0; axis < axes; axis++) {
        gaps[axis] = gap_to(bounds, centre, axis);
        gaps_sum += gaps[axis];
        gaps_squared += gaps[axis] * gaps[axis];
    }
    wanted->refused = -1;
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
            WEFT_UNLIKELY(gaps_sum > 0 || reach * picture->scale > 2) && clip(bounds, low, high, axes);
        WeftPlaceCursor cursor = weft_search_box(picture, low, high, axes);
        double limit = gaps_squared + reach * reach;
        bool last =
            !(limit < radius * radius) || is_whole || (!cursor.cells.count[0] && cursor.cells.count[2]);
        weft_search_aim(&cursor, centre, last ? radius * radius : limit, axes);
        find_nearer(cursor, wanted, axes);
        if ((wanted->best && wanted->least <= limit) || last)
            return;
        wanted->refused = limit;
    }
    find_nearer(weft_search_near(picture, centre, radius, axes), wanted, axes);
}

/* The nearest island comes first, and most of the others are then too far. */
static WEFT_NOINLINE WeftEntity search_islands(const WeftPicture *picture, const double *centre,
                                               double radius, Nearest wanted, uint32_t axes)
{
    const WeftIslands *islands = picture->islands;
    double distances[WEFT_MOST_ISLANDS] = {0};
    for (uint32_t i = 0; i < islands->count; i++) {
        for (uint32_t axis = 0; axis < axes; axis++) {
            double gap = gap_to(&islands->bounds[i], centre, axis);
            distances[i] += gap * gap;
        }
    }
    for (uint64_t left = weft_bit(islands->count) - 1; left;) {
        uint32_t next = weft_lowest_bit(left);
        for (uint64_t others = left; others; others &= others - 1)
            next = distances[weft_lowest_bit(others)] < distances[next] ? weft_lowest_bit(others) : next;
        if (distances[next] > (wanted.best ? wanted.least : radius * radius))
            break;
        left &= ~weft_bit(next);
        wanted.island = &islands->bounds[next];
        if (axes == 2)
            search_within(picture, wanted.island, centre, radius, &wanted, 2);
        else
            search_within(picture, wanted.island, centre, radius, &wanted, 3);
    }
    return wanted.best;
}

WEFT_INLINE WeftEntity nearest(const WeftPicture *picture, const double *centre, double radius,
                               Nearest wanted, uint32_t axes)
{
    if (!picture->count || weft_is_nowhere(radius) || radius < 0 || !weft_is_somewhere(centre, axes))
        return WEFT_NO_ENTITY;
    if (WEFT_UNLIKELY(picture->islands->count))
        return search_islands(picture, centre, radius, wanted, axes);
    search_within(picture, &picture->bounds, centre, radius, &wanted, axes);
    return wanted.best;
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
    Nearest wanted = {.accepts = accepts, .user = user};
    return axes == 2 ? nearest(picture, centre, radius, wanted, 2)
                     : nearest(picture, centre, radius, wanted, 3);
}
