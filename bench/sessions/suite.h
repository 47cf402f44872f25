/* A step that rolls back eight frames, beside nine plain updates and the same with EnTT's snapshots. The
 * contenders end at different frames, so a checksum is the number of entities. */
#ifndef BENCH_SESSIONS_H
#define BENCH_SESSIONS_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ROLLED_BACK = 8, ONE_MOVES_IN = 100 };

extern const BenchContender rollback_entt;

#ifdef __cplusplus
}
#endif

#endif
