/* The systems of game.yaml write what they see to the singleton Log. */
#ifndef BODIES_H
#define BODIES_H

#include "game.weft.h"

/* Gives the world some of everything. */
void populate(GameWorld *world);

#endif
