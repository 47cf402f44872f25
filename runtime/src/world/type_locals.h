/* The local components of entity types that are `renewed`. No state holds them, so an entity that is copied
 * or comes back gets them anew, as in a spawn. */
#ifndef WEFT_TYPE_LOCALS_H
#define WEFT_TYPE_LOCALS_H

#include "storage/column.h"
#include "value/entity_type.h"
#include "value/fields.h"
#include "world/module.h"

static inline bool weft_types_have_locals(const WeftSchema *schema)
{
    for (WeftComponentId id = 1; id < schema->column_count; id++) {
        if (schema->columns[id].renewed)
            return true;
    }
    return false;
}

/* Steps through those of a type, which may be 0. `*at` starts at 0. WEFT_NO_COMPONENT at the end. */
static inline WeftComponentId weft_next_type_local(const WeftSchema *schema, WeftTypeId type, uint32_t *at)
{
    while (*at < schema->types[type].column_count) {
        WeftComponentId id = schema->types[type].columns[(*at)++];
        if (schema->columns[id].renewed)
            return id;
    }
    return WEFT_NO_COMPONENT;
}

/* There is room. It runs no hook, and tells no listener. */
static inline void weft_give_spawn_value(WeftManager *manager, WeftTypeId type, WeftComponentId id,
                                         uint32_t slot)
{
    size_t size = manager->schema->columns[id].size;
    if (weft_view(manager, id)->boxed)
        weft_boxes_give(weft_column(manager, id), slot / 64, weft_bit(slot));
    if (size)
        weft_fill_defaults(weft_value(manager, id, slot, size), 1,
                           weft_spawn_value(manager->schema, type, id), size);
    weft_column_insert(manager, id, slot);
    weft_tell_followers(manager, id, slot);
}

#endif
