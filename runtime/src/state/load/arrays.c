/* What an array keeps when its shape changes, and what it can do without. */
#include "state/load/load.h"

size_t weft_load_new_index(const WeftSavedField *node, size_t index)
{
    const WeftField *field = node->field;
    if (!field->shape || !node->rank)
        return index ? SIZE_MAX : 0;
    size_t found = 0;
    for (size_t i = node->rank, scale = 1; i-- > 0; scale *= field->shape[i]) {
        size_t place =
            node->indexes[i] ? node->indexes[i][index % node->shape[i]].now : index % node->shape[i];
        if (place >= field->shape[i])
            return SIZE_MAX;
        found += place * scale;
        index /= node->shape[i];
    }
    return found;
}

bool weft_load_is_retired(const WeftSavedField *node, size_t index)
{
    bool retired = node->retired;
    for (size_t i = node->rank; i-- > 0; index /= node->shape[i])
        retired |= node->indexes[i] && node->indexes[i][index % node->shape[i]].retired;
    return retired;
}

static const unsigned char *element_end(const WeftSavedField *node, const unsigned char *from)
{
    if (node->kind == WEFT_KIND_STRING)
        return from + 4 + (size_t)weft_little_get(from, 4);
    if (!node->varies)
        return from + node->width;
    for (const WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        for (size_t i = 0; i < member->count; i++)
            from = element_end(member, from);
    }
    return from;
}

static bool loads_as(const WeftSavedField *node, const unsigned char *from, const unsigned char *value);

static bool members_load_as(const WeftSavedField *node, const unsigned char *from, const unsigned char *value)
{
    for (const WeftSavedField *member = node + 1; member < node + node->length; member += member->length) {
        const WeftField *field = member->field;
        for (size_t i = 0; i < member->count; i++, from = element_end(member, from)) {
            if (!field)
                continue;
            size_t index = weft_load_new_index(member, i);
            if (index == SIZE_MAX
                    ? !weft_load_is_retired(member, i) && !weft_load_is_blank(member, from)
                    : !loads_as(member, from, value ? value + field->offset + index * field->size : NULL))
                return false;
        }
    }
    return true;
}

/* Whether the saved element would load as `value`, which is NULL for zeros. */
static bool loads_as(const WeftSavedField *node, const unsigned char *from, const unsigned char *value)
{
    const WeftField *field = node->field;
    if (node->kind == WEFT_KIND_STRUCT)
        return members_load_as(node, from, value);
    uint64_t bits = weft_little_get(from, node->width);
    if (node->kind == WEFT_KIND_STRING)
        return value
                   ? bits == weft_string_length(value, field->size) && !memcmp(from + 4, value, (size_t)bits)
                   : !bits;
    uint64_t expected = value ? weft_canonical(field->kind, weft_native_get(value, field->size)) : 0;
    if (node->kind == WEFT_KIND_ENUM) {
        const WeftSavedField *name = bits < node->length - 1 ? node + 1 + bits : NULL;
        return name &&
               (name->number == WEFT_NO_MATCH ? name->retired
                                              : name->number == weft_enumerator_of(field->type, expected));
    }
    if (node->kind == WEFT_KIND_FLAGS) {
        for (; bits && weft_lowest_bit(bits) < node->length - 1; bits &= bits - 1) {
            const WeftSavedField *name = node + 1 + weft_lowest_bit(bits);
            if (name->number == WEFT_NO_MATCH && !name->retired)
                return false;
            expected ^= name->number == WEFT_NO_MATCH ? 0 : weft_bit(name->number);
        }
        return !bits && !expected;
    }
    if (node->kind != field->kind && !weft_convert_number(node->kind, node->width, field, &bits))
        return false;
    return weft_canonical(field->kind, bits & (UINT64_MAX >> (64 - 8 * field->size))) == expected;
}

bool weft_load_is_blank(const WeftSavedField *node, const unsigned char *element)
{
    const unsigned char *end = element_end(node, element);
    const unsigned char *byte = element;
    while (byte < end && !*byte)
        byte++;
    const WeftType *type = node->field->type;
    return byte == end || loads_as(node, element, type ? type->defaults : NULL) ||
           (node->filler && loads_as(node, element, node->filler));
}
