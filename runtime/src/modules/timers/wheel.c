#include "modules/timers/wheel.h"

#include <weft/internal/modules/timers.h>

#include <string.h>

_Static_assert(WEFT_WHEEL_CHUNK * sizeof(WeftWheelEntry) == 128 && WEFT_WHEEL_LEVELS * 64 == 448,
               "see WEFT_WHEEL_BYTES");

bool weft_wheel_reserve(WeftMemory *memory, WeftWheel *wheel, uint64_t room)
{
    if (room <= wheel->room)
        return true;
    /* Each bucket may have a chunk that is not full, and so may one that is being emptied. */
    uint64_t entries = WEFT_WHEEL_CHUNKS(room) * WEFT_WHEEL_CHUNK;
    if (entries > UINT32_MAX || !weft_item_stamps_reserve(&wheel->stamps, entries) ||
        !weft_grow(memory, &wheel->entries, (size_t)entries, sizeof *wheel->entries, false))
        return false;
    wheel->room = (uint32_t)room;
    return true;
}

void weft_wheel_empty(WeftWheel *wheel, int64_t now)
{
    wheel->head = (WeftWheelHead){
        .soonest = INT64_MAX, .cursor = (uint64_t)now >> WEFT_WHEEL_GRAIN, .used = WEFT_WHEEL_CHUNK};
}

static uint32_t last_chunk(uint32_t end)
{
    return (end - 1) / WEFT_WHEEL_CHUNK * WEFT_WHEEL_CHUNK;
}

WEFT_NOINLINE uint32_t weft_wheel_extend(WeftWheel *wheel, uint32_t bucket)
{
    WeftWheelHead *head = &wheel->head;
    uint32_t chunk = head->spare ? head->spare : head->used;
    if (head->spare)
        head->spare = wheel->entries[chunk].slot;
    else
        head->used += WEFT_WHEEL_CHUNK;
    WEFT_PREFETCH(&wheel->entries[head->spare]);
    uint32_t last = head->ends[bucket] ? last_chunk(head->ends[bucket]) : chunk;
    weft_wheel_entry_to_write(wheel, chunk)->slot = wheel->entries[last].slot;
    weft_wheel_entry_to_write(wheel, last)->slot = chunk;
    head->occupied[bucket / 64] |= weft_bit(bucket);
    return chunk + 1;
}

/* Finds the first bucket with entries, and where it starts. False: there is none. */
static bool first_bucket(const WeftWheelHead *head, uint32_t *bucket, uint64_t *start)
{
    for (uint32_t level = 0; level < WEFT_WHEEL_LEVELS; level++) {
        if (head->occupied[level]) {
            uint32_t digit = weft_lowest_bit(head->occupied[level]);
            *bucket = level * 64 + digit;
            *start = (head->cursor >> 6 * level >> 6 << 6 | digit) << 6 * level;
            return true;
        }
    }
    return false;
}

/* Collects some of a bucket's entries, and puts the rest where they now belong. */
static bool empty_bucket(WeftMemory *memory, WeftWheel *wheel, uint32_t bucket, int64_t horizon,
                         WeftWheelEntry **out, uint32_t *count)
{
    WeftWheelHead *head = &wheel->head;
    uint32_t end = head->ends[bucket];
    uint32_t last = last_chunk(end);
    head->ends[bucket] = 0;
    head->occupied[bucket / 64] &= ~weft_bit(bucket);
    for (uint32_t chunk = 0, next = wheel->entries[last].slot; chunk != last;) {
        chunk = next;
        next = wheel->entries[chunk].slot;
        WEFT_PREFETCH(&wheel->entries[next]);
        WEFT_PREFETCH(&wheel->entries[next + WEFT_WHEEL_CHUNK / 2]);
        WEFT_PREFETCH(&wheel->entries[next + WEFT_WHEEL_CHUNK - 1]);
        size_t most = (size_t)*count + WEFT_WHEEL_CHUNK;
        if (!WEFT_HOLDS(*out, most) && !weft_grow(memory, out, most, sizeof **out, true))
            return false;
        WeftWheelEntry *collected = *out + *count;
        for (uint32_t at = chunk + 1, stop = chunk == last ? end : chunk + WEFT_WHEEL_CHUNK; at < stop;
             at++) {
            if (wheel->entries[at].time <= horizon)
                *collected++ = wheel->entries[at];
            else
                weft_wheel_place(wheel, wheel->entries[at]);
        }
        *count = (uint32_t)(collected - *out);
        weft_wheel_entry_to_write(wheel, chunk)->slot = head->spare;
        head->spare = chunk;
    }
    return true;
}

bool weft_wheel_collect(WeftMemory *memory, WeftWheel *wheel, int64_t horizon, WeftWheelEntry **out,
                        uint32_t *count)
{
    WeftWheelHead *head = &wheel->head;
    uint64_t goal = (uint64_t)horizon >> WEFT_WHEEL_GRAIN;
    goal = goal > head->cursor ? goal : head->cursor;
    uint32_t bucket;
    uint64_t start;
    *count = 0;
    for (bool more = true; more;) {
        more = first_bucket(head, &bucket, &start);
        head->soonest = more ? (int64_t)(start << WEFT_WHEEL_GRAIN) : INT64_MAX;
        if (!more || start > goal)
            break;
        head->cursor = start;
        more = bucket >= 64 || start < goal;
        if (!empty_bucket(memory, wheel, bucket, horizon, out, count))
            return false;
    }
    head->cursor = goal;
    head->soonest = head->soonest > horizon ? head->soonest : horizon + 1;
    head->count -= *count;
    return true;
}

const char *weft_wheel_fault(const WeftWheel *wheel, void (*visit)(void *context, WeftWheelEntry entry),
                             void *context)
{
    const WeftWheelHead *head = &wheel->head;
    uint32_t count = 0;
    uint32_t chunks = 1;
    for (uint32_t bucket = 0; bucket < WEFT_WHEEL_LEVELS * 64; bucket++) {
        uint32_t end = head->ends[bucket];
        if (!end != !(head->occupied[bucket / 64] & weft_bit(bucket)) || end > head->used)
            return "a bucket is lost";
        for (uint32_t last = end ? last_chunk(end) : 0, chunk = 0; chunk != last; chunks++) {
            chunk = wheel->entries[chunk ? chunk : last].slot;
            if (!chunk || chunk >= head->used || count > head->count)
                return "a bucket's ring is broken";
            for (uint32_t at = chunk + 1; at < (chunk == last ? end : chunk + WEFT_WHEEL_CHUNK); at++) {
                WeftWheelEntry entry = wheel->entries[at];
                if (weft_wheel_bucket(head, entry.time) != bucket || entry.time < head->soonest)
                    return "a timer would fire late";
                visit(context, entry);
                count++;
            }
        }
    }
    for (uint32_t chunk = head->spare; chunk && chunks <= head->used; chunk = wheel->entries[chunk].slot)
        chunks++;
    return count != head->count || count > wheel->room ? "its entries are miscounted"
           : chunks * WEFT_WHEEL_CHUNK != head->used   ? "a chunk is lost"
                                                       : NULL;
}
