#ifndef DRAW_H
#define DRAW_H

#include "game.weft.h"

/* Writes a PPM picture of the map, with the entities between its layers. */
bool draw_map(GameWorld *world, const GameMap *map, const char *path);

#endif
