/* Replacing the rows that a value refers to. */
#include "value/fields.h"
#include "value/list.h"
#include "value/reference.h"

#define RENUMBERED_KINDS (WEFT_KIND_BIT(WEFT_KIND_REFERENCE) | WEFT_KIND_BIT(WEFT_KIND_LIST))

typedef struct Renumbering {
    unsigned char *value;
    WeftRowMap *map;
    void *context;
} Renumbering;

static WeftVisit renumber(void *context, const WeftElement *element)
{
    const Renumbering *renumbering = context;
    const WeftType *type = element->field->type;
    unsigned char *at = renumbering->value + element->offset;
    if (element->field->kind == WEFT_KIND_LIST) {
        const WeftList *list = (const WeftList *)at;
        for (size_t i = 0, count = weft_type_has_references(type) ? list->count : 0; i < count; i++)
            weft_value_renumber(type, weft_item_at(list, type, i), renumbering->map, renumbering->context);
        return WEFT_VISIT_NEXT;
    }
    WeftRowId id = renumbering->map(renumbering->context, type->table, weft_row_id_at(at));
    if (id != weft_row_id_at(at))
        memcpy(at, &id, sizeof id);
    return WEFT_VISIT_NEXT;
}

void weft_value_renumber(const WeftType *type, void *value, WeftRowMap *map, void *context)
{
    static const WeftVisitor visitor = {.kinds = RENUMBERED_KINDS, .enter = renumber};
    weft_fields_walk(type, &visitor, &(Renumbering){value, map, context});
}

static WeftVisit stop_at_reference(void *context, const WeftElement *element)
{
    (void)context;
    bool found =
        element->field->kind == WEFT_KIND_REFERENCE || weft_type_has_references(element->field->type);
    return found ? WEFT_VISIT_STOP : WEFT_VISIT_NEXT;
}

bool weft_type_has_references(const WeftType *type)
{
    static const WeftVisitor visitor = {.kinds = RENUMBERED_KINDS, .enter = stop_at_reference};
    return !weft_fields_walk(type, &visitor, NULL);
}
