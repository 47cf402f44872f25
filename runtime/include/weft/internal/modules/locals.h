/* Internal. Components and tags that are no part of the state. */
#ifndef WEFT_INTERNAL_LOCALS_H
#define WEFT_INTERNAL_LOCALS_H

#include <weft/internal/state.h>

WEFT_BEGIN_C

extern const WeftSnapshotter weft_locals_snapshotter;

WEFT_END_C
#endif
