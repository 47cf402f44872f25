/* Internal. Changes recorded on any thread, to be applied on the world's own. */
#ifndef WEFT_INTERNAL_COMMAND_H
#define WEFT_INTERNAL_COMMAND_H

#include <weft/internal/budget.h>
#include <weft/internal/state.h>

WEFT_BEGIN_C

typedef struct WeftCommandBuffer WeftCommandBuffer;

/* The most pairs in a buffer's table of handles. With a fifth of it dead, forgetting those is worth the pass.
 */
#define WEFT_HANDLE_ROOM(blocks) ((uint64_t)(blocks)*80)

/* A buffer, with every size that its table has had. */
#define WEFT_BUFFER_BYTES(blocks) (2 * 16 * WEFT_HANDLE_ROOM(blocks) + 32 * WEFT_ALLOCATION_BYTES(32))

/* The pages for that many commands, each with a value of that size, and the room to apply one. */
#define WEFT_PAGE_BYTES 2000
#define WEFT_PAGES_BYTES(count, size)                                                                     \
    (((uint64_t)(count) * (16 + (size)) / WEFT_PAGE_BYTES + 2) * WEFT_ALLOCATION_BYTES(WEFT_PAGE_BYTES) + \
     WEFT_ALLOCATION_BYTES(2 * (uint64_t)(size)))

/* What a GameCommands points to. Passed by value, so that a loop whose body records nothing pays nothing. */
struct WeftCommands {
    WeftCommandBuffer *buffer;
    uint32_t visit; /* the slot being visited; in an event system, the event's place in this run */
};

/* Type 0 makes a bare entity. `values` may be NULL. */
WeftEntity weft_defer_spawn(WeftCommands commands, WeftTypeId type, const void *values);
void weft_defer_destroy(WeftCommands commands, WeftEntity entity);

/* With `value` NULL, adds. */
void weft_defer_store(WeftCommands commands, WeftComponentId id, WeftEntity entity, const void *value);
void weft_defer_remove(WeftCommands commands, WeftComponentId id, WeftEntity entity); /* or unlinks */
/* `data` may be NULL. */
void weft_defer_link(WeftCommands commands, WeftComponentId id, WeftEntity source, WeftEntity target,
                     const void *data);
void weft_defer_unlink(WeftCommands commands, WeftComponentId id, WeftEntity source, WeftEntity target);
/* Appends to a list or, with `replace`, assigns it. With `items` NULL, they are defaults. */
void weft_defer_items(WeftCommands commands, uint32_t list, WeftEntity entity, const void *items,
                      size_t count, bool replace);
void weft_defer_put(WeftCommands commands, uint32_t list, WeftEntity entity, size_t index, const void *item);
void weft_defer_singleton(WeftCommands commands, uint32_t id, const void *value); /* that is no list */
void weft_defer_send(WeftCommands commands, uint32_t event, const void *value);

/* `kind` is a place in the table of what is timed. */
WeftTimer weft_defer_timer(WeftCommands commands, uint32_t kind, const void *value, float seconds);
void weft_defer_cancel(WeftCommands commands, uint32_t kind, WeftTimer timer);
void weft_defer_add_for(WeftCommands commands, uint32_t kind, WeftEntity entity, float seconds);

/* The world, to be read by a parallel system. NULL for a user's buffer, whose thread may not. */
const WeftManager *weft_commands_view(WeftCommands commands);

WEFT_END_C
#endif
