/* Command buffers: making, submitting, applying and validating them. */
#include "modules/commands/commands.h"

#include "base/error.h"
#include "modules/commands/apply.h"
#include "state/overwrite.h"

static bool is_waiting(const WeftBatch *batch)
{
    return batch->stream.size || batch->lost_some;
}

/* The world runs the code of its oldest buffer, so a plug-in whose buffers are gone may be unloaded. The
 * caller holds the lock. */
static void choose_code(WeftManager *manager, WeftMailbox *mailbox)
{
    weft_module_attach(manager, WEFT_MODULE_COMMANDS, &mailbox->module,
                       mailbox->first ? mailbox->first->ops : NULL);
}

/* Unlocks. A destroyed buffer goes once nothing of it remains to be applied. */
static void unlock_and_tidy(WeftUserBuffer *buffer)
{
    WeftMemory *memory = buffer->manager->memory;
    bool finished = buffer->destroyed && !buffer->is_due && !is_waiting(&buffer->submitted);
    if (finished) {
        *(buffer->previous ? &buffer->previous->next : &buffer->mailbox->first) = buffer->next;
        *(buffer->next ? &buffer->next->previous : &buffer->mailbox->last) = buffer->previous;
        choose_code(buffer->manager, buffer->mailbox);
    }
    weft_mutex_unlock(&memory->lock);
    if (finished) {
        weft_release(memory, buffer->handles.pairs);
        weft_release(memory, buffer);
    }
}

/* All at one instant, so what is submitted from here on, by a listener too, waits for the next update. */
static WeftUserBuffer *collect(WeftMailbox *mailbox)
{
    WeftUserBuffer *first_due = NULL;
    for (WeftUserBuffer *buffer = mailbox->last; buffer; buffer = buffer->previous) {
        if (!is_waiting(&buffer->submitted))
            continue;
        buffer->due = buffer->submitted;
        buffer->submitted = (WeftBatch){0};
        buffer->is_due = true;
        buffer->next_due = first_due;
        first_due = buffer;
    }
    return first_due;
}

static void drop_first_due(WeftMailbox *mailbox)
{
    WeftUserBuffer *buffer = mailbox->first_due;
    mailbox->first_due = buffer->next_due;
    weft_stream_erase(&buffer->due.stream, &mailbox->pages);
    weft_mutex_lock(&buffer->manager->memory->lock);
    buffer->is_due = false;
    unlock_and_tidy(buffer);
}

static bool find_moved_entities(WeftManager *manager, const WeftUserBuffer *first_due)
{
    WeftSurvivors live = {0};
    for (const WeftUserBuffer *buffer = first_due; buffer; buffer = buffer->next_due) {
        if (!buffer->due.moved)
            continue;
        if (!live.table && !weft_survivors_now(manager, &live))
            return weft_out_of_memory(manager, "finding the entities of commands from before a compaction");
        weft_commands_remap(manager->schema, &buffer->due.stream, weft_survivor_handle, &live);
    }
    weft_release(manager->memory, live.table);
    return true;
}

static bool apply(WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    WeftMailbox *mailbox = (WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS];
    mailbox->first_due = collect(mailbox);
    weft_mutex_unlock(&manager->memory->lock);
    bool ok = find_moved_entities(manager, mailbox->first_due);
    for (; mailbox->first_due; drop_first_due(mailbox)) {
        WeftUserBuffer *buffer = mailbox->first_due;
        WeftStream *stream = &buffer->due.stream;
        ok &= weft_commands_apply(manager, (WeftRange){stream->first, 0, stream->size}, &buffer->handles,
                                  &mailbox->scratch);
        if (buffer->due.lost_some)
            ok = weft_out_of_memory(manager, "commands, so all that were submitted with them are dropped");
    }
    return ok;
}

static void recover(WeftManager *manager)
{
    WeftMailbox *mailbox = (WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS];
    while (mailbox->first_due)
        drop_first_due(mailbox);
}

static void remap(WeftManager *manager, WeftEntityMap *map, const void *context)
{
    weft_mutex_lock(&manager->memory->lock);
    WeftMailbox *mailbox = (WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS];
    for (WeftUserBuffer *buffer = mailbox->first; buffer; buffer = buffer->next) {
        weft_commands_remap(manager->schema, &buffer->submitted.stream, map, context);
        for (size_t i = 0; i < buffer->handles.count; i++)
            buffer->handles.pairs[i].entity = map(context, buffer->handles.pairs[i].entity);
    }
    weft_mutex_unlock(&manager->memory->lock);
}

/* Recording takes no lock, so only the buffer's own thread can update what it has not submitted. That thread
 * cannot look at the world, so it leaves the entities that have moved for the update to find. */
static WEFT_NOINLINE void catch_up(WeftUserBuffer *buffer)
{
    WeftCommandBuffer *recording = &buffer->recording;
    WeftOutdated outdated = weft_holder_take_news(recording->pages->memory, &buffer->holder);
    if (recording->failed || !recording->stream.size)
        return;
    weft_commands_remap(recording->schema, &recording->stream, weft_survivor_handle,
                        &(WeftSurvivors){.shared = outdated.shared});
    buffer->recording_moved |= outdated.moved;
}

static void before_record(WeftCommandBuffer *recording)
{
    WeftUserBuffer *buffer = (WeftUserBuffer *)((char *)recording - offsetof(WeftUserBuffer, recording));
    if (weft_atomic_load(&buffer->holder.has_news))
        catch_up(buffer);
}

static void overwritten(WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    WeftMailbox *mailbox = (WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS];
    for (WeftUserBuffer *buffer = mailbox->first; buffer; buffer = buffer->next)
        weft_handles_forget_dead(manager, &buffer->handles);
    weft_mutex_unlock(&manager->memory->lock);
}

static const WeftModuleOps ops = {
    .remap = remap, .overwritten = overwritten, .recover = recover, .begin_update = apply};

/* Installs `offer`, which may be NULL, unless there is a mailbox already. Returns the one in use. */
static WeftMailbox *install(WeftManager *manager, WeftMailbox *offer)
{
    weft_mutex_lock(&manager->memory->lock);
    if (!manager->modules[WEFT_MODULE_COMMANDS] && offer)
        weft_module_attach(manager, WEFT_MODULE_COMMANDS, &offer->module, NULL);
    WeftMailbox *mailbox = (WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS];
    weft_mutex_unlock(&manager->memory->lock);
    return mailbox;
}

static WeftMailbox *mailbox_of(WeftManager *manager)
{
    WeftMailbox *mailbox = install(manager, NULL);
    if (mailbox)
        return mailbox;
    WeftMailbox *offer = weft_allocate(manager->memory, sizeof *offer, _Alignof(WeftMailbox));
    if (offer)
        *offer = (WeftMailbox){.pages = {.memory = manager->memory}};
    mailbox = install(manager, offer);
    if (mailbox != offer)
        weft_release(manager->memory, offer);
    return mailbox;
}

WeftCommands *weft_commands_create(WeftManager *manager)
{
    WeftMailbox *mailbox = mailbox_of(manager);
    WeftUserBuffer *buffer =
        mailbox ? weft_allocate(manager->memory, sizeof *buffer, _Alignof(WeftUserBuffer)) : NULL;
    if (!buffer) {
        weft_out_of_memory(manager, "a command buffer");
        return NULL;
    }
    weft_mutex_lock(&manager->memory->lock);
    *buffer = (WeftUserBuffer){.commands = {&buffer->recording, 0},
                               .recording = {.manager = manager,
                                             .schema = manager->schema,
                                             .pages = &mailbox->pages,
                                             .before_record = before_record,
                                             .first_handle = weft_first_user_handle(mailbox->created++)},
                               .manager = manager,
                               .mailbox = mailbox,
                               .ops = &ops,
                               .previous = mailbox->last};
    *(mailbox->last ? &mailbox->last->next : &mailbox->first) = buffer;
    mailbox->last = buffer;
    choose_code(manager, mailbox);
    weft_mutex_unlock(&manager->memory->lock);
    weft_holder_add(manager, &buffer->holder);
    return &buffer->commands;
}

/* NULL for a system's commands, which are not the user's to submit or destroy. */
static WeftUserBuffer *user_buffer(WeftCommands *commands)
{
    return commands && weft_is_user_handle(commands->buffer->first_handle) ? (WeftUserBuffer *)commands
                                                                           : NULL;
}

void weft_commands_submit(WeftCommands *commands)
{
    WeftUserBuffer *buffer = user_buffer(commands);
    if (!buffer)
        return;
    WeftCommandBuffer *recording = &buffer->recording;
    if (recording->failed)
        weft_stream_erase(&recording->stream, recording->pages);
    WeftMutex *lock = &buffer->manager->memory->lock;
    /* Each piece of news then finds these commands either here or among the submitted ones. */
    for (weft_mutex_lock(lock); weft_atomic_load(&buffer->holder.has_news); weft_mutex_lock(lock)) {
        weft_mutex_unlock(lock);
        catch_up(buffer);
    }
    weft_stream_append(&buffer->submitted.stream, &recording->stream);
    buffer->submitted.lost_some |= recording->failed;
    buffer->submitted.moved |= buffer->recording_moved;
    weft_mutex_unlock(lock);
    recording->failed = buffer->recording_moved = false;
}

WeftEntity weft_commands_resolve(WeftCommands *commands, WeftEntity deferred)
{
    WeftUserBuffer *buffer = user_buffer(commands);
    if (!(deferred & WEFT_DEFERRED))
        return deferred;
    if (!buffer)
        return WEFT_NO_ENTITY;
    weft_mutex_lock(&buffer->manager->memory->lock);
    WeftEntity entity = weft_handles_find(&buffer->handles, deferred);
    weft_mutex_unlock(&buffer->manager->memory->lock);
    return entity;
}

void weft_commands_destroy(WeftCommands *commands)
{
    WeftUserBuffer *buffer = user_buffer(commands);
    if (!buffer)
        return;
    weft_stream_erase(&buffer->recording.stream, buffer->recording.pages);
    weft_holder_remove(buffer->manager->memory, &buffer->holder);
    weft_mutex_lock(&buffer->manager->memory->lock);
    buffer->destroyed = true;
    unlock_and_tidy(buffer);
}

static bool stream_is_valid(const WeftStream *stream)
{
    WeftStream counted = {0};
    for (WeftPage *page = stream->first; page && counted.page_count <= stream->page_count;
         page = page->next) {
        counted.last = page;
        counted.page_count++;
        counted.size += page->used;
    }
    return counted.last == stream->last && counted.page_count == stream->page_count &&
           counted.size == stream->size;
}

/* What a buffer is still recording is its own thread's, and is left alone. */
static const char *fault_in_buffers(const WeftMailbox *mailbox)
{
    const WeftUserBuffer *previous = NULL;
    for (const WeftUserBuffer *buffer = mailbox->first; buffer; previous = buffer, buffer = buffer->next) {
        if (buffer->previous != previous)
            return "the list of command buffers is broken";
        if (!stream_is_valid(&buffer->submitted.stream))
            return "the pages of submitted commands are broken";
        for (size_t i = 1; i < buffer->handles.count; i++) {
            if (buffer->handles.pairs[i - 1].deferred >= buffer->handles.pairs[i].deferred)
                return "a command buffer's handles are out of order";
        }
    }
    return mailbox->last == previous ? NULL : "the list of command buffers is broken";
}

bool weft_commands_validate(const WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    const char *fault = fault_in_buffers((const WeftMailbox *)manager->modules[WEFT_MODULE_COMMANDS]);
    weft_mutex_unlock(&manager->memory->lock);
    return WEFT_CHECK(manager, !fault, "%s", fault);
}
