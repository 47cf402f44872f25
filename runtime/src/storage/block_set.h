/* Sets of blocks, as bits. */
#ifndef WEFT_BLOCK_SET_H
#define WEFT_BLOCK_SET_H

#include <weft/internal/access.h>

#define WEFT_NO_BLOCK UINT32_MAX

static inline uint32_t weft_words_for(uint32_t bits)
{
    return (bits + 63) / 64;
}

static inline void weft_block_set_add(WeftBlockSet *set, uint32_t block)
{
    set->words[block / 64] |= weft_bit(block);
    if (block / 64 < set->first_word || set->first_word == set->end_word)
        set->first_word = block / 64;
    if (block / 64 >= set->end_word)
        set->end_word = block / 64 + 1;
}

static inline void weft_block_set_remove(WeftBlockSet *set, uint32_t block)
{
    set->words[block / 64] &= ~weft_bit(block);
}

/* The lowest member, or WEFT_NO_BLOCK. */
static inline uint32_t weft_block_set_first(WeftBlockSet *set)
{
    for (; set->first_word < set->end_word; set->first_word++) {
        if (set->words[set->first_word])
            return set->first_word * 64 + weft_lowest_bit(set->words[set->first_word]);
    }
    set->first_word = set->end_word = 0;
    return WEFT_NO_BLOCK;
}

#endif
