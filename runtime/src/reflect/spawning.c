/* Spawning many entities, by their type's id. */
#include <weft/internal/change.h>

size_t weft_entity_spawn_many(WeftManager *manager, WeftComponentId type, const void *values, size_t count,
                              WeftEntity *out)
{
    if (!weft_spawn_type(manager, type))
        return 0;
    return weft_spawn_many(manager, manager->schema->columns[type].index, values, count, out);
}
