/* Internal. The terms of GAME_WORLD_BYTES: upper bounds on what a world in fixed memory takes at creation. */
#ifndef WEFT_INTERNAL_BUDGET_H
#define WEFT_INTERNAL_BUDGET_H

#include <weft/internal/relation.h>

/* One block to spare: dying entities keep their slots while their listeners create others. */
#define WEFT_BLOCKS(capacity) (((size_t)(capacity) + 63) / 64 + 1)

/* An allocation with its header and alignment. */
#define WEFT_PIECE(bytes) ((size_t)(bytes) + 192)
#define WEFT_BLOCK_SET_BYTES(blocks) WEFT_PIECE(((blocks) + 63) / 64 * 8)

#define WEFT_MASKS_BYTES(blocks)                                    \
    (sizeof(WeftColumn) + WEFT_PIECE((blocks) * sizeof(WeftCell)) + \
     WEFT_PIECE((blocks) * sizeof(WeftMarks)) + 2 * WEFT_BLOCK_SET_BYTES(blocks) + (blocks) / 8 + 1)
#define WEFT_POOL_BYTES(chunks, type) WEFT_PIECE(sizeof(type) * 64 * (chunks) + 2 * WEFT_ALIGNOF(type))
#define WEFT_SINGLETON_BYTES(type) WEFT_PIECE(sizeof(void *) + sizeof(type) + 2 * WEFT_ALIGNOF(type))
#define WEFT_HOME_BYTES(blocks) (sizeof(WeftBlockSet) + WEFT_BLOCK_SET_BYTES(blocks))
#define WEFT_RELATION_BYTES(blocks)                                               \
    (WEFT_POOL_BYTES(blocks, WeftEntity) + WEFT_POOL_BYTES(blocks, WeftSibling) + \
     WEFT_POOL_BYTES(blocks, WeftSources))
#define WEFT_ORDER_BYTES(blocks, keys) \
    (WEFT_PIECE((blocks) * (64 * (12 + 8 * (size_t)(keys)) + 16)) + 8 * WEFT_PIECE(16))

/* Allowed for each system, phase, event and callback of the schema. */
#define WEFT_ENTRY_BYTES ((size_t)256)

/* For listeners, events and commands, beside a mask each for eight listeners. */
#define WEFT_SPARE_BYTES ((size_t)64 * 1024)

/* Per slot a handle, a backlog node, a UUID and two places in their index; per block a home, a word of
 * `present` and those masks. */
#define WEFT_CORE_BYTES(blocks)                                                                        \
    ((blocks) * (64 * (8 + 12 + 16 + 8) + 4 + 8 + 8 * 8) + sizeof(WeftManager) + 32 * WEFT_PIECE(64) + \
     WEFT_SPARE_BYTES)

#endif
