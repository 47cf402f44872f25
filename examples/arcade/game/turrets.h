/* Turrets circle the ship that they are mounted on, pick their own targets, and die with it. */
#ifndef ARCADE_TURRETS_H
#define ARCADE_TURRETS_H

#include "arcade.weft.h"

enum { FIRST_TURRETS = 3, MOST_TURRETS = 8 };

/* Replaces the ship's turrets with `count` evenly spaced ones, from FIRST_TURRETS to MOST_TURRETS. */
void turrets_mount(ArcadeWorld *world, WeftEntity ship, unsigned count);

#endif
