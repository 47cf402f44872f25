/* A frame: index all the points, then find those within a radius of 1 of each. */
#ifndef BENCH_PLACES_H
#define BENCH_PLACES_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A row's setting. */
typedef enum Spread { EVEN, CLUSTERED } Spread;

/* Coordinates are multiples of 1 / STEPS, so that every contender's arithmetic is exact. */
enum { STEPS = 64 };

typedef struct Point {
    float x, y;
} Point;

/* Of a square with two points to a unit of area. Clusters lie in one with four times the side. */
uint32_t even_side(const BenchTrial *trial);

/* `size` of them, in no order. The caller frees them. */
Point *make_points(BenchTrial *trial);

static inline uint64_t weigh(float distance_squared)
{
    return 1 + (uint32_t)(int32_t)(distance_squared * (STEPS * STEPS));
}

extern const BenchContender near_weft, near_grid, near_nanoflann;
extern const BenchContender nearest_where, nearest_in_circle, nearest_outside, nearest_by_scan;

#ifdef __cplusplus
}
#endif

#endif
