#include "suite.h"

enum { WORK = 500000 };

const BenchRow bench_rows[] = {
    {"list-push-new", 0, WORK, 1, {{"weft", &push_new_weft}, {"entt-vector", BENCH_ENTT(push_new_entt)}}},
    {"list-push", 0, WORK, 1, {{"weft", &push_weft}, {"entt-vector", BENCH_ENTT(push_entt)}}},
    {"list-loop", 0, 4 * WORK, 1, {{"weft", &loop_weft}, {"entt-vector", BENCH_ENTT(loop_entt)}}},
    {"list-snapshot",
     0,
     WORK,
     1,
     {{"weft", &take_weft},
      {"vectors", BENCH_ENTT(take_entt)},
      {"reused-vectors", BENCH_ENTT(take_entt_reused)}}},
    {"list-restore", 0, WORK, 1, {{"weft", &restore_weft}}},
    {"many-link", 0, WORK, 1, {{"weft", &link_wide}, {"one-target", &link_single}}},
    {"many-get", 0, WORK, 1, {{"weft", &get_wide}, {"one-target", &get_single}}},
    {"many-unlink", 0, WORK, 1, {{"weft", &unlink_wide}, {"one-target", &unlink_single}}},
    {"link-bytes", 0, 1, 1, {{"weft", &link_bytes}}},
    {0},
};
