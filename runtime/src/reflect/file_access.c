/* Saves in files. */
#include "reflect/state_tables.h"

WeftStatus weft_manager_save(WeftManager *manager, const char *path)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_save(manager, tables.savers, path);
}

WeftStatus weft_manager_load(WeftManager *manager, const char *path)
{
    WeftStateTables tables = weft_state_tables(manager->schema);
    return weft_world_load(manager, tables.loaders, path);
}
