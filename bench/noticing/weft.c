#include "game.weft.h"
#include "suite.h"

#include <stdlib.h>

typedef struct State {
    GameWorld *world;
    GamePosition_Watch *watch;
} State;

GAME_SYSTEM(Notice, it)
{
    it.sum->value += (uint64_t)(int32_t)it.position->x;
}

GAME_SYSTEM(Move, it)
{
    it.position->x += 1;
}

GAME_SYSTEM(MovePure, it)
{
    it.position->x += 1;
}

static void move_some(BenchTrial *trial, GameWorld *world)
{
    for (size_t i = 0; i < movers_by_handle(trial); i++)
        game_position_get(world, trial->handles[bench_random(trial, trial->size)])->x += 1;
    if (trial->setting == 100) {
        GAME_EACH (world, Position, it)
            it.position->x += 1;
    }
}

static void run_system(BenchTrial *trial)
{
    const State *state = trial->state;
    move_some(trial, state->world);
    game_update(state->world, BENCH_DT);
    trial->tally = game_sum_get(state->world)->value;
}

static void read_watch(BenchTrial *trial)
{
    const State *state = trial->state;
    move_some(trial, state->world);
    GAME_EACH_CHANGE (state->watch, Position, it)
        trial->tally += (uint64_t)(int32_t)it.position->x;
}

static void write_all(BenchTrial *trial)
{
    const State *state = trial->state;
    if (trial->setting == PURE)
        GAME_RUN_SYSTEM(state->world, MovePure, BENCH_DT);
    else
        GAME_RUN_SYSTEM(state->world, Move, BENCH_DT);
}

static uint64_t sum_positions(BenchTrial *trial)
{
    uint64_t sum = 0;
    GAME_EACH (((const State *)trial->state)->world, Position, it)
        sum += (uint64_t)(int32_t)it.position->x;
    return sum;
}

static void open_world(BenchTrial *trial)
{
    State *state = trial->state = bench_array(1, sizeof *state);
    state->world = game_world_create(NULL);
    bench_require(state->world != NULL, "a world");
    for (size_t i = 0; i < trial->size; i++) {
        trial->handles[i] = game_entity_create(state->world);
        game_position_add(state->world, trial->handles[i]);
    }
    state->watch = game_position_watch(state->world);
    game_update(state->world, BENCH_DT);
    GAME_EACH_CHANGE (state->watch, Position, it)
        bench_require(!it.old, "every value to be new");
}

static void close_world(BenchTrial *trial)
{
    game_world_destroy(((State *)trial->state)->world);
    free(trial->state);
}

const BenchContender notice_system = {open_world, NULL, run_system, tally_alone, close_world};
const BenchContender notice_watch = {open_world, NULL, read_watch, tally_alone, close_world};
const BenchContender write_untracked = {open_world, NULL, write_all, sum_positions, close_world};
