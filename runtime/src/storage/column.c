/* Getting and freeing the memory of a column. */
#include "storage/column.h"

#include "base/error.h"
#include "base/memory.h"
#include "value/fields.h"

#include <string.h>

bool weft_column_grow(WeftManager *manager, WeftComponentId id, uint32_t length)
{
    WeftColumn *column = weft_column(manager, id);
    if (length <= column->length)
        return true;
    if (!WEFT_GROW(manager, column->cells, length) ||
        !WEFT_GROW(manager, column->summary, weft_words_for(length)) ||
        !WEFT_GROW(manager, column->idle.words, weft_words_for(length)) ||
        (manager->has_callbacks && !WEFT_GROW(manager, column->marks, length)) ||
        (column->stamped && !weft_stamps_grow(manager, &column->stamps, length)))
        return false;
    column->length = length;
    return true;
}

static size_t slab_align(const WeftColumnInfo *info)
{
    return info->type && info->type->align > WEFT_CACHE_LINE ? info->type->align : WEFT_CACHE_LINE;
}

static void *take_fresh(WeftFreshChunks *run, const WeftColumnInfo *info)
{
    void *chunk = run->first;
    run->first += weft_chunk_size(info->size);
    run->count--;
    if (WEFT_IS_BOXED(info->size))
        memset(chunk, 0, weft_chunk_size(info->size));
    else if (info->holes_are_read)
        weft_fill_defaults(chunk, 64, info->type->defaults, info->size);
    return chunk;
}

/* Each entity type cuts its chunks from a run of its own, as a loop over every other chunk wastes the
 * prefetcher's work. One that has run out takes half of the longest. Returns an empty run if all are. */
static WeftFreshChunks *run_for(WeftColumn *column, WeftTypeId type, size_t size)
{
    WeftFreshChunks *own = &column->fresh[type % WEFT_FRESH_RUNS];
    if (own->count)
        return own;
    WeftFreshChunks *longest = own;
    for (WeftFreshChunks *run = column->fresh; run < column->fresh + WEFT_FRESH_RUNS; run++)
        longest = run->count > longest->count ? run : longest;
    if (longest->count) {
        own->count = (longest->count + 1) / 2;
        longest->count -= own->count;
        own->first = longest->first + (size_t)longest->count * weft_chunk_size(size);
    }
    return own;
}

static void give_chunk(WeftColumn *column, uint32_t block, void *chunk)
{
    column->cells[block].chunk = chunk;
    weft_block_set_add(&column->idle, block);
}

/* One slab per column: chunks of several types interleaved defeat the prefetcher. */
static bool add_slab(WeftManager *manager, WeftComponentId id, size_t bytes, WeftTypeId type)
{
    WeftColumn *column = weft_column(manager, id);
    const WeftColumnInfo *info = &manager->schema->columns[id];
    unsigned char *slab = bytes < SIZE_MAX / 2
                              ? weft_allocate(manager->memory, bytes + sizeof(WeftSlab), slab_align(info))
                              : NULL;
    if (!slab)
        return false;
    *(WeftSlab *)(slab + bytes) = (WeftSlab){column->slabs, slab};
    column->slabs = (WeftSlab *)(slab + bytes);
    for (uint32_t block = 0; run_for(column, 0, info->size)->count && block < column->length; block++) {
        if (!column->cells[block].chunk)
            give_chunk(column, block, take_fresh(column->fresh, info));
    }
    uint32_t chunks = (uint32_t)(bytes / weft_chunk_size(info->size));
    column->fresh[type % WEFT_FRESH_RUNS] = (WeftFreshChunks){slab, chunks};
    column->chunk_count += chunks;
    return true;
}

/* Slabs double until they fill a large page, which bounds the waste, and stop short at what the world
 * expects. */
static size_t next_slab_bytes(const WeftManager *manager, WeftComponentId id)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    size_t chunk = weft_chunk_size(info->size);
    size_t page = WEFT_LARGE_PAGE - weft_overhead(slab_align(info)) - sizeof(WeftSlab);
    size_t chunks = weft_view(manager, id)->chunk_count;
    if (chunks == 0)
        return chunk;
    size_t bytes = chunks * chunk < page ? chunks * chunk : page;
    size_t expected = chunks < manager->hinted_blocks ? manager->hinted_blocks : manager->block_limit;
    return chunks < expected && expected - chunks < bytes / chunk ? (expected - chunks) * chunk : bytes;
}

bool weft_column_reserve(WeftManager *manager, WeftComponentId id, uint32_t chunks)
{
    const WeftColumn *column = weft_view(manager, id);
    size_t size = manager->schema->columns[id].size;
    if (!size || chunks <= column->chunk_count)
        return true;
    /* With that many cells, each chunk left in the old slab finds one. */
    return chunks <= SIZE_MAX / weft_chunk_size(size) && weft_column_grow(manager, id, chunks) &&
           add_slab(manager, id, (size_t)(chunks - column->chunk_count) * weft_chunk_size(size), 0);
}

bool weft_column_ensure_chunk(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    WeftColumn *column = weft_column(manager, id);
    if (block >= column->length) {
        uint32_t most = weft_view(manager, WEFT_ENTITIES)->length;
        if (!weft_column_grow(manager, id, block < most / 2 ? 2 * block + 1 : most))
            return false;
    }
    size_t size = manager->schema->columns[id].size;
    if (!size || column->cells[block].chunk)
        return true;
    WeftTypeId type = manager->block_types[block];
    if (!run_for(column, type, size)->count) {
        uint32_t idle = weft_block_set_first(&column->idle);
        if (idle != WEFT_NO_BLOCK) {
            weft_block_set_remove(&column->idle, idle);
            give_chunk(column, block, column->cells[idle].chunk);
            column->cells[idle].chunk = NULL;
            return true;
        }
        if (!add_slab(manager, id, next_slab_bytes(manager, id), type))
            return false;
    }
    give_chunk(column, block, take_fresh(run_for(column, type, size), &manager->schema->columns[id]));
    return true;
}

/* Each chunk stays out of the idle set until all blocks have one. */
bool weft_column_ensure_chunks(WeftManager *manager, WeftComponentId id, const WeftEntity *entities,
                               size_t count, WeftEntity also)
{
    WeftColumn *column = weft_column(manager, id);
    size_t total = count + (also != WEFT_NO_ENTITY), done = 0;
    for (; done < total; done++) {
        uint32_t block = weft_slot(done < count ? entities[done] : also) / 64;
        if (!weft_column_ensure_chunk(manager, id, block))
            break;
        weft_block_set_remove(&column->idle, block);
    }
    for (size_t i = 0; i < done; i++) {
        uint32_t block = weft_slot(i < count ? entities[i] : also) / 64;
        if (column->cells[block].chunk && !(weft_used_columns(manager, block)[id / 64] & weft_bit(id)))
            weft_block_set_add(&column->idle, block);
    }
    return done == total;
}

bool weft_column_fail_full(const WeftManager *manager, WeftComponentId id)
{
    return weft_fail(manager, WEFT_ERROR_CAPACITY, "%s is at its capacity of %u",
                     manager->schema->columns[id].name, (unsigned)weft_view(manager, id)->limit);
}

bool weft_column_prepare(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    if (weft_view(manager, id)->count >= weft_view(manager, id)->limit)
        return weft_column_fail_full(manager, id);
    return (weft_column_ensure_chunk(manager, id, block) &&
            (!weft_view(manager, id)->boxed || weft_boxes_make_room(manager, id))) ||
           weft_out_of_memory(manager, manager->schema->columns[id].name);
}

void weft_column_finish_insert(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (weft_view(manager, id)->boxed)
        weft_boxes_give(weft_column(manager, id), slot / 64, weft_bit(slot));
    weft_column_stamp(manager, id, slot);
}

void weft_column_open(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    WeftColumn *column = weft_column(manager, id);
    column->summary[block / 64] |= weft_bit(block);
    column->outline |= weft_bit(block / 64);
    weft_block_set_remove(&column->idle, block);
    weft_used_columns(manager, block)[id / 64] |= weft_bit(id);
}

static void redraw_outline(WeftColumn *column, uint32_t bit)
{
    for (uint32_t word = bit; word * 64 < column->length; word += 64) {
        if (column->summary[word])
            return;
    }
    column->outline &= ~weft_bit(bit);
}

void weft_column_close(WeftManager *manager, WeftComponentId id, uint32_t block)
{
    WeftColumn *column = weft_column(manager, id);
    column->summary[block / 64] &= ~weft_bit(block);
    if (!column->summary[block / 64])
        redraw_outline(column, block / 64 % 64);
    if (column->marks && column->marks[block].lingering)
        return;
    weft_used_columns(manager, block)[id / 64] &= ~weft_bit(id);
    if (column->cells[block].chunk)
        weft_block_set_add(&column->idle, block);
}

WeftComponentId weft_column_next(const WeftManager *manager, uint32_t slot, WeftComponentId from)
{
    const uint64_t *used = weft_used_columns(manager, slot / 64);
    uint64_t wanted = UINT64_MAX << (from % 64);
    for (uint32_t word = from / 64; word < manager->used_words; word++, wanted = UINT64_MAX) {
        for (uint64_t bits = used[word] & wanted; bits; bits &= bits - 1) {
            WeftComponentId id = word * 64 + weft_lowest_bit(bits);
            if (weft_holds(manager, id, slot) || weft_lingers(manager, id, slot))
                return id;
        }
    }
    return WEFT_NO_COLUMN;
}

void weft_column_release(WeftMemory *memory, const WeftColumn *column)
{
    if (column->boxed)
        weft_boxes_release(memory, column);
    for (const WeftSlab *slab = column->slabs; slab;) {
        void *start = slab->start;
        slab = slab->older;
        weft_release(memory, start);
    }
    weft_release(memory, column->cells);
    weft_release(memory, column->summary);
    weft_release(memory, column->marks);
    weft_release(memory, column->idle.words);
    weft_stamps_release(memory, &column->stamps);
}

/* The boxes of large values. Removing a value only clears its bit, so its box stays with the slot until a
 * sweep finds it. */

void *weft_box_allocate(WeftMemory *memory, const WeftType *type)
{
    return weft_allocate(memory, type->size, type->align > 32 ? type->align : 32);
}

void weft_box_push(void **list, void *box)
{
    memcpy(box, list, sizeof box);
    *list = box;
}

void *weft_box_pop(void **list)
{
    void *box = *list;
    memcpy(list, box, sizeof box);
    return box;
}

void weft_box_list_release(WeftMemory *memory, void *list)
{
    while (list)
        weft_release(memory, weft_box_pop(&list));
}

void weft_box_chunk_release(WeftMemory *memory, void *const *chunk)
{
    for (size_t index = 0; chunk && index < 64; index++)
        weft_release(memory, chunk[index]);
}

static void sweep(WeftColumn *column)
{
    for (uint32_t block = 0; block < column->length; block++) {
        void **boxes = column->cells[block].chunk;
        uint64_t used = column->cells[block].mask | (column->marks ? column->marks[block].lingering : 0);
        for (uint64_t unused = boxes ? ~used : 0; unused; unused &= unused - 1) {
            void **box = &boxes[weft_lowest_bit(unused)];
            if (*box)
                weft_box_push(&column->spare_boxes, *box);
            *box = NULL;
        }
    }
}

bool weft_boxes_reserve(WeftManager *manager, WeftComponentId id, uint32_t count)
{
    WeftColumn *column = weft_column(manager, id);
    for (; column->box_count < count; column->box_count++) {
        void *box = weft_box_allocate(manager->memory, manager->schema->columns[id].type);
        if (!box)
            return false;
        weft_box_push(&column->spare_boxes, box);
    }
    return true;
}

bool weft_boxes_make_room(WeftManager *manager, WeftComponentId id)
{
    WeftColumn *column = weft_column(manager, id);
    /* A sweep visits every chunk, so it waits until it can find an eighth of the boxes, or must. */
    if (!column->spare_boxes && column->box_count - column->count > column->box_count / 8)
        sweep(column);
    if (!column->spare_boxes && !weft_boxes_reserve(manager, id, column->box_count + 1))
        sweep(column);
    return column->spare_boxes != NULL;
}

void weft_boxes_give(WeftColumn *column, uint32_t block, uint64_t mask)
{
    for (; mask; mask &= mask - 1) {
        void **box = (void **)column->cells[block].chunk + weft_lowest_bit(mask);
        if (*box)
            continue;
        if (!column->spare_boxes)
            sweep(column);
        *box = weft_box_pop(&column->spare_boxes);
    }
}

void weft_boxes_release(WeftMemory *memory, const WeftColumn *column)
{
    for (uint32_t block = 0; block < column->length; block++)
        weft_box_chunk_release(memory, column->cells[block].chunk);
    weft_box_list_release(memory, column->spare_boxes);
}
