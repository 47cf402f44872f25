#include "value/remap.h"

#include "value/fields.h"

#include <string.h>

typedef struct Remapping {
    unsigned char *value;
    WeftEntityMap *map;
    const void *context;
} Remapping;

static WeftVisit remap(void *context, const WeftElement *element)
{
    const Remapping *remapping = context;
    WeftEntity entity;
    memcpy(&entity, remapping->value + element->offset, sizeof entity);
    entity = remapping->map(remapping->context, entity);
    memcpy(remapping->value + element->offset, &entity, sizeof entity);
    return WEFT_VISIT_NEXT;
}

void weft_value_remap(const WeftType *type, void *value, WeftEntityMap *map, const void *context)
{
    static const WeftVisitor visitor = {.kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY), .enter = remap};
    weft_fields_walk(type, &visitor, &(Remapping){value, map, context});
}

static WeftVisit stop(void *context, const WeftElement *element)
{
    (void)context;
    (void)element;
    return WEFT_VISIT_STOP;
}

bool weft_type_has_entities(const WeftType *type)
{
    static const WeftVisitor visitor = {.kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY), .enter = stop};
    return !weft_fields_walk(type, &visitor, NULL);
}
