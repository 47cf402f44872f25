/* Reading values from text. */
#include "value/parse.h"

#include "base/text.h"
#include "value/kind.h"
#include "value/list.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* Reading numbers, in any locale. */

enum { MOST_DIGITS = 400, GREATEST_EXPONENT = 100000 };

static const char digits[] = "0123456789";

static bool refuse(WeftParser *parser, const WeftField *field, const char *what)
{
    return weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected %s for %s", what, field->name);
}

static bool out_of_range(WeftParser *parser, const WeftField *field)
{
    return weft_parse_fail(parser, WEFT_ERROR_FORMAT, "the number does not fit %s", field->name);
}

static bool parse_integer(WeftParser *parser, const WeftField *field, void *value, bool negative)
{
    const char *start = parser->next;
    if (!strspn(start, digits))
        return refuse(parser, field, "a whole number");
    char *end;
    errno = 0;
    uint64_t size = strtoull(start, &end, start[0] == '0' && start[1] == 'x' ? 16 : 10);
    if (*end == '.' || *end == 'e' || *end == 'E')
        return refuse(parser, field, "a whole number");
    uint64_t most = UINT64_MAX >> (64 - 8 * field->size);
    most = weft_kind_is_signed(field->kind) ? most / 2 + negative : negative ? 0 : most;
    if (errno || size > most)
        return out_of_range(parser, field);
    weft_native_put(value, negative ? 0 - size : size, field->size);
    parser->next = end;
    return true;
}

/* Writes 12.5e3 as 125e2, since only the decimal point depends on the locale. False if it is no number. */
static bool remove_point(const char **next, char text[MOST_DIGITS + 16])
{
    const char *whole = *next;
    size_t before = strspn(whole, digits);
    const char *fraction = whole + before + (whole[before] == '.');
    size_t after = strspn(fraction, digits);
    if (before + after == 0 || before + after > MOST_DIGITS)
        return false;
    *next = fraction + after;
    long exponent = 0;
    if (**next == 'e' || **next == 'E') {
        char *end;
        const char *sign = *next + 1;
        if (!strspn(sign + (*sign == '-' || *sign == '+'), digits))
            return false;
        exponent = strtol(sign, &end, 10);
        exponent = exponent > GREATEST_EXPONENT    ? GREATEST_EXPONENT
                   : exponent < -GREATEST_EXPONENT ? -GREATEST_EXPONENT
                                                   : exponent;
        *next = end;
    }
    (void)snprintf(text, MOST_DIGITS + 16, "%.*s%.*se%d", (int)before, whole, (int)after, fraction,
                   (int)exponent - (int)after);
    return true;
}

static bool parse_float(WeftParser *parser, const WeftField *field, void *value, bool negative)
{
    bool is_single = field->size == 4;
    uint64_t infinity = is_single ? 0x7F800000U : 0x7FF0000000000000U;
    uint64_t bits;
    const char *next = parser->next;
    char text[MOST_DIGITS + 16];
    if (strncmp(next, "inf", 3) == 0 || strncmp(next, "nan", 3) == 0) {
        bits = *next == 'i' ? infinity : infinity | infinity >> 1;
        next += 3;
    } else if (remove_point(&next, text)) {
        bits =
            is_single ? (WeftBits){.f32 = strtof(text, NULL)}.u32 : (WeftBits){.f64 = strtod(text, NULL)}.u64;
        bool is_zero = text[strspn(text, "0")] == 'e';
        if (bits == infinity || (!bits && !is_zero))
            return out_of_range(parser, field);
    } else {
        return refuse(parser, field, "a number");
    }
    weft_native_put(value, bits | (uint64_t)negative << (8 * field->size - 1), field->size);
    parser->next = next;
    return true;
}

/* An integer or a float of the field's kind. */
static bool parse_number(WeftParser *parser, const WeftField *field, void *value)
{
    bool negative = weft_parse_accept(parser, '-');
    if (!negative)
        weft_parse_accept(parser, '+');
    return (weft_kind_is_float(field->kind) ? parse_float : parse_integer)(parser, field, value, negative);
}

bool weft_parse_fail(WeftParser *parser, WeftStatus status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(parser->fault, sizeof parser->fault, format, arguments);
    va_end(arguments);
    parser->status = status;
    return false;
}

static char peek(WeftParser *parser)
{
    while (*parser->next == ' ' || *parser->next == '\t' || *parser->next == '\r' || *parser->next == '\n')
        parser->next++;
    return *parser->next;
}

bool weft_parse_accept(WeftParser *parser, char c)
{
    bool found = peek(parser) == c;
    parser->next += found && c;
    return found;
}

bool weft_parse_expect(WeftParser *parser, char c)
{
    return weft_parse_accept(parser, c) || weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected '%c'", c);
}

bool weft_parse_word(WeftParser *parser, WeftWord *word, const char *what)
{
    peek(parser);
    size_t length = weft_name_length(parser->next);
    *word = (WeftWord){parser->next, length <= WEFT_LONGEST_NAME ? (int)length : 0};
    parser->next += word->length;
    return word->length || weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected %s", what);
}

static bool refuse_word(WeftParser *parser, WeftWord word, const char *owner, const char *noun)
{
    parser->next = word.start;
    return weft_parse_fail(parser, WEFT_ERROR_SCHEMA, "%s has no %s named %.*s", owner, noun, word.length,
                           word.start);
}

bool weft_parse_entity(WeftParser *parser, WeftEntity *entity)
{
    static const WeftField number = {.name = "an entity", .kind = WEFT_KIND_U64, .size = 8};
    *entity = WEFT_NO_ENTITY;
    if (peek(parser) == 'n' && strncmp(parser->next, "none", 4) == 0) {
        parser->next += 4;
        return true;
    }
    uint64_t creation;
    if (!weft_parse_accept(parser, '#') || *parser->next < '1' || *parser->next > '9')
        return weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected an entity, such as #7 or none");
    return parse_number(parser, &number, &creation) &&
           ((*entity = parser->find_entity(parser, creation)) != WEFT_NO_ENTITY ||
            weft_parse_fail(parser, WEFT_ERROR_MISUSE, "there has never been such an entity"));
}

/* The next byte of quoted text; -1 at its end, and -2 after a fault. */
static int next_byte(WeftParser *parser, char quote)
{
    const char *next = parser->next;
    bool is_hex = next[0] == '\\' && next[1] == 'x' && next[2] && next[3] &&
                  strspn((char[]){next[2], next[3], 0}, "0123456789abcdefABCDEF") == 2;
    bool is_escaped = next[0] == '\\' && next[1] && strchr("\\\"'nt", next[1]);
    if (!*next || (*next == '\\' && !is_hex && !is_escaped)) {
        weft_parse_fail(parser, WEFT_ERROR_FORMAT, *next ? "unknown escape" : "expected a closing quote");
        return -2;
    }
    parser->next += is_hex ? 4 : is_escaped ? 2 : 1;
    if (is_hex)
        return (int)strtol((char[]){next[2], next[3], 0}, NULL, 16);
    if (is_escaped)
        return next[1] == 'n' ? '\n' : next[1] == 't' ? '\t' : next[1];
    return *next == quote ? -1 : (unsigned char)*next;
}

/* Writes at most `size` bytes, and gives the whole text's length. */
static bool parse_quoted(WeftParser *parser, char quote, unsigned char *to, size_t size, size_t *length)
{
    *length = 0;
    if (!weft_parse_expect(parser, quote))
        return false;
    int byte;
    for (; (byte = next_byte(parser, quote)) >= 0; ++*length) {
        if (*length < size)
            to[*length] = (unsigned char)byte;
    }
    return byte == -1;
}

static bool parse_string(WeftParser *parser, const WeftField *field, unsigned char *value)
{
    size_t length;
    memset(value, 0, field->size);
    if (!parse_quoted(parser, '"', value, field->size, &length))
        return false;
    return (length < field->size && !memchr(value, 0, length)) ||
           weft_parse_fail(parser, WEFT_ERROR_FORMAT, "%s holds at most %lu bytes, none of them zero",
                           field->name, (unsigned long)field->size - 1);
}

static bool parse_char(WeftParser *parser, unsigned char *value)
{
    size_t length;
    return parse_quoted(parser, '\'', value, 1, &length) &&
           (length == 1 ||
            weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected one byte between the quotes"));
}

static bool parse_bool(WeftParser *parser, const WeftField *field, void *value)
{
    WeftWord word;
    if (!weft_parse_word(parser, &word, "true or false"))
        return false;
    weft_native_put(value, weft_word_is(word, "true"), field->size);
    if (weft_word_is(word, "true") || weft_word_is(word, "false"))
        return true;
    parser->next = word.start;
    return weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected true or false");
}

/* An enum's value, or flags with a bar between them. A number would make a world that cannot be saved, so
 * there is only 0, for no flags. */
static bool parse_named(WeftParser *parser, const WeftField *field, void *value)
{
    const WeftType *type = field->type;
    bool is_flags = field->kind == WEFT_KIND_FLAGS;
    uint64_t bits = 0;
    do {
        WeftWord word;
        if (!weft_parse_word(parser, &word, "the name of a value"))
            return false;
        const WeftEnumerator *named = weft_enumerator_named(type, word);
        if (named)
            bits |= is_flags ? (uint64_t)1 << named->value : (uint64_t)named->value;
        else if (!is_flags || !weft_word_is(word, "0"))
            return refuse_word(parser, word, type->name, "value");
    } while (is_flags && weft_parse_accept(parser, '|'));
    weft_native_put(value, bits, field->size);
    return true;
}

/* A key as a word or in quotes, or `none`. */
static bool parse_reference(WeftParser *parser, const WeftField *field, void *value)
{
    unsigned char quoted[WEFT_LONGEST_KEY];
    bool is_quoted = peek(parser) == '"';
    const char *start = parser->next;
    size_t length = 0;
    WeftWord word = {(const char *)quoted, 0};
    if (!(is_quoted ? parse_quoted(parser, '"', quoted, sizeof quoted, &length)
                    : weft_parse_word(parser, &word, "the key of a row, or none")))
        return false;
    word.length += (int)(length < sizeof quoted ? length : sizeof quoted);
    WeftRowId id = WEFT_NO_ROW;
    if (is_quoted || !weft_word_is(word, "none")) {
        id = weft_row_with_key(weft_keys_for(parser->keys, field), word.start, (size_t)word.length);
        if (!id || length > sizeof quoted) {
            refuse_word(parser, word, field->type->name, "row");
            parser->next = start;
            return false;
        }
    }
    memcpy(value, &id, sizeof id);
    return true;
}

/* Passes over a comma, or else the bracket that closes. False at that bracket, and after a fault. */
static bool has_more(WeftParser *parser, size_t count, char closing)
{
    if (count && peek(parser) != closing && !weft_parse_accept(parser, ','))
        return weft_parse_fail(parser, WEFT_ERROR_FORMAT, "expected ',' or '%c'", closing);
    return !weft_parse_accept(parser, closing);
}

static bool parse_array(WeftParser *parser, const WeftField *field, const size_t *shape, size_t count,
                        unsigned char *value);

static bool parse_list(WeftParser *parser, const WeftType *item, WeftList *list)
{
    if (list->items)
        return weft_parse_fail(parser, WEFT_ERROR_FORMAT, "the items of %s are given twice", item->name);
    if (weft_items_are_text(item)) {
        const char *start = parser->next;
        size_t length;
        if (!parse_quoted(parser, '"', NULL, 0, &length) || !parser->grow_list(parser, item, list, length))
            return false;
        parser->next = start;
        return parse_quoted(parser, '"', list->items, length, &length);
    }
    bool ok = weft_parse_expect(parser, '[') && parser->grow_list(parser, item, list, 0);
    while (ok && has_more(parser, list->count, ']'))
        ok = parser->grow_list(parser, item, list, 1) &&
             parse_array(parser, item->fields, item->fields->shape, item->fields->count,
                         weft_item_at(list, item, list->count - 1));
    return parser->status == WEFT_OK;
}

static bool parse_element(WeftParser *parser, const WeftField *field, unsigned char *value)
{
    WeftEntity entity;
    WeftWord word;
    switch (field->kind) {
    case WEFT_KIND_BOOL:
        return parse_bool(parser, field, value);
    case WEFT_KIND_CHAR:
        return parse_char(parser, value);
    case WEFT_KIND_ENTITY:
        return weft_parse_entity(parser, &entity) && memcpy(value, &entity, sizeof entity);
    case WEFT_KIND_STRING:
        return parse_string(parser, field, value);
    case WEFT_KIND_ENUM:
    case WEFT_KIND_FLAGS:
        return parse_named(parser, field, value);
    case WEFT_KIND_STRUCT:
        return weft_parse_struct(parser, field->type, value);
    case WEFT_KIND_LIST:
        return parse_list(parser, field->type, (WeftList *)value);
    case WEFT_KIND_REFERENCE:
        return parse_reference(parser, field, value);
    case WEFT_KIND_OPAQUE:
        return weft_parse_expect(parser, '<') && weft_parse_word(parser, &word, "a type's name") &&
               weft_parse_expect(parser, '>');
    default:
        return parse_number(parser, field, value);
    }
}

/* `count` elements, in the dimensions that are left of the shape. Those that are not written stay. */
static bool parse_array(WeftParser *parser, const WeftField *field, const size_t *shape, size_t count,
                        unsigned char *value)
{
    if (!shape || !*shape)
        return parse_element(parser, field, value);
    const WeftType *keys = field->indexed_by ? field->indexed_by[shape - field->shape] : NULL;
    if (keys && weft_parse_accept(parser, '{')) {
        const WeftField key = {.kind = WEFT_KIND_ENUM, .type = keys, .size = sizeof(uint64_t)};
        uint64_t index;
        for (size_t i = 0; has_more(parser, i, '}'); i++) {
            if (!parse_named(parser, &key, &index) || !weft_parse_expect(parser, ':') ||
                !parse_array(parser, field, shape + 1, count / *shape,
                             value + (size_t)index * (count / *shape) * field->size))
                break;
        }
        return parser->status == WEFT_OK;
    }
    bool ok = weft_parse_expect(parser, '[');
    for (size_t i = 0; ok && has_more(parser, i, ']'); i++) {
        ok = i < *shape ? parse_array(parser, field, shape + 1, count / *shape,
                                      value + i * (count / *shape) * field->size)
                        : weft_parse_fail(parser, WEFT_ERROR_FORMAT, "%s has only %lu elements", field->name,
                                          (unsigned long)*shape);
    }
    return parser->status == WEFT_OK;
}

bool weft_parse_field(WeftParser *parser, const WeftField *field, void *value)
{
    return parse_array(parser, field, field->shape, field->count, value);
}

bool weft_parse_struct(WeftParser *parser, const WeftType *type, void *value)
{
    bool ok = weft_parse_expect(parser, '{');
    /* The search starts where the last one ended, as fields mostly come in order. */
    for (size_t count = 0, at = 0; ok && has_more(parser, count, '}'); count++) {
        WeftWord word;
        size_t tried = 0;
        if (!weft_parse_word(parser, &word, "the name of a field"))
            return false;
        for (; tried < type->field_count &&
               !weft_word_names(word, type->fields[at].name, type->fields[at].former);
             tried++)
            at = (at + 1) % type->field_count;
        if (tried == type->field_count)
            return refuse_word(parser, word, type->name, "field");
        const WeftField *field = &type->fields[at];
        ok = weft_parse_expect(parser, ':') &&
             weft_parse_field(parser, field, (unsigned char *)value + field->offset);
    }
    return parser->status == WEFT_OK;
}
