/* An entity that is loaded, copied or comes back has the local components that its type spawns with. */
#include "fixture.h"

static WeftEntity spawn_changed(void)
{
    WeftEntity lamp = game_lamp_spawn(world, NULL);
    game_mesh_get(world, lamp)->owner = 40;
    game_label_set(world, lamp, (GameLabel){50});
    game_glow_get(world, lamp)->power = 60;
    assert_true(game_trail_push(world, lamp, (GameReference){.entity = lamp}));
    return lamp;
}

/* That many lamps are as they were spawned. Body is left to the family that looks for those without it. */
static void assert_renewed(size_t expected)
{
    size_t renewed = 0;
    GAME_EACH (world, Lamp, it) {
        assert_true(game_selected_has(world, it.entity) && game_trail_has(world, it.entity));
        assert_true(game_mesh_has(world, it.entity) && game_glow_has(world, it.entity));
        bool is_new = game_mesh_get(world, it.entity)->owner == 4;
        assert_int_equal(game_glow_get(world, it.entity)->power, is_new ? 6 : 60);
        assert_int_equal(game_trail_get(world, it.entity)->count, !is_new);
        assert_int_equal(game_body_has(world, it.entity), !is_new);
        renewed += is_new;
    }
    assert_int_equal(renewed, expected);
    assert_int_equal(game_by_label_count(world, 5), expected);
    assert_int_equal(meshes, game_lamp_count(world));
    assert_valid(game_world_manager(world), probe);
}

TEST(after_a_load_a_merge_and_a_clone)
{
    WeftEntity lamp = spawn_changed();
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    assert_true(game_entity_clone(world, lamp));
    assert_renewed(1);
    assert_int_equal(game_world_merge(world, save.data, save.size, NULL), WEFT_OK);
    assert_renewed(2);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_renewed(1);
    weft_buffer_release(game_world_manager(world), &save);
}

TEST(after_a_restore_that_brings_it_back)
{
    for (int compacts = 0; compacts < 2; compacts++) {
        WeftEntity lamps[200];
        for (size_t i = 0; i < COUNT(lamps); i++)
            lamps[i] = spawn_changed();
        WeftSnapshot *snapshot = game_snapshot_create(world);
        assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
        uint64_t hash = game_world_hash(world);
        for (size_t i = 0; i < 90; i++)
            game_entity_destroy(world, lamps[i]);
        spawn_changed();
        if (compacts)
            assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
        assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
        assert_renewed(90);
        assert_exactly(game_world_hash(world), hash);
        game_snapshot_destroy(snapshot);
        game_world_clear(world);
    }
}

TEST(after_a_restore_into_another_world)
{
    GameWorld *other = game_world_create(NULL);
    for (int i = 0; i < 100; i++)
        assert_true(game_lamp_spawn(other, NULL));
    WeftSnapshot *snapshot = game_snapshot_create(world);
    assert_int_equal(game_snapshot_take(other, snapshot), WEFT_OK);
    game_world_destroy(other);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_renewed(100);
    game_snapshot_destroy(snapshot);
}

TEST(but_one_that_stays_keeps_what_was_taken_off)
{
    WeftEntity lamp = spawn_changed();
    WeftSnapshot *snapshot = game_snapshot_create(world);
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    game_selected_remove(world, lamp);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_false(game_selected_has(world, lamp));
    game_snapshot_destroy(snapshot);
}

TEST(a_clone_that_finds_no_memory_leaves_none_behind)
{
    WeftEntity lamp = spawn_changed();
    for (size_t allowed = 1;; allowed++) {
        probe.fail_at = probe.allocations + allowed;
        if (game_entity_clone(world, lamp))
            break;
        assert_one_error(probe, WEFT_ERROR_MEMORY, "");
        assert_renewed(0);
    }
    probe.fail_at = 0;
    assert_true(probe.refusals > 0);
    assert_renewed(1);
}

int test_type_locals(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(after_a_load_a_merge_and_a_clone),
        WORLD_TEST(after_a_restore_that_brings_it_back),
        WORLD_TEST(after_a_restore_into_another_world),
        WORLD_TEST(but_one_that_stays_keeps_what_was_taken_off),
        WORLD_TEST(a_clone_that_finds_no_memory_leaves_none_behind),
    };
    return cmocka_run_group_tests_name("type_locals", tests, NULL, NULL);
}
