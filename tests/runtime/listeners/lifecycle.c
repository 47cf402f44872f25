#include "script.h"
#include "world_fixture.h"

static void listen_to_all(void)
{
    static Ear ear = {.label = ""};
    ear_listen(world, WEFT_NO_FAMILY, &ear);
}

TEST(spawn_runs_hooks_on_create_and_listeners_and_destroy_runs_them_backwards)
{
    listen_to_all();
    WeftEntity ship = spawn_ship(world, 'a');
    assert_trace(probe, "attach1 play2 create +a");
    game_entity_destroy(world, ship);
    assert_trace(probe, "-a destroy:a detach1 stop2");
}

TEST(on_create_gets_the_defaults_in_place_of_null)
{
    assert_int_equal(game_ship_spawn_many(world, NULL, 2, NULL), 2);
    assert_trace(probe, "attach1 play2 create attach1 play2 create");
}

TEST(a_refused_creation_runs_detach_hooks_and_nothing_else)
{
    listen_to_all();
    GameShip ship = game_ship_default();
    ship.args.refuse = true;
    assert_int_equal(game_ship_spawn(world, &ship), WEFT_NO_ENTITY);
    assert_trace(probe, "attach1 play2 create detach1 stop2");
    assert_int_equal(game_ship_spawn_many(world, &ship, 3, NULL), 0);
    assert_int_equal(game_entity_count(world), 0);
    probe.trace[0] = 0;
    game_entity_destroy(world, spawn_ship(world, 'b'));
    assert_trace(probe, "attach1 play2 create +b -b destroy:b detach1 stop2");
}

TEST(spawn_many_lists_only_those_that_survived)
{
    WeftEntity made[3] = {0};
    script.create = destroy_it;
    assert_int_equal(game_ship_spawn_many(world, NULL, 3, made), 2);
    assert_true(game_ship_has(world, made[0]) && game_ship_has(world, made[1]));
}

static void spawn_an_escort(GameWorld *given, UNUSED WeftEntity entity)
{
    assert_true(game_entity_alive(given, spawn_mover(given, 'e')));
    probe_note(&probe, "done");
}

TEST(listeners_wait_for_on_create_and_hooks_wait_for_what_on_destroy_causes)
{
    listen_to_all();
    script = (Script){.create = spawn_an_escort, .destroy = spawn_an_escort};
    game_entity_destroy(world, spawn_ship(world, 'a'));
    assert_trace(probe, "attach1 play2 create done +a +e -a destroy:a done +e detach1 stop2");
}

static void check_the_type(GameWorld *given, WeftEntity entity)
{
    assert_false(game_entity_alive(given, entity));
    assert_int_equal(game_entity_type(given, entity), GAME_TYPE_SHIP);
}

TEST(on_destroy_runs_once_and_knows_the_type_even_as_the_world_ends)
{
    spawn_ship(world, 'a');
    script.destroy = check_the_type;
    game_world_destroy(world);
    world = NULL;
    assert_trace(probe, "attach1 play2 create destroy:a detach1 stop2");
}

TEST(on_update_is_a_system_after_the_declared_ones_of_its_priority)
{
    spawn_ship(world, 'a');
    spawn_mover(world, 'm');
    spawn_ship(world, 'b');
    probe.trace[0] = 0;
    game_update(world, 2);
    assert_trace(probe, "steer update:a:2 update:b:2 draw");
    game_system_remove(world, GAME_SYSTEM_SHIP_UPDATE);
    game_update(world, 2);
    assert_trace(probe, "steer draw");
}

TEST(a_bare_world_runs_listeners_but_no_hook_or_callback)
{
    static Ear ear = {.label = ""};
    WeftWorldDesc desc = probe_desc(&probe);
    GameWorld *bare = game_world_create_bare(&desc);
    ear_listen(bare, GAME_FAMILY_SHIP, &ear);
    game_sprite_set(bare, spawn_ship(bare, 'a'), (GameSprite){2});
    game_update(bare, 1);
    game_world_destroy(bare);
    assert_trace(probe, "+a -a");
}

int test_lifecycle(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(spawn_runs_hooks_on_create_and_listeners_and_destroy_runs_them_backwards),
        WORLD_TEST(on_create_gets_the_defaults_in_place_of_null),
        WORLD_TEST(a_refused_creation_runs_detach_hooks_and_nothing_else),
        WORLD_TEST(spawn_many_lists_only_those_that_survived),
        WORLD_TEST(listeners_wait_for_on_create_and_hooks_wait_for_what_on_destroy_causes),
        WORLD_TEST(on_destroy_runs_once_and_knows_the_type_even_as_the_world_ends),
        WORLD_TEST(on_update_is_a_system_after_the_declared_ones_of_its_priority),
        WORLD_TEST(a_bare_world_runs_listeners_but_no_hook_or_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
