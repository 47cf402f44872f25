/* Internal. The core's terms of GAME_WORLD_BYTES: upper bounds on what a world in fixed memory takes at
 * creation. Each module's header has its own. */
#ifndef WEFT_INTERNAL_BUDGET_H
#define WEFT_INTERNAL_BUDGET_H

#include <weft/internal/world.h>

/* One block to spare: dying entities keep their slots while their listeners create others. */
#define WEFT_BLOCKS(capacity) (((size_t)(capacity) + 63) / 64 + 1)

/* An allocation with its header and alignment. */
#define WEFT_ALLOCATION_BYTES(bytes) ((size_t)(bytes) + 192)
#define WEFT_BLOCK_SET_BYTES(blocks) WEFT_ALLOCATION_BYTES(((blocks) + 63) / 64 * 8)

#define WEFT_MASKS_BYTES(blocks)                                                                             \
    (sizeof(WeftColumn) + WEFT_ALLOCATION_BYTES((blocks) * sizeof(WeftCell)) +                               \
     WEFT_ALLOCATION_BYTES((blocks) * sizeof(WeftMarks)) + 2 * WEFT_BLOCK_SET_BYTES(blocks) + (blocks) / 8 + \
     1)
#define WEFT_POOL_BYTES(chunks, type) \
    WEFT_ALLOCATION_BYTES(sizeof(type) * 64 * (chunks) + 2 * WEFT_ALIGNOF(type))
#define WEFT_SINGLETON_BYTES(type) \
    WEFT_ALLOCATION_BYTES(sizeof(void *) + sizeof(type) + 2 * WEFT_ALIGNOF(type))
#define WEFT_OPEN_BLOCKS_BYTES(blocks) (sizeof(WeftBlockSet) + WEFT_BLOCK_SET_BYTES(blocks))

/* Allowed for each system, phase and callback of the schema. Half of a system's is for the modules. */
#define WEFT_ENTRY_BYTES ((size_t)256)

/* For what a game adds while it runs, such as listeners, beside a mask each for eight of those. */
#define WEFT_SPARE_BYTES ((size_t)64 * 1024)

/* Per slot a handle and a backlog node; per block its type, a word of `used_columns` and those masks. */
#define WEFT_CORE_BYTES(blocks)                                         \
    ((blocks) * (64 * (8 + 12) + 4 + 8 + 8 * 8) + sizeof(WeftManager) + \
     (32 + WEFT_MODULE_END) * WEFT_ALLOCATION_BYTES(64) + WEFT_SPARE_BYTES)

#endif
