/* Internal. Components and singletons that are lists. Each `list` is a place in the module's table. */
#ifndef WEFT_INTERNAL_MODULES_LISTS_H
#define WEFT_INTERNAL_MODULES_LISTS_H

#include <weft/internal/access.h>
#include <weft/internal/state.h>

#include <string.h>

WEFT_BEGIN_C

typedef struct WeftListInfo {
    WeftType item;          /* first, as the list's field points to it */
    uint32_t number;        /* its place in the table */
    WeftComponentId column; /* 0: it is a singleton */
    uint32_t singleton;
} WeftListInfo;

typedef struct WeftListsTable {
    const WeftListInfo *const *lists;
    uint32_t count;
} WeftListsTable;

/* The stamps for lists of that size. */
#define WEFT_STRIPS_BYTES(bytes) ((bytes) > 1024 ? WEFT_ALLOCATION_BYTES((bytes) / 128 + 8) : 0)

/* The items of that many lists with a `max`, or with `holders` 0 what any list takes besides its items. */
#define WEFT_LIST_BYTES(holders, max, type)                                                   \
    (WEFT_ALLOCATION_BYTES((uint64_t)(holders) * (((uint64_t)(max) + 1) * sizeof(type) + 8) + \
                           2 * WEFT_ALIGNOF(type) + 32) +                                     \
     1024 + WEFT_STRIPS_BYTES((uint64_t)(max) * sizeof(type)))

/* Lists with no `max`, which hold that many items in all. Each takes at most twice its items, and leaves as
 * much behind. */
#define WEFT_ITEMS_BYTES(lists, items, type) \
    (2 *                                     \
     WEFT_GROWN_BYTES(((uint64_t)(items) + 4 * (uint64_t)(lists)) * sizeof(type) + 16 * (uint64_t)(lists)))

/* A singleton's calls ignore `entity`. The first two return the item, or NULL. */
void *weft_list_push(WeftManager *manager, uint32_t list, WeftEntity entity, const void *item);
void *weft_list_insert(WeftManager *manager, uint32_t list, WeftEntity entity, size_t index,
                       const void *item);
bool weft_list_put(WeftManager *manager, uint32_t list, WeftEntity entity, size_t index, const void *item);
bool weft_list_assign(WeftManager *manager, uint32_t list, WeftEntity entity, const void *items,
                      size_t count);
bool weft_list_erase(WeftManager *manager, uint32_t list, WeftEntity entity, size_t index, size_t count);
bool weft_list_resize(WeftManager *manager, uint32_t list, WeftEntity entity, size_t count);

/* Counts one more item and returns its place, if the list, which may be NULL, has room for it. */
WEFT_INLINE void *weft_list_try_push(void *value, size_t size)
{
    WeftList *list = (WeftList *)value;
    if (WEFT_UNLIKELY(!list || list->count == list->capacity))
        return NULL;
    return (unsigned char *)list->items + list->count++ * size;
}

WEFT_INLINE void *weft_list_of(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    return weft_has(manager, id, entity) ? weft_value(manager, id, weft_slot(entity), sizeof(WeftList))
                                         : NULL;
}

/* For an item that is a string: copies the text, and cuts it short between UTF-8 characters if it must. */
static inline const void *weft_fit_text(char *to, size_t size, const char *text)
{
    size_t length = 0;
    while (length + 1 < size && text[length])
        length++;
    while (length && (text[length] & 0xC0) == 0x80)
        length--;
    memset(to + length, 0, size - length);
    return memcpy(to, text, length);
}

extern const WeftModuleOps weft_lists_module;

WEFT_END_C

#endif
