#include "value/scan.h"

#include "value/compare.h"
#include "value/kind.h"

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
    survey->scanner->exact &=
        field->kind != WEFT_KIND_BOOL && field->kind != WEFT_KIND_STRING && !weft_kind_is_float(field->kind);
    if (survey->scanner->counted)
        memset(survey->scanner->counted + element->offset, 0xFF, field->size * field->count);
    return WEFT_VISIT_SKIP;
}

bool weft_scanner_init(WeftScanner *scanner, WeftMemory *memory, const WeftType *type, bool with_transient)
{
    *scanner = (WeftScanner){type, NULL, type->size <= SMALL_VALUE ? 64 : 1, with_transient, true};
    WeftVisitor visitor = {
        .kinds = WEFT_COMPARED_KINDS, .saved_only = !with_transient, .enter = survey_field};
    Survey survey = {scanner, 0};
    weft_fields_walk(type, &visitor, &survey);
    if (survey.bytes == type->size)
        return true;
    scanner->counted = weft_allocate_zeroed(memory, scanner->period * type->size, 0);
    if (!scanner->counted)
        return false;
    weft_fields_walk(type, &visitor, &survey);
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

/* `count` is at most the period, unless all bytes count. */
WEFT_INLINE bool bytes_differ(const WeftScanner *scanner, const unsigned char *a, const unsigned char *b,
                              uint32_t first, uint32_t count)
{
    size_t size = scanner->type->size;
    a += first * size;
    b += first * size;
    return scanner->counted ? masked_bytes_differ(a, b, scanner->counted, count * size)
                            : memcmp(a, b, count * size) != 0;
}

/* The first of these values whose bytes differ, given that one does. */
static uint32_t narrow_down(const WeftScanner *scanner, const unsigned char *a, const unsigned char *b,
                            uint32_t first, uint32_t count)
{
    /* Where much has changed, it is the very first. */
    for (uint32_t part = 1; count > 1; part = count / 2) {
        if (bytes_differ(scanner, a, b, first, part)) {
            count = part;
        } else {
            first += part;
            count -= part;
        }
    }
    return first;
}

uint32_t weft_scan(const WeftScanner *scanner, const void *a, const void *b, uint64_t members)
{
    const WeftType *type = scanner->type;
    while (members) {
        uint32_t first = weft_lowest_bit(members);
        uint64_t gaps = ~(members >> first);
        uint32_t count = scanner->counted && scanner->period == 1 ? 1 : gaps ? weft_lowest_bit(gaps) : 64;
        uint32_t last = first + count - 1;
        if (bytes_differ(scanner, a, b, first, count)) {
            last = narrow_down(scanner, a, b, first, count);
            const void *in_a = (const unsigned char *)a + last * type->size;
            const void *in_b = (const unsigned char *)b + last * type->size;
            if (scanner->exact ||
                (scanner->with_transient ? weft_values_differ_at_all(type, in_a, in_b)
                                         : weft_values_differ(type, in_a, in_b, NULL, NULL)))
                return last;
        }
        members &= (UINT64_MAX - 1) << last;
    }
    return 64;
}
