/* The depths of some entities in one relation, kept from run to run. The target of an entity whose depth is
 * known has a known depth too.
 *
 * They lie in a page for each block. The module follows the relation, and forgets the depths below a link
 * that no longer agrees with them. */
#ifndef WEFT_DEPTHS_H
#define WEFT_DEPTHS_H

#include "modules/relations/relations.h"

/* A stretch of this many blocks. See WeftDepths.by_region. */
enum { WEFT_REGION_BLOCKS = 32 };

/* For one block. */
typedef struct WeftDepthPage {
    uint64_t known;
    uint64_t linked;  /* the relation's mask at the last refresh: nobody tells of a source's death */
    uint64_t doubted; /* may have another target by now */
    uint64_t members; /* these two are for levels.c */
    uint64_t listed;
    uint32_t block;
    uint32_t next;       /* the page after it in its bucket, or 0 */
    uint32_t depths[64]; /* a root's is 0 */
} WeftDepthPage;

typedef struct WeftDepths {
    const WeftRelationInfo *relation;
    /* A link to an earlier slot of the same region adds no depth. Going by depth and then by slot still puts
     * targets first, and is nearly the order of memory for trees that were made from the root. */
    bool by_region;
    bool doubts; /* since the last refresh */
    uint32_t last_page;
    WeftDepthPage *pages; /* the first stays empty */
    uint32_t *buckets;    /* a hash table of them, by block */
    uint32_t bucket_mask;
    uint32_t fresh_pages;  /* how many were needed after it was last emptied, */
    uint32_t most_members; /* and the most members since */
} WeftDepths;

/* False: out of memory, not yet reported. */
bool weft_depths_reserve(WeftManager *manager, WeftDepths *depths, uint32_t pages);
void weft_depths_release(WeftMemory *memory, WeftDepths *depths);

/* Forgets the depths that edits have made wrong. Call it before asking for any, with the number of entities
 * to ask for. */
void weft_depths_refresh(const WeftManager *manager, WeftDepths *depths, uint32_t members);

/* These two may move the pages. False: out of memory, not yet reported. */
bool weft_depths_add_page(WeftManager *manager, WeftDepths *depths, uint32_t block);
bool weft_depths_learn(WeftManager *manager, WeftDepths *depths, uint32_t block, uint64_t mask);

bool weft_depths_are_sound(const WeftManager *manager, const WeftDepths *depths);

/* Neighbouring blocks have neighbouring buckets. */
static inline uint32_t *weft_depth_bucket(const WeftDepths *depths, uint32_t block)
{
    return &depths->buckets[(block + block / 256 * 0x9E37U) & depths->bucket_mask];
}

/* The empty page if the block has none. Some block has one. */
static inline WeftDepthPage *weft_depth_page(const WeftDepths *depths, uint32_t block)
{
    WeftDepthPage *page = &depths->pages[*weft_depth_bucket(depths, block)];
    while (page->block != block && page != depths->pages)
        page = &depths->pages[page->next];
    return page;
}

static inline void weft_depths_doubt(WeftDepths *depths, uint32_t block, uint64_t mask)
{
    if (!depths->last_page || !(weft_depth_page(depths, block)->known & mask))
        return;
    weft_depth_page(depths, block)->doubted |= mask;
    depths->doubts = true;
}

#define WEFT_EACH_DEPTH_PAGE(page, depths)                                             \
    for (WeftDepthPage *page = (depths)->last_page ? (depths)->pages + 1 : NULL; page; \
         (page) = (page) < (depths)->pages + (depths)->last_page ? (page) + 1 : NULL)

#endif
