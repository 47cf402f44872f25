/* Writing and reading streams, and the commands on them. */
#include "modules/commands/record.h"

#include "base/bytes.h"
#include "modules/events/events.h"
#include "modules/links/any_link.h"
#include "modules/lists/lists.h"
#include "modules/timers/timers.h"

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool add_page(WeftStream *stream, WeftPage *page)
{
    if (!page)
        return false;
    page->next = NULL;
    page->used = 0;
    *(stream->last ? &stream->last->next : &stream->first) = page;
    stream->last = page;
    stream->page_count++;
    return true;
}

static WeftPage *take_page(WeftPagePool *pool)
{
    weft_mutex_lock(&pool->memory->lock);
    WeftPage *page = pool->free;
    if (page) {
        pool->free = page->next;
        pool->free_count--;
    }
    weft_mutex_unlock(&pool->memory->lock);
    return page ? page : weft_allocate(pool->memory, sizeof *page, _Alignof(WeftPage));
}

void weft_pages_reserve(WeftPagePool *pool, size_t count)
{
    WeftStream fresh = {0};
    for (bool ok = true; ok && pool->free_count + fresh.page_count < count;)
        ok = add_page(&fresh, weft_allocate(pool->memory, sizeof(WeftPage), _Alignof(WeftPage)));
    weft_stream_erase(&fresh, pool);
}

bool weft_stream_write_across(WeftStream *stream, WeftPagePool *pool, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if ((!stream->last || stream->last->used == WEFT_PAGE_BYTES) && !add_page(stream, take_page(pool)))
            return false;
        WeftPage *page = stream->last;
        size_t part = least(size - done, WEFT_PAGE_BYTES - page->used);
        memcpy(page->bytes + page->used, (const unsigned char *)bytes + done, part);
        page->used += part;
        stream->size += part;
        done += part;
    }
    return true;
}

void weft_stream_append(WeftStream *stream, WeftStream *source)
{
    if (!source->size)
        return;
    stream->size += source->size;
    WeftPage *last = stream->last;
    /* Copying keeps many small batches from taking a page each. */
    if (last && source->page_count == 1 && source->size <= WEFT_PAGE_BYTES - last->used) {
        memcpy(last->bytes + last->used, source->first->bytes, source->size);
        last->used += source->size;
        source->size = source->first->used = 0;
        return;
    }
    *(last ? &last->next : &stream->first) = source->first;
    stream->last = source->last;
    stream->page_count += source->page_count;
    *source = (WeftStream){0};
}

void weft_stream_erase(WeftStream *stream, WeftPagePool *pool)
{
    if (pool->memory->fixed) {
        for (WeftPage *page = stream->first, *next; page; page = next) {
            next = page->next;
            weft_release(pool->memory, page);
        }
    } else if (stream->last) {
        weft_mutex_lock(&pool->memory->lock);
        stream->last->next = pool->free;
        pool->free = stream->first;
        pool->free_count += stream->page_count;
        weft_mutex_unlock(&pool->memory->lock);
    }
    *stream = (WeftStream){0};
}

void weft_range_read_across(WeftRange *range, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (range->offset == range->page->used)
            *range = (WeftRange){range->page->next, 0, range->size};
        size_t part = least(size - done, range->page->used - range->offset);
        if (bytes)
            memcpy((unsigned char *)bytes + done, range->page->bytes + range->offset, part);
        range->offset += part;
        range->size -= part;
        done += part;
    }
}

const WeftType *weft_command_type(const WeftSchema *schema, const WeftCommand *command)
{
    if (command->kind == WEFT_COMMAND_SPAWN)
        return schema->types[command->id].values;
    if (command->kind == WEFT_COMMAND_LINK)
        return weft_link_data_type(schema, command->id);
    if (command->kind == WEFT_COMMAND_SET_SINGLETON)
        return schema->singletons[command->id].type;
    if (command->kind == WEFT_COMMAND_SEND_AFTER)
        return weft_timed_type(schema, &weft_timers_table(schema)->kinds[command->id]);
    if (command->kind >= WEFT_COMMAND_PUT)
        return &weft_lists_table(schema)->lists[command->id]->item;
    return command->kind == WEFT_COMMAND_SEND ? weft_event_info(schema, command->id)->type
                                              : schema->columns[command->id].type;
}

/* Comes before each command. Returns whether it is the first of its visit. */
static bool enter_visit(WeftCommands commands)
{
    if (commands.buffer->before_record)
        commands.buffer->before_record(commands.buffer);
    if (commands.buffer->visit == commands.visit)
        return false;
    commands.buffer->visit = commands.visit;
    commands.buffer->created = 0;
    return true;
}

static void write_command(WeftCommandBuffer *buffer, WeftCommand command, const void *value, size_t size)
{
    buffer->failed = buffer->failed ||
                     !weft_stream_write(&buffer->stream, buffer->pages, &command, sizeof command) ||
                     (value && !weft_stream_write(&buffer->stream, buffer->pages, value, size));
}

static void record(WeftCommands commands, WeftCommandKind kind, uint32_t id, WeftEntity entity,
                   const void *value, size_t size)
{
    WeftCommand command = {entity, id, (uint8_t)kind, value != NULL, enter_visit(commands)};
    write_command(commands.buffer, command, value, size);
}

/* The visit has been entered. */
static WeftEntity next_deferred_handle(WeftCommands commands)
{
    WeftCommandBuffer *buffer = commands.buffer;
    WeftEntity handle = buffer->first_handle;
    handle += weft_is_user_handle(handle) ? buffer->created
                                          : buffer->created << WEFT_SLOT_BITS | weft_slot(commands.visit);
    if (++buffer->created > buffer->max_created)
        buffer->max_created = buffer->created;
    return handle;
}

WeftEntity weft_defer_spawn(WeftCommands commands, WeftTypeId type, const void *values)
{
    WeftCommandBuffer *buffer = commands.buffer;
    bool begins_visit = enter_visit(commands);
    WeftEntity handle = next_deferred_handle(commands);
    write_command(buffer, (WeftCommand){handle, type, WEFT_COMMAND_SPAWN, values != NULL, begins_visit},
                  values, values ? buffer->schema->types[type].values->size : 0);
    return handle;
}

void weft_defer_destroy(WeftCommands commands, WeftEntity entity)
{
    record(commands, WEFT_COMMAND_DESTROY, 0, entity, NULL, 0);
}

void weft_defer_store(WeftCommands commands, WeftComponentId id, WeftEntity entity, const void *value)
{
    record(commands, WEFT_COMMAND_STORE, id, entity, value, commands.buffer->schema->columns[id].size);
}

void weft_defer_remove(WeftCommands commands, WeftComponentId id, WeftEntity entity)
{
    record(commands, WEFT_COMMAND_REMOVE, id, entity, NULL, 0);
}

static void record_with(WeftCommands commands, WeftCommand command, uint64_t operand, const void *values)
{
    WeftCommandBuffer *buffer = commands.buffer;
    command.has_value = values != NULL;
    command.begins_visit |= enter_visit(commands);
    write_command(buffer, command, &operand, sizeof operand);
    size_t count = values ? weft_command_value_count(&command, operand) : 0;
    size_t size = count ? weft_command_type(buffer->schema, &command)->size : 0;
    buffer->failed = buffer->failed ||
                     (count && (count > SIZE_MAX / 2 / size ||
                                !weft_stream_write(&buffer->stream, buffer->pages, values, count * size)));
}

void weft_defer_link(WeftCommands commands, WeftComponentId id, WeftEntity source, WeftEntity target,
                     const void *data)
{
    record_with(commands, (WeftCommand){.entity = source, .id = id, .kind = WEFT_COMMAND_LINK}, target, data);
}

void weft_defer_unlink(WeftCommands commands, WeftComponentId id, WeftEntity source, WeftEntity target)
{
    record_with(commands, (WeftCommand){.entity = source, .id = id, .kind = WEFT_COMMAND_UNLINK}, target,
                NULL);
}

void weft_defer_items(WeftCommands commands, uint32_t list, WeftEntity entity, const void *items,
                      size_t count, bool replace)
{
    uint8_t kind = replace ? WEFT_COMMAND_ASSIGN : WEFT_COMMAND_APPEND;
    record_with(commands, (WeftCommand){.entity = entity, .id = list, .kind = kind}, count,
                count ? items : NULL);
}

void weft_defer_put(WeftCommands commands, uint32_t list, WeftEntity entity, size_t index, const void *item)
{
    record_with(commands, (WeftCommand){.entity = entity, .id = list, .kind = WEFT_COMMAND_PUT}, index, item);
}

void weft_defer_singleton(WeftCommands commands, uint32_t id, const void *value)
{
    record(commands, WEFT_COMMAND_SET_SINGLETON, id, WEFT_NO_ENTITY, value,
           commands.buffer->schema->singletons[id].type->size);
}

WeftTimer weft_defer_timer(WeftCommands commands, uint32_t kind, const void *value, float seconds)
{
    WeftCommand command = {
        .id = kind, .kind = WEFT_COMMAND_SEND_AFTER, .begins_visit = enter_visit(commands)};
    WeftEntity handle = next_deferred_handle(commands);
    command.entity = weft_deferred_timer(commands.buffer->manager, kind, handle, weft_is_user_handle(handle));
    record_with(commands, command, (WeftBits){.f32 = seconds}.u32, value);
    return command.entity;
}

void weft_defer_cancel(WeftCommands commands, uint32_t kind, WeftTimer timer)
{
    record_with(commands, (WeftCommand){.id = kind, .kind = WEFT_COMMAND_CANCEL}, timer, NULL);
}

void weft_defer_add_for(WeftCommands commands, uint32_t kind, WeftEntity entity, float seconds)
{
    record_with(commands, (WeftCommand){.entity = entity, .id = kind, .kind = WEFT_COMMAND_ADD_FOR},
                (WeftBits){.f32 = seconds}.u32, NULL);
}

const WeftManager *weft_commands_view(WeftCommands commands)
{
    return weft_is_user_handle(commands.buffer->first_handle) ? NULL : commands.buffer->manager;
}

void weft_defer_send(WeftCommands commands, uint32_t event, const void *value)
{
    record(commands, WEFT_COMMAND_SEND, event, WEFT_NO_ENTITY, value,
           weft_event_info(commands.buffer->schema, event)->type->size);
}
