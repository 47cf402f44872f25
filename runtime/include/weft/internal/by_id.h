/* Internal. Short cuts for access by id. <weft/reflect.h> has none, so that bindings need know no layout. */
#ifndef WEFT_INTERNAL_BY_ID_H
#define WEFT_INTERNAL_BY_ID_H

#include <weft/internal/stamps.h>

WEFT_BEGIN_C

/* Most ids are of small components, which are reached as the typed calls reach them. 0 for any other. */
WEFT_INLINE size_t weft_small_size(const WeftManager *manager, WeftComponentId id)
{
    return WEFT_UNLIKELY(id >= manager->schema->column_count) ? 0 : weft_view(manager, id)->small_size;
}

WEFT_PURE void *weft_get_any(const WeftManager *manager, WeftEntity entity, WeftComponentId id);

/* The caller may write through the pointer. All is inline, as a call that is not pure would slow the loop
 * around it in any world. */
WEFT_INLINE void *weft_get_any_to_write(WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    void *value = weft_get_any(manager, entity, id);
    if (WEFT_UNLIKELY(value && weft_has_stamps(manager) && manager->schema->columns[id].tracked))
        weft_stamp_exposed(manager, id, weft_slot(entity));
    return value;
}

WEFT_INLINE void *weft_get_by_id(WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    size_t size = weft_small_size(manager, id);
    if (WEFT_UNLIKELY(!size || !weft_has(manager, id, entity)))
        return weft_get_any_to_write(manager, entity, id);
    return weft_value(manager, id, weft_slot(entity), size);
}

WEFT_INLINE const void *weft_peek_by_id(const WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    size_t size = weft_small_size(manager, id);
    if (WEFT_UNLIKELY(!size || !weft_has(manager, id, entity)))
        return weft_get_any(manager, entity, id);
    return weft_value(manager, id, weft_slot(entity), size);
}

/* The call would cost half as much as the work. */
#define weft_component_get(...) weft_get_by_id(__VA_ARGS__)
#define weft_component_peek(...) weft_peek_by_id(__VA_ARGS__)

WEFT_END_C
#endif
