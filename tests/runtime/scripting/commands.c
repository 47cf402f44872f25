/* Commands by name. */
#include "fixture.h"

static const int32_t steps[] = {4, 5, 6};
static const uint16_t lines[] = {7, 8};

static void record_typed(GameCommands *commands)
{
    WeftEntity a = game_orc_defer_spawn(commands, &(GameOrc){.position.x = 2});
    WeftEntity b = game_entity_defer_create(commands);
    WeftEntity c = game_entity_defer_create(commands);
    game_entity_defer_destroy(commands, game_entity_defer_create(commands));
    game_health_defer_set(commands, b, (GameHealth){3});
    game_health_defer_add(commands, c);
    game_frozen_defer_add(commands, b);
    game_angry_defer_add(commands, b);
    game_calm_defer_add(commands, c);
    game_mood_defer_remove(commands, c);
    game_position_defer_remove(commands, a);
    game_child_of_defer_link(commands, b, a);
    game_likes_defer_set(commands, a, b, (GameLikes){9});
    game_knows_defer_link(commands, a, b);
    game_knows_defer_link(commands, a, c);
    game_knows_defer_unlink(commands, a, b);
    game_path_defer_assign(commands, a, steps, 2);
    game_path_defer_push(commands, a, 6);
    game_path_defer_assign(commands, b, steps, 1);
    game_log_defer_assign(commands, lines, 1);
    game_log_defer_push(commands, 8);
    game_hit_defer_emit(commands, (GameHit){1, c});
}

/* Returns the orc. */
static WeftEntity record_by_name(WeftCommands *commands)
{
    WeftSingletonId log = weft_singleton_find(manager, "Log");
    WeftEntity a = weft_entity_defer_spawn(commands, GAME_COMPONENT_ORC, &(GameOrc){.position.x = 2});
    WeftEntity b = weft_entity_defer_create(commands);
    WeftEntity c = weft_entity_defer_create(commands);
    weft_entity_defer_destroy(commands, weft_entity_defer_create(commands));
    assert_true(weft_component_defer_set(commands, b, GAME_COMPONENT_HEALTH, &(GameHealth){3}));
    assert_true(weft_component_defer_set(commands, c, GAME_COMPONENT_HEALTH, NULL));
    assert_true(weft_component_defer_set(commands, b, GAME_COMPONENT_FROZEN, "ignored"));
    assert_true(weft_component_defer_set(commands, b, GAME_COMPONENT_ANGRY, NULL));
    assert_true(weft_component_defer_set(commands, c, GAME_COMPONENT_CALM, NULL));
    assert_true(weft_component_defer_remove(commands, c, GAME_COMPONENT_MOOD));
    assert_true(weft_component_defer_remove(commands, a, GAME_COMPONENT_POSITION));
    assert_true(weft_component_defer_set(commands, b, GAME_COMPONENT_CHILD_OF, &a));
    assert_true(weft_link_defer_remove(commands, GAME_COMPONENT_CHILD_OF, b, c));
    assert_true(weft_link_defer_set(commands, GAME_COMPONENT_LIKES, a, b, &(GameLikes){9}));
    assert_true(weft_link_defer_set(commands, GAME_COMPONENT_KNOWS, a, b, "ignored"));
    assert_true(weft_link_defer_set(commands, GAME_COMPONENT_KNOWS, a, c, NULL));
    assert_true(weft_link_defer_remove(commands, GAME_COMPONENT_KNOWS, a, b));
    assert_true(weft_component_defer_push(commands, a, GAME_COMPONENT_PATH, NULL, 5));
    assert_true(weft_component_defer_assign(commands, a, GAME_COMPONENT_PATH, steps, 1));
    assert_true(weft_component_defer_push(commands, a, GAME_COMPONENT_PATH, steps + 1, 2));
    assert_true(weft_component_defer_set(commands, b, GAME_COMPONENT_PATH, &(WeftList){(void *)steps, 1, 0}));
    assert_true(weft_singleton_defer_push(commands, log, NULL, 5));
    assert_true(weft_singleton_defer_assign(commands, log, lines, 1));
    assert_true(weft_singleton_defer_push(commands, log, lines + 1, 1));
    assert_true(weft_event_defer_emit(commands, GAME_EVENT_HIT, &(GameHit){1, c}));
    return a;
}

TEST(they_make_the_world_that_typed_commands_make)
{
    GameWorld *twin = game_world_create(NULL);
    GameCommands *typed = game_commands_create(twin);
    record_typed(typed);
    game_commands_submit(typed);
    game_update(twin, 0);

    WeftCommands *commands = weft_commands_create(manager);
    WeftEntity orc = record_by_name(commands);
    weft_commands_submit(commands);
    assert_true(weft_update(manager, 0));
    assert_int_equal(game_path_get(world, weft_commands_resolve(commands, orc))->count, 3);
    WeftDifference difference;
    if (game_world_diff(world, twin, &difference))
        fail_msg("%s", difference.text);
    weft_commands_destroy(commands);
    game_world_destroy(twin);
}

TEST(a_wrong_id_records_nothing)
{
    WeftEntity orc = game_orc_spawn(world, NULL);
    game_update(world, 0);
    uint64_t hash = game_world_hash(world);
    WeftCommands *commands = weft_commands_create(manager);
    const WeftComponentId no_value[] = {0,
                                        GAME_COMPONENT_ORC,
                                        GAME_COMPONENT_MOOD,
                                        GAME_COMPONENT_LIKES,
                                        GAME_COMPONENT_CHILD_OF,
                                        GAME_COMPONENT_MOOD + 1,
                                        UINT32_MAX};
    for (size_t i = 0; i < COUNT(no_value); i++) {
        assert_false(weft_component_defer_set(commands, orc, no_value[i], NULL));
        assert_false(weft_component_defer_push(commands, orc, no_value[i], steps, 1));
    }
    assert_false(weft_entity_defer_spawn(commands, GAME_COMPONENT_HEALTH, NULL));
    assert_false(weft_component_defer_remove(commands, orc, GAME_COMPONENT_ORC));
    assert_false(weft_component_defer_remove(commands, orc, 0));
    assert_false(weft_component_defer_assign(commands, orc, GAME_COMPONENT_HEALTH, steps, 1));
    assert_false(weft_link_defer_set(commands, GAME_COMPONENT_HEALTH, orc, orc, NULL));
    assert_false(weft_link_defer_remove(commands, GAME_COMPONENT_MOOD, orc, orc));
    assert_false(weft_singleton_defer_push(commands, weft_singleton_find(manager, "Score"), lines, 1));
    assert_false(weft_singleton_defer_assign(commands, 0, lines, 1));
    assert_false(weft_event_defer_emit(commands, 0, lines));
    assert_false(weft_event_defer_emit(commands, GAME_EVENT_HIT, NULL));
    weft_commands_submit(commands);
    assert_true(weft_update(manager, 0));
    assert_int_equal(game_world_hash(world), hash);
}

int test_commands(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(they_make_the_world_that_typed_commands_make),
        WORLD_TEST(a_wrong_id_records_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
