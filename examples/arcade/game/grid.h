/* Finds the enemies around a point without looking at the others. */
#ifndef ARCADE_GRID_H
#define ARCADE_GRID_H

#include "vec2.h"

/* Lists up to `most` enemies that touched the circle as this step began, and returns how many. */
size_t grid_touching(const ArcadeGrid *grid, Vec2 centre, float radius, const ArcadeResident **found,
                     size_t most);

#endif
