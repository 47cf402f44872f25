#ifndef BODIES_H
#define BODIES_H

#include "game.weft.h"

#include <weft/scene.h>

/* Unless NULL, these hear of each hook and callback. */
extern void (*on_call)(GameWorld *world, const char *name, WeftEntity entity);
extern void (*on_values)(GameWorld *world, WeftEntity entity, const GameEnemy *values);

/* What Hatch spawns for each nest. */
extern const WeftPrefab *brood;

#endif
