/* Indexes by place: taking their pictures. */
#include "modules/places/places.h"

#include "base/error.h"
#include "modules/places/places_pages.h"
#include "schedule/turn.h"

#include <weft/internal/walk.h>

/* Taking a picture: a counting sort of the members into their buckets. */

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
    picture->count = 0;
    picture->bucket_bits = picture->page_bits = 0;
    pages->in_use = false;
    pages->seen = 0;
    pages->replaced = picture->manager->stamping.now;
}

void weft_picture_begin(WeftPicture *picture, uint32_t count)
{
    weft_picture_forget(picture);
    picture->bucket_bits = picture->page_bits = weft_bucket_bits_for(count);
    weft_picture_unbound(picture);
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
    picture->edits = picture->manager->edits;
}

void weft_picture_take(WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    sort(&weft_places(manager)->pictures[index], info, (uint32_t)weft_query_count(manager, &info->query));
}

static bool refresh_untracked(WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    uint32_t members = (uint32_t)weft_query_count(manager, &info->query);
    if (!weft_picture_reserve(manager, index, members, true))
        return false;
    sort(&weft_places(manager)->pictures[index], info, members);
    return true;
}

bool weft_picture_refresh(WeftManager *manager, uint32_t index)
{
    if (weft_paging_is_possible(manager, index) ? weft_paging_refresh(manager, index)
                                                : refresh_untracked(manager, index))
        return true;
    return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for the index %s",
                     weft_places_table(manager)->indexes[index].name);
}

static size_t refresh_lookups(const WeftRun *run)
{
    const uint32_t *first = weft_places(run->manager)->first_lookup + run->system;
    bool ok = true;
    for (uint32_t i = first[0]; ok && i < first[1]; i++)
        ok = weft_picture_refresh(run->manager, weft_places_table(run->manager)->lookups[i].index);
    weft_places(run->manager)->failed = !ok;
    return 0;
}

/* By its masks. One that visits no entities runs all the same. */
static bool has_members(const WeftRun *run)
{
    if (!weft_query_length(run->query))
        return true;
    WeftWalk walk = weft_walk(run->manager, run->query);
    return weft_walk_entity(&walk);
}

static bool begin_turn(const WeftRun *run)
{
    const WeftManager *manager = run->manager;
    const uint32_t *first = weft_places(manager)->first_lookup;
    if (run->system >= manager->schema->system_count || first[run->system] == first[run->system + 1] ||
        !manager->systems[run->system].loop || !has_members(run))
        return true;
    weft_turn_prepare(run, refresh_lookups);
    return !weft_places(manager)->failed;
}

static void take_due(WeftManager *manager)
{
    for (uint32_t index = 0; index < weft_places_table(manager)->count; index++) {
        /* There is room for a new picture, but perhaps not for pages. */
        if (weft_places(manager)->pictures[index].is_due &&
            !(weft_places(manager)->pages[index].seen && weft_paging_refresh(manager, index)))
            weft_picture_take(manager, index);
        weft_places(manager)->pictures[index].is_due = false;
    }
}

static void clear(WeftManager *manager, bool keep_local)
{
    (void)keep_local;
    for (uint32_t index = 0; index < weft_places_table(manager)->count; index++)
        weft_picture_forget(&weft_places(manager)->pictures[index]);
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftPlaces *places = weft_places(manager);
    const WeftPlacesTable *table = weft_places_table(manager);
    bool ok = WEFT_GROW(manager, places->pictures, table->count) &&
              WEFT_GROW(manager, places->pages, table->count) &&
              WEFT_GROW(manager, places->first_lookup, manager->schema->system_count + 1);
    for (uint32_t id = 0, lookup = 0; ok && id <= manager->schema->system_count; id++) {
        while (lookup < table->lookup_count && table->lookups[lookup].system < id)
            lookup++;
        places->first_lookup[id] = lookup;
    }
    for (uint32_t index = 0; ok && index < table->count; index++) {
        places->pictures[index] = (WeftPicture){.manager = manager, .scale = 1 / table->indexes[index].cell};
        if (weft_reserves_capacity(manager))
            ok = weft_paging_is_possible(manager, index)
                     ? weft_paging_reserve(manager, index, manager->block_limit * 64, manager->block_limit,
                                           false)
                     : weft_picture_reserve(manager, index, manager->block_limit * 64, false);
    }
    return ok;
}

const WeftModuleOps weft_places_module = {.data_size = sizeof(WeftPlaces),
                                          .create = create,
                                          .clear = clear,
                                          .overwritten = take_due,
                                          .begin_turn = begin_turn};
