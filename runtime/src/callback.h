/* The order of callbacks. A change that may concern one is made between weft_hold and weft_settle. Hooks and
 * on_create run on the spot; listeners, on_destroy and the last rites of removed data wait for the outermost
 * weft_settle, which is why listeners never nest and chains take no stack. */
#ifndef WEFT_CALLBACK_H
#define WEFT_CALLBACK_H

#include <weft/internal/access.h>

static inline void weft_hold(WeftManager *manager)
{
    manager->depth++;
}

void weft_settle(WeftManager *manager);

/* The rest are for use while holding. */

/* Makes the slot a member of a column that admits it. */
void weft_member_add(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* Takes a member out, and lets its value linger. */
void weft_member_drop(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* Drops a live slot from all its columns, with no regard for relations. */
void weft_kill(WeftManager *manager, uint32_t slot);

/* Each does nothing if the value has had that hook already, so the two always pair. */
void weft_attach(WeftManager *manager, WeftComponentId id, uint32_t slot);
void weft_detach(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* Whether a hook for this value is running. */
bool weft_in_hook(const WeftManager *manager, WeftComponentId id, WeftEntity entity);

#endif
