/* The calls on a whole world that need no list of modules. */
#include <weft/internal/world.h>

void *weft_manager_user(const WeftManager *manager)
{
    return manager->user;
}

bool weft_manager_clearing(const WeftManager *manager)
{
    return manager->clearing;
}

bool weft_manager_loading(const WeftManager *manager)
{
    return manager->loading;
}

void weft_manager_clear(WeftManager *manager)
{
    weft_world_clear(manager, false);
}

void weft_manager_restart(WeftManager *manager)
{
    weft_world_clear(manager, true);
}

void weft_manager_recover(WeftManager *manager)
{
    weft_world_recover(manager);
}

void weft_manager_destroy(WeftManager *manager)
{
    weft_world_destroy(manager);
}
