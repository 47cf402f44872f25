/* Systems that are made at run time to read an event. Each has its inbox as its `user`. */
#include "base/error.h"
#include "modules/events/events.h"
#include "schedule/run_time_system.h"

#include <string.h>

/* Only one such system runs at a time, so they share the room for the event that is being read. */
static void *room_for_one(const WeftManager *manager, uint32_t event)
{
    return weft_event_copy_for(manager, event, weft_event_queue(manager, event));
}

/* The body may emit, clear, or destroy its own system and with it the inbox. */
static size_t read_inbox(const WeftRun *run)
{
    WeftManager *manager = run->manager;
    WeftInbox *inbox = manager->systems[run->system].desc.user;
    uint16_t generation = manager->systems[run->system].generation;
    size_t size = weft_event_info(manager->schema, inbox->event)->type->size;
    void *value = room_for_one(manager, inbox->event);
    inbox->due = inbox->end - inbox->first;
    if (inbox->first)
        memmove(inbox->values, inbox->values + inbox->first * size, inbox->due * size);
    inbox->first = 0;
    inbox->end = inbox->due;
    size_t visits = 0;
    for (; manager->systems[run->system].generation == generation && inbox->due; visits++) {
        memcpy(value, inbox->values + inbox->first++ * size, size);
        inbox->due--;
        if (inbox->first == inbox->end)
            weft_inbox_empty(inbox);
        inbox->reader.call(inbox->reader.on_event, manager, value, run->dt, inbox->user);
    }
    return visits;
}

static const char *find_mistake(const WeftManager *manager, const WeftSystemSetup *setup,
                                WeftReaderSetup reader)
{
    if (!reader.on_event)
        return "with an `event` needs `on_event`";
    if (setup->update || setup->process || setup->family != WEFT_NO_FAMILY)
        return "with `on_event` cannot have `update`, `family` or `process`";
    if (reader.event - 1 >= weft_event_kinds(manager->schema))
        return "with `on_event` needs an `event` that exists";
    return NULL;
}

WeftSystemId weft_reader_make(WeftManager *manager, const WeftSystemSetup *setup, WeftReaderSetup reader)
{
    const char *fault = find_mistake(manager, setup, reader);
    if (fault) {
        weft_fail(manager, WEFT_ERROR_MISUSE, "a system %s", fault);
        return WEFT_NO_SYSTEM;
    }
    uint32_t event = reader.event - 1;
    if (!room_for_one(manager, event))
        return WEFT_NO_SYSTEM;
    WeftInbox *inbox = weft_allocate(manager->memory, sizeof *inbox, 0);
    if (!inbox) {
        weft_out_of_memory(manager, "a system");
        return WEFT_NO_SYSTEM;
    }
    WeftSystemSetup own = *setup;
    own.user = inbox;
    WeftSystemId id = weft_system_make_with(manager, &own, read_inbox);
    if (id == WEFT_NO_SYSTEM) {
        weft_release(manager->memory, inbox);
        return WEFT_NO_SYSTEM;
    }
    WeftEventQueue *queue = weft_event_queue(manager, event);
    *inbox = (WeftInbox){
        .next = queue->inboxes, .system = id, .event = event, .reader = reader, .user = setup->user};
    queue->inboxes = inbox;
    return id;
}
