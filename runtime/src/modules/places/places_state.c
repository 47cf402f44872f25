/* Pictures are state, as a search may come before the next refresh. So snapshots and saves hold them. Where
 * there is none to bring back, a new one is taken. */
#include "base/error.h"
#include "modules/places/places.h"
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

/* The points and the starts follow it. */
typedef struct Taken {
    uint32_t count;
    uint32_t bucket_bits;
    uint32_t entities; /* of the world, which bounds the points of a new picture */
    uint32_t padding;
    double low[3];
    double high[3];
} Taken;

static size_t points_size(const WeftManager *manager, uint32_t index, const Taken *taken)
{
    return taken->count * weft_point_size(manager, index);
}

static size_t starts_size(const Taken *taken)
{
    return taken->count ? weft_start_count(taken->count) * sizeof(uint32_t) : 0;
}

static size_t taken_size(const WeftManager *manager, uint32_t index, const Taken *taken)
{
    return sizeof *taken + points_size(manager, index, taken) + starts_size(taken);
}

static size_t take(const WeftManager *manager, void *to)
{
    size_t size = 0;
    for (uint32_t index = 0; index < index_count(manager); index++) {
        const WeftPicture *picture = picture_of(manager, index);
        Taken taken = {.count = info_of(manager, index)->local ? 0 : picture->count,
                       .bucket_bits = picture->bucket_bits,
                       .entities = weft_view(manager, WEFT_ENTITIES)->count};
        memcpy(taken.low, picture->low, sizeof taken.low);
        memcpy(taken.high, picture->high, sizeof taken.high);
        unsigned char *points =
            to ? (unsigned char *)memcpy((unsigned char *)to + size, &taken, sizeof taken) + sizeof taken
               : NULL;
        if (points && taken.count) {
            memcpy(points, picture->points, points_size(manager, index, &taken));
            memcpy(points + points_size(manager, index, &taken), picture->starts, starts_size(&taken));
        }
        size += taken_size(manager, index, &taken);
    }
    return size;
}

static bool reserve_for_restore(WeftManager *manager, const void *from)
{
    const unsigned char *next = from;
    for (uint32_t index = 0; index < index_count(manager); index++) {
        const Taken *taken = (const Taken *)next;
        bool is_retaken = info_of(manager, index)->local && picture_of(manager, index)->bucket_bits;
        if ((is_retaken || taken->count) &&
            !weft_picture_reserve(manager, index, is_retaken ? taken->entities : taken->count, true))
            return false;
        next += taken_size(manager, index, taken);
    }
    return true;
}

static void restore(WeftManager *manager, const void *from)
{
    const unsigned char *next = from;
    for (uint32_t index = 0; index < index_count(manager); index++) {
        const Taken *taken = (const Taken *)next;
        WeftPicture *picture = picture_of(manager, index);
        next += taken_size(manager, index, taken);
        if (info_of(manager, index)->local) {
            picture->is_due = picture->bucket_bits != 0;
            continue;
        }
        picture->version++;
        picture->count = taken->count;
        picture->bucket_bits = picture->page_bits = taken->bucket_bits;
        memcpy(picture->low, taken->low, sizeof taken->low);
        memcpy(picture->high, taken->high, sizeof taken->high);
        doubt_points(picture);
        if (!taken->count)
            continue;
        memcpy(picture->points, taken + 1, points_size(manager, index, taken));
        memcpy(picture->starts, next - starts_size(taken), starts_size(taken));
    }
}

const WeftSnapshotter weft_places_snapshotter = {
    .take = take, .reserve = reserve_for_restore, .restore = restore};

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
    for (uint32_t place = 0; place < picture->count; place++) {
        const WeftPoint *point = weft_point_at(picture, place, axes);
        weft_put(writer, point->entity, 8);
        for (const double *at = (const double *)(point + 1), *end = at + axes; at < end; at++) {
            float narrow = (float)(width == 4 ? *at : 0);
            if (width == 4)
                weft_put(writer, weft_native_get(&narrow, 4), 4);
            else
                weft_put(writer, weft_native_get(at, 8), 8);
        }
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

static bool is_sorted(const WeftPicture *picture, uint32_t axes)
{
    uint32_t buckets = 1U << picture->bucket_bits;
    bool sorted = picture->starts[0] == 0 && picture->starts[buckets] == picture->count;
    for (uint32_t index = 0; sorted && index < picture->count; index++) {
        const WeftPoint *point = weft_point_at(picture, index, axes);
        uint32_t bucket = weft_bucket_at(picture, (const double *)(point + 1), axes);
        sorted = picture->starts[bucket] <= index && index < picture->starts[bucket + 1];
    }
    return sorted;
}

bool weft_places_validate(const WeftManager *manager)
{
    const WeftPlacesTable *table = weft_places_table(manager);
    for (uint32_t index = 0; index < table->count; index++) {
        const WeftPicture *picture = &weft_places(manager)->pictures[index];
        if (!WEFT_CHECK(manager, !picture->count || is_sorted(picture, table->indexes[index].axis_count),
                        "the index %s has a point in the wrong bucket", table->indexes[index].name))
            return false;
    }
    return true;
}
