/* The floats of a value, whichever their width. */
#ifndef WEFT_REPLICATION_FLOATS_H
#define WEFT_REPLICATION_FLOATS_H

#include "value/fields.h"

#define WEFT_FLOAT_KINDS (WEFT_KIND_BIT(WEFT_KIND_F32) | WEFT_KIND_BIT(WEFT_KIND_F64))

static inline double weft_float_load(WeftKind kind, const unsigned char *from)
{
    float narrow;
    double wide;
    if (kind == WEFT_KIND_F64)
        return memcpy(&wide, from, sizeof wide), wide;
    return memcpy(&narrow, from, sizeof narrow), (double)narrow;
}

static inline void weft_float_store(WeftKind kind, unsigned char *to, double value)
{
    if (kind == WEFT_KIND_F64)
        memcpy(to, &value, sizeof value);
    else
        memcpy(to, &(float){(float)value}, sizeof(float));
}

#endif
