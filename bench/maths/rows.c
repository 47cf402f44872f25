/* <weft/math.h> beside the C library's functions. Their last bits differ, so a checksum counts the results
 * that are close to those of the library's functions for doubles. */
#include "harness/bench.h"

#include <math.h>
#include <stdlib.h>
#include <weft/math.h>

/* A row's setting. In a chain, each argument waits for the result before it. */
enum { LOOP, CHAIN, WORK = 1000000 };

/* The arguments, and after them the results. */
static void open_numbers(BenchTrial *trial, float low, float high)
{
    float *numbers = trial->state = bench_array(2 * trial->size + 1, sizeof *numbers);
    for (size_t i = 0; i <= trial->size; i++)
        numbers[i] = low + (high - low) * (float)bench_random(trial, 1 << 24) / (1 << 24);
}

static float *results_of(const BenchTrial *trial)
{
    return (float *)trial->state + trial->size + 1;
}

static void close_numbers(BenchTrial *trial)
{
    free(trial->state);
}

/* Each `call` is an expression of `x`, and perhaps of `next`. */
#define STEP(name, call)                                       \
    static void name(BenchTrial *trial)                        \
    {                                                          \
        const float *next = (const float *)trial->state + 1;   \
        const float *end = next + trial->size;                 \
        float *results = results_of(trial);                    \
        for (; trial->setting == LOOP && next < end; next++) { \
            float x = next[-1];                                \
            *results++ = call;                                 \
        }                                                      \
        for (float last = 0; next < end; next++) {             \
            float x = next[-1] + 0 * last;                     \
            *results++ = last = call;                          \
        }                                                      \
    }

#define FUNCTION(name, low, high, ...)                                                                 \
    static void open_##name(BenchTrial *trial)                                                         \
    {                                                                                                  \
        open_numbers(trial, low, high);                                                                \
    }                                                                                                  \
    static uint64_t check_##name(BenchTrial *trial)                                                    \
    {                                                                                                  \
        uint64_t close = 0;                                                                            \
        const float *next = (const float *)trial->state + 1;                                           \
        for (size_t i = 0; i < trial->size; i++, next++) {                                             \
            double x = next[-1];                                                                       \
            double truth = name(__VA_ARGS__);                                                          \
            close += fabs((double)results_of(trial)[i] - truth) <= 3e-7 * fabs(truth);                 \
        }                                                                                              \
        return close;                                                                                  \
    }                                                                                                  \
    STEP(step_weft_##name, weft_##name##f(__VA_ARGS__))                                                \
    STEP(step_libm_##name, name##f(__VA_ARGS__))                                                       \
    static const BenchContender with_weft_##name = {open_##name, NULL, step_weft_##name, check_##name, \
                                                    close_numbers};                                    \
    static const BenchContender with_libm_##name = {open_##name, NULL, step_libm_##name, check_##name, \
                                                    close_numbers};

FUNCTION(sin, -7, 7, x)
FUNCTION(cos, -7, 7, x)
FUNCTION(atan2, -100, 100, x, *next)
FUNCTION(exp, -20, 20, x)
FUNCTION(log, 0.001F, 1000, x)

/* clang-format off */
#define CONTENDERS(name) {{"weft", &with_weft_##name}, {"libm", &with_libm_##name}}
#define ROWS(name) {#name "-loop", LOOP, WORK, 1, CONTENDERS(name)}, {#name "-latency", CHAIN, WORK, 1, CONTENDERS(name)}
/* clang-format on */

const BenchRow bench_rows[] = {ROWS(sin), ROWS(cos), ROWS(atan2), ROWS(exp), ROWS(log), {0}};
