/* Few writes among so many entities that readers pass over long stretches, and fetch ahead. */
#include "game.weft.h"
#include "world_fixture.h"

enum { TREES = 270000, WRITES = 150 };

static WeftEntity trees[TREES];
static uint64_t seed = 1;

GAME_SYSTEM(Notice, it)
{
    it.noticed->here = it.health->points;
}

GAME_SYSTEM(NoticeOnThreads, it)
{
    it.noticed->on_threads = it.health->points;
}

/* A third of the writes change nothing, and some trees make way for new ones. */
static void write_some(size_t *written)
{
    for (size_t i = 0; i < WRITES; i++) {
        size_t tree = written[i] = i % 5 == 4 ? written[i - 1] ^ 1 : random_below(&seed, TREES);
        if (i % 16 == 0) {
            game_entity_destroy(world, trees[tree]);
            trees[tree] = game_tree_spawn(world, NULL);
        }
        int32_t points = game_health_get(world, trees[tree])->points + (int32_t)random_below(&seed, 3);
        assert_non_null(game_health_set(world, trees[tree], (GameHealth){points}));
    }
}

static uint64_t digest(WeftEntity entity, const GameHealth *health)
{
    return health ? entity * (2 * (uint64_t)health->points + 1) : 0;
}

/* Gives what those changes add to the sum of all digests. */
static uint64_t read_changes(GameHealth_Watch *watch, size_t most)
{
    uint64_t sum = 0;
    GAME_EACH_CHANGE (watch, Health, it) {
        assert_true(!it.old || !it.health || it.old->points != it.health->points);
        sum += digest(it.entity, it.health) - digest(it.entity, it.old);
        if (!--most)
            break;
    }
    return sum;
}

TEST(each_reader_finds_every_change_and_no_other)
{
    game_world_destroy(world);
    WeftWorldDesc desc = probe_desc(&probe);
    desc.threads = 2;
    world = game_world_create(&desc);
    assert_int_equal(game_tree_spawn_many(world, NULL, TREES, trees), TREES);
    GameHealth_Watch *watch = game_health_watch(world);
    uint64_t reported = 0;
    for (size_t frame = 0; frame < 12; frame++) {
        size_t written[WRITES];
        write_some(written);
        assert_true(game_update(world, 1));
        for (size_t i = 0; i < WRITES; i++) {
            int32_t points = game_health_get(world, trees[written[i]])->points;
            assert_int_equal(game_noticed_get(world, trees[written[i]])->here, points);
            assert_int_equal(game_noticed_get(world, trees[written[i]])->on_threads, points);
        }
        /* The next pass begins where this one is left. */
        reported += read_changes(watch, frame % 3 == 1 ? WRITES / 3 : SIZE_MAX);
        if (frame % 3 == 1)
            continue;
        uint64_t sum = 0;
        GAME_EACH (world, Health, it)
            sum += digest(it.entity, it.health);
        assert_int_equal(reported, sum);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {WORLD_TEST(each_reader_finds_every_change_and_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
