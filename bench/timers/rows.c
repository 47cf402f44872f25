#include "suite.h"

enum { WORK = 500000 };

const BenchRow bench_rows[] = {
    {"timers", SOME_CANCELS, WORK, 1, {{"weft", &timers_weft}, {"queue", BENCH_ENTT(timers_queue)}}},
    {"timers-fired", NO_CANCELS, WORK, 1, {{"weft", &timers_weft}, {"queue", BENCH_ENTT(timers_queue)}}},
    {"timers-cancelled",
     MOSTLY_CANCELS,
     WORK,
     1,
     {{"weft", &timers_weft}, {"queue", BENCH_ENTT(timers_queue)}}},
    {"timers-by-name",
     SOME_CANCELS,
     WORK,
     1,
     {{"weft", &timers_by_name}, {"queue", BENCH_ENTT(timers_queue)}}},
    {0},
};
