/* A type's image, and values to and from it. */
#include "modules/replication/codec.h"

#include "base/memory.h"
#include "value/fields.h"
#include "value/kind.h"
#include "value/reference.h"

/* ---- Floats, as integers in the same order. Only their bits are used, so every machine agrees.
 *
 * The grid is the greatest power of two within the step. A small float counts points of the grid. From where
 * floats lie that far apart anyway, the count goes on through every one of them, to infinity and the NaNs. */

WEFT_INLINE unsigned fraction_bits(size_t size)
{
    return size == 4 ? 23 : 52;
}

WEFT_INLINE uint64_t float_sign(size_t size)
{
    return (uint64_t)1 << (8 * size - 1);
}

WEFT_INLINE uint64_t count_of_float(uint64_t bits, size_t size, uint32_t exact_from)
{
    uint64_t one = (uint64_t)1 << fraction_bits(size);
    uint64_t magnitude = bits & (float_sign(size) - 1);
    uint64_t negative = 0 - (bits >> (8 * size - 1));
    if (!exact_from)
        return magnitude ^ negative;
    uint32_t exponent = (uint32_t)(magnitude >> fraction_bits(size));
    if (WEFT_UNLIKELY(exponent >= exact_from)) {
        magnitude -= (exact_from - 1) * one;
    } else {
        uint32_t shift = exact_from - exponent < 63 ? exact_from - exponent : 63;
        magnitude = ((((magnitude & (one - 1)) | one) >> (shift - 1)) + 1) >> 1;
    }
    return (magnitude ^ negative) - negative;
}

WEFT_INLINE uint64_t float_of_count(uint64_t count, size_t size, uint32_t exact_from)
{
    uint64_t one = (uint64_t)1 << fraction_bits(size);
    uint64_t sign = count & float_sign(size);
    uint64_t magnitude = (!sign ? count : exact_from ? 0 - count : ~count) & (float_sign(size) - 1);
    if (!exact_from || !magnitude)
        return sign | magnitude;
    uint32_t shift = magnitude < one ? fraction_bits(size) + 1 - weft_bit_length(magnitude) : 0;
    return sign | ((magnitude << shift) + (exact_from - 1 - shift) * one);
}

/* ---- The layout */

enum { DEEPEST_LEAF = 40 }; /* more than a schema may nest */

typedef struct ImageLayout {
    WeftCodec *codec;
    const WeftRowKeys *keys;
    uint32_t rule;
    uint32_t depth;
    uint32_t first_rules[DEEPEST_LEAF]; /* of each element that is open */
} ImageLayout;

static WeftLeafRule rule_for_float(const WeftField *field, double step)
{
    WeftLeafRule rule = {.field = field, .span = UINT64_MAX, .moves = true};
    if (step > 0) {
        uint32_t exponent = (uint32_t)((WeftBits){.f64 = step}.u64 >> 52);
        rule.exact_from = exponent - (field->size == 4 ? 1023 - 127 : 0) + fraction_bits(field->size);
        uint64_t most = count_of_float(float_sign(field->size) - 1, field->size, rule.exact_from);
        rule.least = 0 - most;
        rule.span = 2 * most;
    }
    return rule;
}

static WeftLeafRule rule_for_field(const WeftField *field, double step, const WeftRowKeys *keys)
{
    if (weft_kind_is_float(field->kind))
        return rule_for_float(field, step);
    WeftLeafRule rule = {.field = field};
    if (field->kind == WEFT_KIND_BOOL) {
        rule.span = 1;
    } else if (field->kind == WEFT_KIND_ENUM) {
        rule.span = field->type->enumerator_count - 1;
    } else if (field->kind == WEFT_KIND_FLAGS) {
        rule.span = ~weft_unnamed_flags(UINT64_MAX, field->type->enumerator_count);
    } else if (field->kind == WEFT_KIND_REFERENCE) {
        rule.span = weft_keys_for(keys, field)->count;
    } else if (field->kind != WEFT_KIND_STRING) {
        rule.span = UINT64_MAX >> (64 - 8 * field->size);
        rule.least = weft_kind_is_signed(field->kind) ? ~(rule.span >> 1) : 0;
        rule.moves = field->kind != WEFT_KIND_ENTITY && field->kind != WEFT_KIND_CHAR;
    }
    return rule;
}

/* Before the codec has its arrays, this only counts. */
static void lay_out_leaf(ImageLayout *layout, const WeftElement *element)
{
    WeftCodec *codec = layout->codec;
    const WeftField *field = element->field;
    bool is_text = field->kind == WEFT_KIND_STRING;
    WeftCodecLeaf leaf = {.offset = (uint32_t)element->offset,
                          .word = codec->words,
                          .rule = layout->rule++,
                          .kind = (uint8_t)field->kind,
                          .is_wide = !is_text && field->size == 8};
    if (codec->leaves) {
        double step = 0;
        for (; element && weft_kind_is_float(field->kind); element = element->outer) {
            step = step > 0 ? step : element->field->step;
            leaf.smooth |= element->field->smooth;
        }
        codec->leaves[codec->leaf_count] = leaf;
        codec->rules[leaf.rule] = rule_for_field(field, step, layout->keys);
        if (field->kind == WEFT_KIND_ENTITY)
            codec->entities[codec->entity_count] = leaf.word;
    }
    codec->leaf_count++;
    codec->is_words &= !is_text && !leaf.is_wide;
    codec->entity_count += field->kind == WEFT_KIND_ENTITY;
    codec->words += is_text ? (uint32_t)weft_text_words(field) : 1U + leaf.is_wide;
}

static WeftVisit open_element(void *context, const WeftElement *element)
{
    ImageLayout *layout = context;
    layout->first_rules[layout->depth++] = layout->rule;
    if (element->field->kind != WEFT_KIND_STRUCT)
        lay_out_leaf(layout, element);
    return WEFT_VISIT_NEXT;
}

static void close_element(void *context, const WeftElement *element)
{
    ImageLayout *layout = context;
    layout->depth--;
    if (element->index + 1 < element->field->count)
        layout->rule = layout->first_rules[layout->depth];
}

static void lay_out_image(WeftCodec *codec, const WeftManager *manager, const WeftType *type)
{
    static const WeftField target = {.kind = WEFT_KIND_ENTITY, .size = sizeof(WeftEntity), .count = 1};
    static const WeftVisitor visitor = {WEFT_ALL_KINDS, true, open_element, close_element};
    ImageLayout layout = {.codec = codec, .keys = manager->row_keys};
    codec->words = codec->leaf_count = codec->entity_count = 0;
    if (codec->linked)
        lay_out_leaf(&layout, &(WeftElement){.field = &target});
    if (type)
        weft_fields_walk(type, &visitor, &layout);
    codec->rule_count = layout.rule;
}

bool weft_codec_init(WeftCodec *codec, WeftManager *manager, const WeftType *type, bool linked)
{
    *codec = (WeftCodec){.linked = linked, .is_words = true};
    if (type && type->field_count && type->fields->kind == WEFT_KIND_LIST) {
        type = type->fields->type;
        codec->is_list = true;
        codec->max_count = type->max_count;
    }
    codec->value_size = type ? type->size : 0;
    lay_out_image(codec, manager, type);
    /* With one to spare, none is NULL. */
    if (!WEFT_GROW(manager, codec->leaves, codec->leaf_count + 1) ||
        !WEFT_GROW(manager, codec->rules, codec->rule_count + 1) ||
        !WEFT_GROW(manager, codec->models, codec->rule_count + 1) ||
        !WEFT_GROW(manager, codec->entities, codec->entity_count + 1) ||
        !WEFT_GROW(manager, codec->blank, codec->words + 1) ||
        !WEFT_GROW(manager, codec->previous, codec->words + 1)) {
        weft_codec_free(codec, manager->memory);
        return false;
    }
    lay_out_image(codec, manager, type);
    if (type && type->defaults)
        weft_codec_pack(codec, type->defaults, codec->blank);
    for (uint32_t i = 0; type && !type->defaults && i < codec->leaf_count; i++) {
        const WeftCodecLeaf *leaf = &codec->leaves[i];
        const WeftType *names = codec->rules[leaf->rule].field->type;
        if (leaf->kind == WEFT_KIND_ENUM)
            weft_leaf_set(leaf, codec->blank, weft_enumerator_of(names, 0) % names->enumerator_count);
    }
    return true;
}

void weft_codec_free(WeftCodec *codec, WeftMemory *memory)
{
    void *const arrays[] = {codec->leaves,   codec->rules, codec->models,
                            codec->entities, codec->blank, codec->previous};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        weft_release(memory, arrays[i]);
    *codec = (WeftCodec){0};
}

/* ---- Values */

static void pack_text(const WeftField *field, const unsigned char *text, uint32_t *words)
{
    memset(words, 0, weft_text_words(field) * sizeof *words);
    for (size_t i = 0; i + 1 < field->size && text[i]; i++)
        weft_text_add_byte(words, i, text[i]);
}

/* A size that is no constant would make it a call of memcpy. */
WEFT_INLINE uint64_t load_number(const unsigned char *from, size_t size)
{
    return size == 1   ? weft_native_get(from, 1)
           : size == 2 ? weft_native_get(from, 2)
           : size == 4 ? weft_native_get(from, 4)
                       : weft_native_get(from, 8);
}

WEFT_INLINE uint64_t pack_number(const WeftLeafRule *rule, const unsigned char *from)
{
    const WeftField *field = rule->field;
    uint64_t bits = load_number(from, field->size);
    switch (field->kind) {
    case WEFT_KIND_F64:
        return count_of_float(bits, 8, rule->exact_from);
    case WEFT_KIND_BOOL:
        return bits != 0;
    case WEFT_KIND_ENUM:
        bits = weft_enumerator_of(field->type, bits);
        return bits <= rule->span ? bits : 0;
    case WEFT_KIND_FLAGS:
        return bits & rule->span;
    case WEFT_KIND_REFERENCE:
        return bits <= rule->span ? bits : 0;
    default:
        return rule->least ? (uint64_t)weft_sign_extend(bits, field->size) : bits;
    }
}

void weft_codec_pack(const WeftCodec *codec, const void *value, uint32_t *image)
{
    const WeftCodecLeaf *end = codec->leaves + codec->leaf_count;
    for (const WeftCodecLeaf *leaf = codec->leaves + codec->linked; leaf < end; leaf++) {
        const WeftLeafRule *rule = &codec->rules[leaf->rule];
        const unsigned char *from = (const unsigned char *)value + leaf->offset;
        if (leaf->kind == WEFT_KIND_F32)
            image[leaf->word] = (uint32_t)count_of_float(weft_native_get(from, 4), 4, rule->exact_from);
        else if (leaf->kind == WEFT_KIND_STRING)
            pack_text(rule->field, from, image + leaf->word);
        else
            weft_leaf_set(leaf, image, pack_number(rule, from));
    }
}

void weft_codec_unpack(const WeftCodec *codec, const uint32_t *image, void *value)
{
    const WeftCodecLeaf *end = codec->leaves + codec->leaf_count;
    for (const WeftCodecLeaf *leaf = codec->leaves + codec->linked; leaf < end; leaf++) {
        const WeftLeafRule *rule = &codec->rules[leaf->rule];
        const WeftField *field = rule->field;
        unsigned char *to = (unsigned char *)value + leaf->offset;
        uint64_t number = weft_leaf_get(leaf, image);
        if (leaf->kind == WEFT_KIND_F32) {
            weft_native_put(to, float_of_count(number, 4, rule->exact_from), 4);
        } else if (leaf->kind == WEFT_KIND_F64) {
            weft_native_put(to, float_of_count(number, 8, rule->exact_from), 8);
        } else if (leaf->kind == WEFT_KIND_ENUM) {
            weft_native_put(to, (uint64_t)field->type->enumerators[number].value, field->size);
        } else if (leaf->kind != WEFT_KIND_STRING) {
            weft_native_put(to, number, field->size);
        } else {
            for (size_t i = 0; i < field->size; i++)
                to[i] = weft_text_byte(image + leaf->word, i);
        }
    }
}
