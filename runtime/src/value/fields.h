/* The one walk over a value's fields. Comparing, copying, printing and remapping are visitors on it. */
#ifndef WEFT_FIELDS_H
#define WEFT_FIELDS_H

#include <weft/reflect.h>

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

#endif
