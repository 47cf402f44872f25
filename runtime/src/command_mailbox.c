/* The buffers of the user's own threads. What those share with the world's thread is under the memory's lock,
 * which is never held across an allocation or a callback. */
#include "command.h"
#include "command_apply.h"
#include "report.h"

/* Commands that were handed over. */
typedef struct Batch {
    WeftTape tape;
    bool lost_some; /* for want of memory */
} Batch;

typedef struct UserBuffer {
    WeftCommands commands; /* first, as the user holds its address */
    WeftCommandBuffer recording;
    WeftManager *manager;
    struct Mailbox *mailbox;
    WeftHandles handles;

    /* Under the lock. */
    struct UserBuffer *previous;
    struct UserBuffer *next;
    Batch submitted;
    bool is_due;
    bool destroyed;

    /* The world's thread's own, while `is_due`. */
    Batch due;
    struct UserBuffer *next_due;
} UserBuffer;

typedef struct Mailbox {
    WeftMailbox entry; /* first, as the manager holds its address */
    WeftPagePool pages;
    WeftStaging staging;
    UserBuffer *first; /* in the order created */
    UserBuffer *last;
    uint32_t created;
} Mailbox;

static bool is_waiting(const Batch *batch)
{
    return batch->tape.size || batch->lost_some;
}

/* Unlocks. A destroyed buffer goes once nothing of it remains to be applied. */
static void unlock_and_tidy(UserBuffer *buffer)
{
    WeftMemory *memory = buffer->manager->memory;
    bool finished = buffer->destroyed && !buffer->is_due && !is_waiting(&buffer->submitted);
    if (finished) {
        *(buffer->previous ? &buffer->previous->next : &buffer->mailbox->first) = buffer->next;
        *(buffer->next ? &buffer->next->previous : &buffer->mailbox->last) = buffer->previous;
    }
    weft_mutex_unlock(&memory->lock);
    if (finished) {
        weft_release(memory, buffer->handles.pairs);
        weft_release(memory, buffer);
    }
}

/* All at one instant, so what is submitted from here on, by a listener too, waits for the next update. */
static UserBuffer *collect(Mailbox *mailbox)
{
    UserBuffer *first_due = NULL;
    for (UserBuffer *buffer = mailbox->last; buffer; buffer = buffer->previous) {
        if (!is_waiting(&buffer->submitted))
            continue;
        buffer->due = buffer->submitted;
        buffer->submitted = (Batch){0};
        buffer->is_due = true;
        buffer->next_due = first_due;
        first_due = buffer;
    }
    return first_due;
}

static bool apply(WeftManager *manager)
{
    weft_mutex_lock(&manager->memory->lock);
    Mailbox *mailbox = (Mailbox *)manager->mailbox;
    UserBuffer *first_due = collect(mailbox);
    weft_mutex_unlock(&manager->memory->lock);
    bool ok = true;
    for (UserBuffer *buffer = first_due, *next; buffer; buffer = next) {
        WeftTape *tape = &buffer->due.tape;
        ok &= weft_commands_apply(manager, (WeftClip){tape->first, 0, tape->size}, &buffer->handles,
                                  &mailbox->staging);
        weft_tape_erase(tape, &mailbox->pages);
        if (buffer->due.lost_some)
            ok = weft_out_of_memory(manager, "commands, so all that were submitted with them are dropped");
        next = buffer->next_due;
        weft_mutex_lock(&manager->memory->lock);
        buffer->is_due = false;
        unlock_and_tidy(buffer);
    }
    return ok;
}

/* Installs `offer`, which may be NULL, unless there is a mailbox already. Returns the one in use. */
static Mailbox *install(WeftManager *manager, Mailbox *offer)
{
    weft_mutex_lock(&manager->memory->lock);
    if (!manager->mailbox && offer)
        manager->mailbox = &offer->entry;
    Mailbox *mailbox = (Mailbox *)manager->mailbox;
    weft_mutex_unlock(&manager->memory->lock);
    return mailbox;
}

static Mailbox *mailbox_of(WeftManager *manager)
{
    Mailbox *mailbox = install(manager, NULL);
    if (mailbox)
        return mailbox;
    Mailbox *offer = weft_allocate(manager->memory, sizeof *offer, _Alignof(Mailbox));
    if (offer)
        *offer = (Mailbox){.entry = {apply}, .pages = {.memory = manager->memory}};
    mailbox = install(manager, offer);
    if (mailbox != offer)
        weft_release(manager->memory, offer);
    return mailbox;
}

WeftCommands *weft_commands_create(WeftManager *manager)
{
    Mailbox *mailbox = mailbox_of(manager);
    UserBuffer *buffer =
        mailbox ? weft_allocate(manager->memory, sizeof *buffer, _Alignof(UserBuffer)) : NULL;
    if (!buffer) {
        weft_out_of_memory(manager, "a command buffer");
        return NULL;
    }
    weft_mutex_lock(&manager->memory->lock);
    *buffer = (UserBuffer){.commands = {&buffer->recording, 0},
                           .recording = {.schema = manager->schema,
                                         .pages = &mailbox->pages,
                                         .first_handle = weft_first_user_handle(mailbox->created++)},
                           .manager = manager,
                           .mailbox = mailbox,
                           .previous = mailbox->last};
    *(mailbox->last ? &mailbox->last->next : &mailbox->first) = buffer;
    mailbox->last = buffer;
    weft_mutex_unlock(&manager->memory->lock);
    return &buffer->commands;
}

/* NULL for a system's commands, which are not the user's to submit or destroy. */
static UserBuffer *user_buffer(WeftCommands *commands)
{
    return commands && weft_is_user_handle(commands->buffer->first_handle) ? (UserBuffer *)commands : NULL;
}

void weft_commands_submit(WeftCommands *commands)
{
    UserBuffer *buffer = user_buffer(commands);
    if (!buffer)
        return;
    WeftCommandBuffer *recording = &buffer->recording;
    if (recording->failed)
        weft_tape_erase(&recording->tape, recording->pages);
    weft_mutex_lock(&buffer->manager->memory->lock);
    weft_tape_append(&buffer->submitted.tape, &recording->tape);
    buffer->submitted.lost_some |= recording->failed;
    weft_mutex_unlock(&buffer->manager->memory->lock);
    recording->failed = false;
}

WeftEntity weft_commands_resolve(WeftCommands *commands, WeftEntity deferred)
{
    UserBuffer *buffer = user_buffer(commands);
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
    UserBuffer *buffer = user_buffer(commands);
    if (!buffer)
        return;
    weft_tape_erase(&buffer->recording.tape, buffer->recording.pages);
    weft_mutex_lock(&buffer->manager->memory->lock);
    buffer->destroyed = true;
    unlock_and_tidy(buffer);
}
