/* The entities' UUIDs. */
#include <weft/internal/modules/uuids.h>

WeftUuid weft_entity_uuid(const WeftManager *manager, WeftEntity entity)
{
    return weft_uuid_of(manager, entity);
}

WeftEntity weft_entity_find(const WeftManager *manager, WeftUuid uuid)
{
    return weft_uuid_find(manager, uuid);
}

WeftEntity weft_entity_add(WeftManager *manager, WeftUuid uuid)
{
    return weft_uuid_add(manager, uuid);
}

WeftEntity weft_entity_add_as(WeftManager *manager, WeftUuid uuid, WeftComponentId type, const void *values)
{
    if (!weft_spawn_type(manager, type))
        return WEFT_NO_ENTITY;
    return weft_uuid_add_as(manager, uuid, type, values);
}
