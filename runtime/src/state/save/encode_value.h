/* Encoding values, and describing their types. */
#ifndef WEFT_ENCODE_VALUE_H
#define WEFT_ENCODE_VALUE_H

#include "state/format.h"
#include "state/save/writer.h"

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

/* Describes a struct's saved fields, which a hash leaves out, and returns the plan for its values. */
WeftPlan weft_encode_type(WeftWriter *writer, const WeftType *type);

#endif
