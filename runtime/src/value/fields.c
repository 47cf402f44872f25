#include "value/fields.h"

bool weft_field_is_saved(const WeftField *field)
{
    if (field->transient || field->kind != WEFT_KIND_STRUCT)
        return !field->transient && field->kind != WEFT_KIND_OPAQUE;
    for (size_t i = 0; i < field->type->field_count; i++) {
        if (weft_field_is_saved(&field->type->fields[i]))
            return true;
    }
    return false;
}

static bool walk(const WeftType *type, const WeftElement *outer, const WeftVisitor *visitor, void *context)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const WeftField *field = &type->fields[i];
        bool wanted = visitor->kinds & WEFT_KIND_BIT(field->kind);
        bool is_struct = field->kind == WEFT_KIND_STRUCT;
        if ((!wanted && !is_struct) || (visitor->saved_only && !weft_field_is_saved(field)))
            continue;
        WeftElement element = {outer, field, 0, (outer ? outer->offset : 0) + field->offset};
        for (; element.index < field->count; element.index++, element.offset += field->size) {
            WeftVisit next = wanted ? visitor->enter(context, &element) : WEFT_VISIT_NEXT;
            if (next == WEFT_VISIT_SKIP)
                break;
            if (next == WEFT_VISIT_STOP || (is_struct && !walk(field->type, &element, visitor, context)))
                return false;
            if (wanted && visitor->leave)
                visitor->leave(context, &element);
        }
    }
    return true;
}

bool weft_item_walk(const WeftElement *list, size_t index, const WeftVisitor *visitor, void *context)
{
    return walk(list->field->type, &(WeftElement){list->outer, list->field, index, 0}, visitor, context);
}

bool weft_fields_walk(const WeftType *type, const WeftVisitor *visitor, void *context)
{
    return walk(type, NULL, visitor, context);
}
