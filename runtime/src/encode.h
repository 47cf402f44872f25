/* The one encoding of state, behind both hashes and saves. */
#ifndef WEFT_ENCODE_H
#define WEFT_ENCODE_H

#include "format.h"
#include "writer.h"

/* How to encode a type's values, worked out once for many. */
typedef struct WeftPlan {
    WeftField element; /* a value is `count` of these: one struct, or all its numbers if they are alike */
    size_t width;      /* of an encoded element; SIZE_MAX if it varies */
    bool has_enum;
} WeftPlan;

WeftPlan weft_plan_for(WeftField value);

/* If the writer only measures and these values need no look, counts their bytes and returns true. */
static inline bool weft_skip_values(WeftWriter *writer, const WeftPlan *plan, size_t count)
{
    if (writer->purpose != WEFT_TO_MEASURE || plan->width == SIZE_MAX || plan->has_enum)
        return false;
    writer->size += (uint64_t)count * plan->element.count * plan->width;
    return true;
}

void weft_encode_values(WeftWriter *writer, const WeftPlan *plan, const void *values, size_t count);

/* Describes a struct's saved fields. A hash leaves that out. */
void weft_encode_fields(WeftWriter *writer, const WeftType *type);

/* All of a save between its header and its checksum, or the part of that which is hashed. */
void weft_encode_world(WeftWriter *writer, const WeftManager *manager);

#endif
