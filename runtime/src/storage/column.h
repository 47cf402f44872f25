/* A column's masks and chunks. Nothing here runs a callback. */
#ifndef WEFT_COLUMN_H
#define WEFT_COLUMN_H

#include <weft/internal/stamps.h>

/* Sets of blocks, as bits. */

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

#define WEFT_NO_COLUMN UINT32_MAX

/* Follows a slab's chunks, and puts it on its column's list. */
typedef struct WeftSlab {
    struct WeftSlab *older;
    void *start;
} WeftSlab;

/* Frees all that a column holds. It is of no use afterwards. */
void weft_column_release(struct WeftMemory *memory, const WeftColumn *column);

/* Gives stamps room for that many blocks. False: out of memory, not yet reported. */
bool weft_stamps_grow(WeftManager *manager, WeftStamps *stamps, uint32_t blocks);
void weft_stamps_release(struct WeftMemory *memory, const WeftStamps *stamps);

/* The slow part of weft_column_stamp. */
void weft_column_stamp_now(WeftManager *manager, WeftComponentId id, uint32_t block, uint64_t mask);

/* For a module that changes the value of a member of its tracked column, in any world. */
static inline void weft_column_stamp(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (WEFT_UNLIKELY(weft_view(manager, id)->stamped))
        weft_column_stamp_now(manager, id, slot / 64, weft_bit(slot));
}

/* These four return false when out of memory, and leave the report to the caller. */
bool weft_column_grow(WeftManager *manager, WeftComponentId id, uint32_t length);

/* Afterwards that many cells can have members at once, with no further allocation for their values. */
bool weft_column_reserve(WeftManager *manager, WeftComponentId id, uint32_t chunks);

/* Gives the column a cell in this block, and that cell a chunk if the column has values. */
bool weft_column_ensure_chunk(WeftManager *manager, WeftComponentId id, uint32_t block);

/* The same for the blocks of several entities at once: `also`, unless it is none, and the others. A second
 * call of that one could take the first block's chunk, if it is still empty. */
bool weft_column_ensure_chunks(WeftManager *manager, WeftComponentId id, const WeftEntity *entities,
                               size_t count, WeftEntity also);

/* For a boxed column: afterwards it has that many boxes in all. False as above. */
bool weft_boxes_reserve(WeftManager *manager, WeftComponentId id, uint32_t count);
/* Afterwards it has a box for one more member. */
bool weft_boxes_make_room(WeftManager *manager, WeftComponentId id);
/* Gives a box to each of these members that has none. There are enough. */
void weft_boxes_give(WeftColumn *column, uint32_t block, uint64_t mask);
void weft_boxes_release(struct WeftMemory *memory, const WeftColumn *column);

/* For other keepers of boxes. A list runs through its boxes, and one that is popped is not empty. A chunk may
 * be NULL. */
void *weft_box_allocate(struct WeftMemory *memory, const WeftType *type);
void weft_box_push(void **list, void *box);
void *weft_box_pop(void **list);
void weft_box_list_release(struct WeftMemory *memory, void *list);
void weft_box_chunk_release(struct WeftMemory *memory, void *const *chunk);

/* What a chunk takes. */
static inline size_t weft_chunk_size(size_t value_size)
{
    return 64 * (WEFT_IS_BOXED(value_size) ? sizeof(void *) : value_size);
}

/* Reports that it is at its capacity, and returns false. */
bool weft_column_fail_full(const WeftManager *manager, WeftComponentId id);
/* The slow part of weft_column_make_room. */
bool weft_column_prepare(WeftManager *manager, WeftComponentId id, uint32_t block);

/* Call _open when a cell's mask stops being zero. Call _close when it becomes zero, and when the last of its
 * values stops lingering. */
void weft_column_open(WeftManager *manager, WeftComponentId id, uint32_t block);
void weft_column_close(WeftManager *manager, WeftComponentId id, uint32_t block);

/* The first column from `from` on in which the slot is a member or lingers, or WEFT_NO_COLUMN. */
WeftComponentId weft_column_next(const WeftManager *manager, uint32_t slot, WeftComponentId from);

static inline uint64_t *weft_used_columns(const WeftManager *manager, uint32_t block)
{
    return manager->used_columns + (size_t)block * manager->used_words;
}

/* Goes through the columns in use in a block, while no callback runs. */
typedef struct WeftBlockColumns {
    const uint64_t *word;
    const uint64_t *last;
    uint64_t bits;
    WeftComponentId base;
    WeftComponentId id;
} WeftBlockColumns;

WEFT_INLINE WeftBlockColumns weft_columns_in(const WeftManager *manager, uint32_t block)
{
    const uint64_t *first = weft_used_columns(manager, block);
    return (WeftBlockColumns){first, first + manager->used_words - 1, *first, 0, 0};
}

WEFT_INLINE bool weft_columns_next(WeftBlockColumns *each)
{
    for (; !each->bits; each->base += 64) {
        if (each->word == each->last)
            return false;
        each->bits = *++each->word;
    }
    each->id = each->base + weft_lowest_bit(each->bits);
    each->bits &= each->bits - 1;
    return true;
}

static inline void weft_column_add_handler(WeftManager *manager, WeftComponentId id)
{
    weft_column(manager, id)->handlers++;
    manager->handled_columns |= weft_bit(id);
}

/* False also where there is room, but that is not plain to see. */
static inline bool weft_column_has_room(const WeftManager *manager, WeftComponentId id, uint32_t block)
{
    const WeftColumn *column = weft_view(manager, id);
    return weft_mask(manager, id, block) && column->count < column->limit && !column->boxed;
}

/* Makes room for one more member in the block, or reports why there is none. */
static inline bool weft_column_make_room(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    return weft_column_has_room(manager, id, block) || weft_column_prepare(manager, id, block);
}

/* The slow part of weft_column_insert. */
void weft_column_finish_insert(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* The column has room for the slot, which is no member yet. */
static inline void weft_column_insert(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    WeftColumn *column = weft_column(manager, id);
    WeftCell *cell = &column->cells[slot / 64];
    uint64_t before = cell->mask;
    cell->mask = before | weft_bit(slot);
    column->count++;
    if (WEFT_UNLIKELY(!before))
        weft_column_open(manager, id, slot / 64);
    if (WEFT_UNLIKELY(column->boxed || column->stamped))
        weft_column_finish_insert(manager, id, slot);
}

/* The slot is a member. */
static inline void weft_column_erase(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    WeftColumn *column = weft_column(manager, id);
    WeftCell *cell = &column->cells[slot / 64];
    cell->mask &= ~weft_bit(slot);
    column->count--;
    if (WEFT_UNLIKELY(!cell->mask))
        weft_column_close(manager, id, slot / 64);
    weft_column_stamp(manager, id, slot);
}

/* The same two for several slots of a block. Adding takes a chunk that is there already, of a column that is
 * not boxed. */

static inline void weft_column_insert_all(WeftManager *manager, WeftComponentId id, uint32_t block,
                                          uint64_t mask)
{
    WeftColumn *column = weft_column(manager, id);
    if (!column->cells[block].mask)
        weft_column_open(manager, id, block);
    column->cells[block].mask |= mask;
    column->count += weft_bit_count(mask);
    if (WEFT_UNLIKELY(column->stamped))
        weft_column_stamp_now(manager, id, block, mask);
}

static inline void weft_column_erase_all(WeftManager *manager, WeftComponentId id, uint32_t block,
                                         uint64_t mask)
{
    WeftColumn *column = weft_column(manager, id);
    column->cells[block].mask &= ~mask;
    column->count -= weft_bit_count(mask);
    if (!column->cells[block].mask)
        weft_column_close(manager, id, block);
    if (WEFT_UNLIKELY(column->stamped) && mask)
        weft_column_stamp_now(manager, id, block, mask);
}

#endif
