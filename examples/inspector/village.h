#ifndef VILLAGE_H
#define VILLAGE_H

#include "game.weft.h"

/* Ten houses, forty villagers with a tool each, and bees up to that count. */
bool village_build(GameWorld *world, size_t entities);

#endif
