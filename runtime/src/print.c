#include "print.h"

#include "bytes.h"
#include "kind.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft/internal/access.h>

void weft_print(WeftText *text, const char *format, ...)
{
    size_t room = text->length < text->size ? text->size - text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room ? text->start + text->length : NULL, room, format, arguments);
    va_end(arguments);
    text->length += length > 0 ? (size_t)length : 0;
}

void weft_print_entity(WeftText *text, WeftEntity entity)
{
    if (entity == WEFT_NO_ENTITY)
        weft_print(text, "none");
    else
        weft_print(text, "#%" PRIu64, entity >> WEFT_SLOT_BITS);
}

static void print_signed(WeftText *text, const void *value, size_t size)
{
    weft_print(text, "%" PRId64, weft_sign_extend(weft_native_get(value, size), size));
}

/* With no more digits than it takes to read back as the same number. */
static void print_real(WeftText *text, const void *value, size_t size)
{
    double number = weft_float_of(weft_native_get(value, size), size);
    bool is_single = size == sizeof(float);
    char digits[64];
    for (int precision = is_single ? 6 : 15; precision <= 17; precision++) {
        (void)snprintf(digits, sizeof digits, "%.*g", precision, number);
        if ((is_single ? (double)strtof(digits, NULL) : strtod(digits, NULL)) == number)
            break;
    }
    weft_print(text, "%s", digits);
}

static void print_quoted(WeftText *text, char quote, const unsigned char *bytes, size_t length)
{
    weft_print(text, "%c", quote);
    for (size_t i = 0; i < length; i++) {
        int byte = bytes[i];
        /* A string may hold UTF-8, but one char cannot. */
        if (byte < ' ' || byte == 0x7F || (byte > 0x7F && quote == '\''))
            weft_print(text, "\\x%02x", (unsigned)byte);
        else
            weft_print(text, "%s%c", byte == quote || byte == '\\' ? "\\" : "", byte);
    }
    weft_print(text, "%c", quote);
}

static void print_array(WeftText *text, const WeftField *field, const size_t *shape, size_t count,
                        const unsigned char *value)
{
    if (!shape || !*shape) {
        weft_print_element(text, field, value);
        return;
    }
    size_t stride = count / *shape;
    for (size_t i = 0; i < *shape; i++) {
        weft_print(text, "%s", i ? ", " : "[");
        print_array(text, field, shape + 1, stride, value + i * stride * field->size);
    }
    weft_print(text, "]");
}

static void print_struct(WeftText *text, const WeftType *type, const unsigned char *value)
{
    weft_print(text, "{");
    for (size_t i = 0; i < type->field_count; i++) {
        const WeftField *field = &type->fields[i];
        weft_print(text, "%s%s: ", i ? ", " : "", field->name);
        print_array(text, field, field->shape, field->count, value + field->offset);
    }
    weft_print(text, "}");
}

static void print_enum(WeftText *text, const WeftField *field, const void *value)
{
    uint64_t number = weft_native_get(value, field->size);
    if (number < field->type->enumerator_count)
        weft_print(text, "%s", field->type->enumerators[number].name);
    else
        print_signed(text, value, field->size);
}

void weft_print_element(WeftText *text, const WeftField *field, const void *value)
{
    switch (field->kind) {
    case WEFT_KIND_BOOL:
        weft_print(text, "%s", weft_native_get(value, field->size) ? "true" : "false");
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
        weft_print(text, "%" PRIu64, weft_native_get(value, field->size));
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
        print_struct(text, field->type, value);
        break;
    case WEFT_KIND_OPAQUE:
        weft_print(text, "<%s>", field->type->name);
        break;
    }
}

size_t weft_entity_format(const WeftManager *manager, WeftEntity entity, char *text, size_t size)
{
    WeftText out = {text, size, 0};
    weft_print_entity(&out, entity);
    if (entity != WEFT_NO_ENTITY && !weft_alive(manager, entity))
        weft_print(&out, " (dead)");
    for (WeftComponentId id = 1; weft_component_kind(manager, id); id++) {
        const WeftColumnInfo *info = &manager->schema->columns[id];
        if (!weft_readable(manager, id, entity))
            continue;
        weft_print(&out, " %s", info->name);
        if (info->kind == WEFT_COLUMN_RELATION) {
            weft_print(&out, "(");
            weft_print_entity(&out, weft_get_target(manager, id, entity));
            weft_print(&out, ")");
        } else if (info->type) {
            print_struct(&out, info->type, weft_value(manager, id, weft_slot(entity), info->size));
        }
    }
    return out.length;
}
