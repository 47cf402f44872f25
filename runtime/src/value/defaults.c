#include "value/defaults.h"

#include "value/fields.h"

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
