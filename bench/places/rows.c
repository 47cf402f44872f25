#include "suite.h"

#include <math.h>

/* clang-format off */
#define CONTENDERS {"weft", &near_weft}, {"grid", &near_grid}, {"nanoflann", BENCH_ENTT(near_nanoflann)}
/* clang-format on */

enum { WORK = 100000, CLUSTER_SIZE = 500, CLUSTER_SIDE = 8 };

const BenchRow bench_rows[] = {
    {"near-even", EVEN, WORK, 1, {CONTENDERS}},
    {"near-clustered", CLUSTERED, WORK, 1, {CONTENDERS}},
    {"nearest-where", EVEN, 4096, 1, {{"weft", &nearest_where}, {"circle", &nearest_in_circle}}},
    {"nearest-outside", EVEN, 64, 1, {{"weft", &nearest_outside}, {"scan", &nearest_by_scan}}},
    {0},
};

uint32_t even_side(const BenchTrial *trial)
{
    return (uint32_t)sqrt((double)trial->size / 2) + 3;
}

/* In a cluster, most lie near the middle. */
static float coordinate(BenchTrial *trial, uint64_t cluster)
{
    size_t side = (size_t)even_side(trial) * STEPS;
    if (trial->setting == EVEN)
        return (float)bench_random(trial, side) / (float)STEPS;
    size_t steps = (size_t)(bench_hash(cluster) % (4 * side));
    for (int i = 0; i < 2; i++)
        steps += bench_random(trial, (size_t)CLUSTER_SIDE * STEPS);
    return (float)steps / (float)STEPS;
}

Point *make_points(BenchTrial *trial)
{
    Point *points = bench_array(trial->size, sizeof *points);
    for (size_t i = 0; i < trial->size; i++) {
        uint64_t cluster = bench_random(trial, trial->size / CLUSTER_SIZE + 1);
        points[i].x = coordinate(trial, 2 * cluster);
        points[i].y = coordinate(trial, 2 * cluster + 1);
    }
    return points;
}
