/* Pictures are state, as a search may come before the next refresh. So snapshots and saves hold them. Where
 * there is none to bring back, a new one is taken. */
#include "base/error.h"
#include "modules/places/places_pages.h"
#include "state/compact/compact.h"
#include "state/load/load.h"
#include "state/save/encode.h"
#include "state/snapshot/snapshot.h"

#include <weft/internal/walk.h>

static uint32_t index_count(const WeftManager *manager)
{
    return weft_places_table(manager) ? weft_places_table(manager)->count : 0;
}

static const WeftPlaceIndexInfo *info_of(const WeftManager *manager, uint32_t index)
{
    return &weft_places_table(manager)->indexes[index];
}

static WeftPicture *picture_of(const WeftManager *manager, uint32_t index)
{
    return &weft_places(manager)->pictures[index];
}

/* Each search then tests that what it finds is alive. */
static void doubt_points(WeftPicture *picture)
{
    picture->edits = picture->manager->edits - 1;
}

/* ---- Snapshots ---- */

/* Each index has three arrays. This is the first, and the others are its points and starts; or, if it has
 * pages, its members and their masks. */
typedef struct Taken {
    uint32_t count; /* of points; with pages, of members */
    uint32_t bucket_bits;
    uint32_t entities; /* of the world, which bounds the points of a new picture */
    uint32_t has_pages;
    WeftBounds bounds;
} Taken;

static uint32_t array_count(const WeftSchema *schema)
{
    const WeftPlacesTable *table = schema->modules[WEFT_MODULE_PLACES].table;
    return table ? 3 * table->count : 0;
}

/* Whether the picture was equal to the array at its `since`, and stamps tell of all that has changed. */
static bool is_followed(const WeftManager *manager, uint32_t index, WeftKeptArray array)
{
    return array.since && weft_places(manager)->pages[index].replaced <= array.since;
}

static WeftPagingCopy copy_for(const WeftManager *manager, uint32_t index, WeftKeptArray by_slot,
                               WeftKeptArray masks)
{
    size_t kept = by_slot.kept / (64 * weft_point_size(manager, index));
    kept = masks.kept / 8 < kept ? masks.kept / 8 : kept;
    return (WeftPagingCopy){.masks = (uint64_t *)masks.bytes,
                            .by_slot = by_slot.bytes,
                            .blocks = (uint32_t)(masks.size / 8),
                            .equal_blocks = is_followed(manager, index, masks) ? (uint32_t)kept : 0,
                            .since = masks.since};
}

static void take_whole(const WeftManager *manager, uint32_t index, WeftArrays *arrays, const void *from,
                       size_t size)
{
    WeftKeptArray array = weft_array_to_take(arrays, size);
    if (array.bytes && size && !(array.kept == size && is_followed(manager, index, array)))
        memcpy(array.bytes, from, size);
}

static void take_picture(const WeftManager *manager, uint32_t index, WeftArrays *arrays)
{
    const WeftPicture *picture = picture_of(manager, index);
    const WeftPaging *pages = &weft_places(manager)->pages[index];
    size_t point_size = weft_point_size(manager, index);
    Taken taken = {.entities = weft_view(manager, WEFT_ENTITIES)->count};
    if (!info_of(manager, index)->local) {
        taken.count = pages->in_use ? pages->members : picture->count;
        taken.bucket_bits = picture->bucket_bits;
        taken.has_pages = pages->in_use;
        taken.bounds = picture->bounds;
    }
    unsigned char *to = weft_array_to_take(arrays, sizeof taken).bytes;
    if (to)
        memcpy(to, &taken, sizeof taken);
    if (!taken.has_pages) {
        take_whole(manager, index, arrays, picture->points, taken.count * point_size);
        take_whole(manager, index, arrays, picture->starts,
                   taken.count ? weft_start_count(taken.count) * sizeof *picture->starts : 0);
        return;
    }
    WeftKeptArray by_slot = weft_array_to_take(arrays, (size_t)pages->blocks * 64 * point_size);
    WeftKeptArray masks = weft_array_to_take(arrays, pages->blocks * sizeof *pages->masks);
    if (to)
        weft_paging_copy_out(manager, index, copy_for(manager, index, by_slot, masks));
}

static void take_arrays(const WeftManager *manager, WeftArrays *arrays)
{
    for (uint32_t index = 0; index < index_count(manager); index++)
        take_picture(manager, index, arrays);
}

static bool reserve_arrays(WeftManager *manager, WeftArrays *arrays)
{
    bool ok = true;
    for (uint32_t index = 0; ok && index < index_count(manager); index++) {
        const Taken *taken = (const Taken *)weft_array_to_restore(arrays).bytes;
        (void)weft_array_to_restore(arrays);
        size_t masks_size = weft_array_to_restore(arrays).size;
        if (taken->has_pages)
            ok = weft_paging_reserve(manager, index, taken->count, (uint32_t)(masks_size / 8), true);
        else if (taken->count)
            ok = weft_picture_reserve(manager, index, taken->count, true);
        else if (info_of(manager, index)->local && picture_of(manager, index)->bucket_bits)
            ok = weft_picture_reserve(manager, index, taken->entities, true);
    }
    return ok;
}

static void restore_whole(WeftPicture *picture, const Taken *taken, WeftKeptArray points,
                          WeftKeptArray starts, uint32_t axes)
{
    weft_picture_forget(picture);
    picture->count = taken->count;
    picture->bucket_bits = picture->page_bits = taken->bucket_bits;
    picture->bounds = taken->bounds;
    if (!taken->count)
        return;
    memcpy(picture->points, points.bytes, points.size);
    memcpy(picture->starts, starts.bytes, starts.size);
    weft_islands_survey(picture, axes);
}

static void restore_arrays(WeftManager *manager, WeftArrays *arrays)
{
    for (uint32_t index = 0; index < index_count(manager); index++) {
        WeftPicture *picture = picture_of(manager, index);
        const Taken *taken = (const Taken *)weft_array_to_restore(arrays).bytes;
        WeftKeptArray first = weft_array_to_restore(arrays);
        WeftKeptArray second = weft_array_to_restore(arrays);
        if (info_of(manager, index)->local) {
            picture->is_due = picture->bucket_bits != 0;
            continue;
        }
        if (taken->has_pages)
            weft_paging_copy_in(manager, index, copy_for(manager, index, first, second), taken->count);
        else if (!is_followed(manager, index, first))
            restore_whole(picture, taken, first, second, info_of(manager, index)->axis_count);
        picture->version++;
        doubt_points(picture);
    }
}

const WeftSnapshotter weft_places_snapshotter = {.array_count = array_count,
                                                 .take_arrays = take_arrays,
                                                 .reserve_arrays = reserve_arrays,
                                                 .restore_arrays = restore_arrays};

/* ---- Saves ---- */

enum { NEVER_TAKEN = 0 };

/* Of a coordinate in a save. */
static uint32_t width_of(const WeftPlaceIndexInfo *info)
{
    for (uint32_t axis = 0; axis < info->axis_count; axis++) {
        if (info->axes[axis].kind != WEFT_KIND_F32 && info->axes[axis].size > 2)
            return 8;
    }
    return 4;
}

WEFT_INLINE void encode_point(WeftWriter *writer, const WeftPoint *point, uint32_t axes, uint32_t width)
{
    weft_put(writer, point->entity, 8);
    for (const double *at = (const double *)(point + 1), *end = at + axes; at < end; at++) {
        float narrow = (float)(width == 4 ? *at : 0);
        if (width == 4)
            weft_put(writer, weft_native_get(&narrow, 4), 4);
        else
            weft_put(writer, weft_native_get(at, 8), 8);
    }
}

static void encode_picture(WeftWriter *writer, const WeftPicture *picture, const WeftPlaceIndexInfo *info)
{
    uint32_t axes = info->axis_count;
    uint32_t width = width_of(info);
    weft_put_name(writer, info->name);
    weft_put(writer, axes, 1);
    weft_put(writer, picture->bucket_bits ? width : NEVER_TAKEN, 1);
    weft_put(writer, picture->count, 4);
    if (writer->purpose == WEFT_TO_MEASURE) {
        writer->size += (uint64_t)picture->count * (8 + axes * width);
        return;
    }
    uint32_t size = 1U << picture->page_bits;
    for (uint32_t page = 0; page < weft_page_count(picture); page++) {
        const uint32_t *starts = weft_start_of(picture, page * size);
        for (uint32_t place = starts[0]; place < starts[size]; place++)
            encode_point(writer, weft_point_at(picture, place, axes), axes, width);
    }
}

static void encode_section(WeftWriter *writer, const WeftManager *manager)
{
    for (uint32_t index = 0; writer->purpose != WEFT_TO_HASH && index < index_count(manager); index++) {
        if (!info_of(manager, index)->local)
            encode_picture(writer, picture_of(manager, index), info_of(manager, index));
    }
}

const WeftSaver weft_places_saver = {.section_name = "_places", .section = encode_section};

/* ---- Loads ---- */

typedef struct Saved {
    const unsigned char *points; /* NULL: the save has no picture for this index */
    uint32_t count;
    uint32_t width;
} Saved;

static WeftDeclared index_at(const void *list, size_t index)
{
    const WeftPlaceIndexInfo *info = (const WeftPlaceIndexInfo *)list + index;
    return (WeftDeclared){info->local ? NULL : info->name, NULL};
}

static double coordinate(Saved saved, uint32_t place, uint32_t axis, uint32_t axes)
{
    const unsigned char *point = saved.points + (size_t)place * (8 + axes * saved.width);
    return weft_float_of(weft_little_get(point + 8 + (size_t)axis * saved.width, saved.width), saved.width);
}

static bool read_picture(WeftLoad *load, Saved *all)
{
    const WeftPlacesTable *table = weft_places_table(load->manager);
    Saved saved;
    uint32_t axes;
    if (!weft_load_name(load, &load->item) || !weft_load_u32(load, &axes, 1) ||
        !weft_load_u32(load, &saved.width, 1) || !weft_load_u32(load, &saved.count, 4))
        return false;
    if (saved.count > WEFT_MAX_SLOTS ||
        (saved.width != 4 && saved.width != 8 && (saved.width || saved.count)))
        return weft_load_damaged(load, "a picture is of an impossible size");
    saved.points = weft_load_bytes(load, saved.count, 8 + axes * saved.width);
    if (!saved.points)
        return false;
    uint32_t index = weft_load_find_item(load, (WeftNames){table->indexes, table->count, index_at});
    if (index == WEFT_NO_MATCH || table->indexes[index].axis_count != axes)
        return true;
    for (uint32_t at = 0; at < saved.count * axes; at++) {
        if (weft_is_nowhere(coordinate(saved, at / axes, at % axes, axes)))
            return weft_load_damaged(load, "a point is nowhere");
    }
    all[index] = saved;
    return true;
}

static bool read_section(WeftLoad *load)
{
    void **all = &load->module_data[WEFT_MODULE_PLACES];
    bool ok = weft_load_grow(load, all, index_count(load->manager), sizeof(Saved));
    while (ok && !load->filling && index_count(load->manager) && load->next < load->end)
        ok = read_picture(load, *all);
    load->next = load->end;
    return ok;
}

static Saved saved_for(const WeftLoad *load, uint32_t index)
{
    const Saved *all = load->module_data[WEFT_MODULE_PLACES];
    return all ? all[index] : (Saved){NULL, 0, 0};
}

static bool reserve_for_load(WeftLoad *load)
{
    uint32_t entities = 0;
    for (uint32_t block = 0; block < load->blocks; block++)
        entities += weft_bit_count(weft_load_mask(load, block));
    for (uint32_t index = 0; index < index_count(load->manager); index++) {
        Saved saved = saved_for(load, index);
        if ((saved.width || !saved.points) &&
            !weft_picture_reserve(load->manager, index, saved.width ? saved.count : entities, false))
            return false;
    }
    return true;
}

static void add_saved(WeftPicture *picture, Saved saved, uint32_t axes, bool placing)
{
    for (uint32_t place = 0; place < saved.count; place++) {
        double at[3] = {0, 0, 0};
        for (uint32_t axis = 0; axis < axes; axis++)
            at[axis] = coordinate(saved, place, axis, axes);
        weft_picture_add(picture, placing,
                         weft_little_get(saved.points + (size_t)place * (8 + axes * saved.width), 8), at,
                         false, axes);
    }
}

static bool finish_load(WeftLoad *load)
{
    for (uint32_t index = 0; load->filling && index < index_count(load->manager); index++) {
        WeftPicture *picture = picture_of(load->manager, index);
        Saved saved = saved_for(load, index);
        picture->is_due = !saved.points;
        weft_picture_forget(picture);
        if (!saved.width)
            continue;
        weft_picture_begin(picture, saved.count);
        add_saved(picture, saved, info_of(load->manager, index)->axis_count, false);
        weft_picture_place(picture);
        add_saved(picture, saved, info_of(load->manager, index)->axis_count, true);
        weft_islands_survey(picture, info_of(load->manager, index)->axis_count);
        doubt_points(picture);
    }
    return true;
}

const WeftLoader weft_places_loader = {
    .section_name = "_places", .section = read_section, .finish = finish_load, .reserve = reserve_for_load};

/* ---- Compaction ---- */

static uint32_t member_count(const WeftManager *manager, uint32_t index)
{
    return (uint32_t)weft_query_count(manager, &info_of(manager, index)->query);
}

static bool prepare_compaction(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    for (uint32_t index = 0; index < index_count(manager); index++) {
        if (picture_of(manager, index)->bucket_bits &&
            !weft_picture_reserve(manager, index, member_count(manager, index), false))
            return false;
    }
    return true;
}

/* The larger arrays stay if there is no memory for smaller ones. */
static void shrink(WeftManager *manager, uint32_t index)
{
    WeftPicture *picture = picture_of(manager, index);
    WeftPicture spare = *picture;
    picture->points = NULL;
    picture->starts = NULL;
    if (picture->bucket_bits && !weft_picture_reserve(manager, index, member_count(manager, index), false)) {
        WeftPicture failed = *picture;
        *picture = spare;
        spare = failed;
    }
    weft_release(manager->memory, spare.points);
    weft_release(manager->memory, spare.starts);
    weft_paging_release(manager, index);
}

static void finish_compaction(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    for (uint32_t index = 0; index < index_count(manager); index++) {
        if (!weft_reserves_capacity(manager))
            shrink(manager, index);
        if (picture_of(manager, index)->bucket_bits)
            weft_picture_take(manager, index);
    }
}

const WeftCompactor weft_places_compactor = {.prepare = prepare_compaction, .finish = finish_compaction};

static bool belongs_in(const WeftPicture *picture, uint32_t place, uint32_t bucket, uint32_t axes)
{
    const double *at = (const double *)(weft_point_at(picture, place, axes) + 1);
    return weft_bucket_at(picture, at, axes) == bucket && weft_bounds_hold(&picture->bounds, at, axes) &&
           (!picture->islands->count || weft_island_with(picture->islands, at, axes));
}

static bool is_sorted(const WeftPicture *picture, uint32_t axes)
{
    uint32_t count = 0;
    for (uint32_t bucket = 0; bucket < 1U << picture->bucket_bits; bucket++) {
        const uint32_t *start = weft_start_of(picture, bucket);
        for (uint32_t place = start[0]; place != start[1]; place++) {
            if (count++ == picture->count || !belongs_in(picture, place, bucket, axes))
                return false;
        }
    }
    return count == picture->count && picture->bucket_bits == weft_bucket_bits_for(count);
}

bool weft_places_validate(const WeftManager *manager)
{
    for (uint32_t index = 0; index < index_count(manager); index++) {
        const WeftPicture *picture = picture_of(manager, index);
        const WeftPlaceIndexInfo *info = info_of(manager, index);
        if (!WEFT_CHECK(manager, !picture->count || is_sorted(picture, info->axis_count),
                        "the index %s has a point in the wrong bucket", info->name) ||
            !WEFT_CHECK(manager,
                        !weft_places(manager)->pages[index].in_use || weft_paging_is_valid(manager, index),
                        "the pages of the index %s differ from its members", info->name))
            return false;
    }
    return true;
}
