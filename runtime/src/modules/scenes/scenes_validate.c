#include "base/error.h"
#include "modules/scenes/scenes.h"

bool weft_scenes_validate(const WeftManager *manager)
{
    bool ok = true;
    const WeftScene *previous = NULL;
    for (const WeftScene *scene = weft_first_scene(manager); ok && scene;
         previous = scene, scene = scene->next) {
        ok = WEFT_CHECK(manager, scene->previous == previous && scene->users,
                        "the list of scenes is broken") &&
             WEFT_CHECK(manager, weft_view(scene->staging->manager, WEFT_ENTITIES)->count == scene->count,
                        "a scene has lost entities");
    }
    return ok;
}
