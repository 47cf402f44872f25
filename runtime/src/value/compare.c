#include "value/compare.h"

#include "value/kind.h"

typedef struct Comparison {
    const unsigned char *a;
    const unsigned char *b;
    WeftOnDifference *found;
    void *context;
} Comparison;

static bool elements_equal(const WeftField *field, const unsigned char *a, const unsigned char *b)
{
    if (field->kind == WEFT_KIND_STRING)
        return strncmp((const char *)a, (const char *)b, field->size) == 0;
    return weft_canonical(field->kind, weft_native_get(a, field->size)) ==
           weft_canonical(field->kind, weft_native_get(b, field->size));
}

static WeftVisit compare(void *context, const WeftElement *element)
{
    const Comparison *comparison = context;
    const WeftField *field = element->field;
    const unsigned char *a = comparison->a + element->offset;
    const unsigned char *b = comparison->b + element->offset;
    if (element->index == 0 && memcmp(a, b, field->size * field->count) == 0)
        return WEFT_VISIT_SKIP;
    if (elements_equal(field, a, b))
        return WEFT_VISIT_NEXT;
    if (comparison->found)
        comparison->found(comparison->context, element, a, b);
    return WEFT_VISIT_STOP;
}

bool weft_values_differ(const WeftType *type, const void *a, const void *b, WeftOnDifference *found,
                        void *context)
{
    static const WeftVisitor visitor = {.kinds = WEFT_LEAF_KINDS, .saved_only = true, .enter = compare};
    return !weft_fields_walk(type, &visitor, &(Comparison){a, b, found, context});
}

bool weft_values_differ_at_all(const WeftType *type, const void *a, const void *b)
{
    static const WeftVisitor visitor = {.kinds = WEFT_COMPARED_KINDS, .enter = compare};
    return !weft_fields_walk(type, &visitor, &(Comparison){a, b, NULL, NULL});
}
