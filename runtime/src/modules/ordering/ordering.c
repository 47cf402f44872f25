/* Each ordered system keeps its last order and the keys behind it. A run sorts only the entities that are new
 * or whose keys changed, and merges them in. Ties go by slot, so the result does not depend on what was kept.
 * A system whose only key is a relation has levels instead, and reads no key that has not changed.
 */
#include "modules/ordering/ordering.h"

#include "base/error.h"
#include "schedule/turn.h"
#include "state/compact/compact.h"
#include "value/kind.h"
#include "value/reference.h"

#include <string.h>

WEFT_BUDGETED(WeftOrder, WEFT_ORDER_HEADER_BYTES);
WEFT_BUDGETED(WeftDepths, WEFT_DEPTHS_HEADER_BYTES);

/* Reading the members of an ordered system, and their keys. */

/* Both zeros tie, and every NaN comes after infinity. */
WEFT_INLINE uint64_t rank_of_float(uint64_t bits, size_t size)
{
    uint64_t sign = (uint64_t)1 << (size * 8 - 1);
    uint64_t magnitude = bits & (sign - 1);
    if (weft_is_nan(bits, size))
        return UINT64_MAX;
    return bits & sign ? sign - magnitude : sign + magnitude;
}

WEFT_INLINE void read_sized(const WeftManager *manager, WeftOrderKey key, const WeftOrder *order,
                            uint64_t *keys, size_t size)
{
    const WeftCell *cells = weft_view(manager, key.column)->cells;
    size_t stride = manager->schema->columns[key.column].size;
    size_t key_count = order->key_count;
    bool is_float = weft_kind_is_float(key.kind);
    uint64_t sign = weft_kind_is_signed(key.kind) ? (uint64_t)1 << (size * 8 - 1) : 0;
    uint64_t flip = key.descending ? UINT64_MAX : 0;
    for (const uint32_t *slot = order->next.slots, *end = slot + order->next.count; slot < end; slot++) {
        const unsigned char *value = weft_chunk_value(cells[*slot / 64].chunk, *slot % 64, stride);
        uint64_t bits = weft_native_get(value + key.offset, size);
        *keys = (is_float ? rank_of_float(bits, size) : bits ^ sign) ^ flip;
        keys += key_count;
    }
}

static void read_field(const WeftManager *manager, WeftOrderKey key, const WeftOrder *order, uint64_t *keys)
{
    if (key.size == 1)
        read_sized(manager, key, order, keys, 1);
    else if (key.size == 2)
        read_sized(manager, key, order, keys, 2);
    else if (key.size == 4)
        read_sized(manager, key, order, keys, 4);
    else
        read_sized(manager, key, order, keys, 8);
}

/* Turns the ids that were read into the places of their keys. */
static void rank_rows(const WeftManager *manager, WeftOrderKey key, const WeftOrder *order, uint64_t *keys)
{
    const WeftTableKeys *rows = &manager->row_keys->tables[key.table - 1];
    uint64_t flip = key.descending ? UINT64_MAX : 0;
    for (uint32_t i = 0; i < order->next.count; i++, keys += order->key_count) {
        uint64_t id = *keys ^ flip;
        *keys = rows->ranks[id <= rows->count ? id : 0] ^ flip;
    }
}

static bool read_depths(WeftManager *manager, WeftOrderKey key, WeftDepths *depths, const WeftOrder *order,
                        uint64_t *keys)
{
    weft_depths_refresh(manager, depths, order->next.count);
    for (uint32_t i = 0; i < order->next.count; i++, keys += order->key_count) {
        uint32_t slot = order->next.slots[i];
        if (!weft_depths_learn(manager, depths, slot / 64, weft_bit(slot)))
            return false;
        uint64_t depth = weft_depth_page(depths, slot / 64)->depths[slot % 64];
        *keys = key.descending ? ~depth : depth;
    }
    return true;
}

/* Fills `next`, which has room. False: out of memory, not yet reported. */
static bool order_gather(const WeftRun *run, WeftOrder *order)
{
    WeftManager *manager = run->manager;
    uint32_t *slots = order->next.slots;
    uint32_t count = 0;
    for (WeftWalk walk = weft_walk(manager, run->query); weft_walk_block(&walk);) {
        for (uint64_t mask = weft_query_mask(manager, run->query, walk.block); mask; mask &= mask - 1)
            slots[count++] = walk.block * 64 + weft_lowest_bit(mask);
    }
    order->next.count = count;
    for (uint32_t i = 0; count && i < order->key_count; i++) {
        WeftOrderKey key = weft_order_info(manager, run->system)->keys[i];
        if (key.size)
            read_field(manager, key, order, order->next.keys + i);
        else if (!read_depths(manager, key, &order->depths[i], order, order->next.keys + i))
            return false;
        if (key.table)
            rank_rows(manager, key, order, order->next.keys + i);
    }
    return true;
}

/* What becomes of one of the last run's members, beside its new index. */
#define GONE UINT32_MAX
#define REKEYED ((uint32_t)1 << 31)

/* NULL: out of memory, not yet reported. */
static WeftOrder *order_for(WeftManager *manager, WeftSystemId id)
{
    WeftOrder **order = weft_order_of(manager, id);
    const WeftOrderInfo *info = weft_order_info(manager, id);
    if (*order)
        return *order;
    *order = weft_allocate_zeroed(manager->memory, sizeof **order + info->key_count * sizeof(WeftDepths), 0);
    if (!*order)
        return NULL;
    (*order)->key_count = info->key_count;
    (*order)->levels.flip = info->keys->descending ? UINT32_MAX : 0;
    for (uint32_t i = 0; i < info->key_count; i++) {
        if (!info->keys[i].size)
            (*order)->depths[i] = (WeftDepths){.relation = weft_relation_of(manager, info->keys[i].column),
                                               .by_region = info->unseen};
    }
    return *order;
}

static bool has_levels(const WeftOrder *order)
{
    return order->key_count == 1 && order->depths->relation;
}

/* False: out of memory, not yet reported. */
static bool reserve(WeftManager *manager, WeftOrder *order, size_t count)
{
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

static bool sort_by_keys(const WeftRun *run, WeftOrder *order)
{
    if (!reserve(run->manager, order, weft_query_count(run->manager, run->query)) ||
        !order_gather(run, order))
        return false;
    if (!is_unchanged(order))
        bring_up_to_date(order);
    return true;
}

static size_t sort(const WeftRun *run)
{
    WeftOrder *order = order_for(run->manager, run->system);
    bool ok = order && (has_levels(order) ? weft_levels_update(run, &order->levels, order->depths)
                                          : sort_by_keys(run, order));
    weft_ordering(run->manager)->failed = !ok;
    return 0;
}

WeftBatches weft_order_batches(const WeftRun *run)
{
    const WeftLevels *levels = &(*weft_order_of(run->manager, run->system))->levels;
    uint32_t end = run->blocks ? run->first_block + (uint32_t)run->blocks : levels->count;
    return (WeftBatches){levels->batches, end, run->first_block, levels->scattered};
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
    uint32_t blocks = manager->block_limit;
    WeftOrder *order = order_for(manager, id);
    for (uint32_t i = 0; order && i < order->key_count; i++) {
        if (order->depths[i].relation && !weft_depths_reserve(manager, &order->depths[i], blocks))
            return false;
    }
    return order && (has_levels(order) ? weft_levels_reserve(manager, &order->levels, (size_t)blocks * 64)
                                       : reserve(manager, order, (size_t)blocks * 64));
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftOrdering *ordering = weft_ordering(manager);
    ordering->cut = weft_levels_cut;
    if (!WEFT_GROW(manager, ordering->orders, manager->schema->system_count) ||
        !WEFT_GROW(manager, ordering->by_relation, manager->schema->system_count))
        return false;
    WeftSystemId *listed = ordering->by_relation;
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        const WeftOrderInfo *info = weft_order_info(manager, id);
        for (uint32_t i = 0; i < info->key_count; i++) {
            if (info->keys[i].size)
                continue;
            weft_module_follow(manager, WEFT_MODULE_ORDERING, info->keys[i].column);
            *listed = id;
        }
        listed += *listed == id;
        if (info->key_count && weft_reserves_capacity(manager) && !reserve_capacity(manager, id))
            return false;
    }
    return true;
}

static void member_changed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    for (const WeftSystemId *system = weft_ordering(manager)->by_relation; *system; system++) {
        WeftOrder *order = *weft_order_of(manager, *system);
        for (uint32_t i = 0; order && i < order->key_count; i++) {
            if (order->depths[i].relation && order->depths[i].relation->targets == id)
                weft_depths_doubt(&order->depths[i], slot / 64, weft_bit(slot));
        }
    }
}

/* Most depths outlast a rollback, and checking them costs less than sorting. */
static void doubt_overwritten(const WeftManager *manager, WeftDepths *depths)
{
    WeftTime since = weft_overwritten_since(manager);
    if (since && depths->relation) {
        for (WeftWritten each = weft_written(depths->relation->targets, since);
             weft_written_next(manager, &each);)
            weft_depths_doubt(depths, each.block, each.mask);
        return;
    }
    WEFT_EACH_DEPTH_PAGE(page, depths)
    weft_depths_doubt(depths, page->block, UINT64_MAX);
}

static void doubt_all(WeftManager *manager)
{
    for (const WeftSystemId *system = weft_ordering(manager)->by_relation; *system; system++) {
        WeftOrder *order = *weft_order_of(manager, *system);
        for (uint32_t i = 0; order && i < order->key_count; i++)
            doubt_overwritten(manager, &order->depths[i]);
    }
}

const WeftModuleOps weft_ordering_module = {.data_size = sizeof(WeftOrdering),
                                            .create = create,
                                            .overwritten = doubt_all,
                                            .member_changed = member_changed,
                                            .begin_turn = begin_turn};

/* A kept order is only a starting point, so nothing needs remapping. Dropping it frees its memory. */

static void release(WeftMemory *memory, WeftOrder *order)
{
    for (uint32_t i = 0; i < order->key_count; i++)
        weft_depths_release(memory, &order->depths[i]);
    void *parts[] = {order->levels.batches, order->levels.spare,
                     order->members.slots,  order->members.keys,
                     order->next.slots,     order->next.keys,
                     order->sorted,         order->visits,
                     order->scratch,        order};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        weft_release(memory, parts[i]);
}

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    if (weft_reserves_capacity(manager)) {
        doubt_all(manager);
        return;
    }
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        if (*weft_order_of(manager, id))
            release(manager->memory, *weft_order_of(manager, id));
        *weft_order_of(manager, id) = NULL;
    }
}

const WeftCompactor weft_ordering_compactor = {.finish = finish};

static bool is_sound(const WeftManager *manager, const WeftOrder *order)
{
    for (uint32_t i = 0; i < order->members.count; i++) {
        uint32_t index = order->sorted[i];
        if (index >= order->members.count || order->visits[i] != order->members.slots[index] ||
            (i && !weft_order_precedes(order, order->sorted[i - 1], index)))
            return false;
    }
    for (uint32_t i = 0; i < order->key_count; i++) {
        if (!weft_depths_are_sound(manager, &order->depths[i]))
            return false;
    }
    return weft_levels_are_sound(&order->levels, order->depths);
}

bool weft_ordering_validate(const WeftManager *manager)
{
    for (WeftSystemId id = 1; id < manager->schema->system_count; id++) {
        const WeftOrder *order = *weft_order_of(manager, id);
        if (!WEFT_CHECK(manager, !order || is_sound(manager, order), "the order kept for %s is not sorted",
                        manager->schema->systems[id].name))
            return false;
    }
    return true;
}
