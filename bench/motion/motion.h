/* The peers' copy of the components in game.yaml, and the values that every contender starts from. */
#ifndef BENCH_MOTION_H
#define BENCH_MOTION_H

#include "harness/bench.h"

typedef struct Position {
    float x, y;
} Position;

typedef struct Velocity {
    float x, y;
} Velocity;

typedef struct Health {
    int32_t hp, max_hp, armor;
} Health;

static inline Position position_of(size_t id)
{
    Position position = {(float)(int)(id & 1023), (float)(int)(id >> 10 & 1023)};
    return position;
}

static inline Velocity velocity_of(size_t id)
{
    Velocity velocity = {(float)(int)((id & 7) + 1), (float)(int)((id & 3) + 1)};
    return velocity;
}

static inline Health health_of(size_t id)
{
    Health health = {(int32_t)(id & 63), 100, 5};
    return health;
}

#endif
