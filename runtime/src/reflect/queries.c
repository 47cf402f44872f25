/* Finding entities by the id of a family or an index. */
#include "base/error.h"
#include "base/memory.h"
#include "modules/keys/keys.h"
#include "modules/places/places.h"
#include "modules/via/via.h"
#include "world/family.h"

/* Making families at run time, and visiting any family by its id. */

static bool lists(const WeftComponentId *ids, size_t count, WeftComponentId id)
{
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == id)
            return true;
    }
    return false;
}

static size_t count_steps(const WeftComponentId *ids, size_t count)
{
    size_t steps = 0;
    for (size_t i = 0; i < count; i++)
        steps += weft_is_step(ids[i]);
    return steps;
}

static bool all_exist(const WeftManager *manager, const WeftComponentId *ids, size_t count)
{
    if (count && !ids)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "a family has a count for a list that is NULL");
    for (size_t i = 0; i < count; i++) {
        if (!weft_component_kind(manager, ids[i]) && !weft_made_step(manager, ids[i]))
            return weft_fail(manager, WEFT_ERROR_MISUSE, "a family names component %u, which does not exist",
                             (unsigned)ids[i]);
    }
    return true;
}

static bool is_valid(const WeftManager *manager, const WeftFamilyDesc *desc)
{
    if (!all_exist(manager, desc->all, desc->all_count) || !all_exist(manager, desc->any, desc->any_count) ||
        !all_exist(manager, desc->none, desc->none_count))
        return false;
    if (count_steps(desc->any, desc->any_count))
        return weft_fail(manager, WEFT_ERROR_MISUSE, "a family has a step under `any`, not `all` or `none`");
    for (size_t i = 0; i < desc->none_count; i++) {
        if (lists(desc->all, desc->all_count, desc->none[i]))
            return weft_fail(manager, WEFT_ERROR_MISUSE, "a family both requires and excludes %s",
                             weft_is_step(desc->none[i]) ? "a step"
                                                         : weft_component_name(manager, desc->none[i]));
    }
    return true;
}

static bool same_set(const WeftComponentId *kept, uint32_t kept_count, const WeftComponentId *ids,
                     size_t count)
{
    for (uint32_t i = 0; i < kept_count; i++) {
        if (!lists(ids, count, kept[i]))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!weft_is_step(ids[i]) && !lists(kept, kept_count, ids[i]))
            return false;
    }
    return true;
}

static bool describes(const WeftFamilyDesc *desc, const WeftQuery *query)
{
    const WeftComponentId *any = query->columns + query->all;
    return same_set(query->columns, query->all, desc->all, desc->all_count) &&
           same_set(any, query->any, desc->any, desc->any_count) &&
           same_set(any + query->any, query->none, desc->none, desc->none_count);
}

/* Returns how many distinct columns it copied. */
static uint32_t copy_set(WeftComponentId *out, const WeftComponentId *ids, size_t count)
{
    uint32_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        if (!weft_is_step(ids[i]) && !lists(out, copied, ids[i]))
            out[copied++] = ids[i];
    }
    return copied;
}

/* The family that has the desc's columns, and none of its steps. */
static WeftFamilyId family_of_masks(WeftManager *manager, const WeftFamilyDesc *desc)
{
    static const WeftComponentId everyone = WEFT_ENTITIES;
    WeftFamilyDesc wanted = *desc;
    if (wanted.all_count == count_steps(wanted.all, wanted.all_count) && !wanted.any_count) {
        wanted.all = &everyone;
        wanted.all_count = 1;
    }
    for (uint32_t i = 0; i < manager->family_count; i++) {
        if (!manager->families[i].filter && describes(&wanted, &manager->families[i].query))
            return manager->schema->family_count + i;
    }
    WeftComponentId *columns = NULL;
    if (!WEFT_GROW_AHEAD(manager, manager->families, manager->family_count + 1) ||
        !WEFT_GROW(manager, columns, wanted.all_count + wanted.any_count + wanted.none_count)) {
        weft_out_of_memory(manager, "a family");
        return WEFT_NO_FAMILY;
    }
    uint32_t all = copy_set(columns, wanted.all, wanted.all_count);
    uint32_t any = copy_set(columns + all, wanted.any, wanted.any_count);
    uint32_t none = copy_set(columns + all + any, wanted.none, wanted.none_count);
    manager->families[manager->family_count] = (WeftFamilyInfo){.query = {columns, all, any, none}};
    return manager->schema->family_count + manager->family_count++;
}

WeftFamilyId weft_family_create(WeftManager *manager, const WeftFamilyDesc *desc)
{
    WeftFamilyId family = is_valid(manager, desc) ? family_of_masks(manager, desc) : WEFT_NO_FAMILY;
    if (family == WEFT_NO_FAMILY ||
        !(count_steps(desc->all, desc->all_count) + count_steps(desc->none, desc->none_count)))
        return family;
    return weft_via_data(manager)->make_family(manager, family, desc);
}

void weft_family_each(WeftManager *manager, WeftFamilyId family,
                      void (*visit)(WeftManager *manager, WeftEntity entity, void *user), void *user)
{
    const WeftQuery *found = weft_family_query(manager, family);
    if (!found)
        return;
    WeftQuery query = *found; /* a copy, as `visit` may make another family */
    const WeftFamilyFilter *filter = weft_family_filter(manager, family);
    for (WeftWalk walk = weft_walk(manager, &query); weft_walk_member(&walk, filter);)
        visit(manager, weft_handle(manager, walk.slot), user);
}

/* A short cut from one full block to the next, for a query that has only `all`. */
WEFT_INLINE bool enter_full_block(WeftWalk *walk)
{
    if (walk->manager->edits != walk->edits || !walk->blocks.bits)
        return false;
    uint32_t block = walk->blocks.base + weft_lowest_bit(walk->blocks.bits);
    uint64_t mask = UINT64_MAX;
    for (uint32_t i = 0; i < walk->query->all; i++)
        mask &= weft_mask(walk->manager, walk->query->columns[i], block);
    return mask == UINT64_MAX && weft_walk_block(walk);
}

void weft_family_each_span(WeftManager *manager, WeftFamilyId family,
                           void (*visit)(WeftManager *manager, const WeftEntity *entities, size_t count,
                                         void *user),
                           void *user)
{
    const WeftQuery *found = weft_family_query(manager, family);
    if (!found)
        return;
    if (weft_family_filter(manager, family)) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "family %u has steps, and so has no spans", (unsigned)family);
        return;
    }
    WeftQuery query = *found;
    bool boxed = false;
    for (uint32_t i = 0; i < query.all; i++)
        boxed |= weft_view(manager, query.columns[i])->boxed;
    if (!boxed && !weft_has_stamps(manager) && !query.any && !query.none) {
        for (WeftWalk walk = weft_walk(manager, &query); weft_walk_span(&walk);) {
            visit(manager, walk.entities + walk.index, walk.count, user);
            while (walk.count == 64 && !walk.stale && enter_full_block(&walk))
                visit(manager, weft_cell(manager, WEFT_ENTITIES, walk.block)->chunk, 64, user);
        }
        return;
    }
    for (WeftWalk walk = weft_walk(manager, &query); weft_walk_span(&walk);) {
        walk.count = boxed ? 1 : walk.count;
        WeftTime before = manager->stamping.now - 1;
        visit(manager, walk.entities + walk.index, walk.count, user);
        /* A pointer to the first value has let it write them all. */
        for (uint32_t i = 0; weft_has_stamps(manager) && i < query.all; i++) {
            WeftComponentId id = query.columns[i];
            if (weft_written_slots(manager, id, walk.block, before) & weft_bit(walk.slot)) {
                weft_stamp_exposed(manager, id, walk.slot);
                weft_stamp_mask(manager, id, walk.block, UINT64_MAX >> (64 - walk.count) << walk.index);
            }
        }
    }
}

/* Searching indexes by id. Those by key come first. */

/* Its number among the indexes by place, or UINT32_MAX. */
static uint32_t place_index(const WeftManager *manager, WeftIndexId id)
{
    uint32_t index = id - 1 - weft_key_index_count(manager);
    return id > weft_key_index_count(manager) && weft_index_name(manager, id) ? index : UINT32_MAX;
}

/* 0 if it is no index by place. */
static uint32_t axis_count(const WeftManager *manager, WeftIndexId id)
{
    uint32_t index = place_index(manager, id);
    return index == UINT32_MAX ? 0 : weft_places_table(manager)->indexes[index].axis_count;
}

WeftIndexKind weft_index_kind(const WeftManager *manager, WeftIndexId id)
{
    if (id - 1 < weft_key_index_count(manager))
        return WEFT_INDEX_BY_KEY;
    return place_index(manager, id) == UINT32_MAX ? WEFT_INDEX_UNKNOWN : WEFT_INDEX_BY_PLACE;
}

/* The innermost field at that offset in a component. No array is on the way to it. */
static const WeftField *field_at(const WeftManager *manager, WeftComponentId column, size_t offset)
{
    for (const WeftField *field = manager->schema->columns[column].type->fields;;) {
        if (offset - field->offset >= field->size) {
            field++;
        } else if (field->kind == WEFT_KIND_STRUCT) {
            offset -= field->offset;
            field = field->type->fields;
        } else {
            return field;
        }
    }
}

const WeftField *weft_index_part(const WeftManager *manager, WeftIndexId id, size_t part)
{
    if (weft_index_kind(manager, id) == WEFT_INDEX_BY_KEY) {
        const WeftKeyIndexInfo *info = weft_key_index(manager, id - 1);
        return part < info->part_count ? field_at(manager, info->parts[part].column, info->parts[part].offset)
                                       : NULL;
    }
    if (part >= axis_count(manager, id))
        return NULL;
    const WeftAxis *axis = &weft_places_table(manager)->indexes[place_index(manager, id)].axes[part];
    return field_at(manager, axis->column, axis->offset);
}

size_t weft_index_at(const WeftManager *manager, WeftIndexId id, const void *const *parts,
                     WeftEntity *entities, size_t capacity)
{
    if (id - 1 >= weft_key_index_count(manager))
        return 0;
    const WeftKeyIndexInfo *info = weft_key_index(manager, id - 1);
    uint64_t key[WEFT_MAX_KEY_WORDS] = {0};
    for (uint32_t i = 0; i < info->part_count; i++) {
        if (info->parts[i].kind != WEFT_KIND_STRING)
            weft_key_put(key, &info->parts[i], parts[i]);
        else if (!weft_key_put_text(key, info->parts[i].at, parts[i], info->parts[i].size))
            return 0;
    }
    size_t count = weft_key_count(manager, id - 1, key);
    WeftKeyCursor cursor = weft_key_cursor(manager, id - 1);
    for (size_t i = 0; i < count && i < capacity; i++)
        entities[i] = weft_key_next(&cursor, key);
    return count;
}

bool weft_index_refresh(WeftManager *manager, WeftIndexId id)
{
    uint32_t index = place_index(manager, id);
    return index == UINT32_MAX ? weft_index_name(manager, id) != NULL : weft_picture_refresh(manager, index);
}

typedef struct Search {
    const double *low; /* with `high` NULL, a centre */
    const double *high;
    double radius;
    WeftEntity *entities;
    double *distances_squared; /* may be NULL */
    size_t capacity;
} Search;

WEFT_INLINE size_t list_found(const WeftPicture *picture, Search search, uint32_t axes)
{
    bool in_box = search.high != NULL;
    WeftPlaceCursor cursor = in_box ? weft_search_box(picture, search.low, search.high, axes)
                                    : weft_search_near(picture, search.low, search.radius, axes);
    size_t count = 0;
    for (WeftEntity entity; (entity = weft_search_next(&cursor, in_box, axes)) != WEFT_NO_ENTITY; count++) {
        if (count < search.capacity)
            search.entities[count] = entity;
        if (count < search.capacity && search.distances_squared)
            search.distances_squared[count] = cursor.distance_squared;
    }
    return count;
}

static size_t run_search(const WeftManager *manager, WeftIndexId id, Search search)
{
    uint32_t axes = axis_count(manager, id);
    if (!axes)
        return 0;
    const WeftPicture *picture = weft_picture_of(manager, place_index(manager, id));
    return axes == 2 ? list_found(picture, search, 2) : list_found(picture, search, 3);
}

size_t weft_index_near(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                       WeftEntity *entities, size_t capacity)
{
    return weft_index_distances(manager, id, centre, radius, entities, NULL, capacity);
}

size_t weft_index_distances(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                            WeftEntity *entities, double *distances_squared, size_t capacity)
{
    return run_search(manager, id, (Search){centre, NULL, radius, entities, distances_squared, capacity});
}

size_t weft_index_in_box(const WeftManager *manager, WeftIndexId id, const double *low, const double *high,
                         WeftEntity *entities, size_t capacity)
{
    return run_search(manager, id, (Search){low, high, 0, entities, NULL, capacity});
}

WeftEntity weft_index_nearest(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                              WeftEntity except)
{
    uint32_t axes = axis_count(manager, id);
    if (!axes)
        return WEFT_NO_ENTITY;
    return weft_picture_nearest(weft_picture_of(manager, place_index(manager, id)), centre, radius, except,
                                axes);
}

WeftEntity weft_index_nearest_where(const WeftManager *manager, WeftIndexId id, const double *centre,
                                    double radius, WeftAccepts *accepts, void *user)
{
    uint32_t axes = axis_count(manager, id);
    if (!axes)
        return WEFT_NO_ENTITY;
    return weft_picture_nearest_where(weft_picture_of(manager, place_index(manager, id)), centre, radius,
                                      accepts, user, axes);
}
