#include "value/remap.h"

#include "value/fields.h"
#include "value/list.h"

#define REFERRING_KINDS (WEFT_KIND_BIT(WEFT_KIND_ENTITY) | WEFT_KIND_BIT(WEFT_KIND_LIST))

#include <string.h>

typedef struct Remapping {
    unsigned char *value;
    WeftEntityMap *map;
    const void *context;
} Remapping;

static WeftVisit remap(void *context, const WeftElement *element)
{
    const Remapping *remapping = context;
    if (element->field->kind == WEFT_KIND_LIST) {
        const WeftList *list = (const WeftList *)(remapping->value + element->offset);
        const WeftType *item = element->field->type;
        for (size_t i = 0, count = weft_type_has_entities(item) ? list->count : 0; i < count; i++)
            weft_value_remap(item, weft_item_at(list, item, i), remapping->map, remapping->context);
        return WEFT_VISIT_NEXT;
    }
    WeftEntity entity;
    memcpy(&entity, remapping->value + element->offset, sizeof entity);
    entity = remapping->map(remapping->context, entity);
    memcpy(remapping->value + element->offset, &entity, sizeof entity);
    return WEFT_VISIT_NEXT;
}

void weft_value_remap(const WeftType *type, void *value, WeftEntityMap *map, const void *context)
{
    static const WeftVisitor visitor = {.kinds = REFERRING_KINDS, .enter = remap};
    weft_fields_walk(type, &visitor, &(Remapping){value, map, context});
}

static WeftVisit stop(void *context, const WeftElement *element)
{
    (void)context;
    bool found = element->field->kind == WEFT_KIND_ENTITY || weft_type_has_entities(element->field->type);
    return found ? WEFT_VISIT_STOP : WEFT_VISIT_NEXT;
}

bool weft_type_has_entities(const WeftType *type)
{
    static const WeftVisitor visitor = {.kinds = REFERRING_KINDS, .enter = stop};
    return !weft_fields_walk(type, &visitor, NULL);
}
