#ifndef TIMING_SYSTEMS_H
#define TIMING_SYSTEMS_H

#include "../threads/witness.h"
#include "game.weft.h"

enum { MASSES = 3, SPINS = 19000 };

/* What the system Meddle does, if not NULL. */
extern void (*meddle)(GameWorld *world);

/* Makes that many entities with a Mass, and with a Spin. */
void populate(GameWorld *world, int masses, int spins);

WeftSystemId make_system(GameWorld *world, const char *name);

#endif
