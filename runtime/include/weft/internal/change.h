/* Internal. Structural changes, with inline short cuts for those that concern no callback. */
#ifndef WEFT_INTERNAL_CHANGE_H
#define WEFT_INTERNAL_CHANGE_H

#include <weft/internal/access.h>

WEFT_BEGIN_C

/* Type 0 makes a bare entity. `values` may be NULL. */
WeftEntity weft_spawn(WeftManager *manager, WeftTypeId type, const void *values);
size_t weft_spawn_many(WeftManager *manager, WeftTypeId type, const void *values, size_t count,
                       WeftEntity *out);
bool weft_destroy(WeftManager *manager, WeftEntity entity);
WeftTypeId weft_type_of(const WeftManager *manager, WeftEntity entity);

/* With `value` NULL, keeps a value that is there and gives defaults otherwise. */
void *weft_store(WeftManager *manager, WeftComponentId id, WeftEntity entity, const void *value);
bool weft_join(WeftManager *manager, WeftComponentId id, WeftEntity entity);
bool weft_discard(WeftManager *manager, WeftComponentId id, WeftEntity entity);

/* As weft_get for any column; for one without values, some pointer that is not NULL. */
void *weft_read(WeftManager *manager, WeftComponentId id, WeftEntity entity);

/* With `family` NULL, to every entity. */
WeftListenerId weft_listen(WeftManager *manager, const WeftFamilyId *family, WeftCallback added,
                           WeftCallback removed, void *user);
bool weft_unlisten(WeftManager *manager, WeftListenerId id);

WeftEntity weft_uuid_add(WeftManager *manager, WeftUuid uuid);
WeftEntity weft_uuid_find(const WeftManager *manager, WeftUuid uuid);
WeftUuid weft_uuid_of(const WeftManager *manager, WeftEntity entity);

/* Makes the entity a member, unless there is more to that than a bit: false leaves the job to weft_store. */
WEFT_INLINE bool weft_try_insert(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    WeftColumn *column = weft_column(manager, id);
    uint32_t slot = weft_slot(entity);
    if (WEFT_UNLIKELY(slot / 64 >= column->length || (column->watchers | manager->depth) ||
                      !weft_alive(manager, entity)))
        return false;
    WeftCell *cell = &column->cells[slot / 64];
    if (cell->mask & weft_bit(slot))
        return true;
    if (WEFT_UNLIKELY(!cell->mask || column->count == column->limit))
        return false;
    cell->mask |= weft_bit(slot);
    column->count++;
    manager->changes++;
    return true;
}

WEFT_INLINE bool weft_remove(WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    WeftColumn *column = weft_column(manager, id);
    uint32_t slot = weft_slot(entity);
    if (WEFT_UNLIKELY(column->watchers | manager->depth))
        return weft_discard(manager, id, entity);
    if (!weft_has(manager, id, entity))
        return false;
    WeftCell *cell = &column->cells[slot / 64];
    if (WEFT_UNLIKELY(cell->mask == weft_bit(slot)))
        return weft_discard(manager, id, entity);
    cell->mask &= ~weft_bit(slot);
    column->count--;
    manager->changes++;
    return true;
}

WEFT_END_C
#endif
