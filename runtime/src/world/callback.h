/* The order of callbacks. An edit that may concern one is made between weft_edit_begin and _end. Hooks for
 * new values and on_create run at once. Listeners, on_destroy and the detach hooks of removed values wait for
 * the outermost weft_edit_end, so listeners never nest and a chain of them takes no stack. */
#ifndef WEFT_CALLBACK_H
#define WEFT_CALLBACK_H

#include "world/module.h"

#include <weft/internal/access.h>

static inline void weft_edit_begin(WeftManager *manager)
{
    manager->depth++;
}

void weft_edit_end(WeftManager *manager);

/* Whether an edit of this column, begun now, would concern its listeners alone, and they would hear of it
 * next. Then it need not queue. */
static inline bool weft_is_heard_at_once(const WeftManager *manager, WeftComponentId id)
{
    return !manager->depth && manager->has_callbacks && !weft_view(manager, id)->followers &&
           !manager->schema->columns[id].call_hook;
}

/* Removes a member from such a column, in an edit of its own. */
void weft_member_remove_at_once(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* The rest are for use between weft_edit_begin and weft_edit_end. */

/* Does now what the outermost weft_edit_end would do first: tells of the next slot that waits. */
void weft_edit_notify(WeftManager *manager);

/* Makes the slot a member of a column that has room for it. Tell its followers once the value is written. */
void weft_member_add(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* The same for any column, in the place of a value that lingers. False: there is no room, which is reported.
 */
static inline bool weft_member_admit(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (!weft_make_room(manager, id, slot / 64))
        return false;
    if (weft_lingers(manager, id, slot))
        weft_tell_dropped(manager, id, slot);
    weft_member_add(manager, id, slot);
    return true;
}

/* Takes a member out, and lets its value linger. */
void weft_member_remove(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* Takes a live slot out of all its columns. No module's `before_destroy` is called. */
void weft_kill(WeftManager *manager, uint32_t slot);

/* weft_kill, then weft_edit_end. */
void weft_kill_and_end(WeftManager *manager, uint32_t slot);

/* Each does nothing if the value has had that hook already, so the two always pair. */
void weft_attach(WeftManager *manager, WeftComponentId id, uint32_t slot);
void weft_detach(WeftManager *manager, WeftComponentId id, uint32_t slot);

/* Whether a hook for this value is running. */
bool weft_in_hook(const WeftManager *manager, WeftComponentId id, WeftEntity entity);

#endif
