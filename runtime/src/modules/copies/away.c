/* Keeping identities and waiting links, also through snapshots and compaction. */
#include "modules/copies/away.h"

#include "modules/links/any_link.h"
#include "modules/uuids/uuids.h"
#include "state/compact/compact.h"
#include "state/snapshot/snapshot.h"
#include "value/fields.h"
#include "value/list.h"

#include <weft/internal/modules/copies.h>

bool weft_held_links_reserve(const WeftManager *manager, WeftHeldLinks *links, size_t count)
{
    if (!links->stride) {
        size_t largest = 0;
        WEFT_EACH_RELATION (id, manager->schema) {
            const WeftType *type = weft_link_data_type(manager->schema, id);
            largest = type && type->size > largest ? type->size : largest;
        }
        links->stride = sizeof(WeftHeldLink) + (largest + 7) / 8 * 8;
    }
    return weft_grow(manager->memory, &links->bytes, count, links->stride, true);
}

WeftHeldLink *weft_held_links_add(const WeftSchema *schema, WeftHeldLinks *links, WeftComponentId id,
                                  const WeftEntity ends[2], const void *data)
{
    const WeftType *type = weft_link_data_type(schema, id);
    WeftHeldLink *link = weft_held_link(links, links->count++);
    *link = (WeftHeldLink){{ends[0], ends[1]}, id};
    if (type)
        weft_fill_defaults(link + 1, 1, data ? data : type->defaults, type->size);
    return link;
}

void weft_held_link_remap_data(const WeftSchema *schema, WeftHeldLink *link, WeftEntityMap *map,
                               const void *context)
{
    const WeftType *type = weft_link_data_type(schema, (WeftComponentId)link->column);
    if (type)
        weft_value_remap(type, link + 1, map, context);
}

bool weft_away_reserve(WeftManager *manager, size_t identities, size_t links)
{
    WeftCopies *copies = weft_module_join(manager, WEFT_MODULE_COPIES, sizeof *copies, NULL);
    if (!copies || !WEFT_GROW(manager, copies->away, 1))
        return false;
    WeftAway *away = copies->away;
    while (identities > (1U << away->handles.bits) / 2) {
        if (!weft_set_grow(manager->memory, &away->handles))
            return false;
    }
    return WEFT_GROW_AHEAD(manager, away->identities, identities) &&
           weft_held_links_reserve(manager, &away->waiting, links);
}

WeftIdentity *weft_away_remember(WeftAway *away, WeftEntity entity, WeftUuid uuid)
{
    uint64_t key = weft_identity_key(entity);
    uint32_t *entry = weft_set_entry(&away->handles, key);
    if (!*entry) {
        away->handles.entities[away->handles.count] = key;
        away->identities[away->handles.count] = (WeftIdentity){.uuid = uuid};
        *entry = ++away->handles.count;
    }
    return &away->identities[*entry - 1];
}

/* The handles, the identities and the links follow it. */
typedef struct Taken {
    uint64_t aliases;
    uint64_t links;
    uint32_t count;
    uint32_t kept;
} Taken;

static size_t put(void *to, size_t at, const void *from, size_t size)
{
    if (to && size)
        memcpy((unsigned char *)to + at, from, size);
    return at + size;
}

static size_t take(const WeftManager *manager, void *to)
{
    static const WeftAway nothing;
    const WeftAway *away = weft_away(manager) ? weft_away(manager) : &nothing;
    Taken taken = {away->aliases, away->waiting.count, away->handles.count, away->kept};
    size_t at = put(to, 0, &taken, sizeof taken);
    at = put(to, at, away->handles.entities, taken.count * sizeof(WeftEntity));
    at = put(to, at, away->identities, taken.count * sizeof(WeftIdentity));
    return put(to, at, away->waiting.bytes, away->waiting.count * away->waiting.stride);
}

static bool reserve(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    return !(taken->count || taken->links || taken->aliases) ||
           weft_away_reserve(manager, taken->count, (size_t)taken->links);
}

static void restore(WeftManager *manager, const void *from)
{
    const Taken *taken = from;
    WeftAway *away = weft_away(manager);
    if (!away)
        return;
    const WeftEntity *handles = (const WeftEntity *)(taken + 1);
    const WeftIdentity *identities = (const WeftIdentity *)(handles + taken->count);
    size_t size = taken->count * sizeof *handles;
    if (away->handles.count != taken->count || (size && memcmp(away->handles.entities, handles, size) != 0)) {
        away->handles.count = taken->count;
        put(away->handles.entities, 0, handles, size);
        weft_set_rehash(&away->handles);
    }
    away->aliases = taken->aliases;
    away->kept = taken->kept;
    away->waiting.count = (size_t)taken->links;
    put(away->identities, 0, identities, taken->count * sizeof *identities);
    put(away->waiting.bytes, 0, identities + taken->count, away->waiting.count * away->waiting.stride);
}

const WeftSnapshotter weft_copies_snapshotter = {.take = take, .reserve = reserve, .restore = restore};

static void follow_moves(WeftManager *manager, const WeftMoves *moves, void **prepared)
{
    (void)prepared;
    const WeftAway *away = weft_away(manager);
    for (size_t i = 0; away && i < away->waiting.count; i++) {
        WeftHeldLink *link = weft_held_link(&away->waiting, i);
        link->ends[WEFT_SOURCE] = weft_moved_handle(moves, link->ends[WEFT_SOURCE]);
        link->ends[WEFT_TARGET] = weft_moved_handle(moves, link->ends[WEFT_TARGET]);
        weft_held_link_remap_data(manager->schema, link, weft_moved_handle, moves);
    }
}

const WeftCompactor weft_copies_compactor = {.finish = follow_moves};

/* Finding the dead handles that a world holds: to replace those of entities that have come back, and to learn
 * which identities are still needed. Games write fields through pointers, so only a look at each can tell. */

enum { FEW_IDENTITIES = 256 };

typedef struct Pass Pass;
struct Pass {
    WeftManager *manager;
    WeftEntity (*replace)(const Pass *pass, WeftEntity dead);
    WeftEntity first;
    bool *changed;
};

static WeftEntity visit_handle(const void *context, WeftEntity entity)
{
    const Pass *pass = context;
    if (entity == WEFT_NO_ENTITY || entity >= pass->manager->next_handle || weft_alive(pass->manager, entity))
        return entity;
    WeftEntity now = pass->replace(pass, entity);
    *pass->changed |= now != entity;
    return now;
}

/* Where the values of one type, or its items, have their references. Most values have no dead one, and this
 * tells so far sooner than a walk over their fields. */
typedef struct Layout {
    const WeftType *type;
    const WeftType *item; /* NULL if it is no list */
    bool known;           /* they are few enough for the next */
    WeftCopiedColumn few;
} Layout;

/* False if the type, which may be NULL, has no references. */
static bool find_layout(const WeftType *type, Layout *layout)
{
    if (!type || !weft_type_has_entities(type))
        return false;
    *layout = (Layout){.type = type, .item = weft_item_type(type)};
    layout->known = weft_find_few_references(layout->item ? layout->item : type, &layout->few);
    return true;
}

/* Among that many neighbouring values or items, the first that may hold a dead handle; or else `count`. */
WEFT_INLINE size_t skip_live(const WeftManager *manager, const Layout *layout, const unsigned char *first,
                             size_t size, size_t count)
{
    for (uint32_t i = 0; i < layout->few.reference_count; i++) {
        const unsigned char *field = first + layout->few.references[i];
        for (size_t index = 0; index < count; index++, field += size) {
            WeftEntity entity;
            memcpy(&entity, field, sizeof entity);
            if (WEFT_UNLIKELY(entity != WEFT_NO_ENTITY && !weft_alive(manager, entity)))
                count = index;
        }
    }
    return layout->known ? count : 0;
}

/* Returns whether it has changed. */
WEFT_INLINE bool visit_value(const Pass *pass, const Layout *layout, void *value)
{
    const WeftList *list = value;
    if (layout->item ? !list->count || skip_live(pass->manager, layout, list->items, layout->item->size,
                                                 list->count) == list->count
                     : skip_live(pass->manager, layout, value, 0, 1) == 1)
        return false;
    *pass->changed = false;
    weft_value_remap(layout->type, value, visit_handle, pass);
    return *pass->changed;
}

static void visit_components(const Pass *pass, const Layout *layout, WeftComponentId id)
{
    WeftManager *manager = pass->manager;
    const WeftColumn *column = weft_view(manager, id);
    size_t size = layout->type->size;
    bool in_runs = !layout->item && !WEFT_IS_BOXED(size);
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (WeftCell cell = column->cells[block]; cell.mask;) {
            WeftSpan span = weft_span_take(&cell.mask);
            for (size_t at = span.first, end = at + span.count; at < end; at++) {
                if (in_runs)
                    at += skip_live(manager, layout, weft_chunk_value(cell.chunk, at, size), size, end - at);
                if (at < end && visit_value(pass, layout, weft_chunk_value(cell.chunk, at, size)))
                    weft_tell_followers(manager, id, block * 64 + (uint32_t)at);
            }
        }
    }
}

static void visit_link_data(const Pass *pass, const Layout *layout, WeftComponentId id)
{
    const WeftColumn *column = weft_view(pass->manager, id);
    WEFT_EACH_BLOCK (block, column->summary, column->length) {
        for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1) {
            WeftEntity source = weft_handle(pass->manager, block * 64 + weft_lowest_bit(mask));
            WEFT_EACH_ANY_LINK (link, pass->manager, id, WEFT_SOURCE, source) {
                visit_value(pass, layout, link.data);
            }
        }
    }
}

static void visit_world(WeftManager *manager, WeftEntity (*replace)(const Pass *, WeftEntity),
                        WeftEntity first)
{
    const WeftSchema *schema = manager->schema;
    const WeftHeldLinks *waiting = &weft_away(manager)->waiting;
    bool changed = false;
    Pass pass = {manager, replace, first, &changed};
    Layout layout;
    WEFT_EACH_PUBLIC_COLUMN (id, schema) {
        if (find_layout(weft_link_data_type(schema, id), &layout))
            visit_link_data(&pass, &layout, id);
        else if (!schema->columns[id].owner && find_layout(schema->columns[id].type, &layout))
            visit_components(&pass, &layout, id);
    }
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        if (find_layout(schema->singletons[id].type, &layout) &&
            visit_value(&pass, &layout, manager->singletons[id]))
            weft_stamp_singleton(manager, id);
    }
    for (size_t i = 0; i < waiting->count; i++)
        weft_held_link_remap_data(schema, weft_held_link(waiting, i), visit_handle, &pass);
    for (WeftActiveModules each = weft_modules_active(manager); each.ops[each.at]; each.at++) {
        if (each.ops[each.at]->keeps_values)
            each.ops[each.at]->remap(manager, visit_handle, &pass);
    }
}

/* One with no identity has not been in a part of this world's making. Unless it was given a UUID or was
 * moved, its handle still derives its UUID. */
WeftUuid weft_away_uuid(const WeftManager *manager, WeftEntity entity)
{
    if (weft_alive(manager, entity))
        return weft_uuid_of(manager, entity);
    const WeftIdentity *identity = weft_away(manager) ? weft_identity_of(weft_away(manager), entity) : NULL;
    return identity ? identity->uuid
                    : weft_uuid_derive(&weft_uuids(manager)->keys,
                                       weft_first_handle(weft_origins(manager), entity));
}

WeftEntity weft_away_returned(const WeftManager *manager, WeftEntity entity, WeftEntity first)
{
    WeftEntity found = weft_uuid_find(manager, weft_away_uuid(manager, entity));
    return found >= first ? found : entity;
}

static WeftEntity replace_returned(const Pass *pass, WeftEntity dead)
{
    return weft_away_returned(pass->manager, dead, pass->first);
}

void weft_away_repair(WeftManager *manager, WeftEntity first)
{
    visit_world(manager, replace_returned, first);
}

static void mark(const WeftManager *manager, WeftEntity entity)
{
    WeftIdentity *identity = weft_identity_of(weft_away(manager), entity);
    if (identity)
        identity->in_use = true;
}

static WeftEntity mark_dead(const Pass *pass, WeftEntity dead)
{
    mark(pass->manager, dead);
    return dead;
}

void weft_away_prune(WeftManager *manager)
{
    WeftAway *away = weft_away(manager);
    if (away->handles.count < 2 * away->kept + FEW_IDENTITIES)
        return;
    visit_world(manager, mark_dead, WEFT_NO_ENTITY);
    for (size_t i = 0; i < away->waiting.count; i++) {
        mark(manager, weft_held_link(&away->waiting, i)->ends[WEFT_SOURCE]);
        mark(manager, weft_held_link(&away->waiting, i)->ends[WEFT_TARGET]);
    }
    /* Of those who died for good while parts that name them are away, it keeps the latest: a part may never
     * return. Without its identity, a link to one of them waits in vain, which does no other harm. */
    uint32_t room = weft_view(manager, WEFT_ENTITIES)->count + 16 * FEW_IDENTITIES;
    for (uint32_t position = away->handles.count; position-- > 0;) {
        WeftIdentity *identity = &away->identities[position];
        WeftEntity alive = weft_uuid_find(manager, identity->uuid);
        identity->in_use |= weft_identity_key(alive) == away->handles.entities[position];
        if (!identity->in_use && identity->parts && !identity->may_return && room) {
            identity->in_use = true;
            room--;
        }
    }
    away->kept = 0;
    for (uint32_t position = 0; position < away->handles.count; position++) {
        if (!away->identities[position].in_use)
            continue;
        away->identities[position].in_use = false;
        away->identities[away->kept] = away->identities[position];
        away->handles.entities[away->kept++] = away->handles.entities[position];
    }
    away->handles.count = away->kept;
    weft_set_rehash(&away->handles);
}
