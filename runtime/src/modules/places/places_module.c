/* Indexes by place: when their pictures are taken. */
#include "base/error.h"
#include "modules/places/places_pages.h"
#include "schedule/turn.h"

#include <weft/internal/walk.h>

bool weft_picture_refresh(WeftManager *manager, uint32_t index)
{
    if (weft_paging_is_possible(manager, index) ? weft_paging_refresh(manager, index)
                                                : weft_picture_retake(manager, index))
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
        ok = WEFT_GROW(manager, places->pictures[index].islands, 1);
        if (ok && weft_reserves_capacity(manager))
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
