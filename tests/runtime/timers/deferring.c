/* Timers that commands set. */
#include "fixture.h"

/* Replaces the crop's timer, and every third one has a haste that it lengthens. */
GAME_SYSTEM(Sow, it)
{
    game_ripen_defer_cancel(it.commands, it.crop->timer);
    GameRipen ripe = {game_entity_defer_create(it.commands), it.crop->number};
    game_entity_defer_destroy(it.commands, ripe.crop);
    it.crop->timer = game_ripen_defer_emit_after(it.commands, ripe, 2);
    float left = it.crop->number % 2 ? game_haste_defer_time_left(it.commands, it.entity)
                                     : weft_component_defer_time_left((WeftCommands *)it.commands, it.entity,
                                                                      GAME_COMPONENT_HASTE);
    if (it.crop->number % 3 == 0)
        game_haste_defer_add_for(it.commands, it.entity, left + 1);
}

static void plant(GameWorld *field, uint32_t count)
{
    for (uint32_t number = 0; number < count; number++)
        game_crop_set(field, game_entity_create(field), (GameCrop){.number = number});
}

TEST(a_deferred_timer_can_be_kept_and_is_the_same_on_any_thread_count)
{
    enum { CROPS = 2500 };
    GameWorld *threaded = game_world_create(&(WeftWorldDesc){.threads = 4});
    plant(world, CROPS);
    plant(threaded, CROPS);
    for (int frame = 0; frame < 4; frame++) {
        assert_true(game_phase_run(world, GAME_PHASE_FARM, 0) &&
                    game_phase_run(threaded, GAME_PHASE_FARM, 0));
        assert_int_equal(game_world_hash(world), game_world_hash(threaded));
        assert_int_equal(weft_event_timers(MANAGER, GAME_EVENT_RIPEN, NULL, NULL, 0), CROPS);
    }
    game_world_destroy(threaded);
    GAME_EACH (world, Crop, it) {
        assert_exactly(game_haste_time_left(world, it.entity), it.crop->number % 3 ? 0 : 4);
        assert_true(it.crop->number < 3 || game_ripen_cancel(world, it.crop->timer));
    }
    play(2);
    assert_trace(probe, "0 1 2");
}

TEST(a_deferred_timer_outlasts_a_restore_and_a_load)
{
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    plant(world, 100);
    game_phase_run(world, GAME_PHASE_FARM, 0);
    game_snapshot_take(world, snapshot);
    game_world_save_memory(world, &save);
    uint64_t hashes[3];
    for (int round = 0; round < 3; round++) {
        game_phase_run(world, GAME_PHASE_FARM, 0);
        assert_int_equal(weft_event_timers(MANAGER, GAME_EVENT_RIPEN, NULL, NULL, 0), 100);
        hashes[round] = game_world_hash(world);
        plant(world, 500);
        game_phase_run(world, GAME_PHASE_FARM, 0);
        assert_int_equal(round ? game_world_load_memory(world, save.data, save.size)
                               : game_snapshot_restore(world, snapshot),
                         WEFT_OK);
        assert_valid(MANAGER, probe);
    }
    assert_true(hashes[0] == hashes[1] && hashes[0] == hashes[2]);
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

static WeftTimer submit_ripening(GameCommands *commands, uint32_t number)
{
    WeftTimer timer = game_ripen_defer_emit_after(commands, (GameRipen){.number = number}, 1);
    game_commands_submit(commands);
    game_update(world, 0);
    return timer;
}

TEST(a_buffer_s_timer_differs_from_those_of_an_earlier_run_of_the_game)
{
    WeftBuffer save = {0};
    WeftTimer old = submit_ripening(game_commands_create(world), 1);
    game_world_save_memory(world, &save);
    GameWorld *first = world;
    world = game_world_create(NULL);
    GameCommands *commands = game_commands_create(world);
    game_world_load_memory(world, save.data, save.size);
    assert_true(game_ripen_cancel(world, submit_ripening(commands, 2)));
    assert_exactly(game_ripen_time_left(world, old), 1);
    play(1);
    assert_trace(probe, "1");
    game_world_destroy(world);
    world = first;
    game_buffer_release(world, &save);
}

TEST(a_buffer_that_is_not_rolled_back_gives_the_same_hash_again)
{
    GameCommands *commands = game_commands_create(world);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    game_snapshot_take(world, snapshot);
    submit_ripening(commands, 1);
    uint64_t hash = game_world_hash(world);
    game_snapshot_restore(world, snapshot);
    submit_ripening(commands, 1);
    assert_int_equal(game_world_hash(world), hash);
    game_snapshot_destroy(snapshot);
}

TEST(commands_by_name_reach_entities_that_they_create)
{
    WeftCommands *commands = weft_commands_create(MANAGER);
    WeftEntity deferred = weft_entity_defer_create(commands);
    GameRipen value = {deferred, 1};
    assert_true(weft_component_defer_add_for(commands, deferred, GAME_COMPONENT_SHIELD, 3));
    assert_true(weft_event_defer_cancel(commands, GAME_EVENT_RIPEN,
                                        weft_event_defer_emit_after(commands, GAME_EVENT_RIPEN, &value, 1)));
    WeftTimer timer = weft_event_defer_emit_after(commands, GAME_EVENT_RIPEN, &value, 2);
    assert_false(weft_event_defer_emit_after(commands, GAME_EVENT_PLAIN, &value, 1) ||
                 weft_component_defer_add_for(commands, deferred, GAME_COMPONENT_CROP, 1));
    weft_commands_submit(commands);
    game_world_compact(world, NULL, NULL);
    game_update(world, 0);
    WeftEntity entity = weft_commands_resolve(commands, deferred);
    WeftTimer listed;
    assert_exactly(game_shield_time_left(world, entity), 3);
    assert_int_equal(weft_event_timers(MANAGER, GAME_EVENT_RIPEN, &listed, &value, 1), 1);
    assert_true(listed == timer && value.crop == entity);
}

int test_deferring(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_deferred_timer_can_be_kept_and_is_the_same_on_any_thread_count),
        WORLD_TEST(a_deferred_timer_outlasts_a_restore_and_a_load),
        WORLD_TEST(a_buffer_s_timer_differs_from_those_of_an_earlier_run_of_the_game),
        WORLD_TEST(a_buffer_that_is_not_rolled_back_gives_the_same_hash_again),
        WORLD_TEST(commands_by_name_reach_entities_that_they_create),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
