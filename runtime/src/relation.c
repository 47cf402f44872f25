#include "callback.h"
#include "column.h"
#include "report.h"

#include <weft/internal/relation.h>

static const WeftRelationInfo *relation_of(const WeftManager *manager, WeftComponentId id)
{
    return &manager->schema->relations[manager->schema->columns[id].index];
}

static WeftSibling *sibling(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    return weft_value(manager, relation->siblings, slot, sizeof(WeftSibling));
}

static WeftSources *sources(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    return weft_value(manager, relation->sources, slot, sizeof(WeftSources));
}

static uint32_t first_source(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    return weft_holds(manager, relation->sources, slot) ? sources(manager, relation, slot)->first
                                                        : WEFT_NO_SLOT;
}

static uint32_t target_slot(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    WeftEntity target = weft_target(manager, relation->targets, slot);
    return target == WEFT_NO_ENTITY ? WEFT_NO_SLOT : weft_slot(target);
}

/* Takes a source off its target's list, and leaves its own columns alone. */
static void unlist(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    uint32_t target = target_slot(manager, relation, slot);
    WeftSources *list = sources(manager, relation, target);
    WeftSibling own = *sibling(manager, relation, slot);
    *(own.previous == WEFT_NO_SLOT ? &list->first : &sibling(manager, relation, own.previous)->next) =
        own.next;
    *(own.next == WEFT_NO_SLOT ? &list->last : &sibling(manager, relation, own.next)->previous) =
        own.previous;
    if (list->first == WEFT_NO_SLOT)
        weft_column_erase(manager, relation->sources, target);
}

static void enlist(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot, uint32_t target)
{
    WeftSources *list = sources(manager, relation, target);
    if (!weft_holds(manager, relation->sources, target)) {
        weft_column_insert(manager, relation->sources, target);
        *list = (WeftSources){WEFT_NO_SLOT, WEFT_NO_SLOT};
    }
    *sibling(manager, relation, slot) = (WeftSibling){++manager->link_count, list->last, WEFT_NO_SLOT};
    *(list->last == WEFT_NO_SLOT ? &list->first : &sibling(manager, relation, list->last)->next) = slot;
    list->last = slot;
}

/* The slot after this one in a depth-first walk of all below `root`. */
static uint32_t next_below(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t root,
                           uint32_t slot)
{
    uint32_t next = first_source(manager, relation, slot);
    for (; next == WEFT_NO_SLOT && slot != root; slot = target_slot(manager, relation, slot))
        next = sibling(manager, relation, slot)->next;
    return next;
}

/* The target can be no more levels below the source than the source has descendants. Counting those during
 * the climb bounds the work by the smaller of the two. */
static bool would_close_cycle(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t source,
                              uint32_t target)
{
    for (uint32_t counted = source; target != WEFT_NO_SLOT && counted != WEFT_NO_SLOT;) {
        if (target == source)
            return true;
        target = target_slot(manager, relation, target);
        counted = next_below(manager, relation, source, counted);
    }
    return false;
}

bool weft_link(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    const WeftRelationInfo *relation = relation_of(manager, id);
    uint32_t slot = weft_slot(source);
    if (!weft_alive(manager, source) || !weft_alive(manager, target))
        return false;
    WeftEntity before = weft_target(manager, id, slot);
    if (before == target)
        return true;
    if (relation->acyclic && would_close_cycle(manager, relation, slot, weft_slot(target)))
        return weft_fail(manager, WEFT_ERROR_CYCLE, "that %s link would close a cycle",
                         manager->schema->columns[id].name);
    if (!weft_column_furnish(manager, id, slot / 64) ||
        !weft_column_furnish(manager, relation->siblings, slot / 64) ||
        !weft_column_furnish(manager, relation->sources, weft_slot(target) / 64))
        return weft_out_of_memory(manager, manager->schema->columns[id].name);
    weft_hold(manager);
    if (before != WEFT_NO_ENTITY) {
        unlist(manager, relation, slot);
    } else {
        weft_member_add(manager, id, slot);
        weft_column_insert(manager, relation->siblings, slot);
    }
    *(WeftEntity *)weft_value(manager, id, slot, sizeof target) = target;
    enlist(manager, relation, slot, weft_slot(target));
    weft_settle(manager);
    return weft_has(manager, id, source);
}

static void drop_link(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    unlist(manager, relation, slot);
    weft_column_erase(manager, relation->siblings, slot);
    weft_member_drop(manager, relation->targets, slot);
}

bool weft_unlink(WeftManager *manager, WeftComponentId id, WeftEntity source)
{
    if (!weft_has(manager, id, source))
        return false;
    weft_hold(manager);
    drop_link(manager, relation_of(manager, id), weft_slot(source));
    weft_settle(manager);
    return true;
}

/* Once off every list a doomed entity cannot be reached again, even by a cycle through several relations. Its
 * sibling records are then free to hold the way back, which is the cascade's whole stack. */
static void doom(WeftManager *manager, uint32_t slot, uint32_t way_back)
{
    for (uint32_t i = 0; i < manager->schema->relation_count; i++) {
        const WeftRelationInfo *relation = &manager->schema->relations[i];
        if (weft_holds(manager, relation->targets, slot)) {
            unlist(manager, relation, slot);
            sibling(manager, relation, slot)->previous = way_back;
        }
    }
}

static uint32_t first_dependant(const WeftManager *manager, uint32_t slot)
{
    uint32_t found = WEFT_NO_SLOT;
    for (uint32_t i = 0; i < manager->schema->relation_count && found == WEFT_NO_SLOT; i++) {
        if (manager->schema->relations[i].destroys)
            found = first_source(manager, &manager->schema->relations[i], slot);
    }
    return found;
}

/* Kills a doomed entity that has no dependants left, and returns the way back. */
static uint32_t finish_off(WeftManager *manager, uint32_t slot)
{
    uint32_t way_back = WEFT_NO_SLOT;
    for (uint32_t i = 0; i < manager->schema->relation_count; i++) {
        const WeftRelationInfo *relation = &manager->schema->relations[i];
        while (weft_holds(manager, relation->sources, slot))
            drop_link(manager, relation, first_source(manager, relation, slot));
        if (weft_holds(manager, relation->targets, slot))
            way_back = sibling(manager, relation, slot)->previous;
    }
    weft_kill(manager, slot);
    return way_back;
}

static void kill_with_dependants(WeftManager *manager, uint32_t slot)
{
    doom(manager, slot, WEFT_NO_SLOT);
    while (slot != WEFT_NO_SLOT) {
        uint32_t dependant = first_dependant(manager, slot);
        if (dependant != WEFT_NO_SLOT)
            doom(manager, dependant, slot);
        slot = dependant != WEFT_NO_SLOT ? dependant : finish_off(manager, slot);
    }
}

WeftSourceCursor weft_source_cursor(const WeftManager *manager, WeftComponentId id, WeftEntity target)
{
    WeftLinkMark none = {0, WEFT_NO_SLOT};
    return (WeftSourceCursor){manager, relation_of(manager, id), target, manager->link_count, none, none,
                              none};
}

static WeftLinkMark mark_of(const WeftSourceCursor *cursor, uint32_t slot)
{
    return (WeftLinkMark){slot == WEFT_NO_SLOT ? 0 : sibling(cursor->manager, cursor->relation, slot)->stamp,
                          slot};
}

static bool still_linked(const WeftSourceCursor *cursor, WeftLinkMark mark)
{
    return mark.slot != WEFT_NO_SLOT && weft_holds(cursor->manager, cursor->relation->siblings, mark.slot) &&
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
                        : first_source(manager, relation, weft_slot(cursor->target));
    while (slot != WEFT_NO_SLOT && sibling(manager, relation, slot)->stamp <= cursor->current.stamp)
        slot = sibling(manager, relation, slot)->next;
    if (slot == WEFT_NO_SLOT || sibling(manager, relation, slot)->stamp > cursor->last_stamp)
        return WEFT_NO_ENTITY;
    cursor->current = mark_of(cursor, slot);
    cursor->before = mark_of(cursor, sibling(manager, relation, slot)->previous);
    cursor->after = mark_of(cursor, sibling(manager, relation, slot)->next);
    return weft_handle(manager, slot);
}

const WeftRelationFeature weft_relation_feature = {weft_link, weft_unlink, kill_with_dependants};
