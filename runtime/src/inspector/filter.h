/* A search: which entities it wants, what it sorts them by, and what it has found. */
#ifndef WEFT_INSPECTOR_FILTER_H
#define WEFT_INSPECTOR_FILTER_H

#include "inspector/values.h"

/* Which entities a search wants, and what it sorts them by. */

/* A value as a number that sorts as the value does, or else as text. */
typedef struct WeftSortKey {
    uint64_t number;
    const unsigned char *text; /* NULL for a number */
    size_t length;
} WeftSortKey;

typedef enum WeftTest {
    WEFT_TEST_EQUAL,
    WEFT_TEST_UNEQUAL,
    WEFT_TEST_LESS,
    WEFT_TEST_AT_MOST,
    WEFT_TEST_GREATER,
    WEFT_TEST_AT_LEAST,
    WEFT_TEST_CONTAINS,
    WEFT_TEST_HAS_SOURCES,
    WEFT_TEST_HOLDS
} WeftTest;

typedef struct WeftFilterTest {
    WeftPlace place;
    WeftTest test;
    WeftSortKey value;
} WeftFilterTest;

enum { WEFT_MOST_TESTS = 140, WEFT_MOST_COLUMNS = 512 };

/* Its texts point into the request that it was read from. */
typedef struct WeftFilter {
    WeftComponentId columns[WEFT_MOST_COLUMNS + 1];
    WeftQuery query;
    WeftFilterTest tests[WEFT_MOST_TESTS];
    uint32_t required; /* the first so many tests must pass, */
    uint32_t optional; /* and one of the next so many, if there are any */
    bool sorted;
    bool descending;
    WeftPlace order;
    WeftFamilyId family; /* that it must be in too, or WEFT_NO_FAMILY */
} WeftFilter;

/* A search, which finds and sorts entities a little in each frame. The last whole result stays while the next
 * is made.
 */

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

typedef struct WeftEntitySearch {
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
} WeftEntitySearch;

#endif
