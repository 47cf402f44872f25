#include "modules/keys/slot_tree.h"

enum { TOP_BIT = WEFT_SLOT_BITS - 6 - 1 };

/* The link to the block's node, or else to where that belongs. `bit` is the one that parts the children
 * there. */
WEFT_INLINE uint32_t *search(WeftSlotNode *all, uint32_t *link, uint32_t block, int *bit)
{
    for (*bit = TOP_BIT; *link && all[*link].block < block; --*bit)
        link = &all[*link].children[block >> *bit & 1];
    return link;
}

bool weft_slot_tree_add(WeftSlotNodes *nodes, uint32_t *root, uint32_t slot)
{
    WeftSlotNode *all = nodes->all;
    int bit;
    uint32_t *link = search(all, root, slot / 64, &bit);
    if (*link && all[*link].block == slot / 64) {
        bool added = !(all[*link].mask & weft_bit(slot));
        all[*link].mask |= weft_bit(slot);
        return added;
    }
    /* Each node from here on gives way to a lower block, and moves one level down. */
    WeftSlotNode moving = {weft_bit(slot), slot / 64, {0, 0}};
    for (; *link; bit--) {
        WeftSlotNode *node = &all[*link];
        WeftSlotNode displaced = {node->mask, node->block, {0, 0}};
        node->mask = moving.mask;
        node->block = moving.block;
        moving = displaced;
        link = &node->children[moving.block >> bit & 1];
    }
    *link = nodes->unused ? nodes->unused : ++nodes->last;
    if (nodes->unused)
        nodes->unused = all[*link].children[0];
    all[*link] = moving;
    return true;
}

bool weft_slot_tree_remove(WeftSlotNodes *nodes, uint32_t *root, uint32_t slot)
{
    WeftSlotNode *all = nodes->all;
    int bit;
    uint32_t *link = search(all, root, slot / 64, &bit);
    if (!*link || all[*link].block != slot / 64 || !(all[*link].mask & weft_bit(slot)))
        return false;
    WeftSlotNode *node = &all[*link];
    node->mask &= ~weft_bit(slot);
    if (node->mask)
        return true;
    for (; node->children[0] | node->children[1]; node = &all[*link]) {
        link = &node->children[!node->children[0]];
        node->mask = all[*link].mask;
        node->block = all[*link].block;
    }
    node->children[0] = nodes->unused;
    nodes->unused = *link;
    *link = 0;
    return true;
}

const WeftSlotNode *weft_slot_tree_from(const WeftSlotNodes *nodes, uint32_t root, uint32_t block)
{
    if (block >= WEFT_MAX_SLOTS / 64)
        return NULL;
    uint32_t higher = 0;
    for (int bit = TOP_BIT; root && nodes->all[root].block < block; bit--) {
        const uint32_t *children = nodes->all[root].children;
        if (!(block >> bit & 1) && children[1])
            higher = children[1];
        root = children[block >> bit & 1];
    }
    root = root ? root : higher;
    return root ? &nodes->all[root] : NULL;
}
