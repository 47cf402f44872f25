/* What an id is, for code that has a schema and no world. */
#ifndef WEFT_KINDS_H
#define WEFT_KINDS_H

#include <weft/internal/modules/links.h>
#include <weft/internal/modules/relations.h>
#include <weft/internal/modules/states.h>

static inline WeftComponentKind weft_kind_in(const WeftSchema *schema, WeftComponentId id)
{
    static const WeftComponentKind kinds[] = {
        [WEFT_COLUMN_HIDDEN] = WEFT_COMPONENT_UNKNOWN,
        [WEFT_COLUMN_COMPONENT] = WEFT_COMPONENT_DATA,
        [WEFT_COLUMN_TAG] = WEFT_COMPONENT_TAG,
        [WEFT_COLUMN_GROUP] = WEFT_COMPONENT_GROUP,
        [WEFT_COLUMN_TYPE] = WEFT_COMPONENT_ENTITY_TYPE,
        [WEFT_COLUMN_RELATION] = WEFT_COMPONENT_RELATION,
        [WEFT_COLUMN_MANY] = WEFT_COMPONENT_MANY_RELATION,
        [WEFT_COLUMN_STATE] = WEFT_COMPONENT_STATE,
    };
    return id < schema->column_count ? kinds[schema->columns[id].kind] : WEFT_COMPONENT_UNKNOWN;
}

#endif
