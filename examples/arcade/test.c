#include "game.h"
#include "history.h"
#include "testing.h"

#include <weft/scene.h>

/* Any change to the rules changes the hash. It must be the same on every platform. */
#define PINNED_HASH UINT64_C(0xc07f3a6643f707fe)

#define MIDGAME_SAVE "midgame.save"

enum { SEED = 1, MIDGAME = 170, HURRY = 180, END = 210, FIRST_TURRETS = 3 };

static ArcadeWorld *new_game(unsigned threads)
{
    ArcadeWorld *world = arcade_world_create(&(WeftWorldDesc){.threads = threads});
    assert_non_null(world);
    assert_true(game_open_scene(world, "arcade.scene"));
    game_start(world, SEED);
    arcade_controls_get(world)->pad.autopilot = true;
    return world;
}

static void end_game(ArcadeWorld *world)
{
    history_clear(world);
    game_close_scene(world);
    arcade_world_destroy(world);
}

/* So that a short game has a nova and a second wave too. */
static void hurry(ArcadeWorld *world)
{
    arcade_plan_get(world, arcade_wave_first(world))->seconds = 0;
    arcade_run_get(world)->charge = 1;
    arcade_controls_get(world)->pad.nova = true;
}

static void play_until(ArcadeWorld *world, uint32_t end)
{
    for (uint32_t step = arcade_run_get(world)->step; step < end; step++) {
        if (step == HURRY)
            hurry(world);
        assert_true(game_play_alone(world, STEP_SECONDS));
    }
}

static void assert_plays_to_the_pinned_hash(ArcadeWorld *world)
{
    play_until(world, END);
    assert_int_equal(arcade_world_hash(world), PINNED_HASH);
}

/* The opening takes most of the time, so the tests share it. */
static int save_the_midgame(void **state)
{
    ArcadeWorld *world = new_game(1);
    play_until(world, MIDGAME);
    *state = world;
    return arcade_world_save(world, MIDGAME_SAVE) != WEFT_OK;
}

static int destroy_the_original(void **state)
{
    end_game(*state);
    return 0;
}

static ArcadeWorld *load_the_midgame(void)
{
    ArcadeWorld *world = new_game(1);
    assert_int_equal(arcade_world_load(world, MIDGAME_SAVE), WEFT_OK);
    return world;
}

static void the_autopilot_plays_to_the_pinned_hash(void **state)
{
    ArcadeWorld *world = *state;
    assert_plays_to_the_pinned_hash(world);
    assert_true(arcade_enemy_count(world) > 500);
    assert_int_equal(arcade_nova_count(world), 1);
    assert_int_equal(arcade_turret_count(world), FIRST_TURRETS + 1);
    assert_true(arcade_run_get(world)->score > 0);
}

static void two_threads_play_the_same_game(void **state)
{
    (void)state;
    ArcadeWorld *world = new_game(2);
    assert_plays_to_the_pinned_hash(world);
    end_game(world);
}

static void a_loaded_game_goes_on_the_same(void **state)
{
    (void)state;
    ArcadeWorld *world = load_the_midgame();
    assert_plays_to_the_pinned_hash(world);
    end_game(world);
}

static void rewinding_undoes_the_loss_of_the_ship_and_its_turrets(void **state)
{
    (void)state;
    ArcadeWorld *world = load_the_midgame();
    history_record(world);
    arcade_hit_emit(world, (ArcadeHit){.victim = arcade_ship_first(world), .damage = 1000});
    for (uint32_t step = 1; step <= 2 * STEPS_PER_MOMENT; step++) {
        play_until(world, MIDGAME + step);
        history_record(world);
    }
    assert_true(game_over(world));
    assert_int_equal(arcade_turret_count(world), 0);

    for (int moment = 2; moment >= 0; moment--) {
        assert_true(history_rewind(world));
        assert_int_equal(arcade_run_get(world)->step, MIDGAME + moment * STEPS_PER_MOMENT);
    }
    assert_false(history_rewind(world));
    assert_plays_to_the_pinned_hash(world);
    end_game(world);
}

static void drawing_puts_the_ship_under_its_turrets_and_leaves_the_game_alone(void **state)
{
    (void)state;
    ArcadeWorld *world = load_the_midgame();
    assert_true(arcade_phase_run(world, ARCADE_PHASE_DRAW, 0));
    size_t under = 0, ships = 0, over = 0;
    ARCADE_EACH_EVENT (world, Stamp, it) {
        if (it.stamp->look.shape == ARCADE_SHAPE_SHIP) {
            ships++;
        } else {
            assert_int_equal(ships, it.stamp->look.shape == ARCADE_SHAPE_TURRET);
            under += ships == 0;
            over += ships == 1;
        }
    }
    assert_true(under > 100);
    assert_int_equal(over, arcade_turret_count(world));
    assert_plays_to_the_pinned_hash(world);
    end_game(world);
}

/* Packing a scene cannot check the names in a Plan or a Brood. */
static void every_wave_finds_its_enemies_and_a_wave_to_follow_it(void **state)
{
    (void)state;
    ArcadeWorld *world = new_game(1);
    const WeftScene *scene = arcade_content_get(world)->scene;
    for (uint32_t wave = 1; wave <= 12; wave++) {
        assert_int_equal(arcade_run_get(world)->wave, wave);
        assert_true(arcade_rift_count(world) > 0);
        ARCADE_EACH (world, Rift, rift) {
            assert_non_null(weft_scene_prefab(scene, rift.brood->enemy));
            assert_non_null(weft_scene_prefab(scene, rift.brood->leader));
        }
        arcade_plan_get(world, arcade_wave_first(world))->seconds = 0;
        assert_true(game_play_alone(world, STEP_SECONDS));
    }
    assert_int_equal(arcade_turret_count(world), 8);
    end_game(world);
}

static void a_restart_leaves_nothing_of_the_last_game(void **state)
{
    (void)state;
    ArcadeWorld *world = load_the_midgame();
    ArcadeWorld *fresh = new_game(1);
    game_start(world, SEED);
    assert_int_equal(arcade_entity_count(world), arcade_entity_count(fresh));
    assert_int_equal(arcade_run_get(world)->step, 0);
    end_game(fresh);
    end_game(world);
}

/* The inspector can take any component from any entity. */
static void the_game_goes_on_without_any_one_component(void **state)
{
    for (WeftComponentId component = 1; weft_component_name(arcade_world_manager(*state), component);
         component++) {
        if (weft_component_kind(arcade_world_manager(*state), component) == WEFT_COMPONENT_ENTITY_TYPE)
            continue;
        ArcadeWorld *world = new_game(1);
        game_add_second_ship(world);
        arcade_controls_get(world)->pad.nova = true;
        play_until(world, 5);
        const WeftEntity entities[] = {arcade_ship_first(world),    arcade_turret_first(world),
                                       arcade_enemy_first(world),   arcade_rift_first(world),
                                       arcade_bullet_first(world),  arcade_nova_first(world),
                                       arcade_particle_first(world)};
        for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
            assert_int_not_equal(entities[i], WEFT_NO_ENTITY);
            weft_component_remove(arcade_world_manager(world), entities[i], component);
        }
        arcade_hit_emit(world, (ArcadeHit){.victim = entities[2], .damage = 1000});
        arcade_plan_get(world, arcade_wave_first(world))->per_rift = 0;
        play_until(world, 7);
        hurry(world);
        play_until(world, 10);
        assert_true(arcade_run_get(world)->wave > 1);
        weft_component_remove(arcade_world_manager(world), arcade_wave_first(world), component);
        assert_true(game_play_alone(world, STEP_SECONDS));
        assert_true(arcade_phase_run(world, ARCADE_PHASE_DRAW, 0));
        end_game(world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_autopilot_plays_to_the_pinned_hash),
        cmocka_unit_test(two_threads_play_the_same_game),
        cmocka_unit_test(a_loaded_game_goes_on_the_same),
        cmocka_unit_test(rewinding_undoes_the_loss_of_the_ship_and_its_turrets),
        cmocka_unit_test(drawing_puts_the_ship_under_its_turrets_and_leaves_the_game_alone),
        cmocka_unit_test(every_wave_finds_its_enemies_and_a_wave_to_follow_it),
        cmocka_unit_test(a_restart_leaves_nothing_of_the_last_game),
        cmocka_unit_test(the_game_goes_on_without_any_one_component),
    };
    return cmocka_run_group_tests(tests, save_the_midgame, destroy_the_original);
}
