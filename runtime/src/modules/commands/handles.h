/* Which entity each deferred handle became. */
#ifndef WEFT_RECORD_HANDLES_H
#define WEFT_RECORD_HANDLES_H

#include <weft/internal/world.h>

typedef struct WeftHandlePair {
    WeftEntity deferred;
    WeftEntity entity;
} WeftHandlePair;

/* In rising order of deferred handle. It forgets dead entities rather than grow. Only the world's thread
 * changes it; another may search a user buffer's while holding the memory's lock. */
typedef struct WeftHandles {
    WeftHandlePair *pairs;
    size_t count;
    size_t room;
} WeftHandles;

/* Makes room for one more. False: out of memory, not yet reported. */
bool weft_handles_reserve(WeftManager *manager, WeftHandles *handles);
void weft_handles_add(WeftManager *manager, WeftHandles *handles, WeftHandlePair pair);

/* Returns WEFT_NO_ENTITY if it is not there. */
WeftEntity weft_handles_find(const WeftHandles *handles, WeftEntity deferred);

/* The caller holds the memory's lock. */
void weft_handles_forget_dead(const WeftManager *manager, WeftHandles *handles);

/* The live entity that a deferred handle stands for, or WEFT_NO_ENTITY: its own bits must not reach the
 * state, as no restore rewinds a buffer's count. Any other handle comes back as it is. */
WeftEntity weft_handles_translate(const WeftManager *manager, const WeftHandles *handles, WeftEntity entity);

/* Translates every `entity` field of a value, at any depth. */
void weft_handles_translate_value(const WeftManager *manager, const WeftHandles *handles,
                                  const WeftType *type, unsigned char *value);

#endif
