/* Loads any bytes, given a good length and checksum, under four schemas. A refusal must change nothing, and
 * a world that did load must save, load again and play on. */
#include "after.weft.h"
#include "fuzzing.h"
#include "later.weft.h"
#include "scene.h"
#include "stricter.weft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void count_in(GameWorld *world, WeftEntity entity, void *count)
{
    REQUIRE(game_entity_find(world, game_entity_uuid(world, entity)) == entity);
    ++*(size_t *)count;
}

static void count_out(GameWorld *world, WeftEntity entity, void *count)
{
    (void)world;
    (void)entity;
    --*(size_t *)count;
}

static void play_beside_a_copy(GameWorld *world, uint64_t seed)
{
    GameWorld *copy = game_world_create(&desc);
    WeftBuffer save = {0};
    REQUIRE(game_world_save_memory(world, &save) == WEFT_OK);
    REQUIRE(game_world_load_memory(copy, save.data, save.size) == WEFT_OK);
    Player players[2] = {{.seed = seed, .with_hooks = true}};
    size_t known = 0;
    GAME_EACH (world, Position, it) {
        players[0].known[known++ % 256] = it.entity;
    }
    players[1] = players[0];
    scene_play(world, &players[0], 30);
    scene_play(copy, &players[1], 30);
    REQUIRE(players[0].seen == players[1].seen && game_world_hash(world) == game_world_hash(copy));
    REQUIRE(!game_world_diff(world, copy, NULL));
    REQUIRE(game_world_compact(world, NULL, NULL) == WEFT_OK &&
            game_world_compact(copy, NULL, NULL) == WEFT_OK);
    REQUIRE(game_world_hash(world) == game_world_hash(copy));
    game_update(world, 0.02F);
    game_buffer_release(world, &save);
    game_world_destroy(copy);
}

static void load_game(const unsigned char *save, size_t size)
{
    GameWorld *world = game_world_create(&desc);
    size_t told = 0;
    game_entity_listen(world, &(GameListener){count_in, count_out, &told, 0});
    game_door_spawn(world, NULL);
    uint64_t before = game_world_hash(world);
    if (game_world_load_memory(world, save, size) == WEFT_OK)
        play_beside_a_copy(world, save[size - 1]);
    else
        REQUIRE(game_world_hash(world) == before);
    REQUIRE(told == game_entity_count(world) && weft_world_validate(game_world_manager(world)));
    game_world_destroy(world);
    REQUIRE(told == 0 && scene_resources == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned char *save = sealed_copy(data, size);
    load_game(save, size);
    LOAD_MIGRATING(later, LaterWorld, save, size);
    LOAD_MIGRATING(stricter, StricterWorld, save, size);
    LOAD_MIGRATING(after, AfterWorld, save, size);
    free(save);
    return 0;
}
