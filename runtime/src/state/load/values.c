/* Checking values, and storing them as the schema now lays them out. */
#include "base/memory.h"
#include "state/load/load.h"
#include "value/fields.h"
#include "value/reference.h"
#include "world/extended.h"

#include <float.h>

/* Converting a number to another type. A bool counts as 0 or 1, and a char as a u8. */

#define TWO_TO_THE_64 18446744073709551616.0

typedef struct Whole {
    uint64_t magnitude;
    bool negative;
} Whole;

static bool is_finite(uint64_t bits, size_t size)
{
    uint64_t exponent = size == 4 ? 0x7F800000U : 0x7FF0000000000000U;
    return (bits & exponent) != exponent;
}

static bool whole_of_float(double value, Whole *whole)
{
    double magnitude = value < 0 ? -value : value;
    if (magnitude >= TWO_TO_THE_64)
        return false;
    *whole = (Whole){(uint64_t)magnitude, value < 0};
    return (double)whole->magnitude == magnitude;
}

static uint64_t bits_of_float(double value, size_t size)
{
    return size == 4 ? (WeftBits){.f32 = (float)value}.u32 : (WeftBits){.f64 = value}.u64;
}

static bool store_whole(Whole whole, const WeftField *to, uint64_t *bits)
{
    if (weft_kind_is_float(to->kind)) {
        Whole kept;
        *bits = bits_of_float(whole.negative ? -(double)whole.magnitude : (double)whole.magnitude, to->size);
        return whole_of_float(weft_float_of(*bits, to->size), &kept) && kept.magnitude == whole.magnitude;
    }
    uint64_t most = to->kind == WEFT_KIND_BOOL ? 1 : UINT64_MAX >> (64 - 8 * to->size);
    *bits = whole.negative ? 0 - whole.magnitude : whole.magnitude;
    if (weft_kind_is_signed(to->kind))
        return whole.magnitude <= most / 2 + whole.negative;
    return !whole.negative && whole.magnitude <= most;
}

bool weft_convert_number(WeftKind from, size_t from_size, const WeftField *to, uint64_t *bits)
{
    Whole whole = {*bits, false};
    if (weft_kind_is_float(from)) {
        bool finite = is_finite(*bits, from_size);
        double value = weft_float_of(*bits, from_size);
        if (!weft_kind_is_float(to->kind))
            return finite && whole_of_float(value, &whole) && store_whole(whole, to, bits);
        if (finite && to->size == 4 && (value > (double)FLT_MAX || value < -(double)FLT_MAX))
            return false;
        *bits = bits_of_float(value, to->size);
        return true;
    }
    if (weft_kind_is_signed(from) && weft_sign_extend(*bits, from_size) < 0)
        whole = (Whole){0 - (uint64_t)weft_sign_extend(*bits, from_size), true};
    return store_whole(whole, to, bits);
}

enum { WIDEST_ROW = 512 };

/* Where an element goes. `field` is NULL for a saved field that the schema lacks, which is skipped. `address`
 * is NULL on the checking pass, which writes nothing. */
typedef struct Destination {
    const WeftField *field;
    unsigned char *address;
} Destination;

static const WeftRows one_row = {1, 0, 0};

static Destination moved(Destination into, size_t bytes)
{
    return (Destination){into.field, into.address ? into.address + bytes : NULL};
}

static bool carries_rows(const WeftLoad *load)
{
    const WeftExtended *extended = load->manager->schema->extended;
    return load->kind == &weft_save_file && extended && extended->add_missing_rows;
}

static bool note_missing_row(WeftLoad *load, WeftMissingRow row)
{
    if (!WEFT_GROW_AHEAD(load->manager, load->missing_rows, load->missing_row_count + 1))
        return weft_load_fail(load, WEFT_ERROR_MEMORY, "out of memory for the save's rows");
    load->missing_rows[load->missing_row_count++] = row;
    return true;
}

/* For a key that no row has: gives what it is retired for, or notes it to be carried, or refuses it. */
static bool find_successor(WeftLoad *load, const WeftSavedField *node, const void *text, size_t length,
                           WeftRowId *id)
{
    const char *table = node->field->type->name;
    char key[WEFT_LONGEST_KEY + 1] = "";
    memcpy(key, text, length < WEFT_LONGEST_KEY ? length : WEFT_LONGEST_KEY);
    const char *successor = weft_load_successor(load, table, key);
    if (successor && *successor)
        *id = weft_row_with_key(weft_keys_for(load->manager->row_keys, node->field), successor,
                                strlen(successor));
    if (*id || (successor ? !*successor : node->retired))
        return true;
    if (!successor && node->kind == WEFT_KIND_REFERENCE && length <= WEFT_LONGEST_KEY && carries_rows(load))
        return note_missing_row(load, (WeftMissingRow){text, (uint32_t)length, node->field->type->table});
    return weft_load_refuse(
        load, WEFT_ERROR_SCHEMA,
        "the save names '%s' in %s, which has no such row; load the tables first, give the "
        "row's successor `renamed_from`, or list it under `retired`",
        successor ? successor : key, table);
}

static bool read_reference(WeftLoad *load, const WeftSavedField *node, Destination into, const void *key,
                           size_t length)
{
    WeftRowId id =
        length ? weft_row_with_key(weft_keys_for(load->manager->row_keys, into.field), key, length) : 0;
    if (length && !id && !find_successor(load, node, key, length, &id))
        return false;
    if (into.address)
        memcpy(into.address, &id, sizeof id);
    return true;
}

/* A string, or a key. */
static bool read_string(WeftLoad *load, const WeftSavedField *node, Destination into)
{
    uint32_t length;
    uint32_t size = node->kind == WEFT_KIND_STRING ? node->size : WEFT_LONGEST_KEY + 1;
    const unsigned char *text =
        weft_load_u32(load, &length, node->width) ? weft_load_bytes(load, length, 1) : NULL;
    if (!text)
        return false;
    if (length > size || memchr(text, 0, length))
        return weft_load_damaged(load, "a string is malformed");
    if (into.field && into.field->kind == WEFT_KIND_REFERENCE)
        return read_reference(load, node, into, text, length);
    if (into.field && (into.field->size < size || node->kind != WEFT_KIND_STRING) &&
        length >= into.field->size) {
        if (!node->retired)
            return weft_load_text_mismatch(load, node, length);
        /* The cut falls between UTF-8 characters. */
        length = (uint32_t)into.field->size - 1;
        while (length && (text[length] & 0xC0) == 0x80)
            length--;
    }
    if (into.field && into.address) {
        memcpy(into.address, text, length);
        memset(into.address + length, 0, into.field->size - length);
    }
    return true;
}

static bool read_enum(WeftLoad *load, const WeftSavedField *node, Destination into, uint64_t number)
{
    if (number >= node->length - 1)
        return weft_load_damaged(load, "an enum is outside its values");
    const WeftSavedField *value = node + 1 + number;
    if (into.field->kind == WEFT_KIND_REFERENCE)
        return read_reference(load, node, into, value->name, strlen(value->name));
    if (value->number == WEFT_NO_MATCH)
        return weft_load_name_mismatch(load, node, value);
    if (into.address)
        weft_native_put(into.address, (uint64_t)into.field->type->enumerators[value->number].value,
                        into.field->size);
    return true;
}

static bool read_flags(WeftLoad *load, const WeftSavedField *node, Destination into, uint64_t bits)
{
    if (weft_unnamed_flags(bits, node->length - 1))
        return weft_load_damaged(load, "a flag has no name");
    uint64_t now = 0;
    for (; bits; bits &= bits - 1) {
        const WeftSavedField *flag = node + 1 + weft_lowest_bit(bits);
        if (flag->number != WEFT_NO_MATCH)
            now |= weft_bit(flag->number);
        else if (!flag->retired && !weft_load_name_mismatch(load, node, flag))
            return false;
    }
    if (into.address)
        weft_native_put(into.address, now, into.field->size);
    return true;
}

static bool read_number(WeftLoad *load, const WeftSavedField *node, Destination into, uint64_t bits)
{
    if (node->kind == WEFT_KIND_BOOL && bits > 1)
        return weft_load_damaged(load, "a bool is neither true nor false");
    uint64_t saved = bits;
    if (node->kind != into.field->kind && !weft_convert_number(node->kind, node->width, into.field, &bits))
        return weft_load_number_mismatch(load, node, saved);
    if (into.address && into.field->size == 1)
        *into.address = (unsigned char)bits;
    else if (into.address)
        weft_native_put(into.address, bits, into.field->size);
    return true;
}

WEFT_INLINE bool read_sized(WeftLoad *load, const WeftSavedField *node, Destination into,
                            const unsigned char *from, WeftRows rows, size_t size)
{
    if (weft_kind_is_plain(node->kind) && node->kind == into.field->kind) {
        for (size_t i = 0; into.address && i < rows.count; i++)
            weft_native_put(into.address + i * rows.to_step, weft_little_get(from + i * rows.from_step, size),
                            size);
        return true;
    }
    for (size_t i = 0; i < rows.count; i++) {
        uint64_t bits = weft_little_get(from + i * rows.from_step, size);
        Destination own = moved(into, i * rows.to_step);
        if (!(node->kind == WEFT_KIND_ENUM    ? read_enum(load, node, own, bits)
              : node->kind == WEFT_KIND_FLAGS ? read_flags(load, node, own, bits)
                                              : read_number(load, node, own, bits)))
            return false;
    }
    return true;
}

static bool read_field(WeftLoad *load, const WeftSavedField *node, Destination into, WeftRows rows);

static bool read_run(WeftLoad *load, const WeftSavedField *node, Destination into, size_t count);

/* Has the module that keeps lists make room. Gives the first item, or NULL if none is to be written. */
static bool size_list(WeftLoad *load, const WeftSavedField *item, Destination into, uint32_t count,
                      unsigned char **items)
{
    const WeftLoader *const *module = load->modules;
    while (!(*module)->list)
        module++;
    const WeftType *type = into.field->type;
    WeftList *list = (WeftList *)into.address;
    if (!(*module)->list(load, type, list, count))
        return false;
    size_t kept = list && list->count > count ? list->count - count : 0;
    *items = list && count ? (unsigned char *)list->items + kept * type->size : NULL;
    if (*items && (!item->field || !item->same_bytes || item->reshaped))
        weft_fill_defaults(*items, count, type->defaults, type->size);
    return true;
}

static bool read_list(WeftLoad *load, const WeftSavedField *node, Destination into)
{
    const WeftSavedField *item = node + 1;
    uint32_t count;
    if (!weft_load_u32(load, &count, 4))
        return false;
    if (count > (size_t)(load->end - load->next) / item->width / item->count)
        return weft_load_damaged(load, "a size reaches past the end");
    Destination first = {into.field ? item->field : NULL, NULL};
    if (into.field && !size_list(load, item, into, count, &first.address))
        return false;
    if (!count || !first.field || !item->reshaped)
        return !count || read_run(load, item, first, (size_t)count * item->count);
    for (size_t i = 0; i < count; i++) {
        if (!read_field(load, item, moved(first, i * into.field->type->size), one_row))
            return false;
    }
    return true;
}

/* The reader's place is in the first of the rows. */
static bool read_element(WeftLoad *load, const WeftSavedField *node, Destination into, WeftRows rows)
{
    if (node->kind == WEFT_KIND_STRING || node->kind == WEFT_KIND_REFERENCE)
        return read_string(load, node, into);
    if (node->kind == WEFT_KIND_LIST)
        return read_list(load, node, into);
    if (node->kind == WEFT_KIND_STRUCT) {
        for (const WeftSavedField *member = node + 1; member < node + node->length;
             member += member->length) {
            Destination own = {NULL, NULL};
            if (into.field && member->field)
                own = moved((Destination){member->field, into.address}, member->field->offset);
            if (!read_field(load, member, own, rows))
                return false;
        }
        return true;
    }
    const unsigned char *from = weft_load_bytes(load, 1, node->width);
    if (!from || !into.field)
        return from != NULL;
    return node->width == 1   ? read_sized(load, node, into, from, rows, 1)
           : node->width == 2 ? read_sized(load, node, into, from, rows, 2)
           : node->width == 4 ? read_sized(load, node, into, from, rows, 4)
                              : read_sized(load, node, into, from, rows, 8);
}

/* Elements that are neighbours both in the save and in the world. */
static bool read_run(WeftLoad *load, const WeftSavedField *node, Destination into, size_t count)
{
    size_t step = into.field ? into.field->size : 0;
    if (node->varies || (node->width > WIDEST_ROW && into.field && !node->same_bytes)) {
        for (size_t i = 0; i < count; i++) {
            if (!read_element(load, node, moved(into, i * step), one_row))
                return false;
        }
        return true;
    }
    const unsigned char *from = weft_load_bytes(load, count, node->width);
    if (from && node->same_bytes && into.address)
        memcpy(into.address, from, count * step);
    if (!from || !into.field || node->same_bytes)
        return from != NULL;
    const unsigned char *after = load->next;
    load->next = from;
    bool ok = read_element(load, node, into, (WeftRows){count, node->width, step});
    load->next = after;
    return ok;
}

/* An element for which the array no longer has room. */
static bool read_dropped(WeftLoad *load, const WeftSavedField *node, size_t index, WeftRows rows)
{
    const unsigned char *from = load->next;
    if (!read_element(load, node, (Destination){NULL, NULL}, rows))
        return false;
    for (size_t i = 0;
         !load->filling && !node->refused && !weft_load_is_retired(node, index) && i < rows.count; i++) {
        if (!weft_load_is_blank(node, from + i * rows.from_step))
            return weft_load_type_mismatch(
                load, node, node->field,
                ", and an element that does not fit is neither zero nor its default");
    }
    return true;
}

static bool read_field(WeftLoad *load, const WeftSavedField *node, Destination into, WeftRows rows)
{
    if (!into.field || (rows.count == 1 && node->count > 1 && !node->reshaped))
        return read_run(load, node, into, node->count);
    for (size_t i = 0; i < node->count; i++) {
        size_t index = node->reshaped ? weft_load_new_index(node, i) : i;
        if (!(index == SIZE_MAX ? read_dropped(load, node, i, rows)
                                : read_element(load, node, moved(into, index * into.field->size), rows)))
            return false;
    }
    return true;
}

bool weft_load_values(WeftLoad *load, void *to, size_t count)
{
    const WeftSavedField *root = load->nodes;
    return read_run(load, root, (Destination){root->field, to}, count);
}
