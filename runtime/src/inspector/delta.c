/* Finding how a world differs from a mirror. */
#include "inspector/mirror.h"
#include "modules/links/links.h"
#include "state/snapshot/kept.h"

enum { LONGEST_VARINT = 10, STRIDE = 64 };

WEFT_INLINE unsigned char *put_varint(unsigned char *to, uint64_t number)
{
    for (; number >= 128; number >>= 7)
        *to++ = (unsigned char)(number | 128);
    *to++ = (unsigned char)number;
    return to;
}

static void put_step(WeftOut *out, WeftDeltaStep step, const uint64_t *numbers, size_t count)
{
    unsigned char *to = weft_out_room(out, 1 + count * LONGEST_VARINT);
    if (!to)
        return;
    *to++ = (unsigned char)step;
    for (size_t i = 0; i < count; i++)
        to = put_varint(to, numbers[i]);
    out->size = (size_t)(to - out->bytes);
}

/* The bytes that a half needs, with no branch. */
WEFT_INLINE unsigned significant_bytes(uint64_t half)
{
    return (weft_bit_length(2 * half + 1) + 6) / 8;
}

/* A bit for each of at most 64 words. A branch for each would often be guessed wrong. */
WEFT_INLINE uint64_t differing_words(const unsigned char *old, const unsigned char *now, size_t count)
{
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= (uint64_t)(weft_little_get(now + 8 * i, 8) != weft_little_get(old + 8 * i, 8)) << i;
    return differing;
}

WEFT_INLINE unsigned char *put_word(unsigned char *to, uint64_t bits, uint64_t gap)
{
    unsigned low = significant_bytes(bits & UINT32_MAX), high = significant_bytes(bits >> 32);
    *to++ = (unsigned char)(low | high << 3 | (gap < WEFT_LONG_GAP ? gap : WEFT_LONG_GAP) << 6);
    if (gap >= WEFT_LONG_GAP)
        to = put_varint(to, gap);
    weft_little_put(to, bits, 4);
    weft_little_put(to + low, bits >> 32, 4);
    return to + low + high;
}

/* Copies `count` words, and adds those that differ. The first has the number `index`, and `*next` is the
 * number after the last that was added. */
static void put_words(WeftOut *out, unsigned char *old, const unsigned char *now, size_t count,
                      uint64_t index, uint64_t *next)
{
    unsigned char *to = weft_out_room(out, count * 9 + LONGEST_VARINT + 8);
    if (!to)
        return;
    uint64_t after = *next;
    for (size_t first = 0; first < count; first += STRIDE) {
        size_t some = count - first < STRIDE ? count - first : STRIDE;
        uint64_t differing = differing_words(old + 8 * first, now + 8 * first, some);
        for (; differing; differing &= differing - 1) {
            size_t i = first + weft_lowest_bit(differing);
            uint64_t word = weft_little_get(now + 8 * i, 8), bits = word ^ weft_little_get(old + 8 * i, 8);
            weft_little_put(old + 8 * i, word, 8);
            to = put_word(to, bits, index + i - after);
            after = index + i + 1;
        }
    }
    *next = after;
    out->size = (size_t)(to - out->bytes);
}

void weft_delta_bytes(const WeftDelta *delta, WeftStore store, const void *bytes, size_t size)
{
    const unsigned char *now = bytes;
    if (delta->out->failed)
        return;
    WeftStoredBytes old = weft_mirror_bytes(delta->mirror, store);
    if (!delta->whole && old.size == size && (!size || memcmp(old.bytes, now, size) == 0))
        return;
    size_t words = delta->whole ? 0 : (old.size < size ? old.size : size) / 8, kept = 8 * words;
    if (!weft_mirror_resize(delta->mirror, store, size)) {
        delta->out->failed = true;
        return;
    }
    unsigned char *to = weft_mirror_bytes(delta->mirror, store).bytes;
    put_step(delta->out, WEFT_DELTA_BYTES, (uint64_t[]){store.kind, store.id, store.index, size, kept}, 5);
    uint64_t next = 0;
    for (size_t at = 0; at < words; at += STRIDE) {
        size_t count = words - at < STRIDE ? words - at : STRIDE;
        if (memcmp(to + 8 * at, now + 8 * at, 8 * count) != 0)
            put_words(delta->out, to + 8 * at, now + 8 * at, count, at, &next);
    }
    weft_out_number(delta->out, 0, 1);
    if (size > kept)
        weft_out_bytes(delta->out, memcpy(to + kept, now + kept, size - kept), size - kept);
}

static void put_store(const WeftDelta *delta, const WeftManager *from, WeftStore store)
{
    WeftStoredBytes now = weft_stored_bytes(from, store);
    weft_delta_bytes(delta, store, now.bytes, now.size);
}

void weft_delta_singleton(const WeftDelta *delta, const WeftManager *from, uint32_t id, WeftTime since)
{
    if (!from->schema->singletons[id].local && (!since || weft_singleton_written(from, id, since)))
        put_store(delta, from, (WeftStore){WEFT_STORE_SINGLETON, id, 0});
}

static void put_links(const WeftDelta *delta, const WeftManager *from, uint32_t relation, WeftTime since)
{
    const WeftLinkStore *links = &weft_links(from)->stores[relation];
    /* A link's fields are written through pointers, with no stamp. */
    if (since && !weft_links_table(from->schema)->relations[relation].type &&
        links->written_records.latest <= since)
        return;
    const WeftLinkCounts *copied = &weft_links(delta->mirror->world)->stores[relation].counts;
    for (uint32_t page = 0, first = 0; first < links->counts.used || first < copied->used;
         first = ++page << links->page_shift)
        put_store(delta, from, (WeftStore){WEFT_STORE_LINKS, relation, page});
}

/* One pass over a column. */
typedef struct ColumnPass {
    const WeftDelta *delta;
    const WeftManager *from;
    WeftComponentId id;
    size_t size;
    bool is_list;
    bool in_words; /* a WEFT_DELTA_CHUNKS has begun */
    uint64_t next_word;
} ColumnPass;

static void end_words(ColumnPass *pass)
{
    if (pass->in_words)
        weft_out_number(pass->delta->out, 0, 1);
    pass->in_words = false;
    pass->next_word = 0;
}

static void put_members(ColumnPass *pass, uint32_t block, WeftCell now, uint64_t before)
{
    WeftOut *out = pass->delta->out;
    end_words(pass);
    put_step(out, WEFT_DELTA_MEMBERS, (uint64_t[]){pass->id, block, now.mask ^ before}, 3);
    out->failed = out->failed || !weft_mirror_set_members(pass->delta->mirror, pass->id, block, now.mask);
    for (uint64_t left = pass->size && !pass->is_list ? now.mask & ~before : 0; left && !out->failed;) {
        WeftSpan span = weft_array_take(&left, pass->size);
        const void *values = weft_chunk_value(now.chunk, span.first, pass->size);
        memcpy(weft_value(pass->delta->mirror->world, pass->id, block * 64 + span.first, pass->size), values,
               span.count * pass->size);
        weft_out_bytes(out, values, span.count * pass->size);
    }
}

/* From the first of the slots to the last. What that does to holes is harmless, as a joiner is stored whole.
 */
WEFT_INLINE void put_chunk(ColumnPass *pass, uint32_t block, unsigned char *old, const unsigned char *now,
                           uint64_t slots)
{
    size_t first = weft_lowest_bit(slots) * pass->size / 8;
    size_t count = (weft_bit_length(slots) * pass->size + 7) / 8 - first;
    if (memcmp(old + 8 * first, now + 8 * first, 8 * count) == 0)
        return;
    if (!pass->in_words)
        put_step(pass->delta->out, WEFT_DELTA_CHUNKS, (uint64_t[]){pass->id}, 1);
    pass->in_words = true;
    put_words(pass->delta->out, old + 8 * first, now + 8 * first, count,
              (uint64_t)block * 8 * pass->size + first, &pass->next_word);
}

WEFT_INLINE void put_cell(ColumnPass *pass, const WeftColumn *source, const WeftColumn *copy, uint32_t block,
                          uint64_t slots)
{
    WeftCell now = block < source->length ? source->cells[block] : (WeftCell){0, NULL};
    uint64_t before = block < copy->length ? copy->cells[block].mask : 0;
    if (WEFT_UNLIKELY(now.mask != before))
        put_members(pass, block, now, before);
    slots = (slots & now.mask & before) | (pass->is_list ? now.mask & ~before : 0);
    if (!slots || !pass->size || pass->delta->out->failed)
        return;
    if (!pass->is_list && !source->boxed) {
        put_chunk(pass, block, copy->cells[block].chunk, now.chunk, slots);
        return;
    }
    for (; slots; slots &= slots - 1)
        put_store(pass->delta, pass->from,
                  (WeftStore){WEFT_STORE_VALUE, pass->id, block * 64 + weft_lowest_bit(slots)});
}

static uint64_t summary_word(const WeftColumn *column, uint32_t word)
{
    return word * 64 < column->length ? column->summary[word] : 0;
}

void weft_delta_column(const WeftDelta *delta, const WeftManager *from, WeftComponentId id, WeftTime since)
{
    const WeftColumnInfo *info = &from->schema->columns[id];
    const WeftColumn *source = weft_view(from, id), *copy = weft_view(delta->mirror->world, id);
    if (info->local)
        return;
    if (info->kind == WEFT_COLUMN_MANY)
        put_links(delta, from, info->index, since);
    ColumnPass pass = {delta, from, id, info->size, weft_item_type(info->type) != NULL, false, 0};
    if (since && weft_column_is_tracked(from, id)) {
        for (WeftWritten each = weft_written(id, since); weft_written_next(from, &each);)
            put_cell(&pass, source, copy, each.block, each.mask);
    } else {
        for (uint32_t word = 0; word * 64 < source->length || word * 64 < copy->length; word++) {
            for (uint64_t left = summary_word(source, word) | summary_word(copy, word); left;
                 left &= left - 1)
                put_cell(&pass, source, copy, word * 64 + weft_lowest_bit(left), UINT64_MAX);
        }
    }
    end_words(&pass);
}

void weft_delta_mirror(const WeftDelta *delta, const WeftMirror *from)
{
    const WeftSchema *schema = from->world->schema;
    if (delta->whole) {
        weft_mirror_clear(delta->mirror);
        weft_out_number(delta->out, WEFT_DELTA_CLEAR, 1);
    }
    for (WeftComponentId id = 0; id < schema->column_count; id++)
        weft_delta_column(delta, from->world, id, 0);
    for (uint32_t id = 0; id < schema->singleton_count; id++)
        weft_delta_singleton(delta, from->world, id, 0);
    for (uint32_t id = 0; id < from->section_count; id++)
        weft_delta_bytes(delta, (WeftStore){WEFT_STORE_SECTION, id, 0}, from->sections[id].bytes,
                         from->sections[id].size);
}
