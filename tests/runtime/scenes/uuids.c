/* Entities with UUIDs, and references from one scene into another. */
#include "fixture.h"

#define LEVER "5c0e7a52-93b1-11ee-8f20-1d7be4a9c601"
#define GATE "5c0e7a52-93b1-11ee-8f20-1d7be4a9c602"

static WeftEntity with_uuid(const char *text)
{
    WeftUuid uuid;
    assert_true(weft_uuid_parse(text, &uuid));
    return game_entity_find(world, uuid);
}

static void assert_joined(WeftEntity keeper)
{
    WeftEntity lever = with_uuid(LEVER), gate = with_uuid(GATE);
    assert_true(game_entity_alive(world, lever) && game_entity_alive(world, gate));
    assert_exactly(game_aim_get(world, lever)->at, gate);
    assert_exactly(game_aim_get(world, gate)->at, lever);
    assert_exactly(game_aim_get(world, keeper)->at, lever);
    assert_exactly(game_score_get(world)->hero, gate);
    assert_exactly(game_chases_target(world, lever), gate);
    assert_int_equal(game_likes_get(world, lever, gate)->amount, 7);
    assert_exactly(game_likes_get(world, lever, gate)->witness, keeper);
    assert_int_equal(game_entity_count(world), 3);
}

TEST(references_and_links_reach_a_level_that_is_there)
{
    place("east.scene");
    place("west.scene");
    assert_exactly(with_uuid(LEVER), find("lever"));
    assert_joined(find("keeper"));
}

/* Never pack it again: it stands for the files that players have. */
TEST(a_file_of_format_2_keeps_its_uuids)
{
    place(WEFT_TEST_SOURCE_DIR "/format2-uuids.scene");
    WeftEntity keeper = find("keeper");
    place("east.scene");
    assert_joined(keeper);
}

TEST(references_and_links_wait_for_a_level_even_through_a_save)
{
    place("west.scene");
    WeftEntity keeper = find("keeper");
    assert_int_equal(game_entity_count(world), 2);
    assert_false(game_entity_alive(world, game_aim_get(world, find("lever"))->at));
    assert_exactly(game_chases_target(world, find("lever")), WEFT_NO_ENTITY);
    WeftBuffer save = {0};
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    game_world_clear(world);
    assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
    game_buffer_release(world, &save);
    place("east.scene");
    assert_joined(keeper);
}

static void aim_at_leader(GameWorld *owner, WeftEntity entity, const GameEnemy *values)
{
    game_aim_get(owner, entity)->at = values->args.leader;
}

TEST(a_reference_that_on_create_keeps_waits_too)
{
    on_values = aim_at_leader;
    place("west.scene");
    WeftEntity keeper = find("keeper");
    place("east.scene");
    assert_exactly(game_aim_get(world, keeper)->at, find("gate"));
}

TEST(references_follow_a_level_that_is_placed_anew)
{
    place("east.scene");
    place("west.scene");
    for (int round = 0; round < 600; round++) {
        game_entity_destroy(world, with_uuid(GATE));
        place("east.scene");
        assert_exactly(with_uuid(GATE), find("gate"));
        assert_exactly(game_aim_get(world, with_uuid(LEVER))->at, find("gate"));
    }
}

TEST(a_second_placing_leaves_a_uuid_with_the_entity_that_has_it)
{
    place("east.scene");
    place("west.scene");
    WeftEntity first = find("lever");
    assert_true(weft_scene_place(scene));
    assert_exactly(with_uuid(LEVER), first);
    assert_true(find("lever") != first);
    assert_exactly(game_aim_get(world, find("keeper"))->at, find("lever"));
    assert_exactly(game_chases_target(world, find("lever")), with_uuid(GATE));
}

TEST(links_still_wait_after_a_placing_that_failed)
{
    for (size_t nth = 1, refusals = 1; refusals; nth++) {
        place("west.scene");
        WeftEntity keeper = find("keeper");
        open_scene("east.scene");
        uint64_t hash = game_world_hash(world);
        probe.fail_at = probe.allocations + nth;
        if (!weft_scene_place(scene)) {
            assert_one_error(probe, WEFT_ERROR_MEMORY, "memory");
            assert_exactly(game_world_hash(world), hash);
            assert_true(weft_scene_place(scene));
        }
        refusals = probe.refusals;
        probe.fail_at = 0;
        assert_joined(keeper);
        assert_int_equal(close_scene(NULL), 0);
        assert_int_equal(create_world(NULL), 0);
    }
}

int test_uuids(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(references_and_links_reach_a_level_that_is_there),
        SCENE_TEST(references_and_links_wait_for_a_level_even_through_a_save),
        SCENE_TEST(a_file_of_format_2_keeps_its_uuids),
        SCENE_TEST(a_reference_that_on_create_keeps_waits_too),
        SCENE_TEST(references_follow_a_level_that_is_placed_anew),
        SCENE_TEST(a_second_placing_leaves_a_uuid_with_the_entity_that_has_it),
        SCENE_TEST(links_still_wait_after_a_placing_that_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
