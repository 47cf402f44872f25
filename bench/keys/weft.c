#include "game.weft.h"
#include "suite.h"

enum { SHARED_KEYS = 3 };

static void open_with(BenchTrial *trial, bool shared)
{
    GameWorld *world = trial->state = game_world_create(NULL);
    bench_require(world != NULL, "a world");
    for (size_t i = 0; i < trial->size; i++) {
        trial->handles[i] = game_entity_create(world);
        game_id_set(world, trial->handles[i], (GameId){shared ? (uint32_t)(i % SHARED_KEYS) : unique_key(i)});
    }
}

static void open_unique(BenchTrial *trial)
{
    open_with(trial, false);
}

static void open_shared(BenchTrial *trial)
{
    open_with(trial, true);
}

static void find_all(BenchTrial *trial)
{
    const GameWorld *world = trial->state;
    for (size_t i = 0; i < trial->size; i++) {
        size_t chosen = bench_random(trial, trial->size);
        trial->tally += game_by_id_find(world, unique_key(chosen)) == trial->handles[chosen];
    }
}

static void set_unique(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++) {
        WeftEntity entity = trial->handles[bench_random(trial, trial->size)];
        game_id_set(trial->state, entity, (GameId){unique_key(trial->size + trial->tally++)});
    }
}

static void set_shared(BenchTrial *trial)
{
    for (size_t i = 0; i < trial->size; i++, trial->tally++) {
        WeftEntity entity = trial->handles[bench_random(trial, trial->size)];
        game_id_set(trial->state, entity,
                    (GameId){(game_id_get(trial->state, entity)->number + 1) % SHARED_KEYS});
    }
}

/* How many entities are listed under a key that they have. */
static uint64_t checksum(BenchTrial *trial)
{
    GameWorld *world = trial->state;
    uint64_t listed = 0;
    GAME_EACH (world, Id, it) {
        if (game_by_id_find(world, it.id->number) == it.entity)
            listed += game_by_id_count(world, it.id->number);
    }
    return listed;
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(trial->state);
}

const BenchContender find_weft = {open_unique, NULL, find_all, checksum, close_world};
const BenchContender set_weft = {open_unique, NULL, set_unique, checksum, close_world};
const BenchContender set_weft_shared = {open_shared, NULL, set_shared, checksum, close_world};
