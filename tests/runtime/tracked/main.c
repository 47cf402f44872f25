/* The calls of what is tracked. tests/runtime/model/twins compares all results with those of a schema without
 * the key. */
#include "game.weft.h"
#include "testing.h"

#include <weft/validate.h>

static Probe probe;
static GameWorld *world;
static WeftManager *manager;
static WeftEntity trees[200];
static size_t visits;
static GameHealth_Watch *watch_in_body;

GAME_SYSTEM(Notice, it)
{
    visits++;
}

GAME_SYSTEM(Cheat, it)
{
    game_score_defer_set(it.commands, (GameScore){.points = 9});
}

static size_t notice(void)
{
    visits = 0;
    assert_true(game_update(world, 1));
    return visits;
}

static size_t read_all(GameHealth_Watch *watch)
{
    size_t count = 0;
    GAME_EACH_CHANGE (watch, Health, it)
        count++;
    return count;
}

GAME_SYSTEM(Heal, it)
{
    for (int round = 0; round < 3; round++) {
        it.health->points++;
        visits += read_all(watch_in_body);
    }
    it.health->points++;
}

static int set_up(UNUSED void **state)
{
    probe = (Probe){0};
    WeftWorldDesc desc = probe_desc(&probe);
    manager = game_world_manager(world = game_world_create(&desc));
    game_tree_spawn_many(world, NULL, COUNT(trees), trees);
    return notice() != COUNT(trees);
}

static int tear_down(UNUSED void **state)
{
    game_world_destroy(world);
    return probe.errors || probe.live_bytes;
}

TEST(setting_the_same_value_is_no_change)
{
    game_health_set(world, trees[3], (GameHealth){0});
    game_health_set(world, trees[150], (GameHealth){1});
    assert_int_equal(notice(), 1);
    assert_int_equal(notice(), 0);
}

/* Only a write that breaks the rules can show where a reader has not looked. */
TEST(a_system_reads_no_unwritten_value_and_validation_reports_a_hidden_write)
{
    ((GameHealth *)game_health_get(world, trees[4]))->points = 7;
    game_health_set(world, trees[3], (GameHealth){1});
    assert_int_equal(notice(), 1);
    assert_false(weft_world_validate(manager));
    assert_one_error(probe, WEFT_ERROR_CORRUPT, "Health, which is tracked");
}

TEST(a_watch_reads_no_unwritten_value_and_validation_reports_a_hidden_write)
{
    GameHealth_Watch *watch = game_health_watch(world);
    assert_int_equal(read_all(watch), COUNT(trees));
    game_health_set(world, trees[4], (GameHealth){0});
    assert_int_equal(read_all(watch), 0);
    ((GameHealth *)game_health_get(world, trees[4]))->points = 7;
    assert_int_equal(read_all(watch), 0);
    assert_false(weft_world_validate(manager));
    assert_one_error(probe, WEFT_ERROR_CORRUPT, "a watch of Health");
}

TEST(a_watch_in_a_body_sees_each_write_through_the_row)
{
    read_all(watch_in_body = game_health_watch(world));
    game_hurt_add(world, trees[70]);
    visits = 0;
    assert_true(GAME_RUN_SYSTEM(world, Heal, 1));
    assert_int_equal(visits, 3);
    assert_int_equal(read_all(watch_in_body), 1);
}

TEST(by_name_a_get_counts_as_a_write_and_a_peek_does_not)
{
    ((GameHealth *)weft_component_get(manager, trees[1], GAME_COMPONENT_HEALTH))->points = 1;
    assert_int_equal(notice(), 1);
    ((GameHealth *)weft_component_peek(manager, trees[2], GAME_COMPONENT_HEALTH))->points = 1;
    assert_int_equal(notice(), 0);
    assert_null(weft_component_peek(manager, trees[2], GAME_COMPONENT_PATH));
    assert_ptr_equal(weft_singleton_peek(manager, weft_singleton_find(manager, "Score")),
                     game_score_get(world));
    assert_null(weft_singleton_peek(manager, WEFT_NO_SINGLETON));
}

TEST(put_replaces_an_item_and_adds_none)
{
    assert_false(game_path_put(world, trees[0], 0, 5));
    assert_false(game_path_has(world, trees[0]));
    assert_true(game_path_assign(world, trees[0], (int32_t[]){1, 2, 3}, 3));
    assert_true(game_path_put(world, trees[0], 1, 5));
    assert_false(game_path_put(world, trees[0], 3, 6));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "at index 3, as it has 3 items");
    assert_int_equal(game_path_get(world, trees[0])->count, 3);
    assert_memory_equal(game_path_get(world, trees[0])->items, ((int32_t[]){1, 5, 3}), 3 * sizeof(int32_t));
}

TEST(deferred_puts_and_sets_apply_in_order_with_their_handles_resolved)
{
    GameCommands *commands = game_commands_create(world);
    WeftEntity deferred = game_entity_defer_create(commands);
    game_score_defer_set(commands, (GameScore){4, deferred});
    game_tiles_defer_assign(commands, NULL, 3);
    game_tiles_defer_put(commands, 2, 8);
    game_path_defer_push(commands, deferred, 1);
    game_path_defer_put(commands, deferred, 0, 2);
    game_commands_submit(commands);
    assert_int_equal(game_score_get(world)->points, 0);
    notice();
    assert_int_equal(game_score_get(world)->points, 4);
    assert_int_equal(game_path_get(world, game_score_get(world)->leader)->items[0], 2);
    assert_memory_equal(game_tiles_get(world)->items, ((uint16_t[]){0, 0, 8}), 3 * sizeof(uint16_t));
}

TEST(those_commands_can_be_recorded_by_name)
{
    WeftCommands *commands = weft_commands_create(manager);
    WeftSingletonId score = weft_singleton_find(manager, "Score"),
                    tiles = weft_singleton_find(manager, "Tiles");
    game_tiles_resize(world, 2);
    game_path_resize(world, trees[0], 2);
    assert_true(weft_singleton_defer_set(commands, score, &(GameScore){.points = 3}));
    assert_true(weft_singleton_defer_put(commands, tiles, 1, &(uint16_t){4}));
    assert_true(weft_component_defer_put(commands, trees[0], GAME_COMPONENT_PATH, 1, &(int32_t){5}));
    assert_false(weft_singleton_defer_set(commands, tiles, game_tiles_get(world)));
    assert_false(weft_singleton_defer_set(commands, score, NULL));
    assert_false(weft_singleton_defer_put(commands, score, 0, &(uint16_t){4}));
    assert_false(weft_component_defer_put(commands, trees[0], GAME_COMPONENT_HEALTH, 0, &(int32_t){5}));
    weft_commands_submit(commands);
    notice();
    assert_int_equal(game_score_get(world)->points, 3);
    assert_int_equal(game_tiles_get(world)->items[1], 4);
    assert_int_equal(game_path_get(world, trees[0])->items[1], 5);
}

TEST(a_local_system_cannot_defer_a_write_to_a_singleton_of_the_state)
{
    assert_false(game_phase_run(world, GAME_PHASE_DRAW, 1));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "cannot change Score");
    assert_int_equal(game_score_get(world)->points, 0);
}

TEST(the_budgets_hold_a_full_world_and_its_compaction)
{
    WeftWorldDesc desc = {.user = &probe, .on_error = probe_on_error};
    desc.memory = malloc(desc.memory_size = GAME_WORLD_BYTES + GAME_COMPACT_BYTES);
    GameWorld *full = game_world_create(&desc);
    assert_int_equal(game_tree_spawn_many(full, NULL, 5000, NULL), 5000);
    assert_int_equal(game_path_add_all(full, GAME_FAMILY_TREE), 5000);
    assert_int_equal(game_hurt_add_all(full, GAME_FAMILY_TREE), 5000);
    assert_true(game_update(full, 1));
    assert_int_equal(game_world_compact(full, NULL, NULL), WEFT_OK);
    assert_valid(game_world_manager(full), probe);
    game_world_destroy(full);
    free(desc.memory);
}

/* Whichever call fails, the system and the watch come to each tree exactly once. */
TEST(no_change_is_lost_when_an_allocation_fails)
{
    for (size_t refused = 1;; refused++) {
        Probe starved = {.fail_at = refused};
        WeftWorldDesc desc = probe_desc(&starved);
        GameWorld *other = game_world_create(&desc);
        GameHealth_Watch *watch = other ? game_health_watch(other) : NULL;
        size_t made = 0, reported = 0;
        visits = 0;
        for (int round = 0; watch && round < 4; round++) {
            made += game_tree_spawn_many(other, NULL, round < 2 ? 150 : 0, NULL);
            game_update(other, 1);
            reported += read_all(watch);
            if (round == 1)
                game_world_compact(other, NULL, NULL);
            assert_valid(game_world_manager(other), starved);
        }
        assert_int_equal(visits, made);
        assert_int_equal(reported, made);
        game_world_destroy(other);
        assert_int_equal(starved.live_bytes, 0);
        if (!starved.refusals)
            break;
    }
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(setting_the_same_value_is_no_change),
        CASE(a_system_reads_no_unwritten_value_and_validation_reports_a_hidden_write),
        CASE(a_watch_reads_no_unwritten_value_and_validation_reports_a_hidden_write),
        CASE(a_watch_in_a_body_sees_each_write_through_the_row),
        CASE(by_name_a_get_counts_as_a_write_and_a_peek_does_not),
        CASE(put_replaces_an_item_and_adds_none),
        CASE(deferred_puts_and_sets_apply_in_order_with_their_handles_resolved),
        CASE(those_commands_can_be_recorded_by_name),
        CASE(a_local_system_cannot_defer_a_write_to_a_singleton_of_the_state),
        CASE(the_budgets_hold_a_full_world_and_its_compaction),
        CASE(no_change_is_lost_when_an_allocation_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
