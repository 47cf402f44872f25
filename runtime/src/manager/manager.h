/* The parts of creating and clearing a world that other code shares. */
#ifndef WEFT_MANAGER_H
#define WEFT_MANAGER_H

#include <weft/internal/world.h>

/* As weft_world_create, in memory that it takes over, and which may be NULL. `desc` has an `on_error`. NULL:
 * out of memory, not yet reported. */
WeftManager *weft_world_create_in(struct WeftMemory *memory, const WeftSchema *schema,
                                  const WeftBindings *bindings, const WeftWorldDesc *desc);

/* Destroys each entity, with its callbacks, while creation fails. The world is idle. */
void weft_world_destroy_entities(WeftManager *manager);

#endif
