/* The struct of an entity type. It has a field for each of its columns with a value, lists aside, and then
 * one for any args. */
#ifndef WEFT_ENTITY_TYPE_H
#define WEFT_ENTITY_TYPE_H

#include "value/list.h"

#include <weft/internal/schema.h>

static inline bool weft_has_spawn_field(const WeftSchema *schema, WeftComponentId id)
{
    return schema->columns[id].type && !weft_item_type(schema->columns[id].type);
}

/* What a fresh spawn of the type, which may be 0, has in a component; NULL for zeros. */
static inline const void *weft_spawn_value(const WeftSchema *schema, WeftTypeId type, WeftComponentId id)
{
    const WeftEntityTypeInfo *info = &schema->types[type];
    for (uint32_t i = 0, field = 0; i < info->column_count; i++) {
        if (!weft_has_spawn_field(schema, info->columns[i]))
            continue;
        if (info->columns[i] == id)
            return (const unsigned char *)info->values->defaults + info->values->fields[field].offset;
        field++;
    }
    return schema->columns[id].type->defaults;
}

/* NULL if it has none. */
static inline const WeftField *weft_args_field(const WeftSchema *schema, WeftTypeId type)
{
    const WeftEntityTypeInfo *info = &schema->types[type];
    size_t field = 0;
    for (uint32_t i = 0; i < info->column_count; i++)
        field += weft_has_spawn_field(schema, info->columns[i]);
    return type && field < info->values->field_count ? &info->values->fields[field] : NULL;
}

#endif
