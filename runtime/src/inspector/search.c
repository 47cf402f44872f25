#include "inspector/state.h"

#include <weft/internal/walk.h>

/* The first two make a step, which takes some microseconds. A small world is searched within the request. */
enum { BLOCKS_IN_A_STEP = 8, MATCHES_IN_A_STEP = 4096, STEPS_AT_ONCE = 32, MOST_WANTED = 20000 };

/* Text is sorted by so many of its first bytes. */
enum { SORTED_BYTES = 64 };

void weft_search_free(WeftSearch *search, WeftMemory *memory)
{
    weft_release(memory, search->request.bytes);
    weft_release(memory, search->texts.bytes);
    weft_release(memory, search->result.items);
    weft_release(memory, search->found.items);
    weft_release(memory, search->spare);
    memset(search, 0, sizeof *search);
}

/* Not by weft_grow, whose zeroing would take many frames' time at once. */
static bool make_room(WeftMemory *memory, WeftMatch **items, size_t count)
{
    if (WEFT_HOLDS(*items, count))
        return true;
    weft_release(memory, *items);
    *items = weft_allocate(memory, (count + count / 8) * sizeof **items, 0);
    return *items != NULL;
}

static void begin(WeftInspector *inspector, WeftSearch *search)
{
    search->block = 0;
    search->varying = 0;
    search->end_block = weft_view(inspector->manager, WEFT_ENTITIES)->length;
    size_t slots = (size_t)search->end_block * 64;
    search->failed = !make_room(inspector->memory, &search->found.items, slots) ||
                     (search->filter.sorted && !make_room(inspector->memory, &search->spare, slots));
    search->found = (WeftMatches){search->found.items, 0, 0, slots};
    weft_out_cut(&search->texts, 0);
    search->stage = search->failed ? WEFT_SEARCH_IDLE : WEFT_SEARCH_SCANNING;
}

static void finish(WeftSearch *search)
{
    WeftMatches old = search->result;
    search->result = search->found;
    search->found = old;
    search->ready = true;
    search->stage = WEFT_SEARCH_IDLE;
}

static void add_match(WeftSearch *search, const WeftManager *manager, uint32_t slot)
{
    WeftMatches *found = &search->found;
    WeftMatch match = {0, weft_handle(manager, slot)};
    WeftSortKey key = {0};
    found->count++;
    if (search->filter.sorted && !weft_sort_key(manager, &search->filter.order, slot, &key)) {
        /* Either array may become the result. */
        size_t at = found->end - (found->count - found->valued);
        found->items[at] = search->spare[at] = match;
        return;
    }
    if (key.text) {
        size_t length = key.length < SORTED_BYTES ? key.length : SORTED_BYTES;
        match.key = (uint64_t)search->texts.size << 8 | length;
        search->varying |= length ? UINT64_MAX << (SORTED_BYTES - length) : 0;
        weft_out_bytes(&search->texts, key.text, length);
    } else {
        match.key = key.number;
        search->varying |= found->valued ? match.key ^ found->items->key : 0;
    }
    found->items[found->valued++] = match;
}

static void next_byte(WeftSearch *search)
{
    search->stage = WEFT_SEARCH_SORTING;
    search->moving = false;
    search->done = 0;
    memset(search->places, 0, sizeof search->places);
    if (!search->varying)
        finish(search);
}

static void end_scan(WeftSearch *search)
{
    /* For numbers it has so far had a bit for each bit. */
    for (unsigned byte = 0; !search->texts.size && byte < 8; byte++) {
        if (search->varying >> 8 * byte & 0xFF)
            search->varying = (search->varying & ~((uint64_t)0xFF << 8 * byte)) | (uint64_t)1 << 8 * byte;
    }
    search->bytes = weft_bit_count(search->varying);
    next_byte(search);
}

static void scan(WeftSearch *search, const WeftManager *manager)
{
    const WeftFilter *filter = &search->filter;
    for (int step = 0; step < BLOCKS_IN_A_STEP && search->block < search->end_block;
         step++, search->block++) {
        for (uint64_t mask = weft_query_mask(manager, &filter->query, search->block); mask;
             mask &= mask - 1) {
            uint32_t slot = search->block * 64 + weft_lowest_bit(mask);
            if (weft_filter_passes(filter, manager, slot))
                add_match(search, manager, slot);
        }
    }
    if (search->texts.failed) {
        search->failed = true;
        search->stage = WEFT_SEARCH_IDLE;
    } else if (search->block == search->end_block) {
        end_scan(search);
    }
}

static void end_pass(WeftSearch *search)
{
    if (search->moving) {
        WeftMatch *moved = search->spare;
        search->spare = search->found.items;
        search->found.items = moved;
        search->varying &= search->varying - 1;
        next_byte(search);
        return;
    }
    for (uint32_t i = 0, before = 0; i < 256; i++) {
        uint32_t *place = &search->places[search->filter.descending ? 255 - i : i], count = *place;
        *place = before;
        before += count;
    }
    search->moving = true;
    search->done = 0;
}

static void sort(WeftSearch *search)
{
    const WeftMatch *from = search->found.items;
    WeftMatch *to = search->moving ? search->spare : NULL;
    const unsigned char *texts = search->texts.size ? search->texts.bytes : NULL;
    uint32_t bit = weft_lowest_bit(search->varying), column = SORTED_BYTES - 1 - bit;
    size_t end =
        search->done + weft_range_count((WeftRange){search->done, MATCHES_IN_A_STEP}, search->found.valued);
    for (size_t i = search->done; i < end; i++) {
        uint64_t key = from[i].key;
        uint32_t place = search->places[!texts                  ? key >> bit & 0xFF
                                        : column < (key & 0xFF) ? texts[(key >> 8) + column]
                                                                : 0]++;
        if (to)
            to[place] = from[i];
    }
    search->done = end;
    if (end == search->found.valued)
        end_pass(search);
}

static void take_step(WeftSearch *search, const WeftManager *manager)
{
    if (search->stage == WEFT_SEARCH_SCANNING)
        scan(search, manager);
    else if (search->stage == WEFT_SEARCH_SORTING)
        sort(search);
}

/* Those that have nothing to show yet come first. */
void weft_searches_work(WeftInspector *inspector, uint64_t deadline_ns)
{
    for (int ready = 0; ready <= 1; ready++) {
        for (bool busy = true; busy;) {
            busy = false;
            for (WeftSearch *search = inspector->searches; search < inspector->searches + WEFT_SEARCHES;
                 search++) {
                if (search->stage == WEFT_SEARCH_IDLE || search->ready != ready)
                    continue;
                if (weft_clock_ns() >= deadline_ns)
                    return;
                take_step(search, inspector->manager);
                busy = true;
            }
        }
    }
}

bool weft_searches_awaited(const WeftInspector *inspector)
{
    bool awaited = false;
    for (const WeftSearch *search = inspector->searches; search < inspector->searches + WEFT_SEARCHES;
         search++)
        awaited |= search->stage != WEFT_SEARCH_IDLE && !search->ready;
    return awaited;
}

/* In thousandths. A sort counts as much as its scan. */
static uint64_t progress_of(const WeftSearch *search)
{
    if (search->stage == WEFT_SEARCH_SCANNING)
        return (search->filter.sorted ? 500U : 1000U) * (uint64_t)search->block / (search->end_block + 1);
    return 1000 - 500 * weft_bit_count(search->varying) / (search->bytes + 1);
}

static bool set_filter(WeftInspector *inspector, WeftSearch *search, const unsigned char *bytes, size_t size)
{
    if (search->request.bytes && weft_out_equals(&search->request, bytes, size))
        return true;
    search->request.memory = search->texts.memory = inspector->memory;
    search->ready = false;
    search->stage = WEFT_SEARCH_IDLE;
    weft_out_cut(&search->request, 0);
    weft_out_bytes(&search->request, bytes, size);
    WeftIn kept = {search->request.bytes, search->request.size, false};
    if (!search->request.failed)
        weft_filter_read(&search->filter, inspector->manager, &kept);
    if (!search->request.failed && weft_in_finished(&kept))
        return true;
    weft_search_free(search, inspector->memory);
    return false;
}

WeftAnswer weft_ask_search(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftSearch *search = &inspector->searches[weft_in_at_most(in, WEFT_SEARCHES - 1)];
    WeftRange range = {weft_in_at_most(in, UINT32_MAX), 0};
    range.count = weft_in_at_most(in, MOST_WANTED);
    bool spread = weft_in_at_most(in, 1);
    size_t size = in->left;
    const unsigned char *filter = weft_in_bytes(in, size);
    if (!filter || !set_filter(inspector, search, filter, size))
        return WEFT_ANSWER_INVALID;
    if (search->stage == WEFT_SEARCH_IDLE && !search->failed)
        begin(inspector, search);
    for (int step = 0; step < STEPS_AT_ONCE; step++)
        take_step(search, inspector->manager);
    if (search->failed) {
        weft_search_free(search, inspector->memory);
        return weft_refuse(inspector, WEFT_ANSWER_REFUSED, "there is not enough memory for this search");
    }

    const WeftMatches *result = &search->result;
    size_t total = search->ready ? result->count : 0, count = weft_range_count(range, total);
    weft_out_number(out, search->ready, 1);
    weft_out_number(out, search->ready ? 1000 : progress_of(search), 4);
    weft_out_number(out, total, 4);
    weft_out_number(out, count, 4);
    for (size_t i = 0; i < count; i++) {
        size_t at = range.first + (spread ? (size_t)((uint64_t)i * (total - range.first) / count) : i);
        weft_out_number(
            out, result->items[at < result->valued ? at : result->end - 1 - (at - result->valued)].entity, 8);
    }
    return WEFT_ANSWER_OK;
}
