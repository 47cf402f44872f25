/* Parses any text. A refusal changes nothing; otherwise the entity's line parses in its turn, to the same
 * line. */
#include "bodies.h"
#include "fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char line[4096], again[4096];
    char *text = memcpy(calloc(size + 1, 1), data, size);
    GameWorld *world = game_world_create(&desc);
    WeftManager *manager = game_world_manager(world);
    WeftEntity entity = make_fleet(world).left;
    uint64_t hash = game_world_hash(world);
    if (weft_entity_parse(manager, entity, text) == WEFT_OK) {
        weft_entity_format(manager, entity, line, sizeof line);
        REQUIRE(weft_entity_parse(manager, entity, line) == WEFT_OK);
        weft_entity_format(manager, entity, again, sizeof again);
        REQUIRE(strcmp(line, again) == 0);
    } else {
        REQUIRE(game_world_hash(world) == hash);
    }
    REQUIRE(weft_world_validate(manager));
    game_world_destroy(world);
    free(text);
    return 0;
}
