/* Values as a server sends them. A value is packed into an image: words that mean the same on every machine,
 * with floats rounded to their steps, and nothing that is transient, opaque or padding. Both sides keep the
 * same images, so nothing drifts. An image is sent as its difference from what the receiver's older ones
 * predict. */
#ifndef WEFT_REPLICATION_CODEC_H
#define WEFT_REPLICATION_CODEC_H

#include "base/memory.h"
#include "modules/replication/codes.h"

#include <weft/internal/world.h>

/* One number, string or other element that has no fields. */
typedef struct WeftCodecLeaf {
    uint32_t offset; /* in the value */
    uint32_t word;   /* its first in the image */
    uint32_t rule;   /* which the elements of an array share */
    uint8_t kind;    /* a WeftKind */
    bool smooth;
    bool is_wide; /* a number of two words, the low one first */
} WeftCodecLeaf;

typedef struct WeftLeafRule {
    const WeftField *field;
    uint64_t least; /* a valid number is from this to this plus `span`, wrapping at its width */
    uint64_t span;
    uint32_t
        exact_from; /* of a float with a step: the biased exponent from which none needs rounding; else 0 */
    bool moves;     /* it is a quantity, which may go on as it went */
} WeftLeafRule;

/* What the receiver has of a leaf. The remainders in each case have sizes of their own. */
typedef enum WeftLeafPast {
    WEFT_PAST_NONE,
    WEFT_PAST_ONCE,
    WEFT_PAST_STILL,
    WEFT_PAST_MOVING,
    WEFT_PASTS
} WeftLeafPast;

/* What one packet has shown of a rule's leaves so far. */
typedef struct WeftLeafModel {
    WeftCode remainders[WEFT_PASTS];
    int32_t doubt[WEFT_PASTS]; /* above zero, the bolder guess has lately been the worse */
} WeftLeafModel;

typedef struct WeftCodec {
    uint32_t words;     /* of an image */
    uint32_t *blank;    /* the image of the defaults */
    uint32_t *entities; /* the first word of each handle */
    uint32_t entity_count;
    WeftCodecLeaf *leaves;
    uint32_t leaf_count;
    size_t value_size;
    bool is_list;     /* and then all else here is about one item */
    size_t max_count; /* of items; 0: no limit */
    bool linked;
    bool is_words; /* each leaf is a number of one word */

    WeftLeafRule *rules;
    uint32_t rule_count;
    WeftLeafModel *models; /* by rule */
    WeftCode leaf_runs;
    WeftCode item_runs;
    uint32_t *previous; /* the packet's last image that had no baseline */
    bool has_previous;
} WeftCodec;

/* If it is `linked`, an image starts with a target's handle, which packing and unpacking leave alone, and
 * `type` may be NULL. A reference may name the rows that the world has now. False: out of memory, not yet
 * reported. */
bool weft_codec_init(WeftCodec *codec, WeftManager *manager, const WeftType *type, bool linked);
void weft_codec_free(WeftCodec *codec, WeftMemory *memory);

/* ---- Values and images */

/* What a field's type does not allow is left out: an enum becomes its first value, and a string is cut to
 * fit. */
void weft_codec_pack(const WeftCodec *codec, const void *value, uint32_t *image);
/* Leaves transient and opaque fields alone. */
void weft_codec_unpack(const WeftCodec *codec, const uint32_t *image, void *value);

WEFT_INLINE WeftEntity weft_image_entity(const uint32_t *at)
{
    return (uint64_t)at[1] << 32 | at[0];
}

WEFT_INLINE void weft_image_set_entity(uint32_t *at, WeftEntity entity)
{
    at[0] = (uint32_t)entity;
    at[1] = (uint32_t)(entity >> 32);
}

WEFT_INLINE uint64_t weft_leaf_get(const WeftCodecLeaf *leaf, const uint32_t *image)
{
    return leaf->is_wide ? weft_image_entity(image + leaf->word) : image[leaf->word];
}

WEFT_INLINE void weft_leaf_set(const WeftCodecLeaf *leaf, uint32_t *image, uint64_t number)
{
    if (leaf->is_wide)
        weft_image_set_entity(image + leaf->word, number);
    else
        image[leaf->word] = (uint32_t)number;
}

/* A string's bytes go four to a word, lowest first. Its terminator is there, and all after that is zero. */
static inline unsigned char weft_text_byte(const uint32_t *words, size_t index)
{
    return (unsigned char)(words[index / 4] >> index % 4 * 8);
}

static inline void weft_text_add_byte(uint32_t *words, size_t index, unsigned char byte)
{
    words[index / 4] |= (uint32_t)byte << index % 4 * 8;
}

static inline size_t weft_text_words(const WeftField *field)
{
    return (field->size + 3) / 4;
}

/* ---- Images and bits */

/* Images that both sides have. */
typedef struct WeftBaseline {
    const uint32_t *last;    /* or NULL */
    const uint32_t *earlier; /* or NULL */
    uint32_t ahead;          /* ticks from the last to the new one */
    uint32_t apart;          /* and from the earlier to the last */
} WeftBaseline;

/* The codes adapt, so both sides call this at the start of each packet or message. */
void weft_codec_restart(WeftCodec *codec);

void weft_codec_put(WeftCodec *codec, WeftBitWriter *out, const uint32_t *image, const WeftBaseline *from);
/* False if the bits are too few or make no valid value. `image` is none of the baseline's. */
bool weft_codec_get(WeftCodec *codec, WeftBitReader *in, uint32_t *image, const WeftBaseline *from);

/* A list is its items' images in a row. */
void weft_codec_put_list(WeftCodec *codec, WeftBitWriter *out, const uint32_t *items, size_t count,
                         const uint32_t *last, size_t last_count);
/* The reader takes the count, makes room, and takes the items. A count that is accepted is within the list's
 * limit, and above `last_count` by no more than there are bits left. */
bool weft_codec_get_count(const WeftCodec *codec, WeftBitReader *in, size_t last_count, size_t *count);
bool weft_codec_get_list(WeftCodec *codec, WeftBitReader *in, uint32_t *items, size_t count,
                         const uint32_t *last, size_t last_count);

#endif
