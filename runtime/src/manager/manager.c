/* Making, clearing and destroying a world. */
#include "manager/manager.h"

#include "base/error.h"
#include "base/memory.h"
#include "schedule/system.h"
#include "value/fields.h"
#include "world/backlog.h"
#include "world/callback.h"
#include "world/entity.h"
#include "world/extended.h"
#include "world/listener.h"
#include "world/module.h"

#include <weft/internal/budget.h>
#include <weft/internal/edit.h>
#include <weft/internal/walk.h>

#include <string.h>

_Static_assert(sizeof(WeftSystem) + sizeof(WeftSystemId) <= WEFT_ENTRY_BYTES / 2, "see budget.h");
WEFT_BUDGETED(WeftAllocation, WEFT_CACHE_LINE); /* the header that WEFT_ALLOCATION_BYTES allows for */
WEFT_BUDGETED(WeftSlab, WEFT_SLAB_BYTES);
WEFT_BUDGETED(WeftBacklogNode, WEFT_BACKLOG_NODE_BYTES);
WEFT_BUDGETED(WeftBacklogBlock, WEFT_BACKLOG_BLOCK_BYTES);

static void reset_singletons(WeftManager *manager, bool keep_local)
{
    for (uint32_t id = 0; id < manager->schema->singleton_count; id++) {
        const WeftType *type = manager->schema->singletons[id].type;
        if (!keep_local || !manager->schema->singletons[id].local)
            weft_fill_defaults(manager->singletons[id], 1, type->defaults, type->size);
    }
}

static bool init_tables(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    if (!WEFT_GROW(manager, manager->open, schema->type_count + 1) ||
        !WEFT_GROW(manager, manager->callbacks, schema->binding_count) ||
        !WEFT_GROW(manager, manager->clocks, schema->phase_count) ||
        !WEFT_GROW(manager, manager->singletons, schema->singleton_count))
        return false;
    for (uint32_t id = 0; id < schema->singleton_count; id++) {
        const WeftType *type = schema->singletons[id].type;
        manager->singletons[id] = weft_allocate(manager->memory, type->size, type->align);
        if (!manager->singletons[id])
            return false;
    }
    reset_singletons(manager, false);
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        weft_column(manager, id)->limit =
            schema->columns[id].capacity ? schema->columns[id].capacity : WEFT_MAX_SLOTS;
        weft_column(manager, id)->boxed = WEFT_IS_BOXED(schema->columns[id].size);
        if (schema->columns[id].kind == WEFT_COLUMN_COMPONENT && schema->columns[id].size <= UINT8_MAX)
            weft_column(manager, id)->small_size = (uint8_t)schema->columns[id].size;
    }
    return true;
}

static bool bind_callbacks(WeftManager *manager, const WeftBindings *bindings)
{
    const WeftSchema *schema = manager->schema;
    if (!bindings || schema->binding_count == 1)
        return true;
    memcpy(manager->callbacks, bindings->callbacks, schema->binding_count * sizeof *manager->callbacks);
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        if (schema->columns[id].call_hook)
            weft_column_add_handler(manager, id);
    }
    for (WeftTypeId type = 1; type < schema->type_count; type++) {
        if (schema->types[type].create || schema->types[type].destroy)
            weft_column_add_handler(manager, schema->types[type].columns[0]);
    }
    return weft_enable_callbacks(manager);
}

/* In fixed memory, all that entities can ever need is taken first, so that nothing else can starve them. */
static bool reserve_capacity(WeftManager *manager)
{
    const WeftSchema *schema = manager->schema;
    uint32_t blocks = manager->block_limit;
    if (!weft_enable_callbacks(manager) || !weft_world_grow(manager, blocks))
        return false;
    for (WeftComponentId id = 0; id < schema->column_count; id++) {
        uint32_t limit = weft_view(manager, id)->limit;
        if (!schema->columns[id].name)
            continue;
        if (!weft_column_grow(manager, id, blocks) ||
            !weft_column_reserve(manager, id, limit < blocks ? limit + 1 : blocks) ||
            (weft_view(manager, id)->boxed &&
             !weft_boxes_reserve(manager, id, limit < blocks * 64 ? limit + 1 : blocks * 64)))
            return false;
    }
    return true;
}

static bool reserve_hint(WeftManager *manager, size_t entities)
{
    uint32_t blocks =
        entities / 64 < manager->block_limit ? (uint32_t)((entities + 63) / 64) : manager->block_limit;
    manager->hinted_blocks = blocks;
    return weft_world_grow(manager, blocks) && weft_column_reserve(manager, WEFT_ENTITIES, blocks);
}

static bool init(WeftManager *manager, const WeftBindings *bindings, const WeftWorldDesc *desc)
{
    const WeftSchema *schema = manager->schema;
    manager->user = desc->user;
    manager->on_error = desc->on_error;
    manager->notes = bindings ? bindings->notes : NULL;
    manager->next_handle = WEFT_MAX_SLOTS;
    manager->used_words = weft_words_for(schema->column_count);
    manager->block_limit = WEFT_MAX_SLOTS / 64;
    if (schema->capacity && WEFT_BLOCKS(schema->capacity) < manager->block_limit)
        manager->block_limit = (uint32_t)WEFT_BLOCKS(schema->capacity);
    manager->backlog = WEFT_EMPTY_BACKLOG;
    return init_tables(manager) && bind_callbacks(manager, bindings) &&
           weft_systems_init(manager, bindings) &&
           (weft_reserves_capacity(manager) ? reserve_capacity(manager)
                                            : reserve_hint(manager, desc->capacity_hint)) &&
           weft_modules_create(manager, desc);
}

/* Each of these would quietly give the world a default in place of what was meant. */
static const char *find_mistake(const WeftWorldDesc *desc)
{
    if (desc->memory_size && !desc->memory)
        return "desc.memory_size is set, but desc.memory is NULL";
    if (!desc->jobs.enqueue != !desc->jobs.finish)
        return desc->jobs.enqueue ? "desc.jobs has no `finish`" : "desc.jobs has no `enqueue`";
    return desc->allocator.release && !desc->allocator.allocate ? "desc.allocator has no `allocate`" : NULL;
}

WeftManager *weft_world_create_in(WeftMemory *memory, const WeftSchema *schema, const WeftBindings *bindings,
                                  const WeftWorldDesc *desc)
{
    if (!memory)
        return NULL;
    WeftManager *manager = weft_allocate_zeroed(
        memory, sizeof *manager + schema->column_count * sizeof(WeftColumn), WEFT_CACHE_LINE);
    if (manager) {
        manager->schema = schema;
        manager->layout = weft_original_schema(schema);
        manager->memory = memory;
        if (init(manager, bindings, desc))
            return manager;
        weft_modules_destroy(manager);
    }
    weft_memory_destroy(memory);
    return NULL;
}

WeftManager *weft_world_create(const WeftSchema *schema, const WeftBindings *bindings,
                               const WeftWorldDesc *desc)
{
    WeftWorldDesc options = desc ? *desc : (WeftWorldDesc){0};
    if (!options.on_error)
        options.on_error = weft_print_error;
    const char *fault = find_mistake(&options);
    if (fault) {
        options.on_error(WEFT_ERROR_MISUSE, fault, options.user);
        return NULL;
    }
    WeftMemory *memory = weft_memory_create(&options);
    WeftStatus status =
        memory && options.extension
            ? weft_extension_ops(options.extension)->apply(options.extension, &schema, memory, &options)
            : WEFT_OK;
    if (status != WEFT_OK)
        weft_memory_destroy(memory);
    WeftManager *manager =
        status == WEFT_OK ? weft_world_create_in(memory, schema, bindings, &options) : NULL;
    if (manager || (status != WEFT_OK && status != WEFT_ERROR_MEMORY))
        return manager;
    fault = !options.memory ? "out of memory for the world"
            : options.extension
                ? "desc.memory_size is too small for the world: add weft_extension_world_bytes to it"
            : schema->capacity ? "desc.memory_size is too small for the world: give it GAME_WORLD_BYTES, "
                                 "with your prefix for GAME"
                               : "desc.memory_size is too small for the world";
    options.on_error(WEFT_ERROR_MEMORY, fault, options.user);
    return NULL;
}

void weft_world_destroy_entities(WeftManager *manager)
{
    manager->clearing = true;
    for (WeftWalk walk = weft_walk_family(manager, WEFT_EVERY_ENTITY); weft_walk_entity(&walk);)
        weft_destroy(manager, weft_handle(manager, walk.slot));
    manager->clearing = false;
}

void weft_world_clear(WeftManager *manager, bool keep_local)
{
    if (!weft_require_replaceable(manager, "clear the world"))
        return;
    weft_world_destroy_entities(manager);
    reset_singletons(manager, keep_local);
    for (WeftPhaseId id = 0; id < manager->schema->phase_count; id++)
        manager->clocks[id] = 0;
    for (WeftSystemId id = 0; id < manager->system_count; id++)
        manager->systems[id].clock = 0;
    WEFT_TELL_MODULES(manager, clear, manager, keep_local)
}

void weft_world_destroy(WeftManager *manager)
{
    if (!manager || !weft_require_idle(manager, "destroy the world"))
        return;
    if (manager->has_callbacks)
        weft_world_destroy_entities(manager);
    weft_modules_destroy(manager);
    weft_memory_destroy(manager->memory);
}

/* Making a world usable again after an exception or longjmp has left one of its calls. */

/* The listeners behind the one that was left have yet to hear of its entity. */
static void queue_untold(WeftManager *manager)
{
    for (uint32_t i = 0; i < manager->listener_count; i++) {
        const WeftListener *listener = manager->listeners[i];
        for (uint32_t block = 0; block < weft_view(manager, WEFT_ENTITIES)->length; block++) {
            uint64_t untold = listener->told[block] ^ weft_query_mask(manager, &listener->query, block);
            for (; untold; untold &= untold - 1)
                weft_backlog_touch(&manager->backlog, block * 64 + weft_lowest_bit(untold), WEFT_NO_COLUMN);
        }
    }
}

/* An attach hook that was left may have changed its value. */
static void tell_followers_again(WeftManager *manager)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        const WeftColumn *column = weft_view(manager, id);
        if (!column->followers || !manager->callbacks[manager->schema->columns[id].attach])
            continue;
        for (uint32_t block = 0; block < column->length; block++) {
            for (uint64_t mask = column->cells[block].mask; mask; mask &= mask - 1)
                weft_tell_followers(manager, id, block * 64 + weft_lowest_bit(mask));
        }
    }
}

/* The values that on_create needs went with the stack, so these count as refused by it. */
static void refuse_uncreated(WeftManager *manager)
{
    for (WeftTypeId type = 1; type < manager->schema->type_count; type++) {
        const WeftEntityTypeInfo *info = &manager->schema->types[type];
        for (uint32_t block = 0;
             manager->callbacks[info->create] && block < weft_view(manager, info->columns[0])->length;
             block++) {
            for (uint64_t mask; (mask = *weft_awaiting_create(manager, info, block)) != 0;) {
                uint32_t slot = block * 64 + weft_lowest_bit(mask);
                *weft_awaiting_create(manager, info, block) = mask & (mask - 1);
                weft_backlog_refuse(&manager->backlog, slot);
                weft_destroy(manager, weft_handle(manager, slot));
            }
        }
    }
}

/* The rest of a spawn's hooks, and that of a value whose replacement was left in its detach hook. */
static void attach_the_rest(WeftManager *manager)
{
    for (WeftComponentId id = 0; id < manager->schema->column_count; id++) {
        const WeftColumn *column = weft_view(manager, id);
        for (uint32_t block = 0;
             manager->callbacks[manager->schema->columns[id].attach] && block < column->length; block++) {
            for (uint64_t mask; (mask = column->cells[block].mask & ~column->marks[block].attached) != 0;)
                weft_attach(manager, id, block * 64 + weft_lowest_bit(mask));
        }
    }
}

void weft_world_recover(WeftManager *manager)
{
    if (manager->hook)
        tell_followers_again(manager);
    manager->frozen = manager->repeating = manager->provisional = false;
    manager->hook = NULL;
    manager->local_system = WEFT_NO_SYSTEM;
    WEFT_TELL_MODULES(manager, recover, manager)
    weft_systems_restore_loop(manager);
    manager->updating = false;
    /* The callbacks that were waiting still run. */
    manager->depth = 1;
    queue_untold(manager);
    refuse_uncreated(manager);
    if (manager->arrivals.go_on)
        manager->arrivals.go_on(manager);
    attach_the_rest(manager);
    weft_edit_end(manager);
    manager->clearing = false;
}
