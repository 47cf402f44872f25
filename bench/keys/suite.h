/* Finding entities by a number, and giving them new numbers, in random order. */
#ifndef BENCH_KEYS_H
#define BENCH_KEYS_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Id {
    uint32_t number;
} Id;

/* Different for each `serial`, and in no order. */
static inline uint32_t unique_key(uint64_t serial)
{
    return (uint32_t)serial * 2654435761U;
}

extern const BenchContender find_weft, find_entt, set_weft, set_weft_shared, set_entt;

#ifdef __cplusplus
}
#endif

#endif
