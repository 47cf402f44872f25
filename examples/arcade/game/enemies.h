/* The kinds of enemy, and how they hunt. */
#ifndef ARCADE_ENEMIES_H
#define ARCADE_ENEMIES_H

#include "arcade.weft.h"

enum { LARGEST_ENEMY_RADIUS = 16 };

typedef enum Species { MOTE, DART, BRUTE } Species;

/* Sends one off the way that it faces. Does nothing once there are ARCADE_MOST_ENEMIES. */
void enemy_spawn(ArcadeWorld *world, Species species, ArcadePose pose, float swirl);

#endif
