/* Telling the game of entities that a load has written straight into the columns. */
#ifndef WEFT_ARRIVAL_H
#define WEFT_ARRIVAL_H

#include <weft/internal/world.h>

/* Runs every attach hook, then every on_restore, then the listeners, for all the entities there are. Call it
 * during a change, with those entities queued for their listeners in slot order. */
void weft_arrivals_announce(WeftManager *manager);

/* The first two steps for one entity, which an earlier callback may have destroyed. */
void weft_arrival_attach(WeftManager *manager, uint32_t slot);
void weft_arrival_restore(WeftManager *manager, uint32_t slot);

#endif
