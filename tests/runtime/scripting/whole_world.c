/* Hashes, snapshots, saves, merging and compaction by name. */
#include "fixture.h"

/* Gives every module something to keep, and leaves holes. Returns the last orc. */
static WeftEntity populate(void)
{
    WeftEntity orcs[100];
    game_orc_spawn_many(world, NULL, 100, orcs);
    for (int i = 0; i < 97; i++)
        game_entity_destroy(world, orcs[i]);
    game_child_of_link(world, orcs[97], orcs[98]);
    game_likes_set(world, orcs[99], orcs[97], (GameLikes){5});
    game_path_push(world, orcs[99], 6);
    game_angry_add(world, orcs[99]);
    game_address_set(world, orcs[99], (GameAddress){"high", {.room = 7}});
    game_update(world, 1);
    game_hit_emit(world, (GameHit){1, orcs[99]});
    return orcs[99];
}

TEST(hashes_and_differences_are_the_typed_ones)
{
    WeftEntity orc = populate();
    assert_int_equal(weft_manager_hash(manager), game_world_hash(world));
    WeftBuffer save = {0};
    game_world_save_memory(world, &save);
    WeftManager *twin = game_world_manager(game_world_create(NULL));
    assert_int_equal(weft_manager_load_memory(twin, save.data, save.size), WEFT_OK);
    assert_false(weft_manager_diff(manager, twin, NULL));
    GAME_EACH_TARGET (world, Likes, orc, it) {
        it.likes->amount++;
    }
    WeftDifference difference;
    assert_true(weft_manager_diff(manager, twin, &difference));
    assert_string_equal(difference.name, "Likes");
    weft_manager_destroy(twin);
    weft_buffer_release(manager, &save);
}

TEST(worlds_of_two_schemas_cannot_be_compared)
{
    PlainWorld *other = plain_world_create(NULL);
    WeftDifference difference;
    assert_true(weft_manager_diff(manager, plain_world_manager(other), &difference));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "different schemas");
    assert_string_equal(difference.name, "");
    plain_world_destroy(other);
}

TEST(a_snapshot_taken_one_way_is_restored_the_other)
{
    WeftEntity orc = populate();
    uint64_t hash = game_world_hash(world);
    WeftSnapshot *snapshot = weft_snapshot_create(manager);
    assert_true(weft_snapshot_reserve(manager, snapshot, 1 << 16));
    assert_int_equal(weft_manager_take_snapshot(manager, snapshot), WEFT_OK);
    game_world_clear(world);
    uint64_t of_snapshot = 0;
    assert_int_equal(weft_snapshot_hash(snapshot, &of_snapshot), WEFT_OK);
    assert_int_equal(of_snapshot, hash);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    game_snapshot_take(world, snapshot);
    game_world_clear(world);
    assert_int_equal(weft_manager_restore_snapshot(manager, snapshot), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    assert_int_equal(game_by_room_find(world, 7, "high"), orc);
    weft_snapshot_destroy(snapshot);
}

TEST(saves_have_the_same_bytes_and_load_from_a_file)
{
    populate();
    uint64_t hash = game_world_hash(world);
    WeftBuffer typed = {0};
    WeftBuffer by_name = {0};
    assert_true(weft_save_reserve(manager, &by_name, 1 << 16));
    game_world_save_memory(world, &typed);
    assert_int_equal(weft_manager_save_memory(manager, &by_name), WEFT_OK);
    assert_int_equal(by_name.size, typed.size);
    assert_memory_equal(by_name.data, typed.data, typed.size);
    assert_int_equal(weft_manager_save(manager, "by_name.save"), WEFT_OK);
    game_world_clear(world);
    assert_int_equal(weft_manager_load(manager, "by_name.save"), WEFT_OK);
    assert_int_equal(game_world_hash(world), hash);
    weft_buffer_release(manager, &typed);
    weft_buffer_release(manager, &by_name);
}

static void follow(UNUSED WeftManager *own, WeftEntity from, WeftEntity to, void *handle)
{
    if (*(WeftEntity *)handle == from)
        *(WeftEntity *)handle = to;
}

TEST(some_entities_are_saved_and_merged_back)
{
    WeftEntity orc = populate();
    WeftUuid uuid = game_entity_uuid(world, orc);
    WeftBuffer part = {0};
    assert_int_equal(weft_manager_save_entities(manager, &orc, 1, &part), WEFT_OK);
    game_entity_destroy(world, orc);
    WeftMergeDesc desc = {.placed = follow, .user = &orc, .keep_uuids = true};
    assert_int_equal(weft_manager_merge(manager, part.data, part.size, &desc), WEFT_OK);
    assert_int_equal(game_entity_find(world, uuid), orc);
    assert_int_equal(game_path_get(world, orc)->items[0], 6);
    assert_int_equal(weft_manager_merge(manager, part.data, part.size, NULL), WEFT_OK);
    assert_int_equal(game_angry_count(world), 2);
    weft_buffer_release(manager, &part);
}

TEST(compaction_tells_of_each_move_and_wakes_no_watch)
{
    WeftEntity before = populate();
    WeftEntity orc = before;
    WeftWatch *watch = weft_watch_create(manager, GAME_COMPONENT_PATH);
    WeftChange change;
    int changes = 0;
    for (weft_watch_begin(watch); weft_watch_next(watch, &change);)
        changes++;
    assert_int_equal(changes, 3);
    assert_int_equal(weft_manager_compact(manager, follow, &orc), WEFT_OK);
    assert_int_not_equal(orc, before);
    assert_int_equal(game_by_room_find(world, 7, "high"), orc);
    assert_false(weft_watch_next(weft_watch_begin(watch), &change));
    weft_watch_destroy(watch);
}

int test_whole_world(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(hashes_and_differences_are_the_typed_ones),
        WORLD_TEST(worlds_of_two_schemas_cannot_be_compared),
        WORLD_TEST(a_snapshot_taken_one_way_is_restored_the_other),
        WORLD_TEST(saves_have_the_same_bytes_and_load_from_a_file),
        WORLD_TEST(some_entities_are_saved_and_merged_back),
        WORLD_TEST(compaction_tells_of_each_move_and_wakes_no_watch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
