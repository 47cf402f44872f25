/* Images to and from bits. Each number is guessed, and the remainder is sent. */
#include "modules/replication/codec.h"

enum {
    FEW_LEAVES = 8, /* an image with more is sent as runs of leaves that were guessed right */
    MOST_DOUBT = 4,
    PACE_BITS = 16
};

size_t weft_bits_put_apart(WeftBitWriter out, uint64_t value, unsigned count)
{
    weft_bits_put(&out, value, count);
    return out.at;
}

void weft_codec_restart(WeftCodec *codec)
{
    memset(codec->models, 0, codec->rule_count * sizeof *codec->models);
    codec->leaf_runs = codec->item_runs = (WeftCode){0};
    codec->has_previous = false;
}

/* ---- Guesses
 *
 * The cautious guess is the last value, or the default. The bold one is that a number goes on as it went, or
 * that a new value is like the new one before it. Each field follows whichever has done better in this
 * packet. */

typedef struct Guesser {
    WeftLeafPast past; /* but WEFT_PAST_STILL stands for WEFT_PAST_MOVING too */
    const uint32_t *cautious;
    const uint32_t *other; /* the earlier image, or the previous one */
    uint64_t pace;         /* ahead / apart */
} Guesser;

typedef struct Guess {
    uint64_t cautious;
    uint64_t bold;
    uint64_t chosen;
    WeftCode *code;
    int32_t *doubt;
} Guess;

WEFT_INLINE Guesser guesser_for(const WeftCodec *codec, const WeftBaseline *from)
{
    if (!from->last)
        return (Guesser){WEFT_PAST_NONE, codec->blank, codec->has_previous ? codec->previous : codec->blank,
                         0};
    if (!from->earlier || !from->apart || from->ahead >> PACE_BITS)
        return (Guesser){WEFT_PAST_ONCE, from->last, from->last, 0};
    return (Guesser){WEFT_PAST_STILL, from->last, from->earlier, (from->ahead << PACE_BITS) / from->apart};
}

/* It wraps at the leaf's width, and is extended by its sign. */
WEFT_INLINE uint64_t leaf_difference(bool is_wide, uint64_t a, uint64_t b)
{
    return is_wide ? a - b : (uint64_t)weft_sign_extend((uint32_t)(a - b), 4);
}

/* Rounded, and right in all the bits that the leaf has. */
WEFT_INLINE uint64_t at_pace(bool is_wide, uint64_t change, uint64_t pace)
{
    const uint64_t half = 1U << (PACE_BITS - 1);
    if (!is_wide)
        return (change * pace + half) >> PACE_BITS;
    uint64_t high = (uint64_t)weft_sign_extend(change >> PACE_BITS, 8 - PACE_BITS / 8);
    return high * pace + (((change & (2 * half - 1)) * pace + half) >> PACE_BITS);
}

WEFT_INLINE Guess guess_leaf(WeftCodec *codec, const Guesser *guesser, const WeftCodecLeaf *leaf)
{
    WeftLeafPast past = guesser->past;
    uint64_t cautious = weft_leaf_get(leaf, guesser->cautious);
    uint64_t bold = weft_leaf_get(leaf, guesser->other);
    if (past == WEFT_PAST_STILL && bold != cautious) {
        uint64_t pace = codec->rules[leaf->rule].moves ? guesser->pace : 0;
        bold = cautious + at_pace(leaf->is_wide, leaf_difference(leaf->is_wide, cautious, bold), pace);
        past = WEFT_PAST_MOVING;
    }
    WeftLeafModel *model = &codec->models[leaf->rule];
    return (Guess){cautious, bold, model->doubt[past] > 0 ? cautious : bold, &model->remainders[past],
                   &model->doubt[past]};
}

WEFT_INLINE void judge_guess(const Guess *guess, const WeftCodecLeaf *leaf, uint64_t number)
{
    uint64_t bold = weft_fold(leaf_difference(leaf->is_wide, number, guess->bold));
    uint64_t cautious = weft_fold(leaf_difference(leaf->is_wide, number, guess->cautious));
    int32_t doubt = *guess->doubt + (bold > cautious) - (bold < cautious);
    if (doubt >= -MOST_DOUBT && doubt <= MOST_DOUBT)
        *guess->doubt = doubt;
}

static void remember_new_image(WeftCodec *codec, const uint32_t *image)
{
    memcpy(codec->previous, image, codec->words * sizeof *image);
    codec->has_previous = true;
}

/* ---- Strings: how much of the old one stays, and what follows */

static size_t packed_text_length(const uint32_t *words)
{
    size_t length = 0;
    while (weft_text_byte(words, length))
        length++;
    return length;
}

static void put_packed_text(WeftBitWriter *out, const uint32_t *text, const uint32_t *old)
{
    size_t length = packed_text_length(text);
    size_t kept = 0;
    while (kept < length && weft_text_byte(text, kept) == weft_text_byte(old, kept))
        kept++;
    weft_number_put(out, kept);
    weft_number_put(out, length - kept);
    for (size_t i = kept; i < length; i++)
        weft_bits_append(out, weft_text_byte(text, i), 8);
}

static bool get_packed_text(WeftBitReader *in, const WeftField *field, uint32_t *text, const uint32_t *old)
{
    uint64_t kept = weft_number_get(in);
    uint64_t added = weft_number_get(in);
    if (kept >= field->size || added >= field->size - kept)
        return false;
    memset(text, 0, weft_text_words(field) * sizeof *text);
    for (size_t i = 0; i < kept + added; i++) {
        unsigned char byte = i < kept ? weft_text_byte(old, i) : (unsigned char)weft_bits_get(in, 8);
        if (!byte)
            return false;
        weft_text_add_byte(text, i, byte);
    }
    return true;
}

/* ---- Images */

static size_t packed_text_size(const WeftCodec *codec, const WeftCodecLeaf *leaf)
{
    return weft_text_words(codec->rules[leaf->rule].field) * sizeof(uint32_t);
}

static void put_leaves(WeftCodec *codec, WeftBitWriter *out, const uint32_t *image, Guesser guesser)
{
    bool by_runs = codec->leaf_count > FEW_LEAVES;
    uint32_t run = 0;
    const WeftCodecLeaf *end = codec->leaves + codec->leaf_count;
    for (const WeftCodecLeaf *leaf = codec->leaves; leaf < end; leaf++) {
        if (WEFT_UNLIKELY(leaf->kind == WEFT_KIND_STRING)) {
            const uint32_t *old = guesser.cautious + leaf->word;
            bool differs = memcmp(image + leaf->word, old, packed_text_size(codec, leaf)) != 0;
            if (!by_runs)
                weft_bits_append(out, differs, 1);
            else if (differs)
                weft_code_put(&codec->leaf_runs, out, run);
            if (differs)
                put_packed_text(out, image + leaf->word, old);
            run = differs ? 0 : run + 1;
            continue;
        }
        Guess guess = guess_leaf(codec, &guesser, leaf);
        uint64_t number = weft_leaf_get(leaf, image);
        uint64_t remainder = weft_fold(leaf_difference(leaf->is_wide, number, guess.chosen));
        judge_guess(&guess, leaf, number);
        if (by_runs && remainder)
            weft_code_put(&codec->leaf_runs, out, run);
        if (!by_runs || remainder)
            weft_code_put(guess.code, out, remainder - by_runs);
        run = remainder ? 0 : run + 1;
    }
    if (by_runs && run)
        weft_code_put(&codec->leaf_runs, out, run);
}

/* What put_leaves does, for the usual image: a few numbers of one word each. */
WEFT_INLINE void put_words(WeftCodec *codec, WeftBitWriter *out, const uint32_t *image,
                           const Guesser *guesser)
{
    WeftBitWriter writer = *out;
    for (uint32_t word = 0, words = codec->words; word < words; word++) {
        const WeftCodecLeaf leaf = {.word = word, .rule = codec->leaves[word].rule};
        Guess guess = guess_leaf(codec, guesser, &leaf);
        judge_guess(&guess, &leaf, image[word]);
        weft_code_put(guess.code, &writer, weft_fold(leaf_difference(false, image[word], guess.chosen)));
    }
    out->at = writer.at;
}

void weft_codec_put(WeftCodec *codec, WeftBitWriter *out, const uint32_t *image, const WeftBaseline *from)
{
    const Guesser guesser = guesser_for(codec, from);
    if (codec->is_words && codec->leaf_count <= FEW_LEAVES)
        put_words(codec, out, image, &guesser);
    else
        put_leaves(codec, out, image, guesser);
    if (!from->last)
        remember_new_image(codec, image);
}

/* `is_sent`: bits for it follow, as it is in no run. */
static bool get_leaf(WeftCodec *codec, WeftBitReader *in, uint32_t *image, const Guesser *guesser,
                     const WeftCodecLeaf *leaf, bool is_sent)
{
    const WeftLeafRule *rule = &codec->rules[leaf->rule];
    bool by_runs = codec->leaf_count > FEW_LEAVES;
    if (leaf->kind == WEFT_KIND_STRING) {
        if (by_runs ? is_sent : weft_bits_get(in, 1) != 0)
            return get_packed_text(in, rule->field, image + leaf->word, guesser->cautious + leaf->word);
        memcpy(image + leaf->word, guesser->cautious + leaf->word, packed_text_size(codec, leaf));
        return true;
    }
    Guess guess = guess_leaf(codec, guesser, leaf);
    uint64_t number = guess.chosen + (is_sent ? weft_unfold(weft_code_get(guess.code, in) + by_runs) : 0);
    judge_guess(&guess, leaf, number);
    weft_leaf_set(leaf, image, number);
    return (leaf->is_wide ? number - rule->least : (uint32_t)(number - rule->least)) <= rule->span;
}

bool weft_codec_get(WeftCodec *codec, WeftBitReader *in, uint32_t *image, const WeftBaseline *from)
{
    const Guesser guesser = guesser_for(codec, from);
    for (uint32_t next = 0; next < codec->leaf_count;) {
        uint64_t run = codec->leaf_count > FEW_LEAVES ? weft_code_get(&codec->leaf_runs, in) : 0;
        if (run > codec->leaf_count - next)
            return false;
        for (uint32_t sent = next + (uint32_t)run; next <= sent && next < codec->leaf_count; next++) {
            if (!get_leaf(codec, in, image, &guesser, &codec->leaves[next], next == sent))
                return false;
        }
    }
    if (!from->last)
        remember_new_image(codec, image);
    return !weft_bits_overran(in);
}

/* ---- Lists: the count, and how many items at the end are as they were. Of those before them, the ones that
 * take an old item's place go as runs of equal items and differences, and the rest as new ones. */

static bool same_item(const WeftCodec *codec, const uint32_t *items, size_t index, const uint32_t *others,
                      size_t other)
{
    return memcmp(items + index * codec->words, others + other * codec->words,
                  codec->words * sizeof *items) == 0;
}

void weft_codec_put_list(WeftCodec *codec, WeftBitWriter *out, const uint32_t *items, size_t count,
                         const uint32_t *last, size_t last_count)
{
    size_t shared = count < last_count ? count : last_count;
    size_t head = 0;
    size_t tail = 0;
    while (head < shared && same_item(codec, items, head, last, head))
        head++;
    while (head + tail < shared && same_item(codec, items, count - 1 - tail, last, last_count - 1 - tail))
        tail++;
    weft_number_put(out, weft_fold((uint64_t)count - last_count));
    if (shared)
        weft_number_put(out, tail);
    size_t run = head;
    for (size_t i = head; i < shared - tail; i++) {
        if (same_item(codec, items, i, last, i)) {
            run++;
            continue;
        }
        weft_code_put(&codec->item_runs, out, run);
        weft_codec_put(codec, out, items + i * codec->words,
                       &(WeftBaseline){.last = last + i * codec->words});
        run = 0;
    }
    if (run)
        weft_code_put(&codec->item_runs, out, run);
    for (size_t i = shared - tail; i < count - tail; i++)
        weft_codec_put(codec, out, items + i * codec->words, &(WeftBaseline){0});
}

bool weft_codec_get_count(const WeftCodec *codec, WeftBitReader *in, size_t last_count, size_t *count)
{
    uint64_t claimed = last_count + weft_unfold(weft_number_get(in));
    if (weft_bits_overran(in) || claimed > (uint64_t)last_count + (8 * in->size - in->at) ||
        claimed > (codec->max_count ? codec->max_count : INT32_MAX))
        return false;
    *count = (size_t)claimed;
    return true;
}

static void copy_old_items(const WeftCodec *codec, uint32_t *items, size_t index, const uint32_t *last,
                           size_t old, size_t count)
{
    if (count)
        memcpy(items + index * codec->words, last + old * codec->words, count * codec->words * sizeof *items);
}

bool weft_codec_get_list(WeftCodec *codec, WeftBitReader *in, uint32_t *items, size_t count,
                         const uint32_t *last, size_t last_count)
{
    size_t shared = count < last_count ? count : last_count;
    uint64_t claimed = shared ? weft_number_get(in) : 0;
    if (claimed > shared)
        return false;
    size_t tail = (size_t)claimed;
    copy_old_items(codec, items, count - tail, last, last_count - tail, tail);
    for (size_t i = 0; i < shared - tail; i++) {
        uint64_t run = weft_code_get(&codec->item_runs, in);
        if (run > shared - tail - i)
            return false;
        copy_old_items(codec, items, i, last, i, (size_t)run);
        i += (size_t)run;
        if (i < shared - tail && !weft_codec_get(codec, in, items + i * codec->words,
                                                 &(WeftBaseline){.last = last + i * codec->words}))
            return false;
    }
    for (size_t i = shared - tail; i < count - tail; i++) {
        if (!weft_codec_get(codec, in, items + i * codec->words, &(WeftBaseline){0}))
            return false;
    }
    return !weft_bits_overran(in);
}
