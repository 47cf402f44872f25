/* Indexes by place: the latest picture of each. */
#ifndef WEFT_PLACES_H
#define WEFT_PLACES_H

#include "base/bytes.h"
#include "world/module.h"

#include <weft/internal/modules/places.h>

typedef struct WeftPlaces {
    WeftModule module;
    WeftPicture *pictures;  /* by index */
    uint32_t *first_lookup; /* by system id, and one more */
    bool failed;            /* the latest refresh for a system ran out of memory */
} WeftPlaces;

static inline WeftPlaces *weft_places(const WeftManager *manager)
{
    return (WeftPlaces *)manager->modules[WEFT_MODULE_PLACES];
}

/* NULL if the schema has no index by place. */
static inline const WeftPlacesTable *weft_places_table(const WeftManager *manager)
{
    return manager->schema->modules[WEFT_MODULE_PLACES].table;
}

/* Goes by the bits, as -ffast-math lets a compiler assume that there is no NaN. */
WEFT_INLINE bool weft_is_nowhere(double coordinate)
{
    return weft_is_nan(weft_native_get(&coordinate, 8), 8);
}

/* Gives a picture room for that many points. False: out of memory, not yet reported. */
bool weft_picture_reserve(WeftManager *manager, uint32_t index, uint32_t count, bool ahead);

/* Also ends the loops that are open over them. */
void weft_pictures_empty(WeftManager *manager);

#endif
