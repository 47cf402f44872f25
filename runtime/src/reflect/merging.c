/* Saving some entities, and adding those of a save. */
#include "reflect/state_tables.h"

#include <weft/internal/modules/copies.h>

WeftStatus weft_manager_save_entities(WeftManager *manager, const WeftEntity *entities, size_t count,
                                      WeftBuffer *buffer)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_save_entities(manager, tables.savers, entities, count, buffer);
}

WeftStatus weft_manager_merge(WeftManager *manager, const void *data, size_t size, const WeftMergeDesc *desc)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    WeftMergeDesc options = desc ? *desc : (WeftMergeDesc){0};
    return weft_world_merge(manager, tables.loaders, data, size, options.keep_uuids, options.placed,
                            options.user);
}
