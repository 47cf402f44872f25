/* The game's own functions. */
#ifndef BODIES_H
#define BODIES_H

#include "game.weft.h"

/* Hears each key that a system sees, unless it is NULL. */
extern void (*on_key)(const char *key);

#endif
