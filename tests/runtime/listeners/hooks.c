#include "script.h"
#include "world_fixture.h"

TEST(hooks_run_once_for_each_value_assigned_and_dropped)
{
    WeftEntity entity = game_entity_create(world);
    game_sprite_add(world, entity);
    game_sprite_add(world, entity);
    assert_trace(probe, "attach1");
    game_sprite_set(world, entity, (GameSprite){5});
    assert_trace(probe, "detach1 attach5");
    game_sprite_remove(world, entity);
    game_sprite_remove(world, entity);
    assert_trace(probe, "detach5");
    game_sprite_set(world, entity, (GameSprite){6});
    game_entity_destroy(world, entity);
    assert_trace(probe, "attach6 detach6");
}

TEST(clearing_and_destroying_the_world_detach_every_value)
{
    game_sprite_add(world, game_entity_create(world));
    game_world_clear(world);
    game_sound_add(world, game_entity_create(world));
    game_world_destroy(world);
    world = NULL;
    assert_trace(probe, "attach1 detach1 play2 stop2");
}

TEST(a_detach_hook_needs_no_attach_hook)
{
    WeftEntity entity = game_entity_create(world);
    game_handle_set(world, entity, (GameHandle){1});
    game_handle_set(world, entity, (GameHandle){2});
    game_entity_destroy(world, entity);
    assert_trace(probe, "close1 close2");
}

static void change_own_sprite(GameWorld *given, WeftEntity entity)
{
    assert_null(game_sprite_set(given, entity, (GameSprite){9}));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Sprite");
    assert_false(game_sprite_remove(given, entity));
    assert_one_error(probe, WEFT_ERROR_MISUSE, "Sprite");
}

TEST(setting_or_removing_a_component_from_its_own_hook_is_misuse)
{
    WeftEntity entity = game_entity_create(world);
    script = (Script){.sprite_attach = change_own_sprite, .sprite_detach = change_own_sprite};
    game_sprite_add(world, entity);
    assert_int_equal(game_sprite_set(world, entity, (GameSprite){2})->id, 2);
    assert_trace(probe, "attach1 detach1 attach2");
}

static void add_sound(GameWorld *given, WeftEntity entity)
{
    game_sound_set(given, entity, (GameSound){7});
    probe_note(&probe, "done");
}

TEST(the_misuse_is_noticed_through_another_components_hook)
{
    script = (Script){.sprite_attach = add_sound, .sound_attach = change_own_sprite};
    assert_non_null(game_sprite_add(world, game_entity_create(world)));
    assert_trace(probe, "attach1 play7 done");
}

static void give_another_a_sprite(GameWorld *given, UNUSED WeftEntity entity)
{
    assert_non_null(game_sprite_set(given, game_entity_create(given), (GameSprite){8}));
    probe_note(&probe, "done");
}

TEST(a_hook_may_give_the_same_component_to_another_entity)
{
    script.sprite_attach = give_another_a_sprite;
    game_sprite_add(world, game_entity_create(world));
    assert_trace(probe, "attach1 attach8 done");
}

TEST(hooks_pair_when_one_destroys_its_entity)
{
    script.sprite_attach = destroy_it;
    assert_null(game_sprite_add(world, game_entity_create(world)));
    assert_trace(probe, "attach1 detach1");

    WeftEntity entity = game_entity_create(world);
    game_sprite_add(world, entity);
    script.sprite_detach = destroy_it;
    assert_null(game_sprite_set(world, entity, (GameSprite){2}));
    assert_trace(probe, "attach1 detach1");

    script.sprite_attach = destroy_it;
    assert_int_equal(spawn_ship(world, 'a'), WEFT_NO_ENTITY);
    assert_trace(probe, "attach1 detach1");
}

TEST(hooks_pair_when_one_replaces_a_value_that_is_yet_to_be_attached)
{
    script.sprite_attach = add_sound;
    game_entity_destroy(world, spawn_ship(world, 'a'));
    assert_trace(probe, "attach1 play7 done create destroy:a detach1 stop7");
}

TEST(hooks_pair_when_a_listener_puts_back_what_was_removed)
{
    static Ear ear = {.label = "", .removed = add_sound};
    WeftEntity entity = game_entity_create(world);
    game_sound_add(world, entity);
    ear_listen(world, GAME_FAMILY_SOUND, &ear);
    game_sound_remove(world, entity);
    assert_trace(probe, "play2 -? stop2 play7 done +?");
}

int test_hooks(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(hooks_run_once_for_each_value_assigned_and_dropped),
        WORLD_TEST(clearing_and_destroying_the_world_detach_every_value),
        WORLD_TEST(a_detach_hook_needs_no_attach_hook),
        WORLD_TEST(setting_or_removing_a_component_from_its_own_hook_is_misuse),
        WORLD_TEST(the_misuse_is_noticed_through_another_components_hook),
        WORLD_TEST(a_hook_may_give_the_same_component_to_another_entity),
        WORLD_TEST(hooks_pair_when_one_destroys_its_entity),
        WORLD_TEST(hooks_pair_when_one_replaces_a_value_that_is_yet_to_be_attached),
        WORLD_TEST(hooks_pair_when_a_listener_puts_back_what_was_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
