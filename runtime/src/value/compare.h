/* Comparing values by what a save would hold of them. Padding and bytes after a string's end do not count. */
#ifndef WEFT_COMPARE_H
#define WEFT_COMPARE_H

#include "value/fields.h"

/* The element is good only during the call. */
typedef void WeftOnDifference(void *context, const WeftElement *element, const void *a, const void *b);

/* If two structs differ, calls `found`, unless NULL, with the first element that does, and returns true. */
bool weft_values_differ(const WeftType *type, const void *a, const void *b, WeftOnDifference *found,
                        void *context);

#define WEFT_COMPARED_KINDS (WEFT_LEAF_KINDS & ~WEFT_KIND_BIT(WEFT_KIND_OPAQUE))

/* The same with transient fields too. */
bool weft_values_differ_at_all(const WeftType *type, const void *a, const void *b);

#endif
