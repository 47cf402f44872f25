/* Prefabs and clones beside typed calls, and scenes and merging beside a load. Each step fills an empty world
 * that has its memory already. */
#include "game.weft.h"
#include "harness/bench.h"

#include <stdlib.h>

enum { TURRETS = 5, WORK = 1000000 };

typedef struct State {
    GameWorld *world;
    WeftScene *scene;
    WeftBuffer save; /* of the scene's entities */
    WeftEntity first;
} State;

static void open_world(BenchTrial *trial)
{
    State *state = trial->state = bench_array(1, sizeof *state);
    *state = (State){.world = game_world_create(NULL)};
    bench_require(state->world != NULL, "a world");
    state->scene = weft_scene_open(game_world_manager(state->world), SCENE_PATH);
    bench_require(state->scene != NULL, "the scene");
    trial->units = (trial->size + TURRETS) / (TURRETS + 1);
}

static void open_level(BenchTrial *trial)
{
    open_world(trial);
    State *state = trial->state;
    bench_require(weft_scene_place(state->scene) &&
                      game_world_save_memory(state->world, &state->save) == WEFT_OK,
                  "a save of the scene");
    trial->units = game_entity_count(state->world);
}

static WeftEntity spawn_by_hand(GameWorld *world)
{
    WeftEntity ship = game_ship_spawn(world, &(GameShip){.health = {50}});
    for (int i = 0; i < TURRETS; i++) {
        GameTurret turret = {.position = {(float)i, 0}, .health = {10}};
        game_child_of_link(world, game_turret_spawn(world, &turret), ship);
    }
    return ship;
}

static void clear(BenchTrial *trial)
{
    game_world_clear(((State *)trial->state)->world);
}

static void clear_but_one(BenchTrial *trial)
{
    State *state = trial->state;
    clear(trial);
    state->first = spawn_by_hand(state->world);
}

static void spawn_all_by_hand(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->units; i++)
        spawn_by_hand(((State *)trial->state)->world);
}

static void spawn_prefabs(BenchTrial *trial)
{
    const WeftPrefab *prefab = weft_scene_prefab(((State *)trial->state)->scene, "Armed");
    for (size_t i = 0; i < trial->units; i++)
        weft_prefab_spawn(prefab);
}

static void clone_all(BenchTrial *trial)
{
    const State *state = trial->state;
    for (size_t i = 0; i < trial->units; i++)
        game_entity_clone(state->world, state->first);
}

static void place(BenchTrial *trial)
{
    bench_require(weft_scene_place(((State *)trial->state)->scene), "the scene to be placed");
}

static void merge(BenchTrial *trial)
{
    const State *state = trial->state;
    bench_require(game_world_merge(state->world, state->save.data, state->save.size, NULL) == WEFT_OK,
                  "a merge");
}

static void load(BenchTrial *trial)
{
    const State *state = trial->state;
    bench_require(game_world_load_memory(state->world, state->save.data, state->save.size) == WEFT_OK,
                  "a load");
}

static uint64_t checksum(BenchTrial *trial)
{
    GameWorld *world = ((State *)trial->state)->world;
    uint64_t sum = game_child_of_count(world) + game_aim_count(world);
    GAME_EACH (world, Position, it) {
        sum += bench_digest(it.position, sizeof *it.position) *
               (uint64_t)game_health_get(world, it.entity)->points;
    }
    return sum;
}

static void close_world(BenchTrial *trial)
{
    State *state = trial->state;
    game_buffer_release(state->world, &state->save);
    weft_scene_close(state->scene);
    game_world_destroy(state->world);
    free(state);
}

static const BenchContender by_hand = {open_world, clear_but_one, spawn_all_by_hand, checksum, close_world};
static const BenchContender spawning = {open_world, clear_but_one, spawn_prefabs, checksum, close_world};
static const BenchContender cloning = {open_world, clear_but_one, clone_all, checksum, close_world};
static const BenchContender placing = {open_level, clear, place, checksum, close_world};
static const BenchContender merging = {open_level, clear, merge, checksum, close_world};
static const BenchContender loading = {open_level, clear, load, checksum, close_world};

const BenchRow bench_rows[] = {
    {"prefab-spawn", 0, WORK / 10, 1, {{"weft", &spawning}, {"by-hand", &by_hand}}},
    {"clone", 0, WORK / 10, 1, {{"weft", &cloning}, {"by-hand", &by_hand}}},
    {"scene-place", 0, WORK, 1, {{"weft", &placing}, {"load", &loading}}},
    {"merge", 0, WORK, 1, {{"weft", &merging}, {"load", &loading}}},
    {0},
};
