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

ArcadeComponents game_spawn(ArcadeWorld *world, const char *prefab, ArcadePose pose)
{
    WeftEntity entity = weft_prefab_spawn(weft_scene_prefab(arcade_content_get(world)->scene, prefab));
    if (entity == WEFT_NO_ENTITY)
        (void)fprintf(stderr, "arcade: cannot spawn the prefab '%s'\n", prefab);
    else
        arcade_pose_set(world, entity, pose);
    return arcade_entity_components(world, entity);
}
