/* Hooks, on_create, its refusals, and listeners. */
#include "fixture.h"

static void note_call(GameWorld *owner, const char *name, WeftEntity entity)
{
    assert_false(game_world_loading(owner));
    probe_note(&probe, "%s#%lu", name, (unsigned long)(entity >> WEFT_SLOT_BITS));
}

static void note_added(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    note_call(owner, "added", entity);
}

static void note_removed(GameWorld *owner, WeftEntity entity, UNUSED void *user)
{
    note_call(owner, "removed", entity);
}

static void start_noting(void)
{
    open_scene("level.scene");
    on_call = note_call;
    game_enemy_listen(world, &(GameListener){.added = note_added, .removed = note_removed});
}

static void note_values(GameWorld *owner, UNUSED WeftEntity entity, const GameEnemy *values)
{
    const GameHealth *leader = game_health_get(owner, values->args.leader);
    probe_note(&probe, "%d/%d/%d", values->health.points, values->args.wave, leader ? leader->points : 0);
}

TEST(on_create_gets_the_values_and_args_once_all_are_there)
{
    open_scene("level.scene");
    on_values = note_values;
    spawn("Squad");
    assert_trace(probe, "3/2/8 3/1/0 3/1/0 8/1/0");
}

TEST(a_refusal_removes_a_tree_and_the_rest_stay)
{
    start_noting();
    WeftEntity squad = spawn("Squad");
    assert_trace(probe, "attach#1 attach#2 attach#3 attach#4 attach#5 create#1 create#2 create#3 create#5 "
                        "added#1 added#2 added#5 detach#4 detach#3");
    assert_int_equal(game_entity_tree(world, squad, NULL, 0), 3);
    assert_int_equal(game_entity_count(world), 3);
}

TEST(a_refused_root_gives_none_and_no_listener_hears)
{
    start_noting();
    assert_exactly(spawn("Coward"), WEFT_NO_ENTITY);
    assert_trace(probe, "attach#1 attach#2 attach#3 attach#4 attach#5 create#1 "
                        "detach#2 detach#4 detach#3 detach#5 detach#1");
    assert_int_equal(game_entity_count(world), 0);
}

TEST(one_that_was_created_before_a_refusal_took_it_gets_on_destroy)
{
    start_noting();
    assert_true(game_entity_alive(world, spawn("Late")));
    assert_trace(probe, "attach#2 attach#3 create#2 create#3 destroy#2 detach#2 detach#3");
}

TEST(find_gives_none_for_a_refused_tree)
{
    place("level.scene");
    assert_exactly(find("deserter"), WEFT_NO_ENTITY);
    assert_exactly(find("deserter/pet"), WEFT_NO_ENTITY);
    assert_true(find("guard") != WEFT_NO_ENTITY);
}

static void close_it(UNUSED GameWorld *owner, UNUSED const char *name, UNUSED WeftEntity entity)
{
    weft_scene_close(scene);
    scene = NULL;
}

TEST(a_callback_may_close_the_scene)
{
    open_scene("level.scene");
    on_call = close_it;
    on_values = note_values;
    assert_int_equal(game_entity_tree(world, spawn("Squad"), NULL, 0), 3);
    assert_null(scene);
    assert_trace(probe, "3/2/8 3/1/0 3/1/0 8/1/0");
}

static void spawn_goblin_for_leader(GameWorld *owner, WeftEntity entity, const GameEnemy *values)
{
    if (values->args.leader)
        assert_true(spawn("Goblin") != WEFT_NO_ENTITY);
    note_values(owner, entity, values);
}

TEST(on_create_may_spawn_a_prefab_and_keeps_its_values)
{
    open_scene("level.scene");
    on_values = spawn_goblin_for_leader;
    spawn("Squad");
    assert_trace(probe, "5/1/0 3/2/8 3/1/0 3/1/0 8/1/0");
}

static void find_player(UNUSED GameWorld *owner, UNUSED WeftEntity entity, UNUSED const GameEnemy *values)
{
    probe_note(&probe, "%d", find("player") && find("player") == game_score_get(world)->hero);
}

TEST(on_create_finds_the_scenes_entities_and_singletons)
{
    on_values = find_player;
    place("level.scene");
    assert_trace(probe, "1 1");
}

int test_callbacks(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(on_create_gets_the_values_and_args_once_all_are_there),
        SCENE_TEST(a_refusal_removes_a_tree_and_the_rest_stay),
        SCENE_TEST(a_refused_root_gives_none_and_no_listener_hears),
        SCENE_TEST(one_that_was_created_before_a_refusal_took_it_gets_on_destroy),
        SCENE_TEST(find_gives_none_for_a_refused_tree),
        SCENE_TEST(a_callback_may_close_the_scene),
        SCENE_TEST(on_create_may_spawn_a_prefab_and_keeps_its_values),
        SCENE_TEST(on_create_finds_the_scenes_entities_and_singletons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
