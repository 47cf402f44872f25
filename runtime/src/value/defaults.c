#include "value/defaults.h"

#include "value/fields.h"
#include "value/list.h"

typedef struct Reset {
    unsigned char *value;
    const unsigned char *defaults;
} Reset;

static WeftVisit reset_field(void *context, const WeftElement *element)
{
    const Reset *reset = context;
    weft_fill_defaults(reset->value + element->offset, 1,
                       reset->defaults ? reset->defaults + element->offset : NULL,
                       element->field->size * element->field->count);
    return WEFT_VISIT_SKIP;
}

void weft_reset_saved_fields(const WeftType *type, void *value)
{
    static const WeftVisitor visitor = {.kinds = WEFT_LEAF_KINDS, .saved_only = true, .enter = reset_field};
    weft_fields_walk(type, &visitor, &(Reset){value, type->defaults});
}

static WeftVisit reset_unsaved(void *context, const WeftElement *element)
{
    if (!weft_field_is_saved(element->field))
        return reset_field(context, element);
    return element->field->kind == WEFT_KIND_STRUCT ? WEFT_VISIT_NEXT : WEFT_VISIT_SKIP;
}

void weft_reset_unsaved_fields(const WeftType *type, void *value, const void *defaults)
{
    static const WeftVisitor visitor = {.kinds = WEFT_ALL_KINDS, .enter = reset_unsaved};
    const WeftType *item = weft_item_type(type);
    for (size_t i = 0; item && i < ((const WeftList *)value)->count; i++)
        weft_reset_unsaved_fields(item, weft_item_at(value, item, i), item->defaults);
    weft_fields_walk(type, &visitor, &(Reset){value, defaults});
}

bool weft_type_has_unsaved_fields(const WeftType *type)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const WeftField *field = &type->fields[i];
        if (!weft_field_is_saved(field) || (field->type && weft_type_has_unsaved_fields(field->type)))
            return true;
    }
    return false;
}
