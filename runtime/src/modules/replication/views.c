/* Deciding which of its candidates a client may know, and bringing their ghosts up to date. */
#include "base/sort.h"
#include "modules/replication/server.h"

bool weft_viewer_offer(WeftViewer *viewer, uint32_t block, uint64_t slots)
{
    WeftSight *sight = &viewer->sight;
    slots &= ~sight->listed[block];
    if (!slots)
        return true;
    if (!WEFT_PARTS_GROW(&viewer->server->parts, sight->candidates, sight->candidate_count + 64) ||
        !WEFT_PARTS_GROW(&viewer->server->parts, sight->places, sight->candidate_count + 64))
        return false;
    for (sight->listed[block] |= slots; slots; slots &= slots - 1) {
        sight->candidates[sight->candidate_count++] =
            (WeftCandidate){.slot = (block * 64 + weft_lowest_bit(slots)) & (WEFT_MAX_SLOTS - 1),
                            .number = WEFT_NO_GHOST,
                            .is_new = true};
    }
    return true;
}

static void unlist_candidate(WeftSight *sight, uint32_t index)
{
    WeftCandidate *candidate = &sight->candidates[index];
    sight->listed[candidate->slot / 64] &= ~weft_bit(candidate->slot);
    *candidate = sight->candidates[--sight->candidate_count];
    sight->places[index] = sight->places[sight->candidate_count];
    if (index != sight->candidate_count && candidate->number != WEFT_NO_GHOST)
        sight->ghosts[candidate->number].candidate = index;
}

bool weft_viewer_relist(WeftViewer *viewer)
{
    WeftSight *sight = &viewer->sight;
    const WeftManager *manager = viewer->server->session.manager;
    if (!WEFT_PARTS_GROW(&viewer->server->parts, sight->listed,
                         weft_view(manager, WEFT_ENTITIES)->length + 1))
        return false;
    memset(sight->listed, 0, weft_allocated_size(sight->listed));
    sight->candidate_count = 0;
    for (uint32_t number = 0; number < sight->ghost_count; number++) {
        WeftGhost *ghost = &sight->ghosts[number];
        uint32_t slot = weft_slot(ghost->entity);
        if (ghost->candidate == WEFT_NO_GHOST)
            continue;
        if (!weft_alive(manager, ghost->entity)) {
            weft_ghost_retire(viewer, number);
            continue;
        }
        ghost->candidate = sight->candidate_count++;
        sight->candidates[ghost->candidate] =
            (WeftCandidate){.slot = slot & (WEFT_MAX_SLOTS - 1), .number = number, .is_new = true};
        sight->listed[slot / 64] |= weft_bit(slot);
    }
    weft_ghosts_rehash(sight);
    return true;
}

/* A view moves a little in each step. So a candidate notes how far it lies from the edge, and is left alone
 * until the view has travelled that far. Travel is rounded up, and that distance down. */
enum { PARTS_OF_REACH = 1 << 20, LONGEST_TRAVEL = 1 << 30 };

WEFT_INLINE double magnitude_of(double number)
{
    return number < 0 ? -number : number;
}

/* Of one unit of length. */
static double share_of_reach(const WeftSight *sight)
{
    return sight->reach.radius > 1e-100 ? 1 / sight->reach.radius : 0;
}

/* True: the count starts again, so all candidates are due. */
static bool follow_view(WeftViewer *viewer)
{
    WeftSight *sight = &viewer->sight;
    double moved = magnitude_of(viewer->view.radius - sight->last_view.radius);
    for (int axis = 0; axis < 3; axis++)
        moved += magnitude_of(viewer->view.centre[axis] - sight->last_view.centre[axis]);
    sight->last_view = viewer->view;
    bool starts_again = sight->travel > LONGEST_TRAVEL;
    if (starts_again)
        sight->travel = 0;
    else if (moved > 0)
        sight->travel += (uint32_t)(moved * share_of_reach(sight) * (double)PARTS_OF_REACH) + 2;
    return starts_again;
}

/* It has no branch for a candidate, as those that are due lie anywhere among them. */
static uint32_t list_due(const WeftViewer *viewer, uint32_t *due, bool all)
{
    const WeftCandidate *candidates = viewer->sight.candidates;
    const uint64_t *written = viewer->server->survey.written;
    int64_t travel = all ? INT64_MAX : (int64_t)viewer->sight.travel;
    uint32_t count = 0;
    for (uint32_t i = 0, end = viewer->sight.candidate_count; i < end; i++) {
        uint32_t slot = candidates[i].slot;
        bool is_written = (written[slot / 64] >> slot % 64 & 1) | candidates[i].is_new;
        due[count] = i << 1 | is_written;
        count += is_written | (travel > candidates[i].safe_until);
    }
    return count;
}

bool weft_viewer_ask(WeftViewer *viewer)
{
    WeftServer *server = viewer->server;
    WeftSight *sight = &viewer->sight;
    if (!WEFT_PARTS_GROW(&server->parts, server->due, (size_t)server->due_count + sight->candidate_count + 1))
        return false;
    uint32_t *due = server->due + server->due_count;
    sight->first_due = server->due_count;
    sight->due_count = list_due(viewer, due, follow_view(viewer) || server->session.desc.hides);
    server->due_count += sight->due_count;
    for (const uint32_t *end = due + sight->due_count; due < end; due++) {
        const WeftCandidate *candidate = &sight->candidates[*due >> 1];
        WeftAskedBlock *asked = &server->findings.blocks[candidate->slot / 64];
        uint64_t bit = (uint64_t)(*due & 1) << candidate->slot % 64;
        asked->slots |= bit;
        asked->seen |= candidate->number != WEFT_NO_GHOST ? bit : 0;
    }
    return true;
}

/* One viewer's update. The server's `turns` list the candidates that have come into sight, and its `numbers`
 * the ghosts that are to be packed. */
typedef struct Looking {
    WeftViewer *viewer;
    uint32_t arrivals;
    uint32_t written;
    bool has_lost_names;
    double parts_by_area;
} Looking;

static void lose_sight_of(Looking *looking, WeftCandidate *candidate)
{
    if (candidate->number == WEFT_NO_GHOST)
        return;
    looking->has_lost_names |= looking->viewer->sight.ghosts[candidate->number].is_named;
    weft_ghost_retire(looking->viewer, candidate->number);
    candidate->number = WEFT_NO_GHOST;
}

/* False: it is not replicated any more. */
WEFT_INLINE bool take_finding(Looking *looking, uint32_t index)
{
    WeftViewer *viewer = looking->viewer;
    WeftCandidate *candidate = &viewer->sight.candidates[index];
    const WeftFinding *finding = weft_finding_of(&viewer->server->findings, candidate->slot);
    if (!finding->is_replicated)
        return false;
    bool is_owned = finding->owner == viewer->connection->number;
    candidate->is_new = false;
    candidate->is_placed = !is_owned && finding->is_placed;
    memcpy(viewer->sight.places[index].at, finding->at, sizeof finding->at);
    if (candidate->number == WEFT_NO_GHOST)
        return true;
    WeftGhost *ghost = &viewer->sight.ghosts[candidate->number];
    ghost->is_owned = is_owned;
    weft_state_prefetch(ghost->current);
    weft_state_prefetch(finding->state);
    if (ghost->entity != finding->entity)
        lose_sight_of(looking, candidate);
    return true;
}

/* False: it is no candidate any more. */
WEFT_INLINE bool look_at(Looking *looking, uint32_t index, bool is_written)
{
    WeftViewer *viewer = looking->viewer;
    WeftServer *server = viewer->server;
    const WeftSessionDesc *desc = &server->session.desc;
    WeftCandidate *candidate = &viewer->sight.candidates[index];
    const double *at = viewer->sight.places[index].at;
    if (is_written && !take_finding(looking, index)) {
        lose_sight_of(looking, candidate);
        return false;
    }
    candidate->safe_until = UINT32_MAX;
    if (candidate->is_placed && viewer->view.is_limited) {
        double beyond =
            weft_distance_squared(viewer->view.centre, at) - viewer->view.radius * viewer->view.radius;
        bool is_seen = weft_view_covers(&viewer->view, at);
        if (!is_seen)
            lose_sight_of(looking, candidate);
        if (!is_seen && !weft_view_covers(&viewer->sight.reach, at))
            return false;
        /* The distance and the radius add up to at most twice the reach. */
        candidate->safe_until =
            viewer->sight.travel + (uint32_t)(magnitude_of(beyond) * looking->parts_by_area);
        if (!is_seen)
            return true;
    }
    if (desc->hides && desc->hides(viewer->connection->number,
                                   weft_handle(server->session.manager, candidate->slot), desc->user))
        lose_sight_of(looking, candidate);
    else if (candidate->number == WEFT_NO_GHOST)
        server->turns[looking->arrivals++] =
            (WeftTurn){weft_handle(server->session.manager, candidate->slot), index};
    else if (is_written)
        server->numbers[looking->written++] = candidate->number;
    return true;
}

WEFT_INLINE void prefetch_candidate(const WeftViewer *viewer, uint32_t index)
{
    const WeftCandidate *candidate = &viewer->sight.candidates[index];
    weft_prefetch_range(weft_finding_of(&viewer->server->findings, candidate->slot), sizeof(WeftFinding));
    if (candidate->number != WEFT_NO_GHOST)
        weft_prefetch_range(&viewer->sight.ghosts[candidate->number], sizeof(WeftGhost));
}

/* Leaves in `due` the rising indexes of those that are no candidates any more, and returns their count. */
static uint32_t look_at_candidates(Looking *looking, uint32_t *due, uint32_t count)
{
    uint32_t gone = 0;
    for (uint32_t i = 0, ahead = 0; i < count; i++) {
        for (; ahead < count && ahead < i + WEFT_PREFETCH_AHEAD; ahead++) {
            WEFT_PREFETCH(&looking->viewer->sight.places[due[ahead] >> 1]);
            if (due[ahead] & 1)
                prefetch_candidate(looking->viewer, due[ahead] >> 1);
        }
        if (!look_at(looking, due[i] >> 1, due[i] & 1))
            due[gone++] = due[i] >> 1;
    }
    return gone;
}

static bool turn_precedes(const void *items, size_t a, size_t b)
{
    const WeftTurn *turns = items;
    return turns[a].key < turns[b].key;
}

static void swap_turns(void *items, size_t a, size_t b)
{
    WeftTurn *turns = items;
    WeftTurn first = turns[a];
    turns[a] = turns[b];
    turns[b] = first;
}

/* They get their numbers in the order of their creation. */
static bool add_arrivals(Looking *looking)
{
    WeftViewer *viewer = looking->viewer;
    WeftServer *server = viewer->server;
    weft_sort(server->turns, looking->arrivals, turn_precedes, swap_turns);
    for (const WeftTurn *turn = server->turns; turn < server->turns + looking->arrivals; turn++) {
        uint32_t number = weft_ghost_add(viewer, turn->key);
        if (number == WEFT_NO_GHOST)
            return false;
        WeftGhost *ghost = &viewer->sight.ghosts[number];
        ghost->candidate = turn->index;
        ghost->is_owned =
            weft_owner_at(server->session.manager, weft_slot(turn->key)) == viewer->connection->number;
        viewer->sight.candidates[turn->index].number = server->numbers[looking->written++] = number;
    }
    return true;
}

bool weft_viewer_update(WeftViewer *viewer)
{
    WeftServer *server = viewer->server;
    WeftParts *parts = &server->parts;
    WeftSight *sight = &viewer->sight;
    Looking looking = {.viewer = viewer,
                       .parts_by_area =
                           share_of_reach(sight) * share_of_reach(sight) * (double)PARTS_OF_REACH / 2};
    while (sight->ghost_count < weft_singleton_ghosts(parts)) {
        if (weft_ghost_add(viewer, WEFT_NO_ENTITY) == WEFT_NO_GHOST)
            return false;
        sight->ghosts[sight->ghost_count - 1].is_owned = true;
    }
    if (!WEFT_PARTS_GROW(parts, server->turns, sight->candidate_count + 1) ||
        !WEFT_PARTS_GROW(parts, server->numbers, sight->candidate_count + 1))
        return false;
    uint32_t *gone = server->due + sight->first_due;
    uint32_t gone_count = look_at_candidates(&looking, gone, sight->due_count);
    if (!add_arrivals(&looking))
        return false;
    while (gone_count--)
        unlist_candidate(sight, gone[gone_count]);
    for (uint32_t i = 0; i < looking.written; i++) {
        if (!weft_ghost_pack(viewer, server->numbers[i]))
            return false;
    }
    for (uint32_t number = 0; number < weft_singleton_ghosts(parts); number++) {
        const WeftGhost *ghost = &sight->ghosts[number];
        bool is_stale = !ghost->current || ghost->has_names || ghost->has_hidden ||
                        server->survey.singletons_written[number];
        if (is_stale && !weft_ghost_pack(viewer, number))
            return false;
    }
    /* References follow what has come into sight, or has left it. */
    for (uint32_t number = 0;
         sight->has_references && (looking.arrivals || looking.has_lost_names) && number < sight->ghost_count;
         number++) {
        const WeftGhost *ghost = &sight->ghosts[number];
        if (((ghost->has_hidden && looking.arrivals) || (ghost->has_names && looking.has_lost_names)) &&
            !weft_ghost_pack(viewer, number))
            return false;
    }
    return true;
}
