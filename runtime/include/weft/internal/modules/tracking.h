/* Internal. What generated code does about stamps, in a schema that has anything `tracked`. */
#ifndef WEFT_INTERNAL_TRACKING_H
#define WEFT_INTERNAL_TRACKING_H

#include <weft/internal/budget.h>
#include <weft/internal/edit.h>
#include <weft/internal/stamps.h>
#include <weft/internal/state.h>

WEFT_BEGIN_C

/* The module's table is one of these for each system, by id. */
typedef struct WeftWriterInfo {
    WeftWrites writes; /* those that are tracked */
    bool stamps_cells; /* its loop does; else all its members count as written */
} WeftWriterInfo;

/* For each column; and for the singletons. */
#define WEFT_STAMPS_BYTES(blocks)                              \
    (WEFT_ALLOCATION_BYTES((blocks) * sizeof(WeftCellStamp)) + \
     WEFT_ALLOCATION_BYTES(((blocks) + 63) / 64 * sizeof(WeftWordStamp)))
#define WEFT_SINGLETON_STAMPS_BYTES(count) WEFT_ALLOCATION_BYTES((count) * sizeof(WeftSingletonStamp))

/* As weft_try_insert and weft_remove. */

WEFT_INLINE bool weft_try_insert_stamped(WeftManager *manager, WeftComponentId id, bool capped,
                                         WeftEntity entity)
{
    /* The first test is that of a _get, which has usually just been made. */
    if (!(weft_has(manager, id, entity) && !(weft_view(manager, id)->handlers | manager->depth)) &&
        !weft_try_insert(manager, id, capped, entity))
        return false;
    weft_stamp(manager, id, weft_slot(entity));
    return true;
}

WEFT_INLINE bool weft_remove_stamped(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    if (!weft_remove(manager, id, entity))
        return false;
    weft_stamp(manager, id, weft_slot(entity));
    return true;
}

/* A system's loop calls one of these before it hands out pointers into a block. */

/* The start of the turn has counted these stamps. */
WEFT_INLINE void weft_stamp_row(WeftManager *manager, WeftComponentId id, uint32_t block, uint64_t mask)
{
    manager->stamping.open_block = block;
    weft_stamps_mark(&weft_column(manager, id)->stamps, manager->stamping.now, block, mask);
}

/* A block has one thread at a time, but a word has not. So the end of the turn marks those. */
WEFT_INLINE void weft_stamp_row_in_parallel(WeftManager *manager, WeftComponentId id, uint32_t block,
                                            uint64_t mask)
{
    weft_stamps_mark_cell(&weft_column(manager, id)->stamps, manager->stamping.now, block, mask);
}

extern const WeftModuleOps weft_tracking_module;

WEFT_END_C
#endif
