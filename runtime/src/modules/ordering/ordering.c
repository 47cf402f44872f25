/* Each ordered system keeps its last order and the keys behind it. A run sorts only the entities that are new
 * or whose keys changed, and merges them in. Ties go by slot, so the result does not depend on what was kept.
 */
#include "modules/ordering/ordering.h"

#include "base/error.h"
#include "schedule/turn.h"
#include "value/kind.h"

#include <weft/internal/modules/relations.h>

/* Makes room for every slot that the world has. False: out of memory, not yet reported. */
static bool reserve(WeftManager *manager, WeftSystemId id)
{
    if (!WEFT_GROW(manager, *weft_order_of(manager, id), 1))
        return false;
    WeftOrder *order = *weft_order_of(manager, id);
    size_t blocks = weft_view(manager, WEFT_ENTITIES)->length;
    order->key_count = weft_order_info(manager, id)->key_count;
    return WEFT_GROW(manager, order->slots, blocks * 64) && WEFT_GROW(manager, order->moved, blocks * 64) &&
           WEFT_GROW(manager, order->scratch, blocks * 64) &&
           WEFT_GROW(manager, order->keys, blocks * 64 * order->key_count) &&
           WEFT_GROW(manager, order->listed, blocks) && WEFT_GROW(manager, order->settled, blocks);
}

/* Both zeros tie, and every NaN comes after infinity. */
WEFT_INLINE uint64_t rank_of_float(uint64_t bits, size_t size)
{
    uint64_t sign = (uint64_t)1 << (size * 8 - 1);
    uint64_t magnitude = bits & (sign - 1);
    if (weft_is_nan(bits, size))
        return UINT64_MAX;
    return bits & sign ? sign - magnitude : sign + magnitude;
}

/* Stores one key of one slot, and returns its bit if the key changed. */
WEFT_INLINE uint64_t note_key(uint64_t *kept, const WeftOrderKey *key, uint64_t rank, uint32_t index)
{
    rank = key->descending ? ~rank : rank;
    if (*kept == rank)
        return 0;
    *kept = rank;
    return weft_bit(index);
}

WEFT_INLINE uint64_t read_sized(const WeftManager *manager, WeftOrderKey key, uint64_t *keys,
                                size_t key_count, uint32_t block, uint64_t mask, size_t size)
{
    size_t stride = manager->schema->columns[key.column].size;
    const unsigned char *values =
        (const unsigned char *)weft_cell(manager, key.column, block)->chunk + key.offset;
    bool is_float = weft_kind_is_float(key.kind);
    uint64_t sign = weft_kind_is_signed(key.kind) ? (uint64_t)1 << (size * 8 - 1) : 0;
    uint64_t changed = 0;
    for (; mask; mask &= mask - 1) {
        uint32_t i = weft_lowest_bit(mask);
        uint64_t bits = weft_native_get(values + i * stride, size);
        changed |=
            note_key(&keys[i * key_count], &key, is_float ? rank_of_float(bits, size) : bits ^ sign, i);
    }
    return changed;
}

static uint64_t read_field(const WeftManager *manager, WeftOrderKey key, uint64_t *keys, size_t key_count,
                           uint32_t block, uint64_t mask)
{
    switch (key.size) {
    case 1:
        return read_sized(manager, key, keys, key_count, block, mask, 1);
    case 2:
        return read_sized(manager, key, keys, key_count, block, mask, 2);
    case 4:
        return read_sized(manager, key, keys, key_count, block, mask, 4);
    default:
        return read_sized(manager, key, keys, key_count, block, mask, 8);
    }
}

/* Climbs to a known depth, then again to note the depths on the way, so each link is followed twice in all. A
 * root has depth 1, and 0 is unknown. */
static uint32_t depth_of(const WeftManager *manager, WeftComponentId relation, uint32_t *depths,
                         uint32_t slot)
{
    uint32_t steps = 0;
    uint32_t top = slot;
    for (; !depths[top] && weft_holds(manager, relation, top); steps++)
        top = weft_slot(weft_target(manager, relation, top));
    uint32_t depth = steps + (depths[top] ? depths[top] : 1);
    for (uint32_t below = depth; slot != top; slot = weft_slot(weft_target(manager, relation, slot)))
        depths[slot] = below--;
    return depth;
}

static uint64_t read_depths(const WeftManager *manager, const WeftOrderKey *key, WeftOrder *order,
                            uint64_t *keys, uint32_t block, uint64_t mask)
{
    uint64_t changed = 0;
    for (; mask; mask &= mask - 1) {
        uint32_t i = weft_lowest_bit(mask);
        uint32_t depth = depth_of(manager, key->column, order->scratch, block * 64 + i);
        changed |= note_key(&keys[(size_t)i * order->key_count], key, depth, i);
    }
    return changed;
}

/* Unsettles each listed entity whose key differs from last time. */
static void read_key(const WeftRun *run, WeftOrder *order, uint32_t index)
{
    const WeftManager *manager = run->manager;
    const WeftOrderKey *key = &weft_order_info(manager, run->system)->keys[index];
    bool is_depth = !key->size;
    uint32_t blocks = weft_view(manager, WEFT_ENTITIES)->length;
    if (is_depth)
        memset(order->scratch, 0, (size_t)blocks * 64 * sizeof *order->scratch);
    for (WeftWalk walk = weft_walk(manager, run->query); weft_walk_block(&walk);) {
        uint64_t mask = weft_query_mask(manager, run->query, walk.block);
        uint64_t *keys = order->keys + (size_t)walk.block * 64 * order->key_count + index;
        order->settled[walk.block] &=
            ~(is_depth ? read_depths(manager, key, order, keys, walk.block, mask)
                       : read_field(manager, *key, keys, order->key_count, walk.block, mask));
    }
}

/* Merges `extra` into the first `count` of `slots`, from the back. Each place is found by doubling steps, so
 * a few entities cost a few searches, and runs that barely overlap cost next to nothing. */
static void merge(const WeftOrder *order, uint32_t *slots, uint32_t count, const uint32_t *extra,
                  uint32_t extras)
{
    for (; extras > 0; extras--) {
        uint32_t slot = extra[extras - 1];
        uint32_t high = count; /* all from here up come after the slot */
        uint32_t step = 1;
        for (; step <= high && weft_order_precedes(order, slot, slots[high - step]); step *= 2)
            high -= step;
        for (uint32_t low = step <= high ? high - step + 1 : 0; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (weft_order_precedes(order, slot, slots[middle]))
                high = middle;
            else
                low = middle + 1;
        }
        if (high < count)
            memmove(slots + high + extras, slots + high, (count - high) * sizeof *slots);
        slots[high + extras - 1] = slot;
        count = high;
    }
}

static void merge_sort(const WeftOrder *order, uint32_t *slots, uint32_t count)
{
    for (uint32_t width = 1; width < count; width *= 2) {
        for (uint32_t start = 0; start + width < count; start += 2 * width) {
            uint32_t *right = slots + start + width;
            uint32_t extras = count - start - width < width ? count - start - width : width;
            if (weft_order_precedes(order, right[-1], right[0]))
                continue;
            memcpy(order->scratch, right, extras * sizeof *right);
            merge(order, slots + start, width, order->scratch, extras);
        }
    }
}

/* Leaves the settled entities in `slots`, and returns how many it put in `moved`. Those that were listed go
 * first, in their old order, which is likely to be nearly right. */
static uint32_t separate(const WeftManager *manager, const WeftQuery *query, WeftOrder *order)
{
    uint32_t kept = 0;
    uint32_t moved = 0;
    for (uint32_t i = 0, count = order->count; i < count; i++) {
        uint32_t slot = order->slots[i];
        if (order->settled[slot / 64] >> (slot % 64) & 1)
            order->slots[kept++] = slot;
        else if (weft_query_mask(manager, query, slot / 64) & weft_bit(slot))
            order->moved[moved++] = slot;
    }
    order->count = kept;
    for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
        uint64_t members = weft_query_mask(manager, query, block);
        for (uint64_t joined = members & ~order->listed[block]; joined; joined &= joined - 1)
            order->moved[moved++] = block * 64 + weft_lowest_bit(joined);
        order->listed[block] = members;
    }
    return moved;
}

static size_t sort(const WeftRun *run)
{
    const WeftManager *manager = run->manager;
    WeftOrder *order = *weft_order_of(manager, run->system);
    uint32_t blocks = weft_view(manager, WEFT_ENTITIES)->length;
    if (!blocks)
        return 0;
    for (uint32_t block = 0; block < blocks; block++)
        order->settled[block] = order->listed[block] & weft_query_mask(manager, run->query, block);
    for (uint32_t index = 0; index < order->key_count; index++)
        read_key(run, order, index);
    uint32_t moved = separate(manager, run->query, order);
    merge_sort(order, order->moved, moved);
    merge(order, order->slots, order->count, order->moved, moved);
    order->count += moved;
    return 0;
}

WeftSorted weft_order_sorted(const WeftRun *run)
{
    const WeftOrder *order = *weft_order_of(run->manager, run->system);
    return (WeftSorted){order->slots, order->count};
}

static bool begin_turn(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    const WeftSystem *system = &manager->systems[run->system];
    if (run->system >= manager->schema->system_count || !weft_order_info(manager, run->system)->key_count ||
        !system->loop)
        return true;
    if (!reserve(manager, run->system))
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for the order of %s, which did not run",
                         system->info->name);
    weft_turn_prepare(run, sort);
    return true;
}

static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    WeftOrdering *ordering = (WeftOrdering *)manager->modules[WEFT_MODULE_ORDERING];
    bool ok = WEFT_GROW(manager, ordering->orders, manager->schema->system_count);
    for (WeftSystemId id = 1; ok && weft_reserves_capacity(manager) && id < manager->schema->system_count;
         id++)
        ok = !weft_order_info(manager, id)->key_count || reserve(manager, id);
    return ok;
}

const WeftModuleOps weft_ordering_module = {
    .state_size = sizeof(WeftOrdering), .create = create, .begin_turn = begin_turn};
