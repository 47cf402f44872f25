/* What the module offers a game, beside its components. */
#ifndef SPATIAL_H
#define SPATIAL_H

#include "spatial.weft.h"

/* Gives the entity a place under `parent`, which may be WEFT_NO_ENTITY. Its Pose follows in the next update.
 */
bool spatial_attach(SpatialWorld *world, WeftEntity entity, WeftEntity parent, SpatialTransform transform);

#endif
