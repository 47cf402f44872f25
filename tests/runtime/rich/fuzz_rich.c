/* Loads any bytes under schemas with lists, links, states, flags, indexes and systems that remember. */
#include "bodies.h"
#include "earlier.weft.h"
#include "fuzzing.h"
#include "later.weft.h"

static void load_and_play(const unsigned char *save, size_t size)
{
    GameWorld *world = game_world_create(&desc);
    populate(world);
    if (game_world_load_memory(world, save, size) == WEFT_OK) {
        GAME_RUN_SYSTEM(world, Replan, 0);
        GAME_RUN_SYSTEM(world, Extend, 0);
        game_entity_destroy(world, game_likes_first(world));
        REQUIRE(game_world_compact(world, NULL, NULL) == WEFT_OK);
    }
    REQUIRE(weft_world_validate(game_world_manager(world)));
    game_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned char *save = sealed_copy(data, size);
    load_and_play(save, size);
    LOAD_MIGRATING(game, GameWorld, save, size);
    LOAD_MIGRATING(earlier, EarlierWorld, save, size);
    LOAD_MIGRATING(later, LaterWorld, save, size);
    free(save);
    return 0;
}
