/* Making and destroying entities. */
#include "world/entity.h"

#include "base/error.h"
#include "base/memory.h"
#include "storage/extent.h"
#include "storage/slot.h"
#include "value/fields.h"
#include "world/backlog.h"
#include "world/callback.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/edit.h>

/* All that is kept per slot or block grows here, so that destroying and notifying never have to allocate. */
bool weft_world_grow(WeftManager *manager, uint32_t blocks)
{
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        if (!WEFT_GROW(manager, manager->listeners[i]->told, blocks))
            return false;
    }
    return (!manager->has_callbacks || weft_backlog_grow(manager, blocks)) &&
           weft_slots_grow(manager, blocks);
}

uint32_t weft_slots_find_block(WeftManager *manager)
{
    uint32_t length = weft_view(manager, WEFT_ENTITIES)->length;
    uint32_t found = weft_block_set_first(weft_empty_blocks(manager));
    if (found != WEFT_NO_BLOCK)
        return found;
    if (length < manager->block_limit) {
        /* Small tables grow fast, to be copied less; big ones slowly, to waste less. */
        uint32_t wanted = length + (length < 16384 ? length / 2 : length / 16) + 4;
        if (weft_world_grow(manager, wanted < manager->block_limit ? wanted : manager->block_limit))
            return length;
        weft_out_of_memory(manager, "more entities");
        return WEFT_NO_BLOCK;
    }
    for (WeftTypeId type = 0; type < manager->schema->type_count; type++) {
        uint32_t block = weft_block_set_first(&manager->open[type]);
        if (block < found)
            found = block;
    }
    if (found == WEFT_NO_BLOCK)
        weft_fail(manager, WEFT_ERROR_CAPACITY,
                  "the world is at its capacity: every slot holds a live or dying entity");
    return found;
}

WEFT_INLINE uint32_t begin(WeftManager *manager, WeftTypeId type, const WeftComponentId *columns,
                           uint32_t count)
{
    if (WEFT_UNLIKELY(manager->clearing || !weft_require_changeable(manager)))
        return WEFT_NO_SLOT;
    if (WEFT_UNLIKELY(manager->next_handle & WEFT_DEFERRED)) {
        weft_fail(manager, WEFT_ERROR_CAPACITY, "the world has issued every handle that it can");
        return WEFT_NO_SLOT;
    }
    uint32_t slot = weft_slot_find(manager, type);
    if (slot == WEFT_NO_SLOT || !weft_column_make_room(manager, WEFT_ENTITIES, slot / 64))
        return WEFT_NO_SLOT;
    for (uint32_t i = 0; i < count; i++) {
        if (!weft_make_room(manager, columns[i], slot / 64))
            return WEFT_NO_SLOT;
    }
    weft_slot_take(manager, slot, type);
    for (uint32_t i = 0; i < count; i++)
        weft_column_insert(manager, columns[i], slot);
    manager->edits++;
    return slot;
}

uint32_t weft_entity_begin(WeftManager *manager, WeftTypeId type, const WeftComponentId *columns,
                           uint32_t count)
{
    return begin(manager, type, columns, count);
}

static bool handled(const WeftManager *manager, uint32_t slot)
{
    const uint64_t *used = weft_used_columns(manager, slot / 64);
    for (uint32_t word = 0; word < manager->used_words; word++) {
        for (uint64_t bits = used[word] & manager->handled_columns; bits; bits &= bits - 1) {
            const WeftColumn *column = weft_view(manager, word * 64 + weft_lowest_bit(bits));
            if (column->handlers && (column->cells[slot / 64].mask & weft_bit(slot)))
                return true;
        }
    }
    return false;
}

static bool has_callbacks_of_its_own(const WeftManager *manager, const WeftEntityTypeInfo *type)
{
    if (manager->schema->binding_count == 1)
        return false;
    bool any = type->create;
    for (uint32_t i = 0; i < type->column_count; i++)
        any |= manager->schema->columns[type->columns[i]].call_hook != NULL;
    return any;
}

static WEFT_NOINLINE WeftEntity finish_in_turn(WeftManager *manager, uint32_t slot, WeftTypeId type,
                                               const void *values)
{
    WeftEntity entity = weft_handle(manager, slot);
    if (!handled(manager, slot))
        return entity;
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    weft_edit_begin(manager);
    weft_backlog_touch(&manager->backlog, slot, WEFT_NO_COLUMN);
    WeftCallback on_create = manager->callbacks[info->create];
    if (on_create)
        *weft_awaiting_create(manager, info, slot / 64) |= weft_bit(slot);
    for (uint32_t i = 0; manager->schema->binding_count > 1 && i < info->column_count; i++) {
        if (manager->schema->columns[info->columns[i]].call_hook &&
            weft_holds(manager, info->columns[i], slot))
            weft_attach(manager, info->columns[i], slot);
    }
    if (on_create)
        *weft_awaiting_create(manager, info, slot / 64) &= ~weft_bit(slot);
    if (!weft_alive(manager, entity) ||
        (on_create && !info->call_create(on_create, manager, entity, values))) {
        weft_backlog_refuse(&manager->backlog, slot);
        weft_destroy(manager, entity);
    }
    weft_edit_end(manager);
    return weft_alive(manager, entity) ? entity : WEFT_NO_ENTITY;
}

WeftEntity weft_entity_finish(WeftManager *manager, uint32_t slot, WeftTypeId type, const void *values)
{
    WeftEntity entity = weft_handle(manager, slot);
    for (uint32_t i = 0; manager->on_kill && i < manager->schema->types[type].column_count; i++)
        weft_tell_followers(manager, manager->schema->types[type].columns[i], slot);
    if (!manager->has_callbacks)
        return entity;
    if (manager->depth || has_callbacks_of_its_own(manager, &manager->schema->types[type]))
        return finish_in_turn(manager, slot, type, values);
    /* Nothing else is waiting, and nothing can change the entity before its listeners hear of it. */
    unsigned long long edits = manager->edits;
    weft_edit_begin(manager);
    weft_listeners_notify_new(manager, slot, type);
    weft_edit_end(manager);
    return manager->edits == edits || weft_alive(manager, entity) ? entity : WEFT_NO_ENTITY;
}

WEFT_INLINE bool spawn(WeftManager *manager, WeftTypeId type, const void *values, WeftEntity *entity)
{
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    uint32_t slot = begin(manager, type, info->columns, info->column_count);
    if (slot == WEFT_NO_SLOT)
        return false;
    if (!values && type)
        values = info->values->defaults;
    if (info->write)
        info->write(manager, slot, values);
    *entity = manager->has_callbacks || manager->on_kill ? weft_entity_finish(manager, slot, type, values)
                                                         : weft_handle(manager, slot);
    return true;
}

WeftEntity weft_spawn(WeftManager *manager, WeftTypeId type, const void *values)
{
    WeftEntity entity = WEFT_NO_ENTITY;
    spawn(manager, type, values, &entity);
    return entity;
}

bool weft_try_spawn(WeftManager *manager, WeftTypeId type, const void *values, WeftEntity *entity)
{
    return spawn(manager, type, values, entity);
}

WeftEntity weft_spawn_as(WeftManager *manager, WeftComponentId type, const void *values)
{
    const WeftColumnInfo *columns = manager->schema->columns;
    if (type < manager->schema->column_count && (!type || columns[type].kind == WEFT_COLUMN_TYPE))
        return weft_spawn(manager, columns[type].index, values);
    weft_fail(manager, WEFT_ERROR_MISUSE, "cannot spawn entity type %u, which does not exist",
              (unsigned)type);
    return WEFT_NO_ENTITY;
}

static WEFT_NOINLINE bool destroy_in_general(WeftManager *manager, uint32_t slot)
{
    if (!(manager->has_callbacks || (manager->on_destroy | manager->on_kill)) ||
        (!manager->depth && !handled(manager, slot)))
        return weft_slot_vacate(manager, slot);
    if (!weft_require_changeable(manager))
        return false;
    weft_edit_begin(manager);
    for (WeftModuleSet set = manager->on_destroy; set;)
        weft_modules_take(manager, &set)->before_destroy(manager, slot);
    weft_kill_and_end(manager, slot);
    return true;
}

/* In a world of more than 64 columns. */
static WEFT_NOINLINE bool destroy_among_many(WeftManager *manager, uint32_t slot)
{
    const uint64_t *words = weft_used_columns(manager, slot / 64);
    uint64_t used = 0;
    for (uint32_t word = 0; manager->handled_columns && word < manager->used_words; word++)
        used |= words[word];
    if (manager->depth || (used & manager->handled_columns))
        return destroy_in_general(manager, slot);
    return weft_slot_vacate_quickly(manager, slot, manager->used_words);
}

bool weft_destroy(WeftManager *manager, WeftEntity entity)
{
    if (!weft_alive(manager, entity))
        return false;
    uint32_t slot = weft_slot(entity);
    if (WEFT_UNLIKELY(manager->used_words > 1))
        return destroy_among_many(manager, slot);
    if (WEFT_UNLIKELY(manager->depth || (manager->used_columns[slot / 64] & manager->handled_columns)))
        return destroy_in_general(manager, slot);
    return weft_slot_vacate_quickly(manager, slot, 1);
}

/* Spawning many entities alike. The first in each block takes the ordinary path, and the rest are its copies.
 */

enum { CROWD = 1024 };

static size_t least(size_t a, uint64_t b)
{
    return a < b ? a : (size_t)b;
}

/* How many more of this type could be made with no callback and no error, given slots for them. */
static size_t room_for(const WeftManager *manager, const WeftEntityTypeInfo *type, size_t wanted)
{
    wanted = least(manager->depth ? 0 : wanted, (WEFT_DEFERRED - manager->next_handle) >> WEFT_SLOT_BITS);
    for (uint32_t i = 0; i <= type->column_count; i++) {
        const WeftColumn *column = weft_view(manager, i ? type->columns[i - 1] : WEFT_ENTITIES);
        wanted = least(wanted, column->handlers || column->boxed ? 0 : column->limit - column->count);
    }
    return wanted;
}

/* A crowd that would make the pools double, or more, gets its room in one piece. Without that it goes on as
 * usual. */
static void reserve(WeftManager *manager, const WeftEntityTypeInfo *type, size_t count)
{
    for (uint32_t i = 0; i <= type->column_count; i++) {
        WeftComponentId id = i ? type->columns[i - 1] : WEFT_ENTITIES;
        uint32_t blocks = (uint32_t)((weft_view(manager, id)->count + count + 63) / 64);
        if (blocks >= 2 * weft_view(manager, id)->length &&
            !(weft_world_grow(manager, blocks) && weft_column_grow(manager, id, blocks) &&
              weft_column_reserve(manager, id, blocks)))
            return;
    }
}

static void copy_values(unsigned char *chunk, uint32_t first, uint64_t holes, size_t size)
{
    while (holes) {
        WeftSpan span = weft_span_take(&holes);
        weft_fill_defaults(chunk + span.first * size, span.count, chunk + first * size, size);
    }
}

static void give_handles(WeftManager *manager, uint32_t block, uint64_t holes, WeftEntity *out)
{
    WeftEntity *handles = weft_cell(manager, WEFT_ENTITIES, block)->chunk;
    while (holes) {
        WeftSpan span = weft_span_take(&holes);
        WeftEntity handle = manager->next_handle | (block * 64 + span.first);
        for (size_t i = 0; i < span.count; i++, handle += WEFT_MAX_SLOTS + 1)
            handles[span.first + i] = handle;
        manager->next_handle += (WeftEntity)span.count << WEFT_SLOT_BITS;
        if (out)
            out = (WeftEntity *)memcpy(out, handles + span.first, span.count * sizeof *out) + span.count;
    }
}

/* Fills up to `count` holes beside a new entity, and returns how many. `model` is a block full of such
 * entities, or WEFT_NO_BLOCK. */
static size_t copy_entity(WeftManager *manager, WeftTypeId type, uint32_t slot, size_t count, uint32_t model,
                          WeftEntity *out)
{
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    uint32_t block = slot / 64;
    uint64_t holes = ~weft_slots_taken(manager, block);
    uint64_t left = count < 64 ? holes : 0;
    for (; left && count; count--)
        left &= left - 1;
    holes &= ~left;
    give_handles(manager, block, holes, out);
    weft_column_insert_all(manager, WEFT_ENTITIES, block, holes);
    for (const WeftComponentId *id = info->columns; id < info->columns + info->column_count; id++) {
        weft_column_insert_all(manager, *id, block, holes);
        size_t size = manager->schema->columns[*id].size;
        unsigned char *chunk = weft_cell(manager, *id, block)->chunk;
        if (size && model != WEFT_NO_BLOCK && holes == UINT64_MAX - 1 && slot % 64 == 0)
            memcpy(chunk, weft_cell(manager, *id, model)->chunk, 64 * size);
        else if (size)
            copy_values(chunk, slot % 64, holes, size);
    }
    if (!left)
        weft_block_set_remove(&manager->open[manager->block_types[block]], block);
    return weft_bit_count(holes);
}

size_t weft_spawn_many(WeftManager *manager, WeftTypeId type, const void *values, size_t count,
                       WeftEntity *out)
{
    const WeftEntityTypeInfo *info = &manager->schema->types[type];
    if (count >= CROWD && !manager->memory->fixed && room_for(manager, info, count) == count)
        reserve(manager, info, count);
    size_t made = 0;
    uint32_t model = WEFT_NO_BLOCK;
    for (WeftEntity entity; count;) {
        size_t room = room_for(manager, info, count--);
        if (!weft_try_spawn(manager, type, values, &entity))
            break;
        if (entity != WEFT_NO_ENTITY && out)
            out[made] = entity;
        made += entity != WEFT_NO_ENTITY;
        if (room > 1) {
            size_t copies =
                copy_entity(manager, type, weft_slot(entity), room - 1, model, out ? out + made : NULL);
            made += copies;
            count -= copies;
            model = copies == 63 ? weft_slot(entity) / 64 : model;
        }
    }
    return made;
}

void weft_arrival_attach(WeftManager *manager, uint32_t slot)
{
    for (WeftComponentId id = 0; (id = weft_column_next(manager, slot, id)) != WEFT_NO_COLUMN; id++) {
        if (weft_holds(manager, id, slot))
            weft_attach(manager, id, slot);
    }
}

void weft_arrival_restore(WeftManager *manager, uint32_t slot)
{
    WeftEntity entity = weft_handle(manager, slot);
    WeftCallback on_restore =
        manager->callbacks[manager->schema->types[weft_type_of(manager, entity)].restore];
    /* If an earlier callback destroyed it, on_destroy would have nothing to undo. */
    if (on_restore && !weft_alive(manager, entity))
        weft_backlog_refuse(&manager->backlog, slot);
    else if (on_restore)
        manager->schema->call.lifecycle(on_restore, manager, entity);
}

/* Moves `at` to the first arrival from there on. A slot keeps its entity, dead or alive, for as long as
 * listeners are held back. */
static bool find_arrival(const WeftManager *manager, uint32_t *at)
{
    for (; *at / 64 < weft_view(manager, WEFT_ENTITIES)->length; ++*at) {
        uint64_t taken = weft_slots_taken(manager, *at / 64) >> *at % 64;
        *at = taken ? *at + weft_lowest_bit(taken) : *at | 63;
        if (taken && weft_handle(manager, *at) < manager->arrivals.first_new)
            return true;
    }
    return false;
}

/* The arrivals wait first in the backlog, in slot order. Behind them is what callbacks have done since. */
static void notify_listeners(WeftManager *manager)
{
    for (uint32_t least = 0, slot; (slot = manager->backlog.first[WEFT_TO_NOTIFY]) != WEFT_NO_SLOT;
         least = slot + 1) {
        if (slot < least || !weft_holds(manager, WEFT_ENTITIES, slot) ||
            weft_handle(manager, slot) >= manager->arrivals.first_new)
            return;
        weft_edit_notify(manager);
    }
}

/* After a jump, the entity's other hooks are still to run, but its on_restore counts as done. */
static void go_on(WeftManager *manager)
{
    WeftArrivals *arrivals = &manager->arrivals;
    if (manager->has_callbacks && manager->schema->binding_count > 1) {
        for (; find_arrival(manager, &arrivals->attached); arrivals->attached++)
            weft_arrival_attach(manager, arrivals->attached);
        while (find_arrival(manager, &arrivals->restored))
            weft_arrival_restore(manager, arrivals->restored++);
    }
    notify_listeners(manager);
    manager->loading = false;
    arrivals->go_on = NULL;
}

void weft_arrivals_announce(WeftManager *manager)
{
    manager->arrivals = (WeftArrivals){.go_on = go_on, .first_new = manager->next_handle};
    manager->loading = true;
    go_on(manager);
}
