/* Sets of slots, in order. A node is a block's mask. It has the lowest block of its subtree, and its children
 * part the rest by the next bit of their blocks. So the first slot is at the root, no path is longer than a
 * block's number has bits, and nothing needs balancing. */
#ifndef WEFT_SLOT_TREE_H
#define WEFT_SLOT_TREE_H

#include <weft/internal/access.h>

typedef struct WeftSlotNode {
    uint64_t mask;
    uint32_t block;
    uint32_t children[2];
} WeftSlotNode;

/* The nodes of many trees. A tree is its root's number, and 0 is none. */
typedef struct WeftSlotNodes {
    WeftSlotNode *all;
    uint32_t last;   /* the highest that has been used */
    uint32_t unused; /* a list through children[0] */
} WeftSlotNodes;

/* Each returns whether that changed the set. There is room for a node. */
bool weft_slot_tree_add(WeftSlotNodes *nodes, uint32_t *root, uint32_t slot);
bool weft_slot_tree_remove(WeftSlotNodes *nodes, uint32_t *root, uint32_t slot);

/* The node with the lowest block from this one on, or NULL. */
const WeftSlotNode *weft_slot_tree_from(const WeftSlotNodes *nodes, uint32_t root, uint32_t block);

static inline uint32_t weft_slot_tree_first(const WeftSlotNodes *nodes, uint32_t root)
{
    return nodes->all[root].block * 64 + weft_lowest_bit(nodes->all[root].mask);
}

#endif
