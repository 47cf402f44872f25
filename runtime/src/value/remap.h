/* Replacing the entities that a value refers to. */
#ifndef WEFT_REMAP_H
#define WEFT_REMAP_H

#include <weft/reflect.h>

typedef WeftEntity WeftEntityMap(const void *context, WeftEntity entity);

/* Passes every `entity` field of a struct through `map`, at any depth, in lists and transient ones too. */
void weft_value_remap(const WeftType *type, void *value, WeftEntityMap *map, const void *context);

/* Whether there is anything to remap in it. */
bool weft_type_has_entities(const WeftType *type);

#endif
