/* Places in values, and values in a save's encoding. Transient fields are included, and a list may be cut
 * short. */
#ifndef WEFT_INSPECTOR_VALUES_H
#define WEFT_INSPECTOR_VALUES_H

#include "inspector/message.h"

#include <weft/internal/access.h>

/* In the place of an entity. No live one has this handle. */
#define WEFT_ALL_SINGLETONS ((WeftEntity)1)

/* A component or singleton, or one element inside it. */
typedef struct WeftPlace {
    WeftComponentId column;
    WeftSingletonId singleton; /* if it is not 0, `column` is */
    const WeftType *type;      /* of the whole value, or of a link's data; NULL if there is none */
    const WeftType *item;      /* NULL unless the place is in an item of a list */
    size_t index;              /* of that item */
    size_t offset;             /* in the item, or else in the whole value */
    bool is_part;              /* it is not the whole value */
    WeftField field;           /* of the one element; a list's own field if it is the whole list */
} WeftPlace;

/* Of a component's value or a link's data; else NULL. */
const WeftType *weft_data_type(const WeftManager *manager, WeftComponentId id);

/* The request is malformed if the schema has no such place, or if the column is neither 0 nor public. */
WeftComponentId weft_column_read(const WeftManager *manager, WeftIn *in);
WeftPlace weft_place_read(const WeftManager *manager, WeftIn *in);

/* NULL if the list has no such item. */
static inline unsigned char *weft_place_in(const WeftPlace *place, void *value)
{
    const WeftList *list = value;
    if (!place->item)
        return (unsigned char *)value + place->offset;
    return place->index < list->count
               ? (unsigned char *)list->items + place->index * place->item->size + place->offset
               : NULL;
}

/* A stretch of a list's items, or of links. */
typedef struct WeftItemRange {
    size_t first;
    size_t count;
} WeftItemRange;

/* How many of `total` are in the range. */
static inline size_t weft_range_count(WeftItemRange range, size_t total)
{
    size_t left = range.first < total ? total - range.first : 0;
    return range.count < left ? range.count : left;
}

void weft_put_element(WeftOut *out, const WeftManager *manager, const WeftField *field, const void *value,
                      WeftItemRange items);

/* The entity's targets, or its sources. */
void weft_put_links(WeftOut *out, WeftManager *manager, WeftComponentId id, WeftEntity entity, bool sources,
                    WeftItemRange range);

/* All that a live entity holds, or the singletons; nothing for a dead one. Without `whole`, only what a
 * snapshot holds, and in place of the sources a digest of each list's items and links that were left out. */
void weft_put_entity(WeftOut *out, WeftManager *manager, WeftEntity entity, bool whole);

#endif
