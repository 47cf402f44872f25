/* Snapshots of a world with `tracked`, which copy only what was written. */
#include "game.weft.h"
#include "world_fixture.h"

enum { RING = 5, KNOWN = 900 };

#define assert_ok(status) assert_string_equal(weft_status_name(status), "WEFT_OK")

GAME_SYSTEM(Drift, it)
{
    it.position->y++;
    if (it.route->count)
        it.route->items[it.route->count - 1]++;
}

GAME_SYSTEM(Survey, it)
{
    it.tally->sum += it.entity + it.route->count;
}

GAME_SYSTEM(Climb, it)
{
    it.tally->sum = it.tally->sum * 3 + it.entity;
}

GAME_SYSTEM(Draw, it)
{
}

static WeftEntity known[KNOWN];
static uint64_t seed;

static uint32_t roll(size_t bound)
{
    return random_below(&seed, bound);
}

static void edit_lists(GameWorld *own, WeftEntity entity)
{
    const GameRoute_View *route = (const GameRoute_View *)game_route_get(own, entity);
    size_t tiles = game_tiles_get(own)->count;
    switch (roll(8)) {
    case 0:
        game_route_resize(own, entity, roll(400));
        break;
    case 1:
        game_route_insert(own, entity, 0, seed);
        break;
    case 2:
        game_route_remove(own, entity);
        break;
    case 3:
        game_title_assign(own, entity, "a longer title", roll(14));
        break;
    case 4:
        game_tiles_resize(own, roll(3000));
        break;
    case 5:
        if (tiles)
            game_tiles_put(own, roll(tiles), (uint16_t)seed);
        break;
    default:
        if (route && route->count)
            game_route_put(own, entity, roll(route->count), seed);
    }
}

/* Some of these meet a limit, and fail. */
static void edit(GameWorld *own)
{
    WeftEntity *place = &known[roll(roll(2) ? KNOWN : 24)];
    WeftEntity entity = *place, other = known[roll(roll(2) ? KNOWN : 24)];
    GameChart chart = {{0}};
    chart.marks[roll(1100)] = 1;
    switch (roll(28)) {
    case 0:
        game_entity_destroy(own, entity);
        break;
    case 1:
        game_position_set(own, entity, (GamePosition){(int32_t)roll(3), 0});
        break;
    case 2:
        game_heat_set(own, entity, (GameHeat){(uint8_t)roll(3)});
        break;
    case 3:
        game_heat_remove(own, entity);
        break;
    case 4:
        game_chart_set(own, entity, chart);
        break;
    case 5:
        game_chart_remove(own, entity);
        break;
    case 6:
        game_team_set(own, entity, (GameTeam){(uint8_t)roll(4)});
        break;
    case 7:
        game_asleep_add(own, entity);
        break;
    case 8:
        game_asleep_remove(own, entity);
        break;
    case 9:
        game_pin_set(own, entity, (GamePin){other});
        break;
    case 10:
        game_child_of_link(own, entity, other);
        break;
    case 11:
        game_knows_link(own, entity, other);
        break;
    case 12:
        game_knows_unlink_all(own, entity);
        break;
    case 13:
        game_owes_set(own, entity, other, (GameOwes){(int32_t)roll(9)});
        break;
    case 14:
        game_weather_set(own, (GameWeather){(int32_t)roll(3)});
        break;
    case 15:
        game_update(own, 0);
        break;
    case 16:
    case 17:
    case 18:
    case 19:
    case 20:
        edit_lists(own, entity);
        break;
    default:
        if (!game_entity_alive(own, entity))
            *place = roll(4)   ? game_tree_spawn(own, NULL)
                     : roll(2) ? game_stove_spawn(own, NULL)
                               : game_entity_add(own, (WeftUuid){{1, (uint8_t)roll(200)}});
    }
    probe.errors = 0;
}

static void assert_same_bytes(const WeftBuffer *a, const WeftBuffer *b)
{
    assert_int_equal(a->size, b->size);
    assert_int_equal(memcmp(a->data, b->data, a->size), 0);
}

/* A snapshot, and the save that its world gave when it was taken. */
typedef struct Moment {
    WeftSnapshot *snapshot;
    WeftBuffer save;
} Moment;

static void take(GameWorld *own, Moment *moment, WeftBuffer *scratch)
{
    if (game_snapshot_take(own, moment->snapshot) == WEFT_OK) {
        assert_ok(game_world_save_memory(own, scratch));
        moment->save.data = memcpy(realloc(moment->save.data, scratch->size), scratch->data, scratch->size);
        moment->save.size = scratch->size;
    } else {
        assert_one_error(probe, WEFT_ERROR_MEMORY, "a snapshot");
    }
}

static void restore(GameWorld *own, const Moment *moment, WeftBuffer *scratch)
{
    uint64_t hash = game_world_hash(own);
    WeftStatus status = game_snapshot_restore(own, moment->snapshot);
    probe.refuse_all = false;
    assert_valid(game_world_manager(own), probe);
    if (status != WEFT_OK) {
        assert_one_error(probe, WEFT_ERROR_MEMORY, "restoring");
        assert_int_equal(game_world_hash(own), hash);
        return;
    }
    assert_ok(game_world_save_memory(own, scratch));
    assert_same_bytes(scratch, &moment->save);
}

/* Validation checks what a listener has been told. */
static void ignore(UNUSED GameWorld *own, UNUSED WeftEntity entity, UNUSED void *user)
{
}

/* Goes back and forth between the moments, in one world and now and then in the other. */
static void wander(GameWorld *worlds[2], WeftBuffer scratches[2], Moment *ring, int steps)
{
    WeftBuffer read = {0};
    for (int step = 0, which = 0; step < steps; step++) {
        which ^= !roll(30);
        GameWorld *own = worlds[which];
        Moment *moment = &ring[roll(RING)];
        for (uint32_t count = roll(8) ? roll(12) : roll(400); count; count--)
            edit(own);
        uint32_t choice = roll(100);
        if (choice < 55 || !moment->save.size) {
            take(own, moment, &scratches[which]);
        } else if (choice < 85) {
            probe.refuse_all = !roll(4);
            restore(own, moment, &scratches[which]);
        } else if (choice < 96) {
            assert_ok(game_snapshot_save_memory(moment->snapshot, &read));
            assert_same_bytes(&read, &moment->save);
        } else if (choice < 98) {
            assert_ok(game_world_compact(own, NULL, NULL));
        } else if (choice < 99) {
            assert_ok(game_world_load_memory(own, moment->save.data, moment->save.size));
        } else {
            game_world_clear(own);
        }
    }
    game_buffer_release(worlds[0], &read);
}

TEST(each_snapshot_holds_its_moment_whatever_came_between)
{
    size_t size = GAME_WORLD_BYTES + GAME_SAVE_BYTES + GAME_LOAD_BYTES + 2 * GAME_COMPACT_BYTES;
    WeftWorldDesc fixed = probe_desc(&probe);
    fixed.memory = malloc(size);
    fixed.memory_size = size;
    GameWorld *worlds[2] = {world, game_world_create(&fixed)};
    WeftBuffer scratches[2] = {{0}, {0}};
    Moment ring[RING] = {{0}};
    assert_true(game_buffer_reserve(worlds[1], &scratches[1]));
    for (size_t i = 0; i < RING; i++)
        ring[i].snapshot = game_snapshot_create(world);
    assert_true(game_snapshot_reserve(world, ring[0].snapshot));
    for (size_t i = 0; i < 2; i++) {
        game_asleep_listen(worlds[i], &(GameListener){.added = ignore});
        game_heat_listen(worlds[i], &(GameListener){.added = ignore});
    }
    seed = 1;
    wander(worlds, scratches, ring, 3000);
    for (size_t i = 0; i < RING; i++) {
        game_snapshot_destroy(ring[i].snapshot);
        free(ring[i].save.data);
    }
    game_buffer_release(worlds[0], &scratches[0]);
    game_world_destroy(worlds[1]);
    free(fixed.memory);
}

/* These two write behind the world's back. What a snapshot has not copied then shows. */

TEST(a_take_copies_only_what_was_written)
{
    WeftEntity trees[200];
    game_tree_spawn_many(world, NULL, COUNT(trees), trees);
    game_tiles_resize(world, 65536);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    assert_ok(game_snapshot_take(world, snapshot));
    ((GamePosition *)game_position_get(world, trees[150]))->x = 1;
    ((uint16_t *)game_tiles_get(world)->items)[30000] = 1;
    game_position_set(world, trees[7], (GamePosition){2, 0});
    game_tiles_put(world, 50000, 2);
    assert_ok(game_snapshot_take(world, snapshot));

    GameWorld *copy = game_world_create(NULL);
    assert_ok(game_snapshot_restore(copy, snapshot));
    assert_int_equal(game_position_get(copy, trees[150])->x, 0);
    assert_int_equal(game_tiles_get(copy)->items[30000], 0);
    assert_int_equal(game_position_get(copy, trees[7])->x, 2);
    assert_int_equal(game_tiles_get(copy)->items[50000], 2);
    game_world_destroy(copy);
    game_snapshot_destroy(snapshot);
}

TEST(a_restore_copies_only_what_was_written_since_the_last)
{
    WeftEntity trees[200];
    game_tree_spawn_many(world, NULL, COUNT(trees), trees);
    game_tiles_resize(world, 65536);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    assert_ok(game_snapshot_take(world, snapshot));
    game_position_set(world, trees[150], (GamePosition){3, 0});
    game_tiles_put(world, 30000, 3);
    assert_ok(game_snapshot_restore(world, snapshot));

    ((GamePosition *)game_position_get(world, trees[150]))->x = 1;
    ((uint16_t *)game_tiles_get(world)->items)[30000] = 1;
    game_position_set(world, trees[7], (GamePosition){2, 0});
    game_tiles_put(world, 50000, 2);
    assert_ok(game_snapshot_restore(world, snapshot));
    assert_int_equal(game_position_get(world, trees[150])->x, 1);
    assert_int_equal(game_tiles_get(world)->items[30000], 1);
    assert_int_equal(game_position_get(world, trees[7])->x, 0);
    assert_int_equal(game_tiles_get(world)->items[50000], 0);
    game_snapshot_destroy(snapshot);
}

TEST(local_data_leaves_an_entity_that_only_has_the_same_handle)
{
    WeftSnapshot *snapshots[3];
    WeftEntity tree = WEFT_NO_ENTITY, keeper = game_stove_spawn(world, NULL);
    for (size_t i = 0; i < COUNT(snapshots); i++) {
        snapshots[i] = game_snapshot_create(world);
        if (i) {
            assert_ok(game_snapshot_restore(world, snapshots[0]));
            tree = game_tree_spawn(world, NULL);
        }
        assert_ok(game_snapshot_take(world, snapshots[i]));
    }
    for (size_t round = 0; round < 4; round++) {
        assert_non_null(game_pin_set(world, tree, (GamePin){keeper}));
        assert_non_null(game_pin_set(world, keeper, (GamePin){tree}));
        assert_ok(game_snapshot_restore(world, snapshots[1 + round % 2]));
        assert_false(game_pin_has(world, tree));
        assert_int_equal(game_pinned_find(world, keeper), WEFT_NO_ENTITY);
        assert_int_equal(game_pinned_find(world, WEFT_NO_ENTITY), keeper);
    }
    for (size_t i = 0; i < COUNT(snapshots); i++)
        game_snapshot_destroy(snapshots[i]);
}

TEST(a_full_world_in_fixed_memory_fits_its_snapshot)
{
    size_t size = GAME_WORLD_BYTES + GAME_SNAPSHOT_BYTES;
    WeftWorldDesc desc = probe_desc(&probe);
    desc.memory = malloc(size);
    desc.memory_size = size;
    GameWorld *fixed = game_world_create(&desc);
    WeftSnapshot *snapshot = game_snapshot_create(fixed);
    assert_true(game_snapshot_reserve(fixed, snapshot) && game_tiles_resize(fixed, 65536));
    for (uint32_t i = 0; i < 700; i++) {
        WeftEntity entity = known[i] = game_entity_add(fixed, (WeftUuid){{1, (uint8_t)i, (uint8_t)(i >> 8)}});
        game_position_add(fixed, entity);
        game_heat_add(fixed, entity);
        game_team_add(fixed, entity);
        game_title_resize(fixed, entity, 20);
        if (i % 12 == 0)
            game_route_resize(fixed, entity, 500);
        if (i % 60 == 0)
            game_chart_add(fixed, entity);
        for (uint32_t back = 1; back <= 2 && back <= i; back++) {
            game_child_of_link(fixed, entity, known[i - back]);
            game_knows_link(fixed, entity, known[i - back]);
            game_owes_link(fixed, entity, known[i - back]);
        }
        if (i % 9 == 0 || i == 699)
            assert_true(game_update(fixed, 0) && game_snapshot_take(fixed, snapshot) == WEFT_OK);
    }
    uint64_t hash = game_world_hash(fixed);
    game_world_clear(fixed);
    assert_ok(game_snapshot_restore(fixed, snapshot));
    assert_int_equal(game_world_hash(fixed), hash);
    game_snapshot_destroy(snapshot);
    game_world_destroy(fixed);
    free(desc.memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(each_snapshot_holds_its_moment_whatever_came_between),
        WORLD_TEST(a_take_copies_only_what_was_written),
        WORLD_TEST(a_restore_copies_only_what_was_written_since_the_last),
        WORLD_TEST(local_data_leaves_an_entity_that_only_has_the_same_handle),
        WORLD_TEST(a_full_world_in_fixed_memory_fits_its_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
