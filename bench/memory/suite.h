/* The bytes that a world of Movers has asked its allocator for. */
#ifndef BENCH_MEMORY_H
#define BENCH_MEMORY_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

extern const BenchContender counted_weft, counted_weft_hinted, counted_weft_empty, counted_entt;

#ifdef __cplusplus
}
#endif

#endif
