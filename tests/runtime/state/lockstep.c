/* Under random play, a world that was restored or loaded goes on as the original does. */
#include "fixture.h"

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
    WeftListenerId listener = game_health_listen(other, &(GameListener){count_in, count_out, &told});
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

int test_lockstep(void)
{
    const struct CMUnitTest tests[] = {
        STATE_TEST(a_restored_world_goes_on_as_the_original),
        STATE_TEST(a_loaded_world_goes_on_as_the_original),
        STATE_TEST(diff_and_hash_agree_after_any_one_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
