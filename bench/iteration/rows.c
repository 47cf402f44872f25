#include "suite.h"

/* clang-format off */
#define PEERS(work) \
    {"entt-view", BENCH_ENTT(work##_entt_view)}, \
    {"entt-group", BENCH_ENTT(work##_entt_group)}, \
    {"arrays", &work##_arrays}
/* clang-format on */

enum { WORK = 8000000, SPARSE_WORK = 1000000 };

const BenchRow bench_rows[] = {
    {"dense", DENSE, WORK, 1, {{"weft", &move_weft}, PEERS(move)}},
    {"two-types", TWO_TYPES, WORK, 1, {{"weft", &move_weft}, PEERS(move)}},
    {"fragmented", FRAGMENTED, WORK, 1, {{"weft", &move_weft}, PEERS(move)}},
    {"scattered-90", SCATTERED_90, WORK, 1, {{"weft", &move_weft}, PEERS(move)}},
    {"scattered-50", SCATTERED_50, WORK, 1, {{"weft", &move_weft}, PEERS(move)}},
    {"scattered-1", SCATTERED_1, SPARSE_WORK, 1, {{"weft", &move_weft}, PEERS(move)}},
    {"dense-3-floats", DENSE, WORK, 1, {{"weft", &fly_weft}, PEERS(fly)}},
    {"dense-each", DENSE, WORK, 1, {{"weft", &move_weft_each}, PEERS(move)}},
    {"dense-span", DENSE, WORK, 1, {{"weft", &move_weft_span}, PEERS(move)}},
    {"dense-parallel", DENSE, WORK, 1, {{"weft", &move_weft_parallel}, PEERS(move)}},
    {"scattered-90-parallel", SCATTERED_90, WORK, 1, {{"weft", &move_weft_parallel}, PEERS(move)}},
    {"scattered-50-parallel", SCATTERED_50, WORK, 1, {{"weft", &move_weft_parallel}, PEERS(move)}},
    {"scattered-1-parallel", SCATTERED_1, SPARSE_WORK, 1, {{"weft", &move_weft_parallel}, PEERS(move)}},
    {"aged", AGED, WORK, 1, {{"weft", &move_weft}, PEERS(move), {"fresh", &move_weft_fresh}}},
    {"shrunk", SHRUNK, SPARSE_WORK, 1, {{"weft", &move_weft}, PEERS(move), {"fresh", &move_weft_fresh}}},
    {0},
};
