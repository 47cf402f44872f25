#include "modules/places/places.h"
#include "state/compact/compact.h"

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)moves;
    (void)prepared;
    weft_pictures_empty(manager);
    for (uint32_t index = 0; !weft_reserves_capacity(manager) && index < weft_places_table(manager)->count;
         index++) {
        WeftPicture *picture = &weft_places(manager)->pictures[index];
        weft_release(manager->memory, picture->points);
        weft_release(manager->memory, picture->starts);
        picture->points = NULL;
        picture->starts = NULL;
    }
}

const WeftCompactor weft_places_compactor = {.finish = finish};
