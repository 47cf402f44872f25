/* Declares from any bytes, as a scene and as a save, and uses a world with what is accepted. */
#include "fuzzing.h"
#include "game.weft.h"

#include <weft/extension.h>

static void use(GameWorld *world, const unsigned char *bytes, size_t size)
{
    WeftManager *manager = game_world_manager(world);
    weft_tables_load_memory(manager, bytes, size);
    WeftScene *scene = weft_scene_open_memory(manager, bytes, size);
    if (scene)
        weft_scene_place(scene);
    weft_scene_close(scene);
    game_world_load_memory(world, bytes, size);
    WeftEntity entity = game_entity_create(world);
    for (WeftComponentId id = 1; weft_component_name(manager, id); id++) {
        if (weft_component_kind(manager, id) == WEFT_COMPONENT_DATA)
            weft_component_set(manager, entity, id, NULL);
    }
    game_entity_clone(world, entity);
    WeftBuffer save = {0};
    uint64_t hash = game_world_hash(world);
    REQUIRE(weft_world_validate(manager));
    if (game_world_save_memory(world, &save) == WEFT_OK)
        REQUIRE(game_world_load_memory(world, save.data, save.size) == WEFT_OK &&
                game_world_hash(world) == hash);
    game_buffer_release(world, &save);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned char *bytes = sealed_copy(data, size);
    WeftExtension *extension = weft_extension_create(&(WeftExtensionDesc){.on_error = ignore_error});
    bool accepted = weft_extension_add_scene_memory(extension, bytes, size) == WEFT_OK ||
                    weft_extension_add_save_memory(extension, bytes, size) == WEFT_OK;
    WeftWorldDesc extended = desc;
    extended.extension = extension;
    GameWorld *world = game_world_create(&extended);
    weft_extension_destroy(extension);
    if (!accepted) {
        GameWorld *plain = game_world_create(&desc);
        REQUIRE(world && game_world_hash(world) == game_world_hash(plain));
        game_world_destroy(plain);
    } else if (world) {
        use(world, bytes, size);
    }
    game_world_destroy(world);
    free(bytes);
    return 0;
}
