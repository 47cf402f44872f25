/* Storing, making, removing and visiting the links of relations with many targets. */
#include "modules/links/links.h"

#include "base/error.h"
#include "base/mix.h"
#include "modules/relations/relations.h"
#include "value/fields.h"
#include "world/callback.h"
#include "world/copy.h"
#include "world/derive.h"

#include <weft/internal/walk.h>

enum { PAGE_BYTES = 8192, FIRST_BUCKETS = 8 };

static size_t round_up(size_t size, size_t align)
{
    return (size + align - 1) / align * align;
}

/* False: out of memory, not yet reported. */
static bool link_store_init(WeftLinkStore *store, WeftMemory *memory, const WeftLinksInfo *info,
                            uint64_t seed)
{
    const WeftType *type = info->type;
    size_t align = type ? type->align : 1;
    *store = (WeftLinkStore){.counts = {.seed = seed, .used = 1, .buckets = FIRST_BUCKETS},
                             .has_twins = info->symmetric};
    store->align = align > _Alignof(WeftLink) ? align : _Alignof(WeftLink);
    store->data_offset = round_up(WEFT_LINK_END + (info->symmetric ? sizeof(uint32_t) : 0), align);
    store->stride = round_up(store->data_offset + (type ? type->size : 0), store->align);
    while (store->stride <= (size_t)PAGE_BYTES / 2 >> store->page_shift)
        store->page_shift++;
    return weft_grow(memory, &store->buckets, FIRST_BUCKETS, sizeof *store->buckets, false);
}

/* Record 0 is none. */
static void stamp_record(WeftLinkStore *store, uint32_t number)
{
    if (number)
        weft_stamps_mark(&store->written_records, *store->now, number / 64, weft_bit(number));
}

/* Joining or leaving a list changes that, the record and its neighbours. */
static WEFT_NOINLINE void stamp_listing(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end,
                                        uint32_t number)
{
    WeftLinkStore *store = weft_link_store(manager, info);
    weft_column_stamp(manager, info->lists[end], weft_link_at(store, number)->slots[end]);
    stamp_record(store, number);
    stamp_record(store, weft_link_at(store, number)->previous[end]);
    stamp_record(store, weft_link_at(store, number)->next[end]);
}

/* Entering or leaving a bucket changes that, or one of the records in it. */
static WEFT_NOINLINE void stamp_bucket(WeftLinkStore *store, uint32_t source, uint32_t target)
{
    const uint32_t *bucket = weft_link_bucket(store, source, target);
    uint32_t index = (uint32_t)(bucket - store->buckets);
    weft_stamps_mark(&store->written_buckets, *store->now, index / 64, weft_bit(index));
    for (uint32_t number = *bucket; number; number = weft_link_at(store, number)->chained)
        stamp_record(store, number);
}

static void stamp_first(WeftStamps *stamps, WeftTime now, uint32_t count)
{
    for (uint32_t block = 0; block < weft_words_for(count); block++)
        weft_stamps_mark(stamps, now, block, UINT64_MAX);
}

/* For that many buckets and records. They double, as a page at a time would copy them too often. */
static bool reserve_stamps(WeftLinkStore *store, WeftManager *manager, uint32_t buckets, uint32_t records)
{
    uint32_t blocks = 1;
    while (blocks < weft_words_for(records))
        blocks *= 2;
    return weft_stamps_grow(manager, &store->written_buckets, weft_words_for(buckets)) &&
           weft_stamps_grow(manager, &store->written_records, blocks);
}

void weft_link_store_rehash(WeftLinkStore *store)
{
    memset(store->buckets, 0, store->counts.buckets * sizeof *store->buckets);
    if (store->now) {
        stamp_first(&store->written_buckets, *store->now, store->counts.buckets);
        stamp_first(&store->written_records, *store->now, store->counts.used);
    }
    for (uint32_t number = 1; number < store->counts.used; number++) {
        WeftLink *link = weft_link_at(store, number);
        if (!link->stamps[WEFT_SOURCE])
            continue;
        uint32_t *bucket = weft_link_bucket(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]);
        link->chained = *bucket;
        *bucket = number;
    }
}

bool weft_link_store_reserve(WeftLinkStore *store, WeftManager *manager, uint64_t links, uint64_t records)
{
    WeftMemory *memory = manager->memory;
    if (records > INT32_MAX)
        return false;
    uint32_t pages = records > 1 ? (uint32_t)((records - 1) >> store->page_shift) + 1 : 0;
    uint32_t buckets = store->counts.buckets;
    while (buckets < links)
        buckets *= 2;
    if (store->now && !reserve_stamps(store, manager, buckets, (pages ? pages : 1) << store->page_shift))
        return false;
    if (pages > store->page_count && !weft_grow(memory, &store->pages, pages, sizeof *store->pages, true))
        return false;
    for (; store->page_count < pages; store->page_count++) {
        store->pages[store->page_count] =
            weft_allocate(memory, store->stride << store->page_shift, store->align);
        if (!store->pages[store->page_count])
            return false;
    }
    if (buckets == store->counts.buckets)
        return true;
    if (!weft_grow(memory, &store->buckets, buckets, sizeof *store->buckets, false))
        return false;
    store->counts.buckets = buckets;
    weft_link_store_rehash(store);
    return true;
}

/* Gives a link, which is not there and has room, a record with its slots. */
static uint32_t link_store_add(WeftLinkStore *store, uint32_t source, uint32_t target)
{
    uint32_t number = store->counts.free ? store->counts.free : store->counts.used++;
    WeftLink *link = weft_link_at(store, number);
    if (store->counts.free)
        store->counts.free = link->chained;
    uint32_t *bucket = weft_link_bucket(store, source, target);
    link->slots[WEFT_SOURCE] = source;
    link->slots[WEFT_TARGET] = target;
    link->chained = *bucket;
    store->counts.links++;
    if (WEFT_UNLIKELY(store->now))
        stamp_bucket(store, source, target);
    return *bucket = number;
}

static void link_store_remove(WeftLinkStore *store, uint32_t number)
{
    WeftLink *link = weft_link_at(store, number);
    if (WEFT_UNLIKELY(store->now))
        stamp_bucket(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]);
    *weft_link_find(store, link->slots[WEFT_SOURCE], link->slots[WEFT_TARGET]) = link->chained;
    link->stamps[WEFT_SOURCE] = link->stamps[WEFT_TARGET] = 0;
    link->chained = store->counts.free;
    store->counts.free = number;
    store->counts.links--;
}

static void join_list(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    WeftLinkStore *store = weft_link_store(manager, info);
    WeftLink *link = weft_link_at(store, number);
    WeftLinkList *list = weft_link_list(manager, info, end, link->slots[end]);
    if (!weft_holds(manager, info->lists[end], link->slots[end])) {
        weft_column_insert(manager, info->lists[end], link->slots[end]);
        *list = (WeftLinkList){0};
    }
    link->stamps[end] = ++store->counts.stamp;
    link->previous[end] = list->last;
    link->next[end] = 0;
    *(list->last ? &weft_link_at(store, list->last)->next[end] : &list->first) = number;
    list->last = number;
    list->count++;
    if (WEFT_UNLIKELY(store->now))
        stamp_listing(manager, info, end, number);
}

static void leave_list(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    const WeftLink *link = weft_link_at(store, number);
    WeftLinkList *list = weft_link_list(manager, info, end, link->slots[end]);
    *(link->previous[end] ? &weft_link_at(store, link->previous[end])->next[end] : &list->first) =
        link->next[end];
    *(link->next[end] ? &weft_link_at(store, link->next[end])->previous[end] : &list->last) =
        link->previous[end];
    if (WEFT_UNLIKELY(store->now))
        stamp_listing(manager, info, end, number);
    if (--list->count == 0)
        weft_column_erase(manager, info->lists[end], link->slots[end]);
}

void weft_link_move_last(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    leave_list(manager, info, end, number);
    join_list(manager, info, end, number);
    if (info->symmetric) {
        uint32_t twin = weft_link_twin(weft_link_store(manager, info), number);
        leave_list(manager, info, (WeftEnd)!end, twin);
        join_list(manager, info, (WeftEnd)!end, twin);
    }
}

void *weft_links_get(const WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    uint32_t number = weft_link_between(manager, info, source, target);
    return number ? weft_link_data(weft_link_store(manager, info), number) : NULL;
}

/* For that many new links from the source, but not for their records or lists. */
static inline WeftStatus make_room(WeftManager *manager, const WeftLinksInfo *info, uint32_t source,
                                   size_t count)
{
    if (info->max && weft_link_count(manager, info, WEFT_SOURCE, source) + count > info->max) {
        weft_fail(manager, WEFT_ERROR_CAPACITY, "an entity has at most %lu %s links",
                  (unsigned long)info->max, manager->schema->columns[info->column].name);
        return WEFT_ERROR_CAPACITY;
    }
    return weft_column_ensure_chunk(manager, info->column, source / 64) ? WEFT_OK : WEFT_ERROR_MEMORY;
}

/* Each end of a symmetric link needs both lists. */
static bool make_room_for_lists(WeftManager *manager, const WeftLinksInfo *info, WeftEntity source,
                                const WeftEntity *targets, size_t count)
{
    return weft_column_ensure_chunks(manager, info->lists[WEFT_SOURCE], targets, info->symmetric ? count : 0,
                                     source) &&
           weft_column_ensure_chunks(manager, info->lists[WEFT_TARGET], targets, count,
                                     info->symmetric ? source : WEFT_NO_ENTITY);
}

/* With `all_new`, none of the links is there yet. */
static WeftStatus prepare(WeftManager *manager, const WeftLinksInfo *info, WeftEntity source,
                          const WeftEntity *targets, size_t count, bool all_new)
{
    size_t added = 0;
    WeftLinkStore *store = weft_link_store(manager, info);
    uint64_t links = store->counts.links;
    WeftStatus status = WEFT_OK;
    for (size_t i = 0; status == WEFT_OK && i < count; i++) {
        if (!all_new && weft_link_between(manager, info, source, targets[i]))
            continue;
        added++;
        uint32_t target = weft_slot(targets[i]);
        if (info->symmetric) {
            links += targets[i] != source;
            status = make_room(manager, info, target, 1);
        } else if (info->max_sources &&
                   weft_link_count(manager, info, WEFT_TARGET, target) >= info->max_sources) {
            status = weft_too_many_sources(manager, info->column, info->max_sources);
        }
    }
    if (status == WEFT_OK)
        status = make_room(manager, info, weft_slot(source), added);
    if (status == WEFT_OK && !(make_room_for_lists(manager, info, source, targets, count) &&
                               weft_link_store_reserve(store, manager, links + added, links + added + 1)))
        status = WEFT_ERROR_MEMORY;
    if (status == WEFT_ERROR_MEMORY)
        weft_out_of_memory(manager, manager->schema->columns[info->column].name);
    return status;
}

static WeftStatus prepare_links(WeftManager *manager, WeftComponentId id, WeftEntity source,
                                const WeftEntity *targets, size_t count)
{
    return prepare(manager, weft_links_info(manager->schema, id), source, targets, count, false);
}

/* For one new link. False also where there is room, but that is not plain to see. */
WEFT_INLINE bool has_room(const WeftManager *manager, const WeftLinksInfo *info, const WeftLinkStore *store,
                          uint32_t source, uint32_t target)
{
    return !info->symmetric && !info->max_sources && store->counts.links < store->counts.buckets &&
           (store->counts.links + 1) >> store->page_shift < store->page_count &&
           weft_mask(manager, info->lists[WEFT_SOURCE], source / 64) &&
           weft_mask(manager, info->lists[WEFT_TARGET], target / 64) &&
           (!info->max || weft_link_count(manager, info, WEFT_SOURCE, source) < info->max);
}

WEFT_INLINE uint32_t add_record(WeftManager *manager, const WeftLinksInfo *info, uint32_t source,
                                uint32_t target)
{
    uint32_t number = link_store_add(weft_link_store(manager, info), source, target);
    join_list(manager, info, WEFT_SOURCE, number);
    join_list(manager, info, WEFT_TARGET, number);
    return number;
}

static WEFT_NOINLINE void add_twin(WeftManager *manager, const WeftLinksInfo *info, uint32_t number)
{
    const WeftLinkStore *store = weft_link_store(manager, info);
    const uint32_t *slots = weft_link_at(store, number)->slots;
    uint32_t twin = slots[WEFT_SOURCE] == slots[WEFT_TARGET]
                        ? number
                        : add_record(manager, info, slots[WEFT_TARGET], slots[WEFT_SOURCE]);
    *weft_link_twin_word(store, twin) = number | WEFT_TWIN_HAS_DATA;
    *weft_link_twin_word(store, number) = twin;
}

/* Call during a change, for a slot that has a new target. */
static inline void make_member(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (!weft_holds(manager, id, slot))
        weft_member_add(manager, id, slot);
    weft_tell_followers(manager, id, slot);
}

void *weft_links_set(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                     const void *data)
{
    if (!weft_alive(manager, source) || !weft_alive(manager, target) || !weft_require_changeable(manager))
        return NULL;
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    WeftLinkStore *store = weft_link_store(manager, info);
    uint32_t slot = weft_slot(source);
    uint32_t number = *weft_link_find(store, slot, weft_slot(target));
    bool is_new = !number;
    if (is_new) {
        if (!has_room(manager, info, store, slot, weft_slot(target)) &&
            prepare(manager, info, source, &target, 1, true) != WEFT_OK)
            return NULL;
        number = add_record(manager, info, slot, weft_slot(target));
        if (info->symmetric)
            add_twin(manager, info, number);
    }
    if (info->type && data)
        memmove(weft_link_data(store, number), data, info->type->size);
    else if (info->type && is_new)
        weft_fill_defaults(weft_link_data(store, number), 1, info->type->defaults, info->type->size);
    if (weft_holds(manager, id, slot) && !(is_new && weft_view(manager, id)->followers) &&
        (!info->symmetric || weft_holds(manager, id, weft_slot(target))))
        return weft_link_data(store, number);
    weft_edit_begin(manager);
    make_member(manager, id, slot);
    if (info->symmetric)
        make_member(manager, id, weft_slot(target));
    weft_edit_end(manager);
    return weft_links_get(manager, id, source, target);
}

/* Call during a change. A source that is dying keeps its bit, for the core to take. */
static void drop_record(WeftManager *manager, const WeftLinksInfo *info, uint32_t number, uint32_t dying)
{
    uint32_t source = weft_link_at(weft_link_store(manager, info), number)->slots[WEFT_SOURCE];
    leave_list(manager, info, WEFT_SOURCE, number);
    leave_list(manager, info, WEFT_TARGET, number);
    link_store_remove(weft_link_store(manager, info), number);
    if (source != dying && !weft_holds(manager, info->lists[WEFT_SOURCE], source))
        weft_member_remove(manager, info->column, source);
}

WEFT_INLINE void drop_link(WeftManager *manager, const WeftLinksInfo *info, uint32_t number, uint32_t dying)
{
    if (WEFT_UNLIKELY(info->symmetric)) {
        uint32_t twin = weft_link_twin(weft_link_store(manager, info), number);
        if (twin != number)
            drop_record(manager, info, twin, dying);
    }
    drop_record(manager, info, number, dying);
}

static void drop_all(WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t slot,
                     uint32_t dying)
{
    for (uint32_t number; (number = weft_first_link(manager, info, end, slot)) != 0;)
        drop_link(manager, info, number, dying);
}

bool weft_links_unlink(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    const WeftLinksInfo *info = weft_links_info(manager->schema, id);
    uint32_t number = weft_link_between(manager, info, source, target);
    if (!number || !weft_require_changeable(manager))
        return false;
    weft_edit_begin(manager);
    drop_link(manager, info, number, WEFT_NO_SLOT);
    weft_edit_end(manager);
    return true;
}

bool weft_links_unlink_all(WeftManager *manager, WeftComponentId id, WeftEntity source)
{
    if (!weft_has(manager, id, source) || !weft_require_changeable(manager))
        return false;
    weft_edit_begin(manager);
    drop_all(manager, weft_links_info(manager->schema, id), WEFT_SOURCE, weft_slot(source), WEFT_NO_SLOT);
    weft_edit_end(manager);
    return true;
}

static void before_kill(WeftManager *manager, uint32_t slot)
{
    const WeftLinksTable *table = weft_links_table(manager->schema);
    for (const WeftLinksInfo *info = table->relations; info < table->relations + table->count; info++) {
        drop_all(manager, info, WEFT_SOURCE, slot, slot);
        drop_all(manager, info, WEFT_TARGET, slot, slot);
    }
}

static bool link_pair(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                      const void *data)
{
    return weft_links_set(manager, id, source, target, data) != NULL;
}

static WeftEntity end_of(const WeftManager *manager, const WeftLinksInfo *info, WeftEnd end, uint32_t number)
{
    return weft_handle(manager, weft_link_at(weft_link_store(manager, info), number)->slots[end]);
}

/* Each entity's links keep their order at both ends. Only a target outside can be at its limit. */
static bool copy_relation(WeftCopy *copy, const WeftLinksInfo *info)
{
    WeftManager *to = copy->to;
    const WeftManager *from = copy->from;
    for (uint32_t position = 0; position < copy->count; position++) {
        WEFT_EACH_LINK (number, from, info, WEFT_SOURCE, weft_slot(copy->sources[position])) {
            WeftEntity target = weft_copied_handle(copy, end_of(from, info, WEFT_TARGET, number));
            if (!weft_alive(to, target) ||
                (info->max_sources &&
                 weft_link_count(to, info, WEFT_TARGET, weft_slot(target)) >= info->max_sources))
                continue;
            void *data = weft_links_set(to, info->column, copy->made[position], target,
                                        weft_link_data(weft_link_store(from, info), number));
            if (!data)
                return false;
            if (info->type)
                copy->remap_data(copy, info->column, data);
        }
    }
    for (uint32_t position = 0; position < copy->count; position++) {
        WEFT_EACH_LINK (number, from, info, WEFT_TARGET, weft_slot(copy->sources[position])) {
            WeftEntity source = end_of(from, info, WEFT_SOURCE, number);
            uint32_t other = copy->position_of(copy, source);
            source = other != WEFT_NO_POSITION ? copy->made[other]
                     : info->symmetric         ? weft_copied_handle(copy, source)
                                               : WEFT_NO_ENTITY;
            uint32_t copied =
                weft_alive(to, source) ? weft_link_between(to, info, source, copy->made[position]) : 0;
            if (copied)
                weft_link_move_last(to, info, WEFT_TARGET, copied);
        }
    }
    return true;
}

static bool copy_links(WeftCopy *copy)
{
    const WeftLinksTable *table = weft_links_table(copy->to->schema);
    for (const WeftLinksInfo *info = table->relations; info < table->relations + table->count; info++) {
        if (weft_copy_may_hold(copy, info->column) && !copy_relation(copy, info))
            return false;
    }
    return true;
}

/* With handlers on the hidden columns, either end of a link dies by way of `before_kill`. */
static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    const WeftLinksTable *table = weft_links_table(manager->schema);
    weft_links(manager)->move_last = weft_link_move_last;
    bool ok = WEFT_GROW(manager, weft_links(manager)->stores, table->count);
    for (const WeftLinksInfo *info = table->relations; ok && info < table->relations + table->count; info++) {
        uint64_t most = weft_links_reserved(manager, info);
        weft_column_add_handler(manager, info->lists[WEFT_SOURCE]);
        weft_column_add_handler(manager, info->lists[WEFT_TARGET]);
        ok = link_store_init(weft_link_store(manager, info), manager->memory, info,
                             weft_mix((uintptr_t)manager));
        if (manager->schema->columns[WEFT_ENTITIES].tracked)
            weft_link_store(manager, info)->now = &manager->stamping.now;
        ok = ok && weft_link_store_reserve(weft_link_store(manager, info), manager, most, most + 1);
    }
    return ok;
}

static const void *derive(WeftDerivation *derivation, const WeftSchema *schema)
{
    WeftLinksTable table = *weft_links_table(schema);
    WEFT_DERIVE_EACH (WeftLinksInfo, relation, derivation, table.relations, table.count)
        relation->type = derivation->whole_type(derivation, relation->type);
    return WEFT_DERIVE_COPY(derivation, &table, 1);
}

static const WeftType *data_type_of(const WeftSchema *schema, WeftComponentId id)
{
    return weft_links_info(schema, id)->type;
}

const WeftModuleOps weft_links_module = {
    .data_size = sizeof(WeftLinks),
    .derive = derive,
    .create = create,
    .copy = copy_links,
    .before_kill = before_kill,
    .link = link_pair,
    .unlink = weft_links_unlink,
    .remove = weft_links_unlink_all,
    .prepare_links = prepare_links,
    .data_type = data_type_of,
};

/* Going through an entity's links while they come and go. */

WeftLinkCursor weft_link_cursor(const WeftManager *manager, WeftComponentId id, WeftEnd end,
                                WeftEntity entity)
{
    const WeftLinkStore *store = weft_link_store(manager, weft_links_info(manager->schema, id));
    return (WeftLinkCursor){.manager = manager,
                            .id = id,
                            .end = end,
                            .entity = entity,
                            .last_stamp = store->counts.stamp,
                            .edits = manager->edits};
}

static WeftLinkMark mark_of(const WeftLinkStore *store, WeftEnd end, uint32_t number)
{
    return (WeftLinkMark){number ? weft_link_at(store, number)->stamps[end] : 0, number};
}

/* After a restore, the same number and stamp may belong to another entity's link. */
static bool is_listed(const WeftLinkCursor *cursor, const WeftLinkStore *store, WeftLinkMark mark)
{
    if (!mark.number || mark.number >= store->counts.used)
        return false;
    const WeftLink *link = weft_link_at(store, mark.number);
    return link->stamps[cursor->end] == mark.stamp && link->slots[cursor->end] == weft_slot(cursor->entity);
}

WeftEntity weft_link_next(WeftLinkCursor *cursor)
{
    const WeftManager *manager = cursor->manager;
    const WeftLinksInfo *info = weft_links_info(manager->schema, cursor->id);
    const WeftLinkStore *store = weft_link_store(manager, info);
    WeftEnd end = cursor->end;
    if (weft_loop_compacted(manager, cursor->edits) || !weft_has(manager, info->lists[end], cursor->entity))
        return WEFT_NO_ENTITY;
    uint32_t number = is_listed(cursor, store, cursor->after)     ? cursor->after.number
                      : is_listed(cursor, store, cursor->current) ? cursor->current.number
                      : is_listed(cursor, store, cursor->before)
                          ? cursor->before.number
                          : weft_first_link(manager, info, end, weft_slot(cursor->entity));
    while (number && weft_link_at(store, number)->stamps[end] <= cursor->current.stamp)
        number = weft_link_at(store, number)->next[end];
    if (!number || weft_link_at(store, number)->stamps[end] > cursor->last_stamp)
        return WEFT_NO_ENTITY;
    const WeftLink *link = weft_link_at(store, number);
    cursor->current = mark_of(store, end, number);
    cursor->before = mark_of(store, end, link->previous[end]);
    cursor->after = mark_of(store, end, link->next[end]);
    cursor->data = weft_link_data(store, number);
    return weft_handle(manager, link->slots[!end]);
}
