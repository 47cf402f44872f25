/* Internal. Indexes by place. A picture is a copy of the points, sorted into buckets by their cells. The
 * cells of one row in one region take neighbouring buckets, from a place that a hash gives. The points of a
 * page of buckets lie together, and most pictures have one page. Each `axes` is a constant, and folds away.
 */
#ifndef WEFT_INTERNAL_PLACES_H
#define WEFT_INTERNAL_PLACES_H

#include <weft/internal/access.h>
#include <weft/internal/budget.h>
#include <weft/internal/state.h>
#include <weft/reflect.h>

WEFT_BEGIN_C

typedef struct WeftAxis {
    WeftComponentId column;
    WeftKind kind;
    size_t offset;
    size_t size;
} WeftAxis;

typedef struct WeftPlaceIndexInfo {
    const char *name;
    const char *const *former;
    WeftQuery query; /* requires every axis's column */
    WeftAxis axes[3];
    uint32_t axis_count;
    double cell;
    bool local; /* its picture is no part of the state */
} WeftPlaceIndexInfo;

/* A system's `lookup` of one index. */
typedef struct WeftPlaceLookup {
    WeftSystemId system;
    uint32_t index;
} WeftPlaceLookup;

typedef struct WeftPlacesTable {
    const WeftPlaceIndexInfo *indexes;
    uint32_t count;
    uint32_t declared_count; /* the rest repeat some of those, to give local systems pictures of their own */
    const WeftPlaceLookup *lookups; /* by rising system */
    uint32_t lookup_count;
} WeftPlacesTable;

#define WEFT_ISLANDS_BYTES 776

/* Per slot a point, and up to two buckets. */
#define WEFT_PICTURE_BYTES(blocks, axes)                                     \
    ((blocks)*64 * (8 * ((axes) + 1) + 8) + 4 * WEFT_ALLOCATION_BYTES(128) + \
     WEFT_ALLOCATION_BYTES(WEFT_ISLANDS_BYTES))

/* Besides, if it is tracked: per slot a point and a half; per block a mask, pages' ends, and stamps. */
#define WEFT_PICTURE_PAGES_BYTES(blocks, axes) \
    ((blocks) * (96 * 8 * ((axes) + 1) + 136) + 2 * WEFT_ALLOCATION_BYTES(128) + WEFT_STAMPS_BYTES(blocks))

#define WEFT_SAVE_PICTURE_BYTES(blocks, axes) ((blocks)*64 * 8 * ((axes) + 1) + 32)

/* In a picture, a point's coordinates follow this. */
typedef struct WeftPoint {
    WeftEntity entity;
} WeftPoint;

typedef struct WeftBounds {
    double low[3];
    double high[3];
} WeftBounds;

typedef struct WeftPicture {
    const WeftManager *manager;
    unsigned char *points;
    uint32_t *starts; /* for each page: of each bucket's points; the end of the last; and that of its room */
    uint32_t count;
    uint32_t bucket_bits; /* 0: it was never taken */
    uint32_t page_bits;
    bool is_due;  /* to be taken anew once the restore or load under way has written the world */
    double scale; /* cells in one unit */
    uint64_t version;
    unsigned long long edits; /* the world's, when it was taken */
    WeftBounds bounds;        /* no point lies outside */
    struct WeftIslands *islands;
} WeftPicture;

/* The cells that a search must look at. Each axis after the second repeats the rows. */
typedef struct WeftCellRange {
    uint32_t low[3];
    uint32_t count[3]; /* count[0] is 0 if it looks at every point instead, in count[2] pages */
} WeftCellRange;

typedef struct WeftSearchArea {
    double low[3]; /* of a box; or the centre */
    double high[3];
    double radius_squared;
} WeftSearchArea;

typedef struct WeftPlaceCursor {
    const WeftPicture *picture;
    uint64_t version;
    WeftSearchArea area;
    WeftCellRange cells;
    uint32_t done[3]; /* how many cells of this row, rows of this layer, and layers */
    uint32_t row;     /* the run of cells that is being searched */
    uint32_t run_start;
    uint32_t run_length;
    uint32_t at; /* the points that are next in line */
    uint32_t end;
    uint32_t batch; /* the first of the points in `hits` */
    uint64_t hits;
    const double *point; /* the latest that was found */
    double distance_squared;
} WeftPlaceCursor;

bool weft_picture_refresh(WeftManager *manager, uint32_t index);
WEFT_PURE const WeftPicture *weft_picture_of(const WeftManager *manager, uint32_t index);
WEFT_PURE WeftCellRange weft_picture_cells(const WeftPicture *picture, const double *low, const double *high,
                                           uint32_t axes);
WeftEntity weft_picture_nearest(const WeftPicture *picture, const double *centre, double radius,
                                WeftEntity except, uint32_t axes);
WeftEntity weft_picture_nearest_where(const WeftPicture *picture, const double *centre, double radius,
                                      WeftAccepts *accepts, void *user, uint32_t axes);

/* Never falls as the coordinate rises. Cell 2^30 starts at zero, and the outermost two reach to infinity. */
WEFT_INLINE uint32_t weft_cell_at(const WeftPicture *picture, double coordinate)
{
    double cell = coordinate * picture->scale + 0x1p30;
    return (uint32_t)(int32_t)(cell > 0 ? (cell < 0x1p31 - 1 ? cell : 0x1p31 - 1) : 0);
}

/* Tells apart the rows of one search. */
WEFT_INLINE uint32_t weft_row_of(uint32_t y, uint32_t z)
{
    return y + (z << 16);
}

WEFT_INLINE uint32_t weft_row_at(const WeftPicture *picture, const double *point, uint32_t axes)
{
    return weft_row_of(weft_cell_at(picture, point[1]), axes == 3 ? weft_cell_at(picture, point[2]) : 0);
}

/* A region is this many cells wide on each axis, and one has zero in its middle. */
#define WEFT_REGION 1024U

WEFT_INLINE uint32_t weft_region_of(uint32_t cell)
{
    return (cell + WEFT_REGION / 2) / WEFT_REGION ^ (1U << 30) / WEFT_REGION;
}

/* The golden ratio spreads neighbouring rows evenly, but would pile up places that lie at some distances. So
 * each region has a scrambled offset. In two dimensions, `z` is 0. */
WEFT_INLINE uint32_t weft_bucket_of(const WeftPicture *picture, uint32_t x, uint32_t y, uint32_t z,
                                    uint32_t axes)
{
    uint64_t region = weft_region_of(x) | (uint64_t)weft_region_of(y) << 21 |
                      (axes == 3 ? (uint64_t)weft_region_of(z) << 42 : 0);
    region *= 0xBF58476D1CE4E5B9U;
    uint64_t hash = weft_row_of(y, z) * 0x9E3779B97F4A7C15U + (region ^ region >> 32) * 0x94D049BB133111EBU;
    return (x + (uint32_t)(hash >> (64 - picture->bucket_bits))) & ((1U << picture->bucket_bits) - 1);
}

/* Where the bucket's points start. */
WEFT_INLINE uint32_t *weft_start_of(const WeftPicture *picture, uint32_t bucket)
{
    return picture->starts + bucket + (size_t)2 * (bucket >> picture->page_bits);
}

WEFT_INLINE WeftPoint *weft_point_at(const WeftPicture *picture, uint32_t index, uint32_t axes)
{
    return (WeftPoint *)(picture->points + (size_t)index * 8 * (axes + 1));
}

WEFT_INLINE WeftPlaceCursor weft_search_box(const WeftPicture *picture, const double *low, const double *high,
                                            uint32_t axes)
{
    WeftPlaceCursor cursor = WEFT_ZERO;
    cursor.picture = picture;
    cursor.version = picture->version;
    cursor.cells = weft_picture_cells(picture, low, high, axes);
    for (uint32_t axis = 0; axis < axes; axis++) {
        cursor.area.low[axis] = low[axis];
        cursor.area.high[axis] = high[axis];
    }
    return cursor;
}

/* Narrows a search of a box to a circle. */
WEFT_INLINE void weft_search_aim(WeftPlaceCursor *cursor, const double *centre, double radius_squared,
                                 uint32_t axes)
{
    for (uint32_t axis = 0; axis < axes; axis++)
        cursor->area.low[axis] = centre[axis];
    cursor->area.radius_squared = radius_squared;
}

WEFT_INLINE WeftPlaceCursor weft_search_near(const WeftPicture *picture, const double *centre, double radius,
                                             uint32_t axes)
{
    /* A little wider, for the points that rounding brings onto the edge. */
    double reach = radius * (1 + 1e-12);
    double low[3];
    double high[3];
    for (uint32_t axis = 0; axis < axes; axis++) {
        low[axis] = centre[axis] - reach;
        high[axis] = centre[axis] + reach;
    }
    WeftPlaceCursor cursor = weft_search_box(picture, low, high, axes);
    weft_search_aim(&cursor, centre, radius < 0 ? -1 : radius * radius, axes);
    return cursor;
}

/* Moves to the next run of buckets. */
WEFT_INLINE bool weft_search_advance(WeftPlaceCursor *cursor, uint32_t axes)
{
    const WeftPicture *picture = cursor->picture;
    if (cursor->done[2] == cursor->cells.count[2])
        return false;
    uint32_t page_size = 1U << picture->page_bits;
    if (WEFT_UNLIKELY(!cursor->cells.count[0])) {
        const uint32_t *page = weft_start_of(picture, cursor->done[2]++ * page_size);
        cursor->at = page[0];
        cursor->end = page[page_size];
        return true;
    }
    uint32_t x = cursor->cells.low[0] + cursor->done[0];
    uint32_t y = cursor->cells.low[1] + cursor->done[1];
    uint32_t z = cursor->cells.low[2] + cursor->done[2];
    uint32_t first = weft_bucket_of(picture, x, y, z, axes);
    uint32_t in_page = page_size - (first & (page_size - 1));
    uint32_t in_region = WEFT_REGION - (x + WEFT_REGION / 2) % WEFT_REGION;
    uint32_t room = in_page < in_region ? in_page : in_region;
    uint32_t length = cursor->cells.count[0] - cursor->done[0];
    if (WEFT_UNLIKELY(length > room)) {
        length = room;
        cursor->done[0] += room;
    } else {
        cursor->done[0] = 0;
        if (++cursor->done[1] == cursor->cells.count[1]) {
            cursor->done[1] = 0;
            cursor->done[2]++;
        }
    }
    cursor->row = weft_row_of(y, z);
    cursor->run_start = x;
    cursor->run_length = length;
    cursor->at = weft_start_of(picture, first)[0];
    cursor->end = weft_start_of(picture, first)[length];
    return true;
}

/* A point of another run may share the bucket, and gets its turn with that run. */
WEFT_INLINE bool weft_search_has_turn(const WeftPlaceCursor *cursor, const double *point, uint32_t axes)
{
    return weft_row_at(cursor->picture, point, axes) == cursor->row &&
           (cursor->run_length == cursor->cells.count[0] ||
            weft_cell_at(cursor->picture, point[0]) - cursor->run_start < cursor->run_length);
}

WEFT_INLINE bool weft_search_covers(WeftPlaceCursor *cursor, const double *point, bool in_box, uint32_t axes)
{
    bool inside = true;
    cursor->distance_squared = 0;
    for (uint32_t axis = 0; axis < axes; axis++) {
        double distance = point[axis] - cursor->area.low[axis];
        if (in_box)
            inside &= (point[axis] >= cursor->area.low[axis]) & (point[axis] <= cursor->area.high[axis]);
        else
            cursor->distance_squared += distance * distance;
    }
    return in_box ? inside : cursor->distance_squared <= cursor->area.radius_squared;
}

/* Tests up to 64 points with no branch, which would be mispredicted for about every second one. */
WEFT_INLINE void weft_search_batch(WeftPlaceCursor *cursor, bool in_box, uint32_t axes)
{
    uint32_t count = cursor->end - cursor->at < 64 ? cursor->end - cursor->at : 64;
    cursor->batch = cursor->at;
    cursor->at += count;
    while (count--) {
        const WeftPoint *point = weft_point_at(cursor->picture, cursor->batch + count, axes);
        cursor->hits =
            2 * cursor->hits + weft_search_covers(cursor, (const double *)(point + 1), in_box, axes);
    }
}

/* Returns WEFT_NO_ENTITY after the last. */
WEFT_INLINE WeftEntity weft_search_next(WeftPlaceCursor *cursor, bool in_box, uint32_t axes)
{
    const WeftPicture *picture = cursor->picture;
    while (picture->version == cursor->version) {
        while (!cursor->hits) {
            if (cursor->at == cursor->end && !weft_search_advance(cursor, axes))
                return WEFT_NO_ENTITY;
            weft_search_batch(cursor, in_box, axes);
        }
        const WeftPoint *point = weft_point_at(picture, cursor->batch + weft_lowest_bit(cursor->hits), axes);
        cursor->hits &= cursor->hits - 1;
        if (cursor->cells.count[0] && !weft_search_has_turn(cursor, (const double *)(point + 1), axes))
            continue;
        cursor->point = (const double *)(point + 1);
        weft_search_covers(cursor, cursor->point, in_box, axes);
        if (picture->manager->edits == picture->edits || weft_alive(picture->manager, point->entity))
            return point->entity;
    }
    return WEFT_NO_ENTITY;
}

extern const WeftModuleOps weft_places_module;

WEFT_END_C
#endif
