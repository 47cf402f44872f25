#include "suite.h"

enum { WORK = 500000 };

const BenchRow bench_rows[] = {
    {"key-find", 0, WORK, 1, {{"weft", &find_weft}, {"entt-map", BENCH_ENTT(find_entt)}}},
    {"key-set", 0, WORK, 1, {{"weft", &set_weft}, {"entt-map", BENCH_ENTT(set_entt)}}},
    {"key-set-shared", 0, WORK, 1, {{"weft", &set_weft_shared}, {"unique-keys", &set_weft}}},
    {0},
};
