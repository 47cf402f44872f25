/* Internal. The core's terms of GAME_WORLD_BYTES and its like: upper bounds on what a world in fixed memory
 * takes. Each module's header has its own. They are summed in 64 bits, so that none wraps on a smaller
 * target. */
#ifndef WEFT_INTERNAL_BUDGET_H
#define WEFT_INTERNAL_BUDGET_H

#include <weft/internal/access.h>

/* Room for the runtime's private types. Each is held to its real size with WEFT_BUDGETED. */
#define WEFT_SLAB_BYTES 16
#define WEFT_BACKLOG_NODE_BYTES 12
#define WEFT_BACKLOG_BLOCK_BYTES 32
#define WEFT_SNAPSHOT_HEADER_BYTES (176 + sizeof(size_t) * WEFT_MODULE_END)
#define WEFT_EXTENT_BYTES 12
#define WEFT_OLD_BLOCK_BYTES 16
#define WEFT_GROUP_BYTES 24
#define WEFT_LOAD_TARGET_BYTES 56
#define WEFT_SAVED_FIELD_BYTES 208
#define WEFT_SAVED_INDEX_BYTES 16
#define WEFT_TYPE_MEMBERS_BYTES 16
#define WEFT_MOVED_FIELD_BYTES 40
#define WEFT_BUDGETED(type, bytes) _Static_assert(sizeof(type) <= (bytes), #type " has outgrown " #bytes)

/* One block to spare: dying entities keep their slots while their listeners create others. */
#define WEFT_BLOCKS(capacity) (((uint64_t)(capacity) + 63) / 64 + 1)

/* An allocation with its header and alignment. */
#define WEFT_ALLOCATION_BYTES(bytes) ((uint64_t)(bytes) + 192)
#define WEFT_BLOCK_SET_BYTES(blocks) WEFT_ALLOCATION_BYTES(((blocks) + 63) / 64 * 8)

#define WEFT_MASKS_BYTES(blocks)                                                                             \
    (sizeof(WeftColumn) + 2 * sizeof(void *) + WEFT_ALLOCATION_BYTES((blocks) * sizeof(WeftCell)) +          \
     WEFT_ALLOCATION_BYTES((blocks) * sizeof(WeftMarks)) + 2 * WEFT_BLOCK_SET_BYTES(blocks) + (blocks) / 8 + \
     1)
/* For a column that needs at most that many chunks, and holds at most that many values. */
#define WEFT_VALUES_BYTES(chunks, values, type)                                                              \
    (WEFT_IS_BOXED(sizeof(type)) ? (uint64_t)(chunks)*64 * sizeof(void *) +                                  \
                                       (values)*WEFT_ALLOCATION_BYTES(sizeof(type) + 2 * WEFT_ALIGNOF(type)) \
                                 : (uint64_t)sizeof(type) * 64 * (chunks))
#define WEFT_LIMITED_POOL_BYTES(chunks, values, type) \
    WEFT_ALLOCATION_BYTES(WEFT_VALUES_BYTES(chunks, values, type) + 2 * WEFT_ALIGNOF(type) + WEFT_SLAB_BYTES)
#define WEFT_POOL_BYTES(blocks, type) WEFT_LIMITED_POOL_BYTES(blocks, 64 * (blocks), type)
#define WEFT_SINGLETON_BYTES(type) \
    WEFT_ALLOCATION_BYTES(sizeof(void *) + sizeof(type) + 2 * WEFT_ALIGNOF(type))
#define WEFT_OPEN_BLOCKS_BYTES(blocks) (sizeof(WeftBlockSet) + WEFT_BLOCK_SET_BYTES(blocks))

/* Allowed for each system, phase and callback of the schema. Half of a system's is for the modules. */
#define WEFT_ENTRY_BYTES ((size_t)256)

/* For what a game adds while it runs, such as listeners, beside a mask each for eight of those. */
#define WEFT_SPARE_BYTES ((size_t)64 * 1024)

/* Per slot a handle and a backlog node; per block its type, a word of `used_columns`, those masks and
 * the backlog's own. */
#define WEFT_CORE_BYTES(blocks)                                                                         \
    ((blocks) * (64 * (sizeof(WeftEntity) + WEFT_BACKLOG_NODE_BYTES) + sizeof(WeftTypeId) + 8 + 8 * 8 + \
                 WEFT_BACKLOG_BLOCK_BYTES) +                                                            \
     sizeof(WeftManager) + (32 + WEFT_MODULE_END) * WEFT_ALLOCATION_BYTES(64) + WEFT_SPARE_BYTES)

/* A sum as a size_t. One that is too large stays too large when a game adds to it. */
#define WEFT_SIZE(bytes) ((size_t)((bytes) < SIZE_MAX / 2 ? (bytes) : SIZE_MAX / 2))

/* All that an array has taken by the time it has doubled its way to this size. */
#define WEFT_GROWN_BYTES(bytes) (4 * (uint64_t)(bytes) + 32 * WEFT_ALLOCATION_BYTES(0))

/* A snapshot holds each column's masks and chunks, and asks for a quarter more than it needs. */
#define WEFT_SNAPSHOT_MASKS_BYTES(blocks) (8 * ((blocks) + (blocks) / 64) + 96)
#define WEFT_SNAPSHOT_CORE_BYTES(blocks) ((blocks)*4 + 1024 + WEFT_FEW_BRANCHES * sizeof(WeftBranch))
/* What one takes besides in a world with stamps, for each column and singleton. */
#define WEFT_SNAPSHOT_KEPT_BYTES(blocks) (24 * (blocks) + 192)
#define WEFT_SNAPSHOT_BYTES(columns, content)                                                      \
    (WEFT_ALLOCATION_BYTES(WEFT_SNAPSHOT_HEADER_BYTES + WEFT_EXTENT_BYTES * (uint64_t)(columns)) + \
     WEFT_ALLOCATION_BYTES((content) + (content) / 4))

/* The header, the lists' counts and the entities; and one column without its values. */
#define WEFT_SAVE_CORE_BYTES(blocks) WEFT_ALLOCATION_BYTES((blocks) * (12 + 64 * 8) + 128)
#define WEFT_SAVE_MASKS_BYTES(blocks) ((blocks)*12 + 8)

/* What comparing values of this type takes. */
#define WEFT_SCANNER_BYTES(type) WEFT_ALLOCATION_BYTES(sizeof(type) <= 64 ? 64 * sizeof(type) : sizeof(type))

/* Compaction's plan and groups. The packed copy of the columns comes on top. */
#define WEFT_COMPACT_BYTES(blocks)                                                              \
    (sizeof(WeftManager) +                                                                      \
     (blocks) * (64 * sizeof(WeftEntity) + WEFT_OLD_BLOCK_BYTES + 8 + sizeof(WeftTypeId) + 8) + \
     16 * WEFT_ALLOCATION_BYTES(64) + WEFT_GROWN_BYTES((blocks)*64 * WEFT_GROUP_BYTES))

/* What checking a save takes: `items` are its named entries, and `nodes` the fields and enum values of its
 * largest type. */
#define WEFT_LOAD_BYTES(blocks, items, types, nodes)                                                       \
    (WEFT_GROWN_BYTES(WEFT_LOAD_TARGET_BYTES * (items)) +                                                  \
     WEFT_GROWN_BYTES(WEFT_SAVED_FIELD_BYTES * (nodes)) +                                                  \
     WEFT_GROWN_BYTES(WEFT_SAVED_INDEX_BYTES * (nodes)) + WEFT_GROWN_BYTES(sizeof(WeftTypeId) * (types)) + \
     WEFT_GROWN_BYTES((blocks)*WEFT_TYPE_MEMBERS_BYTES * ((types) < 64 ? (types) : 64)) +                  \
     WEFT_ALLOCATION_BYTES((blocks) * (64 * 12 + 4)))

/* Besides, if fields have that many former names in other components. */
#define WEFT_LOAD_MOVES_BYTES(blocks, moves) \
    (WEFT_GROWN_BYTES(WEFT_MOVED_FIELD_BYTES * (uint64_t)(moves)) + WEFT_ALLOCATION_BYTES((blocks)*32))

#endif
