/* Random numbers whose state is in the world, so that it rewinds and is saved with the rest.
 * Roll once per statement: C leaves the order of arguments and initialisers to the compiler. */
#ifndef ARCADE_DICE_H
#define ARCADE_DICE_H

#include "vec2.h"

static inline float dice_between(ArcadeRun *run, float low, float high)
{
    run->dice = run->dice * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * ((float)(run->dice >> 40) / (1 << 24));
}

static inline Vec2 dice_direction(ArcadeRun *run)
{
    return vec2_at(dice_between(run, -180, 180));
}

#endif
