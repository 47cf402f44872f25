/* Taking a picture: a counting sort of the members into their buckets. */
#include "base/error.h"
#include "modules/places/places.h"
#include "value/kind.h"

#include <weft/internal/walk.h>

/* The buckets follow from the number of members alone, and so does the order of a search's results. */
static uint32_t bucket_bits_for(uint32_t count)
{
    uint32_t bits = 1;
    while (1U << bits < count)
        bits++;
    return bits;
}

bool weft_picture_reserve(WeftManager *manager, uint32_t index, uint32_t count, bool ahead)
{
    WeftPicture *picture = &weft_places(manager)->pictures[index];
    size_t point_size = 8 * ((size_t)weft_places_table(manager)->indexes[index].axis_count + 1);
    return WEFT_GROW(manager, picture->starts, ((size_t)1 << bucket_bits_for(count)) + 2) &&
           weft_grow(manager->memory, &picture->points, count, point_size, ahead);
}

WEFT_INLINE double read_number(const WeftAxis *axis, const unsigned char *field)
{
    if (axis->kind == WEFT_KIND_F32)
        return weft_float_of(weft_native_get(field, 4), 4);
    uint64_t bits = weft_native_get(field, axis->size);
    if (axis->kind == WEFT_KIND_F64)
        return weft_float_of(bits, 8);
    return weft_kind_is_signed(axis->kind) ? (double)weft_sign_extend(bits, axis->size) : (double)bits;
}

/* Without `placing`, counts each bucket's points two places on; with it, takes each one's place from one on.
 * That leaves every start where it belongs. */
WEFT_INLINE void sort_block(const WeftPicture *picture, const WeftPlaceIndexInfo *info, uint32_t block,
                            bool placing, uint32_t axes)
{
    const WeftManager *manager = picture->manager;
    const unsigned char *fields[3];
    size_t strides[3];
    uint64_t mask = weft_query_mask(manager, &info->query, block);
    for (uint32_t axis = 0; mask && axis < axes; axis++) {
        fields[axis] = (const unsigned char *)weft_cell(manager, info->axes[axis].column, block)->chunk +
                       info->axes[axis].offset;
        strides[axis] = manager->schema->columns[info->axes[axis].column].size;
    }
    for (; mask; mask &= mask - 1) {
        uint32_t index = weft_lowest_bit(mask);
        double at[3];
        uint32_t cells[3] = {0, 0, 0};
        bool nowhere = false;
        for (uint32_t axis = 0; axis < axes; axis++) {
            at[axis] = read_number(&info->axes[axis], fields[axis] + index * strides[axis]);
            nowhere |= weft_is_nowhere(at[axis]);
            cells[axis] = weft_cell_at(picture, at[axis]);
        }
        if (nowhere)
            continue;
        uint32_t row = weft_row_of(cells[1], cells[2]);
        uint32_t place = picture->starts[weft_bucket_of(picture, cells[0], row) + (placing ? 1 : 2)]++;
        if (!placing)
            continue;
        WeftPoint *point = weft_point_at(picture, place, axes);
        *point = (WeftPoint){weft_handle(manager, block * 64 + index)};
        for (uint32_t axis = 0; axis < axes; axis++)
            ((double *)(point + 1))[axis] = at[axis];
    }
}

WEFT_INLINE uint32_t sort(const WeftPicture picture, const WeftPlaceIndexInfo *info, uint32_t axes)
{
    uint32_t buckets = 1U << picture.bucket_bits;
    memset(picture.starts, 0, ((size_t)buckets + 2) * sizeof *picture.starts);
    for (WeftWalk walk = weft_walk(picture.manager, &info->query); weft_walk_block(&walk);)
        sort_block(&picture, info, walk.block, false, axes);
    uint32_t count = 0;
    for (uint32_t bucket = 0; bucket < buckets; bucket++)
        picture.starts[bucket + 2] = count += picture.starts[bucket + 2];
    for (WeftWalk walk = weft_walk(picture.manager, &info->query); weft_walk_block(&walk);)
        sort_block(&picture, info, walk.block, true, axes);
    return count;
}

bool weft_picture_refresh(WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    WeftPicture *picture = &weft_places(manager)->pictures[index];
    uint32_t members = (uint32_t)weft_query_count(manager, &info->query);
    if (!weft_picture_reserve(manager, index, members, true))
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for the index %s", info->name);
    picture->version++;
    picture->changes = manager->changes;
    picture->bucket_bits = bucket_bits_for(members);
    picture->count = info->axis_count == 2 ? sort(*picture, info, 2) : sort(*picture, info, 3);
    return true;
}
