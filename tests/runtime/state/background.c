/* Hashing and saving a snapshot, also on other threads while the world goes on. */
#include "scene.h"
#include "testing.h"

#include <weft/port.h>

static Probe probe;
static GameWorld *world;
static WeftSnapshot *snapshot;
static WeftBuffer expected;
static WeftBuffer got;

#define assert_ok(status) assert_string_equal(weft_status_name(status), "WEFT_OK")
#define assert_refused(status, error, mentioning)              \
    do {                                                       \
        assert_string_equal(weft_status_name(status), #error); \
        assert_one_error(probe, error, mentioning);            \
    } while (0)

static GameWorld *new_world(void)
{
    WeftWorldDesc desc = probe_desc(&probe);
    return game_world_create(&desc);
}

static int begin(UNUSED void **state)
{
    probe = (Probe){0};
    world = new_world();
    snapshot = game_snapshot_create(world);
    return probe.errors;
}

static int end(UNUSED void **state)
{
    game_buffer_release(world, &expected);
    game_buffer_release(world, &got);
    game_world_destroy(world);
    game_snapshot_destroy(snapshot);
    return probe.errors || probe.live_bytes ? -1 : 0;
}

static void assert_same_bytes(const WeftBuffer *a, const WeftBuffer *b)
{
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a->data, b->data, a->size);
}

static void assert_file_is_expected(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    WeftBuffer read = {malloc(expected.size + 1), 0, 0};
    read.size = fread(read.data, 1, expected.size + 1, file);
    assert_int_equal(fclose(file), 0);
    assert_same_bytes(&read, &expected);
    free(read.data);
}

TEST(a_snapshot_hashes_and_saves_as_its_world_did)
{
    Player player = {.seed = 3, .with_hooks = true};
    scene_populate(world);
    for (int round = 0; round < 40; round++) {
        uint64_t hash = 0, then = game_world_hash(world);
        assert_ok(game_world_save_memory(world, &expected));
        assert_ok(game_snapshot_take_for_save(world, snapshot));
        scene_play(world, &player, 60);
        long resources = scene_resources;
        assert_ok(game_snapshot_hash(snapshot, &hash));
        assert_int_equal(hash, then);
        assert_ok(round % 2 ? game_snapshot_save_memory(snapshot, &got)
                            : weft_snapshot_save_memory(snapshot, &got));
        assert_same_bytes(&got, &expected);
        assert_int_equal(scene_resources, resources);
        if (round % 10 == 9)
            assert_ok(game_world_compact(world, NULL, NULL));
    }
}

TEST(one_that_holds_a_resource_cannot_be_restored)
{
    WeftEntity door = game_door_spawn(world, NULL);
    assert_ok(game_snapshot_take_for_save(world, snapshot));
    game_entity_destroy(world, door);
    assert_refused(game_snapshot_restore(world, snapshot), WEFT_ERROR_MISUSE, "Sprite");
}

static void take_and_save(GameWorld *own, UNUSED const void *event, UNUSED float dt, UNUSED void *user)
{
    assert_ok(game_snapshot_take(own, snapshot));
    assert_ok(game_world_save_memory(own, &expected));
    assert_ok(game_snapshot_save_memory(snapshot, &got));
    assert_same_bytes(&got, &expected);
    probe_note(&probe, "read");
}

TEST(it_saves_what_waits_for_readers_made_at_run_time)
{
    GameSystemDesc desc = {.name = "first", .event = GAME_EVENT_HIT, .on_event = take_and_save};
    game_system_create(world, &desc);
    desc.name = "the second reader";
    game_system_create(world, &desc);
    game_hit_emit(world, (GameHit){.damage = 1});
    game_hit_emit(world, (GameHit){.damage = 2});
    GameWorld *without_readers = new_world();
    assert_ok(game_world_save_memory(world, &expected));
    assert_ok(game_world_load_memory(without_readers, expected.data, expected.size));
    take_and_save(without_readers, NULL, 0, NULL);
    game_world_destroy(without_readers);
    game_update(world, 0.02F);
    assert_trace(probe, "read read read read read");
}

TEST(a_ring_of_snapshots_is_read_with_no_allocation_once_warm)
{
    WeftSnapshot *second = game_snapshot_create(world);
    uint64_t hash;
    game_ship_spawn_many(world, NULL, 300, NULL);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_snapshot_take(world, second));
    assert_ok(game_snapshot_save_memory(snapshot, &got));
    size_t allocations = probe.allocations;
    assert_ok(game_snapshot_hash(second, &hash));
    assert_ok(game_snapshot_save_memory(second, &got));
    assert_int_equal(probe.allocations, allocations);
    game_snapshot_destroy(second);
}

TEST(the_memory_for_reading_goes_with_the_last_snapshot)
{
    uint64_t hash;
    game_snapshot_destroy(snapshot);
    size_t before = probe.live_bytes;
    snapshot = game_snapshot_create(world);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_snapshot_hash(snapshot, &hash));
    game_snapshot_destroy(snapshot);
    snapshot = NULL;
    assert_int_equal(probe.live_bytes, before);
}

TEST(each_failing_allocation_is_reported_once_and_loses_nothing)
{
    scene_populate(world);
    assert_ok(game_world_save_memory(world, &expected));
    for (size_t failing = 1;; failing++) {
        game_snapshot_destroy(snapshot);
        snapshot = game_snapshot_create(world);
        assert_ok(game_snapshot_take_for_save(world, snapshot));
        game_buffer_release(world, &got);
        probe.fail_at = probe.allocations + failing;
        WeftStatus status = game_snapshot_save_memory(snapshot, &got);
        probe.fail_at = 0;
        if (status == WEFT_OK)
            break;
        assert_refused(status, WEFT_ERROR_MEMORY, "out of memory");
        assert_ok(game_snapshot_save_memory(snapshot, &got));
        assert_same_bytes(&got, &expected);
    }
    assert_true(probe.refusals > 20);
}

static void take_while_clearing(GameWorld *own, UNUSED WeftEntity entity, UNUSED void *user)
{
    assert_ok(game_snapshot_take(own, snapshot));
}

TEST(what_a_world_would_not_save_is_refused)
{
    uint64_t hash;
    assert_refused(game_snapshot_hash(snapshot, &hash), WEFT_ERROR_MISUSE, "never taken");
    assert_int_equal(weft_snapshot_save(NULL, "none.save"), WEFT_ERROR_MISUSE);
    WeftEntity ship = game_ship_spawn(world, NULL);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_refused(game_snapshot_save(snapshot, "no such folder/a.save"), WEFT_ERROR_FILE, "no such folder");
    game_health_get(world, ship)->mood = (GameMood)9;
    assert_ok(game_snapshot_take(world, snapshot));
    assert_refused(game_snapshot_save_memory(snapshot, &got), WEFT_ERROR_MISUSE, "mood in Health of #1");
    game_entity_listen(world, &(GameListener){.removed = take_while_clearing});
    game_world_clear(world);
    assert_refused(game_snapshot_save_memory(snapshot, &got), WEFT_ERROR_MISUSE, "being cleared");
}

TEST(a_world_knows_its_own_entities_in_such_a_save)
{
    WeftEntity ship = game_ship_spawn(world, NULL);
    WeftWatch *watch = (WeftWatch *)game_position_watch(world);
    WeftChange change;
    assert_true(weft_watch_next(weft_watch_begin(watch), &change) && change.entity == ship);
    assert_ok(game_snapshot_take(world, snapshot));
    assert_ok(game_snapshot_save_memory(snapshot, &got));
    assert_ok(game_world_load_memory(world, got.data, got.size));
    assert_false(weft_watch_next(weft_watch_begin(watch), &change));
}

typedef struct Saving {
    WeftThread thread;
    const char *path;
    WeftStatus status;
    uint64_t hash;
} Saving;

static void save_again_and_again(void *argument)
{
    Saving *saving = argument;
    for (int i = 0; saving->status == WEFT_OK && i < 20; i++)
        saving->status =
            i % 10 ? game_snapshot_hash(snapshot, &saving->hash) : game_snapshot_save(snapshot, saving->path);
}

TEST(threads_save_a_snapshot_while_its_world_goes_on_and_is_destroyed)
{
    Player player = {.seed = 5};
    scene_play(world, &player, 1000);
    uint64_t hash = game_world_hash(world);
    assert_ok(game_world_save_memory(world, &expected));
    assert_ok(game_snapshot_take(world, snapshot));
    Saving savings[] = {{.path = "background1.save"}, {.path = "background2.save"}};
    for (size_t i = 0; i < COUNT(savings); i++) {
        savings[i].thread = (WeftThread){.run = save_again_and_again, .argument = &savings[i]};
        assert_true(weft_thread_start(&savings[i].thread));
    }
    for (int round = 0; round < 3; round++) {
        scene_play(world, &player, 100);
        assert_ok(game_snapshot_restore(world, snapshot));
        assert_ok(game_world_compact(world, NULL, NULL));
        assert_ok(game_world_load_memory(world, expected.data, expected.size));
    }
    game_world_destroy(world);
    for (size_t i = 0; i < COUNT(savings); i++)
        weft_thread_join(&savings[i].thread);
    world = new_world();
    for (size_t i = 0; i < COUNT(savings); i++) {
        assert_ok(savings[i].status);
        assert_int_equal(savings[i].hash, hash);
        assert_file_is_expected(savings[i].path);
    }
}

#define BACKGROUND_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BACKGROUND_TEST(a_snapshot_hashes_and_saves_as_its_world_did),
        BACKGROUND_TEST(one_that_holds_a_resource_cannot_be_restored),
        BACKGROUND_TEST(it_saves_what_waits_for_readers_made_at_run_time),
        BACKGROUND_TEST(a_ring_of_snapshots_is_read_with_no_allocation_once_warm),
        BACKGROUND_TEST(the_memory_for_reading_goes_with_the_last_snapshot),
        BACKGROUND_TEST(each_failing_allocation_is_reported_once_and_loses_nothing),
        BACKGROUND_TEST(what_a_world_would_not_save_is_refused),
        BACKGROUND_TEST(a_world_knows_its_own_entities_in_such_a_save),
        BACKGROUND_TEST(threads_save_a_snapshot_while_its_world_goes_on_and_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
