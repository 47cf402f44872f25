/* What a load shares with clearing a world. */
#ifndef WEFT_MANAGER_H
#define WEFT_MANAGER_H

#include <weft/internal/world.h>

/* Destroys each entity, with its callbacks, while creation fails. The world is idle. */
void weft_world_destroy_entities(WeftManager *manager);

#endif
