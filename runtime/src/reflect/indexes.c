/* Searching indexes by id. Those by key come first. */
#include "modules/keys/keys.h"
#include "modules/places/places.h"

/* Its number among the indexes by place, or UINT32_MAX. */
static uint32_t place_index(const WeftManager *manager, WeftIndexId id)
{
    uint32_t index = id - 1 - weft_key_index_count(manager);
    return id > weft_key_index_count(manager) && weft_index_name(manager, id) ? index : UINT32_MAX;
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

WEFT_INLINE size_t list_near(const WeftPicture *picture, const double *centre, double radius,
                             WeftEntity *entities, size_t capacity, uint32_t axes)
{
    WeftPlaceCursor cursor = weft_search_near(picture, centre, radius, axes);
    size_t count = 0;
    for (WeftEntity entity; (entity = weft_search_next(&cursor, false, axes)) != WEFT_NO_ENTITY; count++) {
        if (count < capacity)
            entities[count] = entity;
    }
    return count;
}

size_t weft_index_near(const WeftManager *manager, WeftIndexId id, const double *centre, double radius,
                       WeftEntity *entities, size_t capacity)
{
    uint32_t index = place_index(manager, id);
    if (index == UINT32_MAX)
        return 0;
    const WeftPicture *picture = weft_picture_of(manager, index);
    return weft_places_table(manager)->indexes[index].axis_count == 2
               ? list_near(picture, centre, radius, entities, capacity, 2)
               : list_near(picture, centre, radius, entities, capacity, 3);
}
