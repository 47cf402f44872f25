/* Running out of memory or of room, and fixed memory. */
#include "fixture.h"

static void note_call(UNUSED GameWorld *owner, const char *name, UNUSED WeftEntity entity)
{
    probe_note(&probe, "%s", name);
}

static bool open_file(const char *path)
{
    return (scene = weft_scene_open(MANAGER, path)) != NULL;
}

static bool place_it(UNUSED const char *path)
{
    return weft_scene_place(scene);
}

static bool spawn_squad(UNUSED const char *path)
{
    return spawn("Squad") != WEFT_NO_ENTITY;
}

/* In a new world each time, so that what a failure leaves does not hide a later allocation. */
static void fail_each_allocation(const char *path, bool (*attempt)(const char *path))
{
    size_t failures = 0;
    for (size_t nth = 1, refusals = 1; refusals; nth++) {
        if (attempt != open_file)
            open_scene(path);
        uint64_t hash = game_world_hash(world);
        on_call = note_call;
        probe.fail_at = probe.allocations + nth;
        if (!attempt(path)) {
            failures++;
            assert_one_error(probe, WEFT_ERROR_MEMORY, "memory");
            assert_trace(probe, "");
            assert_exactly(game_world_hash(world), hash);
            assert_exactly(find("player"), WEFT_NO_ENTITY);
            assert_valid(MANAGER, probe);
            assert_true(attempt(path));
        }
        refusals = probe.refusals;
        probe.fail_at = 0;
        assert_int_equal(close_scene(NULL), 0);
        assert_int_equal(create_world(NULL), 0);
    }
    assert_true(failures > 3);
}

TEST(opening_survives_each_failed_allocation)
{
    fail_each_allocation("level.scene", open_file);
    fail_each_allocation("values.scene", open_file);
    fail_each_allocation("west.scene", open_file);
}

TEST(placing_is_all_or_nothing)
{
    fail_each_allocation("level.scene", place_it);
    fail_each_allocation("values.scene", place_it);
    fail_each_allocation("west.scene", place_it);
}

TEST(spawning_is_all_or_nothing)
{
    fail_each_allocation("level.scene", spawn_squad);
}

TEST(a_full_world_or_component_changes_nothing)
{
    place("level.scene");
    WeftEntity player = find("player");
    while (game_shield_count(world) < 98)
        game_shield_add(world, game_entity_create(world));
    uint64_t hash = game_world_hash(world);
    assert_exactly(spawn("Squad"), WEFT_NO_ENTITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "Shield");
    assert_exactly(game_world_hash(world), hash);

    while (game_entity_count(world) < 298)
        game_entity_create(world);
    game_score_get(world)->lives = 0;
    hash = game_world_hash(world);
    assert_false(weft_scene_place(scene));
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "");
    assert_exactly(game_world_hash(world), hash);
    assert_exactly(find("player"), player);
}

TEST(fixed_memory_with_the_merge_bytes_is_enough_to_open_scenes_and_fill_the_world)
{
    size_t size = GAME_WORLD_BYTES + GAME_MERGE_BYTES;
    void *memory = malloc(size);
    game_world_destroy(world);
    world = game_world_create(
        &(WeftWorldDesc){.user = &probe, .memory = memory, .memory_size = size, .on_error = probe_on_error});
    for (int round = 0; round < 30; round++) {
        place("values.scene");
        place("level.scene");
        while (game_entity_count(world) < 300)
            assert_true(spawn("Ship") != WEFT_NO_ENTITY);
        assert_valid(MANAGER, probe);
        game_world_clear(world);
    }
    assert_int_equal(close_scene(NULL), 0);
    world = NULL;
    free(memory);
}

int test_memory(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(opening_survives_each_failed_allocation),
        SCENE_TEST(placing_is_all_or_nothing),
        SCENE_TEST(spawning_is_all_or_nothing),
        SCENE_TEST(a_full_world_or_component_changes_nothing),
        SCENE_TEST(fixed_memory_with_the_merge_bytes_is_enough_to_open_scenes_and_fill_the_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
