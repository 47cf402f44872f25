#include "inspector/state.h"
#include "storage/extent.h"

#include <weft/internal/walk.h>

/* The first two make a step, which takes some microseconds. A small world is searched within the request. */
enum { BLOCKS_IN_A_STEP = 8, MERGES_IN_A_STEP = 2048, STEPS_AT_ONCE = 24, MOST_WANTED = 20000 };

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
    const WeftFilter *filter = &search->filter;
    WeftMatches *found = &search->found;
    WeftSortKey key = {0};
    bool valued = !filter->sorted || weft_sort_key(manager, &filter->order, slot, &key);
    if (key.text) {
        key.number = search->texts.size;
        weft_out_bytes(&search->texts, key.text, key.length);
        weft_out_number(&search->texts, 0, 1);
    } else if (filter->descending) {
        key.number = ~key.number;
    }
    found->count++;
    found->items[valued ? found->valued++ : found->end - (found->count - found->valued)] =
        (WeftMatch){key.number, weft_handle(manager, slot)};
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
    } else if (search->block == search->end_block && filter->sorted) {
        search->stage = WEFT_SEARCH_SORTING;
        search->width = 1;
        search->done = 0;
    } else if (search->block == search->end_block) {
        finish(search);
    }
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool text_comes_first(const WeftSearch *search, uint64_t a, uint64_t b)
{
    int order = strcmp((const char *)search->texts.bytes + a, (const char *)search->texts.bytes + b);
    return search->filter.descending ? order > 0 : order < 0;
}

/* Goes on with the pair of runs that `done` is in, as far as `stop`. */
static void merge(WeftSearch *search, size_t stop)
{
    const WeftMatch *from = search->found.items;
    WeftMatch *to = search->spare;
    size_t done = search->done, start = done & ~(2 * search->width - 1);
    size_t middle = lesser(start + search->width, search->found.valued);
    size_t end = lesser(middle + search->width, search->found.valued);
    size_t left = done == start ? start : search->left, right = done == start ? middle : search->right;
    bool by_text = search->texts.size != 0;
    for (stop = lesser(stop, end); done < stop && left < middle && right < end; done++) {
        bool from_right = by_text ? text_comes_first(search, from[right].key, from[left].key)
                                  : from[right].key < from[left].key;
        to[done] = from[from_right ? right : left];
        right += from_right;
        left += !from_right;
    }
    for (; done < stop; done++)
        to[done] = from[left < middle ? left++ : right++];
    search->done = done;
    search->left = left;
    search->right = right;
}

static void sort(WeftSearch *search)
{
    WeftMatches *found = &search->found;
    for (size_t quota = MERGES_IN_A_STEP; quota && search->width < found->valued;) {
        size_t before = search->done;
        if (before < found->valued) {
            merge(search, before + quota);
        } else {
            /* Those with no key must be in both arrays, as either may be the result. */
            size_t count = lesser(quota, found->count - before), at = found->end - found->count + before;
            memcpy(search->spare + at, found->items + at, count * sizeof *found->items);
            search->done += count;
        }
        quota -= search->done - before;
        if (search->done == (search->width == 1 ? found->count : found->valued)) {
            WeftMatch *merged = search->spare;
            search->spare = found->items;
            found->items = merged;
            search->width *= 2;
            search->done = 0;
        }
    }
    if (search->width >= found->valued)
        finish(search);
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

/* In thousandths. A scan counts as much as five passes of the sort. */
static uint64_t progress_of(const WeftSearch *search)
{
    uint64_t passes = search->filter.sorted ? weft_bit_length((uint64_t)search->end_block * 64) : 0;
    if (search->stage == WEFT_SEARCH_SCANNING)
        return 5000 * (uint64_t)search->block / (search->end_block + 1) / (5 + passes);
    if (search->stage == WEFT_SEARCH_SORTING)
        return (5000 + 1000 * (uint64_t)weft_lowest_bit(search->width)) / (5 + passes);
    return 1000;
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
