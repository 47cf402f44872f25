/* As many links as entities, in shuffled order: a thousand from each of a few sources, or one from each. */
#include "game.weft.h"
#include "suite.h"

#include <stdlib.h>

enum { WIDE = 1000 };

typedef struct State {
    GameWorld *world;
    WeftEntity *sources; /* beside the trial's handles, which are the targets */
    size_t uncounted_bytes;
} State;

static void open_with(BenchTrial *trial, size_t targets, const WeftWorldDesc *desc)
{
    State *state = trial->state = bench_array(1, sizeof *state);
    *state = (State){.world = game_world_create(desc)};
    bench_require(state->world != NULL, "a world");
    state->sources = bench_array(trial->size, sizeof *state->sources);
    for (size_t i = 0; i < trial->size; i++)
        trial->handles[i] = game_entity_create(state->world);
    bench_shuffle(trial, trial->size);
    for (size_t i = 0, count = (trial->size + targets - 1) / targets; i < trial->size; i++)
        state->sources[i] = trial->handles[trial->size - 1 - i % count];
}

static void link_all(BenchTrial *trial)
{
    const State *state = trial->state;
    for (size_t i = 0; i < trial->size; i++)
        game_likes_set(state->world, state->sources[i], trial->handles[i], (GameLikes){1});
}

static void get_all(BenchTrial *trial)
{
    const State *state = trial->state;
    for (size_t i = 0; i < trial->size; i++) {
        size_t chosen = bench_random(trial, trial->size);
        trial->tally +=
            (uint64_t)game_likes_get(state->world, state->sources[chosen], trial->handles[chosen])->amount;
    }
}

static void unlink_all(BenchTrial *trial)
{
    const State *state = trial->state;
    for (size_t i = 0; i < trial->size; i++)
        trial->tally += game_likes_unlink(state->world, state->sources[i], trial->handles[i]);
}

static void open_wide(BenchTrial *trial)
{
    open_with(trial, WIDE, NULL);
    link_all(trial);
}

static void open_single(BenchTrial *trial)
{
    open_with(trial, 1, NULL);
    link_all(trial);
}

/* The world's bytes before the first link are not counted. */
static void open_counted(BenchTrial *trial)
{
    open_with(trial, WIDE, &(WeftWorldDesc){.allocator = {bench_allocate, bench_release, trial}});
    ((State *)trial->state)->uncounted_bytes = trial->bytes;
    trial->bytes = 0;
}

static uint64_t count_links(BenchTrial *trial)
{
    const State *state = trial->state;
    uint64_t count = 0;
    for (size_t i = 0; i < trial->size; i++)
        count += game_likes_linked(state->world, state->sources[i], trial->handles[i]);
    return count;
}

static void close_world(BenchTrial *trial)
{
    State *state = trial->state;
    trial->bytes += state->uncounted_bytes;
    game_world_destroy(state->world);
    free(state->sources);
    free(state);
}

const BenchContender link_wide = {open_wide, unlink_all, link_all, count_links, close_world};
const BenchContender link_single = {open_single, unlink_all, link_all, count_links, close_world};
const BenchContender get_wide = {open_wide, NULL, get_all, count_links, close_world};
const BenchContender get_single = {open_single, NULL, get_all, count_links, close_world};
const BenchContender unlink_wide = {open_wide, link_all, unlink_all, count_links, close_world};
const BenchContender unlink_single = {open_single, link_all, unlink_all, count_links, close_world};
const BenchContender link_bytes = {open_counted, NULL, link_all, count_links, close_world};
