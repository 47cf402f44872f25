/* Comparing two values, and two chunks of them. */
#include "value/compare.h"

#include "value/kind.h"
#include "value/list.h"

typedef struct Comparison {
    const unsigned char *a;
    const unsigned char *b;
    WeftOnDifference *found;
    void *context;
    const WeftVisitor *visitor;
    const WeftRowKeys *const *keys; /* of both sides; NULL if they are one world */
} Comparison;

/* Whether the same bytes are the same value. */
static bool bytes_tell(const Comparison *comparison)
{
    return !comparison->keys || weft_same_numbering(comparison->keys[0], comparison->keys[1]);
}

static const char *key_at(const WeftRowKeys *keys, const WeftField *field, const void *value)
{
    return weft_key_of(weft_keys_for(keys, field), weft_row_id_at(value));
}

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
    if (!a->count || (bytes_tell(outer) && memcmp(a->items, b->items, a->count * item->size) == 0))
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
    if (element->index == 0 && bytes_tell(comparison) && memcmp(a, b, field->size * field->count) == 0)
        return WEFT_VISIT_SKIP;
    if (field->kind == WEFT_KIND_LIST)
        return lists_equal(comparison, element, (const WeftList *)a, (const WeftList *)b) ? WEFT_VISIT_NEXT
                                                                                          : WEFT_VISIT_STOP;
    if (field->kind == WEFT_KIND_REFERENCE && comparison->keys
            ? strcmp(key_at(comparison->keys[0], field, a), key_at(comparison->keys[1], field, b)) == 0
            : elements_equal(field, a, b))
        return WEFT_VISIT_NEXT;
    if (comparison->found)
        comparison->found(comparison->context, element, a, b);
    return WEFT_VISIT_STOP;
}

bool weft_values_differ_by_key(const WeftType *type, const void *a, const void *b,
                               const WeftRowKeys *const keys[2], WeftOnDifference *found, void *context)
{
    static const WeftVisitor visitor = {.kinds = WEFT_LEAF_KINDS, .saved_only = true, .enter = compare};
    return !weft_fields_walk(type, &visitor, &(Comparison){a, b, found, context, &visitor, keys});
}

bool weft_values_differ(const WeftType *type, const void *a, const void *b, WeftOnDifference *found,
                        void *context)
{
    return weft_values_differ_by_key(type, a, b, NULL, found, context);
}

/* The same with transient fields too. */
static bool values_differ_at_all(const WeftType *type, const void *a, const void *b)
{
    static const WeftVisitor visitor = {.kinds = WEFT_COMPARED_KINDS, .enter = compare};
    return !weft_fields_walk(type, &visitor, &(Comparison){a, b, NULL, NULL, &visitor, NULL});
}

/* Up to this size, the pattern of counted bytes covers a whole chunk. */
enum { SMALL_VALUE = 64 };

typedef struct Survey {
    WeftScanner *scanner;
    size_t bytes;
} Survey;

static WeftVisit survey_field(void *context, const WeftElement *element)
{
    Survey *survey = context;
    const WeftField *field = element->field;
    survey->bytes += field->size * field->count;
    survey->scanner->has_floats |= weft_kind_is_float(field->kind);
    survey->scanner->has_loose_bytes |=
        field->kind == WEFT_KIND_BOOL || field->kind == WEFT_KIND_STRING || field->kind == WEFT_KIND_LIST;
    if (survey->scanner->counted)
        memset(survey->scanner->counted + element->offset, 0xFF, field->size * field->count);
    return WEFT_VISIT_SKIP;
}

/* Returns how many bytes count. */
static size_t survey_type(WeftScanner *scanner)
{
    WeftVisitor visitor = {
        .kinds = WEFT_COMPARED_KINDS, .saved_only = !scanner->with_transient, .enter = survey_field};
    Survey survey = {scanner, 0};
    weft_fields_walk(scanner->type, &visitor, &survey);
    return survey.bytes;
}

bool weft_type_is_dense(const WeftType *type)
{
    return survey_type(&(WeftScanner){.type = type}) == type->size;
}

bool weft_scanner_init(WeftScanner *scanner, WeftMemory *memory, const WeftType *type, bool with_transient)
{
    *scanner = (WeftScanner){type, NULL, type->size <= SMALL_VALUE ? 64 : 1, with_transient, false, false};
    if (survey_type(scanner) == type->size)
        return true;
    scanner->counted = weft_allocate_zeroed(memory, scanner->period * type->size, 0);
    if (!scanner->counted)
        return false;
    survey_type(scanner);
    for (size_t i = 1; i < scanner->period; i++)
        memcpy(scanner->counted + i * type->size, scanner->counted, type->size);
    return true;
}

/* The mask also keeps padding, which may be uninitialised, from deciding a branch. */
WEFT_VECTORISE static bool masked_bytes_differ(const unsigned char *a, const unsigned char *b,
                                               const unsigned char *mask, size_t size)
{
    uint64_t differences = 0;
    for (size_t at = 0; at < size / 8 * 8; at += 8)
        differences |=
            (weft_native_get(a + at, 8) ^ weft_native_get(b + at, 8)) & weft_native_get(mask + at, 8);
    for (size_t at = size / 8 * 8; at < size; at++)
        differences |= (uint64_t)((a[at] ^ b[at]) & mask[at]);
    return differences != 0;
}

/* The offset of the first counted byte that differs, or `size`. That covers at most the period, unless all
 * bytes count. */
WEFT_INLINE size_t first_difference(const unsigned char *a, const unsigned char *b, const unsigned char *mask,
                                    size_t size)
{
    size_t at = 0;
    for (; at + 8 <= size; at += 8) {
        uint64_t bits = (weft_little_get(a + at, 8) ^ weft_little_get(b + at, 8)) &
                        (mask ? weft_little_get(mask + at, 8) : UINT64_MAX);
        if (bits)
            return at + weft_lowest_bit(bits) / 8;
        /* Where much has changed, the first word has. Otherwise it is likely that none has. */
        if (!at && !(mask ? masked_bytes_differ(a, b, mask, size) : memcmp(a, b, size) != 0))
            return size;
    }
    while (at < size && !((a[at] ^ b[at]) & (mask ? mask[at] : 0xFF)))
        at++;
    return at;
}

WEFT_INLINE bool may_hold_nan(const WeftScanner *scanner, const unsigned char *value)
{
    bool found = scanner->type->align % 4 != 0;
    for (size_t at = 0; at + 4 <= scanner->type->size; at += 4)
        found |= !(~(weft_native_get(value + at, 4) &
                     (scanner->counted ? weft_native_get(scanner->counted + at, 4) : UINT32_MAX)) &
                   WEFT_NAN_BITS);
    return found;
}

/* Their bytes differ. */
WEFT_INLINE bool values_differ(const WeftScanner *scanner, const unsigned char *a, const unsigned char *b)
{
    if (!scanner->has_loose_bytes && !(scanner->has_floats && may_hold_nan(scanner, a)))
        return true;
    return scanner->with_transient ? values_differ_at_all(scanner->type, a, b)
                                   : weft_values_differ(scanner->type, a, b, NULL, NULL);
}

uint32_t weft_scan_members(const WeftScanner *scanner, const void *a, const void *b, uint64_t members)
{
    size_t size = scanner->type->size;
    while (members) {
        uint32_t first = weft_lowest_bit(members);
        uint64_t gaps = ~(members >> first);
        uint32_t count = (scanner->counted && scanner->period == 1) || WEFT_IS_BOXED(size) ? 1
                         : gaps ? weft_lowest_bit(gaps)
                                : 64;
        const unsigned char *in_a = weft_chunk_value(a, first, size);
        const unsigned char *in_b = weft_chunk_value(b, first, size);
        size_t at = scanner->counted ? first_difference(in_a, in_b, scanner->counted, count * size)
                                     : first_difference(in_a, in_b, NULL, count * size);
        size_t skipped = at == count * size ? count - 1 : at < size ? 0 : at / size;
        if (at < count * size && values_differ(scanner, in_a + skipped * size, in_b + skipped * size))
            return first + (uint32_t)skipped;
        members &= (UINT64_MAX - 1) << (first + skipped);
    }
    return 64;
}
