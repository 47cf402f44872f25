/* The order of a system whose only key is a relation: batches, by depth and then by block.
 *
 * A batch is the mask of one block's members at one depth. For a pure system, a link to an earlier slot of
 * the same region of 32 blocks adds no depth. So its batches are mostly whole blocks, and the regions of one
 * depth are still independent. Threads take parts of a depth, and meet before the next. */
#ifndef WEFT_LEVELS_H
#define WEFT_LEVELS_H

#include "modules/ordering/depths.h"

#include <weft/internal/modules/ordering.h>

/* The batches from `first` up to the next part's, for one thread. */
typedef struct WeftLevelPart {
    uint32_t first;
    bool waits; /* it needs all earlier parts; else only those that the one before it needs */
} WeftLevelPart;

typedef struct WeftLevels {
    WeftLevelBatch *batches;
    WeftLevelBatch *spare; /* both have room for a batch for each member */
    uint32_t count;
    uint32_t flip;              /* turns a depth into a batch's level */
    unsigned long long settled; /* if the world's `edits` is one less, the members are the same */
    uint32_t members;
    bool scattered;      /* as in WeftBatches */
    uint32_t part_count; /* 0 until it is cut */
    WeftLevelPart parts[WEFT_MOST_LEVEL_PARTS + 1];
} WeftLevels;

/* These two give false when out of memory, not yet reported. */
bool weft_levels_reserve(WeftManager *manager, WeftLevels *levels, size_t members);
bool weft_levels_update(const WeftRun *run, WeftLevels *levels, WeftDepths *depths);

/* Makes at most that many parts, and one more whose `first` is the end. */
void weft_levels_cut(WeftLevels *levels, const WeftDepths *depths, uint32_t most);

bool weft_levels_are_sound(const WeftLevels *levels, const WeftDepths *depths);

#endif
