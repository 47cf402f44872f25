/* Command buffers of the user's own. */
#include "stage.h"

static WeftEntity create_valued(GameCommands *commands, int32_t number)
{
    WeftEntity deferred = game_entity_defer_create(commands);
    game_value_defer_set(commands, deferred, (GameValue){number});
    return deferred;
}

static WeftEntity submit_valued(GameCommands *commands, int32_t number)
{
    WeftEntity deferred = create_valued(commands, number);
    game_commands_submit(commands);
    return deferred;
}

TEST(only_what_was_submitted_applies_in_the_order_the_buffers_were_created)
{
    GameWorld *world = open_stage(1, 0, NULL);
    trace_values();
    GameCommands *first = game_commands_create(world);
    GameCommands *second = game_commands_create(world);
    submit_valued(second, 1);
    submit_valued(first, 2);
    submit_valued(second, 3);
    create_valued(first, 4);
    assert_true(game_phase_run(world, 0, 0));
    assert_trace(stage.probe, "");
    assert_true(game_update(world, 0));
    assert_trace(stage.probe, "2 1 3");
    game_commands_submit(first);
    game_commands_submit(second);
    assert_true(game_update(world, 0));
    assert_trace(stage.probe, "4");
    close_stage();
}

TEST(a_handle_resolves_once_applied_and_stays_good_in_its_own_buffer)
{
    GameWorld *world = open_stage(1, 0, NULL);
    GameCommands *own = game_commands_create(world);
    GameCommands *other = game_commands_create(world);
    WeftEntity deferred = submit_valued(own, 1);
    submit_valued(other, 2);
    assert_int_equal(game_commands_resolve(own, deferred), WEFT_NO_ENTITY);
    for (int32_t frame = 0; frame < 100; frame++) {
        submit_valued(own, 3);
        game_update(world, 0);
    }
    WeftEntity entity = game_commands_resolve(own, deferred);
    assert_int_equal(game_value_get(world, entity)->number, 1);
    assert_int_equal(game_commands_resolve(own, entity), entity);
    assert_int_equal(game_commands_resolve(other, deferred), WEFT_NO_ENTITY);
    assert_false(game_entity_alive(world, deferred));

    game_frozen_defer_add(own, deferred);
    game_team_defer_add(other, deferred);
    game_commands_submit(own);
    game_commands_submit(other);
    game_update(world, 0);
    assert_true(game_frozen_has(world, entity));
    assert_int_equal(game_team_count(world), 0);
    close_stage();
}

TEST(a_buffer_in_steady_use_stops_allocating)
{
    GameWorld *world = open_stage(1, 0, NULL);
    GameCommands *commands = game_commands_create(world);
    WeftEntity lasting = submit_valued(commands, 1);
    WeftEntity passing = WEFT_NO_ENTITY;
    size_t allocations = 0;
    for (int frame = 0; frame < 2000; frame++) {
        if (frame == 20)
            allocations = stage.probe.allocations;
        game_entity_defer_destroy(commands, passing);
        passing = submit_valued(commands, 2);
        game_update(world, 0);
    }
    assert_int_equal(stage.probe.allocations, allocations);
    assert_int_equal(game_entity_count(world), 2);
    assert_true(game_entity_alive(world, game_commands_resolve(commands, lasting)));
    close_stage();
}

TEST(many_small_submissions_share_their_memory)
{
    GameWorld *world = open_stage(1, 0, NULL);
    GameCommands *commands = game_commands_create(world);
    size_t bytes = stage.probe.live_bytes;
    for (int32_t i = 0; i < 1000; i++)
        submit_valued(commands, i);
    assert_in_range(stage.probe.live_bytes - bytes, 1, 1000 * 64);
    game_update(world, 0);
    int32_t expected = 0;
    GAME_EACH (world, Value, it) {
        assert_int_equal(it.value->number, expected++);
    }
    assert_int_equal(expected, 1000);
    close_stage();
}

TEST(destroying_a_buffer_keeps_what_it_submitted_and_then_frees_it)
{
    GameWorld *world = open_stage(1, 0, NULL);
    trace_values();
    size_t bytes = 0;
    for (int round = 0; round < 3; round++) {
        bytes = stage.probe.live_bytes;
        GameCommands *commands = game_commands_create(world);
        submit_valued(commands, 1);
        create_valued(commands, 2);
        game_commands_destroy(commands);
        game_update(world, 0);
        assert_trace(stage.probe, "1");
    }
    game_commands_destroy(game_commands_create(world));
    game_commands_destroy(NULL);
    assert_int_equal(stage.probe.live_bytes, bytes);
    close_stage();
}

TEST(submitted_commands_are_not_hashed_and_outlast_a_restore_and_a_load)
{
    GameWorld *world = open_stage(1, 1, NULL);
    trace_values();
    uint64_t hash = game_world_hash(world);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    submit_valued(game_commands_create(world), 1);
    assert_int_equal(game_world_hash(world), hash);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_true(game_update(world, 0));
    assert_trace(stage.probe, "1");
    game_buffer_release(world, &save);
    game_snapshot_destroy(snapshot);
    close_stage();
}

TEST(submitted_commands_outlast_a_clear_and_go_with_the_world)
{
    GameWorld *world = open_stage(1, 1, NULL);
    GameCommands *commands = game_commands_create(world);
    game_frozen_defer_add(commands, game_cue_first(world));
    submit_valued(commands, 1);
    game_world_clear(world);
    assert_true(game_update(world, 0));
    assert_int_equal(game_value_count(world), 1);
    assert_int_equal(game_frozen_count(world), 0);
    submit_valued(commands, 2);
    create_valued(commands, 3);
    close_stage();
}

static void replace_buffers(GameWorld *world, WeftEntity entity, void *user)
{
    GameCommands **buffers = user;
    if (game_value_get(world, entity)->number != 1)
        return;
    submit_valued(buffers[1], 4);
    game_commands_destroy(buffers[0]);
    game_commands_destroy(buffers[1]);
    submit_valued(game_commands_create(world), 5);
}

TEST(a_listener_may_create_submit_and_destroy_buffers_while_they_apply)
{
    GameWorld *world = open_stage(1, 0, NULL);
    trace_values();
    GameCommands *buffers[] = {game_commands_create(world), game_commands_create(world)};
    game_value_listen(world, &(GameListener){.added = replace_buffers, .user = buffers});
    submit_valued(buffers[0], 1);
    submit_valued(buffers[0], 2);
    submit_valued(buffers[1], 3);
    game_update(world, 0);
    assert_trace(stage.probe, "1 2 3");
    game_update(world, 0);
    assert_trace(stage.probe, "4 5");
    close_stage();
}

enum { PRODUCERS = 4, SPAWNS = 500 };

typedef struct Producer {
    WeftThread thread;
    int32_t number;
    WeftEntity last;
    uint32_t finished;
} Producer;

static void produce(void *argument)
{
    Producer *producer = argument;
    GameCommands *commands = game_commands_create(stage.world);
    WeftEntity deferred = WEFT_NO_ENTITY;
    for (int i = 0; i < SPAWNS; i++) {
        deferred = submit_valued(commands, producer->number);
        GameCommands *brief = game_commands_create(stage.world);
        game_pet_defer_spawn(brief, NULL);
        game_commands_submit(brief);
        game_commands_destroy(brief);
    }
    for (uint64_t start = weft_clock_ns(); !producer->last && weft_clock_ns() - start < PATIENCE_NS;) {
        stay_busy(10000);
        producer->last = game_commands_resolve(commands, deferred);
    }
    game_commands_destroy(commands);
    weft_atomic_store(&producer->finished, 1);
}

static void toggle(GameCommands *commands, WeftEntity entity, UNUSED uint32_t cue)
{
    game_frozen_defer_add(commands, entity);
    game_frozen_defer_remove(commands, entity);
}

TEST(four_threads_spawn_while_the_world_updates)
{
    GameWorld *world = open_stage(2, CROWD, toggle);
    rehearse(0);
    Producer producers[PRODUCERS];
    for (int32_t i = 0; i < PRODUCERS; i++) {
        producers[i] = (Producer){{.run = produce, .argument = &producers[i]}, i, WEFT_NO_ENTITY, 0};
        assert_true(weft_thread_start(&producers[i].thread));
    }
    for (int i = 0; i < PRODUCERS; i++) {
        while (!weft_atomic_load(&producers[i].finished))
            assert_true(game_update(world, 0));
        weft_thread_join(&producers[i].thread);
    }
    assert_true(game_update(world, 0));
    int counts[PRODUCERS] = {0};
    GAME_EACH (world, Value, it) {
        counts[it.value->number]++;
    }
    for (int i = 0; i < PRODUCERS; i++) {
        assert_int_equal(counts[i], SPAWNS);
        assert_int_equal(game_value_get(world, producers[i].last)->number, i);
    }
    assert_int_equal(game_pet_count(world), PRODUCERS * SPAWNS);
    close_stage();
}

int test_user_buffers(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_was_submitted_applies_in_the_order_the_buffers_were_created),
        cmocka_unit_test(a_handle_resolves_once_applied_and_stays_good_in_its_own_buffer),
        cmocka_unit_test(a_buffer_in_steady_use_stops_allocating),
        cmocka_unit_test(many_small_submissions_share_their_memory),
        cmocka_unit_test(destroying_a_buffer_keeps_what_it_submitted_and_then_frees_it),
        cmocka_unit_test(submitted_commands_are_not_hashed_and_outlast_a_restore_and_a_load),
        cmocka_unit_test(submitted_commands_outlast_a_clear_and_go_with_the_world),
        cmocka_unit_test(a_listener_may_create_submit_and_destroy_buffers_while_they_apply),
        cmocka_unit_test(four_threads_spawn_while_the_world_updates),
    };
    return cmocka_run_group_tests_name("user buffers", tests, NULL, NULL);
}
