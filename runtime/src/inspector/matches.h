/* A search, which finds and sorts entities a little in each frame. The last whole result stays while the next
 * is made.
 */
#ifndef WEFT_INSPECTOR_MATCHES_H
#define WEFT_INSPECTOR_MATCHES_H

#include "inspector/filter.h"

typedef struct WeftMatch {
    uint64_t key; /* for text, 256 times where it starts in `texts`, plus its length */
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
    uint64_t varying; /* a bit for each byte of the keys that is still to be sorted by, from the lowest */

    /* A radix sort. For each byte it counts, and then moves from `found` to `spare`. */
    WeftMatch *spare;
    uint32_t bytes; /* how many it has to sort by in all */
    bool moving;
    size_t done;
    uint32_t places[256];
} WeftSearch;

#endif
