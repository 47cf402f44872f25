#include "value/print.h"

#include "base/bytes.h"
#include "base/text.h"
#include "value/kind.h"
#include "value/list.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void weft_print(WeftText *text, const char *format, ...)
{
    size_t room = text->length < text->size ? text->size - text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? text->start + text->length : NULL, room, format, arguments);
    va_end(arguments);
    text->length += length > 0 ? (size_t)length : 0;
}

static void print_bytes(WeftText *text, const void *bytes, size_t length)
{
    if (text->length < text->size) {
        size_t room = text->size - text->length - 1;
        size_t kept = length < room ? length : room;
        memcpy(text->start + text->length, bytes, kept);
        text->start[text->length + kept] = '\0';
    }
    text->length += length;
}

void weft_print_text(WeftText *text, const char *string)
{
    print_bytes(text, string, strlen(string));
}

static void print_number(WeftText *text, const char *before, uint64_t number)
{
    weft_print_text(text, before);
    weft_print_text(text, weft_decimal(number).text);
}

void weft_print_entity(WeftText *text, WeftEntity entity)
{
    if (entity == WEFT_NO_ENTITY)
        weft_print_text(text, "none");
    else
        print_number(text, "#", entity >> WEFT_SLOT_BITS);
}

static void print_signed(WeftText *text, const void *value, size_t size)
{
    int64_t number = weft_sign_extend(weft_native_get(value, size), size);
    uint64_t magnitude = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    print_number(text, number < 0 ? "-" : "", magnitude);
}

/* With no more digits than it takes to read back as the same number, and an exponent only below 0.0001 and
 * from 1e16 up. */
static void print_real(WeftText *text, const void *value, size_t size)
{
    uint64_t bits = weft_native_get(value, size);
    double number = weft_float_of(bits, size);
    bool is_single = size == sizeof(float);
    /* Small whole numbers are common, and need no search for their digits. */
    if (!weft_is_nan(bits, size) && number > -1e6 && number < 1e6 && number == (int32_t)number) {
        print_number(text, bits >> (8 * size - 1) ? "-" : "", (uint64_t)(number < 0 ? -number : number));
        return;
    }
    /* %g drops the zeros at the end, but the least doubles have fewer than 15 digits to give. */
    int least = is_single ? 6 : bits & 0x7FF0000000000000U ? 15 : 1;
    char digits[64] = "nan";
    for (int precision = least; precision <= 17 && !weft_is_nan(bits, size); precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, number);
        if ((is_single ? (double)strtof(digits, NULL) : strtod(digits, NULL)) == number)
            break;
    }
    const char *exponent = strstr(digits, "e+");
    if (exponent && strtol(exponent + 2, NULL, 10) < 16)
        (void)snprintf(digits, sizeof digits, "%.0f", strtod(digits, NULL));
    /* The locale's decimal point may be any bytes. */
    size_t whole = strspn(digits, "-0123456789");
    bool has_point = whole && digits[whole - 1] != '-' && digits[whole] && digits[whole] != 'e';
    const char *rest = digits + whole + (has_point ? strcspn(digits + whole, "0123456789") : 0);
    print_bytes(text, digits, whole);
    weft_print_text(text, has_point ? "." : "");
    weft_print_text(text, rest);
}

static void print_quoted(WeftText *text, char quote, const unsigned char *bytes, size_t length)
{
    print_bytes(text, &quote, 1);
    for (size_t i = 0; i < length; i++) {
        int byte = bytes[i];
        /* A string may hold UTF-8, but one char cannot. */
        if (byte < ' ' || byte == 0x7F || (byte > 0x7F && quote == '\''))
            weft_print(text, "\\x%02x", (unsigned)byte);
        else if (byte == quote || byte == '\\')
            weft_print(text, "\\%c", byte);
        else
            print_bytes(text, bytes + i, 1);
    }
    print_bytes(text, &quote, 1);
}

typedef struct Printing {
    WeftText *text;
    const WeftRowKeys *keys;
    const WeftType *type;
    const unsigned char *value;
} Printing;

/* Prints the bracket once for each dimension of the field that has a boundary just before `index`. */
static void print_brackets(WeftText *text, const WeftField *field, size_t index, const char *bracket)
{
    size_t count = field->count;
    for (const size_t *length = field->shape; length && *length; count /= *length++) {
        if (index % count == 0)
            weft_print_text(text, bracket);
    }
}

static WeftVisit begin_element(void *context, const WeftElement *element)
{
    const Printing *printing = context;
    const WeftField *field = element->field;
    WeftText *text = printing->text;
    if (element->index || field != (element->outer ? element->outer->field->type : printing->type)->fields)
        weft_print_text(text, ", ");
    if (!element->index && (element->outer || printing->type->kind != WEFT_KIND_LIST)) {
        weft_print_text(text, field->name);
        weft_print_text(text, ": ");
    }
    print_brackets(text, field, element->index, "[");
    if (field->kind == WEFT_KIND_STRUCT)
        weft_print_text(text, "{");
    else
        weft_print_element(text, printing->keys, field, printing->value + element->offset);
    return WEFT_VISIT_NEXT;
}

static void end_element(void *context, const WeftElement *element)
{
    const Printing *printing = context;
    if (element->field->kind == WEFT_KIND_STRUCT)
        weft_print_text(printing->text, "}");
    print_brackets(printing->text, element->field, element->index + 1, "]");
}

static const WeftVisitor printer = {.kinds = WEFT_ALL_KINDS, .enter = begin_element, .leave = end_element};

void weft_print_struct(WeftText *text, const WeftRowKeys *keys, const WeftType *type, const void *value)
{
    weft_print_text(text, "{");
    weft_fields_walk(type, &printer, &(Printing){text, keys, type, value});
    weft_print_text(text, "}");
}

void weft_print_path(WeftText *text, const WeftElement *element)
{
    if (element->outer)
        weft_print_path(text, element->outer);
    if (element->outer && element->outer->field->kind == WEFT_KIND_LIST)
        weft_print(text, "[%lu]", (unsigned long)element->outer->index);
    else
        weft_print(text, "%s%s", element->outer ? "." : "", element->field->name);
    size_t scale = element->field->count;
    for (const size_t *length = element->field->shape; length && *length; length++) {
        scale /= *length;
        weft_print(text, "[%u]", (unsigned)(element->index / scale % *length));
    }
}

static void print_enum(WeftText *text, const WeftField *field, const void *value)
{
    size_t index = weft_enumerator_of(field->type, weft_native_get(value, field->size));
    if (index < field->type->enumerator_count)
        weft_print_text(text, field->type->enumerators[index].name);
    else
        print_signed(text, value, field->size);
}

static void print_flags(WeftText *text, const WeftType *type, uint64_t bits)
{
    uint64_t unnamed = weft_unnamed_flags(bits, type->enumerator_count);
    const char *separator = "";
    for (uint64_t named = bits ^ unnamed; named; named &= named - 1, separator = "|")
        weft_print(text, "%s%s", separator, type->enumerators[weft_lowest_bit(named)].name);
    if (unnamed || !bits)
        print_number(text, separator, unnamed);
}

/* A key is quoted unless it is a word. */
static void print_reference(WeftText *text, const WeftTableKeys *keys, WeftRowId id)
{
    const char *key = weft_key_of(keys, id);
    if (id > keys->count)
        print_number(text, "?", id);
    else if (!id)
        weft_print_text(text, "none");
    else if (key[weft_name_length(key)] || strcmp(key, "none") == 0)
        print_quoted(text, '"', (const unsigned char *)key, weft_key_length(key));
    else
        weft_print_text(text, key);
}

static void print_list(WeftText *text, const WeftRowKeys *keys, const WeftType *item, const WeftList *list)
{
    if (weft_items_are_text(item)) {
        print_quoted(text, '"', list->items, list->count);
        return;
    }
    weft_print_text(text, "[");
    for (size_t i = 0; i < list->count; i++) {
        weft_print_text(text, i ? ", " : "");
        weft_fields_walk(item, &printer, &(Printing){text, keys, item, weft_item_at(list, item, i)});
    }
    weft_print_text(text, "]");
}

void weft_print_element(WeftText *text, const WeftRowKeys *keys, const WeftField *field, const void *value)
{
    switch (field->kind) {
    case WEFT_KIND_BOOL:
        weft_print_text(text, weft_native_get(value, field->size) ? "true" : "false");
        break;
    case WEFT_KIND_CHAR:
        print_quoted(text, '\'', value, 1);
        break;
    case WEFT_KIND_I8:
    case WEFT_KIND_I16:
    case WEFT_KIND_I32:
    case WEFT_KIND_I64:
        print_signed(text, value, field->size);
        break;
    case WEFT_KIND_U8:
    case WEFT_KIND_U16:
    case WEFT_KIND_U32:
    case WEFT_KIND_U64:
        print_number(text, "", weft_native_get(value, field->size));
        break;
    case WEFT_KIND_F32:
    case WEFT_KIND_F64:
        print_real(text, value, field->size);
        break;
    case WEFT_KIND_ENTITY:
        weft_print_entity(text, weft_native_get(value, field->size));
        break;
    case WEFT_KIND_STRING:
        print_quoted(text, '"', value, weft_string_length(value, field->size));
        break;
    case WEFT_KIND_ENUM:
        print_enum(text, field, value);
        break;
    case WEFT_KIND_STRUCT:
        weft_print_struct(text, keys, field->type, value);
        break;
    case WEFT_KIND_FLAGS:
        print_flags(text, field->type, weft_native_get(value, field->size));
        break;
    case WEFT_KIND_LIST:
        print_list(text, keys, field->type, value);
        break;
    case WEFT_KIND_REFERENCE:
        print_reference(text, weft_keys_for(keys, field), weft_row_id_at(value));
        break;
    case WEFT_KIND_OPAQUE:
        weft_print(text, "<%s>", field->type->name);
        break;
    }
}
