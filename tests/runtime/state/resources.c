/* Snapshots, saves and loads when memory is short or fixed. */
#include "fixture.h"

TEST(a_warm_rollback_allocates_nothing)
{
    Player player = {.seed = 21};
    scene_play(world, &player, 2000);
    size_t allocations = 0;
    for (int round = 0; round < 3; round++) {
        allocations = probe.allocations;
        Player replay = player;
        assert_ok(game_snapshot_take(world, snapshot));
        assert_ok(game_world_save_memory(world, &save));
        scene_play(world, &replay, 300);
        game_world_hash(world);
        assert_ok(game_snapshot_restore(world, snapshot));
    }
    assert_int_equal(probe.allocations, allocations);
}

TEST(a_failed_take_or_save_keeps_the_last_one)
{
    game_ship_spawn(world, NULL);
    uint64_t hash = game_world_hash(world);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_world_save_memory(world, &save));
    game_ship_spawn_many(world, NULL, 400, NULL);
    probe.refuse_all = true;
    assert_null(game_snapshot_create(world));
    assert_one_error(probe, WEFT_ERROR_MEMORY, "snapshot");
    assert_refused(game_snapshot_take(world, snapshot), WEFT_ERROR_MEMORY, "snapshot");
    assert_refused(game_world_save_memory(world, &save), WEFT_ERROR_MEMORY, "save");
    assert_ok(game_snapshot_restore(world, snapshot));
    assert_int_equal(game_world_hash(world), hash);
    probe.refuse_all = false;
    assert_ok(game_world_load_memory(other, save.data, save.size));
    assert_int_equal(game_world_hash(other), hash);
}

static WeftStatus restore(GameWorld *target)
{
    return game_snapshot_restore(target, snapshot);
}

static WeftStatus load(GameWorld *target)
{
    return game_world_load(target, "resources.save");
}

/* Each time into a new small world, which needs every allocation again. */
static void fail_each_allocation(WeftStatus (*replace)(GameWorld *target))
{
    WeftWorldDesc desc = fixture_desc();
    size_t failures = 0;
    for (WeftStatus status = WEFT_ERROR_MEMORY; status != WEFT_OK; failures++) {
        GameWorld *target = game_world_create(&desc);
        game_ship_spawn(target, NULL);
        trace_callbacks(target);
        uint64_t before = game_world_hash(target);
        probe.trace[0] = 0;
        probe.refusals = 0;
        probe.fail_at = probe.allocations + 1 + failures;
        status = replace(target);
        probe.fail_at = 0;
        if (probe.refusals) {
            assert_refused(status, WEFT_ERROR_MEMORY, "out of memory");
            assert_int_equal(game_world_hash(target), before);
            assert_trace(probe, "");
            assert_ok(replace(target));
        }
        assert_int_equal(game_world_hash(target), game_world_hash(world));
        scene_observer = NULL;
        game_world_destroy(target);
    }
    assert_in_range(failures, 20, 200);
}

TEST(a_restore_that_runs_out_of_memory_changes_nothing)
{
    scene_play(world, &(Player){.seed = 22}, 1500);
    game_note_emit(world, (GameNote){"x"});
    assert_ok(game_snapshot_take(world, snapshot));
    fail_each_allocation(restore);
}

TEST(a_load_that_runs_out_of_memory_changes_nothing)
{
    scene_populate(world);
    scene_play(world, &(Player){.seed = 23}, 600);
    assert_ok(game_world_save(world, "resources.save"));
    fail_each_allocation(load);
    assert_int_equal(remove("resources.save"), 0);
}

TEST(a_full_world_in_fixed_memory_saves_loads_and_restores)
{
    static unsigned char memory[GAME_WORLD_BYTES];
    WeftWorldDesc desc = fixture_desc();
    desc.memory = memory;
    desc.memory_size = sizeof memory;
    GameWorld *fixed = game_world_create(&desc);
    scene_play(world, &(Player){.seed = 24}, 1500);
    while (game_entity_count(world) < 600)
        game_ship_spawn(world, NULL);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_world_save_memory(world, &save));
    size_t allocations = probe.allocations;
    for (int round = 0; round < 20; round++) {
        assert_ok(game_world_load_memory(fixed, save.data, save.size));
        game_world_clear(fixed);
        assert_ok(game_snapshot_restore(fixed, snapshot));
    }
    assert_ok(game_world_save(fixed, "fixed.save"));
    assert_ok(game_world_load(fixed, "fixed.save"));
    assert_int_equal(game_world_hash(fixed), game_world_hash(world));
    assert_int_equal(probe.allocations, allocations);
    game_world_destroy(fixed);
    assert_int_equal(remove("fixed.save"), 0);
}

int test_resources(void)
{
    const struct CMUnitTest tests[] = {
        STATE_TEST(a_warm_rollback_allocates_nothing),
        STATE_TEST(a_failed_take_or_save_keeps_the_last_one),
        STATE_TEST(a_restore_that_runs_out_of_memory_changes_nothing),
        STATE_TEST(a_load_that_runs_out_of_memory_changes_nothing),
        STATE_TEST(a_full_world_in_fixed_memory_saves_loads_and_restores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
