/* Searching: testing entities, and finding and sorting them a little in each frame. */
#include "base/text.h"
#include "inspector/filter.h"
#include "inspector/state.h"
#include "modules/links/any_link.h"
#include "value/kind.h"
#include "value/list.h"
#include "value/reference.h"

#include <weft/internal/walk.h>

#define SIGN ((uint64_t)1 << 63)
#define NAN_KEY UINT64_MAX

/* Longer text is compared by its start, so that the work for one entity is bounded. */
enum { LONGEST_TEXT = 1024, LONGEST_WANTED = 2 * 256 };

static uint32_t read_columns(WeftFilter *filter, const WeftManager *manager, WeftIn *in, uint32_t used)
{
    uint32_t count = weft_in_at_most(in, WEFT_MOST_COLUMNS + 1 - used);
    for (uint32_t i = 0; i < count; i++)
        filter->columns[used + i] = weft_column_read(manager, in);
    return count;
}

static void filter_read(WeftFilter *filter, const WeftManager *manager, WeftIn *in)
{
    WeftQuery *query = &filter->query;
    filter->columns[0] = WEFT_ENTITIES;
    query->columns = filter->columns;
    query->all = 1 + read_columns(filter, manager, in, 1);
    query->any = read_columns(filter, manager, in, query->all);
    query->none = read_columns(filter, manager, in, query->all + query->any);
    filter->required = weft_in_at_most(in, WEFT_MOST_TESTS);
    filter->optional = weft_in_at_most(in, WEFT_MOST_TESTS - filter->required);
    for (WeftFilterTest *test = filter->tests; test < filter->tests + filter->required + filter->optional;
         test++) {
        test->place = weft_place_read(manager, in);
        test->test = (WeftTest)weft_in_at_most(in, WEFT_TEST_HOLDS);
        test->value.number = weft_in_number(in, 8);
        test->value.length = weft_in_at_most(in, LONGEST_WANTED);
        test->value.text = weft_in_bytes(in, test->value.length);
    }
    uint32_t order = weft_in_at_most(in, 2);
    filter->sorted = order != 0;
    filter->descending = order == 2;
    if (filter->sorted)
        filter->order = weft_place_read(manager, in);
    filter->family = WEFT_NO_FAMILY;
    if (in->left) {
        filter->family = weft_family_find(manager, weft_in_text(in));
        in->malformed |= filter->family == WEFT_NO_FAMILY;
    }
}

static bool place_is_text(const WeftPlace *place)
{
    return place->field.kind == WEFT_KIND_STRING || place->field.kind == WEFT_KIND_REFERENCE ||
           (place->field.kind == WEFT_KIND_LIST && weft_items_are_text(place->field.type));
}

static uint64_t number_key(const WeftField *field, const unsigned char *value)
{
    uint64_t bits = field->size == 4 ? weft_native_get(value, 4) : weft_native_get(value, field->size);
    if (weft_kind_is_float(field->kind)) {
        if (weft_is_nan(bits, field->size))
            return NAN_KEY;
        bits = (WeftBits){.f64 = weft_float_of(bits, field->size)}.u64;
        return bits > SIGN ? ~bits : bits | SIGN;
    }
    if (weft_kind_is_signed(field->kind))
        return (uint64_t)weft_sign_extend(bits, field->size) ^ SIGN;
    if (field->kind == WEFT_KIND_ENUM)
        return weft_enumerator_of(field->type, bits);
    return field->kind == WEFT_KIND_ENTITY ? bits >> WEFT_SLOT_BITS : weft_canonical(field->kind, bits);
}

static uint64_t column_key(const WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    WeftEntity entity = weft_handle(manager, slot);
    WeftComponentKind kind = weft_component_kind(manager, id);
    if (id == WEFT_ENTITIES || kind == WEFT_COMPONENT_RELATION)
        return *(const WeftEntity *)weft_value(manager, id, slot, sizeof entity) >> WEFT_SLOT_BITS;
    return kind == WEFT_COMPONENT_STATE ? weft_state_get(manager, entity, id)
                                        : weft_link_targets(manager, id, entity, NULL, 0);
}

/* `whole` is a component's value, or a link's data. False if it has no such place. */
static bool value_key(const WeftManager *manager, const WeftPlace *place, void *whole, WeftSortKey *key)
{
    const WeftField *field = &place->field;
    const unsigned char *value = weft_place_in(place, whole);
    if (!value || field->kind == WEFT_KIND_STRUCT || field->kind == WEFT_KIND_OPAQUE)
        return false;
    if (field->kind == WEFT_KIND_REFERENCE) {
        const char *text = weft_key_of(weft_keys_for(manager->row_keys, field), weft_row_id_at(value));
        *key = (WeftSortKey){.text = (const unsigned char *)text, .length = weft_key_length(text)};
    } else if (place_is_text(place)) {
        const WeftList *list = field->kind == WEFT_KIND_LIST ? (const WeftList *)value : NULL;
        size_t size = list ? list->count : field->size;
        key->text = list && size ? list->items : value;
        key->length = weft_string_length(key->text, size < LONGEST_TEXT ? size : LONGEST_TEXT);
    } else {
        key->number =
            field->kind == WEFT_KIND_LIST ? ((const WeftList *)value)->count : number_key(field, value);
    }
    return true;
}

/* False if the slot has no such value. */
static bool sort_key(const WeftManager *manager, const WeftPlace *place, uint32_t slot, WeftSortKey *key)
{
    *key = (WeftSortKey){0};
    if (!weft_holds(manager, place->column, slot))
        return false;
    if (manager->schema->columns[place->column].kind != WEFT_COLUMN_COMPONENT) {
        key->number = column_key(manager, place->column, slot);
        return true;
    }
    return value_key(manager, place, weft_value(manager, place->column, slot, place->type->size), key);
}

/* Whether each character of UTF-8 is that of the first spelling or of the second, which follows it. */
static bool is_spelt(const unsigned char *text, const unsigned char *spellings, size_t length)
{
    bool first = true, second = true;
    for (size_t i = 0; i < length && (first || second); i++) {
        bool begins = (spellings[i] & 0xC0) != 0x80;
        first = (first || begins) && text[i] == spellings[i];
        second = (second || begins) && text[i] == spellings[length + i];
    }
    return first || second;
}

static bool contains_text(WeftSortKey whole, WeftSortKey spellings)
{
    size_t length = spellings.length / 2;
    for (size_t start = 0; start + length <= whole.length; start++) {
        if (is_spelt(whole.text + start, spellings.text, length))
            return true;
    }
    return false;
}

static int compare(WeftSortKey a, WeftSortKey b)
{
    if (!a.text)
        return (a.number > b.number) - (a.number < b.number);
    int order = memcmp(a.text, b.text, a.length < b.length ? a.length : b.length);
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static bool key_passes(const WeftFilterTest *test, WeftSortKey key)
{
    if (test->test == WEFT_TEST_CONTAINS)
        return key.text ? contains_text(key, test->value)
                        : (key.number & test->value.number) == test->value.number;
    int order = compare(key, test->value);
    if (test->test <= WEFT_TEST_UNEQUAL)
        return (order == 0) == (test->test == WEFT_TEST_EQUAL);
    if (weft_kind_is_float(test->place.field.kind) &&
        (key.number == NAN_KEY || test->value.number == NAN_KEY))
        return false;
    return test->test == WEFT_TEST_LESS      ? order < 0
           : test->test == WEFT_TEST_AT_MOST ? order <= 0
           : test->test == WEFT_TEST_GREATER ? order > 0
                                             : order >= 0;
}

static bool a_link_passes(const WeftFilterTest *test, const WeftManager *manager, uint32_t slot)
{
    WEFT_EACH_ANY_LINK (link, manager, test->place.column, WEFT_SOURCE, weft_handle(manager, slot)) {
        WeftSortKey key = {0};
        if (value_key(manager, &test->place, link.data, &key) && key_passes(test, key))
            return true;
    }
    return false;
}

static bool passes(const WeftFilterTest *test, const WeftManager *manager, uint32_t slot)
{
    WeftSortKey key;
    if (test->test == WEFT_TEST_HAS_SOURCES)
        return weft_link_sources(manager, test->place.column, weft_handle(manager, slot), NULL, 0) > 0;
    if (test->test == WEFT_TEST_HOLDS)
        return weft_holds(manager, test->place.column, slot);
    if (weft_has_many_targets(manager->schema, test->place.column) && test->place.is_part)
        return a_link_passes(test, manager, slot);
    return sort_key(manager, &test->place, slot, &key) && key_passes(test, key);
}

/* For a slot that its query matches. */
static bool filter_passes(const WeftFilter *filter, const WeftManager *manager, uint32_t slot)
{
    const WeftFilterTest *optional = filter->tests + filter->required;
    for (const WeftFilterTest *test = filter->tests; test < optional; test++) {
        if (!passes(test, manager, slot))
            return false;
    }
    for (uint32_t i = 0; i < filter->optional; i++) {
        if (passes(&optional[i], manager, slot))
            return true;
    }
    return !filter->optional;
}

/* The first two make a step, which takes some microseconds. A small world is searched within the request. */
enum { BLOCKS_IN_A_STEP = 8, MATCHES_IN_A_STEP = 4096, STEPS_AT_ONCE = 32, MOST_WANTED = 20000 };

/* Text is sorted by so many of its first bytes. */
enum { SORTED_BYTES = 64 };

void weft_search_free(WeftEntitySearch *search, WeftMemory *memory)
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

static void begin(WeftInspector *inspector, WeftEntitySearch *search)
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

static void finish(WeftEntitySearch *search)
{
    WeftMatches old = search->result;
    search->result = search->found;
    search->found = old;
    search->ready = true;
    search->stage = WEFT_SEARCH_IDLE;
}

static void add_match(WeftEntitySearch *search, const WeftManager *manager, uint32_t slot)
{
    WeftMatches *found = &search->found;
    WeftMatch match = {0, weft_handle(manager, slot)};
    WeftSortKey key = {0};
    found->count++;
    if (search->filter.sorted && !sort_key(manager, &search->filter.order, slot, &key)) {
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

static void next_byte(WeftEntitySearch *search)
{
    search->stage = WEFT_SEARCH_SORTING;
    search->moving = false;
    search->done = 0;
    memset(search->places, 0, sizeof search->places);
    if (!search->varying)
        finish(search);
}

static void end_scan(WeftEntitySearch *search)
{
    /* For numbers it has so far had a bit for each bit. */
    for (unsigned byte = 0; !search->texts.size && byte < 8; byte++) {
        if (search->varying >> 8 * byte & 0xFF)
            search->varying = (search->varying & ~((uint64_t)0xFF << 8 * byte)) | (uint64_t)1 << 8 * byte;
    }
    search->bytes = weft_bit_count(search->varying);
    next_byte(search);
}

static void scan(WeftEntitySearch *search, const WeftManager *manager)
{
    const WeftFilter *filter = &search->filter;
    for (int step = 0; step < BLOCKS_IN_A_STEP && search->block < search->end_block;
         step++, search->block++) {
        for (uint64_t mask = weft_query_mask(manager, &filter->query, search->block); mask;
             mask &= mask - 1) {
            uint32_t slot = search->block * 64 + weft_lowest_bit(mask);
            if (filter->family != WEFT_NO_FAMILY &&
                !weft_family_has(manager, filter->family, weft_handle(manager, slot)))
                continue;
            if (filter_passes(filter, manager, slot))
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

static void end_pass(WeftEntitySearch *search)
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

static void sort(WeftEntitySearch *search)
{
    const WeftMatch *from = search->found.items;
    WeftMatch *to = search->moving ? search->spare : NULL;
    const unsigned char *texts = search->texts.size ? search->texts.bytes : NULL;
    uint32_t bit = weft_lowest_bit(search->varying), column = SORTED_BYTES - 1 - bit;
    size_t end = search->done +
                 weft_range_count((WeftItemRange){search->done, MATCHES_IN_A_STEP}, search->found.valued);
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

static void take_step(WeftEntitySearch *search, const WeftManager *manager)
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
            for (WeftEntitySearch *search = inspector->searches; search < inspector->searches + WEFT_SEARCHES;
                 search++) {
                if (search->stage == WEFT_SEARCH_IDLE || search->ready != ready)
                    continue;
                if (weft_clock_ns() >= deadline_ns)
                    return;
                take_step(search, weft_shown_world(inspector));
                busy = true;
            }
        }
    }
}

bool weft_searches_awaited(const WeftInspector *inspector)
{
    bool awaited = false;
    for (const WeftEntitySearch *search = inspector->searches; search < inspector->searches + WEFT_SEARCHES;
         search++)
        awaited |= search->stage != WEFT_SEARCH_IDLE && !search->ready;
    return awaited;
}

/* In thousandths. A sort counts as much as its scan. */
static uint64_t progress_of(const WeftEntitySearch *search)
{
    if (search->stage == WEFT_SEARCH_SCANNING)
        return (search->filter.sorted ? 500U : 1000U) * (uint64_t)search->block / (search->end_block + 1);
    return 1000 - 500 * weft_bit_count(search->varying) / (search->bytes + 1);
}

/* A misspelt key would pass for a row that nothing refers to. */
static bool names_only_rows(WeftInspector *inspector, const WeftFilter *filter)
{
    for (const WeftFilterTest *test = filter->tests; test < filter->tests + filter->required; test++) {
        if (test->place.field.kind != WEFT_KIND_REFERENCE || test->test > WEFT_TEST_UNEQUAL ||
            !test->value.length)
            continue;
        const WeftTableKeys *keys = weft_keys_for(inspector->manager->row_keys, &test->place.field);
        if (keys->count && weft_row_with_key(keys, test->value.text, test->value.length))
            continue;
        (void)snprintf(inspector->fault, sizeof inspector->fault, "%.200s has no row named %.*s",
                       test->place.field.type->name, (int)test->value.length, (const char *)test->value.text);
        return false;
    }
    return true;
}

static bool set_filter(WeftInspector *inspector, WeftEntitySearch *search, const unsigned char *bytes,
                       size_t size)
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
        filter_read(&search->filter, inspector->manager, &kept);
    if (!search->request.failed && weft_in_finished(&kept) && names_only_rows(inspector, &search->filter))
        return true;
    weft_search_free(search, inspector->memory);
    return false;
}

WeftAnswer weft_ask_search(WeftInspector *inspector, WeftIn *in, WeftOut *out)
{
    WeftEntitySearch *search = &inspector->searches[weft_in_at_most(in, WEFT_SEARCHES - 1)];
    WeftItemRange range = {weft_in_at_most(in, UINT32_MAX), 0};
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
