/* Placing, finding and spawning. */
#include "fixture.h"

static const char *const paths[] = {"player", "player/right", "player/left", "player/drone", "guard"};

TEST(opening_changes_nothing)
{
    uint64_t hash = game_world_hash(world);
    open_scene("level.scene");
    assert_exactly(game_world_hash(world), hash);
    assert_exactly(find("player"), WEFT_NO_ENTITY);
}

TEST(only_the_scenes_own_entities_are_placed_and_found)
{
    static const char *const absent[] = {"unplaced", "Ship",    "left",          "",    "/",
                                         "player/",  "/player", "player/left/x", "play"};
    place("level.scene");
    assert_int_equal(game_entity_count(world), COUNT(paths));
    for (size_t i = 0; i < COUNT(absent); i++)
        assert_exactly(find(absent[i]), WEFT_NO_ENTITY);
    assert_null(weft_scene_prefab(scene, "player"));
    assert_exactly(weft_prefab_spawn(NULL), WEFT_NO_ENTITY);
}

TEST(a_scene_placed_twice_shares_no_reference_or_uuid)
{
    place("level.scene");
    WeftEntity first[COUNT(paths)];
    for (size_t i = 0; i < COUNT(paths); i++)
        first[i] = find(paths[i]);
    assert_true(weft_scene_place(scene));
    for (size_t i = 0; i < COUNT(paths); i++) {
        WeftUuid uuid = game_entity_uuid(world, find(paths[i]));
        assert_true(find(paths[i]) != first[i] && game_entity_alive(world, first[i]));
        assert_exactly(game_entity_find(world, uuid), find(paths[i]));
        assert_exactly(game_entity_find(world, game_entity_uuid(world, first[i])), first[i]);
    }
    assert_exactly(game_aim_get(world, first[2])->at, first[4]);
    assert_exactly(game_aim_get(world, find("player/left"))->at, find("guard"));
    assert_exactly(game_likes_get(world, find("guard"), find("guard"))->witness, find("player"));
    assert_false(game_likes_linked(world, find("guard"), first[0]));
    assert_true(game_title_get(world, first[4])->items != game_title_get(world, find("guard"))->items);
}

TEST(children_keep_their_order)
{
    place("level.scene");
    WeftEntity tree[4];
    assert_int_equal(game_entity_tree(world, find("player"), tree, COUNT(tree)), 3);
    assert_true(tree[1] == find("player/right") && tree[2] == find("player/left"));
}

TEST(each_spawned_prefab_refers_to_its_own_entities)
{
    open_scene("level.scene");
    for (int round = 0; round < 40; round++) {
        WeftEntity tree[4];
        assert_int_equal(game_entity_tree(world, spawn("Ship"), tree, COUNT(tree)), 3);
        assert_exactly(game_aim_get(world, tree[0])->at, tree[1]);
        assert_exactly(game_aim_get(world, tree[1])->at, tree[2]);
        assert_exactly(game_aim_get(world, tree[2])->at, tree[2]);
        assert_exactly(game_chases_target(world, tree[2]), tree[0]);
    }
    assert_int_equal(game_score_get(world)->lives, 1);
}

TEST(a_system_may_spawn_prefabs)
{
    open_scene("level.scene");
    brood = weft_scene_prefab(scene, "Ship");
    WeftEntity nests[70];
    assert_int_equal(game_nest_spawn_many(world, NULL, COUNT(nests), nests), COUNT(nests));
    assert_true(game_update(world, 1));
    for (size_t i = 0; i < COUNT(nests); i++)
        assert_int_equal(game_entity_tree(world, nests[i], NULL, 0), 4);
}

TEST(find_follows_compaction_and_gives_none_for_the_dead)
{
    WeftEntity crowd[200];
    for (size_t i = 0; i < COUNT(crowd); i++)
        crowd[i] = game_entity_create(world);
    place("level.scene");
    WeftEntity before = find("player/left");
    for (size_t i = 0; i < COUNT(crowd); i++)
        game_entity_destroy(world, crowd[i]);
    game_entity_destroy(world, find("player/drone"));
    assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);

    assert_false(game_entity_alive(world, before));
    assert_exactly(game_position_get(world, find("player/left"))->x, -1);
    assert_exactly(game_chases_target(world, find("guard")), find("player/left"));
    assert_exactly(find("player/drone"), WEFT_NO_ENTITY);
    game_world_clear(world);
    assert_exactly(find("player"), WEFT_NO_ENTITY);
}

TEST(find_never_gives_an_entity_that_got_the_same_handle_later)
{
    WeftSnapshot *before = game_snapshot_create(world);
    WeftBuffer save = {0};
    open_scene("level.scene");
    game_world_clear(world);
    assert_int_equal(game_snapshot_take(world, before), WEFT_OK);
    assert_true(weft_scene_place(scene));
    WeftEntity player = find("player");
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    game_world_clear(world);
    assert_int_equal(game_snapshot_restore(world, before), WEFT_OK);
    assert_int_equal(game_entity_create(world), player);
    assert_exactly(find("player"), WEFT_NO_ENTITY);

    assert_int_equal(game_snapshot_restore(world, before), WEFT_OK);
    assert_true(weft_scene_place(scene));
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    assert_true(game_entity_alive(world, player));
    assert_exactly(find("player"), WEFT_NO_ENTITY);
    game_buffer_release(world, &save);
    game_snapshot_destroy(before);
}

TEST(a_rollback_and_the_same_spawns_give_the_same_hash)
{
    open_scene("level.scene");
    WeftSnapshot *start = game_snapshot_create(world);
    assert_int_equal(game_snapshot_take(world, start), WEFT_OK);
    uint64_t hashes[2];
    for (size_t round = 0; round < COUNT(hashes); round++) {
        assert_true(weft_scene_place(scene) && spawn("Squad"));
        hashes[round] = game_world_hash(world);
        game_entity_destroy_all(world, GAME_FAMILY_ENEMY); /* their callbacks would bar a restore */
        assert_int_equal(game_snapshot_restore(world, start), WEFT_OK);
        assert_int_equal(game_entity_count(world), 0);
    }
    assert_exactly(hashes[0], hashes[1]);
    game_snapshot_destroy(start);
}

TEST(a_scene_may_be_closed_after_its_world_is_destroyed)
{
    place("level.scene");
    game_world_destroy(world);
    world = NULL;
    assert_true(probe.live_bytes > 0);
}

TEST(a_file_that_is_no_packed_scene_is_refused)
{
    assert_null(weft_scene_open(MANAGER, "missing.scene"));
    assert_one_error(probe, WEFT_ERROR_FILE, "missing.scene");
    assert_null(weft_scene_open(MANAGER, WEFT_TEST_SOURCE_DIR "/level.scene.yaml"));
    assert_one_error(probe, WEFT_ERROR_FORMAT, "weft pack");
    assert_null(weft_scene_open(MANAGER, WEFT_TEST_SOURCE_DIR "/played.save"));
    assert_one_error(probe, WEFT_ERROR_FORMAT, "weft pack");
}

int test_placing(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(opening_changes_nothing),
        SCENE_TEST(only_the_scenes_own_entities_are_placed_and_found),
        SCENE_TEST(a_scene_placed_twice_shares_no_reference_or_uuid),
        SCENE_TEST(children_keep_their_order),
        SCENE_TEST(each_spawned_prefab_refers_to_its_own_entities),
        SCENE_TEST(a_system_may_spawn_prefabs),
        SCENE_TEST(find_follows_compaction_and_gives_none_for_the_dead),
        SCENE_TEST(find_never_gives_an_entity_that_got_the_same_handle_later),
        SCENE_TEST(a_rollback_and_the_same_spawns_give_the_same_hash),
        SCENE_TEST(a_scene_may_be_closed_after_its_world_is_destroyed),
        SCENE_TEST(a_file_that_is_no_packed_scene_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
