/* Timers without the generated types. <weft/reflect.h> includes this. */
#ifndef WEFT_TIMERS_H
#define WEFT_TIMERS_H

#include <weft/defer.h>
#include <weft/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Names one event that is waiting for its time. Never issued twice, unless a restore or load rewinds time. */
typedef uint64_t WeftTimer;
#define WEFT_NO_TIMER ((WeftTimer)0)

/* The phase whose time it counts, or WEFT_NO_PHASE if it is not `timed`. */
WeftPhaseId weft_event_phase(const WeftManager *manager, WeftEventId id);
WeftPhaseId weft_component_phase(const WeftManager *manager, WeftComponentId id);

/* Each acts as the typed call with the same ending. Setting a timer for what is not `timed` is misuse, and so
 * is a NULL `value`. */
WeftTimer weft_event_emit_after(WeftManager *manager, WeftEventId id, const void *value, float seconds);
bool weft_event_cancel(WeftManager *manager, WeftEventId id, WeftTimer timer);
float weft_event_time_left(const WeftManager *manager, WeftEventId id, WeftTimer timer);
bool weft_component_add_for(WeftManager *manager, WeftEntity entity, WeftComponentId id, float seconds);
float weft_component_time_left(const WeftManager *manager, WeftEntity entity, WeftComponentId id);

/* Returns how many of these events wait for their time, and copies the first `capacity` to two arrays, of
 * which either may be NULL. They are not in the order of time. */
size_t weft_event_timers(const WeftManager *manager, WeftEventId id, WeftTimer *timers, void *values,
                         size_t capacity);

/* As those of <weft/defer.h>. */
WeftTimer weft_event_defer_emit_after(WeftCommands *commands, WeftEventId id, const void *value,
                                      float seconds);
float weft_component_defer_time_left(WeftCommands *commands, WeftEntity entity, WeftComponentId id);
bool weft_event_defer_cancel(WeftCommands *commands, WeftEventId id, WeftTimer timer);
bool weft_component_defer_add_for(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                                  float seconds);

#ifdef __cplusplus
}
#endif
#endif
