/* Copying a world of Movers, each with Health, to memory and back. */
#ifndef BENCH_STATE_H
#define BENCH_STATE_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A row's setting. EnTT and memcpy have one way to do both. */
typedef enum Medium { SNAPSHOT, SAVE } Medium;

/* Between steps the world moves on, so that a copy skipped or left stale shows in the checksum. After
 * `copy_out`, the checksum is that of the last copy, read back. */
typedef struct StateLibrary {
    BenchContender copy_out, copy_in;
} StateLibrary;

extern const StateLibrary state_weft, state_entt, state_memcpy;

#ifdef __cplusplus
}
#endif

#endif
