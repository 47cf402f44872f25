#ifndef BODIES_H
#define BODIES_H

#include "game.weft.h"

/* Unless NULL, it hears of each hook and callback. */
extern void (*on_call)(GameWorld *world, const char *name, WeftEntity entity);

typedef struct Fleet {
    WeftEntity enemy, ship, left, right, ammo;
} Fleet;

/* A ship with two turrets, and ammunition that belongs to the ship and is carried by a turret. The enemy is
 * outside. */
Fleet make_fleet(GameWorld *world);

#endif
