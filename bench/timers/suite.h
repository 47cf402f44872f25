/* A field of crops, each with one timer. When it fires, the crop gets another. */
#ifndef BENCH_TIMERS_H
#define BENCH_TIMERS_H

#include "harness/bench.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The setting is how many of each 1,024 crops lose their timer in a frame, and get another. Two crops in that
 * many fire, if none is cancelled. */
enum { NO_CANCELS = 0, SOME_CANCELS = 2, MOSTLY_CANCELS = 16 };

enum { FRAMES_PER_STEP = 64, WARM_UP_STEPS = 12 };
#define TIMER_DT (1.0f / 64)

/* Up to 16 seconds, in 4096ths: those are exact, and none is within the tolerance of a frame's end. */
static inline float random_seconds(BenchTrial *trial)
{
    uint32_t parts = (uint32_t)bench_random(trial, 1 << 16);
    return (float)(parts % 64 == 1 ? parts + 1 : parts) / 4096;
}

static inline size_t cancels_per_frame(const BenchTrial *trial)
{
    return (trial->size * (size_t)trial->setting + 1023) / 1024;
}

/* Plays until timers of all ages wait. The time is then for each timer that is set, which draws one number.
 */
static inline void warm_up(BenchTrial *trial, void (*step)(BenchTrial *))
{
    for (int i = 0; i < WARM_UP_STEPS; i++)
        step(trial);
    uint64_t before = trial->random;
    for (int i = 0; i < WARM_UP_STEPS / 2; i++)
        step(trial);
    trial->units =
        (size_t)(trial->random - before) / (WARM_UP_STEPS / 2) - FRAMES_PER_STEP * cancels_per_frame(trial);
}

static inline void note_ripe(BenchTrial *trial, uint64_t crop)
{
    trial->tally = trial->tally * 31 + crop;
}

extern const BenchContender timers_weft, timers_by_name, timers_queue;

#ifdef __cplusplus
}
#endif

#endif
