/* The backlog, and the order in which callbacks run. */
#include "world/callback.h"

#include "base/memory.h"
#include "storage/slot.h"
#include "world/backlog.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/edit.h>

bool weft_backlog_grow(WeftManager *manager, uint32_t blocks)
{
    WeftBacklog *backlog = &manager->backlog;
    if (blocks <= backlog->block_count)
        return true;
    if (!WEFT_GROW(manager, backlog->blocks, blocks))
        return false;
    /* Few nodes are in use at once, so the rest are neither zeroed nor copied. */
    WeftBacklogNode *nodes = weft_allocate(manager->memory, (size_t)blocks * 64 * sizeof *nodes, 0);
    if (!nodes)
        return false;
    for (WeftQueue queue = WEFT_TO_NOTIFY; queue <= WEFT_TO_RELEASE; queue++) {
        for (uint32_t slot = backlog->first[queue]; slot != WEFT_NO_SLOT;
             slot = weft_backlog_next(backlog, queue, slot))
            nodes[slot] = backlog->nodes[slot];
    }
    weft_release(manager->memory, backlog->nodes);
    backlog->nodes = nodes;
    backlog->block_count = blocks;
    return true;
}

typedef struct WeftHookFrame {
    const struct WeftHookFrame *outer;
    WeftComponentId id;
    WeftEntity entity;
} WeftHookFrame;

bool weft_in_hook(const WeftManager *manager, WeftComponentId id, WeftEntity entity)
{
    for (const WeftHookFrame *frame = manager->hook; frame; frame = frame->outer) {
        if (frame->id == id && frame->entity == entity)
            return true;
    }
    return false;
}

static void run_hook(WeftManager *manager, WeftComponentId id, uint32_t slot, bool attach)
{
    const WeftColumnInfo *info = &manager->schema->columns[id];
    if (!manager->callbacks[info->attach] && !manager->callbacks[info->detach])
        return;
    uint64_t *attached = &weft_column(manager, id)->marks[slot / 64].attached;
    if (((*attached & weft_bit(slot)) != 0) == attach)
        return;
    *attached ^= weft_bit(slot);
    WeftCallback hook = manager->callbacks[attach ? info->attach : info->detach];
    if (!hook)
        return;
    WeftHookFrame frame = {manager->hook, id, weft_handle(manager, slot)};
    manager->hook = &frame;
    info->call_hook(hook, manager, frame.entity, weft_value(manager, id, slot, info->size));
    manager->hook = frame.outer;
    if (attach)
        weft_tell_followers(manager, id, slot);
}

void weft_attach(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    run_hook(manager, id, slot, true);
}

void weft_detach(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    run_hook(manager, id, slot, false);
}

void weft_member_add(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    weft_column_insert(manager, id, slot);
    manager->edits++;
    if (!manager->has_callbacks)
        return;
    weft_column(manager, id)->marks[slot / 64].lingering &= ~weft_bit(slot);
    if (weft_view(manager, id)->handlers)
        weft_backlog_touch(&manager->backlog, slot, id);
}

void weft_member_remove(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    if (manager->has_callbacks)
        weft_column(manager, id)->marks[slot / 64].lingering |= weft_bit(slot);
    weft_column_erase(manager, id, slot);
    manager->edits++;
    weft_tell_followers(manager, id, slot);
    if (!manager->has_callbacks)
        return;
    manager->backlog.blocks[slot / 64].lingers |= weft_bit(slot);
    weft_backlog_touch(&manager->backlog, slot, id);
}

WEFT_INLINE void tell_of_kill(WeftManager *manager, uint32_t slot)
{
    for (WeftModuleSet set = manager->on_kill; set;)
        weft_modules_take(manager, &set)->before_kill(manager, slot);
}

static WEFT_NOINLINE void stamp_all(WeftManager *manager, uint32_t slot)
{
    for (WeftBlockColumns each = weft_columns_in(manager, slot / 64); weft_columns_next(&each);) {
        if (weft_holds(manager, each.id, slot))
            weft_column_stamp(manager, each.id, slot);
    }
}

WEFT_INLINE void let_all_linger(WeftManager *manager, uint32_t slot)
{
    uint32_t block = slot / 64;
    if (WEFT_UNLIKELY(weft_has_stamps(manager)))
        stamp_all(manager, slot);
    for (WeftBlockColumns each = weft_columns_in(manager, block); weft_columns_next(&each);) {
        WeftColumn *column = weft_column(manager, each.id);
        uint64_t mask = column->cells[block].mask;
        uint64_t held = mask & weft_bit(slot);
        column->marks[block].lingering |= held;
        column->cells[block].mask = mask ^ held;
        column->count -= (mask ^ held) < mask;
        if (WEFT_UNLIKELY(mask == weft_bit(slot)))
            weft_column_close(manager, each.id, block);
    }
    manager->edits++;
    manager->backlog.blocks[block].lingers |= weft_bit(slot);
}

void weft_kill(WeftManager *manager, uint32_t slot)
{
    tell_of_kill(manager, slot);
    if (!manager->has_callbacks) {
        weft_slot_vacate(manager, slot);
        return;
    }
    let_all_linger(manager, slot);
    /* Listeners hear of deaths in the order they happen, so dependants come first. */
    weft_backlog_append(&manager->backlog, WEFT_TO_NOTIFY, slot);
}

WeftComponentId weft_type_column(const WeftManager *manager, WeftEntity entity)
{
    const WeftSchema *schema = manager->schema;
    if (schema->type_count == 1 || !weft_readable(manager, WEFT_ENTITIES, entity))
        return 0;
    WeftComponentId id = weft_column_next(manager, weft_slot(entity), schema->types[1].columns[0]);
    return id != WEFT_NO_COLUMN && schema->columns[id].kind == WEFT_COLUMN_TYPE ? id : 0;
}

WeftTypeId weft_type_of(const WeftManager *manager, WeftEntity entity)
{
    return manager->schema->columns[weft_type_column(manager, entity)].index;
}

static void call_on_destroy(WeftManager *manager, uint32_t slot)
{
    WeftEntity entity = weft_handle(manager, slot);
    WeftCallback on_destroy =
        manager->callbacks[manager->schema->types[weft_type_of(manager, entity)].destroy];
    if (on_destroy)
        manager->schema->call.lifecycle(on_destroy, manager, entity);
}

void weft_edit_notify(WeftManager *manager)
{
    WeftBacklog *backlog = &manager->backlog;
    uint32_t slot = backlog->first[WEFT_TO_NOTIFY];
    WeftComponentId changed = backlog->nodes[slot].changed;
    bool refused = backlog->blocks[slot / 64].refused & weft_bit(slot);
    if (backlog->blocks[slot / 64].lingers & weft_bit(slot))
        weft_backlog_append(backlog, WEFT_TO_RELEASE, slot);
    else
        weft_backlog_leave(backlog, WEFT_TO_NOTIFY, slot);
    /* If a listener kills it, that queues it again. */
    bool dead = !weft_holds(manager, WEFT_ENTITIES, slot);
    weft_listeners_notify(manager, slot, changed, refused);
    if (dead && !refused && manager->schema->binding_count > 1)
        call_on_destroy(manager, slot);
}

WEFT_INLINE void stop_lingering(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    weft_column(manager, id)->marks[slot / 64].lingering &= ~weft_bit(slot);
    if (!weft_cell(manager, id, slot / 64)->mask)
        weft_column_close(manager, id, slot / 64);
}

WEFT_INLINE void leave_backlog(WeftBacklog *backlog, uint32_t slot)
{
    weft_backlog_leave(backlog, WEFT_TO_RELEASE, slot);
    backlog->blocks[slot / 64].lingers &= ~weft_bit(slot);
    backlog->blocks[slot / 64].refused &= ~weft_bit(slot);
}

/* Stops early, to be called again, if a hook gives listeners something to hear first. */
WEFT_INLINE void release(WeftManager *manager, uint32_t slot)
{
    bool has_hooks = manager->schema->binding_count > 1;
    for (WeftComponentId id = 0; has_hooks && (id = weft_column_next(manager, slot, id)) != WEFT_NO_COLUMN;
         id++) {
        if (weft_lingers(manager, id, slot))
            weft_detach(manager, id, slot);
        if (manager->backlog.first[WEFT_TO_NOTIFY] != WEFT_NO_SLOT)
            return;
    }
    for (WeftBlockColumns each = weft_columns_in(manager, slot / 64); weft_columns_next(&each);) {
        WeftColumn *column = weft_column(manager, each.id);
        if (WEFT_UNLIKELY(column->followers) && (column->marks[slot / 64].lingering & weft_bit(slot)))
            weft_tell_dropped(manager, each.id, slot);
        stop_lingering(manager, each.id, slot);
    }
    leave_backlog(&manager->backlog, slot);
    if (!weft_holds(manager, WEFT_ENTITIES, slot))
        weft_slot_freed(manager, slot / 64);
}

WEFT_INLINE bool has_work(const WeftManager *manager)
{
    const uint32_t *first = manager->backlog.first;
    return manager->depth == 1 && (first[WEFT_TO_NOTIFY] & first[WEFT_TO_RELEASE]) != WEFT_NO_SLOT;
}

static WEFT_NOINLINE void work_off_backlog(WeftManager *manager)
{
    do {
        if (manager->backlog.first[WEFT_TO_NOTIFY] != WEFT_NO_SLOT)
            weft_edit_notify(manager);
        else
            release(manager, manager->backlog.first[WEFT_TO_RELEASE]);
    } while (has_work(manager));
}

void weft_edit_end(WeftManager *manager)
{
    if (has_work(manager))
        work_off_backlog(manager);
    if (--manager->depth == 0 && manager->removed_listeners)
        weft_listeners_sweep(manager);
}

void weft_member_remove_at_once(WeftManager *manager, WeftComponentId id, uint32_t slot)
{
    weft_edit_begin(manager);
    weft_column(manager, id)->marks[slot / 64].lingering |= weft_bit(slot);
    weft_column_erase(manager, id, slot);
    manager->backlog.blocks[slot / 64].lingers |= weft_bit(slot);
    weft_backlog_append(&manager->backlog, WEFT_TO_RELEASE, slot);
    unsigned long long edits = ++manager->edits;
    weft_listeners_notify_column(manager, slot, id);
    /* Then no other value lingers, and the slot's other columns need no visit. */
    if (manager->edits == edits) {
        stop_lingering(manager, id, slot);
        leave_backlog(&manager->backlog, slot);
    }
    weft_edit_end(manager);
}

void weft_kill_and_end(WeftManager *manager, uint32_t slot)
{
    const uint32_t *first = manager->backlog.first;
    if (manager->depth > 1 || !manager->has_callbacks || first[WEFT_TO_NOTIFY] != WEFT_NO_SLOT) {
        weft_kill(manager, slot);
    } else {
        /* Its turn would come next, so it need not queue for that. */
        tell_of_kill(manager, slot);
        let_all_linger(manager, slot);
        weft_backlog_append(&manager->backlog, WEFT_TO_RELEASE, slot);
        weft_listeners_notify(manager, slot, WEFT_NO_COLUMN, false);
        if (manager->schema->binding_count > 1)
            call_on_destroy(manager, slot);
    }
    weft_edit_end(manager);
}
