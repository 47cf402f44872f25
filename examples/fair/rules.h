#ifndef RULES_H
#define RULES_H

#include "game.weft.h"

enum { RATE = 60, PORT = 7771 };

/* A world with the items and the map, and no entities. NULL on failure. */
GameWorld *open_fair(void);

const GameMap *the_map(const GameWorld *world);

/* None if that player is not here, or not in sight. */
WeftEntity visitor_of(GameWorld *world, uint32_t player);

bool is_within(GamePosition a, GamePosition b, float distance);

#endif
