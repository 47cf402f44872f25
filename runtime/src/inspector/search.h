/* Finding and sorting entities, a little in each frame. The last whole result stays while the next is made.
 */
#ifndef WEFT_INSPECTOR_SEARCH_H
#define WEFT_INSPECTOR_SEARCH_H

#include "inspector/filter.h"

typedef struct WeftMatch {
    uint64_t key; /* for text, where it starts in `texts` */
    WeftEntity entity;
} WeftMatch;

typedef enum WeftSearchStage { WEFT_SEARCH_IDLE, WEFT_SEARCH_SCANNING, WEFT_SEARCH_SORTING } WeftSearchStage;

typedef struct WeftMatches {
    WeftMatch *items;
    size_t count;
    size_t valued; /* the first so many have a key; the others are at the array's far end, backwards */
    size_t end;
} WeftMatches;

typedef struct WeftSearch {
    WeftOut request; /* the filter's part of it */
    WeftFilter filter;
    WeftSearchStage stage;
    bool ready;
    bool failed; /* out of memory */
    WeftMatches result;

    WeftMatches found;
    WeftOut texts;
    uint32_t block;
    uint32_t end_block;
    /* A merge sort from `found` to `spare`, of runs of `width`. */
    WeftMatch *spare;
    size_t width;
    size_t done;
    size_t left;
    size_t right;
} WeftSearch;

struct WeftInspector;
void weft_searches_work(struct WeftInspector *inspector, uint64_t deadline_ns);
void weft_search_free(WeftSearch *search, WeftMemory *memory);

#endif
