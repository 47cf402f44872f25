/* Going through a target's sources while links come and go. */
#include "modules/relations/relations.h"

WeftSourceCursor weft_source_cursor(const WeftManager *manager, WeftComponentId id, WeftEntity target)
{
    WeftLinkMark none = {0, WEFT_NO_SLOT};
    return (WeftSourceCursor){
        manager, weft_relation_of(manager, id), target, weft_relations(manager)->link_count, none, none,
        none};
}

static WeftLinkMark mark_of(const WeftSourceCursor *cursor, uint32_t slot)
{
    return (WeftLinkMark){
        slot == WEFT_NO_SLOT ? 0 : weft_sibling(cursor->manager, cursor->relation, slot)->stamp, slot};
}

/* After a restore, the same slot and stamp may belong to a link to another target. */
static bool still_linked(const WeftSourceCursor *cursor, WeftLinkMark mark)
{
    return mark.slot != WEFT_NO_SLOT &&
           weft_target(cursor->manager, cursor->relation->targets, mark.slot) == cursor->target &&
           mark_of(cursor, mark.slot).stamp == mark.stamp;
}

WeftEntity weft_source_next(WeftSourceCursor *cursor)
{
    const WeftManager *manager = cursor->manager;
    const WeftRelationInfo *relation = cursor->relation;
    if (!weft_has(manager, relation->sources, cursor->target))
        return WEFT_NO_ENTITY;
    uint32_t slot = still_linked(cursor, cursor->after)     ? cursor->after.slot
                    : still_linked(cursor, cursor->current) ? cursor->current.slot
                    : still_linked(cursor, cursor->before)
                        ? cursor->before.slot
                        : weft_first_source(manager, relation, weft_slot(cursor->target));
    while (slot != WEFT_NO_SLOT && weft_sibling(manager, relation, slot)->stamp <= cursor->current.stamp)
        slot = weft_sibling(manager, relation, slot)->next;
    if (slot == WEFT_NO_SLOT || weft_sibling(manager, relation, slot)->stamp > cursor->last_stamp)
        return WEFT_NO_ENTITY;
    cursor->current = mark_of(cursor, slot);
    cursor->before = mark_of(cursor, weft_sibling(manager, relation, slot)->previous);
    cursor->after = mark_of(cursor, weft_sibling(manager, relation, slot)->next);
    return weft_handle(manager, slot);
}
