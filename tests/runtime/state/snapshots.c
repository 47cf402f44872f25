#include "fixture.h"
#include "later.weft.h"

TEST(a_restore_brings_back_entities_and_whole_values)
{
    WeftEntity ship = game_ship_spawn(world, NULL);
    game_health_get(world, ship)->flash = 7;
    game_score_get(world)->points = 5;
    assert_ok(game_snapshot_take(world, snapshot));
    game_entity_destroy(world, ship);
    WeftEntity rock = game_rock_spawn(world, NULL);
    game_score_get(world)->points = 6;

    assert_ok(game_snapshot_restore(world, snapshot));
    assert_false(game_entity_alive(world, rock));
    assert_exactly(game_health_get(world, ship)->flash, 7);
    assert_int_equal(game_position_count(world), 1);
    assert_int_equal(game_score_get(world)->points, 5);
    assert_int_equal(game_rock_spawn(world, NULL) >> 24, rock >> 24);
}

TEST(a_restore_leaves_what_is_local)
{
    assert_ok(game_snapshot_take(world, snapshot));
    game_camera_get(world)->zoom = 3;
    game_sound_emit(world, (GameSound){4});
    assert_ok(game_snapshot_restore(world, snapshot));
    assert_exactly(game_camera_get(world)->zoom, 3);
    int ids = 0;
    GAME_EACH_EVENT (world, Sound, it) {
        ids += it.sound->id;
    }
    assert_int_equal(ids, 4);
}

TEST(a_restore_is_silent_and_callbacks_go_on_from_it)
{
    WeftEntity first = game_entity_create(world);
    game_shadow_add(world, first);
    assert_ok(game_snapshot_take(world, snapshot));
    game_entity_destroy(world, first);
    game_entity_create(world);
    game_shadow_add(world, game_entity_create(world));
    trace_callbacks(world);

    assert_ok(game_snapshot_restore(world, snapshot));
    assert_trace(probe, "");
    game_shadow_add(world, game_entity_create(world));
    game_shadow_set(world, first, (GameShadow){1});
    game_entity_destroy(world, first);
    assert_trace(probe, "added#2 shadow#2 shadow#1 removed#1");
}

TEST(what_holds_a_resource_bars_take_and_restore)
{
    assert_ok(game_snapshot_take(world, snapshot));
    WeftEntity entity = game_entity_create(world);
    game_sprite_add(world, entity);
    assert_refused(game_snapshot_take(world, snapshot), WEFT_ERROR_MISUSE, "Sprite, which has a detach hook");
    assert_refused(game_snapshot_restore(world, snapshot), WEFT_ERROR_MISUSE, "Sprite");
    game_entity_destroy(world, entity);
    entity = game_trap_spawn(world, NULL);
    assert_refused(game_snapshot_take(world, snapshot), WEFT_ERROR_MISUSE, "Trap, which has on_destroy");
    game_entity_destroy(world, entity);
    assert_ok(game_snapshot_restore(world, snapshot));
}

TEST(a_bare_worlds_snapshot_cannot_smuggle_in_a_resource)
{
    WeftWorldDesc desc = fixture_desc();
    GameWorld *bare = game_world_create_bare(&desc);
    game_door_spawn(bare, NULL);
    assert_ok(game_snapshot_take(bare, snapshot));
    game_world_destroy(bare);
    assert_refused(game_snapshot_restore(world, snapshot), WEFT_ERROR_MISUSE, "Sprite");
}

TEST(an_empty_null_or_foreign_snapshot_is_refused)
{
    assert_refused(game_snapshot_restore(world, snapshot), WEFT_ERROR_MISUSE, "never taken");
    assert_refused(game_snapshot_take(world, NULL), WEFT_ERROR_MISUSE, "NULL");
    WeftWorldDesc desc = fixture_desc();
    LaterWorld *later = later_world_create(&desc);
    assert_refused(later_snapshot_take(later, snapshot), WEFT_ERROR_MISUSE, "another schema");
    later_world_destroy(later);
    game_snapshot_destroy(NULL);
}

TEST(a_snapshot_outlives_its_world_and_fits_another)
{
    WeftEntity named = game_entity_add(world, SCENE_UUID);
    WeftEntity ship = game_ship_spawn(world, NULL);
    WeftUuid uuid = game_entity_uuid(world, ship);
    assert_ok(game_snapshot_take(world, snapshot));
    game_world_destroy(world);
    world = NULL;
    assert_ok(game_snapshot_restore(other, snapshot));
    assert_int_equal(game_entity_find(other, SCENE_UUID), named);
    assert_int_equal(game_entity_find(other, uuid), ship);
}

static void rewind_inside(GameWorld *updating, UNUSED float dt, UNUSED void *user)
{
    assert_ok(game_snapshot_take(updating, snapshot));
    assert_refused(game_snapshot_restore(updating, snapshot), WEFT_ERROR_MISUSE, "inside an update");
    assert_ok(game_world_save_memory(updating, &save));
    assert_refused(game_world_load_memory(updating, save.data, save.size), WEFT_ERROR_MISUSE,
                   "inside an update");
    assert_refused(game_world_load(updating, "any.save"), WEFT_ERROR_MISUSE, "inside an update");
    probe_note(&probe, "ran");
}

TEST(a_system_may_take_and_save_but_not_restore_or_load)
{
    game_system_create(world, &(GameSystemDesc){.phase = GAME_PHASE_LATE, .update = rewind_inside});
    game_update(world, 0);
    assert_trace(probe, "ran");
}

static void tick(UNUSED GameWorld *updating, UNUSED float dt, UNUSED void *user)
{
    probe_note(&probe, "tick");
}

TEST(systems_made_at_run_time_stay_as_they_are)
{
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_world_save_memory(world, &save));
    game_system_create(world, &(GameSystemDesc){.phase = GAME_PHASE_LATE, .update = tick});
    assert_ok(game_snapshot_restore(world, snapshot));
    game_update(world, 0);
    assert_ok(game_world_load_memory(world, save.data, save.size));
    game_update(world, 0);
    assert_trace(probe, "tick tick");
}

TEST(a_loop_notices_a_restore)
{
    game_rock_spawn(world, NULL);
    assert_ok(game_snapshot_take(world, snapshot));
    game_rock_spawn_many(world, NULL, 100, NULL);
    int visits = 0;
    GAME_EACH (world, Rock, it) {
        visits += game_entity_alive(world, it.entity) ? 1 : 1000;
        assert_ok(game_snapshot_restore(world, snapshot));
    }
    assert_int_equal(visits, 1);
}

TEST(restored_and_loaded_values_are_aligned)
{
    WeftEntity ships[3];
    game_ship_spawn_many(world, NULL, COUNT(ships), ships);
    game_boss_add(world, ships[1]);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_snapshot_restore(other, snapshot));
    game_world_clear(world);
    copy_by_save(other, world);
    GameWorld *both[] = {world, other};
    for (size_t i = 0; i < COUNT(both); i++) {
        assert_aligned(game_velocity_get(both[i], ships[1]), 32);
        assert_aligned(game_boss_get(both[i], ships[1]), 64);
    }
}

int test_snapshots(void)
{
    const struct CMUnitTest tests[] = {
        STATE_TEST(a_restore_brings_back_entities_and_whole_values),
        STATE_TEST(a_restore_leaves_what_is_local),
        STATE_TEST(a_restore_is_silent_and_callbacks_go_on_from_it),
        STATE_TEST(what_holds_a_resource_bars_take_and_restore),
        STATE_TEST(a_bare_worlds_snapshot_cannot_smuggle_in_a_resource),
        STATE_TEST(an_empty_null_or_foreign_snapshot_is_refused),
        STATE_TEST(a_snapshot_outlives_its_world_and_fits_another),
        STATE_TEST(a_system_may_take_and_save_but_not_restore_or_load),
        STATE_TEST(systems_made_at_run_time_stay_as_they_are),
        STATE_TEST(a_loop_notices_a_restore),
        STATE_TEST(restored_and_loaded_values_are_aligned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
