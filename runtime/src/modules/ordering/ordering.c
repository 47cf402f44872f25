/* Each ordered system keeps its last order and the keys behind it. A run sorts only the entities that are new
 * or whose keys changed, and merges them in. Ties go by slot, so the result does not depend on what was kept.
 */
#include "modules/ordering/ordering.h"

#include "base/error.h"
#include "schedule/turn.h"

#include <string.h>

/* What becomes of one of the last run's members, beside its new index. */
#define GONE UINT32_MAX
#define REKEYED ((uint32_t)1 << 31)

/* False: out of memory, not yet reported. */
static bool reserve(WeftManager *manager, WeftSystemId id, size_t count)
{
    if (!WEFT_GROW(manager, *weft_order_of(manager, id), 1))
        return false;
    WeftOrder *order = *weft_order_of(manager, id);
    order->key_count = weft_order_info(manager, id)->key_count;
    return WEFT_GROW_AHEAD(manager, order->sorted, count) && WEFT_GROW_AHEAD(manager, order->visits, count) &&
           WEFT_GROW_AHEAD(manager, order->scratch, count) &&
           WEFT_GROW_AHEAD(manager, order->members.slots, count) &&
           WEFT_GROW_AHEAD(manager, order->next.slots, count) &&
           WEFT_GROW_AHEAD(manager, order->members.keys, count * order->key_count) &&
           WEFT_GROW_AHEAD(manager, order->next.keys, count * order->key_count);
}

/* Merges `extra` into the first `count` of `indexes`, from the back. Each place is found by doubling steps,
 * so a few entities cost a few searches, and runs that barely overlap cost next to nothing. */
static void merge(const WeftOrder *order, uint32_t *indexes, uint32_t count, const uint32_t *extra,
                  uint32_t extras)
{
    for (; extras > 0; extras--) {
        uint32_t index = extra[extras - 1];
        uint32_t high = count; /* all from here up come after it */
        uint32_t step = 1;
        for (; step <= high && weft_order_precedes(order, index, indexes[high - step]); step *= 2)
            high -= step;
        for (uint32_t low = step <= high ? high - step + 1 : 0; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (weft_order_precedes(order, index, indexes[middle]))
                high = middle;
            else
                low = middle + 1;
        }
        if (high < count)
            memmove(indexes + high + extras, indexes + high, (count - high) * sizeof *indexes);
        indexes[high + extras - 1] = index;
        count = high;
    }
}

static void merge_sort(const WeftOrder *order, uint32_t *indexes, uint32_t count)
{
    for (uint32_t width = 1; width < count; width *= 2) {
        for (uint32_t start = 0; start + width < count; start += 2 * width) {
            uint32_t *right = indexes + start + width;
            uint32_t extras = count - start - width < width ? count - start - width : width;
            if (weft_order_precedes(order, right[-1], right[0]))
                continue;
            memcpy(order->scratch, right, extras * sizeof *right);
            merge(order, indexes + start, width, order->scratch, extras);
        }
    }
}

/* Writes each old member's fate to `scratch`, lists the newcomers in `visits`, and returns their number. */
WEFT_INLINE uint32_t pair_members(const WeftOrder *order, size_t key_count)
{
    const WeftMembers old = order->members;
    const WeftMembers next = order->next;
    uint32_t newcomers = 0;
    uint32_t was = 0;
    for (uint32_t index = 0; index < next.count; index++) {
        while (was < old.count && old.slots[was] < next.slots[index])
            order->scratch[was++] = GONE;
        if (was == old.count || old.slots[was] != next.slots[index]) {
            order->visits[newcomers++] = index;
            continue;
        }
        bool rekeyed = false;
        for (size_t key = 0; key < key_count; key++)
            rekeyed |= old.keys[was * key_count + key] != next.keys[index * key_count + key];
        order->scratch[was++] = rekeyed ? index | REKEYED : index;
    }
    while (was < old.count)
        order->scratch[was++] = GONE;
    return newcomers;
}

static bool is_unchanged(const WeftOrder *order)
{
    size_t count = order->next.count;
    return count == order->members.count &&
           (!count || (memcmp(order->next.slots, order->members.slots, count * sizeof(uint32_t)) == 0 &&
                       memcmp(order->next.keys, order->members.keys,
                              count * order->key_count * sizeof(uint64_t)) == 0));
}

static void bring_up_to_date(WeftOrder *order)
{
    uint32_t moved = order->key_count == 1 ? pair_members(order, 1) : pair_members(order, order->key_count);
    /* Those with new keys are listed in their old order, which is likely to be nearly right. */
    uint32_t kept = 0;
    for (uint32_t i = 0, count = order->members.count; i < count; i++) {
        uint32_t fate = order->scratch[order->sorted[i]];
        if (fate < REKEYED)
            order->sorted[kept++] = fate;
        else if (fate != GONE)
            order->visits[moved++] = fate - REKEYED;
    }
    WeftMembers old = order->members;
    order->members = order->next;
    order->next = old;
    merge_sort(order, order->visits, moved);
    merge(order, order->sorted, kept, order->visits, moved);
    for (uint32_t i = 0; i < kept + moved; i++)
        order->visits[i] = order->members.slots[order->sorted[i]];
}

static size_t sort(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    bool ok = reserve(manager, run->system, weft_query_count(manager, run->query)) &&
              weft_order_gather(run, *weft_order_of(manager, run->system));
    if (ok && !is_unchanged(*weft_order_of(manager, run->system)))
        bring_up_to_date(*weft_order_of(manager, run->system));
    weft_ordering(manager)->failed = !ok;
    return 0;
}

WeftSorted weft_order_sorted(const WeftRun *run)
{
    const WeftOrder *order = *weft_order_of(run->manager, run->system);
    return (WeftSorted){order->visits, order->members.count};
}

static bool begin_turn(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    const WeftSystem *system = &manager->systems[run->system];
    if (run->system >= manager->schema->system_count || !weft_order_info(manager, run->system)->key_count ||
        !system->loop)
        return true;
    weft_turn_prepare(run, sort);
    return !weft_ordering(manager)->failed ||
           weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for the order of %s, which did not run",
                     system->info->name);
}

static bool reserve_capacity(WeftManager *manager, WeftSystemId id)
{
    const WeftOrderInfo *info = weft_order_info(manager, id);
    uint32_t slots = manager->block_limit * 64;
    for (uint32_t i = 0; i < info->key_count; i++) {
        if (!info->keys[i].size && !weft_depths_reserve(manager, slots))
            return false;
    }
    return !info->key_count || reserve(manager, id, slots);
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    bool ok = WEFT_GROW(manager, weft_ordering(manager)->orders, manager->schema->system_count);
    for (WeftSystemId id = 1; ok && weft_reserves_capacity(manager) && id < manager->schema->system_count;
         id++)
        ok = reserve_capacity(manager, id);
    return ok;
}

const WeftModuleOps weft_ordering_module = {
    .state_size = sizeof(WeftOrdering), .create = create, .begin_turn = begin_turn};
