#include "value/compare.h"

#include "value/kind.h"
#include "value/list.h"

typedef struct Comparison {
    const unsigned char *a;
    const unsigned char *b;
    WeftOnDifference *found;
    void *context;
    const WeftVisitor *visitor;
} Comparison;

static bool elements_equal(const WeftField *field, const unsigned char *a, const unsigned char *b)
{
    if (field->kind == WEFT_KIND_STRING)
        return strncmp((const char *)a, (const char *)b, field->size) == 0;
    return weft_canonical(field->kind, weft_native_get(a, field->size)) ==
           weft_canonical(field->kind, weft_native_get(b, field->size));
}

static bool lists_equal(const Comparison *outer, const WeftElement *element, const WeftList *a,
                        const WeftList *b)
{
    static const WeftField count = {
        .name = "count", .kind = WEFT_KIND_U64, .size = sizeof(size_t), .count = 1};
    if (a->count != b->count) {
        if (outer->found)
            outer->found(outer->context, &(WeftElement){.field = &count}, &a->count, &b->count);
        return false;
    }
    const WeftType *item = element->field->type;
    if (!a->count || memcmp(a->items, b->items, a->count * item->size) == 0)
        return true;
    Comparison inner = *outer;
    for (size_t i = 0; i < a->count; i++) {
        inner.a = weft_item_at(a, item, i);
        inner.b = weft_item_at(b, item, i);
        if (!weft_item_walk(element, i, outer->visitor, &inner))
            return false;
    }
    return true;
}

static WeftVisit compare(void *context, const WeftElement *element)
{
    const Comparison *comparison = context;
    const WeftField *field = element->field;
    const unsigned char *a = comparison->a + element->offset;
    const unsigned char *b = comparison->b + element->offset;
    if (element->index == 0 && memcmp(a, b, field->size * field->count) == 0)
        return WEFT_VISIT_SKIP;
    if (field->kind == WEFT_KIND_LIST)
        return lists_equal(comparison, element, (const WeftList *)a, (const WeftList *)b) ? WEFT_VISIT_NEXT
                                                                                          : WEFT_VISIT_STOP;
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
    return !weft_fields_walk(type, &visitor, &(Comparison){a, b, found, context, &visitor});
}

bool weft_values_differ_at_all(const WeftType *type, const void *a, const void *b)
{
    static const WeftVisitor visitor = {.kinds = WEFT_COMPARED_KINDS, .enter = compare};
    return !weft_fields_walk(type, &visitor, &(Comparison){a, b, NULL, NULL, &visitor});
}
