/* Resolving deferred handles, and carrying out commands. */
#include "modules/commands/apply.h"

#include "base/bytes.h"
#include "base/error.h"
#include "modules/commands/record.h"
#include "modules/events/events.h"
#include "modules/lists/lists.h"
#include "modules/timers/timers.h"
#include "value/fields.h"

#include <weft/internal/access.h>
#include <weft/internal/edit.h>

enum { MIN_ROOM = 8 };

void weft_handles_forget_dead(const WeftManager *manager, WeftHandles *handles)
{
    size_t kept = 0;
    for (size_t i = 0; i < handles->count; i++) {
        if (weft_alive(manager, handles->pairs[i].entity))
            handles->pairs[kept++] = handles->pairs[i];
    }
    handles->count = kept;
}

/* Not weft_grow, which frees the old array while another thread may be searching it. */
static void grow(WeftMemory *memory, WeftHandles *handles, size_t room)
{
    WeftHandlePair *old = handles->pairs;
    WeftHandlePair *pairs = weft_allocate(memory, room * sizeof *pairs, _Alignof(WeftHandlePair));
    if (!pairs)
        return;
    if (old)
        memcpy(pairs, old, handles->count * sizeof *pairs);
    weft_mutex_lock(&memory->lock);
    *handles = (WeftHandles){pairs, handles->count, room};
    weft_mutex_unlock(&memory->lock);
    weft_release(memory, old);
}

/* Makes room for one more. False: out of memory, not yet reported. */
static bool handles_reserve(WeftManager *manager, WeftHandles *handles)
{
    if (handles->count < handles->room)
        return true;
    weft_mutex_lock(&manager->memory->lock);
    weft_handles_forget_dead(manager, handles);
    weft_mutex_unlock(&manager->memory->lock);
    size_t most = (size_t)WEFT_HANDLE_ROOM(manager->block_limit);
    size_t room = handles->room ? 2 * handles->room : MIN_ROOM;
    if (2 * handles->count >= handles->room && handles->room < most)
        grow(manager->memory, handles, 2 * room > most ? most : room);
    return handles->count < handles->room;
}

static void handles_add(WeftManager *manager, WeftHandles *handles, WeftHandlePair pair)
{
    bool shared = weft_is_user_handle(pair.deferred);
    if (shared)
        weft_mutex_lock(&manager->memory->lock);
    handles->pairs[handles->count++] = pair;
    if (shared)
        weft_mutex_unlock(&manager->memory->lock);
}

WeftEntity weft_handles_find(const WeftHandles *handles, WeftEntity deferred)
{
    /* The newest goes first, as it is nearly always the one wanted. */
    for (size_t low = 0, high = handles->count, middle = high - 1; low < high; middle = (low + high) / 2) {
        const WeftHandlePair *pair = &handles->pairs[middle];
        if (pair->deferred == deferred)
            return pair->entity;
        if (pair->deferred < deferred)
            low = middle + 1;
        else
            high = middle;
    }
    return WEFT_NO_ENTITY;
}

/* The live entity that a deferred handle stands for, or WEFT_NO_ENTITY: its own bits must not reach the
 * state, as no restore rewinds a buffer's count. Any other handle comes back as it is. */
static WeftEntity handles_translate(const WeftManager *manager, const WeftHandles *handles, WeftEntity entity)
{
    if (!(entity & WEFT_DEFERRED))
        return entity;
    WeftEntity found = weft_handles_find(handles, entity);
    return weft_alive(manager, found) ? found : WEFT_NO_ENTITY;
}

typedef struct Translation {
    const WeftManager *manager;
    const WeftHandles *handles;
} Translation;

static WeftEntity translate(const void *context, WeftEntity entity)
{
    const Translation *translation = context;
    return handles_translate(translation->manager, translation->handles, entity);
}

/* Translates every `entity` field of a value, at any depth. */
static void handles_translate_value(const WeftManager *manager, const WeftHandles *handles,
                                    const WeftType *type, unsigned char *value)
{
    weft_value_remap(type, value, translate, &(Translation){manager, handles});
}

/* A value in a stream, where it may lie across pages. */
typedef struct Value {
    WeftRange range;
    WeftEntityMap *map;
    const void *context;
} Value;

static void remap_handle(Value value, size_t offset)
{
    weft_range_read_across(&value.range, NULL, offset);
    WeftRange place = value.range;
    WeftEntity entity;
    weft_range_read(&value.range, &entity, sizeof entity);
    entity = value.map(value.context, entity);
    for (size_t i = 0; i < sizeof entity; i++) {
        weft_range_read_across(&place, NULL, 1);
        place.page->bytes[place.offset - 1] = ((const unsigned char *)&entity)[i];
    }
}

static WeftVisit remap_field(void *value, const WeftElement *element)
{
    remap_handle(*(const Value *)value, element->offset);
    return WEFT_VISIT_NEXT;
}

void weft_commands_remap(const WeftSchema *schema, const WeftStream *stream, WeftEntityMap *map,
                         const void *context)
{
    static const WeftVisitor visitor = {.kinds = WEFT_KIND_BIT(WEFT_KIND_ENTITY), .enter = remap_field};
    for (Value next = {{stream->first, 0, stream->size}, map, context}; next.range.size;) {
        WeftCommand command;
        remap_handle(next, offsetof(WeftCommand, entity));
        weft_range_read(&next.range, &command, sizeof command);
        uint64_t operand = 0;
        if (weft_command_has_target(&command))
            remap_handle(next, 0);
        if (command.kind >= WEFT_COMMAND_LINK)
            weft_range_read(&next.range, &operand, sizeof operand);
        for (size_t left = weft_command_value_count(&command, operand); left; left--) {
            const WeftType *type = weft_command_type(schema, &command);
            weft_fields_walk(type, &visitor, &next);
            weft_range_read_across(&next.range, NULL, type->size);
        }
    }
}

static bool make_room(WeftMemory *memory, WeftScratch *scratch, const WeftType *type, size_t size)
{
    if (size <= scratch->size && type->align <= scratch->align)
        return true;
    size = size > scratch->size ? size : scratch->size;
    size_t align = type->align > scratch->align ? type->align : scratch->align;
    weft_release(memory, scratch->bytes);
    unsigned char *bytes = weft_allocate(memory, size, align);
    *scratch = bytes ? (WeftScratch){bytes, size, align} : (WeftScratch){0};
    return bytes != NULL;
}

static bool stage_values(WeftManager *manager, WeftRange *range, const WeftType *type, size_t count,
                         const WeftHandles *handles, WeftScratch *scratch)
{
    if (!make_room(manager->memory, scratch, type, count * type->size)) {
        weft_range_read_across(range, NULL, count * type->size);
        return weft_fail(manager, WEFT_ERROR_MEMORY, "out of memory for a deferred %s", type->name);
    }
    weft_range_read(range, scratch->bytes, count * type->size);
    for (size_t i = 0; i < count; i++)
        handles_translate_value(manager, handles, type, scratch->bytes + i * type->size);
    return true;
}

static bool spawn(WeftManager *manager, const WeftCommand *command, const void *values, WeftHandles *handles)
{
    if (!handles_reserve(manager, handles))
        return weft_out_of_memory(manager, "a deferred entity");
    WeftEntity next_handle = manager->next_handle;
    WeftEntity entity = weft_spawn(manager, command->id, values);
    if (entity != WEFT_NO_ENTITY)
        handles_add(manager, handles, (WeftHandlePair){command->entity, entity});
    /* One that a callback refused or destroyed did get its handle, and is no failure. */
    return manager->next_handle != next_handle;
}

/* In these four, a result that a callback took away again is no failure, and shows as a change. */

static bool store(WeftManager *manager, WeftComponentId id, WeftEntity entity, const void *value)
{
    unsigned long long edits = manager->edits;
    return !weft_alive(manager, entity) ||
           (value ? weft_store(manager, id, entity, value) != NULL : weft_join(manager, id, entity)) ||
           manager->edits != edits;
}

static bool link_to(WeftManager *manager, WeftComponentId id, WeftEntity source, WeftEntity target,
                    const void *data)
{
    unsigned long long edits = manager->edits;
    return !weft_alive(manager, source) || !weft_alive(manager, target) ||
           weft_column_owner(manager, id)->link(manager, id, source, target, data) || manager->edits != edits;
}

static bool change_list(WeftManager *manager, const WeftCommand *command, WeftEntity entity,
                        const void *items, size_t operand)
{
    unsigned long long edits = manager->edits;
    size_t now = weft_list_count(manager, command->id, entity);
    WeftSplice splice = command->kind == WEFT_COMMAND_PUT      ? (WeftSplice){operand, 1, items, 1}
                        : command->kind == WEFT_COMMAND_ASSIGN ? (WeftSplice){0, now, items, operand}
                                                               : (WeftSplice){now, 0, items, operand};
    return (weft_lists_table(manager->schema)->lists[command->id]->column && !weft_alive(manager, entity)) ||
           weft_lists(manager)->splice(manager, command->id, entity, splice) || manager->edits != edits;
}

static bool add_for(WeftManager *manager, uint32_t kind, WeftEntity entity, float seconds)
{
    unsigned long long edits = manager->edits;
    return !weft_alive(manager, entity) || weft_timers(manager)->add_for(manager, kind, entity, seconds) ||
           manager->edits != edits;
}

/* For a command of a local system. An event or a timer is refused where it is made. */
static WEFT_NOINLINE bool require_local(const WeftManager *manager, const WeftCommand *command)
{
    const WeftSchema *schema = manager->schema;
    const char *system = schema->systems[manager->local_system].name;
    if (command->kind == WEFT_COMMAND_SEND ||
        (command->kind >= WEFT_COMMAND_SEND_AFTER && command->kind <= WEFT_COMMAND_ADD_FOR))
        return true;
    if (command->kind == WEFT_COMMAND_SPAWN || command->kind == WEFT_COMMAND_DESTROY)
        return weft_fail(manager, WEFT_ERROR_MISUSE, "%s is local, so it cannot create or destroy an entity",
                         system);
    bool is_list = command->kind >= WEFT_COMMAND_PUT;
    bool is_singleton = command->kind == WEFT_COMMAND_SET_SINGLETON;
    return (is_list        ? weft_list_is_local(schema, command->id)
            : is_singleton ? schema->singletons[command->id].local
                           : schema->columns[command->id].local) ||
           weft_fail(manager, WEFT_ERROR_MISUSE, "%s is local, so it cannot change %s, which is not", system,
                     is_list || is_singleton ? weft_command_type(schema, command)->name
                                             : schema->columns[command->id].name);
}

static bool may_apply_provisionally(const WeftManager *manager, const WeftCommand *command, WeftEntity entity)
{
    if (command->kind == WEFT_COMMAND_STORE)
        return manager->can_take_back(manager, command->id, entity);
    if (command->kind == WEFT_COMMAND_ADD_FOR)
        return manager->can_take_back(manager, weft_timers(manager)->kinds[command->id].info.id, entity);
    return command->kind == WEFT_COMMAND_SEND || command->kind == WEFT_COMMAND_REMOVE;
}

static bool apply_next(WeftManager *manager, WeftRange *range, WeftHandles *handles, WeftScratch *scratch)
{
    WeftCommand command;
    weft_range_read(range, &command, sizeof command);
    if (command.begins_visit)
        handles->count = 0;
    WeftEntity entity = handles_translate(manager, handles, command.entity);
    uint64_t operand = 0;
    if (command.kind >= WEFT_COMMAND_LINK)
        weft_range_read(range, &operand, sizeof operand);
    if (weft_command_has_target(&command))
        operand = handles_translate(manager, handles, operand);
    if (command.has_value && !stage_values(manager, range, weft_command_type(manager->schema, &command),
                                           weft_command_value_count(&command, operand), handles, scratch))
        return false;
    if (WEFT_UNLIKELY(manager->local_system) && !require_local(manager, &command))
        return false;
    if (WEFT_UNLIKELY(manager->provisional) && !may_apply_provisionally(manager, &command, entity))
        return true;
    const void *value = command.has_value ? scratch->bytes : NULL;
    switch (command.kind) {
    case WEFT_COMMAND_SPAWN:
        return spawn(manager, &command, value, handles);
    case WEFT_COMMAND_STORE:
        return store(manager, command.id, entity, value);
    case WEFT_COMMAND_SEND:
        return weft_events(manager)->send(manager, command.id, value);
    case WEFT_COMMAND_LINK:
        return link_to(manager, command.id, entity, operand, value);
    case WEFT_COMMAND_UNLINK:
        weft_column_owner(manager, command.id)->unlink(manager, command.id, entity, operand);
        return true;
    case WEFT_COMMAND_SET_SINGLETON:
        memcpy(manager->singletons[command.id], scratch->bytes,
               manager->schema->singletons[command.id].type->size);
        weft_stamp_singleton(manager, command.id);
        return true;
    case WEFT_COMMAND_SEND_AFTER:
        return weft_timers(manager)->set_as(manager, command.id, value,
                                            (WeftBits){.u32 = (uint32_t)operand}.f32, command.entity);
    case WEFT_COMMAND_CANCEL:
        weft_timers(manager)->cancel(manager, command.id, operand);
        return true;
    case WEFT_COMMAND_ADD_FOR:
        return add_for(manager, command.id, entity, (WeftBits){.u32 = (uint32_t)operand}.f32);
    case WEFT_COMMAND_PUT:
    case WEFT_COMMAND_APPEND:
    case WEFT_COMMAND_ASSIGN:
        return change_list(manager, &command, entity, value, (size_t)operand);
    case WEFT_COMMAND_REMOVE:
        weft_column_remove(manager, command.id, entity);
        return true;
    default:
        weft_destroy(manager, entity);
        return true;
    }
}

bool weft_commands_apply(WeftManager *manager, WeftRange range, WeftHandles *handles, WeftScratch *scratch)
{
    bool ok = true;
    while (range.size)
        ok &= apply_next(manager, &range, handles, scratch);
    return ok;
}
