/* Offering what has been written since the last step to the viewers that it may concern. */
#include "modules/places/places.h"
#include "modules/replication/server.h"

#include <weft/internal/walk.h>

/* A reach is wider than its view by this share, so that a view can move some way without a search. */
#define REACH_MARGIN 0.125
#define CELLS_IN_REACH 2.5

enum { BLOCKS_AHEAD = 12, LEAST_BUCKETS = 2048, OFFER_BATCH = 64 };

bool weft_survey_init(WeftServer *server)
{
    const WeftManager *manager = server->session.manager;
    const WeftNetworkInfo *network = weft_network_of(manager);
    bool ready =
        weft_writes_follow(server, WEFT_ENTITIES) && weft_writes_follow(server, network->owner) &&
        WEFT_PARTS_GROW(&server->parts, server->findings.singletons, weft_singleton_ghosts(&server->parts)) &&
        WEFT_PARTS_GROW(&server->parts, server->survey.singletons_written,
                        weft_singleton_ghosts(&server->parts));
    for (uint32_t i = 1; ready && i < server->parts.first_singleton; i++)
        ready = weft_writes_follow(server, server->parts.all[i].column);
    if (!network->view)
        return ready;
    server->survey.grid.index = &weft_places_table(manager)->indexes[network->view - 1];
    WeftQuery *query = &server->survey.grid.query;
    *query = server->survey.grid.index->query;
    query->none -= network->view_disablers;
    for (uint32_t i = 0; ready && i < query->all + query->any + query->none; i++)
        ready = weft_writes_follow(server, query->columns[i]);
    return ready;
}

uint64_t weft_replicated_slots(const WeftServer *server, uint32_t block, uint64_t among)
{
    uint64_t others = among;
    for (uint32_t i = 1; others && i < server->parts.first_singleton; i++) {
        if (!server->parts.all[i].for_owner)
            others &= ~weft_mask(server->session.manager, server->parts.all[i].column, block);
    }
    return among & ~others;
}

/* The grid. */

WEFT_INLINE uint32_t grid_cell(const WeftGrid *grid, double coordinate)
{
    double cell = coordinate * grid->scale + 0x1p30;
    return (uint32_t)(int32_t)(cell > 0 ? (cell < 0x1p31 - 2 ? cell : 0x1p31 - 2) : 0);
}

WEFT_INLINE uint32_t grid_bucket(const WeftGrid *grid, uint32_t x, uint32_t y, uint32_t z)
{
    return (x + ((y * 0x9E3779B1U + z * 0x85EBCA6BU) >> (32 - grid->bucket_bits))) &
           ((1U << grid->bucket_bits) - 1);
}

WEFT_INLINE uint32_t grid_bucket_at(const WeftGrid *grid, const double *at, uint32_t axes)
{
    return grid_bucket(grid, grid_cell(grid, at[0]), grid_cell(grid, at[1]),
                       axes == 3 ? grid_cell(grid, at[2]) : 1U << 30);
}

/* `bucket` is as in the grid's `buckets`. */
static void grid_move(WeftGrid *grid, uint32_t slot, uint32_t bucket)
{
    WeftGridLink *link = &grid->links[slot];
    if (grid->buckets[slot]) {
        *(link->previous ? &grid->links[link->previous - 1].next : &grid->firsts[grid->buckets[slot] - 1]) =
            link->next;
        if (link->next)
            grid->links[link->next - 1].previous = link->previous;
    }
    grid->buckets[slot] = bucket;
    if (!bucket)
        return;
    *link = (WeftGridLink){0, grid->firsts[bucket - 1]};
    if (link->next)
        grid->links[link->next - 1].previous = slot + 1;
    grid->firsts[bucket - 1] = slot + 1;
}

/* Starts anew if its cells no longer suit the widest view, or its buckets the world. */
static bool fit_grid(WeftServer *server, double widest, bool *is_new)
{
    WeftSurvey *survey = &server->survey;
    WeftGrid *grid = &survey->grid;
    WeftParts *parts = &server->parts;
    size_t slots = (size_t)survey->blocks * 64;
    if (!weft_grow(parts->memory, &grid->buckets, slots, sizeof *grid->buckets, false) ||
        !weft_grow(parts->memory, &grid->links, slots, sizeof *grid->links, false))
        return false;
    double cell = weft_greater(widest * (1 + REACH_MARGIN) / CELLS_IN_REACH, grid->index->cell);
    uint32_t bits = weft_bucket_bits_for(survey->blocks * 2 + LEAST_BUCKETS);
    if (bits <= grid->bucket_bits && cell * grid->scale > 0.25 && cell * grid->scale < 2)
        return true;
    if (!weft_grow(parts->memory, &grid->firsts, (size_t)1 << bits, sizeof *grid->firsts, false) ||
        !weft_grow(parts->memory, &grid->watchers, (size_t)1 << bits, sizeof *grid->watchers, false))
        return false;
    memset(grid->firsts, 0, sizeof *grid->firsts << bits);
    memset(grid->buckets, 0, slots * sizeof *grid->buckets);
    grid->scale = 1 / cell;
    grid->bucket_bits = bits;
    survey->is_current = false;
    *is_new = true;
    return true;
}

typedef struct CellWalk {
    uint32_t low[3], high[3], at[3];
} CellWalk;

static CellWalk cells_in(const WeftGrid *grid, const WeftView *reach)
{
    CellWalk walk;
    for (uint32_t axis = 0; axis < 3; axis++) {
        double radius = axis < grid->index->axis_count ? reach->radius * (1 + 1e-9) : 0;
        walk.at[axis] = walk.low[axis] = grid_cell(grid, reach->centre[axis] - radius);
        walk.high[axis] = grid_cell(grid, reach->centre[axis] + radius);
    }
    return walk;
}

static bool next_bucket(const WeftGrid *grid, CellWalk *walk, uint32_t *bucket)
{
    if (walk->at[2] > walk->high[2])
        return false;
    *bucket = grid_bucket(grid, walk->at[0], walk->at[1], walk->at[2]);
    for (uint32_t axis = 0; ++walk->at[axis] > walk->high[axis] && axis < 2; axis++)
        walk->at[axis] = walk->low[axis];
    return true;
}

/* The viewers. */

static bool is_within_reach(const WeftViewer *viewer)
{
    const WeftView *view = &viewer->view;
    const WeftView *reach = &viewer->sight.reach;
    if (!view->is_limited || !reach->is_limited)
        return view->is_limited == reach->is_limited;
    double room = reach->radius * (1 - 1e-9) - view->radius;
    return room >= 0 && reach->radius <= view->radius * (1 + 3 * REACH_MARGIN) &&
           weft_distance_squared(view->centre, reach->centre) <= room * room;
}

static void mark_watchers(WeftServer *server)
{
    WeftGrid *grid = &server->survey.grid;
    memset(grid->watchers, 0, sizeof *grid->watchers << grid->bucket_bits);
    for (uint32_t player = 0; player < server->session.most_players; player++) {
        const WeftView *reach = &server->viewers[player].sight.reach;
        CellWalk walk = cells_in(grid, reach);
        for (uint32_t bucket; reach->is_limited && next_bucket(grid, &walk, &bucket);)
            grid->watchers[bucket] |= weft_bit(player);
    }
}

WEFT_INLINE bool offer_if_near(WeftViewer *viewer, uint32_t slot, const double *at)
{
    const WeftSight *sight = &viewer->sight;
    return !sight->reach.is_limited || !weft_view_covers(&sight->reach, at) ||
           sight->listed[slot / 64] & weft_bit(slot) || weft_viewer_offer(viewer, slot / 64, weft_bit(slot));
}

/* Written slots that lie within a viewer's reach. Nearly all are its candidates already, but finding that out
 * waits for memory, so it is done in batches. */
typedef struct Offers {
    struct {
        WeftViewer *viewer;
        uint32_t slot;
    } all[OFFER_BATCH + 1];
    uint32_t count;
} Offers;

static bool make_offers(Offers *offers)
{
    for (uint32_t i = 0; i < offers->count; i++) {
        WeftViewer *viewer = offers->all[i].viewer;
        uint32_t slot = offers->all[i].slot;
        if (!(viewer->sight.listed[slot / 64] & weft_bit(slot)) &&
            !weft_viewer_offer(viewer, slot / 64, weft_bit(slot)))
            return false;
    }
    offers->count = 0;
    return true;
}

WEFT_INLINE bool offer_to_watchers(WeftServer *server, Offers *offers, uint32_t slot, const double *at,
                                   uint64_t watchers)
{
    for (; watchers; watchers &= watchers - 1) {
        for (uint32_t player = weft_lowest_bit(watchers); player < server->session.most_players;
             player += 64) {
            WeftViewer *viewer = &server->viewers[player];
            const WeftView *reach = &viewer->sight.reach;
            WEFT_PREFETCH((uintptr_t)viewer->sight.listed + slot / 64 * sizeof *viewer->sight.listed);
            offers->all[offers->count].viewer = viewer;
            offers->all[offers->count].slot = slot;
            offers->count += reach->is_limited &
                             (weft_distance_squared(reach->centre, at) <= reach->radius * reach->radius);
            if (offers->count == OFFER_BATCH && !make_offers(offers))
                return false;
        }
    }
    return true;
}

/* Most that have moved are in the same cell as before, and in a large world most cells have no watcher. */
WEFT_INLINE bool place_slots(WeftServer *server, Offers *offers, uint32_t block, uint64_t slots, bool floats,
                             uint32_t axes)
{
    WeftGrid *grid = &server->survey.grid;
    WeftPointReader reader = weft_point_reader(server->session.manager, grid->index, block, axes);
    const uint32_t *buckets = &grid->buckets[(size_t)block * 64];
    struct {
        double at[3];
        uint32_t bit, bucket;
    } notable[64], *end = notable;
    for (; slots; slots &= slots - 1) {
        double at[3] = {0, 0, 0};
        uint32_t bit = weft_lowest_bit(slots);
        weft_point_read(&reader, bit, at, floats, axes);
        uint32_t bucket = grid_bucket_at(grid, at, axes);
        for (int axis = 0; axis < 3; axis++)
            end->at[axis] = at[axis];
        end->bit = bit;
        end->bucket = bucket;
        end += (buckets[bit] != bucket + 1) | (grid->watchers[bucket] != 0);
    }
    for (ptrdiff_t i = 0; i < end - notable; i++) {
        uint32_t slot = block * 64 + notable[i].bit;
        uint32_t bucket = notable[i].bucket;
        if (grid->buckets[slot] != bucket + 1)
            grid_move(grid, slot, bucket + 1);
        if (!offer_to_watchers(server, offers, slot, notable[i].at, grid->watchers[bucket]))
            return false;
    }
    return true;
}

static bool place_block(WeftServer *server, Offers *offers, uint32_t block, uint64_t written, uint64_t placed)
{
    WeftGrid *grid = &server->survey.grid;
    for (uint64_t left = written & ~placed; left; left &= left - 1)
        grid_move(grid, block * 64 + weft_lowest_bit(left), 0);
    if (!placed)
        return true;
    const WeftAxis *axes = grid->index->axes;
    const WeftManager *manager = server->session.manager;
    bool floats = true;
    for (uint32_t axis = 0; axis < grid->index->axis_count; axis++)
        floats &= axes[axis].kind == WEFT_KIND_F32 && !weft_view(manager, axes[axis].column)->boxed;
    if (grid->index->axis_count == 3)
        return place_slots(server, offers, block, placed, floats, 3);
    return floats ? place_slots(server, offers, block, placed, true, 2)
                  : place_slots(server, offers, block, placed, false, 2);
}

uint64_t weft_placed_slots(const WeftServer *server, uint32_t block)
{
    const WeftGrid *grid = &server->survey.grid;
    return grid->index ? weft_query_mask(server->session.manager, &grid->query, block) : 0;
}

/* To one viewer, or with NULL to all: those of the slots that it may see wherever it looks. */
static bool offer_from_afar(WeftServer *server, WeftViewer *only, uint32_t block, uint64_t slots,
                            uint64_t placed, bool all_are_limited)
{
    const WeftManager *manager = server->session.manager;
    WeftViewer *first = only ? only : server->viewers;
    WeftViewer *end = only ? only + 1 : first + server->session.most_players;
    for (WeftViewer *viewer = first; (slots != placed || !all_are_limited) && viewer < end; viewer++) {
        if (viewer->connection->open &&
            !weft_viewer_offer(viewer, block, viewer->sight.reach.is_limited ? slots & ~placed : slots))
            return false;
    }
    for (uint64_t left = placed & weft_mask(manager, weft_network_of(manager)->owner, block); left;
         left &= left - 1) {
        uint32_t player = weft_owner_at(manager, block * 64 + weft_lowest_bit(left));
        if (player < server->session.most_players && server->viewers[player].connection->open &&
            !weft_viewer_offer(&server->viewers[player], block, weft_bit(weft_lowest_bit(left))))
            return false;
    }
    return true;
}

WEFT_INLINE void prefetch_places(const WeftServer *server, uint32_t block)
{
    const WeftSurvey *survey = &server->survey;
    if (block >= survey->blocks || !survey->written[block] || survey->grid.scale <= 0)
        return;
    weft_values_prefetch(server->session.manager, survey->grid.index->axes->column, block,
                         survey->written[block]);
    weft_prefetch_range(&survey->grid.buckets[(size_t)block * 64], 64 * sizeof *survey->grid.buckets);
}

static bool offer_written(WeftServer *server, bool all_are_limited)
{
    WeftSurvey *survey = &server->survey;
    Offers offers;
    offers.count = 0;
    for (uint32_t block = 0; block < survey->blocks; block++) {
        prefetch_places(server, block + BLOCKS_AHEAD);
        if (!survey->written[block])
            continue;
        uint64_t slots = weft_replicated_slots(server, block, survey->written[block]);
        uint64_t placed = slots & weft_placed_slots(server, block);
        if ((survey->grid.scale > 0 &&
             !place_block(server, &offers, block, survey->written[block], placed)) ||
            !offer_from_afar(server, NULL, block, slots, placed, all_are_limited))
            return false;
    }
    return make_offers(&offers);
}

static bool offer_reach(WeftViewer *viewer)
{
    WeftServer *server = viewer->server;
    const WeftGrid *grid = &server->survey.grid;
    CellWalk walk = cells_in(grid, &viewer->sight.reach);
    for (uint32_t bucket; next_bucket(grid, &walk, &bucket);) {
        for (uint32_t next = grid->firsts[bucket]; next; next = grid->links[next - 1].next) {
            double at[3];
            if (viewer->sight.listed[(next - 1) / 64] & weft_bit(next - 1))
                continue;
            weft_place_of(server, next - 1, at);
            if (!offer_if_near(viewer, next - 1, at))
                return false;
        }
    }
    return true;
}

static bool offer_all(WeftViewer *viewer)
{
    WeftServer *server = viewer->server;
    for (uint32_t block = 0; block < server->survey.blocks; block++) {
        uint64_t slots = weft_replicated_slots(server, block, UINT64_MAX);
        if (slots &&
            !offer_from_afar(server, viewer, block, slots, slots & weft_placed_slots(server, block), false))
            return false;
    }
    return true;
}

void weft_place_of(const WeftServer *server, uint32_t slot, double *at)
{
    const WeftManager *manager = server->session.manager;
    const WeftPlaceIndexInfo *index = server->survey.grid.index;
    at[2] = 0;
    for (uint32_t i = 0; i < index->axis_count; i++) {
        const WeftAxis *axis = &index->axes[i];
        const unsigned char *value =
            weft_value(manager, axis->column, slot, manager->schema->columns[axis->column].size);
        at[i] = weft_coordinate_of(axis, value + axis->offset, false);
    }
}

bool weft_survey_take(WeftServer *server)
{
    WeftSurvey *survey = &server->survey;
    WeftViewer *end = server->viewers + server->session.most_players;
    uint32_t blocks = weft_view(server->session.manager, WEFT_ENTITIES)->length;
    blocks = blocks > survey->blocks ? blocks : survey->blocks ? survey->blocks : 1;
    if (!WEFT_PARTS_GROW(&server->parts, survey->written, blocks) ||
        !WEFT_PARTS_GROW(&server->parts, server->findings.blocks, blocks))
        return false;
    survey->blocks = blocks;

    double widest = -1;
    bool all_are_limited = true;
    bool reaches_differ = !survey->is_current;
    for (WeftViewer *viewer = server->viewers; viewer < end; viewer++) {
        WeftSight *sight = &viewer->sight;
        if (!viewer->connection->open)
            continue;
        if (!weft_grow(server->parts.memory, &sight->listed, blocks, sizeof *sight->listed, false))
            return false;
        if (!is_within_reach(viewer)) {
            sight->reach = viewer->view;
            sight->reach.radius *= 1 + REACH_MARGIN;
            sight->is_surveyed &= sight->reach.is_limited;
            sight->has_new_reach = reaches_differ = true;
            sight->travel = UINT32_MAX;
        }
        all_are_limited &= viewer->view.is_limited;
        widest = viewer->view.is_limited ? weft_greater(viewer->view.radius, widest) : widest;
    }
    if (widest < 0)
        survey->grid.scale = 0;
    else if (!fit_grid(server, widest, &reaches_differ))
        return false;
    else if (reaches_differ)
        mark_watchers(server);
    if (!weft_writes_find(server) || !offer_written(server, all_are_limited))
        return false;

    for (WeftViewer *viewer = server->viewers; viewer < end; viewer++) {
        WeftSight *sight = &viewer->sight;
        if (viewer->connection->open &&
            ((!sight->is_surveyed && !offer_all(viewer)) ||
             (sight->has_new_reach && sight->reach.is_limited && !offer_reach(viewer))))
            return false;
        sight->is_surveyed = viewer->connection->open;
        sight->has_new_reach = false;
    }
    return true;
}
