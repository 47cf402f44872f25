/* A hierarchical timing wheel. Each level has 64 buckets, each as long as the whole level below. An entry
 * waits in the lowest level that tells its time from the cursor's, and moves down when its bucket comes up.
 * Entries are never searched for: the owner passes over those that have lost their timer. */
#ifndef WEFT_WHEEL_H
#define WEFT_WHEEL_H

#include "base/memory.h"
#include "modules/timers/stamped.h"
#include "storage/extent.h"

typedef struct WeftWheelEntry {
    int64_t time;
    uint32_t slot;
    uint16_t kind;
    uint16_t check; /* tells its timer from later ones in that slot */
} WeftWheelEntry;

enum {
    WEFT_WHEEL_GRAIN = 23, /* the bits of time within a bucket of the lowest level */
    WEFT_WHEEL_LEVELS = 7,
    /* A bucket is a ring of chunks. The first entry of each is its header, whose `slot` is the next chunk. */
    WEFT_WHEEL_CHUNK = 8
};

/* Plain data. Chunks are named by the index of their header, and none has index 0. */
typedef struct WeftWheelHead {
    int64_t soonest; /* no entry is earlier */
    uint64_t cursor; /* in buckets of the lowest level; an earlier entry waits in this one */
    uint32_t count;
    uint32_t used;  /* the chunks from here on have never been */
    uint32_t spare; /* a list of chunks */
    uint64_t occupied[WEFT_WHEEL_LEVELS];
    uint32_t ends[WEFT_WHEEL_LEVELS * 64]; /* one past each bucket's newest entry; 0: it is empty */
} WeftWheelHead;

typedef struct WeftWheel {
    WeftWheelEntry *entries;
    uint32_t room; /* for that many entries, however they are spread */
    WeftItemStamps stamps;
    WeftWheelHead head;
} WeftWheel;

/* False: out of memory, not yet reported. */
bool weft_wheel_reserve(WeftMemory *memory, WeftWheel *wheel, uint64_t room);

void weft_wheel_empty(WeftWheel *wheel, int64_t now);

/* Moves the entries up to `horizon` to an array that grows. Those of one time keep their order. False: out of
 * memory, not yet reported, and entries are lost. */
bool weft_wheel_collect(WeftMemory *memory, WeftWheel *wheel, int64_t horizon, WeftWheelEntry **out,
                        uint32_t *count);

/* NULL if the wheel is sound. Calls `visit` for each entry. */
const char *weft_wheel_fault(const WeftWheel *wheel, void (*visit)(void *context, WeftWheelEntry entry),
                             void *context);

/* Gives a bucket that is empty or full another chunk, and returns the place of its first entry. */
uint32_t weft_wheel_extend(WeftWheel *wheel, uint32_t bucket);

WEFT_INLINE WeftWheelEntry *weft_wheel_entry_to_write(WeftWheel *wheel, uint32_t index)
{
    weft_stamp_item(&wheel->stamps, index);
    return &wheel->entries[index];
}

WEFT_INLINE uint32_t weft_wheel_bucket(const WeftWheelHead *head, int64_t time)
{
    uint64_t grains = time > 0 ? (uint64_t)time >> WEFT_WHEEL_GRAIN : 0;
    grains = grains > head->cursor ? grains : head->cursor;
    uint64_t differing = grains ^ head->cursor;
    uint32_t level = (uint32_t)(differing >= 64) + (uint32_t)(differing >= 4096);
    for (differing >>= 18; WEFT_UNLIKELY(differing); differing >>= 6)
        level++;
    return level * 64 + (uint32_t)(grains >> 6 * level & 63);
}

/* For an entry that is counted already. */
WEFT_INLINE void weft_wheel_place(WeftWheel *wheel, WeftWheelEntry entry)
{
    WeftWheelHead *head = &wheel->head;
    uint32_t bucket = weft_wheel_bucket(head, entry.time);
    uint32_t end = head->ends[bucket];
    if (WEFT_UNLIKELY(end % WEFT_WHEEL_CHUNK == 0))
        end = weft_wheel_extend(wheel, bucket);
    *weft_wheel_entry_to_write(wheel, end) = entry;
    head->ends[bucket] = end + 1;
    head->soonest = entry.time < head->soonest ? entry.time : head->soonest;
}

/* The wheel has room. */
WEFT_INLINE void weft_wheel_add(WeftWheel *wheel, WeftWheelEntry entry)
{
    wheel->head.count++;
    weft_wheel_place(wheel, entry);
}

#endif
