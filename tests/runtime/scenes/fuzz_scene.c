/* Opens any bytes as a scene, and uses one that is accepted. */
#include "bodies.h"
#include "fuzzing.h"

static void use(GameWorld *world, WeftScene *scene)
{
    static const char *const prefabs[] = {"Guard", "Ace", "Ship", "Squad", "Late"};
    static const char *const paths[] = {"boss/guard", "player/left", "variant"};
    for (int round = 0; round < 2; round++) {
        uint64_t hash = game_world_hash(world);
        REQUIRE(weft_scene_place(scene) || game_world_hash(world) == hash);
        for (size_t i = 0; i < sizeof prefabs / sizeof *prefabs; i++)
            weft_prefab_spawn(weft_scene_prefab(scene, prefabs[i]));
        REQUIRE(game_world_compact(world, NULL, NULL) == WEFT_OK);
        for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
            game_entity_destroy(world, weft_scene_find(scene, paths[i]));
    }
    WeftBuffer save = {0};
    REQUIRE(weft_world_validate(game_world_manager(world)));
    REQUIRE(game_world_save_memory(world, &save) == WEFT_OK);
    REQUIRE(game_world_load_memory(world, save.data, save.size) == WEFT_OK);
    game_buffer_release(world, &save);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GameWorld *world = game_world_create(&desc);
    uint64_t hash = game_world_hash(world);
    unsigned char *bytes = sealed_copy(data, size);
    WeftScene *scene = weft_scene_open_memory(game_world_manager(world), bytes, size);
    free(bytes);
    REQUIRE(game_world_hash(world) == hash);
    if (scene)
        use(world, scene);
    weft_scene_close(scene);
    game_world_destroy(world);
    return 0;
}
