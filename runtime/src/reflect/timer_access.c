/* Timers by id. The ids come from the user, so each is checked. */
#include "base/error.h"
#include "modules/commands/record.h"
#include "modules/timers/timers.h"

#include <math.h>
#include <string.h>

static WeftPhaseId phase_of_kind(const WeftManager *manager, uint32_t kind)
{
    const WeftTimersTable *table = weft_timers_table(manager->schema);
    return kind == WEFT_NOT_TIMED ? WEFT_NO_PHASE : table->clocks[table->kinds[kind].clock].phase;
}

WeftPhaseId weft_event_phase(const WeftManager *manager, WeftEventId id)
{
    return phase_of_kind(manager, weft_timed_event(manager, id - 1));
}

WeftPhaseId weft_component_phase(const WeftManager *manager, WeftComponentId id)
{
    return phase_of_kind(manager, weft_timed_column(manager, id));
}

/* `name` is NULL if the id is unknown. */
static bool refuse_timer(const WeftManager *manager, const char *name, const char *cause)
{
    return name && weft_fail(manager, WEFT_ERROR_MISUSE, "cannot set a timer for %s%s", name, cause);
}

WeftTimer weft_event_emit_after(WeftManager *manager, WeftEventId id, const void *value, float seconds)
{
    uint32_t kind = weft_timed_event(manager, id - 1);
    if (kind != WEFT_NOT_TIMED && value)
        return weft_timer_set(manager, kind, value, seconds);
    refuse_timer(manager, weft_event_name(manager, id),
                 value ? ", which is not `timed`" : " without a value");
    return WEFT_NO_TIMER;
}

bool weft_event_cancel(WeftManager *manager, WeftEventId id, WeftTimer timer)
{
    uint32_t kind = weft_timed_event(manager, id - 1);
    return kind != WEFT_NOT_TIMED && weft_timer_cancel(manager, kind, timer);
}

float weft_event_time_left(const WeftManager *manager, WeftEventId id, WeftTimer timer)
{
    uint32_t kind = weft_timed_event(manager, id - 1);
    return kind != WEFT_NOT_TIMED ? weft_timer_left(manager, kind, timer) : 0;
}

bool weft_component_add_for(WeftManager *manager, WeftEntity entity, WeftComponentId id, float seconds)
{
    uint32_t kind = weft_timed_column(manager, id);
    return kind != WEFT_NOT_TIMED
               ? weft_add_for(manager, kind, entity, seconds)
               : refuse_timer(manager, weft_component_name(manager, id), ", which is not `timed`");
}

float weft_component_time_left(const WeftManager *manager, WeftEntity entity, WeftComponentId id)
{
    uint32_t kind = weft_timed_column(manager, id);
    return kind != WEFT_NOT_TIMED                    ? weft_member_time_left(manager, kind, entity)
           : weft_component_has(manager, entity, id) ? INFINITY
                                                     : 0;
}

size_t weft_event_timers(const WeftManager *manager, WeftEventId id, WeftTimer *timers, void *values,
                         size_t capacity)
{
    uint32_t kind = weft_timed_event(manager, id - 1);
    if (kind == WEFT_NOT_TIMED)
        return 0;
    const WeftTimed *timed = &weft_timers(manager)->kinds[kind];
    size_t written = 0;
    WEFT_EACH_TIMER(walk, manager, timed)
    {
        if (written == capacity)
            break;
        const WeftTimerRecord *record = weft_timer_record(&timed->pool, walk.slot);
        if (timers)
            timers[written] = record->timer;
        if (values)
            memcpy((unsigned char *)values + written * timed->value_size, record + 1, timed->value_size);
        written++;
    }
    return weft_timed_count(manager, timed);
}

WeftTimer weft_event_defer_emit_after(WeftCommands *commands, WeftEventId id, const void *value,
                                      float seconds)
{
    uint32_t kind = weft_timed_event(commands->buffer->manager, id - 1);
    return kind != WEFT_NOT_TIMED && value ? weft_defer_timer(*commands, kind, value, seconds)
                                           : WEFT_NO_TIMER;
}

bool weft_event_defer_cancel(WeftCommands *commands, WeftEventId id, WeftTimer timer)
{
    uint32_t kind = weft_timed_event(commands->buffer->manager, id - 1);
    if (kind != WEFT_NOT_TIMED)
        weft_defer_cancel(*commands, kind, timer);
    return kind != WEFT_NOT_TIMED;
}

bool weft_component_defer_add_for(WeftCommands *commands, WeftEntity entity, WeftComponentId id,
                                  float seconds)
{
    uint32_t kind = weft_timed_column(commands->buffer->manager, id);
    if (kind != WEFT_NOT_TIMED)
        weft_defer_add_for(*commands, kind, entity, seconds);
    return kind != WEFT_NOT_TIMED;
}

float weft_component_defer_time_left(WeftCommands *commands, WeftEntity entity, WeftComponentId id)
{
    const WeftManager *manager = weft_commands_view(*commands);
    return manager ? weft_component_time_left(manager, entity, id) : 0;
}
