/* Indexes by place: the latest picture of each.
 *
 * A picture is a counting sort into hashed rows of cells, with the points copied beside the handles. It
 * decides what a search finds, so snapshots and saves hold it. The number of buckets follows from the number
 * of points. A picture with pages keeps its members by slot as well, with stamps. A refresh or a restore then
 * patches the slots that were written, and a snapshot holds only that copy. A patch that costs more than a
 * sort gives the pages up, so a world in which all moves pays nothing for them. */
#ifndef WEFT_PLACES_H
#define WEFT_PLACES_H

#include "base/bytes.h"
#include "value/kind.h"
#include "world/module.h"

#include <weft/internal/modules/places.h>
#include <weft/internal/stamps.h>

#include <float.h>

/* For a picture of tracked components: see places_pages.h. */
typedef struct WeftPaging {
    WeftTime seen;     /* the picture was equal to the world then, but for what `stamps` say; or 0 */
    WeftTime replaced; /* when it last changed in a way that `stamps` do not tell */
    uint32_t pause;    /* how many refreshes must pass before it gets pages again */
    uint32_t last_pause;

    bool in_use;            /* the rest means nothing without this */
    unsigned char *by_slot; /* each member's point once more, even if it is nowhere */
    uint64_t *masks;        /* of those, by block */
    WeftStamps stamps;      /* of those */
    uint32_t blocks;
    uint32_t members;
    uint32_t top;  /* the end of the last page's room */
    uint32_t room; /* how far that may go */
    uint32_t age;  /* in refreshes */
} WeftPaging;

typedef struct WeftPlaces {
    WeftModule module;
    WeftPicture *pictures;  /* by index */
    WeftPaging *pages;      /* by index */
    uint32_t *first_lookup; /* by system id, and one more */
    bool failed;            /* the latest refresh for a system ran out of memory */
} WeftPlaces;

static inline WeftPlaces *weft_places(const WeftManager *manager)
{
    return (WeftPlaces *)manager->modules[WEFT_MODULE_PLACES];
}

/* NULL if the schema has no index by place. */
static inline const WeftPlacesTable *weft_places_table(const WeftManager *manager)
{
    return manager->schema->modules[WEFT_MODULE_PLACES].table;
}

/* Goes by the bits, as -ffast-math lets a compiler assume that there is no NaN. */
WEFT_INLINE bool weft_is_nowhere(double coordinate)
{
    return weft_is_nan(weft_native_get(&coordinate, 8), 8);
}

WEFT_INLINE bool weft_is_somewhere(const double *point, uint32_t axes)
{
    bool nowhere = false;
    for (uint32_t axis = 0; axis < axes; axis++)
        nowhere |= weft_is_nowhere(point[axis]);
    return !nowhere;
}

/* These give the second if the first is a NaN. */
WEFT_INLINE double weft_lesser(double first, double second)
{
    return first < second ? first : second;
}

WEFT_INLINE double weft_greater(double first, double second)
{
    return first > second ? first : second;
}

/* Reads the points of a block that has members. */
typedef struct WeftPointReader {
    const WeftEntity *handles;
    const void *chunks[3];
    size_t sizes[3];
    WeftAxis axes[3];
} WeftPointReader;

WEFT_INLINE WeftPointReader weft_point_reader(const WeftManager *manager, const WeftPlaceIndexInfo *info,
                                              uint32_t block, uint32_t axes)
{
    WeftPointReader reader = {.handles = weft_cell(manager, WEFT_ENTITIES, block)->chunk};
    for (uint32_t axis = 0; axis < axes; axis++) {
        reader.axes[axis] = info->axes[axis];
        reader.chunks[axis] = weft_cell(manager, info->axes[axis].column, block)->chunk;
        reader.sizes[axis] = manager->schema->columns[info->axes[axis].column].size;
    }
    return reader;
}

WEFT_INLINE double weft_coordinate_of(const WeftAxis *axis, const unsigned char *field, bool is_float)
{
    if (is_float || axis->kind == WEFT_KIND_F32)
        return weft_float_of(weft_native_get(field, 4), 4);
    uint64_t bits = weft_native_get(field, axis->size);
    if (axis->kind == WEFT_KIND_F64)
        return weft_float_of(bits, 8);
    return weft_kind_is_signed(axis->kind) ? (double)weft_sign_extend(bits, axis->size) : (double)bits;
}

/* `floats`: each axis is known to be one, and in no box. */
WEFT_INLINE void weft_point_read(const WeftPointReader *reader, uint32_t index, double *at, bool floats,
                                 uint32_t axes)
{
    for (uint32_t axis = 0; axis < axes; axis++) {
        const unsigned char *chunk = reader->chunks[axis];
        const unsigned char *value = floats ? chunk + index * reader->sizes[axis]
                                            : weft_chunk_value(chunk, index, reader->sizes[axis]);
        at[axis] = weft_coordinate_of(&reader->axes[axis], value + reader->axes[axis].offset, floats);
    }
}

WEFT_INLINE uint32_t weft_bucket_at(const WeftPicture *picture, const double *point, uint32_t axes)
{
    return weft_bucket_of(picture, weft_cell_at(picture, point[0]), weft_cell_at(picture, point[1]),
                          axes == 3 ? weft_cell_at(picture, point[2]) : 0, axes);
}

static inline size_t weft_point_size(const WeftManager *manager, uint32_t index)
{
    return 8 * ((size_t)weft_places_table(manager)->indexes[index].axis_count + 1);
}

/* The buckets follow from the number of points alone, and so does the order of a search's results. */
static inline uint32_t weft_bucket_bits_for(uint32_t count)
{
    uint32_t bits = 1;
    while (1U << bits < count)
        bits++;
    return bits;
}

/* 0 if it has no points. */
static inline uint32_t weft_page_count(const WeftPicture *picture)
{
    return picture->count ? 1U << (picture->bucket_bits - picture->page_bits) : 0;
}

/* The length of `starts`, with one page. */
static inline size_t weft_start_count(uint32_t points)
{
    return ((size_t)1 << weft_bucket_bits_for(points)) + 2;
}

/* Gives a picture room for that many points. False: out of memory, not yet reported. */
bool weft_picture_reserve(WeftManager *manager, uint32_t index, uint32_t count, bool ahead);

/* A counting sort takes two passes over the points. Call _begin, _add for each point, _place, and _add for
 * each again, and last weft_islands_survey. The picture has room for `count` points, and the loops that are
 * open over it end. */
void weft_picture_begin(WeftPicture *picture, uint32_t count);
void weft_picture_place(WeftPicture *picture);

/* Turns a page's counts into places, from `first` on. Returns the end. */
static inline uint32_t weft_page_place(uint32_t *page, uint32_t buckets, uint32_t first)
{
    page[0] = page[1] = first;
    for (uint32_t *start = page + 2; start < page + 2 + buckets; start++)
        *start = first += *start;
    return first;
}

static inline void weft_bounds_empty(WeftBounds *bounds)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds->low[axis] = DBL_MAX;
        bounds->high[axis] = -DBL_MAX;
    }
}

WEFT_INLINE void weft_bounds_include(WeftBounds *bounds, const double *at, uint32_t axes)
{
    for (uint32_t axis = 0; axis < axes; axis++) {
        bounds->low[axis] = weft_lesser(bounds->low[axis], at[axis]);
        bounds->high[axis] = weft_greater(bounds->high[axis], at[axis]);
    }
}

/* The first pass counts each bucket's points two places on, and the second takes each one's place from one
 * on. That leaves every start where it belongs. */
WEFT_INLINE void weft_picture_add(WeftPicture *picture, bool placing, WeftEntity entity, const double *at,
                                  bool paged, uint32_t axes)
{
    uint32_t bucket = weft_bucket_at(picture, at, axes);
    uint32_t place = (paged ? weft_start_of(picture, bucket) : picture->starts + bucket)[placing ? 1 : 2]++;
    if (!placing) {
        weft_bounds_include(&picture->bounds, at, axes);
        return;
    }
    WeftPoint *point = weft_point_at(picture, place, axes);
    *point = (WeftPoint){entity};
    for (uint32_t axis = 0; axis < axes; axis++)
        ((double *)(point + 1))[axis] = at[axis];
}

/* A new picture, for which there is room. */
void weft_picture_take(WeftManager *manager, uint32_t index);
/* The same, but it makes the room. False: out of memory, not yet reported. */
bool weft_picture_retake(WeftManager *manager, uint32_t index);

/* As if it had never been taken. Also ends the loops that are open over it. */
void weft_picture_forget(WeftPicture *picture);

/* places_islands.c. */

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
