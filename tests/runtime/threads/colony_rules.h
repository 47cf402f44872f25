/* A simulation whose workers spawn, link, store handles and destroy. */
#ifndef COLONY_RULES_H
#define COLONY_RULES_H

#include "colony.weft.h"

void found_colony(ColonyWorld *world, uint32_t cells);

/* Of every value and handle, in the order of a loop. */
uint64_t colony_digest(ColonyWorld *world);

#endif
