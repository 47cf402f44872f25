/* Loads any bytes, given a good length and checksum, under four schemas. A refusal must change nothing, and
 * a world that did load must save, load again and play on. */
#include "after.weft.h"
#include "later.weft.h"
#include "scene.h"
#include "stricter.weft.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (void)(fprintf(stderr, "not so: %s\n", #condition), abort()))

static void ignore_error(WeftStatus status, const char *message, void *user)
{
    (void)status;
    (void)message;
    (void)user;
}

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

static const WeftWorldDesc desc = {.uuid_seed = 1, .on_error = ignore_error};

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
    game_update(world, 0.02F);
    game_buffer_release(world, &save);
    game_world_destroy(copy);
}

static void load_game(const unsigned char *save, size_t size)
{
    GameWorld *world = game_world_create(&desc);
    size_t told = 0;
    game_entity_listen(world, &(GameListener){count_in, count_out, &told});
    game_door_spawn(world, NULL);
    uint64_t before = game_world_hash(world);
    if (game_world_load_memory(world, save, size) == WEFT_OK)
        play_beside_a_copy(world, save[size - 1]);
    else
        REQUIRE(game_world_hash(world) == before);
    REQUIRE(told == game_entity_count(world));
    game_world_destroy(world);
    REQUIRE(told == 0 && scene_resources == 0);
}

static void load_migrating(WeftManager *manager, const unsigned char *save, size_t size)
{
    uint64_t hash = weft_world_hash(manager);
    if (weft_world_load_memory(manager, save, size) == WEFT_OK) {
        WeftBuffer again = {0};
        hash = weft_world_hash(manager);
        REQUIRE(weft_world_save_memory(manager, &again) == WEFT_OK);
        weft_update(manager, 0.02F);
        weft_world_clear(manager);
        REQUIRE(weft_world_load_memory(manager, again.data, again.size) == WEFT_OK);
        weft_buffer_release(manager, &again);
    }
    REQUIRE(weft_world_hash(manager) == hash);
    weft_world_destroy(manager);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unsigned char *save = malloc(size + !size);
    memcpy(save, data, size);
    if (size >= 28)
        scene_reseal(save, size);
    load_game(save, size);
    load_migrating(later_world_manager(later_world_create(&desc)), save, size);
    load_migrating(stricter_world_manager(stricter_world_create(&desc)), save, size);
    load_migrating(after_world_manager(after_world_create(&desc)), save, size);
    free(save);
    return 0;
}
