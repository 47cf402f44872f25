#include "game.weft.h"
#include "suite.h"

#include <stdlib.h>

typedef struct State {
    GameWorld *world;
    WeftSnapshot *snapshot;
} State;

static GameWorld *world_of(const BenchTrial *trial)
{
    return ((State *)trial->state)->world;
}

GAME_SYSTEM(Sum, it)
{
    int32_t sum = 0;
    for (size_t i = 0; i < it.items->count; i++)
        sum ^= it.items->items[i];
    it.items->items[0] = sum;
}

static void push_all(BenchTrial *trial)
{
    GameWorld *world = world_of(trial);
    for (size_t i = 0; i < trial->size; i++) {
        for (int32_t item = 0; item < ITEMS; item++)
            game_items_push(world, trial->handles[i], item + (int32_t)i);
    }
}

static void open_empty(BenchTrial *trial)
{
    State *state = trial->state = bench_array(1, sizeof *state);
    state->world = game_world_create(NULL);
    bench_require(state->world != NULL, "a world");
    state->snapshot = game_snapshot_create(state->world);
    for (size_t i = 0; i < trial->size; i++)
        game_items_add(state->world, trial->handles[i] = game_entity_create(state->world));
}

static void take(BenchTrial *trial)
{
    bench_require(game_snapshot_take(world_of(trial), ((State *)trial->state)->snapshot) == WEFT_OK,
                  "a snapshot");
}

static void restore(BenchTrial *trial)
{
    bench_require(game_snapshot_restore(world_of(trial), ((State *)trial->state)->snapshot) == WEFT_OK,
                  "a restore");
}

static void open_full(BenchTrial *trial)
{
    open_empty(trial);
    push_all(trial);
    take(trial);
}

static void replace_lists(BenchTrial *trial)
{
    game_items_remove_all(world_of(trial), GAME_FAMILY_ITEMS);
    for (size_t i = 0; i < trial->size; i++)
        game_items_add(world_of(trial), trial->handles[i]);
}

static void empty_lists(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++)
        game_items_resize(world_of(trial), trial->handles[i], 0);
}

static void loop(BenchTrial *trial)
{
    game_update(world_of(trial), BENCH_DT);
}

static uint64_t checksum(BenchTrial *trial)
{
    uint64_t sum = 0;
    GAME_EACH (world_of(trial), Items, it) {
        sum += bench_digest(it.items->items, it.items->count * sizeof(int32_t));
    }
    return sum;
}

static void close_world(BenchTrial *trial)
{
    game_snapshot_destroy(((State *)trial->state)->snapshot);
    game_world_destroy(world_of(trial));
    free(trial->state);
}

const BenchContender push_new_weft = {open_empty, replace_lists, push_all, checksum, close_world};
const BenchContender push_weft = {open_full, empty_lists, push_all, checksum, close_world};
const BenchContender loop_weft = {open_full, NULL, loop, checksum, close_world};
const BenchContender take_weft = {open_full, NULL, take, checksum, close_world};
const BenchContender restore_weft = {open_full, NULL, restore, checksum, close_world};
