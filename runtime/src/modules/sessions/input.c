#include "modules/sessions/input.h"

#include "base/error.h"
#include "base/memory.h"
#include "storage/extent.h"
#include "value/fields.h"
#include "value/kind.h"
#include "value/reference.h"

#include <weft/internal/access.h>

#include <stdlib.h>

static WeftInputLeaf leaf_for(const WeftElement *element)
{
    const WeftField *field = element->field;
    WeftInputLeaf leaf = {field, element->offset, field->size, UINT64_MAX, 0, 0};
    size_t count = field->type ? field->type->enumerator_count : 0;
    if (field->kind == WEFT_KIND_STRING) {
        leaf.width--;
    } else if (field->kind == WEFT_KIND_BOOL) {
        leaf.width = 1;
        leaf.last = 1;
    } else if (field->kind == WEFT_KIND_ENUM || field->kind == WEFT_KIND_FLAGS) {
        leaf.last = field->kind == WEFT_KIND_ENUM ? count - 1 : ~weft_unnamed_flags(UINT64_MAX, count);
        leaf.width = leaf.last ? (weft_bit_length(leaf.last) + 7) / 8 : 0;
        leaf.zero = field->kind == WEFT_KIND_ENUM ? weft_enumerator_of(field->type, 0) % count : 0;
    }
    return leaf;
}

static WeftVisit add_leaf(void *context, const WeftElement *element)
{
    WeftInputFormat *format = context;
    if (element->offset >= format->value_size)
        return WEFT_VISIT_STOP;
    if (format->leaves) {
        format->leaves[format->leaf_count] = leaf_for(element);
        if (element->field->kind == WEFT_KIND_REFERENCE && format->keys)
            format->leaves[format->leaf_count].last = weft_keys_for(format->keys, element->field)->count;
        format->size += format->leaves[format->leaf_count].width;
    }
    format->leaf_count++;
    return WEFT_VISIT_NEXT;
}

static int compare_row_keys(const void *a, const void *b)
{
    return strcmp(((const WeftSortedRow *)a)->key, ((const WeftSortedRow *)b)->key);
}

/* Leaves of one table share its rows. */
static bool sort_input_rows(WeftInputFormat *format, WeftManager *manager)
{
    size_t count = 0;
    for (WeftInputLeaf *leaf = format->leaves; leaf < format->leaves + format->leaf_count; leaf++) {
        if (leaf->field->kind != WEFT_KIND_REFERENCE)
            continue;
        const WeftTableKeys *keys = weft_keys_for(format->keys, leaf->field);
        const WeftInputLeaf *first = format->leaves;
        while (first->field->kind != WEFT_KIND_REFERENCE || weft_keys_for(format->keys, first->field) != keys)
            first++;
        leaf->first_row = first == leaf ? count : first->first_row;
        if (first != leaf)
            continue;
        if (!WEFT_GROW(manager, format->rows, count + keys->count + 1))
            return false;
        for (WeftRowId id = 0; id <= keys->count; id++)
            format->rows[count++] = (WeftSortedRow){keys->of[id], id};
        qsort(format->rows + leaf->first_row + 1, keys->count, sizeof *format->rows, compare_row_keys);
    }
    return true;
}

bool weft_input_format_init(WeftInputFormat *format, WeftManager *manager, const WeftType *players,
                            bool by_id)
{
    static const WeftVisitor visitor = {.kinds = WEFT_LEAF_KINDS, .saved_only = true, .enter = add_leaf};
    *format =
        (WeftInputFormat){.value_size = players->fields->size, .keys = by_id ? NULL : manager->row_keys};
    weft_fields_walk(players, &visitor, format);
    if (!WEFT_GROW(manager, format->leaves, format->leaf_count))
        return false;
    format->leaf_count = 0;
    weft_fields_walk(players, &visitor, format);
    return by_id || sort_input_rows(format, manager);
}

static uint64_t number_of(const WeftInputFormat *format, const WeftInputLeaf *leaf,
                          const unsigned char *value)
{
    uint64_t bits = weft_canonical(leaf->field->kind, weft_native_get(value, leaf->field->size));
    if (leaf->field->kind == WEFT_KIND_REFERENCE && format->keys && bits && bits <= leaf->last) {
        const WeftSortedRow *rows = format->rows + leaf->first_row;
        WeftSortedRow row = {weft_keys_for(format->keys, leaf->field)->of[bits], 0};
        const WeftSortedRow *found =
            bsearch(&row, rows + 1, (size_t)leaf->last, sizeof row, compare_row_keys);
        return (uint64_t)(found - rows);
    }
    if (leaf->field->kind != WEFT_KIND_ENUM)
        return bits;
    uint64_t position = weft_enumerator_of(leaf->field->type, bits);
    /* A zeroed input is always allowed. */
    if (position > leaf->last)
        return bits ? UINT64_MAX : 0;
    return (position + leaf->last + 1 - leaf->zero) % (leaf->last + 1);
}

/* A server's tables may grow. */
static uint64_t last_number(const WeftInputLeaf *leaf, const WeftManager *manager)
{
    return leaf->field->kind == WEFT_KIND_REFERENCE && leaf->last == UINT64_MAX
               ? weft_keys_for(manager->row_keys, leaf->field)->count
               : leaf->last;
}

void weft_input_encode(const WeftInputFormat *format, const WeftManager *manager, const void *value,
                       unsigned char *bytes)
{
    memset(bytes, 0, format->size);
    for (size_t i = 0; value && i < format->leaf_count; bytes += format->leaves[i++].width) {
        const WeftInputLeaf *leaf = &format->leaves[i];
        const unsigned char *from = (const unsigned char *)value + leaf->offset;
        if (leaf->field->kind == WEFT_KIND_STRING) {
            memcpy(bytes, from, weft_string_length(from, leaf->width));
            continue;
        }
        uint64_t number = number_of(format, leaf, from);
        if (number <= last_number(leaf, manager))
            weft_bits_put(&(WeftBitWriter){bytes, leaf->width, 0}, number, 8 * (unsigned)leaf->width);
        else
            weft_fail(manager, WEFT_ERROR_MISUSE, "the input's field %s holds no %s, so zero is used",
                      leaf->field->name, leaf->field->type->name);
    }
}

static uint64_t number_in(const WeftInputLeaf *leaf, const unsigned char *bytes)
{
    return weft_bits_get(&(WeftBitReader){bytes, leaf->width, 0}, 8 * (unsigned)leaf->width);
}

bool weft_input_is_valid(const WeftInputFormat *format, const unsigned char *bytes)
{
    for (size_t i = 0; i < format->leaf_count; bytes += format->leaves[i++].width) {
        if (format->leaves[i].last != UINT64_MAX &&
            number_in(&format->leaves[i], bytes) > format->leaves[i].last)
            return false;
    }
    return true;
}

void weft_input_decode(const WeftInputFormat *format, const WeftManager *manager, const unsigned char *bytes,
                       void *value)
{
    memset(value, 0, format->value_size);
    for (size_t i = 0; i < format->leaf_count; bytes += format->leaves[i++].width) {
        const WeftInputLeaf *leaf = &format->leaves[i];
        const WeftField *field = leaf->field;
        unsigned char *to = (unsigned char *)value + leaf->offset;
        if (field->kind == WEFT_KIND_STRING) {
            memcpy(to, bytes, weft_string_length(bytes, leaf->width));
            continue;
        }
        uint64_t number = weft_canonical(field->kind, number_in(leaf, bytes));
        if (field->kind == WEFT_KIND_ENUM)
            number = (uint64_t)field->type->enumerators[(number + leaf->zero) % (leaf->last + 1)].value;
        else if (field->kind == WEFT_KIND_REFERENCE && format->keys)
            number = format->rows[leaf->first_row + (size_t)number].id;
        else if (number > last_number(leaf, manager) ||
                 (field->kind == WEFT_KIND_ENTITY && manager && !weft_alive(manager, number)))
            number = 0;
        weft_native_put(to, number, field->size);
    }
}

void weft_delta_put(WeftBitWriter *out, const unsigned char *bytes, const unsigned char *before, size_t size)
{
    bool differs = memcmp(bytes, before, size) != 0;
    weft_bits_put(out, differs, 1);
    for (size_t i = 0; differs && i < size; i++)
        weft_bits_put(out, bytes[i] != before[i] ? (unsigned)bytes[i] << 1 | 1 : 0,
                      bytes[i] != before[i] ? 9 : 1);
}

void weft_delta_get(WeftBitReader *in, unsigned char *bytes, size_t size)
{
    bool differs = weft_bits_get(in, 1) != 0;
    for (size_t i = 0; differs && i < size; i++) {
        if (weft_bits_get(in, 1))
            bytes[i] = (unsigned char)weft_bits_get(in, 8);
    }
}
