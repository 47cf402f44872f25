/* A picture of tracked components is cut into pages while few of its points change. Each page has spare room,
 * so a point can come or go without moving the others. Searches go in the same order either way: by bucket,
 * then by slot. So whether it has pages, and where they lie, is no part of the state. */
#ifndef WEFT_PLACES_PAGES_H
#define WEFT_PLACES_PAGES_H

#include "modules/places/places.h"

/* Whether all its axes are tracked. */
bool weft_paging_is_possible(const WeftManager *manager, uint32_t index);

/* False: out of memory, not yet reported. */
bool weft_paging_reserve(WeftManager *manager, uint32_t index, uint32_t members, uint32_t blocks, bool ahead);
void weft_paging_release(WeftManager *manager, uint32_t index);

/* As weft_picture_refresh, but with nothing reported. */
bool weft_paging_refresh(WeftManager *manager, uint32_t index);

/* A copy of a paged picture's members, as a snapshot has it. */
typedef struct WeftPagingCopy {
    uint64_t *masks;
    unsigned char *by_slot;
    uint32_t blocks;
    uint32_t equal_blocks; /* so many were equal to the picture's at `since` */
    WeftTime since;
} WeftPagingCopy;

void weft_paging_copy_out(const WeftManager *manager, uint32_t index, WeftPagingCopy to);
/* There is room for it. */
void weft_paging_copy_in(WeftManager *manager, uint32_t index, WeftPagingCopy from, uint32_t members);

bool weft_paging_is_valid(const WeftManager *manager, uint32_t index);

/* ---- Patching: bringing single members up to date */

typedef struct WeftPagedIndex {
    WeftManager *manager;
    const WeftPlaceIndexInfo *info;
    WeftPicture *picture;
    WeftPaging *pages;
    uint32_t axes;
    size_t point_size;
} WeftPagedIndex;

static inline WeftPagedIndex weft_paged_index(const WeftManager *manager, uint32_t index)
{
    const WeftPlaceIndexInfo *info = &weft_places_table(manager)->indexes[index];
    return (WeftPagedIndex){(WeftManager *)manager,
                            info,
                            &weft_places(manager)->pictures[index],
                            &weft_places(manager)->pages[index],
                            info->axis_count,
                            weft_point_size(manager, index)};
}

WEFT_INLINE WeftPoint *weft_paged_member(const WeftPagedIndex *index, uint32_t slot)
{
    return (WeftPoint *)(index->pages->by_slot + slot * index->point_size);
}

WEFT_INLINE uint64_t weft_paged_mask(const WeftPagedIndex *index, uint32_t block)
{
    return block < index->pages->blocks ? index->pages->masks[block] : 0;
}

enum { WEFT_QUEUED_MOVES = 16 };

/* The new point is in `by_slot`. */
typedef struct WeftPointMove {
    uint32_t slot;
    uint32_t from; /* buckets */
    uint32_t to;
} WeftPointMove;

typedef struct WeftPatch {
    WeftPagedIndex index;
    int64_t allowance; /* of cost, before sorting would have been cheaper */
    bool must_sort;    /* the pages have been given up, and `by_slot` alone is kept right */
    uint32_t queued;   /* moves wait, so that their cache misses overlap */
    WeftPointMove queue[WEFT_QUEUED_MOVES];
} WeftPatch;

/* There is room for as many members as it will end with. A picture that has no pages yet begins with none. */
WeftPatch weft_patch_begin(WeftPagedIndex index, uint32_t members);
/* Call it before a block gains a member. */
void weft_patch_reach(const WeftPagedIndex *index, uint32_t block);
/* With `at` NULL, the slot is no member any more. */
void weft_patch_slot(WeftPatch *patch, uint32_t slot, WeftEntity entity, const double *at);
void weft_patch_flush(WeftPatch *patch);
void weft_patch_end(WeftPatch *patch);

#endif
