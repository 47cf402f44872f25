#include "game.h"

#include <stdio.h>
#include <weft/scene.h>

bool game_open_scene(ArcadeWorld *world, const char *path)
{
    WeftScene *scene = weft_scene_open(arcade_world_manager(world), path);
    if (!scene)
        return false;
    game_close_scene(world);
    arcade_content_get(world)->scene = scene;
    return true;
}

void game_close_scene(ArcadeWorld *world)
{
    weft_scene_close(arcade_content_get(world)->scene);
    arcade_content_get(world)->scene = NULL;
}

void game_start(ArcadeWorld *world, uint64_t seed)
{
    arcade_world_restart(world);
    *arcade_run_get(world) = (ArcadeRun){.dice = seed, .wave = 1};
    weft_scene_place(arcade_content_get(world)->scene);
}

void game_add_second_ship(ArcadeWorld *world)
{
    game_spawn(world, "SecondShip", pose_at((Vec2){1340, 720}, (Vec2){0, 1}));
    arcade_run_get(world)->charge = 1;
}

bool game_play_alone(ArcadeWorld *world, float seconds)
{
    ArcadePad *pad = &arcade_controls_get(world)->pad;
    uint32_t step = arcade_run_peek(world)->step;
    *arcade_players_get(world) = (ArcadePlayers){.input = {*pad}, .present = {true}};
    bool updated = arcade_update(world, seconds);
    /* A press waits for a step. */
    pad->nova = pad->nova && arcade_run_peek(world)->step == step;
    return updated;
}

ArcadeComponents game_spawn(ArcadeWorld *world, const char *prefab, ArcadePose pose)
{
    WeftEntity entity = weft_prefab_spawn(weft_scene_prefab(arcade_content_get(world)->scene, prefab));
    if (entity == WEFT_NO_ENTITY)
        (void)fprintf(stderr, "arcade: cannot spawn the prefab '%s'\n", prefab);
    else
        arcade_pose_set(world, entity, pose);
    return arcade_entity_components(world, entity);
}
