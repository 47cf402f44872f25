#include "callbacks.h"
#include "game.weft.h"
#include "world_fixture.h"

DEFINE_CALLBACKS(game, Game, GAME)

static int told;

static void count_added(UNUSED GameWorld *given, UNUSED WeftEntity entity, UNUSED void *user)
{
    told++;
}

static void count_removed(UNUSED GameWorld *given, UNUSED WeftEntity entity, UNUSED void *user)
{
    told--;
}

static void idle(UNUSED GameWorld *given, UNUSED float dt, UNUSED void *user)
{
}

static const GameListener counter = {count_added, count_removed, NULL, 0};

/* A digest of all that the public API shows of the world. */
static uint64_t digest(void)
{
    WeftManager *manager = game_world_manager(world);
    uint64_t sum = game_entity_count(world) + (uint64_t)told * 1000;
    for (WeftFamilyId family = 1; weft_family_name(manager, family); family++)
        sum = sum * 31 + weft_family_count(manager, family) + weft_family_first(manager, family);
    for (WeftSystemId system = 1; weft_system_name(manager, system); system++)
        sum++;
    GAME_EACH (world, Position, it) {
        sum = sum * 31 + it.entity + (uint64_t)it.position->x + game_child_of_target(world, it.entity);
    }
    GAME_EACH_EVENT (world, Ping, it) {
        sum = sum * 31 + (uint64_t)it.ping->n;
    }
    return sum * 31 + (uint64_t)game_tally_get(world)->buffers;
}

enum { KINDS_OF_CALL = 11, ROUNDS = 70 };

static WeftEntity subject;

/* Every call that may allocate. */
static bool call(int kind, int round)
{
    static const WeftComponentId enemies = GAME_COMPONENT_ENEMIES;
    switch (kind) {
    case 0:
        return game_ship_spawn(world, &(GameShip){.position = {round, 0}});
    case 1:
        subject = game_entity_add(world, (WeftUuid){{1, (uint8_t)round}});
        return subject;
    case 2:
        return game_position_set(world, subject, (GamePosition){round, 1});
    case 3:
        return game_buffer_add(world, subject);
    case 4:
        return game_frozen_add(world, subject);
    case 5:
        return game_child_of_link(world, subject, game_ship_first(world));
    case 6:
        return game_dust_spawn_many(world, NULL, 1, NULL);
    case 7:
        return game_ping_emit(world, (GamePing){round});
    case 8:
        return round % 30 != 5 || game_entity_listen(world, &counter);
    case 9:
        return round % 30 || game_system_create(world, &(GameSystemDesc){.update = idle});
    default:
        if (round == 3)
            return weft_family_create(game_world_manager(world),
                                      &(WeftFamilyDesc){.all = &enemies, .all_count = 1});
        return round % 20 || game_update(world, 1);
    }
}

/* Makes each call, and a second time if it fails. Returns the digest of the world that comes of it. */
static uint64_t play(void)
{
    for (int step = 0; step < ROUNDS * KINDS_OF_CALL; step++) {
        /* No one call allocates more often than this. */
        bool at_risk = probe.fail_at && !probe.refusals && probe.fail_at < probe.allocations + 64;
        uint64_t before = at_risk ? digest() : 0;
        if (call(step % KINDS_OF_CALL, step / KINDS_OF_CALL))
            continue;
        assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
        assert_int_equal(digest(), before);
        assert_true(call(step % KINDS_OF_CALL, step / KINDS_OF_CALL));
    }
    return digest();
}

static void fail_each_allocation(GameWorld *(*create)(const WeftWorldDesc *))
{
    game_world_destroy(world);
    uint64_t expected = 0;
    size_t allocations = 0;
    for (size_t fail_at = 0; fail_at <= allocations; fail_at++) {
        probe = (Probe){.fail_at = fail_at};
        told = 0;
        WeftWorldDesc desc = probe_desc(&probe);
        world = create(&desc);
        if (!world) {
            assert_one_error(probe, WEFT_ERROR_MEMORY, "out of memory");
        } else if (fail_at) {
            assert_int_equal(play(), expected);
        } else {
            expected = play();
            allocations = probe.allocations;
        }
        game_world_destroy(world);
        world = NULL;
        assert_int_equal(probe.refusals, fail_at != 0);
        assert_int_equal(probe.errors, 0);
        assert_int_equal(probe.live_bytes, 0);
    }
    assert_true(allocations > 50);
}

TEST(whichever_allocation_fails_the_call_is_undone_and_can_be_repeated)
{
    fail_each_allocation(game_world_create);
}

TEST(a_failed_allocation_is_undone_where_the_first_callback_is_a_late_listener)
{
    fail_each_allocation(game_world_create_bare);
}

TEST(removing_destroying_and_notifying_need_no_memory)
{
    play();
    told = 0;
    size_t entities = game_entity_count(world);
    probe.refuse_all = true;
    GAME_EACH (world, Frozen, it) {
        assert_true(game_buffer_remove(world, it.entity) && game_frozen_remove(world, it.entity));
    }
    assert_true(game_entity_destroy(world, game_ship_first(world)));
    game_world_clear(world);
    assert_int_equal(-told, 3 * entities);
    assert_int_equal(probe.refusals, 0);
}

static void play_a_frame(int frame)
{
    for (int i = 0; i < 300; i++) {
        WeftEntity ship = game_ship_spawn(world, &(GameShip){.position = {i, frame * i % 17}});
        WeftEntity part =
            game_entity_add(world, (WeftUuid){{1, (uint8_t)frame, (uint8_t)i, (uint8_t)(i >> 8)}});
        game_child_of_link(world, part, ship);
        game_byte_add(world, part);
        game_ping_emit(world, (GamePing){i});
    }
    game_update(world, 1);
    game_ping_clear(world);
    GAME_EACH (world, Ship, it) {
        game_entity_destroy(world, it.entity);
    }
}

TEST(a_warm_frame_allocates_nothing)
{
    game_enemies_listen(world, &counter);
    play_a_frame(0);
    size_t allocations = probe.allocations;
    for (int frame = 1; frame < 20; frame++)
        play_a_frame(frame);
    assert_int_equal(probe.allocations, allocations);
    assert_int_equal(game_tally_get(world)->visits, 20 * 300);
}

TEST(an_empty_world_takes_under_32_kb)
{
    assert_in_range(probe.live_bytes, 1, 32000);
}

TEST(a_capacity_hint_makes_room_for_entities_at_once_and_is_no_limit)
{
    WeftWorldDesc desc = probe_desc(&probe);
    desc.capacity_hint = 10000;
    GameWorld *hinted = game_world_create(&desc);
    size_t allocations = probe.allocations;
    for (int i = 0; i < 10000; i++)
        game_entity_create(hinted);
    assert_int_equal(probe.allocations, allocations);
    assert_int_equal(game_marker_spawn_many(hinted, NULL, 500, NULL), 500);
    game_world_destroy(hinted);
}

TEST(a_world_holds_two_to_the_24_entities_and_no_more)
{
#ifndef NDEBUG
    skip(); /* slow unless optimised */
#endif
    size_t most = (size_t)1 << 24;
    game_world_destroy(world);
    world = game_world_create_bare(
        &(WeftWorldDesc){.user = &probe, .capacity_hint = most, .on_error = probe_on_error});
    assert_int_equal(game_marker_spawn_many(world, NULL, most - 1, NULL), most - 1);
    WeftEntity last = game_entity_create(world);
    assert_non_null(game_byte_add(world, last));
    assert_int_equal(game_byte_first(world), last);
    assert_int_equal(game_entity_create(world), WEFT_NO_ENTITY);
    assert_one_error(probe, WEFT_ERROR_CAPACITY, "capacity");
    game_entity_destroy(world, last);
    assert_int_not_equal(game_dust_spawn(world, NULL), WEFT_NO_ENTITY);
}

TEST(a_tag_takes_under_a_byte_for_each_entity)
{
    enum { ENTITIES = 64000 };
    game_marker_spawn_many(world, NULL, ENTITIES, NULL);
    size_t before = probe.live_bytes;
    GAME_EACH (world, Marker, it) {
        game_frozen_add(world, it.entity);
    }
    assert_int_equal(game_frozen_count(world), ENTITIES);
    assert_in_range(probe.live_bytes - before, 1, ENTITIES);
}

TEST(without_a_capacity_fixed_memory_holds_what_fits_and_then_fails_cleanly)
{
    static unsigned char memory[200000];
    WeftWorldDesc desc = probe_desc(&probe);
    desc.memory = memory;
    desc.memory_size = sizeof memory;
    size_t allocations = probe.allocations;
    GameWorld *small = game_world_create(&desc);
    size_t made = game_ship_spawn_many(small, NULL, 1000, NULL);
    assert_one_error(probe, WEFT_ERROR_MEMORY, "Bulk");
    assert_in_range(made, 128, 400);
    assert_int_equal(game_entity_count(small), made);
    game_world_clear(small);
    assert_int_equal(game_ship_spawn_many(small, NULL, made, NULL), made);
    game_world_destroy(small);
    assert_int_equal(probe.allocations, allocations);
}

int test_allocation(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(whichever_allocation_fails_the_call_is_undone_and_can_be_repeated),
        WORLD_TEST(a_failed_allocation_is_undone_where_the_first_callback_is_a_late_listener),
        WORLD_TEST(removing_destroying_and_notifying_need_no_memory),
        WORLD_TEST(a_warm_frame_allocates_nothing),
        WORLD_TEST(an_empty_world_takes_under_32_kb),
        WORLD_TEST(a_capacity_hint_makes_room_for_entities_at_once_and_is_no_limit),
        WORLD_TEST(a_world_holds_two_to_the_24_entities_and_no_more),
        WORLD_TEST(a_tag_takes_under_a_byte_for_each_entity),
        WORLD_TEST(without_a_capacity_fixed_memory_holds_what_fits_and_then_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
