/* Vectors from + - * /, fmodf and sqrtf. These round alike on every platform, which sinf and cosf do not. */
#ifndef ARCADE_VEC2_H
#define ARCADE_VEC2_H

#include "arcade.weft.h"

#include <math.h>

typedef ArcadeVec2 Vec2;

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline Vec2 vec2_scale(Vec2 v, float factor)
{
    return (Vec2){v.x * factor, v.y * factor};
}

/* from + way * distance */
static inline Vec2 vec2_along(Vec2 from, Vec2 way, float distance)
{
    return (Vec2){from.x + way.x * distance, from.y + way.y * distance};
}

static inline Vec2 vec2_between(Vec2 from, Vec2 to)
{
    return (Vec2){to.x - from.x, to.y - from.y};
}

static inline Vec2 vec2_mix(Vec2 from, Vec2 to, float share)
{
    return vec2_along(from, vec2_between(from, to), share);
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_length(Vec2 v)
{
    return sqrtf(vec2_dot(v, v));
}

static inline bool vec2_within(Vec2 a, Vec2 b, float distance)
{
    float x = b.x - a.x, y = b.y - a.y;
    return x * x + y * y < distance * distance;
}

/* A zero vector gives the x axis. */
static inline Vec2 vec2_unit(Vec2 v)
{
    float length = vec2_length(v);
    return length > 0 ? vec2_scale(v, 1 / length) : (Vec2){1, 0};
}

/* The unit vector at an angle: a 256th of the angle, doubled eight times. */
static inline Vec2 vec2_at(float degrees)
{
    Vec2 v = vec2_unit((Vec2){1, fmodf(degrees, 360) * (3.14159265f / 180 / 256)});
    for (int i = 0; i < 8; i++)
        v = (Vec2){v.x * v.x - v.y * v.y, 2 * v.x * v.y};
    return v;
}

/* A quarter turn. */
static inline Vec2 vec2_side(Vec2 v)
{
    return (Vec2){-v.y, v.x};
}

/* Turns a unit vector by the angle with this tangent: for a small one, by about that many radians. */
static inline Vec2 vec2_turn(Vec2 v, float tangent)
{
    return vec2_unit(vec2_along(v, vec2_side(v), tangent));
}

#endif
