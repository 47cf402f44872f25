/* Each constant for fixed memory is enough by itself, with the world full and its spare room used up. */
#include "base/memory.h"
#include "crowd.weft.h"
#include "game.weft.h"
#include "moved.weft.h"
#include "testing.h"

enum { CAPACITY = 20000 };

static Probe probe;
static void *memory;
static GameWorld *world;

GAME_SYSTEM(Mark, it)
{
    game_label_defer_add(it.commands, it.entity);
}

GAME_SYSTEM(Hurt, it)
{
}

GAME_SYSTEM(Draw, it)
{
}

GAME_SYSTEM(Notice, it)
{
}

static void leave_only(WeftMemory *arena, size_t extra)
{
    void *kept = weft_allocate(arena, extra - weft_overhead(16), 0);
    assert_non_null(kept);
    while (weft_allocate(arena, 64, 0)) {
    }
    weft_release(arena, kept);
}

/* Leaves no more than `extra` free. */
static void open_with(size_t extra)
{
    probe = (Probe){0};
    memory = malloc(GAME_WORLD_BYTES + extra);
    world = game_world_create(&(WeftWorldDesc){.memory = memory,
                                               .memory_size = GAME_WORLD_BYTES + extra,
                                               .user = &probe,
                                               .on_error = probe_on_error});
    assert_non_null(world);
    game_system_remove(world, GAME_SYSTEM_MARK);
    leave_only(game_world_manager(world)->memory, extra);
}

static int close_world(UNUSED void **state)
{
    weft_world_validate(game_world_manager(world));
    game_world_destroy(world);
    free(memory);
    if (probe.errors)
        print_error("%s\n", probe.message);
    return probe.errors;
}

static void add_entities(int count)
{
    WeftEntity parent = WEFT_NO_ENTITY;
    for (int i = 0; i < count; i++) {
        WeftEntity entity = game_entity_add(world, weft_uuid_new());
        game_place_add(world, entity);
        game_label_set(world, entity, (GameLabel){"1234567", GAME_MOOD_CROSS});
        if (i % 64 == 0 && game_crown_count(world) < 5)
            game_crown_add(world, entity);
        game_child_of_link(world, entity, parent);
        game_beside_link(world, entity, parent);
        parent = entity;
    }
}

TEST(a_snapshot_of_a_full_world_fits)
{
    open_with(GAME_SNAPSHOT_BYTES);
    add_entities(CAPACITY);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    assert_true(game_update(world, 0));
    game_snapshot_destroy(snapshot);
}

TEST(a_snapshot_of_a_full_world_is_hashed_and_saved)
{
    open_with(GAME_SNAPSHOT_BYTES + GAME_WORLD_BYTES + GAME_SAVE_BYTES);
    add_entities(CAPACITY);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    uint64_t hash = 0;
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_snapshot_hash(snapshot, &hash), WEFT_OK);
    assert_int_equal(hash, game_world_hash(world));
    assert_int_equal(game_snapshot_save_memory(snapshot, &save), WEFT_OK);
    game_buffer_release(world, &save);
    game_snapshot_destroy(snapshot);
}

TEST(reserved_snapshots_and_saves_follow_a_growing_world)
{
    open_with(2 * GAME_SNAPSHOT_BYTES + GAME_SAVE_BYTES);
    WeftSnapshot *snapshots[] = {game_snapshot_create(world), game_snapshot_create(world)};
    WeftBuffer save = {0};
    assert_true(game_snapshot_reserve(world, snapshots[0]) && game_snapshot_reserve(world, snapshots[1]) &&
                game_buffer_reserve(world, &save));
    assert_int_equal(game_snapshot_restore(world, snapshots[0]), WEFT_ERROR_MISUSE);
    assert_one_error(probe, WEFT_ERROR_MISUSE, "never taken");
    for (int i = 0; i < 10; i++) {
        add_entities(CAPACITY / 10);
        assert_int_equal(game_snapshot_take(world, snapshots[i % 2]), WEFT_OK);
        assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    }
    game_snapshot_destroy(snapshots[0]);
    game_snapshot_destroy(snapshots[1]);
}

TEST(a_full_world_is_saved_and_loaded)
{
    open_with(GAME_SAVE_BYTES + GAME_LOAD_BYTES);
    add_entities(CAPACITY);
    assert_int_equal(game_world_save(world, "budgets.save"), WEFT_OK);
    assert_int_equal(game_world_load(world, "budgets.save"), WEFT_OK);
    assert_int_equal(game_entity_count(world), CAPACITY);
}

TEST(a_full_world_of_unlike_entities_is_compacted_again_and_again)
{
    open_with(GAME_COMPACT_BYTES);
    for (int round = 0; round < 3; round++) {
        WeftEntity parent = WEFT_NO_ENTITY;
        for (int i = 0; game_entity_count(world) < CAPACITY; i++) {
            WeftEntity entity = i % 3 ? game_tree_spawn(world, NULL) : game_entity_create(world);
            if (i % 7)
                game_label_add(world, entity);
            game_child_of_link(world, entity, parent);
            parent = i % 2 ? entity : parent;
        }
        assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
        game_label_remove_all(world, GAME_FAMILY_TREE);
    }
}

TEST(a_watch_of_every_entity_and_a_save_of_unread_changes_fit)
{
    open_with(GAME_WATCH_BYTES(GamePlace) + GAME_SAVE_BYTES);
    add_entities(CAPACITY);
    assert_true(game_update(world, 0));
    size_t count = 0;
    GAME_EACH_CHANGE (game_place_watch(world), Place, it) {
        game_place_set(world, it.entity, (GamePlace){1, 1});
        game_label_set(world, it.entity, (GameLabel){"7654321", GAME_MOOD_CALM});
        count++;
    }
    assert_int_equal(count, CAPACITY);
    WeftBuffer save = {0};
    assert_true(game_buffer_reserve(world, &save));
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    assert_true(save.size > GAME_SAVE_BYTES / 10 * 8);
}

TEST(a_buffer_creates_and_replaces_every_entity)
{
    open_with(GAME_BUFFER_BYTES + GAME_COMMANDS_BYTES(200, 0));
    game_system_remove(world, GAME_SYSTEM_DRAW);
    GameCommands *commands = game_commands_create(world);
    static WeftEntity made[CAPACITY];
    for (int i = 0; i < 3 * CAPACITY; i++) {
        game_entity_defer_destroy(commands, made[i % CAPACITY]);
        made[i % CAPACITY] = game_entity_defer_create(commands);
        game_commands_submit(commands);
        assert_true(i % 100 != 99 || game_update(world, 0));
    }
    assert_int_equal(game_entity_count(world), CAPACITY);
}

TEST(events_and_a_systems_commands_fit)
{
    open_with(GAME_EVENTS_BYTES(4097, GameHit) + GAME_COMMANDS_BYTES(CAPACITY, 0));
    game_system_add(world, GAME_SYSTEM_MARK);
    game_tree_spawn_many(world, NULL, CAPACITY, NULL);
    for (int i = 0; i < 4097; i++)
        assert_true(game_hit_emit(world, (GameHit){i}));
    assert_true(game_update(world, 0));
    assert_int_equal(game_label_count(world), CAPACITY);
}

TEST(workers_take_no_more_than_their_constant)
{
    for (unsigned threads = 2; threads <= 64; threads *= 2) {
        size_t bytes[2];
        for (unsigned with = 0; with < 2; with++) {
            probe = (Probe){0};
            WeftWorldDesc desc = probe_desc(&probe);
            desc.threads = with ? threads : 1;
            GameWorld *measured = game_world_create(&desc);
            game_tree_spawn_many(measured, NULL, CAPACITY, NULL);
            game_update(measured, 0);
            bytes[with] = probe.live_bytes;
            game_world_destroy(measured);
        }
        assert_in_range(bytes[1] - bytes[0], 1, GAME_THREADS_BYTES(threads));
    }
    open_with(4096);
}

TEST(the_constant_for_workers_allows_for_hundreds_of_systems)
{
    for (unsigned threads = 2; threads <= 8; threads *= 2) {
        size_t bytes[2];
        for (unsigned with = 0; with < 2; with++) {
            probe = (Probe){0};
            WeftWorldDesc desc = probe_desc(&probe);
            desc.threads = with ? threads : 1;
            CrowdWorld *measured = crowd_world_create_bare(&desc);
            bytes[with] = probe.live_bytes;
            crowd_world_destroy(measured);
        }
        assert_in_range(bytes[1] - bytes[0], 1, CROWD_THREADS_BYTES(threads));
    }
}

/* Checks the arena's tree: no two allocations overlap, and all that is released merges again. */
TEST(the_arena_gives_back_all_that_it_is_given)
{
    enum { ROOM = 1 << 20 };
    open_with(ROOM);
    WeftMemory *arena = game_world_manager(world)->memory;
    unsigned char *held[251] = {0};
    uint64_t seed = 9;
    for (int step = 0; step < 20000; step++) {
        uint32_t i = random_below(&seed, COUNT(held));
        assert_true(!held[i] || (held[i][0] == i && held[i][(size_t)i * 7] == i));
        weft_release(arena, held[i]);
        size_t align = (size_t)16 << random_below(&seed, 6);
        held[i] = weft_allocate(arena, (size_t)i * 7 + 1, align);
        assert_aligned(held[i], align);
        memset(held[i], (int)i, (size_t)i * 7 + 1);
    }
    for (size_t i = 0; i < COUNT(held); i++)
        weft_release(arena, held[i]);
    assert_non_null(weft_allocate(arena, ROOM - weft_overhead(16), 0));
}

TEST(a_load_has_room_for_many_moved_fields)
{
    static unsigned char room[MOVED_WORLD_BYTES + MOVED_SAVE_BYTES + MOVED_LOAD_BYTES];
    MovedWorld *moved = moved_world_create(&(WeftWorldDesc){.memory = room, .memory_size = sizeof room});
    leave_only(moved_world_manager(moved)->memory, sizeof room - MOVED_WORLD_BYTES);
    moved_part_add(moved, moved_entity_create(moved));
    assert_int_equal(moved_world_save(moved, "moved.save"), WEFT_OK);
    assert_int_equal(moved_world_load(moved, "moved.save"), WEFT_OK);
    moved_world_destroy(moved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_snapshot_of_a_full_world_fits, NULL, close_world),
        cmocka_unit_test_setup_teardown(a_snapshot_of_a_full_world_is_hashed_and_saved, NULL, close_world),
        cmocka_unit_test_setup_teardown(reserved_snapshots_and_saves_follow_a_growing_world, NULL,
                                        close_world),
        cmocka_unit_test_setup_teardown(a_full_world_is_saved_and_loaded, NULL, close_world),
        cmocka_unit_test_setup_teardown(a_full_world_of_unlike_entities_is_compacted_again_and_again, NULL,
                                        close_world),
        cmocka_unit_test_setup_teardown(a_watch_of_every_entity_and_a_save_of_unread_changes_fit, NULL,
                                        close_world),
        cmocka_unit_test_setup_teardown(a_buffer_creates_and_replaces_every_entity, NULL, close_world),
        cmocka_unit_test_setup_teardown(events_and_a_systems_commands_fit, NULL, close_world),
        cmocka_unit_test_setup_teardown(workers_take_no_more_than_their_constant, NULL, close_world),
        cmocka_unit_test(the_constant_for_workers_allows_for_hundreds_of_systems),
        cmocka_unit_test_setup_teardown(the_arena_gives_back_all_that_it_is_given, NULL, close_world),
        cmocka_unit_test(a_load_has_room_for_many_moved_fields),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
