/* Internal. Stamps say what was written since a reader last looked. A reader keeps only the time of that
 * look, and 0 before its first. Answers may hold more than was written, but never less. Only a world whose
 * schema has anything `tracked` has stamps, and they are no part of its state.
 *
 * Any change of a mask is stamped, and so is each write of a tracked value. The generator picks inline short
 * cuts that stamp, and the module `tracking` closes the others. A loop stamps a block before it hands out
 * pointers, and a look from its body stamps that block again. Threads stamp only cells, and the end of the
 * turn marks their words. */
#ifndef WEFT_INTERNAL_STAMPS_H
#define WEFT_INTERNAL_STAMPS_H

#include <weft/internal/access.h>

WEFT_BEGIN_C

/* ---- The stamps of any array, in blocks of 64 items and words of 64 blocks */

/* Which items were written at the latest time that any was. A reader from before the time before that gets
 * them all. */
typedef struct WeftCellStamp {
    WeftTime latest;
    WeftTime before;
    uint64_t mask;
} WeftCellStamp;

enum { WEFT_OLDER_STAMPS = 16 };

/* The same for blocks, but with a longer past: a ring of snapshots has readers that are many frames behind.
 */
typedef struct WeftWordStamp {
    WeftTime latest;
    WeftTime before;
    uint64_t mask;
    uint64_t count; /* of all that have entered the ring */
    struct {
        WeftTime time;
        uint64_t mask;
    } older[WEFT_OLDER_STAMPS];
} WeftWordStamp;

/* It has no branch, as about half of scattered writes are the first to their block. */
WEFT_INLINE void weft_stamps_mark_cell(WeftStamps *stamps, WeftTime now, uint32_t block, uint64_t mask)
{
    WeftCellStamp *cell = &stamps->cells[block];
    WeftTime latest = cell->latest;
    uint64_t again = 0 - (uint64_t)(latest == now);
    cell->before = latest ^ ((latest ^ cell->before) & again);
    cell->mask = (cell->mask & again) | mask;
    cell->latest = now;
}

WEFT_INLINE void weft_stamps_mark_word(WeftStamps *stamps, WeftTime now, uint32_t word, uint64_t blocks)
{
    WeftWordStamp *stamp = &stamps->words[word];
    if (WEFT_UNLIKELY(stamp->latest != now)) {
        uint64_t oldest = stamp->count++ % WEFT_OLDER_STAMPS;
        stamp->older[oldest].time = stamp->before = stamp->latest;
        stamp->older[oldest].mask = stamp->mask;
        stamp->mask = 0;
        stamps->latest = stamp->latest = now;
    }
    stamp->mask |= blocks;
}

WEFT_INLINE void weft_stamps_mark(WeftStamps *stamps, WeftTime now, uint32_t block, uint64_t mask)
{
    weft_stamps_mark_cell(stamps, now, block, mask);
    weft_stamps_mark_word(stamps, now, block / 64, weft_bit(block));
}

WEFT_INLINE uint64_t weft_stamps_blocks(const WeftStamps *stamps, uint32_t word, WeftTime since)
{
    const WeftWordStamp *stamp = &stamps->words[word];
    if (stamp->before <= since)
        return stamp->latest > since ? stamp->mask : 0;
    uint64_t blocks = stamp->mask;
    for (uint64_t age = 1; age <= WEFT_OLDER_STAMPS; age++) {
        uint64_t at = (stamp->count - age) % WEFT_OLDER_STAMPS;
        if (stamp->older[at].time <= since)
            return blocks;
        blocks |= stamp->older[at].mask;
    }
    return UINT64_MAX;
}

WEFT_INLINE uint64_t weft_stamps_items(const WeftStamps *stamps, uint32_t block, WeftTime since)
{
    const WeftCellStamp *cell = &stamps->cells[block];
    return (cell->mask & (0 - (uint64_t)(cell->latest > since))) | (0 - (uint64_t)(cell->before > since));
}

/* ---- Writers. A slot is stamped when it joins or leaves any column, and when a tracked value is written. */

WEFT_INLINE bool weft_has_stamps(const WeftManager *manager)
{
    return manager->stamping.now != 0;
}

/* The world has stamps, and the column reaches the block. No reader looks between this and the write. */
WEFT_INLINE void weft_stamp_mask(WeftManager *manager, WeftComponentId id, uint32_t block, uint64_t mask)
{
    weft_stamps_mark(&weft_column(manager, id)->stamps, manager->stamping.now, block, mask);
    manager->stamping.count++;
}

WEFT_INLINE void weft_stamp(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    weft_stamp_mask(manager, id, slot / 64, weft_bit(slot));
}

/* For a slot whose value was written through a pointer, and so anywhere among a list's items. */
WEFT_INLINE void weft_stamp_exposed(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    weft_stamp(manager, id, slot);
    weft_column(manager, id)->stamps.exposed = manager->stamping.now;
}

/* These two may be called in any world. */

WEFT_INLINE void weft_stamp_singleton(WeftManager *manager, uint32_t id)
{
    if (weft_has_stamps(manager))
        manager->stamping.singletons[id].latest = manager->stamping.singletons[id].exposed =
            manager->stamping.now;
}

WEFT_INLINE void weft_stamp_everything(WeftManager *manager)
{
    manager->stamping.everything = manager->stamping.now;
    manager->stamping.count++;
}

/* ---- Readers, on the world's own thread and in a world that has stamps */

/* Returns a time that is not before any write so far, and is before all later ones. */
WeftTime weft_look(WeftManager *manager);

/* Whether its stamps tell of its values too, and not of its mask alone. */
WEFT_INLINE bool weft_column_is_tracked(const WeftManager *manager, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    return weft_has_stamps(manager) && (info->tracked || !info->size);
}

/* True for a new reader, and after a load, a clear, a compaction or a recovery. Then the other answers mean
 * nothing, and a column may have become shorter. */
WEFT_INLINE bool weft_everything_written(const WeftManager *manager, WeftTime since)
{
    return manager->stamping.everything > since;
}

/* For the 64 blocks from `word` * 64. Some may lie past the column's end. */
WEFT_INLINE uint64_t weft_written_blocks(const WeftManager *manager, WeftComponentId id, uint32_t word,
                                         WeftTime since)
{
    const WeftColumn *column = weft_view(manager, id);
    return column->stamps.latest > since && word * 64 < column->length
               ? weft_stamps_blocks(&column->stamps, word, since)
               : 0;
}

/* Also slots that are no members, or are none any more. */
WEFT_INLINE uint64_t weft_written_slots(const WeftManager *manager, WeftComponentId id, uint32_t block,
                                        WeftTime since)
{
    const WeftColumn *column = weft_view(manager, id);
    return block < column->length ? weft_stamps_items(&column->stamps, block, since) : 0;
}

WEFT_INLINE bool weft_singleton_written(const WeftManager *manager, uint32_t id, WeftTime since)
{
    return !manager->schema->singletons[id].tracked || manager->stamping.singletons[id].latest > since;
}

/* Goes through a column's written blocks in rising order. The reader may stamp the block that it is at. */
typedef struct WeftWritten {
    WeftComponentId id;
    WeftTime since;
    uint32_t next_word;
    uint64_t blocks; /* still to come, in the word before that */
    uint32_t block;
    uint64_t mask; /* of the slots written there */
} WeftWritten;

WEFT_INLINE WeftWritten weft_written(WeftComponentId id, WeftTime since)
{
    WeftWritten each = {id, since, 0, 0, 0, 0};
    return each;
}

WEFT_INLINE bool weft_written_next(const WeftManager *manager, WeftWritten *each)
{
    const WeftColumn *column = weft_view(manager, each->id);
    do {
        while (!each->blocks) {
            if (column->stamps.latest <= each->since || each->next_word * 64 >= column->length)
                return false;
            each->blocks = weft_stamps_blocks(&column->stamps, each->next_word++, each->since);
        }
        each->block = (each->next_word - 1) * 64 + weft_lowest_bit(each->blocks);
        each->blocks &= each->blocks - 1;
        each->mask = weft_written_slots(manager, each->id, each->block, each->since);
    } while (!each->mask);
    return true;
}

WEFT_END_C
#endif
