/* Sparks and flashes, which touch nothing. */
#ifndef ARCADE_PARTICLES_H
#define ARCADE_PARTICLES_H

#include "vec2.h"

void particles_spark(ArcadeWorld *world, Vec2 position, Vec2 velocity, ArcadeColour colour);

/* Destroys the entity in a burst of its own colour and size. */
void particles_explode(ArcadeWorld *world, WeftEntity entity);

#endif
