/* The last few seconds of a world, as a ring of snapshots. */
#ifndef ARCADE_HISTORY_H
#define ARCADE_HISTORY_H

#include "arcade.weft.h"

enum { HISTORY_MOMENTS = 120, STEPS_PER_MOMENT = 4 };

/* All zero is an empty history. */
typedef struct History {
    WeftSnapshot *moments[HISTORY_MOMENTS];
    size_t next;
    size_t count;
    uint32_t due_step;
} History;

/* Call it before each update. It keeps a moment when one is due, in place of the oldest. */
void history_record(History *history, ArcadeWorld *world);

/* Puts the world back to the latest moment, and drops that. False if there is none. */
bool history_rewind(History *history, ArcadeWorld *world);

/* Frees every moment and leaves it empty. */
void history_clear(History *history);

#endif
