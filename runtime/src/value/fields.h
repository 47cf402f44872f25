/* The one walk over a value's fields. Comparing, copying, printing and remapping are visitors on it. */
#ifndef WEFT_FIELDS_H
#define WEFT_FIELDS_H

#include <weft/reflect.h>

#include <string.h>

/* One element of one field. `outer` leads up through the structs that hold it, so it is also a path. */
typedef struct WeftElement {
    const struct WeftElement *outer; /* NULL for a field of the value itself */
    const WeftField *field;
    size_t index;  /* in the field, over all its dimensions */
    size_t offset; /* from the start of the whole value */
} WeftElement;

typedef enum WeftVisit {
    WEFT_VISIT_NEXT,
    WEFT_VISIT_SKIP, /* the rest of this field */
    WEFT_VISIT_STOP
} WeftVisit;

#define WEFT_KIND_BIT(kind) ((uint32_t)1 << (kind))
#define WEFT_ALL_KINDS UINT32_MAX
#define WEFT_LEAF_KINDS (~WEFT_KIND_BIT(WEFT_KIND_STRUCT))

typedef struct WeftVisitor {
    uint32_t kinds;  /* of the elements to visit; the walk goes into structs either way */
    bool saved_only; /* leaves out what is transient or opaque */
    WeftVisit (*enter)(void *context, const WeftElement *element);
    void (*leave)(void *context, const WeftElement *element); /* after a struct's fields; may be NULL */
} WeftVisitor;

/* Visits the elements of a struct in the order declared, depth first. False: the visitor stopped it. */
bool weft_fields_walk(const WeftType *type, const WeftVisitor *visitor, void *context);

/* The same for one item of a list, into which no walk goes by itself. Offsets are from the item's start. */
bool weft_item_walk(const WeftElement *list, size_t index, const WeftVisitor *visitor, void *context);

/* False if it is transient or opaque, or a struct of nothing else. */
bool weft_field_is_saved(const WeftField *field);

/* A whole value, to be treated as a field is. */
static inline WeftField weft_field_for(const WeftType *type)
{
    return (WeftField){.name = type->name, .kind = type->kind, .type = type, .size = type->size, .count = 1};
}

/* Giving values their defaults. */

/* Copies the first `done` values, which are alike, until there are `count`. */
static inline void weft_repeat_values(void *values, size_t done, size_t count, size_t size)
{
    for (; done < count; done *= 2)
        memcpy((unsigned char *)values + done * size, values,
               (done < count - done ? done : count - done) * size);
}

/* `defaults` is one value, or NULL for zeros. */
static inline void weft_fill_defaults(void *values, size_t count, const void *defaults, size_t size)
{
    if (!defaults)
        memset(values, 0, count * size);
    else if (count)
        weft_repeat_values(memcpy(values, defaults, size), 1, count, size);
}

/* Gives a struct's saved fields their defaults, and leaves the transient and opaque ones alone. */
void weft_reset_saved_fields(const WeftType *type, void *value);

/* The opposite, with `defaults` in the place of the type's own. For a list, the same for each item. */
void weft_reset_unsaved_fields(const WeftType *type, void *value, const void *defaults);
/* Whether that has anything to do. */
bool weft_type_has_unsaved_fields(const WeftType *type);

/* Replacing the entities that a value refers to. */

typedef WeftEntity WeftEntityMap(const void *context, WeftEntity entity);

/* Passes every `entity` field of a struct through `map`, at any depth, in lists and transient ones too. */
void weft_value_remap(const WeftType *type, void *value, WeftEntityMap *map, const void *context);

/* Whether there is anything to remap in it. */
bool weft_type_has_entities(const WeftType *type);

/* The same for references to rows. */
typedef WeftRowId WeftRowMap(void *context, WeftTableId table, WeftRowId id);
void weft_value_renumber(const WeftType *type, void *value, WeftRowMap *map, void *context);
bool weft_type_has_references(const WeftType *type);

#endif
