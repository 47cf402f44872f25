/* Recording commands without the generated types. <weft/reflect.h> includes this. */
#ifndef WEFT_DEFER_H
#define WEFT_DEFER_H

#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A GameCommands without its types. */
typedef struct WeftCommands WeftCommands;

/* Each acts as the game_commands_ call of the same name. */
WeftCommands *weft_commands_create(WeftManager *manager);
void weft_commands_submit(WeftCommands *commands);
WeftEntity weft_commands_resolve(WeftCommands *commands, WeftEntity deferred);
void weft_commands_destroy(WeftCommands *commands);

/* Each records the call that has its name without "defer_", and copies the values at once. Where that call
 * would refuse the id, or a NULL value, it records nothing and gives false or WEFT_NO_ENTITY. It does not
 * call on_error, as it may be on any thread. */
WeftEntity weft_entity_defer_create(WeftCommands *commands);
WeftEntity weft_entity_defer_spawn(WeftCommands *commands, WeftComponentId type, const void *values);
void weft_entity_defer_destroy(WeftCommands *commands, WeftEntity entity);
bool weft_component_defer_set(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                              const void *value);
bool weft_component_defer_remove(WeftCommands *commands, WeftEntity entity, WeftComponentId id);
bool weft_link_defer_set(WeftCommands *commands, WeftComponentId id, WeftEntity source, WeftEntity target,
                         const void *data);
bool weft_link_defer_remove(WeftCommands *commands, WeftComponentId id, WeftEntity source, WeftEntity target);
bool weft_event_defer_emit(WeftCommands *commands, WeftEventId id, const void *value);
/* Replaces the value of a singleton that is no list. */
bool weft_singleton_defer_set(WeftCommands *commands, WeftSingletonId id, const void *value);

/* For lists. _push appends the items, and _assign replaces all with them. With `items` NULL they are
 * defaults. */
bool weft_component_defer_push(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                               const void *items, size_t count);
bool weft_component_defer_assign(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                                 const void *items, size_t count);
bool weft_singleton_defer_push(WeftCommands *commands, WeftSingletonId id, const void *items, size_t count);
bool weft_singleton_defer_assign(WeftCommands *commands, WeftSingletonId id, const void *items, size_t count);
/* Each replaces the item at `index`. */
bool weft_component_defer_put(WeftCommands *commands, WeftEntity entity, WeftComponentId id, size_t index,
                              const void *item);
bool weft_singleton_defer_put(WeftCommands *commands, WeftSingletonId id, size_t index, const void *item);

#ifdef __cplusplus
}
#endif
#endif
