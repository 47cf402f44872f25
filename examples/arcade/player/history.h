/* Rewinding, with the snapshots in the History singleton. */
#ifndef ARCADE_HISTORY_H
#define ARCADE_HISTORY_H

#include "arcade.weft.h"

enum { STEPS_PER_MOMENT = 4 };

/* Call it before each update. It keeps a moment when one is due, in place of the oldest. */
void history_record(ArcadeWorld *world);

/* Puts the world back to the latest moment, and drops that. False if there is none. */
bool history_rewind(ArcadeWorld *world);

/* From 0 to 1. */
float history_fullness(const ArcadeWorld *world);

/* Frees every moment. */
void history_clear(ArcadeWorld *world);

#endif
