/* The two ways to run the game. Each returns false if SDL fails; SDL_GetError says why. */
#ifndef ARCADE_PLAY_H
#define ARCADE_PLAY_H

#include "arcade.weft.h"

/* Until the player quits. */
bool play_in_window(ArcadeWorld *world);

/* On autopilot, as fast as it can. Writes a screenshot and prints figures. */
bool play_headless(ArcadeWorld *world, int steps);

#endif
