/* Two states that have a branch in common agree on all that came before it. So only the latest such branch
 * matters, and a branch may be dropped once its entities are dead. */
#include "state/history.h"

#include "base/memory.h"
#include "base/random.h"
#include "storage/extent.h"

#include <string.h>
#include <weft/internal/stamps.h>

/* These stay even with no live entity, as a rollback may well bring one back. */
enum { RECENT_BRANCHES = 8 };

static WeftBranch *branches_of(WeftHistory *history)
{
    return history->many ? history->many : history->few;
}

static uint64_t new_id(WeftHistory *history)
{
    if (!history->last_id)
        weft_random_bytes(&history->last_id, sizeof history->last_id);
    return ++history->last_id;
}

uint32_t weft_history_room(const WeftManager *manager)
{
    const WeftBranch *many = manager->history.many;
    return many ? (uint32_t)(weft_allocated_size(many) / sizeof *many) : WEFT_FEW_BRANCHES;
}

/* Fixed memory has none set aside for this. */
static bool make_room(WeftManager *manager, uint32_t count)
{
    WeftHistory *history = &manager->history;
    bool had_few = !history->many;
    if (count <= weft_history_room(manager))
        return true;
    if (manager->memory->fixed || !WEFT_GROW_AHEAD(manager, history->many, count))
        return false;
    if (had_few)
        memcpy(history->many, history->few, sizeof history->few);
    return true;
}

/* Copies the branches, or as many of the oldest and the newest as fit, and returns their number. The entities
 * of one that is left out may later be taken for new ones, but never for each other. */
static uint32_t abridge(WeftBranch *to, uint32_t room, const WeftBranch *from, uint32_t count)
{
    uint32_t oldest = count <= room ? count : room / 4;
    uint32_t newest = count <= room ? 0 : room - oldest;
    memmove(to, from, oldest * sizeof *to);
    memmove(to + oldest, from + count - newest, newest * sizeof *to);
    return oldest + newest;
}

/* The first that ends after this handle, or else the last. */
static WeftBranch *find_branch(WeftBranch *branches, uint32_t count, WeftEntity entity)
{
    uint32_t low = 0;
    for (uint32_t high = count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (branches[middle].end <= entity)
            low = middle + 1;
        else
            high = middle;
    }
    return &branches[low];
}

static void mark_needed(WeftManager *manager)
{
    WeftHistory *history = &manager->history;
    WeftBranch *branches = branches_of(history);
    for (uint32_t i = 0; i < history->count; i++)
        branches[i].needed = i + RECENT_BRANCHES >= history->count;
    weft_mutex_lock(&manager->memory->lock);
    for (const WeftKnownSave *save = history->saves; save < history->saves + WEFT_KNOWN_SAVES; save++) {
        if (save->count)
            find_branch(branches, history->count, save->branches[save->count - 1].first)->needed = true;
    }
    weft_mutex_unlock(&manager->memory->lock);
    const WeftColumn *entities = weft_view(manager, WEFT_ENTITIES);
    WeftBranch *branch = branches;
    WEFT_EACH_BLOCK (block, entities->summary, entities->length) {
        const WeftEntity *handles = entities->cells[block].chunk;
        for (uint64_t mask = entities->cells[block].mask; mask; mask &= mask - 1) {
            WeftEntity entity = handles[weft_lowest_bit(mask)];
            if (entity < branch->first || entity >= branch->end)
                branch = find_branch(branches, history->count, entity);
            branch->needed = true;
        }
    }
}

/* Leaves a good part of the room free, so that the pass over the entities is rare. */
static void thin_out(WeftManager *manager)
{
    WeftHistory *history = &manager->history;
    WeftBranch *branches = branches_of(history);
    uint32_t kept = 0;
    /* In a large world, copying a longer history costs less than the pass. */
    if (history->count < weft_view(manager, WEFT_ENTITIES)->count / 2048 &&
        make_room(manager, 2 * history->count))
        return;
    mark_needed(manager);
    for (uint32_t i = 0; i < history->count; i++) {
        if (branches[i].needed)
            branches[kept++] = branches[i];
    }
    if (!make_room(manager, 2 * kept))
        kept = abridge(branches, weft_history_room(manager) / 4 * 3, branches, kept);
    history->count = kept;
}

WeftPast weft_history_now(WeftManager *manager)
{
    WeftHistory *history = &manager->history;
    WeftEntity end = history->count ? branches_of(history)[history->count - 1].end : WEFT_MAX_SLOTS;
    if (!history->open && end < manager->next_handle) {
        if (history->count == weft_history_room(manager))
            thin_out(manager);
        branches_of(history)[history->count++] = (WeftBranch){.id = new_id(history), .first = end};
        history->open = true;
    }
    if (history->open)
        branches_of(history)[history->count - 1].end = manager->next_handle;
    return (WeftPast){branches_of(history), history->count, history->compaction};
}

/* How many branches of each lead up to the latest common one, and include it. Both are 0 if there is none. */
typedef struct Fork {
    uint32_t own;
    uint32_t other;
    WeftEntity shared;
} Fork;

static Fork find_fork(const WeftHistory *history, WeftPast past)
{
    const WeftBranch *branches = history->many ? history->many : history->few;
    for (uint32_t own = history->count, other = past.count; own && other;) {
        const WeftBranch *a = &branches[own - 1];
        const WeftBranch *b = &past.branches[other - 1];
        if (a->id == b->id)
            return (Fork){own, other, a->end < b->end ? a->end : b->end};
        own -= a->first >= b->first;
        other -= b->first >= a->first;
    }
    return (Fork){0, 0, WEFT_MAX_SLOTS};
}

WeftEntity weft_history_shared(const WeftManager *manager, WeftPast past)
{
    return find_fork(&manager->history, past).shared;
}

void weft_history_compacted(WeftManager *manager)
{
    manager->history.compaction = new_id(&manager->history);
    manager->history.compacted_at = manager->edits;
}

/* Keeps that many of the world's own branches, and goes on with those of `past`. */
static void graft(WeftManager *manager, uint32_t kept, WeftPast past)
{
    WeftHistory *history = &manager->history;
    if (!make_room(manager, kept + past.count) && kept)
        kept = abridge(branches_of(history), weft_history_room(manager) / 2, branches_of(history), kept);
    history->count = kept + abridge(branches_of(history) + kept, weft_history_room(manager) - kept,
                                    past.branches, past.count);
    history->compaction = past.compaction;
    history->open = false;
}

void weft_history_restored(WeftManager *manager, WeftPast past)
{
    graft(manager, 0, past);
}

/* Makes it the newest, in the place of an equal one or else of the oldest. */
static void remember(WeftManager *manager, const WeftKnownSave *save)
{
    WeftHistory *history = &manager->history;
    size_t replaced = 0;
    weft_mutex_lock(&manager->memory->lock);
    while (replaced < WEFT_KNOWN_SAVES - 1 && history->saves[replaced].checksum != save->checksum)
        replaced++;
    memmove(history->saves + 1, history->saves, replaced * sizeof *save);
    history->saves[0] = *save;
    weft_mutex_unlock(&manager->memory->lock);
}

void weft_history_saved_past(WeftManager *manager, WeftPast past, uint64_t checksum)
{
    WeftKnownSave save = {.checksum = checksum, .compaction = past.compaction};
    save.count = abridge(save.branches, WEFT_SAVE_BRANCHES, past.branches, past.count);
    remember(manager, &save);
}

void weft_history_saved(WeftManager *manager, uint64_t checksum)
{
    weft_history_saved_past(manager, weft_history_now(manager), checksum);
}

WeftKnownSave weft_history_of_save(const WeftManager *manager, uint64_t checksum, WeftEntity next_handle)
{
    WeftKnownSave save = {
        checksum, checksum, 1, {{.id = checksum, .first = WEFT_MAX_SLOTS, .end = next_handle}}};
    weft_mutex_lock(&manager->memory->lock);
    for (size_t i = WEFT_KNOWN_SAVES; i-- > 0;) {
        if (manager->history.saves[i].checksum == checksum)
            save = manager->history.saves[i];
    }
    weft_mutex_unlock(&manager->memory->lock);
    return save;
}

/* The world knows more of the branches before the fork than it has kept for the save. */
void weft_history_loaded(WeftManager *manager, const WeftKnownSave *save)
{
    Fork fork = find_fork(&manager->history, weft_past_of_save(save));
    uint32_t before = fork.other ? fork.other - 1 : 0;
    graft(manager, fork.own ? fork.own - 1 : 0,
          (WeftPast){save->branches + before, save->count - before, save->compaction});
    remember(manager, save);
}

uint64_t weft_history_world_id(WeftManager *manager)
{
    while (!manager->history.world_id)
        manager->history.world_id = new_id(&manager->history);
    return manager->history.world_id;
}

WeftTime weft_history_equal_at(const WeftManager *manager, uint64_t world, WeftTime time)
{
    const WeftHistory *history = &manager->history;
    WeftTime equal = world == history->world_id ? time : 0;
    for (size_t i = 0; time && i < WEFT_KNOWN_RESTORES; i++) {
        if (history->restores[i].world == world && history->restores[i].taken == time)
            equal = history->restores[i].restored;
    }
    return weft_everything_written(manager, equal) ? 0 : equal;
}

/* It takes the place of an earlier note of that state, or else of the oldest. */
void weft_history_became_equal(WeftManager *manager, uint64_t world, WeftTime time, WeftTime now)
{
    WeftKnownRestore *all = manager->history.restores, *replaced = all;
    for (WeftKnownRestore *each = all; each < all + WEFT_KNOWN_RESTORES; each++) {
        if (each->world == world && each->taken == time) {
            replaced = each;
            break;
        }
        replaced = each->restored < replaced->restored ? each : replaced;
    }
    *replaced = (WeftKnownRestore){world, time, now};
}

void weft_history_hand_over(WeftManager *from, WeftManager *to)
{
    weft_history_restored(to, weft_history_now(from));
    weft_mutex_lock(&from->memory->lock);
    memcpy(to->history.saves, from->history.saves, sizeof to->history.saves);
    weft_mutex_unlock(&from->memory->lock);
}
