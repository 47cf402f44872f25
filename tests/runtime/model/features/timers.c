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
    } else if (now.alarm_count < MOST_ALARMS * 2 / 3 && !model.clearing) {
        Alarm alarm = {.about = entity, .order = ++model.last_value, .left = seconds};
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

/* The first that was set for this entity, of those that the model does not know. */
static WeftTimer new_alarm_about(WeftEntity entity)
{
    WeftTimer timers[MOST_ALARMS];
    GameAlarm values[MOST_ALARMS];
    WeftTimer first = UINT64_MAX;
    size_t count = weft_event_timers(model.manager, GAME_EVENT_ALARM, timers, values, MOST_ALARMS);
    assert_true(count <= MOST_ALARMS);
    for (size_t i = 0; i < count; i++) {
        bool is_new = values[i].about == entity;
        for (size_t place = 0; place < now.alarm_count; place++)
            is_new &= now.alarms[place].timer != timers[i];
        first = is_new && timers[i] < first ? timers[i] : first;
    }
    assert_int_not_equal(first, UINT64_MAX);
    return first;
}

/* Copies of one alarm fire in the order of their slots. */
static void insert_alarm(Alarm alarm)
{
    Alarm *at = now.alarms + now.alarm_count++;
    for (;
         at > now.alarms && (at[-1].order != alarm.order ? at[-1].order > alarm.order
                                                         : weft_slot(at[-1].timer) > weft_slot(alarm.timer));
         at--)
        *at = at[-1];
    *at = alarm;
}

/* One that still waits for a returning entity is resumed. */
static void arrived(const Part *part, const Mapping *mapping)
{
    bool resumed[MOST_ALARMS] = {false};
    for (size_t i = 0; i < part->alarm_count && !mapping->drops_others; i++) {
        for (Alarm *waiting = now.alarms; waiting < now.alarms + now.alarm_count; waiting++) {
            if (waiting->order == part->alarms[i].order && waiting->about == part->alarms[i].about &&
                !game_entity_alive(model.world, waiting->about)) {
                waiting->left = part->alarms[i].left;
                resumed[i] = true;
            }
        }
    }
    for (size_t i = 0; i < part->alarm_count; i++) {
        if (resumed[i])
            continue;
        Alarm alarm = part->alarms[i];
        alarm.about = mapped(mapping, alarm.about);
        alarm.timer = new_alarm_about(alarm.about);
        insert_alarm(alarm);
    }
}

const Feature timers_feature = {.act = act_on,
                                .step = let_a_second_pass,
                                .check = check,
                                .check_world = check_alarms,
                                .remap = remap,
                                .arrived = arrived};
