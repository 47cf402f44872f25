#include "validate/validate.h"

#include "world/module.h"

/* Each module defines its own, which is called only if the world has that module. */
#define DECLARE(ID, name) bool weft_##name##_validate(const WeftManager *manager);
#define NOTHING(ID, name)
WEFT_MODULES(DECLARE, NOTHING)

static bool allocations_are_linked(WeftMemory *memory)
{
    weft_mutex_lock(&memory->lock);
    const WeftAllocation *header = &memory->allocations;
    bool linked;
    do {
        linked = header->next->previous == header;
        header = header->next;
    } while (linked && header != &memory->allocations);
    weft_mutex_unlock(&memory->lock);
    return linked;
}

static bool has_module(const WeftManager *manager, WeftModuleId id)
{
    weft_mutex_lock(&manager->memory->lock);
    bool attached = manager->modules[id] != NULL;
    weft_mutex_unlock(&manager->memory->lock);
    return attached;
}

bool weft_world_validate(const WeftManager *manager)
{
    bool ok =
        WEFT_CHECK(manager, allocations_are_linked(manager->memory), "the list of allocations is broken") &&
        weft_storage_validate(manager) && weft_callbacks_validate(manager) && weft_schedule_validate(manager);
#define VALIDATE(ID, name) \
    ok = ok && (!has_module(manager, WEFT_MODULE_##ID) || weft_##name##_validate(manager));
    WEFT_MODULES(VALIDATE, NOTHING)
    return ok;
}
