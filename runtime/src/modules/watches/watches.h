/* Watches. Each has its own copy of a column, with the handles, which no restore or load touches. The module
 * joins the world with the first watch, and has no operations. */
#ifndef WEFT_WATCHES_H
#define WEFT_WATCHES_H

#include "value/compare.h"
#include "value/list.h"
#include "world/module.h"

#include <weft/internal/modules/watches.h>

/* What a watch has reported, by slot. */
typedef struct WeftReported {
    uint64_t *masks;
    unsigned char **pages; /* each has its blocks' chunks, then their handles; or is NULL */
    uint32_t block_count;
    void *spare_boxes;

    /* Entities that died unreported before a compaction, which left them no slot. */
    WeftEntity *gone;
    unsigned char *gone_values;
    size_t gone_count;
} WeftReported;

#define WEFT_WATCH_ENDED WEFT_DEFERRED

/* What is written ahead of a pass, in the word of blocks that it has come to. */
typedef struct WeftAhead {
    unsigned long long count; /* one more than the world's of stamps; else the rest means nothing */
    uint64_t slots;           /* of this block */
    uint64_t blocks;
    uint64_t renewed; /* the blocks in which a slot may hold another entity */
    uint32_t block;
} WeftAhead;

struct WeftWatch {
    WeftManager *manager;
    uint64_t serial; /* how many the world had created before it */
    WeftComponentId column;
    WeftScanner scanner;
    const WeftType *item; /* if it watches a list */
    uint32_t page_shift;  /* a page has two to the power of this many blocks */
    WeftReported reported;
    WeftReported packed; /* the same after the compaction that is under way */
    void *old;           /* the value that the latest change replaced */
    struct WeftWatch *previous;
    struct WeftWatch *next;

    /* A restore or load has ended some of the reported handles, which have WEFT_WATCH_ENDED and lie among
     * these slots. They are reported first, so the game never has two handles for one entity. */
    WeftHolder holder;
    uint32_t ended_first;
    uint32_t ended_end;

    /* A pass goes from `at` to `end`, and then from slot 0 to `rest`. */
    uint32_t at;
    uint32_t end;
    uint32_t rest;
    unsigned long long begun;   /* one more than the world's `edits`, as this pass began, */
    unsigned long long settled; /* and as the last whole one did */

    /* For a tracked column. A slot with no stamp after `since` is as it was reported. */
    WeftTime since;
    WeftTime began; /* this pass */
    WeftAhead ahead;
    uint32_t fetched; /* what the blocks before this one need is on its way to the cache */
};

typedef struct WeftWatches {
    WeftModule module;
    WeftWatch *first;
    uint64_t created;
    uint64_t destroyed;
} WeftWatches;

static inline WeftWatch *weft_first_watch(const WeftManager *manager)
{
    const WeftWatches *watches = (const WeftWatches *)manager->modules[WEFT_MODULE_WATCHES];
    return watches ? watches->first : NULL;
}

static inline uint64_t weft_reported_mask(const WeftReported *reported, uint32_t block)
{
    return block < reported->block_count ? reported->masks[block] : 0;
}

static inline bool weft_watch_goes_by_stamps(const WeftWatch *watch)
{
    return weft_column_is_tracked(watch->manager, watch->column) &&
           !weft_everything_written(watch->manager, watch->since);
}

/* These need the slot's page. */

static inline void *weft_reported_chunk(const WeftWatch *watch, const WeftReported *reported, uint32_t block)
{
    return reported->pages[block >> watch->page_shift] +
           (block & ((1U << watch->page_shift) - 1)) * weft_chunk_size(watch->scanner.type->size);
}

static inline unsigned char *weft_reported_value(const WeftWatch *watch, const WeftReported *reported,
                                                 uint32_t slot)
{
    return weft_chunk_value(weft_reported_chunk(watch, reported, slot / 64), slot % 64,
                            watch->scanner.type->size);
}

static inline WeftEntity *weft_reported_handle(const WeftWatch *watch, const WeftReported *reported,
                                               uint32_t slot)
{
    uint32_t shift = watch->page_shift + 6;
    return (WeftEntity *)(reported->pages[slot >> shift] +
                          (weft_chunk_size(watch->scanner.type->size) << watch->page_shift)) +
           (slot & ((1U << shift) - 1));
}

/* Marks the handles that have ended since the last call. */
void weft_watch_catch_up(WeftWatch *watch);

/* Enters a value in the entity's slot. False: out of memory, not yet reported. */
bool weft_reported_add(const WeftWatch *watch, WeftReported *reported, WeftEntity entity, const void *value);

/* Frees it, but for the items of lists, and leaves it empty. */
void weft_reported_release(const WeftWatch *watch, WeftReported *reported);

#endif
