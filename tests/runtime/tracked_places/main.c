/* Indexes by place over tracked components, each beside a twin over an untracked one. */
#include "game.weft.h"
#include "modules/places/places.h"
#include "world_fixture.h"

#include <math.h>

enum { RING = 5 };

static uint64_t seed;
static bool refreshes_in_body;
static int side; /* of the square that new points lie in */
static float drift;

/* Each depends on the order of the results. */
#define DEFINE_RESULTS(function, Flat, flat)                                                               \
    static uint64_t function(const Game##Flat##_Map *map, float x, float y, float radius)                  \
    {                                                                                                      \
        uint64_t sum = game_##flat##_nearest(map, x, y, INFINITY, WEFT_NO_ENTITY);                         \
        GAME_EACH_NEAR (map, Flat, it, x, y, radius)                                                       \
            sum = sum * 31 + it.entity + (uint64_t)(it.distance_squared < 1e9F ? it.distance_squared : 0); \
        GAME_EACH_IN_BOX (map, Flat, it, x - radius, y, x + radius, y + 3)                                 \
            sum = sum * 31 + it.entity;                                                                    \
        return sum;                                                                                        \
    }
DEFINE_RESULTS(tracked_results, Near, near)
DEFINE_RESULTS(plain_results, NearTwin, near_twin)

GAME_SYSTEM(Walk, it)
{
    it.twin->x = it.spot->x += 0.75F;
    if (refreshes_in_body)
        assert_true(game_near_refresh(it.world) && game_near_twin_refresh(it.world));
    it.twin->y = it.spot->y -= 0.5F;
}

GAME_SYSTEM(Glide, it)
{
    it.twin->y = it.spot->y += 1.25F;
}

GAME_SYSTEM(Look, it)
{
    it.seen->tracked = tracked_results(it.near_map, it.spot->x, it.spot->y, 5);
    it.seen->plain = plain_results(it.near_twin_map, it.spot->x, it.spot->y, 5);
}

GAME_SYSTEM(Draw, it)
{
    assert_int_equal(tracked_results(it.near_map, 0, 0, 1e6F), plain_results(it.near_twin_map, 0, 0, 1e6F));
}

static bool has_pages(const GameWorld *searched)
{
    const WeftPicture *picture = (const WeftPicture *)game_near_map(searched);
    return picture->page_bits < picture->bucket_bits;
}

static float coordinate(void)
{
    return drift + (float)random_below(&seed, (uint32_t)side * 4) / 4;
}

static void put(WeftEntity entity, float x, float y)
{
    int16_t z = (int16_t)random_below(&seed, 8);
    assert_true(game_spot_set(world, entity, (GameSpot){x, y}) &&
                game_level_set(world, entity, (GameLevel){z}) &&
                game_twin_set(world, entity, (GameTwin){x, y, z}));
}

static WeftEntity put_anywhere(WeftEntity entity)
{
    float x = coordinate();
    put(entity, x, coordinate());
    return entity;
}

static void populate(int count)
{
    for (int i = 0; i < count; i++)
        put_anywhere(game_entity_create(world));
}

static WeftEntity anyone(void)
{
    size_t left = random_below(&seed, (uint32_t)game_entity_count(world));
    GAME_EACH_SPAN (world, Twin, span) {
        if (left < span.count)
            return span.entities[left];
        left -= span.count;
    }
    return put_anywhere(game_entity_create(world));
}

static void refresh(GameWorld *refreshed)
{
    assert_true(game_near_refresh(refreshed) && game_near_twin_refresh(refreshed) &&
                game_space_refresh(refreshed) && game_space_twin_refresh(refreshed));
}

static void check_twins(GameWorld *searched)
{
    static const float radii[] = {1, 4, 11, 1e6F};
    for (size_t i = 0; i < COUNT(radii); i++) {
        float x = coordinate();
        float y = coordinate();
        assert_int_equal(tracked_results(game_near_map(searched), x, y, radii[i]),
                         plain_results(game_near_twin_map(searched), x, y, radii[i]));
        uint64_t sums[2] = {0, 0};
        GAME_EACH_NEAR (game_space_map(searched), Space, it, x, y, 3, radii[i])
            sums[0] = sums[0] * 31 + it.entity;
        GAME_EACH_NEAR (game_space_twin_map(searched), SpaceTwin, it, x, y, 3, radii[i])
            sums[1] = sums[1] * 31 + it.entity;
        assert_int_equal(sums[0], sums[1]);
    }
}

static void refresh_and_check(void)
{
    refresh(world);
    check_twins(world);
    float x = coordinate();
    float y = coordinate();
    WeftEntity sum = 0;
    GAME_EACH (world, Spot, it) {
        if (it.spot->x >= x && it.spot->x <= x + 9 && it.spot->y >= y && it.spot->y <= y + 9 &&
            !game_ghost_has(world, it.entity))
            sum += it.entity * it.entity;
    }
    GAME_EACH_IN_BOX (game_near_map(world), Near, it, x, y, x + 9, y + 9)
        sum -= it.entity * it.entity;
    assert_int_equal(sum, 0);
}

static void edit(void)
{
    static const float odd[] = {NAN, INFINITY, -1e20F, -0.0F};
    WeftEntity entity = anyone();
    GameTwin twin = *game_twin_get(world, entity);
    switch (random_below(&seed, 12)) {
    case 0:
        game_entity_destroy(world, entity);
        break;
    case 1:
        game_entity_destroy(world, entity);
        populate(2);
        break;
    case 2:
        assert_true(game_ghost_remove(world, entity) || game_ghost_add(world, entity));
        break;
    case 3:
        assert_true(game_spot_remove(world, entity) && game_twin_remove(world, entity));
        break;
    case 4:
        put(entity, odd[random_below(&seed, COUNT(odd))], twin.y);
        break;
    case 5:
        put(entity, twin.x, twin.y);
        break;
    case 6:
        put(entity, twin.x + 0.25F, twin.y);
        break;
    default:
        put_anywhere(entity);
    }
}

static void begin(uint64_t first_seed, int square, int count)
{
    seed = first_seed;
    side = square;
    drift = 0;
    refreshes_in_body = false;
    populate(count);
    refresh(world);
}

static void make_world(WeftWorldDesc desc)
{
    game_world_destroy(world);
    world = game_world_create(&desc);
    assert_non_null(world);
}

static void update(void)
{
    assert_true(game_update(world, 0));
    GAME_EACH (world, Seen, it)
        assert_int_equal(it.seen->tracked, it.seen->plain);
}

static void jump(GameWorld *other, WeftSnapshot *const *ring)
{
    WeftSnapshot *snapshot = ring[random_below(&seed, RING)];
    WeftBuffer save = {0};
    switch (random_below(&seed, 40)) {
    case 0:
        assert_int_equal(game_world_compact(world, NULL, NULL), WEFT_OK);
        break;
    case 1:
        assert_int_equal(game_world_save_memory(world, &save), WEFT_OK);
        assert_int_equal(game_world_load_memory(world, save.data, save.size), WEFT_OK);
        game_buffer_release(world, &save);
        break;
    case 2:
    case 3:
        assert_int_equal(game_snapshot_restore(other, snapshot), WEFT_OK);
        check_twins(other);
        assert_true(game_update(other, 0));
        assert_int_equal(game_snapshot_take(other, ring[random_below(&seed, RING)]), WEFT_OK);
        break;
    case 4:
        assert_int_equal(game_snapshot_save_memory(snapshot, &save), WEFT_OK);
        assert_int_equal(game_world_load_memory(other, save.data, save.size), WEFT_OK);
        check_twins(other);
        game_buffer_release(other, &save);
        break;
    case 5:
        GAME_EACH (world, Spot, it)
            put_anywhere(it.entity);
        break;
    default:
        if (random_below(&seed, 3))
            assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
        else
            assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    }
}

static void play(uint64_t first_seed, int count, int frames)
{
    begin(first_seed, 60, count);
    for (int i = 0; i < 4; i++)
        assert_true(game_walks_add(world, anyone()) && game_glides_add(world, anyone()));
    assert_true(game_seen_add(world, anyone()) && game_seen_add(world, anyone()));
    GameWorld *other = game_world_create(NULL);
    WeftSnapshot *ring[RING];
    for (int i = 0; i < RING; i++) {
        ring[i] = game_snapshot_create(other);
        assert_int_equal(game_snapshot_take(world, ring[i]), WEFT_OK);
    }
    int paged = 0;
    for (int frame = 0; frame < frames; frame++) {
        for (size_t edits = random_below(&seed, 6); edits > 0; edits--)
            edit();
        refreshes_in_body = frame % 16 == 0;
        if (frame % 2)
            refresh_and_check();
        else
            update();
        if (frame % 3 == 0)
            edit();
        jump(other, ring);
        check_twins(world);
        paged += has_pages(world);
        if (frame % 8 == 0)
            assert_valid(game_world_manager(world), probe);
    }
    assert_in_range(paged, frames / 4, frames - 1);
    for (int i = 0; i < RING; i++)
        game_snapshot_destroy(ring[i]);
    game_world_destroy(other);
}

/* The number of points crosses 256, and that of blocks 64. */
TEST(results_and_their_order_are_those_of_an_untracked_twin)
{
    play(1, 250, 900);
    WeftWorldDesc desc = probe_desc(&probe);
    desc.threads = 3;
    make_world(desc);
    play(2, 4090, 120);
}

TEST(the_budget_for_fixed_memory_is_enough)
{
    static unsigned char memory[GAME_WORLD_BYTES + GAME_SNAPSHOT_BYTES];
    make_world((WeftWorldDesc){
        .memory = memory, .memory_size = sizeof memory, .on_error = probe_on_error, .user = &probe});
    begin(3, 100, 6000);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    for (int frame = 0; frame < 4; frame++) {
        assert_int_equal(game_snapshot_take(world, snapshot), WEFT_OK);
        put_anywhere(anyone());
        refresh_and_check();
    }
    assert_true(has_pages(world));
    assert_int_equal(game_snapshot_restore(world, snapshot), WEFT_OK);
    check_twins(world);
    game_snapshot_destroy(snapshot);
}

TEST(a_crowd_in_one_cell_may_grow_and_scatter)
{
    begin(4, 1, 500);
    for (int frame = 0; frame < 120; frame++) {
        side = frame < 60 ? 1 : 30;
        populate(frame < 60 ? 4 : 0);
        for (int i = 0; i < (frame % 20 ? 3 : 100); i++)
            put_anywhere(anyone());
        refresh_and_check();
    }
    assert_valid(game_world_manager(world), probe);
}

TEST(crowded_cells_get_shorter_pages_and_the_same_results)
{
    begin(6, 30, 3000);
    for (int frame = 0; frame < 30; frame++) {
        for (int i = 0; i < 20; i++)
            put_anywhere(anyone());
        refresh_and_check();
        assert_in_range(((const WeftPicture *)game_near_map(world))->page_bits, 3, 6);
    }
}

TEST(a_steady_drift_keeps_its_pages_and_needs_no_memory)
{
    begin(5, 12, 600);
    put_anywhere(anyone());
    refresh(world);
    probe.refuse_all = true;
    for (int frame = 0; frame < 300; frame++) {
        drift += 0.5F;
        for (int i = 0; i < 12; i++)
            put_anywhere(anyone());
        refresh_and_check();
        assert_true(has_pages(world));
    }
    assert_int_equal(probe.refusals, 0);
    assert_valid(game_world_manager(world), probe);
}

TEST(a_failed_refresh_keeps_the_old_picture_while_the_world_grows)
{
    begin(6, 40, 100);
    size_t failures = 0;
    while (game_entity_count(world) < 1100) {
        populate(9);
        for (size_t nth = 1;; nth++, failures++) {
            probe.fail_at = probe.allocations + nth;
            if (game_near_refresh(world))
                break;
            assert_one_error(probe, WEFT_ERROR_MEMORY, "Near");
            check_twins(world);
        }
        probe.fail_at = 0;
        refresh_and_check();
    }
    assert_true(failures > 8 && has_pages(world));
}

TEST(a_refresh_that_finds_nothing_new_still_ends_open_loops)
{
    begin(7, 10, 200);
    for (int writes = 0; writes < 2; writes++) {
        int visits = 0;
        GAME_EACH_NEAR (game_near_map(world), Near, it, 5, 5, 100) {
            visits++;
            assert_true(game_near_refresh(world));
        }
        assert_int_equal(visits, 1);
        put_anywhere(anyone());
        refresh(world);
    }
}

static unsigned asked[6400];

static bool is_rare(WeftEntity entity, UNUSED void *user)
{
    assert_int_equal(asked[weft_slot(entity)]++, 0);
    return weft_slot(entity) % 97 == 0;
}

static WeftEntity nearest_by_scan(float x, float y, float z, bool rare, bool deep)
{
    WeftEntity best = WEFT_NO_ENTITY;
    double least = 0;
    GAME_EACH (world, Twin, it) {
        double gaps[] = {(double)it.twin->x - (double)x, (double)it.twin->y - (double)y,
                         deep ? (double)it.twin->z - (double)z : 0};
        double distance = gaps[0] * gaps[0] + gaps[1] * gaps[1] + gaps[2] * gaps[2];
        if ((!rare || weft_slot(it.entity) % 97 == 0) && (!best || distance < least)) {
            best = it.entity;
            least = distance;
        }
    }
    return best;
}

static float far_away(void)
{
    float steps = (float)random_below(&seed, 41) - 20;
    return steps * (random_below(&seed, 2) ? 40 : 4096);
}

TEST(strays_get_islands_and_change_no_result)
{
    enum { STRAYS = 6, ROUNDS = 600 };
    begin(8, 60, 1000);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftEntity strays[STRAYS];
    int with_islands = 0;
    for (size_t i = 0; i < STRAYS; i++)
        strays[i] = put_anywhere(game_entity_create(world));
    game_ghost_remove_all(world, GAME_FAMILY_GHOST);
    for (int round = 0; round < ROUNDS; round++) {
        float x = far_away();
        if (round % 8 == 0)
            put(strays[round / 8 % STRAYS], x, far_away());
        put_anywhere(anyone());
        refresh(world);
        if (round % 20 == 0)
            game_snapshot_take(world, snapshot);
        if (round % 50 == 49)
            game_snapshot_restore(world, snapshot);
        assert_valid(game_world_manager(world), probe);
        with_islands += ((const WeftPicture *)game_near_map(world))->islands->count &&
                        ((const WeftPicture *)game_near_twin_map(world))->islands->count;
        x = round % 3 ? far_away() : coordinate();
        float y = round % 2 ? far_away() : coordinate();
        WeftEntity nearest = nearest_by_scan(x, y, 0, false, false);
        assert_int_equal(game_near_nearest(game_near_map(world), x, y, INFINITY, 0), nearest);
        assert_int_equal(game_near_twin_nearest(game_near_twin_map(world), x, y, INFINITY, 0), nearest);
        assert_int_equal(game_space_nearest(game_space_map(world), x, y, 3, INFINITY, 0),
                         nearest_by_scan(x, y, 3, false, true));
        memset(asked, 0, sizeof asked);
        assert_int_equal(game_near_nearest_where(game_near_map(world), x, y, INFINITY, is_rare, NULL),
                         nearest_by_scan(x, y, 0, true, false));
    }
    assert_true(with_islands > ROUNDS / 2);
    game_snapshot_destroy(snapshot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(results_and_their_order_are_those_of_an_untracked_twin),
        WORLD_TEST(the_budget_for_fixed_memory_is_enough),
        WORLD_TEST(a_crowd_in_one_cell_may_grow_and_scatter),
        WORLD_TEST(crowded_cells_get_shorter_pages_and_the_same_results),
        WORLD_TEST(a_steady_drift_keeps_its_pages_and_needs_no_memory),
        WORLD_TEST(a_failed_refresh_keeps_the_old_picture_while_the_world_grows),
        WORLD_TEST(a_refresh_that_finds_nothing_new_still_ends_open_loops),
        WORLD_TEST(strays_get_islands_and_change_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
