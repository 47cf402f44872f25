/* What weft_scene_find gives follows the entities that move. */
#include "modules/scenes/scenes.h"
#include "state/compact/compact.h"

#include <weft/internal/modules/scenes.h>

static void finish(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    for (WeftScene *scene = weft_first_scene(manager); scene; scene = scene->next) {
        for (uint32_t place = 0; place < scene->parts->count; place++)
            scene->placed[place] = weft_moved_handle(moves, scene->placed[place]);
    }
}

const WeftCompactor weft_scenes_compactor = {.finish = finish};
