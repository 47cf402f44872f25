/* Each ordered system keeps its last order and the keys behind it. A run sorts only the entities that are new
 * or whose keys changed, and merges them in. Ties go by slot, so the result does not depend on what was kept.
 */
#include "bytes.h"
#include "kind.h"
#include "memory.h"
#include "system.h"

#include <string.h>
#include <weft/internal/order.h>

typedef struct WeftOrder {
    uint32_t *slots; /* in order */
    uint32_t count;
    uint32_t key_count;
    uint64_t *keys;    /* by slot, then key; each mapped to a number that compares the same */
    uint64_t *listed;  /* per block, who is in `slots` */
    uint64_t *settled; /* per block, who keeps their place */
    uint32_t *moved;
    uint32_t *scratch; /* depths by slot, then room for sorting */
} WeftOrder;

static bool reserve(WeftManager *manager, WeftSystemId id)
{
    WeftSystem *system = &manager->systems[id];
    if (!WEFT_GROW(manager, system->order, 1))
        return false;
    WeftOrder *order = system->order;
    size_t blocks = weft_view(manager, WEFT_ENTITIES)->length;
    order->key_count = system->info->key_count;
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
static void read_key(const WeftManager *manager, const WeftSystemInfo *info, WeftOrder *order, uint32_t index)
{
    const WeftOrderKey *key = &info->keys[index];
    bool is_depth = manager->schema->columns[key->column].kind == WEFT_COLUMN_RELATION;
    uint32_t blocks = weft_view(manager, WEFT_ENTITIES)->length;
    if (is_depth)
        memset(order->scratch, 0, (size_t)blocks * 64 * sizeof *order->scratch);
    for (WeftWalk walk = weft_walk(manager, &info->query); weft_walk_block(&walk);) {
        uint64_t mask = weft_query_mask(manager, &info->query, walk.block);
        uint64_t *keys = order->keys + (size_t)walk.block * 64 * order->key_count + index;
        order->settled[walk.block] &=
            ~(is_depth ? read_depths(manager, key, order, keys, walk.block, mask)
                       : read_field(manager, *key, keys, order->key_count, walk.block, mask));
    }
}

WEFT_INLINE bool comes_before(const WeftOrder *order, uint32_t a, uint32_t b)
{
    const uint64_t *first = order->keys + (size_t)a * order->key_count;
    const uint64_t *second = order->keys + (size_t)b * order->key_count;
    for (uint32_t i = 0; i < order->key_count; i++) {
        if (first[i] != second[i])
            return first[i] < second[i];
    }
    return a < b;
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
        for (; step <= high && comes_before(order, slot, slots[high - step]); step *= 2)
            high -= step;
        for (uint32_t low = step <= high ? high - step + 1 : 0; low < high;) {
            uint32_t middle = low + (high - low) / 2;
            if (comes_before(order, slot, slots[middle]))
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
            if (comes_before(order, right[-1], right[0]))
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

static void sort(WeftManager *manager, WeftSystemId id)
{
    const WeftSystemInfo *info = manager->systems[id].info;
    WeftOrder *order = manager->systems[id].order;
    uint32_t blocks = weft_view(manager, WEFT_ENTITIES)->length;
    if (!blocks)
        return;
    for (uint32_t block = 0; block < blocks; block++)
        order->settled[block] = order->listed[block] & weft_query_mask(manager, &info->query, block);
    for (uint32_t index = 0; index < info->key_count; index++)
        read_key(manager, info, order, index);
    uint32_t moved = separate(manager, &info->query, order);
    merge_sort(order, order->moved, moved);
    merge(order, order->slots, order->count, order->moved, moved);
    order->count += moved;
}

WeftSorted weft_order_sorted(const WeftRun *run)
{
    const WeftOrder *order = run->manager->systems[run->system].order;
    return (WeftSorted){order->slots, order->count};
}

const WeftOrderFeature weft_order_feature = {reserve, sort};
