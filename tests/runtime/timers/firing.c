/* When timers fire, and in what order. */
#include "fixture.h"

TEST(events_come_by_time_and_then_in_the_order_set)
{
    ripen(1, 2);
    ripen(2, 1);
    ripen(3, 2);
    play(0.5F);
    ripen(4, 0.5F);
    ripen(5, 0.25F);
    play(0.125F);
    assert_trace(probe, "");
    play(10);
    assert_trace(probe, "5 2 4 1 3");
}

TEST(a_timer_can_be_cancelled_once_and_only_while_it_waits)
{
    WeftTimer first = ripen(1, 1);
    WeftTimer second = ripen(2, 1);
    WeftTimer tock = game_tock_emit_after(world, (GameTock){0}, 1);
    assert_false(game_ripen_cancel(world, tock) || game_ripen_cancel(world, WEFT_NO_TIMER) ||
                 game_ripen_cancel(world, UINT64_MAX));
    assert_true(game_ripen_cancel(world, first));
    ripen(3, 1);
    assert_false(game_ripen_cancel(world, first));
    play(0.25F);
    assert_exactly(game_ripen_time_left(world, second), 0.75F);
    play(0.75F);
    assert_trace(probe, "2 3");
    assert_false(game_ripen_cancel(world, second));
    assert_exactly(game_ripen_time_left(world, second), 0);
}

static int frames_until_ripe(float seconds, float dt)
{
    ripen(0, seconds);
    int frames = 0;
    for (; !weft_event_read(MANAGER, GAME_EVENT_RIPEN, NULL, 0); frames++)
        game_phase_run(world, GAME_PHASE_PLAY, dt);
    game_ripen_clear(world);
    return frames;
}

TEST(rounding_costs_no_frame_however_old_the_world)
{
    static const float ages[] = {0, 1e3F, 3e7F, 1e9F, INFINITY, INFINITY, INFINITY, 1e9F};
    static const int rates[] = {30, 60, 77, 144, 165};
    for (size_t age = 0; age < COUNT(ages); age++) {
        play(ages[age]);
        for (size_t rate = 0; rate < COUNT(rates); rate++) {
            for (int frames = 1; frames < 300; frames += 1 + frames / 4) {
                float dt = 1 / (float)rates[rate];
                assert_int_equal(frames_until_ripe((float)frames / (float)rates[rate], dt), frames);
                assert_int_equal(frames_until_ripe(((float)frames + 0.05F) * dt, dt), frames + 1);
            }
        }
    }
}

TEST(a_fixed_step_counts_its_steps_exactly)
{
    tocks = 0;
    game_tock_emit_after(world, (GameTock){0}, 3600);
    for (int second = 0; second < 3599; second++)
        game_update(world, 1);
    for (int step = 0; step < 59; step++)
        game_update(world, 1.0F / 60);
    assert_int_equal(tocks, 0);
    game_update(world, 1.0F / 60);
    assert_int_equal(tocks, 1);
}

TEST(a_timer_of_months_fires_on_time)
{
    WeftTimer timer = ripen(1, 200 * 86400);
    for (int hour = 1; hour < 200 * 24; hour++)
        play(3600);
    play(3540);
    for (int second = 0; second < 59; second++)
        play(1);
    play(0.5F);
    assert_exactly(game_ripen_time_left(world, timer), 0.5F);
    for (int frame = 1; frame < 32; frame++)
        play(1.0F / 64);
    assert_trace(probe, "");
    play(1.0F / 64);
    assert_trace(probe, "1");
}

TEST(only_its_own_phase_counts)
{
    WeftTimer timer = ripen(1, 1);
    game_phase_run(world, GAME_PHASE_STEP, 5);
    play(0);
    assert_exactly(game_ripen_time_left(world, timer), 1);
}

TEST(odd_lengths_do_the_obvious)
{
    WeftTimer endless = ripen(1, INFINITY);
    ripen(2, 0);
    ripen(3, -5);
    ripen(4, -INFINITY);
    assert_int_equal(ripen(5, NAN), WEFT_NO_TIMER);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "not a number");
    play(0);
    assert_trace(probe, "2 3 4");
    for (int i = 0; i < 20; i++)
        play(INFINITY);
    assert_trace(probe, "");
    assert_exactly(game_ripen_time_left(world, endless), INFINITY);
    assert_true(game_ripen_cancel(world, endless));

    WeftEntity entity = hasty(1);
    assert_null(game_haste_add_for(world, entity, NAN));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Haste");
    assert_exactly(game_haste_time_left(world, entity), 1);
    game_haste_add_for(world, entity, INFINITY);
    play(5);
    assert_exactly(game_haste_time_left(world, entity), INFINITY);
}

TEST(adding_again_keeps_the_value_and_sets_the_time_anew)
{
    WeftEntity entity = hasty(5);
    game_haste_set(world, entity, (GameHaste){9});
    assert_exactly(game_haste_time_left(world, entity), 5);
    assert_int_equal(game_haste_add_for(world, entity, 1)->factor, 9);
    game_haste_add_for(world, entity, 2);
    play(1.5F);
    assert_exactly(game_haste_time_left(world, entity), 0.5F);
    play(0.5F);
    assert_false(game_haste_has(world, entity));
    assert_exactly(game_haste_time_left(world, entity), 0);
}

TEST(any_removal_cancels)
{
    WeftEntity removed = hasty(1);
    WeftEntity calmed = hasty(1);
    game_haste_remove(world, removed);
    game_haste_remove_all(world, GAME_FAMILY_HASTE);
    game_entity_destroy(world, hasty(1));
    WeftEntity heir = game_entity_create(world);
    game_haste_add_all(world, GAME_FAMILY_CALM);
    game_stunned_add_for(world, calmed, 1);
    game_calm_add(world, calmed);
    game_stunned_add(world, calmed);
    game_haste_add(world, removed);
    game_haste_add(world, calmed);
    game_haste_add(world, heir);
    game_update(world, 2);
    assert_int_equal(game_haste_count(world), 3);
    assert_int_equal(game_mood_get(world, calmed), GAME_COMPONENT_STUNNED);
    game_stunned_add_for(world, calmed, 1);
    game_update(world, 1);
    assert_int_equal(game_mood_get(world, calmed), WEFT_NO_COMPONENT);
}

static void note_time(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    probe_note(&probe, "+%g", (double)game_haste_time_left(owner, entity));
}

static void note_name(UNUSED GameWorld *owner, UNUSED WeftEntity entity, void *name)
{
    probe_note(&probe, "%s", (const char *)name);
}

TEST(listeners_see_the_time_and_hear_of_removals_in_the_order_set)
{
    game_listener_add(world, GAME_FAMILY_HASTE,
                      &(GameListener){.added = note_time, .removed = note_name, .user = "haste"});
    game_listener_add(world, GAME_FAMILY_SHIELD, &(GameListener){.removed = note_name, .user = "shield"});
    WeftEntity entity = game_entity_create(world);
    game_shield_add_for(world, entity, 1);
    game_haste_add_for(world, entity, 1);
    game_shield_add_for(world, game_entity_create(world), 1);
    play(1);
    assert_trace(probe, "+1 shield haste shield");
}

static WeftEntity rival;
static WeftTimer rival_timer;

static void meddle(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    assert_true(game_ripen_cancel(owner, rival_timer));
    game_haste_add_for(owner, rival, 0);
    /* Enough to make the wheel grow, and be built again. */
    for (int i = 0; i < 500; i++)
        game_ripen_cancel(owner, ripen(9, 0));
    ripen(3, 0);
    assert_true(game_entity_alive(owner, entity));
    assert_valid(MANAGER, probe);
}

TEST(what_is_set_while_timers_fire_waits_for_the_next_run)
{
    game_listener_add(world, GAME_FAMILY_SHIELD, &(GameListener){.removed = meddle});
    game_shield_add_for(world, game_entity_create(world), 1);
    rival = hasty(1);
    rival_timer = ripen(1, 1);
    ripen(2, 1);
    play(1);
    assert_trace(probe, "2");
    assert_true(game_haste_has(world, rival));
    play(0);
    assert_trace(probe, "3");
    assert_false(game_haste_has(world, rival));
}

static jmp_buf way_out;

static void jump(UNUSED GameWorld *owner, UNUSED WeftEntity entity, UNUSED void *user)
{
    longjmp(way_out, 1);
}

TEST(a_jump_out_of_a_listener_loses_no_timer)
{
    game_listener_add(world, GAME_FAMILY_SHIELD, &(GameListener){.removed = jump});
    game_shield_add_for(world, game_entity_create(world), 1);
    ripen(1, 1);
    if (!setjmp(way_out))
        play(1);
    game_world_recover(world);
    assert_trace(probe, "");
    play(0);
    assert_trace(probe, "1");
}

static void misbehave(GameWorld *owner)
{
    assert_int_equal(ripen(1, 1), WEFT_NO_TIMER);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Present is local");
    assert_false(game_ripen_cancel(owner, rival_timer));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "cancel");
    assert_null(game_haste_add_for(owner, rival, 5));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Haste");
    assert_true(game_flash_add_for(owner, rival, 1));
    assert_true(game_chime_emit_after(owner, (GameChime){rival}, 1));
}

TEST(a_local_system_sets_only_local_timers_which_are_not_hashed)
{
    rival = hasty(1);
    rival_timer = ripen(1, 1);
    uint64_t hash = game_world_hash(world);
    on_present = misbehave;
    assert_true(game_phase_run(world, GAME_PHASE_SHOW, 1));
    assert_int_equal(game_world_hash(world), hash);
    play(1);
    assert_false(game_flash_has(world, rival));
    assert_int_equal(weft_event_read(MANAGER, GAME_EVENT_CHIME, NULL, 0), 1);
}

TEST(cancelled_timers_take_no_memory)
{
    WeftEntity entity = hasty(1000);
    size_t settled = 0;
    for (int i = 0; i < 20000; i++) {
        assert_true(game_ripen_cancel(world, ripen(0, (float)i)));
        game_haste_add_for(world, entity, 1000);
        settled = i == 100 ? probe.live_bytes : settled;
    }
    assert_int_equal(probe.live_bytes, settled);
}

TEST(a_shortage_delays_timers_and_keeps_their_order)
{
    for (size_t spared = 0, failures = 1; failures; spared++) {
        game_world_destroy(world);
        create_world(NULL);
        for (uint32_t number = 0; number < 40; number++)
            ripen(number, 1);
        probe.fail_at = probe.allocations + 1 + spared;
        failures = !game_phase_run(world, GAME_PHASE_PLAY, 1);
        assert_true(failures || spared > 3);
        if (failures)
            assert_one_error(probe, WEFT_ERROR_MEMORY, "");
        probe.fail_at = 0;
        assert_valid(MANAGER, probe);
        assert_true(game_phase_run(world, GAME_PHASE_PLAY, 0));
        uint32_t next = 0;
        GAME_EACH_EVENT (world, Ripen, it) {
            assert_int_equal(it.ripen->number, next++);
        }
        assert_int_equal(next, 40);
    }
}

TEST(fixed_memory_holds_a_timer_on_everything)
{
    enum { EVENTS = 5000 };
    game_world_destroy(world);
    size_t size = GAME_WORLD_BYTES + GAME_SNAPSHOT_BYTES + GAME_SAVE_BYTES + GAME_LOAD_BYTES;
    for (int with_events = 0; with_events < 2; with_events++) {
        void *memory = malloc(size);
        world = game_world_create(&(WeftWorldDesc){
            .user = &probe, .memory = memory, .memory_size = size, .on_error = probe_on_error});
        for (uint32_t i = 0; with_events && i < EVENTS; i++)
            assert_true(ripen(i, 1));
        for (int i = 0; i < 3000; i++) {
            WeftEntity entity = hasty((float)i);
            for (int again = 0; again < 3; again++)
                assert_true(game_shield_add_for(world, entity, (float)i * 100) &&
                            game_stunned_add_for(world, entity, 1) && game_flash_add_for(world, entity, 1));
        }
        WeftSnapshot *snapshot = game_snapshot_create(world);
        WeftBuffer save = {0};
        assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
        assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
        assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
        assert_true(game_update(world, 1e6F));
        assert_int_equal(game_shield_count(world) + game_stunned_count(world), 0);
        game_snapshot_destroy(snapshot);
        game_world_destroy(world);
        free(memory);
        size += 3 * GAME_TIMERS_BYTES(EVENTS, GameRipen) + GAME_EVENTS_BYTES(EVENTS, GameRipen);
    }
    world = NULL;
}

TEST(all_of_it_works_by_name)
{
    WeftEntity entity = game_entity_create(world);
    WeftTimer timer = weft_event_emit_after(MANAGER, GAME_EVENT_RIPEN, &(GameRipen){entity, 4}, 2);
    assert_true(weft_component_add_for(MANAGER, entity, GAME_COMPONENT_SHIELD, 3));
    assert_exactly(weft_event_time_left(MANAGER, GAME_EVENT_RIPEN, timer), 2);
    assert_exactly(weft_component_time_left(MANAGER, entity, GAME_COMPONENT_SHIELD), 3);
    assert_int_equal(weft_event_phase(MANAGER, GAME_EVENT_TOCK), GAME_PHASE_STEP);
    assert_int_equal(weft_component_phase(MANAGER, GAME_COMPONENT_CROP), WEFT_NO_PHASE);
    WeftTimer listed;
    GameRipen value;
    assert_int_equal(weft_event_timers(MANAGER, GAME_EVENT_RIPEN, &listed, &value, 1), 1);
    assert_true(listed == timer && value.number == 4);
    assert_true(weft_event_cancel(MANAGER, GAME_EVENT_RIPEN, timer));

    assert_false(weft_event_emit_after(MANAGER, GAME_EVENT_PLAIN, &value, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Plain, which is not `timed`");
    assert_false(weft_event_emit_after(MANAGER, GAME_EVENT_RIPEN, NULL, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "without a value");
    assert_false(weft_component_add_for(MANAGER, entity, GAME_COMPONENT_CROP, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Crop");
    assert_false(weft_event_emit_after(MANAGER, 0, &value, 1) || weft_event_cancel(MANAGER, 99, timer) ||
                 weft_component_add_for(MANAGER, entity, 999, 1));
}

/* Lengths and frames of all sizes, in 1024ths of a second, against a list. */
TEST(timers_fire_as_a_sorted_list_says)
{
    enum { MOST = 600 };
    static struct {
        WeftTimer timer;
        uint64_t due;
        uint32_t number;
    } list[MOST];
    uint64_t seed = 1;
    uint64_t now = 0;
    size_t count = 0;
    for (uint32_t number = 0; number < 30000; number++) {
        uint32_t choice = random_below(&seed, 100);
        uint64_t length = (uint64_t)random_below(&seed, 8) << random_below(&seed, choice ? 36 : 6);
        size_t at = random_below(&seed, count);
        if (choice > 40 && count < MOST) {
            for (at = count++; at && list[at - 1].due > now + length; at--)
                list[at] = list[at - 1];
            list[at].timer = ripen(list[at].number = number, (float)length / 1024);
            list[at].due = now + length;
        } else if (choice > 3 && count) {
            assert_true(game_ripen_cancel(world, list[at].timer));
            memmove(&list[at], &list[at + 1], (--count - at) * sizeof *list);
        } else {
            /* A run that stops short by a little is within the tolerance, so those that are long stop on one.
             */
            length = length > 32 && count ? list[random_below(&seed, 1 + count / 4)].due - now : length % 32;
            for (uint64_t part; length; length -= part) {
                for (part = 1; 2 * part <= length; part *= 2) {
                }
                part = part == length && part > 1 ? part / 2 : part;
                assert_true(game_phase_run(world, GAME_PHASE_PLAY, (float)part / 1024));
                now += part;
            }
            assert_true(game_phase_run(world, GAME_PHASE_PLAY, 0));
            at = 0;
            GAME_EACH_EVENT (world, Ripen, it) {
                assert_int_equal(it.ripen->number, list[at++].number);
            }
            assert_true(at == count || list[at].due > now);
            assert_true(!at || list[at - 1].due <= now + now / 10000);
            memmove(list, &list[at], (count -= at) * sizeof *list);
            game_ripen_clear(world);
            assert_valid(MANAGER, probe);
        }
    }
}

int test_firing(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(events_come_by_time_and_then_in_the_order_set),
        WORLD_TEST(a_timer_can_be_cancelled_once_and_only_while_it_waits),
        WORLD_TEST(rounding_costs_no_frame_however_old_the_world),
        WORLD_TEST(a_fixed_step_counts_its_steps_exactly),
        WORLD_TEST(a_timer_of_months_fires_on_time),
        WORLD_TEST(only_its_own_phase_counts),
        WORLD_TEST(odd_lengths_do_the_obvious),
        WORLD_TEST(adding_again_keeps_the_value_and_sets_the_time_anew),
        WORLD_TEST(any_removal_cancels),
        WORLD_TEST(listeners_see_the_time_and_hear_of_removals_in_the_order_set),
        WORLD_TEST(what_is_set_while_timers_fire_waits_for_the_next_run),
        WORLD_TEST(a_jump_out_of_a_listener_loses_no_timer),
        WORLD_TEST(a_local_system_sets_only_local_timers_which_are_not_hashed),
        WORLD_TEST(cancelled_timers_take_no_memory),
        WORLD_TEST(a_shortage_delays_timers_and_keeps_their_order),
        WORLD_TEST(fixed_memory_holds_a_timer_on_everything),
        WORLD_TEST(all_of_it_works_by_name),
        WORLD_TEST(timers_fire_as_a_sorted_list_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
