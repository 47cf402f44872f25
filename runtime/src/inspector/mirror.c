/* Changing a mirror, and applying a delta to it. Deltas never leave the game, so they are not checked. */
#include "inspector/mirror.h"

#include "modules/links/links.h"
#include "modules/lists/lists.h"
#include "world/entity.h"

/* Only memory can run out, which each caller hears of. */
static void ignore_error(WeftStatus status, const char *message, void *user)
{
    (void)status, (void)message, (void)user;
}

WeftManager *weft_bare_twin(const WeftManager *game)
{
    WeftManager *twin = weft_world_create(game->schema, NULL, &(WeftWorldDesc){.on_error = ignore_error});
    if (twin) {
        twin->layout = game->layout;
        twin->row_keys = game->row_keys;
    }
    return twin;
}

bool weft_mirror_init(WeftMirror *mirror, const WeftManager *game, const WeftSnapshotter *const *modules)
{
    *mirror = (WeftMirror){weft_bare_twin(game), NULL, weft_section_count(game->schema, modules)};
    if (!mirror->world || !WEFT_GROW(mirror->world, mirror->sections, mirror->section_count))
        return false;
    for (uint32_t i = 0; i < mirror->section_count; i++)
        mirror->sections[i] = (WeftOut){.memory = mirror->world->memory, .unlimited = true};
    return true;
}

/* The world is not whole, so it is not cleared first. */
void weft_mirror_free(WeftMirror *mirror)
{
    if (mirror->world) {
        weft_modules_destroy(mirror->world);
        weft_memory_destroy(mirror->world->memory);
    }
    *mirror = (WeftMirror){0};
}

static WeftItemPool *pool_for(const WeftManager *world, const WeftType *item)
{
    return &weft_lists(world)->kinds[weft_list_number(item)].pool;
}

static bool make_room_for_members(WeftManager *world, WeftComponentId id, uint32_t block, uint64_t joining)
{
    const WeftColumn *column = weft_view(world, id);
    uint32_t blocks = weft_view(world, WEFT_ENTITIES)->length, wanted = 2 * block + 1;
    return (block < blocks ||
            weft_world_grow(world, wanted < world->block_limit ? wanted : world->block_limit)) &&
           weft_column_ensure_chunk(world, id, block) &&
           (!column->boxed || weft_boxes_reserve(world, id, column->count + weft_bit_count(joining)));
}

bool weft_mirror_set_members(WeftMirror *mirror, WeftComponentId id, uint32_t block, uint64_t mask)
{
    WeftManager *world = mirror->world;
    const WeftColumn *column = weft_view(world, id);
    const WeftType *type = world->schema->columns[id].type, *item = weft_item_type(type);
    uint64_t before = block < column->length ? column->cells[block].mask : 0;
    if (mask & ~before) {
        if (!make_room_for_members(world, id, block, mask & ~before))
            return false;
        weft_overwrite_chunk(world, id, block, before | mask);
    }
    for (uint64_t left = item ? before ^ mask : 0; left; left &= left - 1) {
        WeftList *list = (WeftList *)column->cells[block].chunk + weft_lowest_bit(left);
        if (before & weft_bit(weft_lowest_bit(left)))
            weft_items_give_back(pool_for(world, item), list);
        weft_fill_defaults(list, 1, type->defaults, sizeof *list);
    }
    if (before & ~mask)
        weft_column_erase_all(world, id, block, before & ~mask);
    return true;
}

void weft_mirror_clear(WeftMirror *mirror)
{
    const WeftSchema *schema = mirror->world->schema;
    for (WeftComponentId id = schema->column_count; id-- > 0;) {
        const WeftColumn *column = weft_view(mirror->world, id);
        for (uint32_t block = 0; column->count; block++)
            weft_mirror_set_members(mirror, id, block, 0);
        if (schema->columns[id].kind == WEFT_COLUMN_MANY)
            weft_link_store(mirror->world, weft_links_info(schema, id))->counts.used = 0;
    }
}

/* Of a value or a singleton. */
static const WeftType *stored_type(const WeftManager *world, WeftStore store)
{
    return store.kind == WEFT_STORE_VALUE ? world->schema->columns[store.id].type
                                          : world->schema->singletons[store.id].type;
}

static WeftStoredBytes stored_value(const WeftManager *world, WeftStore store)
{
    if (store.kind == WEFT_STORE_SINGLETON)
        return (WeftStoredBytes){world->singletons[store.id], stored_type(world, store)->size};
    size_t size = world->schema->columns[store.id].size;
    return (WeftStoredBytes){weft_value(world, store.id, store.index, size), size};
}

WeftStoredBytes weft_stored_bytes(const WeftManager *world, WeftStore store)
{
    if (store.kind == WEFT_STORE_LINKS) {
        const WeftLinkStore *links = &weft_links(world)->stores[store.id];
        size_t first = (size_t)store.index << links->page_shift, most = (size_t)1 << links->page_shift;
        if (store.index >= links->page_count || first >= links->counts.used)
            return (WeftStoredBytes){NULL, 0};
        size_t count = links->counts.used - first;
        return (WeftStoredBytes){links->pages[store.index], (count < most ? count : most) * links->stride};
    }
    WeftStoredBytes value = stored_value(world, store);
    const WeftType *item = weft_item_type(stored_type(world, store));
    const WeftList *list = (const void *)value.bytes;
    return item ? (WeftStoredBytes){list->items, list->count * item->size} : value;
}

WeftStoredBytes weft_mirror_bytes(const WeftMirror *mirror, WeftStore store)
{
    if (store.kind != WEFT_STORE_SECTION)
        return weft_stored_bytes(mirror->world, store);
    return (WeftStoredBytes){mirror->sections[store.id].bytes, mirror->sections[store.id].size};
}

static bool resize_list(WeftItemPool *pool, WeftList *list, size_t count)
{
    WeftList old = *list;
    if (count > old.capacity) {
        if (!weft_items_take(pool, list, count))
            return false;
        if (old.count)
            memcpy(list->items, old.items, old.count * pool->item->size);
        weft_items_give_back(pool, &old);
    }
    weft_list_end(pool, list, count);
    return true;
}

/* Its pages come in order, and one that is not full is the last. It has no buckets, as its links are only
 * ever walked. */
static bool resize_links(WeftManager *world, WeftStore store, size_t size)
{
    WeftLinkStore *links = &weft_links(world)->stores[store.id];
    uint32_t used = (store.index << links->page_shift) + (uint32_t)(size / links->stride);
    if (!weft_link_store_reserve(links, world, 0, (uint64_t)used + 1))
        return false;
    if (used > links->counts.used || size < links->stride << links->page_shift)
        links->counts.used = used;
    return true;
}

bool weft_mirror_resize(WeftMirror *mirror, WeftStore store, size_t size)
{
    if (store.kind == WEFT_STORE_LINKS)
        return resize_links(mirror->world, store, size);
    if (store.kind == WEFT_STORE_SECTION) {
        weft_out_cut(&mirror->sections[store.id], 0);
        return weft_out_room(&mirror->sections[store.id], size) != NULL;
    }
    const WeftType *item = weft_item_type(stored_type(mirror->world, store));
    return !item || resize_list(pool_for(mirror->world, item),
                                (void *)stored_value(mirror->world, store).bytes, size / item->size);
}

WEFT_INLINE uint64_t take_varint(const unsigned char **next)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = *(*next)++;
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
}

/* False at the end of the words. It may read past that, into a delta's padding. */
WEFT_INLINE bool take_word(const unsigned char **next, uint64_t *index, uint64_t *bits)
{
    static const uint32_t masks[8] = {0, 0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF};
    unsigned lead = *(*next)++, low = lead & 7, high = lead >> 3 & 7;
    if (!lead)
        return false;
    *index += lead >> 6 == WEFT_LONG_GAP ? take_varint(next) : lead >> 6;
    *bits = (weft_little_get(*next, 4) & masks[low]) | (weft_little_get(*next + low, 4) & masks[high]) << 32;
    *next += low + high;
    return true;
}

WEFT_INLINE void flip_word(unsigned char *word, uint64_t bits)
{
    weft_little_put(word, weft_little_get(word, 8) ^ bits, 8);
}

/* These three return where the next step is, or NULL. */

static const unsigned char *apply_members(WeftMirror *mirror, const unsigned char *next)
{
    WeftComponentId id = (WeftComponentId)take_varint(&next);
    uint32_t block = (uint32_t)take_varint(&next);
    const WeftColumn *column = weft_view(mirror->world, id);
    const WeftColumnInfo *info = &mirror->world->schema->columns[id];
    uint64_t flips = take_varint(&next),
             mask = flips ^ (block < column->length ? column->cells[block].mask : 0);
    if (!weft_mirror_set_members(mirror, id, block, mask))
        return NULL;
    for (uint64_t left = info->size && !weft_item_type(info->type) ? flips & mask : 0; left;) {
        WeftSpan span = weft_array_take(&left, info->size);
        memcpy(weft_chunk_value(column->cells[block].chunk, span.first, info->size), next,
               span.count * info->size);
        next += span.count * info->size;
    }
    return next;
}

static const unsigned char *apply_chunks(WeftMirror *mirror, const unsigned char *next)
{
    WeftComponentId id = (WeftComponentId)take_varint(&next);
    const WeftCell *cells = weft_view(mirror->world, id)->cells;
    uint32_t words = 8 * (uint32_t)mirror->world->schema->columns[id].size;
    for (uint64_t index = 0, bits; take_word(&next, &index, &bits); index++) {
        uint64_t block = index / words;
        flip_word((unsigned char *)cells[block].chunk + 8 * (index - block * words), bits);
    }
    return next;
}

static const unsigned char *apply_bytes(WeftMirror *mirror, const unsigned char *next)
{
    WeftStore store = {WEFT_STORE_VALUE, 0, 0};
    store.kind = *next++;
    store.id = (uint32_t)take_varint(&next);
    store.index = (uint32_t)take_varint(&next);
    size_t size = (size_t)take_varint(&next), kept = (size_t)take_varint(&next);
    if (!weft_mirror_resize(mirror, store, size))
        return NULL;
    unsigned char *bytes = weft_mirror_bytes(mirror, store).bytes;
    for (uint64_t index = 0, bits; take_word(&next, &index, &bits); index++)
        flip_word(bytes + 8 * index, bits);
    if (size > kept)
        memcpy(bytes + kept, next, size - kept);
    return next + (size - kept);
}

bool weft_mirror_apply(WeftMirror *mirror, WeftIn *delta)
{
    const unsigned char *next = delta->next, *end = next + delta->left;
    while (next != end && *next != WEFT_DELTA_CAUSE) {
        unsigned step = *next++;
        if (step == WEFT_DELTA_CLEAR)
            weft_mirror_clear(mirror);
        else
            next = step == WEFT_DELTA_MEMBERS  ? apply_members(mirror, next)
                   : step == WEFT_DELTA_CHUNKS ? apply_chunks(mirror, next)
                                               : apply_bytes(mirror, next);
        if (!next)
            return false;
    }
    weft_in_bytes(delta, (size_t)(next - delta->next));
    return true;
}
