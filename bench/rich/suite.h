/* Lists of eight ints, and links with an int of data. */
#ifndef BENCH_RICH_H
#define BENCH_RICH_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ITEMS = 8 };

extern const BenchContender push_new_weft, push_new_entt, push_weft, push_entt, loop_weft, loop_entt,
    take_weft, take_entt, take_entt_reused, restore_weft;
extern const BenchContender link_wide, link_single, get_wide, get_single, unlink_wide, unlink_single,
    link_bytes;

#ifdef __cplusplus
}
#endif

#endif
