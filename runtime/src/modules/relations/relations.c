/* Making, removing and visiting the links of relations with one target. */
#include "modules/relations/relations.h"

#include "base/error.h"
#include "storage/column.h"
#include "world/callback.h"
#include "world/copy.h"

#include <string.h>
#include <weft/internal/walk.h>

static const WeftField target_field = {
    .name = "target", .kind = WEFT_KIND_ENTITY, .size = sizeof(WeftEntity), .count = 1};

const WeftType weft_target_type = {.name = "relation",
                                   .kind = WEFT_KIND_STRUCT,
                                   .size = sizeof(WeftEntity),
                                   .align = _Alignof(WeftEntity),
                                   .fields = &target_field,
                                   .field_count = 1};

/* Joining or leaving a list changes the list, the source and its neighbours. */
static WEFT_NOINLINE void stamp_links(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot,
                                      uint32_t target)
{
    WeftSibling own = *weft_sibling(manager, relation, slot);
    weft_column_stamp(manager, relation->sources, target);
    weft_column_stamp(manager, relation->siblings, slot);
    if (own.previous != WEFT_NO_SLOT)
        weft_column_stamp(manager, relation->siblings, own.previous);
    if (own.next != WEFT_NO_SLOT)
        weft_column_stamp(manager, relation->siblings, own.next);
}

/* Takes a source off its target's list, and leaves its own columns alone. */
static void leave_list(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    uint32_t target =
        weft_slot(*(const WeftEntity *)weft_value(manager, relation->targets, slot, sizeof(WeftEntity)));
    WeftSources *list = weft_sources(manager, relation, target);
    WeftSibling own = *weft_sibling(manager, relation, slot);
    *(own.previous == WEFT_NO_SLOT ? &list->first : &weft_sibling(manager, relation, own.previous)->next) =
        own.next;
    *(own.next == WEFT_NO_SLOT ? &list->last : &weft_sibling(manager, relation, own.next)->previous) =
        own.previous;
    if (WEFT_UNLIKELY(weft_has_stamps(manager)))
        stamp_links(manager, relation, slot, target);
    if (--list->count == 0)
        weft_column_erase(manager, relation->sources, target);
}

WEFT_INLINE void join_list(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot,
                           uint32_t target)
{
    WeftSources *list = weft_sources(manager, relation, target);
    if (!weft_holds(manager, relation->sources, target)) {
        weft_column_insert(manager, relation->sources, target);
        *list = (WeftSources){WEFT_NO_SLOT, WEFT_NO_SLOT, 0};
    }
    *weft_sibling(manager, relation, slot) =
        (WeftSibling){++weft_relations(manager)->link_count, list->last, WEFT_NO_SLOT};
    *(list->last == WEFT_NO_SLOT ? &list->first : &weft_sibling(manager, relation, list->last)->next) = slot;
    list->last = slot;
    list->count++;
    if (WEFT_UNLIKELY(weft_has_stamps(manager)))
        stamp_links(manager, relation, slot, target);
}

WEFT_INLINE bool has_chunk(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    return weft_mask(manager, id, slot / 64) || weft_column_ensure_chunk(manager, id, slot / 64);
}

WEFT_INLINE bool make_room(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot,
                           uint32_t target)
{
    return (has_chunk(manager, relation->targets, slot) && has_chunk(manager, relation->siblings, slot) &&
            has_chunk(manager, relation->sources, target)) ||
           weft_out_of_memory(manager, manager->schema->columns[relation->targets].name);
}

/* Whether a link from this slot would be one too many for the target. */
WEFT_INLINE bool is_full(const WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot,
                         WeftEntity target)
{
    return WEFT_UNLIKELY(relation->max_sources) &&
           weft_source_count(manager, relation, weft_slot(target)) >= relation->max_sources &&
           weft_target(manager, relation->targets, slot) != target;
}

static inline WeftStatus prepare_links(WeftManager *manager, WeftComponentId id, WeftEntity source,
                                       const WeftEntity *targets, size_t count)
{
    const WeftRelationInfo *relation = weft_relation_of(manager, id);
    uint32_t slot = weft_slot(source);
    for (size_t i = 0; i < count; i++) {
        if (relation->acyclic && weft_would_close_cycle(manager, relation, slot, weft_slot(targets[i]))) {
            weft_fail(manager, WEFT_ERROR_CYCLE, "that %s link would close a cycle",
                      manager->schema->columns[id].name);
            return WEFT_ERROR_CYCLE;
        }
        if (is_full(manager, relation, slot, targets[i]))
            return weft_too_many_sources(manager, id, relation->max_sources);
        if (!make_room(manager, relation, slot, weft_slot(targets[i])))
            return WEFT_ERROR_MEMORY;
    }
    return WEFT_OK;
}

WEFT_INLINE void set_target(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot,
                            WeftEntity target)
{
    if (weft_holds(manager, relation->targets, slot)) {
        leave_list(manager, relation, slot);
    } else {
        weft_member_add(manager, relation->targets, slot);
        weft_column_insert(manager, relation->siblings, slot);
    }
    *(WeftEntity *)weft_value(manager, relation->targets, slot, sizeof target) = target;
    join_list(manager, relation, slot, weft_slot(target));
    weft_tell_followers(manager, relation->targets, slot);
}

static bool link_unchecked(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot,
                           WeftEntity target)
{
    if (!make_room(manager, relation, slot, weft_slot(target)))
        return false;
    set_target(manager, relation, slot, target);
    return true;
}

bool weft_link(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    const WeftRelationInfo *relation = weft_relation_of(manager, id);
    uint32_t slot = weft_slot(source);
    if (!weft_alive(manager, source) || !weft_alive(manager, target) || !weft_require_changeable(manager))
        return false;
    if (weft_target(manager, id, slot) == target)
        return true;
    if (prepare_links(manager, id, source, &target, 1) != WEFT_OK)
        return false;
    weft_edit_begin(manager);
    set_target(manager, relation, slot, target);
    weft_edit_end(manager);
    return weft_has(manager, id, source);
}

static void drop_link(WeftManager *manager, const WeftRelationInfo *relation, uint32_t slot)
{
    leave_list(manager, relation, slot);
    weft_column_erase(manager, relation->siblings, slot);
    weft_member_remove(manager, relation->targets, slot);
}

bool weft_unlink(WeftManager *manager, WeftComponentId id, WeftEntity source)
{
    if (!weft_has(manager, id, source) || !weft_require_changeable(manager))
        return false;
    weft_edit_begin(manager);
    drop_link(manager, weft_relation_of(manager, id), weft_slot(source));
    weft_edit_end(manager);
    return true;
}

/* Takes a dying entity off every list, so that it cannot be reached again, even by a cycle through several
 * relations. Its sibling records are then free to hold `way_back`, so a cascade needs no stack. Returns
 * whether anything is linked to it. */
static bool unlink_all(WeftManager *manager, WeftRelationTable table, uint32_t slot, uint32_t way_back)
{
    bool is_target = false;
    for (const WeftRelationInfo *each = table.relations; each < table.relations + table.count; each++) {
        if (weft_holds(manager, each->targets, slot)) {
            leave_list(manager, each, slot);
            weft_sibling(manager, each, slot)->previous = way_back;
        }
        is_target |= weft_holds(manager, each->sources, slot);
    }
    return is_target;
}

static uint32_t first_dependant(const WeftManager *manager, WeftRelationTable table, uint32_t slot)
{
    for (const WeftRelationInfo *each = table.relations; each < table.relations + table.count; each++) {
        if (each->destroys && weft_holds(manager, each->sources, slot))
            return weft_sources(manager, each, slot)->first;
    }
    return WEFT_NO_SLOT;
}

/* Unlinks the sources of a dying entity that has no dependants left, and returns its way back. */
static uint32_t release_sources(WeftManager *manager, WeftRelationTable table, uint32_t slot)
{
    uint32_t way_back = WEFT_NO_SLOT;
    for (const WeftRelationInfo *each = table.relations; each < table.relations + table.count; each++) {
        while (weft_holds(manager, each->sources, slot))
            drop_link(manager, each, weft_first_source(manager, each, slot));
        if (weft_holds(manager, each->targets, slot))
            way_back = weft_sibling(manager, each, slot)->previous;
    }
    return way_back;
}

/* Kills all that must die with the root, the deepest first, and leaves the root itself to the core. */
static void kill_dependants(WeftManager *manager, uint32_t root)
{
    const WeftRelationTable table = *weft_relation_table(manager);
    if (!unlink_all(manager, table, root, WEFT_NO_SLOT))
        return;
    for (uint32_t slot = root;;) {
        uint32_t next = first_dependant(manager, table, slot);
        if (next == WEFT_NO_SLOT) {
            next = release_sources(manager, table, slot);
            if (slot == root)
                return;
            weft_kill(manager, slot);
            slot = next;
        } else if (unlink_all(manager, table, next, slot)) {
            slot = next;
        } else {
            weft_kill(manager, next);
        }
    }
}

static bool link_pair(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                      const void *data)
{
    (void)data;
    return weft_link(manager, id, source, target);
}

static bool unlink_pair(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    return weft_get_target(manager, id, source) == target && weft_unlink(manager, id, source);
}

/* Each target's sources keep their order. The originals close no cycle, so neither do these. */
static bool copy_relation(WeftCopy *copy, const WeftRelationInfo *relation)
{
    const WeftManager *from = copy->from;
    for (uint32_t position = 0; position < copy->count; position++) {
        uint32_t slot = weft_slot(copy->sources[position]);
        for (uint32_t source = weft_first_source(from, relation, slot); source != WEFT_NO_SLOT;
             source = weft_sibling(from, relation, source)->next) {
            uint32_t other = copy->position_of(copy, weft_handle(from, source));
            if (other != WEFT_NO_POSITION &&
                !link_unchecked(copy->to, relation, weft_slot(copy->made[other]), copy->made[position]))
                return false;
        }
    }
    for (uint32_t position = 0; copy->outside && position < copy->count; position++) {
        if (weft_holds(copy->to, relation->targets, weft_slot(copy->made[position])))
            continue;
        WeftEntity target = weft_target(from, relation->targets, weft_slot(copy->sources[position]));
        target = target == WEFT_NO_ENTITY ? target : copy->outside(copy, target);
        if (!weft_alive(copy->to, target) ||
            is_full(copy->to, relation, weft_slot(copy->made[position]), target))
            continue;
        if (!link_unchecked(copy->to, relation, weft_slot(copy->made[position]), target))
            return false;
    }
    return true;
}

static bool copy_links(WeftCopy *copy)
{
    const WeftRelationTable *table = weft_relation_table(copy->to);
    for (const WeftRelationInfo *each = table->relations; each < table->relations + table->count; each++) {
        if (weft_copy_may_hold(copy, each->targets) && !copy_relation(copy, each))
            return false;
    }
    return true;
}

/* With handlers on the hidden columns, either end of a link dies by way of `before_destroy`. */
static bool create(WeftManager *manager, const WeftWorldDesc *desc)
{
    (void)desc;
    weft_relations(manager)->link_unchecked = link_unchecked;
    const WeftRelationTable *table = weft_relation_table(manager);
    for (uint32_t i = 0; i < table->count; i++) {
        weft_column_add_handler(manager, table->relations[i].siblings);
        weft_column_add_handler(manager, table->relations[i].sources);
    }
    return true;
}

const WeftModuleOps weft_relations_module = {
    .data_size = sizeof(WeftRelations),
    .create = create,
    .copy = copy_links,
    .before_destroy = kill_dependants,
    .link = link_pair,
    .unlink = unlink_pair,
    .remove = weft_unlink,
    .prepare_links = prepare_links,
    .value_type = &weft_target_type,
};

/* Going through a target's sources while links come and go. */

WeftSourceCursor weft_source_cursor(const WeftManager *manager, WeftComponentId id, WeftEntity target)
{
    WeftLinkMark none = {0, WEFT_NO_SLOT};
    return (WeftSourceCursor){manager, weft_relation_of(manager, id),
                              target,  weft_relations(manager)->link_count,
                              none,    none,
                              none,    manager->edits};
}

static WeftLinkMark mark_of(const WeftSourceCursor *cursor, uint32_t slot)
{
    return (WeftLinkMark){
        slot == WEFT_NO_SLOT ? 0 : weft_sibling(cursor->manager, cursor->relation, slot)->stamp, slot};
}

/* After a restore, the same slot and stamp may belong to a link to another target. */
static bool still_linked(const WeftSourceCursor *cursor, WeftLinkMark mark)
{
    return mark.number != WEFT_NO_SLOT &&
           weft_target(cursor->manager, cursor->relation->targets, mark.number) == cursor->target &&
           mark_of(cursor, mark.number).stamp == mark.stamp;
}

WeftEntity weft_source_next(WeftSourceCursor *cursor)
{
    const WeftManager *manager = cursor->manager;
    const WeftRelationInfo *relation = cursor->relation;
    if (weft_loop_compacted(manager, cursor->edits) || !weft_has(manager, relation->sources, cursor->target))
        return WEFT_NO_ENTITY;
    uint32_t slot = still_linked(cursor, cursor->after)     ? cursor->after.number
                    : still_linked(cursor, cursor->current) ? cursor->current.number
                    : still_linked(cursor, cursor->before)
                        ? cursor->before.number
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
