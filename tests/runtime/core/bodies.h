#ifndef BODIES_H
#define BODIES_H

#include "game.weft.h"

/* What the Visit system does, if set. */
extern void (*on_visit)(GameVisit_SystemRow it);

#endif
