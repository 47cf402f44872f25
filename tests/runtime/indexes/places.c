#include "game.weft.h"
#include "world_fixture.h"

#include <math.h>

static WeftEntity at(float x, float y)
{
    WeftEntity entity = game_entity_create(world);
    game_position_set(world, entity, (GamePosition){x, y});
    return entity;
}

static size_t count_near(float x, float y, float radius)
{
    size_t count = 0;
    GAME_EACH_NEAR (game_near_map(world), Near, it, x, y, radius)
        count++;
    return count;
}

static float awkward_number(uint64_t *seed)
{
    static const float odd[] = {0,      -0.0F,         4,     -4,     8,        1e-30F,    1e9F, -1e9F,
                                262144, 4294967296.0F, 3e38F, -3e38F, INFINITY, -INFINITY, NAN};
    if (random_below(seed, 8) == 0)
        return odd[random_below(seed, COUNT(odd))];
    return (float)random_below(seed, 160) / 2 - 40;
}

/* Stored, so that no target keeps more precision than the index does. */
static double squared(double x, double y, double z)
{
    volatile double sum = x * x + y * y + z * z;
    return sum;
}

typedef struct Asked {
    bool slots[4096];
    size_t count;
} Asked;

static bool is_chosen(WeftEntity entity)
{
    return weft_slot(entity) % 7 == 3;
}

static bool ask(WeftEntity entity, void *user)
{
    Asked *asked = user;
    assert_false(asked->slots[weft_slot(entity)]);
    asked->slots[weft_slot(entity)] = true;
    asked->count++;
    return is_chosen(entity);
}

static void check_circle(float x, float y, float radius, WeftEntity except)
{
    WeftEntity sum = 0;
    WeftEntity nearest = WEFT_NO_ENTITY;
    WeftEntity chosen = WEFT_NO_ENTITY;
    double least = 0;
    double least_chosen = 0;
    GAME_EACH (world, Position, it) {
        double distance = squared((double)it.position->x - (double)x, (double)it.position->y - (double)y, 0);
        if (game_ghost_has(world, it.entity) || !(radius >= 0 && distance <= squared((double)radius, 0, 0)))
            continue;
        sum += it.entity * it.entity;
        if (it.entity != except && (!nearest || distance < least)) {
            nearest = it.entity;
            least = distance;
        }
        if (is_chosen(it.entity) && (!chosen || distance < least_chosen)) {
            chosen = it.entity;
            least_chosen = distance;
        }
    }
    GAME_EACH_NEAR (game_near_map(world), Near, it, x, y, radius)
        sum -= it.entity * it.entity;
    assert_int_equal(sum, 0);
    assert_int_equal(game_near_nearest(game_near_map(world), x, y, radius, except), nearest);
    assert_int_equal(game_near_nearest_where(game_near_map(world), x, y, radius, ask, &(Asked){0}), chosen);
}

static void check_box(float low_x, float low_y, float high_x, float high_y)
{
    WeftEntity sum = 0;
    GAME_EACH (world, Position, it) {
        if (!game_ghost_has(world, it.entity) && it.position->x >= low_x && it.position->x <= high_x &&
            it.position->y >= low_y && it.position->y <= high_y)
            sum += it.entity * it.entity;
    }
    GAME_EACH_IN_BOX (game_near_map(world), Near, it, low_x, low_y, high_x, high_y)
        sum -= it.entity * it.entity;
    assert_int_equal(sum, 0);
}

static void check_sphere(double x, double y, double z, double radius)
{
    WeftEntity sum = 0;
    GAME_EACH (world, Height, it) {
        const GamePosition *position = game_position_get(world, it.entity);
        if (radius >= 0 && squared((double)position->x - x, (double)position->y - y, it.height->z - z) <=
                               squared(radius, 0, 0))
            sum += it.entity * it.entity;
    }
    GAME_EACH_NEAR (game_space_map(world), Space, it, x, y, z, radius)
        sum -= it.entity * it.entity;
    assert_int_equal(sum, 0);
}

TEST(searches_equal_a_scan_wherever_the_points_are)
{
    uint64_t seed = 1;
    for (int round = 0; round < 12; round++) {
        WeftEntity last = WEFT_NO_ENTITY;
        for (int i = 0; i < round * round; i++) {
            float x = awkward_number(&seed);
            last = at(x, awkward_number(&seed));
            game_height_set(world, last, (GameHeight){(double)awkward_number(&seed) / 4});
            if (i % 9 == 8)
                game_ghost_add(world, last);
        }
        assert_true(game_near_refresh(world) && game_space_refresh(world));
        for (int query = 0; query < 300; query++) {
            float numbers[4];
            for (size_t i = 0; i < COUNT(numbers); i++)
                numbers[i] = awkward_number(&seed);
            check_circle(numbers[0], numbers[1], numbers[2] / 2, last);
            check_box(numbers[0], numbers[1], numbers[2], numbers[3]);
            check_sphere((double)numbers[0], (double)numbers[1], (double)numbers[2] / 4,
                         (double)numbers[3] / 4);
        }
    }
}

TEST(the_edge_counts_and_ties_go_to_the_first_in_loop_order)
{
    WeftEntity first = at(3, 4);
    WeftEntity second = at(-5, 0);
    at(0, -5);
    game_near_refresh(world);
    assert_int_equal(count_near(0, 0, 5), 3);
    assert_int_equal(count_near(0, 0, 4.999F), 0);
    assert_int_equal(count_near(3, 4, 0), 1);
    GAME_EACH_NEAR (game_near_map(world), Near, it, 0, 0, INFINITY)
        assert_exactly(it.distance_squared, 25);
    assert_int_equal(game_near_nearest(game_near_map(world), 0, 0, INFINITY, WEFT_NO_ENTITY), first);
    assert_int_equal(game_near_nearest(game_near_map(world), 0, 0, 5, first), second);
}

static bool count_and_accept(UNUSED WeftEntity entity, void *user)
{
    return ++*(size_t *)user;
}

TEST(the_nearest_is_found_from_far_outside)
{
    uint64_t seed = 9;
    for (int i = 0; i < 4000; i++) {
        float x = (float)random_below(&seed, 4000) / 16;
        at(x, (float)random_below(&seed, 4000) / 16);
    }
    assert_true(game_near_refresh(world));
    for (float away = 300; away < 1e30F; away *= 3) {
        for (int way = 0; way < 9; way++) {
            const float places[] = {-away, (float)random_below(&seed, 250), away};
            check_circle(places[way % 3], places[way / 3], way % 2 ? INFINITY : away * 1.3F, WEFT_NO_ENTITY);
        }
    }
    size_t asked = 0;
    WeftEntity found =
        game_near_nearest_where(game_near_map(world), 9000, 0, INFINITY, count_and_accept, &asked);
    assert_int_equal(found, game_near_nearest_where(game_near_map(world), 9000, 0, INFINITY, NULL, NULL));
    assert_in_range(asked, 1, 10);
}

TEST(a_system_with_no_members_takes_no_picture)
{
    WeftEntity entity = at(0, 0);
    assert_true(game_update(world, 0));
    assert_int_equal(count_near(0, 0, 1), 0);
    game_found_add(world, entity);
    assert_true(game_update(world, 0));
    assert_int_equal(count_near(0, 0, 1), 1);
}

TEST(a_picture_keeps_old_places_but_no_dead_entities)
{
    assert_int_equal(count_near(0, 0, INFINITY), 0);
    WeftEntity moves = at(1, 1);
    WeftEntity dies = at(2, 2);
    game_near_refresh(world);
    game_position_get(world, moves)->x = 100;
    game_entity_destroy(world, dies);
    at(2, 2);
    assert_int_equal(count_near(0, 0, 5), 1);
    assert_int_equal(game_near_nearest(game_near_map(world), 2, 2, 5, WEFT_NO_ENTITY), moves);
    probe.refuse_all = true;
    game_world_clear(world);
    assert_int_equal(count_near(0, 0, INFINITY), 0);
}

TEST(a_refresh_restore_load_or_compaction_ends_open_loops)
{
    at(0, 0);
    at(1, 0);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    game_snapshot_take(world, snapshot);
    game_world_save_memory(world, &save);
    for (int way = 0; way < 4; way++) {
        game_near_refresh(world);
        int visits = 0;
        GAME_EACH_NEAR (game_near_map(world), Near, it, 0, 0, 2) {
            visits++;
            assert_true(way == 0   ? game_near_refresh(world)
                        : way == 1 ? game_snapshot_restore(world, snapshot) == WEFT_OK
                        : way == 2 ? game_world_load_memory(world, save.data, save.size) == WEFT_OK
                                   : game_world_compact(world, NULL, NULL) == WEFT_OK);
        }
        assert_int_equal(visits, 1);
        assert_int_equal(count_near(0, 0, 2), way % 3 ? 0 : 2);
    }
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

/* Depends on the order of the results. */
static uint64_t results_of(const GameWorld *searched, float radius)
{
    uint64_t sum = 0;
    GAME_EACH_NEAR (game_near_map(searched), Near, it, 10, 10, radius)
        sum = sum * 31 + it.entity + (uint64_t)it.distance_squared;
    GAME_EACH_NEAR (game_space_map(searched), Space, it, 10, 10, 0, (double)radius)
        sum = sum * 31 + it.entity + (uint64_t)it.distance_squared;
    return sum;
}

TEST(a_restored_or_loaded_world_searches_the_picture_that_the_original_had)
{
    uint64_t seed = 3;
    for (int i = 0; i < 300; i++) {
        float x = i % 3 ? NAN : (float)random_below(&seed, 40);
        game_height_set(world, at(x, (float)random_below(&seed, 40)), (GameHeight){0.1 * i / 100});
    }
    assert_true(game_near_refresh(world) && game_space_refresh(world));
    GAME_EACH (world, Position, it) {
        it.position->x = 500;
        if (random_below(&seed, 4) == 0)
            game_entity_destroy(world, it.entity);
    }
    uint64_t close_by = results_of(world, 6), all = results_of(world, 1000);
    assert_true(close_by != 0 && close_by != all);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
    assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
    GameWorld *other = game_world_create(NULL);
    for (int way = 0; way < 4; way++) {
        GameWorld *into = way % 2 ? other : world;
        assert_true(game_near_refresh(into));
        assert_int_equal(way < 2 ? game_snapshot_restore(into, snapshot)
                                 : game_world_load_memory(into, save.data, save.size),
                         WEFT_OK);
        assert_int_equal(results_of(into, 6), close_by);
        assert_int_equal(results_of(into, 1000), all);
        assert_valid(game_world_manager(into), probe);
    }
    game_world_destroy(other);
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

TEST(a_save_without_the_picture_gets_a_new_one)
{
    WeftEntity entity = at(1, 1);
    WeftBuffer part = {0};
    assert_int_equal(game_world_save_entities(world, &entity, 1, &part), WEFT_OK);
    assert_int_equal(game_world_load_memory(world, part.data, part.size), WEFT_OK);
    assert_int_equal(count_near(0, 0, 2), 1);
    game_buffer_release(world, &part);
}

TEST(searches_cross_the_borders_of_regions)
{
    const float border = 4 * WEFT_REGION / 2.0F;
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i++) {
        float x = (i % 2 ? border : -border) + (float)random_below(&seed, 80) - 40;
        at(x, border + (float)random_below(&seed, 80) - 40);
    }
    game_near_refresh(world);
    for (int i = 0; i < 200; i++) {
        float x = (i % 2 ? border : -border) + (float)random_below(&seed, 40) - 20;
        check_circle(x, border + (float)random_below(&seed, 40) - 20, (float)(i % 30), WEFT_NO_ENTITY);
    }
    check_box(-border - 9, border, border + 9, border + 1);
}

TEST(rooms_at_any_regular_distance_spread_over_the_buckets)
{
    static const double distances[] = {4096, 46368, 65536, 832040, 1 << 20};
    for (size_t way = 0; way < 3 * COUNT(distances); way++) {
        game_world_clear(world);
        for (int room = 0; room < 512; room++) {
            double point[3] = {0, 0, 0};
            point[way % 3] = 3 * distances[way / 3] * room;
            game_height_set(world, at((float)point[0], (float)point[1]), (GameHeight){point[2]});
        }
        assert_true(game_space_refresh(world));
        const WeftPicture *picture = (const WeftPicture *)game_space_map(world);
        for (uint32_t bucket = 0; bucket < 1U << picture->bucket_bits; bucket++)
            assert_in_range(picture->starts[bucket + 1] - picture->starts[bucket], 0, 10);
    }
}

TEST(a_failed_refresh_keeps_the_old_picture_and_calls_the_system_off)
{
    WeftEntity seeker = at(0, 0);
    game_found_add(world, seeker);
    assert_true(game_update(world, 0));
    for (int i = 0; i < 100; i++)
        at(1, 1);
    for (size_t nth = 2; nth > 0; nth--) {
        probe.fail_at = probe.allocations + nth;
        assert_false(game_update(world, 0));
        assert_one_error(probe, WEFT_ERROR_MEMORY, "Near");
        assert_int_equal(count_near(0, 0, 5), 1);
    }
    assert_true(game_update(world, 0));
    assert_int_equal(game_found_get(world, seeker)->others, 101);
}

static uint64_t play(unsigned threads)
{
    game_world_destroy(world);
    WeftWorldDesc desc = probe_desc(&probe);
    desc.threads = threads;
    world = game_world_create(&desc);
    uint64_t seed = 7;
    game_wall_spawn(world, &(GameWall){{1, 2}});
    for (int i = 0; i < 3000; i++) {
        float x = (float)random_below(&seed, 200);
        game_found_add(world, at(x, (float)random_below(&seed, 200)));
    }
    for (int frame = 0; frame < 4; frame++)
        assert_true(game_update(world, 0.25F));
    size_t warm = probe.allocations;
    game_update(world, 0.25F);
    assert_true(threads > 1 || probe.allocations == warm);
    game_near_refresh(world);
    GAME_EACH (world, Found, it) {
        const GamePosition *position = game_position_get(world, it.entity);
        assert_int_equal(it.found->others, count_near(position->x, position->y, 5));
        assert_int_equal(it.found->on_tile, 21);
    }
    return game_world_hash(world);
}

TEST(a_system_sees_what_the_one_before_it_wrote_on_any_number_of_threads)
{
    assert_int_equal(play(1), play(4));
}

int test_places(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(searches_equal_a_scan_wherever_the_points_are),
        WORLD_TEST(the_edge_counts_and_ties_go_to_the_first_in_loop_order),
        WORLD_TEST(the_nearest_is_found_from_far_outside),
        WORLD_TEST(a_system_with_no_members_takes_no_picture),
        WORLD_TEST(a_picture_keeps_old_places_but_no_dead_entities),
        WORLD_TEST(a_refresh_restore_load_or_compaction_ends_open_loops),
        WORLD_TEST(a_restored_or_loaded_world_searches_the_picture_that_the_original_had),
        WORLD_TEST(a_save_without_the_picture_gets_a_new_one),
        WORLD_TEST(searches_cross_the_borders_of_regions),
        WORLD_TEST(rooms_at_any_regular_distance_spread_over_the_buckets),
        WORLD_TEST(a_failed_refresh_keeps_the_old_picture_and_calls_the_system_off),
        WORLD_TEST(a_system_sees_what_the_one_before_it_wrote_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
