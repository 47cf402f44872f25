/* The game with no window. */
#ifndef ARCADE_HEADLESS_H
#define ARCADE_HEADLESS_H

#include "arcade.weft.h"

/* Plays on autopilot, as fast as it can. Prints figures and writes a screenshot. */
bool play_headless(ArcadeWorld *world, int steps);

#endif
