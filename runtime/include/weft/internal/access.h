/* Internal. Reading columns. Each `id` and `size` is a constant in generated code, and folds away. */
#ifndef WEFT_INTERNAL_ACCESS_H
#define WEFT_INTERNAL_ACCESS_H

#include <weft/internal/world.h>

WEFT_BEGIN_C

WEFT_INLINE uint32_t weft_slot(WeftEntity entity)
{
    return (uint32_t)entity & (WEFT_MAX_SLOTS - 1);
}

WEFT_INLINE uint64_t weft_bit(uint32_t index)
{
    return (uint64_t)1 << (index % 64);
}

WEFT_INLINE WeftColumn *weft_column(WeftManager *manager, WeftComponentId id)
{
    return (WeftColumn *)(manager + 1) + id;
}

WEFT_INLINE const WeftColumn *weft_view(const WeftManager *manager, WeftComponentId id)
{
    return (const WeftColumn *)(manager + 1) + id;
}

/* The column reaches this block. */
WEFT_INLINE const WeftCell *weft_cell(const WeftManager *manager, WeftComponentId id, uint32_t block)
{
    return &weft_view(manager, id)->cells[block];
}

WEFT_INLINE uint64_t weft_mask(const WeftManager *manager, WeftComponentId id, uint32_t block)
{
    return block < weft_view(manager, id)->length ? weft_cell(manager, id, block)->mask : 0;
}

WEFT_INLINE bool weft_holds(const WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    return weft_mask(manager, id, slot / 64) >> (slot % 64) & 1;
}

WEFT_INLINE bool weft_lingers(const WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    const WeftColumn *column = weft_view(manager, id);
    return column->marks && slot / 64 < column->length &&
           (column->marks[slot / 64].lingering & weft_bit(slot));
}

/* A larger value has a box, an allocation of its own, and its chunk holds a pointer to that. So one such
 * value does not take the room of 64. */
#define WEFT_IS_BOXED(size) ((size) > 4096)

WEFT_INLINE void *weft_chunk_value(const void *chunk, size_t index, size_t size)
{
    return WEFT_UNLIKELY(WEFT_IS_BOXED(size)) ? ((void *const *)chunk)[index]
                                              : (unsigned char *)chunk + index * size;
}

/* The slot holds a value, or one lingers there. */
WEFT_INLINE void *weft_value(const WeftManager *manager, WeftComponentId id, uint32_t slot, size_t size)
{
    return weft_chunk_value(weft_cell(manager, id, slot / 64)->chunk, slot % 64, size);
}

WEFT_INLINE void *weft_value_or_null(const WeftManager *manager, WeftComponentId id, uint32_t slot,
                                     size_t size)
{
    return weft_holds(manager, id, slot) ? weft_value(manager, id, slot, size) : NULL;
}

WEFT_INLINE WeftEntity weft_handle(const WeftManager *manager, uint32_t slot)
{
    return *(const WeftEntity *)weft_value(manager, WEFT_ENTITIES, slot, sizeof(WeftEntity));
}

WEFT_INLINE bool weft_has(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    return weft_holds(manager, id, weft_slot(entity)) && weft_handle(manager, weft_slot(entity)) == entity;
}

WEFT_INLINE bool weft_alive(const WeftManager *manager, WeftEntity entity)
{
    return weft_has(manager, WEFT_ENTITIES, entity);
}

WEFT_INLINE bool weft_readable(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    uint32_t slot = weft_slot(entity);
    if (WEFT_UNLIKELY(!weft_holds(manager, id, slot)) &&
        (!weft_lingers(manager, id, slot) || manager->provisional))
        return false;
    return weft_handle(manager, slot) == entity;
}

WEFT_INLINE void *weft_get(const WeftManager *manager, WeftComponentId id, WeftEntity entity, size_t size)
{
    return weft_readable(manager, id, entity) ? weft_value(manager, id, weft_slot(entity), size) : NULL;
}

WEFT_END_C
/* A parallel system has a map where others have the world, and both are the same pointer. */
#ifdef __cplusplus
extern "C++" template <typename World, typename Map> struct WeftWorldOrMap {
    static const World *of(const World *world)
    {
        return world;
    }

    static const World *of(const Map *map)
    {
        return reinterpret_cast<const World *>(map);
    }
};
#define WEFT_WORLD_OR_MAP(World, Map, from) (WeftWorldOrMap<World, Map>::of(from))
#else
/* NOLINTNEXTLINE(bugprone-macro-parentheses): types */
#define WEFT_WORLD_OR_MAP(World, Map, from) \
    _Generic((from), const Map * : (const World *)(from), default : (from))
#endif

/* The type of a loop's row, which is ConstRow if `from` is a map. That needs `typeof`, which C11 lacks. */
/* NOLINTBEGIN(bugprone-macro-parentheses): types */
#ifdef __cplusplus
extern "C++" template <typename Map, typename Row, typename ConstRow> struct WeftRowFor {
    static Row of(const void *world);
    static ConstRow of(const Map *map);
};
#define WEFT_ROW_FOR(Map, Row, ConstRow, from) decltype(WeftRowFor<Map, Row, ConstRow>::of(from))
#elif defined(__GNUC__) || defined(__clang__) || defined(__TINYC__) || _MSC_VER >= 1939
#define WEFT_ROW_FOR(Map, Row, ConstRow, from) \
    __typeof__(*_Generic((from), const Map * : (ConstRow *)0, default : (Row *)0))
#else
#define WEFT_ROW_FOR(Map, Row, ConstRow, from) Row
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
