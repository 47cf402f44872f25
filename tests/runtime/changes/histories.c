/* Random histories with rollback, loads and compaction. Memo is the naive form of what Notice has seen, and a
 * table that only a watch writes is the naive form of Health. */
#include "fixture.h"

enum { MOST = 400 };

static uint64_t seed;
static struct {
    WeftEntity entity;
    int32_t points;
} table[4 * MOST];
static size_t table_size;

static size_t row_of(WeftEntity entity)
{
    size_t row = 0;
    while (row < table_size && table[row].entity != entity)
        row++;
    return row;
}

static void follow_watch(GameHealth_Watch *watch, size_t most)
{
    GAME_EACH_CHANGE (watch, Health, it) {
        size_t row = row_of(it.entity);
        assert_int_equal(it.old != NULL, row < table_size);
        assert_true(!it.old || (it.old->points == table[row].points &&
                                (!it.health || it.health->points != it.old->points)));
        table_size += !it.old;
        table[row].entity = it.entity;
        if (it.health)
            table[row].points = it.health->points;
        else
            table[row] = table[--table_size];
        if (!--most)
            return;
    }
    assert_int_equal(table_size, game_health_count(world));
    for (size_t row = 0; row < table_size; row++)
        assert_int_equal(game_health_get(world, table[row].entity)->points, table[row].points);
}

static void follow_move(UNUSED GameWorld *owner, WeftEntity from, WeftEntity to, UNUSED void *user)
{
    table[row_of(from)].entity = to;
}

static void check_against_memo(GameNotice_SystemRow it)
{
    const GameMemo *memo = game_memo_get(it.world, it.entity);
    assert_int_equal(it.old.health != NULL, memo != NULL);
    assert_true(!memo || (memo->points == it.old.health->points && memo->points != it.health->points));
    game_memo_set(it.world, it.entity, (GameMemo){it.health->points});
}

static void run_notice(void)
{
    VISITS(Notice);
    GAME_EACH (world, Health, it)
        assert_true(game_asleep_has(world, it.entity) ||
                    game_memo_get_or(world, it.entity, (GameMemo){-1}).points == it.health->points);
}

static void change_some(void)
{
    uint32_t rarity = 7 + random_below(&seed, 200);
    GAME_EACH (world, Copy, it) {
        uint32_t choice = random_below(&seed, rarity);
        if (choice < 2)
            game_health_set(world, it.entity, (GameHealth){(int32_t)random_below(&seed, 3)});
        else if (choice == 2 && game_health_remove(world, it.entity))
            game_memo_remove(world, it.entity);
        else if (choice == 3 && !game_asleep_remove(world, it.entity))
            game_asleep_add(world, it.entity);
        else if (choice == 4)
            game_body_add(world, it.entity);
        else if (choice == 5 || choice == 6)
            game_entity_destroy(world, it.entity);
    }
    if (game_entity_count(world) < MOST - 40)
        game_unit_spawn_many(world, NULL, random_below(&seed, 40), NULL);
}

static void play(void)
{
    GameHealth_Watch *watch = game_health_watch(world);
    WeftSnapshot *snapshot = game_snapshot_create(world);
    WeftBuffer save = {0};
    game_snapshot_take(world, snapshot);
    game_world_save_memory(world, &save);
    table_size = 0;
    for (int step = 0; step < 1500; step++) {
        uint32_t choice = random_below(&seed, 20);
        if (choice == 0)
            game_snapshot_take(world, snapshot);
        else if (choice == 1)
            game_snapshot_restore(world, snapshot);
        else if (choice == 2)
            game_world_save_memory(world, &save);
        else if (choice == 3)
            game_world_load_memory(world, save.data, save.size);
        else if (choice < 8)
            follow_watch(watch, choice < 6 ? SIZE_MAX : 20);
        else if (choice < 11)
            run_notice();
        else
            change_some();
        /* The table could not tell a dead entity from a moved one that gets its handle. */
        if (choice == 4)
            game_world_compact(world, follow_move, NULL);
        assert_valid(game_world_manager(world), probe);
        assert_int_equal(probe.errors, 0);
    }
    game_snapshot_destroy(snapshot);
    game_buffer_release(world, &save);
}

TEST(random_histories_agree_with_the_naive_forms)
{
    on_notice = check_against_memo;
    seed = 1;
    play();
}

TEST(they_do_in_fixed_memory_too)
{
    static unsigned char memory[GAME_WORLD_BYTES + GAME_SNAPSHOT_BYTES + GAME_SAVE_BYTES + GAME_LOAD_BYTES +
                                GAME_COMPACT_BYTES + 2 * GAME_WATCH_BYTES(GameHealth)];
    game_world_destroy(world);
    world = game_world_create(&(WeftWorldDesc){
        .memory = memory, .memory_size = sizeof memory, .user = &probe, .on_error = probe_on_error});
    seed = 2;
    play();
}

int test_histories(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_histories_agree_with_the_naive_forms),
        WORLD_TEST(they_do_in_fixed_memory_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
