/* Under random play, a world that was restored or loaded goes on as the original does. */
#include "fixture.h"
#include "later.weft.h"

enum { ROUNDS = 40, MOVES = 150 };

static void count_in(UNUSED GameWorld *changed, UNUSED WeftEntity entity, void *count)
{
    ++*(long *)count;
}

static void count_out(UNUSED GameWorld *changed, UNUSED WeftEntity entity, void *count)
{
    --*(long *)count;
}

static void play_in_lockstep(uint64_t seed, bool by_save)
{
    long told = 0;
    WeftListenerId listener = game_health_listen(other, &(GameListener){count_in, count_out, &told, 0});
    Player player = {.seed = seed, .with_hooks = by_save};
    for (int round = 0; round < ROUNDS; round++) {
        if (by_save) {
            copy_by_save(world, other);
        } else {
            assert_ok(game_snapshot_take(world, snapshot));
            assert_ok(game_snapshot_restore(other, snapshot));
            told = (long)game_health_count(other);
        }
        assert_same_state(world, other);
        Player follower = player;
        scene_play(world, &player, MOVES);
        scene_play(other, &follower, MOVES);
        assert_int_equal(player.seen, follower.seen);
        assert_int_equal(told, game_health_count(other));
        assert_same_state(world, other);

        /* The follower strays, by a little or by a lot. */
        follower.seed++;
        scene_play(other, &follower, round % 2 ? round % 3 : 1000);
        assert_int_equal(game_world_diff(world, other, NULL),
                         game_world_hash(world) != game_world_hash(other));
        if (round % 16 == 15)
            game_world_clear(world);
    }
    game_listener_remove(other, listener);
}

TEST(a_restored_world_goes_on_as_the_original)
{
    play_in_lockstep(11, false);
}

TEST(a_loaded_world_goes_on_as_the_original)
{
    play_in_lockstep(12, true);
}

TEST(diff_and_hash_agree_after_any_one_move)
{
    Player player = {.seed = 13};
    int differences = 0;
    for (int round = 0; round < 600; round++) {
        assert_ok(game_snapshot_take(world, snapshot));
        assert_ok(game_snapshot_restore(other, snapshot));
        scene_play(world, &player, 1);
        bool differ = game_world_diff(world, other, NULL);
        assert_int_equal(differ, game_world_hash(world) != game_world_hash(other));
        differences += differ;
    }
    assert_in_range(differences, 100, 500);
}

enum { CROWD = 15000 };

/* A long chain of links, with thinned stretches and empty ones of more than 64 blocks. */
static void fill_unevenly(LaterWorld *large, uint64_t seed)
{
    static WeftEntity crowd[CROWD];
    later_vessel_spawn_many(large, NULL, CROWD, crowd);
    size_t gap = random_below(&seed, CROWD);
    WeftEntity last = WEFT_NO_ENTITY;
    for (size_t i = 0; i < CROWD; i++) {
        if (i - gap < 5000 || random_below(&seed, CROWD) < i) {
            later_entity_destroy(large, crowd[i]);
            continue;
        }
        later_position_get(large, crowd[i])->x = (float)random_below(&seed, 1000);
        if (random_below(&seed, 100) == 0)
            later_life_add(large, crowd[i])->shield = (int32_t)i;
        later_part_of_link(large, crowd[i], last);
        last = crowd[i];
    }
}

TEST(a_large_uneven_world_replaces_another)
{
    WeftWorldDesc desc = fixture_desc();
    for (uint64_t by_save = 0; by_save < 2; by_save++) {
        LaterWorld *from = later_world_create(&desc);
        LaterWorld *to = later_world_create(&desc);
        WeftSnapshot *large = later_snapshot_create(from);
        fill_unevenly(from, 1 + by_save);
        fill_unevenly(to, 2 - by_save);
        assert_ok(by_save ? later_world_save_memory(from, &save) : later_snapshot_take(from, large));
        assert_ok(by_save ? later_world_load_memory(to, save.data, save.size)
                          : later_snapshot_restore(to, large));
        assert_false(later_world_diff(from, to, NULL));
        assert_int_equal(later_life_count(from), later_life_count(to));
        fill_unevenly(from, 3);
        fill_unevenly(to, 3);
        assert_int_equal(later_world_hash(from), later_world_hash(to));
        later_snapshot_destroy(large);
        later_world_destroy(from);
        later_world_destroy(to);
    }
}

int test_lockstep(void)
{
    const struct CMUnitTest tests[] = {
        STATE_TEST(a_restored_world_goes_on_as_the_original),
        STATE_TEST(a_loaded_world_goes_on_as_the_original),
        STATE_TEST(diff_and_hash_agree_after_any_one_move),
        STATE_TEST(a_large_uneven_world_replaces_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
