/* A snapshot that another thread saves while the world's tables change. */
#include "shared.h"

#include <weft/port.h>

typedef struct Saver {
    WeftThread thread;
    const WeftSnapshot *snapshot;
    WeftBuffer expected;
    WeftBuffer written;
    int wrong;
} Saver;

static void save_again_and_again(void *argument)
{
    Saver *saver = argument;
    for (int i = 0; i < 20; i++)
        saver->wrong += game_snapshot_save_memory(saver->snapshot, &saver->written) != WEFT_OK ||
                        saver->written.size != saver->expected.size ||
                        memcmp(saver->written.data, saver->expected.data, saver->expected.size) != 0;
}

TEST(a_snapshot_is_saved_with_its_own_keys_while_rows_are_added_and_renamed)
{
    load_rules(world);
    WeftEntity carrier = make(world, "Carries{item: plank} Bag{items: [{item: timber}]}");
    WeftSnapshot *snapshot = game_snapshot_create(world);
    Saver saver = {.snapshot = snapshot};
    char keys[2][16] = {"plank"};
    for (int round = 0; round < 40; round++) {
        assert_int_equal(game_snapshot_take_for_save(world, snapshot), WEFT_OK);
        assert_int_equal(game_world_save_memory(world, &saver.expected), WEFT_OK);
        saver.thread = (WeftThread){.run = save_again_and_again, .argument = &saver};
        assert_true(weft_thread_start(&saver.thread));
        char added[16];
        snprintf(added, sizeof added, "new %d", round);
        snprintf(keys[1], sizeof keys[1], "board %d", round);
        assert_int_equal(LOAD_ITEMS(world, {.key = added}), WEFT_OK);
        assert_int_equal(LOAD_ITEMS(world, {.key = keys[1], .former = keys[0]}), WEFT_OK);
        assert_true(game_update(world, 0));
        weft_thread_join(&saver.thread);
        assert_int_equal(saver.wrong, 0);
        assert_int_equal(game_world_load_memory(world, saver.written.data, saver.written.size), WEFT_OK);
        assert_string_equal(game_item_key(world, game_carries_get(world, carrier)->item), keys[1]);
        memcpy(keys[0], keys[1], sizeof keys[0]);
    }
    game_buffer_release(world, &saver.expected);
    game_buffer_release(world, &saver.written);
    game_snapshot_destroy(snapshot);
}

int test_saving(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_snapshot_is_saved_with_its_own_keys_while_rows_are_added_and_renamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
