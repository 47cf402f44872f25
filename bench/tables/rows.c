#include "suite.h"

enum { WORK = 1000000 };

const BenchRow bench_rows[] = {
    {"row-read",
     0,
     10 * WORK,
     1,
     {{"weft", &read_weft}, {"unchecked", &read_unchecked}, {"arrays", &read_array}}},
    {"row-find", 0, WORK, 1, {{"weft", &find_weft}, {"map", BENCH_ENTT(find_map)}}},
    {"rows-load", 0, WORK, 1, {{"weft", &load_weft}}},
    {"row-list-load", 0, 10 * WORK, 1, {{"weft", &load_list}, {"memcpy", &copy_list}}},
    {"reference-save", 0, WORK, 1, {{"weft", &save_references}, {"numbers", &save_numbers}}},
    {"reference-hash", 0, WORK, 1, {{"weft", &hash_references}, {"numbers", &hash_numbers}}},
    {"rows-snapshot", 0, 10 * WORK, 1, {{"weft", &take_with_rows}, {"no-rows", &take_without_rows}}},
    {0},
};
