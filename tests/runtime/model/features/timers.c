/* The tag Asleep, which may go by itself, and the event Alarm. Their phase runs in steps of one second. */
#include "../actions.h"

#include <math.h>

enum { ASLEEP = GAME_COMPONENT_ASLEEP };

static void forget_alarm(size_t place)
{
    memmove(&now.alarms[place], &now.alarms[place + 1], (--now.alarm_count - place) * sizeof *now.alarms);
}

static void act_on(Shadow *shadow)
{
    WeftEntity entity = shadow->entity;
    unsigned seconds = 1 + roll(4);
    uint32_t choice = roll(4);
    if (choice < 2) {
        shadow_write(shadow, ASLEEP, 0);
        shadow->data.sleep_left = seconds;
        RETRYING(game_asleep_add_for(model.world, entity, (float)seconds));
    } else if (choice == 2 && now.alarm_count) {
        size_t place = roll(now.alarm_count);
        assert_true(game_alarm_cancel(model.world, now.alarms[place].timer));
        assert_false(game_alarm_cancel(model.world, now.alarms[place].timer));
        forget_alarm(place);
    } else if (now.alarm_count < COUNT(now.alarms) && !model.clearing) {
        Alarm alarm = {.about = entity, .left = seconds};
        RETRYING(alarm.timer = game_alarm_emit_after(model.world, (GameAlarm){entity}, (float)seconds));
        now.alarms[now.alarm_count++] = alarm;
    }
}

static void let_a_second_pass(void)
{
    model.fuel = 0;
    for (Shadow *shadow = now.shadows; shadow < now.shadows + SHADOWS; shadow++) {
        if (shadow->has & BIT(ASLEEP) && shadow->data.sleep_left && --shadow->data.sleep_left == 0)
            shadow_erase(shadow, ASLEEP);
    }
    assert_true(game_phase_run(model.world, GAME_PHASE_TICK, 1));
    check_settled();
    for (size_t place = 0; place < now.alarm_count; place++)
        now.alarms[place].left--;
    size_t next = 0;
    GAME_EACH_EVENT (model.world, Alarm, it) {
        while (next < now.alarm_count && now.alarms[next].left)
            next++;
        assert_true(next < now.alarm_count);
        check_reference(it.alarm->about, now.alarms[next].about);
        forget_alarm(next);
    }
    game_alarm_clear(model.world);
}

static void check(const Shadow *shadow)
{
    if (shadow->has & BIT(ASLEEP) && !model.callbacks)
        assert_exactly(game_asleep_time_left(model.world, shadow->entity),
                       shadow->data.sleep_left ? (float)shadow->data.sleep_left : INFINITY);
}

static void check_alarms(void)
{
    if (model.callbacks)
        return;
    assert_int_equal(weft_event_timers(model.manager, GAME_EVENT_ALARM, NULL, NULL, 0), now.alarm_count);
    for (const Alarm *alarm = now.alarms; alarm < now.alarms + now.alarm_count; alarm++)
        assert_true(alarm->left && game_alarm_time_left(model.world, alarm->timer) == (float)alarm->left);
}

static void remap(Shadow *shadow, const Mapping *mapping)
{
    for (size_t place = 0; shadow == &now.singletons && place < now.alarm_count; place++)
        now.alarms[place].about = mapped(mapping, now.alarms[place].about);
}

const Feature timers_feature = {
    .act = act_on, .step = let_a_second_pass, .check = check, .check_world = check_alarms, .remap = remap};
