/* Maths and random numbers that give the same bits on every platform, and need no libm. Any thread and any
 * pure system may call them.
 *
 * A result is within 2 ulp of the true one for every argument. Zeros and infinities are treated as in C's
 * <math.h>. The only NaN that is returned has the bits 0x7FC00000, and errno is never set. The bits stay the
 * same in every release.
 *
 * They use tables and some doubles. So a loop that calls one is not vectorised, and they are slow on a
 * processor that has only floats. */
#ifndef WEFT_MATH_H
#define WEFT_MATH_H

#include <weft/internal/math.h>

/* NOLINTBEGIN(readability-redundant-declaration): the header above has the bodies */

/* Angles are in radians. */
static inline float weft_sinf(float angle);

static inline float weft_cosf(float angle);

/* The angle of the point (x, y), from -pi to pi. */
static inline float weft_atan2f(float y, float x);

static inline float weft_expf(float x);

/* The natural logarithm. */
static inline float weft_logf(float x);

/* ---- Random numbers. The whole state is one uint64_t, so a `u64` field puts it in snapshots, hashes and
 * saves. Any value will do, zero too. The generator is SplitMix64, which keeps no secrets. */

/* A state. Like seeds, such as the handles of entities, give unlike sequences. */
static inline uint64_t weft_random_seed(uint64_t seed);

static inline uint32_t weft_random_u32(uint64_t *state);

/* From `low` to `high`, both included, and each as likely. `low` if `high` is less. */
static inline int32_t weft_random_range(uint64_t *state, int32_t low, int32_t high);

/* At least 0 and less than 1, in steps of 2^-24. */
static inline float weft_random_float(uint64_t *state);

/* NOLINTEND(readability-redundant-declaration) */

#endif
